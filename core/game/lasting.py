"""What lasts on the models now, and when each thing runs out."""

from collections.abc import Iterable, Iterator

from core.factions.vocabulary.lasting import EndRoll, Until
from core.factions.vocabulary.powers import Power
from core.game import lookup
from core.game.events import Began
from core.game.state import Game, Model
from core.rules.orders import PHASES, Phase
from core.rules.special import rows

_PLACE = {phase: place for place, phase in enumerate(PHASES)}
COMBAT: tuple[Phase, ...] = ("first-fire", "close-combat", "advance-fire")


def ending(until: Until, turn: int, phase: Phase, number: int) -> tuple[int, Phase] | None:
    """The turn and phase as which it is over, if it begins now and the clock ends it."""
    is_early = _PLACE[phase] < _PLACE["first-fire"]
    match until:
        # By our ruling the End Phase is included, since its tests are what several are for.
        case "the End Phase" | "the end of the turn":
            return turn + 1, "orders"
        case "the end of the phase" if phase in COMBAT:
            return turn, "end"
        case "the end of the phase":
            return (turn + 1, "orders") if phase == "end" else (turn, [*PHASES][_PLACE[phase] + 1])
        case "the next Combat Phase":
            return turn if is_early else turn + 1, "first-fire"
        case "this phase of the next turn":
            return turn + 1, phase
        case "its turns run out":
            return turn + number, "orders"
    return None


def has_run_out(game: Game, began: Began) -> bool:
    if began.ends is None:
        return False
    turn, phase = began.ends
    return (game.turn, _PLACE[game.phase]) >= (turn, _PLACE[phase])


def on(game: Game, models: Iterable[Model]) -> dict[Began, list[Model]]:
    """What lasts on any of these that live, and on which of them."""
    found: dict[Began, list[Model]] = {}
    for model in models if game.lasting else ():
        for began in () if model.condition.destroyed else game.lasting.get(model.id, ()):
            found.setdefault(began, []).append(model)
    return found


def everything(game: Game) -> dict[Began, list[Model]]:
    return on(game, sorted(map(game.models.__getitem__, game.lasting), key=lambda each: each.place))


def forbidding(game: Game, model: Model, what: str) -> str:
    """The name of what keeps it from that, if anything does."""
    for began in game.lasting.get(model.id, ()):
        if (row := rows.lasting(began.name)) and what in row.effect_with(began.number).forbids:
            return began.name
    return ""


def until_text(began: Began) -> str:
    row = rows.lasting(began.name)
    also = ", or it moves" if row and row.ends_on_moving else ""
    if row and row.is_kept_up and row.roll:
        also = ", or its caster uses another power"
    if began.until == "its turns run out" and began.ends:
        return f"the end of turn {began.ends[0] - 1}"
    return began.until + also


def rolls_due(game: Game) -> Iterator[tuple[Model, str, EndRoll]]:
    """The End Phase's rolls for what lasts, which are yet to be made."""
    for began, models in everything(game).items():
        if (row := rows.lasting(began.name)) and row.roll:
            due = (each for each in models if not game.ticked("escape", f"{each.id} {row.name}"))
            if row.roll.is_a_test:
                testers = (lookup.most_numerous(e.models) for e in {m.detachment: m for m in due})
                due = (each for each in testers if each)
            yield from ((model, row.name, row.roll) for model in due)


def powers(game: Game, model: Model) -> tuple[Power, ...]:
    """Its own, and those that come with what lasts on it."""
    granted = (rows.granted_by(each.name) for each in game.lasting.get(model.id, ()))
    return sum(granted, rows.powers(model.profile))
