"""Rules 1 to 23. a1 is a Dominatrix, a2 a Hierophant, a3 a Harridan, a4 Razorfexes."""

import pytest

from core.rules.options import PRESETS
from tests.support import Table

COLLAPSE = "wound a1 markers 4"


def test_rule_1_one_marker_for_each_failed_save(table):
    table.do("wound a1", "wound a1", "wound a3", "wound a4")
    assert table["a1.1"] == (2, "standing")
    assert table["a3.1"] == (1, "standing")
    assert table["a4.1"] == (1, "collapsed")


def test_rule_2_without_regeneration_destroyed_at_once(table):
    table.do("wound a3 times 2")
    assert table["a3.1"] == (2, "standing")
    table.do("wound a3")
    assert table["a3.1"] == (3, "destroyed")


def test_rule_3_a_regenerator_collapses_and_markers_pile_up(table):
    table.do("wound a1 times 4")
    assert table["a1.1"] == (4, "collapsed")
    table.do("wound a1 times 20")
    assert table["a1.1"] == (24, "collapsed")


def test_rule_4_no_superheavy_table_for_models_with_markers(table):
    table.refuses("wound a3 dice 6", "none wanted")
    table.do("set b1 regeneration 4+")
    table.refuses("wound b1 dice 6", "none wanted")
    table.do("wound b1")
    assert table["b1.1"] == (1, "collapsed")


def test_rule_5_collapsed_is_no_casualty_and_cannot_shoot(table):
    table.do(COLLAPSE, "wound a4 times 3", "goto first-fire")
    assert table.score == (0, 0)
    assert not table.game.cards["a4"].broken
    table.refuses("shoot b1 by a1", "cannot shoot")


def test_rule_6_collapsed_is_hit_on_2_and_saves_as_usual(table):
    table.do(COLLAPSE, "goto first-fire")
    log = table.do("shoot a1 shots 3 hit 6 mod -2 cover snap tsm -3 dice 1 2 2 4 3")
    assert "rule 6" in log
    assert table["a1.1"] == (5, "collapsed")


def test_rule_7_collapsed_may_be_shot_while_engaged(table):
    table.do(COLLAPSE, "goto close-combat", "fight a1 b1 dice 2 2", "next")
    table.do("shoot a1 shots 1 hit 5 tsm -6 dice 2")
    assert table["a1.1"] == (5, "collapsed")


def test_rule_8_collapsed_scores_its_bare_caf(table):
    table.do(COLLAPSE, "goto close-combat")
    table.refuses("fight a1 b1 dice 1 1 4 3", "too many")
    table.do("fight a1 b1 leader first mods 5 0 extra 2 0 dice 4 3")
    assert table["a1.1"] == (7, "collapsed")


def test_rule_9_collapsed_can_win_unless_the_option_is_on():
    for options, status in (((), "destroyed"), (("collapsed-cannot-win",), "standing")):
        table = Table(*options)
        table.do(COLLAPSE, "goto close-combat", "fight guardsman a1 dice 1 1")
        assert table["b2.2"] == (0, status)
        assert table["a1.1"] == (4, "collapsed")


def test_rule_9_two_collapsed_models_cannot_fight(table):
    table.do(COLLAPSE, "wound b4.1", "goto close-combat")
    table.refuses("fight a1 b4.1", "two collapsed")


def test_rule_10_a_volley_keeps_its_to_hit_number(table):
    table.do("wound a1 markers 3", "goto first-fire", "shoot a1 shots 3 hit 5 tsm -6 dice 5 2 4")
    assert table["a1.1"] == (4, "collapsed")


def test_rule_11_a_marker_for_each_point_lost_by(table):
    table.do("goto close-combat", "fight a1 b1 dice 1 1 5 4")
    assert table["a1.1"] == (3, "standing")
    table.do("lost a4 by 4", "lost b4 by 2")
    assert table["a4.1"] == (4, "collapsed")
    assert table["b4.1"] == (2, "collapsed"), "a plain fixed save does not work in close combat"


def test_rule_11_a_save_that_works_in_close_combat(table):
    table.do("goto close-combat", "lost witch by 3 dice 5")
    assert table["b6.1"] == (0, "standing")
    table.do("lost a1 by 3 save 5+ fixed cc dice 5 4 1")
    assert table["a1.1"] == (2, "standing")


def test_rule_12_each_marker_rolls_against_the_models_number(table):
    table.do("wound a1 times 3", "wound b4.1 times 2", "goto end", "regen dice 4 3 6 4 5")
    assert table["a1.1"] == (1, "standing")
    assert table["b4.1"] == (1, "destroyed")


