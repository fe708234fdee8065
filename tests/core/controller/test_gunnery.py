"""Weapons that fire by a rule of their own. The expected values are the books', or Gold's."""

import re
from fractions import Fraction

import pytest

from core.army.model import Card, Rule, Save
from core.controller.dice import AnswerWanted
from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.errors import Refused
from core.game.events import Settings, Setup
from core.notation.weapon_text import read_weapon, read_weapons, weapon_text
from core.odds import whole_volley
from core.odds.forecast import forecast, read_question
from core.rules.chances import finish
from core.rules.special import rows
from tests.support import Table, between, model

TROOPS = model("Troops", 5)
TANKS = model("Tanks", 3, type="vehicle", save=Save(3))
BEAST = model("Beast", type="superheavy", wounds=9)
WARLORD = model("Warlord Titan", type="titan", caf=14)
SHIELDED = model("Warlord Titan", type="titan", void_shields=3)


def armed(line, count=1, *abilities, name="Firer", **fields):
    return model(name, count, *abilities, weapons=read_weapons(line), **fields)


def facing(firer, *targets, factions=("", "")):
    return between([firer], list(targets), "first-fire", factions)


def dead(table, card="b1"):
    return sum(each.condition.destroyed for each in table.game.cards[card].models)


def condition(table, key="b1.1"):
    return table.game.models[key].condition


def odds(table, question):
    return finish(forecast(table.game, read_question(question))).data


def chance(table, question):
    return Fraction(odds(table, question)["destroyed_exact"])


def test_a_line_names_its_rule_and_is_written_back_with_it():
    weapon = read_weapon("Pulsar: 1d 2+ (-2), d3 hits, Ignores Cover")
    assert (weapon.rules, weapon.notes) == ((Rule("D3 Hits"),), "")
    assert read_weapon(weapon_text(weapon)) == weapon


def test_each_of_a_pulsars_hits_is_d3_hits():
    table = facing(armed("Pulsar: 1d 2+ (-2), D3 Hits"), BEAST, TANKS)
    # A tank saves on 5+, so it lives through one, two or three hits with 1/3, 1/9 or 1/27.
    assert chance(table, "b2 by a1") == Fraction(5, 6) * (1 - Fraction(13, 81))
    assert odds(table, "b1 by a1")["expected_markers"] == pytest.approx(5 / 3)
    table.do("volley a1 at b1 dice 2 3")
    assert condition(table).markers == 3


@pytest.mark.parametrize(
    ("dice", "down", "lands"), [("2 2", 1, False), ("2 3 3", 2, False), ("2 3 4", 3, True)]
)
def test_the_hellfury_takes_a_second_shield_on_3_and_a_third_on_4(dice, down, lands):
    table = facing(armed("Hellfury: 1d 2+ (-6), Overloads Shields"), SHIELDED)
    table.do(f"volley a1 at b1 dice {dice}")
    assert (condition(table).shields_down, bool(table.game.models["b1.1"].notes)) == (down, lands)


def test_the_odds_follow_the_hellfury_through_its_shields():
    target = model("Tank", type="vehicle", void_shields=3)
    table = facing(armed("Hellfury: 1d 2+ (-6), Overloads Shields"), target)
    assert chance(table, "b1 by a1") == Fraction(5, 6) * Fraction(4, 6) * Fraction(3, 6)


def test_a_bio_shock_rolls_its_reach_and_then_asks_who_is_there():
    table = facing(armed("Shock: template 3+ (-D6), Bio-Shock"), TANKS)
    table.refuses("volley a1 at b1 dice 2", "it goes 20 cm.*beneath it.*'answer N', from 0 to 3")
    table.refuses("volley a1 at b1 dice 2 answer 4", "from 0 to 3, and not 4")
    table.do("volley a1 at b1 answer 2 dice 2 3 3 4 5")
    assert dead(table) == 1


def test_cover_lessens_a_bio_shocks_tsm():
    table = facing(armed("Shock: template 3+ (-3), Bio-Shock"), TANKS)
    table.do("volley a1 at b1 count 2 cover dice 4 4 4 5")
    assert dead(table) == 1


