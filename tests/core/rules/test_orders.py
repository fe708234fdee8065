"""Who fires when, and who has the initiative: pages 9 and 10."""

import pytest

from core.controller.machine import later
from core.rules.orders import PHASES, fires_in, initiative, read_phase
from core.rules.special.abilities import of
from tests.support import model


@pytest.mark.parametrize(
    ("order", "abilities", "phases"),
    [
        ("first-fire", (), ["first-fire", "advance-fire"]),
        ("advance", (), ["advance-fire"]),
        ("none", (), ["advance-fire"]),
        ("charge", (), []),
        ("fall-back", (), []),
        ("charge", ("command",), ["first-fire"]),
        ("fall-back", ("command",), []),
    ],
)
def test_when_a_model_fires(order, abilities, phases):
    firer = model("Firer", 1, *abilities)
    assert [phase for phase in PHASES if fires_in(phase, order, of(firer))] == phases


@pytest.mark.parametrize(
    ("dice", "had_it", "winner"),
    [((4, 3), 0, 0), ((3, 4), 1, 1), ((3, 3), 0, 1), ((3, 3), 1, 0), ((3, 3), None, None)],
)
def test_the_higher_die_wins_and_a_tie_goes_to_last_turns_loser(dice, had_it, winner):
    assert initiative(*dice, had_it) == winner


def test_the_phases_that_are_still_to_come():
    assert later(read_phase("first fire")) == ["close-combat", "advance-fire", "end"]
    assert later("end") == []
