"""Score, orders, morale, the End Phase's checklist and corrections."""

import pytest

from core.controller.machine import checklist
from core.game.firing import mark_of_any
from core.game.scoring import to_break
from core.rules.victory import usual_target
from core.views.json import game_json


def test_a_card_pays_once_at_its_break_point(table):
    table.do("wound a5 times 4")
    assert (table.score, to_break(table.game.cards["a5"])) == ((0, 0), 1)
    assert "breaks" in table.do("wound a5")
    table.do("wound a5 times 5")
    assert table.score == (0, 2)


def test_tyranids_score_again_for_a_wipe_out_and_double_without_a_break_point(table):
    table.do("wound b6")
    assert table.score == (1, 0)
    table.do("wound b6", "destroy b3")
    assert table.score == (7, 0)


def test_a_break_point_out_of_reach_pays_at_the_wipe_out(table):
    table.do("set a5 break-point 23", "wound a5 times 9")
    assert table.score == (0, 0)
    table.do("wound a5")
    assert table.score == (0, 2)


def test_objectives_are_held_not_added_up_and_tyranids_score_none(table):
    table.do("objectives 3 4", "objectives 2 1")
    assert table.score == (0, 5)
    table.do("set a faction eldar")
    assert table.score == (10, 5)
    table.refuses("objectives 5 4", "only 8")


def test_vp_by_hand_need_a_reason(table):
    table.refuses("vp a 2", "REASON")
    assert "Kreuger's oath" in table.do("vp a 2.5 Kreuger's oath")
    table.do("vp a -1 fled")
    assert table.score == (1.5, 0)


@pytest.mark.parametrize(("points", "target"), [(3000, 40), (2950, 40), (6000, 55), (0, 25)])
def test_the_usual_target(points, target):
    assert usual_target(points, 0) == target


def test_a_win_is_announced_in_the_end_phase_and_play_goes_on(table):
    table.do("set target 10", "vp b 12 test", "wound a1")
    assert "wins" not in table.do("goto end")
    assert "Guard wins" in table.do("regen dice 6")
    table.do("next", "vp a 30 late", "goto end")
    assert (table.game.turn, table.game.winner) == (2, 1)
    assert "no longer stands" in table.do("set b score 3")


def test_a_win_waits_for_this_turns_objectives(table):
    table.do("set target 10", "objectives 0 2")
    assert "wins" not in table.do("goto end")
    assert "wins" not in table.do("objectives 0 1")
    assert "wins" in table.do("undo", "next")


def test_who_may_fire(table):
    def state():
        return [
            mark_of_any(table.game, table.game.detachments[key].models)
            for key in ("b1/1", "b2/1", "b2/2")
        ]

    table.do("goto first-fire")
    assert state() == ["", "", ""]
    table.do("order b charge", "order b1 first-fire", "order b2/2 none")
    assert state() == ["may fire", "may fire", ""]
    table.do("fired b1", "goto advance-fire")
    assert state() == ["fired", "may fire", "may fire"]
    table.do("goto end", "next")
    assert not table.game.orders


def test_initiative_and_its_ties(table):
    table.do("initiative dice 3 3 2 5")
    assert table.game.initiative == 1
    table.do("goto end", "next", "initiative dice 4 4")
    assert table.game.initiative == 0


def test_morale_fall_back_rally_and_rout(table):
    table.do("wound b2 times 4", "goto end", "morale dice 2 3")
    assert table.game.orders == {"b2/2": "fall-back"}
    assert [step.verb for step in checklist(table.game)] == ["objectives"]
    table.do("next", "order b advance")
    assert table.game.orders["b2/2"] == "fall-back"
    table.do("goto end", "rally dice 4")
    assert table.game.orders["b2/2"] == "none"
    table.do("undo", "morale b2/2 fails")
    assert table.game.cards["b2"].lost == 7


def test_the_fearless_never_test_and_tyranids_take_hive_mind_tests(table):
    table.do("wound b4 slay ethereal times 2", "wound a5 times 5")
    assert "Hive Mind" in table.do("morale dice 3")
    assert table.game.orders == {"a5/1": "instinct"}
    table.refuses("order a5 fall-back", "never on Fall Back")


