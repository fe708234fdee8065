"""A pasted list that is not yet an army, with what the player has said about it."""

from core.army.value import Value


class Named(Value, frozen=True):
    """The card that a line was said to be. Its place tells it from a namesake."""

    line: int
    catalogue: str
    card: str
    place: int


class Pasted(Value, frozen=True):
    lines: tuple[str, ...]
    title: str = ""  # The list of armies shows this.
    typing: str | None = None  # This is the line that is being typed, if one is.
    cards: tuple[Named, ...] = ()
    picks: tuple[tuple[int, str, str, str], ...] = ()
    dropped: tuple[int, ...] = ()
    faction: str = ""
    name: str = ""

    @property
    def size(self) -> int:
        return sum(bool(line.strip()) for line in (*self.lines, self.typing or ""))
