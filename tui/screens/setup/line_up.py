"""One army at set-up, with its warnings and the questions that mend them."""

from collections.abc import Callable
from functools import partial

from core.army.model import Army
from core.text import plural, tidy
from saves.armies import joining, warnings
from tui.screens.menu import Item, Menu


class LineUp:
    def __init__(self, screen: Menu, army: Army, label: str) -> None:
        """The label is its side's letter, or an ally's name."""
        self._screen, self._label = screen, label
        self.take(army)

    def take(self, army: Army) -> None:
        self._dismissed: set[warnings.ArmyWarning] = set()
        self._change(army)

    def _change(self, army: Army) -> None:
        self.army = army
        self.warnings = [each for each in warnings.warnings_of(army) if each not in self._dismissed]

    @property
    def note(self) -> str:
        army = self.army
        if not army.cards:
            return "Enter picks one, or type it in as you start."
        facts = [f"{tidy(army.points)} points", plural(len(army.cards), "card")]
        if warnings.over_its_limit(army.points, army.limit):
            facts[0] += f", over its limit of {tidy(army.limit or 0)}"
        facts.append(plural(army.size, "model"))
        if self.warnings:
            facts.append(plural(len(self.warnings), "warning"))
        return ", ".join(facts)

    def ask_what_is_open(self, then: Callable[[], None]) -> bool:
        """A card that has yet to be given its company would score wrongly, so that is asked.

        So is a typed name that may have meant another card. False if there is nothing to ask.
        """
        for warning in self.warnings:
            if warning.unread.field == warnings.NEAR_MISS:
                self.ask_near_miss(warning, then)
                return True
            if warning.hosts:
                self.ask_company(warning, then)
                return True
        return False

    def warning_items(self) -> list[Item]:
        return [
            Item(
                f"! {self._label.strip()} {warning.message}",
                partial(self._ask_mend, warning),
                tone="hurt",
            )
            for warning in self.warnings
        ]

    def ask_company(
        self, warning: warnings.ArmyWarning, then: Callable[[], None] | None = None
    ) -> None:
        army, place, app = self.army, warning.card or 0, self._screen.app

        def pick(host: int) -> None:
            self._change(joining.joined(army, place + 1, host))
            app.pop_screen()
            if then:
                then()

        items = [
            Item(f"{number} {army.cards[number - 1].name}", partial(pick, number))
            for number in warning.hosts
        ]
        items.append(Item("None: it breaks and pays alone", partial(pick, 0)))
        title = f"Which card does {self._label}{place + 1} {army.cards[place].name} join?"
        app.push_screen(Menu(title, items))

    def ask_near_miss(self, warning: warnings.ArmyWarning, then: Callable[[], None]) -> None:
        app = self._screen.app

        def confirm() -> None:
            self._change(warnings.mend(self.army, warning, ""))
            app.pop_screen()
            then()

        items = [
            Item("Yes, that is what was meant", confirm, key="y"),
            Item("No", app.pop_screen, "Go back, and pick or paste the army again.", "n"),
        ]
        app.push_screen(Menu(f"{self._label.strip()}, {warning.unread.text}. Right?", items))

    def _ask_mend(self, warning: warnings.ArmyWarning) -> None:
        def accept(text: str) -> None:
            army = warnings.mend(self.army, warning, text)
            if not text:
                self._dismissed.add(warning)
            self._change(army)

        if warning.hosts:
            self.ask_company(warning)
        elif warning.unread.field == warnings.NEAR_MISS:
            self.ask_near_miss(warning, lambda: None)
        elif advice := warnings.advice(warning):
            self._screen.message = f"Type {advice}. An empty line dismisses it."
            begun = f"{warning.unread.text} " if warning.unread.field == "weapon" else ""
            self._screen.ask("Mend: ", accept, begun)
        else:
            accept("")
