"""Rules in full: all that a unit has, or those that are not applied to what is being entered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from core.army.weapon_text import weapon_text
from core.game import counters, reminders
from core.game.reminders import Reminder
from core.game.state import CardInPlay, Game, Model
from core.rules import abilities, parts
from core.text import plural
from tui.kit.page import Stack
from tui.sheets.reader import Reader
from tui.sheets.unit_card import profile_facts

if TYPE_CHECKING:
    from core.rules.named_rules import Standing


def _listed(standings: Iterable[Standing]) -> Iterator[str]:
    for each in standings:
        words = f"{each.name} ({'applied' if each.applied else 'not applied'})"
        yield f"  {words}: {each.text}" if each.text else f"  {words}"


def _told(found: Iterable[Reminder]) -> Iterator[str]:
    for each in found:
        yield f"  {each.name} ({each.whose})" + (f": {each.text}" if each.text else "")


def _of_models(models: list[Model]) -> Iterator[str]:
    for profile in {model.profile.name: model.profile for model in models}.values():
        move = [f"Move {profile.move}"] if profile.move else []
        yield f"{profile.name}: {', '.join([*move, *profile_facts(profile)])}"
        for weapon in abilities.weapons(profile):
            yield f"  {weapon_text(weapon)}"
            yield from (f"  {line}" for line in _listed(reminders.rules_of(weapon)))
        yield from _listed(reminders.rules_of(profile))
        yield from (f"  not understood: {item.text}" for item in profile.unread)
        if profile.notes:
            yield f"  {profile.notes}"
        yield ""


def _of_template(game: Game, model: Model) -> Iterator[str]:
    template, condition, weapons = model.template, model.condition, model.profile.weapons
    if template is None:
        return
    yield f"{model.label}: template {template.name}, {plural(condition.fires, 'fire')}"
    for each in condition.hits:
        yield f"  {each.part}: {parts.state_of(condition, each.part)}, {plural(each.hits, 'hit')}"
    for result in condition.results:
        effects = ", ".join(effect.kind for effect in result.effects)
        applied = f" Applied: {effects}." if effects else ""
        yours = f" For the players: {result.players}" if result.players else ""
        yield f"  {result.part}: {result.text}.{applied}{yours}"
    for weapon, names in zip(weapons, parts.mounts(template, weapons), strict=True):
        yield f"  {weapon.name} is on {' and '.join(f'the {name}' for name in names) or 'no part'}"
    kept = counters.of_template(game, model)
    yield from (f"  {each.name} {kept[each.name]}. {each.text}" for each in template.counters)
    yield from (f"  Not applied: {text}" for text in template.reminders)
    yield ""


def unit_page(stack: Stack, game: Game, card: CardInPlay, models: list[Model]) -> Reader:
    lines: list[str] = []
    if game.phase == "end":
        due = [*reminders.of_end_phase(game, "score"), *reminders.of_end_phase(game, "end")]
        if due:
            lines += ["Not applied in this End Phase", *_told(due), ""]
    for model in models:
        lines += _of_template(game, model)
    lines += _of_models(models)
    for whose, standings in (
        (card.label, reminders.rules_of_card(card)),
        (card.side.label, reminders.rules_of_army(card.side)),
    ):
        if standings:
            lines += [whose, *_listed(standings), ""]
    return Reader(stack, f"Rules: {card.label}", lines)


def entry_page(stack: Stack, sums: list[str], found: list[Reminder]) -> Reader:
    unapplied = ["Not applied, so allow for these yourselves", *_told(found)]
    return Reader(stack, "The sums, and the rules", [*sums, "", *(unapplied if found else ())])
