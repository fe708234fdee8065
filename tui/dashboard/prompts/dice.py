"""Asking for table dice, one stage at a time.

Every answer may be ended with Enter, and Enter never rolls. An answer that nothing could be added
to is taken at once, and its Enter is then passed over. A volley's faces run on from one roll to
the next, and only the last needs Enter. Digits that follow with no pause may be faces too many.
"""

import re

from core.controller import claiming
from core.controller.actions.morale import claims_on_offer
from core.controller.commands import (
    Command,
    Face,
    Fighting,
    Melee,
    Morale,
    OpenFire,
    Rally,
    Testing,
)
from core.controller.dice import TIE, Answer, Ask, DiceWanted, checked
from core.controller.grammar import changed
from core.errors import Refused
from core.game import counters, lookup
from core.rules.shot import FAILURES
from core.text import plural
from tui.dashboard.prompts.plain import Choice, KeyPrompt, Then
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.lines import Line, cut, paragraph, plain

SAY = "="  # No weapon has it in its name, and it is no face of a die.
ROLL = "#"
_A_SLIP = 2  # So many faces too many may be typed by mistake.
ROLL_HINT = (ROLL, "roll for me")
ENTER_ROLLS_NOTHING = f"Type the dice, or press {ROLL} to have the program roll them."


def _is_lone(ask: Ask) -> bool:
    return ask.number == 1 and bool(ask.counted)


def _takes_yes(ask: Ask) -> bool:
    """On a lone die 1 is the face, so a success is said with y. A save's 1 fails either way."""
    return _is_lone(ask) and ask.counted != FAILURES


def read_answer(ask: Ask, text: str) -> Answer:
    """As many digits as dice are faces. Any other single number is a count or a total."""
    numbers = re.findall(r"[0-9]+", text)
    if text == "y" and _is_lone(ask):
        return Answer(ask, said=int(_takes_yes(ask)))
    if not numbers or "y" in text:
        raise Refused(f"type the faces of {ask.dice}, or press {ROLL} to have them rolled")
    faces = list("".join(numbers)) if ask.sides < 10 else numbers
    if ask.marks:
        faces = re.findall(r"10|[0-9]", text)
    if ask.totalled and len(numbers) == 1 and (len(faces) != ask.number or "0" in faces):
        return checked(Answer(ask, said=int(numbers[0][:9])))
    if ask.counted and len(numbers) == 1 and (len(faces) != ask.number or faces == ["0"]):
        if int(numbers[0][:9]) > ask.number:
            wanted = f"{plural(ask.number, 'face')} nor a count up to {ask.number}"
            raise Refused(f"{numbers[0][:20]} is neither {wanted}: type it all again")
        return Answer(ask, said=int(numbers[0][:9]))
    return checked(Answer(ask, tuple(int(face[:9]) for face in faces)))


def _reads_both_ways(ask: Ask, text: str) -> bool:
    """Only 11 and 12 on two dice can be faces as well as a total."""
    return ask.totalled and ask.number == 2 and text in ("11", "12")


def is_answer_key(key: str, ask: Ask) -> bool:
    return key in tuple("0123456789, ") or (key == "y" and _is_lone(ask))


def ask_hints(ask: Ask) -> Hints:
    if ask.marks:
        return [("2 4 6 8 10", "the face" if ask.number == 1 else "faces"), ("0", "misfire")]
    if _takes_yes(ask):
        return [("1-6", "the face"), ("y", ask.counted), ("0", "not")]
    if ask.totalled:
        return [(f"{ask.sayable[0]}-{ask.sayable[-1]}", "total"), (f"{ask.number} digits", "faces")]
    if ask.number == 1:
        faces, count = (f"1-{ask.sides}", "the face"), ("0", "saved")
    else:
        faces, count = (f"{ask.number} digits", "faces"), (f"0-{ask.number}", ask.counted)
    return [faces, count] if ask.counted else [faces]


def ask_label(ask: Ask, room_for_sum: int = 0) -> str:
    has_room = ask.is_a_sum and len(ask.explained) <= room_for_sum
    return f"{ask.explained if has_room else ask.purpose}, {plural(ask.number, 'die', 'dice')}"


