"""The numbers that a shot must roll: to hit, past the shields, and to save."""

from collections.abc import Set
from typing import Literal

from msgspec.structs import replace

from core.army.damage_tables import Lasting
from core.army.model import Profile, Save, Weapon
from core.errors import Refused
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.conditions import Fact
from core.rules import damage
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, Party, fixed_save, need
from core.rules.options import Options
from core.rules.special import abilities
from core.rules.wounds import Condition

Facing = Literal["front", "side", "rear"]

KNOCKS_DOWN = -1  # This is the weakest TSM that takes a shield.
SLIPS_THROUGH = 6
SHIELD_RETURNS = 4
SHIELD_PSYCHIC_SAVE = 4
HEALER_SAVE = 5
BACKFIRE_TSM = -2
REFLECTS_ON = 6
ON_THE_SQUARE = "until it is located"
_NO_SHIELD_ROLLS: tuple[Lasting, ...] = ("shields off", "no shield repairs", "blocks repairs")


class SaveWanted(Refused):
    """A bio-titan's save is on its template, so the player has to give it."""


def barrage_to_hit(barrage_points: int) -> int:
    return max(2, 7 - (barrage_points + 1) // 2)


def to_hit(base: int, facts: Facts, options: Options) -> Need:
    if facts.enemy.condition.collapsed:
        if "collapsed-always-hit" in options:
            return Need(1, because="collapsed-always-hit")
        if "collapsed-plus-one" not in options:
            return Need(2, because="collapsed, rule 6")
    needed = need("to hit", min(base, facts.roller.ability.hits_on or base), facts)
    if needed.number > (most := facts.enemy.ability.hit_on) > 0:
        return Need(most, because="Doom")
    if needed.number < 2:
        return needed._replace(number=2, because="a 1 always misses")
    return needed


def after_a_six(needed: Need) -> Need | None:
    """A shot that needs 7, 8 or 9 must roll a 6, and then this."""
    return Need(needed.number - 3) if 7 <= needed.number <= 9 else None


def fires_from_above(firer: Party) -> bool:
    """Such shots have the TSM of one from the side. A flyer on First Fire has landed."""
    ability = abilities.of(firer.profile)
    return ability.fires_from_above and not (ability.flies and firer.order == "first-fire")


def is_anti_aircraft(firer: Profile, weapon: Weapon, target: Profile) -> bool:
    """A bio-titan's gun is so only against a target in the air [Tyranids 11]."""
    return weapon.anti_aircraft and (firer.type != "bio-titan" or abilities.of(target).airborne)


def can_snap_fire(firer: Profile | None, weapon: Weapon) -> bool:
    is_artillery = firer is not None and firer.type.endswith("artillery")
    if firer is not None and "anti-aircraft" in abilities.of(firer).facts:
        return True
    return weapon.anti_aircraft or not (weapon.is_a_template or is_artillery)


def shields_up(profile: Profile, condition: Condition) -> int:
    if condition.suffers("shields off"):
        return 0
    return max(0, abilities.shields(profile) - condition.shields_down)


def with_shields_it_has(profile: Profile, condition: Condition) -> Condition:
    """No more shields can be down than the profile gives it."""
    most = abilities.shields(profile)
    return replace(condition, shields_down=min(condition.shields_down, most))


def shields_to_raise(profile: Profile, condition: Condition) -> int:
    """Power fields never come back."""
    if condition.destroyed or any(map(condition.suffers, _NO_SHIELD_ROLLS)):
        return 0
    return min(profile.void_shields, condition.shields_down)


def shielded(profile: Profile, condition: Condition, attack: Set[Fact]) -> bool:
    """Whether a hit meets a shield. An ethereal one meets a psychic save instead."""
    # Living Metal is the model's own body, so only what is no shot gets past it.
    way_past = "close combat" if abilities.of(profile).living_metal else "ignores shields"
    passes_through = "ethereal" in attack or way_past in attack
    return shields_up(profile, condition) > 0 and not passes_through


def field_save(facts: Facts) -> Need:
    """The save of a holofield or the like, which is rolled before any other."""
    return Need(NEVER) if "ethereal" in facts.situation else fixed_save(facts, comes_first=True)


def _psychic_save(facts: Facts) -> Need:
    profile, condition = facts.roller.profile, facts.roller.condition
    best = min(profile.psychic_save or NEVER, facts.roller.ability.psychic_save or NEVER)
    own = Need(best, because="psychic")
    ability = abilities.of(profile)
    is_shielded = shields_up(profile, condition) and not ability.living_metal
    has_shield = is_shielded or ability.psychic_field
    is_headless = any("head" in e.part and e.state != "intact" for e in condition.results)
    if ability.dampeners and not is_headless:
        number = ability.dampeners if is_shielded else SHIELD_PSYCHIC_SAVE
        return Need(min(best, number), because="Psychic Dampeners")
    if has_shield and "ignores shields" not in facts.situation and own.number > SHIELD_PSYCHIC_SAVE:
        return Need(SHIELD_PSYCHIC_SAVE, because="psychic, from its shields")
    return own


def to_save(facts: Facts, given: Save | None) -> Need:
    """The best of the armour save and the fixed ones. `given` replaces all of the model's own."""
    profile = facts.roller.profile
    if given is not None:
        return _written_save(facts, given)
    if not facts.situation.isdisjoint(facts.roller.ability.immune_to):
        return Need(1, because="immune")
    if "ethereal" in facts.situation:
        return _psychic_save(facts)
    if profile.save is None and profile.type == "bio-titan":
        raise SaveWanted(
            f"{profile.name}'s save depends on the facing and its army file gives none: "
            "add it, as in 'save 2+'"
        )
    if by_face := variable_saves(facts):
        middling = by_face[len(by_face) // 2]
        if facts.roller.ability.hit_table:
            return middling._replace(because="on a 4-5 of its own table")
        return middling._replace(because="variable: one better on a 1-2, one worse on a 5-6")
    written = _written_save(facts, profile.save or Save())
    if damage.save_is_on_template(profile):
        written = Need(NEVER, because=ON_THE_SQUARE)
    lent = (_written_save(facts, Save(number)) for number in facts.roller.ability.armour)
    return min(written, *lent, fixed_save(facts), key=lambda each: each.number)


def _number(needed: Need) -> int:
    return needed.number


def has_variable_save(profile: Profile) -> bool:
    """Armour that a player has written in is kept to."""
    is_written = profile.save is not None and profile.save.armour is not None
    has_template = damage.kind(profile).has_template
    return bool(abilities.of(profile).variable_save) and not (is_written or has_template)


def variable_saves(facts: Facts) -> tuple[Need, ...]:
    """The save for each face of the D6 that picks its armour, if this hit calls for that die."""
    profile, ability = facts.roller.profile, facts.roller.ability
    passes_armour = not facts.situation.isdisjoint(("ethereal", *ability.immune_to))
    if ability.hit_table and not passes_armour:
        own = min(_written_save(facts, profile.save or Save()), fixed_saves(facts), key=_number)
        rows = {"passes": Need(1, because="the shot passes through"), "saves": own}
        return tuple(rows.get(row, Need(NEVER, because="holed")) for row in ability.hit_table)
    if passes_armour or not has_variable_save(profile):
        return ()
    fixed = fixed_saves(facts)
    armour = (_written_save(facts, Save(number)) for number in ability.variable_save)
    return tuple(min(each, fixed, key=lambda save: save.number) for each in armour)


def fixed_saves(facts: Facts) -> Need:
    """The best save that the model has besides armour."""
    save = facts.roller.profile.save
    written = Need((save and save.fixed) or NEVER, because="fixed")
    return min(written, fixed_save(facts), key=lambda each: each.number)


def to_save_against(special: Special, facts: Facts) -> Need:
    profile = facts.roller.profile
    match special.save:
        case "none":
            return Need(NEVER)
        case "3+" | "4+" | "5+":
            return Need(int(special.save[0]), because=special.weapon.name)
        case "morale":
            return need("morale", profile.morale or 1, facts)._replace(because="its Morale")
    usual = to_save(facts, None)
    if special.save == "6+ if none" and usual.number >= NEVER:
        return Need(6, because="it has none of its own")
    return usual


def saves_again(facts: Facts) -> bool:
    """Whether a failed armour save is rolled once more."""
    rows = facts.roller.ability.saves_again
    return "ethereal" not in facts.situation and any(each.holds(facts.true) for each in rows)


def reward_cost(attack: Set[Fact]) -> int | None:
    """How many Chaos Reward cards negate a failed save, if any can."""
    if "ethereal" in attack or "no rewards" in attack:
        return None
    return 2 if "psychic" in attack else 1


def _written_save(facts: Facts, save: Save) -> Need:
    best = Need(NEVER)
    of_facing = save.rear if "rear" in facts.situation else None
    if "side" in facts.situation:
        of_facing = save.side
    if of_facing:
        # A save that is written for the facing has its penalty in it already.
        facts = facts.adding("armoured all round")
    if armour := of_facing or save.armour:
        best = need("save", armour, facts)
        best = best._replace(number=min(NEVER, best.number))
    if save.fixed and save.fixed < best.number:
        return Need(save.fixed, because="fixed")
    return best
