"""Copies that rescue a game: when its save is lost in play, and when the save is damaged."""

from contextlib import ExitStack, suppress
from pathlib import Path

from core.errors import Refused
from core.text import printable
from saves import files
from saves.journal import disk
from saves.journal.errors import Damaged, TooNew
from saves.journal.reader import Reader

_MARK = "-rescue"
_LONGEST_STEM = 50  # This leaves room in a file name, even at four bytes a character.
_LOCK_WAIT = 1.0


def is_rescue(save: Path) -> bool:
    return save.stem.rstrip("-0123456789").endswith(_MARK)


def write(save: Path, game: bytes) -> Path:
    """Writes beside the save, or failing that in the home folder."""
    stem = save.stem[:_LONGEST_STEM] + _MARK
    # A folder that has gone may have been on a drive that has gone, so it is not made again.
    with suppress(Refused, OSError):
        if save.parent.is_dir():
            return _write_once(save.parent, stem, game)
    return _write_once(files.home(), stem, game)


def _write_once(folder: Path, stem: str, game: bytes) -> Path:
    """Every screen on a game notices the same loss, and one rescue serves them all."""
    with ExitStack() as held:
        # Without the lock, the worst that can happen is a second copy.
        with suppress(Refused, OSError):
            held.enter_context(disk.locked(held.enter_context(disk.opened(folder)), _LOCK_WAIT))
        for path in files.numbered(folder, stem, files.SAVE_SUFFIX):
            try:
                files.write_new(path, game)
                break
            except files.Exists:
                if _begins_with(path, game):
                    break
    return path


def _begins_with(path: Path, game: bytes) -> bool:
    try:
        with disk.opened(path) as descriptor:
            return b"".join(disk.chunks(descriptor, 0, len(game))) == game
    except OSError:
        return False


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
