"""A volley worked out up to its dice. Play rolls it, and the odds weigh it."""

from typing import NamedTuple

from core.army.model import Weapon
from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.play.commands import MOST_SHOTS, Attacking, Shoot
from core.rules import damage, shooting, shot
from core.rules.modifiers import NEVER, Fact, Need
from core.rules.needs import ANYONE, Facts
from core.rules.shooting import Facing
from core.rules.shot import Shot, Start
from core.rules.wounds import Attack
from core.text import choose, plural

NO_WEAPON = Weapon("")


class Target(NamedTuple):
    model: Model
    shot: Shot
    to_hit: Need = Need(1)  # It stays as it was when the volley was declared (rule 10).
    to_save: Need = Need(NEVER)


class Fire(NamedTuple):
    """Who fires what, before any target is considered."""

    firers: list[Model]
    weapon: Weapon
    start: Start
    number: int
    hit: int  # No modifier is in it yet.
    tsm: int
    attack: Attack


class Volley(NamedTuple):
    fire: Fire
    targets: list[Target]

    @property
    def dealt(self) -> list[Target]:
        """The target of each shot."""
        return [self.targets[place % len(self.targets)] for place in range(self.fire.number)]


def attack_of(command: Attacking, weapon: Weapon = NO_WEAPON) -> Attack:
    return Attack(
        penetrating=weapon.penetrating if command.pen is None else command.pen,
        wound_die=command.wounds or weapon.wound_die,
        slay=command.slay or weapon.slay,
        ethereal=command.ethereal or weapon.ethereal,
        no_regeneration=command.noregen or weapon.no_regeneration,
    )


def plan_volley(game: Game, command: Shoot) -> Volley:
    group = lookup.neighbours(lookup.find_unit(game, command.model))
    if command.spread > len(group):
        left = plural(len(group), "like model")
        raise Refused(f"spread {command.spread} is too wide: that group has {left} left")
    fire = plan_fire(game, command, group[0])
    models = group[: command.spread]
    mechanic = can_be_mended(models) and (command.medic or command.mechanic)
    return Volley(fire, [_target(game, command, fire, model, mechanic) for model in models])


def can_be_mended(models: list[Model]) -> bool:
    """A Mechanic improves one table result in a turn, so no die is wanted after that."""
    return not all(model.condition.mended for model in models)


def usual_spread(game: Game, command: Shoot) -> int:
    """Unless the player says otherwise, a volley is dealt round as many models as it has shots."""
    group = lookup.living(lookup.find_unit(game, command.model))
    return max(1, min(len(group), plan_fire(game, command, group[0]).number))


def plan_fire(game: Game, command: Shoot, target: Model) -> Fire:
    firers, weapon = _firers(game, command, target)
    start, number, hit = _shots(command, weapon, len(firers))
    tsm = weapon.tsm if command.tsm is None else command.tsm
    return Fire(firers, weapon, start, number, hit, tsm, attack_of(command, weapon))


def _target(game: Game, command: Shoot, fire: Fire, model: Model, mechanic: bool) -> Target:
    firer = game.party(fire.firers[0]) if fire.firers else ANYONE
    facts = Facts(firer, game.party(model), _situation(command, fire.weapon))
    to_hit = shooting.to_hit(fire.hit, facts.giving("mod", "to hit", command.mod), game.options)
    harm = damage.of(model.profile, fire.attack, game.options)
    steps = Shot(harm=shot.Harming(harm, mechanic))
    if command.medic or command.mechanic:
        steps = steps._replace(healer=shot.healing(harm))
    if fire.start == "failed":
        return Target(model, steps, to_hit)
    saver = facts.turned_round().giving("TSM", "save", fire.tsm)
    if fire.attack.ethereal and command.save is None:
        to_save = shooting.psychic_save(saver)
    else:
        to_save = shooting.to_save(saver, facing_of(command), command.save)
    steps = steps._replace(
        shields=shot.Shields(model.profile, model.condition, fire.tsm, fire.attack.ethereal),
        save=shot.Saving(shot.SAVE, to_save),
    )
    if fire.start == "shots":
        first, second = shot.hitting(to_hit)
        steps = steps._replace(to_hit=first, after_a_six=second)
    return Target(model, steps, to_hit, to_save)


