"""Hits on a template, one after another: the aim dice, the square's save, and the table."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from core.army.template import FACINGS, Facing, Place, Square, Template
from core.controller.blasts import setting_off
from core.controller.resolution import Resolution, explained, harm_of
from core.controller.shooting.plan import template_of
from core.controller.shooting.volley import markers_now
from core.errors import Refused
from core.factions.vocabulary.effects import Finish
from core.game.events import Cause, Note, Noted, TemplateGiven, Waiting
from core.game.state import Model
from core.rules import damage
from core.rules.close_combat import USUAL_DICE
from core.rules.modifiers import NEVER, Need
from core.rules.shot import SAVE, Test
from core.rules.titans import aiming, grids, parts, template_fit
from core.rules.titans.aiming import AIM_DICE, Aim, SquareSave
from core.rules.titans.damage_rolls import Damaging
from core.rules.wounds import Attack, Die

AIM_DIE = Die("aim-dice", 6, "aim dice", "1 up, 6 down; 1 left, 6 right")


class _Roller:
    def __init__(self, resolution: Resolution, model: Model, by_its_owner: bool) -> None:
        self._resolution = resolution
        self._side = model.side if by_its_owner else resolution.game.enemy(model.side)

    def roll(self, die: Die, number: int) -> tuple[int, ...]:
        return self._resolution.roll(self._side, "damage", die, number)

    def tell(self, words: str) -> None:
        self._resolution.add(words)


@contextmanager
def damaging(resolution: Resolution, model: Model, cause: Cause) -> Iterator[Damaging]:
    """Rolls on the model's tables, and at the end of the block records what they did."""
    roller = _Roller(resolution, model, by_its_owner=cause not in ("attack", "combat"))
    before = model.condition
    work = Damaging(template_of(model), model.profile, before, resolution.game.turn, roller)
    try:
        yield work
    except RecursionError:
        raise Refused("this template's knock-on rolls run too deep: 'set' the result") from None
    if work.condition.destroyed:
        resolution.mark_as_a_loss()
    resolution.change(model, work.condition, cause)
    if work.condition.markers != before.markers:
        resolution.add(markers_now(model))
    if work.exploded:
        resolution.killing_tsm = None
    for what, blast in work.blasts:
        setting_off.set_off(resolution, model.who, what, blast)
    for words in filter(None, dict.fromkeys(work.for_the_players)):
        resolution.aside("For the players", words)


def give_template(resolution: Resolution, models: list[Model], template: Template) -> None:
    side = models[0].side
    if side.templates.get(template.name) != template:
        resolution.emit(TemplateGiven(side.index, template))
    for model in models:
        resolution.change_profile([model], template_fit.fitted(model.profile, template))


def find_template(resolution: Resolution, model: Model) -> None:
    """A model from a paper list or an older save gets its template when it first needs one."""
    if model.template is None and resolution.shelf:
        faction = model.card.details.ally or model.side.faction_name
        if template := resolution.shelf.fitting(model.profile, faction):
            like = [each for each in model.card.models if each.profile == model.profile]
            give_template(resolution, like, model.side.templates.get(template.name, template))


def place_on(model: Model, facing: Facing, text: str) -> Place:
    return grids.find_place(template_of(model), facing, text, parts.destroyed(model.condition))


def facing_with(model: Model, text: str) -> Facing:
    """The first facing that shows a part, as the winner of a close combat may pick any."""
    for facing in (*FACINGS, "left"):
        try:
            place_on(model, facing, text)
        except Refused:
            continue
        return facing
    return "front"


def damage_one_of(
    resolution: Resolution, model: Model, names: Iterable[str], cause: Cause, attack: Attack
) -> bool:
    """Rolls on the table of the first of these parts that is left. False if none is."""
    gone = parts.destroyed(model.condition)
    for name in (each for each in names if each not in gone):
        facing = facing_with(model, name)
        aim = Aim(template_of(model), facing, attack)
        roll_hits(resolution, model, aim, place_on(model, facing, name), 1, cause=cause)
        return True
    return False


