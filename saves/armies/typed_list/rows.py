"""How each line of a list was read, and what a player has said about it."""

from dataclasses import dataclass, field
from typing import Literal

from core.army.model import Card
from saves.armies.battlescribe.catalogue import Choice
from saves.armies.typed_list.library import Source
from saves.armies.typed_list.matching import Candidate
from saves.armies.typed_list.options import Pick

State = Literal["card", "doubtful", "unknown", "dropped", "other"]


@dataclass
class Row:
    number: int
    text: str
    state: State
    says: str = ""  # This is the card as it was bought, or what else the line is.
    cards: list[Card] = field(default_factory=list)
    taken: Candidate | None = None
    candidates: list[Candidate] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)  # These say how it was taken.
    faults: list[str] = field(default_factory=list)  # These say what is still wrong.
    open_choices: list[Choice] = field(default_factory=list)
    may_be_a_company: bool = False

    @property
    def is_left_out(self) -> bool:
        return self.state in ("doubtful", "unknown")


@dataclass
class Answers:
    """Each is kept by its line's number."""

    cards: dict[int, tuple[Source, int]] = field(default_factory=dict)
    picks: dict[int, list[Pick]] = field(default_factory=dict)
    dropped: set[int] = field(default_factory=set)
    faction: Source | None = None
    name: str = ""

    def forget(self, number: int) -> None:
        self.cards.pop(number, None)
        self.picks.pop(number, None)
        self.dropped.discard(number)
