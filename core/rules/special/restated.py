"""Words in a profile's prose, or on its template, that the program already applies."""

from collections.abc import Iterator
from functools import cache

from core.army.abilities import has, without_number
from core.army.model import Profile
from core.factions import COMMON
from core.factions.vocabulary.rule import Restated, Rule
from core.rules.special import gunnery, rows


@cache
def _common() -> list[Rule]:
    return [row for row in rows.in_file(COMMON) if row.restated]


def found_in(text: str, profile: Profile) -> Iterator[Restated]:
    held = filter(None, (rows.of_ability(without_number(name)) for name in profile.abilities))
    fired = (row for weapon in profile.weapons for row in gunnery.rows_of(weapon))
    for row in {row.name: row for row in (*_common(), *held, *fired)}.values():
        for each in row.restated:
            if each.words in text and (
                each.holds(profile) if each.holds else has(profile, row.ability)
            ):
                yield each
