"""One army at set-up, with its warnings and the questions that mend them."""

from collections.abc import Callable
from functools import partial

from core.army.model import Army
from core.text import plural, tidy
from core.views import corrections
from saves.armies import doubts, joining, warnings
from tui.screens.menu import Item, Menu
from tui.screens.reader import Reader

Question = Callable[[warnings.ArmyWarning, Callable[[], None]], None]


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

    def source_items(self) -> list[Item]:
        """Whose numbers it has. The slips that were mended are one key away."""
        if not self.army.cards:
            return []
        whose, mended = corrections.whose_numbers(self.army), corrections.lines(self.army)

        def read() -> None:
            later = "A number that only differs from the 5.0 books' stands."
            text = [whose, later, "", *mended] if self.army.figures else [whose]
            self._screen.app.push_screen(Reader(self.army.name, text))

        return [Item(f"{self._label.strip()}: {whose}{' Enter lists.' * bool(mended)}", read)]

    def ask_what_is_open(self, then: Callable[[], None]) -> bool:
        """Asks the first thing that would be played wrongly if it were left, if there is one."""
        for warning in self.warnings:
            if ask := self._question_about(warning):
                ask(warning, then)
                return True
        return False

    def _question_about(self, warning: warnings.ArmyWarning) -> Question | None:
        if warning.hosts:
            return self._ask_company
        if warning.unread.field == warnings.NEAR_MISS:
            return self._ask_near_miss
        return self._ask_figure if doubts.is_a_doubt(warning) else None

    def warning_items(self) -> list[Item]:
        return [
            Item(
                f"! {self._label.strip()} {warning.message}",
                partial(self._ask_mend, warning),
                tone="hurt",
            )
            for warning in self.warnings
        ]

    def _ask_company(self, warning: warnings.ArmyWarning, then: Callable[[], None]) -> None:
        army, place, app = self.army, warning.card or 0, self._screen.app

        def pick(host: int) -> None:
            self._change(joining.joined(army, place + 1, host))
            app.pop_screen()
            then()

        items = [
            Item(f"{number} {army.cards[number - 1].name}", partial(pick, number))
            for number in warning.hosts
        ]
        items.append(Item("None: it breaks and pays alone", partial(pick, 0)))
        title = f"Which card does {self._label}{place + 1} {army.cards[place].name} join?"
        app.push_screen(Menu(title, items))

    def _ask_near_miss(self, warning: warnings.ArmyWarning, then: Callable[[], None]) -> None:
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

    def _ask_figure(self, doubt: warnings.ArmyWarning, then: Callable[[], None]) -> None:
        app = self._screen.app

        def answer(text: str) -> None:
            if not text:
                self._dismissed.add(doubt)
            self._change(warnings.mend(self.army, doubt, text) if text else self.army)
            app.pop_screen()
            then()

        def type_it() -> None:
            menu.message = f"Type {warnings.advice(doubt)}."
            menu.ask("Mend: ", answer, doubts.begun(doubt))

        guesses = enumerate(doubts.guesses(self.army, doubt), 1)
        items = [
            Item(doubts.worded(doubt, text), partial(answer, text), key=str(key))
            for key, text in guesses
        ]
        items.append(Item("Type it", type_it, key="t"))
        items.append(Item(doubts.if_kept(doubt), partial(answer, ""), key="k"))
        menu = Menu(f"{self.army.name}: which figure is right?", items)
        menu.message = doubt.message
        app.push_screen(menu)

    def _ask_mend(self, warning: warnings.ArmyWarning) -> None:
        def accept(text: str) -> None:
            army = warnings.mend(self.army, warning, text)
            if not text:
                self._dismissed.add(warning)
            self._change(army)

        if ask := self._question_about(warning):
            ask(warning, lambda: None)
        elif advice := warnings.advice(warning):
            self._screen.message = f"Type {advice}. An empty line dismisses it."
            self._screen.ask("Mend: ", accept, doubts.begun(warning))
        else:
            accept("")
