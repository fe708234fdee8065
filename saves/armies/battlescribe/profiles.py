"""A NetEpic Gold selection's profiles and rules, read as a model with weapons."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import USUAL_REGENERATION, Profile, Unread, Weapon
from core.army.notation import (
    ability,
    is_nothing,
    leaves_save_to_template,
    plain,
    squeezed,
    with_printed_morale,
)
from core.army.weapon_text import names_no_weapon, read_weapon, with_rules
from core.errors import Refused
from core.text import LONGEST_NAME, clean
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import keep, read_or_keep, unread, with_weapon_lines

_NUMBERED = {
    "wounds": (r"wounds ?[:(]? ?(\d+)\)?", r"(?:^|[.,;] )(\d+) wounds\b"),
    "void_shields": (r"void shields? ?[:(]? ?(\d+)\)?", r"(?:^|[.,;] )(\d+) void shields?\b"),
    "power_fields": (r"power fields? ?[:(]? ?(\d+)\)?", r"(?:^|[.,;] )(\d+) power fields?\b"),
    "psychic_save": (
        r"psychic save ?[:(]? ?(\d)\+\)?",
        r"(\d)\+ psychic save|psychic save of (\d)\+",
    ),
}
_MENTIONS = {
    "wounds": r"^multiple wounds$|\b(?:has|have|with) \d+ wounds\b",
    "void_shields": r"^void shields?\b|\b\d+ void shields?\b",
    "power_fields": r"^power fields?\b|\bd?\d+(?:\+\d)? power fields?\b",
}
_REGENERATES_ON = re.compile(r"\bregenerat\w* (?:\w+ ){0,3}?on (?:a |an )?(\d)\+")
_PENETRATING = re.compile(r"penetrating ?\(?\+?(\d)\)?")


class Rule(NamedTuple):
    name: str
    description: str

    @classmethod
    def of(cls, node: Node) -> "Rule":
        return cls(node.name[:LONGEST_NAME], node.prose("description"))

    @property
    def regenerates_on(self) -> int | None:
        """The number, if this rule gives Regeneration."""
        name = plain(self.name)
        if found := re.fullmatch(r"(?:bio-titan )?regeneration(?: ?[:(]? ?([2-6])\+\)?)?", name):
            return int(found[1] or USUAL_REGENERATION)
        if "egenerat" not in self.description:
            return None
        found = _REGENERATES_ON.search(plain(self.description[:5000]))
        return int(found[1]) if found and found[1] in "23456" else None

    @property
    def doubt(self) -> Unread:
        gives = f" gives Regeneration {self.regenerates_on}+ and" if self.regenerates_on else ""
        return unread(
            "rule", f"the rule '{self.name}'{gives} may cover only some models: not applied"
        )

    @property
    def is_plain(self) -> bool:
        """A rule known by its name alone, which says nothing of whom it covers."""
        return plain(self.name).startswith(("regeneration", "bio-titan regeneration"))

    @property
    def changes_the_books(self) -> bool:
        name = plain(self.name)
        numbered = any(re.fullmatch(form, name) for form, _ in _NUMBERED.values())
        return numbered or bool(self.regenerates_on or _PENETRATING.fullmatch(name))


def characteristics(profile: Node) -> dict[str, str]:
    return {squeezed(item.get("name")): item.text for item in profile.each("characteristics")}


def is_unit(profile: Node) -> bool:
    """By its type's name, or failing that by having a CAF and a save."""
    kind = plain(profile.get("typeName") or profile.get("profileTypeName"))
    return kind.split()[-1:] == ["unit"] or {"caf", "save"} <= characteristics(profile).keys()


def read_unit(name: str, unit: Node, rules: list[Rule]) -> Profile:
    values = characteristics(unit)
    profile = read_or_keep(Profile(name), "type", values.get("type", ""))
    profile = read_or_keep(profile, "caf", values.get("caf", ""))
    morale = values.get("morale", values.get("mind", ""))
    profile = read_or_keep(profile, "morale", morale)
    special = plain(values.get("specialrules", "")[:5000].replace("\n", ". "))
    profile = _with_rules(profile, rules, special)
    profile = with_printed_morale(profile, values.get("morale", ""))
    save = values.get("save", "")
    if not leaves_save_to_template(profile, save):
        profile = read_or_keep(profile, "save", save)
    return with_weapon_lines(profile, values.get("weapons", "").splitlines())


