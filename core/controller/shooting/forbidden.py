"""Shots that the book forbids. They are obeyed with a remark, since the table may know better."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.army.model import Weapon
from core.controller.commands import Shoot
from core.controller.shooting.firers import Fire, plan_fire
from core.controller.shooting.plan import targets_of
from core.game import activations, firing, lasting
from core.game.state import Game, Model
from core.rules import classes, shooting
from core.rules.special import abilities, gunnery


class Shot(NamedTuple):
    firer: Model
    place: int
    weapon: Weapon
    target: Model
    is_snap_fire: bool


def of_all(game: Game, shoots: Iterable[Shoot]) -> list[str]:
    remarks: list[str] = []
    for shoot in shoots:
        targets = targets_of(game, shoot)
        remarks += of_fire(game, shoot, plan_fire(game, shoot, targets[0]), targets)
    return list(dict.fromkeys(remarks))


def of_fire(game: Game, shoot: Shoot, fire: Fire, targets: list[Model]) -> Iterator[str]:
    for firer in fire.firers:
        shot = Shot(firer, fire.place, fire.weapon, targets[0], shoot.snap or shoot.charged)
        yield from of_one(game, shot)
    if fire.firers and _is_watched(game, fire.firers[0]):
        yield from _at_the_pinned(game, fire.firers[0], targets)
        if is_spent(game, fire.firers[0], fire.weapon, dice_of(shoot, fire.weapon, fire.firers)):
            yield _SECOND_VOLLEY


_SECOND_VOLLEY = "it has fired already in this turn [Core 22]"


def _is_watched(game: Game, firer: Model) -> bool:
    """With no order entered there is nothing to remark on."""
    return firer.side.has_orders or game.order(firer.detachment) != "none"


def of_one(game: Game, shot: Shot) -> Iterator[str]:
    firer = shot.firer
    if name := lasting.forbidding(game, firer, "firing"):
        yield f"it may not fire while {name} lasts"
    own = game.ability(firer)
    if own.is_shut and not (
        own.dice_when_shut or abilities.is_point_defence(firer.profile, shot.place)
    ):
        yield "a battlecar that is closed fires only its Point Defence [Squats 12]"
    if name := lasting.forbidding(game, shot.target, "being attacked"):
        yield f"its target may not be attacked while {name} lasts"
    if not _is_watched(game, firer):
        return
    special = abilities.specials(firer.profile).get(shot.place)
    is_point_defence = abilities.is_point_defence(firer.profile, shot.place)
    if not is_point_defence and (special is None or special.is_its_shot):
        yield from _against_its_order(game, shot)
        if _snaps_at_one_at_rest(game, shot):
            yield "snap fire is only at the unit that is moving [Core 12]"
        if firing.has_fired(game, firer) and not activations.is_activated(game, firer.detachment):
            yield _SECOND_VOLLEY
        if firer.id in game.opponents:
            yield "a model that has fought in close combat may not fire [Core 22]"
        elif firing.is_pinned(game, firer):
            yield "a model that is pinned in close combat may not fire [Core 9]"
    if not _can_reach_the_air(game, shot, is_psychic=bool(special and special.psychic)):
        yield "only AA, and infantry on First Fire, may fire at a target in the air [Core 17]"


def _against_its_order(game: Game, shot: Shot) -> Iterator[str]:
    firer = shot.firer
    order, ability = firing.fire_order(game, firer), game.ability(firer)
    can_snap = shooting.can_snap_fire(firer.profile, shot.weapon)
    is_snap_fire = shot.is_snap_fire or (game.phase == "movement" and can_snap)
    if order == "fall-back":
        yield "a unit on Fall Back may not fire [Core 9]"
    elif ability.fires_first:
        has_moved = game.phase == "movement" and activations.is_activated(game, firer.detachment)
        if has_moved and ability.commands and not firing.has_fired(game, firer):
            yield "a Command unit that has moved may not snap fire [Core 12]"
    elif game.order_of(firer) == "instinct" and (order == "charge" or is_snap_fire):
        page = "Tyranids 4" if firer.card.faction.hive_mind else "Orks 5"
        shot_of = "fire" if order == "charge" else "snap fire"
        yield f"on its instinctive orders it may not {shot_of} [{page}]"
    elif order == "charge":
        yield "a unit on Charge may not fire [Core 9]"
    elif order == "advance" and is_snap_fire:
        if not (game.phase == "movement" and ability.fires_on_the_fly):
            yield "only a unit on First Fire may snap fire [Core 12]"
    elif order == "advance" and game.phase == "first-fire":
        yield "a unit on Advance, or one that has held its fire, fires in Advance Fire [Core 9]"
    elif game.phase == "movement" and not (can_snap or shot.is_snap_fire or ability.airborne):
        yield "artillery and templates may not snap fire [Core 12]"
    elif order == "first-fire" and ability.flies and "bolter" not in shot.weapon.name.casefold():
        yield "a flyer on First Fire has landed, and fires only bolters or their like [Core 17]"


def _snaps_at_one_at_rest(game: Game, shot: Shot) -> bool:
    """A move may be entered before the snap fire that interrupts it, or after."""
    if game.phase != "movement":
        return False
    target, ability = shot.target, game.ability(shot.firer)
    if ability.airborne or (ability.fires_on_the_fly and game.order_of(shot.firer) == "advance"):
        return False
    if game.open_order(target.detachment) == game.order_of(target) == "first-fire":
        return not game.ability(target).fires_first
    last = activations.last_to_move(game, target.side)
    is_over = activations.is_activated(game, target.detachment) and last is not target.detachment
    return is_over and not firing.has_fired(game, target)


def _can_reach_the_air(game: Game, shot: Shot, is_psychic: bool) -> bool:
    """A flyer on First Fire has landed. Whether a floater has, only the players can see."""
    target, ability = abilities.of(shot.target.profile), abilities.of(shot.firer.profile)
    if not target.airborne or shot.weapon.anti_aircraft or "anti-aircraft" in ability.facts:
        return True
    if target.flies and (
        game.order_of(shot.target) == "first-fire" or game.is_hidden(shot.target.detachment)
    ):
        return True
    order = firing.fire_order(game, shot.firer)
    is_ready = order in ("first-fire", "none") or ability.commands
    is_raised = gunnery.of(shot.weapon).may_be_anti_aircraft
    return is_ready and (is_psychic or is_raised or classes.of(shot.firer.profile).pinning == 1)


def _at_the_pinned(game: Game, firer: Model, targets: list[Model]) -> Iterator[str]:
    if not any(firing.is_pinned(game, each) for each in targets):
        return
    if firer.card.faction.cold_blooded:
        yield "each miss into a close combat is rolled again, to hit your own model [Core 24]"
    else:
        yield "a model that is pinned in close combat may not be shot at [Core 22]"


def weapon_key(firer: Model, weapon: Weapon) -> str:
    """A detachment may fire one weapon in several entries, so its dice are counted."""
    return f"{firer.detachment.id} {weapon.name}"


def dice_of(shoot: Shoot, weapon: Weapon, firers: list[Model]) -> int:
    """How many of their own detachment's dice with that weapon this shot takes."""
    every = weapon.dice * sum(each.detachment is firers[0].detachment for each in firers)
    return every if weapon.is_a_template else min(every, shoot.shots or every)


def is_spent(game: Game, firer: Model, weapon: Weapon, wanted: int = 1) -> bool:
    if not (fired := game.counted("dice fired", weapon_key(firer, weapon))):
        return False
    carried = (
        each for model in firer.detachment.living for each in abilities.weapons(model.profile)
    )
    return fired + wanted > sum(each.dice for each in carried if each.name == weapon.name)
