"""Opens the app on one of its screens, and leaves the terminal as it was found."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import Refused
from core.text import printable
from saves import files
from saves.club.connections import REPLACED
from tui.app import Dashboard, EndphaseApp
from tui.cli import crash, streams
from tui.kit import theme
from tui.kit.keys import Keymap, load_keymap, wants_mouse
from tui.kit.screen import BaseScreen
from tui.screens.sitting import open_save
from tui.terminal import garbage
from tui.terminal.driver import SturdyDriver

if TYPE_CHECKING:
    from core.army.model import Army
    from core.game.events import Names, Settings
    from saves.armies.battlescribe.catalogue import Catalogue
    from saves.club.member import Member

_THREADS_TURN = 0.0001  # This is in seconds.
GRACE = 3  # A terminal that takes no more output can hold up the exit for so many seconds.


def _run(
    first: BaseScreen,
    opening: Callable[[], object] = lambda: None,
    keymap: Keymap | None = None,
    member: Member | None = None,
) -> None:
    keymap = keymap or load_keymap(files.config_file())
    streams.need_terminal()
    _forget_exported_size()
    app = EndphaseApp(first, keymap, theme.detect(), SturdyDriver, opening, member)
    _stop_on_signals(app)
    threading.excepthook = lambda raised: app.stop(raised.exc_value or raised.exc_type())
    garbage.put_off()
    # A frame is written by another thread, which would otherwise wait 5 ms for its turn.
    sys.setswitchinterval(_THREADS_TURN)
    try:
        app.run(mouse=wants_mouse(keymap, os.environ))
    except Exception as error:
        app.stop(error)
    # The terminal may have gone, and that is no reason for another exit status.
    with suppress(OSError):
        _tell(dict.fromkeys(app.alerts))
    if app.crash:
        _tell(filter(None, [app.last_words]))
        if member:
            # Whatever was on the screen may fail again, so the next login goes to the lobby.
            member.leave_table()
        raise crash.report(app.crash, member.crash_folder if member else None)
    if app.last_words:
        raise Refused(app.last_words)


def _tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def _stop_on_signals(app: EndphaseApp) -> None:
    def stop(number: int, _: object) -> None:
        if number == REPLACED:
            app.last_words = "you have connected again, so this screen has closed"
        signal.alarm(GRACE)
        if not app.stop():
            raise SystemExit(1)

    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, REPLACED):
        signal.signal(number, stop)


@contextmanager
def _reporting_faults() -> Iterator[None]:
    """A fault before the app is up gets the same sentence as one within it."""
    try:
        yield
    except (Refused, OSError):
        raise
    except Exception as error:
        raise crash.report(error) from None


def _forget_exported_size() -> None:
    """Textual prefers COLUMNS and LINES, which go stale. They stay if the terminal has no size."""
    with suppress(OSError):
        if all(os.get_terminal_size()):
            os.environ.pop("COLUMNS", None)
            os.environ.pop("LINES", None)


@_reporting_faults()
def play(save: Path | None, seat: str = "", watching: bool = False, notice: str = "") -> None:
    """Without a save, it resumes the latest game."""
    save = save or next(iter(files.recent_games()), None)
    if save is None:
        raise Refused("there is no game to resume: try 'endphase demo' or 'endphase new'")
    sitting = open_save(save, seat, watching)
    sitting.notice = notice
    _run(Dashboard(sitting))


@_reporting_faults()
def scoreboard(save: Path) -> None:
    from tui.screens.scoreboard import Scoreboard

    dashboard = Dashboard(open_save(save, watching=True))
    _run(dashboard, lambda: dashboard.app.push_screen(Scoreboard(quits=True)))


@_reporting_faults()
def start() -> None:
    from tui.screens.start import StartScreen

    _run(StartScreen())


@_reporting_faults()
def set_up(
    found: Sequence[Sequence[Army | Catalogue | str]],
    settings: Settings,
    players: tuple[Names, Names],
    seed: int | None,
    save: Path | None,
    seat: str,
) -> None:
    from tui.screens.setup.new_game import SetupScreen
    from tui.screens.venue import Home

    screen = SetupScreen(Home(save, seed, seat), settings, players)
    _run(screen, lambda: screen.begin_with(found))


def lobby(member: Member) -> None:
    from tui.screens.club.lobby import Lobby

    screen = Lobby(member)
    with member.connected():
        _run(screen, screen.enter, Keymap(), member)
