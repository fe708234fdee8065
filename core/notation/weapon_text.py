"""Weapons written as prose, such as 'Lascannon : 75cm, 2d 5+ (-1) - Penetrating +1'.

The first frame shows weapons but reads none, so the reader is imported only when it is wanted.
"""

import re

from msgspec.structs import replace

from core.army.model import Profile, Weapon
from core.errors import Refused
from core.notation.fields import is_nothing
from core.rules.special import gunnery
from core.text import plain, quoted

_FLAGS = (
    *("slay", "ethereal", "no_regeneration", "ignores_cover", "ignores_shields"),
    *("anti_aircraft", "warp"),
)
_NO_WEAPON = (
    r"(?:[^:]* ?[:-] ?)?(?:close combat(?: weapons?)?(?: only)?|cc(?: only)?)\b[^\d]*"
    r"|(?:choose|pick|select) [^:]*|see weapon profiles?\.?|.* from (?:the )?list"
)
_LONGEST_LOOK = 400


def names_no_weapon(line: str) -> bool:
    """True of lines such as 'Close Combat Only' and 'Choose two', which have nothing to fire."""
    words = plain(line)[:_LONGEST_LOOK]
    has_numbers = re.search(r"\d\+|\d ?[ls]?bp?\b", words)
    return is_nothing(line) or bool(not has_numbers and re.fullmatch(_NO_WEAPON, words))


def is_warp_weapon(name: str) -> bool:
    """The weapons that the rules for healers and displacement fields name."""
    return bool(re.search(r"(?:warp|vortex) missile|shokk attack", name.casefold()))


def read_weapons(line: str) -> tuple[Weapon, ...]:
    """The weapons of a line that a player has just typed, and so can type again."""
    from core.notation.weapon_line import read_line

    reading = read_line(line)
    if reading.unread:
        raise Refused(f"{quoted(reading.unread[0])} is not understood as a weapon")
    if reading.guesses:
        raise Refused(f"{reading.guesses[0]} in a file: here, type it so")
    return reading.weapons


def read_weapon(line: str) -> Weapon:
    weapon, *others = read_weapons(line)
    if others:
        raise Refused(f"{quoted(line)} has {len(others) + 1} weapons: give one")
    return weapon


def numbers_text(weapon: Weapon) -> str:
    """The weapon's numbers and rules, in the form that `read_weapon` reads."""
    attack = f"{weapon.dice_roll} shots" if weapon.dice_roll else f"{weapon.dice}d"
    if weapon.is_a_template:
        times = f"{weapon.dice_roll or weapon.dice}x "
        points = f"{weapon.barrage_roll or weapon.barrage}BP" if weapon.barrage else "template"
        attack = points if times == "1x " else times + points
    hit = f" {weapon.hit}+" if weapon.hit else ""
    if weapon.auto_hit:
        hit = " auto hit"
    tsm = f"-{weapon.tsm_roll}" if weapon.tsm_roll else weapon.tsm
    rules = [
        f"Penetrating +{weapon.penetrating}" if weapon.penetrating else "",
        f"D{weapon.wound_die} wounds" if weapon.wound_die else "",
        *(flag.replace("_", " ") for flag in _FLAGS if getattr(weapon, flag)),
        _ammunition_text(weapon.ammunition),
    ]
    return ", ".join([f"{attack}{hit} ({tsm})", *filter(None, rules)])


def _ammunition_text(shots: int) -> str:
    return {0: "", 1: "one shot"}.get(shots, f"{shots} shots per game")


def weapon_text(weapon: Weapon) -> str:
    rules = (row.name for row in gunnery.rows_of(weapon))
    parts = (weapon.range, numbers_text(weapon), *rules, weapon.notes)
    return f"{weapon.name}: {', '.join(filter(None, parts))}"


def with_weapon(profile: Profile, line: str) -> Profile:
    """The profile with this line's weapons, each in place of any of the same name."""
    for weapon in read_weapons(line):
        name = weapon.name.casefold()
        weapons = tuple(weapon if old.name.casefold() == name else old for old in profile.weapons)
        unread = tuple(
            item
            for item in profile.unread
            if not (item.field == "weapon" and item.text.casefold().startswith(name))
            and not (item.field == "rule" and item.text.casefold().startswith(f"{name}: "))
        )
        profile = replace(
            profile, weapons=weapons if weapon in weapons else (*weapons, weapon), unread=unread
        )
    return profile
