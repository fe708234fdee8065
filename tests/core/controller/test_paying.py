"""Cards that pay otherwise, and an army's counters."""

import pytest

from core.army.model import Army, Rule
from core.controller.machine import checklist
from core.controller.set_up import prepare
from core.game import counters
from core.game.events import Setup
from core.views.json import game_json
from saves.exports.report.formats import render
from tests.support import between, card, model

FOE = [model("Foe", 9)]


def broken(table):
    return [each.broken for each in table.game.sides[0].cards]


def clan():
    extra = card(model("Extra", 4, morale=4), break_point=2, joins=1)
    return between([card(model("Boy", 23, morale=4), vp=7, break_point=12), *[extra] * 3], FOE)


def test_a_clan_and_its_support_break_and_pay_as_one():
    table = clan()
    table.do("wound a2 times 4", "wound a1 times 13")
    assert (table.score, broken(table)) == ((0, 0), [False] * 4)
    table.do("wound a3")
    assert (table.score, broken(table)) == ((0, 10), [True] * 4)
    table.do("revive a1")
    assert (table.score, broken(table)) == ((0, 0), [False] * 4)


def test_joining_and_parting_in_play_move_the_score():
    table = clan()
    table.do("wound a2 times 2", "join a2 none")
    assert (table.score, broken(table)) == ((0, 1), [False, True, False, False])
    assert "break at 18 for 10 VP" in table.do("join a2 a3")
    assert table.score == (0, 0)
    table.refuses("join a1 a2", "one already")
    table.refuses("join a2 b1", "same side")


def test_each_model_pays_its_own_or_a_like_share():
    titans = card(model("Big", own_vp=5), model("Small", 2), vp=11, break_point=2, pays="each")
    table = between([titans], FOE)
    scores = [(table.do(f"wound a1.{n}"), table.score[1], *broken(table))[1:] for n in (1, 2, 3)]
    assert scores == [(5, False), (8, False), (11, True)]


def test_a_model_that_pays_apart_does_not_count_towards_the_break():
    table = between([card(model("Commissar", own_vp=1), model("Man", 4), vp=6, break_point=2)], FOE)
    table.do("wound commissar", "wound man")
    assert (table.score, broken(table)) == ((0, 1), [False])
    table.do("wound man")
    assert table.score == (0, 7)


@pytest.mark.parametrize(("pays", "for_followers"), [("leader", 0), ("leader-or-followers", 4)])
def test_a_leaders_card(pays, for_followers):
    table = between([card(model("Boss", leader=True), model("Nob", 4), vp=4, pays=pays)], FOE)
    table.do("wound nob times 4")
    assert table.score == (0, for_followers)
    table.do("undo", "wound boss")
    assert table.score == (0, 4)


def test_a_card_that_pays_when_used():
    table = between([card(name="Barrage", vp=2, pays="used")], FOE, factions=("", "tyranids"))
    table.do("use barrage")
    assert table.score == (0, 2)
    table.refuses("use a1", "used already")
    table.refuses("use b1", "does not pay when used")
    table.do("use a1 no")
    assert table.score == (0, 0)


def necrons(enemy=""):
    legion = card(model("Warrior", 6), vp=4, points=400, break_point=3, kind="company")
    support = card(model("Immortal", 2), points=100, break_point=1, kind="support", joins=1)
    special = card(model("Lord", 2), vp=3, points=300, break_point=1, kind="special")
    apart = card(model("Wraith", 2), break_point=1, rules=(Rule("Breaks Independently"),))
    return between([legion, support, special, apart], FOE, "first-fire", ("necrons", enemy))


def test_a_broken_necron_group_phases_out_as_the_phase_ends():
    table = necrons()
    table.do("wound a1 times 4", "wound a3", "wound a4")
    assert (table.score, table.game.sides[0].lost) == ((0, 9), 6)
    table.do("next")
    assert [each.lost for each in table.game.sides[0].cards] == [6, 2, 1, 2]
    assert (table.score, checklist(table.game)) == ((0, 9), [])
    table.do("revive a1")
    assert ([each.lost for each in table.game.sides[0].cards], table.score) == (
        [3, 0, 1, 2],
        (0, 4),
    )


def test_tyranids_score_necrons_by_their_cost_and_special_cards_double():
    table = necrons("tyranids")
    table.do("wound a1 times 4", "next")
    assert table.score == (0, 10)
    table.do("wound a3 times 2")
    assert table.score == (0, 16)


def test_tyranids_win_when_no_necron_is_on_the_battlefield():
    table = necrons("tyranids")
    table.do("reserve a3", "wound a1 times 4", "goto end")
    assert table.game.winner is None
    table.do("wound a4 times 2")
    assert table.game.winner == 1


def test_a_draw(table):
    assert "A draw" in table.do("set target 5", "vp a 6 x", "vp b 6 x", "goto end")
    table.do("next", "vp a 1 later", "goto end")
    assert (game_json(table.game)["result"], table.game.winner) == ("draw", None)
    assert "Drawn in turn 1" in render(table.history, "md")


def test_the_number_of_objectives(table):
    table.do("objectives 4 4", "objectives 1 1", "set objectives 6")
    table.refuses("objectives 4 3", "only 6")


def test_a_removed_card_takes_back_its_vp_and_the_others_keep_their_ids():
    table = clan()
    before = game_json(table.game)
    table.do("wound a1 times 18", "morale fails", "remove a1")
    cards = game_json(table.game)["armies"][0]["cards"]
    assert ([each["id"] for each in cards], table.score) == (["a2", "a3", "a4"], (0, 0))
    assert (broken(table), table.game.orders["a2/1"]) == ([False] * 3, "none")
    table.refuses("wound a1", "it was removed")
    table.do("remove a4", "add a New 1")
    assert table.game.sides[0].cards[-1].id == "a5"
    assert "removed" in render(table.history, "csv")
    table.do(*["undo"] * 5)
    assert game_json(table.game) == before


def test_each_elite_detachment_brings_one_reroll():
    elites = card(model("A", 3, "elite", detachment="1"), model("B", 3, "elite", detachment="2"))
    table = between([elites], FOE)
    table.do("spend a re-roll", "goto end", "next", "spend a re-roll")
    table.refuses("spend a re-roll", "no Elite re-roll left")


def test_hive_mind_cards_are_dealt_by_the_unbroken_broods():
    broods = [model("Queen", 1, "hive mind points 8"), model("Warrior", 5, "hive mind points 2")]
    table = between(broods, FOE, factions=("tyranids", ""))
    hive = table.game.sides[0]
    table.do("wound a2 times 5")
    assert counters.hive_mind_cards(table.game, hive) == 2
    table.do("spend a card", "spend a card")
    table.refuses("spend a card", "no Hive Mind card left")
    assert "may hold 1 Hive Mind card, for 8 points" in table.do("goto end")


def test_each_gargant_rolls_its_power_fields_at_set_up():
    army = Army("Orks", cards=(card(model("Gargant", 60, power_fields=6, power_field_die=6)),))
    setups = [prepare(Setup((army, army), seed=seed)) for seed in (1, 1, 2)]
    assert setups[0] == setups[1] != setups[2]
    assert {each.power_fields for each in setups[0].armies[0].cards[0].models} == set(range(7, 13))
