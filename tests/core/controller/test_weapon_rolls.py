"""Weapons whose shots, barrage points or TSM are rolled, in play and in the odds."""

from fractions import Fraction

import pytest

from core.army.model import Save
from core.controller.dice import DiceWanted
from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.controller.shooting.plan import usual_spread
from core.game.events import Rolled
from core.notation.weapon_text import read_weapons
from core.odds.forecast import forecast, read_question
from core.rules.chances import finish
from tests.support import between, model
from tui.dashboard.prompts.dice import read_answer


def firing(line, count=1, target=None):
    guns = model("Gun", count, weapons=read_weapons(line))
    return between([target or model("Troops", 10)], [guns], phase="first-fire")


def lost(table):
    return sum(each.condition.destroyed for each in table.game.sides[0].cards[0].models)


def odds(table, words, **more):
    return finish(forecast(table.game, read_question(words), **more))


def test_each_firer_rolls_its_shots_first():
    table = firing("Stinger: D6 5+ (-1)", 2)
    log = table.do("shoot a1 by b1 spread 10 dice 1 3  5 6 1 5")
    assert "shots 2 x D6 typed [1 3] 4 shots" in log
    assert lost(table) == 3
    table.refuses("shoot a1 by b1 firing 1 dice 6 5", "too few dice")


def test_a_command_may_give_what_would_be_rolled():
    table = firing("Stinger: D6 5+ (-D3)", target=model("Tanks", 3, save=Save(3)))
    assert "save 5+" in table.do("shoot a1 by b1 shots 2 tsm -2 spread 2 dice 5 6 4 5")
    assert lost(table) == 1
    table.do("shoot a1 by b1 failed 1")
    assert lost(table) == 2


def test_the_artillery_die_and_its_misfire():
    table = firing("Kannon: 2-10d 5+ (-2)", 2)
    table.refuses("shoot a1 by b1 dice 3 2", "cannot show 3")
    assert "[misfire misfire] 0 shots" in table.do("shoot a1 by b1 dice 0 0")
    assert table.game.ticked("fired", table.game.sides[1].cards[0].detachments[0].id)
    assert "[2 misfire] 2 shots" in table.do("shoot a1 by b1 spread 5 dice 2 0 5 5")
    assert lost(table) == 2


def test_the_program_rolls_the_artillery_dies_own_faces():
    table, faces = firing("Kannon: 2-10d 5+ (-2)", 10), set()
    for _ in range(5):
        log = table.do("shoot a1 by b1 mod -9")
        faces.update(log.split("[")[1].split("]")[0].split())
    assert faces == {"2", "4", "6", "8", "10", "misfire"}
    first = next(each for each in table.history.entries[-1].events if isinstance(each, Rolled))
    assert max(first.faces) <= first.sides == 6


@pytest.mark.parametrize(("face", "need"), [(1, 5), (2, 4), (3, 4), (4, 3), (5, 3), (6, 2)])
def test_rolled_barrage_points_give_the_number_to_hit(face, need):
    log = firing("Cannon: D6+3BP (-3)").do(f"shoot a1 by b1 spread 2 dice {face} 1 1")
    assert f"{face + 3}BP; hit {need}+" in log


def test_a_battery_pools_its_rolls():
    table = firing("Rokkits: 2-10BP (-2)", 3)
    log = table.do("shoot a1 by b1 dice 2 0 4 1")
    assert "6BP; whatever else a misfire does is not applied; hit 4+" in log
    assert "0BP" in table.do("shoot a1 by b1 spread 3 dice 0 0 0")
    assert "hit 3+" in table.do("shoot a1 by b1 bp 7 dice 1")


def test_a_rolled_tsm_changes_the_save():
    table = firing("Beamer: 1d 5+ (-D3)", target=model("Tanks", 3, save=Save(2)))
    assert "save 5+" in table.do("shoot a1 by b1 dice 3 5 4")
    assert lost(table) == 1


def test_an_automatic_hit_has_no_die():
    table = firing("Flamer: 1d auto hit (0)")
    assert "no roll to hit" in table.do("shoot a1 by b1 cover")
    assert lost(table) == 1


def test_with_no_weapon_named_one_without_a_roll_is_fired():
    table = firing("Rokkits: 2-10BP (-2), Bolter: 1d 5+ (0)")
    assert "Bolter" in table.do("shoot a1 by b1 dice 5")


def test_the_beginning_of_a_name_means_its_first_mode():
    table = firing("Railcannon: 1d 4+ (-4) OR 6BP 4+ (0)")
    assert "mode" not in table.do("shoot a1 by b1 weapon rail dice 1")


def test_a_volley_is_spread_for_its_best_roll_and_limited_by_it():
    assert usual_spread(firing("Stinger: D6 5+").game, parse("shoot a1 by b1")) == 6
    firing("Kannon: 2-10d 5+", 51).refuses("shoot a1 by b1", "may roll more")


def test_table_dice_are_asked_for_the_shots_first():
    table, command = firing("Kannon: 2-10d 5+ (-2)", 2), parse("shoot a1 by b1")
    with pytest.raises(DiceWanted) as first:
        PhaseController(table.history).send(command, answers=())
    answer = read_answer(first.value.ask, "104")
    assert answer.faces == (10, 4)
    with pytest.raises(DiceWanted) as second:
        PhaseController(table.history).send(command, answers=(answer,))
    assert (second.value.ask.purpose, second.value.ask.number) == ("hit 5+", 14)


MISS = Fraction(2, 3)


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("A: D6 5+", sum(1 - MISS**shots for shots in range(1, 7)) / 6),
        ("A: 2-10d 5+", sum(1 - MISS**shots for shots in (0, 2, 4, 6, 8, 10)) / 6),
        ("A: D6+3BP (0)", Fraction(2 + 3 + 3 + 4 + 4 + 5, 36)),
        ("A: 2-10BP (0)", Fraction(0 + 1 + 2 + 3 + 4 + 5, 36)),
    ],
)
def test_the_odds_weigh_every_roll(line, chance):
    found = odds(firing(line), "a1 by b1")
    assert Fraction(found.data["destroyed_exact"]) == chance
    assert sum(share for _, share in found.bars) == pytest.approx(1)
    assert "every roll" in found.summary[0]


def test_the_odds_of_a_rolled_tsm_and_of_a_spread():
    table = firing("A: 1d 4+ (-D3)", target=model("Tank", save=Save(2)))
    found = odds(table, "a1 by b1", milestones=True)
    assert Fraction(found.data["destroyed_exact"]) == Fraction(1, 2) * Fraction(2 + 3 + 4, 18)
    assert "assuming TSM -2" in found.summary[-1]
    spread = odds(firing("A: D6 5+"), "a1 by b1 spread 6")
    assert spread.data["expected_casualties"] == pytest.approx(3.5 / 3)


def test_aimed_odds_say_what_they_assume():
    table = firing("A: D6 3+ (-2)", target=model("Warlord Titan", type="titan"))
    found = odds(table, "a1 by b1 aim head")
    assert found.data["assumes"] == "3 shots for D6"
    assert "assuming 3 shots for D6" in found.summary[0]
    assert "2 shots" in table.do("shoot a1 by b1 aim best dice 2 1 1")
    assert "0 shots" in firing("A: 2-10d 3+", target=model("Warlord Titan", type="titan")).do(
        "shoot a1 by b1 aim best dice 0"
    )
