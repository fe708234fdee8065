"""Importers, their limits, and the odds: python -m tests.bench.sums [CATALOGUE_FOLDER]"""

import gc
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from core.odds.forecast import forecast, read_question
from core.rules import chances
from saves import files
from saves.armies import load
from tests.bench.support import Verdicts
from tests.saves.armies.army_files import SHEET, workbook
from tests.saves.armies.battlescribe_files import (
    CARDS,
    SYSTEM,
    as_json,
    as_xml,
    catalogue,
    costs,
    roster,
    unit,
    zipped,
)
from tests.support import Table

SHEET_ROWS = [line.split(",") for line in SHEET.splitlines()]
_RULE = {"name": "Lore", "description": "Words of a rule. " * 40}
_MEASURED = """
import atexit, sys
from tui.cli import main
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
main(["army", sys.argv[1]])
"""


def seconds(work, times=7):
    taken = []
    for _ in range(times):
        gc.collect()
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken)


def made_roster(models):
    """As the wordiest writer has it: every model singly, with its rules copied in."""

    def model(card):
        return {
            "name": f"M{card}",
            "profiles": [unit("M", weapons="Gun : 1d 5+ (0)")],
            "rules": [_RULE] * 2,
        }

    cards = [
        {"name": f"C{n}", "costs": costs(100, 1, 5), "selections": [model(n)] * 10}
        for n in range(models // 10)
    ]
    return as_xml(roster(*cards))


def made_catalogue(cards):
    wordy = [CARDS[n % 2] | {"name": f"C{n}", "rules": [_RULE] * 8} for n in range(cards)]
    for card in wordy[::2]:  # ten models apiece would pass the limit for an army
        card["selectionEntries"] = card["selectionEntries"][0]["selectionEntries"]
    return zipped(a=catalogue(wordy), b=SYSTEM)


def loading(verdicts):
    kinds = {
        "roster of 100 models": (0.2, made_roster, 100, lambda found: found),
        "catalogue of 150 cards": (1, made_catalogue, 150, lambda found: found.army()),
    }
    for name, (limit, make, size, finish) in kinds.items():
        small, large = (
            seconds(lambda data=data, finish=finish: finish(load.open_bytes(data, "x")))
            for data in (make(size), make(size * 10))
        )
        verdicts.report(name, small * 1000, limit * 1000, "ms")
        verdicts.report("  ten times the size", large / small, 15, "x")


def refusing(verdicts):
    megabytes = files.LARGEST_FILE - 100
    costly = {
        "a zip of 500 MB": zipped(a=b" " * 500_000_000),
        "20 MB of elements": b"<roster>" + b"<a/>" * (megabytes // 4),
        "20 MB of JSON lists": b'{"roster":[' + b"[]," * (megabytes // 3),
        "a roster of 5,010 models": made_roster(5010),
        "a JSON roster of a million": as_json(roster({"number": 999_999, "profiles": [unit("M")]})),
        "a sheet of 100,000 rows": b"card,model\n" + b"C,M\n" * 100_000,
        "a workbook of 6,000 rows": workbook([SHEET_ROWS[0], *[SHEET_ROWS[1]] * 6000]),
        "TOML of 50,000 models": b"[[card]]\n" + b'[[card.model]]\nname="M"\n' * 50_000,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, data in costly.items():
            (path := Path(folder, "file")).write_bytes(data)
            start = time.perf_counter()
            result = subprocess.run(
                [sys.executable, "-c", _MEASURED, path], capture_output=True, text=True
            )
            taken, peak = time.perf_counter() - start, int(result.stdout) / 1000
            assert result.returncode == 1 and "limit" in result.stderr, result.stderr
            verdicts.report(f"refusing {name}", taken, 1, "s")
            verdicts.report("  its peak memory", peak, 200, "MB")


def weighing(verdicts):
    table = Table()
    table.do("set a1 wounds 8")
    usual = read_question("a1 shots 30 hit 4 tsm -3 pen 3")
    taken = seconds(lambda: chances.finish(forecast(table.game, usual)), 21)
    verdicts.report("odds of 30 shots, Penetrating +3, at W8", taken * 1000, 10, "ms")
    gaps, last = [], time.perf_counter()
    for _ in forecast(table.game, read_question("a1 shots 500 hit 2 tsm -5 pen 9")):
        gaps.append(time.perf_counter() - last)
        last = time.perf_counter()
    gaps.append(time.perf_counter() - last)
    verdicts.report(
        "longest pause in the largest volley's odds",
        max(gaps) * 1000,
        16,
        "ms",
        f"of {sum(gaps):.1f} s",
    )


def real_catalogues(verdicts, folder):
    paths = list(folder.glob("*.cat"))
    largest = max(paths, key=lambda path: path.stat().st_size)
    verdicts.report(
        largest.name, seconds(lambda: load.open_file(largest).army()) * 1000, 1000, "ms"
    )


def main():
    verdicts = Verdicts()
    for part in (loading, refusing, weighing):
        part(verdicts)
    if sys.argv[1:]:
        real_catalogues(verdicts, Path(sys.argv[1]))
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
