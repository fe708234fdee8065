"""What a failed save, a lost combat or a correction does to one model."""

import pytest

from core.army.model import Save
from core.rules import damage, wounds
from core.rules.wounds import Attack, Condition
from tests.support import model

TROLL = model("Troll", regeneration=4)
BEAST = model("Beast", wounds=4, regeneration=4)
TANK = model("Tank", type="superheavy")


@pytest.mark.parametrize(
    ("face", "penetrating", "status"),
    [(1, 0, "standing"), (1, 1, "damaged"), (2, 1, "damaged"), (3, 1, "destroyed")],
)
def test_penetrating_adds_to_the_superheavy_table(face, penetrating, status):
    harm = damage.of(TANK, Attack(penetrating), ()).fail_save(Condition(), face)
    assert harm.condition.status == status


def test_a_superheavy_that_loses_a_combat_is_destroyed():
    assert damage.of(TANK, Attack(), ()).lose_combat(Condition(), 1).condition.destroyed


def test_two_wounds_are_enough_to_take_markers_in_place_of_the_table():
    tank = damage.of(model("Tank", type="superheavy", wounds=2), Attack(), ())
    assert tank.die is None
    assert tank.fail_save(Condition()).condition == Condition(markers=1)


@pytest.mark.parametrize(
    ("profile", "attack", "rule"),
    [
        (model("Ogre", wounds=2), Attack(slay=True), "rule 2"),
        (TROLL, Attack(slay=True, ethereal=True), "rule 17"),
        (TROLL, Attack(slay=True, no_regeneration=True), "rule 18"),
        (TROLL, Attack(ethereal=True, no_regeneration=True), "rule 18"),
    ],
)
def test_the_rule_that_destroys_a_model_with_markers(profile, attack, rule):
    harm = damage.of(profile, attack, ()).fail_save(Condition())
    assert harm.condition.destroyed
    assert harm.why.endswith(f"destroyed ({rule})")


@pytest.mark.parametrize("kind", ["titan", "praetorian", "bio-titan"])
def test_a_giant_with_no_save_has_it_on_its_template(kind):
    assert damage.save_is_on_template(model("Giant", type=kind))
    assert not damage.save_is_on_template(model("Giant", type=kind, save=Save(2)))


@pytest.mark.parametrize(
    ("profile", "condition", "dice"),
    [
        (BEAST, Condition(markers=3, permanent=1), 2),
        (BEAST, Condition("destroyed", 4), 0),
        (model("Ogre", wounds=4), Condition(markers=3), 0),
    ],
)
def test_only_a_living_regenerator_rolls(profile, condition, dice):
    assert wounds.regeneration_dice(profile, condition) == dice


@pytest.mark.parametrize(("count", "permanent"), [(1, False), (2, True)])
def test_golds_permanent_wounds_begin_at_two_wounds(count, permanent):
    profile = model("Beast", wounds=count, regeneration=4)
    assert wounds.failures_are_permanent(profile, ("permanent-wounds-multi",)) is permanent


@pytest.mark.parametrize("options", [(), ("permanent-wounds",)])
@pytest.mark.parametrize(("healed", "status"), [(1, "destroyed"), (2, "standing")])
def test_no_model_stays_collapsed_after_its_roll(options, healed, status):
    assert wounds.regenerate(BEAST, Condition("collapsed", 5), healed, options).status == status


@pytest.mark.parametrize(
    ("markers", "permanent", "dice"),
    [(2, 0, 0), (3, 0, 1), (4, 0, 4), (4, 1, 3)],
)
def test_a_correction_after_the_roll_gives_dice_for_new_markers_or_a_collapse(
    markers, permanent, dice
):
    after = wounds.corrected(BEAST, Condition(markers=2, rolled_for=2), markers, permanent)
    assert wounds.regeneration_dice(BEAST, after) == dice


def test_a_marker_taken_after_a_correction_has_a_roll_of_its_own():
    corrected = wounds.corrected(BEAST, Condition(markers=3, rolled_for=3), 2, 1)
    assert wounds.regeneration_dice(BEAST, wounds.add_markers(BEAST, corrected, 1, Attack())) == 1


def test_a_corrected_model_has_not_phased_out():
    gone = Condition("destroyed", phased_out=True)
    assert wounds.corrected(BEAST, gone, 1, 0) == Condition(markers=1)


@pytest.mark.parametrize("profile", [model("Man"), TROLL, TANK])
def test_a_model_with_no_template_leaves_nothing_to_note(profile):
    assert damage.of(profile, Attack(), ()).note(failed_saves=1) == ""
