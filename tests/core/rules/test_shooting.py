"""Volleys and fights. b1 is a Shadowsword, b2 a company, b3 a Warhound, b5 a Gargant."""

import pytest

from core.army.model import Unread, Weapon
from core.rules.shooting import barrage_to_hit
from tests.support import between, model


@pytest.fixture
def firing(table):
    table.do("goto first-fire")
    return table


@pytest.fixture
def fighting(table):
    table.do("goto close-combat")
    return table


def test_a_natural_1_misses(firing):
    firing.do("shoot a1 shots 2 hit 2 mod 3 tsm -6 dice 1 2")
    assert firing["a1.1"][0] == 1


@pytest.mark.parametrize(("need", "markers"), [(7, 3), (8, 2), (9, 1)])
def test_seven_to_nine_are_a_six_and_a_further_die(firing, need, markers):
    firing.do(f"shoot a1 shots 5 hit 6 mod {6 - need} tsm -6 dice 6 5 6 6 6 3 4 5 6")
    assert firing["a1.1"][0] == markers


def test_ten_cannot_hit(firing):
    firing.do("shoot a1 shots 2 hit 10 tsm -6 dice 6 6")
    assert firing["a1.1"][0] == 0


def test_barrage_points():
    assert [barrage_to_hit(n) for n in range(1, 13)] == [6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 2, 2]


def test_no_die_for_a_save_that_cannot_fail_or_succeed(firing):
    firing.refuses("shoot a1 hits 1 dice 1", "none wanted")
    firing.refuses("shoot a1 hits 1 tsm -6 dice 6", "none wanted")
    firing.do("shoot a1 hits 2 tsm -5 dice 6 5")
    assert firing["a1.1"][0] == 1


@pytest.mark.parametrize(
    ("words", "need"),
    [
        ("rhino side", 5),
        ("rhino rear", 6),
        ("harridan rear", 2),
        ("iron rear", 4),
        ("iron tsm -1", 5),
        ("iron tsm -4", 6),
        ("a1 save 3+ tsm -1", 4),
        ("a1 ethereal tsm -4", 2),
        ("a2 save 2+ rear tsm -1", 3),
        ("b3 ethereal", 4),
    ],
)
def test_the_save_needed(firing, words, need):
    assert f"save {need}+" in firing.do(f"shoot {words} hits 1 dice 6")


def test_the_save_of_a_bio_titan_with_no_template_must_be_given():
    firing = between(
        [model("X"), model("Vituperator", type="bio-titan", wounds=8)], [], "first-fire"
    )
    firing.refuses("shoot a2 shots 1 hit 3", "depends on the facing")
    firing.do("shoot a2 failed 2", "set a2 save 2+ front, 3+ side, 5+ rear")
    assert "save 6+" in firing.do("shoot a2 hits 1 rear tsm -1 dice 6")
    assert firing["a2.1"][0] == 2


def test_every_failed_save_has_its_die_even_after_the_kill(firing):
    firing.refuses("shoot a3 failed 2 pen 3 dice 4", "too few dice")
    firing.do("shoot a3 failed 2 pen 3 dice 4 1")
    assert firing["a3.1"][1] == "destroyed"


@pytest.mark.parametrize(
    ("faces", "status"),
    [
        ("1", "standing"),
        ("2", "damaged"),
        ("3 1", "damaged"),
        ("3 2", "destroyed"),
        ("4", "destroyed"),
    ],
)
def test_the_superheavy_table(firing, faces, status):
    firing.do(f"shoot b1 failed {len(faces.split())} dice {faces}")
    assert firing["b1.1"][1] == status


def test_a_mechanic_improves_one_result_a_turn(firing):
    firing.do("wound b1 mechanic dice 6 5")
    assert firing["b1.1"][1] == "damaged"
    firing.refuses("wound b1 mechanic dice 2 6", "too many")
    firing.do("goto end", "next", "wound b1 mechanic dice 2 6")
    assert firing["b1.1"][1] == "damaged"


def test_a_medic_gives_a_further_save(firing):
    firing.do("shoot guardsman hits 2 spread 2 medic dice 5 4")
    assert [firing[key][1] for key in ("b2.2", "b2.3")] == ["standing", "destroyed"]


def test_a_volley_hits_one_model_unless_it_is_spread(firing):
    firing.do("shoot a5 hits 3")
    assert firing.game.cards["a5"].lost == 1
    firing.do("shoot a5 shots 4 hit 4 spread 3 dice 4 1 4 4")
    assert [firing[f"a5.{n}"][1] for n in (2, 3, 4)] == ["destroyed", "standing", "destroyed"]
    firing.refuses("shoot a5 hits 9 spread 8", "7 like models left")


def test_a_spread_gives_each_target_its_own_to_hit(firing):
    firing.do("wound a4", "shoot a4 shots 3 hit 5 tsm -5 spread 3 dice 2 2 2")
    assert [firing[f"a4.{n}"][0] for n in (1, 2, 3)] == [2, 0, 0]


