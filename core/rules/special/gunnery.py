"""A weapon's rules as one way of firing, and the weapons that a card with no models has."""

from collections.abc import Set
from functools import lru_cache

from core.army.model import Card, Weapon
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.gunnery import PLAIN, Case, Gunnery
from core.factions.vocabulary.rule import Rule
from core.rules.special import rows

USUAL = Case()


def rows_of(weapon: Weapon) -> list[Rule]:
    found = (rows.named(rule.name) for rule in weapon.rules)
    return list(
        {row.name: row for row in found if row and (row.gunnery or row.against_structures)}.values()
    )


@lru_cache(maxsize=1024)
def of(weapon: Weapon) -> Gunnery:
    """Where two of its rows say the same kind of thing, the earlier has it."""
    every = [row.gunnery for row in rows_of(weapon) if row.gunnery]
    if not every:
        return PLAIN
    fields = zip(*every, PLAIN, strict=True)
    found = Gunnery(*(next(filter(None, values), values[-1]) for values in fields))
    return found if weapon.tsm_roll else found._replace(reach_for_tsm=0)


def case_for(gunnery: Gunnery, facts: Set[Fact], face: int = 0) -> Case:
    fitting = (each for each in gunnery.cases if not each.faces or face in each.faces)
    return next((each for each in fitting if each.when.holds(facts)), USUAL)


def row_of(card: Card) -> Rule | None:
    """The row that gives the card its attack."""
    found = (rows.named(rule.name) for rule in card.rules)
    return next((row for row in found if row and row.fires), None)


def weapons_of(card: Card) -> tuple[Weapon, ...]:
    row = row_of(card)
    return row.fires if row else ()
