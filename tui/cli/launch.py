"""Opens the app on one of its pages, and leaves the terminal as it was found."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import Refused
from core.text import printable
from saves import files
from tui.cli import crash, streams
from tui.kit import theme
from tui.kit.keys import Keymap, load_keymap, wants_mouse
from tui.kit.screen import Page, Stack
from tui.terminal import loading

if TYPE_CHECKING:
    from core.army.model import Army
    from core.game.events import Names, Settings
    from saves.armies.battlescribe.catalogue import Catalogue
    from saves.club.member import Member

GRACE = 3  # A terminal that takes no more output can hold up the exit for so many seconds.


def _run(
    first_page: Callable[[Stack], Page | None],
    keymap: Keymap | None = None,
    member: Member | None = None,
) -> None:
    stack = Stack(keymap or load_keymap(files.config_file()), theme.detect())
    try:
        fault = _show(stack, first_page)
    except (Refused, OSError):
        raise
    except Exception as error:
        fault = error
    finally:
        while stack.pages:
            stack.attempt(lambda _: stack.pop())
        # The terminal may have gone, and that is no reason for another exit status.
        with suppress(OSError):
            _tell(dict.fromkeys(stack.alerts))
    if fault:
        _tell(filter(None, [stack.last_words]))
        if member:
            # Whatever was on the screen may fail again, so the next login goes to the lobby.
            member.leave_table()
        raise crash.report(fault, member.crash_folder if member else None)
    if stack.last_words:
        raise Refused(stack.last_words)


def _tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def _show(stack: Stack, first_page: Callable[[Stack], Page | None]) -> BaseException | None:
    """Runs the app to its end. Gives the fault that ended it, if one did."""
    # What is built now lives to the end, so the collector need never look at it.
    gc.disable()
    if page := first_page(stack):
        stack.push(page)
    streams.need_terminal()
    _forget_exported_size()
    loading.import_textual()

    from tui.terminal.app import EndphaseApp
    from tui.terminal.driver import SturdyDriver

    app = EndphaseApp(stack, SturdyDriver)
    gc.freeze()
    gc.enable()

    def stop(*_: object) -> None:
        signal.alarm(GRACE)
        if app._loop is None:
            raise SystemExit(1)
        app._loop.call_soon_threadsafe(app.exit)

    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, stop)
    threading.excepthook = lambda raised: app.stop_on(raised.exc_value or raised.exc_type())
    app.run(mouse=wants_mouse(stack.keymap, os.environ))
    return app.crash


def _forget_exported_size() -> None:
    """Textual prefers COLUMNS and LINES, which go stale. They stay if the terminal has no size."""
    with suppress(OSError):
        if all(os.get_terminal_size()):
            os.environ.pop("COLUMNS", None)
            os.environ.pop("LINES", None)


def play(save: Path | None, seat: str = "", watching: bool = False, notice: str = "") -> None:
    """Without a save, it resumes the latest game."""
    from tui.dashboard.dialogue import open_board

    save = save or next(iter(files.recent_games()), None)
    if save is None:
        raise Refused("there is no game to resume: try 'endphase demo' or 'endphase new'")

    def first_page(stack: Stack) -> Page:
        board = open_board(stack, save, seat, watching)
        board.message = f"{board.message} {notice}".strip()
        return board

    _run(first_page)


def scoreboard(save: Path) -> None:
    from tui.dashboard.dialogue import open_board
    from tui.screens.scoreboard import Scoreboard

    def first_page(stack: Stack) -> Page:
        stack.push(open_board(stack, save, watching=True))
        return Scoreboard(stack, quits=True)

    _run(first_page)


def start() -> None:
    from tui.screens.start import StartPage

    _run(StartPage)


def set_up(
    found: Sequence[Sequence[Army | Catalogue | str]],
    settings: Settings,
    players: tuple[Names, Names],
    seed: int | None,
    save: Path | None,
    seat: str,
) -> None:
    from tui.screens.setup.new_game import SetupPage
    from tui.screens.start import Home

    def first_page(stack: Stack) -> None:
        SetupPage(stack, Home(stack, save, seed, seat), settings, players).begin_with(found)

    _run(first_page)


def lobby(member: Member) -> None:
    from tui.screens.club.lobby import Lobby

    _run(lambda stack: Lobby(stack, member).enter(), Keymap(), member)