def _tell(resolution: Resolution, words: str, aim: Aim, place: Place) -> None:
    square = grids.square_at(aim.grid, place)
    assert square
    resolution.add(f"{words} the {square.part}", f"{aim.facing} {grids.place_text(place)}")


def roll_hits(
    resolution: Resolution,
    model: Model,
    aim: Aim,
    place: Place,
    number: int,
    said: int | None = None,
    cause: Cause = "attack",
) -> None:
    """`said` is the total of the roll on the table, if the players give that."""
    for count in range(1, number + 1):
        if model.condition.destroyed:
            return
        resolution.begin(model.who, f", hit {count} of {number}" if number > 1 else "")
        landing = _land(resolution, model, aim, place)
        _hit_square(resolution, model, aim, landing, said, cause)
        if aim.ring_saves and grids.square_at(aim.grid, landing):
            _hit_the_ring(resolution, model, aim, landing)
        if aim.attack.finish == "slash" and not model.condition.destroyed:
            _slash(resolution, model, aim, landing, cause)


def _hit_square(
    resolution: Resolution, model: Model, aim: Aim, place: Place, said: int | None, cause: Cause
) -> None:
    square = grids.square_at(aim.grid, place)
    if square is None:
        resolution.add("it scatters off the model: a miss")
    elif square.part in parts.destroyed(model.condition):
        resolution.add(f"it lands where the {square.part} was: a miss")
    else:
        _tell(resolution, "lands on" if aim.scatters else "on", aim, place)
        if not (aim.saves and _is_saved(resolution, model, square, aim.save_at(square))):
            _fail_save(resolution, model, aim, place, square, said, cause)


def _hit_the_ring(resolution: Resolution, model: Model, aim: Aim, centre: Place) -> None:
    ring = aim._replace(saves=aim.ring_saves, scatters=False)
    for place in parts.open_places(aim.grid, model.condition):
        is_beside = max(abs(place[0] - centre[0]), abs(place[1] - centre[1])) == 1
        if is_beside and not model.condition.destroyed:
            resolution.begin(model.who, ", beside that")
            _hit_square(resolution, model, ring, place, None, "attack")


def _slash(resolution: Resolution, model: Model, aim: Aim, start: Place, cause: Cause) -> None:
    """The blade goes on to whichever other square the aim dice show."""
    faces = resolution.roll(resolution.game.enemy(model.side), "aim", AIM_DIE, AIM_DICE)
    if (place := grids.scatter(start, *faces)) != start:
        _hit_square(resolution, model, aim, place, None, cause)


def roll_unaimed(resolution: Resolution, model: Model, aim: Aim, where: str, number: int) -> None:
    """Hits whose squares the weapon's rule gives."""
    for _ in range(number):
        places = aiming.places_for(where, aim, parts.open_places(aim.grid, model.condition))
        if model.condition.destroyed or not places:
            return
        face = 1
        if len(places) > 1:
            die = Die("square", len(places), "square", "they are counted in reading order")
            (face,) = resolution.roll(resolution.game.enemy(model.side), "aim", die, 1)
        roll_hits(resolution, model, aim, places[face - 1], 1)


def _land(resolution: Resolution, model: Model, aim: Aim, place: Place) -> Place:
    if not aim.scatters:
        return place
    _tell(resolution, "at", aim, place)
    for _ in range(aim.attack.strays):
        faces = resolution.roll(resolution.game.enemy(model.side), "aim", AIM_DIE, AIM_DICE)
        place = grids.scatter(place, *faces)
    return place


def _contest(resolution: Resolution, model: Model, attack: Attack, dice: int, bonus: int) -> int:
    """By how much the attacker beats the model, which rolls so many dice."""
    enemy = resolution.game.enemy(model.side)
    ours = (
        sum(resolution.roll(enemy, "damage", Die("finishing-blow", 6, attack.finish), attack.dice))
        + attack.bonus
    )
    theirs = (
        sum(resolution.roll(model.side, "damage", Die("its-target", 6, "its target"), dice)) + bonus
    )
    resolution.add(f"{ours} against {theirs}")
    return ours - theirs


