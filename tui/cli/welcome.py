"""What a visitor meets at the door: two plain questions, which any phone's SSH app can show.

Until the code is right, the key is anybody's, and nothing else of the program is within its reach.
"""

import os
import shutil
import signal
import sys
import textwrap
from collections.abc import Callable
from typing import TypeVar

from core.errors import Refused
from core.text import printable
from saves.club.door import CLOSED, Door
from saves.club.folder import Club
from tui.cli import console, streams

T = TypeVar("T")

PATIENCE = 300  # A stranger may hold the connection for so many seconds.
_A_MEMBER = "A member? Your SSH app offered a key that the club lacks: connect with the right one."


def name_at_the_door(club: Club, key: str) -> str:
    door = Door(club)
    if name := door.name_of(key):
        return name
    if not door.open_invitations():
        raise Refused(CLOSED)
    if os.environ.get("SSH_ORIGINAL_COMMAND", "").strip():
        raise Refused(f"connect with no command, and give your invitation's code. {_A_MEMBER}")
    streams.need_terminal("connect with 'ssh -t'")

    def checked(code: str) -> str:
        door.check_code(code)
        return code

    signal.alarm(PATIENCE)
    _say(f"Welcome to {club.books.name or 'the club'}.", "", _A_MEMBER, "")
    code = _ask(door, "The code on your invitation: ", checked)
    if door.earlier_name(key):
        name = door.admit(code, key, "")
    else:
        name = _ask(door, "Your name: ", lambda typed: door.admit(code, key, typed), code)
    signal.alarm(0)
    return name


def _say(*texts: str) -> None:
    width = max(20, shutil.get_terminal_size().columns - 1)
    console.say(line for text in texts for line in textwrap.wrap(text, width) or [""])


def _ask(door: Door, question: str, accept: Callable[[str], T], code: str = "") -> T:
    """It goes on asking while there is an invitation to use."""
    while True:
        console.document(question)
        if not (line := sys.stdin.buffer.readline(1000)):
            raise Refused("nothing was entered")
        try:
            return accept(line.decode(errors="ignore").strip())
        except Refused as refusal:
            if not door.is_open(code):
                raise
            text = printable(str(refusal))
            _say(f"{text[:1].upper()}{text[1:]}.")
