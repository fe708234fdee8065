"""The `club` commands: the organiser's, and the one that sshd runs for a member."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.army.model import Army
from core.errors import Refused
from core.text import plural
from tui.cli import console
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.club.folder import Club

_folder = click.argument("folder", type=FILE)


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
    from tui.cli.seat import serve

    serve(Member(_club(folder), name))