def _finish(resolution: Resolution, model: Model, attack: Attack) -> Finish | None:
    """What takes the place of the roll on the table. None if the model has escaped that."""
    if attack.finish == "tug":
        lead = _contest(resolution, model, attack, USUAL_DICE, model.profile.caf)
        if not lead:
            resolution.add("the chain breaks, and that weapon is lost for good")
        return "worst" if lead > 0 else None
    if attack.finish == "lodges":
        note = Note("Harpooned: in each Orders Phase the enemy commands it on 2+, and a 1 frees it")
        resolution.emit(Noted(model.id, (*model.notes, note)))
        resolution.add("the harpoon lodges")
        return None
    if attack.finish == "grab" and resolution.ask("Does the winner grab (1) or not (0)", 0, 1):
        lead = _contest(resolution, model, attack, 1, 0)
        return None if lead < 0 else "worst" if lead else ""
    return attack.finish


def _is_saved(resolution: Resolution, model: Model, square: Square, save: SquareSave) -> bool:
    if save.failures in (0, 36):
        resolution.add("no save" if save.failures else "save cannot fail", save.need.why)
        return not save.failures
    if save.dice == 1:
        test = SAVE._replace(name=f"{square.part} save")
        return resolution.test(model.side, test, [save.need])[0]
    die = Die(
        f"save {square.part}", 6, f"{square.part} save {explained(save.need)} on {save.dice}D6"
    )
    is_saved = sum(resolution.roll(model.side, "saves", die, save.dice)) >= save.need.number
    resolution.add("saved" if is_saved else "failed")
    return is_saved


def _fail_save(
    resolution: Resolution,
    model: Model,
    aim: Aim,
    place: Place,
    square: Square,
    said: int | None,
    cause: Cause,
) -> None:
    enemy = resolution.game.enemy(model.side)
    harm = damage.of(model.profile, aim.attack, resolution.game.options)
    finish = "" if said else _finish(resolution, model, aim.attack)
    if finish is None:
        resolution.add("no damage")
        return
    with damaging(resolution, model, cause) as work:
        work.attack, work.half = aim.attack, grids.half_of(aim.template, aim.facing, place)
        if harm.takes_markers or aim.attack.slay:
            face = resolution.roll(enemy, "damage", harm.die, 1)[0] if harm.die else None
            after, why = harm.fail_save(work.condition, face)
            resolution.record(harm_of(model, work.condition, after, why))
            work.condition = after
        critical = Need(aim.critical_at(square))
        if work.condition.destroyed or critical.number >= NEVER:
            return
        test = Test(
            f"critical {square.part}", "critical hits", f"{square.part} critical hit", "critical"
        )
        if said or critical.number <= 1 or resolution.test(enemy, test, [critical])[0]:
            bonus, source = aim.attack.penetrating, "Penetrating"
            if finish == "two dice":
                source = "a second die"
                bonus += resolution.roll(enemy, "damage", Die("second-table-die", 6, source), 1)[0]
            work.roll_for(square, bonus, source, said, is_the_worst=finish == "worst")


def take_waiting(resolution: Resolution, model: Model, most: int) -> list[Waiting]:
    """Takes up to so many of the hits that wait to be located, the oldest first.

    If they are all that is to be located, and one card made them, it becomes the author.
    """
    taken: list[Waiting] = []
    kept = []
    for note in model.notes:
        if note.waiting is None or len(taken) == most:
            kept.append(note)
            continue
        count = min(note.waiting.count, most - len(taken))
        taken += [replace(note.waiting, count=1)] * count
        if left := note.waiting.count - count:
            text = damage.Template(model.profile, note.waiting.attack, ()).note(failed_saves=left)
            kept.append(replace(note, text=text, waiting=replace(note.waiting, count=left)))
    if taken:
        resolution.emit(Noted(model.id, tuple(kept)))
    if len(taken) == most and len({each.by for each in taken}) == 1:
        resolution.author = resolution.author or taken[0].by
    return taken
