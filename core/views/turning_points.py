"""The moments on which a game turned, each with the number of its entry.

They are told in the past tense, which suits a name whether it is singular or plural.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal, NamedTuple

from core.game import events, kills
from core.game.apply import Trail, apply, new_game
from core.game.events import Entry
from core.game.history import History
from core.game.state import CardInPlay, Game, Model, Side
from core.rules import classes
from core.rules.orders import Phase
from core.rules.wounds import Condition
from core.text import plural, tidy
from core.views import luck
from core.views.result import armies_text

Kind = Literal["broke", "wiped out", "collapsed", "rose", "fell", "lead", "roll"]

RARE = 1 / 20  # A roll that is likelier than this is no news.
MOST_ROLLS = 5


class Name(NamedTuple):
    text: str
    side: int


Words = tuple[str | Name, ...]


def plain(words: Words) -> str:
    return "".join(each if isinstance(each, str) else each.text for each in words)


class TurningPoint(NamedTuple):
    entry: int
    turn: int
    phase: Phase
    kind: Kind
    favours: int  # It was good news for this side.
    words: Words  # This is a sentence without its full stop.
    subject: str = ""  # This is the id of the card or the monster.
    vp: float = 0  # A card paid so much for it.
    chance: float = 1  # A roll was so likely.

    @property
    def text(self) -> str:
        return plain(self.words)


def is_monster(model: Model) -> bool:
    return model.profile.wounds > 1 or classes.of(model.profile).pinning >= classes.KNIGHT


def name_of(piece: Model | CardInPlay | Side, begins_a_sentence: bool = True) -> Name:
    if isinstance(piece, Side):
        return Name(armies_text(piece), piece.index)
    name = piece.profile.name if isinstance(piece, Model) else piece.details.name
    if isinstance(piece, Model) and _has_a_plural_name(piece):
        name = f"{'One' if begins_a_sentence else 'one'} of the {name}"
    return Name(name, piece.side.index)


def _has_a_plural_name(model: Model) -> bool:
    """Lists often call each model of a brood by the name of them all, as in 'Razorfexes'."""
    name = model.profile.name
    is_one_of_many = sum(each.profile.name == name for each in model.card.models) > 1
    return is_one_of_many and name.endswith("s") and not name.endswith(("ss", "us", "is"))


def authors(game: Game, cards: Collection[str]) -> Words:
    """As in 'A, B and others', where some of the harm has no known author."""
    known = dict.fromkeys(name_of(game.cards[key]) for key in cards if key in game.cards)
    names: list[str | Name] = [*known]
    if names and any(key not in game.cards for key in cards):
        names.append("others")
    words: list[str | Name] = []
    for place, name in enumerate(names, 1):
        words += [" and " if place == len(names) else ", ", name]
    return tuple(words[1:])


def turning_points(history: History) -> list[TurningPoint]:
    """In the order of play. What was undone, or a correction has since taken back, is left out."""
    finder = _Finder(history)
    for entry in history.done:
        finder.read(entry)
    rolls = sorted((each for each in finder.found if each.kind == "roll"), key=lambda e: e.chance)
    commoner = set(rolls[MOST_ROLLS:])
    return [each for each in finder.found if each not in commoner]


class _Finder:
    def __init__(self, history: History) -> None:
        self.found: list[TurningPoint] = []
        self._game = new_game(history.setup)
        self._tally = kills.Tally(history.game)
        self._leader: Side | None = None

    def read(self, entry: Entry) -> None:
        game, trail = self._game, Trail()
        self._entry = entry
        self._dead: list[Model] = []
        self._paid: dict[CardInPlay, float] = defaultdict(float)
        self._rolls(entry)
        turned: dict[CardInPlay, tuple[bool, bool]] = {}
        for event in entry.events:
            if isinstance(event, events.ModelChanged):
                self._model(game.models[event.model], event)
            elif isinstance(event, events.CardSettled):
                card = game.cards[event.card]
                turned.setdefault(card.group[0], (card.broken, card.wiped_out))
                self._paid[card.group[0]] += event.paid - card.paid
            elif isinstance(event, events.CardRemoved):
                card = game.cards[event.card]
                self._take_back({card.id, *(model.id for model in card.models)})
            apply(game, event, trail)
        for card, before in turned.items():
            if card.id in game.cards:
                self._card(card, *before)
        self._lead()

    def _add(
        self,
        kind: Kind,
        favours: int,
        words: Words,
        subject: str = "",
        vp: float = 0,
        chance: float = 1,
    ) -> None:
        game = self._game
        where = self._entry.number, game.turn, game.phase
        self.found.append(TurningPoint(*where, kind, favours, words, subject, vp, chance))

    def _take_back(self, subjects: set[str], *kinds: Kind) -> None:
        self.found = [
            each
            for each in self.found
            if each.subject not in subjects or (kinds and each.kind not in kinds)
        ]

    def _killers(self, models: list[Model]) -> Words:
        return authors(
            self._game, [key for model in models for key in self._tally.killers(model.id)]
        )

    def _model(self, model: Model, change: events.ModelChanged) -> None:
        before, after = model.condition, change.condition
        if after.destroyed and not (before.destroyed or after.phased_out):
            self._dead.append(model)
        if after.status != before.status and not after.phased_out and is_monster(model):
            self._monster(model, before, change)

    def _monster(self, model: Model, before: Condition, change: events.ModelChanged) -> None:
        name, enemy = name_of(model), 1 - model.side.index
        if before.destroyed:
            self._take_back({model.id}, "fell")
        elif change.condition.destroyed:
            killers = self._killers([model])
            words: Words = (name, " fell to ", *killers) if killers else (name, " fell")
            if change.cause == "regeneration":
                words = (name, " failed to regenerate and died")
                words += (", a kill for ", *killers) if killers else ()
            self._add("fell", enemy, words, model.id)
        elif change.condition.collapsed:
            by = authors(self._game, [change.by])
            words = (
                (*by, " brought ", name_of(model, begins_a_sentence=False), " down")
                if by
                else (name, " collapsed")
            )
            self._add("collapsed", enemy, words, model.id)
        elif before.collapsed and change.cause == "correction":
            collapses = [e for e in self.found if (e.kind, e.subject) == ("collapsed", model.id)]
            self.found = [each for each in self.found if each not in collapses[-1:]]
        elif before.collapsed:
            healed = plural(before.markers - change.condition.markers, "wound")
            self._add(
                "rose", model.side.index, (name, f" healed {healed} and rose again"), model.id
            )

    def _card(self, card: CardInPlay, was_broken: bool, was_wiped_out: bool) -> None:
        if not card.wiped_out:
            self._take_back({card.id}, "wiped out")
        if not card.broken:
            self._take_back({card.id}, "broke")
        models = [model for each in card.group for model in each.models]
        vp = round(self._paid[card], 4)
        if len(models) == 1 and is_monster(models[0]):
            # Its fall says it all.
            for place, each in enumerate(self.found):
                if (each.entry, each.kind, each.subject) == (
                    self._entry.number,
                    "fell",
                    models[0].id,
                ):
                    self.found[place] = each._replace(vp=vp, words=each.words + _worth(vp))
            return
        name, by = name_of(card), self._killers([each for each in self._dead if each in models])
        kind: Kind
        if card.wiped_out and not was_wiped_out:
            kind, verb = "wiped out", " wiped out " if len(models) > 1 else " destroyed "
            alone = " fell to the last model" if len(models) > 1 else " fell"
            if any(model.condition.phased_out for model in models):
                by, alone = (), " left the field"
        elif card.broken and not was_broken:
            kind, verb, alone = "broke", " broke ", " broke"
        else:
            return
        words = (*by, verb, name) if by else (name, alone)
        self._add(kind, 1 - card.side.index, words + _worth(vp), card.id, vp=vp)

    def _lead(self) -> None:
        behind, ahead = sorted(self._game.sides, key=lambda side: side.score)
        if ahead.score > behind.score and ahead is not self._leader:
            self._leader = ahead
            words = f" took the lead, {tidy(ahead.score)} to {tidy(behind.score)}"
            self._add("lead", ahead.index, (name_of(ahead), words))

    def _rolls(self, entry: Entry) -> None:
        together: dict[tuple[int, str], list[luck.Attempts]] = defaultdict(list)
        for attempts in luck.attempts_in(entry):
            if attempts.chance is not None:
                together[attempts.side, attempts.purpose].append(attempts)
        for (side, purpose), rolls in together.items():
            if (chance := luck.rarity(rolls)) > RARE:
                continue
            its = luck.Luck.of(rolls)
            is_lucky = its.got > its.expected
            count = {0: "none", its.dice: "all"}.get(
                its.got, f"{'' if is_lucky else 'only '}{its.got}"
            )
            made = f" made {count} of {its.dice} rolls {luck.what_for(purpose)}, {_odds(chance)}"
            words = (self._roller(self._game.sides[side]), made)
            self._add("roll", side if is_lucky else 1 - side, words, chance=chance)

    def _roller(self, side: Side) -> Name:
        """The one card of that side that the entry is about, or else the army."""
        named = (who for line in self._entry.lines for who in (line.by, line.subject) if who)
        cards = {self._game.cards.get(who.card) for who in named}
        own = [card for card in cards if card and card.side is side]
        return name_of(own[0] if len(own) == 1 else side)


def _worth(vp: float) -> Words:
    return (f", for {tidy(vp)} VP",) if vp > 0 else ()


def _odds(chance: float) -> str:
    if chance < 1e-6:
        return "a chance of under 1 in a million"
    return f"a chance of 1 in {round(1 / chance):,}"
