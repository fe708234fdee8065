"""CSV in which a player's text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from core.text import printable


def _no_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    out = io.StringIO()
    # Quotes keep a name whole for a spreadsheet that would split it at a semicolon.
    writer = csv.DictWriter(out, columns, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _no_formula(cell) for column, cell in row.items()} for row in rows)
    return out.getvalue()
