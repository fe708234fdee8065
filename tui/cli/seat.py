"""What sshd runs for a member: the lobby, or one of a few requests."""

import os
import re
import sys

from core.army.model import Army
from core.errors import Refused
from core.text import plural
from saves.club.member import Member
from tui.cli import console, crash

# All that a member can ask for. A request is matched whole, and never given to a shell.
_REQUESTS = re.compile(r"(upload|games)|(save|report) ([0-9]{1,9})(?: (md|html|csv))?")


def serve(member: Member) -> None:
    try:
        _serve(member, os.environ.get("SSH_ORIGINAL_COMMAND", "").strip())
    except (Refused, OSError):
        raise
    except Exception as error:
        raise crash.report(error, member.crash_folder) from None


def _serve(member: Member, request: str) -> None:
    if request:
        _answer(member, request)
        return
    console.need_terminal("connect with 'ssh -t'")
    from tui.cli import launch

    launch.lobby(member)


def _answer(member: Member, request: str) -> None:
    from saves.journal.file import Journal

    found = _REQUESTS.fullmatch(request)
    if not found:
        raise Refused("the club answers only to: upload, games, save N, report N [md|html|csv]")
    if found[1] == "upload":
        _upload(member)
    elif found[1] == "games":
        console.say(
            f"{table.number}  {table.title}  {table.state}  {table.people}"
            for table in member.tables()
        )
    elif found[2] == "save":
        console.document(member.save(int(found[3])).read_bytes())
    else:
        from saves.report.render import render

        console.document(render(Journal.open(member.save(int(found[3]))).history, found[4] or "md"))


def _upload(member: Member) -> None:
    from saves.armies import limits, load

    if sys.stdin.isatty():
        raise Refused("send the file on standard input, as in: ssh HOST upload < army.ros")
    army = load.open_bytes(limits.read_stream(sys.stdin.buffer), f"{member.name}'s army")
    if not isinstance(army, Army):
        raise Refused("that is a catalogue, which only the organiser can add")
    member.keep_army(army)
    console.warn(army)
    console.say([f"{army.name} ({plural(len(army.cards), 'card')}) is ready for a new game."])
