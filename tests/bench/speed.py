"""The real program through a pty, against a bare Textual app: python -m tests.bench.speed"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.support import (
    Verdicts,
    compile_sources,
    first_frame,
    long_game,
    processor_seconds,
    resident_mib,
)
from tests.tui.pty import Terminal

ROUNDS = 15
LAUNCHES = 60
IDLE = 10
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
PROGRAM = [str(Path(sys.executable).with_name("endphase")), "play"]


def press(terminal, key):
    """Milliseconds to the last byte of the paint, and how many bytes it took."""
    start = end = time.perf_counter()
    terminal.send(key)
    sent, wait = 0, 2
    while data := terminal.read(wait):
        sent, end, wait = sent + len(data), time.perf_counter(), 0.04
    assert sent, f"{key!r} painted nothing"
    return (end - start) * 1000, sent


def launch(program):
    start = time.perf_counter()
    with Terminal(program=program, size=(120, 40), emulate=False) as terminal:
        first_frame(terminal)
        return (time.perf_counter() - start) * 1000


def report_launch(verdicts, what, program):
    """A machine's speed drifts within seconds, so each launch is set against the one beside it."""
    pairs = [(launch(program), launch(FLOOR)) for _ in range(LAUNCHES)]
    ours, floor = map(median, zip(*pairs, strict=True))
    ratio = median(own / other for own, other in pairs)
    verdicts.report(what, ratio, 1.3, "x", f"{ours:.0f} against {floor:.0f} ms")


def one_round(program, idle):
    start = time.perf_counter()
    with Terminal(program=program, size=(120, 40), emulate=False) as terminal:
        first_frame(terminal)
        taken = {"launch": [(time.perf_counter() - start) * 1000]}
        terminal.drain(0.5)
        for name, keys in (("move", "j" * 10 + "k" * 10), ("action", "w" * 20)):
            taken[name], taken[f"{name} bytes"] = zip(
                *(press(terminal, key) for key in keys), strict=True
            )
        taken["memory"] = [resident_mib(terminal.process.pid)]
        if idle:
            before, seen = processor_seconds(terminal.process.pid), len(terminal.raw)
            terminal.drain(IDLE)
            taken["idle"] = [(processor_seconds(terminal.process.pid) - before) / IDLE * 100]
            taken["idle bytes"] = [len(terminal.raw) - seen]
            for key in "jk" * 100:  # far faster than any keyboard repeats
                terminal.send(key)
                time.sleep(0.005)
                terminal.read(0)
            taken["backlog"] = [press(terminal, "w")[0]]
    return taken


def main():
    verdicts = Verdicts()
    compile_sources()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ENDPHASE_HOME"] = folder
        saves = {
            "game": long_game(Path(folder, "1"), 1000),
            "tenfold": long_game(Path(folder, "10"), 10_000, 10),
        }
        resuming = [*PROGRAM, str(saves["game"])]
        report_launch(verdicts, "launch, times the floor", resuming)
        results = {"floor": {}, "game": {}, "tenfold": {}}
        for turn in range(ROUNDS):
            for name, samples in results.items():
                program = (
                    FLOOR
                    if name == "floor"
                    else [*PROGRAM, shutil.copy(saves[name], f"{folder}/copy")]
                )
                for what, values in one_round(program, idle=turn == 0 and name == "game").items():
                    samples.setdefault(what, []).extend(values)
    floor, game, tenfold = (
        {what: median(values) for what, values in each.items()} for each in results.values()
    )
    units = {"launch": "ms", "move": "ms", "action": "ms", "memory": "MiB"}
    for what, limit in (("move", 1.5), ("action", 2.2), ("memory", 1.3)):
        beside = f"{game[what]:.1f} against {floor[what]:.1f} {units[what]}"
        verdicts.report(f"{what}, times the floor", game[what] / floor[what], limit, "x", beside)
    for what, limit in (("move", 2048), ("action", 4096)):
        beside = f"median {game[f'{what} bytes']:.0f}"
        verdicts.report(
            f"{what}, most bytes sent", max(results["game"][f"{what} bytes"]), limit, "B", beside
        )
    verdicts.report("idle, bytes sent", game["idle bytes"], 0, "B")
    verdicts.report("idle, share of a core", game["idle"], 0.5, "%")
    verdicts.report("an action after a held key", game["backlog"], 50, "ms")
    for what, limit in (("move", 1.5), ("action", 1.5), ("launch", 10), ("memory", 10)):
        beside = f"{tenfold[what]:.1f} {units[what]}"
        verdicts.report(
            f"{what} in a game ten times the size", tenfold[what] / game[what], limit, "x", beside
        )
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
