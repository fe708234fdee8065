"""Copies the readable part of a save to a new file."""

from pathlib import Path

from core.text import printable
from saves import files
from saves.journal import disk
from saves.journal.errors import Damaged, TooNew
from saves.journal.reader import Reader


def repair(path: Path, output: Path | None = None) -> tuple[Path, int, str]:
    """Gives the new file, its number of entries, and what was wrong."""
    reader = Reader(printable(str(path)))
    try:
        with disk.opened(path) as descriptor:
            trouble = _read_what_can_be(reader, descriptor)
            readable = b"".join(disk.chunks(descriptor, 0, reader.understood.size))
    except OSError as error:
        raise files.problem(path, error) from None
    if reader.lacks_newline:
        readable += b"\n"
    if output is None:
        output = files.write_numbered(path.parent, f"{path.stem}-repaired", path.suffix, readable)
    else:
        files.write_new(output, readable)
    return output, len(reader.history.entries), trouble


def _read_what_can_be(reader: Reader, descriptor: int) -> str:
    try:
        reader.read(descriptor)
    except Damaged as damage:
        return f"{damage.fault}."
    except TooNew as newer:
        if not reader.understood.size:
            raise
        return f"{newer}. The copy stops before that line."
    return reader.notice
