"""Joins an army's support cards to their companies, as it is read and as the player answers."""

from msgspec.structs import replace

from core.army.model import Army, Card, Unread
from core.rules.special import companies
from core.text import plural


def settled(army: Army) -> Army:
    """The army with each card joined that has only one company to join."""
    companies.check_joins(army.cards)
    cards = list(army.cards)
    for opening in companies.openings(army):
        if opening.obvious:
            cards[opening.card - 1] = _joining(cards[opening.card - 1], opening.obvious)
    return companies.without_the_replaced(replace(army, cards=tuple(cards)))


def joined(army: Army, number: int, host: int) -> Army:
    """The army with the card of that number joined to another, or to 0 to stand alone."""
    cards = list(army.cards)
    cards[number - 1] = _joining(cards[number - 1], host)
    companies.check_joins(tuple(cards))
    return companies.without_the_replaced(replace(army, cards=tuple(cards)))


def all_apart(army: Army) -> Army:
    """A whole catalogue is no army list, so its cards stand alone, with one warning for all."""
    numbers = {opening.card for opening in companies.openings(army)}
    if not numbers:
        return army
    cards = tuple(
        _joining(card, 0) if number in numbers else card
        for number, card in enumerate(army.cards, 1)
    )
    text = f"a whole catalogue joins nothing: {plural(len(numbers), 'card')} left to stand alone"
    return replace(army, cards=cards, unread=(*army.unread, Unread("rule", text)))


def _joining(card: Card, host: int) -> Card:
    if not host:
        return replace(card, joins=0)
    return replace(card, joins=host, break_point=companies.added_break_point(card))
