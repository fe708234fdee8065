"""The odds of the attack that a prompt is putting together, worked out between keys."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from core.game.state import Game
from tui.kit.jobs import Job
from tui.kit.lines import Line, paragraph
from tui.kit.screen import BaseScreen

if TYPE_CHECKING:
    from collections.abc import Callable

    from core.controller.commands import Fight, Shoot
    from core.odds.forecast import Forecast


class LiveOdds:
    def __init__(self) -> None:
        self.command: Shoot | Fight | None = None
        self._job: Job[Forecast] | None = None

    def weigh(self, game: Game, command: Shoot | Fight | None) -> None:
        if command != self.command:
            self.command = command
            self.again(game)

    def again(self, game: Game) -> None:
        self._job = None
        if self.command:
            from core.odds.forecast import forecast

            self._job = Job(forecast(game, self.command))

    def work(self) -> bool:
        return self._job is not None and self._job.work()

    def lines(self, width: int) -> list[Line]:
        if self._job is None:
            return []
        said = [self._job.refusal or "working out the odds..."]
        if self._job.result:
            said = self._job.result.summary
        return [line for text in said for line in paragraph(text, width)]


def chart(game: Game, command: Shoot | Fight) -> Callable[[], BaseScreen]:
    from tui.screens.odds import OddsScreen

    return partial(OddsScreen, game=game, command=command)
