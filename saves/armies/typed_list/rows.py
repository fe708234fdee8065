"""How each line of a list was read."""

from dataclasses import dataclass, field
from typing import Literal

from core.army.model import Card
from saves.armies.battlescribe.catalogue import Choice
from saves.armies.typed_list.matching import Candidate

State = Literal["card", "doubtful", "unknown", "dropped", "other"]


@dataclass
class Row:
    number: int
    text: str
    state: State
    says: str = ""  # This is the card as it was bought, or what else the line is.
    cards: list[Card] = field(default_factory=list)
    taken: list[Candidate] = field(default_factory=list)  # Each of `cards` was bought as this.
    candidates: list[Candidate] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)  # These say how it was taken.
    near_misses: list[str] = field(default_factory=list)  # A player has yet to confirm these.
    faults: list[str] = field(default_factory=list)  # These say what is still wrong.
    open_choices: list[Choice] = field(default_factory=list)
    may_be_a_company: bool = False

    @property
    def is_left_out(self) -> bool:
        return self.state in ("doubtful", "unknown")

    @property
    def wants_an_answer(self) -> bool:
        return self.is_left_out or bool(self.near_misses)

    def add(self, more: "Row") -> None:
        """Takes in the reading of a further card on its line."""
        if not more.cards:
            self.faults.append(f"a card on it is left out: {more.says}")
            return
        self.says += f" + {more.says}"
        self.cards += more.cards
        self.taken += more.taken
        self.slips += more.slips
        self.near_misses += more.near_misses
        self.faults += more.faults
        self.open_choices += more.open_choices
