"""The verb `blast`: its reach or direction, and then the rolls of those caught [Core 35]."""

from itertools import groupby

from msgspec.structs import replace

from core.army.blast import Blast
from core.army.rolls import read_roll
from core.controller import settling
from core.controller.commands import Caught, SettleBlast, Shoot
from core.controller.resolution import Resolution
from core.controller.shooting.plan import Target, after_failed_save, plan_volley
from core.controller.shooting.volley import roll_shots
from core.errors import Refused
from core.game import due, kills, lookup
from core.game.events import BlastsDue, DueBlast, Waiting
from core.game.state import Game, Model, Side
from core.rules import blasts, scatter, shot
from core.rules.modifiers import Need
from core.rules.wounds import Attack, Die
from core.text import either, plural

_GOES_OFF = shot.Test("explosion", "blasts", "explosion", "exploded")


def blast(resolution: Resolution, command: SettleBlast) -> None:
    game = resolution.game
    waiting = _named(game, command.source)
    if command.targets and command.nobody:
        raise Refused("say who is caught with 'at', or 'nobody', and not both")
    caught = [model for each in command.targets for model in _models(game, each)]
    if len(set(caught)) < len(caught):
        raise Refused("a model is named twice: one blast catches it once")
    resolution.begin(waiting.source, f"{waiting.what} ({{}})")
    if not (caught or command.nobody):
        _roll_its_reach(resolution, waiting)
        return
    _put(resolution, waiting)
    resolution.add(f"{plural(len(caught), 'model')} caught" if caught else "nobody is caught")
    # A reactor that blows in the End Phase is the work of whoever crippled it.
    author = waiting.by or kills.Tally(game).killer(waiting.source.id)
    for _, like in groupby(caught, lambda model: (model.card, lookup.kind(model))):
        resolution.author = author
        _catch(resolution, waiting.blast, list(like))


def _named(game: Game, name: str | None) -> DueBlast:
    waiting = due.blasts(game)
    if name is None and waiting:
        return waiting[0]
    if name is not None and waiting:
        is_an_id = name.casefold() in game.blasts
        ids = [name.casefold()] if is_an_id else [m.id for m in lookup.find_unit(game, name).models]
        if named := [each for each in waiting if each.source.id in ids]:
            return named[0]
        raise Refused(
            f"the blast that is due is from {either(each.source.label for each in waiting)}: "
            "those who are caught follow 'at'"
        )
    raise Refused("no blast is due. For any other hit, write 'shoot UNIT hits N tsm M'")


def _put(resolution: Resolution, waiting: DueBlast, *in_its_place: DueBlast) -> None:
    _, *later = resolution.game.blasts[waiting.source.id]
    resolution.emit(BlastsDue(waiting.source.id, (*in_its_place, *later)))


def _roll_its_reach(resolution: Resolution, waiting: DueBlast) -> None:
    if waiting.where:
        raise Refused(f"who is {waiting.where}? Write 'blast at UNIT count N' or 'blast nobody'")
    its, side = waiting.blast, _roller(resolution.game, waiting)
    if its.goes_off and not resolution.test(side, _GOES_OFF, [Need(its.goes_off)])[0]:
        _put(resolution, waiting)
        return
    hour = cm = 0
    if its.way != "blast":
        (hour,) = resolution.roll(
            side, "scatter", Die("hour", scatter.HOURS, "hour", scatter.NOON), 1
        )
    if its.dice:
        cm = sum(resolution.roll(side, "scatter", Die("distance", 6, "distance"), its.dice))
    where = blasts.where(its, cm, hour)
    _put(resolution, waiting, replace(waiting, where=where))
    resolution.add(f"who is {where}?")


def _roller(game: Game, waiting: DueBlast) -> Side:
    model = game.models.get(waiting.source.id)
    return model.side if model else game.sides[0]


def _models(game: Game, caught: Caught) -> list[Model]:
    """With no count, all of the unit that is on foot. With one, so many of its commonest kind."""
    unit = lookup.find_unit(game, caught.model)
    like = lookup.targets(unit)
    lookup.check_exposed(like[0])
    every = [*like, *(each for each in unit.models if lookup.is_exposed(each) and each not in like)]
    if caught.count and caught.count > len(every):
        raise Refused(f"count {caught.count} is too many: {unit.label} has {len(every)} on foot")
    return every[: caught.count]


def _catch(resolution: Resolution, its: Blast, models: list[Model]) -> None:
    game, fate = resolution.game, blasts.fate(its, models[0].profile)
    resolution.begin(lookup.who(models))
    if fate == "spared":
        resolution.add("unharmed, as it is not infantry")
        return
    resolution.killing_tsm = None if fate == "crushed" else its.tsm
    if fate == "hit":
        resolution.add(f"{'caught' if its.hit else 'hit'} at TSM {its.tsm}")
        shots = [_hit(game, its, model) for model in models]
    elif fate == "crushed":
        resolution.add("crushed, with no save")
        shots = [_failed_save(game, model, Attack(slay=True)) for model in models]
    else:
        roll, shots = read_roll(its.titans), []
        for model in models:
            die = Die("blast-failures", roll.sides, f"{roll.text} failed saves")
            number = sum(resolution.roll(model.side, "damage", die, roll.dice)) + roll.plus
            shots += [_failed_save(game, model, Attack())] * number
    roll_shots(resolution, shots, name_each=len(models) > 1)
    # The next unit may be caught in another way, which its passengers must not bail out against.
    settling.notice_losses(resolution)


def _failed_save(game: Game, model: Model, attack: Attack) -> Target:
    steps = after_failed_save(game, model, attack, None, [model])
    return Target(model, steps, waiting=Waiting("failed", attack=attack))


def _hit(game: Game, its: Blast, model: Model) -> Target:
    """By our ruling it is a template's hit on the front, and nothing changes its roll to hit."""
    hit = Shoot(model.id, hits=1, tsm=its.tsm, slay=its.slay, ethereal=its.ethereal, template=True)
    (target,) = plan_volley(game, hit).targets
    if its.hit:
        return target._replace(shot=target.shot._replace(to_hit=shot.hitting(Need(its.hit))[0]))
    return target
