"""The terms of a game at set-up: dice, scenario, target, length, and optional rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from core.army.model import MOST_VP
from core.controller.limits import MOST_OBJECTIVES
from core.controller.set_up import with_scenario
from core.errors import Refused
from core.game.events import Settings
from core.notation import clock
from core.notation.fields import decimal, whole
from core.rules import victory
from core.rules.options import OPTIONS, PRESETS, in_order
from core.rules.scenario import BATTLE, MOST_TURNS
from core.text import tidy
from tui.screens.menu import Item, Menu

SEALED = "sealed-orders"


class Terms:
    def __init__(
        self, screen: Menu, settings: Settings, scenario_folder: Callable[[], Path]
    ) -> None:
        self._screen = screen
        self.settings = settings
        self._scenario_folder = scenario_folder
        self.seals_once_seated = True

    def items(self, points: list[float], in_a_club: bool) -> list[Item]:
        settings = with_scenario(self.settings)
        scenario, closing = settings.scenario, settings.closing
        rules = tuple(name for name in settings.options if name != SEALED)
        preset = next((name for name, each in PRESETS.items() if each == rules), "mixed")
        rolls = "You roll and type the dice." if settings.dice == "table" else "It rolls for you."
        turns = settings.turns or (scenario.turns_text if scenario.turn_die else "no limit")
        closes = "none" if closing is None else clock.text(closing)
        return [
            Item(f"Dice: {settings.dice}", self._switch_dice, rolls, "d"),
            self._target_item(settings, points),
            self._objectives_item(settings, victory.usual_objectives(*points)),
            Item(f"Scenario: {scenario.name or 'none'}", self._pick_scenario, scenario.about, "e"),
            Item(f"Turns: {turns}", self._ask_turns, key="l"),
            Item(f"Closing time: {closes}", self._ask_closing, "The bar shows the time left.", "c"),
            *([self._sealing_item()] if in_a_club else []),
            Item(
                f"Rules: {preset}", partial(self._preset, preset), "gold ticks three options.", "r"
            ),
            self._options_item(rules),
        ]

    def _sealing_item(self) -> Item:
        is_always = SEALED in self.settings.options

        def switch() -> None:
            if is_always or self.seals_once_seated:
                self._option_item(SEALED).choose()
            self.seals_once_seated = not (is_always or self.seals_once_seated)

        label, note = "open", "Everybody sees them."
        if is_always:
            label, note = "sealed", "From the first, even while a side has no seat."
        elif self.seals_once_seated:
            label, note = "sealed once both sides sit", OPTIONS["sealed-orders"]
        return Item(f"Orders: {label}", switch, note, "x")

    def _options_item(self, rules: tuple[str, ...]) -> Item:
        def open_them() -> None:
            self._screen.app.push_screen(_OptionalRules(self))

        return Item(f"Optional rules: {', '.join(rules) or 'none'}", open_them, key="u")

    def option_items(self) -> list[Item]:
        return [self._option_item(name) for name in OPTIONS if name != SEALED]

    def _set(self, **values: object) -> None:
        self.settings = replace(self.settings, **values)

    def _switch_dice(self) -> None:
        self._set(dice="program" if self.settings.dice == "table" else "table")

    def _target_item(self, settings: Settings, points: list[float]) -> Item:
        def accept(text: str) -> None:
            self._set(target=decimal(text, 1, MOST_VP) if text else None)

        def ask() -> None:
            scenario.check_has_target()
            self._screen.ask("VP to win (empty for the usual): ", accept)

        scenario = settings.scenario
        if scenario.won_by != "target":
            return Item("Target: none", ask, f"It goes by {scenario.won_by} at the end.", "t")
        target = settings.target or victory.usual_target(*points, scenario=scenario)
        return Item(f"Target: {tidy(target)} VP", ask, "25, and 5 for each 1,000 points.", "t")

    def _objectives_item(self, settings: Settings, usual: int) -> Item:
        if settings.scenario.objectives is not None:
            usual = settings.scenario.objectives

        def accept(text: str) -> None:
            self._set(objectives=whole(text, 1, MOST_OBJECTIVES) if text else usual)

        chosen = settings.objectives
        label = f"Objectives: {f'up to {victory.OBJECTIVES}' if chosen is None else chosen}"
        ask = partial(self._screen.ask, f"Objectives on the table (empty for {usual}): ", accept)
        note = f"The book has {usual} for a game of this size."
        return Item(label, ask, note if settings.scenario.objectives is None else "", "o")

    def _ask_turns(self) -> None:
        def accept(text: str) -> None:
            self._set(turns=whole(text, 1, MOST_TURNS) if text else None)

        self._screen.ask("The last turn (empty for the usual): ", accept)

    def _ask_closing(self) -> None:
        def accept(text: str) -> None:
            self._set(closing=clock.read(text) if text else None)

        self._screen.ask("Closing time, as in 22:30 (empty for none): ", accept)

    def _pick_scenario(self) -> None:
        from saves import scenarios

        def pick(path: Path | None) -> None:
            self._set(scenario=scenarios.read_file(path) if path else BATTLE)
            if self.settings.scenario.won_by != "target":
                self._set(target=None)
            self._screen.app.pop_screen()

        items = [Item("None", partial(pick, None), "The core book's battle.")]
        for stem, path in scenarios.in_folder(self._scenario_folder()).items():
            try:
                scenario = scenarios.read_file(path)
            except Refused:
                items.append(Item(stem, partial(pick, path), "It cannot be read.", tone="hurt"))
            else:
                items.append(Item(scenario.name, partial(pick, path), scenario.about))
        self._screen.app.push_screen(Menu("Scenario", items))

    def _preset(self, now: str) -> None:
        sealed = [name for name in self.settings.options if name == SEALED]
        self._set(options=in_order(*PRESETS["gold" if now == "standard" else "standard"], *sealed))

    def _option_item(self, name: str) -> Item:
        def switch() -> None:
            self._set(options=in_order(*set(self.settings.options).symmetric_difference([name])))

        about = next(words for option, words in OPTIONS.items() if option == name)
        return Item(f"[{'x' if name in self.settings.options else ' '}] {name}", switch, about)


class _OptionalRules(Menu):
    def __init__(self, terms: Terms) -> None:
        super().__init__("Optional rules: Enter ticks one")
        self._terms = terms

    def items(self) -> list[Item]:
        return self._terms.option_items()
