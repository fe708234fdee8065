"""What the report says, as plain text in sections. Each format escapes it in its own way."""

from collections.abc import Iterator
from typing import NamedTuple

from core.game.state import Game, Model, Side
from core.rules import damage
from core.rules.phases import PHASES
from core.text import plural, tidy
from core.views.chronicle import Chronicle


class Section(NamedTuple):
    title: str
    level: int = 2
    text: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    chart: str = ""  # A format that has pictures puts this one here.


def title(game: Game) -> str:
    return f"{game.sides[0].label} v {game.sides[1].label}"


def result(game: Game) -> str:
    first, second = game.sides
    score = game.score_text
    if game.winner is not None:
        outcome = f"Won by {game.sides[game.winner].label} in turn {game.won_in_turn}."
    elif game.drawn:
        outcome = f"Drawn in turn {game.won_in_turn}."
    elif first.score == second.score:
        outcome = "No winner yet: the armies are level."
    else:
        outcome = f"No winner yet: {max(game.sides, key=lambda side: side.score).name} leads."
    return (
        f"{outcome} The score is {score} in turn {game.turn}, {PHASES[game.phase].title}, "
        f"with a target of {tidy(game.target)} VP. Options: {', '.join(game.options) or 'none'}."
    )


def sections(chronicle: Chronicle) -> Iterator[Section]:
    game = chronicle.game
    yield Section("Result", text=result(game))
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
        yield _losses(chronicle, side)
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


def _losses(chronicle: Chronicle, side: Side) -> Section:
    broken = len([card for card in side.cards if card.broken])
    return Section(
        side.label,
        3,
        f"Lost {side.lost} of {plural(side.size, 'model')}, "
        f"with {broken} of {plural(len(side.cards), 'card')} broken.",
        ("Card", "Lost", "Broke", "VP paid"),
        tuple(
            (
                card.label,
                f"{card.lost} of {len(card.models)}",
                chronicle.breaks.get(card.id, ""),
                str(tidy(card.paid)),
            )
            for card in side.cards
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
