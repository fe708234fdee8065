"""A name and a number in letters that can be read across a room."""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tui.kit import large_type
from tui.kit.large_type import sign, sign_height, sign_width, spelling
from tui.kit.lines import Line, fill
from tui.kit.theme import Look

_SHORTEST = 5  # A name is not cut to fewer letters than this.


def sizes(look: Look) -> Sequence[int]:
    """The largest comes first."""
    has_halves = look.highest == sys.maxunicode
    return [size for size in large_type.SIZES if has_halves or size % 2 == 0]


def _forms(names: Sequence[str], may_cut: bool) -> Iterator[str]:
    """Ever shorter: whole, with initials, as first names, and then cut."""
    words = [name.split() or [""] for name in names]
    yield " & ".join(names)
    yield "&".join(
        " ".join([first, *(f"{last[0]}." for last in rest[-1:])]) for first, *rest in words
    )
    yield "&".join(first for first, *_ in words)
    for most in range(12, _SHORTEST // len(names), -1) if may_cut else ():
        yield "&".join(first[:most] for first, *_ in words)


def letters_for(names: Sequence[str], size: int, width: int, may_cut: bool) -> str | None:
    """None if it cannot fit. It is empty for a script that has no large letters."""
    forms = map(spelling, _forms(names, may_cut))
    return next((each for each in forms if sign_width(each, size) <= width), None)


class Team(NamedTuple):
    letters: str  # These spell the names that have large letters.
    others: Sequence[str]  # These are in plain type, one to a row.


def team_for(names: Sequence[str], size: int, width: int, may_cut: bool) -> Team | None:
    """None if it cannot fit. One name in another script leaves its partners' large."""
    large = [name for name in names if spelling(name)]
    others = [name for name in names if name not in large]
    if large:
        others = [f" & {name}" for name in others]
    others = [*others[:1], *(name if large else f"& {name}" for name in others[1:])]
    needed = max(map(cell_len, others), default=0)
    width -= min(needed, 2 * _SHORTEST) if may_cut else needed
    if width < 0 or len(others) > sign_height(size):
        return None
    letters = letters_for(large, size, width, may_cut) if large else ""
    return None if letters is None else Team(letters, others)


def team_and_number(
    team: Team, number: str, size: int, width: int, tone: str, look: Look
) -> list[Line]:
    """The names are at the left, and the number at the right."""
    digits = sign(number, size, look.block)
    room, high = width - cell_len(digits[0]), len(digits)
    large = sign(team.letters, size, look.block) if team.letters else [""] * high
    small = [""] * min(high // 3, high - len(team.others)) + [*team.others] + [""] * high
    return [
        ((fill(letters + words, room), tone), (end, tone))
        for letters, words, end in zip(large, small, digits, strict=False)
    ]


def number_width(numbers: Sequence[str], size: int) -> int:
    """With the gap before it. It has room for two digits from the start, so that nothing jumps."""
    return max(sign_width(each, size) for each in (*numbers, "00")) + 3 * size


def name_and_number(
    name: str, letters: str, number: str, size: int, width: int, tone: str, look: Look
) -> list[Line]:
    """The name is at the left, in `letters` or else in plain type. The number is at the right."""
    return team_and_number(
        Team(letters, [] if letters else [name]), number, size, width, tone, look
    )
