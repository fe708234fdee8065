"""The battle report on the screen, and saving it beside the game."""

from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from core.game.history import History
from saves import files
from saves.exports.report import outline
from tui.kit.lines import Line, paragraph
from tui.kit.shapes import table
from tui.kit.theme import side_tone
from tui.screens.reader import Reader


class ReportScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(form[0], f"save('{form}')") for form in ("md", "html", "csv")
    ]

    def __init__(self, history: History, folder: Path | None) -> None:
        super().__init__("Battle report")
        self._history, self._folder = history, folder
        self._sections = list(outline.sections(history))

    def lay_out(self, width: int) -> list[Line]:
        game = self._history.game
        tones = {side.label: side_tone(side.index, bold=True) for side in game.sides}
        lines = paragraph(outline.title(game), width)
        for section in self._sections:
            title = section.title.upper() if section.level == 2 else section.title
            lines += [(), *paragraph(title, width, tone=tones.get(title, "bold"))]
            if section.text:
                lines += paragraph(section.text, width)
            if section.rows:
                lines += table(section.headings, section.rows, width)
        return lines

    def hints(self) -> list[tuple[str, str]]:
        return [("m", "save md"), ("h", "html"), ("c", "csv")] if self._folder else []

    def action_save(self, form: str) -> None:
        from saves.exports.report.formats import render

        if self._folder:
            data = render(self._history, form).encode()
            path = files.write_numbered(self._folder, files.dated("report"), f".{form}", data)
            self.message = f"Saved as {path}"
