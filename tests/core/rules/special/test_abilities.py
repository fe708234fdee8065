"""One case or a few for each row of the table of abilities."""

from fractions import Fraction

import icepool
import pytest

from core.army.model import HouseRule, Rule, Save, Weapon
from core.controller.grammar import parse
from core.controller.shooting.plan import plan_volley
from core.odds.forecast import forecast, read_question
from core.rules.chances import finish
from tests.support import between, model

GUN = Weapon("Gun", hit=4)


def aimed(firer, target, words="", before=()):
    table = between([target], [firer])
    table.do("mode table", *before)
    return plan_volley(table.game, parse(f"shoot a1 by b1 {words}")).targets[0]


def gunner(*names, weapon=GUN, **fields):
    return model("Gunner", 1, *names, weapons=(weapon,), **fields)


@pytest.mark.parametrize(
    ("firer", "target", "words", "need"),
    [
        ((), (), "snap", 5),
        ((), (), "snap charged", 4),
        ((), (), "charged cover", 5),
        ((), (), "structure 3", 7),
        ((), (), "structure 2 cover", 6),
        ((), (), "road", 3),
        ((), (), "marked", 3),
        (("quickdraw",), (), "snap", 4),
        (("quickdraw",), (), "", 4),
        (("quickdraw",), (), "charged", 4),
        (("ignores cover",), (), "structure 3", 4),
        (("anti-aircraft",), (), "", 6),
        (("anti-aircraft",), ("skimmer",), "snap", 4),
        (("anti-aircraft", "quickdraw"), ("flyer",), "snap", 4),
        ((), ("hard to hit",), "", 5),
        ((), ("glamour of slaanesh",), "", 5),
        ((), ("holosuit",), "", 5),
        ((), ("holosuit",), "cover", 5),
        ((), ("holosuit",), "ethereal", 4),
        (("ignores cover",), ("holosuit",), "", 4),
        ((), ("hard to hit on charge",), "", 4),
    ],
)
def test_to_hit(firer, target, words, need):
    assert aimed(gunner(*firer), model("Target", 1, *target), words).to_hit.number == need


@pytest.mark.parametrize(
    ("ability", "order", "need"),
    [
        ("flyer", "first-fire", 5),
        ("flyer", "advance", 4),
        ("floater", "first-fire", 4),
        ("hard to hit on charge", "charge", 5),
    ],
)
def test_to_be_hit_by_its_orders(ability, order, need):
    target = aimed(gunner(), model("Target", 1, ability), before=[f"order a1 {order}"])
    assert target.to_hit.number == need


def test_anti_aircraft_has_no_penalty_against_a_titan():
    assert aimed(gunner("anti-aircraft"), model("T", type="titan")).to_hit.number == 4


def test_a_number_shows_its_sum():
    assert aimed(gunner(), model("T"), "snap").to_hit.why == "4+, snap fire -1"
    assert aimed(gunner("quickdraw"), model("T"), "snap").to_hit.why.endswith("Quickdraw +1")


@pytest.mark.parametrize(
    ("firer", "target", "words", "need"),
    [
        ((), (), "rear", 5),
        ((), ("flyer",), "rear", 3),
        ((), ("floater",), "side", 3),
        (("flyer",), (), "", 4),
        (("floater",), (), "rear", 4),
        (("flyer",), ("all-around armour",), "", 3),
        ((), ("knight shield 4",), "tsm -4", 4),
        ((), ("knight shield 4",), "tsm -2 side", 6),
        ((), ("knight shield 4",), "", 3),
        ((), ("knight shield 4",), "tsm -4 noshields", 7),
        ((), ("dodge",), "tsm -4", 7),
    ],
)
def test_to_save(firer, target, words, need):
    tank = model("Tank", 1, *target, type="vehicle", save=Save(3))
    assert aimed(gunner(*firer), tank, words).to_save.number == need


@pytest.mark.parametrize("field", ["holofields", "shadow field"])
@pytest.mark.parametrize(
    ("order", "words", "need"),
    [
        ("none", "", 4),
        ("first-fire", "tsm -4", 4),
        ("advance", "", 3),
        ("charge", "", 2),
        ("charge", "bp 6", 7),
        ("charge", "noshields", 7),
        ("charge", "ethereal", 7),
    ],
)
def test_a_holofield(field, order, words, need):
    target = aimed(gunner(), model("Phantom", 1, field), words, [f"order a1 {order}"])
    assert target.field.number == need


