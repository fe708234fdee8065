"""A draft and the army that it makes, or a pasted list that is not yet an army."""

from msgspec.structs import replace

from core.army.model import Army, Card, check_size
from core.army.value import Value
from core.rules.special import companies
from core.text import tidy
from saves.armies import fitting, joining, limits

Picks = tuple[int | None, ...]


class Bought(Value, frozen=True):
    """A card of a draft. Its `joins` is None or 0, since numbers change as cards move."""

    key: int
    card: Card
    picks: Picks = ()
    host: int | None = None  # It joins the card with this key, whatever the rules would choose.


class Origin(Value, frozen=True):
    """The file among the player's own that a draft was opened from."""

    file_name: str
    digest: str
    name: str  # This is the army's name in that file.


class Draft(Value, frozen=True):
    base: Army  # This has all but the cards.
    bought: tuple[Bought, ...] = ()
    is_named: bool = False
    force: str = ""
    force_is_picked: bool = False  # Until it is, the force follows the cards.
    catalogue: str = ""  # This is the path of one that may not be installed.
    origin: Origin | None = None

    @property
    def points(self) -> float:
        return tidy(sum(each.card.points for each in self.bought))

    @property
    def name(self) -> str:
        if self.is_named or not self.bought:
            return self.base.name
        return f"{self.base.name} {self.points}"

    def company_of(self, place: int) -> int | None:
        """The place of the company card at or above that place."""
        above = range(min(place, len(self.bought) - 1), -1, -1)
        return next((n for n in above if self.bought[n].card.kind == "company"), None)

    def group_of(self, place: int) -> range:
        """A company and its cards, or else the cards that have no company above them."""
        end = min(place + 1, len(self.bought))
        while end < len(self.bought) and self.bought[end].card.kind != "company":
            end += 1
        return range(self.company_of(place) or 0, end)


def reopened(army: Army) -> Draft:
    """Every card stays as its file has it. One that joins a company moves under it."""
    bought = [
        Bought(number, replace(card, joins=None), host=card.joins)
        if card.joins
        else Bought(number, card)
        for number, card in enumerate(army.cards, 1)
    ]
    draft = Draft(replace(army, cards=()), tuple(bought), is_named=True, force_is_picked=True)

    def company(place: int) -> int:
        host = bought[place].host
        if host and bought[host - 1].card.kind == "company" != bought[place].card.kind:
            return host - 1
        above = draft.company_of(place)
        return -1 if above is None else above

    order = sorted(range(len(bought)), key=lambda n: (company(n), company(n) != n))
    return replace(draft, bought=tuple(bought[place] for place in order))


def unjoined(draft: Draft) -> Army:
    """The army with only the joins that the player or a file has settled."""
    numbers = {each.key: number for number, each in enumerate(draft.bought, 1)}
    cards = tuple(
        replace(each.card, joins=numbers[each.host]) if each.host else each.card
        for each in draft.bought
    )
    return replace(draft.base, name=draft.name, cards=cards)


def army_of(draft: Draft) -> Army:
    army = unjoined(draft)
    check_size(army.size, len(army.cards))
    limits.check_rule_text(army)
    for opening in companies.openings(army):
        if host := _host_above(draft, opening):
            army = joining.joined(army, opening.card, host)
    return fitting.fitted(joining.settled(army))


def _host_above(draft: Draft, opening: companies.Opening) -> int | None:
    """Its own company, or else the nearest card above it there that may take it."""
    place = opening.card - 1
    company = draft.company_of(place)
    if company is not None and company + 1 in opening.hosts:
        return company + 1
    return max((n for n in opening.hosts if draft.group_of(place).start < n <= place), default=None)


class Named(Value, frozen=True):
    """The card that a line was said to be. Its place tells it from a namesake."""

    line: int
    catalogue: str
    card: str
    place: int


class Pasted(Value, frozen=True):
    lines: tuple[str, ...]
    title: str = ""  # The list of armies shows this.
    typing: str | None = None  # This is the line that is being typed, if one is.
    cards: tuple[Named, ...] = ()
    picks: tuple[tuple[int, str, str, str], ...] = ()
    dropped: tuple[int, ...] = ()
    faction: str = ""
    name: str = ""

    @property
    def size(self) -> int:
        return sum(bool(line.strip()) for line in (*self.lines, self.typing or ""))
