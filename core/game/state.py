"""The state of a game. Only `core.game.apply` changes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from core import factions
from core.army.model import Card, Profile, Rule
from core.army.template import Template
from core.factions import Faction
from core.factions.vocabulary.effects import Effect
from core.game.directory import Directory
from core.game.events import (
    Asked,
    Began,
    DueBlast,
    Ending,
    Lent,
    ModelChanged,
    Note,
    Ruling,
    Setup,
    SideIndex,
)
from core.game.log import Who
from core.rules.needs import Party
from core.rules.options import Options, in_order
from core.rules.orders import Order, Phase, takes_orders
from core.rules.scenario import Scenario
from core.rules.special import abilities, rows
from core.rules.structures import Structure
from core.rules.titans import fittings
from core.rules.transports import is_transport
from core.rules.wounds import Condition
from core.text import person, tidy

T = TypeVar("T")

UNHARMED = Condition()


class _Piece(Struct, eq=False):
    """Pieces point at each other, so each is only itself, and is shown without its fields."""

    __repr__ = object.__repr__


class Model(_Piece):
    id: str
    number: int
    group: int  # This is the line of its card that it comes from.
    card: CardInPlay
    detachment: Detachment  # A Mob is its clan's, and may have models of several cards.
    profile: Profile
    condition: Condition = UNHARMED
    notes: tuple[Note, ...] = ()
    aboard: Model | None = None
    passengers: tuple[Model, ...] = ()
    in_reserve: bool = False
    inside: str = ""  # It is in the structure with this id.

    @property
    def as_damaged(self) -> Profile:
        """Its profile, less the fittings that it has lost with their parts."""
        if self.condition.results and (template := self.template):
            return fittings.as_damaged(template, self.condition, self.profile)
        return self.profile

    @property
    def side(self) -> Side:
        return self.card.side

    @property
    def label(self) -> str:
        return f"{self.profile.name} {self.id}"

    @property
    def who(self) -> Who:
        return Who(self.id, self.profile.name)

    @property
    def template(self) -> Template | None:
        return self.side.templates.get(self.profile.template) if self.profile.template else None

    @property
    def place(self) -> tuple[int, int, int]:
        """For sorting into id order."""
        return self.side.index, self.card.number, self.number


class Detachment(_Piece):
    id: str
    name: str
    card: CardInPlay
    models: list[Model] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.who.label

    @property
    def who(self) -> Who:
        return Who(self.id, self.name or self.card.details.name)

    @property
    def living(self) -> list[Model]:
        return [model for model in self.models if not model.condition.destroyed]


class CardInPlay(_Piece):
    id: str
    number: int
    side: Side
    details: Card  # Its models are not in it.
    models: list[Model] = field(default_factory=list)
    detachments: list[Detachment] = field(default_factory=list)
    mustered: tuple[Detachment, ...] = ()  # These are its detachments while it is in no Mob.
    lost: int = 0
    broken: bool = False
    wiped_out: bool = False
    paid: float = 0
    used: bool = False
    company: CardInPlay | None = None  # It has joined this card.
    joined: tuple[CardInPlay, ...] = ()  # These have joined it.

    @property
    def group(self) -> tuple[CardInPlay, ...]:
        """The cards that break and pay as one, with their company first."""
        company = self.company or self
        return (company, *company.joined)

    @property
    def label(self) -> str:
        return f"{self.details.name} {self.id}"

    @property
    def who(self) -> Who:
        return Who(self.id, self.details.name)

    @property
    def army(self) -> str:
        return self.details.army or self.side.name

    @property
    def faction(self) -> Faction:
        return factions.named(self.details.ally or self.side.faction_name)


class Side(_Piece):
    index: SideIndex
    name: str
    faction_name: str
    rules: tuple[Rule, ...] = ()
    named: tuple[str, ...] = ()  # These players were named at set-up, or by a correction.
    seated: tuple[str, ...] = ()  # These joined it in a club.
    left: tuple[str, ...] = ()  # These joined, and have been taken off it.
    cards: tuple[CardInPlay, ...] = ()
    last_number: int = 0  # A removed card's number is never given to another.
    points: float = 0
    size: int = 0
    lost: int = 0
    score: float = 0
    objectives: int = 0
    for_objectives: float = 0  # So much of its score is for those.
    has_twin: bool = False  # The enemy has the same name.
    has_orders: bool = False  # It has been given one this turn.
    templates: dict[str, Template] = field(default_factory=dict)
    memo: dict[str, Any] = field(default_factory=dict)

    def remembered(self, key: str, work_out: Callable[[], T]) -> T:
        """Something that follows from the army's list, and is kept until the list changes."""
        if key not in self.memo:
            self.memo[key] = work_out()
        result: T = self.memo[key]
        return result

    @property
    def faction(self) -> Faction:
        """The side scores as this one does. By our ruling, a mixed team scores in the usual way."""
        own = factions.named(self.faction_name)
        allied = map(factions.named, self.faction_names) if own.scores_wipe_outs else ()
        return own if all(each.scores_wipe_outs for each in allied) else factions.ANY_OTHER

    @property
    def players(self) -> tuple[str, ...]:
        """A member's own spelling replaces the one that their host typed."""
        everyone = (*self.named, *self.members)
        return tuple({person(name): name for name in everyone}.values())

    @property
    def members(self) -> list[str]:
        return [name for name in self.seated if name not in self.left]

    @property
    def armies(self) -> dict[str, list[CardInPlay]]:
        """Its own army and each of its allies, by name."""

        def work_out() -> dict[str, list[CardInPlay]]:
            found: dict[str, list[CardInPlay]] = {self.name: []}
            for card in self.cards:
                found.setdefault(card.army, []).append(card)
            return found

        return self.remembered("armies", work_out)

    @property
    def firsts_of_armies(self) -> list[CardInPlay]:
        """The cards at which a team's list goes on to another army. A lone army has none."""

        def work_out() -> list[CardInPlay]:
            firsts = [next(run) for _, run in groupby(self.cards, lambda card: card.army)]
            return firsts if len(self.armies) > 1 else []

        return self.remembered("firsts of armies", work_out)

    @property
    def faction_names(self) -> tuple[str, ...]:
        """Its own, and then those of its allied armies. A few allied cards are no army."""

        def work_out() -> tuple[str, ...]:
            allied = (card.details.ally for card in self.cards if card.details.army)
            return tuple(filter(None, dict.fromkeys([self.faction_name, *allied])))

        return self.remembered("faction names", work_out)

    @property
    def label(self) -> str:
        """The names of all its armies."""
        return self.told_apart(" & ".join(self.armies))

    def told_apart(self, name: str) -> str:
        """With the side's letter, if the enemy has the same name."""
        return f"{name} ({self.letter.upper()})" if self.has_twin else name

    @property
    def letter(self) -> str:
        return "ab"[self.index]


