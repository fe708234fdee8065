"""The core book's worked examples, each with the book's own dice. The number is its page."""

import pytest

from core.army.model import Save
from core.rules.victory import usual_target
from tests.support import between, card, model

MARINE = model("Marine", caf=2, morale=2)
TERMINATOR = model("Terminator", save=Save(4, 6), caf=6)
STORMHAMMER = model("Stormhammer", type="superheavy", save=Save(1))


@pytest.mark.parametrize(
    ("points", "target"), [(1000, 30), (2000, 35), (3000, 40), (4000, 45), (5000, 50)]
)
def test_6_the_vp_needed_to_win(points, target):
    assert usual_target(points, points) == target


def test_20_a_building_gives_its_bonus_to_those_inside():
    table = between([model("Ork", 2, caf=1)], [MARINE], "close-combat")
    assert "tie" in table.do("fight ork marine structure 0 2 dice 5 4 3 3")
    table.do("fight ork marine structure 2 2 dice 2 2 4 3 3")
    assert table["b1.1"][1] == "destroyed"


def test_23_the_edge_of_a_wood_is_minus_one():
    table = between([model("Ork", 2)], [MARINE], "first-fire")
    table.do("shoot ork shots 2 hit 5 cover spread 2 dice 5 6")
    assert (table["a1.1"][1], table["a1.2"][1]) == ("standing", "destroyed")


def test_27_a_terminator_takes_the_better_of_two_saves():
    table = between([TERMINATOR], [MARINE], "first-fire")
    assert "save 4+" in table.do("shoot terminator hits 1 dice 4")
    assert "save 6+ (fixed)" in table.do("shoot terminator hits 1 tsm -4 dice 5")
    assert table["a1.1"][1] == "destroyed"


@pytest.mark.parametrize(("face", "terminator"), [(6, "standing"), (5, "destroyed")])
def test_28_bailing_out_from_under_a_volcano_cannon(face, terminator):
    rhino = model("Rhino", 1, "transport 2", type="vehicle", save=Save(4))
    table = between([TERMINATOR, MARINE, rhino], [MARINE], "first-fire")
    table.do("embark a1 a3", "embark a2 a3", "shoot a3 hits 1 tsm -4", f"bail a3 dice {face}")
    assert (table["a1.1"][1], table["a2.1"][1]) == (terminator, "destroyed")


def test_28_a_plasma_cannon_at_a_stormhammer():
    table = between([STORMHAMMER], [MARINE], "first-fire")
    table.do("shoot a1 hits 3 tsm -4 dice 5 2 4 2 3")
    assert table["a1.1"][1] == "destroyed"
    table.do("undo", "shoot a1 hits 3 tsm -4 mechanic dice 5 2 4 2 3 1 6")
    assert table["a1.1"][1] == "damaged"


def test_29_a_guardian_against_a_marine():
    table = between([model("Guardian")], [MARINE], "close-combat")
    table.do("fight guardian marine totals 9 8")
    assert (table["a1.1"][1], table["b1.1"][1]) == ("destroyed", "standing")


def test_29_a_land_raider_has_no_save_in_close_combat():
    raider = model("Land Raider", type="vehicle", save=Save(2), caf=3)
    table = between([model("Assault", caf=3)], [raider], "close-combat")
    table.do("fight a1 b1 totals 7 6 dice")
    assert table["b1.1"][1] == "destroyed"


def test_29_three_orks_against_a_terminator():
    table = between([model("Ork", 3)], [TERMINATOR], "close-combat")
    table.refuses("fight ork b1 totals 13 5", "2D6, which make 2 to 12 and not 13")
    table.do("fight ork b1 totals 7 5")
    assert "3D6 made 12" in table.do("fight ork b1 totals 12 7")
    assert "4D6 made 20" in table.do("fight ork b1 totals 20 8")
    assert [table[key][1] for key in ("a1.1", "a1.2", "a1.3", "b1.1")] == [
        "destroyed",
        "destroyed",
        "standing",
        "destroyed",
    ]


def test_30_a_dead_medic_saves_nobody():
    table = between([model("Boy", 6)], [model("Marine", 2), model("Medic", 1, "medic")])
    table.do("goto close-combat")
    assert "1 of 5 Medic attempts" in table.do("fight boy marine medic totals 9 2 dice 5")
    assert table["b1.1"][1] == "standing"
    table.do("fight boy b2 totals 9 2")
    assert "no Medic in play" in table.do("fight boy b1.2 medic totals 9 2 dice 1")


def test_34_each_warlord_of_a_battle_group_is_worth_nine():
    group = card(model("Titan", 3, type="titan"), vp=27, pays="each")
    table = between([group], [MARINE])
    table.do("destroy a1")
    assert table.score == (0, 9)
