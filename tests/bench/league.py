"""A league of 500 games, and the hall's screen beside them: python -m tests.bench.league

Each game has 600 commands with the bundled armies. The screens are the command that sshd would
run, on a pty, so the figures leave out SSH and the network.
"""

import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from core.errors import Refused
from saves.club.member import Member
from saves.journal import format
from saves.journal.file import Journal
from tests.bench.support import (
    Verdicts,
    as_format_1,
    compile_sources,
    long_game,
    processor_seconds,
    resident_mib,
)
from tests.saves.league.games import as_format_2, begin, enter, new_club
from tests.support import PROGRAM
from tests.tui.pty import Terminal

GAMES = 500
COMMANDS = 600
TABLES = 20
IDLE = 40
DAY = 24 * 60 * 60
NAMES = [f"player{number}" for number in range(30)]


def fill(games, scratch, chance):
    """One long game is given other players and another ending each time."""
    model = long_game(scratch / "model", COMMANDS)
    enter(model, "goto end")
    with suppress(Refused):
        while True:
            enter(model, "regen")
    history = Journal.open(model).history
    assert history.game.won_in_turn is None
    body = model.read_bytes().partition(b"\n")[2]
    for number in range(1, GAMES + 1):
        players = tuple((name,) for name in chance.sample(NAMES, 2))
        save = games / f"{number}.endphase"
        setup = replace(history.setup, seed=number, players=players)
        save.write_bytes(format.encode_header(setup) + body)
        ending = f"vp {chance.choice('ab')} {chance.randint(100, 120)} raid"
        enter(save, ending, when=time.time() - number * DAY)


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_command(verdicts, what, folder, form, limit=2):
    start, used = time.perf_counter(), children_seconds()
    done = subprocess.run([*PROGRAM, "league", folder, *form], capture_output=True, check=True)
    beside = f"{children_seconds() - used:.2f} s of CPU"
    verdicts.report(what, time.perf_counter() - start, limit, "s", beside)
    if "--json" in form:
        assert json.loads(done.stdout)["finished"] == GAMES


def until(terminal, text, since=0):
    """Seconds until the text is sent."""
    start = time.perf_counter()
    while text.encode() not in terminal.raw[since:]:
        assert terminal.read(20), bytes(terminal.raw[-2000:])
    return time.perf_counter() - start


def after(terminal, action, text):
    terminal.drain(0.05)
    seen = len(terminal.raw)
    action()
    return until(terminal, text, seen)


def time_lobby(verdicts, club):
    with Terminal("club", "seat", club.folder, "tv", size=(120, 40), emulate=False) as terminal:
        until(terminal, "help")
        terminal.drain(1)
        start = time.perf_counter()
        after(terminal, lambda: terminal.send("l"), "Reading")
        seen = len(terminal.raw)
        terminal.send("\t")
        key = until(terminal, "[Factions]", seen)
        until(terminal, f"{GAMES} finished")
        verdicts.report("the lobby's league, all read after", time.perf_counter() - start, 2, "s")
        verdicts.report("a key meanwhile", key * 1000, 100, "ms")


def time_hall(verdicts, club, chance):
    games = club.folder / "games"
    live = [enter(begin(games / f"{GAMES + n}.endphase"), "next") for n in range(1, TABLES + 1)]
    Member(club, "tv").enter_hall()
    with Terminal("club", "seat", club.folder, "tv", size=(240, 67), emulate=False) as terminal:
        until(terminal, "Standings")

        def delay(save, command, text):
            time.sleep(chance.uniform(0, 0.3))
            return after(terminal, lambda: enter(save, command), text)

        delays = [delay(save, "next", "First Fire") for save in live]
        beside = f"median {median(delays) * 1000:.0f}"
        verdicts.report("hall: an entry shows after, worst", max(delays) * 1000, 1000, "ms", beside)
        terminal.drain(3)
        seen, used = len(terminal.raw), processor_seconds(terminal.process.pid)
        time.sleep(IDLE)
        share = (processor_seconds(terminal.process.pid) - used) / IDLE * 100
        terminal.drain(0)
        verdicts.report(f"hall: bytes sent in {IDLE} idle seconds", len(terminal.raw) - seen, 0)
        verdicts.report("hall: idle share of a core", share, 1.5, "%")
        verdicts.report("hall: memory", resident_mib(terminal.process.pid), 55, "MiB")
        delays = []
        for count, number in enumerate(chance.sample(range(1, GAMES + 1), 5), TABLES + 1):
            terminal.drain(0.5)
            delays.append(delay(games / f"{number}.endphase", "undo", f"{count} TABLES"))
        verdicts.report("hall: an old game reopens after, worst", max(delays) * 1000, 1000, "ms")


def main():
    verdicts, chance = Verdicts(), random.Random(1)
    compile_sources()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        club = new_club(scratch / "club", "tv")
        fill(club.folder / "games", scratch, chance)
        for form in (["--json"], ["--csv"], ["--html"], []):
            time_command(verdicts, f"{GAMES} games, {''.join(form) or 'text'}", club.folder, form)
            form = ["--units", *form]
            time_command(verdicts, f"{GAMES} games, {' '.join(form)}", club.folder, form)
        older = shutil.copytree(club.folder / "games", scratch / "older")
        for save in older.iterdir():
            as_format_2(save)
        time_command(verdicts, f"{GAMES} games in format 2", older, ["--json"])
        time_command(verdicts, f"{GAMES} games in format 2, --units", older, ["--units", "--json"])
        for save in older.iterdir():
            as_format_1(save, save)
        time_command(verdicts, f"{GAMES} games in format 1", older, ["--json"])
        time_command(verdicts, f"{GAMES} games in format 1, --units", older, ["--units", "--json"])
        time_lobby(verdicts, club)
        time_hall(verdicts, club, chance)
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