def muster(side: Side, card: Card, number: int) -> CardInPlay:
    """A card as it comes on to the table, with an id for each detachment and model."""
    rows.expect(card.ally or side.faction_name)
    in_play = CardInPlay(f"{side.letter}{number}", number, side, replace(card, models=()))
    named: dict[str, Detachment] = {}
    for group, profile in enumerate(card.models):
        name = profile.detachment
        if name not in named:
            named[name] = Detachment(f"{in_play.id}/{len(named) + 1}", name, in_play)
        for _ in range(profile.count):
            place = len(in_play.models) + 1
            model = Model(f"{in_play.id}.{place}", place, group, in_play, named[name], profile)
            in_play.models.append(model)
            named[name].models.append(model)
    in_play.detachments.extend(named.values())
    in_play.mustered = tuple(named.values())
    return in_play


class Books(NamedTuple):
    """The score and what made it, as they stood at one moment."""

    scores: tuple[float, ...]
    objectives: tuple[int, ...]
    for_objectives: tuple[float, ...]
    paid_to: tuple[float, ...]  # Each side had this much from the enemy's cards.
    lost: frozenset[str]  # These are the ids of the casualties, and of the cards that were used.

    @classmethod
    def of(cls, game: Game) -> Books:
        return cls(
            tuple(side.score for side in game.sides),
            tuple(side.objectives for side in game.sides),
            tuple(side.for_objectives for side in game.sides),
            tuple(sum(card.paid for card in game.enemy(side).cards) for side in game.sides),
            frozenset(key for key, model in game.models.items() if model.condition.destroyed)
            | {key for key, card in game.cards.items() if card.used},
        )


