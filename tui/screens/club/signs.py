"""A name and a number in letters that can be read across a room."""

import sys
from collections.abc import Iterator, Sequence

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


def number_width(numbers: Sequence[str], size: int) -> int:
    """With the gap before it. It has room for two digits from the start, so that nothing jumps."""
    return max(sign_width(each, size) for each in (*numbers, "00")) + 3 * size


def name_and_number(
    name: str, letters: str, number: str, size: int, width: int, tone: str, look: Look
) -> list[Line]:
    """The name is at the left, in `letters` or else in plain type. The number is at the right."""
    digits = sign(number, size, look.block)
    room = width - cell_len(digits[0])
    rows = [name if row == sign_height(size) // 3 else "" for row in range(len(digits))]
    if letters:
        rows = sign(letters, size, look.block)
    return [((fill(row, room), tone), (end, tone)) for row, end in zip(rows, digits, strict=True)]
