"""Failed saves and volleys."""

from collections.abc import Callable
from itertools import groupby
from typing import cast

from msgspec.structs import replace

from core.army.model import Weapon
from core.army.template import Place
from core.controller import healers
from core.controller.actions import aftermath, placing, titans
from core.controller.commands import Shoot, Wound
from core.controller.resolution import Resolution
from core.controller.shooting import (
    backfire,
    forbidden,
    loading,
    special_shots,
    weapon_rolls,
)
from core.controller.shooting.firers import Fire, Totals, attack_of, loaded, plan_fire
from core.controller.shooting.plan import (
    Target,
    Volley,
    after_failed_save,
    passenger_hit,
    plan_volley,
    targets_of,
)
from core.controller.shooting.volley import Landed, markers_now, roll_shots, rolled_since
from core.controller.structures import falling
from core.controller.titans import aim_choice, locating
from core.errors import Refused
from core.factions.vocabulary.attacks import AUTOMATIC
from core.game import counters, firing, lookup, reminders
from core.game.events import Counted, Rolled, Ticked
from core.game.state import Model
from core.rules import damage, shooting
from core.rules.damage import Markers
from core.rules.shot import Duel
from core.rules.special import abilities
from core.rules.titans import grids
from core.text import plural


def wound(resolution: Resolution, command: Wound) -> None:
    game = resolution.game
    group = lookup.targets(lookup.find_unit(game, command.model))
    victims = [group[place % len(group)] for place in range(command.times)]
    resolution.killing_tsm = command.tsm or 0
    firer = None if command.firer is None else lookup.find_unit(game, command.firer)
    if firer and firer.card.side is group[0].side:
        raise Refused(f"{firer.label} and {group[0].label} are on the same side")
    if firer or not command.at:
        resolution.begin(lookup.who(victims), by=firer.who if firer else None)
    if command.at:
        titans.wound_at(resolution, command, group[0])
        return
    if command.result or command.side or command.rear or command.left:
        raise Refused("a facing or a 'result' goes with a square, as in 'at head'")
    if command.markers is not None and _give_markers(resolution, command, victims[0]):
        return
    if command.times > 1:
        resolution.add(plural(command.times, "failed save"))
    healer = None if command.warp else command.healer
    attack = attack_of(command)
    shots = [Target(each, after_failed_save(game, each, attack, healer, group)) for each in victims]
    roll_shots(resolution, shots)
    is_plain = damage.kind(group[0].profile) is damage.Damage
    if is_plain and not healer and command.times > len(group):
        spare = command.times - len(group)
        resolution.add(f"{spare} not used, as no more {group[0].profile.name} are left")
    healers.count_attempts(resolution, victims[0], healer)
    remark_on_open_tops(resolution, victims)


def _give_markers(resolution: Resolution, command: Wound, model: Model) -> bool:
    """False for a plain model, to which any number of markers is one failed save."""
    if command.slay or command.times > 1:
        raise Refused("'markers' is the whole result: leave out 'slay' and 'times'")
    harm = damage.of(model.profile, attack_of(command), resolution.game.options)
    if harm.has_table or harm.has_template:
        raise Refused(f"{model.label} takes no markers: use 'wound {model.id}' alone")
    if not isinstance(harm, Markers):
        return False
    after, why = harm.add(model.condition, command.markers or 0)
    resolution.harm(model, after, "attack", why)
    resolution.add(markers_now(model))
    return True


def shoot(resolution: Resolution, command: Shoot) -> None:
    remarks = forbidden.of_all(resolution.game, [command])
    fire_weapon(resolution, command, lambda _: [command])
    remark_on(resolution, remarks)


def fire_special(resolution: Resolution, command: Shoot) -> None:
    """An attack of a power or a card, which no order forbids."""
    fire_weapon(resolution, command, lambda _: [command])


def remark_on(resolution: Resolution, what_is_forbidden: list[str]) -> None:
    if what_is_forbidden:
        resolution.aside("By the book", "; ".join(what_is_forbidden))


