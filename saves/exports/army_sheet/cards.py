"""A side's cards, under the army that brought them, with each joined card beside its company."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Army, Card, Unread
from core.game import reminders, scoring
from core.game.state import CardInPlay, Game, Side
from core.rules.special.standing import Standing
from core.text import plural, tidy
from saves.armies.warnings import ArmyWarning, warnings_of
from saves.exports.army_sheet import casualties, numbers

_MOST_UNBROKEN = 20  # A card of more rows may run on to the next page, rather than leave a gap.
_WHEN_IT_PAYS = {
    "each": "Pays as each model dies.",
    "leader": "Breaks and pays when its leader dies.",
    "leader-or-followers": "Breaks and pays when its leader dies, or all the others.",
    "used": "Pays when it is used.",
}


class PrintedCard(NamedTuple):
    card: CardInPlay
    facts: list[str]
    lines: list[numbers.ModelLine]
    terms: str
    rules: str
    warnings: list[str]
    runs: list[casualties.Run]
    is_long: bool


class Group(NamedTuple):
    cards: list[PrintedCard]
    track: casualties.BreakTrack | None


class PrintedArmy(NamedTuple):
    name: str  # An army that is alone on its side needs no heading, and has none.
    facts: list[str]
    shared_rules: str
    groups: list[Group]


def warnings_now(side: Side, unread: tuple[Unread, ...]) -> list[ArmyWarning]:
    """Those of the list as corrections have left it. A card's place is its number less one."""
    # A removed card leaves a blank, so that the others keep their numbers.
    cards = [Card("", pays="used")] * side.last_number
    for card in side.cards:
        lines = groupby(model.profile for model in card.models)
        models = tuple(replace(profile, count=len(list(like))) for profile, like in lines)
        joins = (
            card.company.number
            if card.company
            else (None if card.details.joins else card.details.joins)
        )
        cards[card.number - 1] = replace(card.details, models=models, joins=joins)
    places = {None, *(card.number - 1 for card in side.cards)}
    army = Army(side.name, side.faction_name, tuple(cards), unread, side.rules)
    return [warning for warning in warnings_of(army) if warning.card in places]


def totals(cards: Sequence[CardInPlay]) -> list[str]:
    points, size = sum(card.details.points for card in cards), sum(len(c.models) for c in cards)
    return [f"{tidy(points):,} points", plural(len(cards), "card"), plural(size, "model")]


def by_army(game: Game, side: Side, warnings: list[ArmyWarning]) -> Iterator[PrintedArmy]:
    armies: dict[str, list[CardInPlay]] = {}
    for card in side.cards:
        armies.setdefault(card.details.army, []).append(card)
    for name, cards in armies.items():
        shared = _shared_rules(cards) if name else []
        groups = [
            Group(
                [
                    _card(game, each, warnings, shared if each in cards else [])
                    for each in card.group
                ],
                casualties.break_track(card),
            )
            for card in cards
            if card.company is None
        ]
        heading = (name or side.name) if name or len(armies) > 1 else ""
        faction = f"allied {cards[0].details.ally}".strip() if name else ""
        yield PrintedArmy(heading, [faction, *totals(cards)], numbers.rule_names(shared), groups)


def _shared_rules(cards: list[CardInPlay]) -> list[Standing]:
    """Each card of an ally carries its army's rules, which need be named only once."""
    first, *others = map(reminders.rules_of_card, cards)
    return [each for each in first if others and all(each in rules for rules in others)]


def _card(
    game: Game, card: CardInPlay, warnings: list[ArmyWarning], shared: list[Standing]
) -> PrintedCard:
    details = card.details
    where = f"card {card.number} ({details.name})"
    said = [each.message for each in warnings if each.card == card.number - 1]
    rules = numbers.rule_names([e for e in reminders.rules_of_card(card) if e not in shared])
    profiles = {model.profile for model in card.models}
    rows = len(said) + sum(1 + len(profile.weapons) for profile in profiles)
    return PrintedCard(
        card,
        _facts(card),
        numbers.lines(card),
        _terms(card),
        rules,
        [text.removeprefix(where).lstrip(",: ") for text in said],
        casualties.runs(game, card),
        is_long=rows > _MOST_UNBROKEN,
    )


def _terms(card: CardInPlay) -> str:
    # A card whose leader is not marked breaks as any other does, and has a warning.
    has_no_leader = card.details.pays.startswith("leader") and not scoring.leaders(card)
    return "" if has_no_leader else _WHEN_IT_PAYS.get(card.details.pays, "")


def _facts(card: CardInPlay) -> list[str]:
    details, company = card.details, card.company
    facts = [details.kind, f"ally: {details.ally}" if details.ally and not details.army else ""]
    if company:
        facts.append(f"joins card {company.number}")
        if details.army != company.details.army:
            facts.append(f"from {details.army or card.side.name}")
    return facts
