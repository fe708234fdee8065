"""Declaring a whole volley: which weapons fire, and which models they can hit [Core 22]."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Weapon
from core.controller.commands import AtTarget, Declared, OpenFire, Shoot
from core.controller.shooting import forbidden
from core.controller.shooting.firers import (
    NO_WEAPON,
    fires_alone,
    loaded,
    unread_weapons,
)
from core.controller.shooting.plan import plan_volley
from core.errors import Refused
from core.game import firing, lookup
from core.game.state import CardInPlay, Game, Model
from core.rules import modes, shooting
from core.rules.special import abilities, gunnery
from core.text import begins, either, quoted, unknown

_A_LATER_MODE = " (mode "
_WORDS_OF_BOTH = [name for name in AtTarget.__struct_fields__ if name in Shoot.__struct_fields__]


class Battery(NamedTuple):
    """Like models of one detachment, and one weapon that they all carry."""

    number: int  # Players pick it by this.
    firers: list[Model]
    place: int
    weapon: Weapon

    @property
    def fires_unasked(self) -> bool:
        if not self.firers:
            return self.number == 1
        profile = self.firers[0].profile
        if special := abilities.specials(profile).get(self.place):
            return special.is_its_shot
        is_a_mode = modes.is_a_later_one(profile.weapons, self.place)
        is_spare = self.weapon.ammunition or is_a_mode or gunnery.of(self.weapon).is_spare
        return not (is_spare or abilities.is_point_defence(profile, self.place))


def able_firers(game: Game, command: OpenFire) -> list[Model]:
    unit = lookup.find_unit(game, command.firer)
    able = list(filter(firing.is_able, unit.models))
    shut_in = [
        each for each in unit.models if each.aboard and each.condition.stands and each not in able
    ]
    if shut_in and not (able and (command.weapon or any(each.profile.weapons for each in able))):
        raise Refused(
            f"{shut_in[0].label} cannot fire from inside a transport [Core 9]: 'disembark' it"
        )
    if able:
        return able
    model = lookup.living(unit)[0]
    raise Refused(f"{model.label} is collapsed and cannot shoot (rule 5)")


def batteries(game: Game, models: list[Model]) -> list[Battery]:
    """Every weapon that these models could fire, in the order of their list."""
    numbers: dict[object, int] = {}
    found: dict[object, Battery] = {}
    for model in models:
        specials = abilities.specials(model.profile)
        for place, weapon in enumerate(abilities.weapons(model.profile), 1):
            kind = lookup.kind(model), place, weapon
            number = numbers.setdefault(kind, len(numbers) + 1)
            is_a_strike = place in specials and specials[place].strikes
            if is_a_strike or firing.why_silent(model, place):
                continue
            # Damage changes the number to hit, and a titan's barrages are its own.
            is_alone = firing.fires_weapon_by_weapon(model) or fires_alone([model], weapon)
            state = model.condition.status, model.id if is_alone else ""
            key = kind, model.detachment, game.order_of(model), state
            found.setdefault(key, Battery(number, [], place, weapon)).firers.append(model)
    return sorted(found.values(), key=lambda each: each.number)


def _is_its_own(battery: Battery) -> bool:
    return not battery.firers or battery.place <= len(battery.firers[0].profile.weapons)


def card_fired(game: Game, command: OpenFire) -> CardInPlay | None:
    """The firer, if it is a card with no models, such as an off-board barrage."""
    card = lookup.find_unit(game, command.firer).card
    return card if not card.models and gunnery.weapons_of(card.details) else None


def every_battery(game: Game, command: OpenFire) -> list[Battery]:
    if card := card_fired(game, command):
        weapons = enumerate(gunnery.weapons_of(card.details), 1)
        return [Battery(number, [], 0, weapon) for number, weapon in weapons]
    return batteries(game, able_firers(game, command))


def _named(every: list[Battery], names: str) -> list[Battery]:
    """Those with these numbers, or whose weapons' names begin so. Commas part them."""
    whole = [each for each in every if each.weapon.name.casefold() == names.casefold()]
    found = []
    for name in [] if whole else names.split(","):
        fits = [each for each in every if name == str(each.number)]
        fits = fits or [each for each in every if name and begins(each.weapon.name, name)]
        first_modes = [each for each in fits if _A_LATER_MODE not in each.weapon.name]
        own = [each for each in first_modes if _is_its_own(each)]
        kinds = list(dict.fromkeys(each.weapon.name for each in own or first_modes or fits))
        exact = [kind for kind in kinds if kind.casefold() == name.casefold()]
        if not fits:
            raise unknown("weapon", name, [each.weapon.name for each in every])
        if len(exact or kinds) > 1:
            raise Refused(f"{quoted(name)} could be {either(kinds)}")
        found += [each for each in fits if each.weapon.name == (exact or kinds)[0]]
    return [each for each in every if each in (whole or found)]


