"""A volley or a fight worked out up to the dice. Play rolls it; the odds weigh it."""

from typing import NamedTuple

from core.army.model import Weapon
from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.play.commands import MOST_SHOTS, Command
from core.rules import combat, shooting
from core.rules.shooting import HIT_MODIFIERS, NEVER, Facing, Need
from core.rules.wounds import Attack
from core.text import choose, plural

_NO_WEAPON = Weapon("")


class Target(NamedTuple):
    model: Model
    to_hit: Need  # as it was when the volley was declared (rule 10)
    to_save: Need


class Volley(NamedTuple):
    targets: list[Target]
    stage: str  # where the dice begin: "shots", "hits" or "failed"
    number: int
    hit: int  # before modifiers
    tsm: int
    attack: Attack
    helped: bool  # by a Medic or Mechanic
    firers: list[Model]
    weapon: Weapon

    @property
    def dealt(self) -> list[Target]:
        """The target of each shot."""
        return [self.targets[shot % len(self.targets)] for shot in range(self.number)]


class Fighter(NamedTuple):
    model: Model
    stance: combat.Stance


def attack_of(command: Command, weapon: Weapon = _NO_WEAPON) -> Attack:
    return Attack(
        penetrating=weapon.penetrating if command.pen is None else command.pen,
        wound_die=command.wounds or weapon.wound_die,
        slay=command.slay or weapon.slay,
        ethereal=command.ethereal or weapon.ethereal,
        no_regeneration=command.noregen or weapon.no_regeneration,
    )


def plan_volley(game: Game, command: Command) -> Volley:
    group = lookup.neighbours(lookup.find_unit(game, command.names[0]))
    if command.spread > len(group):
        left = plural(len(group), "like model")
        raise Refused(f"spread {command.spread} is too wide: that group has {left} left")
    firers, weapon = _firers(game, command, group[0])
    stage, number, hit = _shots(command, weapon, len(firers))
    if command.side and command.rear:
        raise Refused("a volley comes from the side or the rear, not both")
    facing: Facing = "rear" if command.rear else "side" if command.side else "front"
    tsm = weapon.tsm if command.tsm is None else command.tsm
    attack = attack_of(command, weapon)
    targets = []
    for model in group[: command.spread]:
        modifiers = _modifiers(command, weapon, firers, model)
        to_hit = shooting.to_hit(hit, modifiers, model.condition, game.options)
        to_save = Need(NEVER)
        if stage != "failed":
            to_save = shooting.to_save(
                model.profile, model.condition, tsm, facing, attack.ethereal, command.save
            )
        targets.append(Target(model, to_hit, to_save))
    helped = command.medic or command.mechanic
    return Volley(targets, stage, number, hit, tsm, attack, helped, firers, weapon)


def _shots(command: Command, weapon: Weapon, firing: int) -> tuple[str, int, int]:
    if command.hits is not None and command.failed is not None:
        raise Refused("give 'hits' or 'failed', not both")
    for stage, said in (("hits", command.hits), ("failed", command.failed)):
        if said is not None:
            if command.shots is not None and said > command.shots:
                raise Refused(f"{stage} {said} is more than the {plural(command.shots, 'shot')}")
            return stage, said, 0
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


def _firers(game: Game, command: Command, target: Model) -> tuple[list[Model], Weapon]:
    if command.by is None:
        if command.weapon or command.firing:
            raise Refused("say whose weapon it is, with 'by MODEL'")
        return [], _NO_WEAPON
    unit = lookup.find_unit(game, command.by)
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
    weapons = able[0].profile.weapons
    if command.weapon is None and (command.hit or command.bp or not weapons):
        return firers, _NO_WEAPON if len(weapons) != 1 else weapons[0]
    if not weapons:
        raise Refused(f"{able[0].label} has no weapons: give 'shots N hit T'")
    wanted = command.weapon or "1"
    numbered = {str(place): weapon for place, weapon in enumerate(weapons, 1)}
    named = {weapon.name: weapon for weapon in weapons}
    return firers, numbered.get(wanted) or named[choose("weapon", wanted, named)]


def _modifiers(
    command: Command, weapon: Weapon, firers: list[Model], target: Model
) -> dict[str, int]:
    aimed = not (weapon.barrage or weapon.template or command.bp)
    holds = {
        "cover": command.cover and not command.hardcover and not weapon.ignores_cover,
        "hard cover": command.hardcover and not weapon.ignores_cover,
        "snap fire": command.snap,
        "Hard To Hit": aimed and "hard to hit" in target.profile.abilities,
        "damaged": bool(firers) and firers[0].condition.status == "damaged",
    }
    modifiers = {name: value for name, value in HIT_MODIFIERS.items() if holds[name]}
    return modifiers | ({"mod": command.mod} if command.mod else {})


def plan_fight(game: Game, command: Command) -> tuple[Fighter, Fighter]:
    first, second = (lookup.fighter(game, lookup.find_unit(game, name)) for name in command.names)
    if first.side is second.side:
        raise Refused(f"{first.label} and {second.label} are on the same side: name two enemies")
    if first.condition.collapsed and second.condition.collapsed:
        raise Refused("two collapsed models cannot fight (rule 9)")
    return _fighter(game, command, 0, first, second), _fighter(game, command, 1, second, first)


def _fighter(game: Game, command: Command, place: int, model: Model, opponent: Model) -> Fighter:
    earlier = [other for other in game.opponents.get(opponent.id, ()) if other != model.id]
    extra = command.extra[place] if command.extra else len(earlier)
    me = (("first", "second")[place], "both")
    holds = {
        "Fall Back": game.order(model.detachment) == "fall-back",
        "Fear": command.fear in me,
        "Combat Leader": command.leader in me,
    }
    modifiers = {name: value for name, value in combat.SCORE_MODIFIERS.items() if holds[name]}
    if command.mods[place]:
        modifiers["mod"] = command.mods[place]
    stance = combat.stance(model.profile, model.condition, extra, modifiers, game.options)
    return Fighter(model, stance)
