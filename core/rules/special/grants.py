"""What a rule's name gives a model or a weapon.

Readers fill the fields from it, and the rules check them against it to say what is applied.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from core.army.abilities import has, with_abilities, without_ability, words_of
from core.army.model import MOST_PENETRATING, Profile
from core.rules.special.army_abilities import GIVEN_BY
from core.rules.special.names import canonical


class Grant(NamedTuple):
    abilities: tuple[str, ...] = ()
    model: tuple[tuple[str, str], ...] = ()  # These are fields, with values as players write them.
    weapon: tuple[tuple[str, int], ...] = ()


NOTHING = Grant()

# On a model, each of these abilities stands for that field on all of its weapons.
WEAPON_ABILITIES = {
    "anti-aircraft": ("anti_aircraft", True),
    "ignores cover": ("ignores_cover", True),
    "ignores shields": ("ignores_shields", True),
    "one shot": ("ammunition", 1),
}

_AMOUNTS_TO = {
    "always fires in first fire phase": ("fires first",),
    "always on first fire": ("fires first",),
    "artificial intelligence": ("fearless",),
    "battlesuits": ("bulky", "quickdraw"),
    "drones": ("fearless",),
    "greater daemons princes fearless create fear": ("creates fear", "daemonic", "fearless"),
    "harlequins daemon hunters": ("immune to chaos",),
    "harlequins holosuits": ("holosuit",),
    "harridan transport": ("transport 5",),
    "hell claws": ("combat penetrating 1", "extra combat die"),
    "jink": ("elite",),
    "khorne berserkers morale movement": ("fearless",),
    "kroot fieldcraft": ("fieldcraft",),
    "mycetic spores deep strike": ("deep strike",),
    "night scythe allowed passengers": ("cavalry transport", "transport 3"),
    "raging inferno": ("never outnumbered",),
    "robot": ("fearless",),
    "robotic": ("fearless",),
    "salamanders never give up": ("never give up",),
    "slann titan warp displacement fields": ("displacement field 3",),
    "squat close combat mastery hatred of orks": ("squat mastery",),
    "squat observation balloons": ("floater", "hard to hit", "independent"),
    "squats close combat mastery": ("squat mastery",),
    "true exodus slann morale": ("immune to chaos",),
    "two companies transport": ("company transport",),
    "waystone spirit": ("fearless",),
}
_ONLY_ON_CHARGE = (
    r"(?:gains )?hard to hit(?: rules?)?(?: only applies)? when(?: \w+ is)? on charge orders"
)
# 'Eldrad himself has a' introduces a model's own number. An aura's sentence is longer.
_OWN = r"(?:(?:\w+ )?(?:(?:him|her|it)self )?has (?:an? )?)?"
_MODEL_NUMBERS = {
    "wounds": r"wounds (\d+)|(\d+) wounds?",
    "void_shields": r"void shields? (\d+)|(\d+) void shields?",
    "power_fields": r"power fields? (\d+)|(\d+) power fields?|1?(d\d+(?: \d+)?) power fields?",
    "psychic_save": (
        r"psychic save (?:of )?(\d)|(\d) psychic save|(?:fixed )?(\d) (?:fixed )?save vs psychic"
    ),
}
_WEAPON_NUMBERS = {
    "penetrating": rf"pen(?:etrating)? ?([1-{MOST_PENETRATING}])",
    "ammunition": (
        r"(\d\d?) (?:shot|missile)s? per game|limited to (\d\d?) shots|(\d\d?)x one shot \w+"
    ),
}


@lru_cache(maxsize=4096)
def grant_of(name: str) -> Grant:
    words = words_of(name)
    ability = canonical(name)
    if words in GIVEN_BY:
        return Grant(GIVEN_BY[words])
    if ability in WEAPON_ABILITIES:
        return Grant(weapon=(WEAPON_ABILITIES[ability],))
    if ability == "glamour of slaanesh":
        return Grant((ability,), model=(("psychic_save", "4+"),))
    if ability:
        return Grant((ability,))
    if words in _AMOUNTS_TO:
        return Grant(_AMOUNTS_TO[words])
    if words.endswith("on charge orders") and re.fullmatch(_ONLY_ON_CHARGE, words):
        return Grant(("hard to hit on charge",))
    return _numbered(re.sub(r"^two(?= shots)", "2", words))


def _numbered(words: str) -> Grant:
    if not any(map(str.isdigit, words)):
        return NOTHING
    for field, form in _MODEL_NUMBERS.items():
        if found := re.fullmatch(f"{_OWN}(?:{form})", words):
            return Grant(model=((field, found[found.lastindex or 0].replace(" ", "+")),))
    for field, form in _WEAPON_NUMBERS.items():
        if found := re.fullmatch(form, words):
            return Grant(weapon=((field, int(found[found.lastindex or 0])),))
    return NOTHING


def reconciled(profile: Profile) -> Profile:
    """A catalogue's model, once the rules that qualify its save or one another are allowed for."""
    save = profile.save
    if has(profile, "hard to hit on charge"):
        profile = without_ability(profile, "hard to hit")
    if has(profile, "flyer") and has(profile, "skimmer"):
        # The catalogues file gyrocopters under Flyer, but they are Skimmers [Squats 11].
        kind = "skimmer" if profile.type == "flyer" else profile.type
        profile = replace(without_ability(profile, "flyer"), type=kind)
    if has(profile, "variable save"):
        # Its save is written as a pointer to the rule, which has now been understood.
        kept = (
            e for e in profile.unread if e.field != "save" or "power fields" not in words_of(e.text)
        )
        profile = replace(profile, unread=tuple(kept))
    if save is None:
        return profile
    # The profile prints these saves beside the rule that gives them, but each is rolled once.
    if has(profile, "displacement field") and save.fixed == 4:
        save = replace(save, fixed=None)
    if has(profile, "dodge") and save.close_combat == 5:
        save = replace(save, close_combat=None)
    # No source gives a Knight's shield a number, so we rule that it is the Knight's own save.
    shielded = any(words_of(rule.name) == "imperial knight ion shields" for rule in profile.rules)
    if shielded and (need := save.fixed or save.armour):
        profile = with_abilities(profile, [f"knight shield {need}"])
        save = replace(save, fixed=None)
    return replace(profile, save=save if save != type(save)() else None)
