"""How the dice fell, against what the odds expected. Results that were only said have no dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.game.events import Rolled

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


@dataclass
class Luck:
    """Dice with a number to reach count successes. The others count their pips."""

    dice: int = 0
    got: int = 0
    expected: float = 0
    variance: float = 0

    @classmethod
    def of(cls, rolls: Iterable[Rolled]) -> "Luck":
        luck = cls()
        for roll in rolls:
            luck.add(roll)
        return luck

    def add(self, roll: Rolled) -> None:
        dice = len(roll.faces)
        self.dice += dice
        if roll.need:
            chance = _chance(roll.need)
            self.got += sum(face >= roll.need for face in roll.faces)
            self.expected += dice * chance
            self.variance += dice * chance * (1 - chance)
        else:
            self.got += sum(roll.faces)
            self.expected += dice * (roll.sides + 1) / 2
            self.variance += dice * (roll.sides**2 - 1) / 12

    @property
    def deviations(self) -> float:
        """How many standard deviations it is above what was expected."""
        return (self.got - self.expected) / self.variance**0.5 if self.variance else 0


def _chance(need: int) -> float:
    return max(0, 7 - need) / 6


def rarity(rolls: list[Rolled]) -> float:
    """The chance of at least so many successes, or of so few if they fell short."""
    chances = [1.0]  # Each is that of as many successes as its place.
    for roll in rolls:
        good = _chance(roll.need or 1)
        for _ in roll.faces:
            pairs = zip([*chances, 0], [0, *chances], strict=True)
            chances = [same * (1 - good) + fewer * good for same, fewer in pairs]
    luck = Luck.of(rolls)
    return sum(chances[luck.got :] if luck.got > luck.expected else chances[: luck.got + 1])
