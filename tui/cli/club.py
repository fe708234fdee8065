"""The `club` commands: the organiser's, and the one that sshd runs for a member."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.army.model import Army
from core.errors import Refused
from core.text import plural
from tui.cli import console, desk
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.club.findings import Finding
    from saves.club.folder import Club

_ACCOUNT = "endphase"
_folder = click.argument("folder", type=FILE)
_config = click.option(
    "--config", type=FILE, help="sshd's configuration, if it is not the usual file."
)


def _club(folder: Path) -> Club:
    from saves.club.folder import Club

    return Club(folder)


def _lines(findings: Iterable[Finding]) -> Iterable[str]:
    for finding in findings:
        yield f"{finding.kind}: {finding.cause}."
        yield f"  {'To check' if finding.kind == 'Not checked' else 'To mend'}: {finding.cure}"


@click.group(commands=desk.COMMANDS)
def club() -> None:
    """Run a club night over SSH."""


@club.command()
@_folder
@click.option("--account", help=f"The members' account.  [default: {_ACCOUNT}]")
@_config
def setup(folder: Path, account: str | None, config: Path | None) -> None:
    """Make the account and the club, and configure sshd. It is safe to repeat."""
    from saves.club import machine
    from saves.club.check import check_club

    found = _club(folder)
    usual = found.register().account if os.path.exists(found.register_file) else _ACCOUNT
    console.say(machine.set_up(found, account or usual, config))
    faults = [each for each in check_club(found, config) if each.kind == "Fault"]
    console.say(_lines(faults))
    if faults:
        raise click.exceptions.Exit(1)
    if not found.register().members:
        console.say(["", "The club has no members. This makes you the first, and its organiser."])
        desk.print_invitation(found, "organiser")
    else:
        console.say(["The club is ready."])


@club.command()
@_folder
@click.argument("file", type=FILE)
def backup(folder: Path, file: Path) -> None:
    """Write the whole club to one new file. Play may go on meanwhile."""
    from saves.club.backup import back_up

    held = back_up(_club(folder), file)
    console.say(
        (f"Warning: {name} is no plain file: left out." for name in held.left_out), err=True
    )
    console.say(
        [f"{file} holds {plural(held.members, 'member')} and {plural(held.games, 'game')}."]
    )


@club.command()
@click.argument("file", type=FILE)
@_folder
@click.option("--account", help="The members' account, if it is not to be the same.")
def restore(file: Path, folder: Path, account: str | None) -> None:
    """Make a club from a backup, in a folder that does not exist yet."""
    from saves.club import backup
    from saves.club.findings import sudo

    held = backup.restore(file, folder, account)
    console.say(
        [f"{folder} has {plural(held.members, 'member')} and {plural(held.games, 'game')}."]
    )
    console.say([f"To let them in: {sudo('endphase', 'club', 'setup', folder)}"])


@club.command()
@_folder
@click.option("--account", help=f"The members' account.  [default: {_ACCOUNT}]")
@click.option("--no-strict-modes", is_flag=True, help="sshd has StrictModes off: take any place.")
def init(folder: Path, account: str | None, no_strict_modes: bool) -> None:
    """Make a club folder, and print the sshd configuration for it. It is safe to repeat."""
    import pwd

    from saves.club.access import distrusted
    from saves.club.account import check_account
    from saves.club.folder import Club
    from saves.club.privacy import check_privacy

    found = Club(folder)
    if os.path.exists(found.register_file):
        news = f"{found.folder} is a club already, and is left as it is"
    else:
        Club.create(folder, account or _ACCOUNT, strict_modes=not no_strict_modes)
        news = f"Made {found.folder}"
    its_account = found.register().account
    with suppress(KeyError):  # An account that has gone is for `check` to find.
        user = pwd.getpwnam(its_account)
        findings = [*check_account(user, None), *check_privacy(user, found.members_folders)]
        if not no_strict_modes:
            findings += distrusted(user, found.folder)
        console.say(_lines(each for each in findings if each.kind != "Not checked"), err=True)
    console.say([f"{news}. This goes into sshd's configuration:"], err=True)
    # It is printed before any refusal, as a pipe may be writing it over the one in use.
    console.document(found.sshd_config())
    if account not in (None, its_account):
        raise Refused(f"this club's account is {its_account}, and 'init' does not change that")


@club.command()
@_folder
def sshd(folder: Path) -> None:
    """Print the sshd configuration."""
    console.document(_club(folder).sshd_config())


@club.command()
@_folder
@_config
def check(folder: Path, config: Path | None) -> None:
    """Find what would keep members out, and say how to mend it. Changes nothing."""
    from saves.club.check import check_club

    findings = check_club(_club(folder), config)
    kinds = [finding.kind for finding in findings]
    faults, unchecked = kinds.count("Fault"), kinds.count("Not checked")
    verdict = f"{plural(faults, 'fault')} found" if faults else "No fault found"
    if unchecked:
        verdict += f", and {plural(unchecked, 'thing')} could not be checked"
    console.say([*_lines(findings), f"{verdict}."])
    console.say(["This cannot see the network, or whether sshd has been reloaded."])
    if faults or unchecked:
        raise click.exceptions.Exit(1)


@club.command()
@_folder
def refresh(folder: Path) -> None:
    """Write authorized_keys again, after the folder or Endphase has moved."""
    found = _club(folder)
    found.refresh()
    console.say([f"Wrote {found.keys_file}."])


@club.command("add-member")
@_folder
@click.argument("name")
@click.argument("key", type=FILE)
def add_member(folder: Path, name: str, key: Path) -> None:
    """Add a member, or another key. KEY is a public key's file, or - for standard input."""
    from saves import files

    try:
        data = files.read_stream(sys.stdin.buffer) if str(key) == "-" else files.read_file(key)
    except Refused as error:
        raise Refused(f"{key}: {error}") from None
    added = _club(folder).add_member(name, files.decode(data))
    console.say((f"Warning: {warning}" for warning in added.warnings), err=True)
    console.say([f"{name} is a member, with {plural(added.keys, 'key')}."])


