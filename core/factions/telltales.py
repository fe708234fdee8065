"""The factions that score in their own way, as the names of their cards give them away."""

from itertools import pairwise
from typing import NamedTuple

from core.army.abilities import words_of
from core.army.model import Army, Card, known_as

# No other faction's catalogue has a card or a model with one of these words, or pairs, in its name.
_WORDS = {
    "tyranids": (
        "tyranid biovore brooder carnifex dactylis dominatrix exocrine gargoyle genestealer "
        "harridan haruspex hierodule hierophant hormagaunt lictor malefactor mycetic ravener "
        "razorfex ripper termagant termagaunt trygon zoanthrope zoat "
        "hive-queen hive-tyrant winged-tyrant"
    ),
    "necrons": (
        "necron abattoir acanthrite canoptek cryptek ctan deathmark flayed immortal monolith "
        "obelisk pariah pylon scarab seraptek tesseract triarch warbarque destroyer-eques "
        "doom-scythe night-scythe night-shroud tomb-blade tomb-golem tomb-warden"
    ),
}
_FACTIONS = {
    word + ending: faction
    for faction, words in _WORDS.items()
    for word in words.split()
    for ending in ("", "s", "es")
}


class Telltale(NamedTuple):
    faction: str
    card: str
    is_plain: bool  # At least half of the cards are theirs, and none is the other faction's.


def _faction_of(card: Card) -> str:
    words = words_of(" ".join([known_as(card), *map(known_as, card.models)])).split()
    names = [*words, *map("-".join, pairwise(words))]
    return next(filter(None, map(_FACTIONS.get, names)), "")


def telltale(army: Army) -> Telltale | None:
    """What the cards say of an army that names no faction."""
    own = [] if army.faction else [card for card in army.cards if not card.ally]
    told = [(faction, card.name) for card in own if (faction := _faction_of(card))]
    if not told:
        return None
    is_plain = 2 * len(told) >= len(own) and len({faction for faction, _ in told}) == 1
    return Telltale(*told[0], is_plain)