def test_the_programs_dice_are_the_same_once_a_question_is_answered():
    table = facing(armed("Shock: template 3+ (-D6), Bio-Shock"), TANKS)
    with pytest.raises(AnswerWanted) as wanted:
        table.do("volley a1 at b1")
    reach = wanted.value.so_far.partition("it goes")[2].partition("cm")[0]
    assert f"it goes{reach}cm" in table.do("volley a1 at b1 answer 0")
    assert table.game.ticked("fired", "a1/1")


def test_an_answer_to_no_question_is_refused():
    facing(armed("Gun: 1d 4+"), TROOPS).refuses("volley a1 at b1 answer 2", "no question is left")


@pytest.mark.parametrize(("templates", "need"), [(1, 2), (2, 4), (3, 5)])
def test_spore_bombs_share_twelve_points(templates, need):
    table = facing(armed("Spores: 12BP 2+, Spore Bombs"), TROOPS)
    table.do(f"volley a1 at b1 count 2 answer {templates} dice {need} {need - 1}")
    assert dead(table) == 1


def test_bile_splatters_only_after_a_hit():
    table = facing(armed("Bile: 1d 3+ (-3), Bile Splatter"), TROOPS, TANKS)
    assert "splash" not in table.do("volley a1 at b1 dice 2")
    table.do("volley a1 at b1 answer 2 dice 3 5 4")
    assert dead(table) == 2
    table.do("volley a1 weapon bile at b2 splash count 2 dice 5 5 2 3")
    assert dead(table, "b2") == 1
    assert "the splash of Bile" in odds(table, "b2 by a1")["not_applied"]
    assert whole_volley.in_brief(
        finish(whole_volley.toll(table.game, parse("volley a1 at b2")))
    ).endswith("or more")


def test_a_cluster_buster_has_six_more_dice_at_a_superheavy_though_it_misses():
    table = facing(armed("Buster: 1d 4+ (-2), Cluster Guns"), BEAST)
    table.do("volley a1 at b1 dice 1 4 4 4 3 3 3")
    assert condition(table).markers == 3


@pytest.mark.parametrize(("face", "markers"), [(1, 1), (4, 4), (6, 1)])
def test_a_pulsa_rokkit_hits_as_often_as_its_die_shows(face, markers):
    table = facing(armed("Rokkit: template auto hit (-2), Pulsa Rokkits", 3), BEAST)
    assert "flies 80 cm" in table.do(f"volley a1 at b1 answer 1 dice {face} 6 5")
    assert condition(table).markers == markers


def test_the_odds_weigh_every_face_of_a_pulsa_rokkit():
    table = facing(armed("Rokkit: template auto hit (-2), Pulsa Rokkits"), BEAST)
    assert odds(table, "b1 by a1")["expected_markers"] == pytest.approx(16 / 6)


@pytest.mark.parametrize(
    ("words", "killed"),
    [
        ("dice 5 3 3", 1),
        ("dice 5 3 4 6 5 5 5", 1),
        ("dice 5 3 4 5 5 5 5", 0),
        ("answer 0 dice 4 3 3 12", 0),
        ("answer 1 dice 4 3 3 12 6 6 1 1", 1),
    ],
)
def test_a_shokk_attack_gun_slays_on_a_double_and_else_fights(words, killed):
    table = facing(armed("Shokk: 1d auto hit, Shokk Attack"), TANKS)
    table.do(f"volley a1 at b1 {words}")
    assert dead(table) == killed


def test_a_shokk_attacks_double_is_aimed_where_its_player_says():
    table = facing(armed("Shokk: 1d auto hit, Shokk Attack"), WARLORD)
    table.do("volley a1 at b1 aim head dice 6 3 3 3 3 1")
    assert [each.part for each in condition(table).hits] == ["head"]


def test_the_odds_of_a_shokk_attack_gun():
    table = facing(armed("Shokk: 1d auto hit, Shokk Attack"), TANKS)
    wins = Fraction(575, 1296)
    assert chance(table, "b1 by a1") == Fraction(1, 3) * (Fraction(1, 6) + Fraction(5, 6) * wins)


