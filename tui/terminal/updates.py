"""Textual's updates of the screen, sent through the painter."""

from rich.color import ColorSystem
from rich.console import Console
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.geometry import Size
from textual.strip import Strip

from tui.terminal.painter import Cell, Painter, cells_of


def _cells(strip: Strip) -> list[Cell]:
    cells: list[Cell] = []
    for text, style, _ in strip:
        # The theme has only the 16 colours that every terminal has.
        cells += cells_of(text, Strip.render_ansi(style, ColorSystem.STANDARD) if style else "")
    return cells


class Updates(CompositorUpdate):
    """Gathers what is to be painted, and gives its bytes when Textual asks for them."""

    def __init__(self) -> None:
        self._painter: Painter | None = None

    def forget(self) -> None:
        """The screen may be spoilt, so nothing is sent until a whole update, and that in full."""
        self._painter = None

    def knows_the_screen(self, size: Size) -> bool:
        return self._painter is not None and self._painter.size == size

    def add(self, update: ChopsUpdate | LayoutUpdate) -> None:
        if isinstance(update, LayoutUpdate):
            if not self.knows_the_screen(update.region.size):
                self._painter = Painter(*update.region.size)
            for y, strips in enumerate(update.strips):
                self.add_strip(0, y, Strip.join(strips))
            return
        for y, start, end in update.spans:
            for (x, strip), until in zip(
                update.chops[y].items(), update.chop_ends[y], strict=False
            ):
                if strip is not None and x < end and until > start:
                    self.add_strip(x, y, strip)

    def add_strip(self, x: int, y: int, strip: Strip) -> None:
        if self._painter:
            self._painter.paint(y, x, _cells(strip))

    def render_segments(self, console: Console) -> str:
        return self._painter.finish() if self._painter else ""
