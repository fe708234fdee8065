"""A swarm's Command Points and its Dominatrix [Tyranids 3]."""

import re

from core.legality.forces import Force, Listed, finds
from core.legality.verdict import Findings, Slots
from core.text import plural, quoted

_PAGE = "Tyranids 3"
_DOMINATRIX = 6
_POINTS_FOR_A_DOMINATRIX = 3000
# The Winged Tyrant is only in the catalogue.
_COMMAND_POINTS = {
    "dominatrix": _DOMINATRIX,
    "winged (?:hive )?tyrant": 2,
    "hive queen|hive tyrant|tyranid warrior|^warriors?(?: brood)?$": 3,
    "harridan": 1,
}
_SLAVES = (
    "biovore|brooder|carnifex|dactylis|devourer|exocrine|gargoyle|gaunt|genestealer|haruspex"
    "|hierodule|hierophant|lictor|malefactor|ravener|razorfex|ripper|termagant|trygon|zoanthrope"
    "|zoat|^instinct"
)
_SPORES = "mycetic spore"  # They need no Command Point [Tyranids 8].


def _command_points(brood: Listed) -> int:
    if stated := re.search(r"^command points (\d{1,2})$", brood.rules, re.MULTILINE):
        return int(stated[1])
    known = (points for name, points in _COMMAND_POINTS.items() if finds(name, brood.names))
    return next(known, 0)


def check(force: Force, size: float, found: Findings) -> None:
    broods = [(each, _command_points(each)) for each in force.cards if not each.has(_SPORES)]
    points = sum(points for _, points in broods)
    others = [each for each, points in broods if not points]
    unknown = [each for each in others if not each.has(_SLAVES)]
    slaves = len(others) - len(unknown)
    limits = ("Command Points", "the Dominatrix")
    for limit in limits:
        found.checked(limit)
        if unknown:
            found.unchecked(limit, f"{quoted(unknown[0].card.name)} is not a known brood")
    if not unknown:
        found.slots.append(Slots("Command Points", slaves, points))
    # A brood that is not known may be anything, even a Dominatrix.
    if slaves > points + _DOMINATRIX * len(unknown):
        text = f"{plural(slaves, 'slave brood')}, but {plural(points, 'Command Point')}"
        found.fault(force.label + text, _PAGE)
    queens = [each for each, points in broods if points == _DOMINATRIX]
    most = max(int(size // _POINTS_FOR_A_DOMINATRIX), 1)
    if not queens and not unknown:
        found.fault(f"{force.label}a swarm must have a Dominatrix", _PAGE)
    elif len(queens) > most and not size:
        found.unchecked(limits[1], "the army's points are not known")
    elif len(queens) > most:
        text = f"{len(queens)} Dominatrix cards: only one for each 3,000 points"
        found.fault(force.label + text, _PAGE, queens[most].place)
