"""The odds on each square, against brute force and against sums done by hand from the books."""

from fractions import Fraction
from math import comb

import pytest
from msgspec.structs import replace

from core.odds.forecast import forecast, read_question
from core.rules.chances import finish
from core.rules.titans.odds import grid
from tests.core.rules.titans.odds import brute_force
from tests.titans import against, armed, gargant, hierophant, warlord

WEAK_LEG = "wound a1 at left leg dice 3"
NO_MAGAZINES = ("set a1 part left magazine destroyed", "set a1 part right magazine destroyed")


def odds(table, question):
    return finish(forecast(table.game, read_question(question))).data


def exact(table, question):
    return Fraction(odds(table, question)["destroyed_exact"])


def lost_in_regeneration(condition):
    """A W8 model must heal all but seven of its markers, each on 4+."""
    markers = condition.markers
    return Fraction(sum(comb(markers, healed) for healed in range(markers - 7)), 2**markers)


def test_a_failed_save_on_the_reactor_by_hand():
    """5-6 explodes. 3-4 is crippled, and explodes unless it is repaired on 4+."""
    found = odds(against(warlord()), "a1 failed 1 aim reactor")
    assert (found["destroyed_exact"], found["aim"]) == ("1/2", "r3c2")
    assert found["destroyed_at_once"] == pytest.approx(1 / 3)


def test_shields_and_the_roll_to_hit_come_first():
    table = against(warlord(void_shields=1))
    one_hit = exact(against(warlord()), "a1 hits 1 tsm -3 aim head")
    assert exact(table, "a1 shots 2 hit 4 tsm -3 aim head") == one_hit / 4
    assert exact(table, "a1 shots 9 hit 2 aim head") == 0


def test_a_power_field_lets_one_hit_in_six_through():
    bare, fielded = (against(gargant(power_fields=n), "set a1 fires 2") for n in (0, 3))
    as_it_is, hit = exact(bare, "a1"), exact(bare, "a1 hits 1 tsm -4 aim right magazine")
    assert exact(fielded, "a1 hits 1 tsm -4 aim right magazine") == (5 * as_it_is + hit) / 6


def test_the_hit_that_drops_a_deflector_goes_on_and_so_does_the_next():
    one, two = (exact(against(warlord()), f"a1 hits {n} tsm -3 aim head") for n in (1, 2))
    table = against(replace(warlord(), abilities=("deflector shields 1",)))
    assert exact(table, "a1 hits 2 tsm -3 aim head") == two / 3 + one * 2 / 9


def test_a_titan_as_it_stands_may_be_lost_in_the_end_phase():
    assert exact(against(warlord(), "wound a1 at reactor dice 3"), "a1") == Fraction(1, 2)
    # It is not repaired on 1-3, and then snaps on 1-2.
    assert exact(against(warlord(), WEAK_LEG, "order a1 charge"), "a1") == Fraction(1, 6)
    # With four fires the roll is +3, so 5 and 6 wreck it, and 4 reaches the magazines.
    assert Fraction(1, 3) < exact(against(gargant(), "set a1 fires 4"), "a1") < Fraction(1, 2)


@pytest.mark.parametrize(
    ("titan", "before", "volley"),
    [
        (warlord(), [], "hits 1 tsm -2 pen 1 aim r2c2"),
        (warlord(), [WEAK_LEG, "order a1 charge"], "hits 1 tsm -1 aim r4c1 rear"),
        (warlord(), [WEAK_LEG, "order a1 advance", "wound a1 at head dice 1"], "failed 2 aim r2c1"),
        (warlord(), ["wound a1 at reactor dice 1"], "failed 2 pen 2 aim carapace rear"),
        (gargant(), [*NO_MAGAZINES, "set a1 fires 1"], "failed 2 aim belly"),
        (gargant(), [NO_MAGAZINES[0], "set a1 part right magazine hits 2"], "failed 1 aim r2c2"),
        (armed("Imperator"), ["wound a1 at right gyro rear dice 6"], "failed 2 aim engine rear"),
        (armed("Leviathan", type="praetorian"), [], "failed 2 aim hull"),
    ],
)
def test_the_sum_is_what_every_sequence_of_dice_gives(titan, before, volley):
    table = against(titan, *before)
    assert exact(table, f"a1 {volley}") == brute_force.destroyed(table, f"shoot a1 {volley}")


@pytest.mark.parametrize("volley", ["hits 1 tsm -4 aim head", "failed 2 pen 2 aim r2c4"])
def test_a_bio_titans_sum_is_too(volley):
    table = against(hierophant(), "wound a1 markers 6")
    played = brute_force.destroyed(table, f"shoot a1 {volley}", regenerates=lost_in_regeneration)
    assert exact(table, f"a1 {volley}") == played > 0


def test_the_best_square_has_the_highest_chance_and_is_the_one_that_is_shot_at():
    table = against(warlord())
    found = odds(table, "a1 hits 1 tsm -4 aim best rear")
    squares = {each["aim"]: each["destroyed"] for each in found["squares"]}
    assert len(squares) == 12
    assert squares[found["aim"]] == max(squares.values()) == pytest.approx(found["destroyed"])
    assert f"(rear {found['aim']})" in table.do("shoot a1 hits 1 tsm -4 aim best rear")


def test_a_sum_that_would_take_too_long_is_sampled_and_says_so(monkeypatch):
    table, question = against(gargant(), "set a1 fires 2"), "a1 hits 3 tsm -3 aim r2c2"
    summed = odds(table, question)
    monkeypatch.setattr(grid, "MOST_STEPS", 0)
    result = finish(forecast(table.game, read_question(question)))
    assert (summed["sampled"], result.data["sampled"]) == (False, True)
    assert result.data["destroyed_exact"] is None
    assert result.data["destroyed"] == pytest.approx(summed["destroyed"], abs=0.03)
    assert "samples" in result.summary[0]


def test_hits_that_wait_are_named_as_left_out():
    table = against(warlord(), "shoot a1 hits 3 tsm -3")
    assert odds(table, "a1 hits 1 aim head")["not_applied"] == ["3 hits to locate"]
