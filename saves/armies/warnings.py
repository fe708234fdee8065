"""What a reader could not understand: kept as text, listed once, and mended by the player."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from core import factions
from core.army import usual_vp
from core.army.model import TYPES, Army, Card, Profile, Unread
from core.errors import Refused
from core.factions import telltales
from core.notation.fields import (
    CARD_KEYS,
    PROFILE_KEYS,
    regeneration,
    victory_points,
    with_card_field,
    with_field,
    with_printed_morale,
)
from core.notation.weapon_text import with_weapon
from core.rules.special import companies
from core.rules.special.names import mistaken_for, spelt
from core.text import clean, either, plain, plural, quoted, tidy

LONGEST_TEXT = 300
MOST_HOSTS = 4
NEAR_MISS = "near miss"  # No game begins while a card has an unread of this field.


class ArmyWarning(NamedTuple):
    card: int | None  # This is its place in the army, or None for the whole army.
    model: str
    unread: Unread
    message: str
    hosts: tuple[int, ...] = ()  # A card that has yet to join one may join these, by number.


def unread(field: str, text: str) -> Unread:
    return Unread(field, clean(text[:LONGEST_TEXT]))


def with_faction_of_its_cards(army: Army) -> Army:
    """For the forms of list in which a player may never think to name a faction."""
    told = telltales.telltale(army)
    if not (told and told.is_plain):
        return army
    said = f"it names no faction, and is read as {told.faction} from its cards"
    return replace(army, faction=told.faction, unread=(*army.unread, unread("faction", said)))


def near_misses(army: Army) -> list[str]:
    return [item.text for card in army.cards for item in card.unread if item.field == NEAR_MISS]


def near_misses_accepted(army: Army) -> Army:
    """They stay as plain warnings."""

    def accepted(item: Unread) -> Unread:
        return Unread("rule", item.text) if item.field == NEAR_MISS else item

    cards = (replace(card, unread=tuple(map(accepted, card.unread))) for card in army.cards)
    return replace(army, cards=tuple(cards))


def over_its_limit(points: float, limit: float | None) -> str:
    if limit is None or round(points, 4) <= limit:
        return ""
    return f"its cards come to {tidy(points)} points, which is over its limit of {tidy(limit)}"


def keep(profile: Profile, field: str, text: str) -> Profile:
    item = unread(field, text)
    return profile if item in profile.unread else replace(profile, unread=(*profile.unread, item))


def read_or_keep(profile: Profile, field: str, text: str) -> Profile:
    try:
        return with_field(profile, field, text)
    except Refused:
        return keep(profile, field, text)


def _says(item: Unread) -> str:
    if item.field in ("rule", "choice", "total", "faction", NEAR_MISS):
        return item.text
    if item.field == "weapon rule":
        return f"the rule {quoted(item.text)} does not say which weapon has it: not applied"
    if not item.text:
        return f"its {item.field.replace('_', ' ')} is blank"
    return f"{item.field.replace('_', ' ')} {quoted(item.text)} is not understood"


def warnings_of(army: Army) -> list[ArmyWarning]:
    found = [ArmyWarning(None, "", item, f"{army.name}: {_says(item)}") for item in army.unread]
    if near := factions.mistaken_for(army.faction):
        message = (
            f"{army.name}: the faction {quoted(army.faction)} does not score as {near.name} do"
        )
        found.append(ArmyWarning(None, "", Unread("faction", army.faction), message))
    if told := telltales.telltale(army):
        message = (
            f"{army.name}: it names no faction, so it scores objectives, but "
            f"{quoted(told.card)} looks like a card of the {told.faction}, who do not"
        )
        found.append(ArmyWarning(None, "", Unread("faction", ""), message))
    if over := over_its_limit(army.points, army.limit):
        found.append(ArmyWarning(None, "", Unread("limit", over), f"{army.name}: {over}"))
    for place, card in enumerate(army.cards):
        where = f"card {place + 1} ({card.name})"
        found += [ArmyWarning(place, "", item, f"{where}: {_says(item)}") for item in card.unread]
        if card.pays.startswith("leader") and not any(each.leader for each in card.models):
            item = Unread("rule", "it pays for its leader, but no model has leader = true")
            found.append(ArmyWarning(place, "", item, f"{where}: {item.text}"))
        if not card.models and not card.unread and card.pays != "used":
            item = Unread("rule", "it has no models, so it can never break")
            found.append(ArmyWarning(place, "", item, f"{where}: {item.text}"))
        if card.break_point and 0 < card.size < card.break_point:
            item = Unread("break_point", str(card.break_point))
            message = (
                f"{where}: break point {item.text} is more than its {plural(card.size, 'model')}"
            )
            found.append(ArmyWarning(place, "", item, message))
        if (slip := usual_vp.about_vp(card)) and not any(e.field == "vp" for e in card.unread):
            found.append(ArmyWarning(place, "", Unread("worth", slip), f"{where}: {slip}"))
        for profile in card.models:
            model = where if profile.name == card.name else f"{where}, {profile.name}"
            odd = () if profile.type in TYPES else (Unread("type", profile.type),)
            for item in (*profile.unread, *odd):
                found.append(ArmyWarning(place, profile.name, item, f"{model}: {_says(item)}"))
            for name in profile.abilities:
                if meant := mistaken_for(name):
                    message = f"{model}: {quoted(name)} is not applied: did you mean '{meant}'?"
                    found.append(ArmyWarning(place, profile.name, Unread("ability", name), message))
    found += [_about_joining(army, opening) for opening in companies.openings(army)]
    return list(dict.fromkeys(found))


def _about_joining(army: Army, opening: companies.Opening) -> ArmyWarning:
    hosts = [f"{number} ({army.cards[number - 1].name})" for number in opening.hosts[:MOST_HOSTS]]
    if len(opening.hosts) > MOST_HOSTS:
        hosts.append("another")
    says = "should join a company, but none here may take it: it breaks and pays alone"
    if hosts:
        says = f"may join card {either(hosts)}: until you say which, it breaks and pays alone"
    message = f"card {opening.card} ({army.cards[opening.card - 1].name}): it {says}"
    return ArmyWarning(opening.card - 1, "", Unread("joins", ""), message, opening.hosts)


def advice(warning: ArmyWarning) -> str:
    """What to type to mend it. Empty if it can only be dismissed."""
    field = warning.unread.field
    if field in ("weapon", "weapon rule"):
        return "the weapon, as in Lascannon: 2d 5+ (-1)"
    if field == "worth":
        return "the card's VP, or its points as in 300 pts"
    if field == "rule" and "regenerat" in warning.unread.text.casefold():
        return "the models that it covers and their number, as in Terminators 5+"
    if field in (*PROFILE_KEYS, *CARD_KEYS, "faction", "ability") and field != "joins":
        return f"the {field.replace('_', ' ')}"
    return ""


def mend(army: Army, warning: ArmyWarning, text: str) -> Army:
    """The army with the player's reading of the warning. No text dismisses it."""
    item = warning.unread
    if item.field == "faction":
        faction = clean(text).casefold() or army.faction
        return replace(army, faction=faction, unread=_without(army.unread, item))
    if warning.card is None:
        army = replace(army, unread=_without(army.unread, item))
    cards = list(army.cards)
    for place in range(len(cards)) if warning.card is None else [warning.card]:
        cards[place] = _mend_card(cards[place], warning, text)
    if (
        text
        and item.field == "rule"
        and all(new.models == old.models for new, old in zip(cards, army.cards, strict=True))
    ):
        raise Refused(f"{quoted(text)} names no model here: type {advice(warning)}")
    return replace(army, cards=tuple(cards))


