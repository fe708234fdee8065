"""A line of key hints. Each can be tapped, and in a phone's window none needs a hidden key."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from rich.cells import cell_len

from tui.kit.keys import hinted_key
from tui.kit.layout import TWO_ARMIES
from tui.kit.lines import Line, length

# It is keys and a label. After a bar come the keys for a phone, as in "Tab|;". A hint that is left
# with none there is drawn as a button.
Hint = tuple[str, str]
TAB = "Tab|;"
_HIDDEN_ON_A_PHONE = re.compile(r"(?i)\b(tab|esc|ctrl|arrows|up|down|left|right)\b")


class _Tappable(tuple[str, str]):
    """A span that knows the key which a tap on it presses."""

    key: str | None

    def __new__(cls, text: str, tone: str, key: str | None) -> Self:
        span = super().__new__(cls, (text, tone))
        span.key = key
        return span


def all_keys_of(keys: str) -> str:
    """As the help lists them."""
    return keys if len(keys) == 1 else keys.replace("|", " ").strip()


def _drawn(hint: Hint, is_a_phone: bool) -> Line:
    keys, label = hint
    usual, bar, stand_in = (keys, "", "") if len(keys) == 1 else keys.partition("|")
    if is_a_phone and keys == "Esc":
        return _Tappable(" Bksp", "bold", "escape"), _Tappable(" back ", "", "escape")
    if is_a_phone and not stand_in and (bar or _HIDDEN_ON_A_PHONE.search(usual)):
        key = hinted_key(usual)
        return (_Tappable(f" [{label}]", "bold", key), (" ", "")) if key else ()
    names = (stand_in if is_a_phone and stand_in else usual).split(" ")
    pressed = list(map(hinted_key, names))
    if not all(pressed):  # It shows what to type, as '6 5 -2' does.
        return (f" {' '.join(names)}", "bold"), (f" {label} ", "")
    spans = (_Tappable(f" {name}", "bold", key) for name, key in zip(names, pressed, strict=True))
    return *spans, _Tappable(f" {label} ", "", pressed[0])


def hint_lines(
    hints: Iterable[Hint], width: int, most: int = 1, kept: int = 1, more: str = ""
) -> list[Line]:
    """What does not fit is left out, except the last `kept`. The key `more` then lists them all."""
    return list(_hint_lines(tuple(hints), width, most, kept, more))


@lru_cache(maxsize=64)
def _hint_lines(
    hints: tuple[Hint, ...], width: int, most: int, kept: int, more: str
) -> tuple[Line, ...]:
    drawn = [_drawn(hint, width < TWO_ARMIES) for hint in hints]
    lines: list[Line] = [()] * most
    last = tuple(span for each in drawn[-kept:] for span in each)
    row, is_whole = 0, True
    for each in drawn[:-kept]:
        if row < most - 1 and length((*lines[row], *each)) > width:
            row += 1
        if length((*lines[row], *each, *(last if row == most - 1 else ()))) <= width:
            lines[row] += each
        else:
            is_whole = False
    if more and not is_whole and all(keys != more for keys, _ in hints[-kept:]):
        others = (hint for hint in hints[:-kept] if hint[0] != more)
        return _hint_lines((*others, *hints[-kept:], (more, "more")), width, most, kept + 1, "")
    lines[-1] += last
    if lines[-1]:
        end = lines[-1][-1]
        lines[-1] = (*lines[-1][:-1], _Tappable(end[0].rstrip(), end[1], _key_of(end)))
    return tuple(lines)


def _key_of(span: tuple[str, str]) -> str | None:
    return span.key if isinstance(span, _Tappable) else None


def key_at(line: Line, x: int) -> str | None:
    """The key of the hint that is in that column."""
    for span in line:
        x -= cell_len(span[0])
        if x < 0:
            return _key_of(span)
    return None
