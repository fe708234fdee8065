"""The army of a list that has been read, with a warning for all that was not plain."""

from msgspec.structs import replace

from core import factions
from core.army.model import Army, Card, Rule, Unread, check_size
from core.rules.special import companies
from core.text import LONGEST_NAME, clean, plural, quoted, tidy
from saves.armies import joining
from saves.armies.notes import NOTES
from saves.armies.typed_list.reading import Reading
from saves.armies.typed_list.rows import Row
from saves.armies.warnings import NEAR_MISS, unread, with_faction_of_its_cards

LONGEST_NOTES = 2000


def name_of(reading: Reading, otherwise: str) -> str:
    return clean(reading.layout.title)[:LONGEST_NAME].strip() or otherwise


def about_the_total(reading: Reading) -> str:
    total = reading.layout.total
    if total is None or total == reading.points:
        return ""
    left_out = sum(row.is_left_out for row in reading.rows)
    without = f", with {plural(left_out, 'line')} left out" if left_out else ""
    return (
        f"the list's total is {tidy(total)} points, "
        f"but its cards come to {tidy(reading.points)}{without}"
    )


def army_of(reading: Reading, name: str, slips_were_seen: bool = False) -> Army:
    """A screen shows how each line was taken, so after one only what is still wrong is kept."""
    rows = [row for row in reading.rows for _ in row.cards]
    cards = [card for row in reading.rows for card in _with_warnings(row, slips_were_seen)]
    check_size(sum(card.size for card in cards), len(cards))
    if reading.main is None:
        about = [*reading.layout.about, name]
        named = (factions.named(text).name for text in about)
        army = with_faction_of_its_cards(Army(name, next(filter(None, named), ""), tuple(cards)))
    else:
        catalogue = reading.main.catalogue
        army = _joined(Army(name, catalogue.name.casefold(), tuple(cards)), rows, reading)
        force = reading.force or catalogue.main_force(
            (card, catalogue.force_of(taken.place))
            for row in reading.rows
            for card, taken in zip(row.cards, row.taken, strict=False)
            if not card.ally
        )
        army = catalogue.army_of(name, army.cards, force)
    notes = " ".join(reading.layout.notes)[:LONGEST_NOTES]
    rules = (*army.rules, Rule(NOTES, notes)) if notes else army.rules
    doubts = (*_doubts(reading), *army.unread)
    return replace(army, unread=doubts, rules=rules, limit=reading.layout.limit)


def _with_warnings(row: Row, slips_were_seen: bool) -> list[Card]:
    if not row.cards:
        return []
    texts = row.faults if slips_were_seen else [*row.slips, *row.faults]
    said = [unread(NEAR_MISS, f"line {row.number}: {text}") for text in row.near_misses]
    said += [unread("rule", f"line {row.number}: {text}") for text in texts]
    first, *others = row.cards
    return [replace(first, unread=(*said, *first.unread)), *others]


def complaints(reading: Reading) -> list[str]:
    return [each.text for each in _doubts(reading) if each.field != "total"]


def _doubts(reading: Reading) -> list[Unread]:
    doubts = [
        unread("choice", f"line {row.number}: {quoted(row.text)} is left out: {row.says}")
        for row in reading.rows
        if row.is_left_out
    ]
    doubts += [unread("rule", text) for text in reading.remarks]
    total = about_the_total(reading)
    return [*doubts, unread("total", total)] if total else doubts


def _joined(army: Army, rows: list[Row], reading: Reading) -> Army:
    """Each card that the rules make join goes to the company above it."""
    layout = reading.layout
    company_count = sum(card.kind == "company" for card in army.cards)
    if layout.is_export or (layout.support_headings == 1 and company_count > 1):
        return army  # Its cards are sorted by kind, so their order says nothing.
    gaps = [row.number for row in reading.rows if row.may_be_a_company]
    for opening in companies.openings(army):
        line = rows[opening.card - 1].number
        since = max((number for number in gaps if number < line), default=0)
        above = [n for n in range(opening.card - 1, 0, -1) if rows[n - 1].number > since]
        company = next((n for n in above if army.cards[n - 1].kind == "company"), 0)
        nearer = [n for n in above if n >= company and n in opening.hosts]
        # Razorbacks under a detachment are for its Rhinos, and not for its company's.
        card = army.cards[opening.card - 1]
        swapping = [
            n
            for n in nearer
            if any(companies.replaces(card, each) for each in army.cards[n - 1].models)
        ]
        likeliest = [*swapping, *([company] if company in opening.hosts else nearer)]
        if host := next(iter(likeliest), 0):
            army = joining.joined(army, opening.card, host)
        elif company and opening.obvious:
            text = (
                f"line {line}: {army.cards[company - 1].name}, above it, may not take it, "
                f"so it joins card {opening.obvious}"
            )
            cards = list(army.cards)
            cards[opening.card - 1] = replace(card, unread=(*card.unread, unread("rule", text)))
            army = replace(army, cards=tuple(cards))
    return army
