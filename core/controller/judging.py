"""What a command is judged by, apart from the game: who gives it, and its dice stage by stage."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from core.controller.dice import Answer, Ask, Dice, StagedDice, checked
from core.errors import Refused
from core.game.events import Entry, Throw
from core.game.seating import Player
from core.game.state import Game
from core.rules.orders import Order, Phase

if TYPE_CHECKING:
    from core.controller.commands import Command

RELEASE = "1.4.0"  # A test keeps this to the package's version, which is slow to look up.


class DiceLacking(Refused):
    """An entry now needs dice that it never had."""

    def __init__(self, ask: Ask) -> None:
        wanted = "the margin that it was" if ask.is_a_margin else f"{ask.dice} for"
        whose = f" ({ask.subject})" if ask.subject else ""
        super().__init__(f"it now needs {wanted} {ask.purpose}{whose}")


def _card(who: str) -> str:
    return who.partition(".")[0].partition("/")[0]


def _throw(answer: Answer) -> Throw:
    ask, said = answer.ask, answer.said
    of = 0 if said is None else ask.number
    picked = ask.picks[answer.faces[0] - 1] if ask.picks else ""
    return Throw(
        ask.key, ask.unit, answer.faces, answer.typed, ask.sides, said, of, answer.loser, picked
    )


class NotedDice:
    def __init__(self, source: Dice) -> None:
        self.source = source
        self._throws: list[Throw] = []

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(self._throws)

    def answer(self, ask: Ask) -> Answer:
        answer = self.source.answer(ask)
        self._throws.append(_throw(answer))
        return answer

    def finish(self) -> None:
        self.source.finish()


def staged_so_far(dice: Dice) -> Sequence[Answer] | None:
    """The answers that the players have given. None if they are not asked stage by stage."""
    source = dice.source if isinstance(dice, NotedDice) else dice
    return source.so_far if isinstance(source, StagedDice) else None


class KeptDice(NotedDice):
    """Each stage takes the dice that were rolled for the same thing, and leaves any spare.

    What they lack comes from `source`. With `for_anybody`, they follow the entry to another unit.
    """

    def __init__(self, kept: Sequence[Throw], source: Dice, for_anybody: bool = False) -> None:
        super().__init__(source)
        self._unused = list(kept)
        self._for_anybody = for_anybody

    @property
    def throws(self) -> tuple[Throw, ...]:
        """Spare dice stay with the entry, as another mending may want them again."""
        return (*self._throws, *self._unused)

    def answer(self, ask: Ask) -> Answer:
        if ask.picks:
            return self._pick_again(ask)
        throw, who = self._take(ask), ask.unit
        if throw and throw.faces:
            throw = self._made_up(replace(throw, who=who), ask)
            answer = Answer(ask, throw.faces[: ask.number], typed=throw.typed)
        elif throw and (said := _as_said(throw, ask)):
            throw, answer = replace(throw, who=who), said
        else:
            return super().answer(ask)
        self._throws.append(throw)
        return checked(answer)

    def _pick_again(self, ask: Ask) -> Answer:
        """A card that was drawn stays that card, wherever it now lies in the deck."""
        for throw in self._unused:
            if throw.picked in ask.picks:
                self._unused.remove(throw)
                self._throws.append(throw)
                return Answer(ask, (ask.picks.index(throw.picked) + 1,), typed=throw.typed)
        return super().answer(ask)

    def _take(self, ask: Ask) -> Throw | None:
        alike = [each for each in self._unused if (each.what, each.sides) == (ask.key, ask.sides)]
        alike = [each for each in alike if not each.picked]
        # A melee's dice stay with their pair, though casualties have moved other models into it.
        own = [] if ask.about else [each for each in alike if each.who == ask.unit]
        own = own or [each for each in alike if _card(each.who) == _card(ask.unit)]
        for throw in own or (alike if self._for_anybody else ()):
            self._unused.remove(throw)
            return throw
        return None

    def _made_up(self, throw: Throw, ask: Ask) -> Throw:
        if (lacking := ask.number - len(throw.faces)) <= 0:
            return throw
        faces_only = ask._replace(number=lacking, counted="", totalled=False, losers=())
        more = self.source.answer(faces_only)
        return replace(throw, faces=throw.faces + more.faces, typed=throw.typed and more.typed)

    def finish(self) -> None:
        """Their source may serve other entries too, so its owner finishes it."""


def _as_said(throw: Throw, ask: Ask) -> Answer | None:
    """Of fewer dice, a count is certain only if it was none of them or all."""
    if throw.loser:
        return Answer(ask, loser=throw.loser) if ask.losers else None
    if throw.of == ask.number:
        return Answer(ask, said=throw.said)
    if ask.counted and ask.number < throw.of and throw.said in (0, throw.of):
        return Answer(ask, said=min(throw.said, ask.number))
    return None


class ForEntry(NamedTuple):
    """One entry's share of a mending's dice."""

    number: int
    source: Dice

    def answer(self, ask: Ask) -> Answer:
        return self.source.answer(ask._replace(entry=self.number))

    def finish(self) -> None:
        """Their source serves other entries too."""


class NoDice:
    """Nothing is rolled unasked."""

    def answer(self, ask: Ask) -> Answer:
        raise DiceLacking(ask)

    def finish(self) -> None:
        """It has none to spare."""


class Play(NamedTuple):
    command: Command
    dice: NotedDice
    player: Player
    known_orders: Mapping[str, Order]
    jump: Phase | None = None
    again: int = 0  # It is judged again, as the entry with this number.


Judge = Callable[[Game, Play], Entry]
