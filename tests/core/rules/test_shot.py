"""The steps of one shot, each by itself."""

import pytest

from core.rules import shot
from core.rules.modifiers import NEVER, Need
from core.rules.wounds import Condition


@pytest.mark.parametrize(
    ("need", "faces"),
    [(1, []), (2, [2]), (6, [6]), (7, [6, 4]), (9, [6, 6]), (10, [NEVER]), (12, [NEVER])],
)
def test_the_faces_that_a_hit_takes(need, faces):
    steps = shot.hitting(Need(need))
    assert [check.face.number for step in steps for check in step.dice] == faces


@pytest.mark.parametrize(("need", "goes_on"), [(0, False), (1, False), (NEVER, True)])
def test_a_certain_save_is_settled_with_no_die(need, goes_on):
    step, before = shot.Saving(shot.SAVE, Need(need)), Condition(markers=1)
    assert step.dice == ()
    assert step.outcome(before, [])[:2] == (before, goes_on)


@pytest.mark.parametrize("reached", [0, 1])
def test_the_roll_to_hit_leaves_the_target_as_it_was(reached):
    step, before = shot.hitting(Need(4))[0], Condition(markers=1)
    assert step.outcome(before, [reached])[:2] == (before, bool(reached))


def test_a_step_with_nothing_to_do_lets_the_shot_through():
    before = Condition(markers=1)
    assert shot.NOTHING.outcome(before, [])[:2] == (before, True)
