"""One command in the course of being judged: its dice, its events and its log lines."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from core.army.model import Profile
from core.army.template import Template
from core.controller.best_squares import BestSquares
from core.controller.dice import Answer, AnswerWanted, Ask, Dice, checked
from core.controller.judging import staged_so_far
from core.game import trains
from core.game.apply import Trail, apply
from core.game.events import Cause, Event, ModelChanged, ProfileChanged, Rolled
from core.game.log import Harm, Kind, Line, Needed, Part, Roll, Who, Words, in_full, lead_of
from core.game.reminders import Reminder
from core.game.seating import Player
from core.game.state import CardInPlay, Game, Model, Side
from core.rules import shooting
from core.rules.modifiers import NEVER, Need
from core.rules.orders import Order
from core.rules.shot import FAILURES, Check, Test
from core.rules.wounds import Condition, Die

_LINES_SO_FAR = 8
_NOBODYS_WORK: tuple[Cause, ...] = ("correction", "phase out", "shields", "time")


class Shelf(Protocol):
    """Where templates come from, since the core reads no files."""

    def named(self, text: str) -> Template: ...

    def fitting(self, profile: Profile, faction: str) -> Template | None: ...


class Resolution:
    """Events take effect at once, so that each step sees the last. The trail takes them back."""

    new_numbers: Callable[[str, int], list[int]]  # It numbers so many ids that have this letter.

    def __init__(
        self,
        game: Game,
        dice: Dice,
        shelf: Shelf | None = None,
        player: Player = Player(),  # noqa: B008 (it is immutable)
        known_orders: Mapping[str, Order] | None = None,
    ) -> None:
        self.game = game
        self.shelf = shelf
        self.player = player
        self.known_orders = known_orders or {}  # No rule sees these until they are turned over.
        self.recorded_as = ""  # The save has this in place of a command that holds a secret.
        self.dice = dice
        self.best_squares = BestSquares()
        self.trail = Trail()
        self.events: list[Event] = []
        self.lines: list[Line] = []
        self.cards_to_settle: dict[str, CardInPlay] = {}
        self.is_correction = False
        self.is_aside = False
        self.is_judged_again = False  # An earlier entry has been mended since it was given.
        self.checks_made: Counter[Test] = Counter()
        self.left_no_body: set[Model] = set()
        self.ones_rolled: Counter[Test] = Counter()
        self.killing_tsm: int | None = 0  # Passengers bail out with this. None is an explosion.
        self.author = ""  # The card with this id is credited with any harm that is done next.
        self.reminders: list[Reminder] = []
        self.answers: list[int] = []  # The command has these for the questions that are to come.
        self.caution = ""  # Whoever is asked for the next checks is told this.
        self._subject = self._unit = ""

    def emit(self, event: Event) -> None:
        apply(self.game, event, self.trail)
        self.events.append(event)

    def change(self, model: Model, condition: Condition, cause: Cause) -> None:
        if condition != model.condition:
            by = "" if cause in _NOBODYS_WORK else self.author
            if condition.shields_down != model.condition.shields_down:
                self._share_shields(model, condition.shields_down)
            self.emit(ModelChanged(model.id, cause, condition, by))
            self.settle_later(model.card)

    def _share_shields(self, model: Model, down: int) -> None:
        for other in trains.sharing_with(self.game, model):
            if other is not model and other.condition.shields_down != down:
                after = replace(other.condition, shields_down=down)
                self.emit(ModelChanged(other.id, "shields", after))

    def change_profile(self, models: list[Model], profile: Profile) -> None:
        self.emit(ProfileChanged(tuple(model.id for model in models), profile))
        for model in models:
            self.change(model, shooting.with_shields_it_has(profile, model.condition), "correction")

    def settle_later(self, card: CardInPlay) -> None:
        self.cards_to_settle[card.id] = card

    def say(self, words: str, why: str = "", kind: Kind = "") -> None:
        """A line that is about no unit."""
        self.lines.append(Line(parts=(Words(words, why),), kind=kind))

    def tell(self, who: Who, words: str, is_a_loss: bool = False, heading: str = "") -> None:
        """A sentence that begins with a unit's name."""
        parts = (Words(words, is_a_loss=is_a_loss),)
        self.lines.append(Line(who, parts, heading=heading, kind="sentence"))

    def aside(self, heading: str, words: str, why: str = "") -> None:
        """Something that is left to the players."""
        self.lines.append(Line(parts=(Words(words, why),), heading=heading, kind="aside"))

    def correct(self, words: str) -> None:
        """Says what is being mended, and marks the entry as a correction."""
        self.is_correction = True
        self.say(words, kind="correction")

    def begin(
        self, subject: Who | None, heading: str = "", by: Who | None = None, weapon: str = ""
    ) -> None:
        """Starts a line about something, to which rolls and outcomes are then added.

        Whoever it is `by` is the author from here on.
        """
        if by:
            self.author = by.card
        self.caution = ""
        self.lines.append(Line(subject, (), by, weapon, heading))
        self._subject, self._unit = lead_of(self.lines[-1]), subject.id if subject else ""

    def add(self, words: str, why: str = "", is_a_loss: bool = False) -> None:
        if words:
            self.record(Words(words, why, is_a_loss))

    def record(self, part: Part) -> None:
        self.lines[-1] = replace(self.lines[-1], parts=(*self.lines[-1].parts, part))

    def mark_as_a_loss(self) -> None:
        """What was last added has proved to be the end of the model."""
        *earlier, last = self.lines[-1].parts or [None]
        if isinstance(last, Words):
            parts = (*filter(None, earlier), replace(last, is_a_loss=True))
            self.lines[-1] = replace(self.lines[-1], parts=parts)

    def harm(self, model: Model, after: Condition, cause: Cause, why: str) -> None:
        """Changes one model's condition, and says so."""
        self.record(harm_of(model, model.condition, after, why))
        self.change(model, after, cause)

    def roll(self, side: Side, purpose: str, die: Die, number: int) -> tuple[int, ...]:
        """Dice whose faces count for themselves."""
        roll = Roll(die.name, why=die.why)
        ask = Ask(
            self._subject,
            die.name,
            number,
            die.sides,
            explained=roll.purpose,
            key=die.key,
            unit=self._unit,
            roller=side.label,
        )
        answer = self.dice.answer(ask)
        self.emit(Rolled(side.index, purpose, answer.faces, answer.typed, die.sides))
        self.record(replace(roll, faces=answer.faces, typed=answer.typed))
        return answer.faces

    def ask(self, question: str, least: int, most: int) -> int:
        """A number that only the table can give, such as a measurement. It is never rolled."""
        if least >= most:
            return most
        ask = Ask(self._subject, question, 0, explained=question, between=(least, most))
        if not self.answers:
            raise AnswerWanted(ask, staged_so_far(self.dice))
        said = self.answers.pop(0)
        checked(Answer(ask, said=said))
        self.add(f"{question}: {said}")
        return said

    def throw(self, side: Side, ask: Ask) -> Answer:
        """Dice that are added up. Their total, or who lost by them, may be said instead."""
        answer = self.dice.answer(ask._replace(roller=side.label))
        if answer.faces:
            self.emit(Rolled(side.index, ask.purpose, answer.faces, answer.typed, ask.sides))
            self.record(Roll(ask.explained, faces=answer.faces, typed=answer.typed))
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
        wanted = [check.face.number for check in checks]
        roll = Roll(
            test.name,
            tuple(Needed(need.number, need.why) for need in needs),
            "which cannot be rolled" if min(wanted) >= NEVER else "",
            counted=test.counted,
        )
        is_a_sum = any(need.modifiers for need in needs)
        ask = Ask(
            self._subject,
            purpose,
            len(checks),
            6,
            test.counted,
            roll.purpose,
            is_a_sum,
            key=test.key,
            unit=self._unit,
            roller=side.label,
            caution=self.caution,
        )
        self.caution = ""
        answer = self.dice.answer(ask) if said is None else checked(Answer(ask, said=said))
        counts_successes = test.counted != FAILURES
        if answer.said is not None:
            self.record(replace(roll, said_of=len(checks), count=answer.said))
            return [(place < answer.said) == counts_successes for place in range(len(checks))]
        dice = list(zip(answer.faces, wanted, strict=True))
        for number in dict.fromkeys(wanted):
            faces = tuple(face for face, its_number in dice if its_number == number)
            self.emit(Rolled(side.index, test.purpose, faces, answer.typed, need=number))
        self.ones_rolled[test] += answer.faces.count(1)
        results = [face >= number for face, number in dice]
        count = results.count(counts_successes)
        self.record(replace(roll, faces=answer.faces, typed=answer.typed, count=count))
        return results

    def remind(self, reminders: list[Reminder]) -> None:
        """These are not applied. The entry ends by naming them."""
        self.reminders += [each for each in reminders if each not in self.reminders]

    def so_far(self, ask: Ask) -> str:
        """The log up to the dice that are now wanted."""
        *earlier, last = self.lines or [Line()]
        last = replace(last, parts=(*last.parts, Words(f"{ask.explained} ...")))
        return " / ".join(map(in_full, [*earlier[-_LINES_SO_FAR:], last]))


def explained(need: Need) -> str:
    return Needed(need.number, need.why).explained


def harm_of(model: Model, before: Condition, after: Condition, why: str) -> Harm:
    status = after.status if after.status != before.status else None
    is_marked = after.markers and not after.destroyed
    on_wounds = (after.markers, model.profile.wounds) if is_marked else None
    return Harm((model.id,), why, status, after.markers - before.markers, on_wounds)
