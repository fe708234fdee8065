"""Mending a mistake without undoing what came after it."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from core import factions
from core.army.model import MOST_VP, Profile
from core.controller.actions import settings
from core.controller.actions.cards import move_usual_target
from core.controller.actions.score import pay_for_objectives
from core.controller.commands import Rename, Revive, Set
from core.controller.commands.tokens import unquoted, word_and_value
from core.controller.resolution import Resolution
from core.controller.settling import award
from core.controller.titans import corrections as titan_corrections
from core.errors import Refused
from core.game import events, lookup
from core.game.lookup import Unit
from core.game.state import CardInPlay, Detachment, Model, Side
from core.notation.fields import (
    CARD_FIELDS,
    PROFILE_FIELDS,
    decimal,
    whole,
    with_card_field,
    with_field,
)
from core.notation.weapon_text import with_weapon
from core.rules import damage, shooting, wounds
from core.rules.special import abilities
from core.rules.titans import parts
from core.text import choose, clean_name, plural, quoted, tidy

_CONDITION = ("markers", "permanent", "status", "shields")
_PROFILE = (*(name for name in PROFILE_FIELDS if name not in ("name", "count", "detachment")),)
_CARD = (*(name for name in CARD_FIELDS if name != "name"),)
# These are written in full, since 'mo' or 'p' would no longer mean the field that they did.
_WHOLE_PROFILE = ("move", "own_vp", "leader")
_WHOLE_CARD = ("kind", "pays", "ally")
FIELDS = tuple(name.replace("_", "-") for name in (*_CONDITION, *_PROFILE, "weapon", *_CARD))


def set_value(resolution: Resolution, command: Set) -> None:
    subject = command.subject
    if set_game := _GAME.get(subject.casefold()):
        set_game(resolution, command.change)
        return
    word, value = word_and_value(command.change)
    if side := lookup.side_named(resolution.game, subject):
        _set_army(resolution, side, choose("field", word, ("score", "faction", "players")), value)
        return
    unit = lookup.find_unit(resolution.game, subject)
    if titan_corrections.set_value(resolution, unit, word, value):
        return
    field = word.casefold().replace("-", "_")
    if field not in (*_WHOLE_PROFILE, *_WHOLE_CARD):
        field = choose("field", word.replace("_", "-"), FIELDS).replace("-", "_")
    if field in (*_CARD, *_WHOLE_CARD):
        _change_card(resolution, unit.card, field, value.removeprefix("point "))
    elif not unit.models:
        raise Refused(f"{unit.card.label} has no models")
    elif field in _CONDITION:
        _set_condition(resolution, unit, field, value)
    elif field == "weapon":
        _change_profiles(resolution, unit, f"weapon {value}", lambda old: with_weapon(old, value))
    else:
        words = f"{field.replace('_', ' ')} {value}"
        _change_profiles(resolution, unit, words, lambda old: with_field(old, field, value))


def _set_score(resolution: Resolution, text: str) -> None:
    army, value = word_and_value(text)
    _set_army(resolution, lookup.find_side(resolution.game, army), "score", value)


_GAME = settings.OF_THE_GAME | {"score": _set_score}


def _set_army(resolution: Resolution, side: Side, field: str, text: str) -> None:
    if field == "players":
        settings.set_players(resolution, side, text)
        return
    if field == "score":
        score = decimal(text, -MOST_VP, MOST_VP)
        resolution.correct(f"{side.label}'s score {tidy(score)}, was {tidy(side.score)}")
        award(resolution, side, score - side.score, "correction")
        return
    faction = clean_name(text).casefold()
    resolution.correct(f"{side.label}'s faction {faction}")
    resolution.emit(events.ArmyChanged(side.index, side.name, faction))
    if near := factions.mistaken_for(faction):
        resolution.add(f"it does not score as {near.name.title()}")
    pay_for_objectives(resolution, side, side.objectives)
    for card in resolution.game.cards.values():
        resolution.settle_later(card)


def _change_card(resolution: Resolution, card: CardInPlay, field: str, text: str) -> None:
    details = with_card_field(card.details, field, text)
    resolution.correct(f"{card.label}: {field.replace('_', ' ')} {text}")
    if details.pays != "broken" and len(card.group) > 1:
        raise Refused(f"{card.label} breaks with other cards: 'join CARD none' parts them first")
    resolution.emit(events.CardChanged(card.id, details))
    resolution.settle_later(card)
    move_usual_target(resolution)


def _change_profiles(
    resolution: Resolution, unit: Unit, words: str, change: Callable[[Profile], Profile]
) -> None:
    """Changes every model of the unit's most numerous kind."""
    models = lookup.commonest(unit.models, lambda _: True)
    more = f" and {len(models) - 1} more" if len(models) > 1 else ""
    resolution.correct(f"{models[0].label}{more}: {words}")
    for profile, run in groupby(models, lambda model: model.profile):
        resolution.change_profile(list(run), change(profile))
    resolution.settle_later(unit.card)
    for model in models:
        before = model.condition
        if not before.destroyed and (before.markers or damage.kind(model.profile).takes_markers):
            after = wounds.corrected(model.profile, before, before.markers, before.permanent)
            resolution.change(model, after, "correction")
            if after.status != before.status:
                resolution.add(f"{model.id} is now {after.status}")


