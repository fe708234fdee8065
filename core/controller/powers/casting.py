"""`cast` and `play`: a power from its model, and a card from a hand."""

from msgspec.structs import replace

from core import factions
from core.controller import psykers, revealing
from core.controller.actions import attacks
from core.controller.commands import Cast, PlayCard, Shoot
from core.controller.powers import deeds, drawing, steps, targets
from core.controller.powers.targets import Use
from core.controller.resolution import Resolution
from core.controller.revealing import OrdersNeeded
from core.controller.shooting.plan import plan_volley
from core.errors import Refused
from core.factions.vocabulary.powers import OnAD6, Power, Step
from core.game import hands, lookup
from core.game.events import Counted
from core.game.state import Game, Model
from core.rules import shot
from core.rules.modifiers import Need
from core.rules.shot import Test
from core.rules.special import rows
from core.rules.wounds import Die
from core.text import plural

ASTROPATHS_BONUS = 2
GREATER_DAEMONS_BONUS = 3
_WORKS = Test("powers", "works on", "worked")


def casters(models: list[Model]) -> list[Model]:
    return [each for each in models if rows.powers(each.profile) and not each.condition.destroyed]


def _caster_and_power(game: Game, command: Cast) -> tuple[Model, Power]:
    unit = lookup.find_unit(game, command.caster)
    lookup.living(unit)
    known = {
        power.name: power for each in casters(unit.models) for power in rows.powers(each.profile)
    }
    if not known:
        raise Refused(f"{unit.label} has no power to cast")
    power = known[targets.pick("power", command.power, list(known))]
    able = [each for each in casters(unit.models) if power in rows.powers(each.profile)]
    caster = min(
        able, key=lambda each: (not each.condition.stands, psykers.is_used_up(game, each, power))
    )
    if caster.in_reserve:
        raise Refused(f"{caster.label} is in reserve: 'arrive {caster.card.id}' brings it on")
    if not caster.condition.stands:
        raise Refused(f"{caster.label} is collapsed and can use no power (rule 5)")
    return caster, power


def plan_cast(game: Game, command: Cast) -> Use:
    caster, power = _caster_and_power(game, command)
    use = targets.plan(game, power, caster.side, caster, command)
    remarks = (*psykers.forbidden(game, caster, power), *use.remarks)
    return use._replace(remarks=remarks, is_of_chaos=caster.card.faction is factions.CHAOS)


def attack_of(game: Game, use: Use) -> Shoot:
    """Its first attack, for the odds."""
    step = use.power.attack
    if step is None or use.power.works_on:
        raise Refused(f"{use.power.name} is no plain attack, so it has no odds")
    return targets.shoots(game, use, step, list(use.targets))[0]


def gives_an_order(does: tuple[Step, ...]) -> bool:
    rows_of_tables = (row for each in does if isinstance(each, OnAD6) for row in each.rows.values())
    is_here = "shift its order" in does or "give an order" in does
    return is_here or any(map(gives_an_order, rows_of_tables))


def _orders_needed(game: Game, use: Use) -> OrdersNeeded:
    if gives_an_order(use.power.does) and "give an order" not in use.power.does:
        return OrdersNeeded(list(use.targets))
    if step := use.power.attack:
        shoots = targets.shoots(game, use, step, list(use.targets))
        return OrdersNeeded(
            [one for each in shoots for one in revealing.for_a_volley(game, each).in_any_case]
        )
    return OrdersNeeded()


def _carry_out(resolution: Resolution, use: Use) -> None:
    power = use.power
    if power.works_on and not resolution.test(use.side, _WORKS, [Need(power.works_on)])[0]:
        resolution.add("nothing happens")
    else:
        steps.run(resolution, use, power.does, list(use.targets))
        if power.left_to_players:
            resolution.aside("Left to the players", power.left_to_players)
    attacks.remark_on(resolution, list(use.remarks))


def _check(resolution: Resolution, use: Use) -> None:
    """All that can be refused is refused before a die is asked for."""
    game = resolution.game
    if gives_an_order(use.power.does):
        deeds.order_given(use)
    if game.sealed:
        revealing.reveal(resolution, _orders_needed(game, use))
    if step := use.power.attack:
        for shoot in targets.shoots(game, use, step, list(use.targets)):
            plan_volley(game, shoot)


