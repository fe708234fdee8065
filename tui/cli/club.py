"""The `club` commands: the organiser's, and the one that sshd runs for a member."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.army.model import Army
from core.errors import Refused
from core.text import plural
from tui.cli import console, crash
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.club.folder import Club
    from saves.club.member import Member

_folder = click.argument("folder", type=FILE)

# All that a member can ask for. A request is matched whole, and never given to a shell.
_REQUESTS = re.compile(r"(upload|games)|(save|report) ([0-9]{1,9})(?: (md|html|csv))?")


def _club(folder: Path) -> Club:
    from saves.club.folder import Club

    return Club(folder)


@click.group()
def club() -> None:
    """Run a club night over SSH."""


@club.command()
@_folder
@click.option("--account", default="endphase", show_default=True, help="The members' account.")
def init(folder: Path, account: str) -> None:
    """Make a club folder, and print the sshd configuration for it."""
    from saves.club.folder import Club

    made = Club.create(folder, account)
    console.say([f"Made {made.folder}. This goes into sshd's configuration:"], err=True)
    console.document(made.sshd_config())


@club.command()
@_folder
def sshd(folder: Path) -> None:
    """Print the sshd configuration."""
    console.document(_club(folder).sshd_config())


@club.command("add-member")
@_folder
@click.argument("name")
@click.argument("key", type=FILE)
def add_member(folder: Path, name: str, key: Path) -> None:
    """Add a member, or another key. KEY is a .pub file, or - for standard input."""
    from saves.armies import limits

    try:
        data = limits.read_stream(sys.stdin.buffer) if str(key) == "-" else limits.read_file(key)
    except Refused as error:
        raise Refused(f"{key}: {error}") from None
    keys = _club(folder).add_member(name, limits.decode(data))
    console.say([f"{name} is a member, with {plural(keys, 'key')}."])


@club.command("remove-member")
@_folder
@click.argument("name")
def remove_member(folder: Path, name: str) -> None:
    """Remove a member and all their keys. Their games stay."""
    _club(folder).remove_member(name)
    console.say([f"{name} is no longer a member."])


@club.command()
@_folder
def members(folder: Path) -> None:
    """List the members."""
    register = _club(folder).register()
    console.say(f"{name}: {plural(len(keys), 'key')}" for name, keys in register.members.items())


@club.command("add-army")
@_folder
@click.argument("files", nargs=-1, required=True, type=FILE)
def add_army(folder: Path, files: tuple[Path, ...]) -> None:
    """Add armies or catalogues that every member can pick."""
    for file in files:
        added = _club(folder).add_army(file)
        if isinstance(added, Army):
            console.warn(added)
        console.say([f"Added {added.name}."])


@club.command(hidden=True)
@_folder
@click.argument("name")
def seat(folder: Path, name: str) -> None:
    """What a member's key runs."""
    from saves.club.member import Member

    member = Member(_club(folder), name)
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
