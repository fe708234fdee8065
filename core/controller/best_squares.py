"""The best square for an attack on a template. The sum can take seconds, so it is kept."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.army.template import Place
    from core.rules.chances import Working
    from core.rules.titans.odds.strikes import Question

_MOST_KEPT = 100  # One command asks once for each weapon and target.


class SumWanted(Exception):
    """The command can be given again once this has been worked through."""

    def __init__(self, working: Working[object]) -> None:
        super().__init__("the best square is yet to be found")
        self.working = working


class BestSquares:
    def __init__(self) -> None:
        self._found: deque[tuple[object, Place]] = deque(maxlen=_MOST_KEPT)
        self._waits = True

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Within the block, a square that has not been found yet raises SumWanted."""
        self._waits = False
        try:
            yield
        finally:
            self._waits = True

    def answer(self, question: Question) -> Place:
        # The sums are not wanted until a titan is aimed at.
        from core.rules.chances import finish
        from core.rules.titans.odds import grid

        terms = finish(grid.terms(question))

        def find() -> Working[Place]:
            place = grid.best((yield from grid.prospects(question, grid.places(question))))
            self._found.append((terms, place))
            return place

        for known, place in self._found:
            if known == terms:
                return place
        if not self._waits:
            raise SumWanted(find())
        return finish(find())