def test_rule_13_destroyed_or_standing_after_the_roll(table):
    table.do("wound a1 markers 6", "goto end", "regen a1 healed 2")
    assert table["a1.1"] == (4, "destroyed")
    assert table.score == (0, 5)
    table.do("undo", "regen a1 healed 3", "next")
    assert table["a1.1"] == (3, "standing")
    table.do("goto end", "regen dice 4 4 4")
    assert table["a1.1"] == (0, "standing")


def test_rule_14_the_dominatrix_example():
    table = Table("permanent-wounds")
    table.do("wound a1 times 3", "goto end", "regen dice 4 5 1", "next", "wound a1 times 2")
    assert table["a1.1"] == (3, "standing")
    table.do("goto end")
    table.refuses("regen dice 4 4 4", "2 wanted")
    table.do("regen dice 6 6")
    assert table.game.models["a1.1"].condition.permanent == 1
    assert table["a1.1"] == (1, "standing")
    table.do("next", "goto end", "next")
    assert table.game.turn == 4


def test_rule_15_once_for_each_marker_and_the_turn_waits(table):
    table.do("wound a1 times 3", "goto end")
    table.refuses("next", "Dominatrix a1.1")
    table.do("regen dice 1 1 1")
    table.refuses("regen", "no regeneration roll is due")
    table.do("wound a1")
    table.refuses("next", "rule 15")
    table.do("regen dice 3")
    assert table["a1.1"] == (4, "destroyed")


def test_rule_16_slain_outright(table):
    table.do("wound a1", "wound a1 slay pen 3", "wound a4 slay", "wound a3 slay")
    assert table["a1.1"] == (5, "collapsed")
    assert table["a4.1"] == (1, "collapsed")
    assert table["a3.1"] == (3, "destroyed")
    table.refuses("wound b1 slay dice 1", "none wanted")
    table.do("wound b1 slay")
    assert table["b1.1"] == (0, "destroyed")


def test_rule_17_only_an_ethereal_slaying_cannot_be_regenerated(table):
    table.do("wound a4 ethereal", "wound a1 slay ethereal")
    assert table["a4.1"] == (1, "collapsed")
    assert table["a1.1"][1] == "destroyed"


def test_rule_18_attacks_that_forbid_regeneration(table):
    table.do("wound a1 markers 3 noregen")
    assert table["a1.1"] == (3, "standing")
    table.do("wound a1 noregen", "goto close-combat", "lost a4 by 1 noregen")
    assert table["a1.1"] == (4, "destroyed")
    assert table["a4.1"] == (1, "destroyed")


def test_rule_19_penetrating_adds_to_the_table_and_not_the_save(table):
    table.do("goto first-fire", "shoot b1 hits 1 tsm -1 pen 3 dice 2")
    assert table["b1.1"] == (0, "standing")
    table.do("wound b1 pen 3 dice 1")
    assert table["b1.1"] == (0, "destroyed")


@pytest.mark.parametrize("bonus", [1, 3, 4, 9])
def test_rule_20_one_die_of_x_plus_1_faces(table, bonus):
    table.refuses(f"wound a1 pen {bonus} dice {bonus + 2}", f"D{bonus + 1} cannot show")
    table.do(f"wound a1 pen {bonus} dice {bonus + 1}")
    assert table["a1.1"][0] == bonus + 1


def test_rule_21_one_marker_on_a_bio_titan(table):
    assert "critical" in table.do("wound a2 pen 3")
    assert table["a2.1"] == (1, "standing")


def test_rule_22_one_marker_on_a_one_wound_regenerator(table):
    assert "rule 22" in table.do("wound a4 pen 3")
    assert table["a4.1"] == (1, "collapsed")


def test_rule_23_wound_dice_replace_penetrating(table):
    table.do("wound a1 pen 1 wounds D6 dice 6", "wound a2 wounds d3 dice 3", "wound a4 wounds D6")
    assert [table[key][0] for key in ("a1.1", "a2.1", "a4.1")] == [6, 3, 1]
    table.do("goto close-combat", "lost a1 by 2 wounds D6")
    assert table["a1.1"][0] == 8


def test_gold_collapsed_is_plus_one_to_hit():
    table = Table(*PRESETS["gold"])
    table.do(COLLAPSE, "goto first-fire", "shoot a1 shots 2 hit 5 mod -1 tsm -6 dice 4 5")
    assert table["a1.1"][0] == 5


def test_gold_penetrating_gives_one_marker():
    table = Table(*PRESETS["gold"])
    table.do("wound a1 pen 3", "wound b1 pen 3 dice 1")
    assert (table["a1.1"], table["b1.1"]) == ((1, "standing"), (0, "destroyed"))


def test_gold_wounds_are_permanent_except_on_bio_titans():
    table = Table(*PRESETS["gold"])
    table.do("wound a1", "wound a2", "goto end", "regen dice 1 1")
    assert [table.game.models[key].condition.permanent for key in ("a1.1", "a2.1")] == [1, 0]
