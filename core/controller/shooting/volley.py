"""Rolls a volley: all its shots take each step of the sequence together, as players roll them."""

from itertools import groupby
from typing import NamedTuple, cast

from msgspec.structs import replace

from core.army.rolls import read_roll
from core.controller import lasting
from core.controller.resolution import Resolution, harm_of
from core.controller.shooting.plan import Target
from core.game.events import Note, Noted, Rolled, Waiting
from core.game.state import Model
from core.rules import shooting
from core.rules.modifiers import NEVER
from core.rules.shot import (
    Check,
    Deflectors,
    Fork,
    Harming,
    Saving,
    Shields,
    Shot,
    Sixes,
    Step,
    VariableSaving,
)
from core.rules.special import abilities
from core.rules.wounds import Condition, Die


class Landed(NamedTuple):
    hits: list[Model]  # This has the target of each shot that hit.
    through: list[Target]  # These passed every step, and go on to a template's squares.
    saved: int = 0  # So many were stopped by their target's save.
    save_faces: tuple[int, ...] = ()  # There are none if the player said a count.
    strayed: int = 0  # So many came to nothing at a fork in place of the roll to hit.


def roll_shots(resolution: Resolution, shots: list[Target], name_each: bool = False) -> Landed:
    """`shots` has the target of each shot.

    With `name_each`, the log says who was harmed even if only one model was.
    """
    hits, saved, strayed = [], 0, 0
    save_faces: tuple[int, ...] = ()
    start = len(resolution.events)
    for place, name in enumerate(Shot._fields):
        if name == "hits":
            hits = [target.model for target in shots]
        mark, before = len(resolution.events), len(shots)
        if any(isinstance(target.shot[place], Fork) for target in shots):
            shots = _take_forks(
                resolution, shots, place, rolled_since(resolution, start), name_each
            )
            strayed += (before - len(shots)) * (name == "to_hit")
        else:
            shots = _take_step(resolution, shots, place, name_each)
        if name == "save":
            saved = before - len(shots)
            save_faces = tuple(
                face for each in rolled_since(resolution, mark) for face in each.faces
            )
    return Landed(hits, shots, saved, save_faces, strayed)


def _take_step(
    resolution: Resolution, shots: list[Target], place: int, name_each: bool
) -> list[Target]:
    """The shots that go on."""
    steps = [(target.model, target.shot[place]) for target in shots]
    steps = _with_armour_picked(resolution, steps)
    _tell_certain_saves(resolution, [step for _, step in steps])
    rolls = roll_dice(resolution, steps)
    conditions: dict[Model, Condition] = {}
    whys: dict[Model, list[str]] = {}
    survivors: list[Target] = []
    stopped: list[Target] = []
    for target, (model, step), its_rolls in zip(shots, steps, rolls, strict=True):
        outcome = step.outcome(conditions.get(model, model.condition), its_rolls)
        conditions[model] = outcome.condition
        (survivors if outcome.goes_on else stopped).append(target)
        if not outcome.goes_on:
            whys.setdefault(model, []).append(outcome.why)
    if shields := [step for _, step in steps if isinstance(step, Shields | Deflectors)]:
        _record_shields(resolution, shields[0], conditions, whys)
    elif any(isinstance(step, Harming) for _, step in steps):
        _record_harm(resolution, stopped, conditions, whys, name_each)
    elif Shot._fields[place] == "fatal":
        _leave_marks(resolution, stopped)
    return survivors


def _take_forks(
    resolution: Resolution, shots: list[Target], place: int, earlier: list[Rolled], name_each: bool
) -> list[Target]:
    """The dice of each shot's fork are rolled together, unless each has only one."""
    forked = [(each, step) for each in shots if isinstance(step := each.shot[place], Fork)]
    others = [each for each in shots if not isinstance(each.shot[place], Fork)]
    if isinstance(forked[0][1], Sixes):
        rolls = _as_they_hit(resolution, forked, earlier)
    elif all(len(fork.dice) == 1 for _, fork in forked):
        rolls = roll_dice(resolution, [(each.model, fork) for each, fork in forked])
    else:
        rolls = [[] for _ in forked]
    going = _take_step(resolution, others, place, name_each)
    for (target, fork), its_rolls in zip(forked, rolls, strict=True):
        for die, run in groupby(() if its_rolls else fork.dice):
            side, number = resolution.game.enemy(target.model.side), len(list(run))
            if isinstance(die, Die):
                its_rolls += resolution.roll(side, "damage", die, number)
            else:
                its_rolls += resolution.check(side, [die] * number)
        resolution.add(fork.says(its_rolls))
        going += cast("list[Target]", fork.branches(its_rolls))
    return going


def _as_they_hit(
    resolution: Resolution, forked: list[tuple[Target, Fork]], earlier: list[Rolled]
) -> list[list[int]]:
    """For each hit, the highest face of its fork's die if it was a 6, and else the lowest."""
    sides = [die.sides for _, fork in forked for die in fork.dice if isinstance(die, Die)]
    sixes = [face == 6 for each in earlier for face in each.faces if face >= (each.need or 1)]
    if max(sides) == 1:
        sixes = [True] * len(forked)
    elif len(sixes) != len(forked):
        said = resolution.ask("How many of the hits were 6s", 0, len(forked))
        sixes = [place < said for place in range(len(forked))]
    if any(sixes):
        resolution.add(f"{sum(sixes)} on a 6")
    return [[top if is_a_six else 1] for top, is_a_six in zip(sides, sixes, strict=True)]


