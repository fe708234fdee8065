"""A box for each model, its wounds and shields, and the count of losses up to the break point."""

from collections.abc import Iterator
from typing import NamedTuple

from core.game import counters, firing, scoring
from core.game.state import CardInPlay, Detachment, Game, Model
from core.rules import damage, shooting
from core.rules.special import abilities
from core.rules.titans import parts
from core.text import either, plural, tidy
from saves.exports.army_sheet.numbers import numbers_of

_FIRES = 5  # There is room for so many, unless more are burning.


class Pips(NamedTuple):
    """A ring for each wound, shield or shot."""

    label: str
    total: int
    ticked: int
    maybe: int = 0  # So many more are there only if a die says so.


class Row(NamedTuple):
    labels: list[str]
    models: list[Model]
    tracks: list[Pips]  # A model that has any has a row to itself.


class Run(NamedTuple):
    """A detachment's boxes."""

    title: str
    rows: list[Row]
    states: list[str]


class BreakTrack(NamedTuple):
    point: int
    left: int
    cards: list[str]  # These are the numbers of the cards that share it.


def runs(game: Game, card: CardInPlay) -> list[Run]:
    """A Mob's models are ticked off on the cards that bought them."""
    return [_run(game, detachment) for detachment in card.mustered]


def _has_tracks(model: Model) -> bool:
    profile, kind = model.profile, damage.kind(model.profile)
    shields = abilities.shields(profile) or profile.power_field_die
    return bool(profile.wounds > 1 or shields or kind.has_table or kind.has_template)


def _run(game: Game, detachment: Detachment) -> Run:
    kinds: dict[tuple[str, str], list[Model]] = {}
    own = [model for model in detachment.models if model.card is detachment.card]
    for model in own:
        kinds.setdefault((model.profile.name, _pay(model)), []).append(model)
    card = detachment.card
    is_one_of_several = len(card.mustered) > 1
    rows: list[Row] = []
    for (name, pay), models in kinds.items():
        is_told = name in detachment.name if is_one_of_several else True
        labels = ["" if is_told and len(kinds) == 1 else name, pay]
        if any(map(_has_tracks, models)):
            rows += [Row(labels, [each], list(_tracks(game, each))) for each in models]
        else:
            rows.append(Row(labels, models, []))
    alike: dict[tuple[str, str], list[Model]] = {}
    for model in own:
        alike.setdefault((model.profile.name, "; ".join(_state(game, model))), []).append(model)
    states = [
        f"{name} no. {numbers_of(models)}: {state}" if len(card.models) > 1 else state
        for (name, state), models in alike.items()
        if state
    ]
    return Run((detachment.name or card.details.name) if is_one_of_several else "", rows, states)


def _pay(model: Model) -> str:
    if model.profile.own_vp is not None or model.card.details.pays == "each":
        apart = ", apart" if scoring.break_point(model.card) else ""
        return f"{tidy(scoring.share(model))} VP{apart}"
    return "leader" if model in scoring.leaders(model.card) else ""


def _tracks(game: Game, model: Model) -> Iterator[Pips]:
    profile, condition = model.profile, model.condition
    if profile.wounds > 1:
        yield Pips("Wounds", profile.wounds, condition.markers)
    if damage.kind(profile).has_table:
        yield Pips("Damaged", 1, condition.status == "damaged")
    shields, die = abilities.shields(profile), profile.power_field_die
    if shields or die:
        down = shields - shooting.shields_up(profile, condition)
        label = (
            "Fields down"
            if (profile.power_fields or die) and not profile.void_shields
            else "Shields down"
        )
        yield Pips(label, shields + min(1, die), down, maybe=max(0, die - 1))
    if model.template and model.template.fire_table:
        yield Pips("Fires", max(_FIRES, condition.fires), condition.fires)
    for place, weapon in enumerate(abilities.weapons(profile), 1):
        if weapon.ammunition:
            yield Pips(weapon.name, weapon.ammunition, _shots(game, model, place))


def _shots(game: Game, model: Model, place: int) -> int:
    return game.counted("ammunition", counters.weapon_id(model, place))


def _state(game: Game, model: Model) -> Iterator[str]:
    """Orders are secret, so nothing here may follow from one."""
    condition = model.condition
    if condition.destroyed:
        if condition.phased_out:
            yield "phased out"
        return
    if condition.status != "standing":
        yield condition.status
    if condition.markers:
        permanent = f" ({condition.permanent} permanent)" if condition.permanent else ""
        yield plural(condition.markers, "marker") + permanent
    for each in condition.hits:
        if (state := parts.state_of(condition, each.part)) != "intact":
            yield f"{each.part} {state}"
    if condition.suffers("halve caf"):
        yield "its CAF is halved"
    if condition.suffers("shields off"):
        yield "its shields are off"
    if condition.fires:
        yield plural(condition.fires, "fire")
    if model.in_reserve:
        yield "in reserve"
    if model.aboard:
        yield f"aboard {model.aboard.label}"
    for note in model.notes:
        yield note.text + (f" (repair {note.repair}+)" if note.repair else "")
    silent: dict[str, list[str]] = {}
    for place, weapon in enumerate(abilities.weapons(model.profile), 1):
        if why := firing.why_silent(model, place):
            silent.setdefault(why, []).append(weapon.name)
        if shots := weapon.ammunition and _shots(game, model, place):
            yield f"{weapon.name} has fired {shots} of {weapon.ammunition}"
    yield from (f"no {either(dict.fromkeys(names))}, as {why}" for why, names in silent.items())


def break_track(company: CardInPlay) -> BreakTrack | None:
    """Joined cards share one. A card that breaks with its leader, or is one model, has none."""
    point = scoring.break_point(company)
    size = sum(len(card.models) for card in company.group)
    if size < 2 or not point or scoring.leaders(company) or company.details.pays == "used":
        return None
    return BreakTrack(
        point, scoring.to_break(company), [str(card.number) for card in company.group]
    )
