"""A scenario's reserves: who waits off the table, and who comes on with whom."""

from itertools import zip_longest

from core.game.state import CardInPlay, Game, Side
from core.rules.scenario import FIRST_ROLL, Reserves


def companies_of_support(side: Side) -> dict[CardInPlay, CardInPlay]:
    """Each support card's company: the one that it has joined, or the one above it in the list.

    A list with its several companies all in a row does not say, and its cards are left out.
    """
    found = {}
    for cards in side.armies.values():
        places = [place for place, card in enumerate(cards) if card.details.kind == "company"]
        is_grouped = len(places) == 1 or (bool(places) and places[-1] - places[0] >= len(places))
        for place, card in enumerate(cards):
            above = [cards[each] for each in places if each < place or len(places) == 1]
            if card.company:
                found[card] = card.company
            elif card.details.kind == "support" and is_grouped and above:
                found[card] = above[-1]
    return found


def unattached(side: Side) -> list[CardInPlay]:
    attached = companies_of_support(side)
    return [card for card in side.cards if card.details.kind == "support" and card not in attached]


def with_its_support(card: CardInPlay) -> list[CardInPlay]:
    attached = companies_of_support(card.side)
    return [card, *(each for each, company in attached.items() if company is card)]


def at_the_start(side: Side, reserves: Reserves) -> list[CardInPlay]:
    """The players may choose others. To begin with, a side's armies take turns to put one on."""
    of_each_army = (
        [card for card in cards if card.details.kind == "company"] for cards in side.armies.values()
    )
    companies = [card for turn in zip_longest(*of_each_army) for card in turn if card]
    late = [each for card in companies[reserves.companies :] for each in with_its_support(card)]
    return [card for card in side.cards if card in late or card.details.kind == "special"]


def is_waiting(card: CardInPlay) -> bool:
    return any(model.in_reserve and not model.condition.destroyed for model in card.models)


def to_roll_for(game: Game) -> list[CardInPlay]:
    """Support cards take no roll. Once all must arrive, those left behind are asked for too."""
    reserves = game.scenario.reserves
    if reserves is None or game.turn < FIRST_ROLL:
        return []
    due = []
    for side in game.sides:
        attached = companies_of_support(side)
        for card in filter(is_waiting, side.cards):
            follows = card in attached and is_waiting(attached[card])
            takes_a_roll = card.details.kind != "support" or reserves.need(game.turn) == 1
            if takes_a_roll and not follows and not game.ticked("reinforce", card.id):
                due.append(card)
    return due