def _without(items: tuple[Unread, ...], gone: Unread) -> tuple[Unread, ...]:
    return tuple(item for item in items if item != gone)


def _mend_card(card: Card, warning: ArmyWarning, text: str) -> Card:
    item = warning.unread
    if text and item.field == "worth":
        if re.search(r"(?:pts?|points)\.?$", plain(text)):
            return with_card_field(card, "points", text)
        return usual_vp.with_worth(card, victory_points(text))
    if text and item.field in CARD_KEYS and not warning.model:
        card = with_card_field(card, item.field, text)
    models = []
    for profile in card.models:
        if item.field == "rule" and text:
            profile = _regenerating(profile, text)
        if profile.name == warning.model:
            profile = replace(profile, unread=_without(profile.unread, item))
            if text and item.field in ("weapon", "weapon rule"):
                profile = with_weapon(profile, text)
            elif text and item.field == "ability":
                kept = (name for name in profile.abilities if name != item.text)
                others = [spelt(profile, name) for name in kept]
                profile = with_field(profile, "abilities", ", ".join([*others, text]))
            elif text and item.field in PROFILE_KEYS:
                profile = with_field(profile, item.field, text)
                if item.field == "morale":
                    profile = with_printed_morale(profile, text)
        models.append(profile)
    return replace(card, models=tuple(models), unread=_without(card.unread, item))


def _regenerating(profile: Profile, text: str) -> Profile:
    names, _, need = clean(text).casefold().rpartition(" ")
    beginnings = tuple(filter(None, map(str.strip, names.split(","))))
    if profile.name.casefold().startswith(beginnings):
        return replace(profile, regeneration=regeneration(need))
    return profile
