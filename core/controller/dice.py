"""Where dice come from: the program, faces typed with the command, or answers stage by stage."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from core.errors import Refused
from core.text import plural

TIE = "t"
MOST_MARGIN = 999


class Ask(NamedTuple):
    """One stage of a command: dice that players would roll together."""

    subject: str
    purpose: str
    number: int
    sides: int = 6
    counted: str = ""  # A player may count these, such as "healed", in place of typing faces.
    explained: str = ""  # This is the purpose with its reasons, as the log gives it.
    is_a_sum: bool = False  # Those reasons include modifiers.
    totalled: bool = False  # A player may give their total in place of their faces.
    losers: tuple[str, ...] = ()  # A player may instead say that one of these lost, or TIE.
    about: str = ""  # This names the fight that they are for.
    marks: tuple[
        int, ...
    ] = ()  # The die shows these in place of 1 to 6, as the artillery die does.
    # With these it asks for no dice, but for a number from one to the other that only the table
    # can give, such as a measurement. The command's word `answer` carries it.
    between: tuple[int, int] | None = None
    picks: tuple[str, ...] = ()  # Its one die picks from these, such as the cards of a deck.
    # A mending knows dice by these two, and never by the words above.
    key: str = ""  # This is the kind of roll.
    unit: str = ""  # This is the id of what it is about.
    roller: str = ""  # This side rolls them.
    caution: str = ""  # This says why they are not the dice that the players may expect.
    entry: int = 0  # A mending wants them for the entry with this number.

    @property
    def dice(self) -> str:
        if self.marks:
            return plural(self.number, "artillery die", "artillery dice")
        return f"{self.number}D{self.sides}"

    @property
    def is_a_margin(self) -> bool:
        """It asks for no dice, but by how much a fight was lost."""
        return not (self.number or self.between)

    @property
    def sayable(self) -> range:
        """The numbers that can stand in place of faces."""
        if self.between:
            return range(self.between[0], self.between[1] + 1)
        if self.is_a_margin:
            return range(1, MOST_MARGIN + 1)
        if self.totalled:
            return range(self.number, self.number * self.sides + 1)
        return range(self.number + 1 if self.counted else 0)


class Answer(NamedTuple):
    ask: Ask
    faces: tuple[int, ...] = ()
    said: int | None = None  # This count, total or margin stands in place of faces.
    typed: bool = True
    loser: str = ""


class DiceWanted(Exception):
    """A staged command has reached dice that the player has not yet been asked for."""

    def __init__(self, ask: Ask, answers: Sequence[Answer], rolled: Answer) -> None:
        super().__init__(ask.purpose)
        self.ask = ask
        self.answers = tuple(answers)
        self.rolled = rolled  # This is the answer if the player leaves it to the program.
        self.so_far = ""


class AnswerWanted(DiceWanted, Refused):
    """A question that no die can answer. Where nobody can be asked, it is a refusal."""

    def __init__(self, ask: Ask, answers: Sequence[Answer] | None) -> None:
        super().__init__(ask, answers or (), Answer(ask))
        self.is_staged = answers is not None
        self.faces: Sequence[int] = ()  # Another process would not roll these again.

    def __str__(self) -> str:
        before = self.so_far.rpartition(self.ask.explained)[0].rstrip(" ;:/")
        ends = f"{self.ask.sayable[0]} to {self.ask.sayable[-1]}"
        words = " ".join(["rolled", *map(str, self.faces), ""]) if self.faces else ""
        question = f"{self.ask.purpose}? Give the command again with '{words}answer N', from {ends}"
        return f"{before} / {question}" if before else question


class Dice(Protocol):
    def answer(self, ask: Ask) -> Answer: ...

    def finish(self) -> None: ...


class ProgramDice:
    """Die number N of a game depends on the seed and N alone, whichever process rolls it."""

    def __init__(self, seed: int | str, used: int) -> None:
        self._seed = seed
        self._used = used

    def answer(self, ask: Ask) -> Answer:
        numbers = range(self._used, self._used + ask.number)
        self._used += ask.number
        # random() is the one method whose sequence Python promises to keep.
        faces = (int(Random(f"{self._seed}:{n}").random() * ask.sides) + 1 for n in numbers)
        shown = (ask.marks[face - 1] if ask.marks else face for face in faces)
        return Answer(ask, tuple(shown), typed=False)

    def finish(self) -> None:
        """The program rolls exactly what is asked for."""


class MendingDice:
    """Until a mending has taken them, an entry's new dice are the same however they are asked for.

    They are shown before the other side agrees, so asking again must gain nothing.
    """

    def __init__(self, seed_of: Callable[[int], str], secret: ProgramDice) -> None:
        self._seed_of, self._secret = seed_of, secret
        self._streams: dict[tuple[int, str], ProgramDice] = {}

    def answer(self, ask: Ask) -> Answer:
        if ask.picks:
            return self._secret.answer(ask)  # The save must not tell which card was drawn.
        if (ask.entry, ask.key) not in self._streams:
            seed = f"{self._seed_of(ask.entry)}:{ask.key}"
            self._streams[ask.entry, ask.key] = ProgramDice(seed, 0)
        return self._streams[ask.entry, ask.key].answer(ask)

    def finish(self) -> None:
        """The program rolls exactly what is asked for."""


class ResumedDice:
    """The faces that were rolled before a question, and then the program's."""

    def __init__(self, faces: Sequence[int], program: ProgramDice) -> None:
        self._faces, self._program = list(faces), program

    def answer(self, ask: Ask) -> Answer:
        if not self._faces:
            return self._program.answer(ask)
        faces, self._faces = self._faces[: ask.number], self._faces[ask.number :]
        return checked(Answer(ask, tuple(faces)))

    def finish(self) -> None:
        if self._faces:
            raise Refused(f"'rolled' has {plural(len(self._faces), 'face')} too many")


