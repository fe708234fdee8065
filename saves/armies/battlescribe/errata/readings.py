"""Gives a model's prose the name of its rule, and a rule its weapon, as the errata read them."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec.structs import replace

from core.army.model import PROSE, Profile, Rule, Weapon
from core.rules.special.grants import grant_of
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.errata.rows import Reading, is_among
from saves.armies.battlescribe.profiles import with_grants


def fingerprint(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:6]


def read(profile: Profile, readings: Iterable[Reading]) -> Profile:
    for reading in readings:
        if not is_among(profile.name, reading.model):
            continue
        if not reading.weapon:
            profile = _named(profile, reading)
        elif reading.prose:
            profile = _note_named(profile, reading)
        else:
            profile = _placed(profile, reading)
    return profile


def _named(profile: Profile, reading: Reading) -> Profile:
    for old in profile.rules:
        is_the_prose = old.name == PROSE and fingerprint(old.text) == reading.prose
        if is_the_prose or old.name == reading.rule:
            new = Rule(reading.name, old.text)
            rules = tuple(new if each is old else each for each in profile.rules)
            return with_grants(replace(profile, rules=rules), [new])
    return profile


def _note_named(profile: Profile, reading: Reading) -> Profile:
    """The words after a weapon's numbers become a rule of its model."""
    for old in profile.weapons:
        if old.name == reading.weapon and fingerprint(old.notes) == reading.prose:
            rule = Rule(reading.name, f"{old.name}: {old.notes}.")
            written = named.as_prose([old.notes])
            kept = tuple(each for each in old.rules if each not in written)
            profile = _with_weapon(profile, old, replace(old, notes="", rules=kept))
            return with_grants(replace(profile, rules=(*profile.rules, rule)), [rule])
    return profile


def _placed(profile: Profile, reading: Reading) -> Profile:
    rule = next((each for each in profile.rules if each.name == reading.rule), None)
    old = next((each for each in profile.weapons if each.name == reading.weapon), None)
    if rule is None or old is None:
        return profile
    new = replace(old, rules=named.merged(old.rules, [rule]), **dict(grant_of(rule.name).weapon))
    unread = tuple(item for item in profile.unread if item.text != rule.name)
    return replace(_with_weapon(profile, old, new), unread=unread)


def _with_weapon(profile: Profile, old: Weapon, new: Weapon) -> Profile:
    return replace(profile, weapons=tuple(new if each is old else each for each in profile.weapons))