def test_a_web_destroys_on_half_the_dice_but_spares_shields_and_the_best_armour():
    heavy = model("Heavy", type="superheavy", save=Save(1))
    table = facing(armed("Web: template auto hit, Doomweb"), TANKS, heavy, SHIELDED)
    assert [chance(table, f"{each} by a1") for each in ("b1", "b2", "b3")] == [Fraction(1, 2), 0, 0]
    table.do("volley a1 at b1 count 2 dice 3 4")
    assert dead(table) == 1
    assert "does nothing" in table.do("volley a1 at b3 count 1")


def test_a_warp_wave_takes_a_shield_with_no_tsm_or_hits_a_leg():
    table = facing(armed("Wave: template 4+ (0), Warp Wave"), SHIELDED, WARLORD)
    table.do("volley a1 at b1 count 1")
    assert condition(table).shields_down == 1
    assert "leg" in table.do("volley a1 at b2 count 1 dice 1 1")


def test_distortion_has_no_save_and_adds_three_on_a_template():
    table = facing(armed("D: template auto hit, Penetrating +3, Distortion"), TANKS, WARLORD)
    table.do("volley a1 at b1 count 3")
    assert dead(table) == 3
    table.do("volley a1 at b2 count 1")
    assert "D6 +3" in table.do("locate b2 at head dice 3 3 1")


@pytest.mark.parametrize(
    ("dice", "killed"), [("5 1 1 3", 0), ("5 5 1 3", 1), ("5 5 5 5", 0), ("4 4 4", 0)]
)
def test_vibro_cannon_make_one_hit_whose_tsm_grows(dice, killed):
    table = facing(armed("Vibro: 1d 5+, Vibration", 3), TANKS)
    assert chance(table, "b1 by a1") == Fraction(12 * 2 + 6 * 3 + 4, 27 * 6)
    table.do(f"volley a1 at b1 dice {dice}")
    assert dead(table) == killed


def test_a_gauss_flayers_six_has_a_tsm():
    table = facing(armed("Flayer: 1d 5+, Gauss Flayers", 2), TANKS)
    assert chance(table, "b1 by a1 firing 1") == Fraction(2 + 3, 36)
    table.do("volley a1 at b1 dice 5 6 3 3")
    assert [condition(table, key).destroyed for key in ("b1.1", "b1.2")] == [False, True]


def test_kustom_shootas_ask_for_the_distance_and_a_misfire_kills():
    table = facing(armed("Shootas: 1d auto hit (-1), Kustom Shootas", 3), TROOPS)
    with pytest.raises(Refused, match="not counted"):
        odds(table, "b1 by a1")
    table.do("volley a1 at b1 answer 45 dice 4 6 0")
    assert (dead(table), dead(table, "a1")) == (1, 1)


def test_a_traktor_kannon_holds_what_it_does_not_squash():
    table = facing(armed("Traktor: 1d 5+ (-1), Traktor Beam", 2), TANKS)
    table.do("volley a1 at b1 dice 5 5 1 1 6 5")
    assert (dead(table), [each.name for each in table.game.lasting["b1.2"]]) == (
        1,
        ["Traktor Beam"],
    )


def test_a_hop_splat_bounces_twice():
    table = facing(armed("Hop: 1BP 6+ (-1), Hop-Splat"), TROOPS)
    table.do("volley a1 at b1 answer 0 2 dice 6 5 5 6 1")
    assert dead(table) == 2


def test_silent_death_goes_on_until_it_misses():
    table = facing(armed("Blade: 1d 4+, Silent Death"), TROOPS)
    table.do("volley a1 at b1 answer 4 dice 4 4 3")
    assert dead(table) == 2


def test_a_trident_that_wins_its_tug_gives_the_worst_result():
    table = facing(armed("Trident: 1d 3+, Ignores Shields, Trident", caf=12), WARLORD, TROOPS)
    assert "does nothing" in table.do("volley a1 at b2")
    assert "no damage" in table.do("volley a1 at b1 aim head dice 3 3 3 3 3 3 3")
    table.do("volley a1 at b1 aim head dice 3 3 3 6 6 1 1")
    assert dead(table) == 1


