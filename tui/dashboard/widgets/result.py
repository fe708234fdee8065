"""The closing screen: the result, and the score turn by turn."""

from core.game.kills import Tally, count_text
from core.game.state import Game, Side
from core.text import plural, tidy
from core.views import result
from core.views.chronicle import Chronicle
from core.views.deeds import kills_text
from tui.kit import large_type
from tui.kit.lines import Line, Span, cut, fitting, plain
from tui.kit.shapes import beside, centred, in_colours
from tui.kit.theme import Look, side_tone

_TALLEST_DIGITS = 15


def closing_lines(chronicle: Chronicle, width: int, height: int, look: Look) -> list[Line]:
    game, half = chronicle.game, width // 2
    gap: list[Line] = [()] if height >= 20 else []
    how = fitting([result.how_decided(game), *result.terms(game)], width - 2, ", ")
    above = [*gap, centred(_headline(game, width), width), centred(plain(how), width), *gap]
    about = [_about(game, side, half - 2) for side in game.sides]
    if gap:
        tally = Tally(game)
        about = [
            its + _kills(tally, side, half - 2) for its, side in zip(about, game.sides, strict=True)
        ]
    rows = [pair for pair in zip(*about, strict=True) if any(line[0][0] for line in pair)]
    sides = beside(list(zip(*rows, strict=True)), half)
    below = [*gap, *sides, *gap, *(centred(line, width) for line in _by_turn(chronicle, width - 2))]
    room = min(height - len(above) - len(below) - len(gap), _TALLEST_DIGITS)
    scores = result.scores(game)
    figures = beside(in_colours(large_type.numbers(scores, look.block, half - 2, room)), half)
    lines = [*above, *figures, *below]
    return [*[()] * ((height - len(lines)) // 2), *lines]


def _headline(game: Game, width: int) -> Line:
    if (side := result.winner(game)) is None:
        return plain("A DRAW", "bold")
    verb = " WINS" if len(side.armies) == 1 else " WIN"
    name = cut(result.armies_text(side), width - len(verb) - 2)
    return (name, side_tone(side.index, bold=True)), (verb, "good")


def _about(game: Game, side: Side, width: int) -> list[Line]:
    broken = sum(card.broken for card in side.cards)
    losses = [f"lost {side.lost} of {side.size}", f"{plural(broken, 'card')} broken"]
    name = f"{side.letter.upper()} {' + '.join(side.armies)}"
    return [
        plain(cut(name, width), side_tone(side.index, bold=True)),
        plain(cut(result.players_text(game, side), width)),
        plain(fitting(losses, width, ", "), "gone"),
    ]


def _kills(tally: Tally, side: Side, width: int) -> list[Line]:
    best = next(iter(tally.ranked(side)), None)
    unknown = tally.uncredited(side).kills if best else 0
    return [
        plain(cut(f"best: {best.details.name}" if best else "", width), "bold"),
        plain(cut(kills_text(tally.of(best)) if best else "", width)),
        plain(cut(f"{count_text(unknown)} with no known author" if unknown else "", width), "gone"),
    ]


def _by_turn(chronicle: Chronicle, width: int) -> list[Line]:
    """A narrow window has the last turns. The report has them all."""
    size = 2 + max(len(str(tidy(score))) for pair in chronicle.scores.values() for score in pair)
    size = max(size, 4)
    turns = list(chronicle.scores)[-((width - 4) // size) :]
    lines = [plain("Turn" + "".join(f"{turn:>{size}}" for turn in turns), "gone")]
    for side in chronicle.game.sides:
        cells: list[Span] = [(f"{side.letter.upper():<4}", side_tone(side.index, bold=True))]
        for turn in turns:
            own, other = (chronicle.scores[turn][each] for each in (side.index, 1 - side.index))
            cells.append((f"{tidy(own):>{size}}", side_tone(side.index, bold=own > other)))
        lines.append(tuple(cells))
    return lines