def exposed(game: Game, target: AtTarget) -> list[Model]:
    """The like models that its dice can go to. The pinned are spared, if others are not."""
    unit = lookup.find_unit(game, target.model)
    models = lookup.targets(unit)
    lookup.check_exposed(models[0])
    if max(target.spread, target.killed or 0) > len(models):
        models = lookup.neighbours(unit)
    free = [each for each in models if not firing.is_pinned(game, each)]
    return free if len(free) >= max(1, target.spread, target.killed or 0) else models


def _can_snap(battery: Battery) -> bool:
    """In the Movement Phase such a weapon's shot is snap fire, with or without the word."""
    return any(shooting.can_snap_fire(each.profile, battery.weapon) for each in battery.firers[:1])


def one_shoot(
    game: Game, command: OpenFire, battery: Battery, target: AtTarget, models: list[Model]
) -> Shoot:
    words = {name: getattr(target, name) for name in _WORDS_OF_BOTH}
    declared = Declared(
        tuple(each.id for each in battery.firers),
        tuple(each.id for each in models),
        tuple(each.id for each in models if each.condition.stands),
    )
    return replace(
        Shoot(**words),
        firer=battery.firers[0].id if battery.firers else None,
        armed=None if battery.firers else battery.weapon,
        weapon=str(battery.place) if battery.place else None,
        snap=command.snap or (game.phase == "movement" and _can_snap(battery)),
        spread=len(models) if battery.weapon.is_a_template or target.bp or target.splash else 1,
        failed=target.failed if target.killed is None else target.killed,
        declared=declared,
    )


def at_first_model(game: Game, command: OpenFire, battery: Battery, target: AtTarget) -> Shoot:
    return one_shoot(game, command, battery, target, exposed(game, target)[:1])


def _preferring(found: list[Battery], may: Callable[[Battery, Model], object]) -> list[Battery]:
    """Only the models that pass, unless none does: the players have the last word."""
    left = (each._replace(firers=[one for one in each.firers if may(each, one)]) for each in found)
    return [each for each in left if each.firers] or found


def _affects(game: Game, command: OpenFire, battery: Battery) -> bool:
    """Some special attacks do nothing to some kinds of model."""
    if battery.place not in abilities.specials(battery.firers[0].profile):
        return True
    with suppress(Refused):
        return bool(plan_volley(game, at_first_model(game, command, battery, command.targets[0])))
    return False


def chosen(game: Game, command: OpenFire) -> list[Battery]:
    """The weapons that fire."""
    if card_fired(game, command):
        every = every_battery(game, command)
        return _named(every, command.weapon)[:1] if command.weapon else every[:1]
    able = able_firers(game, command)
    every, first = batteries(game, able), command.targets[0]
    is_typed = first.hit or first.bp
    if command.weapon:
        if not every or (unread := unread_weapons(able[0], command.weapon)):
            raise Refused(f"{unread if every else f'{able[0].label} has no weapon that can fire'}")
        found = _named(every, command.weapon)
    elif is_typed or not any(abilities.weapons(model.profile) for model in able):
        found = [Battery(0, lookup.commonest(able, firing.is_able), 0, NO_WEAPON)]
    else:
        found = [each for each in every if each.fires_unasked and _affects(game, command, each)]
    if not command.weapon:
        found = _at_that_range(every, found, command.distance)
        found = [_as_it_stands(game, every, each) for each in found]
    if command.without:
        left_out = _named(every, command.without)
        found = [each for each in found if each not in left_out]
    if not found:
        names = either(dict.fromkeys(quoted(each.weapon.name) for each in every)) if every else ""
        why = f"name {names} with 'weapon'" if names else "damage stops its weapons"
        raise Refused(f"{able[0].label} has no weapon left for this volley: {why}")
    is_snap_fire = command.snap or first.charged or game.phase == "movement"
    victim = exposed(game, first)[0]

    def is_allowed(battery: Battery, model: Model) -> bool:
        shot = forbidden.Shot(
            model, battery.place, battery.weapon, victim, command.snap or first.charged
        )
        return not any(forbidden.of_one(game, shot))

    def can_snap(battery: Battery, model: Model) -> bool:
        return not is_snap_fire or shooting.can_snap_fire(model.profile, battery.weapon)

    found = _preferring(found, lambda each, one: loaded(game, [one], each.place, each.weapon))
    if not command.weapon:
        found = _preferring(found, can_snap)
        found = _preferring(found, lambda each, one: not forbidden.is_spent(game, one, each.weapon))
    if not command.weapon or len({each.weapon.name for each in found}) == 1:
        found = _preferring(found, is_allowed)
    lone = [each for each in found if gunnery.of(each.weapon).one_firer_a_turn]
    found = [each for each in found if each not in lone[command.firing or 1 :]]
    return _at_most(found, command.firing) if command.firing else found


