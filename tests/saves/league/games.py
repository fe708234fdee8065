"""Short games with chosen players, scores and dates, and a club to keep them in."""

import json
import os
import pwd
import zlib
from datetime import datetime
from itertools import count

import msgspec
from msgspec.structs import replace

from core.controller.grammar import parse
from core.game.events import Settings, Setup
from saves.club.folder import Club, Register
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat
from tests.support import armies

_TICKS = count()


def enter(save, *commands, when=None):
    """`when` is a local time as text, or seconds. No two entries have the same time."""
    opened = Journal.open(save)
    if isinstance(when, str):
        when = datetime.fromisoformat(when).timestamp()
    clock = {"clock": lambda: when + next(_TICKS) % 10_000 / 1000} if when else {}
    for command in commands:
        Seat(opened, "north", **clock).run(parse(command))
    opened.close()
    return save


def scoring(first, second):
    return [f"vp {side} {vp} raid" for side, vp in zip("ab", (first, second), strict=True) if vp]


def begin(save, first="", second="", factions=("tyranids", "imperial guard")):
    """Each side's players are one text, with commas between them."""
    players = tuple(tuple(filter(None, side.split(","))) for side in (first, second))
    both = tuple(replace(army, faction=name) for army, name in zip(armies(), factions, strict=True))
    return journal.create(Setup(both, Settings(target=5), players=players), save)


def finished(save, first, second, score=(9, 4), when="2020-03-05 21:00", **more):
    return enter(begin(save, first, second, **more), *scoring(*score), "goto end", when=when)


def as_format_2(save):
    return as_format(save, 2)


def as_format(save, version):
    """Writes the save again as an earlier release would have, from format 2 on."""
    header, *lines = map(json.loads, save.read_bytes().splitlines())
    header["version"], later_fields = version, ["result_scores", "allies", "cards", "uncredited"]
    if version == 2:
        header["setup"].pop("players", None)
        later_fields += ["players", "factions", "ended"]
    written = [msgspec.json.encode(header) + b"\n"]
    checksum = zlib.crc32(written[0])
    for line in lines:
        for field in later_fields:
            line["summary"].pop(field, None)
        line["format"], line["summary"]["checksum"] = version, checksum
        written.append(msgspec.json.encode(line) + b"\n")
        checksum = zlib.crc32(written[-1], checksum)
    save.write_bytes(b"".join(written))
    return save


def new_club(folder, *members):
    """Its members have no keys, which only sshd would want."""
    account = pwd.getpwuid(os.geteuid()).pw_name
    for name in ("armies", "games", "uploads", "seats"):
        (folder / name).mkdir(parents=True)
    register = Register(account, {name: [] for name in members})
    (folder / "club.json").write_bytes(msgspec.json.encode(register))
    return Club(folder)
