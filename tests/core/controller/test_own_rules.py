"""Rules of one model, card or force, each with the numbers of its book or its catalogue."""

from fractions import Fraction

import pytest

from core.army.model import Army, Rule, Save, Weapon
from core.controller import machine
from core.controller.combat.assault import plan_fight
from core.controller.grammar import parse
from core.controller.shooting.plan import plan_volley
from core.game.events import Settings, Setup
from core.odds import exact
from core.rules import shooting
from core.rules.chances import finish
from tests.support import Table, between, card, model

FOE = [model("Foe", 9, morale=4, weapons=(Weapon("Gun", hit=4),))]


def shields(table, key):
    own = table.game.models[key]
    return shooting.shields_up(own.profile, own.condition)


def dead(table, key):
    return table.game.models[key].condition.destroyed


def chance_to_kill(table, command):
    volley = plan_volley(table.game, parse(command))
    return finish(exact.volley_odds(volley, table.game.options)).first.destroyed


def fight_odds(table, command):
    return finish(exact.fight_odds(*plan_fight(table.game, parse(command)), table.game.options))


def force(rule, *cards, faction="", phase="orders"):
    own = Army("A", faction, cards, rules=(Rule(rule),))
    table = Table(of=Setup((own, Army("B", cards=(card(*FOE),))), Settings(), 1))
    if phase != "orders":
        table.do(f"goto {phase}")
    return table


def test_living_metal_stops_every_hit_and_loses_a_point_to_a_die_within_the_tsm():
    table = between([model("Monolith", 1, "living metal 2", type="vehicle")], FOE, "first-fire")
    assert chance_to_kill(table, "shoot a1 hits 3 tsm -2") == Fraction(1, 9)
    table.do("shoot a1 hits 3 tsm 0", "shoot a1 hits 2 tsm -2 dice 3 2")
    assert (shields(table, "a1.1"), dead(table, "a1.1")) == (1, False)
    table.do("shoot a1 hits 1 ethereal")
    assert dead(table, "a1.1")


def test_penetrating_adds_nothing_against_reinforced_necrodermis():
    hull = model("Hull", 1, "reinforced necrodermis", type="superheavy")
    assert chance_to_kill(between([hull], FOE, "first-fire"), "shoot a1 hits 1 pen 3") == 0.5


def test_a_kustom_force_field_never_falls_to_fire_and_overloads_on_10():
    gargant = model("Gargant", 1, "kustom force field", type="titan", template="mekboy-gargant")
    table = between([gargant], FOE, "first-fire")
    table.do("shoot a1 hits 2 tsm -4 dice 5 5")
    assert shields(table, "a1.1") == 1
    assert "'cast a1.1 overload'" in table.do("goto end")
    table.do("cast a1 overload dice 6", "next", "goto end", "cast a1 overload dice 5 5 1")
    assert shields(table, "a1.1") == 0
    assert [each.part for each in table.game.models["a1.1"].condition.hits] == ["force field"]


@pytest.mark.parametrize(
    ("dice", "falls"), [("3", False), ("4 3", False), ("5 2", True), ("6", True)]
)
def test_an_overlord_rolls_for_each_hit(dice, falls):
    airship = model("Overlord", 1, "overlord hits", type="floater", save=Save(1))
    table = between([airship], FOE, "first-fire")
    assert chance_to_kill(table, "shoot a1 hits 1 tsm -2") == Fraction(1, 6) + Fraction(1, 9)
    table.do(f"shoot a1 hits 1 tsm -2 dice {dice}")
    assert (dead(table, "a1.1"), bool(table.game.blasts)) == (falls, falls)


def train():
    def part(name, own):
        return model(name, 1, "train shields", type="vehicle", void_shields=own)

    cards = card(part("Land Train", 2), part("Land Train Bomb Battlecar", 1))
    return between([cards, part("Land Train Fireshield Battlecar", 3)], FOE, "first-fire")


def test_a_train_shares_its_shields_and_its_engine_rolls_for_them():
    table = train()
    table.do("shoot a1.2 hits 3 tsm -1", "shoot a2 hits 2 tsm -1", "goto end")
    assert [shields(table, key) for key in ("a1.1", "a1.2", "a2.1")] == [1, 1, 1]
    assert [e.subject for e in machine.checklist(table.game) if e.verb == "shields"] == ["a1.1"]
    table.do("shields dice 6 6 1 1 1")
    assert shields(table, "a2.1") == 3


