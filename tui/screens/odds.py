"""The odds of an attack, as a chart."""

from core.controller.commands import Fight, Shoot
from core.game.state import Game
from core.odds.forecast import chart, forecast
from tui.kit.lines import Frame
from tui.kit.screen import Job, Stack
from tui.screens.reader import Reader


class OddsPage(Reader):
    def __init__(self, stack: Stack, game: Game, command: Shoot | Fight) -> None:
        super().__init__(stack, "The odds")
        # The bars come first: counting shots up to 99% can take much longer.
        self._jobs = [Job(forecast(game, command, milestones)) for milestones in (False, True)]
        self._bars_drawn = False

    def work(self) -> bool:
        quick, full = self._jobs
        return full.work() if self._bars_drawn else quick.work()

    def draw(self, width: int, height: int) -> Frame:
        quick, full = self._jobs
        if result := full.result or quick.result:
            self._bars_drawn = True
            self.title = f"The odds: {result.title}"
            bars = chart(result, width - 2, self.stack.look.block)
            counting = [] if full.result else ["counting shots..."]
            self.show(["", *result.summary, *result.caveats, *counting, "", *bars])
        else:
            self.show(["", quick.refusal or "working out the odds..."])
        return super().draw(width, height)
