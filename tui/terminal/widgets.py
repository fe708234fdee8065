"""The widgets. All use Textual's Line API, and repaint only the rows that changed."""

from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from core.text import printable
from tui.kit.lines import Box, Line
from tui.kit.theme import Look


@cache
def _style(tone: str, look: Look) -> Style:
    return Style.parse(look.style(tone))


@lru_cache(maxsize=128)
def _strip(line: Line, width: int, look: Look) -> Strip:
    """A line that only moves, as the log's do, is not built again."""
    strip = Strip([Segment(look.shown(printable(text)), _style(tone, look)) for text, tone in line])
    return strip.adjust_cell_length(width, _style("", look))


class Lines(Widget, inherit_css=False):
    ALLOW_SELECT = False

    lines: reactive[tuple[Line, ...]] = reactive((), repaint=False, init=False)

    def __init__(self, name: str, look: Look) -> None:
        super().__init__(id=name)
        self.auto_links = False
        self._look = look
        self._place: tuple[int, int, int, int] | None = None
        self.display = False

    def show(self, box: Box | None) -> None:
        place = box and (box.x, box.y, box.width, len(box.lines))
        if place != self._place:
            self._place = place
            self.display = place is not None
            if place:
                self.styles.offset = place[:2]
                self.styles.width, self.styles.height = place[2:]
        self.lines = box.lines if box else ()

    def watch_lines(self, old: tuple[Line, ...], new: tuple[Line, ...]) -> None:
        width = self._place[2] if self._place else 0
        if len(old) != len(new):
            self.refresh()
        elif rows := [Region(0, y, width, 1) for y, line in enumerate(new) if line != old[y]]:
            self.refresh(*rows)

    def render_line(self, y: int) -> Strip:
        lines = self.lines
        return _strip(
            lines[y] if y < len(lines) else (), self._place[2] if self._place else 0, self._look
        )

    def render_lines(self, crop: Region) -> list[Strip]:
        """These boxes have no border or padding, so Textual's pass over styles is left out."""
        strips = [self.render_line(y) for y in crop.line_range]
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, self.background_colors[0]) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]
