"""A model's weapon lines from any kind of file. What is not understood becomes a warning."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from core.army import abilities
from core.army.model import Profile, Rule, Weapon
from core.errors import Refused
from core.notation.weapon_line import read_line
from core.notation.weapon_text import names_no_weapon
from core.rules.special.names import canonical
from core.text import LONGEST_NAME, clean, plain
from saves.armies import limits
from saves.armies.warnings import keep


def with_weapon_lines(profile: Profile, lines: Collection[str]) -> Profile:
    limits.check_list("weapons", lines)
    weapons = list(profile.weapons)
    for line in lines:
        if found := re.fullmatch(r"(point defen[cs]e ?\(\d+\))( - [^:]*)?", plain(line)):
            profile = _with_point_defence(profile, line, found[1], has_a_remark=bool(found[2]))
        elif not names_no_weapon(line):
            profile, read = read_or_keep(profile, line)
            weapons += read
    return replace(profile, weapons=tuple(weapons))


def read_or_keep(
    profile: Profile, line: str, kept: type[Refused] = Refused
) -> tuple[Profile, tuple[Weapon, ...]]:
    """The line's weapons, and the profile with its warnings. Only a `kept` refusal becomes one."""
    try:
        reading = read_line(line)
    except kept:
        return keep(profile, "weapon", line), ()
    for piece in reading.unread:
        profile = keep(profile, "weapon", piece)
    for text in (*reading.guesses, *reading.remarks):
        profile = keep(profile, "rule", text)
    return profile, reading.weapons


def _with_point_defence(profile: Profile, line: str, name: str, has_a_remark: bool) -> Profile:
    """It is a special rule, though the catalogues often list it with the weapons."""
    ability = canonical(name)
    if has_a_remark or not ability:
        profile = replace(profile, notes=clean(f"{profile.notes} {line}"))
    if has_a_remark:
        profile = replace(profile, rules=(*profile.rules, Rule(clean(line)[:LONGEST_NAME].strip())))
    if ability:
        # The line's number is the model's own, where a linked rule's may be stale.
        profile = abilities.without_ability(profile, "point defence")
        profile = abilities.with_abilities(profile, [ability])
    return profile