class DicePrompt(Prompt):
    def __init__(
        self,
        command: Command,
        wanted: DiceWanted,
        then: Then | None,
        saying: bool = False,
        runs_on_from: Prompt | None = None,
    ) -> None:
        """The faces of `runs_on_from` have just been taken, without an Enter."""
        super().__init__(subject=command.text)
        self._saying, self._before = saying, runs_on_from
        self._is_hurried = False  # Its first digit came in one breath with those faces.
        self.editor = Editor()
        self._command = command
        self._wanted = wanted
        self._then = then
        self._was_refused = self._needs_enter = False
        self._too_few = ""  # What was typed before a refusal may have lacked only its last face.
        self._in_doubt = ""  # These digits could be a total or faces, and the player is asked.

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
        answers = self._wanted.answers
        if self._in_doubt:
            return self._settle_doubt(key)
        if key == "backspace" and not editor.text and self._before:
            self._before.press(session, key)
            return Open(self._before)
        if key == "backspace" and not editor.text and self._can_go_back:
            # One slip must not cost all the dice that came before it.
            return self._submit(*answers[:-1])
        if editor.leaves(key):
            return Close()
        if key == SAY and ask.sayable and not ask.is_a_margin:
            self._saying = not self._saying
            editor.set("")
            return Stay()
        if ask.losers and key in ("a", "b", TIE):
            return self._submit(*answers, checked(Answer(ask, loser=key)))
        if key == ROLL and not ask.is_a_margin:
            return self._submit(*answers)._replace(roll=ask)
        if key == "enter":
            return self._enter()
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
            if self._was_refused and self._saying:
                # The digits that follow were meant for later stages, so this one now needs Enter.
                self._needs_enter = True
            # After a refusal, typing starts afresh and Backspace mends.
            if self._was_refused and len(key) == 1:
                self._too_few = editor.text
                editor.set("")
            self._was_refused = False
            if key.isdigit() and not editor.text.strip():
                self._is_hurried = bool(self._before) and not session.has_paused
            editor.press(key)
            if self._is_hurried:
                return Stay()
            if self._is_every_face(editor.text):
                answer = read_answer(ask, editor.text)
                return self._submit(*answers, answer)._replace(if_no_more_dice=self)
            if editor.text.strip() and self._is_complete() and not self._needs_enter:
                return self._answer(by_enter=False)
        return Stay()

    @property
    def _can_go_back(self) -> bool:
        return bool(self._wanted.answers) and isinstance(self._command, Melee | OpenFire)

    def _is_every_face(self, text: str) -> bool:
        """Only a volley's faces run on."""
        if self._saying or not isinstance(self._command, OpenFire):
            return False
        ask, digits = self._wanted.ask, re.sub("[ ,]", "", text)
        is_plain = not (ask.totalled or ask.marks or ask.is_a_margin) and ask.sides < 10
        return is_plain and bool(re.fullmatch(f"[1-{ask.sides}]{{{ask.number}}}", digits))

    def _enter(self) -> Outcome:
        text, is_hurried = self.editor.text.strip(), self._is_hurried
        has_run_on, self._is_hurried = self._before is not None, False
        if not text:
            self._before = None
            return Stay(ENTER_ROLLS_NOTHING * bool(self._wanted.ask.number and not has_run_on))
        if is_hurried and len(re.sub("[ ,]", "", text)) <= _A_SLIP:
            return Stay(f"Is {text} for this roll? Enter again if so. Backspace goes back.")
        earlier, self._too_few = self._too_few, ""
        if earlier and self._is_every_face(earlier + text):
            faces = earlier + text
            return Stay(f"Is {text} a count? Enter again if so. For faces, type all of {faces}.")
        return self._answer()

    def _settle_doubt(self, key: str) -> Outcome:
        """Answers that were typed ahead must not be taken for this one, so little else is."""
        doubted, editor = self._in_doubt, self.editor
        total, faces = f"{SAY}{doubted}", " ".join(doubted)
        if key in WAYS_OUT:
            return Close()
        if key == "backspace":
            self._in_doubt = doubted if editor.text else ""
        elif len(key) == 1 and any(way.startswith(editor.text + key) for way in (total, faces)):
            editor.insert(key)
            if editor.text not in (total, faces):
                return Stay()
            said, self._in_doubt = editor.text, ""
            editor.set("")
            ask = self._wanted.ask
            answer = Answer(ask, said=int(doubted)) if said == total else read_answer(ask, said)
            return self._submit(*self._wanted.answers, answer)._replace(spares_an_enter=True)
        editor.set("")
        return Stay()

    @property
    def _takes_a_number(self) -> bool:
        """The answer is one count, total or margin, and never faces."""
        ask = self._wanted.ask
        return ask.is_a_margin or (self._saying and bool(ask.sayable))

    def _is_complete(self) -> bool:
        """An answer needs no Enter if no further digit could belong to it."""
        ask, text = self._wanted.ask, self.editor.text.strip()
        if self._takes_a_number and text.isdigit():
            return not int(text[:9]) or int(text[:9]) * 10 > ask.sayable[-1]
        if self._takes_a_number:
            return text == "y"
        is_one_digit = ask.number == 1 and not ask.marks and not ask.totalled
        return is_one_digit and (ask.sides < 10 or text != "1")

    def _submit(self, *answers: Answer) -> Submit:
        return Submit(self._command, answers, then=self._then, saying=self._saying)

    def _answer(self, by_enter: bool = True) -> Outcome:
        text = self.editor.text.strip()
        if _reads_both_ways(self._wanted.ask, text) and not self._saying:
            self._in_doubt = text
            self.editor.set("")
            return Stay()
        self._was_refused = True  # If it is not refused, this prompt is done with.
        submit = self._submit(*self._wanted.answers, self._read(text))
        return submit._replace(spares_an_enter=not by_enter)

    def _read(self, text: str) -> Answer:
        ask = self._wanted.ask
        if self._takes_a_number and text != "y":
            if not text.isdigit():
                raise Refused(f"type one number, from {ask.sayable[0]} to {ask.sayable[-1]}")
            return checked(Answer(ask, said=int(text[:9])))
        if self._saying and ask.number > 1 and len(text) == ask.number and not ask.marks:
            raise Refused(f"these dice take no total: type {' '.join(text)} for those faces")
        return read_answer(ask, text)

    def paste(self, session: Session, text: str) -> Outcome:
        self.editor.insert(" ".join(re.findall(r"[0-9]+", text)))
        return Stay()

    def line(self, session: Session, width: int) -> Line:
        ask = self._wanted.ask
        label = ask_label(ask)
        if ask.is_a_margin:
            label = ask.purpose
        elif self._takes_a_number and ask.totalled:
            label = f"total of {ask.dice}"
        elif self._takes_a_number:
            label = f"{ask.purpose}, how many of {ask.number} {ask.counted}"
        if isinstance(self._command, Fighting):
            label = f"{cut(ask.subject, 24)}, {label}"
        return self.editor.line(f"{label}: ", width)

    def detail(self, session: Session, width: int) -> list[Line]:
        ask, text = self._wanted.ask, self.editor.text.strip()
        lines = paragraph(self._wanted.so_far, width)[-2:]
        if ask.about and isinstance(self._command, Melee):
            lines.append(plain(cut(f" {ask.about}", width), "bold"))
        if ask.caution:
            lines += paragraph(ask.caution, width, tone="ask")
        if doubted := self._in_doubt:
            ways = f"{SAY}{doubted} for that total, or {' '.join(doubted)} for those faces"
            lines += paragraph(
                f"Which is {doubted}? Type {ways}, or Backspace for neither.", width, tone="ask"
            )
        elif ask.losers and not text:
            lines.append(
                plain(cut(f" Or say whose model lost: a or b, or {TIE} for a tie.", width))
            )
        return lines

    def _answer_hints(self) -> Hints:
        ask = self._wanted.ask
        if ask.is_a_margin:
            return [("1-99", "the margin"), ("Enter", "done")]
        losers = [(f"a b {TIE}", "loser")] if ask.losers else []
        said = "total" if ask.totalled else "count"
        if self._takes_a_number:
            return [(f"{ask.sayable[0]}-{ask.sayable[-1]}", said), *losers, (SAY, "faces")]
        quicker = (
            [(SAY, "counts" if ask.counted else "totals")] if ask.sayable and ask.number > 1 else []
        )
        return [*ask_hints(ask), *losers, ("Enter", "done"), ROLL_HINT, *quicker]

    def hints(self, session: Session) -> Hints:
        if doubted := self._in_doubt:
            ways = [(f"{SAY}{doubted}", "total"), (" ".join(doubted), "faces")]
            return [*ways, ("Backspace", "neither"), ("Esc", "cancel")]
        hints = self._answer_hints()
        if self._can_go_back:
            hints.append(("Backspace", "back one"))
        if self._can_be_inspired(session):
            hints.append(("i", "inspired"))
        if offered := self._offered(session):
            hints.append(("a", claiming.hint(offered)))
        return [*hints, ("Esc", "cancel")]
