"""Keeps what members make, such as sealed orders, from the machine's other accounts."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.text import either
from saves.club.findings import Finding, sudo

if TYPE_CHECKING:
    from saves.club.access import Account

PRIVATE = 0o700
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@contextmanager
def private_files() -> Iterator[None]:
    """What is made within the block is private, even in a folder that an older release made."""
    before = os.umask(_OTHERS)
    try:
        yield
    finally:
        os.umask(before)


def check_privacy(user: "Account", members_folders: Iterable[Path]) -> Iterator[Finding]:
    paths = [path for path in members_folders if _is_open(path)]
    # A rescue or a crash report goes here when the club's own folder cannot take it.
    spare = Path(user.pw_dir, ".local/share/endphase")
    if all(map(_is_open, (spare, *spare.parents))):
        paths.append(spare)
    if paths:
        yield Finding(
            "Fault",
            f"other accounts on this machine can read what is in {either(map(str, paths), 'and')}",
            sudo("chmod", "-R", "go-rwx", *paths),
        )


def _is_open(folder: Path) -> bool:
    with suppress(OSError):
        return bool(folder.stat().st_mode & _OTHERS)
    return False
