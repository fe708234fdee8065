"""The ways in which a save can let its reader down."""

from core.errors import Refused


class Damaged(Refused):
    """A line cannot be read, and is not merely a torn last one. The file is left as it is."""

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"{fault}. The file is untouched: "
            "'endphase repair' copies what can be read to a new save"
        )
        self.fault = fault


class TooNew(Refused):
    """A later release wrote part of the save. The file is left as it is."""


class Disturbed(Refused):
    """The save was overwritten, replaced or deleted while open. The players must see this."""
