"""A club's league in the lobby: its three tables, for the dates that the member chooses."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from core.errors import Refused
from saves.club.member import Member
from saves.club.season import Season
from saves.league import outline
from saves.league.period import ALL_TIME, Period, read_period
from saves.league.standings import League
from tui.kit.hints import TAB
from tui.kit.lines import Line, cut, paragraph, plain
from tui.screens.club.league_tables import grid_lines, note_lines
from tui.screens.menu import Item, Menu
from tui.screens.reader import Reader

_TABS = ("Standings", "Factions", "Head to head")


def league_so_far(season: Season, period: Period = ALL_TIME) -> League | str:
    """The league, or why there is none. A part of one is never shown."""
    if not season.is_whole:
        return f"Reading the club's games: {len(season.found)} of {season.size}"
    try:
        return season.league(period)
    except Refused as refusal:
        return f"There is no league until the organiser mends {refusal}"


class LeagueScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,semicolon,right", "next_table(1)"),
        Binding("left,shift+tab", "next_table(-1)"),
        *(Binding(str(tab + 1), f"table({tab})") for tab in range(len(_TABS))),
        Binding("d", "dates"),
    ]

    def __init__(self, season: Season, member: Member) -> None:
        super().__init__("League")
        self._season = season
        self._member = member
        self._period = member.club.books.season_on(date.today())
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
        return [(TAB, "table"), ("d", "dates")]

    def action_next_table(self, step: int) -> None:
        self.action_table((self._tab + step) % len(_TABS))

    def action_dates(self) -> None:
        self.app.push_screen(DatesScreen(self._choose, self._member.club.books.periods()))

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        for tab, title in enumerate(_TABS):
            if y == 1 and 0 < x <= len(title) + 2:
                self.action_table(tab)
            x -= len(title) + 2

    def action_table(self, tab: int) -> None:
        self._tab = tab
        self.action_start()
        self.lay_out_again()

    def _choose(self, period: Period) -> None:
        self._period = period
        self.action_start()

    def lay_out(self, width: int) -> list[Line]:
        league, self._headings = self._shown, ()
        if isinstance(league, str):
            return paragraph(league, width)
        pairs = partial(outline.head_to_head, first=self._member.name)
        grid = (outline.standings, outline.factions, pairs)[self._tab](league)
        self._headings, *rows = grid_lines(grid, width, self._member.name)
        return [*rows, (), *note_lines(league, width)]

    def show(self) -> None:
        league = league_so_far(self._season, self._period)
        if league is not self._shown:
            self._shown = league
            self.lay_out_again()
        self.caption = "League" if isinstance(league, str) else f"League. {outline.scope(league)}"
        super().show()

    def fixed_lines(self, width: int) -> list[Line]:
        league = self._shown
        tabs = [
            (f"[{name}]", "bold") if tab == self._tab else (f" {name} ", "")
            for tab, name in enumerate(_TABS)
        ]
        skipped = 0 if isinstance(league, str) else len(league.skipped)
        warning = f" ! {skipped} skipped: see below the table" if skipped else ""
        return [((" ", ""), *tabs), plain(cut(warning, width), "alarm"), self._headings]


class DatesScreen(Menu):
    def __init__(self, chosen: Callable[[Period], None], seasons: list[Period]) -> None:
        super().__init__("The league's dates")
        self._chosen, self._seasons = chosen, seasons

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
                Item(each.name, partial(self._give, each), f"from {each.first}")
                for each in reversed(self._seasons)
            ),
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
        self._give(read_period(first, last))

    def _give(self, period: Period) -> None:
        self._chosen(period)
        self.app.pop_screen()
