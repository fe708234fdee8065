"""The log as data: who acted, on whom, with what, each roll and the outcome.

`in_full` is the one wording that a save keeps. The dashboard words the same lines in brief.
"""

from typing import Literal

from core.army.value import Value
from core.rules.wounds import Status


class Who(Value, frozen=True):
    """A card, a detachment or some models, by the name that it had then."""

    id: str
    name: str
    more: int = 0  # So many further models go with this one.

    @property
    def label(self) -> str:
        return f"{self.name} {self.id}" + (f" and {self.more} more" if self.more else "")

    @property
    def card(self) -> str:
        return self.id.partition(".")[0].partition("/")[0]


class Needed(Value, frozen=True):
    number: int
    why: str = ""

    @property
    def explained(self) -> str:
        return _with_reason(f"{self.number}+", self.why)


class Words(Value, frozen=True, tag="words"):
    text: str
    why: str = ""  # Only the full log gives this.
    is_a_loss: bool = False


class Roll(Value, frozen=True, tag="roll"):
    name: str
    needs: tuple[Needed, ...] = ()  # Dice whose faces count for themselves have none.
    why: str = ""
    faces: tuple[int, ...] = ()
    typed: bool = False
    said_of: int = 0  # The players said the count, of so many dice, and gave no faces.
    count: int = 0
    counted: str = ""  # The count is of these, such as "hit" or "failed".

    @property
    def purpose(self) -> str:
        """What the dice are for, with every reason."""
        if not self.needs:
            return _with_reason(self.name, self.why)
        text = f"{self.name} {' / '.join(need.explained for need in self.needs)}"
        return f"{text}, {self.why}" if self.why else text


class Harm(Value, frozen=True, tag="harm"):
    """What failed saves or a lost combat did to each of these models."""

    models: tuple[str, ...]
    text: str  # This is how the rules came to it.
    status: Status | None = None  # It is left out if it has not changed.
    markers: int = 0  # So many were added.
    on_wounds: tuple[int, int] | None = None  # It lives, with so many markers on that W.
    to_locate: int = 0
    names_them: bool = False


Part = Words | Roll | Harm
Kind = Literal[
    "",
    "sentence",  # Its words follow its subject with no colon.
    "phase",  # A phase begins.
    "correction",
    "aside",  # Its heading says what is left to the players.
    "detail",  # Another line of the entry sums it up.
    "remark",  # It says how the entry came to be made, and stays if that is judged again.
]


class Line(Value, frozen=True):
    subject: Who | None = None
    parts: tuple[Part, ...] = ()
    by: Who | None = None
    weapon: str = ""
    heading: str = ""  # With a subject, it goes after the name, or wherever it has '{}'.
    kind: Kind = ""


def _with_reason(text: str, why: str) -> str:
    return f"{text} ({why})" if why else text


def lead_of(line: Line) -> str:
    """What stands before the line's colon."""
    if line.subject is None:
        return line.heading
    before, after = around_the_name(line)
    return f"{before}{line.subject.label}{after}"


def around_the_name(line: Line) -> tuple[str, str]:
    before, _, after = line.heading.rpartition("{}")
    return before, after


def _part_in_full(part: Part) -> str:
    match part:
        case Words():
            return _with_reason(part.text, part.why)
        case Harm() if part.names_them:
            return f"{' '.join(part.models)}{':' if part.text[:1].isdigit() else ''} {part.text}"
        case Harm():
            return part.text
        case Roll() if part.said_of:
            return f"{part.purpose}, {part.count} of {part.said_of} {part.counted} (said)"
        case Roll():
            faces = f"{'typed' if part.typed else 'rolled'} [{faces_text(part.faces)}]"
            count = f"{part.count} " if part.needs else ""
            return f"{part.purpose} {faces} {count}{part.counted}".rstrip()


def faces_text(faces: tuple[int, ...]) -> str:
    """Only the artillery die can show 0."""
    return " ".join(str(face or "misfire") for face in faces)


def in_full(line: Line) -> str:
    parts = list(map(_part_in_full, line.parts))
    if line.by:
        parts.insert(0, f"shot by {line.by.label}" + (f", {line.weapon}" if line.weapon else ""))
    joint = " " if line.kind == "sentence" else ": "
    text = joint.join(filter(None, [lead_of(line), "; ".join(parts)]))
    return f"Correction: {text}" if line.kind == "correction" else text
