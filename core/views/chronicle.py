"""The story of a game, gathered by playing its standing entries again."""

from collections import defaultdict
from typing import NamedTuple

from core.game import events
from core.game.apply import Trail, apply, new_game
from core.game.events import Entry, Event
from core.game.history import History
from core.game.state import Game
from core.rules import damage, orders
from core.rules.orders import PHASES, Phase
from core.rules.titans.parts import without
from core.rules.wounds import Condition
from core.text import plural, tidy
from core.views.luck import Luck, attempts_in

_CAUSES = {
    "combat": "close combat",
    "rout": "failed morale",
    "correction": "correction",
    "phase out": "Phase Out",
}


class DiceKind(NamedTuple):
    side: int
    typed: bool
    purpose: str
    has_need: bool


class Happening(NamedTuple):
    entry: Entry
    event: Event
    turn: int
    phase: str
    army: str
    subject_id: str
    subject: str
    detail: str

    @property
    def when(self) -> str:
        return f"Turn {self.turn}, {self.phase}"


def _is_overruled(history: History, event: Event) -> bool:
    return history.game.ruling is not None and isinstance(event, events.Won)


class Chronicle:
    def __init__(self, history: History) -> None:
        self.game = game = new_game(history.setup)
        self.scores: dict[int, tuple[float, float]] = {1: (0, 0)}
        self.objectives_by_turn: dict[int, tuple[float, float]] = {}  # Its score has these in it.
        # Each change of the score has its turn and phase, and the score after it.
        self.race: list[tuple[int, Phase, tuple[float, float]]] = []
        self.lost_in: dict[str, int] = {}  # Each destroyed model has the turn of its loss.
        self.fell_in: dict[str, int] = {}  # So has each destroyed structure.
        self.for_fortifications: dict[tuple[int, int], float] = defaultdict(
            float
        )  # By turn and side.
        self.buried: dict[str, list[str]] = defaultdict(list)  # Each structure fell on these.
        self.happenings: list[Happening] = []
        self.breaks: dict[str, str] = {}
        self.stories: dict[str, list[Happening]] = defaultdict(list)
        self.attempts = [each for entry in history.done for each in attempts_in(entry)]
        self.luck: dict[DiceKind, Luck] = defaultdict(Luck)
        for each in self.attempts:
            kind = DiceKind(each.side, each.typed, each.purpose, each.chance is not None)
            self.luck[kind].add(each)
        self.corrections = [entry for entry in history.done if entry.correction]
        for entry in history.done:
            self._note_the_buried(entry)
            for event in entry.events:
                told = _tell(game, event)
                apply(game, event, Trail())
                # The target follows from the cards, and has never had a row of its own.
                if not (
                    isinstance(event, events.UsualTargetMoved) or _is_overruled(history, event)
                ):
                    self._note(Happening(entry, event, game.turn, PHASES[game.phase].title, *told))
        for side, as_it_is in zip(game.sides, history.game.sides, strict=True):
            side.named, side.seated, side.left = as_it_is.named, as_it_is.seated, as_it_is.left
        game.directory, game.ruling = history.game.directory, history.game.ruling
        self.stories = {key: story for key, story in self.stories.items() if key in game.models}
        self.lost_in = {key: turn for key, turn in self.lost_in.items() if key in game.models}
        self.scores = {
            turn: pair for turn, pair in sorted(self.scores.items()) if turn <= game.turn
        }

    def _note_the_buried(self, entry: Entry) -> None:
        """Those whom it destroys after their structure has fallen, and who were inside it."""
        fallen = set()
        for event in entry.events:
            if isinstance(event, events.StructureChanged):
                if (
                    event.structure
                    and event.structure.fallen
                    and not event.structure.numbers.is_open
                ):
                    fallen.add(event.id)
            elif fallen and isinstance(event, events.ModelChanged) and event.condition.destroyed:
                model = self.game.models[event.model]
                if model.inside in fallen:
                    self.buried[model.inside].append(model.id)

    def _note(self, happening: Happening) -> None:
        game, event = self.game, happening.event
        self.happenings.append(happening)
        first, second = game.sides
        self.scores[game.turn] = first.score, second.score
        if game.phase == "end":
            self.objectives_by_turn[game.turn] = first.for_objectives, second.for_objectives
        if isinstance(event, events.Scored):
            self.race.append((game.turn, game.phase, self.scores[game.turn]))
            if event.reason == events.FOR_FORTIFICATIONS:
                self.for_fortifications[game.turn, event.side] += event.vp
        elif isinstance(event, events.StructureChanged):
            if event.structure and event.structure.fallen:
                self.fell_in.setdefault(event.id, game.turn)
            else:
                self.fell_in.pop(event.id, None)
        elif isinstance(event, events.CardSettled):
            if event.broken:
                self.breaks.setdefault(event.card, happening.when)
            else:
                self.breaks.pop(event.card, None)
        elif isinstance(event, events.ModelChanged):
            model = game.models[event.model]
            if model.condition.destroyed:
                self.lost_in.setdefault(model.id, game.turn)
            else:
                self.lost_in.pop(model.id, None)
            if damage.kind(model.profile).takes_markers or model.template:
                self.stories[event.model].append(happening)


