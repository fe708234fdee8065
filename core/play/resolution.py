"""One command in the course of being judged: its dice, its events and its log lines."""

from collections.abc import Sequence
from typing import NamedTuple

from core.game.apply import Trail, apply
from core.game.events import Cause, Event, ModelChanged, Rolled
from core.game.state import CardInPlay, Game, Model, Side
from core.play.dice import FAILURES, Answer, Ask, Dice, checked
from core.rules.wounds import Condition


class Test(NamedTuple):
    """Dice that each have a number to reach."""

    purpose: str  # one of a few fixed words, by which the report adds dice up
    text: str  # as the log and the prompt name it, with the number needed
    counted: str


class Resolution:
    """Events take effect at once, so that each step sees the last. The trail takes them back."""

    def __init__(self, game: Game, dice: Dice) -> None:
        self.game = game
        self.dice = dice
        self.trail = Trail()
        self.events: list[Event] = []
        self.log: list[str] = []
        self.touched: dict[str, CardInPlay] = {}
        self.subject = ""
        self._joint = ""

    def emit(self, event: Event) -> None:
        apply(self.game, event, self.trail)
        self.events.append(event)

    def change(self, model: Model, condition: Condition, cause: Cause) -> None:
        if condition != model.condition:
            self.emit(ModelChanged(model.id, cause, condition))
            self.touched[model.card.id] = model.card

    def say(self, line: str) -> None:
        self.log.append(line)
        self._joint = "; "

    def begin(self, subject: str) -> None:
        """Starts a log line about something, to which `add` then adds."""
        self.subject = subject
        self.log.append(subject)
        self._joint = ": "

    def add(self, words: str) -> None:
        self.log[-1] += self._joint + words
        self._joint = "; "

    def roll(
        self, side: Side, purpose: str, text: str, number: int, sides: int = 6
    ) -> tuple[int, ...]:
        """Dice whose faces count for themselves."""
        answer = self.dice.answer(Ask(self.subject, text, number, sides))
        self.emit(Rolled(side.index, purpose, answer.faces, answer.typed, sides))
        self.add(f"{text} {_shown(answer)}")
        return answer.faces

    def test(
        self, side: Side, test: Test, needs: Sequence[int], said: int | None = None
    ) -> list[bool]:
        """A D6 for each need, and which of them reached it. `said` is a count in their place."""
        if not needs:
            return []
        ask = Ask(self.subject, test.text, len(needs), 6, test.counted)
        answer = self.dice.answer(ask) if said is None else checked(Answer(ask, said=said))
        inverse = test.counted == FAILURES
        if answer.said is not None:
            results = [(place < answer.said) != inverse for place in range(len(needs))]
            self.add(f"{test.text}, {answer.said} of {len(needs)} {test.counted} (said)")
            return results
        dice = list(zip(answer.faces, needs, strict=True))
        for need in dict.fromkeys(needs):
            faces = tuple(face for face, its_need in dice if its_need == need)
            self.emit(Rolled(side.index, test.purpose, faces, answer.typed, need=need))
        results = [face >= need for face, need in dice]
        self.add(f"{test.text} {_shown(answer)} {results.count(not inverse)} {test.counted}")
        return results


def _shown(answer: Answer) -> str:
    return f"{'typed' if answer.typed else 'rolled'} [{' '.join(map(str, answer.faces))}]"