def test_a_weapon_fills_in_the_numbers_and_each_can_be_overridden(firing):
    firing.do("shoot a1 by b1 weapon volc dice 3 4 2")
    assert firing["a1.1"][0] == 2
    assert firing.game.ticked("fired", "b1/1")
    firing.do("shoot a1 by b1 weapon 1 shots 2 hit 6 tsm -6 pen 0 dice 5 6")
    assert firing["a1.1"][0] == 3


def test_modifiers_to_hit(firing):
    firing.do("wound b1 dice 2", "set a1 abilities hard to hit")
    assert "hit 8+" in firing.do("shoot a1 by b1 hardcover snap dice 1")


def test_how_many_fire_and_pooled_barrages(firing):
    assert "[1 1 1]" in firing.do("shoot a5 by guardsman firing 3 dice 1 1 1")
    assert "hit 5+" in firing.do("shoot a5 by rhino dice 1")
    firing.refuses("shoot a5 by guardsman firing 6", "5 can")
    firing.refuses("shoot b1 by guardsman", "same side")


def test_void_shields_absorb_fall_and_return(firing):
    assert "2 still up" in firing.do("shoot b3 hits 5")
    firing.do("shoot b3 hits 3 tsm -1 pen 2")
    warhound = firing.game.models["b3.1"]
    assert (warhound.condition.status, warhound.condition.shields_down) == ("standing", 2)
    assert [note.text for note in warhound.notes] == ["1 hit to locate, Penetrating +2"]
    firing.do("goto end", "shields dice 4 3")
    assert warhound.condition.shields_down == 1
    firing.refuses("shields", "no shield roll is due")


def test_power_fields_let_a_six_through_and_never_return(firing):
    firing.do("shoot b5 hits 2 tsm -1 dice 6 5 1", "goto end")
    gargant = firing.game.models["b5.1"]
    assert (gargant.condition.shields_down, len(gargant.notes)) == (1, 1)
    firing.refuses("shields", "no shield roll is due")


def test_titan_notes_are_repaired_and_the_player_declares_the_end(table):
    table.do("note b3 leg jammed repair 5", "note b3 head gone", "note b3 gun, repair 4+")
    table.do("goto end", "repair dice 4 4")
    assert [note.text for note in table.game.models["b3.1"].notes] == ["leg jammed", "head gone"]
    table.do("unnote b3 1", "destroy b3")
    assert table.score == (5, 0)


def test_a_tie_harms_nobody(fighting):
    assert "tie" in fighting.do("fight a3 b1 dice 3 4 3 3")
    assert fighting["b1.1"] == fighting["a3.1"] == (0, "standing")


def test_each_further_opponent_rolls_one_more_die(fighting):
    fighting.do("fight a1 guardsman dice 1 1 6 6", "fight a1 guardsman dice 1 1 4 4 4")
    assert fighting.game.opponents["a1.1"] == ("b2.2", "b2.3")
    fighting.refuses("fight a1 b2.2 dice 1 1 6 6", "too few")
    fighting.do("fight a1 b2.2 dice 1 1 4 4 4", "fight a1 b1 extra 1 0 dice 1 1 1 3 4")
    fighting.do("goto end", "next", "goto close-combat", "fight a1 b2.4 dice 1 1 6 6")
    assert fighting["a1.1"] == (0, "standing")


def test_fall_back_fear_and_leaders(fighting):
    fighting.do("order b2/2 fall-back")
    log = fighting.do("fight guardsman a5 fear first leader second dice 6 6 3 3")
    assert "Fall Back -2, Fear -2 = 8" in log
    assert "Combat Leader +1 = 8" in log


def test_friends_do_not_fight(fighting):
    fighting.refuses("fight a1 a2", "same side")


@pytest.mark.parametrize(
    ("weapon", "words", "need"),
    [
        ("Gun: 1d 4+ (0)", "", 5),
        ("Gun: template 4+ (0)", "", 4),
        ("Gun: 6BP (0)", "", 4),
        ("Gun: 1d 4+ (0)", "bp 6", 4),
    ],
)
def test_hard_to_hit_does_not_hold_against_templates(firing, weapon, words, need):
    firing.do("set a5 abilities hard to hit", f"set b1 weapon {weapon}")
    assert f"hit {need}+" in firing.do(f"shoot a5 by b1 weapon gun {words} dice 1")


def test_a_barrage_rolls_for_each_model_under_its_template():
    """Core 25."""
    mortar = model("Mortar", 2, weapons=(Weapon("Shell", barrage=3),))
    table = between([model("Stand", 5)], [mortar], "first-fire")
    table.do("shoot a1 by b1 spread 3 dice 4 3 6")
    assert table.game.sides[0].lost == 2
    table.refuses("shoot a1 by b1 spread 3 dice 4", "too few dice")


def test_failed_saves_beyond_the_last_model_are_said_to_be_unused():
    assert "2 not used" in between([model("Stand", 3)], []).do("wound a1 times 5")


def test_a_weapon_line_that_was_not_understood_is_named_when_it_is_wanted():
    gun = model("Gun", unread=(Unread("weapon", "Doomsday Cannon: special"),))
    table = between([model("Stand")], [gun], "first-fire")
    table.refuses("shoot a1 by b1", "Doomsday Cannon")
    table.refuses("shoot a1 by b1 weapon doom", "was not understood")
