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
from tui.cli import console
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.club.findings import Finding
    from saves.club.folder import Club

_ACCOUNT = "endphase"
_folder = click.argument("folder", type=FILE)


def _club(folder: Path) -> Club:
    from saves.club.folder import Club

    return Club(folder)


def _lines(findings: Iterable[Finding]) -> Iterable[str]:
    for finding in findings:
        yield f"{finding.kind}: {finding.cause}."
        yield f"  {'To check' if finding.kind == 'Not checked' else 'To mend'}: {finding.cure}"


@click.group()
def club() -> None:
    """Run a club night over SSH."""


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
@click.option("--config", type=FILE, help="sshd's configuration, if it is not the usual file.")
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
    """List the members."""
    register = _club(folder).register()
    console.say(f"{name}: {plural(len(keys), 'key')}" for name, keys in register.members.items())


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
    from saves.club.member import Member
    from saves.club.privacy import private_files
    from tui.cli.seat import serve

    # The terminal's driver ends the seat if this connection goes silent.
    os.environ["ENDPHASE_CLUB_LINK"] = os.environ.get("SSH_CONNECTION", "")
    with private_files():
        serve(Member(_club(folder), name))