def fire_weapon(resolution: Resolution, whole: Shoot, deal: Callable[[Fire], list[Shoot]]) -> None:
    """`deal` shares the weapon's dice among its targets, once their number is known."""
    game = resolution.game
    volley = _with_its_template(resolution, whole)
    fire, rolled = volley.fire, None
    # A square that is not there is refused before any die is asked for.
    _named_square(whole, volley)
    way, is_begun, targets = fire.gunnery, False, targets_of(game, whole)
    if fire.place and (way.setting or way.store or way.reloads) and not whole.splash:
        _begin(resolution, volley)
        if way.reloads and not loading.is_charged(game, fire.firers[0], fire.place, fire.weapon):
            resolution.add("by the book, it fires only in every other turn")
        whole, is_begun = replace(whole, armed=armed_for(resolution, whole, fire)), True
        fire = plan_volley(game, whole).fire
    backfired: list[Model] = []
    is_ranging = way.reach_die and fire.firers and fire.start == "shots" and not whole.shots
    if fire.unrolled or is_ranging:
        if not is_begun:
            _begin(resolution, volley)
        mark, is_begun = len(resolution.events), True
        if is_ranging:
            reaching, backfired = placing.in_reach(resolution, fire, targets)
            rolled = cast("Totals", {"shots": reaching})
        else:
            rolled = weapon_rolls.roll(
                resolution, fire, lookup.who(targets), game.enemy(targets[0].side)
            )
            backfired = backfire.backfired(fire, rolled_since(resolution, mark))
        fire = plan_volley(game, whole, rolled).fire
    dealt, before_its_dice = deal(fire), len(resolution.events)
    shoots = [replace(each, armed=whole.armed) for each in dealt]
    shoots = falling.under_a_template(resolution, whole, fire, shoots)
    struck = [model for each in shoots for model in targets_of(game, each)]
    for command in shoots:
        if any(each.condition.stands for each in fire.firers) or not fire.firers:
            goes_on = is_begun and len(shoots) == 1 and targets_of(game, command) == targets
            _with_what_follows(resolution, command, rolled, goes_on)
    if not whole.splash:
        spent = replace(whole, shots=sum(each.shots or fire.number for each in shoots) or None)
        record_firers(resolution, spent, fire)
    if shoots:
        special_shots.record(resolution, fire, struck)
    if way.kills_its_firer and fire.firers:
        special_shots.destroy(resolution, fire.firers, "its own blast")
    if way.misfire_damages:
        for firer in backfired:
            aftermath.burst(resolution, firer, fire.place)
    else:
        backfire.backfire(resolution, fire, backfired)
    if game.lasting and fire.place and fire.start == "shots":
        _misfire(resolution, fire, rolled_since(resolution, before_its_dice))
    if way.for_the_players and fire.number:
        resolution.aside("For the players", way.for_the_players)