def _leave_marks(resolution: Resolution, stopped: list[Target]) -> None:
    for case, run in groupby(stopped, lambda each: each.case):
        models, turns = list(dict.fromkeys(each.model for each in run)), 0
        if case.turns:
            die = Die("turns", read_roll(case.turns).sides, "turns")
            (turns,) = resolution.roll(resolution.game.enemy(models[0].side), "damage", die, 1)
        if case.leaves:
            lasting.begin(resolution, case.leaves, models, number=turns)


def rolled_since(resolution: Resolution, mark: int) -> list[Rolled]:
    """The dice of this command, from when it had so many events."""
    return [event for event in resolution.events[mark:] if isinstance(event, Rolled)]


def _with_armour_picked(
    resolution: Resolution, steps: list[tuple[Model, Step]]
) -> list[tuple[Model, Step]]:
    picks = [step.pick for _, step in steps if isinstance(step, VariableSaving)]
    if not picks:
        return steps
    faces = iter(resolution.roll(steps[0][0].side, "variable saves", picks[0], len(picks)))
    return [
        (model, step.picked(next(faces)) if isinstance(step, VariableSaving) else step)
        for model, step in steps
    ]


def roll_dice(resolution: Resolution, steps: list[tuple[Model, Step]]) -> list[list[int]]:
    """The rolls of each step. Every step's first die is rolled before any step's second."""
    rolls: list[list[int]] = [[] for _ in steps]
    for column in range(max((len(step.dice) for _, step in steps), default=0)):
        owner = steps[0][0].side
        enemy = resolution.game.enemy(owner)
        wanted = [
            (place, step.dice[column])
            for place, (_, step) in enumerate(steps)
            if column < len(step.dice) and not step.is_settled_by(rolls[place])
        ]
        # Checks go together whatever each needs, but each kind of Die is asked for by itself.
        for die, run in groupby(wanted, lambda pair: pair[1] if isinstance(pair[1], Die) else None):
            places, dice = zip(*run, strict=True)
            results: list[bool] | tuple[int, ...]
            if die:
                results = resolution.roll(enemy, "damage", die, len(dice))
            else:
                checks: tuple[Check, ...] = dice
                results = resolution.check(owner if checks[0].test.by_target else enemy, checks)
            for place, result in zip(places, results, strict=True):
                rolls[place].append(result)
    return rolls


def _tell_certain_saves(resolution: Resolution, steps: list[Step]) -> None:
    for test, need, _ in dict.fromkeys(step.check for step in steps if isinstance(step, Saving)):
        if need.number <= 1:
            resolution.add(f"{test.name} cannot fail", need.why)
        elif need.because == shooting.ON_THE_SQUARE:
            resolution.add("its saves are on its squares")
        elif need.number >= NEVER:
            resolution.add(f"no {test.name}", need.why)


def _record_shields(
    resolution: Resolution,
    shields: Shields | Deflectors,
    conditions: dict[Model, Condition],
    absorbed: dict[Model, list[str]],
) -> None:
    verb = "deflect" if isinstance(shields, Deflectors) else "absorb"
    for model, after in conditions.items():
        is_plain = shields.knocks_down or abilities.of(model.profile).sustained_field
        weak = "" if is_plain else " (TSM 0 knocks none down)"
        hits = absorbed.get(model, [])
        if not hits and after == model.condition:
            continue
        resolution.change(model, after, "shields")
        up = shooting.shields_up(model.profile, model.condition)
        took = f"shields {verb} {len(hits)}{weak}" if hits or verb == "deflect" else "shields fall"
        resolution.add(f"{took}, {up} still up")


def _record_harm(
    resolution: Resolution,
    shots: list[Target],
    conditions: dict[Model, Condition],
    whys: dict[Model, list[str]],
    name_each: bool,
) -> None:
    stories = []
    targets = {target.model: target for target in shots}
    for model, its_whys in whys.items():
        step = targets[model].shot.harm
        assert isinstance(step, Harming)
        harm = harm_of(model, model.condition, conditions[model], "")
        if step.damage.has_template and not conditions[model].destroyed:
            harm = replace(harm, to_locate=len(its_whys))
        resolution.change(model, conditions[model], "attack")
        if step.damage.attack.slay or step.damage.attack.ethereal:
            resolution.left_no_body.add(model)
        parts = []
        for why, run in groupby(filter(None, its_whys)):
            count = len(list(run))
            parts.append(why if count == 1 else f"{count} x {why}")
        text = ", ".join(filter(None, [*parts, markers_now(model)]))
        stories.append((model.id, replace(harm, models=(), text=text)))
        waiting = replace(targets[model].waiting, count=len(its_whys), attack=step.damage.attack)
        leave_note(resolution, model, step.damage.note(failed_saves=len(its_whys)), waiting)
    for harm, like in groupby(stories, lambda pair: pair[1]):
        ids, names_them = tuple(key for key, _ in like), name_each or len(stories) > 1
        resolution.record(replace(harm, models=ids, names_them=names_them))
    model, step = shots[0].model, shots[0].shot.harm
    assert isinstance(step, Harming)
    if model.profile.type != "bio-titan" or step.damage.attack.slay:
        return
    if model.template:
        resolution.add("no square was named, so no critical hit is rolled")
    if bonus := step.damage.attack.penetrating:
        resolution.add(f"add {bonus} to its critical-hit rolls")


def leave_note(resolution: Resolution, model: Model, text: str, waiting: Waiting) -> None:
    if text and not model.condition.destroyed:
        waiting = replace(waiting, by=resolution.author)
        resolution.emit(Noted(model.id, (*model.notes, Note(text, waiting=waiting))))


def markers_now(model: Model) -> str:
    """Where a living model's markers stand."""
    condition = model.condition
    if not condition.markers or condition.destroyed:
        return ""
    permanent = f" ({condition.permanent} permanent)" if condition.permanent else ""
    return f"now {condition.markers} on W{model.profile.wounds}{permanent}"
