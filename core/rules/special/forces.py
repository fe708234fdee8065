"""Hands the rules of a force, a card or a Chaos Power to the models that they cover."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from core import factions
from core.army.abilities import with_abilities, without_ability, words_of
from core.army.model import Card, Profile, Rule
from core.factions.vocabulary.conditions import Models
from core.rules.special import rows
from core.rules.special.grants import grant_of


def with_implied(force_name: str, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """A force's rules, and those that its name implies. Some programs leave them out."""
    names, force = {words_of(rule.name) for rule in rules}, words_of(force_name)
    implied = (row.name for row in rows.every() if any(each in force for each in row.forces))
    return (*rules, *(Rule(name) for name in implied if words_of(name) not in names))


@cache
def _innate(faction: factions.Faction) -> list[tuple[str, Models]]:
    return [
        (row.name, row.innate)
        for row in rows.every()
        if row.innate and row.faction in (None, faction)
    ]


def in_force(card: Card, rules: Iterable[Rule], faction: str) -> Card:
    """The card with what its own rules, its force and its faction give its models."""
    named = ((rule.name, rows.named(rule.name)) for rule in (*card.rules, *rules))
    covers = [(name, row.covers) for name, row in named if row and row.covers]
    covers += _innate(factions.named(faction))
    return replace(card, models=tuple(_covered(profile, covers) for profile in card.models))


def _covered(profile: Profile, covers: list[tuple[str, Models]]) -> Profile:
    taken: list[str] = []
    for name, models in covers:
        if models.include(profile) and (row := rows.named(name)):
            profile = with_abilities(profile, grant_of(name).abilities)
            taken += row.takes_away
            if row.effect_with(0).in_place_of_tests:
                # Its Morale is written as a pointer to this rule.
                kept = (each for each in profile.unread if each.field != "morale")
                profile = replace(profile, unread=tuple(kept))
            if row.regenerates_on and not profile.regeneration:
                profile = replace(profile, regeneration=row.regenerates_on)
    for ability in taken:
        profile = without_ability(profile, ability)
    return profile


def with_patron(card: Card, labels: Iterable[str]) -> Card:
    """A Daemon Engine has the gift of the Power that its card's name or categories give."""
    words = words_of(" ".join(labels)).split()
    models = []
    for profile in card.models:
        for row in filter(None, (rows.named(rule.name) for rule in (*card.rules, *profile.rules))):
            if gift := next((gift for power, gift in row.by_patron.items() if power in words), ""):
                profile = _with_gift(profile, gift)
        models.append(profile)
    return replace(card, models=tuple(models))


def _with_gift(profile: Profile, ability: str) -> Profile:
    if psychic_save := dict(grant_of(ability).model).get("psychic_save"):
        profile = replace(profile, psychic_save=profile.psychic_save or int(psychic_save[0]))
    return with_abilities(profile, [ability])
