"""A NetEpic Gold unit's profile and rules, read as a model."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.army.abilities import has, with_abilities
from core.army.model import PROSE, USUAL_REGENERATION, Profile, Rule
from core.notation.fields import is_nothing, leaves_save_to_template, squeezed, with_printed_morale
from core.rules.special.grants import grant_of
from core.rules.special.names import canonical
from core.text import clean, plain
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import keep, read_or_keep
from saves.armies.weapon_lines import with_weapon_lines

# These find a number that is there, but in no shape that we can be sure of.
_MENTIONS = {
    "wounds": r"^multiple wounds$|(?:^|[.,;] |\b(?:has|have|with) )\d+ wounds\b",
    "void_shields": r"^void shields?\b|\b\d+ void shields?\b",
    "power_fields": r"^power fields?\b|\bd?\d+(?:\+\d)? power fields?\b",
}
_NEVER_BLANK = {"save": "save", "caf": "caf", "morale": "morale", "mind": "morale"}


def characteristics(profile: Node) -> dict[str, str]:
    return {squeezed(item.get("name")): item.text for item in profile.each("characteristics")}


def is_unit(profile: Node) -> bool:
    """By its type's name, or failing that by having a CAF and a save."""
    kind = plain(profile.get("typeName") or profile.get("profileTypeName"))
    return kind.split()[-1:] == ["unit"] or {"caf", "save"} <= characteristics(profile).keys()


def read_unit(name: str, unit: Node, rules: Sequence[Rule]) -> Profile:
    values = characteristics(unit)
    profile = read_or_keep(Profile(name), "type", values.get("type", ""))
    profile = read_or_keep(profile, "move", values.get("move", ""))
    profile = read_or_keep(profile, "caf", values.get("caf", ""))
    profile = read_or_keep(profile, "morale", values.get("morale", values.get("mind", "")))
    profile = with_printed_morale(profile, values.get("morale", ""))
    own = named.from_prose(values.get("specialrules", ""))
    if not is_nothing(instinct := values.get("instinctivebehaviour", "")):
        own.append(Rule(f"Instinct: {clean(instinct[:100])}"))
    profile = _with_rules(profile, named.merged(rules, own))
    save = values.get("save", "")
    if not leaves_save_to_template(profile, save):
        profile = read_or_keep(profile, "save", save)
    profile = _with_blanks(profile, values)
    return with_weapon_lines(profile, values.get("weapons", "").splitlines())


def _with_blanks(profile: Profile, values: dict[str, str]) -> Profile:
    """A model that has no such number is written 'N/A', so a blank is one that was forgotten."""
    for key, field in _NEVER_BLANK.items():
        is_needed = field != "morale" or not has(profile, "fearless")
        if key in values and not values[key].strip() and is_needed:
            profile = keep(profile, field, "")
    return profile


def _with_rules(profile: Profile, rules: tuple[Rule, ...]) -> Profile:
    names = [plain(rule.name) for rule in rules]
    prose = plain(" ".join(rule.text for rule in rules if rule.name == PROSE))
    profile = with_grants(replace(profile, rules=rules), rules)
    given = {field for rule in rules for field, _ in grant_of(rule.name).model}
    for field, form in _MENTIONS.items():
        mentions = (re.search(form, text) for text in (*names, prose))
        if field not in given and (mention := next(filter(None, mentions), None)):
            profile = keep(profile, field, mention[0].lstrip(".,; "))
    profile = _with_regeneration(profile, prose)
    if "bio-titan regeneration" in names:
        return replace(profile, type="bio-titan")
    if "superheavy" in names and profile.type not in ("titan", "praetorian", "knight"):
        moves = [profile.type] if profile.type in ("flyer", "floater", "skimmer") else []
        return with_abilities(replace(profile, type="superheavy"), moves)
    return profile


def with_grants(profile: Profile, rules: Sequence[Rule]) -> Profile:
    """What a rule names outright comes before what another rule only amounts to."""
    grants = [grant_of(rule.name) for rule in rules]
    numbers: dict[str, str] = {}
    for grant in sorted(grants, key=lambda grant: len(grant.abilities)):
        numbers = dict(grant.model) | numbers
    for field, text in numbers.items():
        profile = read_or_keep(profile, field, text)
    outright = filter(None, (canonical(rule.name) for rule in rules))
    implied = [ability for grant in grants for ability in grant.abilities]
    profile = with_abilities(profile, [ability for ability in outright if ability in implied])
    return with_abilities(profile, implied)


def _with_regeneration(profile: Profile, prose: str) -> Profile:
    needs = []
    for rule in profile.rules:
        need = named.regenerates_on(rule)
        if need and "regenerat" in plain(rule.name):
            needs.append(need)
        elif need and rule.name != PROSE:  # Its text may be about other models, or the enemy's.
            profile = keep(profile, "rule", named.doubt_about(rule).text)
    if said := named.REGENERATES_ON.search(prose):
        return read_or_keep(profile, "regeneration", f"{said[1]}+")
    if needs:
        # A model's own number is more particular than the plain rule's 4+.
        own = [need for need in needs if need != USUAL_REGENERATION]
        return replace(profile, regeneration=(own or needs)[0])
    return profile
