"""All that is known of a row's models and their card, as lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len

from core.army.weapon_text import numbers_text
from core.game import counters, firing, lookup, reminders, scoring
from core.game.state import CardInPlay, Game, Model
from core.rules import abilities, damage, parts, shooting
from core.text import either, plural, tidy
from tui.kit.lines import Line, cut, paragraph, plain, wrap
from tui.kit.theme import Look, side_tone
from tui.sheets.facts import number_facts, state_facts, track

if TYPE_CHECKING:
    from core.rules.named_rules import Standing

_HANG = "    "
_ROOM_FOR_TEXTS = 50
_PAYS = {
    "each": "each model pays",
    "leader": "pays when its leader dies",
    "leader-or-followers": "pays when its leader or all the others die",
    "used": "pays when used",
}


def card_lines(
    game: Game, card: CardInPlay, models: list[Model], width: int, look: Look, most: int = 0
) -> list[Line]:
    """With `most` lines it stands beside the armies, where a narrow one leaves out the long texts.

    That also keeps a move of the cursor to about a kilobyte.
    """
    lines = _lines(game, card, models, width, look, in_full=not most or width >= _ROOM_FOR_TEXTS)
    if not most:
        return list(lines)
    first = list(islice(lines, most + 1))
    return first if len(first) <= most else [*first[: most - 1], plain(" Enter: the rest", "gone")]


def _lines(
    game: Game, card: CardInPlay, models: list[Model], width: int, look: Look, in_full: bool
) -> Iterator[Line]:
    yield plain(cut(f" {card.label}", width), side_tone(card.side.index, bold=True))
    yield from paragraph(", ".join(_card_facts(card)), width, tone="gone")
    kinds: dict[object, list[Model]] = {}
    for model in models:
        profile = model.profile
        kinds.setdefault((profile.name, profile.weapons, profile.unread), []).append(model)
    names = Counter(like[0].profile.name for like in kinds.values())
    # The numbers of every kind come first, since the rules' texts can be long.
    for like in kinds.values():
        model = lookup.struck(like) or like[0]
        yield from _of_kind(game, model, like, width, names[model.profile.name] > 1)
        if model.template:
            yield from _of_template(game, model, width, look, in_full)
    if not in_full:
        yield from _rules_in_brief(card, [like[0] for like in kinds.values()], width)
        return
    told: set[tuple[str, str]] = set()
    for whose, standings in _rules(card, [like[0] for like in kinds.values()]):
        new = [each for each in standings if (each.name, each.text) not in told]
        told.update((each.name, each.text) for each in new)
        if new:
            yield from ((), plain(cut(f" Rules of {whose}", width), "bold"))
            yield from _of_rules(new, width)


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


def _of_kind(
    game: Game, model: Model, like: list[Model], width: int, has_namesakes: bool
) -> Iterator[Line]:
    profile, condition = model.profile, model.condition
    left = sum(not each.condition.destroyed for each in like)
    yield ()
    if not (len(model.card.models) == 1 and profile.name == model.card.details.name):
        count = f"  {left}/{len(like)}" if len(like) > 1 else ""
        if has_namesakes:
            count = f" {like[0].id}{count}"
        yield (cut(f" {profile.name}", width - len(count)), "bold"), (count, "")
    move = [f"Move {profile.move}"] if profile.move else []
    yield from _packed([*move, *number_facts(profile)], width)
    now = state_facts(game, model)
    if shields := profile.void_shields + profile.power_fields:
        now.insert(0, f"shields {shooting.shields_up(profile, condition)}/{shields}")
    if damage.kind(profile).takes_markers:
        now.insert(0, f"markers {track(model)}")
    if condition.status != "standing":
        now.insert(0, condition.status.upper())
    yield from _packed(now, width)
    for place, weapon in enumerate(abilities.weapons(profile), 1):
        why = firing.why_silent(model, place)
        special = abilities.specials(profile).get(place)
        numbers = "opposed rolls" if special and special.duel else numbers_text(weapon)
        numbers = why or f"{weapon.range} {numbers}".strip()
        yield from paragraph(f" {weapon.name}: {numbers}", width, _HANG, "gone" if why else "")
    for item in profile.unread:
        heading = "Warning" if item.field == "rule" else "Not understood"
        yield from paragraph(f"{heading}: {item.text}", width, _HANG, "bold")
    if profile.notes:
        yield from paragraph(profile.notes, width, _HANG)


def _packed(facts: list[str], width: int) -> Iterator[Line]:
    """A fact is broken across lines only if it is longer than one."""
    line = ""
    for fact in facts:
        if line and len(line) + len(fact) + 3 > width:
            yield from paragraph(line, width, _HANG)
            line = ""
        line = f"{line}  {fact}" if line else fact
    if line:
        yield from paragraph(line, width, _HANG)


def _of_template(game: Game, model: Model, width: int, look: Look, in_full: bool) -> Iterator[Line]:
    from tui.sheets import template_grid

    template, condition, weapons = model.template, model.condition, model.profile.weapons
    assert template
    yield from ((), plain(cut(f" Template: {template.name}", width), "bold"))
    picture = template_grid.Picture("", template, condition, "front", (0, -1), {})
    yield from template_grid.whole_grid(picture, width, look)
    texts = [
        f"{each.part}: {parts.state_of(condition, each.part)}, {plural(each.hits, 'hit')}"
        for each in condition.hits
    ]
    if not in_full:
        yield from (line for text in texts for line in paragraph(f" {text}", width, _HANG))
        return
    texts += [f"{each.text}. {each.players}" for each in condition.results if each.players]
    for weapon, names in zip(weapons, parts.mounts(template, weapons), strict=True):
        texts.append(f"{weapon.name}: {' and '.join(names) or 'on no part'}")
    kept = counters.of_template(game, model)
    texts += [f"{each.name} {kept[each.name]}. {each.text}" for each in template.counters]
    texts += [f"Not applied: {text}" for text in template.reminders]
    for text in texts:
        yield from paragraph(f" {text}", width, _HANG)


def _rules(card: CardInPlay, models: list[Model]) -> Iterator[tuple[str, list[Standing]]]:
    for profile in (model.profile for model in models):
        if profile.rules or profile.abilities or profile.house_rules:
            yield profile.name, reminders.rules_of(profile)
        for weapon in profile.weapons:
            if weapon.rules or weapon.notes:
                yield weapon.name, reminders.rules_of(weapon)
    yield "the card", reminders.rules_of_card(card)
    yield card.side.label, reminders.rules_of_army(card.side)


def _rules_in_brief(card: CardInPlay, models: list[Model], width: int) -> Iterator[Line]:
    """The army's own rules are the same on every card, so they are only counted."""
    *own, (_, of_the_army) = _rules(card, models)
    for heading, tone, applied in ((" Applied", "good", True), (" Not applied", "bold", False)):
        names = (each.name for _, found in own for each in found if each.applied == applied)
        if listed := ", ".join(dict.fromkeys(names)):
            yield from ((), plain(heading, tone), *paragraph(listed, width))
    if of_the_army:
        more = f"Enter: texts, and {plural(len(of_the_army), 'army rule')}"
        yield from ((), *paragraph(more, width, tone="gone"))


def _of_rules(standings: Iterable[Standing], width: int) -> Iterator[Line]:
    for each in standings:
        mark = (" (applied)", "good") if each.applied else (" (not applied)", "")
        *first, last = wrap(f"  {each.name}", width, _HANG)
        if cell_len(last + mark[0]) > width:
            first, last = [*first, last], _HANG[1:]
        yield from (*map(plain, first), ((last, ""), mark))
        if each.text:
            yield from paragraph(f"   {each.text}", width, _HANG)
