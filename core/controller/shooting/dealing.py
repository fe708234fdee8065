"""Dealing a declared volley's dice to the models of its targets [Core 22].

All of it is settled before the first die is rolled, so a die for a model that has died is lost.
"""

from collections.abc import Callable
from itertools import product

from msgspec.structs import replace

from core.controller.commands import AtTarget, OpenFire, Shoot
from core.controller.shooting.declaring import (
    Battery,
    at_first_model,
    chosen,
    exposed,
    is_said,
    one_shoot,
)
from core.controller.shooting.firers import (
    Fire,
    plan_fire,
)
from core.controller.shooting.plan import plan_volley, targets_of
from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.rules.shooting import SaveWanted
from core.rules.special import gunnery
from core.text import plural


class Dealer:
    """Deals the dice of one weapon after another round the targets' models."""

    def __init__(self, game: Game, command: OpenFire) -> None:
        self._game, self._command = game, command
        self.batteries = chosen(game, command)
        targets = command.targets
        self.has_a_template = any(each.weapon.is_a_template for each in self.batteries) or any(
            each.bp or each.splash for each in targets
        )
        splashes = [gunnery.of(each.weapon).splash for each in self.batteries]
        # With no other weapon's dice to count, `count` is of those beneath a splash.
        self._counts_a_splash = all(each and each.is_centred for each in splashes)
        self.has_a_template |= self._counts_a_splash
        self._models = [self._models_of(each) for each in targets]
        self._standing = tuple(
            each.id for some in self._models for each in some if each.condition.stands
        )
        self._dealt = [0] * len(targets)
        if self.has_a_template:
            # Other dice begin with the models that the template does not cover.
            self._dealt = [max(each.count or 1, each.spread) for each in targets]
        self._check()

    def _models_of(self, target: AtTarget) -> list[Model]:
        beneath = (target.count or 0) if self.has_a_template else 0
        models = exposed(self._game, replace(target, spread=max(target.spread, beneath)))
        if (wanted := max(target.spread, beneath, target.killed or 0)) > len(models):
            name = lookup.find_unit(self._game, target.model).label
            raise Refused(
                f"{wanted} is too many: {name} has {plural(len(models), 'like model')} left"
            )
        return models[: 1 if target.aim else target.spread or None]

    def _check(self) -> None:
        targets = self._command.targets
        if len({is_said(each) for each in targets}) > 1:
            raise Refused("give the result for every target, or for none")
        if any(
            each.killed is not None and (each.hits, each.failed) != (None, None) for each in targets
        ):
            raise Refused("give 'killed', 'hits' or 'failed', and only one of them")
        given = sum(each.count or 0 for each in targets)
        if not given or self.has_a_template or is_said(targets[0]):
            return
        fires = [fire_of(self._game, self._first_at(each, targets[-1])) for each in self.batteries]
        dice = sum(fire.number for fire in fires)
        if given > dice and not any(fire.unrolled for fire in fires):
            raise Refused(f"the counts come to {given}, and it has {plural(dice, 'die', 'dice')}")

    def _first_at(self, battery: Battery, target: AtTarget) -> Shoot:
        return at_first_model(self._game, self._command, battery, target)

    def check_every_shot(self) -> None:
        """What a later weapon or target would refuse is refused before any die is asked for."""
        every = list(product(self.batteries, self._command.targets))
        # The first to be rolled is planned before its own dice in any case.
        for battery, target in every if is_said(self._command.targets[0]) else every[1:]:
            try:
                plan_volley(self._game, self._first_at(battery, target))
            except SaveWanted:
                if not is_said(target):
                    raise

    def whole(self, battery: Battery) -> Shoot:
        """All of that weapon at the first target, from which its number of dice can be had."""
        targets = self._command.targets
        shoot = self._at(battery, 0, self._models[0][:1])
        return replace(shoot, shots=sum(each.shots or 0 for each in targets) or None)

    def _at(self, battery: Battery, place: int, models: list[Model]) -> Shoot:
        shoot = one_shoot(self._game, self._command, battery, self._command.targets[place], models)
        assert shoot.declared
        beneath = (self._command.targets[place].count or 0) if self._counts_a_splash else 0
        declared = shoot.declared._replace(standing=self._standing)
        return replace(shoot, declared=declared, beneath=beneath)

    def said(self, battery: Battery) -> list[Shoot]:
        """The result that the players gave for each target."""
        return [self._at(battery, place, models) for place, models in enumerate(self._models)]

    def is_yet_to_be_placed(self, fire: Fire) -> bool:
        """To say who is beneath a template is to have placed it."""
        is_placed = any(each.count or each.spread or each.splash for each in self._command.targets)
        return fire.is_placed_by_dice and bool(fire.number) and not is_placed

    def beneath(self, battery: Battery, pick: Callable[[list[Model]], list[Model]]) -> list[Shoot]:
        """That weapon's fire at those of each target who are picked."""
        picked = enumerate(map(pick, self._models))
        return [self._at(battery, place, models) for place, models in picked if models]

    def deal(self, battery: Battery, fire: Fire) -> list[Shoot]:
        """That weapon's fire at each target, once its number of dice is known."""
        targets = self._command.targets
        if battery.weapon.is_a_template or targets[0].bp or targets[0].splash:
            beneath = (
                models[: max(target.count or 1, target.spread)]
                for target, models in zip(targets, self._models, strict=True)
            )
            # With several templates `count` are beneath each, and `spread` beneath them all.
            return [
                replace(
                    self._at(battery, place, models), spread=targets[place].count or len(models)
                )
                for place, models in enumerate(beneath)
            ]
        if not fire.number:
            return [self.whole(battery)]
        shoots = []
        for place, dice in enumerate(self._shares(fire.number)):
            models = self._models[place]
            start = self._dealt[place] % len(models)
            self._dealt[place] += dice
            if dice:
                dealt = (models[start:] + models[:start])[:dice]
                shoot = self._at(battery, place, dealt)
                shoots.append(
                    shoot if dice == fire.number and not shoot.shots else replace(shoot, shots=dice)
                )
        return shoots

    def at_their_average(self) -> list[Shoot]:
        """Every weapon's fire, with its own rolls taken at their average."""
        if is_said(self._command.targets[0]):
            return [shoot for battery in self.batteries for shoot in self.said(battery)]
        dealt = list(self._dealt)
        fires = ((each, fire_of(self._game, self.whole(each))) for each in self.batteries)
        shoots = [shoot for battery, fire in fires for shoot in self.deal(battery, fire)]
        self._dealt = dealt  # The real dice are still to be dealt.
        return shoots

    def _shares(self, dice: int) -> list[int]:
        """Targets with a count take the first dice, and the others share what is left."""
        targets = self._command.targets
        shares = [0] * len(targets)
        if self.has_a_template:
            return [dice, *shares[1:]]
        for place, target in enumerate(targets):
            shares[place] = min(
                dice, max(0, (target.count or target.shots or 0) - self._dealt[place])
            )
            dice -= shares[place]
        others = [place for place, each in enumerate(targets) if not (each.count or each.shots)]
        for _ in range(dice if others else 0):
            shares[min(others, key=lambda place: self._dealt[place] + shares[place])] += 1
        return shares


def fire_of(game: Game, shoot: Shoot) -> Fire:
    return plan_fire(game, shoot, targets_of(game, shoot)[0])
