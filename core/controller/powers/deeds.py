"""The steps of powers and cards that take no numbers."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from core.army.rolls import MISFIRE
from core.controller import lasting, psykers
from core.controller.actions import attacks, morale
from core.controller.commands import Cast, Wound
from core.controller.limits import MOST_SHOTS
from core.controller.powers import drawing
from core.controller.powers.targets import Use
from core.controller.resolution import Resolution
from core.controller.shooting import weapon_rolls
from core.controller.shooting.plan import Target, after_failed_save
from core.controller.shooting.volley import markers_now, roll_shots
from core.errors import Refused
from core.factions.vocabulary.powers import Deed, Lasts
from core.game import counters, hands, lookup, sealing
from core.game.events import Counted, InitiativeWon, Lent, Ordered, Ticked
from core.game.lasting import everything
from core.game.state import UNHARMED, Detachment, Model, Side
from core.rules import shooting, wounds
from core.rules.modifiers import NEVER
from core.rules.needs import Facts
from core.rules.orders import ORDERS, Order
from core.rules.shot import SAVE
from core.rules.wounds import Attack, Die
from core.text import choose, plural

Doing = Callable[[Resolution, Use, list[Model]], list[Model]]

OVERLOADS_ABOVE = 20
FIELD_OVERLOADS_AT = 10
_SHIFTS: tuple[Order, ...] = ("first-fire", "advance", "charge")


def about(resolution: Resolution, models: list[Model], afresh: bool = False) -> None:
    """Begins a line about them, unless the last is one."""
    if models and (afresh or resolution.lines[-1].subject != lookup.who(models)):
        resolution.begin(lookup.who(models))


def by_detachment(models: list[Model]) -> dict[Detachment, list[Model]]:
    found: dict[Detachment, list[Model]] = {}
    for model in models:
        found.setdefault(model.detachment, []).append(model)
    return found


def _unsaved(
    resolution: Resolution, models: list[Model], facts: Callable[[Model], Facts]
) -> list[Model]:
    needs = {model: shooting.to_save(facts(model), None) for model in models}
    if immune := [model for model in models if needs[model].number <= 1]:
        about(resolution, immune)
        resolution.add("is not affected")
    saved = set(immune)
    for some in lookup.by_card(each for each in models if 1 < needs[each].number < NEVER):
        about(resolution, some)
        passed = resolution.test(some[0].side, SAVE, [needs[each] for each in some])
        saved |= {model for model, is_saved in zip(some, passed, strict=True) if is_saved}
    return [model for model in models if model not in saved]


def _psychic_save(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """A power that is for whole detachments is saved against by each as one."""
    game = resolution.game

    def facts(model: Model) -> Facts:
        return Facts(game.party(model), turn=game.turn).adding("ethereal")

    if use.power.size == "template" or use.power.size == "model":
        return _unsaved(resolution, models, facts)
    testers = [lookup.most_numerous(some) or some[0] for some in by_detachment(models).values()]
    caught = {model.detachment for model in _unsaved(resolution, testers, facts)}
    return [model for model in models if model.detachment in caught]


def _armour_save(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    game = resolution.game
    return _unsaved(resolution, models, lambda model: Facts(game.party(model), turn=game.turn))


def _slay(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """Rules 16 and 17. A power that is ethereal begins with its psychic save."""
    attack = Attack(slay=True, ethereal="psychic save" in use.power.does)
    for some in lookup.by_card(models):
        about(resolution, some)
        shots = [
            Target(each, after_failed_save(resolution.game, each, attack, None, some))
            for each in some
        ]
        roll_shots(resolution, shots, name_each=len(some) > 1)
    return models


def _fall_back(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    for detachment in by_detachment(models):
        if not detachment.living:
            continue
        if resolution.lines[-1].subject != detachment.who:
            resolution.begin(detachment.who)
        morale.give_way(resolution, detachment)
    return models


def _rally(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    for detachment in by_detachment(models):
        if resolution.game.order(detachment) == "fall-back":
            resolution.emit(Ordered((detachment.id,), "none"))
            resolution.tell(detachment.who, "rallies")
    return models


def _test_to_rally(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """Friends do, and it hands on the enemies."""
    for detachment in by_detachment([each for each in models if each.side is use.side]):
        if resolution.game.order(detachment) == "fall-back":
            morale.rally_at_once(resolution, detachment)
    return [each for each in models if each.side is not use.side]


def _order(resolution: Resolution, models: list[Model], order: Order) -> list[Model]:
    for detachment in by_detachment(models):
        resolution.emit(Ordered((detachment.id,), order))
        resolution.tell(detachment.who, f"goes on {ORDERS[order]}")
    return models


def order_given(use: Use) -> Order:
    if not use.command.order:
        raise Refused(f"say which order {use.power.name} gives, as in 'to advance'")
    word = {"ff": "first"}.get(use.command.order, use.command.order)
    return cast(Order, choose("order", word, sealing.SEALED_ORDERS))


def _shift(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    wanted = order_given(use)
    for detachment in by_detachment(models):
        now = resolution.game.order(detachment)
        is_near = {now, wanted} <= {*_SHIFTS} and {now, wanted} != {"first-fire", "charge"}
        if now != "none" and not is_near:
            raise Refused(f"{ORDERS[now]} cannot be shifted one place to {ORDERS[wanted]}")
    return _order(resolution, models, wanted)


def _shut_down(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    for model in models:
        lasting.shut_down(resolution, model)
    return models


def _heal(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    for model in models:
        before = model.condition
        if not (model.profile.regeneration and before.markers):
            raise Refused(f"{model.label} has no marker that it could regenerate")
        about(resolution, [model])
        healed = before.markers - before.permanent
        if model.profile.type == "bio-titan":
            healed = min(
                healed,
                *resolution.roll(use.side, "powers", Die("markers-healed", 6, "markers healed"), 1),
            )
        after = wounds.corrected(model.profile, before, before.markers - healed, before.permanent)
        resolution.change(model, after, "regeneration")
        resolution.add(f"{plural(healed, 'marker')} healed")
        resolution.add(markers_now(model))
    return models


def _bring_back(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """As it was before the blow that destroyed it."""
    for model in models:
        changes = (
            each for each in reversed(resolution.game.changes.values()) if each.model == model.id
        )
        before = next(
            (each.condition for each in changes if not each.condition.destroyed), UNHARMED
        )
        about(resolution, [model])
        resolution.change(model, before, "correction")
        resolution.add("is back")
    return models


def _soak(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """It hands on a Weirdboy that overloads [Orks 8]."""
    assert use.caster and isinstance(use.command, Cast)
    if use.command.points is None:
        raise Refused("say how much he soaks up, as in 'points 12'")
    total = psykers.points(resolution.game, use.caster) + use.command.points
    psykers.set_points(resolution, use.caster, total)
    resolution.add(f"he has {plural(total, 'power point')}")
    if total <= OVERLOADS_ABOVE or resolution.roll(
        use.side, "powers", Die("overload", 6, "overload", "on a 6"), 1
    ) != (6,):
        return []
    resolution.change(use.caster, replace(use.caster.condition, status="destroyed"), "attack")
    resolution.add("he overloads, and is destroyed", is_a_loss=True)
    return models


def spend_all_points(resolution: Resolution, caster: Model) -> None:
    resolution.add(
        f"that spends his {plural(psykers.points(resolution.game, caster), 'power point')}"
    )
    psykers.set_points(resolution, caster, 0)


def generate(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    assert use.caster
    points = weapon_rolls.artillery_die(resolution, use.side, "power points")
    resolution.emit(Ticked("powered", use.caster.id))
    psykers.set_points(resolution, use.caster, points)
    resolution.add(f"it has {plural(points, 'power point')} for this turn")
    return models


def _summon(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """It hands on a caster that the Warp consumes."""
    assert use.caster
    caf = weapon_rolls.artillery_die(resolution, use.side, "base CAF")
    if caf == MISFIRE:
        resolution.change(use.caster, replace(use.caster.condition, status="destroyed"), "attack")
        resolution.add("a misfire, and he is destroyed", is_a_loss=True)
        return models
    for step in use.power.does:
        if isinstance(step, Lasts):
            lasting.begin(resolution, step.row, models, use.caster, caf)
    return []


def _win_the_initiative(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    resolution.emit(InitiativeWon(use.side.index))
    resolution.add(f"{use.side.label} has the initiative")
    return models


def _cancel_fate(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    game = resolution.game
    played = [
        each.name
        for each in hands.out_of_the_deck(game, use.side, hands.FATE)
        if each.side != use.side.index and each.state == "played" and each.turn == game.turn
    ]
    if not played:
        raise Refused("the other side has played no Fate Card in this turn")
    held = {began: some for began, some in everything(game).items() if began.name in played}
    for began, some in held.items():
        lasting.end(resolution, began.name, some)
    if not held:
        resolution.add(f"it cancels {played[0]}: put right whatever that has done")
    return models


def _borrowing(lent: Lent) -> Doing:
    def borrow(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
        (number,) = resolution.roll(use.side, "powers", Die("cards", 6, "cards"), 1)
        names = [drawing.lend(resolution, use.side, lent) for _ in range(number)]
        resolution.add(f"now play {lent} of these on it: {', '.join(filter(None, names))}")
        return models

    return borrow


def _count_scarabs(resolution: Resolution, side: Side, change: int) -> None:
    left = counters.scarabs(resolution.game, side) + change
    if left < 0:
        raise Refused(f"{side.label} has no Scarab counter left")
    resolution.emit(Counted("scarabs", side.letter, left))
    resolution.add(f"{plural(left, 'Scarab counter')} left")


def _spend_a_scarab(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    _count_scarabs(resolution, use.side, -1)
    return models


def _make_a_scarab(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    stands = resolution.ask("How many Necron infantry stands are within 15cm", 0, MOST_SHOTS)
    die = Die("scarabs", 6, "Scarabs", f"{stands} or less")
    if stands >= die.sides or resolution.roll(use.side, "powers", die, 1)[0] <= stands:
        _count_scarabs(resolution, use.side, +1)
    return models


def _overload(resolution: Resolution, use: Use, models: list[Model]) -> list[Model]:
    """A sustained field rolls a D6 for each turn so far. It hands on a model whose field fails."""
    failed = []
    for model in models:
        if not shooting.shields_up(model.profile, model.condition):
            raise Refused(f"the field of {model.label} is down already")
        die = Die("overload", 6, "overload", f"at {FIELD_OVERLOADS_AT} or more")
        if (
            sum(resolution.roll(use.side, "powers", die, resolution.game.turn))
            >= FIELD_OVERLOADS_AT
        ):
            resolution.change(model, replace(model.condition, shields_down=1), "shields")
            resolution.add("its field is down for good", is_a_loss=True)
            failed.append(model)
            if model.template:
                attacks.wound(resolution, Wound(model.id, at="field"))
    return failed


DEEDS: dict[Deed, Doing] = {
    "psychic save": _psychic_save,
    "armour save": _armour_save,
    "take one model": lambda _, __, models: lookup.commonest(models, lookup.is_exposed)[:1],
    "take its caster": lambda _, use, models: [each for each in models if each is use.caster],
    "slay": _slay,
    "fall back": _fall_back,
    "rally": _rally,
    "test to rally": _test_to_rally,
    "charge": lambda resolution, _, models: _order(resolution, models, "charge"),
    "advance": lambda resolution, _, models: _order(resolution, models, "advance"),
    "first fire": lambda resolution, _, models: _order(resolution, models, "first-fire"),
    "spend a scarab": _spend_a_scarab,
    "make a scarab": _make_a_scarab,
    "overload": _overload,
    "give an order": lambda resolution, use, models: _order(resolution, models, order_given(use)),
    "shift its order": _shift,
    "shut down its powers": _shut_down,
    "heal": _heal,
    "bring back": _bring_back,
    "soak up power": _soak,
    "generate power": generate,
    "summon the warp": _summon,
    "win the initiative": _win_the_initiative,
    "cancel fate": _cancel_fate,
    "borrow one card": _borrowing("one"),
    "borrow cards": _borrowing("all"),
}
