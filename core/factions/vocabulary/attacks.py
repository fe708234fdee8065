"""Psychic powers and special attacks, as extra weapons that a rule gives its model."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Rule, Weapon
from core.factions.vocabulary.conditions import ALWAYS, When, when

AUTOMATIC = 1


def at_the_head(weapon: Weapon) -> Weapon:
    """It slays no model that has a template, and hits its head or bridge instead."""
    return replace(weapon, rules=(Rule("Strikes the Head"),))


MIND_BLAST = Weapon("Mind Blast", hit=4, slay=True, ethereal=True, range="25cm")

SaveAllowed = Literal["usual", "none", "5+", "4+", "3+", "6+ if none", "morale"]
Strikes = Literal["", "charging", "always"]


class Special(NamedTuple):
    weapon: Weapon
    affects: When = ALWAYS
    save: SaveAllowed = "usual"
    aimed: bool = False  # Cover and the other to-hit modifiers count.
    psychic: bool = False
    is_its_shot: bool = False  # Any other leaves the model free to fire.
    strikes: Strikes = ""  # It comes before a close combat's dice.
    kills_its_user: bool = False
    duel: Literal["", "psyker", "daemon"] = ""  # Both sides roll, in place of a roll to hit.
    remark: str = ""  # The log adds this when it destroys a model.

    @property
    def allows_armour(self) -> bool:
        return self.save in ("usual", "6+ if none")


def physical_power(name: str, tsm: int, hit: int, affects: When = ALWAYS) -> Special:
    """A physical power is fired as a weapon is."""
    return Special(Weapon(name, hit=hit, tsm=tsm), affects, aimed=True, psychic=True)


def strike(
    name: str,
    hit: int,
    tsm: int = 0,
    slay: bool = False,
    affects: When = ALWAYS,
    save: SaveAllowed = "usual",
    strikes: Strikes = "charging",
) -> Special:
    weapon = Weapon(name, hit=hit, tsm=tsm, slay=slay, ignores_shields=True, range="contact")
    return Special(weapon, affects, save, strikes=strikes)


def gun(name: str, hit: int, tsm: int, reach: str) -> Special:
    return Special(Weapon(name, hit=hit, tsm=tsm, range=reach), aimed=True, is_its_shot=True)


def nerve_gun(name: str) -> Special:
    weapon = Weapon(name, hit=AUTOMATIC, slay=True, template=True, ignores_shields=True)
    return Special(weapon, when("against morale"), save="morale", is_its_shot=True)
