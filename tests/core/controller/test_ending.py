"""Concessions, time called, and the turn limit."""

import pytest
from msgspec.structs import replace

from core.controller.machine import checklist
from core.views.json import game_json
from saves.exports.report.formats import render
from tests.support import Table, setup


def lasting(turns):
    usual = setup()
    return Table(of=replace(usual, settings=replace(usual.settings, turns=turns)))


def outcome(table):
    shown = game_json(table.game)
    return shown["result"], shown["ended"]


@pytest.mark.parametrize(("loser", "winner"), [("a", "b"), ("b", "a")])
def test_the_side_that_concedes_loses_whatever_the_score(table, loser, winner):
    table.do(f"vp {loser} 9 ahead", f"concede {loser}", f"vp {loser} 50 forgotten", "set target 5")
    assert outcome(table) == (winner, "concession")
    assert "by concession in turn 1" in render(table.history, "md")


@pytest.mark.parametrize(("vp", "result"), [("a 1", "a"), ("b 0.25", "b"), ("a -1", "b")])
def test_with_time_called_the_higher_score_wins(table, vp, result):
    table.do(f"vp {vp} test", "finish")
    assert outcome(table) == (result, "time")


def test_level_scores_are_a_draw(table):
    table.do("finish")
    assert outcome(table) == ("draw", "time")
    assert "No winner yet" not in render(table.history, "md")


@pytest.mark.parametrize("ending", ["finish", "concede a"])
def test_an_ending_stops_play_until_it_is_undone(table, ending):
    before = game_json(table.game)
    table.do(ending)
    for command in ("next", "wound a5", "finish", "concede b", "order a1 charge"):
        table.refuses(command, "the game is over")
    table.do("undo")
    assert game_json(table.game) == before
    table.do("redo")
    assert table.game.ended


def test_a_correction_after_time_changes_the_result(table):
    table.do("vp a 2 bridge", "finish")
    assert "A draw" in table.do("vp b 2 forgotten")
    table.do("objectives 0 1")
    assert outcome(table) == ("b", "time")
    table.do("undo", "undo")
    assert outcome(table) == ("a", "time")


def test_next_from_the_last_end_phase_finishes_the_game():
    table = lasting(2)
    assert "last turn" in table.do("vp b 3 bridge", "next times 6")
    table.do("goto end")
    assert outcome(table) == (None, None)
    table.do("next times 4")
    assert outcome(table) == ("b", "turn limit")
    assert (table.game.turn, table.game.phase, checklist(table.game)) == (2, "end", [])


def test_the_last_turn_still_needs_its_regeneration():
    table = lasting(1)
    table.do("wound a4", "goto end")
    table.refuses("next", "regeneration roll is due")
    table.do("regen healed 0", "next")
    assert table.game.ended


def test_calling_time_makes_the_compulsory_rolls_first(table):
    """Core 31. Thirty markers would all but three have to heal."""
    table.do("wound dom markers 30", "vp a 1 test", "finish")
    assert (table["a1.1"][1], table.game.winner) == ("destroyed", 1)


def test_the_rolls_of_called_time_may_be_typed(table):
    table.do("wound a4", "finish dice 4")
    assert (table["a4.1"], table.game.drawn) == ((0, "standing"), True)


def test_a_concession_needs_no_rolls(table):
    assert "regenerate" not in table.do("wound dom markers 30", "concede b")


def test_a_win_by_the_target_stands_when_time_is_called_later(table):
    table.do("vp a 60 rout", "next times 6", "vp b 70 revenge")
    table.refuses("concede a", "decided in turn 1")
    table.do("finish")
    assert (*outcome(table), table.game.won_in_turn) == ("a", "time", 1)


def test_a_win_that_is_corrected_away_after_the_end_leaves_the_score_to_decide(table):
    table.do("vp a 60 slip", "vp b 5 bridge", "next times 6", "finish", "set a score 1")
    assert outcome(table) == ("b", "time")


def test_the_limit_can_be_given_and_taken_away(table):
    table.do("next times 6")
    table.refuses("set turns 1", "from 2")
    table.do("set turns 2", "set turns none", "next times 6")
    assert table.game.turn == 3


def test_objectives_stay_held_from_turn_to_turn(table):
    table.do("goto end", "objectives 0 3", "next", "next times 6")
    assert (table.game.sides[1].objectives, table.score) == (3, (0, 15))