def test_a_gun_with_bands_of_range_asks_and_fires_once():
    lance = "Lance (short): 0-25cm, 1d 2+ (-5), Lance (long): 26-50cm, 1d 3+ (-4)"
    table = facing(armed(lance), BEAST)
    assert "hit 3+" in table.do("volley a1 at b1 answer 30 dice 3")
    assert "hit 2+" in table.do("volley a1 at b1 cm 25 dice 3")


def test_only_one_mode_of_a_gun_fires_unasked():
    table = facing(armed("Gun (Slow): 1d 2+, Gun (Fast): 3d 5+, Gun (left arm): 1d 6+"), BEAST)
    table.do("volley a1 at b1 dice 2 6")
    assert condition(table).markers == 2


def test_flyers_do_not_pool_their_barrages():
    table = facing(armed("Bombs: 4BP", 3, "flyer"), BEAST)
    assert "hit 5+" in table.do("shoot b1 by a1 dice 5 5 4")
    table.do("volley a1 at b1 dice 5 4 4")
    assert condition(table).markers == 3


def test_a_blastgun_regains_one_die_in_a_turn():
    table = facing(armed("Blastgun: 2d 3+ (-4), Plasma Reserve"), BEAST)
    table.do("volley a1 at b1 dice 3 3", "goto end", "next", "goto first-fire")
    table.do("volley a1 at b1 dice 3")
    assert condition(table).markers == 3


def test_a_nova_cannon_shares_its_plasma_between_its_modes():
    nova = "Nova (Pulse): 1d 4+ (-1), Nova Pulse; Nova (Maximal): 1d 4+ (-1), Nova Maximal"
    table = facing(armed(nova), BEAST, TANKS)
    table.do("volley a1 at b1 answer 2 dice 2 4 4")
    table.refuses("volley a1 weapon 2 at b2 answer 4", "from 1 to 3")
    assert "hit 2+" in table.do("volley a1 weapon 2 at b2 answer 3 dice 2 5")
    assert dead(table, "b2") == 1


def test_an_imperators_plasma_sets_its_dice():
    gun = "Annihilator: 3d 3+ (-6), Annihilator Red"
    table = facing(armed(gun, name="Imperator Titan", type="titan"), BEAST)
    table.do("set a1.1 plasma 5")
    table.refuses("volley a1 at b1 answer 3", "from 1 to 2")
    assert "1 plasma left" in table.do("volley a1 at b1 answer 2 dice 3 3 3 3 3 3")


def test_a_mega_gargants_krew_and_hull_set_its_dice():
    guns = "Tower: 1d 5+, Krew Powered; Turrets: 5d 5+, Hull Turrets; Gun Decks: 8d 4+, Gun Decks"
    table = facing(armed(guns, name="Mega Gargant", type="titan"), BEAST)
    table.do("set a1.1 krew 2", "set a1.1 hull 4")
    table.do("volley a1 at b1 answer 3 dice 5 5 5 4 4")
    assert condition(table).markers == 5


def test_a_praetorian_loses_the_dice_that_its_damage_takes():
    guns = "Battlecannons: 4d 5+"
    colossus = armed(guns, 1, "point defence 8", name="Colossus", type="praetorian")
    table = facing(colossus, BEAST, factions=("Squats", ""))
    table.do("wound a1 at right battlecannons side result 4", "volley a1 at b1 dice 5 5")
    table.do("wound a1 at hull result 1")
    table.do("volley a1 weapon point at b1 dice 6 6 6 6 6 6 6")
    assert condition(table).markers == 9


def test_a_markerlight_helps_neither_kroot_nor_a_template():
    gun = "Rifle: 1d 5+"
    firers = [
        model("Scout", 1, "markerlights"),
        armed(gun),
        armed(gun, name="Kroot"),
        armed("Bomb: 6BP 4+"),
    ]
    table = between(firers, [BEAST], "first-fire")
    table.do("volley a1 weapon marker at b1 dice 3")
    assert "hit 4+" in table.do("volley a2 at b1 dice 1")
    assert "hit 5+" in table.do("volley a3 at b1 marked dice 1")
    assert "hit 4+" in table.do("volley a4 at b1 dice 1")


