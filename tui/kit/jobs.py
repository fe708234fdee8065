"""Long sums, which are done a moment at a time so that no key waits for them."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Generic, TypeVar

from core.errors import Refused

if TYPE_CHECKING:
    from core.rules.chances import Working

T = TypeVar("T")

WORK_SLICE = 0.001


class Job(Generic[T]):
    def __init__(self, working: Working[T]) -> None:
        self._working: Working[T] | None = working
        self.result: T | None = None
        self.refusal = ""

    @property
    def is_working(self) -> bool:
        return self._working is not None

    def work(self) -> bool:
        """False once it is over. The last moment gives True, as its result has to be drawn."""
        if self._working is None:
            return False
        deadline = time.perf_counter() + WORK_SLICE
        try:
            while time.perf_counter() < deadline:
                next(self._working)
        except StopIteration as stop:
            self.result, self._working = stop.value, None
        except Refused as refusal:
            self.refusal, self._working = str(refusal), None
        return True
