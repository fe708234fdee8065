"""The dice, the margin and the loser's save: rules 8, 9 and 11."""

import pytest

from core.army.model import Save
from core.factions import CHAOS
from core.rules import close_combat
from core.rules.close_combat import Stance
from core.rules.modifiers import NEVER
from core.rules.needs import Facts, Party
from core.rules.wounds import Condition
from tests.support import model


def test_a_collapsed_model_has_its_base_caf_and_no_dice():
    troll = Party(model("Troll", caf=5, regeneration=4), Condition("collapsed", 1), "fall-back")
    stance = close_combat.stance(Facts(troll), 2, False, ())
    assert (stance.dice, stance.bonus) == (0, 5)


def test_of_two_rerolls_the_wider_is_used():
    squat = Party(model("Warrior", 1, "squat mastery", "hatred of chaos"))
    facts = Facts(squat, Party(model("Cultist"), faction=CHAOS))
    assert close_combat.stance(facts, 0, False, ()).reroll.up_to == 2


@pytest.mark.parametrize(("lead", "margin"), [(2, 0), (1, 0), (0, 0), (-1, -1), (-2, -2)])
def test_a_model_that_cannot_win_ties_and_can_still_lose(lead, margin):
    down, standing = Stance(0, 3, can_win=False), Stance(2, 3)
    assert close_combat.margin(down, standing, lead) == margin
    assert close_combat.margin(standing, down, -lead) == -margin


@pytest.mark.parametrize("given", [Save(armour=4), Save(fixed=4), Save(close_combat=4)])
def test_any_save_that_the_player_gives_works(given):
    assert close_combat.to_save(Facts(Party(model("Loser"))), given).number == 4


@pytest.mark.parametrize(
    ("loser", "need"),
    [
        (model("Terminator", save=Save(2, fixed=6)), NEVER),
        (model("Wych", 1, "dodge", save=Save(close_combat=6)), 5),
        (model("Wych", 1, "dodge", save=Save(close_combat=3)), 3),
        (model("Knight", 1, "dispersion field"), NEVER),
    ],
)
def test_of_its_own_saves_only_the_best_for_close_combat_works(loser, need):
    assert close_combat.to_save(Facts(Party(loser))).number == need
