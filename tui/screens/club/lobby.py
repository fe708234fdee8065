"""The club's lobby. Nothing that a member can reach from here takes a path."""

import time
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from core.army.model import Army
from core.errors import Refused
from core.game.events import Setup, SideIndex
from core.game.seating import why_not
from core.views.result import armies_text, players_text
from saves.club.member import Member, Table
from tui.screens.menu import Item, Menu
from tui.screens.sitting import LOCK_WAIT, SitDown, Sitting

if TYPE_CHECKING:
    from saves.club.season import Season

REFRESH = 3.0  # The tables are listed again after so many seconds.


class Lobby(Menu):
    """The list of tables. It also tells the set-up screen where a club's armies and games go."""

    leaving = "disconnect"
    takes_paths = False

    def __init__(self, member: Member) -> None:
        super().__init__(f"Endphase club night: {member.name}")
        self._member = member
        self._tables: list[Table] = []
        self._looked = -REFRESH

    def enter(self) -> None:
        """The member goes back to wherever they were when their connection went."""
        if (number := self._member.last_table()) is not None:
            self._sit(number)
        elif self._member.was_in_hall():
            self._hall()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.catch_up()

    def stale(self) -> bool:
        return self._member.summaries.has_news or time.monotonic() - self._looked > REFRESH

    def work(self) -> bool:
        return self._member.summaries.work()

    def catch_up(self) -> None:
        self._looked = time.monotonic()
        # The first row is "New game", so the cursor's place counts the tables from one.
        down_to_cursor = self._tables[: self.place]
        past_tables = self.place - len(down_to_cursor)
        chosen = down_to_cursor[-1].number if down_to_cursor else 0
        self._tables = self._member.tables(wait=False)
        # A new game goes in at the top, and must not slide under the cursor.
        numbers = [table.number for table in self._tables]
        self.place = numbers.index(chosen) + 1 if chosen in numbers else 0
        if past_tables > 0:
            self.place = len(numbers) + past_tables

    def items(self) -> list[Item]:
        return [
            Item("New game", self._new, key="n", tone="bold"),
            *(
                Item(
                    f"{table.number} {table.state}; {table.people}",
                    partial(self._choose, table),
                    table.title,
                )
                for table in self._tables
            ),
            Item("The league", self._league, key="l", tone="bold"),
            Item("The hall's screen", self._hall, key="h", tone="bold"),
        ]

    def hints(self) -> list[tuple[str, str]]:
        """A long list of tables pushes the last choices out of sight, so they have hints too."""
        return [("n", "new game"), ("l", "league"), ("h", "hall's screen")]

    @cached_property
    def _season(self) -> "Season":
        from saves.club.season import Season

        return Season(self._member.club.folder)

    def _league(self) -> None:
        from tui.screens.club.league import LeagueScreen

        self.app.push_screen(LeagueScreen(self._season, self._member.name))

    def _hall(self) -> None:
        from tui.screens.club.hall import HallScreen

        self._member.enter_hall()
        self.app.push_screen(HallScreen(self._member, self._season, self._stand_up))

    def _new(self) -> None:
        from tui.screens.setup.new_game import SetupScreen

        self.app.push_screen(SetupScreen(self, host=self._member.name))

    def _choose(self, table: Table) -> None:
        member, number = self._member, table.number
        member.take_kept_place(number)
        if member.name in member.players(number):
            self._sit(number)
            return
        history = member.history(number)
        game = history.game
        sides = [side for side in game.sides if not why_not(history, side, member.name)]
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
            who = f", with {players_text(side)}" if side.players else ""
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
        sitting.on_close.enter_context(member.seated(number))
        return sitting

    def _sit(self, number: int) -> None:
        self.post_message(SitDown(self._sitting(number)))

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
