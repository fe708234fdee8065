"""The organiser's desk, in the lobby."""

import time
from collections.abc import Callable
from datetime import date
from functools import partial

from core.errors import Refused
from core.game import seating
from core.game.events import Names
from saves.club.desk import Desk, Result, read_result
from saves.club.door import Door, Role
from saves.club.member import Member, Table
from saves.club.register import spelt
from saves.league.period import read_day, read_period
from tui.screens.club import rows
from tui.screens.menu import Item, Menu, SearchMenu
from tui.screens.reader import Reader

_ASK_SCORE = "A's VP and B's, as in 35:20: "


class DeskScreen(Menu):
    def __init__(self, member: Member) -> None:
        super().__init__("The organiser's desk")
        self._member, self._club = member, member.club
        self._desk, self._door = Desk(member.club, member.name), Door(member.club)
        self._said = ""
        self._doubt = ""  # This says why the codes may not work.

    def stale(self) -> bool:
        return self._door.stored.has_changed() or self._club.stored_books.has_changed()

    def catch_up(self) -> None:
        self._said = ""

    def before_input(self) -> None:
        super().before_input()
        self._said = ""

    def remark(self) -> tuple[str, str]:
        """What has just been done, or else the invitations that are open."""
        codes = [
            f"Code {each.spaced} lets in one {each.role} until "
            f"{time.strftime('%H:%M', time.localtime(each.ends))}."
            for each in reversed(self._door.open_invitations())
        ]
        if self._said or not codes:
            return self._said, "good"
        if self._doubt:
            return " ".join([*codes, f"But {self._doubt}."]), "hurt"
        return " ".join([*codes, f"They connect with any key: {self._door.directions()}"]), "bold"

    def items(self) -> list[Item]:
        books, desk = self._club.books, self._desk
        counted = partial(self._do, desk.count_guests, books.leaves_guests_out)
        guests = "out of" if books.leaves_guests_out else "in"
        return [
            Item("Invite somebody", self._invite, key="i", tone="bold"),
            Item("Withdraw the invitations", self._withdraw, key="w"),
            Item("Void a game", partial(self._which, "Void", self._void), key="v"),
            Item(
                "Bring a game back", partial(self._which, "Bring back", self._unvoid, True), key="b"
            ),
            Item("Correct a result", partial(self._which, "Correct", self._correct), key="c"),
            Item("Record a paper game", self._paper, key="p"),
            Item("Rename or merge a player", self._whom_to_rename, key="r"),
            Item("Make a guest a member", partial(self._which_guest, desk.admit), key="g"),
            Item("End a guest's night", partial(self._which_guest, desk.send_home), key="e"),
            Item(f"Guests: {guests} the league", counted, key="o"),
            Item(f"The club's name: {books.name or 'none'}", self._name_club, key="n"),
            Item("Seasons", self._seasons, key="s"),
            Item("What has been done", self._log, key="l"),
        ]

    def _do(self, deed: Callable[..., str], *arguments: object) -> None:
        said = deed(*arguments)
        self.uncover()
        self._club.stored_books.get()  # Its own change is no news to the desk.
        self._said = said

    def _invite(self) -> None:
        def invite(role: Role, in_hall: bool) -> None:
            self._desk.check_organiser()
            self._door.invite(self._desk.by, role, in_hall=in_hall)
            self.uncover()
            self._doubt = self._door.doubt()

        items = [
            Item("A guest for tonight", partial(invite, "guest", False), key="g"),
            Item("A guest, on the hall's screen", partial(invite, "guest", True), key="h"),
            Item("A new member", partial(invite, "member", False), key="m"),
        ]
        self.app.push_screen(Menu("Invite whom?", items))

    def _withdraw(self) -> None:
        self._desk.check_organiser()
        self._door.withdraw()
        self._door.stored.get()
        self._said = "No invitation is open."

    def _which(self, verb: str, then: Callable[[Table], None], void: bool = False) -> None:
        if not (tables := self._member.tables(void=void)):
            raise Refused(f"there is no game to {verb.lower()}")
        self.app.push_screen(_Games(f"{verb} which game?", tables, then))

    def _void(self, table: Table) -> None:
        self._do(self._desk.void, table.number)

    def _unvoid(self, table: Table) -> None:
        self._do(self._desk.unvoid, table.number)

    def _correct(self, table: Table) -> None:
        def accept(text: str) -> None:
            if text.casefold() == "played":
                self._do(self._desk.lift, table.number)
            else:
                self._who_won(
                    text, table.sides, partial(self._do, self._desk.correct, table.number)
                )

        self.uncover()
        is_ruled = table.number in self._club.books.rulings
        self._said = rows.about(table) + (". Type 'played' to take that back." * is_ruled)
        self.ask(_ASK_SCORE, accept)

    def _who_won(
        self, score: str, sides: tuple[Names, Names], then: Callable[[Result], None]
    ) -> None:
        """A concession can make a winner of the lower score. The cursor is on the higher."""
        usual = read_result(score)
        items = [
            Item(
                f"{', '.join(names) or letter.upper()} won",
                partial(then, read_result(score, letter)),
                key=letter,
            )
            for letter, names in zip("ab", sides, strict=True)
        ]
        items.append(Item("A draw", partial(then, read_result(score, "draw")), key="d"))
        menu = Menu(f"{score}. Who won?", items)
        menu.place = 2 if usual.winner is None else usual.winner
        self.app.push_screen(menu)

    def _paper(self) -> None:
        named: list[Names] = []
        armies: list[str] = []

        def take_players(text: str) -> None:
            if not (names := seating.read_names(text, named[0] if named else ())):
                raise Refused("name a player")
            named.append(names)
            self.ask("Their faction (or empty): ", take_faction)

        def take_faction(text: str) -> None:
            armies.append(text)
            if len(named) == 1:
                self.ask("Players of B, with commas: ", take_players)
            else:
                self.ask("Its day: ", take_day, str(date.today()))

        def take_day(text: str) -> None:
            sides, day = (named[0], named[1]), read_day(text)

            def record(result: Result) -> None:
                self._do(self._desk.record_paper, sides, result, (armies[0], armies[1]), day)

            self.ask(_ASK_SCORE, lambda score: self._who_won(score, sides, record))

        self.ask("Players of A, with commas: ", take_players)

    def _whom_to_rename(self) -> None:
        names = self._desk.known_names()

        def chosen(old: str) -> None:
            self.uncover()
            self._said = f"Give {old} another player's name, and the two become one."
            self.ask("The new name: ", partial(accept, old))

        def accept(old: str, new: str) -> None:
            if other := spelt(new, [name for name in names if name != old]):
                told = [f"This makes {old} and {other} one player, for good."]
                told += self._desk.about_merging(old, other)
                self.warn(" ".join([*told, "Enter again does it."]))
            self._do(self._desk.rename, old, new)

        items = [Item(name, partial(chosen, name)) for name in sorted(names, key=str.casefold)]
        self.app.push_screen(SearchMenu("Rename whom?", items))

    def _which_guest(self, deed: Callable[[str], str]) -> None:
        if not (names := [each.name for each in reversed(self._club.books.guests)]):
            raise Refused("the club has had no guest")
        items = [Item(name, partial(self._do, deed, name)) for name in dict.fromkeys(names)]
        self.app.push_screen(SearchMenu("Which guest?", items))

    def _name_club(self) -> None:
        self.ask("Its name: ", partial(self._do, self._desk.name_club), self._club.books.name)

    def _log(self) -> None:
        lines = [each.line for each in reversed(self._club.books.log)] or ["Nothing yet."]
        self.app.push_screen(Reader("What has been done at the desk", lines))

    def _seasons(self) -> None:
        def begin() -> None:
            self.uncover()
            self.ask("The season's name: ", ask_day)

        def ask_day(name: str) -> None:
            def accept(text: str) -> None:
                self._do(self._desk.begin_season, name, read_period(text, None).first)

            self.ask("Its first day: ", accept, str(date.today()))

        items = [Item("Begin a season", begin, key="n", tone="bold")]
        items += (
            Item(
                f"Forget {each.name}",
                partial(self._do, self._desk.drop_season, each.name),
                f"from {each.first}",
            )
            for each in reversed(self._club.books.periods())
        )
        self.app.push_screen(Menu("Seasons", items))


class _Games(SearchMenu):
    def __init__(self, title: str, tables: list[Table], then: Callable[[Table], None]) -> None:
        super().__init__(title)
        self._tables, self._then = tables, then

    def items(self) -> list[Item]:
        texts = rows.rows(self._tables, self.app.size.width)
        pairs = zip(texts, self._tables, strict=True)
        return [Item(text, partial(self._then, table)) for text, table in pairs]
