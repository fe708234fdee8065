"""Rules that only an army book's own pages give. Each figure is from the page that is named."""

import pytest
from msgspec.structs import replace

from core.army.model import Army, Rule, Save, Weapon
from core.controller.combat.assault import plan_fight
from core.controller.grammar import parse
from core.controller.shooting.plan import plan_volley
from core.game.events import Settings, Setup
from core.notation.weapon_text import read_weapons
from core.rules.modifiers import NEVER
from core.rules.titans import fittings, grids
from tests.core.controller.test_army_abilities import odds
from tests.core.controller.test_fittings import TANKS, TROOPS, fighting, warlord
from tests.support import Table, between, card, model

GUN = (Weapon("Gun", hit=4),)


def shot(table, words):
    return plan_volley(table.game, parse(f"shoot {words}")).targets[0]


def stance(table, words="", place=0):
    return plan_fight(table.game, parse(f"fight a1 b1 {words}"))[place].stance


def armed(line, count=1, *abilities, **fields):
    return model("Gunner", count, *abilities, weapons=read_weapons(line), **fields)


def in_a_force(rule, profile, phase):
    armies = (
        Army("A", cards=(card(profile),), rules=(Rule(rule),)),
        Army("B", cards=(card(TROOPS),)),
    )
    table = Table(of=Setup(armies, Settings(), 1))
    table.do(f"goto {phase}")
    return table


@pytest.mark.parametrize(("words", "save"), [("", 2), ("side", 5), ("rear", 5)])
def test_a_shot_from_above_keeps_its_arc_and_has_only_the_sides_tsm(words, save):
    """Core 17, and Mechanicus 4."""
    knight = model("Knight", 1, "knight shield 2", type="knight", save=Save(2))
    table = between([armed("Gun: 1d 4+ (-2)", 1, "floater")], [knight], "first-fire")
    assert shot(table, f"b1 by a1 {words}").to_save.number == save


def test_a_shot_from_above_is_at_minus_one_against_a_tanks_front():
    table = between([armed("Gun: 1d 4+", 1, "floater")], [TANKS], "first-fire")
    assert shot(table, "b1 by a1").to_save.number == 4


@pytest.mark.parametrize(("theirs", "numbers"), [(2, (3, 2, 3)), (3, (4, 3, 2)), (4, (4, 3, 2))])
def test_khorne_is_winning_by_the_last_turns_score(theirs, numbers):
    """Chaos 23."""
    engine = model("Engine", 1, "khorne engine", type="vehicle", save=Save(3), weapons=GUN)
    table = between([engine], [model("Stand", weapons=GUN)])

    def now():
        hit, save = shot(table, "b1 by a1").to_hit, shot(table, "a1 by b1").to_save
        return hit.number, save.number, stance(table).dice

    table.do("vp a 3 early", f"vp b {theirs} early")
    assert now() == (4, 3, 2)
    table.do("goto end", "next", "vp b 9 late")
    assert now() == numbers


def test_terminators_charge_from_a_corvus_pod_with_one_more_die():
    """Mechanicus 8."""
    ours = [model("Terminators", 4), warlord("corvus assault pod")]
    assert stance(between(ours, [TROOPS], "close-combat"), "with corvus").dice == 3


def test_the_odds_of_a_fight_say_that_a_rams_fall_is_left_out():
    left_out = odds(fighting(warlord("power ram"), warlord()), "fight a1 b1")["not_applied"]
    assert any("fall" in name for name in left_out)
    assert not odds(fighting(warlord("power ram"), TANKS), "fight a1 b1")["not_applied"]


def test_each_fire_prism_that_passes_its_shot_on_adds_a_hit():
    prisms = armed("Prism: 1d 3+ (-2), Prism Relay", 3)
    table = between([prisms], [model("Beast", wounds=9)], "first-fire")
    assert odds(table, "b1 by a1")["expected_markers"] == pytest.approx(2 / 3 * (1 + 2 * 2 / 3))
    table.do("shoot b1 by a1 dice 3 3 2")
    assert table["b1.1"] == (2, "standing")


def test_makurtu_gabes_tunnelers_scatter_half_as_far():
    """Squats 5."""
    mole = model("Mole", 1, "tunneler")
    table = in_a_force("Makurtu Gabe : Accurate Tunnelling", mole, "movement")
    assert "15 cm towards 12" in table.do("reserve a1", "arrive a1 dice 2 1 12 3")


@pytest.mark.parametrize(("ability", "is_said"), [("drop pod", True), ("deep strike", False)])
def test_the_raven_guard_are_told_of_their_re_roll_for_pods_alone(ability, is_said):
    """Astartes 15."""
    table = in_a_force("Raven Guard - Pin-Point Accuracy", model("Pod", 1, ability), "movement")
    assert ("rolled again" in table.do("reserve a1", "arrive a1 dice 5 5 5")) is is_said


@pytest.mark.parametrize(
    ("dice", "said"),
    [("6 5", "a Hit"), ("6 1 9", "12 cm towards 9"), ("0 4", "may leave"), ("0 3", "all aboard")],
)
def test_a_landa_comes_down_by_the_artillery_die(dice, said):
    """Orks 14."""
    table = between([model("Landa", 1, "landas", "deep strike")], [TROOPS], "movement")
    assert said in table.do("reserve a1", f"arrive a1 dice {dice}")


