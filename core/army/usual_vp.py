"""VP that look like a slip of the pen, since a card pays about one for each 100 points."""

from msgspec.structs import replace

from core.army.abilities import words_of
from core.army.model import Card
from core.text import tidy

POINTS_FOR_A_VP = 100
MOST_USUAL_VP = 40  # No card in the books pays more.
_MOST_FREE_MODELS = 6


def worth(card: Card) -> float:
    """All that the card pays, with its models' own VP."""
    own = _own_vp(card)
    if card.pays != "each":
        return card.vp + own
    return own if _all_have_own_vp(card) else max(own, card.vp)


def _own_vp(card: Card) -> float:
    return sum((profile.own_vp or 0) * profile.count for profile in card.models)


def _all_have_own_vp(card: Card) -> bool:
    return bool(card.models) and all(profile.own_vp is not None for profile in card.models)


def usual_for(card: Card) -> int:
    return max(1, int(card.points / POINTS_FOR_A_VP + 0.5))


def about_vp(card: Card) -> str:
    """Why the card's VP look wrong, or nothing.

    The books round up, and stubborn troops such as Squats and Necrons pay up to half as much
    again, so there is more room above than below.
    """
    vp, usual = worth(card), card.points / POINTS_FOR_A_VP
    is_high = vp > 1.5 * usual + 2
    is_low = vp <= min(usual * 2 / 3, usual - 1.5)
    if not card.points:
        return _with_no_points(card, vp)
    if not (is_high or is_low):
        return ""
    if is_low and any(words_of(rule.name) == "martyrs" for rule in card.rules):
        return ""
    return (
        f"{tidy(vp)} VP for {tidy(card.points)} points may be a slip: "
        f"about {usual_for(card)} is usual"
    )


def _with_no_points(card: Card, vp: float) -> str:
    if vp > MOST_USUAL_VP:
        return f"{tidy(vp)} VP may be a slip: points are written as in '{tidy(vp)} pts'"
    # A free card is a character or a few stands, and its kind is seldom given.
    if not vp and card.kind in ("company", "support") and card.size > _MOST_FREE_MODELS:
        return "0 VP for 0 points may be a slip: a card of this size is seldom free"
    return ""


def with_worth(card: Card, vp: float) -> Card:
    """The card paying so much in all. Its models' own VP change only if they must."""
    own = _own_vp(card)
    models = card.models
    if own > vp or (card.pays == "each" and _all_have_own_vp(card)):
        models = tuple(
            replace(each, own_vp=round(each.own_vp * vp / own, 4) if own else None)
            if each.own_vp is not None
            else each
            for each in models
        )
    return replace(card, models=models, vp=vp if card.pays == "each" else max(vp - own, 0))
