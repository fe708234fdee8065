"""Who earned their points: each casualty, marker and titan's hit, credited to the card that did it.

Whatever has no known author among the enemy is counted apart, and never guessed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from core.game.events import Cause, ModelChanged
from core.game.state import UNHARMED, CardInPlay, Game, Model, Side
from core.rules.wounds import Condition
from core.text import tidy

NOBODY = ""
Shares = dict[str, float]  # These are by card id.


def _results_with(*effects: str) -> Callable[[Condition], int]:
    def count(condition: Condition) -> int:
        results = condition.results
        return sum(any(map(each.has, effects)) for each in results) if results else 0

    return count


# Some harm goes on working. Each of these causes is the doing of whoever left what is counted here.
_LINGERING: dict[Cause, Callable[[Condition], int]] = {
    "regeneration": lambda condition: condition.markers,
    "fire": lambda condition: condition.fires,
    "repair": _results_with("must repair"),
    "damage": _results_with("may snap", "bleeds"),
}


@dataclass
class Record:
    """A shared casualty counts in part, so that the records add up to the enemy's losses."""

    kills: float = 0
    points: float = 0
    markers: float = 0
    hits: float = 0  # These are on the parts of a template.
    victims: Counter[str] = field(default_factory=Counter)  # It alone destroyed these, by name.
    shared: Counter[str] = field(default_factory=Counter)  # Others had a part in these.
    worth: dict[str, float] = field(default_factory=dict)  # These are its points, by that name.

    def __bool__(self) -> bool:
        return bool(self.kills or self.markers or self.hits)


def count_text(number: float) -> str:
    """A shared kill is a fraction, which needs no more than one place."""
    return f"{tidy(round(number, 1)):,}"


def counted(number: float, what: str) -> str:
    return f"{count_text(number)} {what}{'' if count_text(number) == '1' else 's'}"


def points_of(model: Model) -> float:
    """By our ruling the models of a card share its cost equally, as no list prices them apart."""
    return model.card.details.points / len(model.card.models)


class Tally:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._killers: dict[str, Shares] = {}
        self._blame: dict[tuple[str, Cause], Shares] = defaultdict(dict)
        # The key is the side that gains, and a card of it or NOBODY.
        self._records: dict[tuple[int, str], Record] = defaultdict(Record)
        conditions: dict[str, Condition] = {}
        for change in game.changes.values():
            if model := game.models.get(change.model):
                self._note(model, conditions.get(model.id, UNHARMED), change)
                conditions[model.id] = change.condition
        for key, shares in self._killers.items():
            model = game.models[key]
            for author, share in shares.items():
                record, name = self._record(model, author), model.profile.name
                record.kills += share
                record.points += share * points_of(model)
                record.worth[name] = record.worth.get(name, 0) + share * points_of(model)
                (record.victims if len(shares) == 1 else record.shared)[name] += 1

    def of(self, card: CardInPlay) -> Record:
        return self._records[card.side.index, card.id]

    def uncredited(self, side: Side) -> Record:
        """What the enemy suffered, which no card of this side is known to have done."""
        return self._records[side.index, NOBODY]

    def killers(self, model: str) -> Shares:
        return self._killers.get(model, {})

    def killer(self, model: str) -> str:
        """The one card that destroyed it, or else NOBODY."""
        killers = self.killers(model)
        return next(iter(killers)) if len(killers) == 1 else NOBODY

    def ranked(self, side: Side) -> list[CardInPlay]:
        """The cards that did any harm, with the most points destroyed first."""

        def merit(card: CardInPlay) -> tuple[float, ...]:
            record = self.of(card)
            return record.points, record.kills, record.markers + record.hits

        return sorted(filter(self.of, side.cards), key=merit, reverse=True)

    def _record(self, victim: Model, author: str) -> Record:
        return self._records[1 - victim.side.index, author]

    def _authors(self, model: Model, change: ModelChanged) -> Shares:
        card = self._game.cards.get(change.by)
        if card and card.side is not model.side:
            return {card.id: 1}
        if not (blame := self._blame.get((model.id, change.cause))):
            return {NOBODY: 1}
        return {author: part / sum(blame.values()) for author, part in blame.items()}

    def _note(self, model: Model, before: Condition, change: ModelChanged) -> None:
        after = change.condition
        if not after.destroyed:
            self._killers.pop(model.id, None)
        elif not (before.destroyed or after.phased_out):
            self._killers[model.id] = self._authors(model, change)
        if not (before.markers or after.markers or before.hits or after.hits or after.fires):
            return
        authors = self._authors(model, change)
        if change.cause != "correction":
            hits = sum(each.hits for each in after.hits) - sum(each.hits for each in before.hits)
            for author, share in authors.items():
                record = self._record(model, author)
                record.markers += share * max(0, after.markers - before.markers)
                record.hits += share * max(0, hits)
        elif after.markers < before.markers:
            self._strike_out(model, 1 - after.markers / before.markers)
        for cause, count in _LINGERING.items():
            if (now := count(after)) or (model.id, cause) in self._blame:
                _share_out(self._blame[model.id, cause], count(before), now, authors)

    def _strike_out(self, model: Model, fraction: float) -> None:
        """Markers that a correction takes off were never dealt."""
        for author, markers in self._blame[model.id, "regeneration"].items():
            record = self._record(model, author)
            record.markers = max(0, round(record.markers - markers * fraction, 6))


def _share_out(blame: Shares, before: int, after: int, authors: Shares) -> None:
    """Nothing says whose marker healed, so by our ruling each author's lessen alike."""
    if not after:
        blame.clear()
    elif after < before:
        blame.update({author: part * after / before for author, part in blame.items()})
    elif after > before:
        for author, share in authors.items():
            blame[author] = blame.get(author, 0) + share * (after - before)