def test_a_chaos_tail_adds_two_and_a_khornate_one_only_until_it_fires():
    """Chaos 24."""
    assert stance(fighting(warlord("chaos tail"), TANKS)).bonus == 16
    table = between([warlord(line="Tail: 1d 5+ (-2), Tail Blade")], [TANKS], "first-fire")
    assert stance(table).bonus == 16
    table.do("volley a1 at b1 dice 1")
    assert stance(table).bonus == 14


def test_an_energy_whip_hits_on_four_at_minus_one():
    """Chaos 24."""
    table = fighting(warlord("chaos energy whip"), TANKS)
    table.do("strike a1 b1.1 dice 3", "strike a1 b1.2 dice 4 4", "strike a1 b1.3 dice 4 3")
    assert [table[f"b1.{each}"][1] for each in "123"] == ["standing", "standing", "destroyed"]


def front_saves(titan):
    table = between([model("Stand", weapons=GUN)], [titan], "first-fire")
    aim = shot(table, "b1 by a1 aim head").aim
    saves = {each.part: aim.save_at(each).need.number for _, each in grids.squares(aim.grid)}
    return saves, table.game.models["b1.1"]


@pytest.mark.parametrize(
    "head", ["weapon head", "close combat head", "command head", "corvus assault head"]
)
def test_a_fitted_head_saves_one_worse(head):
    """Mechanicus 12."""
    (plain, _), (fitted, _) = front_saves(warlord()), front_saves(warlord(head))
    assert fitted == plain | {"head": plain["head"] + 1}


def test_the_part_with_a_fire_control_center_saves_on_three():
    """Mechanicus 9."""
    (plain, _), (fitted, titan) = (front_saves(warlord(*e)) for e in ([], ["fire control center"]))
    ((_, (part,)),) = fittings.carried(titan.template, titan.profile)
    assert plain[part] < 3
    assert fitted == plain | {part: 3}


def test_a_magnum_loads_for_a_turn_whichever_shell_it_has_fired():
    """Orks 18."""
    lines = "Magnum (Klanger): 1d 3+, Slow Loading", "Magnum (Banger): 8BP 3+, Slow Loading"
    gargant = replace(warlord(), weapons=tuple(read_weapons(each)[0] for each in lines))
    for turns, is_early in ((1, True), (2, False)):
        table = between([gargant], [TANKS], "first-fire")
        table.do("shoot b1 by a1 weapon 1 dice 1", *("goto end", "next") * turns, "goto first-fire")
        assert ("every other turn" in table.do("shoot b1 by a1 weapon 2 dice 1")) is is_early


@pytest.mark.parametrize(
    ("target", "words", "hit"),
    [(TROOPS, "", 5), (TROOPS, "snap", 6), (model("Plane", type="flyer"), "snap", 5)],
)
def test_a_zoanthrope_is_anti_aircraft_only_where_that_helps(target, words, hit):
    """Tyranids 8."""
    table = between([model("Zoanthrope", 1, "warp blast", "anti-aircraft")], [target], "first-fire")
    assert shot(table, f"b1 by a1 weapon 1 {words}").to_hit.number == hit


def test_a_human_bomb_dies_as_it_goes_off():
    """Militaris 9."""
    table = between([armed("Bomb: 6BP 4+, Bomb Harness", 3)], [TROOPS], "first-fire")
    table.do("volley a1 firing 1 at b1 dice 1")
    assert [table[f"a1.{each}"][1] for each in "12"] == ["destroyed", "standing"]


def test_a_rams_charge_from_below_halves_its_opponents_caf():
    """Squats 10."""
    table = fighting(model("Ram", 1, "squat rams", type="vehicle"), replace(TANKS, caf=6))
    assert stance(table, "with from-below", place=1).bonus == 3


@pytest.mark.parametrize(("order", "hit"), [("first-fire", 4), ("advance", 5), ("charge", 5)])
def test_zutiks_aircraft_are_harder_to_hit_on_the_move(order, hit):
    """Squats 6."""
    table = between([model("Stand", weapons=GUN)], [model("Copter", 1, "elusive")])
    table.do(f"order b1 {order}")
    assert shot(table, "b1 by a1").to_hit.number == hit


@pytest.mark.parametrize(
    ("rule", "save"), [("", 4), (", Physical Psychic Attack", NEVER), (", Shokk Attack", NEVER)]
)
def test_a_displacement_field_stops_nothing_that_comes_through_the_warp(rule, save):
    """Slann 4."""
    mech = model("Mech", 1, "displacement field", type="walker")
    table = between([armed(f"Gun: 1d 4+{rule}")], [mech], "first-fire")
    assert shot(table, "b1 by a1").field.number == save


@pytest.mark.parametrize(("own", "save"), [(None, NEVER), (5, 5)])
def test_only_a_models_own_psychic_save_keeps_it_out_of_a_vortex(own, save):
    """Mechanicus 11."""
    vortex = armed("Missile: template auto hit (0), ethereal, Ignores Shields, Vortex")
    target = model("Tank", type="vehicle", save=Save(1), psychic_save=own)
    assert shot(between([vortex], [target], "first-fire"), "b1 by a1").to_save.number == save


@pytest.mark.parametrize(("ally", "vp"), [("", 2), ("chaos", 0)])
def test_the_night_lords_gain_two_vp_for_each_detachment_wiped_out(ally, vp):
    """Chaos 18. It is paid once, however many centuries they have."""
    reward = Rule("Night Lords Chaos Reward : Fearsome Reputation")
    century = card(model("Marine", 5), rules=(reward,), ally=ally)
    table = between([century, century], [card(model("Stand"), vp=0), TROOPS], "first-fire")
    table.do("wound b1", "goto end", "next", "goto end", "next")
    assert table.game.sides[0].score == vp
