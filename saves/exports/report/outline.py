"""What the report says, as plain text in sections. Each format escapes it in its own way."""

from collections.abc import Iterator
from typing import NamedTuple

from core.game import kills
from core.game.events import ORGANISER
from core.game.history import History
from core.game.kills import count_text
from core.game.state import CardInPlay, Game, Model, Side
from core.rules import damage
from core.rules.orders import PHASES
from core.text import plural, tidy
from core.views.chronicle import Chronicle
from core.views.result import (
    armies_text,
    deciding_scores,
    how_decided,
    is_drawn,
    players_text,
    terms,
    winner,
)
from core.views.story import Story, story_of
from core.views.turning_points import plain
from saves.league.period import day_of

NO_BEST = "No entry says which of its cards did any harm."

_ABOUT_KILLS = (
    "Points are what the enemy paid for the models destroyed. Hits are those that damaged a titan. "
    "A regenerator that died of its wounds is shared among those who dealt them."
)


class Section(NamedTuple):
    title: str
    level: int = 2
    text: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    side: str = ""  # On a page, the sections of the side with this letter share a column.


def title(game: Game) -> str:
    return f"{armies_text(game.sides[0])} v {armies_text(game.sides[1])}"


def dates(history: History) -> str:
    """The days of its first entry and of its result, or else its last. A new game has none."""
    if not history.done:
        return ""
    last = history.time_of_result() if history.game.has_result else history.done[-1].time
    days = filter(None, (day_of(time) for time in (history.done[0].time, last) if time))
    return " to ".join(f"{day.day} {day:%B %Y}" for day in sorted(set(days)))


def _by_what_score(history: History) -> str:
    """It is said only if it is not the score that was last entered."""
    game, decided = history.game, " : ".join(deciding_scores(history))
    if game.ruling:
        return f", {decided}"
    return "" if decided == game.score_text else f", at {decided}, and then played on"


def outcome(history: History) -> str:
    game = history.game
    first, second = game.sides
    ruled = _by_what_score(history)
    if side := winner(game):
        return f"Won by {armies_text(side)} {how_decided(game)}{ruled}."
    if is_drawn(game):
        return f"Drawn {how_decided(game)}{ruled}."
    if first.score == second.score:
        return "No winner yet: the armies are level."
    leader = max(game.sides, key=lambda side: side.score)
    return f"No winner yet: {armies_text(leader)} lead{'s' if len(leader.armies) == 1 else ''}."


def standing(history: History) -> str:
    game = history.game
    rulings = [f" {entry.log[0]}." for entry in history.entries if entry.verb == ORGANISER]
    score = "As it was entered, the score" if game.ruling else "The score"
    target = f", with a target of {tidy(game.target)} VP" if game.has_target else ""
    return (
        f"{score} is {game.score_text} in turn {game.turn}, {PHASES[game.phase].title}"
        f"{target}. Options: {', '.join(game.options) or 'none'}.{''.join(rulings[-1:])}"
    )


def sections(history: History) -> Iterator[Section]:
    """The whole report, for a format that has no pictures."""
    chronicle = Chronicle(history)
    game, played = chronicle.game, dates(history)
    result = [outcome(history), standing(history), played and f"Played on {played}."]
    yield Section("Result", text=" ".join(filter(None, result)))
    if any(game.players_today(side) or len(side.armies) > 1 for side in game.sides):
        rows = (
            (side.letter.upper(), armies_text(side), players_text(game, side))
            for side in game.sides
        )
        yield Section("Sides", headings=("Side", "Armies", "Players"), rows=tuple(rows))
    yield from _told(game, story_of(history, chronicle))
    yield from tables(chronicle)


def _told(game: Game, story: Story) -> Iterator[Section]:
    yield Section("The story")
    for turn in story.turns:
        score = " : ".join(str(tidy(each)) for each in turn.scores)
        yield Section(
            f"Turn {turn.number}, {score}", 3, f"{plain(turn.words)} {plain(turn.toll)}".strip()
        )
    yield Section("Best units")
    for side, best in zip(game.sides, story.best, strict=True):
        text = NO_BEST
        if best:
            text = f"{best.card.label}: {', '.join(map(' '.join, best.feats))}. {best.text}"
        yield Section(f"For {armies_text(side)}", 3, text)
    if story.tales:
        yield Section("Monsters and titans")
        yield from (
            Section(f"{tale.title} {tale.model.id}", 3, plain(tale.words)) for tale in story.tales
        )
    if story.fortunes:
        yield Section("Luck")
        yield from (Section(armies_text(each.side), 3, each.text) for each in story.fortunes)


def tables(chronicle: Chronicle) -> Iterator[Section]:
    game = chronicle.game
    if game.scenario.name or game.settings.turns:
        yield Section("Terms", text=f"{'; '.join(terms(game))}. {game.scenario.about}".strip())
    yield Section(
        "Score by turn",
        headings=("Turn", *map(armies_text, game.sides)),
        rows=tuple(
            (str(turn), *(str(tidy(score)) for score in pair))
            for turn, pair in chronicle.scores.items()
        ),
    )
    yield Section("Losses")
    for side in game.sides:
        for name, cards in side.armies.items():
            army = side.told_apart(name) if name == side.name else name
            yield _losses(chronicle, army, cards)._replace(side=side.letter)
    tally = kills.Tally(game)
    yield Section("Kills", text=_ABOUT_KILLS)
    yield from (_kills(tally, side) for side in game.sides)
    yield Section(
        "Monsters", text="" if chronicle.stories else "None took a marker or a hit on a template."
    )
    for model in sorted((game.models[key] for key in chronicle.stories), key=lambda m: m.place):
        yield Section(
            model.label,
            3,
            f"{_kind(model)}, of {_army_of(model.card)}. Now {model.condition.status}.",
            ("When", "What happened"),
            tuple((each.when, each.detail) for each in chronicle.stories[model.id]),
        )
    about = "Results that were said without faces are not counted."
    yield Section("Dice", text=about if chronicle.luck else "No dice were recorded.")
    for side in game.sides:
        yield from (each._replace(side=side.letter) for each in _dice(chronicle, side))
    yield Section(
        "Corrections",
        text="" if chronicle.corrections else "None.",
        headings=("When", "Seat", "Correction"),
        rows=tuple(
            (
                f"Turn {entry.turn}, {PHASES[entry.phase].title}",
                chronicle.game.directory.today(entry.seat),
                "; ".join(entry.log[:1] if entry.is_a_mending else entry.log).removeprefix(
                    "Correction: "
                ),
            )
            for entry in chronicle.corrections
        ),
    )


def _army_of(card: CardInPlay) -> str:
    return card.details.army or card.side.told_apart(card.side.name)


def _kills(tally: kills.Tally, side: Side) -> Section:
    def row(name: str, record: kills.Record, cost: str) -> tuple[str, ...]:
        dealt = (count_text(each) if each else "" for each in (record.markers, record.hits))
        return name, count_text(record.kills), f"{record.points:.0f}", cost, *dealt

    rows = [row(e.label, tally.of(e), str(tidy(e.details.points))) for e in tally.ranked(side)]
    if unknown := tally.uncredited(side):
        rows.append(row("No known author", unknown, ""))
    headings = ("Card", "Kills", "Points", "Cost", "Markers", "Hits")
    return Section(f"By {armies_text(side)}", 3, "" if rows else "None.", headings, tuple(rows))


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
            yield Section(
                f"{armies_text(side)}, {how}", 3, "", ("Roll", "Dice", "Got", "Expected"), rows
            )
