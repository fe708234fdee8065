"""A club's league in the lobby: its three tables, for the dates that the member chooses."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from core.errors import Refused
from saves.club.season import Season
from saves.league import outline
from saves.league.period import ALL_TIME, Period, read_period
from saves.league.standings import League
from tui.kit.lines import Box, Frame, Line, cut, paragraph, plain
from tui.kit.screen import Stack
from tui.screens.club.league_tables import grid_lines, note_lines
from tui.screens.menu import Item, Menu
from tui.screens.reader import Reader

_TABS = ("Standings", "Factions", "Head to head")
_STEPS = {"tab": 1, "right": 1, "left": -1, "shift+tab": -1}
_FIXED_ROWS = 3  # The tabs, a gap and the headings stay while the rows scroll.


def league_so_far(season: Season, period: Period = ALL_TIME) -> League | str:
    """The league, or why there is none. A part of one is never shown."""
    if not season.is_whole:
        return f"Reading the club's games: {len(season.found)} of {season.size}"
    try:
        return season.league(period)
    except Refused as refusal:
        return f"There is no league until the organiser mends {refusal}"


class LeaguePage(Reader):
    def __init__(self, stack: Stack, season: Season, member_name: str) -> None:
        super().__init__(stack, "League")
        self._season = season
        self._name = member_name
        self._period = ALL_TIME
        self._tab = 0
        self._shown: League | str = ""  # Without a league, this says why there is none.
        self._headings: Line = ()
        season.look()

    def stale(self) -> bool:
        return self._season.changed()

    def catch_up(self) -> None:
        self._season.look()

    def work(self) -> bool:
        return self._season.work()

    def hints(self) -> list[tuple[str, str]]:
        return [("Tab", "table"), ("d", "dates")]

    def press(self, key: str) -> None:
        if key in _STEPS:
            self._turn_to((self._tab + _STEPS[key]) % len(_TABS))
        elif key in ("1", "2", "3"):
            self._turn_to(int(key) - 1)
        elif key == "d":
            self.stack.push(DatesPage(self.stack, self._choose))
        else:
            super().press(key)

    def click(self, box_name: str, x: int, y: int) -> None:
        for tab, title in enumerate(_TABS):
            if y == 1 and 0 < x <= len(title) + 2:
                self._turn_to(tab)
            x -= len(title) + 2

    def _turn_to(self, tab: int) -> None:
        self._tab, self.top = tab, 0
        self.lay_out_again()

    def _choose(self, period: Period) -> None:
        self._period, self.top = period, 0

    def lay_out(self, width: int) -> list[Line]:
        league, self._headings = self._shown, ()
        if isinstance(league, str):
            return paragraph(league, width)
        pairs = partial(outline.head_to_head, first=self._name)
        grid = (outline.standings, outline.factions, pairs)[self._tab](league)
        self._headings, *rows = grid_lines(grid, width, self._name)
        return [*rows, (), *note_lines(league, width)]

    def draw(self, width: int, height: int) -> Frame:
        league = league_so_far(self._season, self._period)
        if league is not self._shown:
            self._shown = league
            self.lay_out_again()
        self.title = "League" if isinstance(league, str) else f"League. {outline.scope(league)}"
        title, *rest = super().draw(width, height - _FIXED_ROWS)["page"].lines
        tabs = [
            (f"[{name}]", "bold") if tab == self._tab else (f" {name} ", "")
            for tab, name in enumerate(_TABS)
        ]
        skipped = 0 if isinstance(league, str) else len(league.skipped)
        warning = f" ! {skipped} skipped: see below the table" if skipped else ""
        top = (title, ((" ", ""), *tabs), plain(cut(warning, width), "alarm"), self._headings)
        return {"page": Box(0, 0, width, (*top, *rest))}


class DatesPage(Menu):
    def __init__(self, stack: Stack, chosen: Callable[[Period], None]) -> None:
        super().__init__(stack, "The league's dates")
        self._chosen = chosen

    def items(self) -> list[Item]:
        today = date.today()
        last_month = today.replace(day=1) - timedelta(days=1)
        spans = (
            ("Today", "t", str(today)),
            ("This month", "m", f"{today:%Y-%m}"),
            ("Last month", "M", f"{last_month:%Y-%m}"),
            ("This year", "y", str(today.year)),
            ("Last year", "Y", str(today.year - 1)),
        )
        return [
            Item("All time", partial(self._take, None, None), key="a"),
            *(
                Item(label, partial(self._take, span, span), span, key)
                for label, key, span in spans
            ),
            Item(
                "Between two dates", self._ask_first, "such as 2026-09-30; blank for no limit", "b"
            ),
        ]

    def _ask_first(self) -> None:
        self.ask("From: ", self._ask_last)

    def _ask_last(self, first: str) -> None:
        read_period(first or None, None)
        self.ask("To: ", lambda last: self._take(first or None, last or None))

    def _take(self, first: str | None, last: str | None) -> None:
        self._chosen(read_period(first, last))
        self.stack.pop()