class TypedDice:
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0
        self._asked: list[Ask] = []

    def answer(self, ask: Ask) -> Answer:
        self._asked.append(ask)
        faces = self._faces[self._used : self._used + ask.number]
        self._used += ask.number
        if len(faces) < ask.number:
            raise Refused(f"too few dice: {len(self._faces)} given, {self._wanted()} so far")
        return checked(Answer(ask, faces))

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refused(f"too many dice: {len(self._faces)} given, {self._wanted()}")

    def _wanted(self) -> str:
        stages = "; ".join(f"{ask.dice} for {ask.purpose}" for ask in self._asked)
        return f"{self._used} wanted ({stages})" if stages else "none wanted"


class StagedDice:
    """Replays the answers given so far, and stops the command at the first new question."""

    def __init__(self, answers: Sequence[Answer], program: Dice) -> None:
        self._answers = answers
        self._program = program
        self._stage = 0

    def answer(self, ask: Ask) -> Answer:
        stage = self._stage
        self._stage += 1
        # If another seat has changed the question meanwhile, it is asked afresh.
        if stage >= len(self._answers) or self._answers[stage].ask != ask:
            raise DiceWanted(ask, self._answers[:stage], self._program.answer(ask))
        if not self._answers[stage].typed:
            self._program.answer(ask)
        return checked(self._answers[stage])

    @property
    def so_far(self) -> Sequence[Answer]:
        return self._answers[: self._stage]

    def finish(self) -> None:
        if self._stage < len(self._answers):
            raise Refused("the game changed while the dice were being typed: enter it again")


def _why_not(ask: Ask, said: int) -> str:
    if ask.between:
        return f"{ask.purpose}? It is from {ask.between[0]} to {ask.between[1]}, and not {said}"
    if ask.is_a_margin:
        return f"a fight is lost by 1 to {MOST_MARGIN}, and not by {said}"
    if ask.totalled:
        return f"{ask.dice} make {ask.sayable[0]} to {ask.sayable[-1]}, and not {said}"
    return f"{said} is more than the {plural(ask.number, 'die', 'dice')}"


def checked(answer: Answer) -> Answer:
    ask = answer.ask
    if answer.loser:
        if answer.loser not in ask.losers:
            raise Refused("a collapsed model cannot win (rule 9, collapsed-cannot-win)")
    elif answer.said is not None:
        if answer.said not in ask.sayable:
            raise Refused(_why_not(ask, answer.said))
    elif len(answer.faces) != ask.number:
        raise Refused(f"{ask.dice} wanted for {ask.purpose}, and {len(answer.faces)} given")
    for face in answer.faces:
        if ask.marks and face not in ask.marks:
            raise Refused(
                f"the artillery die cannot show {face}: it has 2, 4, 6, 8, 10, and 0 for a misfire"
            )
        if not ask.marks and not 1 <= face <= ask.sides:
            raise Refused(
                f"a D{ask.sides} cannot show {face}: "
                f"faces from 1 to {ask.sides} wanted for {ask.purpose}"
            )
    return answer
