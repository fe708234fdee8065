"""Lines of a paper list, as people type them."""

import pytest

from core.army.usual_vp import about_vp
from core.errors import Refused
from core.notation.card_line import read_card


def numbers(line):
    card = read_card(line)
    return card.name, card.size, card.break_point, card.vp, card.points


@pytest.mark.parametrize(
    "line",
    [
        "10 Termagants 5 2",
        "10x Termagants 5 2",
        "10 x Termagants 5 2",
        "10 Termagants, 5, 2",
        "Termagants x10 5 2",
        "Termagants X10 5 2",
        "Termagants x10, 5, 2",
        "Termagants x10 5, 2",
        "Termagants x 10 5 2",
        "Termagants \u00d710 5 2",
        "Termagants 10x 5 2",
        "Termagants (x10) 5 2",
        "Termagants (10) 5 2",
    ],
)
def test_the_count_may_go_with_the_name(line):
    assert numbers(line) == ("Termagants", 10, 5, 2, 0)


@pytest.mark.parametrize(
    ("line", "vp", "points"),
    [
        ("Warlord 1 - 1,500 pts", 0, 1500),
        ("Warlord 1 - 15 1,500 pts", 15, 1500),
        ("Warlord 1 - 15 1.500pts", 15, 1500),
        ("Warlord 1 - 15 pts 1,500", 15, 1500),
        ("Warlord 1 - 10 1 000 points", 10, 1000),
        ("Warlord, 1, -, 15, 1,500 pts", 15, 1500),
        ("Warlord,1,-,5,500 pts", 5, 500),
        ("Warlord 1 - 5 500 pts", 5, 500),
        ("Warlord 1 - 5 500 pts 4 wounds", 5, 500),
        ("Warlord 1 \u2013 7,5", 7.5, 0),
        ("Warlord (1,500 pts) 1 - 15", 15, 1500),
        ("Warlord 900 pts, 1, -, 9", 9, 900),
        ("1 Warlord 900 pts", 0, 900),
    ],
)
def test_points_are_not_taken_for_vp(line, vp, points):
    assert numbers(line) == ("Warlord", 1, None, vp, points)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("101 Squadron 5 3", "101 Squadron"),
        ("2 Red Devils 5 3", "2 Red Devils"),
        ("88 Flak 5 3 0", "88 Flak"),
        ('"88 Flak" 5 3', "88 Flak"),
        ("Squad (2) 5 3", "Squad (2)"),
        ("Squad 1 - Alpha, 5, 3", "Squad 1 - Alpha"),
        ("Squad X 5 3", "Squad X"),
        ("4x4 Trucks 5 3", "4x4 Trucks"),
    ],
)
def test_a_number_may_be_part_of_the_name(line, name):
    assert numbers(line) == (name, 5, 3, 0, 0)


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("2x Termagant Brood 10 5 2", "both 2 and 10"),
        ("Termagants x5 10 2", "more than the count"),
        ("Termagants 2vp 10 5", "before the count"),
        ("Dominatrix w4 1 - 5", "before the count"),
        ("Tank 1 - 2 vehicle, fearless", "'fearless' is not understood"),
        ("Tank 1 - 2 superheavy w2 w3", "'w3' is not understood"),
    ],
)
def test_nothing_is_passed_over(line, because):
    with pytest.raises(Refused, match=because):
        read_card(line)


def test_a_superheavy_flyer_keeps_its_wings():
    (model,) = read_card("Thunderhawk 1 - 1 super heavy flyer").models
    assert (model.type, model.abilities) == ("superheavy", ("flyer",))


@pytest.mark.parametrize("line", ["x10 Termagants 5 2", "Termagants*10 5 2", "10* Termagants 5 2"])
def test_more_ways_to_give_the_count(line):
    assert numbers(line) == ("Termagants", 10, 5, 2, 0)


def test_a_sum_is_no_count_and_points_are_no_vp():
    with pytest.raises(Refused, match="add '6\\+3' up"):
        read_card("Termagants 6+3 5 2")
    assert "as in '500 pts'" in about_vp(read_card("Warlord 1 - 500"))
