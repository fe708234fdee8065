"""The builder's framed panels, and where they go at each size of window."""

from collections.abc import Callable, Sequence
from typing import cast

from rich.cells import cell_len
from textual.geometry import Region, Size
from textual.reactive import reactive

from tui.kit.layout import TWO_ARMIES
from tui.kit.lines import Line, Span, cut, fill, length, padded, plain, widened
from tui.kit.shapes import between_edges
from tui.kit.theme import Look
from tui.kit.widgets import LineWidget

CARDS, ARMY, LIMITS, PREVIEW = "cards", "army", "limits", "preview"
THREE_COLUMNS = 116
ACTIVE = "side-a"
_ROOMY = 16  # A panel with fewer lines than this can spare none to be blank.


def arrange(width: int, height: int, active: str, limits: int) -> dict[str, Region]:
    """The limits get the lines that they ask for, up to about a third of the height."""
    tall = height - 3  # The bar, the prompt and the hints take a line each.
    low = max(3, min(limits + 2, tall * 2 // 5))
    if width < TWO_ARMIES:
        below, low = (PREVIEW, max(3, tall * 2 // 5 + 1)) if active == CARDS else (LIMITS, low)
        return {
            active: Region(0, 1, width, tall - low),
            below: Region(0, 1 + tall - low, width, low),
        }
    side = column(width)
    second = side if width >= THREE_COLUMNS else width - side
    areas = {
        ARMY: Region(side, 1, second, tall - low),
        LIMITS: Region(side, 1 + tall - low, second, low),
    }
    if width >= THREE_COLUMNS:
        preview = Region(2 * side, 1, width - 2 * side, tall)
        return areas | {CARDS: Region(0, 1, side, tall), PREVIEW: preview}
    # The unit card takes the room of the list of cards while that is not in use.
    top = (tall + 1) // 2 if active == CARDS else 4
    return areas | {CARDS: Region(0, 1, side, top), PREVIEW: Region(0, 1 + top, side, tall - top)}


def column(width: int) -> int:
    return min(56, max(38, width * 3 // 10)) if width >= THREE_COLUMNS else width // 2


class Panel(LineWidget):
    DEFAULT_CSS = "Panel { position: absolute; }"

    active = reactive(False, init=False)

    def put(self, region: Region | None) -> None:
        """Gives it its place on the screen, or hides it, and has it drawn again."""
        self.display = region is not None
        if region:
            self.styles.offset = region.offset
            self.styles.width, self.styles.height = region.size
        self.refresh()

    def framed(self, title: Line, body: Sequence[Line], foot: str) -> list[Line]:
        return _framed(self.outer_size, title, body, foot, self.look, self.active)


class TextPanel(Panel):
    """Its lines are laid out again only for another subject or width."""

    def __init__(self, id: str, more: str = "") -> None:
        super().__init__(id)
        self.more = more  # This says how to see the rest.
        self._top = 0
        self._caption, self._subject = "", cast(object, None)
        self._lay_out: Callable[[int], list[Line]] = lambda _: []
        self._text: tuple[int, list[Line]] = (0, [])

    def about(self, title: str, subject: object, lay_out: Callable[[int], list[Line]]) -> None:
        self._caption = title
        if subject != self._subject:
            self._subject, self._lay_out, self._text, self._top = subject, lay_out, (0, []), 0

    def wheel(self, by: int) -> None:
        self._top += by

    def draw(self, width: int, height: int) -> list[Line]:
        room = height - 2
        if self._text[0] != width:
            self._text, self._top = (width, self._lay_out(width - 2)), 0
        lines = self._text[1] if room >= _ROOMY else list(filter(None, self._text[1]))
        self._top = max(0, min(self._top, len(lines) - room))
        foot = self.more if len(lines) > room else ""
        return self.framed(plain(self._caption, "bold"), lines[self._top :], foot)


def _framed(
    area: Size, title: Line, body: Sequence[Line], foot: str, look: Look, active: bool
) -> list[Line]:
    tone, inner = ACTIVE if active else "gone", area.width - 2
    across = look.frame[4]
    title = widened(title, min(length(title), inner - 2))[:-1]
    top = (
        (f"{look.frame[0]} ", tone),
        *title,
        (f" {across * (inner - 2 - length(title))}{look.frame[1]}", tone),
    )
    foot = f" {cut(foot, inner - 2)} " if foot else ""
    bottom = (look.frame[2] + across * (inner - cell_len(foot)) + foot + look.frame[3], tone)
    rows = (between_edges(line, look, area.width, tone) for line in padded(body, area.height - 2))
    return [top, *rows, (bottom,)]


def row(left: Sequence[Span], right: Sequence[Span], width: int, tone: str = "") -> Line:
    """The left part gives way to the right. A tone is for the whole row."""
    line = (*widened(tuple(left), max(0, width - length(right))), *right)
    return ((fill("".join(text for text, _ in line), width), tone),) if tone else line


def key_or_tap(key: str, width: int) -> str:
    """How a panel is opened. A narrow window is a phone's, whose keyboard hides Ctrl."""
    return key if width >= TWO_ARMIES else "Tap"