def test_a_car_that_is_lost_or_cut_off_takes_its_shields_away():
    table = train()
    table.do("cast a2 uncouple")
    assert (shields(table, "a1.1"), shields(table, "a2.1")) == (3, 0)
    table.do("lift a2", "wound a1.2")
    assert (shields(table, "a1.1"), shields(table, "a2.1")) == (5, 5)


def test_a_closed_battlecar_saves_on_1():
    car = model("Car", 1, "battlecar hatches", type="vehicle", save=Save(3))
    table = between([car], FOE, "first-fire")
    table.do("cast a1 surface dice 1")
    assert chance_to_kill(table, "shoot a1 hits 1 tsm -1") == Fraction(1, 6)
    table.do("cast a1 open")
    assert chance_to_kill(table, "shoot a1 hits 1 tsm -1") == Fraction(1, 2)


def test_dampeners_save_on_2_behind_shields_and_on_4_without():
    titan = model("Psi", 1, "psychic dampeners", type="vehicle", void_shields=1)
    table = between([titan], FOE, "first-fire")
    assert chance_to_kill(table, "shoot a1 hits 1 ethereal") == Fraction(1, 6)
    table.do("shoot a1 hits 1 tsm -1")
    assert chance_to_kill(table, "shoot a1 hits 1 ethereal") == Fraction(1, 2)


def test_a_mekboys_1_blows_the_vehicle_up():
    mek = model("Mekboy", 1, "mechanic", "botched repairs")
    table = between([model("Wagon", 2, type="vehicle"), mek], FOE, "first-fire")
    table.do("wound a1.1 mechanic dice 2")
    assert not table.game.blasts
    table.do("wound a1.2 mechanic dice 1")
    assert list(table.game.blasts) == ["a1.2"]


def test_grotsniks_1_costs_another_stand_unless_another_medic_may_have_rolled_it():
    for others, lost in (([], 2), ([model("Doc", 1, "medic")], 1)):
        table = between([model("Boyz", 5), model("Grotsnik", 1, "erratic surgery"), *others], FOE)
        table.do("wound a1.1 medic dice 1")
        assert table.game.cards["a1"].lost == lost


def test_madboyz_roll_for_their_order_and_on_their_chart():
    table = between([model("Mad Mob", 4, "madboyz", caf=1)], FOE)
    assert "'cast a1.1 random order'" in table.do("next")
    assert "goes on Advance" in table.do("cast a1 random dice 4")
    assert "mad chart" in table.do("morale a1")
    table.do("cast a1 mad dice 5 5", "goto close-combat")
    assert "CAF +8" in table.do("fight a1 b1 dice 1 1 1 1")
    table.do("cast a1 mad dice 5 6")
    assert "CAF +1 = 9" in table.do("fight a1 b1 dice 2 2 1 1")
    table.do("cast a1 mad dice 1 1")
    assert table.game.cards["a1"].wiped_out


def test_each_minder_adds_1_to_the_test():
    weirdboy = card(model("Weirdboy", morale=4), model("Minderz", 2, "minderz", morale=4))
    assert "Fall Back" not in between([weirdboy], FOE).do("morale a1 dice 2")


def test_an_enemy_that_fails_against_daemonettes_rolls_no_dice():
    table = between([model("Daemonettes", 2, "allure")], FOE, "close-combat")
    table.do("face b1 a1 dice 3")
    assert "CAF alone (entranced)" in table.do("fight a1 b1 dice 1 1")


def test_plaguebearers_send_back_those_who_fail_and_weaken_those_who_pass():
    for die, words, not_these in (("4", "the rot -1", "Fall Back"), ("3", "Fall Back -2", "rot")):
        table = between([model("Plaguebearers", 2, "rot")], FOE, "close-combat")
        table.do(f"face b1 a1 dice {die}")
        log = table.do("fight a1 b1 dice 6 6 1 1")
        assert words in log and not_these not in log


def test_even_the_winner_must_pass_a_test_against_a_fiends_musk():
    table = between([model("Fiend", 1, "musk")], FOE, "close-combat")
    odds = fight_odds(table, "fight a1 b1")
    assert odds.outlooks[1].destroyed == odds.win + (1 - odds.win) / 2
    table.do("fight a1 b1 dice 1 1 6 6 3")
    assert dead(table, "a1.1") and dead(table, "b1.1")


