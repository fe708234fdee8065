"""Expected values are from pages 19 to 21 of the core book."""

from fractions import Fraction

import pytest

from core.army.model import Rule, Save, Weapon
from core.controller.grammar import parse
from core.controller.machine import checklist
from core.game.kills import Tally
from core.notation.weapon_text import read_weapon
from core.odds import forecast, structures, whole_volley
from core.rules.chances import finish
from core.rules.special.standing import rules_of
from core.views.json import game_json
from tests.support import between, card, model

BOLTER = Weapon("Bolter", hit=4)
MORTAR = Weapon("Mortar", barrage=3, tsm=-2)
MISSILES = Weapon("Missiles", dice=2, hit=5, tsm=-2, rules=(Rule("Damages Buildings"),))
BEAM = Weapon("Beam", hit=2, tsm=-6, rules=(Rule("Destroys Buildings"),))


def siege(*commands, garrison=None):
    """Side A has bolters, mortars, missiles and a beam. Side B has stands, a Rhino and a troll."""
    ours = [
        model("Ork", 2, weapons=(BOLTER,), caf=1),
        model("Mortar", 2, weapons=(MORTAR,), type="heavy artillery"),
        model("Walker", weapons=(BOLTER, MISSILES), type="walker"),
        model("Prince", weapons=(BEAM,)),
    ]
    marines = model("Marine", 4, caf=2), model("Rhino", 1, "transport 2", type="vehicle")
    theirs = [garrison or card(*marines, break_point=3, vp=2), model("Troll", regeneration=4)]
    table = between(ours, theirs, "first-fire")
    table.do(*commands)
    return table


def shown(table, place=0):
    return game_json(table.game)["structures"][place]


def dead(table):
    return [key for key, each in table.game.models.items() if each.condition.destroyed]


def odds(table, text):
    return finish(forecast.forecast(table.game, forecast.read_question(text))).data


@pytest.mark.parametrize(
    ("kind", "numbers"),
    [
        ("road", (6, 0, 1)),
        ("barricades", (6, 0, 1)),
        ("trench", (4, 2, 1)),
        ("minefield", (6, 0, 1)),
        ("light", (6, 1, 1)),
        ("building", (4, 2, 1)),
        ("Bunker", (2, 3, 1)),
        ("artillery emplacement", (2, 3, 1)),
        ("composite bunkers", (2, 3, 2)),
        ("stronghold", (2, 3, 3)),
    ],
)
def test_the_books_table(kind, numbers):
    built = shown(siege(f"build {kind}"))
    assert (built["save"], built["protection"], built["integrity"]) == numbers


def test_those_inside_have_its_cover_until_they_leave():
    table = siege("build building", "enter b1 s1")
    assert shown(table)["inside"] == ["b1.1", "b1.2", "b1.3", "b1.4"]
    assert "hit 6+" in table.do("volley a1 at b1 dice 5 5")
    assert "hit 6+" in table.do("shoot b1 shots 1 hit 4 cover dice 5")
    assert "hit 4+" in table.do("shoot b1.5 shots 1 hit 4 dice 1")
    assert "hit 4+" in table.do("leave b1", "shoot b1 shots 1 hit 4 dice 1")


def test_the_books_example_gives_the_bonus_to_all_who_are_inside():
    table = siege("build building", "enter b1 s1", "enter a1.1 s1", "goto close-combat")
    table.do("fight a1.1 b1.1 totals 7 6", "fight a1.2 b1.2 totals 9 6")
    assert not dead(table)  # Both are ties: 7+1+2 and 9+1, against 6+2+2.


def test_siege_specialists_deny_the_bonus_and_building_fighters_gain_one():
    table = siege("build building", "enter b1 s1", garrison=model("Sister", 2, "building fighter"))
    table.do("set a1.2 abilities siege specialists", "goto close-combat")
    table.do("fight a1.1 b1.1 totals 8 6 with building", "fight a1.2 b1.2 totals 6 6")
    assert not dead(table)


def test_a_bunker_holds_two_stands_and_no_vehicle():
    table = siege("build bunker count 2")
    assert "no room for 2" in table.do("enter b1 s1")
    table.refuses("enter b1 s1", "no room")
    table.refuses("enter b1.5 s2", "no room")
    assert "By the book" in table.do("enter b1.5 s2 count 1")
    table.do("leave s1-2", "enter b1 s1-2")
    assert [shown(table, n)["inside"] for n in (0, 1)] == [["b1.1", "b1.2"], ["b1.3", "b1.4"]]