def cast(resolution: Resolution, command: Cast) -> None:
    game = resolution.game
    use = plan_cast(game, command)
    caster, power = use.caster, use.power
    assert caster
    _check(resolution, use)
    psykers.count(resolution, caster, power)
    resolution.begin(caster.who)
    resolution.author = caster.card.id
    resolution.add(f"uses {power.name}")
    if power.costs and not _pays(resolution, use, caster):
        return
    if _is_cancelled(resolution, command, caster):
        attacks.remark_on(resolution, list(use.remarks))
    else:
        _carry_out(resolution, use)


def _pays(resolution: Resolution, use: Use, caster: Model) -> bool:
    game, cost = resolution.game, use.power.costs
    generates = any("generate power" in each.does for each in rows.powers(caster.profile))
    if is_rolled_now := generates and not game.ticked("powered", caster.id):
        deeds.generate(resolution, use, [])
    left = psykers.points(game, caster) - cost
    lacking = f"{use.power.name} costs {plural(cost, 'power point')}"
    if left >= 0:
        psykers.set_points(resolution, caster, left)
        resolution.add(f"{plural(left, 'power point')} left")
    elif is_rolled_now:
        resolution.add(f"{lacking}, so nothing happens")
    else:
        raise Refused(f"{lacking}, and {caster.label} has {left + cost}")
    return left >= 0


def _is_cancelled(resolution: Resolution, command: Cast, caster: Model) -> bool:
    """Only the players can say whether it is within an Astropath's reach [Militaris 8]."""
    game = resolution.game
    held = (game.models[key] for key in game.lasting)
    enemies = [each for each in held if each.side is not caster.side and each.condition.stands]
    for beacon in (each for each in enemies if game.ability(each).draws_powers):
        resolution.add(f"within 100cm of {beacon.label}, its Beacon must be the target")
    astropath = next((each for each in enemies if game.ability(each).cancels_powers), None)
    if astropath is None:
        if command.contested:
            raise Refused("no enemy has cast Cancellation in this turn")
        return False
    if not command.contested:
        resolution.add(f"taken as over 75cm from {astropath.label}, as 'contested' was not said")
        return False
    bonus = GREATER_DAEMONS_BONUS if shot.is_greater_daemon(caster.profile) else 0
    (theirs,) = resolution.roll(
        astropath.side, "powers", Die(6, f"Cancellation {ASTROPATHS_BONUS:+}"), 1
    )
    (own,) = resolution.roll(caster.side, "powers", Die(6, f"its caster {bonus:+}"), 1)
    is_cancelled = theirs + ASTROPATHS_BONUS > own + bonus
    resolution.add("it is cancelled" if is_cancelled else "it is not cancelled")
    return is_cancelled


def _with_its_whole_name(command: PlayCard) -> PlayCard:
    """The 'on' of Low on Ammo is read as the start of a target."""
    first, *others = command.targets or [None]
    if (
        first
        and command.card.casefold() == "low"
        and "ammo".startswith(first.model.casefold())
        and others
    ):
        return replace(command, targets=command.targets[1:])
    return command


def play(resolution: Resolution, command: PlayCard) -> None:
    game, command = resolution.game, _with_its_whole_name(command)
    side = lookup.find_side(game, command.side)
    drawing.check_own(resolution, side, "play its cards")
    legion = {
        power.name: (card, power) for card, power in reversed(hands.legion_rewards(game, side))
    }
    name, drawn = drawing.find(resolution, side, command.card, also=list(legion))
    power = drawing.card_named(drawn.deck, name) if drawn else legion[name][1]
    use = targets.plan(game, power, side, None, command)
    use = use._replace(is_of_chaos=drawn is None or drawn.deck == hands.REWARDS)
    _check(resolution, use)
    if drawn:
        drawing.part_with(resolution, side, drawn, "played")
    else:
        resolution.emit(Counted("used once", f"{legion[name][0].id} {name}", 1))
    resolution.begin(None, side.label)
    resolution.add(f"plays {name}")
    _carry_out(resolution, use)
