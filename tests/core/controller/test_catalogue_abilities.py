"""Misfires, variable saves, reflected shots and the like, with the figures of their own rules."""

from fractions import Fraction
from itertools import product

import pytest

from core.army.model import Save
from core.controller.dice import Answer, DiceWanted
from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.notation.weapon_text import read_weapons
from core.odds.forecast import forecast, read_question
from core.rules.chances import finish
from tests.support import between, card, model
from tui.kit.theme import Look
from tui.unit_card.card import card_lines
from tui.unit_card.facts import number_facts

SPEEDSTA = model("Speedsta", 3, "variable save", type="vehicle")
REAVER = model("Reaver Titan", type="titan")


def armed(line, *names, count=1, **fields):
    return model("Gun", count, *names, weapons=read_weapons(line), **fields)


def firing(target, guns):
    return between([target], [guns], phase="first-fire")


def odds(table, words):
    return finish(forecast(table.game, read_question(words))).data


def statuses(table, side):
    return [each.condition.status for each in table.game.sides[side].cards[0].models]


def test_a_variable_save_is_picked_for_each_hit():
    table = firing(SPEEDSTA, armed("Gun: 1d 4+ (0)"))
    log = table.do("shoot a1 hits 3 tsm -1 spread 3 dice 2 3 6  2 2 4")
    assert "save 2+ (1+, TSM -1) / 3+ (2+, TSM -1) / 4+ (3+, TSM -1)" in log
    assert statuses(table, 0) == ["standing", "destroyed", "standing"]


def test_a_variable_save_that_cannot_fail_wants_no_second_die():
    assert "cannot fail" in firing(SPEEDSTA, REAVER).do("shoot a1 hits 1 dice 1")


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("", "1/6"),
        ("tsm -2", "1/2"),
        ("tsm -2 rear", "5/6"),
        ("tsm -6", "1"),
        ("save 4+", "1/2"),
        ("ethereal", "1"),
    ],
)
def test_the_odds_of_a_variable_save(words, chance):
    assert odds(firing(SPEEDSTA, REAVER), f"a1 hits 1 {words}")["destroyed_exact"] == chance


def test_a_variable_save_holds_against_a_titans_defences_and_is_on_the_card():
    table = firing(model("Speedsta", 1, "variable save", type="vehicle"), REAVER)
    table.do("repel b1 a1 dice 3  5 2")
    assert statuses(table, 0) == ["destroyed"]
    assert "save 1+ to 3+" in number_facts(SPEEDSTA)
    assert "save 4+" in number_facts(model("Speedsta", 1, "variable save", save=Save(4)))


@pytest.mark.parametrize(
    ("line", "ability"),
    [("Gun: 2-10d 5+ (0)", "backfiring gun"), ("Gun: 2-10 BP (0)", "backfiring barrage")],
)
def test_a_misfire_hits_the_model_that_rolled_it(line, ability):
    table = firing(model("Troops"), armed(line, ability, count=2, save=Save(2)))
    misses = "1 1" if ability.endswith("gun") else "1"
    log = table.do(f"shoot a1 by b1 dice 2 0  {misses}  3")
    assert "b1.2: hit by its own misfire, at TSM -2; save 4+" in log
    assert statuses(table, 1) == ["standing", "destroyed"]


def test_a_dud_harms_nobody():
    guns = armed("Rokkits: 2-10 BP (-2)", "backfiring gun", "dud barrage")
    table = firing(model("Troops"), guns)
    assert "not applied" not in table.do("shoot a1 by b1 dice 0")
    assert statuses(table, 0) == statuses(table, 1) == ["standing"]


def shielded():
    dragoons = model("Dragoons", 2, "wraithbone shield", type="cavalry", save=Save(5))
    return firing(dragoons, armed("Lascannon: 2d 5+ (-1)", type="vehicle", save=Save(3)))


def test_a_save_of_6_reflects_a_laser():
    table = shielded()
    log = table.do("shoot a1 by b1 spread 2 with laser dice 5 5  6 5  3")
    assert "1 hit reflected by a Wraithbone Shield; save 4+" in log
    assert (statuses(table, 0), statuses(table, 1)) == (["standing", "destroyed"], ["destroyed"])


def test_a_shot_that_cannot_be_reflected_here_says_so():
    assert "'with laser'" in shielded().do("shoot a1 by b1 dice 5 1  6")
    assert "laser" not in shielded().do("shoot a1 by b1 tsm 0 dice 5 1  5")
    assert "firer that is not named" in shielded().do("shoot a1 hits 1 with laser dice 6")
    table, command = shielded(), parse("shoot a1 by b1 hits 1 with laser")
    with pytest.raises(DiceWanted) as wanted:
        PhaseController(table.history).send(command, answers=[])
    entry = PhaseController(table.history).send(command, answers=[Answer(wanted.value.ask, said=0)])
    assert "is a hit on its firer: enter that" in entry.log[-1]


def test_a_wraithbone_shield_is_a_fixed_6():
    assert odds(shielded(), "a1 hits 1 tsm -4")["destroyed_exact"] == "5/6"


