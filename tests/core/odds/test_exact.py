from fractions import Fraction

import icepool
import pytest

from core.army.model import Profile
from core.controller.dice import Answer, DiceWanted
from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.controller.shooting.plan import plan_volley
from core.odds import exact
from core.odds.forecast import forecast, read_question
from core.rules import chances
from core.rules.options import PRESETS
from core.rules.wounds import Condition, status_with
from core.text import likelihood, percent
from tests.support import Table


def ask(table, question, **more):
    return chances.finish(forecast(table.game, read_question(question), **more)).data


def destroyed(table, question):
    return Fraction(ask(table, question)["destroyed_exact"])


@pytest.mark.parametrize(
    ("wounds", "fresh", "permanent", "chance"),
    [
        (1, 1, 0, "1/2"),
        (1, 3, 0, "1/8"),
        (4, 4, 0, "15/16"),
        (4, 6, 0, "21/32"),
        (4, 8, 0, "93/256"),
        (4, 1, 3, "1/2"),
        (4, 4, 2, "5/16"),
        (8, 12, 0, "1651/2048"),
    ],
)
def test_the_table_of_survival(wounds, fresh, permanent, chance):
    profile = Profile("Monster", wounds=wounds, regeneration=4)
    markers = fresh + permanent
    condition = Condition(status_with(profile, markers), markers, permanent)
    assert chances.survival(profile, condition, ()) == Fraction(chance)


