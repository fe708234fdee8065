"""The widgets. All use Textual's Line API, and keep count of the rows that changed."""

from collections.abc import Iterable
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from core.text import printable
from tui.kit.lines import Box, Line, padded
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
        self._place = Region()
        self._changed: dict[int, Line] = {}
        self.display = False

    def show(self, box: Box | None) -> bool:
        """True if it has moved, which takes a new layout."""
        place = Region(box.x, box.y, box.width, len(box.lines)) if box else Region()
        has_moved, self._place = place != self._place, place
        if has_moved:
            self.display = box is not None
            self.styles.offset = place.offset
            self.styles.width, self.styles.height = place.size
        self.lines = box.lines if box else ()
        return has_moved

    def watch_lines(self, old: tuple[Line, ...], new: tuple[Line, ...]) -> None:
        self._changed |= {y: line for y, line in enumerate(new) if (line,) != old[y : y + 1]}

    def take_changes(self) -> list[tuple[int, int, Strip]]:
        """The rows that have changed since the last call, each with its place on the screen."""
        changed, self._changed = self._changed, {}
        x, top = self._place.offset
        strips = self._strips(changed.values(), self._place.width) if changed else []
        return [(x, top + y, strip) for y, strip in zip(changed, strips, strict=True)]

    def drop_changes(self) -> None:
        self._changed = {}

    def _strips(self, lines: Iterable[Line], width: int) -> list[Strip]:
        strips = [_strip(line, width, self._look) for line in lines]
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, self.background_colors[0]) for strip in strips]
        return strips

    def render_lines(self, crop: Region) -> list[Strip]:
        """These boxes have no border or padding, so Textual's pass over styles is left out."""
        lines = padded(self.lines[crop.y : crop.bottom], crop.height)
        return [strip.crop(crop.x) for strip in self._strips(lines, crop.right)]
