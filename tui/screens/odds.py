"""The odds of an attack, as a chart."""

from core.controller.commands import Fight, Shoot
from core.game.state import Game
from core.odds.forecast import chart, forecast
from tui.kit.jobs import Job
from tui.screens.reader import Reader


class OddsScreen(Reader):
    def __init__(self, game: Game, command: Shoot | Fight) -> None:
        super().__init__("The odds")
        # The bars come first: counting shots up to 99% can take much longer.
        self._jobs = [Job(forecast(game, command, milestones)) for milestones in (False, True)]
        self._bars_drawn = False

    def work(self) -> bool:
        quick, full = self._jobs
        return full.work() if self._bars_drawn else quick.work()

    def show(self) -> None:
        quick, full = self._jobs
        width = self.size.width
        if result := full.result or quick.result:
            self._bars_drawn = True
            self.caption = f"The odds: {result.title}"
            bars = chart(result, width - 2, self.look.block)
            counting = [] if full.result else ["counting shots..."]
            self.text = ["", *result.summary, *result.caveats, *counting, "", *bars]
        else:
            self.text = ["", quick.refusal or "working out the odds..."]
        self.lay_out_again()
        super().show()
