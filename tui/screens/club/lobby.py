"""The club's lobby. Nothing that a member can reach from here takes a path."""

import time
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from core.army.model import Army
from core.errors import Refused
from core.game.events import Setup, SideIndex
from core.game.seating import why_not
from core.text import either
from core.views.result import armies_text, players_text
from saves.club.gathering import Gathering, Gatherings, TableTerms, View, open_table
from saves.club.member import Member, Table
from tui.screens.club import rows
from tui.screens.menu import Item, Menu
from tui.screens.sitting import LOCK_WAIT, LookBack, SitDown, Sitting

if TYPE_CHECKING:
    from saves.club.season import Season

REFRESH = 2.0  # The tables are listed again after so many seconds.
_NEWS_LASTS = 15 * 24 * 60 * 60  # A member who misses one weekly night still hears of it.
_ONLY_NAMED = "You are named here, but never sat down: x strikes your name out."


class Lobby(Menu):
    """The list of tables. It also tells the set-up screen where a club's armies and games go."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "replay"), Binding("x", "strike_out")]

    leaving = "disconnect"
    takes_paths = False

    def __init__(self, member: Member) -> None:
        super().__init__()
        self._member = member
        self._gatherings = Gatherings(member)
        self._open_tables: list[tuple[Gathering, View]] = []
        self._tables: list[Table] = []
        self._has_desk = False
        self._looked = -REFRESH

    def enter(self) -> None:
        """The member goes back to wherever they were when their connection went."""
        member = self._member
        own = [table for table, view in self._gatherings.open() if view.sitter(member.name)]
        if own:
            self._gather(own[0])
        elif (number := member.last_table()) is not None:
            self._sit(number)
        elif member.was_in_hall():
            self._hall()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.catch_up()

    def stale(self) -> bool:
        return self._member.summaries.has_news or time.monotonic() - self._looked > REFRESH

    def work(self) -> bool:
        return self._member.summaries.work()

    def catch_up(self) -> None:
        member, before = self._member, self._listed()
        self._looked, self._has_desk = time.monotonic(), member.is_organiser
        self.caption = f"{member.club.books.name or 'Endphase club night'}: {member.name}"
        self._open_tables = self._gatherings.open()
        self._tables = rows.own_first(member.tables(wait=False), member.name)
        # A new row must not slide under the cursor.
        now = self._listed()
        if self.place >= len(before):
            self.place += len(now) - len(before)
        else:
            self.place = now.index(before[self.place]) if before[self.place] in now else 0

    def _listed(self) -> list[object]:
        """What tells each row from the others, down to the last game."""
        gatherings = (table.stored.path for table, _ in self._open_tables)
        return [None, *gatherings, *(table.number for table in self._tables)]

    def items(self) -> list[Item]:
        name, width = self._member.name, self.app.size.width
        items = [Item("Open a table", self._ask_points, key="o", tone="bold")]
        for place, (gathering, view) in enumerate(self._open_tables, 1):
            label = f"{view.notice}: {len(view.on(0))} v {len(view.on(1))}"
            key = str(place) if place < 10 else ""
            items.append(Item(label, partial(self._come_to, gathering), key=key, tone="good"))
        for text, table in zip(rows.rows(self._tables, width), self._tables, strict=True):
            tone = "bold" if table.is_of(name) and not table.is_finished else ""
            tone = "hurt" if self._member.only_named_in(table) else tone
            items.append(Item(text, partial(self._choose, table), tone=tone))
        items += [
            Item("New game, both sides on this screen", self._new, key="n", tone="bold"),
            Item("The league", self._league, key="l", tone="bold"),
            Item("The hall's screen", self._hall, key="h", tone="bold"),
        ]
        desk = Item("The organiser's desk", self._desk, key="d", tone="bold")
        return [*items, desk] if self._has_desk else items

    def _table_here(self) -> Table | None:
        place = self.place - 1 - len(self._open_tables)
        return self._tables[place] if 0 <= place < len(self._tables) else None

    def remark(self) -> tuple[str, str]:
        if table := self._table_here():
            if self._member.only_named_in(table):
                return f"{_ONLY_NAMED} {rows.about(table)}.", "hurt"
            return f"{rows.about(table)}.", ""
        if 0 < self.place <= len(self._open_tables):
            view = self._open_tables[self.place - 1][1]
            names = either([each.name for each in view.sitters], "and")
            return f"{view.notice}, with {names}. Waiting for {view.waits_for}.", ""
        recent = (each for each in self._tables if time.time() - each.time < _NEWS_LASTS)
        if not self.place and (table := next(filter(self._member.only_named_in, recent), None)):
            return f"Game #{table.number} names you, but you have not sat at it.", "hurt"
        return ("Each player brings their own army to it." if not self.place else ""), ""

    def hints(self) -> list[tuple[str, str]]:
        """A long list of tables pushes the last choices out of sight, so they have hints too."""
        is_narrow = self.app.size.width < 60
        hints = (
            [("o", "open"), ("n", "new")]
            if is_narrow
            else [("o", "open a table"), ("n", "new game")]
        )
        hints += [("l", "league"), ("h", "hall" if is_narrow else "hall's screen")]
        hints += [("r", "replay")] if self._table_here() else []
        return [*hints, ("d", "desk")] if self._has_desk else hints

    def _ask_points(self) -> None:
        from tui.screens.club.gathering import ASK_POINTS, read_points

        def accept(text: str) -> None:
            self._gather(open_table(self._member, TableTerms(read_points(text))))

        self.ask(ASK_POINTS, accept)

    def _come_to(self, table: Gathering) -> None:
        """Where a side is empty, whoever comes has come to play."""
        if (view := table.view()) and not (view.on(0) and view.on(1)):
            table.sit()
        self._gather(table)

    def _gather(self, table: Gathering) -> None:
        from tui.screens.club.gathering import GatheringScreen

        self.app.push_screen(GatheringScreen(self._member, table, self, self._take_place))

    def _take_place(self, number: int) -> None:
        self._member.take_kept_place(number)
        self._sit(number)

    def _desk(self) -> None:
        from tui.screens.club.desk import DeskScreen

        self.app.push_screen(DeskScreen(self._member))

    @cached_property
    def _season(self) -> "Season":
        from saves.club.season import Season

        return Season(self._member.club.folder)

    def _league(self) -> None:
        from tui.screens.club.league import LeagueScreen

        self.app.push_screen(LeagueScreen(self._season, self._member))

    def _hall(self) -> None:
        from tui.screens.club.hall import HallScreen

        self._member.enter_hall()
        self.app.push_screen(HallScreen(self._member, self._season, self._stand_up))

    def action_replay(self) -> None:
        if (table := self._table_here()) is None:
            raise Refused("put the cursor on a game first")
        member, number = self._member, table.number
        player = member.name_in(number) if member.name in member.players(number) else ""
        self.post_message(LookBack(member.history(number), player))

    def action_strike_out(self) -> None:
        if (table := self._table_here()) is None:
            raise Refused("put the cursor on a game first")
        self.warn(f"x again says that you did not play game #{table.number}.")
        self._member.strike_out(table.number)
        self.catch_up()

    def unbound_key(self, key: str) -> None:
        if key.isdecimal():
            raise Refused(
                f"no open table has the key {key}. For a game, move to it and press Enter"
            )
        super().unbound_key(key)

    def _new(self) -> None:
        from tui.screens.setup.new_game import SetupScreen

        self.app.push_screen(SetupScreen(self, host=self._member.name))

    def _choose(self, table: Table) -> None:
        member, number = self._member, table.number
        if not table.is_finished:
            member.take_kept_place(number)
        if member.name in member.players(number) or table.is_finished:
            self._sit(number)
            return
        history = member.history(number)
        game = history.game
        sides = [side for side in game.sides if not why_not(history, side, member.name_in(number))]
        if not sides:
            self._sit(number)
            return
        # The host of a game from an earlier release is on no side, but most likely plays A.
        emptiest = min(reversed(sides), key=lambda side: len(side.players))
        join = {side: partial(self._join, number, side.index) for side in sides}
        items = [
            Item("Join as a player", join[emptiest], f"on side {emptiest.letter.upper()}", "p"),
            Item("Watch", partial(self._sit, number), key="w"),
        ]
        if all(side.players for side in game.sides):
            items.reverse()  # Most who come now have come to watch.
        for side in sides:
            who = f", with {players_text(game, side)}" if side.players else ""
            label = f"Join side {side.letter.upper()}"
            items.append(Item(label, join[side], armies_text(side) + who, side.letter))
        self.app.push_screen(Menu(f"Game {number}: {table.title}", items))

    def _join(self, number: int, side: SideIndex) -> None:
        self._member.join(number, side)
        self._sit(number)

    def _sitting(self, number: int) -> Sitting:
        member = self._member
        seat = member.seat(number, LOCK_WAIT)
        player, history = seat.player, seat.journal.history
        sitting = Sitting(seat, watching=not player.plays(history.game), on_quit=self._stand_up)
        if sitting.watching and history.has_begun:
            sitting.notice = player.whom_to_ask(history.game)
        sitting.why_closed = partial(member.games.why_closed, number)
        sitting.watching = sitting.watching or bool(sitting.why_closed())
        if not (sitting.watching or history.game.has_result):
            member.games.give_table(number)
        sitting.on_close.enter_context(member.seated(number))
        return sitting

    def _sit(self, number: int) -> None:
        # The lobby may be covered, and keys that are typed ahead wait only for the app and its top.
        self.app.post_message(SitDown(self._sitting(number)))

    def _stand_up(self) -> None:
        self._member.leave_table()
        self.uncover()

    def army_files(self) -> list[tuple[str, Path]]:
        from saves.armies.load import title

        def label(path: Path) -> str:
            whose = "the club's" if path.parent.name == "armies" else "yours"
            return f"{title(path)} ({'catalogue' if path.suffix == '.cat' else whose})"

        try:
            return [(label(path), path) for path in self._member.armies()]
        except OSError as error:
            raise Refused(f"the club's armies cannot be read: {error.strerror}") from None

    def catalogue_folder(self) -> Path:
        return self._member.club.catalogue_folder

    def scenario_folder(self) -> Path:
        return self._member.club.scenario_folder

    def own_folder(self) -> Path:
        return self._member.uploads

    def keep_army(self, army: Army) -> str:
        self._member.keep_army(army)
        return "Saved among your armies."

    def begin(self, setup: Setup) -> Sitting:
        return self._sitting(self._member.new_game(setup))
