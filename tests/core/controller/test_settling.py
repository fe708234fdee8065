"""What follows when a card breaks, and what is taken back when it is whole again."""

from core.game import due
from core.game.events import ModelChanged, Scored
from core.rules.wounds import Condition
from tests.support import between, card, model

FOE = [model("Foe", 9)]


def company(faction=""):
    troops = card(model("Trooper", 4, morale=4), name="Company", vp=3, break_point=2)
    return between([troops], FOE, "first-fire", (faction, ""))


def test_the_break_test_is_no_longer_due_once_the_card_is_whole():
    table = company()
    assert "morale due" in table.do("wound a1 times 2")
    assert [each.id for each in due.morale_tests(table.game)] == ["a1/1"]
    assert "is no longer broken" in table.do("revive a1")
    assert due.morale_tests(table.game) == []


def test_the_log_gives_each_turn_of_a_cards_fortunes_and_the_score():
    table = company()
    assert "+3 VP to B, now 0 : 3" in table.do("wound a1 times 2")
    assert "is wiped out" in table.do("wound a1 times 2")
    assert "is no longer wiped out" in table.do("revive a1")


def test_necrons_that_come_back_from_phasing_out_are_as_they_were():
    table = company("necrons")
    table.do("wound a1 times 2", "next", "revive a1")
    assert [each.condition for each in table.game.cards["a1"].models[1:]] == [Condition()] * 3


def test_a_necron_card_that_is_wiped_out_has_nothing_to_phase_out():
    table = company("necrons")
    assert "phases out" not in table.do("wound a1 times 4")
    assert "phases out" not in table.do("next")


def test_the_record_says_why_models_left_and_came_back_and_what_was_paid_for():
    table = company("necrons")
    table.do("wound a1 times 2", "next", "revive a1")
    broke, left, came_back = (entry.events for entry in table.history.entries[-3:])
    assert [each.reason for each in broke if isinstance(each, Scored)] == ["Company breaks"]
    assert {each.cause for each in left if isinstance(each, ModelChanged)} == {"phase out"}
    assert {each.cause for each in came_back if isinstance(each, ModelChanged)} == {"correction"}
