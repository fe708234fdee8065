"""Gives a catalogue's weapons the numbers and the rules that it leaves to prose."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.army.model import PROSE, Profile, Rule, Weapon
from core.notation.weapon_words import fields_of
from core.text import clean
from saves.armies.battlescribe import profiles
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.errata.correcting import change
from saves.armies.battlescribe.errata.readings import fingerprint
from saves.armies.battlescribe.errata.rows import Gun, Line, is_among
from saves.armies.battlescribe.selections import Selection


def spell_out(top: Selection, lines: Sequence[Line]) -> None:
    """This is done in the file's own text, so that a weapon keeps its place and its mount."""
    by_text: dict[str, list[Line]] = {}
    for line in lines:
        by_text.setdefault(line.was, []).append(line)
    for part in top.walk():
        for profile in list(part.profiles):
            is_a_unit = profile in part.units
            key = "weapons" if is_a_unit else "shootingprofile"
            old = profiles.characteristics(profile).get(key, "").splitlines()
            name = "" if is_a_unit else profile.get("name")
            new: list[str] = []
            for text in old:
                rows = (
                    each for each in by_text.get(clean(text), ()) if is_among(name, each.weapon)
                )
                rows = (each for each in rows if not each.model or is_among(part.name, each.model))
                row = next(rows, None)
                new += row.now if row else (text,)
                if row and row.rule:
                    part.rules = [*part.rules, Rule(row.rule)]
            if new != old:
                change(part, profile, key, "\n".join(new))


def read(profile: Profile, guns: Iterable[Gun]) -> Profile:
    for gun in guns:
        if gun.model and not is_among(profile.name, gun.model):
            continue
        if any(is_among(each.name, gun.weapon) for each in profile.weapons):
            weapons = (
                _given(each, gun) if is_among(each.name, gun.weapon) else each
                for each in profile.weapons
            )
            rules = _with_prose_named(profile.rules, gun)
            profile = replace(profile, weapons=tuple(weapons), rules=rules)
            profile = profiles.with_grants(profile, [Rule(gun.gives[0])])
    return profile


def _with_prose_named(rules: tuple[Rule, ...], gun: Gun) -> tuple[Rule, ...]:
    return tuple(Rule(gun.gives[0], each.text) if _is_read(each, gun) else each for each in rules)


def _is_read(rule: Rule, gun: Gun) -> bool:
    return rule.name == PROSE and fingerprint(rule.text) in gun.prose


def _given(weapon: Weapon, gun: Gun) -> Weapon:
    rules = weapon.rules
    if (noted := named.as_prose([weapon.notes])) and weapon.notes and _is_read(noted[0], gun):
        weapon, rules = replace(weapon, notes=""), tuple(e for e in rules if e not in noted)
    rules = _with_prose_named(rules, gun)
    with_text = {rule.name for rule in rules if rule.text}
    kept = [rule for rule in rules if rule.text or rule.name not in with_text]
    weapon = replace(weapon, rules=named.merged(kept, [Rule(gun.gives[0])]))
    for words in gun.gives[1:]:
        weapon = replace(weapon, **fields_of(words))
    return weapon
