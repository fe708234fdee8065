"""Reading bytes from outside: the limits, zips and text encodings."""

import codecs
import io
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from core.army.model import Army
from core.errors import Refused
from core.text import quoted

LARGEST_FILE = 20_000_000
LARGEST_TEXT = 4_000_000  # The readers of TOML and CSV are slower by the byte.
DEEPEST = 50
MOST_ELEMENTS = 400_000
MOST_ZIP_MEMBERS = 500
MOST_RULE_TEXT = 10_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Windows programs that declare ISO-8859-1 write Windows-1252, which is assumed in any case.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*\sencoding=["'](?!(?i:iso-8859-1)["'])([\w-]+)""")


def too_large(limit: int = LARGEST_FILE) -> Refused:
    return Refused(f"too large: the limit is {limit // 1_000_000} MB, unpacked")


def too_deep() -> Refused:
    return Refused(f"nested too deeply: the limit is {DEEPEST} levels")


def too_many_elements() -> Refused:
    return Refused(f"too many elements: the limit is {MOST_ELEMENTS:,}")


def check_rule_text(army: Army) -> None:
    """A file gives a rule's text once, but a saved game holds it for each model that has it."""
    models = [profile for card in army.cards for profile in card.models]
    weapons = [weapon for profile in models for weapon in profile.weapons]
    groups = [army.rules, *(card.rules for card in army.cards)]
    groups += [profile.rules for profile in models] + [weapon.rules for weapon in weapons]
    if sum(len(rule.name) + len(rule.text) for rules in groups for rule in rules) > MOST_RULE_TEXT:
        raise Refused(f"too much rule text: the limit is {MOST_RULE_TEXT:,} characters in all")


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise too_large()
    return data


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise Refused(error.strerror or str(error)) from None
    except ValueError:
        raise Refused("that is no file name") from None


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(data: bytes) -> dict[str, bytes]:
    """The files of a zip, in memory. Sizes are checked before anything is unpacked."""
    import zipfile
    import zlib

    if data.count(b"PK\x01\x02") > MOST_ZIP_MEMBERS:
        raise Refused(f"too many files in the zip: the limit is {MOST_ZIP_MEMBERS}")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not member.filename.startswith("__MACOSX/")
            ]
            if sum(member.file_size for member in members) > LARGEST_FILE:
                raise too_large()
            files = {}
            for member in members:
                if member.flag_bits & 1:
                    raise Refused("the zip has a password: unpack it first")
                # The other methods cannot be stopped part-way through a bomb.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refused(f"{quoted(member.filename)} is packed unusually: unpack it first")
                with archive.open(member) as file:
                    files[member.filename] = file.read(member.file_size + 1)
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Refused(f"the zip is damaged ({error})") from None


def decode(data: bytes) -> str:
    """UTF-8, or what Windows saves in its place: UTF-16, what XML declares, or Windows-1252."""
    return _decoded(data)[0]


def doubt_about_letters(data: bytes) -> str:
    """What to tell the player if `decode` had to assume a code page, and it matters which."""
    text, is_assumed = _decoded(data)
    # Every Windows code page has these marks in the same places.
    found = is_assumed and re.search(r"[^\0-\x7f\xa0\u2013\u2014\u2018-\u2026]", text)
    if not found:
        return ""
    before = re.split(r"[^\w ]", text[max(0, found.start() - 20) : found.start()])[-1]
    after = re.split(r'[\r\n\t,;|"<]', text[found.start() : found.start() + 20])[0]
    return (
        "the file is not UTF-8, so it is read as Western European (Windows-1252): "
        f"if {quoted((before + after).strip())} is misspelt, save it again as UTF-8"
    )


def _decoded(data: bytes) -> tuple[str, bool]:
    """The text, and whether its code page is assumed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:400]
    if encoding is None and head.count(0) * 3 > len(head):
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8"), False
    except UnicodeDecodeError as error:
        if encoding:
            raise Refused(f"byte {error.start} is not {encoding.upper()} text") from None
    if declared := _DECLARED.match(head):
        with suppress(LookupError, UnicodeError):
            text = data.decode(declared[1].decode())
            if text.lstrip().startswith("<?xml"):  # An editor may have left a stale UTF-16 there.
                return text, False
    return data.decode("cp1252", errors="replace"), True


def as_typed(text: str) -> str:
    """With the line ends and no-break spaces that TOML would refuse made ordinary."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