def test_a_slain_juggernaut_still_fights_once():
    table = between([model("Jugger", 2, "completes close combat if slain")], FOE, "close-combat")
    table.do("wound a1.1", "fight a1.1 b1 dice 6 6 1 1")
    assert dead(table, "a1.1") and dead(table, "b1.1")
    table.refuses("fight a1.1 b1 dice 6 6 1 1", "already destroyed")


def test_kroxigors_have_2_more_against_daemons():
    table = between(
        [model("Kroxigor", 2, "daemon bane")], [model("Imp", 1, "daemonic"), *FOE], "close-combat"
    )
    assert "against daemons +2" in table.do("fight a1 b1 dice 3 3 3 3")
    assert "daemons" not in table.do("fight a1 b2 dice 3 3 3 3")


def test_kroot_with_fast_reflexes_win_ties_until_another_adaptation_is_chosen():
    shaper = model("Kroot Master Shaper", rules=(Rule("Kroot Master Shaper - Adaptions"),))
    table = between([model("Kroot", 3), shaper], FOE, "close-combat")
    table.do("cast a2 fast")
    assert fight_odds(table, "fight a1 b1").win == Fraction(575 + 146, 1296)
    table.do("cast a2 bold")
    assert fight_odds(table, "fight a1 b1").win == Fraction(575, 1296)


def test_holy_rage_lasts_until_an_end_phase_test_is_failed():
    table = between([model("Militia", 4, morale=4), model("Preacher", 1, "holy rage")], FOE)
    table.do("cast a2 holy on a1", "goto close-combat")
    assert "Holy Rage +2" in table.do("fight a1 b1 dice 6 6 1 1")
    table.do("goto end", "escape dice 4", "next", "goto end", "escape dice 3")
    assert table.game.cards["a1"].lost == 1
    assert "Holy Rage" not in table.do("next", "goto close-combat", "fight a1 b1 dice 6 6 1 1")


def test_pariahs_leave_a_morale_of_4_at_best():
    table = between([model("Marines", 3, morale=2)], [model("Pariahs", 1, "soulless")])
    assert "Fall Back" in table.do("morale a1 with soulless dice 3")


def test_a_scarab_counter_is_spent_on_a_repair_only_if_that_works():
    table = between([model("Warriors", 3), model("Swarm", 1, "scarab swarms")], FOE, "first-fire")
    table.do("wound a1.1", "cast a2 repair on a1 dice 3")
    assert dead(table, "a1.1")
    assert "1 Scarab counter left" in table.do("cast a2 repair on a1 dice 4")
    assert not dead(table, "a1.1")
    table.do("cast a2 assault on b1 dice 5")
    assert dead(table, "b1.1")
    table.refuses("cast a2 assault on b1 dice 5", "no Scarab counter left")


def test_infantry_fire_from_the_ports_of_a_capitol_imperialis():
    capitol = model("Capitol", 1, "company transport", "firing ports", type="praetorian")
    table = between([FOE[0], capitol], FOE)
    table.do("embark a1 a2", "order a charge", "goto first-fire")
    assert "may not" not in table.do("volley a1 at b1 dice " + "1 " * 9)


def test_squats_with_eldar_allies_are_worse_at_the_initiative_and_at_tests_near_them():
    squats, rule = card(model("Warriors", 3, morale=2)), "Squats : Eldar Antipathy"
    alone = force(rule, squats, faction="Squats")
    assert "-1" not in alone.do("initiative dice 4 3")
    alone.refuses("morale a1 with antipathy dice 2", "no model gives")
    allied = force(rule, squats, card(model("Guardians"), ally="Eldar"), faction="Squats")
    assert "B has it" in allied.do("initiative dice 3 3")
    assert "Fall Back" in allied.do("morale a1 with antipathy dice 2")


