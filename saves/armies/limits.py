"""Reading bytes from outside: the limits, zips and text encodings."""

import io
from collections import Counter
from collections.abc import Collection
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
MOST_IN_A_LIST = 200
MOST_IN_AN_ARMY = 20_000
MOST_DIFFERENT = {"abilities": 500, "types": 200, "weapons": 3000, "rules": 2000, "warnings": 5000}


def too_large(limit: int = LARGEST_FILE) -> Refused:
    size = f"{limit // 1_000_000} MB, unpacked" if limit >= 1_000_000 else f"{limit // 1000} kB"
    return Refused(f"too large: the limit is {size}")


def too_deep() -> Refused:
    return Refused(f"nested too deeply: the limit is {DEEPEST} levels")


def too_many_elements() -> Refused:
    return Refused(f"too many elements: the limit is {MOST_ELEMENTS:,}")


def check_list(what: str, items: Collection[object]) -> None:
    if len(items) > MOST_IN_A_LIST:
        raise Refused(f"too many {what} in one place: the limit is {MOST_IN_A_LIST}")


def check_different(what: str, items: Collection[object]) -> None:
    if len(items) > (most := MOST_DIFFERENT[what]):
        raise Refused(f"too many different {what}: the limit for an army is {most:,}")


class Tally:
    """Counts an army's abilities, weapons and the like, before the work of reading them is done."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._different: dict[str, set[object]] = {what: set() for what in MOST_DIFFERENT}

    def add(self, what: str, items: Collection[object]) -> None:
        if what != "warnings":  # A typed list may leave one for each of its lines.
            check_list(what, items)
        self._counts[what] += len(items)
        self._different[what].update(items)
        if self._counts[what] > MOST_IN_AN_ARMY:
            raise Refused(f"too many {what}: the limit for an army is {MOST_IN_AN_ARMY:,}")
        check_different(what, self._different[what])


def check_rule_text(army: Army) -> None:
    """A file gives a rule's text once, but a saved game holds it for each model that has it."""
    models = [profile for card in army.cards for profile in card.models]
    weapons = [weapon for profile in models for weapon in profile.weapons]
    groups = [army.rules, *(card.rules for card in army.cards)]
    groups += [profile.rules for profile in models] + [weapon.rules for weapon in weapons]
    if sum(len(rule.name) + len(rule.text) for rules in groups for rule in rules) > MOST_RULE_TEXT:
        raise Refused(f"too much rule text: the limit is {MOST_RULE_TEXT:,} characters in all")


def read_stream(stream: BinaryIO, limit: int = LARGEST_FILE) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(limit)
    return data


def read_file(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, limit)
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
    """UTF-8, UTF-16 or a Windows code page, told apart by the detector that Firefox uses."""
    from disarm import DisarmError, decode_to_utf8

    try:
        return decode_to_utf8(data, strict=True)[0]
    except DisarmError:
        raise Refused("it is not text, or some of its letters are damaged") from None


def as_typed(text: str) -> str:
    """With the line ends and no-break spaces that TOML would refuse made ordinary."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
