"""Unique cards, and the others of which a force may have only so many, or must have one."""

import re
from typing import NamedTuple

from core.legality import books
from core.legality.books import CATALOGUE, Book
from core.legality.forces import Force, Listed
from core.legality.verdict import Findings
from core.text import quoted

_POINTS_FOR_A_UNIQUE = 3000
# Each personality is known by one word. The pattern fits the whole of his card's name.
_PERSONALITIES = {
    "angron": "(?:primarch )?angron(?: primarch .*)?",
    "avatar": "(?:the )?avatar",
    "bignailz": "(?:enjuneer )?bignailz(?: apprentices)?",
    "bjorn": "(?:space wolves )?bjorn the fell handed",
    "bubonis": "bubonis(?: titan.*)?",
    "eldrad": "eldrad(?: ulthran.*)?",
    "fulgrim": "(?:primarch )?fulgrim(?: primarch .*)?",
    "ghazghkull": "ghazghkull(?: .*thraka)?",
    "grimtrek": "(?:grand warlord )?grimtrek",
    "grotsnik": "(?:mad doc )?grotsnik",
    "jain zar": "jain zar(?: the storm of silence)?",
    "karandras": "karandras(?: the shadow hunter)?",
    "magnus": "(?:primarch )?magnus the red(?: primarch .*)?",
    "mortarion": "(?:primarch )?mortarion(?: primarch .*)?",
    "njal": "(?:space wolves )?njal stormcaller",
    "ragnar": "(?:space wolves )?ragnar blackmane",
    "skylok": "skylok(?: flying titan.*)?",
    "ulrik": "(?:space wolves )?ulrik the slayer",
    "yarrick": "(?:commissar )?yarric?k",
}
_A_PERSONALITY = f"^(?:{'|'.join(_PERSONALITIES.values())})$"
# The core book names this card as Unique, and the catalogue does not.
_ALSO_UNIQUE = "^(?:dark angels )?deathwing company$"


class _Cap(NamedTuple):
    """A force may have one of each card that `cards` finds, or one for each of something."""

    book: Book
    cards: str
    page: str
    points: int = 0
    each: str = ""  # This names the cards that allow one more: 'company', or those of `allowing`.
    allowing: str = ""
    under: str = ""  # The limit is only for a force with this rule.
    is_barred: bool = False


_MAKURTU, _ZUTIK, _COMMERCIAL = "^makurtu gabe", "^zutik", "^commercial world"
_PRAETORIANS = "^(?:behemoth|colossus|cyclops)$"
_CAPS = (
    _Cap(books.MARINES, "^legion of the damned", "Astartes 21"),
    _Cap(books.MARINES, "fist of khan", "Astartes 19"),
    _Cap(books.MARINES, "^iron hands siege company", "Astartes 13", 0, "Clan Company", "clan"),
    _Cap(books.GUARD, "^penal company", "Militaris 10", 0, "Tactical Company", "tactical"),
    _Cap(books.SISTERS, "^cleric$", "Ministorum 4"),
    _Cap(
        books.SISTERS, "^(?:archangel|celestial)s?(?: detachment)?$", "Ministorum 5", 0, "company"
    ),
    _Cap(
        books.SISTERS,
        "^arco flagellant",
        "Ministorum 5",
        each="Confessor or Inquisitor",
        allowing="confessor|inquisitor",
    ),
    _Cap(books.ORKS, "^warlord(?: and stompas| stompas)?$", "Orks 7"),
    _Cap(books.SLANN, "^(?:true sla[an]n )?great magus$", "Slann 8"),
    _Cap(books.SLANN, "^(?:exodus )?mage chief$", "Slann 9", points=3000),
    _Cap(books.SLANN, "^(?:exodus )?ghost warrior", "Slann 10", each="company"),
    _Cap(books.SLANN, "^(?:exodus )?stagadon$", "Slann 13", points=3000),
    _Cap(books.SQUATS, "^slayer cult$", "Squats 8"),
    _Cap(books.SQUATS, "^shortbeards? brotherhood$", "Squats 9", points=3000),
    _Cap(books.SQUATS, _PRAETORIANS, "Squats 5", under=_MAKURTU),
    _Cap(books.SQUATS, _PRAETORIANS, "Squats 6", points=4000, under=_ZUTIK),
    _Cap(books.SQUATS, _PRAETORIANS, "Squats 7", points=4000, under=_COMMERCIAL),
    _Cap(
        books.SQUATS,
        "^(?:leviathan|goliath superheavy|grudgekeeper|overlord|thunderfire"
        "|(?:iron eagle|steel hawk|war hawk) (?:gyrocopter )?squadron)",
        "Squats 5",
        under=_MAKURTU,
    ),
    _Cap(books.SQUATS, "^(?:hearthlord|hellfury|land train$)", "Squats 6", under=_ZUTIK),
    _Cap(
        books.SQUATS,
        "^(?:grudgekeeper|hearthlord|hellfury|robot|land train$|bodyguards)",
        "Squats 7",
        under=_COMMERCIAL,
    ),
    _Cap(
        books.SQUATS,
        "gyrocopter wing|^(?:air attack corps|observation balloon|land raider|rhino squadron)",
        "Squats 5",
        under=_MAKURTU,
        is_barred=True,
    ),
    _Cap(
        books.SQUATS,
        "^(?:slayer cult|thunderfire|goliath mega|grudgekeeper|robot|shortbeard)",
        "Squats 6",
        under=_ZUTIK,
        is_barred=True,
    ),
    _Cap(
        books.SQUATS,
        "^(?:ironshield|land train specialist|ancestor lord|fundamentalist|slayer cult|hellworm"
        "|ram squadron|observation balloon)",
        "Squats 7",
        under=_COMMERCIAL,
        is_barred=True,
    ),
    _Cap(books.TAU, "^vespid stingwing", CATALOGUE, each="company"),
    _Cap(books.ELDAR, "^(?:harlequins )?harlequin masque$", CATALOGUE),
    _Cap(books.DARK_ELDAR, "^webway portal$", CATALOGUE),
)
_ENGINE = "^engine of destruction$"


