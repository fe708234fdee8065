"""A catalogue as the builder uses it: what each card is like, and what must be asked about it."""

from __future__ import annotations

from typing import NamedTuple

from core.army.abilities import words_of
from core.army.model import Card
from core.errors import Refused
from saves.armies.battlescribe.catalogue import Catalogue, Choice, ChoiceWanted
from saves.armies.drafts.draft import Picks

MOST_PICKS = 200
SECTIONS = ("Company", "Support", "Special", "Synapse", "Brood", "Free", "Other")
# These categories sort the cards that are of none of the three kinds.
_SECTION_OF = {"synapse creature": "Synapse", "brood creature": "Brood", "free cards": "Free"}


class Asked(NamedTuple):
    """The picks so far, and the choice that follows them."""

    picks: Picks
    choice: Choice


class Made(NamedTuple):
    picks: Picks
    card: Card


class Stock:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.name = catalogue.name
        self.faction = catalogue.name.casefold()
        self._places = {words_of(name): place for place, (name, _) in enumerate(catalogue.cards)}
        self._samples: dict[int, Made] = {}

    def section(self, place: int) -> str:
        named = (_SECTION_OF.get(words_of(each)) for each in self.catalogue.categories_of(place))
        return self.catalogue.kind_of(place).title() or next(filter(None, named), "Other")

    def place_of(self, card: Card) -> int | None:
        """A card with a name of its own is known by its one model, or without brackets."""
        names = [card.name, *(each.name for each in card.models if card.size == 1)]
        names += [name.partition("(")[0] for name in names]
        return next(
            (self._places[key] for key in map(words_of, names) if key in self._places), None
        )

    def sample(self, place: int) -> Made:
        """The card with its cheapest choices."""
        if place not in self._samples:
            self._samples[place] = self.cheapest(place, ())
        return self._samples[place]

    def has_choices(self, place: int) -> bool:
        return bool(self.sample(place).picks) and not self._is_one_model(place)

    def cheapest(self, place: int, picks: Picks) -> Made:
        """The card with those picks, and the cheapest after them that give it a model."""
        made = self._finished(place, picks)
        if made.card.models:
            return made
        declined = (n for n in range(len(picks), len(made.picks)) if made.picks[n] is None)
        others = (self._finished(place, (*made.picks[:n], 0)) for n in declined)
        with_models = (each for each in others if each.card.models)
        return min(with_models, key=lambda each: each.card.points, default=made)

    def step(self, place: int, picks: Picks) -> Asked | Made:
        """The next thing to ask, or else the card. A choice with only one answer is not asked."""
        if self._is_one_model(place):
            return self.sample(place)
        while isinstance(found := self._next(place, picks), Asked):
            choice = found.choice
            if choice.optional and self._needs_it(place, picks):
                choice = choice._replace(optional=False)
            if choice.optional or len(choice.options) > 1:
                return Asked(picks, choice)
            picks = (*picks, 0)
        return found

    def answers(self, place: int, picks: Picks) -> dict[tuple[str, str], str | None]:
        """The name that each pick chose, under its choice's owner and title."""
        given = {}
        for count, pick in enumerate(picks):
            found = self._next(place, picks[:count])
            if isinstance(found, Made) or (pick or 0) >= len(found.choice.options):
                break
            choice = found.choice
            given[choice.owner, choice.title] = None if pick is None else choice.options[pick][0]
        return given

    def _is_one_model(self, place: int) -> bool:
        """A Mega Gargant's only choice is how many of itself to have, all for the price of one."""
        picks, card = self.sample(place)
        if picks != (0, None) or not card.models:
            return False
        first = self._next(place, ())
        is_free = isinstance(first, Asked) and usual(first.choice) == 0
        return is_free and not self._finished(place, (None,)).card.models and card.size == 1

    def _needs_it(self, place: int, picks: Picks) -> bool:
        """Whether this choice is the card's last chance of a model."""
        if self.cheapest(place, (*picks, None)).card.models:
            return False
        return bool(self.cheapest(place, picks).card.models)

    def _next(self, place: int, picks: Picks) -> Asked | Made:
        if len(picks) > MOST_PICKS:
            raise Refused(f"too many choices: the limit for a card is {MOST_PICKS}")
        try:
            return Made(picks, self.catalogue.card(place, picks))
        except ChoiceWanted as wanted:
            return Asked(picks, wanted.choice)

    def _finished(self, place: int, picks: Picks) -> Made:
        made = list(picks)

        def pick(choice: Choice) -> int | None:
            made.append(usual(choice))
            return made[-1]

        card = self.catalogue.card(place, picks, pick)
        return Made(tuple(made), card)


def usual(choice: Choice) -> int | None:
    """The cheapest pick. The catalogues leave some of a card's own models optional and free."""
    if not choice.optional:
        return min(range(len(choice.options)), key=lambda pick: choice.options[pick][1])
    return 0 if choice.is_a_count and not (choice.made or choice.options[0][1]) else None
