"""A table that players gather at: who is there, with what, and on which terms."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult

from core.army.model import Army
from core.army.value import MOST_POINTS
from core.errors import Refused
from core.notation.fields import whole
from core.text import plural, tidy
from saves.club.gathering import Gathering, Sitter, TableTerms, View
from saves.club.member import Member
from tui.kit.lines import Line, cut, fill, length, paragraph, plain
from tui.kit.theme import side_tone
from tui.kit.widgets import Lines
from tui.screens.menu import Item, Menu
from tui.screens.reader import Reader
from tui.screens.setup.army_picker import ArmyPicker
from tui.screens.setup.line_up import LineUp
from tui.screens.setup.terms import SEALED, Terms
from tui.screens.venue import Venue

ASK_POINTS = "Points a side (or empty): "


def read_points(text: str) -> int | None:
    digits = text.casefold().removesuffix("points").removesuffix("pts").replace(",", "").strip()
    return whole(digits, 1, MOST_POINTS) if text else None


class GatheringScreen(Menu):
    leaving = "leave"

    def __init__(
        self, member: Member, table: Gathering, venue: Venue, begin: Callable[[int], None]
    ) -> None:
        """`begin` sits the member at the game that the table has become."""
        super().__init__()
        self._member, self._table, self._venue, self._begin = member, table, venue, begin
        if not (view := table.view()):
            raise Refused("that table has gone")
        self._view = view
        self._roster = Lines()
        self._line_up: LineUp | None = None
        self._brought: Army | None = None

    def compose(self) -> ComposeResult:
        heading, *rest = super().compose()
        yield from (heading, self._roster, *rest)

    @property
    def _me(self) -> Sitter | None:
        return self._view.sitter(self._member.name)

    def lines_above(self) -> int:
        return len(self._roster.lines)

    def stale(self) -> bool:
        return self._table.stored.has_changed() or self._view.is_old

    def on_screen_resume(self) -> None:
        if self.is_active:
            with self.attempt():
                self.catch_up()

    def catch_up(self) -> None:
        before, view = self._me, self._table.view()
        if view is None:
            self.app.pop_screen()
            raise Refused("that table has gone")
        was_begun, self._view = self._view.game is not None, view
        if view.game is not None:
            if not was_begun:
                self._begin(view.game)
        elif before and not self._me:
            self._line_up = None
            self.message = f"{view.host} has taken you off this table."
        elif before and self._me and before.is_ready and not self._me.is_ready:
            self.message = "The table has changed. Look it over, and press r again."

    def _change(self, deed: Callable[[], None]) -> None:
        try:
            deed()
        finally:
            self.catch_up()
        self.message = ""  # The member knows what they have done themselves.

    def items(self) -> list[Item]:
        view, table = self._view, self._table
        terms = Item("The terms", self._show_terms, key="t")
        if not (me := self._me):
            return [
                Item("Sit on side A", partial(self._change, partial(table.sit, 0)), key="a"),
                Item("Sit on side B", partial(self._change, partial(table.sit, 1)), key="b"),
                terms,
            ]
        cross = partial(self._change, partial(table.sit, 0 if me.side else 1))
        items = [
            Item("Change your army" if me.army else "Choose your army", self._pick, key="a"),
            Item("Not ready after all" if me.is_ready else "Ready", self._ready, "", "r", "bold"),
            Item(f"Change to side {'BA'[me.side]}", cross, key="y"),
            terms,
        ]
        if view.host == me.name:
            items.append(Item("The points limit", self._ask_points, key="p"))
            items += [Item("Take a player off", self._ask_whom, key="x")] * (len(view.sitters) > 1)
        if me.faults:
            why = partial(self._show_faults, me.faults)
            items.append(Item("Why your army is illegal", why, key="w", tone="hurt"))
        return [*items, *(self._line_up.warning_items() if self._line_up else ())]

    def _not_ready(self) -> None:
        """The game must not begin behind the screen that is about to open."""
        if self._me and self._me.is_ready:
            self._change(partial(self._table.set_ready, False))

    def _show_faults(self, faults: tuple[str, ...]) -> None:
        self._not_ready()
        self.app.push_screen(Reader("Why your army is illegal", faults))

    def _pick(self) -> None:
        def take(army: Army) -> None:
            self._line_up = LineUp(self, army, "")
            self._bring()

        self._not_ready()
        view, me = self._view, self._me
        left = (
            view.terms.points - view.points(me.side) + me.points if me and view.terms.points else 0
        )
        title = f"Your army, of up to {tidy(left)} points" if left > 0 else "Your army"
        self.app.push_screen(ArmyPicker(self._venue, title, take, max(0, left)))

    def _bring(self) -> None:
        if self._line_up and self._line_up.ask_what_is_open(self._bring):
            return
        if self._line_up and (army := self._line_up.army) is not self._brought:
            try:
                self._change(partial(self._table.bring, army))
            except Refused:
                self._line_up = None
                raise
            self._brought, self.place = army, 1

    def _ready(self) -> None:
        if self._me and self._me.is_ready:
            self._not_ready()
        elif not (self._line_up and self._line_up.ask_what_is_open(self._ready)):
            self._bring()  # A warning may have been mended since.
            self._change(partial(self._table.set_ready, True, self._view))

    def _set_terms(self, terms: TableTerms) -> None:
        self._change(partial(self._table.set_terms, terms))

    def _ask_points(self) -> None:
        def accept(text: str) -> None:
            self._set_terms(replace(self._view.terms, points=read_points(text)))

        self._not_ready()
        self.ask(ASK_POINTS, accept)

    def _show_terms(self) -> None:
        self._not_ready()
        is_host = self._view.host == self._member.name
        self.app.push_screen(_TermsScreen(self._view, self._venue, self._set_terms, is_host))

    def _ask_whom(self) -> None:
        def send_away(name: str) -> None:
            self.app.pop_screen()
            self._change(partial(self._table.send_away, name))

        self._not_ready()
        items = [Item(each.name, partial(send_away, each.name)) for each in self._view.sitters[1:]]
        self.app.push_screen(Menu("Take whom off the table?", items))

    def action_back(self) -> None:
        if self._me and self._view.game is None:
            self.warn("The same key again gives up your place at this table.")
            self._table.leave()
        self.app.pop_screen()

    def show(self) -> None:
        view, width = self._view, self.size.width
        self.caption = view.notice
        self._roster.lines = [
            *(line for side in (0, 1) for line in _side_lines(view, side, width)),
            *paragraph(_terms_text(view.terms), width, " ", "gone"),
            *paragraph(f"Waiting for {view.waits_for}.", width, " ", "bold"),
            (),
        ]
        super().show()


def _side_lines(view: View, side: int, width: int) -> list[Line]:
    sitters, tone = view.on(side), side_tone(side, bold=True)
    total = f", {tidy(view.points(side))} points" if len(sitters) > 1 else ""
    over = ", over the limit" if view.is_over(side) else ""
    lines: list[Line] = [((f" Side {'AB'[side]}{total}", tone), (over, "alarm"))]
    names = min(max(length(plain(each.name)) for each in view.sitters), width // 4)
    for each in sitters:
        line: Line = (
            (f"   {fill(each.name, names)} ", "bold"),
            ("ready " if each.is_ready else " " * 6, "good"),
        )
        if each.army:
            legal = ("legal   ", "") if each.is_legal else ("illegal ", "alarm")
            line = (*line, (f"{tidy(each.points):>5} ", ""), legal)
        lines.append((*line, (cut(each.army or "no army yet", width - length(line)), "")))
    return lines if sitters else [*lines, plain("   nobody yet", "gone")]


def _terms_text(terms: TableTerms) -> str:
    settings = terms.settings
    told = [
        settings.scenario.name,
        f"{settings.dice} dice",
        "sealed orders" if terms.seals or SEALED in settings.options else "open orders",
        f"{tidy(settings.target)} VP to win" if settings.target else "",
        plural(settings.turns, "turn") if settings.turns else "",
        *(option for option in settings.options if option != SEALED),
    ]
    return f"Terms: {', '.join(filter(None, told))}."


class _TermsScreen(Menu):
    """What the host changes here goes to the table as they go back to it."""

    def __init__(
        self, view: View, venue: Venue, done: Callable[[TableTerms], None], is_host: bool
    ) -> None:
        super().__init__("The terms" if is_host else f"The terms, which {view.host} sets")
        self._view, self._done, self._is_host = view, done, is_host
        self._terms = Terms(self, view.terms.settings, venue.scenario_folder)
        self._terms.seals_once_seated = view.terms.seals

    def items(self) -> list[Item]:
        def refuse() -> None:
            raise Refused(f"only {self._view.host}, whose table it is, can change the terms")

        view = self._view
        points = [view.points(side) or view.terms.points or 0 for side in (0, 1)]
        items = self._terms.items(points, in_a_club=True)
        return items if self._is_host else [item._replace(choose=refuse) for item in items]

    def action_back(self) -> None:
        super().action_back()
        if self._is_host:
            chosen = self._terms
            self._done(
                TableTerms(self._view.terms.points, chosen.settings, chosen.seals_once_seated)
            )
