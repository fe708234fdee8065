"""Rules of a whole force, or of a Chaos Power, that give some of its models an ability."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from core.army.abilities import has, with_abilities, without_ability, without_number, words_of
from core.army.model import Card, Profile, Rule
from core.rules.special.grants import grant_of


class _Cover(NamedTuple):
    """The models that a force's rule is for."""

    infantry_only: bool = False
    but_not: str = ""  # This pattern finds the names of those in its list who are of another kind.


_NOT_SISTERS = (
    "grey knight|inquisitor|mechanicus|arbit|flagellant|confessor|assassin|martyr|militia"
    "|missionary|preacher|rocket squad|zealot"
)
_COVERS = {
    "hatred of chaos": _Cover(infantry_only=True, but_not=_NOT_SISTERS),
    "salamanders never give up": _Cover(),
    "squats close combat mastery": _Cover(infantry_only=True, but_not="ratling|zutik sniper|robot"),
    "true exodus slann morale": _Cover(),
}
# These rules of a card are for its models, though they be of several kinds.
_CARD_COVERS = {
    "catachan devils jungle skills": _Cover(),
    "chaos reward cards": _Cover(),
    "drop pods": _Cover(but_not="^(?!.*pod)"),
    "harlequins blessed": _Cover(infantry_only=True),
    "martyrs": _Cover(infantry_only=True),
    "world eaters chaos reward blood rage of khorne": _Cover(),
}
_WEAKER_MASTERY = "Commercial World Clan : Decreased CC Mastery"
# Some programs leave a force's rules out of its roster, so these are known by the force's name.
_BY_FORCE_NAME = {
    "commercial world": _WEAKER_MASTERY,
    "exodus slann": "True & Exodus Slann Morale",
    "salamanders": "Salamanders - Never Give Up",
    "sisters of battle": "Hatred of Chaos",
    "squat brotherhood": "Squats : Close Combat Mastery",
    "true slann": "True & Exodus Slann Morale",
}


def with_implied(force_name: str, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """A force's rules, and those of the ones above that its file has left out."""
    names = {words_of(rule.name) for rule in rules}
    implied = (name for force, name in _BY_FORCE_NAME.items() if force in words_of(force_name))
    return (*rules, *(Rule(name) for name in implied if words_of(name) not in names))


def in_force(card: Card, rules: Iterable[Rule], faction: str) -> Card:
    """The card with what its force and its faction give its models."""
    card = _with_its_own_rules(card)
    names = [words_of(rule.name) for rule in rules]
    models = tuple(_model_in_force(profile, names, faction) for profile in card.models)
    return replace(card, models=models)


def _with_its_own_rules(card: Card) -> Card:
    models = card.models
    for rule in card.rules:
        cover = _CARD_COVERS.get(without_number(words_of(rule.name)))
        if cover is not None:
            given = grant_of(rule.name).abilities
            models = tuple(
                with_abilities(each, given) if _is_covered(each, cover) else each for each in models
            )
    return replace(card, models=tuple(map(_firing_once, models)))


def _firing_once(profile: Profile) -> Profile:
    """A Deathwind pod fires as it lands, and never again."""
    is_deathwind = has(profile, "drop pod") and "deathwind" in words_of(profile.name)
    return with_abilities(profile, ["one shot"]) if is_deathwind else profile


def _model_in_force(profile: Profile, rule_names: list[str], faction: str) -> Profile:
    for name in rule_names:
        if name in _COVERS and _is_covered(profile, _COVERS[name]):
            profile = with_abilities(profile, grant_of(name).abilities)
    if words_of(_WEAKER_MASTERY) in rule_names or "shortbeard" in words_of(profile.name):
        profile = without_ability(profile, "squat mastery")
    # A test that any Chaos unit causes fails on a 1 [Chaos 4].
    if faction == "chaos" and (has(profile, "fear") or has(profile, "terror")):
        profile = with_abilities(profile, ["daemonic"])
    return profile


def _is_covered(profile: Profile, cover: _Cover) -> bool:
    if cover.infantry_only and profile.type != "infantry":
        return False
    return not (cover.but_not and re.search(cover.but_not, words_of(profile.name)))


def with_patron(card: Card, labels: Iterable[str]) -> Card:
    """A Daemon Engine has the gift of the Power that its card's name or categories give."""
    patron = words_of(" ".join(labels)).split()
    models = []
    for profile in card.models:
        if any(words_of(rule.name) == "daemon engines" for rule in (*card.rules, *profile.rules)):
            if "nurgle" in patron:
                profile = with_abilities(profile, ["never outnumbered"])
            elif "khorne" in patron:
                profile = with_abilities(profile, ["khorne engine"])
            elif "slaanesh" in patron:
                profile = with_abilities(profile, ["glamour of slaanesh"])
                profile = replace(profile, psychic_save=profile.psychic_save or 4)
        models.append(profile)
    return replace(card, models=tuple(models))
