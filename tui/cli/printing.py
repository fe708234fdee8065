"""What `army --html` prints."""

from collections.abc import Callable
from pathlib import Path

from core.army.model import Army
from core.errors import Refused


def sheet(file: Path, side: str | None, read_army: Callable[[], Army]) -> str:
    """The file is an army's, which `read_army` reads, or a save."""
    raise Refused("there is no sheet yet")
