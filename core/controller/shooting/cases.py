"""What a weapon's rule, or a mark, makes of a shot at one kind of target."""

from msgspec.structs import replace

from core.controller.commands import Shoot
from core.controller.shooting.firers import Fire
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.gunnery import Case
from core.game import counters
from core.game.state import Game, Model
from core.rules import close_combat, damage, shooting, shot
from core.rules.needs import ANYONE, Facts
from core.rules.special import abilities, gunnery, rows


def facts_about(game: Game, fire: Fire, model: Model) -> frozenset[Fact]:
    """What a weapon's rule can tell of its target."""
    return Facts(game.party(fire.firers[0]) if fire.firers else ANYONE, game.party(model)).true


def in_that_case(game: Game, fire: Fire, case: Case, model: Model) -> Fire:
    """The weapon's numbers against such a model."""
    fire = fire._replace(attack=damage.as_suffered(model.profile, fire.attack))
    if case is gunnery.USUAL:
        return fire
    attack = replace(fire.attack, slay=fire.attack.slay or case.slay)
    if "against a template" in facts_about(game, fire, model):
        slays = fire.attack.slay and not case.where
        attack = replace(fire.attack, slay=slays, strays=case.strays, finish=case.finish)
    if attack.finish == "tug" and fire.firers:
        is_ready = game.order_of(fire.firers[0]) == "first-fire"
        dice = close_combat.USUAL_DICE + is_ready
        attack = replace(attack, dice=dice, bonus=fire.firers[0].profile.caf)
    tsm = fire.tsm if case.tsm is None else case.tsm
    return fire._replace(hit=case.hit or fire.hit, tsm=tsm, attack=attack)


def shields(case: Case, model: Model, tsm: int, situation: frozenset[Fact]) -> shot.Step:
    profile, condition = model.profile, model.condition
    own = abilities.of(profile)
    can_fall = not (own.living_metal or own.sustained_field)
    is_shielded = can_fall and shooting.shields_up(profile, condition) > 0
    if case.shields == "loses all" and is_shielded:
        return shot.Stripping(profile)
    if case.shields == "overloads" and is_shielded and not own.deflectors:
        return shot.Overloading(profile, condition, situation)
    if case.shields == "loses one":
        tsm = shooting.KNOCKS_DOWN
    return shot.shields(profile, condition, tsm, situation)


def is_guided(game: Game, command: Shoot, fire: Fire, target: Model) -> bool:
    """A mark helps no ally, no auxiliary and no template."""
    if not (command.marked or game.ability(target).is_marked):
        return False
    if fire.weapon.is_a_template or command.bp or any(each.harmless for each in fire.gunnery.cases):
        return False
    row = rows.of_ability("markerlights")
    assert row
    return all(row.helps.include(each.profile) and _is_of_the_markers(each) for each in fire.firers)


def _is_of_the_markers(firer: Model) -> bool:
    """Whether it is of the army that has Markerlights, if any of its side has."""
    markers = counters.bearers_of(firer.side, "marked")
    return not markers or any(each.card.details.ally == firer.card.details.ally for each in markers)
