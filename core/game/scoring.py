"""Where a card stands by its casualties, and what that is worth to the enemy."""

from collections.abc import Set
from typing import NamedTuple

from core.game.state import CardInPlay, Game
from core.rules import victory


class Standing(NamedTuple):
    broken: bool
    wiped_out: bool
    worth: float


def to_break(card: CardInPlay) -> int:
    """How many more casualties break it."""
    return max(0, victory.breaks_at(card.details.break_point, len(card.models)) - card.lost)


def standing(game: Game, card: CardInPlay, among: Set[str] | None = None) -> Standing:
    """With `among`, only the casualties that have those ids are counted."""
    if not card.models:
        return Standing(False, False, 0)
    lost = card.lost
    if among is not None:
        lost = sum(model.condition.destroyed and model.id in among for model in card.models)
    broken = lost >= victory.breaks_at(card.details.break_point, len(card.models))
    wiped_out = lost == len(card.models)
    scorer = game.enemy(card.side).faction
    return Standing(
        broken, wiped_out, victory.card_worth(card.details.vp, broken, wiped_out, scorer)
    )
