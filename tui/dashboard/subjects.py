"""What an open prompt is about, so that its answer never lands on something else."""

from contextlib import suppress
from typing import NamedTuple

from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model


class SubjectChanged(Refused):
    def __init__(self, change: str) -> None:
        super().__init__(f"Another seat has changed this: {change}. Nothing was entered.")


class Subject(NamedTuple):
    unit: lookup.Unit
    struck: Model | None  # An attack on the unit would have struck this model.

    def change(self, game: Game) -> str:
        """How it has changed since the player saw it. Empty if it has not."""
        card, then = self.unit.card, self.struck
        now_there = game.cards.get(card.id)
        if now_there is None:
            return f"{card.label} has been taken away"
        if now_there is not card:
            return f"{card.label} has been replaced by {now_there.label}"
        now = lookup.struck(self.unit.models)
        if then and not (now and lookup.kind(now) == lookup.kind(then)):
            return f"{then.label} is {'destroyed' if then.condition.destroyed else 'not next'}"
        if now and not then:
            return f"{now.label} is back"
        return ""


def subjects_in(game: Game, text: str) -> list[Subject]:
    """Whatever the text names by an id."""
    found = []
    for word in filter(lookup.is_id, text.split()):
        with suppress(Refused):
            unit = lookup.find_unit(game, word)
            found.append(Subject(unit, lookup.struck(unit.models)))
    return found


def first_change(game: Game, subjects: list[Subject]) -> str:
    return next(filter(None, (subject.change(game) for subject in subjects)), "")
