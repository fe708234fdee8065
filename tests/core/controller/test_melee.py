"""Two units paired off: pages 29 and 30 of the core book."""

import pytest

from core.controller.combat.pairing import pair_off
from core.controller.grammar import parse
from tests.support import between, card, model


def pairs(table, line):
    return [(one.id, other.id) for one, other in pair_off(table.game, parse(line))]


def dead(table):
    return [key for key, each in table.game.models.items() if each.condition.destroyed]


def orks_and_a_terminator():
    return between([model("Ork", 3)], [model("Terminator", caf=6)], "close-combat")


def test_the_books_three_orks_pull_down_a_terminator():
    table = orks_and_a_terminator()
    log = table.do("melee a1 b1 totals 7 5 12 7 20 8")
    assert log.startswith("Ork a1: close combat with Terminator b1, in 3 pairs")
    assert "3D6 made 12" in log
    assert "4D6 made 20" in log
    assert dead(table) == ["a1.1", "a1.2", "b1.1"]
    table.do("undo")
    assert dead(table) == []


def test_the_books_six_boyz_go_two_to_each_marine():
    marines = card(model("Marine", 2), model("Medic", 1, "medic"))
    table = between([marines], [model("Boy", 6)], "close-combat")
    found = pairs(table, "melee a1 b1")
    assert [one for one, _ in found] == ["a1.1", "a1.1", "a1.2", "a1.2", "a1.3", "a1.3"]
    assert len({other for _, other in found}) == 6


def test_nobody_has_three_opponents_until_all_have_two():
    table = between([model("Boy", 9)], [model("Marine", 4)], "close-combat")
    marines = [other for _, other in pairs(table, "melee a1 b1 engaged 7 3")]
    assert marines == ["b1.1"] * 3 + ["b1.2"] * 2 + ["b1.3"] * 2


def test_those_whose_opponent_has_fallen_do_not_fight():
    table = orks_and_a_terminator()
    table.do("melee a1 b1 dice 6 6 1 1")
    assert dead(table) == ["b1.1"]
    assert "a1.2" not in table.game.opponents


def test_losers_are_said_and_markers_need_their_margin():
    table = between([model("Beast", 2, wounds=4)], [model("Boy", 3)], "close-combat")
    table.refuses("melee a1 b1 losers a,t,b", "by how much")
    table.do("melee a1 b1 losers a3,t,b")
    assert table["a1.1"] == (3, "standing")
    assert dead(table) == ["b1.2"]


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("b1 totals 7 5", "too few totals"),
        ("b1 totals 12 2 7", "too many totals"),
        ("b1 totals 13 2", "2 to 12"),
        ("b1 losers a", "too few losers"),
        ("b1 losers bb", "too many losers"),
        ("b1 losers a,3", "for each pair"),
        ("b1 losers x", "for each pair"),
        ("b1 losers b totals 7 7", "not both"),
        ("b1 engaged 4 1", "too many"),
        ("b1 with nonsense", "claim"),
        ("a1", "same side"),
    ],
)
def test_what_is_refused(words, because):
    orks_and_a_terminator().refuses(f"melee a1 {words}", because)
