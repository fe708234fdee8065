"""What a check finds."""

from typing import NamedTuple


class Fault(NamedTuple):
    text: str
    card: int | None = None  # This is its place in the army, or None for the whole army.


class Slots(NamedTuple):
    """So many of something are used, of so many that the army has."""

    name: str
    used: float
    allowed: float


class Verdict(NamedTuple):
    faults: tuple[Fault, ...]
    slots: tuple[Slots, ...]
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]  # Each names a limit, and says why it was not checked.


class Findings:
    """A verdict in the making."""

    def __init__(self) -> None:
        self.slots: list[Slots] = []
        self._faults: list[Fault] = []
        self._limits: list[str] = []
        self._unchecked: dict[str, str] = {}

    def fault(self, text: str, page: str, card: int | None = None) -> None:
        self._faults.append(Fault(f"{text} [{page}]", card))

    def checked(self, limit: str) -> None:
        self._limits.append(limit)

    def unchecked(self, limit: str, why: str) -> None:
        self._unchecked.setdefault(limit, why)

    def verdict(self) -> Verdict:
        """A limit counts as checked only if it was checked for every ally too."""
        return Verdict(
            tuple(dict.fromkeys(self._faults)),
            tuple(self.slots),
            tuple(limit for limit in dict.fromkeys(self._limits) if limit not in self._unchecked),
            tuple(f"{limit}: {why}" for limit, why in self._unchecked.items()),
        )
