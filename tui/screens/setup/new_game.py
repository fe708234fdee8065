"""Setting up a game: each side's armies and players, and the terms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.army import teams
from core.army.model import Army
from core.errors import Refused
from core.game import seating
from core.game.events import Names, Settings, Setup
from core.text import person
from saves.armies import load
from tui.screens.menu import Item, Menu, has_a_word_from
from tui.screens.setup.army_picker import ArmyPicker, is_a_list, take
from tui.screens.setup.line_up import LineUp
from tui.screens.setup.terms import Terms
from tui.screens.sitting import SitDown
from tui.screens.venue import Venue

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue


class SetupScreen(Menu):
    def __init__(
        self,
        venue: Venue,
        settings: Settings | None = None,
        named: tuple[Names, Names] = ((), ()),
        host: str = "",
    ) -> None:
        """In a club, the `host` is the member who makes the game, and plays on one side of it."""
        super().__init__("New game")
        self.venue = venue
        self._terms = Terms(self, settings or Settings(), venue.scenario_folder)
        self._sides = [[LineUp(self, Army(f"Army {letter}"), letter)] for letter in "AB"]
        self._named = list(named)
        self._host = host
        self._hosts_side = 0

    def begin_with(self, found: Sequence[Sequence[Army | Catalogue | str]]) -> None:
        """Each side has its own army first, and then its allies."""
        for side in (1, 0):
            own, *allies = found[side]
            for ally in allies:
                take(self.app, self.venue, ally, partial(self._add_ally, side))
            take(self.app, self.venue, own, partial(self.take, side))

    def take(self, side: int, army: Army) -> None:
        self._sides[side][0].take(army)

    @property
    def _next_side(self) -> int | None:
        """The first that has no army yet."""
        return next((side for side in (0, 1) if not self._sides[side][0].army.cards), None)

    def pasted(self, text: str) -> None:
        if self.question or not is_a_list(text):
            super().pasted(text)
        elif (side := self._next_side) is None:
            raise Refused("Both sides have an army. Press a or b, and paste there to replace one.")
        else:
            take(self.app, self.venue, text, partial(self.take, side))

    def hints(self) -> list[tuple[str, str]]:
        if (side := self._next_side) is None:
            return [("s", "starts the game")]
        return [("ab"[side], f"picks army {'AB'[side]}, or paste its list")]

    @cached_property
    def _army_names(self) -> list[str]:
        return [*load.BUNDLED, *(label for label, _ in self.venue.army_files())]

    def names(self) -> list[str]:
        return [*super().names(), *self._army_names]

    def seek(self, letters: str) -> None:
        """An army's name is looked for among the armies, for the side that is next."""
        is_an_army = any(has_a_word_from(name, letters) for name in self._army_names)
        side = self.place if self.place < 2 and self._next_side is None else self._next_side
        if len(letters) == 1 or not is_an_army or side is None:
            super().seek(letters)
            return
        self._pick(f"Army {'AB'[side]}", partial(self.take, side))
        for letter in reversed(letters):
            self.host.press(letter)

    def unsaved(self) -> bool:
        return any(each.army.cards for side in self._sides for each in side)

    def items(self) -> list[Item]:
        points = [sum(each.army.points for each in side) for side in self._sides]
        return [
            *self._army_items(0),
            *self._army_items(1),
            Item("Start the game", self._start, key="s", tone="bold"),
            *self._host_items(),
            Item("Add an ally", self._ask_allys_side, "Another army on one side.", "+"),
            self._players_item(),
            *self._terms.items(points, in_a_club=bool(self._host)),
            *(item for side in self._sides for each in side for item in each.warning_items()),
            *(item for side in self._sides for each in side for item in each.source_items()),
        ]

    def _army_items(self, side: int) -> list[Item]:
        own, *allies = line_ups = self._sides[side]
        letter = "AB"[side]
        pick = partial(self._pick, f"Army {letter}", partial(self.take, side))
        items = [Item(f"{letter}: {own.army.name}", pick, own.note, letter.lower())]
        for ally in allies:
            note = f"{ally.note}. Enter removes."
            items.append(Item(f" + {ally.army.name}", partial(line_ups.remove, ally), note))
        return items

    def _pick(self, title: str, done: Callable[[Army], None]) -> None:
        self.app.push_screen(ArmyPicker(self.venue, title, done))

    def _ask_allys_side(self) -> None:
        def pick(side: int) -> None:
            self.app.pop_screen()
            self._pick(f"An ally for side {'AB'[side]}", partial(self._add_ally, side))

        items = [
            Item(f"{'AB'[side]}: {line_ups[0].army.name}", partial(pick, side), key="ab"[side])
            for side, line_ups in enumerate(self._sides)
        ]
        self.app.push_screen(Menu("An ally for which side?", items))

    def _add_ally(self, side: int, army: Army) -> None:
        own, *allies = (each.army for each in self._sides[side])
        teams.allied(own, [*allies, army])
        self._sides[side].append(LineUp(self, army, f"{army.name} "))

    def _host_items(self) -> list[Item]:
        def switch() -> None:
            self._hosts_side = 1 - self._hosts_side

        label = f"You play: {'AB'[self._hosts_side]}"
        return [Item(label, switch, "Others join from the lobby.", "y")] if self._host else []

    def _players(self) -> tuple[Names, Names]:
        """The host is on the side that they have chosen, wherever else they were named."""
        host = person(self._host)
        first, second = ([name for name in side if person(name) != host] for side in self._named)
        if self._host:
            (first, second)[self._hosts_side].insert(0, self._host)
        return seating.names_of_both(first, second)

    def _players_item(self) -> Item:
        named = self._players()
        label = " v ".join(", ".join(side) or "?" for side in named) if any(named) else "not named"
        return Item(f"Players: {label}", partial(self._ask_players, 0), "For the league.", "p")

    def _ask_players(self, side: int) -> None:
        def accept(text: str) -> None:
            self._named[side] = seating.read_names(text, self._named[0] if side else ())
            if not side:
                first = list(map(person, self._named[0]))
                self._named[1] = tuple(n for n in self._named[1] if person(n) not in first)
                self._ask_players(1)

        self.ask(
            f"Players of {'AB'[side]}, with commas: ", accept, ", ".join(self._players()[side])
        )

    def _start(self) -> None:
        if any(each.ask_what_is_open(self._start) for side in self._sides for each in side):
            return
        first, second = (
            teams.allied(own.army, [each.army for each in allies]) for own, *allies in self._sides
        )
        seals = bool(self._host) and self._terms.seals_once_seated
        setup = Setup((first, second), self._terms.settings, seals_once_seated=seals)
        self.post_message(SitDown(self.venue.begin(replace(setup, players=self._players()))))
