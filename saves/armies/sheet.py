"""An army from the rows of a spreadsheet, however it was saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from core.army.model import Army, Card, Profile, Unread, check_size
from core.army.notation import (
    CARD_KEYS,
    PROFILE_FIELDS,
    PROFILE_KEYS,
    points,
    squeezed,
    with_card_field,
    with_field,
)
from core.errors import Refused
from core.text import clean, clean_name, nearest, quoted
from saves.armies import notes, totals, warnings, weapon_lines

MOST_ROWS = 20_000
MOST_COLUMNS = 100
TITLE_ROWS = 50

_HEADINGS = {
    "card": "card cards cardname formation",
    "points": "points pts cost pointscost",
    "vp": "vp vps victorypoints",
    "break_point": "breakpoint breakpoints break bp",
    "kind": "kind cardkind cardtype",
    "pays": "pays",
    "joins": "joins",
    "ally": "ally",
    "detachment": "detachment detachments",
    "model": "model models modelname unit name",
    "count": "count number qty quantity",
    "type": "type class",
    "move": "move movement",
    "own_vp": "ownvp",
    "leader": "leader",
    "save": "save armour armor armoursave sv",
    "caf": "caf",
    "wounds": "wounds wound w",
    "regeneration": "regeneration regen regenerates",
    "morale": "morale mind",
    "psychic_save": "psychicsave",
    "void_shields": "voidshields shields",
    "power_fields": "powerfields",
    "abilities": "abilities",
    "weapons": "weapons weapon",
    "notes": "notes note comments",
    "army": "army",
    "faction": "faction",
}
_COLUMNS = {alias: key for key, aliases in _HEADINGS.items() for alias in aliases.split()}
# A slip in one of these is kept as text. In any other column it stops the reading.
_LENIENT = (
    *("save", "morale", "psychic_save", "abilities", "own_vp", "leader"),
    *("kind", "pays", "joins"),
)
_CARD_CELLS = tuple(key for key in CARD_KEYS if key != "name")
_SUMS = {"points", "vp", "break_point", "joins", "own_vp", "move", "count", "caf", "wounds"}
_NUMBERS = {
    *_SUMS,
    *("save", "morale", "regeneration", "psychic_save", "void_shields", "power_fields"),
} - {"move"}
_SCIENTIFIC = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,20})?e[-+]?\d\d?", re.IGNORECASE)
# A spreadsheet puts ' or = before a typed '+10'.
_MARK_BEFORE = re.compile(r"^['=](?=[-+]?\d+\+?$)")
_PADDED = re.compile(r"([-+]?\d+)[.,]0{4,}")

Row = list[str]


class NoHeadings(Refused):
    pass


def _column(heading: str) -> str | None:
    word = squeezed(re.sub(r"\(.*\)", "", heading[:100]))
    return _COLUMNS.get(word) or ("weapons" if re.fullmatch(r"weapons?\d+", word) else None)


def _is_headings(row: Row) -> bool:
    found = set(filter(None, map(_column, row[:MOST_COLUMNS])))
    return len(found) > 2 or (len(found) == 2 and bool(found & {"card", "model"}))


def _as_typed(cell: str, column: str) -> str:
    """A cell without what a spreadsheet has done to its number."""
    cell = _MARK_BEFORE.sub("", cell.strip())
    if column not in _NUMBERS:
        return cell
    if _SCIENTIFIC.fullmatch(cell):
        # Four places, since three would look like a thousands mark.
        return f"{float(cell.replace(',', '.')):.4f}".removesuffix(".0000")
    padded = _PADDED.fullmatch(cell)
    return padded[1] if padded else cell


def read_text(text: str, name: str) -> Army:
    text = text.replace("\0", "")
    if text.count("\n") > MOST_ROWS * 10:
        raise too_long()
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            if has_headings(_csv_rows(text, delimiter, False)):
                return read_rows(_checked_rows(text, delimiter), name)
    raise no_headings()


def _csv_rows(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _checked_rows(text: str, delimiter: str) -> Iterator[Row]:
    """A stray quotation mark would swallow rows, and a stray delimiter would shift cells."""
    number = width = 0
    try:
        for number, row in enumerate(_csv_rows(text, delimiter, True), 1):
            if width and any(map(str.strip, row[width:])):
                raise Refused(
                    f"row {number}: it has more cells than there are headings: "
                    f"put a cell that holds {delimiter!r} in quotes"
                )
            if not width and _is_headings(row):
                width = len(row)
            yield row
    except csv.Error as error:
        raise Refused(f"row {number + 1}: a quotation mark is out of place ({error})") from None


def no_headings() -> NoHeadings:
    return NoHeadings(
        "this is not an army file that Endphase knows: not TOML with a [[card]], a roster, a "
        "catalogue, or a sheet with the headings 'card' and 'model'"
    )


def too_long() -> Refused:
    return Refused(f"too many rows: the limit is {MOST_ROWS:,}")


def has_headings(rows: Iterable[Row]) -> bool:
    return any(map(_is_headings, islice(rows, TITLE_ROWS)))


def read_rows(rows: Iterable[Row], name: str) -> Army:
    numbered = enumerate(rows, 1)
    headings = next((row for _, row in islice(numbered, TITLE_ROWS) if _is_headings(row)), None)
    if headings is None:
        raise no_headings()
    sheet = _Sheet(Army(name), headings[:MOST_COLUMNS])
    for number, row in numbered:
        if any(map(str.strip, row)) and row != headings:
            if number > MOST_ROWS:
                raise too_long()
            try:
                sheet.add(row)
            except Refused as error:
                raise Refused(f"row {number}: {error}") from None
    return sheet.finish()


class _Sheet:
    def __init__(self, army: Army, headings: Row) -> None:
        self._army = army
        self._columns = [_column(heading) for heading in headings]
        self._cards: list[Card] = []
        self._given: set[str] = set()  # The present card has had these cells so far.
        self._detachment = ""  # A row that has nothing else names it for those below.
        self._models = 0
        self._totals: list[totals.Total] = []
        self._headed = {place for place, heading in enumerate(headings) if clean(heading)}
        self._unread: dict[Unread, None] = {}
        for place, (heading, column) in enumerate(zip(headings, self._columns, strict=True)):
            if column and column != "weapons" and column in self._columns[:place]:
                raise Refused(f"two columns give the {column.replace('_', ' ')}: remove one")
            if column is None and clean(heading):
                near = nearest(squeezed(heading), _COLUMNS, cutoff=0.75)
                hint = f": did you mean '{_COLUMNS[near].replace('_', ' ')}'?" if near else ""
                self._doubt(f"the column {quoted(heading)} is not used{hint}")
        if not {"card", "model"} & set(self._columns):
            raise Refused("the sheet needs a column headed 'card' or 'model'")

    def _doubt(self, text: str) -> None:
        self._unread[warnings.unread("rule", text)] = None

    def add(self, row: Row) -> None:
        cells: dict[str, str] = {}
        for column, cell in zip(self._columns, row, strict=False):
            if column and (cell := _as_typed(cell, column)):
                cells[column] = f"{cells[column]}\n{cell}" if column in cells else cell
        for place, cell in enumerate(row[:MOST_COLUMNS]):
            if place not in self._headed and cells and cell.strip():
                self._doubt(f"column {place + 1} has no heading, and is not used")
        if "army" in cells:
            self._army = replace(self._army, name=clean_name(cells.pop("army")))
        if "faction" in cells:
            self._army = replace(self._army, faction=clean(cells.pop("faction")).casefold())
        label = cells.get("card") or cells.get("model") or ""
        if not cells or (len(cells) == 1 and label.startswith("#")):
            return
        if cells.keys() == {"detachment"}:
            self._detachment = clean_name(cells["detachment"])
            return
        if self._only_adds_up(label, cells):
            return
        described = cells.keys() & (PROFILE_FIELDS.keys() - {"notes"} | {"weapons"})
        profile = self._profile(cells) if "model" in cells or (label and described) else None
        if profile is None and not label:
            raise Refused("it names neither a card nor a model")
        self._place(cells, profile)

    def _only_adds_up(self, label: str, cells: dict[str, str]) -> bool:
        """A total, or bare numbers. Those get a warning unless they are the points so far."""
        if not label:
            if cells.keys() - _SUMS:
                return False
            if points(cells.get("points", "")) != sum(card.points for card in self._cards):
                self._doubt(f"the row {quoted(', '.join(cells.values()))} names nothing: left out")
            return True
        if not totals.mentions_one(label) or len(cells.keys() - _SUMS - {"notes"}) > 1:
            return False
        stated = 0.0
        with suppress(Refused):  # It may be a formula with no result.
            stated = points(cells.get("points", ""))
        if totals.is_plainly_one(label) or totals.is_worded_as_one(label):
            self._totals.append(totals.Total(label, stated, len(self._cards)))
            check_size(0, len(self._totals))
            return True
        summed = totals.cards_summed(stated, self._cards[::-1])
        if summed > 1 and "break_point" not in cells:
            self._doubt(totals.left_out(label))
            return True
        if summed and not cells.keys() & {"break_point", "count"}:
            self._doubt(f"the row {quoted(label)} is read as a card: remove it if it is a total")
        return False

    def _profile(self, cells: dict[str, str]) -> Profile:
        profile = Profile(clean_name(cells.get("model") or cells["card"]))
        for key in filter(cells.__contains__, PROFILE_KEYS):
            read = warnings.read_or_keep if key in _LENIENT else with_field
            profile = read(profile, key, cells[key])
        self._models += profile.count
        check_size(self._models, len(self._cards))
        if "weapons" not in cells:
            return profile
        lines = re.split(r"[\n|]|;(?=[^;:]*:)", cells["weapons"])
        return weapon_lines.with_weapon_lines(profile, lines)

    def _place(self, cells: dict[str, str], profile: Profile | None) -> None:
        name = cells.get("card")
        if name is None and profile and ("card" not in self._columns or not self._cards):
            name = profile.name
        card = Card(clean_name(name) if name else self._cards[-1].name)
        given = set()
        for key in filter(cells.__contains__, _CARD_CELLS):
            try:
                card = with_card_field(card, key, cells[key])
                given.add(key)
            except Refused as error:
                if key not in _LENIENT:
                    raise
                self._doubt(f"the card {quoted(card.name)}: {error}")
        last = self._cards[-1] if self._cards else Card("")
        differs = [key for key in given & self._given if getattr(card, key) != getattr(last, key)]
        if name is None and differs:
            field = min(differs).replace("_", " ")
            raise Refused(f"its {field} is not that of the card above: name its card")
        # A card's first row, all over again, begins a second copy of the card.
        again = profile is None or (given >= self._given and (profile,) == last.models[:1])
        if name and (card.name != last.name or differs or again):
            self._cards.append(card)
            self._given, self._detachment = set(), ""
        if profile:
            profile = replace(profile, detachment=profile.detachment or self._detachment)
        self._given |= given
        fields = {key: getattr(card, key) for key in given}
        if profile is None and "notes" in cells:
            fields["rules"] = notes.as_rules([cells["notes"]])
        models = (*self._cards[-1].models, *filter(None, [profile]))
        self._cards[-1] = replace(self._cards[-1], models=models, **fields)

    def finish(self) -> Army:
        cards = []
        first: dict[str, Card] = {}
        for card in self._cards:
            if not (card.models or card.points or card.vp):
                self._doubt(f"the row {quoted(card.name)} has no models or points: left out")
                continue
            cards.append(card)
            if _lines(first.setdefault(card.name, card).models) != _lines(card.models):
                self._doubt(
                    f"{quoted(card.name)} comes again with other models, and is read as another "
                    "card: if it is one card, keep its rows together"
                )
        for total in self._totals:
            if text := totals.doubt_about(total, self._cards):
                self._doubt(text)
        if not cards:
            raise Refused("the sheet has headings but no cards")
        return replace(self._army, cards=tuple(cards), unread=tuple(self._unread))


def _lines(models: Iterable[Profile]) -> set[tuple[str, str]]:
    return {(profile.detachment, profile.name) for profile in models}
