"""The question for a blast that is due: its dice, and then who is caught, row by row."""

from core.controller.dice import Ask
from core.errors import Refused
from core.game import lookup
from core.game.due import Step
from core.rules import blasts
from tui.dashboard.prompts import dice
from tui.dashboard.prompts.dice_step import DiceStep
from tui.dashboard.prompts.prompt import Hints, Outcome, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.lines import Line, cut, paragraph


class BlastStep(DiceStep):
    """The cursor stays free, since a blast catches both armies."""

    def __init__(self, session: Session, step: Step) -> None:
        self._due = session.game.blasts[step.subject][0]
        self._caught: dict[str, tuple[int, str]] = {}  # Each address has its count and name.
        super().__init__(session, step)

    @property
    def question(self) -> object:
        return self.step, self._due

    def _asked(self, session: Session) -> Ask | None:
        return None if self._due.where else super()._asked(session)

    def takes(self, key: str) -> bool:
        return super().takes(key) if self._ask else key.isdigit()

    def press(self, session: Session, key: str) -> Outcome:
        if key == "backspace" and self._caught and not self.editor.text:
            self._caught.popitem()
            return Stay()
        return super().press(session, key)

    def answer(self, session: Session, text: str) -> Outcome:
        if self._ask and (text or session.game.settings.dice == "program"):
            return super().answer(session, text)
        if self._ask:
            self._ask = None  # The players have measured with their own dice.
            return Stay()
        if text and (int(text) or self._caught):
            self._count(session, int(text))
            return Stay()
        if text:
            return Submit(f"{self._command} nobody")
        if not self._caught:
            raise Refused("move to a unit and type how many are caught, or 0 for nobody")
        units = (f"{address} count {count}" for address, (count, _) in self._caught.items())
        return Submit(f"{self._command} at {' and '.join(units)}")

    def _count(self, session: Session, count: int) -> None:
        row = session.row
        if count > (on_foot := sum(map(lookup.is_exposed, row.models))):
            raise Refused(f"{row.name} has {on_foot} on foot")
        self._caught.pop(row.address, None)
        if count:
            self._caught[row.address] = count, row.name

    def is_answered_by(self, text: str) -> bool:
        return bool(text or self._caught)

    def line(self, session: Session, width: int) -> Line:
        if self._ask:
            return self._line(dice.ask_label(self._ask, width // 2), width, self._ask.number)
        row = session.selection
        name = cut(row.name, width // 3) if row else "these"
        where = self._due.where or blasts.where(self._due.blast)
        return self.editor.line(cut(f"How many of {name} are {where}", width - 7) + "? ", width)

    def detail(self, session: Session, width: int) -> list[Line]:
        caught = ", ".join(f"{count} of {name}" for count, name in self._caught.values())
        about = f"{self._due.what}: {blasts.harm(self._due.blast)}."
        return paragraph(f"Caught: {caught}." if caught else about, width)

    def own_hints(self, session: Session) -> Hints:
        if self._ask and session.game.settings.dice == "table":
            return [*dice.ask_hints(self._ask), ("Enter", "alone: we rolled"), dice.ROLL_HINT]
        if self._ask:
            return super().own_hints(session)
        if self.editor.text:
            return [("Enter", "counts them" if self._caught or int(self.editor.text) else "nobody")]
        last = ("Enter", "rolls for them") if self._caught else ("0", "nobody")
        return [(session.keymap.both("down", "up"), "pick a unit"), ("1-9", "how many"), last]