def _with_rules(profile: Profile, rules: list[Rule], special: str) -> Profile:
    names = [plain(rule.name) for rule in rules]
    parts = [part.strip() for part in re.split(r"[.,;]", special)]
    rules = [*rules, *(Rule(part, "") for part in parts if part.startswith("regeneration"))]
    for field, (as_rule, in_prose) in _NUMBERED.items():
        matches = (re.fullmatch(as_rule, name) for name in (*names, *parts))
        if found := next(filter(None, matches), None) or re.search(in_prose, special):
            profile = read_or_keep(profile, field, found[found.lastindex or 0])
        elif field in _MENTIONS:
            mentions = (re.search(_MENTIONS[field], text) for text in (*names, special))
            if mention := next(filter(None, mentions), None):
                profile = keep(profile, field, mention[0])
    needs = []
    for rule in rules:
        if (need := rule.regenerates_on) and "regenerat" in plain(rule.name):
            needs.append(need)
        elif need:  # Its prose may be about other models, or about the enemy's.
            profile = keep(profile, "rule", rule.doubt.text)
    if said := _REGENERATES_ON.search(special):
        profile = read_or_keep(profile, "regeneration", f"{said[1]}+")
    elif needs:
        # A model's own number is more particular than the plain rule's 4+.
        own = [need for need in needs if need != USUAL_REGENERATION]
        profile = replace(profile, regeneration=(own or needs)[0])
    if "bio-titan regeneration" in names:
        profile = replace(profile, type="bio-titan")
    elif "superheavy" in names and profile.type not in ("titan", "praetorian", "knight"):
        profile = replace(profile, type="superheavy")
    abilities = set(filter(None, map(ability, (*names, *parts))))
    return replace(profile, abilities=tuple(sorted(abilities)))


def with_weapon_rules(profile: Profile, rules: list[Rule]) -> Profile:
    """Penetrating and Ignores Cover sit on the model, and may be meant for only one weapon."""
    lone = len(profile.weapons) == 1 and all(item.field != "weapon" for item in profile.unread)
    for rule in rules:
        field = _weapon_field(rule.name)
        if field and profile.weapons and not any(getattr(gun, field) for gun in profile.weapons):
            if lone:
                profile = replace(profile, weapons=(with_rules(profile.weapons[0], rule.name),))
            else:
                profile = keep(profile, "weapon rule", rule.name)
    return profile


def with_weapon_profile(profile: Profile, node: Node, rules: list[Rule], copies: int) -> Profile:
    """Adds a weapon that has a profile of its own, as a titan's do."""
    values = {key: text[:1000] for key, text in characteristics(node).items()}
    if "shootingprofile" in values:
        modes = values["shootingprofile"].splitlines()
        if not modes:
            return keep(profile, "weapon", f"{node.name}:")
    elif "tohit" in values:
        dice, hit = (clean(values.get(key, "")) for key in ("attackdice", "tohit"))
        tsm = values.get("tsm") or values.get("savemodifier") or "0"
        both = " ".join(text for text in (dice, hit) if not is_nothing(text))
        modes = [f"{both} ({tsm})"] if both else []
    else:
        return profile
    # Of the prose, only a sentence that is a rule's name is taken for that rule.
    marks = [*(rule.name for rule in rules), *re.split(r"[.,\n]", values.get("specialrules", ""))]
    for mode in modes:
        if names_no_weapon(mode):
            continue
        label, _, numbers = mode.rpartition(":")
        name = f"{node.name} ({clean(label)})" if label else node.name
        line = f"{name}: {numbers}"
        try:
            weapon = _marked(read_weapon(line), marks)
            profile = replace(profile, weapons=(*profile.weapons, *[weapon] * min(copies, 20)))
        except Refused:
            profile = keep(profile, "weapon", line)
    return profile


def _marked(weapon: Weapon, marks: list[str]) -> Weapon:
    known = (mark for mark in marks if _weapon_field(mark))
    return with_rules(weapon, ", ".join(known))


def _weapon_field(rule: str) -> str:
    if _PENETRATING.fullmatch(plain(rule)):
        return "penetrating"
    return "ignores_cover" if plain(rule) == "ignores cover" else ""