@pytest.mark.parametrize(("turn", "need"), [(1, 2), (2, 3), (4, 5), (5, 6), (9, 6)])
def test_a_dispersion_field_fades(turn, need):
    target = aimed(gunner(), model("O", 1, "dispersion field"), "tsm -4", [f"set turn {turn}"])
    assert target.field.number == need


def test_a_displacement_field_comes_before_the_armour():
    table = between(
        [model("Mech", 1, "displacement field", save=Save(3))], [gunner()], "first-fire"
    )
    log = table.do("shoot a1 hits 3 tsm -1 dice 4 3 3 4 4")
    assert "field save 4+" in log
    assert table["a1.1"][1] == "standing"
    table.do("shoot a1 hits 1 tsm -1 warp dice 3")
    assert table["a1.1"][1] == "destroyed"


@pytest.mark.parametrize(
    ("fields", "names", "need"),
    [
        ({"void_shields": 1}, (), 4),
        ({"power_fields": 1}, (), 4),
        ({}, ("holofields",), 4),
        ({"power_fields": 1, "psychic_save": 2}, (), 2),
        ({}, (), 7),
    ],
)
def test_psychic_saves(fields, names, need):
    assert aimed(gunner(), model("T", 1, *names, **fields), "ethereal").to_save.number == need


@pytest.mark.parametrize("words", ["ethereal dice 3", "noshields dice"])
def test_what_passes_power_fields_leaves_them_up(words):
    table = between([model("Tank", power_fields=2)], [gunner()], "first-fire")
    table.do(f"shoot a1 hits 1 tsm -1 {words}")
    condition = table.game.models["a1.1"].condition
    assert (condition.status, condition.shields_down) == ("destroyed", 0)


def test_point_defence_is_a_weapon_of_its_own_once_a_turn():
    table = between([model("Boy", 9)], [gunner("point defence 3")], "first-fire")
    assert "hit 6+" in table.do("shoot a1 by b1 weapon point shots 2 dice 1 1")
    assert not table.game.ticked("fired", "b1/1")
    assert "no shots left" not in table.do("shoot a1 by b1 weapon 2 shots 1 dice 1")
    assert "no shots left" in table.do("shoot a1 by b1 weapon 2 dice 1 1 1")
    table.do("goto end", "next", "next")
    assert "no shots left" not in table.do("shoot a1 by b1 weapon 2 charged dice 1 1 1")


def test_a_one_shot_weapon_is_spent_model_by_model():
    table = between([model("Boy", 9)], [model("Rack", 3, "one shot", weapons=(GUN,))], "first-fire")
    table.do("shoot a1 by b1 firing 1 dice 1", "goto end", "next", "goto first-fire")
    assert "Rack b1.2 and 1 more" in table.do("shoot a1 by b1 dice 1 1")
    assert "no shots left" in table.do("shoot a1 by b1 dice 1 1 1")


def test_house_rules_are_modifiers_with_names():
    keen = gunner(house_rules=(HouseRule("Keen", "to hit", 1, "cover"),))
    assert aimed(keen, model("T"), "cover").to_hit.why == "4+, cover -1, Keen +1"
    assert aimed(keen, model("T")).to_hit.number == 4
    tough = model("T", save=Save(4), house_rules=(HouseRule("Tough", "save", 1),))
    assert aimed(gunner(), tough).to_save.number == 3


def fight(first, second, factions=("", "")):
    return between([first], [second], "close-combat", factions)


def chances(table, question):
    return finish(forecast(table.game, read_question(question))).data


def test_dodge_saves_in_close_combat():
    table = fight(model("Wych", 2, "dodge"), model("Boy", 2))
    table.do("fight a1 b1 totals 2 12 dice 5", "fight a1 b1 totals 2 12 dice 4")
    assert (table["a1.1"][1], table["a1.2"][1]) == ("standing", "destroyed")