@pytest.mark.parametrize(
    ("rule", "scores"),
    [
        ("Zutik : Poor Endurance", [(1, 3), (1, 3), (1, 8)]),
        ("Zutik : Extra Superheavy & Praetorian VP", [(1, 6)] * 3),
        ("Crimson Suns - Death Before Dishonour", [(1, 5), (1, 7), (1, 9)]),
        ("Iron Hands - Victory Point Bonus", [(2, 3)] * 3),
    ],
)
def test_a_forces_rule_gives_vp_as_the_turn_ends(rule, scores):
    table = force(rule, card(model("Troops", 3)), card(model("Tank", type="superheavy"), vp=3))
    table.do("order a1 fall-back", "wound a2 slay", "wound b1 times 9")
    found = []
    for _ in scores:
        table.do("goto end", "next")
        found.append(table.score)
    assert found == scores


def test_a_squat_flyer_on_first_fire_has_no_penalty_for_snap_fire_at_a_flyer():
    wing = model("Wing", 1, "flyer", weapons=(Weapon("Gun", hit=4),))
    own = Army(
        "A", cards=(card(wing),), rules=(Rule("Squats - Defensive Aerial Fire (Optional Rule)"),)
    )
    table = Table(of=Setup((own, Army("B", cards=(card(wing), card(*FOE)))), Settings(), 1))
    table.do("order a first-fire", "goto movement")
    chances = [
        chance_to_kill(table, f"shoot {key} by a1 snap with aerial-fire") for key in ("b1", "b2")
    ]
    assert chances == [Fraction(1, 2), Fraction(1, 3)]


def test_a_slayer_who_wins_with_two_sixes_does_the_worst_to_a_titan():
    titan = model("Titan", type="praetorian", template="warlord")
    for dice, finish_of_it in (("6 6", "worst"), ("6 5", "")):
        table = between([model("Slayer", 1, "slayers blow")], [titan], "close-combat")
        table.do(f"fight a1 b1 dice {dice} 1 1")
        assert table.game.models["b1.1"].notes[0].waiting.attack.finish == finish_of_it


def test_raven_guard_scouts_add_1_to_the_first_initiative_only():
    table = between([model("Scouts", 2, "careful reconnaissance")], FOE)
    assert "A has it" in table.do("initiative dice 3 3")
    assert "B has it" in table.do("goto end", "next", "initiative dice 3 3")


def test_a_warp_spider_that_jumps_far_is_lost_on_a_1():
    table = between([model("Spiders", 3, rules=(Rule("Warp Jumps"),))], FOE, "movement")
    table.do("cast a1 long on a1 dice 2 1 6")
    assert [dead(table, f"a1.{number}") for number in (1, 2, 3)] == [False, True, False]


def test_shield_drones_better_a_save_by_one_for_each_card():
    drones = card(name="Shield Drones", rules=(Rule("Shield Drones"),))
    table = between([model("Suits", 2, save=Save(4)), model("Kroot", 2), drones], FOE, "first-fire")
    shots = "a1 with shield-drones", "a2 with shield-drones", "a2 with two-shield-drones"
    chances = [chance_to_kill(table, f"shoot {each} hits 1") for each in shots]
    assert chances == [Fraction(2, 6), Fraction(5, 6), Fraction(4, 6)]


def test_horrors_split_and_break_only_when_their_number_has_fallen():
    table = between([card(model("Horrors", 5, "splits in two"), break_point=3)], FOE, "first-fire")
    assert "joined by 6 Blue Horrors a2" in table.do("wound a1 times 3")
    table.do("wound a2 times 4", "wound a1.4 ethereal")
    assert (len(table.game.sides[0].cards), table.score) == (2, (0, 0))
    table.do("wound a2")
    assert table.score == (0, 1)


def test_a_closed_battlecar_has_four_dice():
    bolters = (Weapon("Heavy Bolters", 8, hit=5),)
    own = "battlecar hatches", "cannon car guns", "carrier car guns"
    table = between([model("Car", 1, *own, type="vehicle", weapons=bolters)], FOE, "first-fire")

    def dice():
        shots = (parse(f"shoot b1 by a1 weapon {place}") for place in (1, 2))
        return [plan_volley(table.game, each).fire.number for each in shots]

    assert dice() == [8, 6]
    table.do("cast a1 close")
    assert dice() == [4, 4]


@pytest.mark.parametrize(("caster", "dice"), [("Warlock", ""), ("Farseer", " dice 3")])
def test_only_the_greatest_psykers_roll_against_a_resonator(caster, dice):
    table = between([model(caster, 1, "mind blast")], [model("Psi", 1, "psychic resonators"), *FOE])
    assert "it is cancelled" in table.do(f"cast a1 mind on b2 contested{dice}")
