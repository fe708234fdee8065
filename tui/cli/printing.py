"""What `army --html` prints."""

from collections.abc import Callable
from pathlib import Path

from core.army.model import Army
from core.errors import Refused
from saves import files
from tui.cli import console


def _is_save(file: Path) -> bool:
    """A save may have any name. A pipe is not looked into, as it can be read only once."""
    try:
        if not file.is_file():
            return False
        with file.open("rb") as opened:
            top = b"".join(opened.read(200).split())
    except OSError:
        return False  # The reader of armies says why.
    return b'"endphase":"save"' in top or file.suffix == files.SAVE_SUFFIX


def sheet(file: Path, side: str | None, read_army: Callable[[], Army]) -> str:
    """The file is an army's, which `read_army` reads, or a save."""
    from saves.exports.army_sheet import page
    from saves.journal.file import Journal
    from tui.unit_card.army_rules import rules_in

    if _is_save(file):
        journal = Journal.open(file)
        console.say(filter(None, [journal.notice]), err=True)
        return page.of_game(journal.history, side or "ab", rules_in, journal.notice)
    army = read_army()
    if side:
        raise Refused(f"{file} is one army, not a save: leave out --side")
    return sheet_of(army)


def sheet_of(army: Army) -> str:
    from saves.exports.army_sheet import page
    from tui.unit_card.army_rules import rules_in

    return page.of_army(army, rules_in)
