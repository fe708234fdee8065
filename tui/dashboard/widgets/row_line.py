"""One row of an army panel as a line. The name is shortened last."""

from rich.cells import cell_len

from tui.dashboard.widgets.army_rows import IN_RESERVE, Row
from tui.kit import shapes
from tui.kit.lines import Line, Span, fill, length
from tui.kit.short_names import abbreviated, shortened
from tui.kit.theme import Look

_LEAST_NAME = 9
_COUNT_WIDTH = 5
_SHORT_BAR = 4


def _choices(
    row: Row, width: int, side_tone: str, look: Look
) -> tuple[list[list[Span]], list[Span]]:
    """What can stand to the right of the name, the fullest first, and the least that must."""
    status: list[Span] = [(" ", ""), (row.status, row.tone)] if row.status else []
    gauge: list[Span] = [(f" {row.gauge}", "" if row.strength or row.tone == "ask" else row.tone)]
    gauge = gauge if row.gauge else []
    cells = 12 if width > 50 else 8 if width > 34 else _SHORT_BAR
    if row.strength is None:
        # With room, its gauge stands in the column of the bars.
        gap = " " * (cells + _COUNT_WIDTH + 3 - length(gauge + status))
        return [[*gauge, (gap, ""), *status], gauge + status], status or gauge
    left, size, to_break = row.strength
    tone = {"gone": "gone", "alarm": "hurt"}.get(row.tone, side_tone)
    bar = [(" ", ""), *shapes.strength_gauge(left, size, to_break, cells, tone, look)]
    count: list[Span] = [(f" {left}/{size}".rjust(_COUNT_WIDTH + 1), "" if left < size else "gone")]
    # A long name shortens the bar from the left, and the count stays in its column.
    short = [(" ", ""), *shapes.strength_gauge(left, size, to_break, _SHORT_BAR, tone, look)]
    words = status + gauge
    if not words:
        return [bar + count, short + count], count
    for_the_bar = [*words, (" " * (length(short) - length(words)), "")]
    choices = [words + bar + count, words + short + count, for_the_bar + count]
    # A count of a card with no losses is worth less than its name.
    return [*choices, words] if left == size else choices, status or count


def row_line(
    row: Row, left: str, orders: int, width: int, selected: bool, side_tone: str, look: Look
) -> Line:
    """`left` is the pointer, the number and the orders, which take `orders` columns."""
    name, room = look.shown(row.name), width - len(left)
    choices, least = _choices(row, width - orders, side_tone, look)
    wanted = cell_len(abbreviated(name))
    if IN_RESERVE in row.gauge and room - length(choices[0]) < wanted:
        # Half an army may be waiting, and its names and strength matter more than these words.
        brief = row._replace(gauge=row.gauge.replace(IN_RESERVE, "res"))
        choices, least = _choices(brief, width - orders, side_tone, look)
    right = next((each for each in choices if room - length(each) >= wanted), choices[-1])
    if IN_RESERVE in row.gauge and row.strength:
        # Its name is cut before the row is left with nothing but the word.
        roomy = (each for each in choices[:3] if room - length(each) >= wanted)
        right = next(roomy, choices[1] if room - length(choices[1]) >= _LEAST_NAME else choices[2])
    if room - length(right) < min(cell_len(name), _LEAST_NAME):
        right = least
    text = fill(left + shortened(name, max(0, room - length(right))), width - length(right))
    quiet = "gone" if row.tone == "gone" else ""
    return ((text, "cursor" if selected else quiet), *right)
