"""Mending the first of 1,000 entries, and stepping through them: python -m tests.bench.mending"""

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
    *("order {} advance", "regen", "next"),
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
    """Each wound counts on from the first, so each is judged twice and written again."""
    seat = Seat(Journal.open(journal.create(demo_setup(seed=1), path)), "bench")
    for text in ("wound a1", "goto first-fire", *["shoot a1 hits 1 tsm -9 pen 1"] * (ENTRIES - 2)):
        seat.run(parse(text))
    seat.journal.close()
    return path


def seconds_to_mend(save, copy):
    """The whole command, from starting Python to the synced line."""
    shutil.copy(save, copy)
    start = time.perf_counter()
    subprocess.run([*PROGRAM, "do", copy, "retract 1"], check=True, capture_output=True)
    return time.perf_counter() - start


def key_and_step(save, copy):
    """Milliseconds for a failed save in play, and for a step back through the game."""
    with Terminal(program=[*PROGRAM, "play", shutil.copy(save, copy)], emulate=False) as terminal:
        first_frame(terminal)
        terminal.drain(1)
        keys = [press(terminal, key)[0] for key in "wu" * 20][::2]
        press(terminal, "<")
        terminal.drain(1)
        return median(keys), median(press(terminal, "<")[0] for _ in range(60))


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
            seconds = median(seconds_to_mend(save, folder / "copy") for _ in range(ROUNDS))
            revised = len(Journal.open(folder / "copy").history.done[-1].revised)
            verdicts.report(f"retract 1 of 1,000, {what}", seconds, 1, "s", f"{revised} revised")
        pairs = [key_and_step(games["a battle"], folder / "copy") for _ in range(ROUNDS)]
        key, step = map(median, zip(*pairs, strict=True))
        beside = f"{step:.1f} against {key:.1f} ms"
        verdicts.report("a step, times a key in play", step / key, 1, "x", beside)
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
