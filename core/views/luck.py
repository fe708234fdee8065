"""How the dice fell, against what the odds expected. Results that were only said have no dice."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from core.game.events import Entry, Rolled
from core.rules.shot import TO_HIT_AGAIN

# These complete "Dice ...", for each purpose that does not do so with "for".
_PURPOSES = {
    "to hit": "to hit",
    "saves": "to save",
    "regeneration": "to regenerate",
    "repairs": "to repair",
    "bail-outs": "to bail out",
    "power fields": "to pass power fields",
    "shields": "to raise shields",
}


def what_for(purpose: str) -> str:
    return _PURPOSES.get(purpose, f"for {purpose}")


class Attempts(NamedTuple):
    """Like dice. With a `chance`, `got` counts those that succeeded, and without one their pips."""

    side: int
    purpose: str
    typed: bool
    dice: int
    got: int
    chance: float | None
    sides: int = 6


def attempts_in(entry: Entry) -> list[Attempts]:
    """A shot that needs 7 or more is one attempt, though it takes a 6 and then a second die."""
    found: list[Attempts] = []
    has_second_dice = any(TO_HIT_AGAIN.name in line for line in entry.log)
    for roll in (event for event in entry.events if isinstance(event, Rolled)):
        these = _attempts(roll)
        if has_second_dice and found and _follow_the_sixes(these, found[-1]):
            chance = _chance(6) * (these.chance or 0)
            found[-1] = found[-1]._replace(got=these.got, chance=chance)
        else:
            found.append(these)
    return found


def _attempts(roll: Rolled) -> Attempts:
    whose = roll.side, roll.purpose, roll.typed, len(roll.faces)
    if not roll.need:
        return Attempts(*whose, sum(roll.faces), None, roll.sides)
    return Attempts(*whose, sum(face >= roll.need for face in roll.faces), _chance(roll.need))


def _follow_the_sixes(second: Attempts, first: Attempts) -> bool:
    are_to_hit = first.purpose == second.purpose == TO_HIT_AGAIN.purpose
    return are_to_hit and first.chance == _chance(6) and first.got == second.dice


def _chance(need: int) -> float:
    return max(0, 7 - need) / 6


@dataclass
class Luck:
    dice: int = 0
    got: int = 0
    expected: float = 0
    variance: float = 0

    @classmethod
    def of(cls, every: Iterable[Attempts]) -> "Luck":
        luck = cls()
        for attempts in every:
            luck.add(attempts)
        return luck

    def add(self, attempts: Attempts) -> None:
        dice, chance = attempts.dice, attempts.chance
        self.dice += dice
        self.got += attempts.got
        if chance is None:
            self.expected += dice * (attempts.sides + 1) / 2
            self.variance += dice * (attempts.sides**2 - 1) / 12
        else:
            self.expected += dice * chance
            self.variance += dice * chance * (1 - chance)

    @property
    def deviations(self) -> float:
        """How many standard deviations it is above what was expected."""
        return (self.got - self.expected) / self.variance**0.5 if self.variance else 0


def rarity(every: list[Attempts]) -> float:
    """The chance of at least so many successes, or of so few if they fell short."""
    chances = [1.0]  # Each is that of as many successes as its place.
    for attempts in every:
        good = attempts.chance or 0
        for _ in range(attempts.dice):
            pairs = zip([*chances, 0], [0, *chances], strict=True)
            chances = [same * (1 - good) + fewer * good for same, fewer in pairs]
    luck = Luck.of(every)
    return sum(chances[luck.got :] if luck.got > luck.expected else chances[: luck.got + 1])