def test_an_off_board_barrage_fires_once_with_its_own_numbers_and_pays():
    barrage = Card("Barrage", vp=2, pays="used", rules=(Rule("Heavy Orbital Barrage"),))
    table = between([barrage, TROOPS], [TANKS], "first-fire")
    table.do("call a1 dice 3 5", "volley a1 at b1 count 3 dice 2 2 1 4 5")
    assert (dead(table), table.score[1]) == (1, 2)
    table.refuses("volley a1 at b1", "fired already")


def test_a_callidus_fights_at_six():
    assassin = Card("Assassin", vp=1, pays="used", rules=(Rule("Callidus Assasin"),))
    table = between([assassin, TROOPS], [TROOPS], "first-fire")
    table.do("volley a1 at b1 dice 1 1 3 4")
    assert (dead(table), table.game.cards["a1"].used) == (1, True)


@pytest.mark.parametrize(
    ("dice", "words"), [("4 4", "worst result"), ("3 4 1", "head table"), ("2 4", "no damage")]
)
def test_a_grab_at_plus_one(dice, words):
    table = between(
        [model("Titan", 1, "power fist", type="titan", caf=20)], [WARLORD], "close-combat"
    )
    table.do("fight a1 b1 totals 12 2")
    assert words in table.do(f"locate b1 at head answer 1 dice {dice}")


def test_a_gun_that_has_fired_adds_no_die_in_a_fight():
    table = facing(armed("Fist: 2d 4+, Ripper Fist", type="titan"), WARLORD)
    table.do("goto close-combat")
    table.refuses("fight a1 b1 dice 1", "3D6")
    table.do("undo", "volley a1 at b1 dice 1 1", "goto close-combat")
    assert "tie" in table.do("fight a1 b1 mods 14 0 dice 1 1 1 1")


def test_a_laser_burners_hits_are_located_one_by_one():
    table = between(
        [model("Titan", 1, "laser burner", type="titan", caf=20)], [WARLORD], "close-combat"
    )
    table.do("fight a1 b1 totals 12 2 dice 3", "locate b1 at left leg dice 1")
    assert table.game.models["b1.1"].notes[0].waiting.count == 2


@pytest.mark.parametrize(
    "name", [row.name for row in rows.every() if row.gunnery and " - " not in row.name]
)
def test_any_weapon_can_have_any_rule_and_fires_by_it(name):
    firer = armed(f"Gun: 2BP 4+ (-1), {name}", 2)
    assert firer.weapons[0].rules == (Rule(name),)
    table, command = facing(firer, TANKS), "volley a1 weapon gun at b1"
    while not table.game.ticked("fired", "a1/1"):
        try:
            table.do(command)
        except AnswerWanted as wanted:
            command += f" answer {wanted.ask.sayable[-1]}"


def test_barrages_that_may_combine_are_pooled():
    table = facing(armed("Spines: 2BP 6+, Combines Barrages", 3), TROOPS)
    assert "hit 4+" in table.do("volley a1 at b1 dice 4")


def test_a_weapon_in_the_head_costs_it_a_point_of_armour():
    weak = model("Warlord Titan", 1, "weapon head", type="titan")
    table = facing(armed("Gun: 1d 2+ (-1)"), WARLORD, weak)
    assert "head save 2+" in table.do("volley a1 at b1 aim head dice 2 3 3 6")
    assert "head save 3+" in table.do("volley a1 at b2 aim head dice 2 3 3 6")


def test_a_bio_shock_that_is_carried_has_no_reach():
    table = facing(armed("Shock: template 3+ (-3), Bio-Shock"), TROOPS)
    assert "it goes" not in table.do("volley a1 at b1 dice 3")


def test_with_no_seed_the_refusal_carries_the_dice_to_the_next_process():
    armies = facing(armed("Shock: template 3+ (-D6), Bio-Shock"), TANKS).history.setup.armies
    table = Table(of=Setup(armies, Settings(), None))
    table.do("goto first-fire")
    with pytest.raises(Refused) as refusal:
        table.do("volley a1 at b1")
    face = int(re.search(r"'rolled (\d) answer N'", str(refusal.value))[1])
    elsewhere = PhaseController(table.history, seed=99)
    entry = elsewhere.send(parse(f"volley a1 at b1 rolled {face} answer 3"))
    assert f"it goes {face}0 cm" in " ".join(entry.log)
