"""How soon a silent link frees its seat, behind a real sshd: python -m tests.bench.cut_link

Each seat has a relay of its own, which stalls without closing. It takes two minutes for each of
today's sshd configuration and release 1.0's, and reads /proc, so it needs Linux.
With --sshd-alone the seats cannot see their connections, which shows what sshd does by itself.
"""

import os
import re
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from saves.armies.load import demo_setup
from saves.club.folder import Club
from saves.club.member import Member
from tests.bench.support import Verdicts
from tests.saves.club.sshd import ME, Relay, Server
from tests.support import play

WATCHED = 130
LIMIT = 60
STALL = 20
QUESTION, ANSWER = b"\x1b[5n", b"\x1b[0n"


class Case(NamedTuple):
    what: str
    pace: float = 0  # Another seat makes an entry after so many seconds.
    screen: str = "table"
    link: str = "cut"
    answers: bool = True  # Every real terminal answers the question, but a bare pty does not.


CASES = [
    Case("idle table"),
    Case("an entry every 5 s", 5),
    Case("two entries a second", 0.5),
    Case("lobby, an entry every 2 s", 2, "lobby"),
    Case("scoreboard, an entry every 2 s", 2, "scoreboard"),
    Case("stopped client, an entry every 2 s", 2, link="stopped"),
    Case("idle", link="live"),
    Case("two entries a second", 0.5, link="live"),
    Case("the same, on a bare pty", 0.5, link="live", answers=False),
    Case("1 kB/s and 3 s late, busy", 2, link="slow"),
    Case(f"stalled for {STALL} s, busy", 2, link="stalled"),
]


class Seat:
    def __init__(self, server, name, case, stack):
        self.case, self.freed, self.longest_gap = case, None, 0
        self.finished = threading.Event()
        member = Member(server.club, name)
        number = member.new_game(demo_setup())
        self.save = member.save(number)
        if case.screen != "lobby":
            with member.seated(number):
                pass  # The member now goes straight to this table.
        self.relay = stack.enter_context(Relay(server.port))
        self.terminal = stack.enter_context(server.sit(name, self.relay.port))
        self.terminal.expect("New game" if case.screen == "lobby" else "Turn 1")
        if case.screen == "scoreboard":
            self.terminal.send("K")
        self.process = self._process(f"\0{server.club.folder}\0{name}\0".encode())

    @staticmethod
    def _process(ending):
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if path.read_bytes().endswith(ending):
                    return path.parent
        raise AssertionError("the seat is not running")

    def begin(self):
        """A key comes just before the cut, which is the worst case."""
        self.terminal.send("\x0c")
        time.sleep(0.5)
        self.terminal.drain(0.1)
        self.terminal.stream = None
        self.terminal.raw.clear()
        if self.case.link == "slow":
            self.relay.delay, self.relay.bytes_a_second = 1.5, 1000
        elif self.case.link == "stopped":
            os.kill(self.terminal.process.pid, signal.SIGSTOP)
        elif self.case.link != "live":
            self.relay.cut()

    def enter(self):
        while self.case.pace and not self.finished.wait(self.case.pace):
            play(self.save, "vp a 1 bench")

    def watch(self):
        try:
            self.begin()
            self._time()
        finally:
            self.finished.set()

    def _time(self):
        start = shown = time.monotonic()
        while (now := time.monotonic()) < start + WATCHED:
            if not self.process.exists():
                self.freed = now - start
                break
            if self.case.link == "stalled" and now > start + STALL:
                self.relay.mend()
            if data := self.terminal.read(0.2):
                self.longest_gap, shown = max(self.longest_gap, now - shown), now
                if self.case.answers and QUESTION in data:
                    self.terminal.send(ANSWER)

    def report(self, verdicts):
        case = self.case
        if case.link in ("cut", "stopped"):
            late = "" if self.freed else "still seated"
            verdicts.report(f"freed: {case.what}", self.freed or WATCHED, LIMIT, "s", late)
            return
        beside = f"longest pause {self.longest_gap:.1f} s" if case.pace else ""
        verdicts.report(f"thrown out: {case.what}", bool(self.freed), 0, "", beside)
        if not case.pace:
            verdicts.report("sent to an idle terminal", len(self.terminal.raw), 0, "B")


def measure(verdicts, as_first_release):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        club = Club.create(Path(folder, "club"), ME)
        match = club.sshd_config()
        if as_first_release:
            match = re.sub(r"Interval \d+", "Interval 10", re.sub(r"Max \d+", "Max 3", match))
        print(", ".join(re.findall(r"ClientAlive.*", match)))
        names = [f"member{number}" for number in range(len(CASES))]
        server = stack.enter_context(Server(club, Path(folder, "keys"), names, match=match))
        if "--sshd-alone" in sys.argv:
            keys = club.keys_file.read_text()
            club.keys_file.write_text(keys.replace('"exec ', '"exec env -u SSH_CONNECTION '))
        seats = [Seat(server, name, case, stack) for name, case in zip(names, CASES, strict=True)]
        with ThreadPoolExecutor(2 * len(seats)) as pool:
            jobs = [pool.submit(job) for seat in seats for job in (seat.enter, seat.watch)]
        for job in jobs:
            job.result()
        for seat in seats:
            seat.report(verdicts)


def main():
    verdicts = Verdicts()
    for as_first_release in (False, True):
        measure(verdicts, as_first_release)
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
