"""A whole turn's keys through a pty, against a bare Textual app: python -m tests.bench.turn

Each key is timed to its first byte. The next is not sent until the odds have come in, so that
their bytes are never taken for its answer.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tests.bench.speed import FLOOR, PROGRAM
from tests.bench.support import Verdicts, compile_sources, first_frame, processor_seconds
from tests.support import keys_of, saved_commands
from tests.tui.dashboard.whole_turn import Players, with_orders_given
from tests.tui.pty import Terminal

BYTES = {"enter": "\r", "tab": "\t", "ctrl+g": "\x07"}
# These are the unit card, the help, the weapon list with its chart of odds, and the log.
LOOKS = ("Ijq", "?<tab>q", "s<tab>%q<ctrl+g>", "Lq")
VOLLEYS_TO_A_LOOK = 4
QUIET = 0.03


class Recorded(Players):
    """They also look something up now and then."""

    def __init__(self, save):
        super().__init__(save, seed=5)
        self.pressed = []

    def type(self, script):
        for key in keys_of(script):
            on = type(self.board.dialogue.prompt or self.stack.app.screen).__name__
            self.pressed.append((key, on))
            screen = super().type(f"<{key}>")
        return screen

    def fire(self, side):
        looks, left_over = divmod(len(self.keys["volley"]), VOLLEYS_TO_A_LOOK)
        if not left_over:
            self.type(LOOKS[looks % len(LOOKS)])
        super().fire(side)


def wait_until_still(terminal):
    while True:
        before = processor_seconds(terminal.process.pid)
        terminal.drain(QUIET)
        if processor_seconds(terminal.process.pid) - before < QUIET / 30:
            return


def first_byte(terminal, key):
    """In milliseconds, or None if the key paints nothing."""
    start = time.perf_counter()
    terminal.send(BYTES.get(key, key))
    has_painted = terminal.read(1)
    taken = (time.perf_counter() - start) * 1000
    wait_until_still(terminal)
    return taken if has_painted else None


def play_a_turn(folder, dice):
    """For each key: its time, the bare app's time just after it, and what it was."""
    save = with_orders_given(folder / dice, dice)
    players = Recorded(Path(shutil.copy(save, folder / f"{dice}-recorded")))
    players.play_the_turn()
    players.stack.close()
    with (
        Terminal(program=[*PROGRAM, save], emulate=False) as ours,
        Terminal(program=FLOOR, emulate=False) as floor,
    ):
        for terminal in (ours, floor):
            first_frame(terminal)
            terminal.drain(0.5)
        times = [
            (first_byte(ours, key), first_byte(floor, "j"), f"{key} on {on}")
            for key, on in players.pressed
        ]
    assert saved_commands(save) == saved_commands(folder / f"{dice}-recorded")
    return times


def main():
    verdicts = Verdicts()
    compile_sources()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ENDPHASE_HOME"] = folder
        keys = [each for dice in ("program", "table") for each in play_a_turn(Path(folder), dice)]
    painted = sorted((each for each in keys if each[0]), reverse=True)
    times, floors = [each[0] for each in painted], [each[1] for each in keys]
    floor = median(floors)
    print(f"{len(keys)} keys, of which {len(keys) - len(painted)} painted nothing")
    print(f"The floor's key took {floor:.1f} ms in the median, and {max(floors):.1f} ms at worst")
    for what, taken, limit in (
        ("median", median(times), 2.5),
        ("95th percentile", quantiles(times, n=20)[-1], 4),
        ("worst", times[0], 6),
    ):
        beside = f"{taken:.1f} ms"
        verdicts.report(f"first byte, {what}, times the floor", taken / floor, limit, "x", beside)
    print("The slowest:", "; ".join(f"{what}, {taken:.0f} ms" for taken, _, what in painted[:8]))
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
