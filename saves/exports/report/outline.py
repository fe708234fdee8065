"""What the report says, as plain text in sections. Each format escapes it in its own way."""

from collections.abc import Iterator
from typing import NamedTuple

from core.game.state import CardInPlay, Game, Model, Side
from core.rules import damage
from core.rules.orders import PHASES
from core.text import plural, tidy
from core.views.chronicle import Chronicle
from core.views.result import armies_text, how_decided, players_text, terms


class Section(NamedTuple):
    title: str
    level: int = 2
    text: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    chart: str = ""  # A format that has pictures puts this one here.


def title(game: Game) -> str:
    return f"{armies_text(game.sides[0])} v {armies_text(game.sides[1])}"


def result(game: Game) -> str:
    first, second = game.sides
    score = game.score_text
    if game.winner is not None:
        outcome = f"Won by {armies_text(game.sides[game.winner])} {how_decided(game)}."
    elif game.drawn:
        outcome = f"Drawn {how_decided(game)}."
    elif first.score == second.score:
        outcome = "No winner yet: the armies are level."
    else:
        outcome = f"No winner yet: {max(game.sides, key=lambda side: side.score).label} leads."
    target = f", with a target of {tidy(game.target)} VP" if game.has_target else ""
    return (
        f"{outcome} The score is {score} in turn {game.turn}, {PHASES[game.phase].title}"
        f"{target}. Options: {', '.join(game.options) or 'none'}."
    )


def sections(chronicle: Chronicle) -> Iterator[Section]:
    game = chronicle.game
    yield Section("Result", text=result(game))
    if any(side.players or len(side.armies) > 1 for side in game.sides):
        rows = ((side.letter.upper(), armies_text(side), players_text(side)) for side in game.sides)
        yield Section("Sides", headings=("Side", "Armies", "Players"), rows=tuple(rows))
    if game.scenario.name or game.settings.turns:
        yield Section("Terms", text=f"{'; '.join(terms(game))}. {game.scenario.about}".strip())
    yield Section(
        "Score by turn",
        headings=("Turn", *(side.label for side in game.sides)),
        rows=tuple(
            (str(turn), *(str(tidy(score)) for score in pair))
            for turn, pair in chronicle.scores.items()
        ),
        chart="score",
    )
    yield Section("Losses", chart="losses")
    for side in game.sides:
        for name, cards in side.armies.items():
            yield _losses(chronicle, side.label if name == side.name else name, cards)
    yield Section(
        "Monsters", text="" if chronicle.stories else "None took a marker or a hit on a template."
    )
    for model in sorted((game.models[key] for key in chronicle.stories), key=lambda m: m.place):
        yield Section(
            model.label,
            3,
            f"{_kind(model)}, of {model.side.label}. Now {model.condition.status}.",
            ("When", "What happened"),
            tuple((each.when, each.detail) for each in chronicle.stories[model.id]),
        )
    about = "Results that were said without faces are not counted."
    yield Section("Dice", text=about if chronicle.luck else "No dice were recorded.")
    for side in game.sides:
        yield from _dice(chronicle, side)
    yield Section(
        "Corrections",
        text="" if chronicle.corrections else "None.",
        headings=("When", "Seat", "Correction"),
        rows=tuple(
            (
                f"Turn {entry.turn}, {PHASES[entry.phase].title}",
                entry.seat,
                "; ".join(entry.log).removeprefix("Correction: "),
            )
            for entry in chronicle.corrections
        ),
    )


def _kind(model: Model) -> str:
    if model.template and not damage.kind(model.profile).takes_markers:
        return model.template.title or model.template.name
    return f"W{model.profile.wounds}"


def _losses(chronicle: Chronicle, army: str, cards: list[CardInPlay]) -> Section:
    broken = sum(card.broken for card in cards)
    lost, size = sum(card.lost for card in cards), sum(len(card.models) for card in cards)
    return Section(
        army,
        3,
        f"Lost {lost} of {plural(size, 'model')}, "
        f"with {broken} of {plural(len(cards), 'card')} broken.",
        ("Card", "Lost", "Broke", "VP paid"),
        tuple(
            (
                card.label,
                f"{card.lost} of {len(card.models)}",
                chronicle.breaks.get(card.id, ""),
                str(tidy(card.paid)),
            )
            for card in cards
            if card.lost or card.paid
        ),
    )


def _dice(chronicle: Chronicle, side: Side) -> Iterator[Section]:
    for typed, how in ((True, "typed from the table"), (False, "rolled by the program")):
        rows = tuple(
            (
                f"{kind.purpose} ({'successes' if kind.has_need else 'pips'})",
                str(luck.dice),
                str(luck.got),
                f"{luck.expected:.1f}",
            )
            for kind, luck in sorted(chronicle.luck.items())
            if (kind.side, kind.typed) == (side.index, typed)
        )
        if rows:
            yield Section(f"{side.label}, {how}", 3, "", ("Roll", "Dice", "Got", "Expected"), rows)