@pytest.mark.parametrize(
    ("order", "dice", "chance", "says"),
    [
        ("first-fire", "1 1", "8/9", "twice the shots"),
        ("advance", "1", "2/3", "0 hit"),
        ("", "1", "2/3", "no order is entered"),
    ],
)
def test_two_shots_on_first_fire(order, dice, chance, says):
    table = between([model("Troops")], [armed("Lance: 1d 3+ (-3)", "doubles on first fire")])
    table.do(*([f"order b1 {order}"] if order else []), "goto advance-fire")
    assert odds(table, "a1 by b1")["destroyed_exact"] == chance
    assert says in table.do(f"shoot a1 by b1 dice {dice}")


def test_titan_bane_penetrates_titans_alone():
    prince = armed("Blast: 1d 3+ (-4)", "titan bane")
    table = firing(REAVER, prince)
    assert "Penetrating +1 against a titan" in table.do("shoot a1 by b1 failed 1")
    assert table.game.models["a1.1"].notes[0].waiting.attack.penetrating == 1
    table = firing(model("Tank", type="superheavy"), prince)
    assert "1 is no effect" in table.do("shoot a1 by b1 failed 1 dice 1")


def errant_against(enemy):
    errant = model("Errant", 1, "combat penetrating 2", type="knight", caf=3)
    return between([errant], [enemy], phase="close-combat")


def test_penetrating_in_close_combat_goes_to_the_templates_table():
    table, plain = errant_against(REAVER), errant_against(REAVER)
    assert "Penetrating +2" in table.do("fight a1 b1 dice 6 6 1 1")
    table.do("locate b1 at head dice 1")
    plain.do("wound b1 at head dice 3")
    assert table.game.models["b1.1"].condition == plain.game.models["b1.1"].condition
    assert "+2 of Errant is not added" in errant_against(REAVER).do("lost b1 by 2")


def test_penetrating_in_close_combat_adds_no_markers():
    table = errant_against(model("Beast", wounds=9))
    table.do("fight a1 b1 dice 2 1 2 2")
    assert table["b1.1"] == (2, "standing")


@pytest.mark.parametrize(
    ("ability", "word"), [("lightning claw", "claw"), ("champion", "challenge")]
)
def test_one_die_is_rolled_again(ability, word):
    def table():
        return between([model("Hero", 1, ability)], [model("Foe")], phase="close-combat")

    assert "CAF +0 = 3" in table().do("fight a1 b1 dice 2 1  4 4")
    assert "CAF +0 = 8" in table().do(f"fight a1 b1 with {word} dice 2 1 6  4 4")
    assert "re-roll" not in table().do(f"fight a1 b1 with {word} dice 4 5  4 4")
    wins = sum(
        max(a, b) + (again if min(a, b) <= 3 else min(a, b)) > c + d
        for a, b, again, c, d in product(range(1, 7), repeat=5)
    )
    assert odds(table(), f"fight a1 b1 with {word}")["win"] == float(Fraction(wins, 6**5))


def test_orks_alone_test_when_yarrick_attacks():
    def table(faction):
        sides = [model("Yarrick", 1, "feared by orks")], [model("Boyz", 2, morale=4)]
        return between(*sides, phase="close-combat", factions=("", faction))

    orks = table("orks")
    orks.refuses("face b1 a1 charging", "takes no test")
    assert "goes on Fall Back" in orks.do("face b1 a1 dice 3")
    assert "Fall Back -2 = 10" in orks.do("fight a1 b1 dice 1 1 6 6")
    assert "a test for Reputation" in table("orks").do("fight a1 b1 dice 1 1 6 6")
    table("eldar").refuses("face b1 a1", "takes no test")


def battery():
    lines = ("Barrage: 1d 3+ (-2)", "Harpoon: 1d 4+ (-2)", "Barrage: 1d 3+ (-2)")
    launchers = (model("Launcher", 1, "point defence 2", weapons=read_weapons(e)) for e in lines)
    return firing(model("Troops", 9), card(*launchers))


@pytest.mark.parametrize(
    ("weapon", "dice", "firers"),
    [
        ("harpoon", "1", "Launcher b1.2, Harpoon; hit 4+"),
        ("barrage", "1 1", "b1.1 and 1 more, Barrage"),
        ("1", "1 1", "b1.1 and 1 more, Barrage"),
        ("point", "1 1 1 1 1 1", "b1.1 and 2 more, Point Defence"),
    ],
)
def test_only_the_models_that_carry_a_weapon_fire_it(weapon, dice, firers):
    assert firers in battery().do(f"shoot a1 by b1 weapon {weapon} dice {dice}")


def test_the_unit_card_shows_each_models_weapon():
    game = battery().game
    launchers = game.sides[1].cards[0]
    lines = card_lines(game, launchers, launchers.models, 60, Look())
    text = " ".join("".join(words for words, _ in line) for line in lines)
    assert text.index("Launcher b1.1  2/2") < text.index("Barrage: 1d 3+")
    assert text.index("Barrage: 1d 3+") < text.index("Launcher b1.2") < text.index("Harpoon: 1d 4+")
