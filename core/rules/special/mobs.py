"""An Ork clan's Mobs: its models of one type are one detachment, whatever their card [Orks 4]."""

import re
from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from core import factions
from core.army.abilities import has, words_of
from core.army.model import Army, Card, Profile, known_as

_NOT_ITS_TYPE = re.compile(
    r"^(?:goff|bad moon|deathskull|blood axe|evil sun|snakebite|extra)[sz]? (?:extra )?"
    r"|^wildboyz (?=nobz)| (?:mob|squadron)\b| \d+$",
    re.IGNORECASE,
)
_OTHER_SPELLINGS = {"Warbuggy": "Warbuggies", "Mad": "Madboyz"}
_A_CLAN = re.compile(r"\b(?:clan|kult|horde)\b")


@lru_cache(maxsize=1024)
def type_of(name: str) -> str:
    """Both 'Goff Boyz' and 'Goff Boyz Mob' are 'Boyz'."""
    bare = _NOT_ITS_TYPE.sub("", name)
    return _OTHER_SPELLINGS.get(bare, bare)


def are_one(first: str, second: str) -> bool:
    """A Kult of Speed has two Mobs of one type, which are numbered."""
    return type_of(first).casefold() == type_of(second).casefold()


def formed(army: Army) -> Army:
    """The army with each Ork's Mob written in. A game merges a clan's Mobs of one type."""
    hosts = {card.joins for card in army.cards}
    cards = (
        formed_card(card, army.faction, is_joined=number in hosts)
        for number, card in enumerate(army.cards, 1)
    )
    return replace(army, cards=tuple(cards))


def formed_card(card: Card, faction: str, is_joined: bool = False) -> Card:
    is_orkish = factions.named(card.ally or faction) is factions.ORKS
    if card.in_mobs or not (is_orkish and card.models) or card.pays != "broken":
        return card
    if card.kind == "special" and not (card.joins or is_joined):
        return card
    is_a_clan = is_joined or card.kind == "company" or _A_CLAN.search(words_of(known_as(card)))
    troops = [each for each in card.models if not has(each, "transport")] or list(card.models)
    if not is_a_clan and len(card.models) == 1 and card.size == 1 and card.kind != "support":
        return card
    sizes = Counter[str]()
    for each in troops:
        sizes[type_of(known_as(each))] += each.count
    commonest = sizes.most_common(1)[0][0]

    def mob_of(profile: Profile) -> str:
        own, named = type_of(known_as(profile)), profile.detachment
        if named:
            # A name of the player's own is kept.
            number = named[len(named.rstrip(" 0123456789")) :]
            return f"{own} Mob{number}" if are_one(named, own) else named
        if not is_a_clan:
            return f"{commonest} Mob"  # A Kaptin stays with his boyz.
        if profile not in troops:
            # A clan's own transports are in the Mob that they carry [Orks 34].
            own = next((each for each in sizes if own.startswith(f"{each} ")), commonest)
        return f"{own} Mob"

    models = tuple(replace(each, detachment=mob_of(each)) for each in card.models)
    return replace(card, models=models, in_mobs=True)