def _model_to_correct(unit: Unit) -> Model:
    models = lookup.commonest(unit.models, lambda model: not model.condition.destroyed)
    return (models or unit.models)[0]


def _set_condition(resolution: Resolution, unit: Unit, field: str, text: str) -> None:
    model = _model_to_correct(unit)
    profile, before = model.profile, model.condition
    if field == "shields":
        most = abilities.shields(profile)
        if not most:
            raise Refused(f"{model.label} has no shields: 'set {model.id} void-shields N' first")
        up = whole(text, 0, most)
        after = replace(before, shields_down=most - up)
        words = f"{plural(up, 'shield')} up, was {shooting.shields_up(profile, before)}"
    elif field == "status":
        if damage.kind(profile).takes_markers:
            raise Refused(f"{model.label}'s status follows its markers: set those, or 'destroy' it")
        status = choose("status", text, ("standing", "damaged", "destroyed"))
        after = replace(before, status=status, phased_out=False)
        words = f"{status}, was {before.status}"
    else:
        if not damage.kind(profile).takes_markers:
            raise Refused(f"{model.label} takes no markers: use 'set {model.id} status ...'")
        markers, permanent = before.markers, before.permanent
        if field == "permanent":
            permanent = whole(text, 0, markers)
        else:
            count, _, lasting = text.casefold().partition(" permanent ")
            markers = whole(count, 0, 999)
            permanent = whole(lasting, 0, markers) if lasting else min(permanent, markers)
        after = wounds.corrected(profile, before, markers, permanent)
        words = f"{plural(markers, 'marker')} ({permanent} permanent), was {before.markers}"
        words += f"; {after.status}"
    resolution.correct(f"{model.label}: {words}")
    resolution.change(model, after, "correction")


def revive(resolution: Resolution, command: Revive) -> None:
    unit = lookup.find_unit(resolution.game, command.model)
    # Those that phased out come back by themselves, once their group is no longer broken.
    dead = lookup.commonest(
        unit.models, lambda model: model.condition.destroyed and not model.condition.phased_out
    )
    if not dead and any(model.condition.phased_out for model in unit.models):
        raise Refused(f"{unit.label} phased out: revive a casualty of its group instead")
    if not dead:
        raise Refused(f"{unit.label} has lost no model")
    model = dead[-1]
    markers = min(model.condition.markers, model.profile.wounds - 1)
    permanent = min(model.condition.permanent, markers)
    after = wounds.corrected(model.profile, model.condition, markers, permanent)
    after = parts.without(after, [result for result in after.results if result.fatal])
    kept = f", with {plural(markers, 'marker')}" if markers else ""
    resolution.correct(f"{model.label} is back{kept}")
    resolution.change(model, after, "correction")


def rename(resolution: Resolution, command: Rename) -> None:
    name = clean_name(unquoted(command.name))
    if side := lookup.side_named(resolution.game, command.subject):
        if any(card.details.army == name for card in side.cards):
            raise Refused(f"{quoted(name)} is the name of an ally on that side: choose another")
        resolution.correct(f"{side.label} is now {name}")
        resolution.emit(events.ArmyChanged(side.index, name, side.faction_name))
        return
    unit = lookup.find_unit(resolution.game, command.subject)
    if isinstance(unit.whole, Detachment):
        resolution.correct(f"{unit.whole.label} is now {name}")
        resolution.emit(events.DetachmentRenamed(unit.whole.id, name))
        return
    # A card of one model is one row, with one name.
    lone = len(unit.card.models) == 1
    if unit.whole is None or lone:
        _change_profiles(resolution, unit, f"name {name}", lambda old: replace(old, name=name))
    if lone:
        resolution.emit(events.CardChanged(unit.card.id, replace(unit.card.details, name=name)))
    elif unit.whole:
        _change_card(resolution, unit.card, "name", name)
