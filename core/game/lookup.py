"""From an id or a name to the models that it means."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from core.errors import Refused
from core.game.log import Who
from core.game.state import CardInPlay, Detachment, Game, Model, Side
from core.rules.special import abilities, mobs
from core.text import either, folded, nearest, quoted

_ID = re.compile(r"([ab])(\d{1,6})(?:\.(\d{1,6})(?:-(\d{1,6}))?|/(\d{1,6}))?", re.ASCII)


class Unit(NamedTuple):
    """All of a card, a detachment, a group, or a single model. Only a Mob spans cards."""

    card: CardInPlay
    models: list[Model]
    whole: CardInPlay | Detachment | None = None  # It is None if models were named.

    @property
    def label(self) -> str:
        return self.who.label

    @property
    def who(self) -> Who:
        return (self.whole or self.models[0]).who


def is_id(word: str) -> bool:
    return _ID.fullmatch(word.casefold()) is not None


def side_named(game: Game, name: str) -> Side | None:
    fits = [side for side in game.sides if side.letter == name.casefold()]
    fits = fits or [side for side in game.sides if folded(side.name) == folded(name)]
    return fits[0] if len(fits) == 1 else None


def find_side(game: Game, name: str) -> Side:
    if side := side_named(game, name):
        return side
    first, second = game.sides
    raise Refused(f"{quoted(name)} is no army: use a ({first.name}) or b ({second.name})")


def find_unit(game: Game, name: str) -> Unit:
    wanted = folded(name)
    found = _ID.fullmatch(name.casefold())
    if found and (card := game.cards.get(f"{found[1]}{int(found[2])}")):
        return _by_id(card, found)
    for search in (_models_named, _card_named):
        for fits in (wanted.__eq__, lambda other: bool(wanted) and other.startswith(wanted)):
            if unit := search(game, name, fits):
                return unit
    if found:
        side = find_side(game, found[1])
        removed = 0 < int(found[2]) <= side.last_number
        why = "it was removed" if removed else f"that army has {len(side.cards)}"
        raise Refused(f"there is no card {found[1]}{found[2]}: {why}")
    near = nearest(name, {model.profile.name for model in game.models.values()})
    advice = f"did you mean '{near}'?" if near else "give a name, or an id such as a1.1"
    raise Refused(f"no model is called {quoted(name)}: {advice}")


def _by_id(card: CardInPlay, found: re.Match[str]) -> Unit:
    if found[5]:
        for detachment in card.detachments:
            if detachment.id == f"{card.id}/{int(found[5])}":
                return Unit(card, detachment.models, detachment)
        if card.models and not card.detachments:
            mob = card.models[0].detachment
            raise Refused(f"there is no {found[0]}: {card.label} is part of {mob.label}")
        raise Refused(f"there is no {found[0]}: {card.label} has {len(card.detachments)}")
    if not found[3]:
        return Unit(card, card.models, card)
    first, last = int(found[3]), int(found[4] or found[3])
    if not 1 <= first <= last <= len(card.models):
        raise Refused(f"there is no model {found[0]}: {card.label} has {len(card.models)}")
    return Unit(card, card.models[first - 1 : last])


def _models_named(game: Game, name: str, fits: Callable[[str], bool]) -> Unit | None:
    kinds: dict[tuple[str, str], Unit] = {}
    for model in game.models.values():
        if fits(folded(model.profile.name)):
            key = model.card.id, kind(model)
            kinds.setdefault(key, Unit(model.card, [])).models.append(model)
    if len(kinds) > 1:
        raise _ambiguous(name, (unit.models[0].label for unit in kinds.values()))
    return next(iter(kinds.values()), None)


def _card_named(game: Game, name: str, fits: Callable[[str], bool]) -> Unit | None:
    wholes: list[CardInPlay | Detachment] = [
        card for card in game.cards.values() if fits(folded(card.details.name))
    ]
    wholes = wholes or [each for each in game.detachments.values() if fits(folded(each.name))]
    if len(wholes) > 1:
        raise _ambiguous(name, (each.label for each in wholes))
    for whole in wholes:
        return Unit(whole if isinstance(whole, CardInPlay) else whole.card, whole.models, whole)
    return None


def _ambiguous(name: str, labels: Iterable[str]) -> Refused:
    return Refused(f"{quoted(name)} could be {either(labels)}: use an id")


def kind(model: Model) -> str:
    name = model.profile.name
    return folded(mobs.type_of(name) if model.card.details.in_mobs else name)


def commonest(models: list[Model], wanted: Callable[[Model], object]) -> list[Model]:
    """The wanted models of the most numerous kind that has any.

    Kinds are counted at full strength, so that a key keeps its meaning as casualties mount.
    """
    fitting = [model for model in models if wanted(model)]
    if len(fitting) < 2:
        return fitting
    kinds = {model: kind(model) for model in models}
    sizes = Counter(kinds.values())
    most = max((kinds[model] for model in fitting), key=sizes.__getitem__)
    return [model for model in fitting if kinds[model] == most]


def most_numerous(models: list[Model]) -> Model | None:
    """The first living model of the most numerous kind, wherever it is."""
    return next(iter(commonest(models, lambda model: not model.condition.destroyed)), None)


def is_exposed(model: Model) -> bool:
    """It is alive, on the table and on foot, and so can be attacked."""
    return not (model.condition.destroyed or model.in_reserve or model.aboard)


def check_exposed(model: Model) -> None:
    if model.aboard:
        carrier = model.aboard
        raise Refused(f"{model.label} is aboard {carrier.label}: attack that, or 'disembark' it")


def _within_reach(models: list[Model]) -> list[Model]:
    """Those on foot come first, so that a casualty of a mounted detachment is a transport."""
    return commonest(models, is_exposed) or commonest(
        models, lambda model: not (model.condition.destroyed or model.in_reserve)
    )


def living(unit: Unit) -> list[Model]:
    """The models on the table of the unit's most numerous kind."""
    if models := _within_reach(unit.models):
        return models
    if not unit.models:
        raise Refused(f"{unit.card.label} has no models")
    if most_numerous(unit.models):
        raise Refused(f"{unit.label} is in reserve: 'arrive {unit.card.id}' brings it on")
    raise Refused(f"{unit.label} is already destroyed: 'revive' or 'undo' brings a model back")


