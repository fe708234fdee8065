"""Remembers what the terminal shows, and sends only the words that differ from it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne

from rich.cells import cell_len

# A cell is a letter, its pen and 0. The pen is the codes of its colours, such as "1;31".
# Terminals disagree on wide and joined letters, so a text that has any is sent whole: each of its
# cells holds all of it, and counts its columns from 1.
Cell = tuple[str, str, int]

_BLANK: Cell = (" ", "", 0)
_UNKNOWN: Cell = ("", "", 0)
_SHORT_GAP = 4  # So many letters take no more bytes than a jump over them.
_LONG_BLANK = 7
_FIRST_DRAWING = "\u2500"  # From here on they are frames and bars, and no letters.


@lru_cache(maxsize=64)
def _shows_on_a_space(pen: str) -> bool:
    """Bold, dim and the letters' own colour do not."""
    return not all(code in ("", "1", "2") or code[:-1] in ("3", "9") for code in pen.split(";"))


@lru_cache(maxsize=512)
def _cell(letter: str, pen: str) -> Cell:
    return _BLANK if letter == " " and not _shows_on_a_space(pen) else (letter, pen, 0)


@lru_cache(maxsize=256)
def cells_of(text: str, pen: str) -> tuple[Cell, ...]:
    if text.isascii() or all(cell_len(letter) == 1 for letter in set(text)):
        return tuple([_cell(letter, pen) for letter in text])
    return tuple((text, pen, column) for column in range(1, cell_len(text) + 1))


def _stretches(changed: list[int]) -> Iterator[tuple[int, int]]:
    """Those columns, from and up to. Changes that are near each other are taken as one."""
    start = end = changed[0]
    for x in changed:
        if x - end > _SHORT_GAP:
            yield start, end
            start = x
        end = x + 1
    yield start, end


def _edge_of_phrase(row: list[Cell], x: int, step: int) -> int:
    """The last column, going that way, of the words that single spaces join to this one."""
    pen, edge = row[x][1], x
    while 0 <= (x := x + step) < len(row) and row[edge] != _BLANK and abs(x - edge) <= 2:
        if row[x] != _BLANK:
            if row[x][1] != pen or row[x][2] or not " " <= row[x][0] < _FIRST_DRAWING:
                break
            edge = x
    return edge


def _blank_until(row: list[Cell], x: int) -> int:
    return next(compress(count(x), map(_BLANK.__ne__, row[x:])), len(row))


class Painter:
    def __init__(self, width: int, height: int) -> None:
        """It begins by knowing nothing of the screen, so each row is first sent in full."""
        self.size = width, height
        self._rows = [[_UNKNOWN] * width for _ in range(height)]
        self._cursor: tuple[int, int] | None = None
        self._pen = ""
        self._sent: list[str] = []

    def paint(self, y: int, x: int, cells: Sequence[Cell]) -> None:
        """Puts the cells in that row, from that column on."""
        row = self._rows[y] if y < len(self._rows) else []
        cells = cells[: max(0, len(row) - x)]
        changed = list(compress(count(x), map(ne, cells, row[x:])))
        if not changed:
            return
        row[x : x + len(cells)] = cells
        done = 0
        for start, end in _stretches(changed):
            # Whole phrases cost little more, and make sense in a recording or to a screen reader.
            if end > done:
                start = max(_edge_of_phrase(row, start, -1), done)
                done = self._send(y, start, _edge_of_phrase(row, end - 1, 1) + 1)

    def finish(self) -> str:
        """What to send for the rows that were painted since the last call."""
        self._take_pen("")
        sent = "".join(self._sent)
        self._sent.clear()
        self._cursor = None
        return sent

    def _send(self, y: int, x: int, end: int) -> int:
        """Gives the column up to which the row is now right, which can be past `end`."""
        row = self._rows[y]
        while x < end:
            blank_until = _blank_until(row, x) if row[x] == _BLANK else x
            if blank_until == len(row) or min(blank_until, end) - x >= _LONG_BLANK:
                self._rub_out(y, x, blank_until)
                x = blank_until
            elif row[x][2]:
                self._go(y, x)
                self._take_pen(row[x][1])
                self._sent.append(row[x][0])
                self._cursor = None
                x += cell_len(row[x][0])
            else:
                x = self._write(y, x, end)
        return x

    def _write(self, y: int, start: int, end: int) -> int:
        """Sends letters for as long as one pen serves, and gives the column that it reached."""
        row = self._rows[y]
        pen = row[start][1]
        if row[start] == _BLANK and not _shows_on_a_space(self._pen):
            pen = self._pen
        takes_blanks = not _shows_on_a_space(pen)
        x = start + 1
        while x < end and not row[x][2]:
            if row[x] == _BLANK:
                # A longer blank may be worth rubbing out.
                if not takes_blanks or row[x - 1] == _BLANK:
                    break
            elif row[x][1] != pen:
                break
            x += 1
        self._go(y, start)
        self._take_pen(pen)
        self._sent += [cell[0] for cell in row[start:x]]
        # After the last column, terminals disagree on where the cursor is.
        self._cursor = (y, x) if x < len(row) else None
        return x

    def _rub_out(self, y: int, start: int, end: int) -> None:
        self._go(y, start)
        if _shows_on_a_space(self._pen):
            self._take_pen("")
        self._sent.append("\x1b[K" if end == len(self._rows[y]) else f"\x1b[{end - start}X")

    def _go(self, y: int, x: int) -> None:
        was, self._cursor = self._cursor, (y, x)
        if was == (y, x):
            return
        if was and was[0] == y and was[1] < x:
            self._sent.append(f"\x1b[{x - was[1]}C")
        elif was == (y - 1, x):
            self._sent.append("\x1b[B")
        else:
            self._sent.append(f"\x1b[{y + 1};{x + 1}H")

    def _take_pen(self, pen: str) -> None:
        if pen != self._pen:
            self._sent.append(f"\x1b[0;{pen}m" if self._pen and pen else f"\x1b[{pen}m")
            self._pen = pen
