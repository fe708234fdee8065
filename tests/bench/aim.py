"""Times the odds on every square of a template. Run it as: python -m tests.bench.aim"""

import gc
import sys
import time
from statistics import median

from core.controller.grammar import parse
from core.controller.shooting.plan import plan_volley
from core.controller.titans import aim_choice
from core.rules.titans.odds import grid
from tests.titans import against, armed, gargant, hierophant, warlord

WHOLE_GRID = 0.1
LONGEST_STINT = 0.016
DAMAGE = ("wound a1 at head dice 1", "wound a1 at left leg dice 3", "wound a1 at right arm dice 1")


def timed(table, volley):
    """The whole time, the longest stint between pauses, and how many squares were sampled."""
    began = last = time.perf_counter()
    asked = aim_choice.question_of(table.game, plan_volley(table.game, parse(f"shoot a1 {volley}")))
    working, longest = grid.prospects(asked, grid.places(asked)), 0
    while True:
        try:
            next(working)
        except StopIteration as stop:
            found = stop.value.values()
            return time.perf_counter() - began, longest, sum(bool(each.samples) for each in found)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now


def report(name, table, volley, runs=7, limit=None):
    times, stints, sampled = zip(*(timed(table, volley) for _ in range(runs)), strict=True)
    missed = median(stints) > LONGEST_STINT or (limit is not None and median(times) > limit)
    print(
        f"{name}, {volley}: {median(times) * 1000:.0f} ms, longest stint "
        f"{median(stints) * 1000:.1f} ms, {sampled[0]} sampled{'  MISSED' if missed else ''}"
    )
    return missed


def main():
    gc.freeze()  # The dashboard does the same.
    damaged = against(warlord(void_shields=6), "set a1 shields 0", "order a1 charge", *DAMAGE)
    missed = sum(
        report(
            "Damaged Warlord", damaged, f"shots 6 hit 4 {terms} aim best {facing}", limit=WHOLE_GRID
        )
        for terms in ("tsm -2", "tsm -4 pen 3")
        for facing in ("", "side", "rear")
    )
    six = "shots 6 hit 4 tsm -3 aim best"
    missed += report("Hierophant", against(hierophant(), "wound a1 markers 4"), six)
    missed += report("Imperator", against(armed("Imperator")), six, runs=3)
    burning = against(gargant(), "set a1 fires 2")
    missed += report("Burning Gargant", burning, six, runs=3)
    missed += report("Burning Gargant", burning, "shots 30 hit 4 tsm -3 aim best", runs=1)
    return missed


if __name__ == "__main__":
    sys.exit(main())