def _change(before: Condition, event: events.ModelChanged) -> str:
    after = event.condition
    parts = []
    if event.cause == "regeneration":
        parts.append(f"heals {before.markers - after.markers} of {before.fresh}")
    elif after.markers != before.markers:
        verb = "takes" if after.markers > before.markers else "loses"
        parts.append(f"{verb} {plural(abs(after.markers - before.markers), 'marker')}")
    if parts and after.markers and not after.destroyed:
        permanent = f" ({after.permanent} permanent)" if after.permanent else ""
        parts.append(f"has {after.markers}{permanent}")
    if after.shields_down != before.shields_down:
        parts.append(f"{plural(after.shields_down, 'shield')} down")
    parts += _on_its_template(before, after)
    if after.status != before.status:
        back = "recovers" if before.collapsed else "is back"
        parts.append({"standing": back, "collapsed": "collapses"}.get(after.status, after.status))
    words = ", ".join(parts) or "no change"
    return f"{words} ({_CAUSES[event.cause]})" if event.cause in _CAUSES else words


def _on_its_template(before: Condition, after: Condition) -> list[str]:
    new = without(after, before.results).results
    gone = without(before, after.results).results
    told = [f"{result.part}: {result.text}" for result in new]
    renewed = {result.part for result in new}
    told += [
        f"{each.part} hit"
        for each in after.hits
        if each not in before.hits and each.part not in renewed
    ]
    told += [f"{each.part} no longer '{each.text}'" for each in gone if each.part not in renewed]
    if after.fires != before.fires:
        told.append(f"{plural(after.fires, 'fire')} burning")
    return told


def _tell(game: Game, event: Event) -> tuple[str, str, str, str]:
    """The army, id, name and words for an event that is about to happen."""

    def of_model(key: str, words: str) -> tuple[str, str, str, str]:
        model = game.models[key]
        return model.side.label, key, model.profile.name, words

    def of_card(key: str, words: str) -> tuple[str, str, str, str]:
        card = game.cards[key.partition("/")[0]]
        return card.side.label, key, card.details.name, words

    def of_side(index: int | None, words: str) -> tuple[str, str, str, str]:
        return "" if index is None else game.sides[index].label, "", "", words

    match event:
        case events.ModelChanged():
            return of_model(event.model, _change(game.models[event.model].condition, event))
        case events.Noted():
            return of_model(event.model, "; ".join(note.text for note in event.notes) or "no notes")
        case events.Fought():
            return of_model(event.models[0], f"fights {game.models[event.models[1]].label}")
        case events.ProfileChanged() if event.models:
            return of_model(event.models[0], "profile changed")
        case events.CardSettled():
            state = "wiped out" if event.wiped_out else "broken" if event.broken else "not broken"
            return of_card(event.card, state)
        case events.CardChanged():
            return of_card(event.card, "card changed")
        case events.Ordered() if event.detachments:
            who = " ".join(event.detachments)
            return of_card(event.detachments[0], f"{orders.ORDERS[event.order]}: {who}")
        case events.Sealed() if event.detachments:
            return of_card(event.detachments[0], f"order sealed: {' '.join(event.detachments)}")
        case events.Ended():
            return of_side(None, f"the game ends: {event.how}")
        case events.PlayersNamed():
            return of_side(event.side, f"played by {', '.join(event.players) or 'nobody'}")
        case events.Ticked() if event.subject in game.detachments:
            return of_card(event.subject, event.what if event.on else f"{event.what} no longer")
        case events.Rolled():
            return of_side(event.side, event.purpose)
        case events.Scored():
            return of_side(event.side, f"{tidy(event.vp):+} VP: {event.reason}")
        case events.InitiativeWon():
            return of_side(event.side, "has the initiative")
        case events.Won(draw=False):
            return of_side(event.side, "no winner" if event.side is None else "wins")
        case events.CardAdded():
            return of_side(event.side, f"adds {event.card.name}")
        case events.CardRemoved():
            return of_card(event.card, "removed")
        case events.CardUsed():
            return of_card(event.card, "used" if event.used else "not used")
        case events.Boarded() if event.models:
            where = f"aboard {event.transport}" if event.transport else "on foot"
            return of_model(event.models[0], f"{where}: {' '.join(event.models)}")
        case events.Reserved() if event.models:
            where = "in reserve" if event.in_reserve else "on the table"
            return of_model(event.models[0], f"{where}: {' '.join(event.models)}")
        case events.Wrecked():
            return of_model(event.model, "lost with stands aboard")
        case events.BlastsDue():
            return "", event.source, "", "; ".join(each.what for each in event.blasts) or "over"
        case events.StructureChanged(structure=built):
            return "", event.id, built.name if built else "", built.state if built else "removed"
        case events.Entered() if event.models:
            where = f"inside {event.structure}" if event.structure else "in the open"
            return of_model(event.models[0], f"{where}: {' '.join(event.models)}")
        case events.Counted():
            return of_side(None, f"{event.what} of {event.subject}: {event.count}")
        case events.Won(draw=True):
            return of_side(None, "a draw")
        case events.ObjectivesHeld():
            return of_side(None, f"{event.held[0]} and {event.held[1]} held")
        case _:
            return of_side(None, "")
