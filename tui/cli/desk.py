"""The organiser's desk, as `club` commands. The lobby has the same for named organisers."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.text import plural
from tui.cli import console
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.club.desk import Desk
    from saves.club.door import Role
    from saves.club.folder import Club

_folder = click.argument("folder", type=FILE)
_number = click.argument("number", type=click.IntRange(1, 999_999_999), metavar="N")
_winner = click.option(
    "--winner", default="", metavar="a|b|draw", help="Who won, if it is not the higher score."
)


def _at_the_desk(folder: Path, deed: Callable[[Desk], str]) -> None:
    from saves.club.desk import Desk
    from saves.club.folder import Club

    club = Club(folder)
    with club.as_members():
        said = deed(Desk(club))
    console.say([said])
    club.catch_up()


def print_invitation(club: Club, role: Role, minutes: int = 0, in_hall: bool = False) -> None:
    from saves.club.door import USUAL_MINUTES, Door

    door = Door(club)
    with club.as_members():
        made = door.invite("the shell", role, minutes or USUAL_MINUTES, in_hall)
    until = time.strftime("%H:%M", time.localtime(made.ends))
    console.say([f"Connect, with any key: {door.directions()}", f"Give the code: {made.spaced}"])
    console.say([f"It lets in one {role}, until {until}."])


@click.command()
@_folder
@click.option(
    "--as", "role", type=click.Choice(["guest", "member", "organiser"]), default="guest",
    help="What it makes of whoever uses it.  [default: guest]",
)  # fmt: skip
@click.option(
    "--minutes", type=click.IntRange(1, 24 * 60), help="How long it lasts.  [default: 15]"
)
@click.option("--hall", is_flag=True, help="Show it on the hall's screen.")
@click.option("--withdraw", is_flag=True, help="Make none, and close all that are open.")
@click.option("--config", type=FILE, help="sshd's configuration, if it is not the usual file.")
def invite(
    folder: Path, role: Role, minutes: int | None, hall: bool, withdraw: bool, config: Path | None
) -> None:
    """Make a code that lets one visitor in, with no key on file."""
    from saves.club.door import Door
    from saves.club.folder import Club

    club = Club(folder)
    if withdraw:
        with club.as_members():
            console.say([f"Withdrew {plural(Door(club).withdraw(), 'invitation')}."])
    else:
        print_invitation(club, role, minutes or 0, hall)
        if doubt := Door(club).doubt(config):
            console.say([f"Warning: {doubt}."], err=True)


@click.command()
@_folder
@click.argument("name")
def admit(folder: Path, name: str) -> None:
    """Make a guest a member, with the key that they came with."""
    _at_the_desk(folder, lambda desk: desk.admit(name))


@click.command("send-home")
@_folder
@click.argument("name")
def send_home(folder: Path, name: str) -> None:
    """End a guest's night now. Their games stay."""
    _at_the_desk(folder, lambda desk: desk.send_home(name))


@click.command()
@_folder
@_number
def void(folder: Path, number: int) -> None:
    """Take a game out of the lobby, the hall and the league. Its save stays."""
    _at_the_desk(folder, lambda desk: desk.void(number))


@click.command()
@_folder
@_number
def unvoid(folder: Path, number: int) -> None:
    """Bring a void game back."""
    _at_the_desk(folder, lambda desk: desk.unvoid(number))


@click.command()
@_folder
@_number
@click.argument("score")
@_winner
@click.option("--a", "first", default="", metavar="NAMES", help="Side A's players, with commas.")
@click.option("--b", "second", default="", metavar="NAMES", help="Side B's players.")
def result(folder: Path, number: int, score: str, winner: str, first: str, second: str) -> None:
    """Correct a game's result. SCORE is A's VP and B's, as in 35:20, or 'played' to go back."""
    from core.game.seating import read_names
    from saves.club.desk import read_result

    if score.casefold() == "played":
        _at_the_desk(folder, lambda desk: desk.lift(number))
    else:
        ruled, named = read_result(score, winner), (read_names(first), read_names(second))
        _at_the_desk(folder, lambda desk: desk.correct(number, ruled, named))


@click.command()
@_folder
@click.argument("first", metavar="PLAYERS")
@click.argument("second", metavar="PLAYERS")
@click.argument("score")
@_winner
@click.option("--factions", nargs=2, default=("", ""), metavar="A B", help="What each side played.")
@click.option("--date", "day", metavar="DAY", help="As in 2026-09-30.  [default: today]")
def record(
    folder: Path,
    first: str,
    second: str,
    score: str,
    winner: str,
    factions: tuple[str, str],
    day: str | None,
) -> None:
    """Record a game that was played on paper: each side's players, with commas, and the score."""
    from core.game.seating import read_names
    from saves.club.desk import read_result
    from saves.league.period import read_day

    named, ruled = (read_names(first), read_names(second)), read_result(score, winner)
    played = read_day(day) if day else None
    _at_the_desk(folder, lambda desk: desk.record_paper(named, ruled, factions, played))


@click.command("rename-member")
@_folder
@click.argument("old")
@click.argument("new")
def rename_member(folder: Path, old: str, new: str) -> None:
    """Rename any player, in the league too. If NEW is here already, the two become one."""
    _at_the_desk(folder, lambda desk: desk.rename(old, new))


@click.command()
@_folder
@click.argument("where", type=click.Choice(["in", "out"]))
def guests(folder: Path, where: str) -> None:
    """Have guests in the league, or leave them out."""
    _at_the_desk(folder, lambda desk: desk.count_guests(where == "in"))


@click.command()
@_folder
@click.argument("text", metavar="NAME")
def name(folder: Path, text: str) -> None:
    """Name the club."""
    _at_the_desk(folder, lambda desk: desk.name_club(text))


@click.command()
@_folder
@click.argument("text", metavar="NAME")
@click.argument("first", metavar="[FROM]", required=False)
@click.option("--remove", is_flag=True, help="Forget that season. Its games stay.")
def season(folder: Path, text: str, first: str | None, remove: bool) -> None:
    """Name a season, which runs from that day, or from today, until the next begins."""
    from datetime import date

    from saves.league.period import read_period

    day = read_period(first, None).first or date.today()
    _at_the_desk(
        folder, lambda desk: desk.drop_season(text) if remove else desk.begin_season(text, day)
    )


@click.command()
@_folder
def log(folder: Path) -> None:
    """List what has been done at the desk, and by whom."""
    from saves.club.folder import Club

    club = Club(folder)
    with club.as_members():
        console.say(each.line for each in club.stored_books.get().log)


COMMANDS = [
    invite,
    admit,
    send_home,
    void,
    unvoid,
    result,
    record,
    rename_member,
    guests,
    name,
    season,
    log,
]
