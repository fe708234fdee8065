"""The page itself, which follows the club's folder and needs no key."""

from collections.abc import Callable

from core.text import either, plural
from saves.club.hall import Hall, HallTable
from saves.club.member import Member
from saves.club.season import Season
from saves.league import outline
from saves.league.standings import League
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Box, Frame, Line, cut, hint_lines, padded, plain, widened, wrap
from tui.kit.screen import Page, Stack
from tui.kit.shapes import centred, in_middle
from tui.screens.club.hall_league import draw_column, draw_league
from tui.screens.club.hall_tables import draw_tables, tiling
from tui.screens.club.league import LeaguePage, league_so_far

_PANEL = 48
_WITH_PANEL = 160  # From so many columns, the standings go beside the tables.


class HallPage(Page):
    watching = True

    def __init__(
        self, stack: Stack, member: Member, season: Season, leave: Callable[[], None]
    ) -> None:
        super().__init__(stack)
        self._name = member.name
        self._season = season
        self._hall = Hall(member, season)
        self._leave = leave
        self._top = 0
        self._drawn: tuple[object, list[Line]] = (None, [])
        season.look()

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

    def press(self, key: str) -> None:
        action = self.stack.keymap.action(key)
        if key == "l":
            self.stack.push(LeaguePage(self.stack, self._season, self._name))
        elif key in WAYS_OUT or action == "quit":
            self._leave()
        elif action in ("down", "up"):
            self._top += 1 if action == "down" else -1

    def draw(self, width: int, height: int) -> Frame:
        tables, league = self._hall.tables(), league_so_far(self._season)
        warning = self._warning(width)
        room = height - 2 - len(warning)
        playing = [table for table in tables if not table.is_finished]
        # A result that lingers must not cost the others their large digits, or their place.
        fits = tiling(len(tables), width, room) or (
            len(tables) <= room and not tiling(len(playing), width, room)
        )
        shown = tables if playing and fits else playing
        if self._drawn[0] != (state := (shown, league, width, room)):
            self._drawn = state, self._body(shown, league, width, room)
        body, keys = self._drawn[1], self.stack.keymap
        self._top = max(0, min(self._top, len(body) - room))
        hints = [("l", "league"), (keys.key("quit"), "lobby")]
        if len(body) > room:
            hints.insert(0, (f"{keys.key('down')} {keys.key('up')}", f"{len(body) - room} more"))
        lines = (
            centred(plain(cut(self._heading(len(playing), league), width - 2), "bold"), width),
            *padded(body[self._top :], room),
            *warning,
            *hint_lines(hints, width),
        )
        return {"page": Box(0, 0, width, lines)}

    def _warning(self, width: int) -> list[Line]:
        numbers = self._hall.unreadable
        if not numbers:
            return []
        text = f" ! Cannot be read: {either((f'table {number}' for number in numbers), 'and')}"
        return [plain(cut(text, width), "alarm")]

    def _heading(self, playing: int, league: League | str) -> str:
        if playing:
            reading = "" if self._season.is_whole else ", so far"
            return f"{plural(playing, 'table').upper()} IN PLAY{reading}"
        if isinstance(league, str) or not league.results:
            return "ENDPHASE CLUB NIGHT"
        skipped = f", {len(league.skipped)} skipped" if league.skipped else ""
        return f"THE LEAGUE   {outline.scope(league)}{skipped}"

    def _body(
        self, tables: list[HallTable], league: League | str, width: int, height: int
    ) -> list[Line]:
        look = self.stack.look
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
