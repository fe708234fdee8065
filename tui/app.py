"""The app, and its dashboard: a panel for each army, the phase bar and the dice log.

key -> Binding -> action -> Command -> PhaseController.send -> Entry -> journal -> reactive state
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.driver import Driver
from textual.widget import Widget

from core.game.history import History
from core.game.state import Game
from tui.dashboard import whose_go
from tui.dashboard.dialogue import Dialogue
from tui.dashboard.hints import opening_words, tip_for, tip_lines
from tui.dashboard.loading import load_for_a_turn
from tui.dashboard.session import Spot
from tui.dashboard.widgets.army_panel import ArmyPanel, Cursor, cards_touched
from tui.dashboard.widgets.dice_log import DiceLog
from tui.dashboard.widgets.phase_bar import ClosingTime, PhaseBar
from tui.dashboard.widgets.side_card import SideCard
from tui.dashboard.words import Wording
from tui.kit import layout
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.lines import Line
from tui.kit.screen import BaseScreen, HelpWanted, WayBack, bound, key_of
from tui.kit.theme import UNICODE, Look
from tui.kit.widgets import Canvas, Lines
from tui.screens.sitting import LookBack, SitDown, Sitting
from tui.terminal.app import TerminalApp

if TYPE_CHECKING:
    from saves.club.member import Member

# These rows of the action table only look about. Every other row puts a command together.
LOOKING = {
    "down": "move('down', 1)",
    "up": "move('up', -1)",
    "other-army": "other_army",
    "card": "card",
    "last-card": "last_card",
    "fold": "fold",
    "log-back": "scroll_log('log-back', 1)",
    "log-on": "scroll_log('log-on', -1)",
}
_DIGITS = tuple("0123456789")


class Armies(Horizontal):
    BLANK = True


class Dashboard(BaseScreen):
    DEFAULT_CSS = """
    Dashboard {
        overflow: hidden;
        PhaseBar { dock: top; height: 1; }
        #prompt { dock: bottom; height: 2; }
        SideCard { dock: right; margin-top: 1; }
        ArmyPanel { width: 1fr; height: 100%; }
        DiceLog { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bound(name, LOOKING.get(name, f"play('{name}')")) for name in ACTIONS),
        *(Binding(digit, f"count('{digit}')") for digit in _DIGITS),
        Binding("enter", "unit_card"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.watching = sitting, sitting.watching
        journal = sitting.seat.journal
        opening = journal.notice or opening_words(journal.history)
        self._why_closed = sitting.why_closed()
        self.message = f"{opening} {self._why_closed or sitting.notice}".strip()
        self._opening = self.message, _stage(journal.history.game)
        self.closing_time = ClosingTime()
        self.phase_bar = PhaseBar(journal.history.game, self.watching)
        self.panels = ArmyPanel(journal.history.game, 0), ArmyPanel(journal.history.game, 1)
        self.dice_log = DiceLog(journal.history)
        self.side_card = SideCard(journal.history.game)
        self.detail, self.prompt_lines = Lines("detail"), Lines("prompt")
        self._armies = Armies()
        self._in_their_place = Canvas(self._covering)  # A template's grid or the result.
        self.cursor = Cursor(self.panels)
        self.dialogue = Dialogue(self, sitting, self.cursor, self._follow, self.dice_log.to_end)
        self._followed = journal.history, len(journal.history.entries)
        self._arranged: layout.Rooms | None = None

    def compose(self) -> ComposeResult:
        yield self.phase_bar
        with self._armies:
            yield from self.panels
        yield self._in_their_place
        yield self.detail
        yield self.dice_log
        yield self.side_card
        yield self.prompt_lines

    def on_mount(self) -> None:
        with self.host.refusals():
            self.dialogue.begin()
        if not self.watching:
            self.host.in_the_background(load_for_a_turn)
        if not self.host.is_too_small:
            self.show()

    def on_unmount(self) -> None:
        with self.host.refusals():
            self.sitting.on_close.close()

    # Keys

    def takes_key(self, key: str) -> bool:
        return self.dialogue.takes(key)

    def wants_text(self) -> bool:
        return self.dialogue.prompt is not None and self.dialogue.prompt.wants_text

    def typed(self, text: str) -> None:
        for key in text:
            self.dialogue.takes(key)

    def is_bound(self, event: events.Key) -> bool:
        return event.key in (*_DIGITS, "enter") or bool(self.keymap.action(key_of(event)))

    def unbound_key(self, key: str) -> None:
        self.dialogue.refuse(key)

    def action_play(self, name: str) -> None:
        """Sends the command of that row of the action table, after any questions that it needs."""
        self.dialogue.play(name)

    def action_count(self, digit: str) -> None:
        self.dialogue.count(digit)

    def action_unit_card(self) -> None:
        self.dialogue.enter()

    def action_move(self, name: str, way: int) -> None:
        with self.dialogue.moving(name) as count:
            self.cursor.panel.move(way * (count or 1))

    def action_other_army(self) -> None:
        with self.dialogue.moving("other-army"):
            self.cursor.move_to(Spot(1 - self.cursor.spot.side))

    def action_card(self) -> None:
        with self.dialogue.moving("card") as number:
            self.cursor.panel.go_to_card(number)

    def action_last_card(self) -> None:
        with self.dialogue.moving("last-card"):
            self.cursor.panel.select(max(0, len(self.cursor.panel.side.cards) - 1))

    def action_fold(self) -> None:
        with self.dialogue.moving("fold"):
            self.cursor.panel.fold()

    def action_scroll_log(self, name: str, pages: int) -> None:
        with self.dialogue.moving(name):
            self.dice_log.go_back_pages(pages)

    def has_use_for_escape(self) -> bool:
        return self.dialogue.has_use_for_escape()

    def way_back(self) -> WayBack:
        return self.dialogue.way_back()

    # Pastes and the mouse

    def pasted(self, text: str) -> None:
        if prompt := self.dialogue.prompt:
            self.dialogue.answer(lambda session: prompt.paste(session, text))
        else:
            super().pasted(text)

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        prompt = self.dialogue.prompt
        line = self.dice_log.footer_line(y) if widget is self.dice_log else -1
        if prompt and (picture := prompt.picture()):
            from tui.unit_card.template_grid import place_at

            if widget is self._in_their_place and (place := place_at(picture, *widget.size, x, y)):
                prompt.click_square(self.dialogue.session, place)
        elif prompt and line >= 0:
            self.dialogue.answer(lambda session: prompt.click_line(session, line))
        elif prompt is None or prompt.follows_cursor:
            if isinstance(widget, ArmyPanel):
                self.cursor.move_to(Spot(widget.index))
                widget.select_line(y)
            self.dialogue.cursor_moved()
            if (
                prompt
                and prompt.picks_by_a_click
                and isinstance(widget, ArmyPanel)
                and widget.has_row(y)
            ):
                self.dialogue.answer(lambda session: prompt.press(session, "enter"))

    def wheeled(self, widget: Widget, by: int) -> None:
        prompt = self.dialogue.prompt
        if widget in (self.dice_log, self.detail) and not prompt:
            self.dice_log.go_back(-by)
        elif prompt and not prompt.follows_cursor:
            self.host.press("down" if by > 0 else "up")
        else:
            if isinstance(widget, ArmyPanel):
                self.cursor.move_to(Spot(widget.index))
            self.cursor.panel.move(by)
            self.dialogue.cursor_moved()

    # Following the game

    @property
    def history(self) -> History:
        return self.dialogue.history

    def stale(self) -> bool:
        has_news = self.sitting.why_closed() != self._why_closed
        return has_news or self.sitting.seat.journal.changed() or self.closing_time.has_moved_on()

    def catch_up(self) -> None:
        self.closing_time.left(self.dialogue.history)
        try:
            self.sitting.seat.journal.refresh()
        finally:
            self.dialogue.follow()
        if (why_closed := self.sitting.why_closed()) != self._why_closed:
            self._why_closed = why_closed
            self.message = why_closed or "the organiser has opened this game again"

    def work(self) -> bool:
        prompt = self.dialogue.prompt
        if not (prompt and prompt.work()):
            return False
        if ready := prompt.ready():
            with self.attempt():
                self.dialogue.answer(lambda _: ready.outcome)
                for key in reversed(ready.keys):
                    self.host.press(key)
        return True

    def get_ready(self) -> bool:
        return self.dialogue.rehearse()

    def _follow(self, history: History, game: Game) -> None:
        """The journal has grown. `game` is what this seat may see of it."""
        before, seen = self._followed
        touched = cards_touched(history.game, history.entries[seen:]) if before is history else None
        self._followed = history, len(history.entries)
        # A screen that is only looked at gets no key to take its first words away.
        if self.message == self._opening[0] and _stage(game) != self._opening[1]:
            self.message = ""
        self.phase_bar.game = self.side_card.game = game
        self.phase_bar.go = whose_go.go_of(self.dialogue.queue)
        self.dice_log.follow(history, self.dialogue.player)
        for panel in self.panels:
            panel.follow(game, touched)

    # Showing it

    def show(self) -> None:
        dialogue, (width, height) = self.dialogue, self.size
        self.sitting.seat.shown = len(dialogue.history.entries)
        self.phase_bar.time_left = self.closing_time.left(dialogue.history)
        says = Wording(dialogue, self.message, self.watching)
        if dialogue.closing.is_up and not dialogue.prompt:
            self._arrange_rooms(layout.for_result(height))
            self._in_their_place.refresh()
            return
        self.prompt_lines.lines = says.prompt_lines(width)
        if dialogue.prompt and (picture := dialogue.prompt.picture()):
            from tui.unit_card.template_grid import wanted_height

            self._arrange_rooms(layout.around_picture(height, wanted_height(picture)))
            self.detail.lines = says.urgent(width)
            self._in_their_place.refresh()
            return
        marks = dialogue.prompt.marks() if dialogue.prompt else {}
        for panel in self.panels:
            panel.marks = {key: it for key, it in marks.items() if key[0] == panel.side.letter}
        rows = max(panel.rows_wanted for panel in self.panels)
        rooms = layout.for_armies(width, height, rows, self.cursor.spot.side)
        width -= rooms.card
        footer = says.urgent(width)
        if dialogue.prompt and dialogue.prompt.picks_by_a_click:
            rooms = layout.with_room_for(rooms, len(self.cursor.panel.side.cards), len(footer))
        tip = [] if footer else self._tip(width)
        # What is urgent goes next to the prompt. It takes the detail's room only if it needs it.
        if len(footer or tip) > rooms.log - 2:
            rooms = rooms._replace(detail=0, log=rooms.log + rooms.detail)
        else:
            # Structures take one line from the log, and none from the armies.
            strip = says.structures(width) if rooms.log - len(footer or tip) > 3 else []
            self.detail.lines = [*strip, *says.detail(width, rooms.detail)]
            rooms = rooms._replace(detail=rooms.detail + len(strip), log=rooms.log - len(strip))
        self.dice_log.footer = footer or (tip if len(tip) < rooms.log else [])
        card, row = self.cursor.panel.card, self.cursor.panel.row
        self.side_card.subject = (card, row) if card and row else None
        self._arrange_rooms(rooms)

    def _arrange_rooms(self, rooms: layout.Rooms) -> None:
        if rooms == self._arranged:
            return
        self._arranged = rooms
        for panel in self.panels:
            panel.display = panel.index in rooms.sides
        for widget, height in (
            (self._armies, rooms.armies),
            (self._in_their_place, rooms.cover),
            (self.detail, rooms.detail),
        ):
            widget.display, widget.styles.height = height > 0, height
        self.dice_log.display, self.prompt_lines.display = rooms.log > 0, rooms.has_prompt
        self.side_card.display, self.side_card.styles.width = rooms.card > 0, rooms.card
        self.side_card.styles.height = rooms.armies + rooms.detail + rooms.log

    def _covering(self, width: int, height: int) -> list[Line]:
        dialogue = self.dialogue
        if dialogue.prompt and (picture := dialogue.prompt.picture()):
            from tui.unit_card.template_grid import picture_lines

            return list(picture_lines(picture, width, height, self.look))
        if dialogue.closing.is_up:
            return dialogue.closing.lines(dialogue.history, width, height, self)
        return []

    def _tip(self, width: int) -> list[Line]:
        game = self.dialogue.game
        is_early = game.turn == 1 and not (self.watching or game.ended)
        if is_early and (self.sitting.teaches or not self.dialogue.history.done):
            return tip_lines(tip_for(game.phase, self.keymap, width), width)
        return []


def _stage(game: Game) -> object:
    return game.turn, game.phase, game.has_result


class EndphaseApp(TerminalApp):
    def __init__(
        self,
        first: BaseScreen,
        keymap: Keymap | None = None,
        look: Look = UNICODE,
        driver: type[Driver] | None = None,
        opening: Callable[[], object] = lambda: None,
        member: Member | None = None,
    ) -> None:
        """`opening` is called once `first` is up, and may put more screens over it."""
        super().__init__(first, keymap or Keymap(), look, driver)
        self._opening = opening
        self._member = member

    def stale(self) -> bool:
        return super().stale() or (self._member is not None and self._member.roll_has_changed())

    def catch_up(self) -> None:
        """One whom the club has turned out sees nothing that has happened since."""
        if self._member and (words := self._member.dismissal()):
            self.last_words = words
            self.stop()
        else:
            super().catch_up()

    def on_mount(self) -> None:
        with self.refusals():
            self._opening()

    def on_sit_down(self, message: SitDown) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(Dashboard(message.sitting))
        self.cover_if_too_small()

    def on_help_wanted(self, message: HelpWanted) -> None:
        from tui.screens.help import HelpScreen

        self.push_screen(HelpScreen(own_keys=message.keys))

    def on_look_back(self, message: LookBack) -> None:
        from tui.dashboard.history.replay import ReplayScreen

        with self.top.attempt():
            self.push_screen(ReplayScreen(message.history, message.player))