@pytest.mark.parametrize(
    ("ability", "enemy", "up_to"),
    [
        ("squat mastery", "", 1),
        ("squat mastery", "orks", 2),
        ("hatred of chaos", "chaos", 2),
        ("hatred of chaos", "orks", 0),
    ],
)
def test_rerolls_in_the_odds(ability, enemy, up_to):
    table = fight(model("Warrior", 1, ability), model("Foe", caf=1), ("", enemy))
    die = icepool.d6.reroll(range(1, up_to + 1), depth=1)
    lead = 2 @ die - (2 @ icepool.d6 + 1)
    assert Fraction(chances(table, "fight a1 b1")["destroyed_exact"]) == lead.probability("<", 0)


def test_a_squat_rerolls_once_a_turn_and_only_on_foot():
    table = fight(model("Warrior", 1, "squat mastery", caf=9), model("Boy", 2), ("", "orks"))
    assert "re-roll (hatred of Orks) typed [1]; CAF +9 = 13" in table.do(
        "fight a1 b1 dice 2 3 1 1 1"
    )
    assert "re-roll" not in table.do("fight a1 b1 dice 2 2 1 1 1")
    bikes = fight(model("Bike", 1, "squat mastery", type="cavalry"), model("Boy"))
    assert "tie" in bikes.do("fight a1 b1 dice 1 1 1 1")


@pytest.mark.parametrize(
    ("ability", "words", "before", "score"),
    [
        ("fieldcraft", "woods", [], 7),
        ("fieldcraft", "", [], 5),
        ("shock lance", "charging first", [], 8),
        ("shock lance", "charging second", [], 5),
        ("never give up", "", ["order a1 fall-back"], 5),
        ("never give up", "", [], 5),
        ("elite", "", ["order a1 fall-back"], 3),
        ("elite", "immobile first", [], 3),
    ],
)
def test_close_combat_scores(ability, words, before, score):
    table = fight(model("Hero", 1, ability, caf=3), model("Foe", caf=score - 2))
    table.do("mode table", *before)
    assert "tie" in table.do(f"fight a1 b1 {words} totals {0 if 'immobile' in words else 2} 2")


def test_only_the_first_lance_counts_against_anything_small():
    for kind, score in (("vehicle", "= 6"), ("superheavy", "= 9")):
        table = fight(model("Knight", 2, "shock lance", caf=3), model("Foe", type=kind, caf=30))
        table.do("fight a1 b1 totals 2 2")
        assert score in table.do("fight a1 b1 charging first totals 3 2")


def test_never_outnumbered():
    table = fight(model("Boy", 2), model("Shard", 1, "never outnumbered", caf=20))
    table.do("fight a1 b1 dice 1 1 1 1", "fight a1 b1 dice 1 1 1 1")
    assert table.game.cards["a1"].wiped_out


def test_a_daemon_hunter_leaves_nothing_to_regenerate():
    table = fight(model("Knight", 1, "daemon hunter"), model("Troll", regeneration=4))
    assert chances(table, "fight b1 a1")["collapsed"] == 0
    table.do("fight a1 b1 totals 3 2")
    assert table["b1.1"] == (1, "destroyed")


def test_collapsed_always_hit_needs_no_roll():
    troll = model("Troll", regeneration=4)
    table = between([troll], [gunner()], "first-fire", options=("collapsed-always-hit",))
    table.do("wound a1", "shoot a1 shots 2 hit 6 dice")
    assert table["a1.1"] == (3, "collapsed")


def test_the_odds_name_the_rules_that_they_leave_out():
    odd = Rule("Odd Field", "It gives a save of 3+ against shooting.")
    table = between([gunner()], [model("Speeder", rules=(odd,))], "first-fire")
    assert chances(table, "b1 shots 2 hit 4")["not_applied"] == ["Odd Field"]


def test_anti_aircraft_artillery_may_snap_fire():
    """Core 23."""
    flak = model(
        "Flak", 1, "anti-aircraft", type="light artillery", weapons=(Weapon("Gun", hit=4),)
    )
    table = between([flak], [model("Plane", type="flyer")], "movement")
    assert "cannot snap fire" not in table.do("shoot b1 by a1 snap dice 1")
