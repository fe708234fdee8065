"""A Land Train or a Hellworm, whose engine and cars share their void shields [Squats 13]."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.army.abilities import has, number_of, with_abilities, without_ability, words_of
from core.army.model import Army, Profile, known_as

ABILITY = "train shields"


def _is_a_car(profile: Profile) -> bool:
    return bool(re.search(r"\bbattlecars?\b", words_of(known_as(profile))))


def trains(cards: Sequence[Iterable[Profile]]) -> list[list[int]]:
    """The places of each train's cards.

    By our ruling, a card of cars belongs to the engine of its kind that is listed last before it,
    or else to the first.
    """
    engines: dict[str, list[int]] = {}
    cars: list[tuple[str, int]] = []
    for place, models in enumerate(cards):
        if parts := [each for each in models if has(each, ABILITY)]:
            kind = "hellworm" if "hellworm" in words_of(known_as(parts[0])) else "land train"
            if all(map(_is_a_car, parts)):
                cars.append((kind, place))
            else:
                engines.setdefault(kind, []).append(place)
    found = {place: [place] for places in engines.values() for place in places}
    for kind, place in cars:
        own = engines.get(kind, [place])
        engine = max((each for each in own if each < place), default=own[0])
        found.setdefault(engine, []).append(place)
    return list(found.values())


def _own_shields(profile: Profile) -> int:
    return (number_of(profile, ABILITY) or profile.void_shields) if has(profile, ABILITY) else 0


def _sharing(profile: Profile, total: int) -> Profile:
    if not (own := _own_shields(profile)):
        return profile
    counted = with_abilities(without_ability(profile, ABILITY), [f"{ABILITY} {own}"])
    return replace(counted, void_shields=total)


def coupled(army: Army) -> Army:
    """Each part of a train has all of the train's shields, and remembers how many are its own."""
    cards = list(army.cards)
    for places in trains([card.models for card in cards]):
        total = sum(_own_shields(e) * e.count for place in places for e in cards[place].models)
        for place in places:
            models = tuple(_sharing(each, total) for each in cards[place].models)
            cards[place] = replace(cards[place], models=models)
    return replace(army, cards=tuple(cards))
