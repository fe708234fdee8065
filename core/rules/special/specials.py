"""Psychic powers and special attacks, as extra weapons that an ability gives its model."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Weapon
from core.rules.modifiers import ALWAYS, When, unless, when

AUTOMATIC = 1


class Special(NamedTuple):
    weapon: Weapon
    affects: When = ALWAYS
    save: Literal["usual", "none", "5+", "4+", "6+ if none", "morale"] = "usual"
    aimed: bool = False  # Cover and the other to-hit modifiers count.
    psychic: bool = False
    is_its_shot: bool = False  # Any other leaves the model free to fire.
    strikes: Literal["", "charging", "always"] = ""  # It comes before a close combat's dice.
    kills_its_user: bool = False
    duel: Literal["", "psyker", "daemon"] = ""  # Both sides roll, in place of a roll to hit.
    remark: str = ""  # The log adds this when it destroys a model.

    @property
    def allows_armour(self) -> bool:
        return self.save in ("usual", "6+ if none")


def _power(name: str, tsm: int, hit: int, affects: When = ALWAYS) -> Special:
    """A physical power is fired as a weapon is."""
    return Special(Weapon(name, hit=hit, tsm=tsm), affects, aimed=True, psychic=True)


def _strike(name: str, hit: int, tsm: int = 0, slay: bool = False) -> Special:
    weapon = Weapon(name, hit=hit, tsm=tsm, slay=slay, ignores_shields=True, range="contact")
    return Special(weapon, strikes="charging")


def _gun(name: str, hit: int, tsm: int, reach: str) -> Special:
    return Special(Weapon(name, hit=hit, tsm=tsm, range=reach), aimed=True, is_its_shot=True)


def _nerve_gun(name: str) -> Special:
    weapon = Weapon(name, hit=AUTOMATIC, slay=True, template=True, ignores_shields=True)
    return Special(weapon, when("against morale"), save="morale", is_its_shot=True)


_MIND_BLAST = Weapon("Mind Blast", hit=4, slay=True, ethereal=True, range="25cm")
_ON_FOOT = when("against infantry or cavalry")

# Each of these is the name of an ability.
SPECIALS: dict[str, tuple[Special, ...]] = {
    "aura of slaanesh": (
        Special(Weapon("Aura of Slaanesh", hit=4, slay=True, ethereal=True, template=True)),
    ),
    "banshee mask": (
        _strike("Banshee charge", AUTOMATIC, slay=True)._replace(
            affects=when("against light troops"), save="5+"
        ),
    ),
    "crucible": (
        Special(
            Weapon("Psyker's peril", hit=AUTOMATIC, slay=True, ignores_shields=True, range="50cm"),
            save="4+",
        ),
    ),
    "deathrolla": (Special(Weapon("Deathrolla", hit=4, range="contact"), _ON_FOOT),),
    "destroy daemon": (
        Special(replace(_MIND_BLAST, name="Destroy Daemon", hit=AUTOMATIC), duel="daemon"),
    ),
    "drop pod": (Special(Weapon("Pod landing", hit=AUTOMATIC, tsm=-3, range="contact")),),
    "fury of the salamander": (
        Special(
            Weapon("Fury of the Salamander", hit=4),
            psychic=True,
            remark="its detachment must now test, with 'morale UNIT'",
        ),
    ),
    "gaze of sotek": (
        Special(
            Weapon("Gaze of Sotek", hit=AUTOMATIC, slay=True),
            when("against infantry"),
            save="6+ if none",
            psychic=True,
        ),
    ),
    "headhunter": (
        _strike("Headhunter charge", 5, slay=True)._replace(
            affects=unless("against a save"), save="none"
        ),
    ),
    "kroot mind blast": (Special(_MIND_BLAST, unless("against shields")),),
    "laser lance": (
        _strike("Laser Lance charge", 5, slay=True)._replace(
            affects=unless("against a save"), save="none"
        ),
    ),
    "lightning tail": (
        _strike("Lightning Tail", 5, slay=True)._replace(
            affects=_ON_FOOT._replace(unless=("against a save",)), save="none", strikes="always"
        ),
    ),
    "magna-kannon": (
        Special(
            Weapon("Magna-Kannon", hit=AUTOMATIC, tsm=-2, slay=True),
            When(("against the aerial",), unless=("against a Knight or more",)),
            is_its_shot=True,
        ),
    ),
    "martyr": (Special(Weapon("Detonation", hit=4, template=True), kills_its_user=True),),
    "mind blast": (Special(_MIND_BLAST, unless("against the mindless")),),
    "molten surfacing": (Special(Weapon("Surfacing", hit=3, tsm=-1, template=True)),),
    "neuro-disruptor": (_nerve_gun("Neuro-Disruptor"),),
    "power lance": (_strike("Power Lance charge", 3, -3),),
    "psychic blaster": (_nerve_gun("Psychic Blaster"),),
    "purge psyker": (
        Special(
            replace(_MIND_BLAST, name="Purge Psyker", hit=AUTOMATIC, range="50cm"), duel="psyker"
        ),
    ),
    "righteous fire": (_power("Righteous Fire", tsm=-2, hit=4),),
    "spear charge": (_strike("Spear charge", 5),),
    "triple volley": (
        _gun("First shot", 4, 0, "50cm"),
        _gun("Second shot", 5, 0, "50cm"),
        _gun("Third shot", 6, 0, "50cm"),
    ),
    "warp blast": (
        _gun("Warp Blast (short)", 5, -6, "25cm"),
        _gun("Warp Blast (medium)", 5, -4, "50cm"),
        _gun("Warp Blast (long)", 5, -2, "75cm"),
    ),
    "warp hole": (_power("Warp Hole", tsm=-4, hit=3),),
    "wings in the jungle": (
        Special(
            Weapon("Wings in the Jungle", hit=4, tsm=-2, slay=True),
            when("against a flyer"),
            psychic=True,
        ),
    ),
}
