"""Turning a draft into one of the player's armies."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from core.army.model import Army
from core.errors import Refused
from core.text import LONGEST_NAME, clean_name, plural, printable
from saves.armies.drafts import store
from saves.armies.drafts.draft import Origin, army_of
from tui.kit.form import Form
from tui.screens.builder.bench import Bench
from tui.screens.menu import Item, Menu


class Saving:
    def __init__(self, screen: Form, bench: Bench, done: Callable[[Army, str], None]) -> None:
        """`done` is given the army, and words that say where it went."""
        self._screen, self._bench, self._done = screen, bench, done

    def begin(self) -> None:
        bench, origin = self._bench, self._bench.draft.origin
        self._check_models()
        if origin is None:
            self._ask_name(bench.draft.name)
        elif not store.is_as_opened(origin, bench.venue.own_folder()):
            self._keep_both()
            self._screen.message = (
                "Its file has changed since you opened it, so this is saved apart."
            )
        elif not bench.has_work:
            self._done(bench.army, "Nothing was changed.")
        else:
            self._ask_which(origin)

    def _check_models(self) -> None:
        bench = self._bench
        if not bench.army.cards:
            raise Refused("add a card first")
        for number, card in enumerate(bench.army.cards):
            stock = None if card.models else bench.stock_of(card)
            place = stock.place_of(card) if stock else None
            sample = stock.sample(place) if stock and place is not None else None
            if sample and sample.card.models:
                bench.place = number
                raise Refused(f"{card.name} has no model: change its choices, or remove it")

    def _ask_which(self, origin: Origin) -> None:
        app = self._screen.app

        def choose(action: Callable[[], None]) -> None:
            app.pop_screen()
            action()

        items = [
            Item("Keep both", partial(choose, self._keep_both), "this is saved as a new army", "b"),
            Item(
                "Replace the old one",
                partial(choose, partial(self._replace, origin)),
                "its file is written afresh",
                "r",
            ),
        ]
        app.push_screen(Menu(f"Save {self._bench.draft.name}", items))

    def _keep_both(self) -> None:
        draft = self._bench.draft
        is_renamed = draft.origin and draft.origin.name != draft.name
        self._ask_name(draft.name if is_renamed else f"{draft.name[: LONGEST_NAME - 6]} (new)")

    def _ask_name(self, name: str) -> None:
        def accept(text: str) -> None:
            army = army_of(self._bench.named(clean_name(text)))
            self._finish(army, self._bench.venue.keep_army(army))

        self._screen.ask("Save as: ", accept, name)

    def _replace(self, origin: Origin) -> None:
        army, venue = self._bench.army, self._bench.venue
        backup = store.replace_army(origin, venue.own_folder(), army)
        kept = f" The old one is kept as {printable(str(backup))}" if venue.takes_paths else ""
        self._finish(army, f"Replaced.{kept}")

    def _finish(self, army: Army, said: str) -> None:
        with suppress(Refused):  # The army is safe, and a draft left over does no harm.
            self._bench.file.discard()
        if faults := self._bench.verdict.faults:
            said = f"It has {plural(len(faults), 'fault')}. {said}"
        self._done(army, said)
