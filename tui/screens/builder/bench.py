"""The draft that is being worked on, with its undo trail and what the rules say of it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from core import factions, legality
from core.army.model import Army, Card
from core.errors import Refused
from core.text import printable
from saves.armies import load, warnings
from saves.armies.battlescribe.catalogue import Catalogue
from saves.armies.drafts import force
from saves.armies.drafts.changes import Changed
from saves.armies.drafts.draft import Draft, army_of
from saves.armies.drafts.stock import Stock
from saves.armies.drafts.store import DraftFile
from saves.catalogues import installed
from tui.screens.venue import Venue


class _Step(NamedTuple):
    draft: Draft
    place: int
    what: str


class Library:
    """The catalogues that a builder can take cards from."""

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._opened: dict[str, Stock] = {}

    def paths(self) -> dict[str, Path]:
        """By name: the installed ones, and any others that the army list shows."""
        found = {
            each.name: each.path for each in installed.catalogues(self._venue.catalogue_folder())
        }
        for _, path in self._venue.army_files():
            if path.suffix.casefold() == ".cat":
                with suppress(OSError):
                    found.setdefault(load.title(path), path)
        return found

    def add(self, catalogue: Catalogue) -> Stock:
        return self._opened.setdefault(catalogue.name.casefold(), Stock(catalogue))

    def open(self, path: Path) -> Stock:
        found = load.open_file(path)
        if isinstance(found, Army):
            raise Refused(f"{printable(path.name)} is an army, not a catalogue")
        return self.add(found)

    def of_faction(self, faction: str) -> Stock | None:
        if faction in self._opened:
            return self._opened[faction]
        paths = {name.casefold(): path for name, path in self.paths().items()}
        # A player may have written 'tyranids (kraken)' in the army's file.
        path = paths.get(faction) or paths.get(factions.named(faction).name)
        return self.open(path) if path else None


class Bench:
    def __init__(self, venue: Venue, library: Library, draft: Draft, file: DraftFile) -> None:
        self.venue, self.library, self.file = venue, library, file
        self.place = max(0, len(draft.bought) - 1)
        self.unkept = ""  # This is why the draft is not on disk.
        self.as_saved: Draft | None = None  # A reopened army needs no draft while it is like this.
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self.stock: Stock | None = None
        self._show(draft)

    def find_catalogue(self) -> None:
        path = Path(self.draft.catalogue)
        if self.venue.takes_paths and path.is_file():
            self.library.open(path)
        self.stock = self.library.of_faction(self.draft.base.faction)

    def is_own(self, stock: Stock) -> bool:
        faction = self.draft.base.faction
        return stock is self.stock or stock.faction in (faction, factions.named(faction).name)

    def stock_of(self, card: Card) -> Stock | None:
        return self.library.of_faction(card.ally) if card.ally else self.stock

    def enlisted(self, stock: Stock, place: int, card: Card) -> Card:
        """A catalogue's card as it would be in this army."""
        if not self.is_own(stock):
            return stock.catalogue.as_ally(card, place)
        return stock.catalogue.in_force(card, force.force_of(self.draft, stock))

    def _show(self, draft: Draft) -> None:
        self.army = army_of(draft)
        self.draft = draft
        self.verdict = legality.check(self.army)
        # The verdict has the points limit among its faults.
        found = warnings.warnings_of(self.army)
        self.warnings = [each for each in found if each.unread.field != "limit"]

    def change(self, changed: Changed, what: str) -> None:
        before, draft = _Step(self.draft, self.place, what), changed.draft
        self._go_to(force.following_its_cards(draft, self.stock) if self.stock else draft)
        self.place = changed.place
        self._done.append(before)
        self._undone.clear()

    def amend(self, draft: Draft, what: str) -> None:
        self.change(Changed(draft, self.place), what)

    def set_limit(self, limit: float | None) -> None:
        draft = self.draft
        self.amend(replace(draft, base=replace(draft.base, limit=limit)), "the points limit")

    def named(self, name: str) -> Draft:
        return replace(self.draft, base=replace(self.draft.base, name=name), is_named=True)

    def undo(self) -> str:
        return self._travel(self._done, self._undone, "undo")

    def redo(self) -> str:
        return self._travel(self._undone, self._done, "redo")

    def _travel(self, source: list[_Step], target: list[_Step], verb: str) -> str:
        if not source:
            raise Refused(f"there is nothing to {verb}")
        step = source.pop()
        target.append(_Step(self.draft, self.place, step.what))
        self._go_to(step.draft)
        self.place = step.place
        return step.what

    def _go_to(self, draft: Draft) -> None:
        self._show(draft)
        self.keep()

    @property
    def has_work(self) -> bool:
        return bool(self.draft.bought) and self.draft != self.as_saved

    def keep(self) -> None:
        """A full disk must not stop the building, so the screen tells of it instead."""
        try:
            if self.has_work:
                self.file.keep(self.draft)
            else:
                self.file.discard()
            self.unkept = ""
        except Refused as refusal:
            self.unkept = str(refusal)
