"""The rows of an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from xml.parsers import expat

from core.army import Army
from core.errors import Refused
from saves.armies import limits, sheet, tree


def _check(files: dict[str, bytes]) -> None:
    """Holds every part to the limits before openpyxl, which has none, sees it."""
    parts = [data for data in files.values() if b"<" in data[:100]]
    tags = sum(data.count(b"<") - data.count(b"</") for data in parts)
    tree.check_counts(tags, sum(data.count(b"=") for data in parts))
    depth = row = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, row
        depth += 1
        if depth > limits.DEEPEST:
            raise limits.too_deep()
        if tag == "row":
            row = int(attributes.get("r", row + 1))
        elif row > sheet.MOST_ROWS and tag in ("v", "is"):
            raise sheet.too_long()

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    for data in files.values():
        parser, depth, row = tree.guarded_parser(), 0, 0
        parser.StartElementHandler, parser.EndElementHandler = start, end
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError):
            continue  # a picture; or broken XML, on which openpyxl will stop at the same place


def _text(value: object) -> str:
    return "" if value is None else str(value)


def read(data: bytes, files: dict[str, bytes], name: str) -> Army:
    """The first sheet that has the headings."""
    _check(files)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            for rows in _sheets(data):
                with suppress(sheet.NoHeadings):
                    return sheet.read_rows(rows, name)
    except Refused:
        raise
    # openpyxl reports a broken part with whatever exception it happens to meet.
    except Exception as error:
        raise Refused(f"the workbook is damaged ({type(error).__name__}: {error})") from None
    raise Refused("no sheet of this workbook has the headings 'card' and 'model'")


def _sheets(data: bytes) -> Iterator[Iterator[sheet.Row]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for page in sorted(book.worksheets, key=lambda page: page.sheet_state != "visible"):
        page.reset_dimensions()
        rows = page.iter_rows(max_col=sheet.MOST_COLUMNS, values_only=True)
        yield map(_trimmed, islice(rows, sheet.MOST_ROWS))


def _trimmed(row: tuple[object, ...]) -> sheet.Row:
    filled = len(row) - row.count(None)
    cells: sheet.Row = []
    for value in row:
        if not filled:
            break
        cells.append(_text(value))
        filled -= value is not None
    return cells
