"""All that a prompt or a key's handler may see of the dashboard. They can change none of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.errors import Refused
from core.game.activations import Queue
from core.game.events import Entry
from core.game.history import History
from core.game.state import CardInPlay, Game, Model, Side
from core.rules.orders import Phase

if TYPE_CHECKING:
    from core.controller.commands import Command
    from core.controller.dice import Answer
    from tui.kit.keys import Keymap


class Selection(NamedTuple):
    """The row under the cursor."""

    address: str  # A command calls it this.
    name: str
    models: list[Model]


class Spot(NamedTuple):
    """A place to put the cursor."""

    side: int
    card: int | None = None  # Without one, the cursor is where it last was in that army.
    address: str = ""
    unfold: bool = False

    @classmethod
    def of(cls, card: CardInPlay, address: str = "", unfold: bool = False) -> Spot:
        return cls(card.side.index, card.side.cards.index(card), address, unfold)


class Mark(NamedTuple):
    """What a card's row shows while a target is being picked."""

    letter: str
    words: str


class Session(NamedTuple):
    history: History
    queue: Queue
    player: str  # A watcher has no name.
    keymap: Keymap
    cursor: Spot
    selection: Selection | None
    phase: Phase  # This is later than the game's while a key is jumping ahead.
    typed_commands: tuple[str, ...]
    report_folder: Path | None
    preview: Callable[[Command, Sequence[Answer]], Entry]
    is_anothers: Callable[[Entry], bool]
    key: str  # It is the latest to have been pressed.
    has_paused: bool  # That key was not typed in one breath with the one before it.

    @property
    def game(self) -> Game:
        """It is as this seat may see it."""
        return self.queue.game

    @property
    def side(self) -> Side:
        return self.game.sides[self.cursor.side]

    @property
    def card(self) -> CardInPlay | None:
        return self.side.cards[self.cursor.card or 0] if self.side.cards else None

    @property
    def row(self) -> Selection:
        if self.selection is None:
            raise Refused(f"this army has no cards yet: {self.keymap.key('add')} adds them")
        return self.selection
