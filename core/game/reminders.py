"""The rules that the program does not apply, picked out for the moment when they may matter."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from core.army.abilities import has, words_of
from core.army.model import PROSE, Army, Card, Weapon
from core.factions.vocabulary.effects import Healer
from core.factions.vocabulary.rule import Moment
from core.game import due, lookup
from core.game.state import CardInPlay, Detachment, Game, Model, Side
from core.rules import classes
from core.rules.special import companies, rows
from core.rules.titans import template_reminders
from core.text import quoted

if TYPE_CHECKING:
    from core.rules.special.standing import Holder, Standing

# A number that was not understood is missing from the sum, so it is a reminder too.
_UNREAD: dict[str, tuple[Moment, ...]] = {
    "caf": ("fight",),
    "morale": ("morale",),
    "power_fields": ("targeted",),
    "psychic_save": ("targeted",),
    "regeneration": ("end",),
    "save": ("targeted",),
    "type": ("targeted", "fight"),
    "void_shields": ("targeted",),
    "weapon rule": ("firing",),
    "wounds": ("targeted", "fight"),
}


_STILL_DUE = "It is due, and has yet to be rolled."


class Reminder(NamedTuple):
    whose: str
    name: str
    text: str
    done: str = ""  # The program does this part of it.


def rules_of(holder: Holder) -> list[Standing]:
    # Whether rules are applied is not needed for the first frame.
    from core.rules.special import standing

    return standing.rules_of(holder)


def as_written(card: CardInPlay) -> Card:
    """The card with its models as corrections have left them."""
    return replace(card.details, models=tuple(dict.fromkeys(each.profile for each in card.models)))


def rules_of_card(card: CardInPlay) -> list[Standing]:
    if not card.details.rules:
        return []
    return card.side.remembered(f"rules {card.id}", lambda: rules_of(as_written(card)))


def rules_of_army(side: Side) -> list[Standing]:
    def work_out() -> list[Standing]:
        cards = tuple(map(as_written, side.cards))
        return rules_of(Army(side.name, side.faction_name, cards, rules=side.rules))

    return side.remembered("rules", work_out) if side.rules else []


def unjoined(side: Side) -> list[CardInPlay]:
    """The cards that should join a company, and have neither done so nor been told not to."""

    def listed(card: CardInPlay) -> Card:
        # A card's number stays as others are removed, but an army counts its cards by place.
        joins = side.cards.index(card.company) + 1 if card.company else card.details.joins
        return replace(as_written(card), joins=joins)

    def work_out() -> list[CardInPlay]:
        army = Army(side.name, side.faction_name, tuple(map(listed, side.cards)))
        return [side.cards[opening.card - 1] for opening in companies.openings(army)]

    return side.remembered("unjoined", work_out)


def about_joining(game: Game) -> str:
    cards = [card for side in game.sides for card in unjoined(side)]
    if not cards:
        return ""
    return (
        f"Joined to nothing, so breaking and paying alone: {', '.join(c.label for c in cards)}. "
        f"'join {cards[0].id} COMPANY' joins one, and 'join {cards[0].id} none' leaves it so"
    )


def _at(moment: Moment, whose: str, standings: Iterable[Standing]) -> Iterator[Reminder]:
    timely = (each for each in standings if moment in each.moments)
    return (Reminder(whose, each.name, each.text, each.done) for each in timely)


def _of_model(model: Model, moment: Moment) -> Iterator[Reminder]:
    profile = model.profile
    if profile.rules or profile.abilities:
        yield from _at(moment, profile.name, rules_of(profile))
    if model.template and model.template.reminders:
        texts = template_reminders.at_moment(model.template, profile, moment)
        yield from (Reminder(profile.name, PROSE, text) for text in texts)
    for item in profile.unread:
        if moment in _UNREAD.get(item.field, ()):
            name = f"{item.field.replace('_', ' ')} '{item.text}'"
            yield Reminder(profile.name, name, "Its army file says this, which was not understood.")
    yield from _at(moment, model.card.details.name, _covering(model, rules_of_card(model.card)))
    yield from _at(moment, model.side.label, _covering(model, rules_of_army(model.side)))


def _covering(model: Model, standings: Iterable[Standing]) -> Iterator[Standing]:
    for each in standings:
        row = rows.named(each.name)
        if row is None or row.covers is None or row.covers.include(model.profile):
            yield each


def _facing(model: Model, moment: Moment, foe: Model, weapon: Weapon) -> Iterator[Reminder]:
    """Those of the model's rules that can change a shot of this weapon, between these two."""
    for reminder in _of_model(model, moment):
        row = rows.named(reminder.name)
        if row and not row.against.include(foe.profile):
            continue
        if row and row.with_weapons:
            if re.search(row.with_weapons, words_of(weapon.name)):
                yield reminder
        elif moment != "firing" or not _is_another_weapons(reminder, model, weapon):
            yield reminder


