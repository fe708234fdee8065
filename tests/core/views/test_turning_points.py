import pytest

from core.army.model import Weapon
from core.views import luck
from core.views.luck import Attempts
from core.views.turning_points import turning_points
from tests.support import between, card, model

GUNS = card(model("Gunner", 6, weapons=(Weapon("Gun", hit=4),)), name="Battery", break_point=3)


@pytest.fixture
def table():
    swarm = card(model("Gaunt", 4), name="Swarm", break_point=2, vp=2)
    beast = card(model("Beast", wounds=2, regeneration=4), vp=5)
    return between([swarm, beast], [GUNS], "first-fire")


def told(table):
    return [(each.entry, each.kind, each.text) for each in turning_points(table.history)]


def test_a_card_breaks_and_the_lead_changes(table):
    table.do("wound b1 times 3", "wound a1", "wound a1 by b1", "wound a1 times 2")
    assert told(table) == [
        (2, "broke", "Battery broke, for 1 VP"),
        (2, "lead", "A took the lead, 1 to 0"),
        (4, "broke", "Battery broke Swarm, for 2 VP"),
        (4, "lead", "B took the lead, 2 to 1"),
        (5, "wiped out", "Swarm fell to the last model"),
    ]


def test_a_monster_falls_rises_and_dies(table):
    table.do("wound a2 by b1 markers 2", "goto end", "regen healed 2", "next", "goto first-fire")
    table.do("wound a2 by b1 markers 3", "goto end", "regen healed 0")
    assert told(table)[:4] == [
        (2, "collapsed", "Battery brought Beast down"),
        (4, "rose", "Beast healed 2 wounds and rose again"),
        (7, "collapsed", "Battery brought Beast down"),
        (9, "fell", "Beast failed to regenerate and died, a kill for Battery, for 5 VP"),
    ]
    assert [each.turn for each in turning_points(table.history)] == [1, 1, 2, 2, 2]


def test_what_was_undone_or_corrected_is_no_turning_point(table):
    table.do("vp a 9 raid", "wound a1 times 2", "revive a1.1", "wound a2 markers 2")
    table.do("set a2 markers 1", "destroy a2", "revive a2", "wound b1 times 3", "undo")
    assert [kind for _, kind, _ in told(table)] == ["lead"]


def test_only_the_least_likely_rolls_are_told(table):
    table.do("shoot a1 by b1 dice 1 1 1 1 1 4")
    assert told(table) == []
    table.do(*["shoot a1 by b1 firing 5 dice 1 1 1 1 1"] * 5, "shoot a1 by b1 dice 1 2 3 1 2 3")
    assert len(told(table)) == 5
    assert told(table)[-1] == (
        8,
        "roll",
        "Battery made none of 6 rolls to hit, a chance of 1 in 64",
    )


def test_dice_with_different_needs_are_weighed_together():
    rolls = [Attempts(0, "saves", True, 2, 2, 1 / 6), Attempts(0, "saves", True, 1, 0, 1 / 2)]
    # Both sixes, or one of them and the 4+.
    assert luck.rarity(rolls) == pytest.approx(1 / 36 + 10 / 36 / 2)
