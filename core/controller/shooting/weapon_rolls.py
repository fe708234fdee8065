"""The dice that come before a volley's own: its number of shots, barrage points or TSM."""

from core.army.rolls import ARTILLERY_FACES, MISFIRE
from core.controller.dice import Ask
from core.controller.resolution import Resolution
from core.controller.shooting.firers import Fire, Totals, Unrolled
from core.factions.vocabulary.effects import Effect
from core.game.events import Rolled
from core.game.log import Roll
from core.game.state import Side
from core.rules.special import abilities


def roll(resolution: Resolution, fire: Fire, subject: str, side: Side) -> Totals:
    ability = abilities.of(fire.firers[0].profile) if fire.firers else Effect()
    return {each.what: _total(resolution, side, ability, each, subject) for each in fire.unrolled}


def _total(
    resolution: Resolution, side: Side, ability: Effect, wanted: Unrolled, subject: str
) -> int:
    its, marks = wanted.roll, ARTILLERY_FACES if wanted.roll.is_artillery else ()
    number = its.dice * wanted.times
    answer = resolution.dice.answer(
        Ask(subject, wanted.text, number, its.sides, explained=wanted.text, marks=marks)
    )
    if marks:
        # The report weighs luck on plain dice, so this is kept as the D6 that would stand for it.
        faces = tuple(marks.index(face) + 1 for face in answer.faces)
        resolution.emit(Rolled(side.index, "artillery die, as a D6", faces, answer.typed))
    else:
        resolution.emit(Rolled(side.index, wanted.what, answer.faces, answer.typed, its.sides))
    total = sum(answer.faces) + its.plus * wanted.times
    result = wanted.result(total)
    resolution.record(Roll(wanted.text, faces=answer.faces, typed=answer.typed, counted=result))
    if MISFIRE in answer.faces and wanted.what not in (*ability.backfires, *ability.duds):
        resolution.add("whatever else a misfire does is not applied")
    return total


def artillery_die(resolution: Resolution, side: Side, purpose: str) -> int:
    ask = Ask("", purpose, 1, explained=purpose, marks=ARTILLERY_FACES)
    answer = resolution.dice.answer(ask)
    faces = tuple(ARTILLERY_FACES.index(face) + 1 for face in answer.faces)
    resolution.emit(Rolled(side.index, "artillery die, as a D6", faces, answer.typed))
    resolution.record(Roll(purpose, faces=answer.faces, typed=answer.typed))
    return answer.faces[0]
