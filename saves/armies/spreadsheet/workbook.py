"""The rows of an xlsx workbook."""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from warnings import catch_warnings, simplefilter
from xml.parsers import expat

from msgspec.structs import replace
from openpyxl import load_workbook
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple

from core.army.model import Army
from core.errors import Refused
from core.text import quoted
from saves.armies import limits, warnings
from saves.armies.battlescribe import tree
from saves.armies.spreadsheet import sheet
from saves.armies.spreadsheet.cells import Formula

Cell = tuple[int, int]  # Its row and its column, each counted from 1.


class _Part:
    """Holds one part of the file to the limits before openpyxl, which has none, sees it.

    On the way it notes what openpyxl's read-only mode would show as empty cells.
    """

    def __init__(self, data: bytes) -> None:
        self.merged: list[str] = []
        self.formulas: dict[Cell, str] = {}
        self.results: dict[Cell, str] = {}
        self.is_uncalculated = False  # The workbook asks to have every formula worked out.
        self.hidden_rows: list[int] = []  # Those with something in them.
        self._is_hidden = False
        self._open: list[str] = []
        self._row = self._column = 0
        self._is_text = False
        parser = tree.guarded_parser()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._characters
        # The part may be a picture. If it is broken XML, openpyxl stops at the same place.
        with suppress(expat.ExpatError, ValueError, LookupError):
            parser.Parse(data, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self._open.append(tag)
        if len(self._open) > limits.DEEPEST:
            raise limits.too_deep()
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = column_index_from_string(letters) if letters else self._column + 1
            self._is_text = attributes.get("t") == "str"
        elif tag == "f" and self._open[-2:-1] == ["c"]:
            self.formulas[self._row, self._column] = "="
            if self._is_text:  # Its result may rightly be empty.
                self.results[self._row, self._column] = ""
        elif tag == "calcPr":
            self.is_uncalculated = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            self._is_hidden = attributes.get("hidden") in ("1", "true")
        elif tag == "mergeCell":
            self.merged.append(attributes.get("ref", ""))
        elif self._row > sheet.MOST_ROWS and tag in ("v", "is"):
            raise sheet.too_long()
        elif self._is_hidden and tag in ("v", "is"):
            self.hidden_rows.append(self._row)
            self._is_hidden = False

    def _characters(self, text: str) -> None:
        if (cell := (self._row, self._column)) not in self.formulas:
            return
        if self._open[-1] == "f":
            self.formulas[cell] += text
        elif self._open[-1] == "v":
            self.results[cell] = text

    def without_results(self, is_uncalculated: bool) -> dict[Cell, str]:
        """A program that cannot calculate saves no result, or else a 0 and a request for one."""
        missing = (None, "0", "") if is_uncalculated else (None,)
        formulas = self.formulas.items()
        return {cell: text for cell, text in formulas if self.results.get(cell) in missing}


def read(data: bytes, members: dict[str, bytes], name: str) -> Army:
    """The first sheet that has the headings."""
    xml = [part for part in members.values() if b"<" in part[:100]]
    tags = sum(part.count(b"<") - part.count(b"</") for part in xml)
    tree.check_counts(tags, sum(part.count(b"=") for part in xml))
    parts = {path: _Part(part) for path, part in members.items()}
    try:
        with catch_warnings():
            simplefilter("ignore")  # They concern styles and extensions, which we do not read.
            return _read_book(data, parts, name)
    except Refused:
        raise
    # openpyxl reports a broken part with whatever exception it happens to meet.
    except Exception as error:
        raise Refused(f"the workbook is damaged ({type(error).__name__}: {error})") from None


def _read_book(data: bytes, parts: dict[str, _Part], name: str) -> Army:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    pages = sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")
    pages = [page for page in pages if sheet.has_headings(_rows(page, parts))]
    if not pages:
        raise Refused("no sheet of this workbook has the headings 'card' and 'model'")
    army = sheet.read_rows(_rows(pages[0], parts), name)
    doubts = [
        f"the sheet {quoted(each.title)} is not read: only the first is" for each in pages[1:]
    ]
    if hidden := _part_of(pages[0], parts).hidden_rows:
        doubts.append(f"hidden rows are read like the others: the first is row {hidden[0]}")
    return replace(army, unread=(*army.unread, *(warnings.unread("rule", text) for text in doubts)))


def _part_of(page: Any, parts: dict[str, _Part]) -> _Part:
    return parts[page._worksheet_path]


def _text(value: object) -> str:
    """A formula's 2.9999999999999996 is shown as 3, and is meant so."""
    if not isinstance(value, float):
        return str(value)
    # Four places, since three would look like a thousands mark.
    return f"{value:.4f}".removesuffix(".0000") if round(value, 2) != value else f"{value:.15g}"


def _rows(page: Any, parts: dict[str, _Part]) -> Iterator[sheet.Row]:
    part = _part_of(page, parts)
    formulas: dict[int, dict[int, str]] = {}
    is_uncalculated = any(each.is_uncalculated for each in parts.values())
    for (number, column), formula in part.without_results(is_uncalculated).items():
        formulas.setdefault(number, {})[column - 1] = Formula(formula)
    merges: dict[int, dict[int, int]] = {}
    for first, _, last in (each.partition(":") for each in part.merged if ":" in each):
        number, column = coordinate_to_tuple(first)
        merges.setdefault(number, {})[column - 1] = coordinate_to_tuple(last)[0]
    # A merged cell's text is carried down its column as far as its last row.
    carried: dict[int, tuple[int, str]] = {}
    page.reset_dimensions()
    values = page.iter_rows(max_col=sheet.MOST_COLUMNS, values_only=True)
    for number, cells in enumerate(islice(values, sheet.MOST_ROWS), 1):
        row = {column: _text(value) for column, value in enumerate(cells) if value is not None}
        row |= formulas.get(number, {})
        if row:
            row |= {column: text for column, (last, text) in carried.items() if last >= number}
        for column, bottom in merges.get(number, {}).items():
            if column in row:
                carried[column] = bottom, row[column]
        width = min(sheet.MOST_COLUMNS, max(row, default=-1) + 1)
        yield [row.get(column, "") for column in range(width)]