def test_an_emplacement_holds_one_vehicle_and_is_open_at_the_back():
    table = siege("build emplacement", "enter b1.5 s1")
    table.refuses("enter b1.1 s1", "no room")
    assert "hit 5+" in table.do("shoot b1.5 shots 1 hit 2 side dice 1")
    assert "hit 2+" in table.do("shoot b1.5 shots 1 hit 2 rear dice 1")


def test_a_stand_that_boards_a_transport_has_left():
    table = siege("build light", "enter b1 s1", "embark b1", "destroy s1")
    assert dead(table) == ["b1.3", "b1.4"]


def test_only_artillery_and_weapons_that_say_so_harm_it():
    table = siege("build building integrity 2", "build trench")
    table.refuses("volley a1 at s1", "cannot harm")
    table.refuses("shoot s1 by a3 weapon bolter", "cannot harm")
    table.refuses("volley a2 at s2", "Core 21")
    # Two mortars make one template, and a save of 4+ at TSM -2 needs a 6.
    table.do("volley a2 at s1 dice 3 3")
    assert shown(table)["damage"] == 0 and table.game.ticked("fired", "a2/1")
    table.do("volley a3 at s1 dice 3 2 3 3")
    assert (shown(table)["damage"], shown(table)["destroyed"]) == (1, False)
    table.do("shoot trench by a3 weapon missiles dice 1 1")
    assert shown(table, 1)["destroyed"]


def test_its_fall_destroys_all_inside_with_no_save_for_whoever_fired():
    table = siege("build stronghold", "enter b1 s1", "enter b2 s1", "enter a1.1 s1")
    table.do("volley a4 at s1 dice 4 3")
    assert dead(table) == ["a1.1", "b1.1", "b1.2", "b1.3", "b1.4", "b2.1"]
    assert table.game.cards["b1"].broken
    assert Tally(table.game).of(table.game.cards["a4"]).kills == 5
    table.refuses("shoot s1 by a4", "already destroyed")
    table.refuses("enter a1 s1", "rough ground")
    table.do("undo")
    assert len(shown(table)["inside"]) == 6


def test_a_trench_buries_nobody():
    table = siege("build trench", "enter b1 s1", "destroy s1")
    assert not dead(table) and "hit 4+" in table.do("shoot b1 shots 1 hit 4 dice 1")


@pytest.mark.parametrize("command", ["volley a2 at b1 count 2", "shoot b1 by a2 spread 2"])
def test_a_template_rolls_for_the_building_and_then_for_those_beneath(command):
    table = siege("build building", "enter b1 s1 count 3")
    table.do(f"{command} dice 3 3 5 6")  # Six points hit on 4+, and on 6+ in there.
    assert dead(table) == ["b1.2"]
    table.do("undo", f"{command} dice 3 2")
    assert dead(table) == ["b1.1", "b1.2", "b1.3"]


def test_a_template_on_a_unit_may_also_be_over_an_empty_building():
    table = siege("build light")
    table.do("volley a2 at b1 count 1 over s1 dice 3 4 1")
    assert shown(table)["destroyed"] and not dead(table)
    table.refuses("volley a2 at b1 and s1", "volley of its own")


@pytest.mark.parametrize(("face", "falls"), [(2, True), (3, False)])
def test_it_falls_in_the_end_phase_on_no_more_than_its_damage(face, falls):
    table = siege("build stronghold", "enter b2 s1", "wound s1 by a3 times 2", "goto end")
    assert [step.subject for step in checklist(table.game) if step.verb == "collapse"] == ["s1"]
    table.do(f"collapse dice {face}")
    assert shown(table)["destroyed"] is falls
    assert Tally(table.game).killer("b2.1") == ("a3" if falls else "")
    table.refuses("collapse", "once a turn")


def test_a_demolition_charge_and_a_save_that_cannot_fail():
    table = siege("build stronghold")
    assert "cannot fail" in table.do("shoot s1 hits 3")
    table.do("shoot s1 hits 1 tsm -6 destroys dice 4 3")
    assert shown(table)["destroyed"]


