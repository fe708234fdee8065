"""Each power by its book, or by NetEpic Gold's text."""

import pytest
from msgspec.structs import replace

from core.army.model import Save, Weapon
from core.controller.powers.casting import gives_an_order
from core.errors import Refused
from core.odds.forecast import forecast, read_question
from core.rules.special import rows
from tests.core.controller.powers.support import dead, facing, lasting, psyker, troops
from tests.support import between, model
from tests.titans import hierophant, warlord

WARP_FIELD, PULSE = "Dominatrix Power : Warp Field", "Dominatrix Power : Energy Pulse"
LOCK, DOOM = "Psychic Power : Psychic Lock", "Psychic Power : Doom"


def dominatrix():
    return psyker(WARP_FIELD, PULSE, type="superheavy", save=Save(1), wounds=4, regeneration=4)


def chance(table, question):
    working = forecast(table.game, read_question(question))
    while True:
        try:
            next(working)
        except StopIteration as done:
            return done.value.data["destroyed"]


def test_energy_pulse_hits_each_model_under_it_on_4_for_d6_wounds_at_tsm_4():
    table = facing(dominatrix(), model("Beast", 2, save=Save(1), wounds=8))
    table.do("cast psy energy on b1 count 2 dice 4 3 4 5")
    assert (table["b1.1"], table["b1.2"]) == ((5, "standing"), (0, "standing"))
    assert chance(table, "cast psy energy on b1.2") == 0


def test_the_odds_of_a_power_are_those_of_its_dice():
    table = facing(dominatrix(), troops(save=Save(1)))
    assert chance(table, "cast a1 energy on b1") == pytest.approx(1 / 2 * 4 / 6)


def test_warp_field_is_a_fixed_3_against_shots_and_fights_but_not_the_ethereal():
    table = facing(dominatrix())
    table.do("cast a1 warp field", "shoot a1 hits 2 tsm -6 dice 3 2")
    assert table["a1.1"] == (1, "standing")
    assert "no save" in table.do("shoot a1 hits 1 ethereal")
    table.do("next", "lost a1 by 2 dice 3 2")
    assert table["a1.1"] == (3, "standing")


def test_warp_field_lasts_until_the_next_combat_phase_begins():
    table = facing(dominatrix())
    table.do("cast a1 warp", "goto end", "next", "next")
    assert lasting(table) == [("Warp Field", "a1.1")]
    assert "Warp Field ends" in table.do("goto close-combat")
    table.do("undo")
    assert lasting(table) == [("Warp Field", "a1.1")]


@pytest.mark.parametrize(
    "moving", [("next", "activate a1"), ("order a1 charge", "next", "next"), ("lift a1",)]
)
def test_warp_field_vanishes_if_she_moves(moving):
    table = facing(dominatrix())
    table.do("cast a1 warp", "goto end", "next", *moving)
    assert lasting(table) == []


def test_a_second_power_in_a_turn_is_remarked_on_however_the_first_was_used():
    table = facing(model("Librarian", 1, "mind blast", "purge psyker"))
    assert "Core 33" not in table.do("shoot b1 by a1 weapon mind dice 1")
    assert "Core 33" in table.do("cast a1 mind on b1 dice 1")
    assert "Core 33" in table.do("shoot b1 by a1 weapon mind dice 1")
    table.do("goto end", "next", "goto first-fire")
    assert "Core 33" not in table.do("cast a1 mind on b1 dice 4")
    assert dead(table, "b1") == 1


def test_a_power_leaves_its_caster_free_to_fire():
    table = facing(dominatrix())
    table.do("cast a1 energy on b1 dice 1")
    assert not table.game.ticked("fired", "a1/1")


def test_a_locked_model_fights_with_no_dice_until_it_rolls_4():
    table = facing(psyker(LOCK), troops(1, caf=9))
    table.do("cast a1 lock on b1 dice 4")
    assert "may not fire while Psychic Lock" in table.do("shoot a2 by b1 dice 1")
    assert "CAF alone" in table.do("next", "fight a2 b1 dice 1 1")
    table.do("goto end", "escape dice 3")
    table.refuses("escape", "no roll is due")
    table.do("next", "goto end", "escape dice 4")
    assert lasting(table) == []


@pytest.mark.parametrize("ending", ["destroy a1", "cast a1 witch sight"])
def test_a_lock_ends_with_its_warlock_or_his_next_power(ending):
    table = facing(psyker(LOCK, "Psychic Power : Witch Sight"))
    table.do("cast a1 lock on b1 dice 4", ending)
    assert ("Psychic Lock", "b1.1") not in lasting(table)


def test_a_psychic_save_stops_a_lock():
    table = facing(psyker(LOCK), troops(psychic_save=4))
    table.do("cast a1 lock on b1 dice 4 4")
    assert lasting(table) == []


