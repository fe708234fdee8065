"""Titans' fists, rams and tentacles, and guns that turn on them. The values are the books'."""

import pytest

from core.army.model import Fitting, Save
from core.notation.weapon_text import read_weapons
from core.rules.titans import fittings
from tests.support import between, model

TROOPS = model("Troops", 2)
TANKS = model("Tanks", 3, type="vehicle", save=Save(3))


def warlord(*abilities, line="", **fields):
    weapons = read_weapons(line) if line else ()
    return model("Warlord Titan", 1, *abilities, type="titan", caf=14, weapons=weapons, **fields)


def hierophant(*abilities, **fields):
    numbers = {"type": "bio-titan", "caf": 14, "wounds": 8, "regeneration": 4}
    return model("Hierophant", 1, *abilities, **numbers, **fields)


def fighting(first, second):
    return between([first], [second], "close-combat")


def test_a_chain_fist_is_lost_with_its_arm_and_with_no_other():
    table = fighting(warlord("chain fist", line="Gatling Blaster (right arm): 4d 5+"), warlord())
    table.do('set a1.1 part "right arm" destroyed')
    table.refuses("fight a1 b1 dice 1", "3D6")
    table.do('set a1.1 part "left arm" destroyed')
    table.refuses("fight a1 b1 dice 1", "2D6")


def test_the_second_of_two_fists_fights_on():
    fists = (Fitting("Chain Fist", "any arm"),) * 2
    table = fighting(warlord("chain fist", fittings=fists), warlord())
    table.do('set a1.1 part "right arm" destroyed')
    table.refuses("fight a1 b1 dice 1", "3D6")


def test_a_fitting_can_be_moved_to_another_part():
    table = fighting(warlord("chain fist"), warlord())
    table.do('mount a1 chain "left arm"', 'set a1.1 part "left arm" destroyed')
    table.refuses("fight a1 b1 dice 1", "2D6")


def test_a_lost_wrecker_does_not_strike():
    table = fighting(warlord("wrecker"), TANKS)
    table.do('set a1.1 part "right arm" destroyed')
    table.refuses("strike a1 b1", "out of action")


def test_a_gun_with_two_kinds_of_shell_takes_one_mount():
    line = "Magnum (Klanger): 1d 3+; Magnum (Banger): 8BP 3+"
    weapons = tuple(read_weapons(each)[0] for each in line.split("; "))
    gargant = model("Warlord Titan", 1, "chain fist", type="titan", weapons=weapons)
    titan = fighting(gargant, TANKS).game.models["a1.1"]
    klanger, banger, _ = (where for _, where in fittings.carried(titan.template, titan.profile))
    assert klanger == banger


def test_a_plasma_destructor_drains_its_titan_in_the_next_turn_only():
    titan = warlord("chain fist", line="Destructor: 1d 3+ (-6), Plasma Destructor")
    table = between([titan], [warlord(), TROOPS], "first-fire")
    table.do("volley a1 weapon 1 at b2 dice 1", "goto close-combat")
    table.refuses("fight a1 b1 dice 1", "3D6")
    table.do("goto end", "next", "goto close-combat")
    assert "tie" in table.do("fight a1 b1 dice 4 2 2")
    table.do("repel a1 b2 dice 4 5")
    assert (table["b2.1"][1], table["b2.2"][1]) == ("standing", "destroyed")
    table.do("goto end", "next", "goto close-combat")
    table.refuses("fight a1 b1 dice 1", "3D6")


@pytest.mark.parametrize(
    ("words", "is_down"),
    [("totals 8 2", False), ("totals 9 2 dice 5 3", False), ("totals 9 2 dice 5 4", True)],
)
def test_a_power_ram_fells_a_titan_that_loses_by_more_than_six(words, is_down):
    table = fighting(warlord("power ram"), warlord())
    table.do(f"fight a1 b1 {words}")
    assert table.game.models["b1.1"].condition.destroyed == is_down


def test_a_ripper_tentacle_adds_one_to_the_anti_personnel_roll_while_it_works():
    table = fighting(hierophant("ripper tentacles"), TROOPS)
    table.do("repel a1 b1.1 dice 2", 'set a1.1 part "right arm" destroyed', "repel a1 b1.2 dice 2")
    assert (table["b1.1"][1], table["b1.2"][1]) == ("destroyed", "standing")


def test_claimed_tentacles_take_a_die_from_a_titan():
    table = fighting(hierophant("ripper tentacles"), warlord())
    assert "tie" in table.do("fight a1 b1 with tentacles dice 2 2 4")


@pytest.mark.parametrize(("firer", "is_hit"), [(hierophant, True), (warlord, False)])
def test_only_a_bio_titans_anti_aircraft_gun_has_no_penalty_at_the_ground(firer, is_hit):
    line = "Bio-Cannon: 1d 5+ (-3), AA"
    armed = hierophant(weapons=read_weapons(line)) if firer is hierophant else warlord(line=line)
    table = between([armed], [TROOPS], "first-fire")
    table.do("volley a1 at b1 dice 5")
    assert (table["b1.1"][1] == "destroyed") == is_hit


def test_a_fire_control_center_adds_one_to_a_barrage():
    table = between([warlord("fire control center", line="Rockets: 6BP")], [TROOPS], "first-fire")
    table.do("volley a1 at b1.1 dice 3")
    assert table["b1.1"][1] == "destroyed"


def test_a_deluxe_kannons_misfire_is_a_roll_on_its_own_table():
    titan = warlord(line="Kannon (left arm): 2-10d 4+ (-2), Deluxe Misfire")
    table = between([titan], [TROOPS], "first-fire")
    table.do("volley a1 at b1 dice 0 3")
    assert [each.part for each in table.game.models["a1.1"].condition.results] == ["left arm"]


def test_a_gun_fires_its_stationary_mode_on_first_fire():
    lines = ("Cannon (If moved): 4BP 5+ (-2)", "Cannon (If stationary): 8BP 3+ (-4)")
    ark = model("Ark", type="vehicle", weapons=tuple(read_weapons(each)[0] for each in lines))
    table = between([ark], [TROOPS], "advance-fire")
    assert "hit 5+" in table.do("order a1 advance", "volley a1 at b1 dice 1")
    assert "hit 3+" in table.do("undo", "order a1 first-fire", "volley a1 at b1 dice 1")


def test_a_psycannon_is_minus_two_against_daemons_alone():
    inquisitor = model("Inquisitor", weapons=read_weapons("Gun: 1d 4+ (0), Psycannon"))
    daemons = model("Daemons", 1, "daemonic", save=Save(3))
    table = between([inquisitor], [daemons, TANKS], "first-fire")
    table.do("volley a1 at b1 dice 4 4", "volley a1 at b2 dice 4 4")
    assert (table["b1.1"][1], table["b2.1"][1]) == ("destroyed", "standing")


@pytest.mark.parametrize("facing", ["", "rear"])
def test_a_floaters_shot_at_a_titan_is_on_the_grid_that_it_faces(facing):
    floater = model("Airship", type="floater", weapons=read_weapons("Gun: 1d 4+ (0)"))
    table = between([floater], [warlord()], "first-fire")
    assert f"({facing or 'front'} r" in table.do(f"volley a1 at b1 {facing} aim best hits 1")
