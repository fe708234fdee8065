"""A weapon's number that is rolled each time it fires: 'D6', 'D6+3' or the artillery die."""

import re
from typing import NamedTuple

from core.errors import Refused
from core.text import plain, quoted

MISFIRE = 0
ARTILLERY_FACES = (2, 4, 6, 8, 10, MISFIRE)
ARTILLERY = "2-10"  # The books' tables print the artillery die so.


class DiceRoll(NamedTuple):
    dice: int = 1
    sides: int = 6
    plus: int = 0
    is_artillery: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        return ARTILLERY_FACES if self.is_artillery else tuple(range(1, self.sides + 1))

    @property
    def least(self) -> int:
        """A misfire aside."""
        return self.dice * self.faces[0] + self.plus

    @property
    def most(self) -> int:
        return self.dice * max(self.faces) + self.plus

    @property
    def text(self) -> str:
        if self.is_artillery:
            return ARTILLERY
        dice = f"{self.dice if self.dice > 1 else ''}D{self.sides}"
        return f"{dice}+{self.plus}" if self.plus else dice


def read_roll(text: str, most: int = 99) -> DiceRoll:
    words = plain(text).replace(" ", "")
    roll = None
    if words in (ARTILLERY, "artillerydie", "artillerydice"):
        roll = DiceRoll(is_artillery=True)
    elif found := re.fullmatch(r"([1-9]?)d([2-9]|10)(?:\+([1-9][0-9]?))?", words):
        roll = DiceRoll(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    elif found := re.fullmatch(r"([1-9][0-9]?)\+([1-9]?)d([2-9]|10)", words):
        roll = DiceRoll(int(found[2] or 1), int(found[3]), int(found[1]))
    elif found := re.fullmatch(r"1-([36])", words):
        roll = DiceRoll(sides=int(found[1]))
    if roll is None:
        raise Refused(f"{quoted(text)} is not a roll such as D6, D6+3 or 2-10")
    if roll.most > most:
        raise Refused(f"{quoted(text)} can come to more than {most}")
    return roll
