"""One army's panel: its cursor, folds and scrolling. Only the cards in view are ever built."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from rich.cells import cell_len
from textual.reactive import reactive

from core.errors import Refused
from core.game import activations, counters
from core.game.events import (
    CardSettled,
    Counted,
    Entry,
    Fought,
    ModelChanged,
    Rolled,
    Scored,
    Ticked,
    ToAct,
)
from core.game.state import CardInPlay, Game, Side
from core.text import plural, tidy
from tui.dashboard.session import Mark, Selection, Spot
from tui.dashboard.widgets.army_rows import Row, can_unfold, card_rows, marked
from tui.dashboard.widgets.row_line import row_line
from tui.kit import shapes
from tui.kit.lines import Line, fill, fitting, length, padded
from tui.kit.shapes import border
from tui.kit.theme import Look, side_tone
from tui.kit.widgets import LineWidget

Place = tuple[int, int]  # These count the cards, and the rows of that card.

_SPARE_ROWS = 3
_SHORTEST_RACE = 6
_MOST_KEPT = 256


def cards_touched(game: Game, entries: Sequence[Entry]) -> list[CardInPlay] | None:
    """The cards whose rows plain casualties and activations change. None if any may have."""
    if not all(entry.events for entry in entries):
        return None
    cards = []
    for event in (event for entry in entries for event in entry.events):
        match event:
            case Rolled() | Scored() | ToAct() | Counted(what="cover" | "dice fired"):
                pass
            case ModelChanged() if event.model in game.models:
                cards.append(game.models[event.model].card)
            case Fought() if all(key in game.models for key in event.models):
                cards += (game.models[key].card for key in event.models)
            case CardSettled() if event.card in game.cards:
                cards.append(game.cards[event.card])
            case Ticked(what="fired" | "activated") if who := activations.ticked_for(game, event):
                cards.append(who.card)
            case _:
                return None
    return [each for card in cards for each in card.group]


class ArmyPanel(LineWidget):
    game: reactive[Game] = reactive(cast(Game, None), always_update=True, init=False)
    active = reactive(False, init=False)  # The cursor is in this army.
    # The cursor holds a card and an address, so rows coming and going do not move it.
    selected = reactive((0, ""), init=False)
    unfolded: reactive[frozenset[str]] = reactive(frozenset(), init=False)
    marks: reactive[dict[str, Mark]] = reactive(dict, init=False)

    def __init__(self, game: Game, index: int) -> None:
        super().__init__(f"army-{'ab'[index]}")
        self.set_reactive(ArmyPanel.game, game)
        self.set_reactive(ArmyPanel.active, index == 0)
        self.index = index
        self._top: Place = (0, 0)
        self._looked_into = ""  # This card is unfolded only for as long as the cursor is in it.
        self._shown: list[tuple[int, str]] = []
        self._rows_to_a_card: int | None = None  # There is just one while a target is picked.
        self._lines: dict[object, Line] = {}  # A row that comes out as it was is not set again.
        self._forget_rows()

    def _forget_rows(self) -> None:
        self.side: Side = self.game.sides[self.index]
        self._place: Place | None = None
        self._rows: dict[int, list[Row]] = {}
        self._borders: dict[tuple[int, str, Look], tuple[Line, Line]] = {}

    def watch_game(self) -> None:
        self._forget_rows()

    def watch_unfolded(self) -> None:
        self._forget_rows()

    def watch_marks(self) -> None:
        self._place = None
        self._rows_to_a_card = 1 if self.marks else None

    def watch_selected(self) -> None:
        self._place = None

    def follow(self, game: Game, touched: list[CardInPlay] | None) -> None:
        """If only the `touched` cards have changed, the rows of the others are kept."""
        if touched is None or game is not self.game:
            self.game = game
            return
        places = {self.side.cards.index(card) for card in touched if card.side is self.side}
        self._place, self._borders = None, {}
        self._rows = {place: rows for place, rows in self._rows.items() if place not in places}
        self.refresh()

    @property
    def card(self) -> CardInPlay | None:
        return self.side.cards[self.place[0]] if self.side.cards else None

    @property
    def row(self) -> Row | None:
        card, row = self.place
        return self._rows_of(card)[row] if self.side.cards else None

    @property
    def place(self) -> Place:
        self._place = self._place or self._find_place()
        return self._place

    def _find_place(self) -> Place:
        if not self.side.cards:
            return 0, 0
        card, address = self.selected
        card = min(card, len(self.side.cards) - 1)
        rows = list(enumerate(self._rows_of(card)))
        model = self.game.models.get(address)
        same = (place for place, row in rows if row.address == address)
        holding = (place for place, row in reversed(rows) if model and model in row.models)
        return card, next(same, None) or next(holding, 0)

    def _rows_of(self, card: int) -> list[Row]:
        if card not in self._rows:
            in_play = self.side.cards[card]
            self._rows[card] = card_rows(self.game, in_play, in_play.id in self.unfolded)
        return self._rows[card][: self._rows_to_a_card]

    def _onward(self, start: Place) -> Iterator[Place]:
        for card in range(start[0], len(self.side.cards)):
            first = start[1] if card == start[0] else 0
            yield from ((card, row) for row in range(first, len(self._rows_of(card))))

    def _backward(self, start: Place) -> Iterator[Place]:
        for card in range(start[0], -1, -1):
            last = start[1] if card == start[0] else len(self._rows_of(card)) - 1
            yield from ((card, row) for row in range(last, -1, -1))

    def select(self, card: int, address: str = "", unfold: bool = False) -> None:
        self.selected = card, address
        in_play = self.side.cards[card] if card < len(self.side.cards) else None
        if not (in_play and in_play.id == self._looked_into and address):
            self.look_away()
        if in_play and unfold and can_unfold(in_play) and in_play.id not in self.unfolded:
            self._looked_into = in_play.id
            self.unfolded |= {in_play.id}

    def look_away(self) -> None:
        if self._looked_into:
            self.unfolded, self._looked_into = self.unfolded - {self._looked_into}, ""

    def go_to_card(self, number: int) -> None:
        side = self.side
        if not number:
            self.select(0)
        elif card := self.game.cards.get(f"{side.letter}{number}"):
            self.select(side.cards.index(card))
        else:
            raise Refused(f"there is no card {number}: this army has {len(side.cards)}")

    def move(self, by: int) -> None:
        if self.side.cards:
            walk = self._onward if by > 0 else self._backward
            *_, (card, row) = islice(walk(self.place), abs(by) + 1)
            self.select(card, self._rows_of(card)[row].address)

    def fold(self) -> None:
        if (card := self.card) and can_unfold(card):
            self._looked_into = ""
            self.unfolded ^= {card.id}
            self.select(self.side.cards.index(card))

    def _in_view(self, cursor: Place, height: int) -> list[Place]:
        """The places in view, and the next if there is one, which shows that more follow."""
        view = list(islice(self._onward(self._top), height + 1))
        if cursor not in view[:height]:
            # Half a panel at a time: scrolling by a row would resend every row for each key.
            view = list(islice(self._onward(cursor), height // 2 + 1))
            *_, self._top = islice(self._backward(cursor), max(1, height - len(view) + 1))
            view = list(islice(self._onward(self._top), height + 1))
        if len(view) < height and self._top != (0, 0):
            *_, self._top = islice(self._backward(view[-1]), height)
            view = list(islice(self._onward(self._top), height))
        return view

    @property
    def rows_wanted(self) -> int:
        """Hurt models are allowed for in a lump, so that a wound does not move the layout."""
        cards = self.side.cards
        unfolded = (place for place, card in enumerate(cards) if card.id in self.unfolded)
        more = sum(len(self._rows_of(place)) - 1 for place in unfolded) if self.unfolded else 0
        return len(cards) + more + len(self.side.firsts_of_armies) + _SPARE_ROWS

    def has_row(self, line: int) -> bool:
        return 1 <= line <= len(self._shown)

    def select_line(self, line: int) -> None:
        """Selects the row on that line of the panel as it was last drawn, if there is one."""
        if self.has_row(line):
            card, address = self._shown[line - 1]
            self.select(card, address)

    def draw(self, width: int, height: int) -> tuple[Line, ...]:
        cursor, active, look = self.place, self.active, self.look
        # A team's armies each have a heading, unless that would leave too few rows.
        headings = len(self.side.firsts_of_armies)
        room = height - 2 - headings if height - 2 >= 2 * headings else height - 2
        view = self._in_view(cursor, room) if self.side.cards else []
        orders = 4 if any(self._rows_of(card)[row].orders for card, row in view) else 0
        body: list[Line] = []
        self._shown = []
        for place in view[:room]:
            card = self.side.cards[place[0]]
            lines = [self._line(place, width, orders, active and place == cursor, look)]
            begins_army = not place[1] and card in self.side.firsts_of_armies
            if room < height - 2 and (begins_army or not body):
                lines.insert(0, self._heading(card.army, width, look))
            body += lines
            self._shown += [(place[0], self._rows_of(place[0])[place[1]].address)] * len(lines)
        edge = (look.frame[5], side_tone(self.index))
        if not body:
            body = [(edge, (fill(" No cards yet.", width - 2), ""), edge)]
        blank = (edge, (" " * (width - 2), ""), edge)
        more = "^" if self._top != (0, 0) else ""
        if len(view) > room:
            more += "v"
        if (key := (width, more, look)) not in self._borders:
            self._borders[key] = self._top_border(width, look), self._bottom_border(*key)
        top, bottom = self._borders[key]
        return top, *(line or blank for line in padded(body, height - 2)), bottom

    def _line(self, place: Place, width: int, orders: int, selected: bool, look: Look) -> Line:
        row, card = self._rows_of(place[0])[place[1]], self.side.cards[place[0]]
        pointer = ">" if selected else " "
        if self.marks:
            row = marked(row, self.marks.get(card.id))
            left = f"{pointer}{row.orders:<{orders}}"
        else:
            mark, digits = " ", max(2, len(str(self.side.last_number)))
            if not place[1] and can_unfold(card):
                mark = "-" if card.id in self.unfolded else "+"
            left = f"{pointer}{row.number:>{digits}}{mark}{row.orders:<{orders}}{' ' * row.depth}"
        key = (row.seen, left, width, orders, look)
        if key not in self._lines:
            if len(self._lines) > _MOST_KEPT:
                self._lines.clear()
            letter: Line = ()
            if self.marks:
                letter = ((f" {row.number:1} ", "ask" if row.number else ""),)
            tone = side_tone(self.index)
            edge = (look.frame[5], tone)
            middle = row_line(row, left, orders, width - 2 - length(letter), selected, tone, look)
            self._lines[key] = (edge, *letter, *middle, edge)
        return self._lines[key]

    def _heading(self, army: str, width: int, look: Look) -> Line:
        cards, tone = self.side.armies[army], side_tone(self.index)
        size = sum(len(card.models) for card in cards)
        strength = (f" {size - sum(card.lost for card in cards)}/{size} ", "gone")
        return border(look.joints[2:4], look, width, tone, (look.shown(army), tone), [strength])

    def _top_border(self, width: int, look: Look) -> Line:
        side, tone, target = self.side, side_tone(self.index), self.game.target
        # The two races are of one length, and give way to a long name.
        longest = max(cell_len(each.name) for each in self.game.sides)
        cells = min(20, width // 4, max(_SHORTEST_RACE, width - longest - 16))
        score = f" {tidy(side.score)} "
        race = [(score, side_tone(self.index, bold=True))]
        if self.game.has_target:
            race += shapes.race_gauge(side.score, target, cells, tone, look)
            race.append((f" {tidy(target)} ", "gone"))
        names = [side.name] if len(side.armies) == 1 else []
        if players := self.game.players_today(side):
            names.append(", ".join(players))
        if cell_len(": ".join(names)) > width - length(race) - 7:
            names = names[:1]
        title = f"{side.letter.upper()} {look.shown(': '.join(names) or ' + '.join(side.armies))}"
        return border(look.frame[:2], look, width, tone, (title, f"{tone} bold"), race)

    def _bottom_border(self, width: int, more: str, look: Look) -> Line:
        game, side = self.game, self.side
        tags = ["initiative"] if game.initiative == self.index else []
        for count, name in (
            (side.objectives, "objective"),
            (counters.rerolls_left(game, side), "re-roll"),
            (counters.hive_mind_cards(game, side), "Hive card"),
            (counters.rewards_left(game, side), "Reward"),
        ):
            if count:
                tags.append(plural(count, name))
        strength = f" {side.size - side.lost}/{side.size} " + (f"more {more} " if more else "")
        tone = side_tone(self.index)
        told = fitting(tags, width - len(strength) - 5, ", ")
        return border(look.frame[2:4], look, width, tone, (told, ""), [(strength, "")])


class Cursor:
    """The one cursor of the two panels."""

    def __init__(self, panels: tuple[ArmyPanel, ArmyPanel]) -> None:
        self._panels = panels
        self.panel = panels[0]

    @property
    def spot(self) -> Spot:
        row = self.panel.row
        return Spot(self.panel.index, self.panel.place[0], row.address if row else "")

    @property
    def selection(self) -> Selection | None:
        row = self.panel.row
        return row and Selection(row.address, row.name, row.models)

    def move_to(self, spot: Spot) -> None:
        self.panel = self._panels[spot.side]
        for panel in self._panels:
            panel.active = panel is self.panel
            if not panel.active and spot.card is not None:
                panel.look_away()
        if spot.card is not None:
            self.panel.select(spot.card, spot.address, spot.unfold)
