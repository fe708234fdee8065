"""Choosing an army: one's own, a draft, one to build or paste, a bundled one, or a paper list."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.app import App
from textual.binding import Binding, BindingType

from core import factions
from core.army.model import Army
from core.errors import Refused
from core.text import clean_name, plural, printable
from saves.armies import load
from saves.armies.drafts import store
from saves.armies.drafts.draft import Pasted
from saves.catalogues import installed
from tui.kit.form import Field
from tui.kit.screen import BaseScreen
from tui.screens.menu import Item, SearchMenu
from tui.screens.venue import Venue

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

_CATALOGUES = (".cat", ".catz")
_ASK_ORGANISER = "The club has no catalogues yet: ask the organiser to install them."


def is_a_list(pasted: str) -> bool:
    return len(pasted.strip().splitlines()) > 1


def take(
    app: App[Any], venue: Venue, found: Army | Catalogue | str, done: Callable[[Army], None]
) -> None:
    """An army is taken as it is, a catalogue opens the builder, and a list is asked about."""
    if isinstance(found, Army):
        done(found)
        return
    if isinstance(found, str):
        from tui.screens.pasting.review import PasteScreen

        app.push_screen(PasteScreen(venue, done, found))
        return
    from tui.screens.builder import opening

    below = cast(BaseScreen, app.screen)

    def built(army: Army, said: str) -> None:
        below.message = said
        done(army)

    app.push_screen(opening.build(venue, found, None, built))


class ArmyPicker(SearchMenu):
    # Where they have no use, these keys are left to the search's `Input`.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+e", "change", priority=True),
        Binding("delete,ctrl+d", "delete", priority=True),
    ]

    def __init__(
        self,
        venue: Venue,
        title: str,
        done: Callable[[Army], None] | None,
        limit: float | None = None,
        play: Callable[[list[Army]], None] | None = None,
    ) -> None:
        """Without `done` there is no game to pick for, and every army opens in the builder.

        It then offers to `play` with the last two that were pasted or saved.
        """
        super().__init__(title)
        self._venue, self._done = venue, done
        self._limit = limit  # An army that is built here begins with this points limit.
        self._play, self._made = play, list[Army]()
        self._changes: dict[Item, Callable[[], None]] = {}
        self._drafts: dict[Item, Path] = {}
        self._is_listed = False
        self.items()

    def items(self) -> list[Item]:
        """They are listed afresh after any screen that was opened from here."""
        if not self._is_listed:
            self._items, self._is_listed = self._listed(), True
        return self._items

    def _listed(self) -> list[Item]:
        venue = self._venue
        self._drafts = {self._draft(kept): kept.path for kept in store.drafts(venue.own_folder())}
        self._changes = {}
        files = venue.army_files()
        catalogues = installed.catalogues(venue.catalogue_folder())
        items = [
            *self._play_items(),
            *self._drafts,
            *(self._file(label, path) for label, path in files),
        ]
        items.append(Item("Paste a list", self._paste, "as you typed it, or from another program"))
        items += [
            Item(each.name, partial(self._open, each.path), "build one") for each in catalogues
        ]
        if not catalogues and venue.takes_paths:
            items.append(Item("Install catalogues", self._install, "to build any faction's army"))
        elif not catalogues and not any(path.suffix.lower() in _CATALOGUES for _, path in files):
            items.append(Item("No catalogues", self._ask_organiser, "ask the organiser for them"))
        for name in load.BUNDLED:
            items.append(Item(name, partial(self._bundled, name), "bundled, ready to play"))
            self._changes[items[-1]] = partial(self._bundled, name, to_change=True)
        if self._done:
            items.append(Item("A paper list", self._paper, "type its cards in as the game starts"))
        if venue.takes_paths:
            note = "TOML, typed list, roster, catalogue or spreadsheet"
            items.append(Item("Another file...", partial(self.ask_path, self._open), note))
        return items

    def _play_items(self) -> list[Item]:
        if not (self._play and self._made):
            return []
        names = " v ".join(army.name for army in self._made)
        return [Item("Play a game", partial(self._play, self._made), names, tone="good")]

    def _made_here(self, army: Army) -> None:
        others = [each for each in self._made if each.name != army.name]
        self._made, self._is_listed = [*others, army][-2:], False

    def _draft(self, kept: store.Kept) -> Item:
        name, note = "(cannot be read)", ""
        if isinstance(kept.draft, Pasted):
            name, note = printable(kept.draft.title), f"pasted, {plural(kept.draft.size, 'line')}, "
        elif kept.draft:
            name, note = printable(kept.draft.name), f"{plural(len(kept.draft.bought), 'card')}, "
        note += time.strftime("%d %b %H:%M", time.localtime(kept.written))
        return Item(f"Draft: {name}", partial(self._resume, kept.path), note, tone="bold")

    def _file(self, label: str, path: Path) -> Item:
        item = Item(label, partial(self._open, path))
        if path.suffix.casefold() not in _CATALOGUES:
            self._changes[item] = partial(self._open, path, to_change=True)
        return item

    def hints(self) -> list[tuple[str, str]]:
        if self.chosen() in self._drafts:
            return [("Ctrl+D", "delete")]
        return [("Ctrl+E", "change it")] if self._done and self.chosen() in self._changes else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("change", "delete"):
            return self.chosen() in (self._changes if action == "change" else self._drafts)
        return super().check_action(action, parameters)

    def action_change(self) -> None:
        if item := self.chosen():
            self._changes[item]()

    def action_delete(self) -> None:
        if item := self.chosen():
            self.warn("This cannot be undone. The same key again deletes the draft.")
            store.delete(self._drafts[item])
            self._is_listed = False

    def on_field_edited(self, event: Field.Edited) -> None:
        typed = self.search.text
        if self._venue.takes_paths and (os.sep in typed or typed == "~"):
            self.ask_path(self._open, typed)
            self.search.text = ""

    def pasted(self, text: str) -> None:
        if is_a_list(text):
            self.question = None
            self._paste(text)
        elif self._venue.takes_paths and os.sep in text and not self.question:
            self.ask_path(self._open, printable(text.strip()))
        else:
            super().pasted(text)

    def _list_afresh(self) -> None:
        self._is_listed, self.place = False, 0
        self.search.text = ""

    def _taken(self, army: Army, said: str = "") -> None:
        if self._done is None:
            self._made_here(army)
            self.message = said
            return
        self.app.pop_screen()
        self.host.tell(said or self.message)
        self._done(army)

    def _open(self, path: Path, to_change: bool = False) -> None:
        if (text := load.typed_text(path)) is not None:
            self._paste(text, to_change, path)
            return
        found = load.open_file(path)
        if isinstance(found, Army):
            self._use(found, path, to_change)
            return
        from tui.screens.builder import opening

        self.app.push_screen(opening.build(self._venue, found, path, self._taken, self._limit))
        self._list_afresh()

    def _use(self, army: Army, path: Path | None, to_change: bool) -> None:
        if self._done and not to_change:
            self._taken(army)
            return
        from tui.screens.builder import opening

        self.app.push_screen(opening.change(self._venue, army, path, self._taken))
        self._list_afresh()

    def _bundled(self, name: str, to_change: bool = False) -> None:
        self._use(load.bundled(name), None, to_change)

    def _resume(self, path: Path) -> None:
        if store.is_pasted(path):
            self._paste(path=path)
            return
        from tui.screens.builder import opening

        self.app.push_screen(opening.resume(self._venue, path, self._taken))
        self._list_afresh()

    def _paste(self, text: str = "", to_change: bool = False, path: Path | None = None) -> None:
        from tui.screens.pasting.review import PasteScreen

        def done(army: Army) -> None:
            self._made_here(army)
            # That screen has saved it, and the builder may be asked to replace that file.
            self._use(army, store.file_of(army, self._venue.own_folder()), to_change)

        self.app.push_screen(PasteScreen(self._venue, done, text, path))
        self._list_afresh()

    def _install(self) -> None:
        from tui.screens.setup.install import InstallScreen

        self.app.push_screen(InstallScreen(self._venue.catalogue_folder(), self._list_afresh))

    def _ask_organiser(self) -> None:
        raise Refused(_ASK_ORGANISER)

    def _paper(self) -> None:
        def accept(text: str) -> None:
            name = clean_name(text or self.caption)
            self._taken(Army(name, factions.named(name).name))

        self.ask("Its name (as in 'Tyranids: Kraken', to score as they do): ", accept)