def _misfire(resolution: Resolution, fire: Fire, rolled: list[Rolled]) -> None:
    """The dice to hit are taken as each firer's in turn."""
    faces = [face for each in rolled if each.purpose == "to hit" for face in each.faces]
    each = max(1, len(faces) // len(fire.firers))
    for place, firer in enumerate(fire.firers):
        for special in resolution.game.ability(firer).misfires:
            if not faces:
                resolution.aside(special.weapon.name, "not rolled, as no faces were given")
                return
            if 1 in faces[place * each : (place + 1) * each] and firer.condition.stands:
                resolution.author = ""
                fire_special(resolution, Shoot(firer.id, special=special))


def _with_its_template(resolution: Resolution, command: Shoot) -> Volley:
    game = resolution.game
    first = targets_of(game, command)[0]
    if command.aim or any(case.where for case in plan_fire(game, command, first).gunnery.cases):
        locating.find_template(resolution, first)
    return plan_volley(game, command)


def armed_for(resolution: Resolution, whole: Shoot, fire: Fire) -> Weapon:
    weapon = abilities.weapons(fire.firers[0].profile)[fire.place - 1]
    if fire.start != "shots" and fire.unasked:
        return fire.weapon  # With its result given, its setting changes nothing.
    armed = [
        loading.load(resolution, firer, fire.place, weapon, whole.shots or 0)
        for firer in fire.firers
    ]
    return armed[0]


def _with_what_follows(
    resolution: Resolution, command: Shoot, rolled: Totals | None, is_begun: bool
) -> None:
    def fire_at(each: Shoot) -> tuple[Volley, Landed]:
        splashed = plan_volley(resolution.game, each)
        return splashed, _at_one_target(resolution, each, splashed, is_begun=False)

    volley = plan_volley(resolution.game, command, rolled)
    landed = _at_one_target(resolution, command, volley, is_begun)
    if volley.fire.number:
        aftermath.splash(resolution, command, volley, landed, fire_at)
        aftermath.shake(resolution, volley, landed)


def _begin(resolution: Resolution, volley: Volley) -> None:
    firers, models = volley.fire.firers, [target.model for target in volley.targets]
    by = lookup.who(firers) if firers else None
    resolution.begin(lookup.who(models), by=by, weapon=volley.fire.weapon.name)
    if volley.fire.cast and not firers:
        resolution.add(volley.fire.weapon.name)


def _named_square(command: Shoot, volley: Volley) -> Place | None:
    first = volley.targets[0]
    if first.case.where or not (first.aim and command.aim) or aim_choice.is_best(command.aim):
        return None
    if command.declared:
        # Its dice were declared while the part was still there, and now miss it.
        return grids.find_place(first.aim.template, first.aim.facing, command.aim, ())
    return locating.place_on(first.model, first.aim.facing, command.aim)


def _at_one_target(
    resolution: Resolution, command: Shoot, volley: Volley, is_begun: bool
) -> Landed:
    fire, first = volley.fire, volley.targets[0]
    models = [target.model for target in volley.targets]
    if not is_begun:
        _begin(resolution, volley)
    for remark in fire.remarks:
        resolution.add(remark)
    if lost := fire.number - len(volley.dealt):
        resolution.add(f"{plural(lost, 'die was', 'dice were')} for the dead")
        resolution.caution = f"Roll {len(volley.dealt)}, not {fire.number}: the dead take no dice."
    if all(model.condition.destroyed for model in models):
        return Landed([], [])
    place = _named_square(command, volley)
    if first.aim and command.aim and not place and not first.case.where:
        place = aim_choice.chosen(
            resolution, first.model, first.aim, command.aim, first.shot, fire.number
        )
    resolution.killing_tsm = fire.tsm
    if fire.start != "shots":
        resolution.add(plural(fire.number, "hit" if fire.start == "hits" else "failed save"))
    elif isinstance(duel := first.shot.to_hit, Duel):
        resolution.add(duel.terms)
    elif first.case.unharmed or not fire.number or fire.gunnery.on_a_double:
        pass
    elif first.case.hit == AUTOMATIC or (
        (fire.special or fire.weapon.auto_hit) and fire.hit == AUTOMATIC
    ):
        resolution.add("no roll to hit")
    elif first.to_hit.number <= 1:
        resolution.add("no roll to hit (collapsed-always-hit)")
    landed = special_shots.roll(resolution, volley)
    hits, to_locate = landed.hits, len(landed.through)
    healers.count_attempts(resolution, models[0], command.healer)
    _remark_on_snap_fire(resolution, command, fire)
    if first.aim and place:
        is_said_again = fire.start != "shots" and not fire.firers
        if is_said_again and (waited := locating.take_waiting(resolution, first.model, to_locate)):
            resolution.add(f"that locates {plural(len(waited), 'hit')} that waited")
    aimed = next((each for each in landed.through if each.aim and not each.case.where), None)
    if aimed and aimed.aim and command.aim and not place:
        # Only the dice have shown that this hit is one to aim, as on a Shokk Attack's double.
        place = aim_choice.chosen(resolution, aimed.model, aimed.aim, command.aim, aimed.shot, 1)
    _locate(resolution, landed.through, place)
    if fire.start == "failed":
        remark_on_open_tops(resolution, models)
    else:
        _hit_passengers(resolution, command, volley, hits)
    backfire.reflect(resolution, command, fire, models[0], landed)
    resolution.remind(reminders.of_volley(fire.firers, fire.weapon, models[0]))
    return landed


def _locate(resolution: Resolution, hits: list[Target], place: Place | None) -> None:
    for (model, aim, where), run in groupby(hits, lambda hit: (hit.model, hit.aim, hit.case.where)):
        number = len(list(run))
        if aim and place and not where:
            locating.roll_hits(resolution, model, aim, place, number)
        elif aim:
            locating.roll_unaimed(resolution, model, aim, where, number)


def _remark_on_snap_fire(resolution: Resolution, command: Shoot, fire: Fire) -> None:
    if fire.start != "shots" or (fire.special and not fire.special.aimed):
        return
    firer = fire.firers[0].profile if fire.firers else None
    allowed = shooting.can_snap_fire(firer, fire.weapon) and not command.bp
    if command.snap or command.charged:
        if not allowed:
            resolution.add("by the book, artillery and templates cannot snap fire [Core 12]")
    elif resolution.game.phase == "movement" and allowed:
        resolution.add("not taken as snap fire, which is the word 'snap'")


def record_firers(resolution: Resolution, command: Shoot, fire: Fire) -> None:
    game = resolution.game
    spent = (
        not counters.has_ammunition(game, each, fire.place, fire.weapon) for each in fire.firers
    )
    is_dry = (
        fire.is_point_defence and loaded(game, fire.firers, fire.place, fire.weapon) != fire.firers
    )
    if is_dry or any(spent):
        resolution.add(f"by the book, {fire.weapon.name} had no shots left")
    if fire.is_point_defence:
        _spend_point_defence(resolution, fire)
        return
    if fire.special and not fire.special.is_its_shot:
        return
    for _, some in groupby(fire.firers, lambda model: model.detachment):
        firers = list(some)
        key = forbidden.weapon_key(firers[0], fire.weapon)
        if fire.place:
            dice = game.counted("dice fired", key) + forbidden.dice_of(command, fire.weapon, firers)
            resolution.emit(Counted("dice fired", key, dice))
    for model in fire.firers:
        if fire.gunnery.drains:
            resolution.emit(Counted("counter", counters.drain_id(model, game.turn + 1), 1))
        if fire.weapon.ammunition:
            key = counters.weapon_id(model, fire.place)
            resolution.emit(Counted("ammunition", key, game.counted("ammunition", key) + 1))
        if fire.place and firing.fires_weapon_by_weapon(model):
            _tick_off_weapon(resolution, model, fire.place)
        elif not firing.has_fired(game, model):
            resolution.emit(Ticked("fired", _fires_as(model)))


def _tick_off_weapon(resolution: Resolution, model: Model, place: int) -> None:
    game, detachment = resolution.game, model.detachment
    if firing.has_fired_weapon(game, model, place):
        resolution.add("that weapon had already fired in this turn")
        return
    resolution.emit(Ticked("fired", counters.weapon_id(model, place)))
    if not firing.yet_to_fire(game, model):
        resolution.emit(Ticked("fired", model.id))
    if all(firing.has_fired(game, each) for each in detachment.living):
        resolution.emit(Ticked("fired", detachment.id))


def _fires_as(model: Model) -> str:
    """A detachment fires as one, except that its Command models have a segment of their own."""
    early = abilities.of(model.profile).fires_first
    alone = early and not all(
        abilities.of(each.profile).fires_first for each in model.detachment.living
    )
    return model.id if alone else model.detachment.id


def _spend_point_defence(resolution: Resolution, fire: Fire) -> None:
    game, left = resolution.game, fire.number
    for model in fire.firers:
        dice = counters.point_defence_left(game, model)
        # A said result does not tell how many dice were rolled, so it spends them all.
        used = min(dice, left) if fire.start == "shots" else dice
        left -= used
        if used:
            total = game.counted("point defence", model.id) + used
            resolution.emit(Counted("point defence", model.id, total))


def _open_tops(models: list[Model]) -> list[Model]:
    loaded_up = (model for model in dict.fromkeys(models) if model.passengers)
    return [model for model in loaded_up if abilities.of(model.profile).open_top]


def remark_on_open_tops(resolution: Resolution, models: list[Model]) -> None:
    for vehicle in _open_tops(models):
        stand = vehicle.passengers[0]
        resolution.add(f"open-topped, so each hit also hits a stand such as {stand.id}: enter that")


def _hit_passengers(
    resolution: Resolution, command: Shoot, volley: Volley, hits: list[Model]
) -> None:
    """Each hit on an open-topped vehicle also hits one stand in it, and a template hits all."""
    fire = volley.fire
    for vehicle in _open_tops(hits):
        stands, number = vehicle.passengers, hits.count(vehicle)
        if fire.weapon.is_a_template or command.bp:
            number *= len(stands)
        struck = [stands[place % len(stands)] for place in range(number)]
        resolution.begin(lookup.who(struck))
        resolution.add(f"{plural(number, 'hit')} in the open top of {vehicle.id}")
        shots = [passenger_hit(resolution.game, command, fire, stand) for stand in struck]
        roll_shots(resolution, shots)