@club.command("remove-key")
@_folder
@click.argument("name")
@click.argument("number", type=int)
def remove_key(folder: Path, name: str, number: int) -> None:
    """Remove one of a member's keys. They count from 1, in the order they were added."""
    left = _club(folder).remove_key(name, number)
    console.say([f"{name} has {plural(left, 'key')} left."])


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
    """List the members and the guests."""
    found = _club(folder)
    register, tonight = found.register(), found.guests_tonight()
    for name, keys in register.members.items():
        role = ", organiser" if name in register.organisers else ""
        console.say([f"{name}: {plural(len(keys), 'key')}{role}"])
    for guest in found.books.guests:
        console.say([f"{guest.name}: {'a guest tonight' if guest in tonight else 'once a guest'}"])


@club.command()
@_folder
@click.argument("name")
@click.option("--remove", is_flag=True, help="They are a plain member again.")
def organiser(folder: Path, name: str, remove: bool) -> None:
    """Give a member the organiser's desk in the lobby."""
    _club(folder).set_organiser(name, not remove)
    console.say([f"{name} is {'no longer ' if remove else ''}an organiser."])


@club.command("add-army")
@_folder
@click.argument("paths", metavar="FILES...", nargs=-1, required=True, type=FILE)
def add_army(folder: Path, paths: tuple[Path, ...]) -> None:
    """Add armies or catalogues that every member can pick."""
    for file in paths:
        added = _club(folder).add_army(file)
        if isinstance(added, Army):
            console.warn(added)
        console.say([f"Added {added.name}."])


@club.command("add-scenario")
@_folder
@click.argument("paths", metavar="FILES...", nargs=-1, required=True, type=FILE)
def add_scenario(folder: Path, paths: tuple[Path, ...]) -> None:
    """Add scenarios that every member can pick."""
    for file in paths:
        console.say([f"Added {_club(folder).add_scenario(file)}."])


@club.command(hidden=True)
@_folder
@click.argument("name")
def seat(folder: Path, name: str) -> None:
    """What a member's key runs."""
    from urllib.parse import unquote

    from saves.club.member import Member
    from saves.club.privacy import private_files
    from tui.cli.seat import serve

    found, name = _club(folder), unquote(name)
    written = found.written_register()
    with private_files():
        serve(Member(found, name, written.serial if name in written.members else None))


@club.command(hidden=True)
@_folder
@click.argument("key", nargs=2)
def door(folder: Path, key: tuple[str, str]) -> None:
    """What sshd asks about a key that is not on file."""
    from saves.club.door import Door

    if line := Door(_club(folder)).line_for(" ".join(key)):
        console.document(os.fsencode(line + "\n"))


@club.command(hidden=True)
@_folder
@click.argument("key", nargs=2)
def visit(folder: Path, key: tuple[str, str]) -> None:
    """What a key runs that came in by the door."""
    from saves.club.member import Member
    from saves.club.privacy import private_files
    from tui.cli.seat import serve
    from tui.cli.welcome import name_at_the_door

    found = _club(folder)
    with private_files():
        serve(Member(found, name_at_the_door(found, " ".join(key))))
