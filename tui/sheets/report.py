"""The battle report on the screen, and saving it beside the game."""

from pathlib import Path

from core.game.history import History
from saves import folders
from tui.kit.page import Stack
from tui.sheets.reader import Reader


class ReportPage(Reader):
    def __init__(self, stack: Stack, history: History, folder: Path | None) -> None:
        from saves.report.render import render

        super().__init__(stack, "Battle report", render(history, "text").splitlines())
        self._history, self._folder = history, folder

    def hints(self) -> list[tuple[str, str]]:
        return [("m h c", "save as Markdown, HTML, CSV")] if self._folder else []

    def press(self, key: str) -> None:
        from saves.report.render import render

        form = {"m": "md", "h": "html", "c": "csv"}.get(key)
        if form and self._folder:
            data = render(self._history, form).encode()
            path = folders.write_numbered(self._folder, folders.dated("report"), f".{form}", data)
            self.message = f"Saved as {path}"
        else:
            super().press(key)
