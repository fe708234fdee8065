"""The rows of an army panel: a card, and under it detachments, groups and hurt models."""

from itertools import groupby
from typing import NamedTuple

from core.army.damage_tables import FIRE
from core.game import activations, firing, lasting, lookup, scoring
from core.game.state import CardInPlay, Detachment, Game, Model
from core.rules import damage, shooting
from core.rules.special import abilities
from core.rules.titans import parts
from core.text import plural
from tui.dashboard.session import Mark
from tui.unit_card.facts import MARKS, all_or_some, hurt_parts, track

IN_RESERVE = "in reserve"
_NEAR_BREAKING = 2
_LONGEST_MARK = 12  # A longer one would push a row's strength off a narrow panel.
_ORDERS = {"first-fire": "FF", "advance": "Ad", "charge": "Ch", "fall-back": "FB", "instinct": "In"}


class Strength(NamedTuple):
    left: int
    size: int
    to_break: int = 0


class Row(NamedTuple):
    address: str  # A command calls it this.
    depth: int
    number: str
    name: str
    gauge: str
    status: str
    tone: str
    orders: str
    models: list[Model]
    strength: Strength | None = None

    @property
    def seen(self) -> object:
        """All that its line shows of it."""
        return self.number, self.name, self.gauge, self.status, self.tone, self.strength


def _damage(model: Model) -> str:
    """Its fires or the part that is worst off, and how many more parts are hurt."""
    condition, hurt = model.condition, hurt_parts(model.condition)
    if not (hurt and model.template):
        return plural(sum(each.hits for each in condition.hits), "hit")
    worst = plural(condition.fires, "fire")
    if hurt[0] != FIRE:
        mark = MARKS[parts.state_of(condition, hurt[0])]
        worst = model.template.part(hurt[0]).code + mark.replace("x", " x")
    return f"{worst} +{len(hurt) - 1}" if len(hurt) > 1 else worst


def _taken_off(card: CardInPlay) -> str:
    """Only Necrons phase out. Drones go when their controller dies."""
    return "PHASED OUT" if card.faction.phases_out else "TAKEN OFF"


def _model_row(model: Model, address: str, depth: int, number: str, name: str, orders: str) -> Row:
    profile, condition = model.profile, model.condition
    gauge = track(model) if damage.kind(profile).takes_markers else ""
    if shields := abilities.shields(profile):
        gauge = f"{gauge} shields {shooting.shields_up(profile, condition)}/{shields}".strip()
    status, tone = "", "hurt" if condition.markers or condition.shields_down else ""
    if condition.status != "standing":
        status = _taken_off(model.card) if condition.phased_out else condition.status.upper()
        tone = {"destroyed": "gone", "collapsed": "alarm"}.get(condition.status, "hurt")
        gauge = "" if condition.destroyed and not condition.markers else gauge
    elif waiting := sum(
        note.waiting.count for note in model.notes if note.waiting and model.template
    ):
        status, tone = f"{waiting} to locate", "ask"
    elif condition.hits or condition.fires:
        status, gauge = _damage(model), gauge.replace("shields ", "sh ")
        tone = "alarm" if condition.fires or condition.suffers("must repair") else "hurt"
    elif model.notes:
        status, tone = plural(len(model.notes), "note"), "hurt"
    return Row(address, depth, number, name, gauge, status, tone, orders, [model])


def _group_row(models: list[Model], address: str, depth: int, name: str, orders: str) -> Row:
    left = sum(not model.condition.destroyed for model in models)
    tone = "" if left else "gone"
    return Row(address, depth, "", name, "", "", tone, orders, models, Strength(left, len(models)))


def _orders(game: Game, models: list[Model]) -> str:
    """The order, then '!' for may fire or '-' for has fired or had its go.

    ':' means that only its Command models may fire, and '?' that a test is due.
    One's own sealed order is in small letters, and the enemy's is '##'.
    """
    if not (game.orders or game.ticks or game.sealed):
        return ""
    alive = [model for model in models if not model.condition.destroyed]
    detachments = {model.detachment for model in alive}
    # A Command detachment needs no order, and does not make its card's orders mixed.
    ordered = {each for each in detachments if _has_or_lacks_an_order(game, each)} or detachments
    given = {firing.fire_order(game, model) for model in alive if model.detachment in ordered}
    order = "**" if len(given) > 1 else "".join(_ORDERS.get(each, "") for each in given)
    if game.sealed and (sealed := list(filter(game.is_sealed, detachments))):
        if len(sealed) == len(ordered) and game.is_hidden(sealed[0]):
            order = "##"
        else:
            order = "#*" if len(given) > 1 or game.is_hidden(sealed[0]) else order.lower()
    if any(game.ticked("morale due", each.id) for each in detachments):
        return order + "?"
    marks = {firing.mark(game, model) for model in alive}
    if "may fire" in marks:
        return order + ("!" if "" not in marks or not _is_mixed(alive) else ":")
    has_acted = detachments and all(activations.is_activated(game, each) for each in detachments)
    return order + ("-" if marks == {"fired"} or has_acted else "")


def _has_or_lacks_an_order(game: Game, detachment: Detachment) -> bool:
    has_one = game.order(detachment) != "none" or game.is_sealed(detachment)
    return has_one or game.lacks_an_order(detachment)