def test_a_test_without_a_morale_value_asks_for_one(table):
    table.do("wound b6")
    table.refuses("morale", "no Morale")
    assert "Fall Back" in table.do("morale need 3 dice 2")


def test_the_checklist_is_in_order_and_only_regeneration_holds_up_the_turn(table):
    table.do("order b1 fall-back", "goto end", "next")
    table.do("goto first-fire", "shoot b3 hits 1 tsm -1", "note b5 gun repair 4", "wound a1")
    table.do("wound b2 times 4", "goto end")
    verbs = [step.verb for step in checklist(table.game)]
    assert verbs == ["shields", "repair", "regen", "rally", "morale", "morale", "objectives"]
    table.do("regen", "next")
    assert table.game.turn == 3


def test_reviving_a_model_takes_back_the_break_and_the_vp(table):
    table.do("wound a5 times 5", "wound a3 slay", "goto end", "next", "revive a5", "revive a3")
    assert (table.score, table["a3.1"]) == ((0, 0), (2, "standing"))
    assert not table.game.cards["a5"].broken


def test_a_marker_set_by_hand_in_the_end_phase_is_rolled_for(table):
    table.do("wound a1 times 3", "goto end", "regen healed 0", "set a1 markers 4")
    table.refuses("next", "due")


@pytest.mark.parametrize(
    ("command", "path", "value"),
    [
        ("set a1 markers 5 permanent 2", "0 cards 0 models 0 permanent", 2),
        ("set a1 markers 4 permanent 4", "0 cards 0 models 0 status", "destroyed"),
        ("set b1 status damaged", "1 cards 0 models 0 status", "damaged"),
        ("set b3 shields 1", "1 cards 2 models 0 shields_up", 1),
        ("set termagant caf +3", "0 cards 4 models 9 caf", 3),
        ("set a3 regen 6+", "0 cards 2 models 0 regeneration", 6),
        ("set a1 weapon Bio-Cannon: 3d 4+ (-2)", "0 cards 0 models 0 weapons 0 dice", 3),
        ("set a5 vp 2.25", "0 cards 4 vp", 2.25),
        ("set a5 break point 4", "0 cards 4 break_point", 4),
        ("set b score 7", "1 score", 7),
        ("add b Ogryns 4 2 1.5 w2 r5+", "1 cards 6 models 3 id", "b7.4"),
        ("rename a1 Big Mother", "0 cards 0 models 0 name", "Big Mother"),
        ("rename a5 'The Rabble'", "0 cards 4 name", "The Rabble"),
        ("rename b2/2 First", "1 cards 1 detachments 1 name", "First"),
        ("rename a Kraken", "0 name", "Kraken"),
    ],
)
def test_a_correction_is_logged_as_one_and_can_be_undone(table, command, path, value):
    table.do("next")
    before = game_json(table.game)
    assert table.do(command).startswith("Correction")
    found = game_json(table.game)["armies"]
    for step in path.split():
        found = found[int(step) if step.isdigit() else step]
    assert found == value
    table.do("undo")
    assert game_json(table.game) == before


def test_correcting_the_turn_phase_and_options(table):
    table.do("goto end", "set turn 3", "set phase move", "set option permanent-wounds on")
    assert (table.game.turn, table.game.phase) == (3, "movement")
    assert table.game.options == ("permanent-wounds",)


def test_the_target_follows_a_paper_list_but_not_reinforcements(table):
    table.do("add b Titans 1 - 9 2000 pts")
    assert table.game.target == 45
    table.do("next", "add b More 1 - 9 2000 pts")
    assert table.game.target == 45


@pytest.mark.parametrize(("first", "second", "winner"), [(10, 10, None), (11, 10, 0), (10, 11, 1)])
def test_the_higher_score_wins_when_both_reach_the_target(table, first, second, winner):
    table.do("set target 10", f"vp a {first} test", f"vp b {second} test", "goto end", "next")
    assert table.game.winner == winner


def test_necrons_score_no_objectives(table):
    table.do("set b faction necrons", "objectives 0 3")
    assert table.score == (0, 0)
