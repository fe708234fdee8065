"""The unit card of something that is not yet in a game."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from core.army.model import Army, Card, Profile
from core.game.apply import new_game
from core.game.events import Setup
from core.rules.special import companies
from saves.armies import fitting
from tui.kit.lines import Line, paragraph
from tui.kit.theme import Look
from tui.screens.reader import Reader
from tui.unit_card.card import card_lines

# No shield is down before a game, and a Gargant has yet to roll for its fields.
_SHIELDS_UP = re.compile(r" shields \d+/\d+")
_TO_BREAK = re.compile(r", \d+ to break")


def of_army(army: Army, place: int, width: int, look: Look) -> list[Line]:
    cards = (*army.cards[:place], _told_apart(army.cards[place]), *army.cards[place + 1 :])
    game = new_game(Setup((replace(army, cards=cards), Army(""))))
    card = game.sides[0].cards[place]
    lines = card_lines(game, card, card.models, width, look)[1:]
    return [line for line in lines if not (line and _SHIELDS_UP.fullmatch(line[0][0]))]


def of_card(card: Card, army: Army, width: int, look: Look) -> list[Line]:
    lines = of_army(fitting.fitted(replace(army, cards=(card,))), 0, width, look)
    if not _would_join(card, army):
        return lines
    # Its first paragraph has the break point that it would have alone.
    end = lines.index(())
    facts = _TO_BREAK.sub("", " ".join(line[0][0].strip() for line in lines[:end]))
    facts += f", adds {companies.added_break_point(card)} to its company's break point"
    return [*paragraph(facts, width, tone="gone"), *lines[end:]]


def _would_join(card: Card, army: Army) -> bool:
    hosts = (each for each in army.cards if each.kind == "company" and not each.joins)
    return any(each.card == 1 for each in companies.openings(replace(army, cards=(card, *hosts))))


def _told_apart(card: Card) -> Card:
    """The unit card shows one model of each name, but a battlegroup's titans may differ."""
    kinds: dict[str, list[object]] = {}
    for each in card.models:
        if each.weapons not in kinds.setdefault(each.name, []):
            kinds[each.name].append(each.weapons)

    def named(profile: Profile) -> Profile:
        like = kinds[profile.name]
        number = f" ({like.index(profile.weapons) + 1})" if len(like) > 1 else ""
        return replace(profile, name=profile.name + number)

    return replace(card, models=tuple(map(named, card.models)))


class InFull(Reader):
    """All of what a panel shows the start of."""

    def __init__(self, title: str, lay_out: Callable[[int], list[Line]]) -> None:
        super().__init__(title)
        self._lay_out = lay_out

    def lay_out(self, width: int) -> list[Line]:
        return self._lay_out(width)
