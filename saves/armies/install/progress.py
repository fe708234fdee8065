"""How an install tells of its progress, and how it is stopped."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str
    detail: str = ""
    share: float | None = None  # This runs from 0 to 1, where the end is known.

    @property
    def text(self) -> str:
        return f"{self.stage}: {self.detail}" if self.detail else self.stage


# It is called only while nothing has changed, so it may raise anything to stop the install.
Watcher = Callable[[Progress], None]
