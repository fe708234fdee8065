"""A volley worked out up to its dice. Play rolls it, and the odds weigh it."""

from typing import NamedTuple

from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.play.commands import Shoot
from core.play.fire import Fire, plan_fire
from core.rules import abilities, damage, shooting, shot
from core.rules.abilities import Healer
from core.rules.modifiers import NEVER, Fact, Need
from core.rules.needs import ANYONE, Facts, Party
from core.rules.shooting import Facing
from core.rules.shot import Shot
from core.rules.wounds import Attack
from core.text import plural


class Target(NamedTuple):
    model: Model
    shot: Shot
    to_hit: Need = Need(1)  # It stays as it was when the volley was declared (rule 10).
    to_save: Need = Need(NEVER)
    field: Need = Need(NEVER)


class Volley(NamedTuple):
    fire: Fire
    targets: list[Target]

    @property
    def dealt(self) -> list[Target]:
        """The target of each shot."""
        return [self.targets[place % len(self.targets)] for place in range(self.fire.number)]


def plan_volley(game: Game, command: Shoot) -> Volley:
    group = lookup.neighbours(lookup.find_unit(game, command.model))
    lookup.check_exposed(group[0])
    if command.spread > len(group):
        left = plural(len(group), "like model")
        raise Refused(f"spread {command.spread} is too wide: that group has {left} left")
    fire = plan_fire(game, command, group[0])
    models = group[: command.spread]
    healer = None if command.warp or fire.weapon.warp else command.healer
    return Volley(fire, [_target(game, command, fire, model, healer, models) for model in models])


def usual_spread(game: Game, command: Shoot) -> int:
    """Unless the player says otherwise, a volley is dealt round as many models as it has shots."""
    group = lookup.living(lookup.find_unit(game, command.model))
    return max(1, min(len(group), plan_fire(game, command, group[0]).number))


def after_failed_save(
    game: Game, model: Model, attack: Attack, healer: Healer | None, among: list[Model]
) -> Shot:
    """The last steps of a shot. `among` are all the models whose dice are rolled with its own."""
    harm = damage.of(model.profile, attack, game.options)
    # A Mechanic improves one table result in a turn, so no die is wanted after that.
    mechanic = healer is not None and not all(each.condition.mended for each in among)
    return Shot(healer=shot.healing(harm, healer), harm=shot.Harming(harm, mechanic))


def _target(
    game: Game, command: Shoot, fire: Fire, model: Model, healer: Healer | None, among: list[Model]
) -> Target:
    firer = game.party(fire.firers[0]) if fire.firers else ANYONE
    situation = _situation(command, fire, firer)
    facts = Facts(firer, game.party(model), situation, turn=game.turn)
    cover = 0 if "ignores cover" in situation else command.depth_of_cover
    aim = facts.giving("cover", "to hit", -cover).giving("mod", "to hit", command.mod)
    to_hit = shooting.to_hit(fire.hit, aim, game.options)
    steps = after_failed_save(game, model, fire.attack, healer, among)
    if fire.start == "failed":
        return Target(model, steps, to_hit)
    saver = facts.turned_round().giving("TSM", "save", fire.tsm)
    field, to_save = shooting.field_save(saver), shooting.to_save(saver, command.save)
    steps = steps._replace(
        shields=shot.Shields(model.profile, model.condition, fire.tsm, situation),
        field=shot.field(field),
        save=shot.Saving(shot.SAVE, to_save),
    )
    if fire.start == "shots":
        first, second = shot.hitting(to_hit)
        steps = steps._replace(to_hit=first, after_a_six=second)
    return Target(model, steps, to_hit, to_save, field)


def passenger_hit(game: Game, command: Shoot, fire: Fire, stand: Model) -> Target:
    """A hit on an open-topped vehicle, as one of the stands in it suffers it."""
    hit = fire._replace(start="hits")
    return _target(game, Shoot(stand.id, bp=command.bp), hit, stand, None, [stand])


def facing_of(command: Shoot, firer: Party) -> Facing:
    if command.side and command.rear:
        raise Refused("a volley comes from the side or the rear, not both")
    if shooting.fires_from_above(firer):
        return "side"
    if command.rear:
        return "rear"
    return "side" if command.side else "front"


def _situation(command: Shoot, fire: Fire, firer: Party) -> frozenset[Fact]:
    weapon = fire.weapon
    # The model's abilities go with its own weapons, and not with its Point Defence.
    own = () if fire.is_point_defence else abilities.of(firer.profile).facts
    holds: dict[Fact, object] = {
        facing_of(command, firer): True,
        "cover": command.depth_of_cover,
        "road": command.road,
        "marked": command.marked,
        "snap fire": command.snap and not command.charged,
        "template": weapon.barrage or weapon.template or command.bp,
        "ethereal": fire.attack.ethereal,
        "warp": command.warp or weapon.warp,
        "anti-aircraft": weapon.anti_aircraft or "anti-aircraft" in own,
        "ignores cover": weapon.ignores_cover or "ignores cover" in own,
        "ignores shields": command.noshields or weapon.ignores_shields or "ignores shields" in own,
    }
    return frozenset(fact for fact, true in holds.items() if true)
