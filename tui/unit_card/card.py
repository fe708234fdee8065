"""All that is known of a row's models and their card, as lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich.cells import cell_len

from core.game import kills, lasting, lookup, reminders, scoring
from core.game.reminders import Reminder
from core.game.state import CardInPlay, Game, Model
from core.text import either, tidy
from tui.kit.lines import Line, cut, paragraph, plain, wrap
from tui.kit.theme import Look, side_tone
from tui.unit_card.models import HANG, kinds_of, sections

if TYPE_CHECKING:
    from core.rules.special.standing import Standing

_PAYS = {
    "each": "each model pays",
    "leader": "pays when its leader dies",
    "leader-or-followers": "pays when its leader or all the others die",
    "used": "pays when used",
}


def card_lines(
    game: Game, card: CardInPlay, models: list[Model], width: int, look: Look
) -> list[Line]:
    kinds = kinds_of(models)
    lines = [plain(cut(f" {card.label}", width), side_tone(card.side.index, bold=True))]
    lines += worth_lines(card, width)
    if record := kills.Tally(game).of(card):
        from core.views.story import deeds, kills_text

        lines += paragraph(f"{kills_text(record)}. {deeds(record)}", width)
    for began, affected in lasting.on(game, models).items():
        words = f"*{began.name} on {lookup.name_for(affected)}, until {lasting.until_text(began)}"
        lines += paragraph(words, width, tone="bold")
    # The numbers of every kind come first, since the rules' texts can be long.
    lines += [line for section in sections(game, kinds, width, look) for line in section.lines]
    lines += _power_lines(game, models, width)
    told: set[tuple[str, str]] = set()
    of_the_army = card.side.label, reminders.rules_of_army(card.side)
    last: list[Standing] = []
    for whose, standings in (*own_rules(card, models), of_the_army):
        new = [each for each in standings if (each.name, each.text) not in told]
        told.update((each.name, each.text) for each in new)
        last += [each for each in new if each.is_for_the_table]
        if new := [each for each in new if not each.is_for_the_table]:
            lines += [(), plain(cut(f" Rules of {whose}", width), "bold"), *rule_lines(new, width)]
    if last:
        heading = plain(cut(" Movement, sight and army lists", width), "bold")
        lines += [(), heading, *rule_lines(last, width)]
    return lines


def _power_lines(game: Game, models: list[Model], width: int) -> list[Line]:
    powers = {power.name: power for model in models for power in lasting.powers(game, model)}
    lines = [(), plain(" Powers", "bold")] if powers else []
    for name, power in powers.items():
        reach = f", {power.reach}" if power.reach else ""
        lines += paragraph(f" {name}{reach}: {power.summary}.", width, HANG)
    return lines


def worth_lines(card: CardInPlay, width: int) -> list[Line]:
    return paragraph(", ".join(_card_facts(card)), width, tone="gone")


def _card_facts(card: CardInPlay) -> Iterator[str]:
    details = card.details
    if details.points:
        yield f"{tidy(details.points)} points"
    yield f"{tidy(details.vp)} VP"
    if details.pays in _PAYS:
        yield _PAYS[details.pays]
    elif card.broken:
        yield "wiped out" if card.wiped_out else "broken"
    elif len(card.models) > 1 or len(card.group) > 1:
        yield f"{scoring.to_break(card)} to break"
    if others := [each.id for each in card.group if each is not card]:
        yield f"with {either(others, 'and')}"


def own_rules(card: CardInPlay, models: list[Model]) -> Iterator[tuple[str, list[Standing]]]:
    """The rules of those models, their weapons and their card, each list with whose it is."""
    for profile in {id(model.profile): model.profile for model in models}.values():
        if profile.rules or profile.abilities or profile.house_rules:
            yield profile.name, reminders.rules_of(profile)
        for weapon in profile.weapons:
            if weapon.rules or weapon.notes:
                yield weapon.name, reminders.rules_of(weapon)
    yield "the card", reminders.rules_of_card(card)


def rule_lines(standings: Iterable[Standing], width: int) -> Iterator[Line]:
    for each in standings:
        mark = (f" ({each.status})", "good" if each.applied else "")
        *first, last = wrap(f"  {each.name}", width, HANG)
        if cell_len(last + mark[0]) > width:
            first, last = [*first, last], HANG[1:]
        yield from (*map(plain, first), ((last, ""), mark))
        if remark := each.remark:
            yield from paragraph(f"   {remark}", width, HANG, "bold")
        if each.text:
            yield from paragraph(f"   {each.text}", width, HANG)


def told(found: Iterable[Reminder]) -> Iterator[str]:
    """Rules that are not applied, each with its text."""
    for each in found:
        yield f"  {each.name} ({each.whose})" + (f": {each.text}" if each.text else "")
        if each.done:
            yield f"    But: {each.done}"
