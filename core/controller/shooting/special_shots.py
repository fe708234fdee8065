"""What a volley does besides harming its targets: cards spent, strikes made, firers lost."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.controller import psykers
from core.controller.resolution import Resolution
from core.controller.shooting.firers import Fire
from core.controller.shooting.plan import Volley
from core.controller.shooting.volley import Landed, roll_shots
from core.game import counters, lookup
from core.game.events import Counted, Ticked
from core.game.state import Model
from core.rules.shot import Duel, Outcome, Rewarded, Step
from core.rules.wounds import Condition
from core.text import plural


class _Watched(Step):
    """It keeps the rolls of each shot that a step stops."""

    def __init__(self, step: Step, stopped: list[Sequence[int]]) -> None:
        self.dice, self._step, self._stopped = step.dice, step, stopped

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        outcome = self._step.outcome(before, rolls)
        if not outcome.goes_on:
            self._stopped.append(rolls)
        return outcome


def roll(resolution: Resolution, volley: Volley) -> Landed:
    negated: list[Sequence[int]] = []
    lost_duels: list[Sequence[int]] = []
    shots = []
    if spared := [each.model for each in volley.targets if each.case.unharmed]:
        resolution.add(f"it does nothing to {lookup.label(spared)}")
    for target in volley.dealt:
        steps = target.shot
        if isinstance(steps.reward, Rewarded):
            steps = steps._replace(reward=_Watched(steps.reward, negated))
        if isinstance(steps.to_hit, Duel):
            steps = steps._replace(to_hit=_Watched(steps.to_hit, lost_duels))
        shots.append(target._replace(shot=steps))
    landed = roll_shots(resolution, shots, name_each=len(volley.targets) > 1)
    first = volley.targets[0]
    if negated and isinstance(first.shot.reward, Rewarded):
        _spend(resolution, first.model, len(negated), first.shot.reward.cost)
    if lost_duels:
        resolution.add(f"{len(lost_duels)} resisted")
    if backfires := sum(map(Duel.backfires, lost_duels)):
        destroy(resolution, volley.fire.firers[:backfires], "its target rolled double its score")
    return landed


def _spend(resolution: Resolution, model: Model, failed_saves: int, cost: int) -> None:
    game, side = resolution.game, model.side
    total = game.counted("rewards", side.letter) + failed_saves * cost
    resolution.emit(Counted("rewards", side.letter, total))
    cards, left = plural(failed_saves * cost, "Chaos Reward"), counters.rewards_left(game, side)
    resolution.add(f"{plural(failed_saves, 'failed save')} negated for {cards}, {left} left")


def record(resolution: Resolution, fire: Fire, targets: list[Model]) -> None:
    special = fire.special
    if special is None:
        return
    if fire.place:
        psykers.count_as_a_weapon(resolution, fire.firers, special)
    if special.remark and any(model.condition.destroyed for model in targets):
        resolution.add(special.remark)
    if special.strikes:
        for model in fire.firers:
            resolution.emit(Ticked("struck", f"{model.id}>{targets[0].id}"))
    if special.kills_its_user:
        destroy(resolution, fire.firers, "its own blast")


def destroy(resolution: Resolution, models: list[Model], why: str) -> None:
    resolution.begin(lookup.who(models))
    resolution.add(f"destroyed ({why})", is_a_loss=True)
    for model in models:
        resolution.change(model, replace(model.condition, status="destroyed"), "attack")
