"""All that is known of a row's models and their card, as lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich.cells import cell_len

from core.game import kills, lasting, lookup, reminders, scoring
from core.game.reminders import Reminder
from core.game.state import CardInPlay, Game, Model
from core.text import either, tidy
from core.views.deeds import deeds, kills_text
from tui.kit.lines import Line, cut, paragraph, plain, wrap
from tui.kit.theme import Look, side_tone
from tui.unit_card.models import HANG, kinds_of, sections

if TYPE_CHECKING:
    from core.rules.special.standing import Standing

_A_PAGE = 1000  # A screen holds about so many characters of rules.
_BY_HAND = "Rules for you to apply"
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
        lines += paragraph(f"{kills_text(record)}. {deeds(record)}", width)
    for began, affected in lasting.on(game, models).items():
        words = f"*{began.name} on {lookup.name_for(affected)}, until {lasting.until_text(began)}"
        lines += paragraph(words, width, tone="bold")
    # The numbers of every kind come first, since the rules' texts can be long.
    lines += [line for section in sections(game, kinds, width, look) for line in section.lines]
    lines += _power_lines(game, models, width)
    lines += _named_rules(card, models, width)
    of_the_army = card.side.label, reminders.rules_of_army(card.side)
    return lines + _all_rule_lines([*own_rules(card, models), of_the_army], width)


def _named_rules(card: CardInPlay, models: list[Model], width: int) -> list[Line]:
    """Where their texts run on for pages, a glance still shows which rules it has."""
    own = [each for _, standings in own_rules(card, models) for each in standings]
    if sum(len(each.text) for each in own) < _A_PAGE:
        return []
    names = dict.fromkeys(each.name for each in own)
    return [(), *paragraph(f"Its rules, in full below: {'; '.join(names)}", width, HANG)]


def _all_rule_lines(held: list[tuple[str, list[Standing]]], width: int) -> list[Line]:
    """What the players must apply comes first. The texts that they may never need come after."""
    first: dict[tuple[str, str], tuple[str, Standing]] = {}
    for whose, standings in held:
        for each in standings:
            first.setdefault((each.name, each.text), (whose, each))
    under: dict[str, list[Standing]] = {_BY_HAND: []}
    last = []
    for whose, each in first.values():
        if each.is_for_the_table:
            last.append(each)
        else:
            under.setdefault(f"Rules of {whose}" if each.applied else _BY_HAND, []).append(each)
    lines: list[Line] = []
    for title, standings in (*under.items(), ("Movement, sight and army lists", last)):
        if standings:
            lines += [(), plain(cut(f" {title}", width), "bold"), *rule_lines(standings, width)]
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
