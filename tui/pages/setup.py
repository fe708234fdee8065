"""Setting up a game: armies, their warnings, rules, dice and the target."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.army.model import MOST_VP, Army
from core.army.notation import decimal, whole
from core.game.events import Settings, Setup
from core.play.limits import MOST_OBJECTIVES
from core.rules import victory
from core.rules.options import OPTIONS, PRESETS, in_order
from core.text import plural, tidy
from saves.armies import joining, warnings
from tui.kit.page import Stack
from tui.pages.army_picker import ArmyPicker, take
from tui.pages.menu import Item, Menu
from tui.pages.venue import Venue

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue


class SetupPage(Menu):
    def __init__(self, stack: Stack, venue: Venue, settings: Settings | None = None) -> None:
        super().__init__(stack, "New game")
        self.venue = venue
        self._settings = settings or Settings()
        self._armies = [Army("Army A"), Army("Army B")]
        self._warnings: list[list[warnings.ArmyWarning]] = [[], []]
        self._dismissed: list[set[warnings.ArmyWarning]] = [set(), set()]

    def begin_with(self, found: Sequence[Army | Catalogue]) -> None:
        self.stack.push(self)
        for side in (1, 0):
            take(self.stack, self.venue, found[side], partial(self.take, side))

    def take(self, side: int, army: Army) -> None:
        self._dismissed[side].clear()
        self._change(side, army)

    def _pick(self, side: int) -> None:
        title = f"Army {'AB'[side]}"
        self.stack.push(ArmyPicker(self.stack, self.venue, title, partial(self.take, side)))

    def unsaved(self) -> bool:
        return any(army.cards for army in self._armies)

    def items(self) -> list[Item]:
        settings = self._settings
        preset = next((name for name, each in PRESETS.items() if each == settings.options), "mixed")
        target = settings.target or victory.usual_target(*(army.points for army in self._armies))
        rolls = "You roll and type the dice." if settings.dice == "table" else "It rolls for you."
        return [
            *(self._army_item(side, army) for side, army in enumerate(self._armies)),
            Item("Start the game", self._start, key="s", tone="bold"),
            Item(f"Dice: {settings.dice}", self._switch_dice, rolls, "d"),
            Item(
                f"Target: {tidy(target)} VP",
                self._ask_target,
                "25, and 5 for each 1,000 points.",
                "t",
            ),
            self._objectives_item(),
            Item(
                f"Rules: {preset}", partial(self._preset, preset), "gold ticks three options.", "r"
            ),
            *(
                Item(_ticked(name, name in settings.options), partial(self._switch, name), about)
                for name, about in OPTIONS.items()
            ),
            *(
                Item(
                    f"! {'AB'[side]} {warning.message}",
                    partial(self._ask_mend, side, warning),
                    tone="hurt",
                )
                for side, found in enumerate(self._warnings)
                for warning in found
            ),
        ]

    def _objectives_item(self) -> Item:
        chosen = self._settings.objectives
        label = f"Objectives: {f'up to {victory.OBJECTIVES}' if chosen is None else chosen}"
        note = f"The book has {self._usual_objectives()} for a game of this size."
        return Item(label, self._ask_objectives, note, "o")

    def _usual_objectives(self) -> int:
        return victory.usual_objectives(*(army.points for army in self._armies))

    def _ask_objectives(self) -> None:
        def accept(text: str) -> None:
            count = whole(text, 1, MOST_OBJECTIVES) if text else self._usual_objectives()
            self._settings = replace(self._settings, objectives=count)

        self.ask(f"Objectives on the table (empty for {self._usual_objectives()}): ", accept)

    def _army_item(self, side: int, army: Army) -> Item:
        note = "A paper list, typed in as you start. Enter picks."
        if army.cards:
            note = f"{tidy(army.points)} points, {plural(len(army.cards), 'card')}, "
            note += plural(army.size, "model")
            if self._warnings[side]:
                note += f", {plural(len(self._warnings[side]), 'warning')}"
        label = f"{'AB'[side]}: {army.name}"
        return Item(label, partial(self._pick, side), note, "ab"[side])

    def _start(self) -> None:
        """A card that has yet to be given its company would score wrongly, so that is asked."""
        for side, found in enumerate(self._warnings):
            for warning in found:
                if warning.hosts:
                    self._ask_company(side, warning, then=self._start)
                    return
        first, second = self._armies
        self.venue.begin(Setup((first, second), self._settings))

    def _switch_dice(self) -> None:
        dice = "program" if self._settings.dice == "table" else "table"
        self._settings = replace(self._settings, dice=dice)

    def _ask_target(self) -> None:
        def accept(text: str) -> None:
            target = decimal(text, 1, MOST_VP) if text else None
            self._settings = replace(self._settings, target=target)

        self.ask("VP to win (empty for the usual): ", accept)

    def _preset(self, now: str) -> None:
        options = PRESETS["gold" if now == "standard" else "standard"]
        self._settings = replace(self._settings, options=options)

    def _switch(self, name: str) -> None:
        switched = set(self._settings.options).symmetric_difference([name])
        self._settings = replace(self._settings, options=in_order(*switched))

    def _change(self, side: int, army: Army) -> None:
        self._armies[side] = army
        found = warnings.warnings_of(army)
        self._warnings[side] = [each for each in found if each not in self._dismissed[side]]

    def _ask_company(
        self, side: int, warning: warnings.ArmyWarning, then: Callable[[], None] | None = None
    ) -> None:
        army, place = self._armies[side], warning.card or 0

        def pick(host: int) -> None:
            self._change(side, joining.joined(army, place + 1, host))
            self.stack.pop()
            if then:
                then()

        items = [
            Item(f"{number} {army.cards[number - 1].name}", partial(pick, number))
            for number in warning.hosts
        ]
        items.append(Item("None: it breaks and pays alone", partial(pick, 0)))
        title = f"Which card does {'AB'[side]}{place + 1} {army.cards[place].name} join?"
        self.stack.push(Menu(self.stack, title, items))

    def _ask_mend(self, side: int, warning: warnings.ArmyWarning) -> None:
        def accept(text: str) -> None:
            army = warnings.mend(self._armies[side], warning, text)
            if not text:
                self._dismissed[side].add(warning)
            self._change(side, army)

        if warning.hosts:
            self._ask_company(side, warning)
        elif advice := warnings.advice(warning):
            self.message = f"Type {advice}. An empty line leaves it out."
            begun = f"{warning.unread.text} " if warning.unread.field == "weapon" else ""
            self.ask("Mend: ", accept, begun)
        else:
            accept("")


def _ticked(label: str, on: bool) -> str:
    return f"[x] {label}" if on else f"[ ] {label}"