def _as_it_stands(game: Game, every: list[Battery], battery: Battery) -> Battery:
    """A model on First Fire has not moved, and some guns are the better for that."""
    if not battery.firers or firing.fire_order(game, battery.firers[0]) != "first-fire":
        return battery
    place = modes.at_rest(battery.firers[0].profile.weapons, battery.place)
    same = (each for each in every if (each.firers, each.place) == (battery.firers, place))
    return next(same, battery)


def _bands(battery: Battery) -> dict[int, int]:
    profile = battery.firers[0].profile if battery.firers else None
    return modes.bands(abilities.weapons(profile), battery.place) if profile else {}


def goes_by_range(game: Game, command: OpenFire) -> int:
    """If a weapon that fires has other numbers at other ranges, the furthest of those."""
    if command.weapon or command.distance or is_said(command.targets[0]):
        return 0
    if not any(map(_bands, every_battery(game, command))):
        return 0
    return max((far for each in chosen(game, command) for far in _bands(each).values()), default=0)


def _at_that_range(every: list[Battery], found: list[Battery], far: int | None) -> list[Battery]:
    """Such a weapon fires once, in the nearest band that reaches."""

    def reaches(battery: Battery) -> bool:
        bands = _bands(battery)
        reaching = [
            place for place in sorted(bands, key=bands.__getitem__) if bands[place] >= (far or 0)
        ]
        return battery.place in reaching[:1]

    return [
        each
        for each in every
        if (reaches(each) and not each.weapon.ammunition if _bands(each) else each in found)
    ] or found


def _at_most(found: list[Battery], most: int) -> list[Battery]:
    firers = list(dict.fromkeys(model for each in found for model in each.firers))
    if most > len(firers):
        raise Refused(f"firing {most} is too many: {len(firers)} can")
    return _preferring(found, lambda _, model: model in firers[:most])


def each_weapon_at_each_target(game: Game, command: OpenFire) -> Iterator[Shoot]:
    for battery in chosen(game, command):
        for target in command.targets:
            yield at_first_model(game, command, battery, target)


def is_said(target: AtTarget) -> bool:
    return (target.killed, target.hits, target.failed) != (None, None, None)


def at_no_model(game: Game, command: OpenFire, suits: Callable[[Shoot], bool]) -> list[Shoot]:
    """Each weapon that suits a lone target with no models to deal dice to, such as a structure."""
    target, left_out = command.targets[0], list[Battery]()
    if card_fired(game, command):
        found = chosen(game, command)
    else:
        every = batteries(game, able_firers(game, command))
        found = [each for each in every if each.fires_unasked]
        found = _named(every, command.weapon) if command.weapon else found
        left_out = _named(every, command.without) if command.without else []
        found = _preferring(found, lambda each, one: loaded(game, [one], each.place, each.weapon))

    def shoot(battery: Battery) -> Shoot:
        shots = target.shots or (None if battery.weapon.is_a_template else target.count)
        return replace(one_shoot(game, command, battery, target, []), spread=1, shots=shots)

    found = [each for each in found if each not in left_out and suits(shoot(each))]
    return list(map(shoot, _at_most(found, command.firing) if found and command.firing else found))
