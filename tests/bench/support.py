"""What the benchmarks share: long games, a process's costs, and printing."""

import compileall
import json
import os
import platform
import random
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from core.controller.grammar import parse
from core.errors import Refused
from core.game.events import Setup
from saves.armies.load import demo_setup
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat


def long_game(path, commands, scale=1):
    """The bundled armies, `scale` times over, after so many commands. Ends in First Fire."""
    demo = demo_setup(seed=1)
    armies = tuple(replace(army, cards=army.cards * scale) for army in demo.armies)
    seat = Seat(Journal.open(journal.create(Setup(armies, demo.settings, 1), path)), "bench")
    history, chance = seat.journal.history, random.Random(1)
    cards = list(history.game.cards)
    forms = ["shoot {} shots 3 hit 4 tsm -1", "wound {}", "fight {} {}", "revive {}", "revive {}"]
    forms += ["order {} advance", "regen", "next"]
    while len(history.entries) < commands - 3:
        with suppress(Refused):
            seat.run(parse(chance.choice(forms).format(*chance.sample(cards, 2))))
    for text in ("set phase first-fire", "set a1 markers 0", "set a1 wounds 12"):
        seat.run(parse(text))
    seat.journal.close()
    return path


def as_format_1(save, path):
    """The same game as release 1.0 would have written it."""
    header, *lines = map(json.loads, save.read_bytes().splitlines())
    header["version"] = 1
    del header["setup"]["usual_target"]
    for line in lines:
        del line["format"], line["summary"]
    path.write_bytes(b"".join(msgspec.json.encode(each) + b"\n" for each in (header, *lines)))
    return path


def compile_sources():
    """An installed copy has bytecode, and so have its libraries. A checkout may have none."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for package in ("core", "saves", "tui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)


def first_frame(terminal):
    while b"help" not in terminal.raw:
        assert terminal.read(20), terminal.raw[-500:]


def resident_mib(pid):
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
    )


def processor_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def machine():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    name = next(
        (line.split(": ")[1] for line in lines if line.lower().startswith("model name")), ""
    )
    return (
        f"{name or platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    )


class Verdicts:
    def __init__(self):
        self.missed = 0
        print(machine())

    def report(self, what, value, limit, unit="", beside=""):
        self.missed += value > limit
        verdict = "MISSED" if value > limit else "ok"
        print(f"{what:<46}{value:9.2f} {unit:<4} limit {limit:<6g}{verdict:<7}{beside}")
