"""Superheavies, titans and healers in close combat: pages 27 to 29, and 36."""

import pytest

from core.army.model import Save
from core.controller.machine import checklist
from tests.support import between, model

TANK = model("Tank", type="superheavy", save=Save(1))
TITAN = model("Strider", type="titan", caf=20)
MECHANIC = model("Adept", 1, "mechanic")


def test_a_superheavy_that_loses_is_destroyed_with_no_table():
    table = between([TANK], [model("Boy")], "close-combat")
    table.do("fight a1 b1 dice 1 1 6 6")
    assert table["a1.1"][1] == "destroyed"


@pytest.mark.parametrize("command", ["fight a1 b1 dice 1 1 6 6 1", "lost a1 by 2 dice 1"])
def test_a_die_too_many_is_refused(command):
    between([TANK], [model("Boy")], "close-combat").refuses(command, "too many dice")


@pytest.mark.parametrize(("dice", "status"), [("5", "damaged"), ("4", "destroyed")])
def test_a_mechanic_can_leave_it_damaged(dice, status):
    table = between([TANK, MECHANIC], [model("Boy")], "close-combat")
    table.do(f"lost a1 by 2 mechanic dice {dice}")
    assert table["a1.1"][1] == status


def test_a_mechanic_mends_a_superheavy_only_in_a_later_turn():
    table = between([TANK, MECHANIC], [model("Boy")])
    table.do("wound a1 dice 2", "goto end")
    assert "mend" not in [step.verb for step in checklist(table.game)]
    table.do("next", "goto end")
    assert checklist(table.game)[0][:2] == ("mend", "a1.1")
    table.do("mend dice 4")
    table.refuses("mend", "no Mechanic's roll is due")
    table.do("undo", "mend dice 5")
    assert table["a1.1"][1] == "standing"


def test_small_models_get_and_earn_no_extra_dice_against_a_titan():
    table = between([model("Boy", 3), model("Knight", 2, type="knight")], [TITAN], "close-combat")
    table.do("fight a1 b1 dice 1 1 1 1", "fight a1 b1 dice 1 1 1 1")
    table.refuses("fight a1 b1 dice 1 2 5 6 3 4", "6 given, 4 wanted")
    table.do("fight a2 b1 dice 1 1 1 1")
    assert "3D6" in table.do("fight a2 b1 totals 3 2")


def test_a_praetorian_is_outnumbered_as_usual():
    table = between([model("Boy", 2)], [model("Train", type="praetorian", caf=20)], "close-combat")
    table.do("fight a1 b1 totals 2 2")
    assert "3D6" in table.do("fight a1 b1 totals 3 2")
    table.refuses("repel b1 a1", "no titan")


def test_the_anti_personnel_roll():
    stands = [model("Boy", 2), model("Nob", 2, "elite", save=Save(4))]
    table = between([*stands, TANK], [TITAN], "close-combat")
    assert "'repel b1.1 a1.1'" in table.do("fight a1 b1 totals 2 2")
    table.do("undo", "repel b1 a1 dice 2 3", "repel b1 a2 dice 3 4 3")
    statuses = [table[key][1] for key in ("a1.1", "a1.2", "a2.1", "a2.2")]
    assert statuses == ["standing", "destroyed", "standing", "destroyed"]
    assert "repel" not in table.do("fight a1 b1 totals 2 2")
    table.refuses("repel b1 a3", "not smaller than a Knight")


def test_five_attempts_for_each_healer_in_a_turn():
    table = between([model("Marine", 9), model("Medic", 1, "medic"), TANK], [model("Boy")])
    assert "5 of 5 Medic attempts" in table.do("wound a1 times 5 medic dice 5 5 5 5 4")
    assert table.game.cards["a1"].lost == 1
    assert "6 Medic attempts this turn, and the book allows 5" in table.do("wound a1 medic dice 5")
    assert "a Mechanic cannot help infantry" in table.do("wound a1 mechanic dice 5")
    table.do("goto end", "next")
    assert "1 of 5" in table.do("wound a1 medic dice 5")
    table.do("wound a1 medic warp dice")
    assert table.game.cards["a1"].lost == 2


def test_a_missing_die_never_skips_the_healer():
    dodger, medic = model("Assassin", 1, "dodge"), model("Apothecary", 1, "medic")
    table = between([dodger, medic], [model("Boy")], "close-combat")
    table.refuses("lost a1.1 by 2 medic dice 1", "too few dice.*Medic")
    table.do("lost a1.1 by 2 medic dice 1 5")
    assert table["a1.1"] == (0, "standing")
