"""Several armies as one side."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from core.army.model import Army, Card, check_size
from core.errors import Refused
from core.text import LONGEST_NAME

MOST_ALLIES = 5
NO_FACTION = "unknown"


def allied(army: Army, allies: Sequence[Army]) -> Army:
    """The allies' cards follow the army's own. Each keeps its army's name, faction and rules."""
    if len(allies) > MOST_ALLIES:
        raise Refused(f"a side has at most {MOST_ALLIES} allied armies")
    for ally in allies:
        army = _with_ally(army, _with_templates_apart(ally, army))
    check_size(army.size, len(army.cards))
    return army


def _with_ally(army: Army, ally: Army) -> Army:
    if not ally.cards:
        raise Refused(f"the ally {ally.name} has no cards")
    name = _unused(ally.name, [army.name, *(card.army for card in army.cards)])

    def brought(card: Card) -> Card:
        faction = card.ally or ally.faction
        return replace(
            card,
            army=name,
            ally="" if faction == army.faction else faction or NO_FACTION,
            joins=card.joins and card.joins + len(army.cards),
            rules=tuple(dict.fromkeys([*card.rules, *(() if card.ally else ally.rules)])),
        )

    return replace(
        army,
        cards=(*army.cards, *map(brought, ally.cards)),
        unread=tuple(dict.fromkeys([*army.unread, *ally.unread])),
        templates=(*army.templates, *(new for new in ally.templates if new not in army.templates)),
        limit=None,
    )


def _with_templates_apart(ally: Army, army: Army) -> Army:
    """Two players' own templates may differ and yet have one name."""
    taken = [each.name for each in (*army.templates, *ally.templates)]
    clashes = {each.name for each in army.templates if each not in ally.templates}
    names = {
        each.name: _unused(each.name, taken) for each in ally.templates if each.name in clashes
    }
    if not names:
        return ally
    cards = []
    for card in ally.cards:
        models = (replace(m, template=names.get(m.template, m.template)) for m in card.models)
        cards.append(replace(card, models=tuple(models)))
    templates = (replace(each, name=names.get(each.name, each.name)) for each in ally.templates)
    return replace(ally, cards=tuple(cards), templates=tuple(templates))


def _unused(name: str, taken: Sequence[str]) -> str:
    folded = {each.casefold() for each in taken}
    numbered = (f"{name[: LONGEST_NAME - 3]} {number}" for number in count(2))
    if name.casefold() not in folded:
        return name
    return next(each for each in numbered if each.casefold() not in folded)
