"""A sheet's cell as its writer meant it, without what a spreadsheet has done to it."""

import re

from core.text import quoted

_SCIENTIFIC = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,20})?e[-+]?\d\d?", re.IGNORECASE)
# A spreadsheet puts ' or = before a typed '+10'.
_MARK_BEFORE = re.compile(r"^['=](?=[-+]?\d+\+?$)")
_PADDED = re.compile(r"([-+]?\d+)[.,]0{4,}")
# Excel writes a control character, most often a carriage return, in this way.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_", re.IGNORECASE)
# Most errors have one shape in every language. A column that is too narrow shows only '#'.
_ERROR = re.compile(
    r"#[^a-z\s]{3,20}[!?]|#{3,}|Err:\d{3}"
    r"|#(?:N/[ABD]|N\.A\.|NV|\u041d/\u0414|GETTING_DATA)"
)


class Formula(str):
    """The text of a workbook's formula that has no result saved with it."""


def unescaped(cell: str) -> str:
    if "_x" in cell and not isinstance(cell, Formula):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell)
    return cell


def fault_in(cell: str) -> str:
    """Why the cell holds no value, or nothing."""
    if isinstance(cell, Formula):
        return (
            f"{quoted(cell)} is a formula with no result: open the file in a spreadsheet, "
            "recalculate it all (Ctrl+Shift+F9 in LibreOffice) and save it"
        )
    if _ERROR.fullmatch(text := cell.strip()):
        return f"{quoted(text)} is a spreadsheet's error, not a value: mend that cell"
    return ""


def as_typed(cell: str, is_a_number: bool) -> str:
    cell = _MARK_BEFORE.sub("", cell.strip())
    if not is_a_number:
        return cell
    if _SCIENTIFIC.fullmatch(cell):
        # Four places, since three would look like a thousands mark.
        return f"{float(cell.replace(',', '.')):.4f}".removesuffix(".0000")
    padded = _PADDED.fullmatch(cell)
    return padded[1] if padded else cell
