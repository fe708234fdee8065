"""Rallying, routing, Fear and Terror: pages 9, 10, 17, 27, 31 and 32."""

import pytest

from core.controller.machine import checklist
from tests.support import between, card, model


def troops(*abilities, morale=4, **fields):
    return model("Trooper", 4, *abilities, morale=morale, **fields)


def due(table):
    return [step.verb for step in checklist(table.game) if step.verb != "objectives"]


def order(table):
    return table.game.orders.get("a1/1", "none")


def running(*abilities):
    table = between([troops(*abilities)], [troops()])
    table.do("morale a1 fails", "goto end")
    return table


def test_a_rally_is_offered_after_a_whole_turn_and_failing_it_only_runs_on():
    table = running()
    assert due(table) == []
    table.do("next", "goto end")
    assert due(table) == ["rally"]
    table.do("rally dice 3")
    assert (order(table), table.game.cards["a1"].lost, due(table)) == ("fall-back", 0, [])
    table.do("next", "goto end", "rally inspired dice 3")
    assert order(table) == "none"


@pytest.mark.parametrize("command", ["rally a1 dice 4", "rally dice 4"])
def test_an_early_rally_is_obeyed_with_a_remark(command):
    table = running()
    assert "whole turn" in table.do(command)
    assert order(table) == "none"


def test_a_flyer_rallies_at_once_and_is_lost_if_it_fails():
    table = running("flyer")
    assert due(table) == ["rally"]
    table.do("rally dice 3")
    assert table.game.cards["a1"].wiped_out


def test_any_other_failure_on_fall_back_routs_even_a_regenerator():
    table = between([troops(regeneration=4)], [troops()])
    table.do("morale a1 fails", "morale a1 dice 3")
    assert table.game.cards["a1"].wiped_out


def test_static_artillery_routs_on_any_failure():
    assert running("static artillery").game.cards["a1"].wiped_out


def test_static_artillery_routs_on_a_failed_rally_too():
    table = between([troops("static artillery")], [troops()])
    table.do("order a1 fall-back", "goto end", "rally a1 dice 3")
    assert table.game.cards["a1"].wiped_out


@pytest.mark.parametrize(("answer", "lost"), [("", 4), ("no", 0)])
def test_an_independent_unit_is_asked_about(answer, lost):
    table = running("independent")
    assert due(table) == ["rout"]
    table.do(f"rout a1 {answer}")
    assert (table.game.cards["a1"].lost, due(table)) == (lost, [])


def meeting(own, its, factions=("", "")):
    return between([own], [its], "close-combat", factions)


def test_fear_costs_two_caf_in_the_first_round_alone():
    table = meeting(troops(), troops("fear"))
    assert "'face a1/1 b1.1'" in table.do("fight a1 b1 totals 7 7")
    table.do("undo", "face a1 b1 dice 3")
    assert order(table) == "none"
    assert "Fear -2 = 7" in table.do("fight a1 b1 totals 9 7")
    table.do("goto end", "next", "goto close-combat")
    assert "Fear" not in table.do("fight a1 b1 totals 7 7")


def test_terror_puts_the_charged_on_fall_back_and_stops_a_charger():
    table = meeting(troops(), troops("terror"))
    assert "stops short" in table.do("face a1 b1 charging dice 3")
    assert order(table) == "none"
    table.do("undo", "face a1 b1 dice 3")
    assert order(table) == "fall-back"


@pytest.mark.parametrize(("dice", "lost"), [("4 4", 0), ("4 3", 4), ("3", 4)])
def test_terror_on_fall_back_is_two_tests_and_either_routs(dice, lost):
    table = meeting(troops(), troops("terror"))
    table.do("order a1 fall-back", f"face a1 b1 dice {dice}")
    assert table.game.cards["a1"].lost == lost


def test_a_greater_daemon_is_one_test():
    table = meeting(troops(), troops("terror", "creates fear"))
    table.do("face a1 b1 dice 3")
    assert order(table) == "fall-back"


@pytest.mark.parametrize(
    ("own", "its", "factions"),
    [
        (troops("fearless"), troops("terror"), ("", "")),
        (troops(morale=1), troops("terror"), ("", "")),
        (troops(), troops("terror"), ("tyranids", "")),
        (troops(type="vehicle"), troops("fear"), ("", "")),
        (troops("skimmer"), troops("fear"), ("", "")),
        (troops("daemon hunter"), troops("terror", "daemonic"), ("", "")),
        (troops("immune to chaos"), troops("fear"), ("", "chaos")),
    ],
)
def test_those_that_take_no_test(own, its, factions):
    meeting(own, its, factions).refuses("face a1 b1", "takes no test")


def test_a_one_fails_against_the_daemonic():
    table = meeting(troops(morale=1), troops("terror", "daemonic"))
    table.do("face a1 b1 dice 2")
    assert order(table) == "none"
    table.do("face a1 b1 inspired dice 1")
    assert order(table) == "fall-back"


def test_reviving_past_the_break_point_lifts_the_fall_back_that_it_caused():
    table = between([card(troops(), break_point=2)], [troops()])
    table.do("order a1 advance", "wound a1 times 3", "morale fails", "revive a1")
    assert order(table) == "fall-back"
    table.do("revive a1")
    assert (order(table), table.score) == ("advance", (0, 0))
    table.do("undo", "goto end", "next", "revive a1")
    assert order(table) == "none"


def test_reviving_leaves_a_fall_back_that_had_another_cause():
    table = between([card(troops(), break_point=2)], [troops()])
    table.do("morale a1 fails", "wound a1 times 2", "revive a1")
    assert order(table) == "fall-back"
