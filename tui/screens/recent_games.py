"""Recent games as a table, with the scores in one column between their sides."""

from typing import NamedTuple

from rich.cells import cell_len

from core.rules.orders import PHASES
from core.text import printable, tidy
from saves.journal.format import Summary
from tui.kit.lines import Line, cut, fill, plain
from tui.kit.theme import side_tone

_SHORTEST_NAME = 14  # The turn is abridged before a name is cut to less than this.
_SHORTEST_PARTNER = 3


class Recent(NamedTuple):
    summary: Summary | None
    file_name: str
    state: str  # Without a summary, this says why there is none.
    is_rescue: bool


def table(games: list[Recent], width: int) -> list[Line]:
    known = [game.summary for game in games if game.summary]
    names = [_widest([printable(each.names[side]) for each in known]) for side in (0, 1)]
    scores = [_widest([str(tidy(each.scores[side])) for each in known]) for side in (0, 1)]
    for is_brief in (False, True):
        states = [_state(game, is_brief) for game in games]
        room = width - sum(scores) - _widest(states) - len("  " + " : " + "  " + "  ")
        if room >= sum(min(size, _SHORTEST_NAME) for size in names):
            break
    first = min(names[0], max(room // 2, room - names[1]))
    sizes = first, min(names[1], room - first)
    return [
        _row(game.summary, sizes, scores, state) if game.summary else _unread(game, width)
        for game, state in zip(games, states, strict=True)
    ]


def _widest(texts: list[str]) -> int:
    return max(map(cell_len, texts), default=0)


def _state(game: Recent, is_brief: bool) -> str:
    summary = game.summary
    if summary is None:
        return ""
    phase = PHASES[summary.phase]
    words = f"T{summary.turn} {phase.short}" if is_brief else f"Turn {summary.turn} {phase.title}"
    if summary.has_result:
        result = "drawn" if summary.winner is None else f"{'AB'[summary.winner]} won"
        words = result if is_brief else f"Turn {summary.turn}, {result}"
    if game.is_rescue:
        return "rescue" if is_brief else f"{words} (rescue)"
    return words


def name_in(name: str, size: int) -> str:
    """The letter that tells twins apart outlasts the end of the name."""
    name = printable(name)
    ending = name[-4:] if name.endswith((" (A)", " (B)")) and size > 4 else ""
    return _each_cut(name.removesuffix(ending), size - len(ending)) + ending


def _each_cut(team: str, size: int) -> str:
    """Partners share the room, so that a long name never hides the next."""
    joint = " & "
    names = team.split(joint)
    room = size - len(joint) * (len(names) - 1)
    if room < _SHORTEST_PARTNER * len(names):
        return cut(team, size)
    for done, place in enumerate(sorted(range(len(names)), key=lambda at: cell_len(names[at]))):
        names[place] = cut(names[place], room // (len(names) - done))
        room -= cell_len(names[place])
    return joint.join(names)


def _row(summary: Summary, sizes: tuple[int, int], scores: list[int], state: str) -> Line:
    first, second = map(fill, map(name_in, summary.names, sizes), sizes)
    score = f"{tidy(summary.scores[0]):>{scores[0]}} : {tidy(summary.scores[1]):<{scores[1]}}"
    return (
        (first, side_tone(0, bold=summary.winner == 0)),
        (f"  {score}  ", "bold"),
        (second, side_tone(1, bold=summary.winner == 1)),
        (f"  {state}", ""),
    )


def _unread(game: Recent, width: int) -> Line:
    trouble = f"  {game.state}{' (rescue)' if game.is_rescue else ''}"
    name = cut(printable(game.file_name), max(width // 4, width - len(trouble)))
    return plain(cut(name + trouble, width), "gone")