def facing_of(command: Shoot) -> Facing:
    if command.side and command.rear:
        raise Refused("a volley comes from the side or the rear, not both")
    if command.rear:
        return "rear"
    return "side" if command.side else "front"


def _situation(command: Shoot, weapon: Weapon) -> frozenset[Fact]:
    holds: dict[Fact, object] = {
        facing_of(command): True,
        "cover": command.cover,
        "hard cover": command.hardcover,
        "snap fire": command.snap,
        "ignores cover": weapon.ignores_cover,
        "template": weapon.barrage or weapon.template or command.bp,
    }
    return frozenset(fact for fact, true in holds.items() if true)


def _shots(command: Shoot, weapon: Weapon, firing: int) -> tuple[Start, int, int]:
    if command.hits is not None and command.failed is not None:
        raise Refused("give 'hits' or 'failed', not both")
    results: dict[Start, int | None] = {"hits": command.hits, "failed": command.failed}
    for start, said in results.items():
        if said is not None:
            if command.shots is not None and said > command.shots:
                raise Refused(f"{start} {said} is more than the {plural(command.shots, 'shot')}")
            return start, said, 0
    # Barrages with no to-hit number of their own pool their points into one attack.
    pooled = weapon.barrage * firing if weapon.hit is None else 0
    barrage = command.bp or pooled
    hit = command.hit or (shooting.barrage_to_hit(barrage) if barrage else weapon.hit)
    shots = command.shots or weapon.dice * (1 if pooled else firing)
    if not shots or not hit:
        raise Refused(
            "a volley needs 'shots N hit T', or 'by MODEL weapon NAME', "
            "or its result as 'hits N' or 'failed N'"
        )
    if shots > MOST_SHOTS:
        raise Refused(f"a volley has at most {MOST_SHOTS} shots")
    return "shots", shots, hit


def able_to_fire(unit: lookup.Unit) -> list[Model]:
    """Rule 5."""
    return lookup.commonest(unit.models, lambda model: model.condition.stands)


def _firers(game: Game, command: Shoot, target: Model) -> tuple[list[Model], Weapon]:
    if command.firer is None:
        if command.weapon or command.firing:
            raise Refused("say whose weapon it is, with 'by MODEL'")
        return [], NO_WEAPON
    unit = lookup.find_unit(game, command.firer)
    able = able_to_fire(unit)
    if not able:
        raise Refused(f"{lookup.living(unit)[0].label} is collapsed and cannot shoot (rule 5)")
    if able[0].side is target.side:
        raise Refused(f"{able[0].label} and {target.label} are on the same side")
    if command.firing and command.firing > len(able):
        raise Refused(f"firing {command.firing} is too many: {len(able)} can")
    firers = able[: command.firing]
    if len({model.condition.status for model in firers}) > 1:
        raise Refused("a damaged firer is -1 to hit: fire it apart from the others, by its id")
    return firers, _weapon(command, able[0])


def _weapon(command: Shoot, firer: Model) -> Weapon:
    weapons = firer.profile.weapons
    if command.weapon is None and (command.hit or command.bp or not weapons):
        return weapons[0] if len(weapons) == 1 else NO_WEAPON
    if not weapons:
        raise Refused(f"{firer.label} has no weapons: give 'shots N hit T'")
    wanted = command.weapon or "1"
    numbered = {str(place): weapon for place, weapon in enumerate(weapons, 1)}
    named = {weapon.name: weapon for weapon in weapons}
    return numbered.get(wanted) or named[choose("weapon", wanted, named)]
