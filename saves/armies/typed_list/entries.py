"""A list parted into the lines that may name cards, and what its other lines say."""

from dataclasses import dataclass, field
from typing import NamedTuple

from saves.armies.typed_list.requests import Request
from saves.armies.typed_list.shapes import Shape


class Part(NamedTuple):
    """A line about one model or detachment of the card above, such as '#1) Inferno Gun'."""

    shape: Shape
    depth: int = 1
    is_exported: bool = False


@dataclass
class Entry:
    """A line that may name a card, with the lines that plainly go on from it."""

    number: int
    text: str
    shape: Shape
    section: str = ""  # An export's heading above it names a force and a catalogue.
    line: str = ""  # This is the text with its columns still apart, and what goes on from it.
    follows: str = ""  # On a line of several cards, it comes after this mark, such as '+'.
    parts: list[Part] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)  # Lines below it turn out to name these.
    slips: list[str] = field(default_factory=list)
    more_lines: list[int] = field(default_factory=list)
    is_heading: bool = False  # It begins with '#', so it need not be a card.
    leads: bool = False  # It is numbered where others are not, as a company is.
    cost_below: str = ""  # This is the next line, if that holds only a cost.
    is_under_notes: bool = False
    is_set_apart: bool = False  # A blank line or a rule follows it.


@dataclass
class Layout:
    entries: list[Entry] = field(default_factory=list)
    others: dict[int, str] = field(default_factory=dict)  # These say what other lines are.
    title: str = ""
    about: list[str] = field(default_factory=list)  # Any of these may name the faction.
    factions: list[str] = field(default_factory=list)  # These are said to.
    notes: list[str] = field(default_factory=list)
    total: float | None = None
    limit: float | None = None
    is_export: bool = False
    counts_models: bool = False  # New Recruit may write '10x' before a card of ten models.
    has_notes_column: bool = False
    support_headings: int = 0
    remarks: list[str] = field(default_factory=list)
