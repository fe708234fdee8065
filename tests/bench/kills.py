"""Three writers, killed at random moments 500 times: python -m tests.bench.kills"""

import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from saves.journal import file as journal
from tests.bench.support import Verdicts
from tests.support import PROGRAM, saved_commands, setup

KILLS = 500
WRITERS = 3
KILLS_A_GAME = 50


def write_until_killed(save, number):
    """Gives the entries that were acknowledged, by being printed."""
    commands = [f"vp a 1 mark-{number}-{n}-end" for n in range(3000)]
    with subprocess.Popen([*PROGRAM, "do", save, *commands], stdout=subprocess.PIPE) as writer:
        first = writer.stdout.readline()  # so that every kill falls among the writes
        time.sleep(random.Random(number).uniform(0, 0.05))
        writer.kill()
        printed = first + writer.stdout.read()
    assert writer.returncode == -9, "the writer stopped before it was killed"
    return re.findall(r"mark-\S+-end", printed.decode())


def main():
    verdicts = Verdicts()
    acknowledged, saved = [], Counter()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(WRITERS) as pool:
        for first in range(0, KILLS, KILLS_A_GAME):
            save = journal.create(setup(), Path(folder, str(first)))
            numbers = range(first, first + KILLS_A_GAME)
            for marks in pool.map(write_until_killed, [save] * KILLS_A_GAME, numbers):
                acknowledged += marks
            saved.update(command.split()[-1] for command in saved_commands(save))
    beside = f"of {len(acknowledged):,}, in {KILLS} kills"
    verdicts.report(
        "acknowledged entries lost", sum(mark not in saved for mark in acknowledged), 0, "", beside
    )
    verdicts.report("entries doubled", saved.total() - len(saved), 0)
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
