"""The score and the news of a game, large enough to be read across a hall."""

from typing import ClassVar, Protocol, cast

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.game.history import History
from core.game.state import Game, Side
from core.rules.orders import PHASES
from core.text import plural, tidy
from core.views import result
from core.views.highlights import Highlight, Highlights
from tui.kit import large_type
from tui.kit.hints import Hint
from tui.kit.keys import is_stray, unbound
from tui.kit.lines import Line, cut, fitting, length, padded, paragraph, plain
from tui.kit.screen import BaseScreen, bound
from tui.kit.shapes import beside, centred, in_colours
from tui.kit.theme import side_tone
from tui.kit.widgets import Canvas
from tui.screens.recent_games import name_in

# From so many rows there are gaps, then a large headline, and then large names.
_AIRY, _LARGE_HEADLINE, _LARGE_NAMES = 20, 34, 46
_MOST_EVENTS = 8


class Table(Protocol):
    """The screen underneath, which holds the save open."""

    watching: bool

    @property
    def history(self) -> History: ...

    def stale(self) -> bool: ...

    def catch_up(self) -> None: ...


class Scoreboard(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+g,backspace,enter", "back"),
        bound("scoreboard", "back"),
        bound("quit", "leave"),
    ]

    def __init__(self, quits: bool = False) -> None:
        """It opens over the dashboard. If it `quits`, the quit key ends the program."""
        super().__init__()
        self._table = cast(Table, self.app.screen)
        self._quits = quits
        self._highlights = Highlights(self._table.history)
        self.watching = self._table.watching
        self._canvas = Canvas(self._picture)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def show(self) -> None:
        self._canvas.refresh()

    def stale(self) -> bool:
        return self._table.stale()

    def catch_up(self) -> None:
        before = len(self._table.history.entries)
        self._table.catch_up()
        # Nobody presses a key on a television, so a notice goes when play goes on.
        if len(self._table.history.entries) > before:
            self.message = ""

    def action_leave(self) -> None:
        if self._quits:
            self.app.exit()
        else:
            self.app.pop_screen()

    def unbound_key(self, key: str) -> None:
        if is_stray(key):
            self.message = unbound(self.keymap, key)

    def _picture(self, width: int, height: int) -> list[Line]:
        history, block = self._table.history, self.look.block
        if self._highlights.history is not history:
            self._highlights = Highlights(history)
        self._highlights.catch_up()
        game, half = history.game, width // 2
        gap: list[Line] = [()] if height >= _AIRY else []
        above = [
            *(gap if height >= _LARGE_HEADLINE else []),
            *_headline(game, block, width, height >= _LARGE_HEADLINE),
            centred(_terms(game, self._highlights.seconds_played, width), width),
            *gap,
            *_names(game, block, half, height >= _LARGE_NAMES),
            *gap,
        ]
        strengths = [_strength(side, block, half, height) for side in game.sides]
        below = [*gap, *beside(strengths, half), *gap]
        room = height - len(above) - len(below) - 1
        scores = result.scores(game)
        digits = large_type.numbers(scores, block, half - 2, room - max(1, height // 10))
        figures = beside(in_colours(digits), half)
        room -= len(figures)
        spare: list[Line] = [()] * (max(0, room - _MOST_EVENTS) // 2)
        page = [*above, *spare, *figures, *spare, *below]
        room = height - 1 - len(page)
        news = self._news(width, min(room, _MOST_EVENTS))
        said = paragraph(f"! {self.message}", width, "   ", "alarm") if self.message else []
        said = said[: height - 2]
        return [*padded([*page, *news], height - 1 - len(said)), *said, *self.own_hints(width)]

    def _news(self, width: int, most: int) -> list[Line]:
        lines = [_told(each, width - 2) for each in self._highlights.latest(most)]
        margin = " " * ((width - max(map(length, lines), default=0)) // 2)
        return [((margin, ""), *line) for line in lines]

    def own_keys(self) -> list[Hint]:
        keys = self.keymap
        return [
            (keys.key("scoreboard"), "dashboard"),
            (keys.key("quit"), "quit" if self._quits else "back"),
        ]


def _when(game: Game) -> str:
    return (
        f"Turn {result.turn_text(game)}  {'Game over' if game.ended else PHASES[game.phase].title}"
    )


def _label(side: Side, width: int) -> str:
    return name_in(side.label, width)


def _headline(game: Game, block: str, width: int, is_large: bool) -> list[Line]:
    text, tone = _when(game).upper(), "bold"
    if winner := result.winner(game):
        text, tone = f"{_label(winner, width - 7)} WINS", "good"
    elif result.is_drawn(game):
        text = "A DRAW"
    found = large_type.banners([text], block, width - 2) if is_large else []
    rows = [*found[0], ""] if found else [text]
    return [centred(plain(row, tone), width) for row in rows]


def _terms(game: Game, seconds: float, width: int) -> Line:
    hours, minutes = divmod(int(seconds // 60), 60)
    played = f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
    parts = [result.aim(game), f"{played} played"]
    brief = [f"to {tidy(game.target)} VP", played] if game.has_target else [played]
    if game.has_result:
        parts, brief = [_when(game), *parts], [f"Turn {game.turn}", *brief]
    text = "    ".join(parts)
    return plain(text if len(text) <= width - 2 else fitting(brief, width - 2, "   "))


def _names(game: Game, block: str, half: int, is_large: bool) -> list[Line]:
    labels = [_label(side, half - 2) for side in game.sides]
    found = large_type.banners(labels, block, half - 4) if is_large else []
    return beside(in_colours(found or [[label] for label in labels]), half)


def _strength(side: Side, block: str, half: int, height: int) -> list[Line]:
    left, cells = side.size - side.lost, half * 4 // 5
    full = cells * left // max(1, side.size)
    # The last model still shows, as does the first loss.
    full = max(full, 1) if left else 0
    bar = ((block * full, side_tone(side.index)), ("." * (cells - full), "gone"))
    facts = [f"{left}/{plural(side.size, 'model')}"]
    if broken := sum(card.broken for card in side.cards):
        facts.append(f"{broken} broken" if half < 40 else f"{plural(broken, 'card')} broken")
    if side.objectives:
        facts.append(plural(side.objectives, "objective"))
    bars: list[Line] = [bar] * (2 if height >= _LARGE_HEADLINE else 1 if height > 13 else 0)
    return [*bars, plain(fitting(facts, half - 2, ", "))]


def _told(highlight: Highlight, width: int) -> Line:
    turn, index, subject, outcome, is_loss = highlight
    # The letter says whose loss it is where there is no colour.
    stamp = f"T{turn} {' ' if index is None else 'AB'[index]}  "
    room = width - len(stamp) - 1
    subject = cut(subject, max(room // 2, room - cell_len(outcome)))
    tone = "alarm" if is_loss else "good" if outcome == "wins" else "bold"
    return (
        (stamp, "gone"),
        (f"{subject} ", "bold" if index is None else side_tone(index, bold=True)),
        (cut(outcome, room - cell_len(subject)), tone),
    )
