"""Mending the first of 1,000 entries, and stepping through them: python -m tests.bench.mending"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from core.controller.grammar import parse
from core.errors import Refused
from saves.armies.load import demo_setup
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat
from tests.bench.speed import press
from tests.bench.support import Verdicts, compile_sources, first_frame
from tests.support import PROGRAM
from tests.tui.pty import Terminal

ROUNDS = 5
ENTRIES = 1000
FORMS = (
    *("shoot {} shots 3 hit 4 tsm -1", "wound {}", "fight {} {}", "revive {}", "revive {}"),
    *("volley {} at {}", "volley {} at {}", "order {} advance", "regen", "next"),
)


def game_after(first, path):
    seat = Seat(Journal.open(journal.create(demo_setup(seed=1), path)), "bench")
    history, chance = seat.journal.history, random.Random(1)
    cards = list(history.game.cards)
    seat.run(parse(first))
    while len(history.entries) < ENTRIES:
        with suppress(Refused):
            seat.run(parse(chance.choice(FORMS).format(*chance.sample(cards, 2))))
    seat.journal.close()
    return path


def every_entry_differs(path):
    """Each wound counts on from the first, so each is judged and written again."""
    seat = Seat(Journal.open(journal.create(demo_setup(seed=1), path)), "bench")
    for text in ("wound a1", "goto first-fire", *["shoot a1 hits 1 tsm -9 pen 1"] * (ENTRIES - 2)):
        seat.run(parse(text))
    seat.journal.close()
    return path


def seconds_to_mend(save, copy):
    """From starting Python to the synced line: by the clock, and of processor."""
    shutil.copy(save, copy)
    start, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([*PROGRAM, "do", copy, "retract 1"], check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - used


def keys_and_steps(save, copy):
    """Milliseconds for 20 failed saves and the steps over them; then for the battle's last 60
    entries, the steps over them and their undoing."""

    def cost(keys):
        return median(press(terminal, key)[0] for key in keys)

    # Another seat's entry would take two presses to undo, and the first does nothing.
    program = [*PROGRAM, "play", shutil.copy(save, copy), "--seat", "bench"]
    with Terminal(program=program, emulate=False) as terminal:
        first_frame(terminal)
        terminal.drain(1)
        wound = cost("w" * 20)
        press(terminal, "<")
        terminal.drain(1)
        over_a_wound, over_any = cost("<" * 20), cost("<" * 60)
        cost("q" + "u" * 20)
        undo = cost("u" * 60)
    assert len(Journal.open(copy).history.done) == ENTRIES - 60
    return wound, over_a_wound, undo, over_any


def main():
    verdicts = Verdicts()
    compile_sources()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        games = {
            "a battle": game_after("vp a 1 a slip", folder / "battle"),
            "all of them changed": every_entry_differs(folder / "worst"),
        }
        for what, save in games.items():
            runs = [seconds_to_mend(save, folder / "copy") for _ in range(ROUNDS)]
            seconds, used = map(median, zip(*runs, strict=True))
            revised = len(Journal.open(folder / "copy").history.done[-1].revised)
            beside = f"{used:.2f} s of processor, {revised} revised"
            verdicts.report(f"retract 1 of 1,000, {what}", seconds, 1, "s", beside)
        rounds = [keys_and_steps(games["a battle"], folder / "copy") for _ in range(ROUNDS)]
    wound, over_a_wound, undo, over_any = map(median, zip(*rounds, strict=True))
    for what, step, key in (("a failed save", over_a_wound, wound), ("any entry", over_any, undo)):
        beside = f"{step:.1f} against {key:.1f} ms"
        verdicts.report(f"a step over {what}, times its key", step / key, 1, "x", beside)
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
