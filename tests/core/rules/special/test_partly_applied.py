"""Rules of which the program applies only a part say which part."""

import pytest

from core.army.model import PROSE, Rule, Weapon
from core.factions.common import SAVES_ON_2D6
from core.rules.special import rows
from core.rules.special.standing import rules_of
from saves.templates.template_file import bundled, bundled_fits
from tests.support import between, model
from tests.titans import against

TWO_DICE = Rule(PROSE, "Armour saves are taken on 2D6.")
TWO_DICE_AND_MORE = Rule(PROSE, "Saves on 2D6 - not 1. It has other rules too.")


def titan(rule, template):
    return model("Titan", type="titan", template=template, rules=(rule,))


@pytest.mark.parametrize(
    ("profile", "status", "remark"),
    [
        (titan(TWO_DICE, "dragonking"), "applied", ""),
        (titan(TWO_DICE, "warlord"), "not applied", ""),
        (titan(TWO_DICE_AND_MORE, "imperator"), "partly applied", "already rolled on 2D6"),
        (model("Chaplain", 1, "inspirational"), "applied", "claims it"),
        (
            model("Suit", 1, "bulky", "quickdraw", rules=(Rule("Battlesuits"),)),
            "partly applied",
            "carry",
        ),
        (model("Gunner", 1, "quickdraw"), "applied", ""),
        (model("Tower", type="skimmer", rules=(Rule("Flyer"),)), "applied", "Skimmer overrules"),
    ],
)
def test_status_and_remark(profile, status, remark):
    standing = rules_of(profile)[0]
    assert standing.status == status
    assert remark in standing.remark and bool(remark) == bool(standing.remark)


def test_a_volley_does_not_disown_the_two_dice_that_it_rolls():
    volley = "shoot a1 hits 1 tsm -4 aim r3c4 dice 3 3 6 6"
    log = against(titan(TWO_DICE, "dragonking")).do(volley)
    assert "on 2D6" in log and "Armour saves" not in log
    log = against(titan(TWO_DICE_AND_MORE, "imperator")).do("shoot a1 hits 1")
    assert "part of Titan 'Saves on 2D6" in log


def test_the_templates_that_save_on_two_dice_are_all_known():
    names = {fit.name for fit in bundled_fits()}
    assert {name for name in names if bundled(name).save_dice == 2} == set(SAVES_ON_2D6)


@pytest.mark.parametrize(("hit", "is_pooled"), [(None, True), (5, False)])
def test_dactylis_are_said_to_pool_their_barrage_just_when_they_do(hit, is_pooled):
    (words,) = (
        each.words for each in rows.named("Pooled Barrages").restated if "Dact" in each.words
    )
    pods = Weapon("Bile Pods", barrage=3, hit=hit)
    brood = model("Dactylis", 3, weapons=(pods,), rules=(Rule(PROSE, words),))
    log = between([brood], [model("Foe", 9)], "first-fire").do("shoot b1 by a1")
    assert ("hit 2+" in log, "Not applied" not in log) == (is_pooled, is_pooled)
