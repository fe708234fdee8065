"""What a catalogue's prose means, and which weapon a rule is for, where its words do not say."""

from hashlib import sha256

from msgspec.structs import replace

from core.army import paying
from core.army.abilities import with_abilities, words_of
from core.army.grants import grant_of
from core.army.model import PROSE, Card, Profile, Rule, Weapon
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.profiles import with_grants
from saves.armies.battlescribe.prose_names import NAMES
from saves.armies.battlescribe.weapon_gaps import filled

_FIRES_TWICE = "Fires Twice"
_IMPERATOR_SHIELDS = 12

# The army books star these weapons. No book has the Defiler, whose flamer is our ruling.
# The Abattoir's rule for its Harvesters says that they are the ones.
_WEAPON_OF = {
    ("sisters of battle", "Justifiers", "Ignores Cover"): "Flamer",
    ("chaos", "Defilers", "Ignores Cover"): "Heavy Flamer",
    ("imperial guard", "Demolishers", "Ignores Cover"): "Thunderer Cannon",
    ("necrons", "Abattoir", "Ignores Cover"): "Harvesters",
    ("tau", "Mk2 Hammerhead Gunship", "Penetrating (+1)"): "Rail Gun",
    ("tau", "Mk2 Hammerhead Gunships", "Penetrating (+1)"): "Rail Gun",
}


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:6]


def read(card: Card, catalogue: str) -> Card:
    models = (_placed(_named(each, catalogue), catalogue) for each in card.models)
    models = (_firing_twice(_shielded(_defended(each, catalogue))) for each in models)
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
