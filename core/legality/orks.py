"""The Orks' leaders, and the cards that each clan may have."""

from typing import NamedTuple

from core.army.model import Army
from core.legality import books
from core.legality.forces import Force, Listed
from core.legality.verdict import Findings, Slots
from core.rules.special import companies
from core.text import quoted

_CLAN = r"bad moon|blood axe|deathskull|evil sun|goff|snakebite|kult of speed|warbike|\bclan$"
_WILDBOYZ = "^wildboy"
_WARBOSS, _WARLORD, _GARGANT = 1, 2, 3
_RANKS = {"gargant": _GARGANT, "warlord|ghazghkull": _WARLORD, "warboss": _WARBOSS}
_RANKS_BY_CAF = {5: _WARBOSS, 7: _WARLORD}  # [Orks 37]


class _Leader(NamedTuple):
    clans: int  # It is needed from this many.
    rank: int
    name: str


# The book's table has two clans in both of its first rows. Its text says "more than two".
_LEADERS = (
    _Leader(7, _GARGANT, "a Gargant"),
    _Leader(5, _WARLORD, "a Warlord or a Gargant"),
    _Leader(3, _WARBOSS, "a Warboss or a Gargant"),
)


class _PerClan(NamedTuple):
    name: str
    cards: str
    page: str
    more: tuple[tuple[str, int], ...] = ()  # These clans may have so many, and the others one.


_MEKBOYS = _PerClan(
    "Mekboy support cards",
    "speedsta|dragsta|tinbot|doomdiver|flakwagon|shokk attack|pulsa rokkit|soopa gun|fighta bomma",
    "Orks 5",
    # The Kult's five are the catalogue's.
    (("kult of speed|warbike", 5), ("blood axe|evil sun", 2)),
)
_RENEGADES_MEKBOYS = 5
_PER_CLAN = (
    _MEKBOYS,
    _PerClan("Dreadnought mobs", "killa kan|onslaughter", "Orks 10", (("bad moon", 2),)),
    _PerClan("Pulsa Rokkit batteries", "pulsa rokkit", "Orks 35"),
)


def _leader_for(clans: int) -> _Leader | None:
    return next((leader for leader in _LEADERS if clans >= leader.clans), None)


def _rank(each: Listed) -> int:
    """A leader under a name of the player's own is known by his numbers."""
    if each.slot == "support":
        return 0
    if any(profile.type == "titan" for profile in each.card.models):
        return _GARGANT
    if rank := next((rank for name, rank in _RANKS.items() if each.has(name)), 0):
        return rank
    if each.slot == "company" or not each.has("^nobz?$"):
        return 0
    return max((_RANKS_BY_CAF.get(profile.caf, 0) for profile in each.card.models), default=0)


def _clans(force: Force) -> list[Listed]:
    """Those that are surely clans. The book does not say if Wildboyz or a Mega-Gargant are."""
    named = (each for each in force.companies if each.slot or each.is_called(r"\bclan$"))
    return [each for each in named if each.has(_CLAN) and not each.has(_WILDBOYZ)]


def unslotted_leaders(force: Force) -> int:
    """The leader that a force must have takes no special slot. A greater one does [Orks 3]."""
    if force.book != books.ORKS:
        return 0
    leaders = filter(None, map(_leader_for, (len(_clans(force)), len(force.companies))))
    specials = [each for each in force.cards if each.slot == "special"]
    return int(
        any(
            _rank(each) in (leader.rank, _GARGANT)
            or (leader.rank == _WARBOSS and each.has("ghazghkull"))
            for leader in leaders
            for each in specials
        )
    )


def fits_as_hordes(force: Force, support: Slots, more: int) -> bool:
    """Whether the optional rule, which gives each clan more Extra Boyz, would make room."""
    extra = min(len(force.called("extra boyz")), more * len(force.companies))
    return force.book == books.ORKS and support.used - extra <= support.allowed


def check(force: Force, army: Army, found: Findings) -> None:
    _check_leader(force, found)
    found.checked("each clan's own, Mekboy and Dreadnought cards")
    if not force.companies:
        return
    for limit in _PER_CLAN:
        cards = [each for each in force.called(limit.cards) if each.slot == "support"]
        if cards and len(cards) > (most := _allowance(force, limit)):
            text = f"{force.label}{len(cards)} {limit.name}: these clans may have {most}"
            found.fault(text, limit.page, cards[most].place)
    _check_hosts(force, army, found)


def _check_hosts(force: Force, army: Army, found: Findings) -> None:
    """A clan's own card needs a clan that it may join [Orks 4]."""
    unjoined = {each.place + 1: each for each in force.having(_CLAN) if each.card.joins is None}
    # A card may also find no company because its file says too little, which is no fault.
    is_plain = len({each.card.ally for each in force.cards}) == 1 and all(
        each.slot and each.card.models and each.card.pays == "broken" for each in force.companies
    )
    if not is_plain or all(each.slot != "support" for each in unjoined.values()):
        return
    for opening in companies.openings(army):
        if not opening.hosts and (each := unjoined.get(opening.card)):
            found.fault(f"no clan here may take {quoted(each.card.name)}", "Orks 4", each.place)


def _check_leader(force: Force, found: Findings) -> None:
    limit = "the Orks' Warboss"
    found.checked(limit)
    clans, rank = _clans(force), max(map(_rank, force.cards), default=0)
    surely, perhaps = _leader_for(len(clans)), _leader_for(len(force.companies))
    if perhaps is None or rank >= perhaps.rank:
        return
    if surely is None or rank >= surely.rank:
        found.unchecked(limit, "it is not plain which companies are clans")
    elif any(not each.slot for each in force.cards if each not in clans):
        found.unchecked(limit, "a card with no kind may be the leader")
    else:
        found.fault(f"{force.label}{len(clans)} clans need {surely.name}", "Orks 3")


def _allowance(force: Force, limit: _PerClan) -> int:
    def of_clan(company: Listed) -> int:
        # A Mega-Gargant, or a company that is not recognised, may be of any clan.
        is_any = not company.has(f"{_CLAN}|{_WILDBOYZ}")
        return max((most for clan, most in limit.more if is_any or company.has(clan)), default=1)

    each = sorted(map(of_clan, force.companies))
    if limit is _MEKBOYS:
        renegades = [
            e for e in force.having("renegade mek|speedsta|dragsta") if e.slot == "special"
        ]
        for place in range(min(len(renegades), len(each))):
            each[place] = _RENEGADES_MEKBOYS
    return sum(each)
