"""Auras, powers and conditions that only the players can judge. They claim one with `with NAME`."""

import re
from typing import Literal, NamedTuple

from core.army.model import Profile, Roll, known_as
from core.rules.modifiers import ALWAYS, Modifier, unless, when
from core.rules.special.abilities import Ability, FixedSave, Reroll

Occasion = Literal["firing", "targeted", "fight", "morale"]


class Claim(NamedTuple):
    granted_by: str  # This is the name of an ability.
    occasions: tuple[Occasion, ...]
    effect: Ability
    reaches: Literal["itself", "friends", "enemies"] = "friends"
    types: tuple[str, ...] = ()
    named: str = ""  # This pattern finds the names of those that it is for.
    ethereal: bool = False  # A psychic save spares a detachment the test.

    def fits(self, profile: Profile) -> bool:
        if self.reaches == "itself" and self.granted_by not in profile.abilities:
            return False
        if self.types and profile.type not in self.types:
            return False
        return bool(re.search(self.named, known_as(profile), re.IGNORECASE))


def _plus(source: str, change: int, *rolls: Roll) -> Ability:
    return Ability(tuple(Modifier(source, roll, change) for roll in rolls))


def _dice(source: str, number: int) -> tuple[Modifier, ...]:
    return (Modifier(source, "caf", number),)


def _passes(granted_by: str) -> Claim:
    return Claim(granted_by, ("morale",), Ability(fearless=True))


def _emboldens(granted_by: str, source: str) -> Claim:
    return Claim(granted_by, ("fight", "morale"), _plus(source, +1, "caf")._replace(fearless=True))


def _rerolls_one(granted_by: str, source: str) -> Claim:
    """The choice of die is the player's. We take the lowest, if a new roll is likely to beat it."""
    reroll = Reroll(source, 3, ALWAYS, only_one=True)
    return Claim(granted_by, ("fight",), Ability(rerolls=(reroll,)), "itself")


def _unnerves(granted_by: str, source: str) -> Claim:
    return Claim(granted_by, ("morale",), _plus(source, -1, "morale"), "enemies")


_INFANTRY = ("infantry",)
_KROOT = "kroot|knarloc"
_RAGE = _plus("Holy Rage", +2, "caf")._replace(loses_a_stand="instead")
_WINNING = _plus("winning", +1, "to hit", "save")._replace(dice=_dice("winning", 1))
_TZUNKI = (
    *_plus("Tzunki", +1, "caf", "to hit").modifiers,
    Modifier("Quickdraw", "to hit", +1, cancels="snap fire"),
)

CLAIMS = {
    "blood-rage": Claim(
        "blood rage", ("fight",), Ability(dice=(Modifier("Blood Rage", "caf", 1, when("charge")),))
    ),
    "building": Claim("building fighter", ("fight",), _plus("building", +1, "caf"), "itself"),
    "camouflage": Claim(
        "kroot camouflage",
        ("targeted",),
        Ability(saves=(FixedSave("Camouflage", 5, unless("close combat")),)),
        named=_KROOT,
    ),
    "challenge": _rerolls_one("champion", "challenge"),
    "claw": _rerolls_one("lightning claw", "Lightning Claw"),
    "core-caf": Claim(
        "summoning core", ("fight",), _plus("Summoning Core", +1, "caf"), named="wraith"
    ),
    "core-save": Claim(
        "summoning core", ("targeted",), _plus("Summoning Core", +1, "save"), named="warrior"
    ),
    "defence-field": Claim(
        "defence field", ("fight",), Ability(dice=_dice("Defence Field", -1)), "enemies"
    ),
    "devotion": _emboldens("zealous devotion", "Zealous Devotion"),
    "embolden": _emboldens("embolden", "Embolden"),
    "energy-shield": Claim(
        "energy shield",
        ("targeted", "fight"),
        Ability(saves=(FixedSave("Energy Shield", 3, ALWAYS),)),
        "itself",
    ),
    "ethereal-near": _passes("tau ethereal"),
    "ethereal-seen": Claim("tau ethereal", ("morale",), _plus("Ethereal", +1, "morale")),
    "ferocity": _unnerves("ferocity", "Ferocity"),
    "guide": Claim("guide", ("firing",), _plus("Guide", +1, "to hit"), types=_INFANTRY),
    "helm-again": Claim("wolf helm", ("morale",), Ability(tests_again=True)),
    "helm-seen": _passes("wolf helm"),
    "hive-node": _passes("hive node"),
    "holy-rage": Claim("holy rage", ("fight", "morale"), _RAGE, types=("infantry", "walker")),
    "inspire-minions": _passes("inspire minions"),
    "karandras": Claim(
        "shadow hunter", ("fight",), Ability(rerolls=(Reroll("Karandras", 1, ALWAYS),))
    ),
    "kroot-embolden": _emboldens("kroot embolden", "Embolden")._replace(named=_KROOT),
    "laser": Claim("wraithbone shield", ("targeted",), Ability(hit_by_a_laser=True), "itself"),
    "laud-hailer": Claim("laud hailer", ("morale",), Ability(tests_again=True)),
    "old-ones": Claim(
        "shield of the old ones", ("targeted",), Ability(immune_to=("ethereal", "psychic"))
    ),
    "priest": Claim(
        "sanguinary priest",
        ("fight",),
        Ability(rerolls=(Reroll("Sanguinary Priest", 3, ALWAYS, once_a_turn=True),)),
        types=_INFANTRY,
    ),
    "psychic-shield": Claim("psychic shield", ("targeted",), Ability(psychic_save=5)),
    "quickening": Claim(
        "quickening",
        ("fight",),
        _plus("Quickening", +3, "caf"),
        types=("infantry", "cavalry", "walker"),
    ),
    "rage-test": Claim(
        "holy rage", ("morale",), Ability(loses_a_stand="on failing"), types=("infantry", "walker")
    ),
    "relay": Claim(
        "targeting relay",
        ("firing",),
        _plus("Targeting Relay", +1, "to hit"),
        named="^(?!.*triarch stalker)",
    ),
    "reward": Claim("that didnt hurt", ("targeted",), Ability(spends_rewards=True), "itself"),
    "roar": Claim("fearsome roar", ("morale",), Ability(), "enemies", ethereal=True),
    "steadfast": _passes("steadies friends"),
    "tzunki": Claim("glory of tzunki", ("firing", "fight"), Ability(_TZUNKI)),
    "weaken-resolve": _unnerves("weaken resolve", "Weaken Resolve"),
    "winning": Claim("khorne engine", ("firing", "targeted", "fight"), _WINNING, "itself"),
}
GRANTING = frozenset(claim.granted_by for claim in CLAIMS.values())
