"""Where a card stands by its casualties, and what that is worth to the enemy."""

from collections.abc import Callable, Set
from typing import NamedTuple

from msgspec.structs import replace

from core.game.state import CardInPlay, Game, Model
from core.rules import victory
from core.rules.special import companies

IsLost = Callable[[Model], bool]


class Standing(NamedTuple):
    broken: bool
    wiped_out: bool
    worth: float


def _is_casualty(model: Model) -> bool:
    """To phase out is the result of breaking, so it is no cause of it."""
    return model.condition.destroyed and not model.condition.phased_out


def _pays_apart(model: Model) -> bool:
    return model.profile.own_vp is not None or model.card.details.pays == "each"


def _counted(card: CardInPlay) -> list[Model]:
    """The models that count towards its break point."""
    return [model for model in card.models if not _pays_apart(model)]


def break_point(card: CardInPlay) -> int:
    """That of its whole group, if it has joined another card or been joined."""
    company, *joined = card.group
    total = victory.breaks_at(company.details.break_point, len(_counted(company)))
    for each in joined:
        models = tuple(replace(model.profile, count=1) for model in _counted(each))
        total += companies.added_break_point(replace(each.details, models=models))
    return min(total, sum(len(_counted(each)) for each in card.group))


def leaders(card: CardInPlay) -> list[Model]:
    if card.details.pays not in ("leader", "leader-or-followers"):
        return []
    return [model for model in card.models if model.profile.leader]


def to_break(card: CardInPlay, is_lost: IsLost = _is_casualty) -> int:
    """How many more casualties break it, at the fewest."""

    def left(models: list[Model]) -> int:
        return sum(not is_lost(model) for model in models)

    if its_leaders := leaders(card):
        followers = [model for model in _counted(card) if not model.profile.leader]
        if card.details.pays == "leader-or-followers" and followers:
            return min(left(its_leaders), left(followers))
        return left(its_leaders)
    counted = [model for each in card.group for model in _counted(each)]
    if not counted:
        return left(card.models)
    return max(0, break_point(card) - (len(counted) - left(counted)))


def share(model: Model) -> float:
    """What a model that pays apart is worth: its own VP, or else a like share of what is left."""
    if model.profile.own_vp is not None:
        return model.profile.own_vp
    card = model.card
    own = [each.profile.own_vp for each in card.models if each.profile.own_vp is not None]
    return max(0, card.details.vp - sum(own)) / (len(card.models) - len(own))


def standing(game: Game, card: CardInPlay, among: Set[str] | None = None) -> Standing:
    """With `among`, only the casualties and used cards that have those ids are counted."""

    def is_gone(model: Model) -> bool:
        return model.condition.destroyed and (among is None or model.id in among)

    details, scorer = card.details, game.enemy(card.side).faction
    everyone = [model for each in card.group for model in each.models]
    wiped_out = bool(everyone) and all(map(is_gone, everyone))
    pays = game.scenario.casualties
    if details.pays == "used":
        used = pays and card.used and (among is None or card.id in among)
        return Standing(wiped_out, wiped_out, details.vp if used else 0)
    if not everyone:
        return Standing(False, False, 0)
    broken = to_break(card, lambda model: is_gone(model) and _is_casualty(model)) == 0
    apart = sum(share(model) for model in card.models if _pays_apart(model) and is_gone(model))
    worth = victory.model_worth(apart, scorer)
    if details.pays != "each":
        worth += victory.card_worth(details, broken, wiped_out, card.faction, scorer)
    return Standing(broken, wiped_out and broken, round(worth, 4) if pays else 0)
