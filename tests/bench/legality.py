"""How long the legality check takes, which the builder runs after each key.

python -m tests.bench.legality
"""

import time

from core.legality import check
from saves.armies import load

RUNS = 200


def milliseconds(army, runs):
    start = time.process_time()
    for _ in range(runs):
        check(army, 3000)
    return (time.process_time() - start) * 1000 / runs


if __name__ == "__main__":
    for name in load.BUNDLED:
        army = load.bundled(name)
        first, later = milliseconds(army, 1), milliseconds(army, RUNS)
        print(f"{name:15} {len(army.cards):3} cards: first {first:.1f} ms of CPU, then {later:.2f}")
