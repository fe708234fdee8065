"""Which tests are taken, and what they need: pages 31 and 32."""

import pytest

from core.army.model import HouseRule
from core.factions import TYRANIDS
from core.rules import morale
from core.rules.needs import Facts, Party
from tests.support import model


def troops(*abilities, morale=4, **fields):
    return Party(model("Trooper", 1, *abilities, morale=morale, **fields))


@pytest.mark.parametrize(
    ("base", "own", "cause", "need"),
    [
        (1, troops(), troops(), 1),
        (1, troops(), troops("daemonic"), 2),
        (4, troops(), troops("daemonic"), 4),
        (1, troops("daemonic"), troops("daemonic"), 2),
        (1, troops("daemon hunter"), troops("daemonic"), 1),
    ],
)
def test_a_one_fails_only_against_the_daemonic(base, own, cause, need):
    assert morale.to_pass(base, Facts(own, cause)).number == need


@pytest.mark.parametrize(("change", "need"), [(-5, 7), (+5, 1)])
def test_a_test_beyond_the_die_is_certain(change, need):
    party = troops(house_rules=(HouseRule("Mood", "morale", change),))
    assert morale.to_pass(4, Facts(party)).number == need


@pytest.mark.parametrize(("base", "change", "can"), [(1, 0, False), (1, -1, True), (2, 1, True)])
def test_a_morale_of_one_fails_only_when_the_test_is_harder(base, change, can):
    party = troops(morale=base, house_rules=(HouseRule("Mood", "morale", change),))
    assert morale.can_fail(party) is can


@pytest.mark.parametrize(
    ("party", "tests"),
    [(troops(), True), (troops("command"), False), (troops("independent"), False)],
)
def test_who_takes_a_hive_mind_test(party, tests):
    assert morale.takes_tests(party._replace(faction=TYRANIDS)) is tests


@pytest.mark.parametrize(
    ("dread", "charging", "reasons"),
    [
        ("terror", False, ["Terror"]),
        ("terror", True, ["approach"]),
        ("fear", True, ["Fear"]),
        ("creates fear", False, ["Creates Fear"]),
        ("creates fear", True, []),
    ],
)
def test_the_tests_on_meeting(dread, charging, reasons):
    assert morale.tests_on_meeting(troops(), troops(dread), charging) == reasons


def test_a_unit_on_fall_back_tests_when_it_is_engaged():
    running = troops()._replace(order="fall-back")
    assert morale.tests_on_meeting(running, troops(), False) == ["engaged"]
    assert morale.failure(running, "engaged") == "routs"
    assert morale.failure(running, "rally") == "runs on"
