"""A power or a card worked out up to its dice: who uses it, and on which models."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from core.controller import psykers
from core.controller.commands import Declared, Invoking, OnUnit, Shoot
from core.errors import Refused
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.conditions import Models, When
from core.factions.vocabulary.powers import Attacks, Power
from core.game import lasting, lookup
from core.game.state import Game, Model, Side
from core.rules import damage
from core.rules.needs import ANYONE, Facts
from core.text import begins, choose, either, folded, plural, quoted

SQUADRON = 5  # A Kustom Repair card is for so many vehicles at most [Orks 4].


class Use(NamedTuple):
    power: Power
    side: Side
    caster: Model | None  # A card has none.
    command: Invoking
    targets: dict[Model, OnUnit]  # Each has the words that were given with it, such as cover.
    remarks: tuple[str, ...] = ()
    is_of_chaos: bool = False


def pick(what: str, typed: str, names: list[str]) -> str:
    """By a beginning of its name, or else of a later word of it: 'horror' is The Horror."""
    if not any(begins(name, typed) for name in names):
        later = [name for name in dict.fromkeys(names) if f" {folded(typed)}" in folded(name)]
        if len(later) > 1:
            raise Refused(f"{quoted(typed)} could be {either(later)}")
        typed = later[0] if later else typed
    return choose(what, typed, names)


def fits(game: Game, who: Models | When, model: Model) -> bool:
    if isinstance(who, Models):
        return who.include(model.profile)
    return who.holds(Facts(ANYONE, game.party(model)).true)


def is_affected(game: Game, power: Power, model: Model) -> bool:
    by_attack = power.attack is None or fits(game, power.attack.special.affects, model)
    return by_attack and fits(game, power.covers, model) and fits(game, power.affects, model)


def _casualty(unit: lookup.Unit) -> list[Model]:
    lost = lookup.commonest(
        unit.models, lambda model: model.condition.destroyed and not model.condition.phased_out
    )
    if not lost:
        raise Refused(f"{unit.label} has lost no model")
    return lost[-1:]


def _named(game: Game, power: Power, side: Side, clause: OnUnit) -> list[Model]:
    unit = lookup.find_unit(game, clause.model)
    is_ours = unit.card.side is side
    if power.on != "anybody" and is_ours == (power.on == "enemy"):
        raise Refused(
            f"{power.name} is for {'an enemy' if is_ours else 'a friend'}, not {unit.label}"
        )
    if power.size == "casualty":
        return _casualty(unit)
    first = lookup.living(unit)[0] if not is_ours or power.size == "model" else None
    if first and not is_ours:
        lookup.check_exposed(first)
    alive = [
        each
        for each in unit.models
        if (is_ours and not each.condition.destroyed) or lookup.is_exposed(each)
    ]
    able = [each for each in alive if is_affected(game, power, each)]
    if not able:
        raise Refused(f"{power.name} does not affect {unit.label}")
    wanted = clause.count or (clause.spread if clause.spread > 1 else 0)
    if power.size in ("model", "template"):
        is_a_range = lookup.is_id(clause.model) and "-" in clause.model
        commonest = lookup.commonest(able, bool)
        able.sort(key=lambda each: (each not in commonest, each.condition.collapsed))
        wanted = wanted or (len(able) if is_a_range else _usual_number(power, len(commonest)))
    elif power.size == "squadron" and able[0].profile.type not in ("infantry", "cavalry"):
        wanted = wanted or min(len(able), SQUADRON)
    if wanted > len(able):
        raise Refused(f"{wanted} is too many: {unit.label} has {plural(len(able), 'such model')}")
    return able[: wanted or None]


def _usual_number(power: Power, like_models: int) -> int:
    """A bolt of several dice is dealt round like models, as a volley is."""
    return like_models if power.attack and power.attack.by_points else 1


def plan(game: Game, power: Power, side: Side, caster: Model | None, command: Invoking) -> Use:
    found = {
        model: clause
        for clause in command.targets
        for model in _named_by(game, power, side, caster, clause)
    }
    own: list[Model] = []
    if caster and power.on in ("itself", "nearby friends"):
        own = [caster] if power.on == "itself" else caster.detachment.living
    elif caster and power.on == "its bearers":
        own = [each for each in caster.detachment.living if power in lasting.powers(game, each)]
    elif power.on == "army":
        own = [
            model for card in side.cards for model in card.models if not model.condition.destroyed
        ]
    elif not found and power.on != "nobody":
        raise Refused(f"say whom {power.name} is for, with 'on UNIT'")
    mine = {each: OnUnit(each.id) for each in own if is_affected(game, power, each)}
    remarks = [*psykers.out_of_time(game, power), *_too_many(power, list(found))]
    return Use(power, side, caster, command, mine | found, tuple(remarks))


def _named_by(
    game: Game, power: Power, side: Side, caster: Model | None, clause: OnUnit
) -> list[Model]:
    if power.takes_a_target:
        return _named(game, power, side, clause)
    if power.on == "itself" and caster in lookup.find_unit(game, clause.model).models:
        return []
    raise Refused(f"{power.name} takes no target: leave out 'on'")


def _too_many(power: Power, models: list[Model]) -> list[str]:
    if power.size == "model" and len(models) > 1 and not power.attack:
        return [f"{power.name} is for one model"]
    is_for_one = power.size in ("detachment", "squadron")
    if is_for_one and len({model.detachment for model in models}) > 1:
        return [f"{power.name} is for one detachment, such as {models[0].detachment.id}"]
    return []


def special_of(game: Game, use: Use, step: Attacks) -> Special:
    if not (step.by_points and use.caster):
        return step.special
    points = psykers.points(game, use.caster)
    reached = [special for least, special in step.by_points.items() if points >= least]
    if not reached:
        raise Refused(
            f"{use.caster.label} has no power: 'cast {use.caster.id} soak points N' first"
        )
    return reached[-1]


def shoots(game: Game, use: Use, step: Attacks, models: list[Model]) -> list[Shoot]:
    """A template is rolled for each kind of model in turn. Other dice are dealt round them all."""
    special = special_of(game, use, step)
    groups: dict[object, list[Model]] = {}
    for model in models:
        is_apart = special.weapon.is_a_template
        key = (use.targets[model].model, lookup.kind(model)) if is_apart else None
        groups.setdefault(key, []).append(model)
    found = []
    for group in groups.values():
        is_a_giant = group[0].template or damage.kind(group[0].profile).has_template
        its = (is_a_giant and step.on_giants) or special
        if not (its.weapon.is_a_template or its.weapon.dice_roll):
            group = group[: its.weapon.dice]
        words = asdict(use.targets[group[0]])
        del words["count"]
        ids = tuple(each.id for each in group)
        standing = tuple(each.id for each in group if each.condition.stands)
        is_fired = use.caster and use.caster.side is not group[0].side
        firer = use.caster.id if use.caster and is_fired else None
        declared = Declared((firer,) if firer else (), ids, standing)
        spread = len(group) if its.weapon.is_a_template else 1
        shoot = Shoot(**words)
        found.append(replace(shoot, firer=firer, special=its, declared=declared, spread=spread))
    return found
