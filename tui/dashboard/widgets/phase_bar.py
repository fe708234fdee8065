"""The top line: the turn, the phase, the time left and the score."""

import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, cast

from rich.cells import cell_len
from textual.reactive import reactive

from core.game.history import History
from core.game.state import Game
from core.notation import clock
from core.rules.orders import PHASES, Phase
from core.text import tidy
from core.views import pace
from core.views.result import is_drawn, scores, turn_text, winner
from tui.dashboard.whose_go import Go
from tui.kit import layout
from tui.kit.lines import Line, Span, length
from tui.kit.theme import Look, side_tone
from tui.kit.widgets import LineWidget


class TimeLeft(NamedTuple):
    wordings: tuple[str, ...] = ()  # The fullest comes first.
    tone: str = ""


class PhaseBar(LineWidget):
    game: reactive[Game] = reactive(cast(Game, None), always_update=True, init=False)
    time_left = reactive(TimeLeft(), init=False)
    go = reactive(Go(), init=False)

    def __init__(self, game: Game, watching: bool, doing: str = "watching") -> None:
        super().__init__()
        self.set_reactive(PhaseBar.game, game)
        self._watching = doing if watching else ""

    def draw(self, width: int, height: int) -> list[Line]:
        return [_bar(self.game, width, self._watching, self.look, self.time_left, self.go)]


def _bar(game: Game, width: int, watching: str, look: Look, time_left: TimeLeft, go: Go) -> Line:
    turn = f" Turn {turn_text(game)}  "
    first, second = ((vp, side_tone(side, True)) for side, vp in enumerate(scores(game)))
    target = f" of {tidy(game.target)} " if game.has_target else " "
    score: list[Span] = [("VP ", ""), first, (" : ", ""), second, (target, "")]
    news = "DRAW  " if is_drawn(game) else ""
    if won := winner(game):
        news = f"{won.letter.upper()} WINS  "
    mode = f"{watching}  " if watching else f"{game.settings.dice} dice  "
    room = width - len(turn + news) - length(score)
    ways = _ways_to_show(game.phase, mode, look.step)
    # Whose go it is comes before the time, and both before the other phases' names and the dice.
    spare = room - len(ways[-1 if width < layout.TWO_ARMIES else -2][1]) - 4
    spare -= len(time_left.wordings[-1]) + 2 if time_left.wordings else 0
    whose = next((words for words in map(look.shown, go.wordings) if cell_len(words) <= spare), "")
    going: list[Span] = [(whose, go.tone), ("  ", "")] if whose else []
    room -= length(going)
    spare = room - len(ways[-1 if width < layout.TWO_ARMIES else -2][1]) - 4
    told = next((words for words in time_left.wordings if len(words) <= spare), "")
    timing: list[Span] = [(told, time_left.tone), ("  ", "")] if told else []
    room -= length(timing)
    if game.ended:
        ways = [("", "[GAME OVER]", "", mode), ("", "[OVER]", "", "")]
    for before, now, after, extra in ways:
        extra = mode if watching and width >= layout.TWO_ARMIES and not told else extra
        if (gap := room - len(before + now + after + extra)) > (2 if extra else 0):
            break
    if gap < 1:
        score[2], gap = (":", ""), gap + 2
    return (
        *((turn, "bold"), (before, "gone"), (now, "cursor"), (after + " " * gap, "")),
        *((extra, "gone"), *going, *timing, (news, "good"), *score),
    )


@cache
def _ways_to_show(phase: Phase, mode: str, step: str) -> list[tuple[str, str, str, str]]:
    """The phases that are over, this one, those to come and the dice mode: the fullest first."""
    place, now = list(PHASES).index(phase), f"[{PHASES[phase].title.upper()}]"
    titles = [row.title for row in PHASES.values()]
    words = [title.split()[0].replace("Movement", "Move") for title in titles]
    ways = []
    for others, joint, extra in (
        (titles, f" {step} ", mode),
        (words, f" {step} ", mode),
        (words, f" {step} ", ""),
        (words, step, ""),
        ([], "", mode),
        ([], "", ""),
    ):
        before = "".join(title + joint for title in others[:place])
        ways.append((before, now, "".join(joint + title for title in others[place + 1 :]), extra))
    return [*ways, ("", f"[{PHASES[phase].short}]", "", "")]


class ClosingTime:
    """The time left before the hall closes. It is worked out once a minute, and once a turn."""

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self._now = now
        self._as_of: tuple[int, int, int, bool] | None = None
        self._left = TimeLeft()

    def has_moved_on(self) -> bool:
        return self._as_of is not None and self._as_of[0] != self._now() // 60

    def left(self, history: History) -> TimeLeft:
        game, now = history.game, self._now()
        if game.settings.closing is None or game.ended:
            self._as_of = None
            return TimeLeft()
        as_of = int(now // 60), game.settings.closing, game.turn, game.phase == "end"
        if as_of != self._as_of:
            self._as_of, self._left = as_of, _time_left(history, game.settings.closing, now)
        return self._left


def _time_left(history: History, closing: int, now: float) -> TimeLeft:
    local, game = time.localtime(now), history.game
    minutes = clock.minutes_left(closing, local.tm_hour * 60 + local.tm_min)
    if not minutes:
        return TimeLeft(("time is up",), "ask")
    left = f"{minutes // 60}h{minutes % 60:02}" if minutes >= 60 else f"{minutes}m"
    is_last = game.turn == game.settings.turns
    fits = None if is_last else pace.another_turn_fits(history, now, minutes * 60)
    if fits is None:
        return TimeLeft((f"{left} left", left))
    if fits:
        return TimeLeft((f"{left} left, another turn fits", f"{left}, turn fits", left))
    return TimeLeft((f"{left} left, no time for another turn", f"{left}, last turn", left), "ask")
