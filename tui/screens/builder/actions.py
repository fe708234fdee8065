"""What the player can do to a draft."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from core.army.model import Card
from core.errors import Refused
from core.notation import fields
from core.text import clean_name, plural
from saves.armies.battlescribe.catalogue import Force
from saves.armies.drafts import changes, force
from saves.armies.drafts.stock import Asked, Made, Stock
from tui.kit.form import Form
from tui.screens.builder.bench import Bench
from tui.screens.builder.chooser import Chooser
from tui.screens.menu import Item, Menu, SearchMenu

USUAL_LIMIT = 3000


class Actions:
    def __init__(self, screen: Form, bench: Bench, tell: Callable[[str], None]) -> None:
        self._screen, self._bench, self._tell = screen, bench, tell

    def _card(self) -> Card:
        if not self._bench.army.cards:
            raise Refused("the army has no cards yet")
        return self._bench.army.cards[self._bench.place]

    def _change(self, changed: changes.Changed, what: str, said: str) -> None:
        """A change of force is told too, since it changes the rules of every card."""
        before = self._bench.draft.force
        self._bench.change(changed, what)
        now = self._bench.draft.force
        self._tell(said if now == before else f"{said} The force is now {now}.")

    def _menu(self, title: str, items: list[Item]) -> Menu:
        """Its items close it before they act."""

        def choose(item: Item) -> None:
            self._screen.app.pop_screen()
            item.choose()

        menu = SearchMenu(title, [it._replace(choose=partial(choose, it)) for it in items])
        self._screen.app.push_screen(menu)
        return menu

    def add(self, stock: Stock, place: int) -> None:
        bench = self._bench

        def done(made: Made) -> None:
            card = bench.enlisted(stock, place, made.card)
            changed = changes.added(bench.draft, bench.place, card, made.picks)
            company, under = changed.draft.company_of(changed.place), ""
            if company is not None and company != changed.place:
                under = f" to {changed.draft.bought[company].card.name}"
            self._change(changed, f"adding {card.name}", f"Added {card.name}{under}.")

        found = stock.step(place, ())
        if isinstance(found, Asked):
            self._screen.app.push_screen(Chooser(bench, stock, place, found, done))
        else:
            done(found)

    def choices(self) -> None:
        bench, card = self._bench, self._card()
        stock = bench.stock_of(card)
        place = stock.place_of(card) if stock else None
        if not stock or place is None:
            raise Refused(f"{card.name} is in no catalogue here, so its choices are not known")

        def done(made: Made) -> None:
            new = bench.enlisted(stock, place, made.card)
            changed = changes.rechosen(bench.draft, bench.place, new, made.picks)
            self._change(changed, f"the choices of {card.name}", f"Changed {card.name}.")

        found, picks = stock.step(place, ()), bench.draft.bought[bench.place].picks
        if isinstance(found, Made):
            if card.models or not found.card.models:
                raise Refused(f"{card.name} has no choices")
            done(found)
            return
        chooser = Chooser(bench, stock, place, found, done, stock.answers(place, picks))
        if not picks:
            chooser.message = (
                "This makes the card afresh, without edits to its numbers. Esc keeps it."
            )
        self._screen.app.push_screen(chooser)

    def _places(self, whole_company: bool) -> tuple[range, str]:
        draft, place, name = self._bench.draft, self._bench.place, self._card().name
        if not whole_company:
            return range(place, place + 1), name
        if draft.company_of(place) is None:
            raise Refused(f"{name} has no company above it")
        places = draft.group_of(place)
        name = draft.bought[places.start].card.name
        return places, f"{name} and its {plural(len(places) - 1, 'card')}" if places[1:] else name

    def copy(self, whole_company: bool = False) -> None:
        places, name = self._places(whole_company)
        self._change(
            changes.copied(self._bench.draft, places), f"copying {name}", f"Copied {name}."
        )

    def remove(self, whole_company: bool = False) -> None:
        draft, (places, name) = self._bench.draft, self._places(whole_company)
        changed, said = changes.removed(draft, places), f"Removed {name}."
        if draft.company_of(places.start) == places.start and places.stop in draft.group_of(
            places.start
        ):
            above = changed.draft.company_of(changed.place)
            heir = "no company" if above is None else changed.draft.bought[above].card.name
            said += f" Its cards are now under {heir}."
        self._change(changed, f"removing {name}", said)

    def move(self, step: int) -> None:
        bench, name = self._bench, self._card().name
        bench.change(changes.moved(bench.draft, bench.place, step), f"moving {name}")

    def join(self) -> None:
        bench, card = self._bench, self._card()
        hosts = changes.hosts_for(bench.draft, bench.place)
        if not hosts and not card.joins:
            raise Refused(f"the rules join {card.name} to no card of this army")

        def pick(host: int | None) -> None:
            changed = changes.joined(bench.draft, bench.place, host)
            bench.change(changed, f"what {card.name} joins")

        items = [Item(f"{n + 1} {bench.army.cards[n].name}", partial(pick, n)) for n in hosts]
        items.append(Item("None: it breaks and pays alone", partial(pick, None)))
        self._menu(f"Which card does {card.name} join?", items)

    def undo(self) -> None:
        self._tell(f"Undid {self._bench.undo()}.")

    def redo(self) -> None:
        self._tell(f"Redid {self._bench.redo()}.")

    def limit(self) -> None:
        def accept(text: str) -> None:
            limit = fields.points(text) if text else USUAL_LIMIT
            if 0 < limit < 1:
                raise Refused("a limit is at least 1 point")
            self._bench.set_limit(limit or None)

        self._screen.ask(f"Points limit (empty for {USUAL_LIMIT}, 0 for none): ", accept)

    def rename(self) -> None:
        def accept(text: str) -> None:
            self._bench.amend(self._bench.named(clean_name(text)), "the name")

        self._screen.ask("Its name: ", accept, self._bench.draft.name)

    def force(self) -> None:
        bench, stock = self._bench, self._bench.stock
        if not stock:
            raise Refused("its catalogue is not here, so its forces are not known")
        if len(stock.catalogue.forces) == 1:
            raise Refused(f"{stock.name} has only one force")

        def pick(new: Force) -> None:
            draft = replace(force.in_force(bench.draft, stock, new), force_is_picked=True)
            bench.amend(draft, "the force")
            self._tell(f"The force is now {new.name}.")

        every = stock.catalogue.forces
        common = set.intersection(*(set(each.rules) for each in every))
        items = [
            Item(
                each.name,
                partial(pick, each),
                ", ".join(r.name for r in each.rules if r not in common),
            )
            for each in every
        ]
        menu = self._menu("The force whose rules apply", items)
        menu.place = every.index(force.force_of(bench.draft, stock))

    def allies(self, show: Callable[[Stock], None]) -> None:
        bench = self._bench

        def take(path: Path) -> None:
            stock = bench.library.open(path)
            if bench.is_own(stock):
                bench.stock = stock
            show(stock)

        own = bench.stock
        items = [Item(own.name, partial(show, own), "the army's own")] if own else []
        items += [
            Item(name, partial(take, path), "allies")
            for name, path in bench.library.paths().items()
            if not own or name != own.name
        ]
        if bench.venue.takes_paths:
            items.append(Item("Another catalogue file...", partial(self._screen.ask_path, take)))
        if not items:
            raise Refused("the club has no catalogues: ask the organiser to install them")
        self._menu("Take cards from", items)