def _is_mixed(models: list[Model]) -> bool:
    """Whether some of them fire in First Fire whatever their orders, and others do not."""
    return len({abilities.of(model.profile).fires_first for model in models}) > 1


def _whereabouts(models: list[Model]) -> str:
    """Nothing is said of models that are on foot in the open."""
    alive = [model for model in models if not model.condition.destroyed]
    if away := sum(model.in_reserve for model in alive):
        return all_or_some(away, len(alive), IN_RESERVE)
    if any(model.passengers and model.condition.destroyed for model in models):
        return "bail out"
    if aboard := sum(model.aboard is not None for model in alive):
        return all_or_some(aboard, len(alive), "aboard")
    if inside := [model.inside for model in alive if model.inside]:
        return all_or_some(
            len(inside), len(alive), f"in {inside[0]}" if len({*inside}) == 1 else "inside"
        )
    carried = sum(len(model.passengers) for model in alive)
    return f"carries {carried}" if carried else ""


def _with_place(row: Row) -> Row:
    return row._replace(gauge=f"{row.gauge} {_whereabouts(row.models)}".strip())


def _with_what_lasts(game: Game, row: Row) -> Row:
    """Its name is shown where that hides nothing for long."""
    if not (held := lasting.on(game, row.models)):
        return row
    names = [*dict.fromkeys(each.name for each in held if each.until != "the end of the game")]
    if row.status or not names:
        return row._replace(name=f"*{row.name}")
    more = f" +{len(names) - 1}" if len(names) > 1 else ""
    fits = len(names[0] + more) <= _LONGEST_MARK
    return row._replace(status=f"*{names[0] if fits else names[0].split()[-1]}{more}")


def _card_status(card: CardInPlay) -> tuple[str, str]:
    """Its words and their tone."""
    if card.details.pays == "used":
        return ("USED", "gone") if card.used else ("unused", "")
    if not card.models:
        return "no models", ""
    if any(model.condition.phased_out for model in card.models):
        return _taken_off(card), "gone"
    if card.broken:
        return ("WIPED OUT", "gone") if card.wiped_out else ("BROKEN", "alarm")
    has_losses = any(each.lost for each in card.group)
    if has_losses and _has_a_break_point(card) and scoring.to_break(card) <= _NEAR_BREAKING:
        return f"{scoring.to_break(card)} to break", "ask"
    return "", ""


def _has_a_break_point(card: CardInPlay) -> bool:
    return card.details.pays == "broken" and not card.broken


def _hurt(game: Game, models: list[Model], depth: int) -> list[Row]:
    return [
        _model_row(model, model.id, depth, "", f".{model.number} {model.profile.name}", "")
        for model in models
        if model.id in game.marked
    ]


def marked(row: Row, mark: Mark | None) -> Row:
    """Its letter stands in place of its number, and what it would suffer in place of its state."""
    if mark is None or not mark.words:
        return row._replace(number=mark.letter if mark else "")
    return row._replace(number=mark.letter, status=mark.words, tone="bold", gauge="", strength=None)


def can_unfold(card: CardInPlay) -> bool:
    return len(card.detachments) > 1 or (bool(card.detachments) and card.models[-1].group > 0)


def card_rows(game: Game, card: CardInPlay, unfolded: bool) -> list[Row]:
    rows = (_with_what_lasts(game, row) for row in _rows(game, card, unfolded))
    first, *others = map(_with_place, rows)
    if card.company:
        first = first._replace(gauge=f"+{card.company.id} {first.gauge}".strip())
    return [first, *others]


def _rows(game: Game, card: CardInPlay, unfolded: bool) -> list[Row]:
    number, name, orders = str(card.number), card.details.name, _orders(game, card.models)
    if len(card.models) == 1 and not (card.used or can_unfold(card)):
        return [_model_row(card.models[0], card.id, 0, number, name, orders)]
    status, tone = _card_status(card)
    to_break = scoring.to_break(card) if _has_a_break_point(card) else 0
    size = len(card.models)
    strength = Strength(size - card.lost, size, to_break) if size else None
    rows = [Row(card.id, 0, number, name, "", status, tone, orders, card.models, strength)]
    if not unfolded or not can_unfold(card):
        return rows + _hurt(game, card.models, 1)
    for detachment in card.detachments:
        runs = groupby(detachment.models, lambda model: (model.card, model.group))
        groups = [list(run) for _, run in runs]
        depth = 1
        if len(card.detachments) > 1:
            title = detachment.name or detachment.models[0].profile.name
            orders = _orders(game, detachment.models)
            rows.append(_group_row(detachment.models, detachment.id, 1, title, orders))
            depth = 2
            if len(groups) == 1:
                rows += _hurt(game, detachment.models, depth)
                continue
        for group in groups:
            first = group[0]
            # Only a detachment with Command models among others has groups that fire apart.
            orders = _orders(game, group) if _is_mixed(detachment.models) else ""
            if len(group) == 1:
                rows.append(_model_row(first, first.id, depth, "", first.profile.name, orders))
            else:
                rows.append(
                    _group_row(group, lookup.address(group), depth, first.profile.name, orders)
                )
                rows += _hurt(game, group, depth + 1)
    return rows
