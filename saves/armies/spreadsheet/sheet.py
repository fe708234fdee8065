"""An army from the rows of a spreadsheet, however it was saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from core import factions
from core.army.model import LONGEST_RULE, Army, Card, Profile, Unread, check_size
from core.errors import Refused
from core.notation.fields import (
    CARD_KEYS,
    PROFILE_FIELDS,
    PROFILE_KEYS,
    ability_parts,
    points,
    squeezed,
    with_card_field,
    with_field,
)
from core.text import clean, clean_name, either, quoted
from saves.armies import limits, notes, warnings, weapon_lines
from saves.armies.spreadsheet import headings, totals
from saves.armies.spreadsheet.cells import as_typed, fault_in, unescaped

MOST_ROWS = 20_000
MOST_COLUMNS = 100
MOST_SUMS = 1000
TITLE_ROWS = 50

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
# A wrong score follows if one of these is missed.
_SCORING = ("vp", "break_point", "count")
_NUMBERING = ("id", "index", "line", "page", "ref", "row", "")

Row = list[str]


class NoHeadings(Refused):
    pass


def _is_headings(row: Row) -> bool:
    found = set(filter(None, map(headings.column_of, row[:MOST_COLUMNS])))
    return len(found) > 2 or (len(found) == 2 and bool(found & {"card", "model"}))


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
    top = next((row for _, row in islice(numbered, TITLE_ROWS) if _is_headings(row)), None)
    if top is None:
        raise no_headings()
    sheet = _Sheet(name, top[:MOST_COLUMNS])
    for number, row in numbered:
        if any(map(str.strip, row)) and row != top:
            if number > MOST_ROWS:
                raise too_long()
            try:
                sheet.add(row)
            except Refused as error:
                raise Refused(f"row {number}: {error}") from None
    return sheet.finish()


class _Sheet:
    def __init__(self, name: str, top: Row) -> None:
        self._name = name
        self._top = top
        self._columns = list(map(headings.column_of, top))
        self._cards: list[Card] = []
        self._given: set[str] = set()  # The present card has had these cells so far.
        self._detachment = ""  # A row that has nothing else names it for those below.
        self._said: dict[str, str] = {}  # The rows give the army this name and faction.
        self._models = 0
        self._tally = limits.Tally()
        self._totals: list[totals.Total] = []
        self._sums = 0
        self._unread: dict[Unread, None] = {}
        self._unused: dict[int, list[str]] = {}  # Each may be meant for these missing columns.
        for place, (heading, column) in enumerate(zip(top, self._columns, strict=True)):
            if column and column != "weapons" and column in self._columns[:place]:
                first = top[self._columns.index(column)]
                raise Refused(
                    f"two columns give the {_spelt(column)}, {quoted(first)} and "
                    f"{quoted(heading)}: remove one"
                )
            if column is None and clean(heading) and not headings.is_set_aside(heading):
                meant = [each for each in headings.may_mean(heading) if each not in self._columns]
                self._unused[place] = [each for each in meant if each not in ("notes", "army")]
                hint = f": did you mean '{_spelt(meant[0])}'?" if meant else ""
                self._doubt(f"the column {quoted(heading)} is not used{hint}")
        if not {"card", "model"} & set(self._columns):
            raise Refused("the sheet needs a column headed 'card' or 'model'")

    def _doubt(self, text: str) -> None:
        self._unread[warnings.unread("rule", text)] = None

    def add(self, row: Row) -> None:
        row = list(map(unescaped, row[:MOST_COLUMNS]))
        cells: dict[str, str] = {}
        for column, cell in zip(self._columns, row, strict=False):
            if column and (cell := as_typed(cell, column in _NUMBERS)):
                cells[column] = f"{cells[column]}\n{cell}" if column in cells else cell
        label = cells.get("card") or cells.get("model") or ""
        if not cells or self._is_a_total(label, cells, row):
            return
        self._check_values(row)
        if len(cells) == 1 and label.startswith("#"):
            return
        if not label and cells.keys() & _SUMS and not cells.keys() - _SUMS - {"army", "faction"}:
            self._leave_out_sums(cells)
            return
        self._check_unused(row)
        self._take_army(cells)
        if cells.keys() == {"detachment"}:
            self._detachment = clean_name(cells["detachment"])
        elif cells:
            described = cells.keys() & (PROFILE_FIELDS.keys() - {"notes"} | {"weapons"})
            profile = self._profile(cells) if "model" in cells or (label and described) else None
            if profile is None and not label:
                raise Refused("it names neither a card nor a model")
            self._place(cells, profile)

    def _check_values(self, row: Row) -> None:
        for column, cell in zip(self._columns, row, strict=False):
            if column and (fault := fault_in(cell)):
                raise Refused(f"{_spelt(column)}: {fault}")
            if column and len(cell) > LONGEST_RULE and column != "notes":
                raise Refused(f"{_spelt(column)}: the limit is {LONGEST_RULE:,} characters")

    def _check_unused(self, row: Row) -> None:
        """To go on without a column that is one of ours would give wrong numbers."""
        for place, cell in enumerate(row):
            if not cell.strip():
                continue
            if place >= len(self._top) or not clean(self._top[place]):
                self._doubt(f"column {place + 1} has no heading, and is not used")
            elif place in self._unused and (meant := self._meant(place, cell)):
                names = either(f"'{_spelt(each)}'" for each in meant)
                raise Refused(
                    f"the column {quoted(self._top[place])} is not understood: did you mean "
                    f"{names}? Head it so, or put # before its heading to have it left out"
                )

    def _meant(self, place: int, cell: str) -> list[str]:
        """Numbers under any heading, in another language perhaps, may be those of the score."""
        is_a_number = re.fullmatch(r"\d+(?:[.,]\d+)?", cell.strip())
        if self._unused[place] or not is_a_number or squeezed(self._top[place]) in _NUMBERING:
            return self._unused[place]
        return [each for each in _SCORING if each not in self._columns]

    def _take_army(self, cells: dict[str, str]) -> None:
        for key in filter(cells.__contains__, ("army", "faction")):
            text = clean_name(cells.pop(key))
            first = self._said.setdefault(key, text)
            if _known_as(key, first) != _known_as(key, text):
                raise Refused(
                    f"its {key} is {quoted(text)}, but {quoted(first)} above: a sheet is one army, "
                    "and an ally's faction goes in a column headed 'ally'"
                )

    def _leave_out_sums(self, cells: dict[str, str]) -> None:
        """Bare numbers get a warning unless they are the points so far."""
        self._count_a_sum()
        if _stated(cells) != sum(card.points for card in self._cards):
            self._doubt(f"the row {quoted(', '.join(cells.values()))} names nothing: left out")

    def _count_a_sum(self) -> None:
        self._sums += 1
        if self._sums > MOST_SUMS:
            raise Refused(f"too many totals: the limit is {MOST_SUMS:,}")

    def _is_a_total(self, label: str, cells: dict[str, str], row: Row) -> bool:
        """A card's row may have the word in its notes, or in a box of sums beside the table."""
        own = [cell for column, cell in cells.items() if column != "notes"] if label else row
        said = next(filter(totals.is_plainly_one, own), "")
        texts = cells.keys() - _SUMS - {"notes", "army", "faction"}
        if not said and texts <= {"card", "model", "detachment"}:
            names = [cells[column] for column in sorted(texts)] if label else row
            said = next(filter(totals.is_worded_as_one, names), "")
        if said:
            self._count_a_sum()
            self._totals.append(totals.Total(said, _stated(cells), len(self._cards)))
            return True
        if len(texts) > 1 or not totals.mentions_one(label):
            return False
        self._count_a_sum()
        summed = totals.cards_summed(_stated(cells), self._cards[::-1])
        if summed > 1 and "break_point" not in cells:
            self._doubt(totals.left_out(label))
            return True
        if summed and not cells.keys() & {"break_point", "count"}:
            self._doubt(f"the row {quoted(label)} is read as a card: remove it if it is a total")
        return False

    def _profile(self, cells: dict[str, str]) -> Profile:
        profile = Profile(clean_name(cells.get("model") or cells["card"]))
        lines = re.split(r"[\n|]|;(?=[^;:]*:)", cells["weapons"]) if "weapons" in cells else []
        self._tally.add("weapons", lines)
        self._tally.add("abilities", ability_parts(cells.get("abilities", "")))
        self._tally.add("types", [cells.get("type")])
        for key in filter(cells.__contains__, PROFILE_KEYS):
            read = warnings.read_or_keep if key in _LENIENT else with_field
            profile = read(profile, key, cells[key])
        self._models += profile.count
        check_size(self._models, len(self._cards))
        return weapon_lines.with_weapon_lines(profile, lines) if lines else profile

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
            field = _spelt(min(differs))
            raise Refused(f"its {field} is not that of the card above: name its card")
        # A card's first row, all over again, begins a second copy of the card.
        again = profile is None or (given >= self._given and (profile,) == last.models[:1])
        if name and (card.name != last.name or differs or again):
            self._cards.append(card)
            check_size(0, len(self._cards))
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
        name, faction = self._said.get("army", self._name), self._said.get("faction", "")
        army = Army(name, faction.casefold(), tuple(cards), tuple(self._unread))
        return warnings.with_faction_of_its_cards(army)


def _spelt(column: str) -> str:
    return column.replace("_", " ")


def _stated(cells: dict[str, str]) -> float:
    with suppress(Refused):  # It may be the word 'Total', or a formula with no result.
        return points(cells.get("points", ""))
    return 0


def _known_as(key: str, text: str) -> str:
    return (key == "faction" and factions.named(text).name) or squeezed(text)


def _lines(models: Iterable[Profile]) -> set[tuple[str, str]]:
    return {(profile.detachment, profile.name) for profile in models}