class _Must(NamedTuple):
    """A force with the rule `under` must have a card in which `card` finds a name or a rule."""

    under: str
    card: str
    name: str
    page: str


_MUSTS = (
    _Must("^blood angels death company$", "death company", "the Death Company", "Astartes 8"),
    _Must(
        "^black templars emperors champion$",
        "champion|^challenge$",
        "the Emperor's Champion",
        "Astartes 6",
    ),
    _Must(
        "^crimson fists first company$",
        "first company|chapter master",
        "the First Company",
        "Astartes 10",
    ),
    _Must(
        "^dark eldar(?: force composition)?$", "archon|archite", "an Archon or Archite", CATALOGUE
    ),
)

_UNIQUE = "Unique cards"
_LIMITED = "limited and required cards"


def check_unique(cards: list[Listed], size: float, found: Findings) -> None:
    found.checked(_UNIQUE)
    people: dict[str, list[Listed]] = {}
    others: dict[str, list[Listed]] = {}
    for each in cards:
        if not (each.has("^unique$") or each.is_called(f"{_A_PERSONALITY}|{_ALSO_UNIQUE}")):
            continue
        who = next((name for name in _PERSONALITIES if each.has(rf"\b{name}\b")), None)
        if who or each.is_called(_A_PERSONALITY):
            people.setdefault(who or each.name, []).append(each)
        else:
            others.setdefault(each.name, []).append(each)
    for copies in people.values():
        if len(copies) > 1:
            found.fault(f"{_counted(copies)}: there is only one", "Core 7", copies[1].place)
    most = max(int(size // _POINTS_FOR_A_UNIQUE), 1)
    for copies in others.values():
        if len(copies) > most and not size:
            found.unchecked(_UNIQUE, "the army's points are not known")
        elif len(copies) > most:
            text = f"{_counted(copies)}: Unique, so one for each full 3,000 points"
            found.fault(text, "Core 7", copies[most].place)
    if (people or others) and 0 < size < _POINTS_FOR_A_UNIQUE:
        why = "the core book allows none, and the catalogues one of each"
        found.unchecked(f"{_UNIQUE} under 3,000 points", why)


def _counted(copies: list[Listed]) -> str:
    return f"{len(copies)} x {quoted(copies[0].card.name)}"


def check_limited(force: Force, size: float, found: Findings) -> None:
    for cap in _CAPS:
        if cap.book == force.book and (not cap.under or force.is_under(cap.under)):
            found.checked(_LIMITED)
            alike: dict[str, list[Listed]] = {}
            for each in force.called(cap.cards):
                alike.setdefault(re.findall(cap.cards, each.name)[0], []).append(each)
            for copies in alike.values():
                _check_cap(cap, copies, force, size, found)
    if force.book == books.NECRONS:
        found.checked(_LIMITED)
    if len(engines := force.having(_ENGINE)) > 1:
        text = f"{len(engines)} Engines of Destruction: an army may have one"
        found.fault(text, CATALOGUE, engines[1].place)
    for must in _MUSTS:
        if force.is_under(must.under) and not force.having(must.card):
            if all(each.slot for each in force.cards):
                found.fault(f"{force.label}this list must have {must.name}", must.page)
            else:
                found.unchecked(_LIMITED, f"a card with no kind may be {must.name}")


def _check_cap(cap: _Cap, copies: list[Listed], force: Force, size: float, found: Findings) -> None:
    if cap.is_barred:
        text = f"this clan may not have {quoted(copies[0].card.name)}"
        found.fault(text, cap.page, copies[0].place)
        return
    most, why = 1, "an army may have one"
    if cap.points:
        most, why = max(int(size // cap.points), 1), f"only one for each {cap.points:,} points"
    elif cap.each:
        # A company is allowed by other companies, and a lesser card by any card.
        among = force.companies if copies[0].slot == "company" or not cap.allowing else force.cards
        most = sum(
            each not in copies and (not each.slot or each.has(cap.allowing)) for each in among
        )
        why = f"only one for each {cap.each}"
    if len(copies) > most and cap.points and not size:
        found.unchecked(_LIMITED, "the army's points are not known")
    elif len(copies) > most:
        found.fault(f"{_counted(copies)}: {why}", cap.page, copies[most].place)