def walk(table, text, then, answers=()):
    """The mean of `then` over every sequence of dice, each played through the controller."""
    try:
        entry = PhaseController(table.history).send(parse(text), answers=answers)
    except DiceWanted as wanted:
        sides, number = wanted.ask.sides, wanted.ask.number
        rolls = [
            [n // sides**die % sides + 1 for die in range(number)] for n in range(sides**number)
        ]
        given = ((*answers, Answer(wanted.ask, tuple(faces))) for faces in rolls)
        return sum(walk(table, text, then, each) for each in given) / len(rolls)
    table.history.add(entry)
    result = then()
    table.do("undo")
    return Fraction(result)


def gone_after_end_phase(table, key):
    known = {}

    def chance():
        condition = table.game.models[key].condition
        if condition not in known:
            known[condition] = condition.destroyed
            if condition.collapsed:
                table.do("goto end")
                known[condition] = walk(table, f"regen {key}", lambda: table[key][1] == "destroyed")
                table.do("undo")
        return known[condition]

    return chance


SHIELDED = ["set a3 wounds 2", "set a3 void-shields 1"]
CASES = [
    ((), ["set a1 markers 3 permanent 2"], "a1.1 shots 1 hit 3 tsm -4 pen 3"),
    ((), ["set a1 markers 4 permanent 3"], "a1.1 shots 2 hit 6 tsm -3"),
    (PRESETS["gold"], ["set a1 markers 4 permanent 3"], "a1.1 shots 2 hit 5 mod -1 tsm -6 pen 2"),
    ((), [], "a1.1 shots 1 hit 8 tsm -2 slay"),
    ((), [], "a1.1 hits 2 slay ethereal"),
    ((), ["wound a1"], "a1.1 failed 2 wounds D3 noregen"),
    ((), [], "a4.1 shots 2 hit 4 tsm -2 rear"),
    ((), [], "b4.1 hits 2 tsm -3 medic"),
    ((), [], "b1.1 hits 2 tsm -3"),
    ((), [], "b1.1 failed 2 pen 1 mechanic"),
    ((), SHIELDED, "a3.1 shots 2 hit 4 tsm -2 pen 1"),
    ((), ["set a3 wounds 2", "set a3 power-fields 1"], "a3.1 shots 2 hit 3 tsm -5"),
    ((), [], "a5.1 shots 3 hit 5 spread 2"),
    ((), ["set a3 wounds 1", "set a3 abilities holofields"], "a3.1 hits 1 tsm -2"),
    ((), ["set a5 abilities displacement field, hard to hit"], "a5.1 shots 1 hit 6 medic"),
    (("collapsed-always-hit",), ["set a1 markers 4 permanent 3"], "a1.1 shots 1 hit 6 tsm -3"),
]


@pytest.mark.parametrize(("options", "before", "volley"), CASES)
def test_a_volley_against_every_sequence_of_dice(options, before, volley):
    table = Table(*options)
    table.do(*before, "goto first-fire")
    chance = walk(table, f"shoot {volley}", gone_after_end_phase(table, volley.split()[0]))
    assert 0 < chance < 1
    assert destroyed(table, volley) == chance


@pytest.mark.parametrize(
    ("options", "before", "pair"),
    [
        ((), [], "b1.1 a3.1"),
        ((), ["set a1 caf 3", "set a1 markers 4 permanent 3"], "b6.1 a1.1"),
        (("collapsed-cannot-win",), ["set a4 caf 10", "wound a4"], "a4.1 b2.2"),
        ((), ["set a3 wounds 1", "set b2.2 caf 12"], "a3.1 b2.2 mechanic first immobile second"),
        ((), ["set b6 abilities squat mastery"], "b6.1 a5.1 medic first immobile second mods -4 0"),
    ],
)
def test_a_fight_against_every_sequence_of_dice(options, before, pair):
    table = Table(*options)
    table.do(*before, "goto close-combat")
    chance = walk(table, f"fight {pair}", gone_after_end_phase(table, pair.split()[0]))
    assert destroyed(table, f"fight {pair}") == chance


def test_thirty_penetrating_shots_against_icepool(table):
    table.do("set a1 wounds 8", "wound a1")
    shot = ((icepool.d6 >= 4) & (icepool.d6 < 4)).if_else(icepool.d4, 0)
    markers = 30 @ shot + 1
    left = markers.map(lambda count: count @ (icepool.d6 < 4))
    question = "a1 shots 30 hit 4 tsm -3 pen 3"
    assert destroyed(table, question) == left.probability(">=", 8)
    data = ask(table, question)
    assert data["collapsed"] == pytest.approx(markers.probability(">=", 8))
    assert data["expected_markers"] == pytest.approx(markers.mean() - 1)
    assert sum(bar["chance"] for bar in data["outcomes"]) == pytest.approx(1)


def test_a_fight_against_icepool(table):
    lead = (2 @ icepool.d6 + 10) - (4 @ icepool.d6 + 6)
    data = ask(table, "fight a1 b1 extra 0 2")
    chances = [lead.probability(">", 0), lead.probability(0), lead.probability("<", 0)]
    assert [data[key] for key in ("win", "tie", "lose")] == pytest.approx(chances)


def test_shots_to_reach_each_milestone(table):
    assert ask(table, "a5 shots 1 hit 4", milestones=True)["shots_needed"] == {
        "50": 1,
        "90": 4,
        "99": 7,
    }
    assert set(ask(table, "a1 shots 1 hit 4", milestones=True)["shots_needed"].values()) == {None}


def test_expected_casualties_of_a_spread(table):
    assert ask(table, "a5 shots 4 hit 4 spread 3")["expected_casualties"] == 0.75 + 0.5 + 0.5


def test_as_the_game_stands(table):
    table.do("wound a1 times 3", "wound a3 slay", "wound a4")
    assert [ask(table, key)["destroyed"] for key in ("a1", "a3", "a4.1")] == [0, 1, 0.5]


def test_a_long_sum_pauses_often(table):
    volley = plan_volley(table.game, parse("shoot a1 shots 100 hit 2 tsm -6 pen 9"))
    assert sum(1 for _ in exact.volley_odds(volley, ())) > 800


def test_only_certainty_shows_as_certain():
    assert [likelihood(0.5), likelihood(1), likelihood(1, "~")] == ["50%", "for sure", ">99%"]
    assert [percent(x) for x in (0, 0.001, 0.125, 0.999, 1)] == ["0%", "<1%", "13%", ">99%", "100%"]
