"""The screen that steps through a game, with the panels as they stood. It enters nothing."""

from collections.abc import Callable
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from core.errors import Refused
from core.game import lookup
from core.game.history import History
from core.text import quoted
from core.views.stepper import Stepper, Stride
from core.views.turning_points import Name, TurningPoint
from tui.dashboard.session import Spot
from tui.dashboard.widgets.army_panel import ArmyPanel, Cursor, cards_touched
from tui.dashboard.widgets.dice_log import DiceLog
from tui.dashboard.widgets.phase_bar import PhaseBar
from tui.kit import layout
from tui.kit.hints import Hint
from tui.kit.keys import is_typed
from tui.kit.lines import Line, Span, padded, plain, widened
from tui.kit.screen import UP_AND_DOWN, BaseScreen, bound
from tui.kit.theme import side_tone
from tui.kit.widgets import Lines

_FAR = 999_999


class ReplayScreen(BaseScreen):
    DEFAULT_CSS = """
    ReplayScreen {
        overflow: hidden;
        PhaseBar { height: 1; }
        ArmyPanel { width: 1fr; height: 100%; }
        DiceLog { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        bound("step-back", "step('entry', -1)"),
        bound("step-on", "step('entry', 1)"),
        Binding("left", "step('entry', -1)"),
        Binding("right", "step('entry', 1)"),
        Binding("left_square_bracket,pageup", "step('phase', -1)"),
        Binding("right_square_bracket,pagedown", "step('phase', 1)"),
        Binding("left_curly_bracket", "step('turn', -1)"),
        Binding("right_curly_bracket", "step('turn', 1)"),
        Binding("p", "step('turning point', -1)"),
        Binding("n", "step('turning point', 1)"),
        Binding("home,g", f"step('entry', -{_FAR})"),
        Binding("end,G", f"step('entry', {_FAR})"),
        Binding("tab,shift+tab,O", "other_army"),
        Binding("enter", "unit_card"),
        bound("fold", "fold"),
        bound("mend", "mend"),
        Binding("escape,ctrl+g,backspace", "back"),
        bound("quit", "back"),
    ]

    watching = True

    def __init__(
        self,
        history: History,
        player: str = "",
        from_the_end: bool = False,
        mend: Callable[[int], None] | None = None,
    ) -> None:
        """`player` sees their own side's sealed orders. `mend` is given an entry's number."""
        super().__init__()
        self.stepper, self._player, self._mend = Stepper(history), player, mend
        if not self.stepper.last:
            raise Refused("that game has no entries to step through yet")
        self.stepper.go_to(self.stepper.last if from_the_end else 0)
        replay = self.stepper.replay
        self._game = replay.seen_by(player)
        self._bar = PhaseBar(self._game, watching=True, doing="replay")
        self.panels = ArmyPanel(self._game, 0), ArmyPanel(self._game, 1)
        self._cursor = Cursor(self.panels)
        self._armies = Horizontal()
        self._rooms: layout.Rooms | None = None
        self._marks: list[Span] = []
        self._log, self._track, self._hints = DiceLog(replay), Lines(), Lines()

    def compose(self) -> ComposeResult:
        yield self._bar
        with self._armies:
            yield from self.panels
        yield self._log
        yield self._track
        yield self._hints

    def on_mount(self) -> None:
        self._log.follow(self.stepper.replay, self._player)

    def action_step(self, stride: Stride, by: int) -> None:
        before = self.stepper.place
        if self.stepper.step(stride, by):
            self._follow(before)
        elif stride == "turning point":
            raise Refused(f"no turning point comes {'after' if by > 0 else 'before'} this")

    def _follow(self, before: int) -> None:
        replay, place = self.stepper.replay, self.stepper.place
        is_one_step = abs(place - before) == 1
        passed = replay.story[min(place, before)] if is_one_step else None
        touched = cards_touched(replay.game, [passed]) if passed else None
        self._bar.game = self._game = replay.seen_by(self._player)
        self._log.follow(replay, self._player)
        for panel in self.panels:
            panel.follow(self._game, touched)

    def action_move(self, by: int) -> None:
        self._cursor.panel.move(by)

    def action_other_army(self) -> None:
        self._cursor.move_to(Spot(1 - self._cursor.spot.side))

    def action_fold(self) -> None:
        self._cursor.panel.fold()

    def action_unit_card(self) -> None:
        from tui.screens.unit_card import UnitCardScreen

        if row := self._cursor.selection:
            card = lookup.find_unit(self._game, row.address).card
            self.app.push_screen(UnitCardScreen(game=self._game, card=card, models=row.models))

    def action_mend(self) -> None:
        if self._mend is None:
            raise Refused("only a player at the game's own dashboard can mend it")
        self.action_back()
        self._mend(self.stepper.entry.number if self.stepper.entry else 1)

    def unbound_key(self, key: str) -> None:
        if is_typed(key):
            raise Refused(f"{quoted(key)} does nothing here: this only looks back over the game")

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        if isinstance(widget, ArmyPanel):
            self._cursor.move_to(Spot(widget.index))
            widget.select_line(y)
        elif widget is self._track and y == 0:
            before, cells = self.stepper.place, self._cells(self.size.width)
            self.stepper.go_to(round((x - 1) * self.stepper.last / (cells - 1)))
            self._follow(before)

    def wheeled(self, widget: Widget, by: int) -> None:
        if isinstance(widget, ArmyPanel):
            widget.move(by)
        else:
            self.action_step("entry", by)

    def show(self) -> None:
        width, height = self.size
        rows = max(panel.rows_wanted for panel in self.panels)
        rooms = layout.for_armies(
            min(width, layout.TWO_ARMIES), height, rows, self._cursor.spot.side
        )
        if rooms != self._rooms:
            self._rooms, self._armies.styles.height = rooms, rooms.armies
            for panel in self.panels:
                panel.display = panel.index in rooms.sides
        news = [_told(point, width) for point in self.stepper.points_here]
        if self.message:
            news = [plain(f" ! {self.message}", "alarm")]
        self._track.lines = [self._timeline(width), *padded(news, rooms.detail)]
        self._hints.lines = self.own_hints(width)

    def _count(self) -> str:
        entry, last = self.stepper.entry, self.stepper.replay.story[-1].number
        return f" {entry.number if entry else 0:>{len(str(last))}} of {last} "

    def _cells(self, width: int) -> int:
        return width - 1 - len(self._count())

    def _cell(self, place: int, cells: int) -> int:
        return round(place * (cells - 1) / self.stepper.last)

    def _timeline(self, width: int) -> Line:
        cells = self._cells(width)
        if len(self._marks) != cells:
            self._marks = self._marked_track(cells)
        track = list(self._marks)
        track[self._cell(self.stepper.place, cells)] = self.look.block, "bold"
        runs = ((text * len(list(run)), tone) for (text, tone), run in groupby(track))
        return ((" ", ""), *runs, (self._count(), "bold"))

    def _marked_track(self, cells: int) -> list[Span]:
        """A turn's end is a tick, and a turning point a star in the colour of whom it favoured."""
        track: list[Span] = [(self.look.frame[4], "gone")] * cells
        for place in self.stepper.stops["turn"][1:-1]:
            track[self._cell(place, cells)] = self.look.joints[4], ""
        for place, points in self.stepper.points.items():
            track[self._cell(place, cells)] = "*", side_tone(points[0].favours, bold=True)
        return track

    def own_keys(self) -> list[Hint]:
        keys = self.keymap
        hints = [(keys.both("step-back", "step-on"), "entry")]
        hints += [("[ ]", "phase"), ("{ }", "turn"), ("p n", "turning point")]
        hints += keys.hints("mend") if self._mend else []
        hints += [("Tab|O", "army"), ("g G", "start, end"), ("Enter", "unit card")]
        return [*hints, (keys.key("quit"), "back")]


def _told(point: TurningPoint, width: int) -> Line:
    words = (
        (each.text, side_tone(each.side, bold=True)) if isinstance(each, Name) else (each, "bold")
        for each in point.words
    )
    return widened(((" * ", side_tone(point.favours, bold=True)), *words), width)
