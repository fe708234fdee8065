"""What the club's tests share."""

import base64
import json
import zlib

from msgspec.structs import replace

from core.controller.grammar import parse
from saves.club.member import Member
from tests.support import run, setup


def key_of(name):
    """A sound public key that nobody has the other half of."""
    blob = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + zlib.crc32(name.encode()).to_bytes(32)
    return f"ssh-ed25519 {base64.b64encode(blob).decode()}"


def enrol(club, *names):
    for name in names:
        club.add_member(name, key_of(name))
    return [Member(club, name) for name in names]


def do(member, number, *commands):
    seat = member.seat(number)
    entries = [seat.run(parse(command)) for command in commands]
    seat.journal.close()
    return entries[-1]


def game_between(first, second, *commands):
    """The first member gives the commands."""
    number = first.new_game(replace(setup(), players=((first.name,), ()), seals_once_seated=True))
    second.join(number, 1)
    if commands:
        do(first, number, *commands)
    return number


def won_by(winner, loser):
    number = game_between(winner, loser, "vp a 7 the bridge")
    do(loser, number, "concede b")
    return number


def organise(club, command, *words):
    result = run("club", command, club.folder, *words)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def league(club, *flags):
    return json.loads(run("league", club.folder, "--json", *flags).stdout)


def points(club, *flags):
    return {row["name"]: row["points"] for row in league(club, *flags)["players"]}
