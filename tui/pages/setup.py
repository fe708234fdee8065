"""Setting up a game: armies, their warnings, rules, dice and the target."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from core.army.model import MOST_VP, Army
from core.army.notation import decimal, whole
from core.game.events import Settings, Setup
from core.play.limits import MOST_OBJECTIVES
from core.rules import factions, victory
from core.rules.options import OPTIONS, PRESETS, in_order
from core.text import clean_name, plural, tidy
from saves.armies import joining, load, warnings
from tui.kit.page import Stack
from tui.pages.menu import Item, Menu

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue


class Venue(Protocol):
    """Where armies come from and where a game goes: this machine, or a club."""

    takes_paths: bool

    def army_files(self) -> list[tuple[str, Path]]: ...

    def keep_army(self, army: Army) -> str: ...

    def begin(self, setup: Setup) -> None: ...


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
            self.take(side, found[side])

    def take(self, side: int, found: Army | Catalogue) -> None:
        if isinstance(found, Army):
            self._dismissed[side].clear()
            self._change(side, found)
        else:
            from tui.pages.builder import Builder

            self.stack.push(Builder(self.stack, found, partial(self._built, side)))

    def unsaved(self) -> bool:
        return any(army.cards for army in self._armies)

    def _built(self, side: int, army: Army) -> None:
        self.message = self.venue.keep_army(army)
        self.take(side, army)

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
        return Item(label, lambda: self.stack.push(ArmyPicker(self, side)), note, "ab"[side])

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


class ArmyPicker(Menu):
    searches = True

    def __init__(self, setup: SetupPage, side: int) -> None:
        self._setup, self._side = setup, side
        items = [
            *(Item(label, partial(self._open, path)) for label, path in setup.venue.army_files()),
            *(Item(name, partial(self._bundled, name), "bundled") for name in load.BUNDLED),
            Item("A paper list", self._paper, "type its cards in as the game starts"),
        ]
        if setup.venue.takes_paths:
            note = "TOML, roster, catalogue or spreadsheet"
            items.append(Item("Another file...", self._ask_path, note))
        super().__init__(setup.stack, f"Army {'AB'[side]}", items)

    def press(self, key: str) -> None:
        super().press(key)
        if self._setup.venue.takes_paths and (
            os.sep in self.search.text or self.search.text == "~"
        ):
            self._ask_path(self.search.text)
            self.search.set("")

    def _take(self, found: Army | Catalogue) -> None:
        self.stack.pop()
        self._setup.take(self._side, found)

    def _open(self, path: Path) -> None:
        self._take(load.open_file(path))

    def _bundled(self, name: str) -> None:
        self._take(load.bundled(name))

    def _paper(self) -> None:
        def accept(text: str) -> None:
            name = clean_name(text or f"Army {'AB'[self._side]}")
            self._take(Army(name, factions.named(name).name))

        self.ask("Its name (as in 'Tyranids: Kraken', to score as they do): ", accept)

    def _ask_path(self, begun: str = "") -> None:
        def accept(text: str) -> None:
            self._open(Path(os.path.expanduser(text.strip("'\""))))

        self.ask("File: ", accept, begun, _complete)


def _ticked(label: str, on: bool) -> str:
    return f"[x] {label}" if on else f"[ ] {label}"


def _complete(text: str) -> str:
    found = glob.glob(glob.escape(os.path.expanduser(text)) + "*")
    common = os.path.commonprefix(found)  # noqa: RUF071 (completion does go by characters)
    if len(found) == 1 and os.path.isdir(common):
        return common + os.sep
    return common or text
