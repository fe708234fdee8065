"""How many psychic powers are applied: python -m tests.bench.powers FOLDER

A power is a rule with " Power : " in its name, in a catalogue or the game system's file. It is
applied if its model can cast it, and its row leaves nothing to the players.
Range, sight and movement are always theirs, so a power that does only those is counted apart.
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

from core.factions.vocabulary.effects import Effect
from core.factions.vocabulary.powers import Lasts, Says
from core.rules.special import rows
from tests.bench.rules import share
from tests.bench.support import Verdicts


def names_in(path):
    rules = (each for each in ElementTree.parse(path).iter() if each.tag.endswith("}rule"))
    return {name for each in rules if " Power : " in (name := each.get("name"))}


def is_applied(name):
    row = rows.named(name)
    return bool(row and row.powers and not row.left_to_players)


def is_only_marked(name):
    steps = (step for power in rows.named(name).powers for step in power.does)
    return all(
        isinstance(step, Says) or (isinstance(step, Lasts) and step.row.effect == Effect())
        for step in steps
    )


def main():
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path()
    names = {
        name for kind in ("*.cat", "*.gst") for path in folder.glob(kind) for name in names_in(path)
    }
    if not names:
        return "Name a folder of NetEpic Gold catalogues: python -m tests.bench.powers FOLDER"
    applied = list(filter(is_applied, names))
    marked = sorted(filter(is_only_marked, applied))
    share("Powers that are applied", len(applied), len(names))
    share("  of which only counted, rolled for and marked", len(marked), len(names))
    print(*(f"    {name}" for name in marked), sep="\n")
    print(*(f"Not applied: {name}" for name in sorted({*names} - {*applied})), sep="\n")
    verdicts = Verdicts()
    verdicts.report("powers not applied", 100 - 100 * len(applied) / len(names), 10, "%")
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
