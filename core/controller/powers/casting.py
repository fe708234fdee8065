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
from core.game import hands, lasting, lookup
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
_WORKS = Test("works-on", "powers", "works on", "worked")


def _casters(game: Game, models: list[Model]) -> list[Model]:
    return [each for each in models if lasting.powers(game, each) and not each.condition.destroyed]


def _caster_and_power(game: Game, command: Cast) -> tuple[Model, Power]:
    unit = lookup.find_unit(game, command.caster)
    lookup.living(unit)
    known = {
        power.name: power
        for each in _casters(game, unit.models)
        for power in lasting.powers(game, each)
    }
    if not known:
        raise Refused(f"{unit.label} has no power to cast")
    power = known[targets.pick("power", command.power, list(known))]
    able = [each for each in _casters(game, unit.models) if power in lasting.powers(game, each)]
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


def opposers(game: Game, caster: Model) -> list[Model]:
    """The enemies who can stop a power that is cast near them."""
    every = (model for card in game.enemy(caster.side).cards for model in card.models)
    standing = (each for each in every if each.condition.stands and not each.in_reserve)
    found = ((each, game.ability(each)) for each in standing)
    return [each for each, its in found if its.cancels_powers or its.dampens_powers]


def _is_cancelled(resolution: Resolution, command: Cast, caster: Model) -> bool:
    """Only the players can say whether such an enemy is near enough."""
    game = resolution.game
    for beacon in map(game.models.__getitem__, game.lasting):
        is_lit = beacon.side is not caster.side and beacon.condition.stands
        if is_lit and game.ability(beacon).draws_powers:
            resolution.add(f"within 100cm of {beacon.label}, its Beacon must be the target")
    enemies = opposers(game, caster)
    if not command.contested:
        if enemies:
            resolution.add(f"taken as out of {enemies[0].label}'s reach", "not 'contested'")
        return False
    if not enemies:
        raise Refused("no enemy can stop a power now: leave out 'contested'")
    strong = game.ability(enemies[0]).dampens_all_but
    is_strong = shot.is_greater_daemon(caster.profile) or any(
        e.include(caster.profile) for e in strong
    )
    if strong and not is_strong:
        is_cancelled = True
    elif need := game.ability(enemies[0]).dampens_powers:
        is_cancelled = not resolution.test(caster.side, _WORKS, [Need(need)])[0]
    else:
        is_cancelled = _loses_to(resolution, caster, enemies[0])
    resolution.add("it is cancelled" if is_cancelled else "it is not cancelled")
    return is_cancelled


def _loses_to(resolution: Resolution, caster: Model, astropath: Model) -> bool:
    bonus = GREATER_DAEMONS_BONUS if shot.is_greater_daemon(caster.profile) else 0
    (theirs,) = resolution.roll(
        astropath.side, "powers", Die("cancellation", 6, f"Cancellation {ASTROPATHS_BONUS:+}"), 1
    )
    (own,) = resolution.roll(caster.side, "powers", Die("caster", 6, f"its caster {bonus:+}"), 1)
    return theirs + ASTROPATHS_BONUS > own + bonus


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
    side = lookup.find_side(game, command.army)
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
