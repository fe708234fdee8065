"""The dice that come before a volley's own: its number of shots, barrage points or TSM."""

from core.army.rolls import ARTILLERY_FACES, MISFIRE
from core.controller.dice import Answer, Ask
from core.controller.resolution import Resolution
from core.controller.shooting.firers import Fire, Totals, Unrolled
from core.factions.vocabulary.effects import Effect
from core.game.events import Rolled
from core.game.log import Roll, Who
from core.game.state import Side
from core.rules.special import abilities


def roll(resolution: Resolution, fire: Fire, subject: Who, side: Side) -> Totals:
    return {each.what: _total(resolution, side, fire, each, subject) for each in fire.unrolled}


def artillery_dice(resolution: Resolution, side: Side, what: str, number: int) -> tuple[int, ...]:
    ask = Ask(
        "", what, number, explained=what, marks=ARTILLERY_FACES, key="artillery", roller=side.label
    )
    answer = resolution.dice.answer(ask)
    _keep_as_d6(resolution, side, answer)
    resolution.record(Roll(what, faces=answer.faces, typed=answer.typed))
    return answer.faces


def _keep_as_d6(resolution: Resolution, side: Side, answer: Answer) -> None:
    """The report weighs luck on plain dice, so each is kept as the D6 that would stand for it."""
    faces = tuple(ARTILLERY_FACES.index(face) + 1 for face in answer.faces)
    resolution.emit(Rolled(side.index, "artillery die, as a D6", faces, answer.typed))


def _total(resolution: Resolution, side: Side, fire: Fire, wanted: Unrolled, subject: Who) -> int:
    ability = abilities.of(fire.firers[0].profile) if fire.firers else Effect()
    way = fire.gunnery
    its, marks = wanted.roll, ARTILLERY_FACES if wanted.roll.is_artillery else ()
    number = its.dice * wanted.times
    ask = Ask(
        subject.label,
        wanted.text,
        number,
        its.sides,
        explained=wanted.text,
        marks=marks,
        key=wanted.what,
        unit=subject.id,
        roller=side.label,
    )
    answer = resolution.dice.answer(ask)
    if marks:
        _keep_as_d6(resolution, side, answer)
    else:
        resolution.emit(Rolled(side.index, wanted.what, answer.faces, answer.typed, its.sides))
    total = sum(answer.faces) + its.plus * wanted.times
    if wanted.what == "shots" and way.backfires_on_one:
        total -= answer.faces.count(1)
    result = way.effect_die[total - 1] if wanted.what == "effect" else wanted.result(total)
    resolution.record(Roll(wanted.text, faces=answer.faces, typed=answer.typed, counted=result))
    is_known = way.misfire_harms or wanted.what in (*ability.backfires, *ability.duds)
    if MISFIRE in answer.faces and not is_known:
        resolution.add("whatever else a misfire does is not applied")
    return total


def artillery_die(resolution: Resolution, side: Side, purpose: str) -> int:
    return artillery_dice(resolution, side, purpose, 1)[0]