def test_a_models_own_rule_goes_with_its_first_weapon():
    rules = (Rule("Destroys Buildings"), Rule("Siege Shells"))
    medusa = model("Medusa", weapons=(Weapon("Howitzer", hit=4, tsm=-3), BOLTER), rules=rules)
    assert all(each.applied for each in rules_of(medusa))
    table = siege("build stronghold", garrison=medusa)
    assert "save 8+" in table.do("volley b1 at s1 dice 4 3")
    assert shown(table)["destroyed"]


def armed_with(line):
    table = siege("build stronghold", garrison=model("Gun", weapons=(read_weapon(line),)))
    assert not table.game.models["b1.1"].profile.weapons[0].notes
    return table


def test_a_weapons_line_may_say_what_it_does_to_a_structure():
    armed_with("Typhoon: 4BP (-1), does not damage buildings").refuses("volley b1 at s1", "harm")
    table = armed_with("Vortex: template auto hit (0), Vortex")
    table.do("volley b1 at s1 answer 0 dice 5")
    assert not shown(table)["destroyed"]
    table.do("undo", "volley b1 at s1 answer 1 dice 5")
    assert shown(table)["destroyed"]  # It has no save [Mechanicus 11].


def test_an_off_board_missile_is_fired_at_it_once():
    missile = card(name="Missile", pays="used", rules=(Rule("Raptor Missile"),))
    table = siege("build stronghold count 2", "volley b1 at s1 dice 2 2", garrison=missile)
    assert shown(table)["destroyed"] and table.game.cards["b1"].used
    table.refuses("volley b1 at s2", "fired already")


def test_each_of_d3_hits_is_a_save():
    table = armed_with("Pulsar: 1d 3+ (-2), D3 hits, Damages Buildings")
    fails = Fraction(3, 36)
    assert structures.of_fire(table.game, parse("volley b1 at s1"))[0].at_once == fails**3 / 3
    table.do("volley b1 at s1 dice 2 1 2 1 1")
    assert shown(table)["damage"] == 2


def test_only_bought_fortifications_pay_and_at_their_break_point():
    table = siege("build bunkers for b", "build light", "destroy s6", "destroy s1", "destroy s2")
    assert table.score == (0, 0)
    table.do("destroy s3", "destroy s4")
    assert table.score == (2, 0)
    table.do("revive s4", "revive s3")
    assert table.score == (0, 0)


def test_a_plasma_stronghold_explodes():
    tank = model("Tank", type="vehicle", save=Save(4))
    table = siege("build stronghold for b vp 3 plasma", "volley a4 at s1 dice 1 1", garrison=tank)
    assert table.score == (3, 0)
    assert "within 9 cm" in table.do("blast s1 dice 2 3 4")
    table.do("blast at b1 dice 3")
    assert Tally(table.game).killer("b1.1") == "a4"


def test_corrections_and_refusals():
    table = siege("build composite named 'Old Mill'", "enter b1 old", "rename s1 Keep")
    table.do("set keep integrity 3", "set s1 damage 2")
    assert (shown(table)["name"], shown(table)["damage"]) == ("Keep", 2)
    table.refuses("set s1 damage 3", "'destroy' it")
    table.refuses("build castle", "structure")
    table.refuses("build light for a", "no army card")
    table.refuses("shoot s9 hits 1", "no structure s9")
    table.refuses("shoot s1", "say what hits it")
    table.do("remove s1", "build light")
    assert shown(table)["id"] == "s2" and not table.game.models["b1.1"].inside


def test_the_odds_of_fire_at_it():
    table = siege("build building integrity 2")
    fails = Fraction(10, 36)  # 2D6 make less than 6 in ten ways.
    found, _ = structures.of_fire(table.game, parse("volley a3 at s1"))
    assert found.at_once == fails**2
    assert found.by_the_turns_end == fails**2 + 2 * fails * (1 - fails) / 6
    assert odds(table, "s1 by a3 weapon missiles")["destroyed"] == float(found.by_the_turns_end)
    table.do("wound s1")
    assert odds(table, "s1")["destroyed_exact"] == "1/6"


def test_the_odds_of_a_template_count_the_buildings_fall():
    table = siege("build building", "enter b1 s1")
    falls, hit = Fraction(10, 36), Fraction(1, 6)
    expected = falls * 4 + (1 - falls) * 2 * hit
    data = odds(table, "b1 by a2 spread 2")
    assert data["destroyed_exact"] == str(falls + (1 - falls) * hit)
    assert data["expected_casualties"] == float(expected)
    toll = finish(whole_volley.toll(table.game, parse("volley a2 at b1 count 2")))
    assert toll.dead == expected