class Decided(NamedTuple):
    """A result from an earlier turn, with the books that it rested on."""

    winner: SideIndex | None
    turn: int
    books: Books


def of_transports(detachment: str) -> str:
    """Among a game's orders, the key of one that a detachment's transports have of their own."""
    return f"{detachment}+"


class FailedTest(NamedTuple):
    turn: int
    order_before: Order


class Drawn(NamedTuple):
    """A card that has left its deck."""

    number: int
    side: SideIndex
    deck: str
    name: str  # It has none while it is secret.
    turn: int  # It was drawn in this turn, or has left the hand in it.
    lent: Lent = ""
    state: str = "held"


class Game:
    def __init__(self, setup: Setup) -> None:
        first, second = setup.armies
        self.sides = (
            Side(0, first.name, first.faction, first.rules, setup.players[0]),
            Side(1, second.name, second.faction, second.rules, setup.players[1]),
        )
        self.is_in_a_club = bool(setup.host)
        self.directory = Directory()
        self.ruling: Ruling | None = None
        self._owners = dict(setup.owners)
        if hosts_side := self.side_of(setup.host):
            hosts_side.seated = (setup.host,)
        self._seals_once_seated = setup.seals_once_seated
        self.settings = setup.settings
        self.usual_target = setup.usual_target
        self.turn = 1
        self.phase: Phase = "orders"
        self.initiative: SideIndex | None = None
        self.last_initiative: SideIndex | None = None
        self.goes: dict[Phase, SideIndex] = {}  # Any other phase begins with the initiative.
        self.ahead: SideIndex | None = None  # It had more VP as the last turn ended [Chaos 23].
        self.winner: SideIndex | None = None
        self.drawn = False
        self.won_in_turn: int | None = None
        self.after_win: Books | None = None  # It is taken as the winning turn ends.
        self.taken_away: Decided | None = None  # A correction has undone this result.
        self.is_final = False  # The result goes by how the game stood as it ended.
        self.ended: Ending | None = None
        self.cards: dict[str, CardInPlay] = {}
        self.detachments: dict[str, Detachment] = {}
        self.models: dict[str, Model] = {}
        # Living models with markers, damage, notes or a shield down: the End Phase looks
        # at these alone, so its cost does not grow with the armies.
        self.marked: dict[str, Model] = {}
        self.changes: dict[int, ModelChanged] = {}  # In order. Kills are counted from these.
        self.orders: dict[str, Order] = {}
        self.sealed: dict[str, bool] = {}  # The game never holds what these orders are.
        self.own_orders: Mapping[str, Order] = {}  # Only a seat's view has its side's here.
        self.request: Asked | None = None
        self.fell_back_in: dict[str, int] = {}
        self.failed_break_tests: dict[str, FailedTest] = {}
        self.opponents: dict[str, tuple[str, ...]] = {}
        self.last_opponents: dict[str, tuple[str, ...]] = {}
        self.counts: dict[tuple[str, str], int] = {}
        self.wrecks: dict[str, int | None] = {}  # Each has the TSM of the shot that killed it.
        self.structures: dict[str, Structure] = {}
        self.last_structure = 0  # A removed structure's number is never given to another.
        self.blasts: dict[str, tuple[DueBlast, ...]] = {}  # They lapse as the turn ends.
        self.ticks: dict[tuple[str, str], bool] = {}
        self.lasting: dict[str, tuple[Began, ...]] = {}  # These are on the model with that id.
        self.drawn_cards: tuple[Drawn, ...] = ()
        self.face_down_cards: dict[int, str] = {}  # Only `core.game.hands` reads these.
        self.own_side: Side | None = None  # Only a seat's view has one, and sees its hand.

    @property
    def options(self) -> Options:
        if self._seals_once_seated and all(side.members for side in self.sides):
            return in_order(*self.settings.options, "sealed-orders")
        return self.settings.options

    @property
    def scenario(self) -> Scenario:
        return self.settings.scenario

    @property
    def is_setting_up(self) -> bool:
        return (self.turn, self.phase) == (1, "orders")

    @property
    def has_result(self) -> bool:
        return self.winner is not None or self.drawn

    @property
    def has_target(self) -> bool:
        return self.scenario.won_by == "target"

    @property
    def target(self) -> float:
        if self.settings.target is not None:
            return self.settings.target
        return self.usual_target

    @property
    def score_text(self) -> str:
        return " : ".join(str(tidy(side.score)) for side in self.sides)

    def party(self, model: Model) -> Party:
        order, faction = self.order_of(model), model.card.faction
        effects, is_winning = self.effects_on(model), self.ahead == model.side.index
        return Party(model.as_damaged, model.condition, order, faction, effects, is_winning)

    def effects_on(self, model: Model) -> tuple[Effect, ...]:
        """Those of what lasts on it."""
        found = ((rows.lasting(each.name), each.number) for each in self.lasting.get(model.id, ()))
        return tuple(row.effect_with(number) for row, number in found if row)

    def ability(self, model: Model) -> Effect:
        """Its own abilities and what lasts on it, as one."""
        own = abilities.of(model.as_damaged)
        return abilities.with_more(own, self.effects_on(model)) if model.id in self.lasting else own

    def enemy(self, side: Side) -> Side:
        return self.sides[1 - side.index]

    def order(self, detachment: Detachment) -> Order:
        if detachment.id in self.own_orders and self.is_sealed(detachment):
            return self.own_orders[detachment.id]
        return self.open_order(detachment)

    def transports_order(self, detachment: Detachment) -> Order | None:
        """Troops and their transports may have different orders [Core 10]."""
        orders = self.own_orders if self.is_sealed(detachment) else self.orders
        return orders.get(of_transports(detachment.id))

    def order_of(self, model: Model) -> Order:
        """The order that it moved on, which stays First Fire if it holds its fire."""
        apart = self.transports_order(model.detachment)
        return apart if apart and is_transport(model.profile) else self.order(model.detachment)

    def counter(self, detachment: Detachment) -> Order:
        """The counter that lies beside it: one that holds its fire is given Advance [Core 22]."""
        order = self.order(detachment)
        return "advance" if order == "first-fire" and self.ticked("held", detachment.id) else order

    def open_order(self, detachment: Detachment) -> Order:
        return self.orders.get(detachment.id, "none")

    def is_sealed(self, detachment: Detachment) -> bool:
        return detachment.id in self.sealed and self.open_order(detachment) == "none"

    def is_hidden(self, detachment: Detachment) -> bool:
        return self.is_sealed(detachment) and detachment.id not in self.own_orders

    def lacks_an_order(self, detachment: Detachment) -> bool:
        if self.open_order(detachment) != "none" or self.is_sealed(detachment):
            return False
        return any(takes_orders(each.profile) for each in detachment.living if not each.in_reserve)

    def keeps_secrets(self, side: Side) -> bool:
        """A side that has no seat of its own must have its orders entered from the other's."""
        seats = side.members if self.is_in_a_club else side.players
        return "sealed-orders" in self.options and bool(seats)

    def has_seen_the_enemys_orders(self, side: Side, player: str) -> bool:
        has_sat_there = person(player) in map(person, self.enemy(side).seated)
        return has_sat_there and "sealed-orders" in self.options

    def army_of(self, side: Side, player: str) -> str | None:
        """In a team, the name of the army that this player brought to that side."""
        name = self._owners.get(player)
        is_one_of_several = len(side.armies) > 1 and name in side.armies
        return name if is_one_of_several and self.side_of(player) is side else None

    def cards_of(self, player: str) -> list[CardInPlay]:
        """Those that the player brought to the table, if the game knows."""
        side = self.side_of(player)
        return side.armies.get(self._owners.get(player, ""), []) if side else []

    def players_today(self, side: Side) -> list[str]:
        """Those whom the league credits with that side's result."""
        ruled = self.ruling.players[side.index] if self.ruling else ()
        return self.directory.all_today(ruled or side.players)

    def side_of(self, player: str) -> Side | None:
        for side in self.sides:
            if person(player) in map(person, side.players):
                return side
        return None

    def counted(self, what: str, subject: str) -> int:
        return self.counts.get((what, subject), 0)

    def ticked(self, what: str, subject: str = "") -> bool:
        return self.ticks.get((what, subject), False)
