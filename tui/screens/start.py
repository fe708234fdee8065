"""The start screen: the latest games, and the ways to a new one."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from core.errors import Refused
from core.text import printable
from saves import files
from saves.journal.file import Journal
from saves.journal.rescue import is_rescue
from saves.journal.seat import default_name
from saves.journal.summaries import Summaries
from tui.kit.hints import hint_lines
from tui.kit.large_type import banners
from tui.kit.lines import Line, cut, fill, length, padded, paragraph, plain, scrolled
from tui.kit.theme import side_tone
from tui.kit.widgets import Canvas
from tui.screens import recent_games
from tui.screens.menu import Item, Menu
from tui.screens.sitting import LookBack, SitDown, open_save
from tui.screens.venue import Home

if TYPE_CHECKING:
    from core.army.model import Army
    from tui.screens.setup.new_game import SetupScreen

MOST_RECENT = 8
_WIDEST = 84
_ABOUT = "Keeps the books of a game of NetEpic."
_ADVICE = "New here? Press d to try the demo. Every entry is saved, and {} takes it back."


class StartScreen(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "replay")]

    leaving = "quit"

    def __init__(self) -> None:
        super().__init__("Endphase")
        self._home = Home()
        self._saves = files.recent_games()[:MOST_RECENT]
        self._summaries = Summaries()
        self._item_on_row: dict[int, int] = {}  # Each is a row of the screen, and the item on it.
        self._scrolled = 0
        self._canvas = Canvas(self._picture)
        self.catch_up()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def show(self) -> None:
        self._canvas.refresh()

    def stale(self) -> bool:
        return self._summaries.has_news

    def catch_up(self) -> None:
        self._summaries.look_at(self._saves)

    def work(self) -> bool:
        return self._summaries.work()

    def items(self) -> list[Item]:
        games = [Item(path.name, partial(self._resume, path)) for path in self._saves]
        return [
            *(game._replace(label="Continue", key="c") for game in games[:1]),
            Item("New game", self._new, "paste two lists, or pick armies", "n"),
            Item("Demo", self._demo, "two bundled armies", "d"),
            Item("Builder", self._build, "build or change an army", "b"),
            *games[1:],
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("r", "replay")] if self._saves else []

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        if y in self._item_on_row:
            self.place = self._item_on_row[y]
            self.action_choose()

    def _picture(self, width: int, height: int) -> list[Line]:
        inner = min(width, _WIDEST)
        self.place = max(0, min(self.place, len(self.items()) - 1))
        rows = self._rows(inner - 1)
        if self.message:
            said = paragraph(f"! {self.message}", inner, "   ", "alarm")[: height - 5]
        else:
            said = paragraph(_ADVICE.format(self.keymap.key("undo")), inner)
        top = self._banner(inner, height - len(rows) - len(said) - 3)
        room = max(1, height - len(top) - len(said) - 2)
        cursor = [place for place, _ in rows].index(self.place)
        self._scrolled = scrolled(self._scrolled, cursor, len(rows), room)
        below = len(rows) - self._scrolled - room
        rows = rows[self._scrolled : self._scrolled + room]
        top = [*[()] * ((room - len(rows)) // 3), *top]
        self._item_on_row = {
            y: place for y, (place, _) in enumerate(rows, len(top)) if place is not None
        }
        more = plain(f"    ({below} more)", "gone") if below > 0 else ()
        margin = (" " * ((width - inner) // 2), "")
        page = ((margin, *line) for line in (*top, *(line for _, line in rows), more, *said))
        keys = self.keymap
        hints = [(keys.both("down", "up"), "move"), ("Enter", "choose")]
        hints += [*self.hints(), *keys.hints("help", "quit")]
        return [*padded(page, height - 1), *hint_lines(hints, width)]

    def _banner(self, width: int, room: int) -> list[Line]:
        """It is in large letters where they leave room for every game."""
        found = banners([self.caption], self.look.block, width - 2) if room >= 8 else []
        if not found:
            return [plain(f" {self.caption}", "bold"), plain(f" {_ABOUT}"), ()]
        return [(), *(plain(f" {row}", "bold") for row in found[0]), (), plain(f" {_ABOUT}"), ()]

    def _rows(self, width: int) -> list[tuple[int | None, Line]]:
        """Each line has the place of its item, if it belongs to one."""
        items, room = self.items(), width - 4
        lines = [self._latest(self._saves[0], room)] if self._saves else []
        for item in items[len(lines) : len(lines) + 3]:
            label = fill(item.label, 9)
            lines.append([((label, "bold"), (cut(item.note, room - len(label)), ""))])
        first_game = len(lines)
        lines += (
            [line] for line in recent_games.table(list(map(self._recent, self._saves[1:])), room)
        )
        rows: list[tuple[int | None, Line]] = []
        for place, (item, (line, *rest)) in enumerate(zip(items, lines, strict=True)):
            if place == first_game:
                rows += [(None, ()), (None, plain("    Earlier games", "gone"))]
            line = ((f" {'>' if place == self.place else ' '}{item.key or ' '} ", "bold"), *line)
            if place == self.place:
                line = plain(fill("".join(text for text, _ in line), width), "cursor")
            rows += [(place, line), *((place, (("    ", ""), *each)) for each in rest)]
        return rows

    def _recent(self, path: Path) -> recent_games.Recent:
        summary, caption = self._summaries.summary(path), self._summaries.caption(path)
        return recent_games.Recent(summary, path.name, caption.state, is_rescue(path))

    def _latest(self, path: Path, width: int) -> list[Line]:
        """Where the game stands goes on a line of its own in a narrow window."""
        game, label = self._recent(path), "Continue "
        room = width - len(label)
        names: Line = plain(cut(printable(path.name), room))
        if game.summary:
            first, second = map(printable, game.summary.names)
            first = recent_games.name_in(first, max((room - 3) // 2, room - 3 - cell_len(second)))
            second = recent_games.name_in(second, room - 3 - cell_len(first))
            names = ((first, side_tone(0)), (" v ", ""), (second, side_tone(1)))
        state = game.state + (" (rescue)" if game.is_rescue else "")
        line = ((label, "bold"), *names)
        if length(names) + len(state) + 2 <= room:
            return [(*line, (f"  {state}", ""))]
        return [line, plain(cut(state.rjust(min(width, len(label) + len(state))), width))]

    def _resume(self, save: Path) -> None:
        self.post_message(SitDown(open_save(save)))

    def action_replay(self) -> None:
        """The game under the cursor, or else the latest."""
        if not self._saves:
            raise Refused("there is no game to replay yet")
        earlier = self.place - (len(self.items()) - len(self._saves))
        with closing(Journal.open(self._saves[max(0, earlier)])) as opened:
            self.post_message(LookBack(opened.history, default_name()))

    def _new(self) -> SetupScreen:
        from tui.screens.setup.new_game import SetupScreen

        self.app.push_screen(screen := SetupScreen(self._home))
        return screen

    def _play(self, armies: list[Army]) -> None:
        screen = self._new()
        for side, army in enumerate(armies):
            screen.take(side, army)

    def pasted(self, text: str) -> None:
        """A list that is pasted here is the first army of a new game."""
        from tui.screens.setup.army_picker import is_a_list, take

        if not is_a_list(text):
            raise Refused("Paste a whole army list here, and it begins a new game.")
        take(self.app, self._home, text, partial(self._new().take, 0))

    def _build(self) -> None:
        from tui.screens.setup.army_picker import ArmyPicker

        self.app.push_screen(
            ArmyPicker(self._home, "Build or change an army", None, play=self._play)
        )

    def _demo(self) -> None:
        from saves.armies.load import demo_setup

        self.post_message(SitDown(self._home.begin(demo_setup())))
