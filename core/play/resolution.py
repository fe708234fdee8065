"""One command in the course of being judged: its dice, its events and its log lines."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from core.army.model import Profile
from core.army.template import Template
from core.game.apply import Trail, apply
from core.game.events import Cause, Event, ModelChanged, Rolled
from core.game.reminders import Reminder
from core.game.state import CardInPlay, Game, Model, Side
from core.play.dice import Answer, Ask, Dice, checked
from core.rules.modifiers import NEVER, Need
from core.rules.shot import FAILURES, Check, Test
from core.rules.wounds import Condition, Die

CORRECTION = "Correction: "


class Shelf(Protocol):
    """Where templates come from, since the core reads no files."""

    def named(self, text: str) -> Template: ...

    def fitting(self, profile: Profile, faction: str) -> Template | None: ...


class Resolution:
    """Events take effect at once, so that each step sees the last. The trail takes them back."""

    def __init__(
        self,
        game: Game,
        dice: Dice,
        shelf: Shelf | None = None,
        takes_old_dice: bool = False,
        seat: str = "",
    ) -> None:
        self.game = game
        self.shelf = shelf
        self.seat = seat
        self.recorded_as = ""  # The save has this in place of a command that holds a secret.
        self.dice = dice
        self.trail = Trail()
        self.events: list[Event] = []
        self.log: list[str] = []
        self.cards_to_settle: dict[str, CardInPlay] = {}
        self.is_correction = False
        # The faces are those that release 1.0 wanted, where the book has since taken dice away.
        self.takes_old_dice = takes_old_dice
        self.checks_made: Counter[Test] = Counter()
        self.killing_tsm: int | None = 0  # Passengers bail out with this. None is an explosion.
        self.reminders: list[Reminder] = []
        self._subject = ""
        self._separator = ""

    def emit(self, event: Event) -> None:
        apply(self.game, event, self.trail)
        self.events.append(event)

    def change(self, model: Model, condition: Condition, cause: Cause) -> None:
        if condition != model.condition:
            self.emit(ModelChanged(model.id, cause, condition))
            self.settle_later(model.card)

    def settle_later(self, card: CardInPlay) -> None:
        self.cards_to_settle[card.id] = card

    def say(self, line: str) -> None:
        self.log.append(line)
        self._separator = "; "

    def correct(self, words: str) -> None:
        """Says what is being mended, and marks the entry as a correction."""
        self.is_correction = True
        self.say(CORRECTION + words)

    def begin(self, subject: str) -> None:
        """Starts a log line about something, to which `add` then adds."""
        self._subject = subject
        self.log.append(subject)
        self._separator = ": "

    def add(self, words: str) -> None:
        if words:
            self.log[-1] += self._separator + words
            self._separator = "; "

    def roll(self, side: Side, purpose: str, die: Die, number: int) -> tuple[int, ...]:
        """Dice whose faces count for themselves."""
        text = f"{die.name} ({die.why})" if die.why else die.name
        answer = self.dice.answer(Ask(self._subject, die.name, number, die.sides, explained=text))
        self.emit(Rolled(side.index, purpose, answer.faces, answer.typed, die.sides))
        self.add(f"{text} {_shown(answer)}")
        return answer.faces

    def throw(self, side: Side, ask: Ask) -> Answer:
        """Dice that are added up. Their total, or who lost by them, may be said instead."""
        answer = self.dice.answer(ask)
        if answer.faces:
            self.emit(Rolled(side.index, ask.purpose, answer.faces, answer.typed, ask.sides))
            self.add(f"{ask.explained} {_shown(answer)}")
        return answer

    def test(
        self, side: Side, test: Test, needs: Sequence[Need], said: int | None = None
    ) -> list[bool]:
        return self.check(side, [Check(test, need) for need in needs], said)

    def check(self, side: Side, checks: Sequence[Check], said: int | None = None) -> list[bool]:
        """A D6 for each check, and which of them succeeded. `said` is a count in their place."""
        if not checks:
            return []
        test = checks[0].test
        self.checks_made[test] += len(checks)
        needs = list(dict.fromkeys(check.need for check in checks))
        purpose = f"{test.name} {' / '.join(dict.fromkeys(f'{need.number}+' for need in needs))}"
        text = f"{test.name} {' / '.join(map(explained, needs))}"
        wanted = [check.face.number for check in checks]
        if min(wanted) >= NEVER:
            text += ", which cannot be rolled"
        is_a_sum = any(need.modifiers for need in needs)
        ask = Ask(self._subject, purpose, len(checks), 6, test.counted, text, is_a_sum)
        answer = self.dice.answer(ask) if said is None else checked(Answer(ask, said=said))
        counts_successes = test.counted != FAILURES
        if answer.said is not None:
            self.add(f"{text}, {answer.said} of {len(checks)} {test.counted} (said)")
            return [(place < answer.said) == counts_successes for place in range(len(checks))]
        dice = list(zip(answer.faces, wanted, strict=True))
        for number in dict.fromkeys(wanted):
            faces = tuple(face for face, its_number in dice if its_number == number)
            self.emit(Rolled(side.index, test.purpose, faces, answer.typed, need=number))
        results = [face >= number for face, number in dice]
        self.add(f"{text} {_shown(answer)} {results.count(counts_successes)} {test.counted}")
        return results

    def pass_over_old_dice(self, number: int) -> None:
        if self.takes_old_dice and number:
            faces = self.dice.answer(Ask(self._subject, "dice that are not used", number)).faces
            self.add(f"[{' '.join(map(str, faces))}] not used")

    def remind(self, reminders: list[Reminder]) -> None:
        """These are not applied. The entry ends by naming them."""
        self.reminders += reminders

    def so_far(self, ask: Ask) -> str:
        """The log up to the dice that are now wanted."""
        return f"{' / '.join(self.log)}{self._separator}{ask.explained} ..."


def explained(need: Need) -> str:
    return f"{need.number}+ ({need.why})" if need.why else f"{need.number}+"


def _shown(answer: Answer) -> str:
    return f"{'typed' if answer.typed else 'rolled'} [{' '.join(map(str, answer.faces))}]"
