"""The unit card that stands beside the armies. Where it must be short, the least useful goes."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from textual.geometry import Size
from textual.reactive import reactive

from core.game.state import CardInPlay, Game, Model
from core.text import plural
from tui.dashboard.widgets.army_rows import Row
from tui.kit.lines import Line, padded, paragraph, plain
from tui.kit.shapes import between_edges, border
from tui.kit.short_names import shortened
from tui.kit.theme import Look, side_tone
from tui.kit.widgets import LineWidget
from tui.unit_card.card import own_rules, rule_lines, worth_lines
from tui.unit_card.models import Section, Topic, kinds_of, sections, sections_in_a_table

if TYPE_CHECKING:
    from core.rules.special.standing import Standing

ROOM_FOR_TEXTS = 50
# A narrower card takes at most so many bytes, which keeps a move of the cursor quick.
_MOST_BYTES = 690
_LINE_BYTES, _TONE_BYTES = 10, 7
_GAP = re.compile(" {8,}")
_ONLY_WITH_ROOM: tuple[Topic, ...] = ("healer", "template")
_LEAST_USEFUL_FIRST: tuple[Topic, ...] = (
    *_ONLY_WITH_ROOM,
    *("applied", "remarks", "doings", "point defence", "grid", "not applied", "weapons", "numbers"),
)


class SideCard(LineWidget):
    game: reactive[Game] = reactive(cast(Game, None), always_update=True, init=False)
    subject: reactive[tuple[CardInPlay, Row] | None] = reactive(None, init=False)

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.set_reactive(SideCard.game, game)
        self._cards: dict[tuple[str, int, int], list[Line]] = {}

    def watch_game(self) -> None:
        self._cards.clear()

    def draw(self, width: int, height: int) -> list[Line]:
        if self.subject is None:
            return []
        card, row = self.subject
        key = (row.address, width, height)
        if key not in self._cards:
            self._cards[key] = side_card(
                self.game, card, row.models, Size(width, height), self.look
            )
        return self._cards[key]


def side_card(
    game: Game, card: CardInPlay, models: list[Model], area: Size, look: Look
) -> list[Line]:
    width, height = area.width - 2, area.height - 2
    is_wide = width >= ROOM_FOR_TEXTS
    rules = _each_once(rule for _, found in own_rules(card, models) for rule in found)
    kinds = kinds_of(models)
    is_table = len(kinds) > 1 and not is_wide
    of_models = (
        sections_in_a_table(game, kinds, width) if is_table else sections(game, kinds, width, look)
    )
    told = [Section(worth_lines(card, width)), *of_models, *_rules_by_name(rules, width)]
    whole = _lines(told)
    told = [each for each in told if each.lines and (is_wide or each.topic not in _ONLY_WITH_ROOM)]
    most_bytes = math.inf if is_wide else _MOST_BYTES
    lines = _cut_down(told, height, most_bytes)
    is_whole = lines == whole and not is_table and len(lines) <= height
    if lines == _lines(told):
        # A narrow card spends what is left only on the rules that the players must apply.
        wanted = [rule for rule in rules if rule.text and (is_wide or not rule.applied)]
        lines += _texts(wanted, width, height - len(lines), most_bytes - _bytes(lines))
    name = shortened(look.shown(card.details.name), area.width - len(card.id) - 6)
    title = f"{name} {card.id}", side_tone(card.side.index, bold=True)
    more = "Enter: all its rules" if is_whole else "Enter: the rest"
    shown = (tuple([(look.shown(text), tone) for text, tone in line]) for line in lines)
    return [
        border(look.frame[:2], look, area.width, "gone", title, []),
        *(between_edges(line, look, area.width, "gone") for line in padded(shown, height)),
        border(look.frame[2:4], look, area.width, "gone", ("", ""), [(f" {more} ", "gone")]),
    ]


def _each_once(rules: Iterable[Standing]) -> list[Standing]:
    """Those that the players must apply come first, and movement and sight last."""
    once: dict[tuple[str, bool], Standing] = {}
    for rule in rules:
        once.setdefault((rule.name.casefold(), rule.applied), rule)
    return sorted(once.values(), key=lambda rule: (rule.is_for_the_table, rule.applied))


def _rules_by_name(rules: list[Standing], width: int) -> Iterator[Section]:
    left = (rule for rule in rules if not (rule.applied or rule.is_for_the_table))
    if names := [f"part of {rule.name}" if rule.done else rule.name for rule in left]:
        lines = [(), plain(" Not applied", "bold"), *paragraph(", ".join(names), width)]
        counted = plain(f" Not applied: {plural(len(names), 'rule')}", "bold")
        yield Section(lines, "not applied", ((), counted))
    if names := [rule.name for rule in rules if rule.applied]:
        lines = [(), plain(" Applied", "good"), *paragraph(", ".join(names), width)]
        yield Section(lines, "applied")
    if names := [rule.name for rule in rules if rule.is_for_the_table]:
        lines = [(), plain(" At the table", "bold"), *paragraph(", ".join(names), width)]
        yield Section(lines, "applied")


def _texts(rules: list[Standing], width: int, height: int, most_bytes: float) -> list[Line]:
    """Those that fit. Half a rule could mislead, so each is told whole or not at all."""
    lines: list[Line] = []
    for rule in rules:
        if len(rule.text) < min(width * (height - len(lines)), most_bytes):
            longer = [*lines, (), *rule_lines([rule], width)]
            if len(longer) <= height and _bytes(longer) <= most_bytes:
                lines = longer
    return lines


def _lines(told: list[Section]) -> list[Line]:
    return [line for section in told for line in section.lines]


def _bytes(lines: list[Line]) -> int:
    return sum(map(_bytes_of_line, filter(None, lines)))


@lru_cache(maxsize=256)
def _bytes_of_line(line: Line) -> int:
    """A measure of what it takes to send, in which a long gap counts for little."""
    text = _GAP.sub(" " * 8, "".join(words for words, _ in line).strip())
    tones = sum(_TONE_BYTES for _, tone in line if tone)
    return len(text.encode(errors="replace")) + _LINE_BYTES + tones


def _cut_down(told: list[Section], height: int, most_bytes: float) -> list[Line]:
    """A topic is shortened for every kind at once, so that none seems to lack what another has.

    A weapon keeps its name, so there the kinds with the fewest models go first, one at a time.
    """
    told = list(told)
    size, cost = len(_lines(told)), _bytes(_lines(told))
    places = [place for place, section in enumerate(told) if section.topic]
    places.sort(key=lambda n: (_LEAST_USEFUL_FIRST.index(told[n].topic), told[n].models, -n))
    begun = ""
    for place in places:
        topic = told[place].topic
        if size <= height and cost <= most_bytes and (topic != begun or topic == "weapons"):
            break
        long, short = told[place].lines, list(told[place].short)
        size, cost = size - len(long) + len(short), cost - _bytes(long) + _bytes(short)
        told[place], begun = Section(short), topic
    return _lines(told)
