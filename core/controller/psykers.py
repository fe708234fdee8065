"""A caster's counts: its one power of the turn, and its power points [Core 33]."""

from collections.abc import Iterator

from core.controller import lasting
from core.controller.resolution import Resolution
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.powers import Power
from core.game.events import Counted, Ticked
from core.game.lasting import forbidding, powers
from core.game.state import Game, Model, Side
from core.rules.orders import PHASES
from core.rules.special import rows
from core.text import either


def _key(caster: Model, power: Power) -> str:
    return caster.id if power.limit == "power" else f"{caster.id} {power.name}"


def is_used_up(game: Game, caster: Model, power: Power) -> bool:
    what = "used once" if power.limit == "game" else "powers"
    return bool(power.limit and game.counted(what, _key(caster, power)))


def out_of_time(game: Game, power: Power) -> Iterator[str]:
    if power.times and game.phase not in power.times:
        yield f"{power.name} is for {either(PHASES[each].title for each in power.times)}"


def forbidden(game: Game, caster: Model, power: Power) -> Iterator[str]:
    """It is cast all the same, since the table may know better."""
    if is_used_up(game, caster, power):
        yield {
            "power": "a psyker uses one power in a turn, and it has used one already [Core 33]",
            "turn": f"it has used {power.name} already in this turn",
            "game": f"it has used {power.name} already in this game",
        }[power.limit]
    if name := forbidding(game, caster, "casting"):
        yield f"it may use no power while {name} lasts"
    if caster.aboard:
        yield "most powers cannot be used from a transport [Core 33]"
    elif power.attack and game.order_of(caster) in ("charge", "fall-back"):
        yield "a unit on Charge or Fall Back makes no psychic attack [Core 33]"


def count(resolution: Resolution, caster: Model, power: Power) -> None:
    game, key = resolution.game, _key(caster, power)
    if power.limit == "game":
        resolution.emit(Counted("used once", key, 1))
    elif power.limit:
        resolution.emit(Counted("powers", key, game.counted("powers", key) + 1))
    if power.limit == "power":
        lasting.end_what_it_keeps_up(resolution, caster)


def count_as_a_weapon(resolution: Resolution, firers: list[Model], special: Special) -> None:
    """A power that is fired with `shoot` is the turn's power too."""
    for caster in firers:
        for power in rows.powers(caster.profile):
            if power.attack and power.name == special.weapon.name:
                if is_used_up(resolution.game, caster, power):
                    resolution.add("by the book it had used its one power of the turn [Core 33]")
                count(resolution, caster, power)


def points(game: Game, caster: Model) -> int:
    return game.counted("power points", caster.id)


def set_points(resolution: Resolution, caster: Model, number: int) -> None:
    resolution.emit(Counted("power points", caster.id, number))


def casters(game: Game, side: Side) -> list[Model]:
    """Those of its models with a power that stand on the table."""
    every = (model for card in side.cards for model in card.models)
    gifted = side.remembered(
        "casters", lambda: [each for each in every if rows.powers(each.profile)]
    )
    bearers = (game.models[key] for key in game.lasting)
    granted = (each for each in bearers if each.side is side and powers(game, each))
    gifted = sorted({*gifted, *granted}, key=lambda each: each.place)
    return [each for each in gifted if each.condition.stands and not each.in_reserve]


def say_who_soaks(resolution: Resolution) -> None:
    for caster in (
        each for side in resolution.game.sides for each in casters(resolution.game, side)
    ):
        if any("soak up power" in power.does for power in rows.powers(caster.profile)):
            resolution.add(f"{caster.label} soaks up power: 'cast {caster.id} soak points N'")


def begin_turn(resolution: Resolution) -> None:
    """A Weirdboy who holds any power tries to run off [Orks 7]."""
    game = resolution.game
    holders = [
        key for (what, key), count in game.counts.items() if what == "power points" and count
    ]
    for caster in filter(None, map(game.models.get, sorted(holders))):
        if any("generate power" in power.does for power in rows.powers(caster.profile)):
            set_points(resolution, caster, 0)
        elif caster.condition.stands and game.ability(caster).fears_its_power:
            resolution.emit(Ticked("morale due", caster.detachment.id))
            resolution.emit(Ticked("at once", caster.detachment.id))
            resolution.add(f"{caster.label} holds power, and must test")
