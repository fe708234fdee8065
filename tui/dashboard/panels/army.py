"""One army's panel: its cursor, folds and scrolling. Only the cards in view are ever built."""

from collections.abc import Iterator
from itertools import islice

from rich.cells import cell_len

from core.game import counters
from core.game.state import CardInPlay, Game, Side
from core.text import plural
from tui.dashboard.panels.rows import Row, can_unfold, card_rows
from tui.kit.lines import Line, cut, fill, padded, plain
from tui.kit.theme import Look

Place = tuple[int, int]  # These count the cards, and the rows of that card.

_LEAST_NAME = 9
_STATUS_WIDTH = 10


class Panel:
    def __init__(self, game: Game, index: int) -> None:
        self.index = index
        self._card = 0
        self._address = ""
        self._top: Place = (0, 0)
        self._unfolded: set[str] = set()
        self.reset(game)

    def reset(self, game: Game) -> None:
        """The game has changed."""
        self._game = game
        self._rows: dict[int, list[Row]] = {}

    @property
    def side(self) -> Side:
        return self._game.sides[self.index]

    @property
    def card(self) -> CardInPlay | None:
        return self.side.cards[self.place[0]] if self.side.cards else None

    @property
    def row(self) -> Row | None:
        card, row = self.place
        return self._rows_of(card)[row] if self.side.cards else None

    @property
    def place(self) -> Place:
        """The cursor holds an address, so rows coming and going do not move it."""
        if not self.side.cards:
            return 0, 0
        card = min(self._card, len(self.side.cards) - 1)
        rows = list(enumerate(self._rows_of(card)))
        model = self._game.models.get(self._address)
        same = (place for place, row in rows if row.address == self._address)
        holding = (place for place, row in reversed(rows) if model and model in row.models)
        return card, next(same, None) or next(holding, 0)

    def _rows_of(self, card: int) -> list[Row]:
        if card not in self._rows:
            in_play = self.side.cards[card]
            self._rows[card] = card_rows(self._game, in_play, in_play.id in self._unfolded)
        return self._rows[card]

    def _onward(self, start: Place) -> Iterator[Place]:
        for card in range(start[0], len(self.side.cards)):
            first = start[1] if card == start[0] else 0
            yield from ((card, row) for row in range(first, len(self._rows_of(card))))

    def _backward(self, start: Place) -> Iterator[Place]:
        for card in range(start[0], -1, -1):
            last = start[1] if card == start[0] else len(self._rows_of(card)) - 1
            yield from ((card, row) for row in range(last, -1, -1))

    def select(self, card: int, address: str = "", unfold: bool = False) -> None:
        self._card, self._address = card, address
        if unfold and can_unfold(self.side.cards[card]):
            self._unfolded.add(self.side.cards[card].id)
            self._rows.pop(card, None)

    def move(self, by: int) -> None:
        if self.side.cards:
            walk = self._onward if by > 0 else self._backward
            *_, (card, row) = islice(walk(self.place), abs(by) + 1)
            self.select(card, self._rows_of(card)[row].address)

    def fold(self) -> None:
        if (card := self.card) and can_unfold(card):
            self._unfolded ^= {card.id}
            place = self.side.cards.index(card)
            self._rows.pop(place, None)
            self.select(place)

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

    def lines(self, width: int, height: int, active: bool, look: Look) -> tuple[Line, ...]:
        edge, inner = (look.frame[5], ""), width - 2
        cursor = self.place
        view = self._in_view(cursor, height - 2) if self.side.cards else []
        digits = max(2, len(str(self.side.last_number)))
        orders = 4 if any(self._rows_of(card)[row].orders for card, row in view) else 0
        body = [
            self._line(place, inner, digits, orders, active and place == cursor, look)
            for place in view[: height - 2]
        ] or [plain(fill(" No cards yet.", inner))]
        blank = plain(" " * inner)
        side = self.side
        tags = []
        if self._game.initiative == self.index:
            tags.append("initiative")
        if side.objectives:
            tags.append(plural(side.objectives, "objective"))
        if rerolls := counters.rerolls_left(self._game, side):
            tags.append(plural(rerolls, "re-roll"))
        if hive_cards := counters.hive_mind_cards(self._game, side):
            tags.append(plural(hive_cards, "Hive card"))
        if rewards := counters.rewards_left(self._game, side):
            tags.append(plural(rewards, "Reward"))
        more = "^" if self._top != (0, 0) else ""
        if len(view) > height - 2:
            more += "v"
        title = f"{side.letter.upper()} {look.shown(side.label)}"
        return (
            _border(look.frame[:2], look, width, title, f"{side.size - side.lost}/{side.size}"),
            *((edge, *(line or blank), edge) for line in padded(body, height - 2)),
            _border(look.frame[2:4], look, width, ", ".join(tags), more and f"more {more}"),
        )

    def _line(
        self, place: Place, width: int, digits: int, orders: int, selected: bool, look: Look
    ) -> Line:
        row, card = self._rows_of(place[0])[place[1]], self.side.cards[place[0]]
        mark = " "
        if not place[1] and can_unfold(card):
            mark = "-" if card.id in self._unfolded else "+"
        pointer = ">" if selected else " "
        left = f"{pointer}{row.number:>{digits}}{mark}{row.orders:<{orders}}{' ' * row.depth}"
        room = width - len(left)
        name = look.shown(row.name)
        right = f" {row.gauge}" if row.gauge else ""
        aligned = f"{right} {row.status:>{_STATUS_WIDTH}}"
        if cell_len(name) + len(aligned) <= room or (row.status and not orders):
            right = aligned
        elif row.status:
            right += f" {row.status}"
        if room - len(right) < min(cell_len(name), _LEAST_NAME):
            # The name must still be read. A quiet status goes first, and then the gauge.
            right = f" {row.status if row.tone and row.status else row.gauge}"
        text = left + fill(name, max(0, room - len(right))) + right
        return ((fill(text, width), "cursor" if selected else row.tone),)


def _border(corners: str, look: Look, width: int, left: str, right: str) -> Line:
    right = f" {right} " if right else ""
    left = f" {cut(left, width - len(right) - 5)} " if left else ""
    rule = look.frame[4] * (width - 2 - cell_len(left) - len(right))
    return ((corners[0], ""), (left, "bold"), (rule + right + corners[1], ""))
