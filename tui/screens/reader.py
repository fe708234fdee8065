"""A screen of text that scrolls, and the two plainest of them: the whole log, and a shot's sums."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from core.game.history import History, whole_log
from core.game.reminders import Reminder
from tui.kit.hints import Hint, all_keys_of, hint_lines
from tui.kit.keys import is_stray, unbound
from tui.kit.lines import Line, cut, paragraph, plain
from tui.kit.screen import UP_AND_DOWN, BaseScreen, bound
from tui.kit.widgets import Lines, host_of, strip_of
from tui.unit_card.card import told


class Pager(ScrollView):
    """It has no scrollbar, whose glyphs the Linux console lacks. Its screen says where it is."""

    DEFAULT_CSS = "Pager { height: 1fr; overflow: hidden scroll; scrollbar-size: 0 0; }"

    lines: reactive[Sequence[Line]] = reactive((), init=False)

    def watch_lines(self, lines: Sequence[Line]) -> None:
        self.virtual_size = Size(0, len(lines))

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        line = self.lines[y] if y < len(self.lines) else ()
        return strip_of(line, self.size.width, host_of(self).look)

    def go_to(self, y: float) -> None:
        self.release_anchor()
        self.scroll_to(y=y, animate=False, immediate=True, force=True)


class Scrolling(BaseScreen):
    """A subclass composes `pager`, and says what goes in it with `lay_out`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        bound("fold", "turn_page(1)"),
        bound("log-on", "turn_page(1)"),
        bound("log-back", "turn_page(-1)"),
        Binding("escape,ctrl+g,backspace,enter", "back"),
        bound("quit", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.pager = Pager()
        self._laid_out_for = 0

    def on_mount(self) -> None:
        self.watch(self.pager, "scroll_y", self.host.show, init=False)

    def lay_out(self, width: int) -> list[Line]:
        raise NotImplementedError

    def lay_out_again(self) -> None:
        self._laid_out_for = 0

    def show(self) -> None:
        if self._laid_out_for != self.size.width:
            self._laid_out_for = self.size.width
            self.pager.lines = self.lay_out(self.size.width)

    def progress(self, room: int) -> str:
        """How far it has been read. Nothing is said of a text that fits."""
        count = len(self.pager.lines)
        return f"({min(count, self.pager.scroll_offset.y + room)}/{count})" if count > room else ""

    def scroll_keys(self) -> str:
        return " ".join(map(self.keymap.key, ("down", "up", "fold")))

    def own_keys(self) -> list[Hint]:
        keys = self.keymap
        return [
            (keys.both("down", "up"), "a line down, a line up"),
            (keys.both("fold", "log-back"), "a page on, a page back"),
            (f"{keys.key('quit')} Enter", "back"),
        ]

    def action_move(self, step: int) -> None:
        self.pager.go_to(self.pager.scroll_y + step)

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * self.pager.size.height)


class Reader(Scrolling):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("card", "start"),
        bound("last-card", "end"),
        *(bound(name, "back") for name in ("odds", "log")),
    ]

    def __init__(self, title: str, text: Iterable[str] = ()) -> None:
        super().__init__()
        self.caption = title
        self.text = list(text)
        self.above, self.below = Lines(), Lines()

    def compose(self) -> ComposeResult:
        yield self.above
        yield self.pager
        yield self.below

    def lay_out(self, width: int) -> list[Line]:
        return [line for text in self.text for line in paragraph(text, width, " " * 7)]

    def hints(self) -> list[tuple[str, str]]:
        return []

    def own_keys(self) -> list[Hint]:
        ends = self.keymap.both("card", "last-card")
        return [*self.hints(), (ends, "the start, the end"), *super().own_keys()]

    def fixed_lines(self, width: int) -> list[Line]:
        """These stay under the title while the rest scrolls."""
        return []

    def action_start(self) -> None:
        self.pager.go_to(0)

    def action_end(self) -> None:
        self.pager.go_to(len(self.pager.lines))

    def unbound_key(self, key: str) -> None:
        if is_stray(key):
            self.message = unbound(self.keymap, key)

    def show(self) -> None:
        super().show()
        width, height = self.size
        fixed = self.fixed_lines(width)
        said = paragraph(self.message, width, tone="alarm")[: height - 3] if self.message else []
        where = self.progress(height - 2 - len(fixed) - len(said))
        title = f"{self.caption}  {where}".rstrip()
        hints = [*self.hints(), *([(self.scroll_keys(), "scroll")] if where else [])]
        hints.append((self.keymap.key("quit"), "back"))
        self.above.lines = [plain(" " + cut(title, width - 1), "bold"), *fixed]
        self.below.lines = [*said, *hint_lines(hints, width)]


class LogScreen(Reader):
    def __init__(self, history: History) -> None:
        super().__init__("The dice log", whole_log(history, numbered=True))

    def on_mount(self) -> None:
        self.pager.anchor()


class SumsScreen(Reader):
    """The sums of what is being entered, the rules that are not applied to it, and its keys."""

    BINDINGS: ClassVar[list[BindingType]] = [bound("help", "back")]

    def __init__(self, sums: list[str], found: list[Reminder], keys: list[Hint]) -> None:
        unapplied = ["Not applied, so allow for these yourselves", *told(found), ""]
        listed = ["Keys", *(f"  {all_keys_of(key):<7} {label}" for key, label in keys)]
        text = [*sums, "", *(unapplied if found else ()), *listed]
        super().__init__("The sums, and the rules", text)
