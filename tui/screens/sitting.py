"""A game that has been opened, and the message that asks the app for its dashboard."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from textual.message import Message

from core.errors import Refused
from core.game.history import History
from saves import files
from saves.armies.fitting import Shelf
from saves.journal.file import Journal
from saves.journal.seat import Seat

LOCK_WAIT = 1.0


@dataclass
class Sitting:
    seat: Seat
    watching: bool = False
    report_folder: Path | None = None
    teaches: bool = False  # Its first turn has tips.
    notice: str = ""
    why_closed: Callable[[], str] = str  # An organiser may close the game. Any thread can ask.
    on_close: ExitStack = field(default_factory=ExitStack)
    on_quit: Callable[[], None] | None = None  # Without it, quitting ends the program.

    def __post_init__(self) -> None:
        self.on_close.callback(self.seat.journal.close)


class SitDown(Message):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting


@dataclass
class LookBack(Message):
    """Asks the app for a screen that steps through the game."""

    history: History
    player: str = ""


def open_save(save: Path, name: str = "", watching: bool = False) -> Sitting:
    def may_write() -> None:
        if watching:
            raise Refused("you are watching: this view is read-only")

    seat = Seat(Journal.open(save, LOCK_WAIT), name, may_write, shelf=Shelf(Path()))
    if watching:
        return Sitting(seat, watching=True)
    files.remember(save)
    # A first game teaches its keys, and so does any in which the program rolls, as the demo's.
    game = seat.journal.history.game
    teaches = game.turn == 1 and (game.settings.dice == "program" or len(files.recent_games()) < 2)
    return Sitting(seat, report_folder=save.parent, teaches=teaches)
