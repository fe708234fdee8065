"""How many weapon lines are read: python -m tests.bench.weapon_lines FOLDER [--all]

A line is one line of a unit profile's Weapons, or one mode of a weapon's own profile, wherever it
stands in the catalogues or their game system. Left out are only the lines with nothing to fire,
such as 'N/A', 'Close Combat Only' and 'Choose two'. A line is read if all of it gives weapons, or
Point Defence. One with no numbers, such as 'Doomweaver : See Special Rules', is not read, unless a
model of that catalogue is loaded with that very weapon, from its profile, an ability or a book,
and no model is left with a warning about the line. The share without those is printed too.
Lines are taken as the errata have them.

It lists the lines that are not read. With --all it lists every line beside what was made of it.
"""

import sys
from collections import Counter
from itertools import chain
from pathlib import Path

from core.army.model import Profile
from core.notation.weapon_text import names_no_weapon, weapon_text
from core.rules.special import rows as special_rows
from core.text import clean
from saves.armies import load
from saves.armies.battlescribe import profiles, tree, weapon_pointers
from saves.armies.battlescribe.errata import rows
from saves.armies.battlescribe.weapon_profiles import modes_of
from saves.armies.weapon_lines import with_weapon_lines
from tests.bench.rules import cards_of
from tests.bench.support import Verdicts

MOST_UNREAD = 0


def mended(text, errata, weapon=""):
    """Its lines as the errata have them."""
    for line in filter(None, map(clean, text.splitlines())):
        slips = ([each.now] for each in errata.slips if each.field == "weapon" and each.was == line)
        fitting = (each for each in errata.lines if rows.is_among(weapon, each.weapon))
        spelt_out = (each.now for each in fitting if each.was == line)
        yield from next(chain(slips, spelt_out), [line])


def lines_of(node, errata):
    if node.tag == "profile":
        values = profiles.characteristics(node)
        if profiles.is_unit(node):
            yield from mended(values.get("weapons", ""), errata)
        else:
            if text := values.get("shootingprofile"):
                values["shootingprofile"] = "\n".join(mended(text, errata, node.name))
            yield from (mode.line for mode in modes_of(node.name, values))
    for child in node.children:
        yield from lines_of(child, errata)


def is_supplied(line, models):
    name = weapon_pointers.named_in(line)
    if (row := special_rows.named(line.partition(":")[0])) and row.fires:
        return True
    warned = {item.text for model in models for item in model.unread}
    return line not in warned and any(weapon_pointers.has_weapon(model, name) for model in models)


def outcomes(path):
    """Each line of the file, and what became of it."""
    cards = cards_of(load.open_file(path)) if path.suffix == ".cat" else ()
    models = {model for card in cards for model in card.models}
    root = tree.from_xml(path.read_text("utf-8"))
    for line in lines_of(root, rows.of(root.name)):
        profile = with_weapon_lines(Profile(""), [line])
        made = " | ".join([*map(weapon_text, profile.weapons), *profile.abilities])
        if names_no_weapon(line):
            yield "names no weapon", line, ""
        elif any(item.field == "weapon" for item in profile.unread):
            yield "supplied" if is_supplied(line, models) else "not read", line, ""
        else:
            yield "read with a warning" if profile.unread else "read", line, made


def main():
    paths = [path for path in Path(sys.argv[1]).iterdir() if path.suffix in (".cat", ".gst")]
    found = Counter(each for path in paths for each in outcomes(path))
    totals = Counter()
    for (outcome, line, made), times in sorted(found.items()):
        totals[outcome] += times
        if outcome not in ("read", "names no weapon") or "--all" in sys.argv:
            print(f"{times:3} {outcome}: {line}{made and '  =>  '}{made}")
    armed = totals.total() - totals["names no weapon"]
    verdicts = Verdicts()
    beside = ", ".join(f"{outcome} {times}" for outcome, times in totals.items())
    verdicts.report("weapon lines not read", totals["not read"] / armed * 100, MOST_UNREAD, "%")
    alone = 1 - (totals["not read"] + totals["supplied"]) / armed
    print(f"{armed} name a weapon, and {alone:.1%} are read from the line alone: {beside}")
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
