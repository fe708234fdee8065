"""Asking for table dice, one stage at a time."""

import re

from core.errors import Refused
from core.game import counters, lookup
from core.play import claiming
from core.play.actions.morale import claims_on_offer
from core.play.commands import Command, Face, Fight, Morale, Rally, Testing
from core.play.dice import Answer, Ask, DiceWanted, checked
from core.play.grammar import changed
from core.rules.shot import FAILURES
from core.text import plural
from tui.dashboard.prompts.plain import Choice, KeyPrompt, Then
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import Editor
from tui.kit.lines import Line, cut, paragraph


def _takes_yes(ask: Ask) -> bool:
    """On a lone die 1 is a failure as a face but a success as a count, unless it is a save."""
    return ask.number == 1 and ask.counted not in ("", FAILURES)


def read_answer(ask: Ask, text: str) -> Answer:
    """As many digits as dice are faces. Any other single number is a count."""
    numbers = re.findall(r"[0-9]+", text)
    if text == "y" and _takes_yes(ask):
        return Answer(ask, said=1)
    if not numbers or "y" in text:
        raise Refused(f"type the faces of {ask.dice}, or press Enter on an empty line")
    faces = list("".join(numbers)) if ask.sides < 10 else numbers
    if ask.counted and len(numbers) == 1 and (len(faces) != ask.number or faces == ["0"]):
        if int(numbers[0][:9]) > ask.number:
            wanted = plural(ask.number, "face")
            raise Refused(f"{numbers[0][:20]} is neither {wanted} nor a count up to {ask.number}")
        return Answer(ask, said=int(numbers[0][:9]))
    if _takes_yes(ask) and faces == ["1"]:
        raise Refused(f"1 could be the face or the count: type y for 1 {ask.counted}, 0 for none")
    return checked(Answer(ask, tuple(int(face[:9]) for face in faces)))


def is_answer_key(key: str, ask: Ask) -> bool:
    return key in tuple("0123456789, ") or (key == "y" and _takes_yes(ask))


def ask_hints(ask: Ask) -> Hints:
    if _takes_yes(ask):
        return [("2-6", "the face"), ("y", ask.counted), ("0", "not")]
    if ask.number == 1:
        faces, count = (f"1-{ask.sides}", "the face"), ("0", "saved")
    else:
        faces, count = (f"{ask.number} digits", "faces"), (f"0-{ask.number}", ask.counted)
    return [faces, count] if ask.counted else [faces]


def ask_label(ask: Ask, room_for_sum: int = 0) -> str:
    has_room = ask.is_a_sum and len(ask.explained) <= room_for_sum
    return f"{ask.explained if has_room else ask.purpose}, {plural(ask.number, 'die', 'dice')}"


class DicePrompt(Prompt):
    takes_letters = False

    def __init__(self, command: Command, wanted: DiceWanted, then: Then | None) -> None:
        label = f"{ask_label(wanted.ask)}: "
        if isinstance(command, Fight):
            label = f"{cut(wanted.ask.subject, 24)}, {label}"
        super().__init__(label, subject=command.text)
        self.editor = Editor()
        self._command = command
        self._wanted = wanted
        self._then = then
        self._was_refused = False

    def _can_be_inspired(self, session: Session) -> bool:
        command = self._command
        if not isinstance(command, Morale | Rally | Face) or not command.unit:
            return False
        named = lookup.find_detachments(session.game, command.unit)
        return not self._wanted.answers and counters.has_aura(named[0].card.side, "inspired")

    def _offered(self, session: Session) -> list[str]:
        command = self._command
        if not isinstance(command, Morale | Rally | Face) or not command.unit:
            return []
        return [] if self._wanted.answers else claims_on_offer(session.game, command.unit)

    def press(self, session: Session, key: str) -> Outcome:
        ask, editor = self._wanted.ask, self.editor
        if editor.leaves(key):
            return Close()
        if key == "enter" and not editor.text:
            return Submit(self._command, self._wanted.answers, roll=ask, then=self._then)
        if key == "enter":
            return self._answer()
        if key == "i" and isinstance(self._command, Testing) and self._can_be_inspired(session):
            other = changed(self._command, inspired=not self._command.inspired)
            return Submit(other, (), then=self._then)
        if key == "a" and (offered := self._offered(session)):
            # A claim may pass the test with no die, so it is picked before it is tried.
            choices = {
                digit: Choice(name, Submit(changed(self._command, claims=name), then=self._then))
                for digit, name in zip("123456789", offered, strict=False)
            }
            return Open(KeyPrompt("With:", choices, self._command.text))
        if len(key) > 1 or is_answer_key(key, ask):
            # After a refusal, typing starts afresh and Backspace mends.
            if self._was_refused and len(key) == 1:
                editor.set("")
            self._was_refused = False
            editor.press(key)
            # A lone die with no number to beat cannot be a count, so it needs no Enter.
            if editor.text and ask.number == 1 and ask.sides < 10 and not ask.counted:
                return self._answer()
        return Stay()

    def _answer(self) -> Outcome:
        self._was_refused = True  # If it is not refused, this prompt is done with.
        answer = read_answer(self._wanted.ask, self.editor.text.strip())
        return Submit(self._command, (*self._wanted.answers, answer), then=self._then)

    def paste(self, session: Session, text: str) -> Outcome:
        self.editor.insert(" ".join(re.findall(r"[0-9]+", text)))
        return Stay()

    def line(self, session: Session, width: int) -> Line:
        return self.editor.line(self.label, width)

    def detail(self, session: Session, width: int) -> list[Line]:
        return paragraph(self._wanted.so_far, width)[-2:]

    def hints(self, session: Session) -> Hints:
        hints = [*ask_hints(self._wanted.ask), ("Enter", "alone rolls")]
        if self._can_be_inspired(session):
            hints.append(("i", "inspired"))
        if offered := self._offered(session):
            hints.append(("a", claiming.hint(offered)))
        return [*hints, ("Esc", "cancel")]
