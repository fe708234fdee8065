"""Files that are given for an army by mistake: what each is, and what to give instead."""

import re
from collections.abc import Collection

from core.errors import Refused

_AS_A_SHEET = "save it as xlsx or CSV"
_AS_TEXT = "copy its list into a text file, or paste it at set-up"
_BY_FIRST_BYTES = {
    b"\xd0\xcf\x11\xe0": f"an old or locked Excel file: {_AS_A_SHEET}",
    b"%PDF-": f"a PDF: {_AS_TEXT}",
    b"{\\rtf": f"a word processor's file (RTF): {_AS_TEXT}",
    b"\x89PNG": "a picture: type its list into a text file",
    b"\xff\xd8\xff": "a picture: type its list into a text file",
    b"\x1f\x8b": "a gzip file: unpack it first",
}
_BY_MEMBER = {
    "word/document.xml": f"a Word document: {_AS_TEXT}",
    "mimetype": f"an OpenDocument file: {_AS_A_SHEET}",
    "Index/Document.iwa": f"a Numbers or Pages file: {_AS_A_SHEET}",
}
_COMMENT = r"<\?[^>]*>|<!--(?:(?!-->).)*+-->"
_BY_FIRST_WORDS = {
    r'\{\s*"endphase"\s*:\s*"save"': (
        "a save, not an army: 'endphase play FILE' goes on with that game"
    ),
    rf"(?:{_COMMENT}|\s)*+<(?:!doctype html|html|head|body|meta|style|div|table|h1|p)[\s>]": (
        "a web page, not an army file: export the roster itself from BattleScribe or New Recruit "
        "(.ros, .rosz or .json), or copy the list as text and paste it at set-up"
    ),
}


def refuse_bytes(data: bytes) -> None:
    _refuse([what for start, what in _BY_FIRST_BYTES.items() if data.startswith(start)])


def refuse_zip(members: Collection[str]) -> None:
    _refuse([what for member, what in _BY_MEMBER.items() if member in members])


def refuse_text(text: str) -> None:
    start, flags = text[:4000].lstrip(), re.IGNORECASE | re.DOTALL
    _refuse([what for words, what in _BY_FIRST_WORDS.items() if re.match(words, start, flags)])


def _refuse(kinds: list[str]) -> None:
    if kinds:
        raise Refused(f"this is {kinds[0]}")