def test_doom_makes_every_shot_hit_on_3_and_halves_caf():
    table = facing(psyker(DOOM), troops(1, caf=6))
    table.do("cast a1 doom on b1")
    assert chance(table, "b1 shots 1 hit 6 cover") == pytest.approx(4 / 6)
    assert "Doom -3" in table.do("next", "fight a2 b1 dice 1 1 1 1")


def test_a_power_that_is_cast_and_also_claimed_counts_once():
    table = facing(model("Farseer", 1, "guide"))
    table.do("cast a1 guide on a2")
    assert "hit 4+" in table.do("shoot b1 by a2 with guide dice 1 1 1 1")


def test_fortune_rerolls_only_the_misses_and_the_odds_agree():
    table = facing(psyker("Psychic Power : Fortune"))
    table.do("cast a1 fortune on a2")
    assert chance(table, "b1 by a2 firing 1") == pytest.approx(1 - (4 / 6) ** 2)
    table.do("shoot b1 by a2 spread 4 dice 5 1 1 6 5 1")
    assert dead(table, "b1") == 3


def test_the_horror_sends_back_those_who_fail_and_leaves_the_fearless():
    brave = model("Brave", 1, "fearless")
    table = facing(psyker("Hive Queen Power : The Horror"), troops(), troops(), brave)
    table.do("cast a1 horror on b1 and b2 and b3 dice 3 4")
    assert table.game.orders == {"b1/1": "fall-back"}


def test_psychic_scream_shuts_down_what_a_psyker_has_cast():
    table = facing(psyker("Hive Queen Power : Psychic Scream"), psyker(DOOM), troops())
    table.refuses("cast a1 scream on b2", "does not affect")
    table.do("cast b1 doom on a2", "cast a1 scream on b1 dice 4")
    assert lasting(table) == [("Stunned", "b1.1")]


def test_embolden_reaches_its_own_detachment_unasked():
    table = facing(model("Adept", 1, "embolden", morale=6))
    table.do("cast a1 embolden on a2")
    assert lasting(table) == [("Embolden", "a1.1"), ("Embolden", "a2")]
    assert "cannot fail" in table.do("morale a2")


def test_fangs_of_fenris_fight_at_plus_5():
    table = facing(psyker("Psychic Power : Fangs Of Fenris"), model("Beast", wounds=4, caf=3))
    table.do("cast a1 fangs on b1 dice 3 3 3 2")
    assert table["b1.1"] == (3, "standing")


def test_a_tie_with_the_daemons_is_death():
    table = facing(psyker("Magi Power : Temptation of Daemons"))
    table.do("cast a1 temptation on b1 count 2 dice 2 2 2 3 3 2 2 2 3 4")
    assert dead(table, "b1") == 1


def test_any_test_that_chaos_causes_fails_on_a_1():
    table = facing(psyker("Magi Power : Promise of Slaanesh"), troops(morale=1), faction="Chaos")
    table.do("cast a1 promise on b1 count 2 dice 1 2")
    assert dead(table, "b1") == 1


def test_nurgles_stench_is_saved_against_with_plus_1_or_on_6():
    table = facing(psyker("Magi Power : Nurgle's Stench"), troops(save=Save(5)), troops())
    table.do("cast a1 stench on b1 count 2 and b2 count 2 dice 3 4 5 6")
    assert (dead(table, "b1"), dead(table, "b2")) == (1, 1)


@pytest.mark.parametrize("command", ["cast a1 mind on b1", "shoot b1 by a1 weapon mind"])
def test_mind_blast_hits_a_titan_on_the_head(command):
    table = facing(model("Librarian", 1, "mind blast"), warlord(void_shields=0))
    table.do(f"{command} dice 4 1")
    assert [each.part for each in table.game.models["b1.1"].condition.hits] == ["head"]


def test_mind_blast_is_one_marker_on_a_bio_titan():
    table = facing(model("Librarian", 1, "mind blast"), hierophant())
    table.do("cast a1 mind on b1 dice 4 1")
    assert table["b1.1"] == (1, "standing")


def test_coercion_shifts_an_order_one_place_if_d6_and_morale_make_6():
    table = facing(psyker("Psychic Power : Coercion"), phase="orders")
    table.do("order b1 charge", "cast a1 coercion on b1 to advance dice 1")
    assert table.game.orders["b1/1"] == "charge"
    table.refuses("cast a1 coercion on b1 to ff dice 2", "one place")
    table.do("cast a1 coercion on b1 to advance dice 2")
    assert table.game.orders["b1/1"] == "advance"


def test_cancellation_must_beat_the_casters_die_with_its_2():
    table = facing(dominatrix(), psyker("Psychic Power : Cancellation"))
    table.refuses("cast a1 warp contested", "no enemy can stop")
    table.do("cast b1 cancel", "cast a1 warp contested dice 2 3")
    assert ("Warp Field", "a1.1") not in lasting(table)
    table.do("cast a1 warp contested dice 1 3")
    assert ("Warp Field", "a1.1") in lasting(table)


