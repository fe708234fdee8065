"""The hall's screen: every table in play, or the league. It follows the club's folder by itself."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from core.text import either, plural
from saves.club.hall import Hall, HallTable
from saves.club.member import Member
from saves.club.season import Season
from saves.league import outline
from saves.league.standings import League
from tui.kit.hints import Hint, hint_lines
from tui.kit.large_type import sign, sign_height, sign_width
from tui.kit.lines import Line, cut, padded, plain, widened, wrap
from tui.kit.screen import UP_AND_DOWN, BaseScreen, bound
from tui.kit.shapes import centred, in_middle
from tui.kit.widgets import Canvas
from tui.screens.club import signs
from tui.screens.club.hall_league import draw_column, draw_league
from tui.screens.club.hall_tables import draw_tables, tiling
from tui.screens.club.league import LeagueScreen, league_so_far

_PANEL = 48
_WITH_PANEL = 160  # From so many columns, the standings go beside the tables.


class HallScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        Binding("l", "league"),
        Binding("escape,ctrl+g", "back"),
        bound("quit", "back"),
    ]

    watching = True

    def __init__(self, member: Member, season: Season, leave: Callable[[], None]) -> None:
        super().__init__()
        self._member = member
        self._season = season
        self._hall = Hall(member, season)
        self._leave = leave
        self._top = 0
        self._drawn: tuple[object, list[Line]] = (None, [])
        self._canvas = Canvas(self._picture)
        season.look()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def show(self) -> None:
        self._canvas.refresh()

    def own_keys(self) -> list[Hint]:
        return [("l", "league"), (self.keymap.key("quit"), "lobby")]

    def stale(self) -> bool:
        return self._season.changed(self._hall.changed)

    def catch_up(self) -> None:
        self._season.look()
        # Read at once, an entry is drawn in the next frame and not in the one after.
        self._season.work()

    def work(self) -> bool:
        return self._season.work()

    def way_back(self) -> None:
        """The club has been told that the member left the hall."""

    def action_league(self) -> None:
        self.app.push_screen(LeagueScreen(self._season, self._member))

    def action_back(self) -> None:
        self._leave()

    def action_move(self, step: int) -> None:
        self._top += step

    def wheeled(self, widget: Widget, by: int) -> None:
        self._top += by

    def _picture(self, width: int, height: int) -> tuple[Line, ...]:
        this_season = self._member.club.books.season_on(date.today())
        tables, league = self._hall.tables(), league_so_far(self._season, this_season)
        warning = [*self._invitation(width, height), *self._notices(width), *self._warning(width)]
        room = height - 2 - len(warning)
        playing = [table for table in tables if not table.is_finished]
        # A result that lingers must not cost the others their large digits, or their place.
        fits = tiling(len(tables), width, room) or (
            len(tables) <= room and not tiling(len(playing), width, room)
        )
        shown = tables if playing and fits else playing
        if self._drawn[0] != (state := (shown, league, width, room)):
            self._drawn = state, self._body(shown, league, width, room)
        body, keys = self._drawn[1], self.keymap
        self._top = max(0, min(self._top, len(body) - room))
        hints = self.own_keys()
        if len(body) > room:
            hints.insert(0, (keys.both("down", "up"), f"{len(body) - room} more"))
        return (
            centred(plain(cut(self._heading(len(playing), league), width - 2), "bold"), width),
            *padded(body[self._top :], room),
            *warning,
            *hint_lines(hints, width),
        )

    def _invitation(self, width: int, height: int) -> list[Line]:
        if not (invitation := self._hall.invitation()):
            return []
        way = self._hall.door.directions()
        rows = wrap(f"A visitor? {way} with any key, and the code {invitation.spaced}", width - 2)
        for size in signs.sizes(self.look):
            if sign_height(size) <= height // 4 and sign_width(invitation.spaced, size) < width:
                rows += sign(invitation.spaced, size, self.look.block)
                break
        return [centred(plain(row, "good"), width) for row in rows]

    def _notices(self, width: int) -> list[Line]:
        if not (notices := self._hall.notices()):
            return []
        return [
            centred(plain(cut(f"Open to join: {'; '.join(notices)}", width - 2), "bold"), width)
        ]

    def _warning(self, width: int) -> list[Line]:
        numbers = self._hall.unreadable
        if not numbers:
            return []
        text = f" ! Cannot be read: {either((f'game {number}' for number in numbers), 'and')}"
        return [plain(cut(text, width), "alarm")]

    def _heading(self, playing: int, league: League | str) -> str:
        club = self._member.club.books.name
        if playing:
            reading = "" if self._season.is_whole else ", so far"
            return f"{club}   {plural(playing, 'table').upper()} IN PLAY{reading}".strip()
        if isinstance(league, str) or not league.results:
            return club or "ENDPHASE CLUB NIGHT"
        skipped = f", {len(league.skipped)} skipped" if league.skipped else ""
        return f"THE LEAGUE   {outline.scope(league)}{skipped}"

    def _body(
        self, tables: list[HallTable], league: League | str, width: int, height: int
    ) -> list[Line]:
        look = self.look
        if not tables:
            if not isinstance(league, str) and league.results:
                return draw_league(league, width, height, look)
            text = league if isinstance(league, str) else "No table is in play."
            return in_middle([centred(plain(row), width) for row in wrap(text, width - 4)], height)
        left = width - _PANEL
        has_room = width >= _WITH_PANEL and tiling(len(tables), left, height)
        if isinstance(league, str) or not league.players or not has_room:
            lines = draw_tables(tables, width, height, look)
            return lines if len(lines) > height else in_middle(lines, height)
        lines = draw_tables(tables, left, height, look)
        panel = draw_column(league, _PANEL, len(lines), look)
        rows = zip(lines, panel, strict=True)
        return in_middle([(*widened(line, left), *beside) for line, beside in rows], height)
