"""Weapons written as prose, such as 'Lascannon : 75cm, 2d 5+ (-1) - Penetrating +1'."""

import re
from typing import Any

from msgspec.structs import replace

from core.army.grants import grant_of
from core.army.model import MOST_PENETRATING, WORST_TSM, Profile, Weapon
from core.army.notation import is_nothing, plain, whole, wound_die
from core.errors import Refused
from core.text import clean, clean_name, quoted

LONGEST_LINE = 400

_RANGE = (
    r"(?:minimum )?\d+(?:cm)?(?: ?[-/] ?\d+)? ?c[mn]?\b|\d+ ?\"|unlimited(?: in los)?"
    r"|(?:lt|st|(?:large |small )?teardrop)(?=, (?:\d+x )?template)"
)
_NUMBERS = re.compile(
    rf"""(?:(?P<range>{_RANGE.replace(" ", "[ ]")})[,;\ ]*)?
    (?:(?P<times>\d\d?)\ ?x\ ?)?
    (?P<template>(?:lt|st|[ls]b|(?:large\ |small\ )?(?:template|teardrop))\b[,\ ]*)?
    (?:(?P<barrage>\d\d?)\ ?(?:[ls]?bp|[ls]b)\b
        |(?P<dice>\d\d?)\ ?(?:dice|d6(?=[,\ ])|d)?(?:(?<=d)|(?![+\d])))?
    [,\ ]*(?:\(?(?P<hit>[1-9])\+\)?)?
    [,\ ]*(?:[(_]\ ?(?P<tsm>[+-]?\ ?\d\d?)\ ?[)_]|(?:tsm\ ?)?(?P<bare>-\d\d?|0)\b(?:\ ?tsm)?)?
    (?P<rest>$|[-,;.\ ].*|(?<=[ )]).*)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_FLAGS = {
    "slay": r"slays?(?: outright)?",
    "ethereal": r"ethereal",
    "no_regeneration": r"no ?regen(?:eration)?",
    "ignores_cover": r"ignores? cover",
    "ignores_shields": r"ignores? shields?",
    "anti_aircraft": r"anti[- ]?aircraft|aa",
    "warp": r"warp",
}
_PENETRATING = re.compile(r"pen(?:etrating)? ?\(?\+? ?(\d+)\)?")
_WOUND_DIE = re.compile(r"(\S+) wounds|wounds (\S+)")
_NO_WEAPON = re.compile(
    r"(?:[^:]* ?[:-] ?)?(?:close combat(?: weapons?)?(?: only)?|cc(?: only)?)\b[^\d]*"
    r"|(?:choose|pick|select) .*|see weapon profiles?\.?|.* from (?:the )?list"
)


def names_no_weapon(line: str) -> bool:
    """True of lines such as 'Close Combat Only' and 'Choose two', which have nothing to fire."""
    return is_nothing(line) or bool(_NO_WEAPON.fullmatch(plain(line)[:LONGEST_LINE]))


def is_warp_weapon(name: str) -> bool:
    """The weapons that the rules for healers and displacement fields name."""
    return bool(re.search(r"(?:warp|vortex) missile|shokk attack", name.casefold()))


def read_weapon(line: str) -> Weapon:
    line = re.sub("[\u2212\u2013\u2014]", "-", clean(line))
    if len(line) <= LONGEST_LINE:
        # A name may hold a colon or a dash itself, so each is tried as its end.
        for gap in re.finditer(r" ?: ?| - | (?=\d)", line):
            name, found = line[: gap.start()].strip(), _NUMBERS.fullmatch(line, gap.end())
            inside_numbers = gap[0] == " " and re.search(r":| - |\d", name)
            if found and name and not inside_numbers:
                weapon = _from_numbers(name, found)
                if weapon:
                    return weapon
    raise Refused(f"{quoted(line)} is not a weapon such as 'Lascannon: 2d 5+ (-1)'")


def _from_numbers(name: str, found: re.Match[str]) -> Weapon | None:
    barrage, hit = int(found["barrage"] or 0), found["hit"]
    rest = found["rest"].strip(" -,;.")
    if not (barrage or hit) or (re.match(r"[\d(+]", rest) and not re.match(r"\d+ [a-z]", rest)):
        return None
    tsm = found["tsm"] or found["bare"]
    if tsm is None and re.search(r"\( ?-? ?\d|\d\+|tsm", _PENETRATING.sub("", plain(rest))):
        return None  # Its numbers go on in a shape that we would misread.
    weapon = Weapon(
        name=clean_name(name),
        dice=whole(str(int(found["dice"] or 1) * int(found["times"] or 1)), 1, 99),
        barrage=barrage,
        hit=int(hit) if hit else None,
        tsm=whole(tsm or "0", WORST_TSM, 0),
        template=bool(found["template"]) and not barrage,
        range=found["range"] or _teardrop(found["template"] or ""),
    )
    return with_rules(weapon, rest)


def _teardrop(template: str) -> str:
    """A teardrop reaches as far as it is long, so its size is the weapon's range."""
    size = template.strip(", ")
    return size if re.fullmatch(r"lt|st|.*teardrop", size.casefold()) else ""


def with_rules(weapon: Weapon, rules: str) -> Weapon:
    """The weapon with a comma-separated list of special rules. Unknown ones become its notes."""
    fields: dict[str, Any] = {}
    notes = [weapon.notes] if weapon.notes else []
    for part in filter(None, (part.strip(" .") for part in re.split(r"[,;]| - ", clean(rules)))):
        rule = plain(part)
        if flag := next((name for name, form in _FLAGS.items() if re.fullmatch(form, rule)), None):
            fields[flag] = True
        elif found := _PENETRATING.fullmatch(rule):
            fields["penetrating"] = whole(found[1], 0, MOST_PENETRATING)
        elif (found := _WOUND_DIE.fullmatch(rule)) and re.search(r"d\d", rule):
            fields["wound_die"] = wound_die(found[1] or found[2])
        elif shots := dict(grant_of(part).weapon).get("ammunition"):
            fields["ammunition"] = shots
        else:
            notes.append(part)
    return replace(weapon, notes=", ".join(notes), **fields)


def numbers_text(weapon: Weapon) -> str:
    """The weapon's numbers and rules, in the form that `read_weapon` reads."""
    attack = f"{weapon.dice}d"
    if weapon.barrage or weapon.template:
        times = f"{weapon.dice}x " if weapon.dice > 1 else ""
        attack = times + (f"{weapon.barrage}BP" if weapon.barrage else "template")
    hit = f" {weapon.hit}+" if weapon.hit else ""
    rules = [
        f"Penetrating +{weapon.penetrating}" if weapon.penetrating else "",
        f"D{weapon.wound_die} wounds" if weapon.wound_die else "",
        *(flag.replace("_", " ") for flag in _FLAGS if getattr(weapon, flag)),
        _ammunition_text(weapon.ammunition),
    ]
    return ", ".join([f"{attack}{hit} ({weapon.tsm})", *filter(None, rules)])


def _ammunition_text(shots: int) -> str:
    return {0: "", 1: "one shot"}.get(shots, f"{shots} shots per game")


def weapon_text(weapon: Weapon) -> str:
    parts = (weapon.range, numbers_text(weapon), weapon.notes)
    return f"{weapon.name}: {', '.join(filter(None, parts))}"


def with_weapon(profile: Profile, line: str) -> Profile:
    """The profile with this weapon, in place of any of the same name."""
    weapon = read_weapon(line)
    name = weapon.name.casefold()
    weapons = tuple(weapon if old.name.casefold() == name else old for old in profile.weapons)
    unread = tuple(
        item
        for item in profile.unread
        if item.field != "weapon" or not item.text.casefold().startswith(name)
    )
    return replace(
        profile, weapons=weapons if weapon in weapons else (*weapons, weapon), unread=unread
    )
