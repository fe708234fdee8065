"""Ten tables of two players and a watcher, each on a pty: python -m tests.bench.club

Each seat is the command that sshd would run, so the figures leave out SSH and the network. The
players gather with their own armies, and the organiser backs the club up while they play.
"""

import os
import pwd
import random
import select
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from saves.armies.load import demo_setup
from saves.club.folder import Club
from saves.club.gathering import Gathering, TableTerms, open_table
from saves.club.member import Member
from tests.bench.support import (
    Verdicts,
    compile_sources,
    first_frame,
    processor_seconds,
    resident_mib,
)
from tests.saves.club.support import enrol
from tests.support import PROGRAM, saved_commands
from tests.tui.pty import Terminal

TABLES = 10
ROUNDS = 30
IDLE = 20


def seat_members(club, stack):
    tables = {}
    for table in range(TABLES):
        names = [f"{role}{table}" for role in ("host", "guest", "watcher")]
        host, guest, _ = enrol(club, *names)
        opened = open_table(host, TableTerms(settings=demo_setup().settings))
        places = [opened, Gathering(guest, opened.stored.path)]
        for place, army in zip(places, demo_setup().armies, strict=True):
            place.sit()
            place.bring(army)
        for place in places:
            place.set_ready(True)
        number = opened.view().game
        for name in names:
            with Member(club, name).seated(number):
                terminal = stack.enter_context(
                    Terminal("club", "seat", club.folder, name, emulate=False)
                )
            first_frame(terminal)
            tables.setdefault(Member(club, name).save(number), []).append(terminal)
    return tables


def play_round(tables, number, chance):
    """Both players of every table enter at once. Gives each other screen's delay."""
    waiting = []
    for seats in tables.values():
        for terminal in seats:
            terminal.raw.clear()
    for seats in tables.values():
        for player in chance.sample(range(2), 2):
            mark = f"mark{number}by{player}"
            seats[player].send(f":vp a 1 {mark}\r")
            waiting += [
                (other, mark, time.perf_counter()) for other in seats if other is not seats[player]
            ]
    by_pty = {terminal.master: terminal for seats in tables.values() for terminal in seats}
    delays = []
    while waiting:
        ready = select.select(list(by_pty), [], [], 10)[0]
        assert ready, "an entry never reached another screen"
        for descriptor in ready:
            by_pty[descriptor].read(0)
        shown = [each for each in waiting if each[1].encode() in each[0].raw]
        delays += [time.perf_counter() - sent for _, _, sent in shown]
        waiting = [each for each in waiting if each not in shown]
    time.sleep(chance.uniform(0.2, 0.4))
    for terminal in by_pty.values():
        terminal.drain(0)
    return delays


def main():
    verdicts, chance = Verdicts(), random.Random(1)
    compile_sources()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        club = Club.create(Path(folder, "club"), pwd.getpwuid(os.geteuid()).pw_name)
        tables = seat_members(club, stack)
        time.sleep(1)  # the last seat has only just drawn its first frame
        delays = []
        for number in range(ROUNDS):
            if number == ROUNDS // 2:
                words = [*PROGRAM, "club", "backup", club.folder, Path(folder, "backup")]
                backup = subprocess.Popen(words, stdout=subprocess.DEVNULL)
            delays += play_round(tables, number, chance)
        assert backup.wait() == 0
        pids = [terminal.process.pid for seats in tables.values() for terminal in seats]
        before = list(map(processor_seconds, pids))
        time.sleep(IDLE)
        idle = max(processor_seconds(pid) - used for pid, used in zip(pids, before, strict=True))
        wanted = sorted(f"vp a 1 mark{n}by{player}" for n in range(ROUNDS) for player in range(2))
        wrong = sum(sorted(saved_commands(save)) != ["sit b", *wanted] for save in tables)
        verdicts.report(
            "tables with an entry lost or doubled", wrong, 0, "", f"{len(wanted) * TABLES} entries"
        )
        verdicts.report(
            "delay to other screens, worst",
            max(delays) * 1000,
            250,
            "ms",
            f"median {median(delays) * 1000:.0f}",
        )
        verdicts.report("memory of the largest seat", max(map(resident_mib, pids)), 50, "MiB")
        verdicts.report("idle, the busiest seat's share of a core", idle / IDLE * 100, 0.5, "%")
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
