"""A structure's saves, its roll in the End Phase, and its fall on those inside [Core 19-20]."""

from itertools import groupby

from msgspec.structs import replace

from core.controller import settling
from core.controller.blasts import setting_off
from core.controller.commands import Collapse, Declared, Shoot
from core.controller.dice import Ask
from core.controller.resolution import Resolution, harm_of
from core.controller.shooting.firers import Fire
from core.controller.shooting.plan import targets_of
from core.controller.structures import aiming
from core.controller.structures.aiming import Battering
from core.errors import Refused
from core.game import lookup, structures
from core.game.events import FOR_FORTIFICATIONS, Entered, StructureChanged, Ticked
from core.game.state import Game, Side
from core.rules import structures as rules
from core.rules.shot import Test
from core.rules.structures import SAVE_DICE, Structure
from core.rules.wounds import Die
from core.text import either, plural

_STANDS = Test("stays-up", "structures", "stays up", "stood")


def change(resolution: Resolution, before: Structure, after: Structure | None) -> None:
    """Its army card pays, or is paid back, as that takes it past its break point."""
    game = resolution.game
    paid = rules.paid(structures.pieces(game, before))
    resolution.emit(StructureChanged(before.id, after))
    if before.purchase and game.scenario.casualties:
        owed = rules.paid(structures.pieces(game, before)) - paid
        settling.award(resolution, game.sides[1 - before.purchase.side], owed, FOR_FORTIFICATIONS)


def _roller(game: Game, structure: Structure) -> Side:
    """Its dice count towards the luck of whoever wants it to stand."""
    if inside := structures.occupants(game, structure):
        return inside[0].side
    if structure.purchase:
        return game.sides[structure.purchase.side]
    attacker = game.cards.get(structure.by)
    return game.enemy(attacker.side) if attacker else game.sides[0]


def batter(resolution: Resolution, structure: Structure, blows: Battering) -> None:
    """Its saves come one at a time, since none is rolled once it has fallen."""
    if not blows.hits:
        resolution.add("no harm")
        return
    need = rules.to_save(structure.numbers, blows.tsm)
    if roll := blows.times:
        side, die = (
            _roller(resolution.game, structure),
            Die("structure-hits", roll.sides, f"{roll.text} hits"),
        )
        faces = resolution.roll(resolution.game.enemy(side), "hits", die, roll.dice * blows.hits)
        blows = blows._replace(hits=sum(faces) + roll.plus * blows.hits)
    if blows.have_failed:
        resolution.add(plural(blows.hits, "failed save"))
    else:
        resolution.add(f"{plural(blows.hits, 'hit')} at TSM {blows.tsm}", need.why)
    if not blows.have_failed and need.number <= SAVE_DICE:
        resolution.add("save cannot fail")
        return
    is_rolled = not blows.have_failed and need.number <= SAVE_DICE * 6
    if not (is_rolled or blows.have_failed):
        resolution.add("no save")
    purpose = f"save {need.number}+"
    ask = Ask(
        structure.label,
        purpose,
        SAVE_DICE,
        explained=purpose,
        totalled=True,
        key="structure-save",
        unit=structure.id,
    )
    hurt = replace(structure, by=resolution.author)
    for _ in range(blows.hits):
        if is_rolled and _is_saved(resolution, hurt, ask, need.number):
            continue
        hurt = replace(hurt, damage=hurt.damage + 1)
        if blows.destroys or hurt.damage >= hurt.integrity:
            fall(resolution, hurt)
            return
    if hurt.damage > structure.damage:
        change(resolution, structure, hurt)
        resolution.add(hurt.state)


def under_a_template(
    resolution: Resolution, whole: Shoot, fire: Fire, shoots: list[Shoot]
) -> list[Shoot]:
    """Its saves come first [Core 20]. The shots then keep to the models that they were for."""
    game = resolution.game
    if not (beneath := aiming.beneath(game, whole, fire, shoots)):
        return shoots
    declared = [each if each.declared else _declared(game, each, fire) for each in shoots]
    for structure, blows in beneath:
        by = lookup.who(fire.firers) if fire.firers else None
        resolution.begin(structures.who(structure), by=by, weapon=fire.weapon.name)
        batter(resolution, structure, blows)
    return declared


def _declared(game: Game, shoot: Shoot, fire: Fire) -> Shoot:
    targets = tuple(model.id for model in targets_of(game, shoot))
    return replace(shoot, declared=Declared(tuple(each.id for each in fire.firers), targets, ()))


def _is_saved(resolution: Resolution, structure: Structure, ask: Ask, need: int) -> bool:
    answer = resolution.throw(_roller(resolution.game, structure), ask)
    total = sum(answer.faces) if answer.said is None else answer.said
    if answer.said is not None:
        resolution.add(f"{ask.explained}, {total} (said)")
    resolution.add("saved" if total >= need else "failed")
    return total >= need


def fall(resolution: Resolution, structure: Structure) -> None:
    buried = [] if structure.numbers.is_open else structures.occupants(resolution.game, structure)
    resolution.add("destroyed" if structure.numbers.is_open else "it collapses", is_a_loss=True)
    turn_out(resolution, structure)
    change(resolution, structure, replace(structure, fallen=True))
    for _, run in groupby(buried, lambda model: (model.card, lookup.kind(model))):
        first, *_ = like = list(run)
        resolution.begin(lookup.who(like))
        why = f"{plural(len(like), 'model')} buried, with no save"
        harm = harm_of(first, first.condition, replace(first.condition, status="destroyed"), why)
        resolution.record(replace(harm, models=tuple(model.id for model in like)))
        for model in like:
            resolution.change(model, replace(model.condition, status="destroyed"), "attack")
    if buried:
        resolution.killing_tsm = None
        settling.notice_losses(resolution)
    if structure.plasma:
        source = structures.who(structure)
        setting_off.set_off(resolution, source, "Plasma explodes", rules.PLASMA_BLAST)


def turn_out(resolution: Resolution, structure: Structure) -> None:
    """The dead too, so that one who is revived is not inside what has gone."""
    if ids := [key for key, each in resolution.game.models.items() if each.inside == structure.id]:
        resolution.emit(Entered(tuple(ids), ""))


def collapse(resolution: Resolution, command: Collapse) -> None:
    game = resolution.game
    due = structures.tottering(game)
    rolling = due if command.structure is None else [structures.find(game, command.structure)]
    if not rolling or rolling[0] not in due:
        raise Refused("only a damaged structure rolls, once a turn: 'destroy' brings one down")
    if command.stood is not None and len(rolling) > 1:
        raise Refused(f"say whose roll it is: {either(each.label for each in rolling)}")
    for structure in rolling:
        resolution.begin(structures.who(structure))
        resolution.author = structure.by
        resolution.emit(Ticked("collapse", structure.id))
        needs = [rules.to_stand(structure)]
        if not resolution.test(_roller(game, structure), _STANDS, needs, command.stood)[0]:
            fall(resolution, structure)