def test_near_pariahs_a_power_needs_5():
    table = facing(dominatrix(), model("Pariah", 1, "null field"))
    assert "is cancelled" in table.do("cast a1 warp contested dice 4")
    assert "not cancelled" in table.do("cast a1 warp contested dice 5")


def weirdboy():
    rules = "Weirdboyz : Gaining Power Points", "Weirdboyz Psychic Attacks"
    return replace(psyker(*rules, morale=4), abilities=("unwilling weirdboy",))


@pytest.mark.parametrize(
    ("points", "dice", "hit", "tsm"), [(5, 1, 6, -1), (6, 2, 5, -2), (15, 3, 4, -3), (20, 4, 3, -4)]
)
def test_a_weirdboys_points_set_his_bolt(points, dice, hit, tsm):
    table = facing(weirdboy(), troops(save=Save(1)), phase="end")
    table.do(f"cast a1 soak points {points}")
    assert "must test" in table.do("next")
    table.do("morale passes", "goto first-fire")
    log = table.do(f"cast a1 bolt on b1 dice {' '.join([str(hit)] * dice + ['6'] * dice)}")
    assert f"hit {hit}+" in log and f"TSM {tsm}" in log
    table.refuses("cast a1 bolt on b1", "has no power")


def test_a_weirdboy_overloads_on_a_6_above_20():
    table = facing(weirdboy(), phase="end")
    table.do("cast a1 soak points 20", "cast a1 soak points 1 dice 5")
    assert "within 7cm" in table.do("cast a1 soak points 0 dice 6 3 4")
    assert dead(table, "a1") == 1


def test_a_warp_palace_pays_from_the_turns_artillery_die():
    powers = "Blue Fire of Tzeentch", "Pink Fire of Tzeentch"
    rules = (f"Warp Palace Power : {name}" for name in powers)
    table = facing(psyker("Warp Palace : Generating Power Points", *rules))
    assert "2 power points left" in table.do("cast a1 blue on b1 dice 4 1")
    table.refuses("cast a1 pink on b1", "costs 4 power points")


def test_eldrad_takes_the_artillery_die_as_his_caf_or_is_consumed():
    table = facing(psyker("Psychic Power : Power Of The Warp (Eldrad Ulthran)", caf=2))
    table.do("cast a1 power dice 10", "next")
    assert "CAF +10" in table.do("fight a1 b1 dice 1 1 1 1")
    table.do("cast a1 power dice 0")
    assert dead(table, "a1") == 1


@pytest.mark.parametrize(
    ("command", "because"),
    [
        ("cast a2 warp", "has no power"),
        ("cast a1 fireball", "fireball"),
        ("cast a1 energy", "say whom"),
        ("cast a1 energy on a2", "for an enemy"),
        ("cast a1 energy on b1 count 5", "too many"),
        ("cast a1 warp on b1", "takes no target"),
    ],
)
def test_a_cast_that_makes_no_sense_is_refused(command, because):
    facing(dominatrix()).refuses(command, because)


POWERS = [(row, power) for row in rows.every() for power in row.powers]


def test_no_two_things_that_last_share_a_name():
    for row in rows.every():
        for each in rows.lasting_of(row):
            assert rows.lasting(each.row.name) == each.row, each.row.name


@pytest.mark.parametrize(("row", "power"), POWERS, ids=[power.name for _, power in POWERS])
def test_every_power_can_be_cast_on_something_and_undone(row, power):
    rules = row.name, "Weirdboyz : Gaining Power Points"
    caster = replace(psyker(*rules, morale=4), abilities=("kustom force field", "scarab swarms"))
    others = [
        model("Kroot Terminators", 3, "psyker", morale=5, weapons=(Weapon("Gun", hit=4),)),
        model("Jet", 1, "flyer", type="flyer", save=Save(4), morale=4),
        warlord(void_shields=1),
        model("Tank", type="vehicle"),
    ]
    table = between([caster, *others], others, "first-fire")
    table.do("cast a1 soak points 9", "wound a2")
    words = " to advance" * gives_an_order(power.does) + " points 1" * (
        "soak up power" in power.does
    )
    words += " answer 3" * ("make a scarab" in power.does)
    cast = 0
    for target in ("", *(f" on {key}" for key in ("a2", "b1", "b2", "b3", "b4"))):
        try:
            log = table.do(f'cast a1 "{power.name}"{words}{target}')
        except Refused:
            continue
        assert f"uses {power.name}" in log
        table.do("undo")
        assert lasting(table) == []
        cast += 1
    assert cast


def test_the_rot_kills_on_4_and_spreads_on_5_to_stands_that_roll_in_the_next_turn():
    table = facing(psyker("Nurgle's Rot"))
    table.do("cast a1 rot on b1 dice 4", "goto end", "escape dice 3")
    table.do("cast b1.1 spread on b1.2-3 dice 5 4")
    table.refuses("escape", "no roll is due")
    table.do("next", "goto end", "escape dice 4 4")
    assert dead(table, "b1") == 2