def _is_another_weapons(reminder: Reminder, firer: Model, weapon: Weapon) -> bool:
    """Whether it names some of the firer's weapons, and not this one."""
    words = words_of(reminder.text if reminder.name == PROSE else reminder.name)

    def is_named(each: Weapon) -> bool:
        name = words_of(each.name.partition(" (")[0]).removesuffix("s")
        return bool(name) and name in words

    return any(map(is_named, firer.profile.weapons)) and not is_named(weapon)


def _healing(side: Side, healer: Healer, has_ability: bool) -> Iterator[Reminder]:
    def work_out() -> list[tuple[Model, list[Reminder]]]:
        models = [model for card in side.cards for model in card.models if model.profile.rules]
        found = ((m, list(_at(healer, m.profile.name, rules_of(m.profile)))) for m in models)
        return [(model, reminders) for model, reminders in found if reminders]

    for model, reminders in side.remembered(f"rules of a {healer}", work_out):
        if model.condition.stands and has(model.profile, healer) == has_ability:
            yield from reminders


def of_healers(side: Side, healer: Healer) -> list[Reminder]:
    """For when a Medic's or a Mechanic's die has been rolled."""
    return _once_each(_healing(side, healer, has_ability=True))


def _of_saviours(patient: Model) -> Iterable[Reminder]:
    """The program rolls no die for a friend who heals by a rule of its own."""
    healer = classes.of(patient.profile).healer
    return _healing(patient.side, healer, has_ability=False) if healer else ()


def _once_each(reminders: Iterable[Reminder]) -> list[Reminder]:
    found: dict[str, Reminder] = {}
    for reminder in reminders:
        found.setdefault(reminder.text if reminder.name == PROSE else reminder.name, reminder)
    return list(found.values())


def of_volley(firers: list[Model], weapon: Weapon, target: Model) -> list[Reminder]:
    own = rules_of(weapon) if weapon.rules or weapon.notes else []
    found = [
        Reminder(weapon.name, weapon.notes, "This is written beside the weapon.")
        if each.name == PROSE and each.text.rstrip(".") == weapon.notes.rstrip(".")
        else each
        for each in _at("firing", weapon.name, own)
    ]
    # A narrow screen shows only the first few, and players know their own models best.
    found += _facing(target, "targeted", firers[0] if firers else target, weapon)
    if firers:
        found += _facing(firers[0], "firing", target, weapon)
    return _once_each([*found, *_of_saviours(target)])


def of_fight(*models: Model) -> list[Reminder]:
    found: list[Reminder] = []
    for model in models:
        foes = [each.profile for each in models if each is not model]
        for reminder in _of_model(model, "fight"):
            row = rows.named(reminder.name)
            if not (row and foes) or any(map(row.against.include, foes)):
                found.append(reminder)
        found += _of_saviours(model)
        for weapon in model.profile.weapons:
            if weapon.rules:
                found += _at("fight", weapon.name, rules_of(weapon))
    return _once_each(found)


def of_test(detachments: list[Detachment]) -> list[Reminder]:
    testers = filter(None, (lookup.most_numerous(each.models) for each in detachments))
    return _once_each(each for model in testers for each in _of_model(model, "morale"))


def of_end_phase(game: Game, moment: Moment) -> list[Reminder]:
    """A rule of the score matters even when its model is dead. Any other needs one alive."""
    found: list[Reminder] = []
    for side in game.sides:
        found += _at(moment, side.label, rules_of_army(side))
        for card in side.cards:
            models = [each for each in card.models if moment == "score" or each.condition.stands]
            if moment == "score" or models:
                found += _at(moment, card.label, rules_of_card(card))
            for model in {model.group: model for model in models}.values():
                found += _of_model(model, moment)
    return _once_each(found)


def names(reminders: Iterable[Reminder]) -> str:
    """A profile's own prose has no name worth giving, so its beginning stands for it."""
    told = []
    for each in reminders:
        name = f"{each.whose} {quoted(each.text)}" if each.name == PROSE else each.name
        told.append(f"part of {name}" if each.done else name)
    return "; ".join(told)


def of_bleeding(game: Game) -> list[Reminder]:
    return [
        Reminder(model.label, f"the bleeding of {model.label} ('bleed {model.id}')", _STILL_DUE)
        for model in due.models_due(game, "bleed")
    ]


def of_what_is_due(game: Game, model: Model) -> list[Reminder]:
    """Damage that the model is owed, and that no sum of its chances has in it."""
    found = [each for each in of_bleeding(game) if each.whose == model.label]
    if note := due.waiting_note(model):
        found.append(Reminder(model.label, note.text, _STILL_DUE))
    return found
