"""What a catalogue's prose means, and which weapon a rule is for, where its words do not say."""

from collections.abc import Callable
from hashlib import sha256

from msgspec.structs import replace

from core.army.abilities import has, with_abilities, words_of
from core.army.model import PROSE, Card, Profile, Rule, Weapon
from core.army.rolls import ARTILLERY
from core.rules.special import paying
from core.rules.special.grants import grant_of
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.profiles import with_grants
from saves.armies.battlescribe.prose_names import NAMES
from saves.armies.battlescribe.weapon_gaps import filled

_FIRES_TWICE = "Fires Twice"
_IMPERATOR_SHIELDS = 12

# The army books star these weapons. No book has the Defiler, whose flamer is our ruling.
# The Abattoir's rule for its Harvesters says that they are the ones. The Scorpionfish's
# missiles have these rules wherever else its catalogue gives them.
_WEAPON_OF = {
    ("sisters of battle", "Justifiers", "Ignores Cover"): "Flamer",
    ("chaos", "Defilers", "Ignores Cover"): "Heavy Flamer",
    ("imperial guard", "Demolishers", "Ignores Cover"): "Thunderer Cannon",
    ("necrons", "Abattoir", "Ignores Cover"): "Harvesters",
    ("tau", "Mk2 Hammerhead Gunship", "Penetrating (+1)"): "Rail Gun",
    ("tau", "Mk2 Hammerhead Gunships", "Penetrating (+1)"): "Rail Gun",
    ("tau", "Scorpionfish", "Ignores Cover"): "Submunition Missiles",
    ("tau", "Scorpionfish", "Penetrating (+1)"): "Tracer Missiles",
}
# These models' Penetrating is for close combat [Mechanicus: Knight Errant].
_PENETRATES_IN_COMBAT = ("Knight Errants", "Command Knight Errant")
# A weapon's note, as `words_of` gives it, that is an ability of its model if the weapon is so.
_NOTES: dict[str, tuple[str, Callable[[int, Weapon], bool]]] = {
    "misfire hits self at 2 tsm": ("Backfiring Gun", lambda _, it: it.dice_roll == ARTILLERY),
    "misfire fails to fire": ("Dud Barrage", lambda _, it: it.barrage_roll == ARTILLERY),
    "2 shots on first fire": (
        "Doubles on First Fire",
        lambda place, it: not place and it.dice == 1,
    ),
}


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:6]


def read(card: Card, catalogue: str) -> Card:
    models = (_placed(_named(each, catalogue), catalogue) for each in card.models)
    models = (_firing_twice(_shielded(_defended(each, catalogue))) for each in models)
    models = (_as_a_barrage(_with_its_notes(_in_combat(each))) for each in models)
    return paying.with_models_terms(replace(card, models=tuple(map(filled, models))))


def _defended(profile: Profile, catalogue: str) -> Profile:
    """This Rhino's rule has an X for its number, which the army book gives."""
    is_rhino = (catalogue, profile.name) == ("sisters of battle", "Command Rhino")
    if is_rhino and any(words_of(rule.name) == "point defence x" for rule in profile.rules):
        return with_abilities(profile, ["point defence 1"])
    return profile


def _shielded(profile: Profile) -> Profile:
    """One catalogue leaves out the Imperator's shields, which the army book gives."""
    if profile.name == "Imperator Titan" and not profile.void_shields:
        return replace(profile, void_shields=_IMPERATOR_SHIELDS)
    return profile


def _in_combat(profile: Profile) -> Profile:
    if profile.name not in _PENETRATES_IN_COMBAT:
        return profile
    numbers = (dict(grant_of(rule.name).weapon).get("penetrating") for rule in profile.rules)
    return with_abilities(profile, [f"combat penetrating {each}" for each in numbers if each])


def _with_its_notes(profile: Profile) -> Profile:
    for place, weapon in enumerate(profile.weapons):
        name, fits = _NOTES.get(words_of(weapon.notes), ("", None))
        if fits and fits(place, weapon):
            rule = Rule(name, f"{weapon.name}: {weapon.notes}.")
            written = named.as_prose([weapon.notes])
            kept = tuple(each for each in weapon.rules if each not in written)
            weapons = list(profile.weapons)
            weapons[place] = replace(weapon, notes="", rules=kept)
            profile = replace(profile, weapons=tuple(weapons), rules=(*profile.rules, rule))
            profile = with_grants(profile, [rule])
    return profile


def _as_a_barrage(profile: Profile) -> Profile:
    """The Destrukta Rokkits' line rolls for shots, where their rule and the book have a barrage."""
    if len(profile.weapons) != 1 or not has(profile, "backfiring barrage"):
        return profile
    (weapon,) = profile.weapons
    if weapon.dice_roll != ARTILLERY:
        return profile
    weapon = replace(
        weapon, dice=1, dice_roll="", barrage=weapon.dice, barrage_roll=ARTILLERY, hit=None
    )
    return replace(profile, weapons=(weapon,))


def _named(profile: Profile, catalogue: str) -> Profile:
    if profile.name not in NAMES.get(catalogue, ()):
        return profile
    known, name = NAMES[catalogue][profile.name]
    for place, rule in enumerate(profile.rules):
        if rule.name == PROSE and fingerprint(rule.text) == known:
            rule = Rule(name, rule.text)
            rules = (*profile.rules[:place], rule, *profile.rules[place + 1 :])
            return with_grants(replace(profile, rules=rules), [rule])
    return profile


def _placed(profile: Profile, catalogue: str) -> Profile:
    for rule in profile.rules:
        wanted = _WEAPON_OF.get((catalogue, profile.name, rule.name))
        if any(weapon.name == wanted for weapon in profile.weapons):
            weapons = (
                _with(each, rule) if each.name == wanted else each for each in profile.weapons
            )
            unread = (item for item in profile.unread if item.text != rule.name)
            profile = replace(profile, weapons=tuple(weapons), unread=tuple(unread))
    return profile


def _with(weapon: Weapon, rule: Rule) -> Weapon:
    fields = dict(grant_of(rule.name).weapon)
    return replace(weapon, rules=named.merged(weapon.rules, [rule]), **fields)


def _firing_twice(profile: Profile) -> Profile:
    """A barrage that is fired twice is two attacks."""
    for_the_model = any(rule.name == _FIRES_TWICE for rule in profile.rules)
    weapons = []
    for weapon in profile.weapons:
        is_noted = weapon.notes.casefold() == _FIRES_TWICE.casefold()
        if weapon.barrage and weapon.dice == 1 and (for_the_model or is_noted):
            weapon = replace(weapon, dice=2)
            if is_noted:
                kept = tuple(rule for rule in weapon.rules if rule.name != PROSE)
                weapon = replace(weapon, notes="", rules=(*kept, Rule(_FIRES_TWICE)))
        weapons.append(weapon)
    return replace(profile, weapons=tuple(weapons))
