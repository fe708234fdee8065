"""What follows a weapon's own dice at one target: its splash, its test, and a burst gun."""

from collections.abc import Callable

from msgspec.structs import replace

from core.controller.actions import morale, placing
from core.controller.commands import Declared, Morale, Shoot
from core.controller.resolution import Resolution
from core.controller.shooting.cases import facts_about
from core.controller.shooting.plan import Volley
from core.controller.shooting.volley import Landed
from core.controller.titans import locating
from core.factions.vocabulary.gunnery import Splash
from core.game import lookup
from core.game.events import Ticked
from core.game.state import Model
from core.rules import scatter
from core.rules.modifiers import Need
from core.rules.shot import SAVE, Test
from core.rules.titans import parts
from core.rules.wounds import Attack, Die

_NERVE = Test("morale", "morale", "morale", "passed")


def _times(splash: Splash, volley: Volley, landed: Landed) -> int:
    """How many splashes the shots have made."""
    made = {
        "always": 1,
        "hit": len(landed.hits),
        "kill": sum(model.condition.destroyed for model in dict.fromkeys(landed.hits)),
        "six": volley.fire.effect == 6,
        "arrow": landed.strayed,
        "never": 0,
    }
    return made[splash.after]


def splash(
    resolution: Resolution,
    command: Shoot,
    volley: Volley,
    landed: Landed,
    fire_at: Callable[[Shoot], tuple[Volley, Landed]],
) -> None:
    """It falls on the target's like models. The players name any others, with the word 'splash'."""
    fire, first = volley.fire, volley.targets[0].model
    its = fire.gunnery.splash
    if its is None or command.splash or not (times := _times(its, volley, landed)):
        return
    if not its.when.holds(facts_about(resolution.game, fire, first)):
        return
    if its.after == "arrow":
        hour = Die("o-clock", scatter.HOURS, "o'clock", "12 is away from its own table edge")
        resolution.roll(resolution.game.enemy(first.side), "scatter", hour, times)
    struck = [each.model for each in volley.targets]
    like = [each for each in first.card.models if lookup.kind(each) == lookup.kind(first)]
    for throw in its.bounces:
        resolution.begin(lookup.who(fire.firers))
        placing.make_throw(resolution, resolution.game.enemy(first.side), throw)
        if some := placing.beneath(resolution, like):
            fire_at(_at(command, fire.firers, some))
    if its.bounces:
        return
    near = dict.fromkeys([*struck, *like])
    if not its.is_centred and its.after != "arrow":
        near = {each: None for each in near if each not in struck}
    models = list(filter(lookup.is_exposed, near))
    least = int(its.is_centred and lookup.is_exposed(first))
    most = min(len(models), times) if its.after == "arrow" else len(models)
    if command.beneath:
        models = models[: command.beneath - (first not in models)]
    else:
        models = models[: resolution.ask(its.question, least, most)]
    for some in [[each] for each in models] if its.chains else filter(None, [models]):
        result = fire_at(_at(command, fire.firers, some))
        if its.chains and not _times(its, *result):
            break


def _at(command: Shoot, firers: list[Model], models: list[Model]) -> Shoot:
    ids = tuple(each.id for each in models)
    standing = tuple(each.id for each in models if each.condition.stands)
    declared = Declared(tuple(each.id for each in firers), ids, standing)
    unsaid = dict.fromkeys(("shots", "hit", "bp", "tsm", "hits", "failed", "pen"))
    return replace(command, splash=True, spread=len(ids), declared=declared, **unsaid)


def shake(resolution: Resolution, volley: Volley, landed: Landed) -> None:
    kind, hit = volley.fire.gunnery.tests, list(dict.fromkeys(landed.hits))
    shaken = [each for each in hit if kind == "hits" or (kind and each.condition.destroyed)]
    for detachment in dict.fromkeys(each.detachment for each in shaken):
        model = lookup.most_numerous(detachment.models)
        if model is None or "against morale" not in facts_about(
            resolution.game, volley.fire, model
        ):
            continue
        if kind == "pinning":
            if model.profile.type == "infantry":
                _test_or_be_pinned(resolution, model)
            continue
        need = None
        if kind == "hits":
            if model.profile.psychic_save and _saves(resolution, model):
                continue
            more = sum(each.detachment is detachment for each in shaken) - 1
            need = (model.profile.morale or 0) + more if more else None
        morale.take_tests(resolution, Morale(detachment.id, need=need))


def _saves(resolution: Resolution, model: Model) -> bool:
    """One model's psychic save spares its whole detachment."""
    able = [each for each in model.detachment.living if each.profile.psychic_save]
    needs = [Need(each.profile.psychic_save or 0, because="psychic") for each in able]
    return any(resolution.test(model.side, SAVE, needs))


def _test_or_be_pinned(resolution: Resolution, model: Model) -> None:
    resolution.begin(model.detachment.who)
    need = Need(model.profile.morale or 0)
    if not resolution.test(model.side, _NERVE, [need])[0]:
        resolution.add("it loses its order, and may not fire in this turn")
        resolution.emit(Ticked("fired", model.detachment.id))


def burst(resolution: Resolution, firer: Model, place: int) -> None:
    """A misfire damages the part that carries the weapon."""
    locating.find_template(resolution, firer)
    template, weapons = firer.template, firer.profile.weapons
    carriers = parts.mounts(template, weapons)[place - 1] if template else ()
    author, resolution.author = resolution.author, ""
    if not locating.damage_one_of(resolution, firer, carriers, "attack", Attack()):
        resolution.say("Its misfire is a roll on its own weapon's table: enter that")
    resolution.author = author
