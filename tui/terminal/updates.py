"""Textual's updates of the screen, sent through the painter."""

from collections.abc import Iterator

from rich.color import ColorSystem
from rich.console import Console
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

from tui.terminal.painter import Cell, Painter, cells_of


def _cells(strip: Strip) -> list[Cell]:
    cells: list[Cell] = []
    for text, style, _ in strip:
        # The theme has only the 16 colours that every terminal has.
        cells += cells_of(text, Strip.render_ansi(style, ColorSystem.STANDARD) if style else "")
    return cells


def _parts(update: ChopsUpdate, y: int, start: int, end: int) -> Iterator[tuple[int, list[Cell]]]:
    for (x, strip), until in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
        if strip is not None and x < end and until > start:
            yield x, _cells(strip)


class Updates(CompositorUpdate):
    """Stands in for each of Textual's updates in turn, as Textual asks it for the bytes."""

    def __init__(self) -> None:
        self.update: ChopsUpdate | LayoutUpdate | None = None
        self._painter: Painter | None = None

    def forget(self) -> None:
        """The screen may be spoilt, so the next whole update is sent in full."""
        self._painter = None

    def render_segments(self, console: Console) -> str:
        update, self.update = self.update, None
        if isinstance(update, LayoutUpdate):
            if self._painter is None or self._painter.size != update.region.size:
                self._painter = Painter(*update.region.size)
            for y, strips in enumerate(update.strips):
                self._painter.paint(y, [(0, _cells(Strip.join(strips)))])
        elif update and self._painter:
            for y, start, end in update.spans:
                self._painter.paint(y, _parts(update, y, start, end))
        return self._painter.finish() if self._painter else ""
