"""What sshd runs for a member: the lobby, or one of a few requests."""

import os
import re
import sys
from contextlib import closing

from msgspec.structs import replace

from core.army.model import Army
from core.errors import Refused
from core.text import person, plural, tidy
from saves.club.member import Member
from tui.cli import console, crash, streams

# All that a member can ask for. A request is matched whole, and never given to a shell.
_REQUESTS = re.compile(r"(upload|games|armies)|(save|report) ([0-9]{1,9})(?: (md|html|csv))?")
_DO = re.compile(r"do\s+([0-9]{1,9})\s+(.+)", re.DOTALL)
_ARMY = re.compile(r"(army|sheet)\s+(.{1,300})")
_LEAGUE = re.compile(
    r"league( units)?(?: (text|json|csv|html))?"
    r"(?: ([0-9-]{4,10})(?: ([0-9-]{4,10}))?| season (.{1,100}))?"
)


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
    streams.need_terminal("connect with 'ssh -t'")
    from tui.cli import launch

    launch.lobby(member)


def _answer(member: Member, request: str) -> None:
    if found := _LEAGUE.fullmatch(request):
        _league(member, bool(found[1]), found[2] or "text", found[3], found[4], found[5])
        return
    if found := _ARMY.fullmatch(request):
        _army(member, found[2], as_sheet=found[1] == "sheet")
        return
    if found := _DO.fullmatch(request):
        _do(member, int(found[1]), found[2])
        return
    found = _REQUESTS.fullmatch(request)
    if not found:
        raise Refused(
            "the club answers only to: upload, armies, army NAME, sheet NAME, games, "
            "do N COMMAND, save N, report N [md|html|csv], "
            "league [units] [text|json|csv|html] [FROM [TO] | season NAME], "
            "with dates such as 2026-09-30"
        )
    if found[1] == "upload":
        _upload(member)
    elif found[1] == "armies":
        _armies(member)
    elif found[1] == "games":
        console.say(
            f"{table.number}  {table.title}  {table.state}  {table.people}"
            + ("  (names you, but you never sat there)" if member.only_named_in(table) else "")
            for table in member.tables()
        )
    elif found[2] == "save":
        console.document(member.copy_of_save(int(found[3])))
    else:
        from saves.exports.report.formats import render

        console.document(render(member.history(int(found[3])), found[4] or "md"))


def _do(member: Member, number: int, text: str) -> None:
    from core.controller.commands.tokens import unquoted
    from core.controller.grammar import parse
    from core.game.history import log_lines

    # SSH passes on any quotation marks that the member's own shell has left.
    command = parse(unquoted(text))
    if _takes_own_name_off(member, number, command) and not member.took_part(number):
        entry = member.strike_out(number)
    else:
        member.take_kept_place(number)
        seat = member.seat(number)
        with closing(seat.journal):
            entry = seat.run(command)
    console.say(log_lines(replace(entry, seat=member.name)))


def _takes_own_name_off(member: Member, number: int, command: object) -> bool:
    from core.controller.commands import Set
    from core.game.lookup import side_named

    if not isinstance(command, Set) or person(command.change) != person(
        f"players without {member.name}"
    ):
        return False
    game = member.history(number).game
    side = side_named(game, command.subject)
    return side is not None and side is game.side_of(member.name_in(number))


def _league(
    member: Member, units: bool, form: str, first: str | None, last: str | None, name: str | None
) -> None:
    from core.controller.commands.tokens import unquoted
    from saves.club.season import Season
    from saves.league.period import read_period
    from tui.cli.league import print_league

    period, season = read_period(first, last), Season(member.club.folder, with_cards=units)
    if name:
        period = member.club.books.season_named(unquoted(name))
    season.finish()
    print_league(season.league(period), form, units)


def _armies(member: Member) -> None:
    from saves.club import shelf

    own = shelf.own_armies(member)
    for place, (army, kept) in enumerate(own, 1):
        facts = [army.faction, f"{tidy(army.points)} points", plural(len(army.cards), "card")]
        console.say([f"{place}  {army.name}  {', '.join(filter(None, facts))}  {kept}"])
    if not own:
        console.say(["You have no armies here. Send one with: ssh HOST upload < FILE"], err=True)


def _army(member: Member, name: str, as_sheet: bool) -> None:
    from core.controller.commands.tokens import unquoted
    from saves.armies.toml import toml_writer
    from saves.club import shelf
    from tui.cli import army_reports

    army = shelf.army_named(member, unquoted(name))
    console.document(army_reports.sheet_of(army) if as_sheet else toml_writer.write(army))


def _upload(member: Member) -> None:
    from saves import files
    from saves.armies import load

    if sys.stdin.isatty():
        raise Refused("send the file on standard input, as in: ssh HOST upload < army.ros")
    data, catalogues = files.read_stream(sys.stdin.buffer), member.club.catalogue_folder
    army = load.open_bytes(data, f"{member.name}'s army", catalogues=catalogues)
    if not isinstance(army, Army):
        raise Refused("that is a catalogue, which only the organiser can add")
    member.keep_army(army)
    console.warn(army)
    console.say([f"{army.name} ({plural(len(army.cards), 'card')}) is ready for a new game."])