def targets(unit: Unit) -> list[Model]:
    """In the order that attacks take them: those that stand, then the collapsed."""
    return sorted(living(unit), key=lambda model: model.condition.collapsed)


def struck(models: list[Model]) -> Model | None:
    """The model that an attack on these would strike. None if they are all destroyed."""
    alive = _within_reach(models) or commonest(models, lambda model: not model.condition.destroyed)
    return min(alive, key=lambda model: model.condition.collapsed, default=None)


def neighbours(unit: Unit) -> list[Model]:
    """The unit's targets, then the like models of its card or Mob, for a volley to spread over."""
    chosen = targets(unit)
    first, taken = chosen[0], set(chosen)
    own = first.card.models
    of_its_mob = [model for model in first.detachment.models if model.card is not first.card]
    others = [
        model
        for model in own[first.number :] + own[: first.number] + of_its_mob
        if kind(model) == kind(first) and is_exposed(model) and model not in taken
    ]
    others.sort(key=lambda model: (model.condition.collapsed, model.group != first.group))
    return chosen + others


def fighter(game: Game, unit: Unit) -> Model:
    if len(unit.models) == 1 and _completes_its_charge(game, unit.models[0]):
        return unit.models[0]
    fresh = (model for model in living(unit) if model.id not in game.opponents)
    model = next(fresh, None) or targets(unit)[0]
    check_exposed(model)
    return model


def _completes_its_charge(game: Game, model: Model) -> bool:
    """The players say that its killer was the unit that it charged, by naming it in a fight."""
    is_fresh = model.id not in game.opponents and game.order_of(model) in ("charge", "none")
    return model.condition.destroyed and is_fresh and abilities.of(model.profile).fights_when_slain


def own_army(game: Game, name: str, player: str) -> str | None:
    """To a player who brought one of a team's armies, the side's letter means that army."""
    side = side_named(game, name)
    return game.army_of(side, player) if side and name.casefold() == side.letter else None


def find_detachments(game: Game, name: str, player: str = "") -> list[Detachment]:
    """The living detachments of an army, a card, or whatever else is named."""
    if side := side_named(game, name):
        own = own_army(game, name, player)
        cards = side.armies[own] if own else side.cards
        found = [each for card in cards for each in card.detachments]
    else:
        unit = find_unit(game, name)
        listed = unit.card.detachments if unit.whole is unit.card else []
        found = list(dict.fromkeys([*listed, *(model.detachment for model in unit.models)]))
    if found := [each for each in found if each.living]:
        return found
    raise Refused(f"{quoted(name)} has no models left")


def address(models: list[Model]) -> str:
    """The id of a run of models."""
    first, last = models[0], models[-1]
    if first.card is not last.card:
        return first.detachment.id
    return first.id if first is last else f"{first.id}-{last.number}"


def by_card(models: Iterable[Model]) -> list[list[Model]]:
    return [list(run) for _, run in groupby(models, lambda model: model.card)]


def name_for(models: list[Model]) -> str:
    """The id of the least that holds these models of one card."""
    first = models[0]
    if len(models) == 1:
        return first.id
    whole: CardInPlay | Detachment = first.card
    if len(first.card.detachments) > 1 and len({model.detachment for model in models}) == 1:
        whole = first.detachment
    is_all = len(models) == sum(not each.condition.destroyed for each in whole.models)
    return whole.id if is_all else address(models)


def who(models: list[Model]) -> Who:
    return Who(models[0].id, models[0].profile.name, len(set(models)) - 1)


def label(models: list[Model]) -> str:
    return who(models).label
