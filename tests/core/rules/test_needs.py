"""The numbers that a shot and a save need, and the facts that they follow from."""

import pytest

from core.army.model import HouseRule, Save, Weapon
from core.rules import shooting
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, Party, depends_on, fixed_save, need
from core.rules.special import abilities
from core.rules.wounds import Condition
from tests.support import model

GUN = Weapon("Gun", hit=4)


def save_of(profile, *situation, tsm=0, turn=1):
    facts = Facts(Party(profile), turn=turn).adding(*situation).giving("TSM", "save", tsm)
    return shooting.to_save(facts, None).number


@pytest.mark.parametrize(("facing", "number"), [("front", 1), ("side", 3), ("rear", 4)])
def test_a_save_written_for_a_facing_takes_no_further_penalty(facing, number):
    assert save_of(model("Tank", type="vehicle", save=Save(1, side=3, rear=4)), facing) == number


def test_shields_that_are_ignored_give_no_psychic_save():
    titan = model("Titan", type="titan", void_shields=2)
    assert save_of(titan, "ethereal") == 4
    assert save_of(titan, "ethereal", "ignores shields") == NEVER


def test_of_two_fixed_saves_the_better_is_used():
    knight = model("Knight", 1, "barrage cover", "knight shield 4", type="knight")
    assert [save_of(knight, facing, "barrage") for facing in ("front", "rear")] == [4, 6]


@pytest.mark.parametrize(("situation", "number"), [((), 3), (("warp",), NEVER)])
def test_a_displacement_field_with_a_number_of_its_own(situation, number):
    facts = Facts(Party(model("Mech", 1, "displacement field 3"))).adding(*situation)
    assert fixed_save(facts, comes_first=True).number == number


def test_a_displacement_field_does_not_stop_what_ignores_shields():
    facts = Facts(Party(model("Mech", 1, "displacement field"))).adding("ignores shields")
    assert fixed_save(facts, comes_first=True).number == NEVER


def test_a_house_rule_with_no_situation_always_holds():
    keen = Party(model("Gunner", house_rules=(HouseRule("Keen", "to hit", 1),)))
    assert need("to hit", 4, Facts(keen)).number == 3


@pytest.mark.parametrize(
    ("ability", "order", "above"),
    [("flyer", "advance", True), ("flyer", "first-fire", False), ("floater", "first-fire", True)],
)
def test_a_flyer_that_has_landed_does_not_fire_from_above(ability, order, above):
    assert shooting.fires_from_above(Party(model("Craft", 1, ability), order=order)) is above


@pytest.mark.parametrize(
    ("firer", "weapon", "can"),
    [
        (None, GUN, True),
        (model("Tank", type="vehicle"), GUN, True),
        (model("Gun", type="light artillery"), GUN, False),
        (model("Gun", type="heavy artillery"), GUN, False),
        (None, Weapon("Flamer", hit=4, template=True), False),
        (None, Weapon("Mortar", barrage=2), False),
        (model("Flak", type="light artillery"), Weapon("Flak", hit=4, anti_aircraft=True), True),
    ],
)
def test_templates_and_artillery_cannot_snap_fire(firer, weapon, can):
    assert shooting.can_snap_fire(firer, weapon) is can


@pytest.mark.parametrize(("status", "dice"), [("standing", 2), ("destroyed", 0)])
def test_a_destroyed_titan_raises_no_shields(status, dice):
    titan = model("Titan", type="titan", void_shields=4)
    assert shooting.shields_to_raise(titan, Condition(status, shields_down=2)) == dice


@pytest.mark.parametrize(
    ("ability", "fact", "matters"),
    [("fieldcraft", "woods", True), ("shock lance", "woods", False), ("elite", "woods", False)],
)
def test_which_facts_are_worth_asking_about(ability, fact, matters):
    assert depends_on(model("Hero", 1, ability), fact) is matters


def test_the_faces_that_reach_a_number():
    assert [Need(number).faces for number in (0, 1, 2, 6, 7, 9)] == [6, 6, 5, 1, 0, 0]


@pytest.mark.parametrize("order", ["first-fire", "advance", "charge"])
def test_a_template_ignores_a_holofield_on_any_order(order):
    facts = Facts(Party(model("Phantom", 1, "holofields"), order=order)).adding("template")
    assert shooting.field_save(facts).number == NEVER


@pytest.mark.parametrize("name", ["sniper 2", "transport many", "transport 10000"])
def test_an_ability_that_is_not_known_changes_nothing(name):
    assert abilities.of(model("Stand", 1, name)) == abilities.of(model("Stand"))
