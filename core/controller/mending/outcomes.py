"""An entry that today's rules would not give again, such as an older one, keeps its outcome."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.controller import settling, win
from core.controller.judging import NoDice
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import events
from core.game.events import CardSettled, Entry, Event, ModelChanged, Scored, Ticked, Won
from core.game.log import in_full
from core.game.state import Game

_ALWAYS_COMPARED = (CardSettled, Scored, Won, events.TurnBegan)
_NEVER_COMPARED = (ModelChanged, Ticked, events.Rolled)
_BUILT_ON_SOMETHING_ELSE = "it cannot be judged again, and its outcome rests on {}, which differs"


def are_alike(recorded: Entry, judged: Entry) -> bool:
    """Whether they come to the same. A later release may keep more books than an earlier did."""
    kinds = {*_ALWAYS_COMPARED, *map(type, recorded.events)} - {*_NEVER_COMPARED}

    def outcome(entry: Entry) -> object:
        changes = (each for each in entry.events if isinstance(each, ModelChanged))
        others = sorted(repr(each) for each in entry.events if type(each) in kinds)
        return {each.model: each.condition for each in changes}, others

    return recorded.events == judged.events or outcome(recorded) == outcome(judged)


def kept(entry: Entry, then: Game, now: Game) -> Entry:
    """The entry as it reads in the game `now`, having been made in the game `then`."""
    for event in entry.events:
        (name, was), (_, is_now) = _overwritten(then, event), _overwritten(now, event)
        if was != is_now:
            raise Refused(_BUILT_ON_SOMETHING_ELSE.format(name))
    if now.ended and not then.ended:
        raise Refused("the game is over by then")
    is_settled = _books(then, entry) == _books(now, entry)
    resolution = Resolution(now, NoDice())
    try:
        for event in entry.events if is_settled else _without_what_follows(entry.events):
            resolution.emit(event)
        if (entry.turn, entry.phase) != (now.turn, now.phase):
            entry = replace(entry, turn=now.turn, phase=now.phase)
        return entry if is_settled else _settled_afresh(resolution, entry)
    except LookupError as missing:
        raise Refused(f"the game no longer has {missing}") from None
    finally:
        resolution.trail.unwind()


def _overwritten(game: Game, event: Event) -> tuple[str, object]:
    """An event gives a new value, which is right only if the old one is what it was."""
    match event:
        case ModelChanged() | events.Noted() if model := game.models.get(event.model):
            return model.label, model.condition if isinstance(event, ModelChanged) else model.notes
        case events.ProfileChanged():
            models = filter(None, map(game.models.get, event.models))
            return "a profile", [model.profile for model in models]
        case events.CardChanged() if card := game.cards.get(event.card):
            return card.label, card.details
        case events.StructureChanged() if event.id in game.structures:
            return game.structures[event.id].label, game.structures[event.id]
        case events.CardAdded():
            return "the list of cards", game.sides[event.side].last_number
        case events.Counted():
            return f"the count of {event.what}", game.counted(event.what, event.subject)
        case events.ObjectivesHeld():
            return "the objectives held", [side.objectives for side in game.sides]
        case events.SettingsChanged():
            return "the game's settings", game.settings
        case events.PhaseBegan() | events.TurnBegan():
            return "the phase", (game.turn, game.phase)
    return "", None


def _touched(game: Game, entry: Entry) -> Iterator[str]:
    for event in entry.events:
        if isinstance(event, CardSettled):
            yield event.card
        elif isinstance(event, ModelChanged) and event.model in game.models:
            yield from (card.id for card in game.models[event.model].card.group)


def _books(game: Game, entry: Entry) -> object:
    """All that decides which cards it breaks, what they pay, and whether that wins."""
    cards = filter(None, map(game.cards.get, _touched(game, entry)))
    may_win = game.phase == "end" or any(isinstance(each, Won) for each in entry.events)
    score = (game.score_text, game.winner, game.target) if may_win else None
    return [(card.lost, card.broken, card.paid, card.details) for card in cards], score


def _without_what_follows(recorded: Iterable[Event]) -> Iterator[Event]:
    """Broken cards, their VP and a win by the score are worked out from the rest."""
    before: Event | None = None
    for event in recorded:
        follows = (
            isinstance(event, CardSettled)
            or (isinstance(event, Scored) and isinstance(before, CardSettled))
            or (isinstance(event, Ticked) and event.what == "morale due" and event.on)
            or (isinstance(event, Won) and before != events.Ended("concession"))
        )
        if not follows:
            yield event
        before = event


def _settled_afresh(resolution: Resolution, entry: Entry) -> Entry:
    game = resolution.game
    cards = [game.cards[key] for key in _touched(game, entry) if key in game.cards]
    for card in cards:
        resolution.settle_later(card)
    settling.take_stock(resolution)
    win.check(resolution)
    if tuple(resolution.events) == entry.events:
        return entry
    stale = [f"{card.label}{joint}" for card in cards for joint in " ,"]
    # An earlier release called a team by its first army.
    labels = (each for side in game.sides for each in (side.label, side.told_apart(side.name)))
    stale += [f"{label} wins," for label in labels] + ["A draw,"]
    first, *rest = entry.log
    words = (first, *(line for line in rest if not line.startswith(tuple(stale))))
    log = (*words, *map(in_full, resolution.lines))
    return replace(entry, events=tuple(resolution.events), log=log, lines=())
