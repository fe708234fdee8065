"""Hits on templates. Squares and rows are the army books'; the sequence is Core 34-36."""

import pytest

from tests.support import between, model
from tests.titans import against, armed, due, gargant, hierophant, parts_of, shown, warlord


def test_the_books_example_of_two_hits_on_the_reactor():
    table = against(warlord(), "wound a1 at reactor dice 2")
    assert parts_of(table) == {"reactor": (1, "damaged")}
    table.do("wound a1 at reactor dice 2")
    assert parts_of(table) == {"reactor": (2, "crippled")}


def test_the_books_example_with_a_volcano_cannon():
    table = against(warlord(), "wound a1 at reactor dice 2")
    assert "within 3D6 cm" in table.do("wound a1 at reactor pen 3 dice 2")
    assert (shown(table)["status"], table.score) == ("destroyed", (0, 1))


@pytest.mark.parametrize(
    ("aim_dice", "part"),
    [
        ("3 4", "reactor"),
        ("1 2", "head"),
        ("5 1", "right arm"),
        ("1 6", "left arm"),
        ("6 1", "right leg"),
    ],
)
def test_the_aim_dice_move_a_hit(aim_dice, part):
    table = against(warlord(), f"shoot a1 shots 1 hit 4 tsm -6 aim r3c2 dice 4 {aim_dice} 1")
    assert parts_of(table) == {part: (1, "damaged")}


def test_a_blank_square_the_edge_and_a_destroyed_part_are_misses():
    table = against(warlord(), "wound a1 at right arm dice 3")
    table.do("shoot a1 hits 2 tsm -6 aim reactor dice 6 3 3 1", "shoot a1 hits 1 aim r1c1 dice 1 3")
    assert parts_of(table) == {"right arm": (1, "destroyed")}
    table.refuses("shoot a1 hits 1 aim right arm", "right arm is destroyed")


def test_the_facing_picks_the_grid_and_adds_no_tsm():
    table = against(warlord())
    assert "save 4+" in table.do("shoot a1 hits 1 tsm -1 aim reactor rear dice 3 3 4")
    assert "cannot fail" in table.do("shoot a1 hits 1 aim reactor dice 3 3")
    assert parts_of(table) == {}


def test_the_left_flank_has_the_left_parts():
    assert parts_of(against(warlord(), "wound a1 at r2c2 left dice 1")) == {
        "left arm": (1, "damaged")
    }


def test_shields_fields_and_holofields_come_before_the_aim_dice():
    table = against(
        warlord(void_shields=1), "shoot a1 shots 2 hit 4 tsm -6 aim head dice 4 4 3 3 1"
    )
    assert (shown(table)["shields_up"], parts_of(table)) == (0, {"head": (1, "damaged")})
    table = against(gargant(power_fields=6), "shoot a1 hits 2 tsm -6 aim head dice 5 6 3 3 1")
    assert (shown(table)["shields_up"], parts_of(table)) == (5, {"head": (1, "intact")})
    phantom = model("Phantom", 1, "holofields", type="titan", template="warlord")
    table = against(phantom, "shoot a1 hits 2 tsm -6 aim head dice 4 3 3 3 3")
    assert parts_of(table) == {"head": (1, "crippled")}


def test_no_die_is_wanted_once_it_is_destroyed():
    assert (
        shown(against(warlord(), "shoot a1 hits 3 tsm -6 aim head dice 3 3 5"))["status"]
        == "destroyed"
    )


def test_a_flashback_takes_no_penetrating_and_counts_as_a_hit():
    table = against(warlord(), "wound a1 at left arm pen 3 dice 3 4 2")
    assert parts_of(table) == {"left arm": (1, "destroyed"), "head": (1, "damaged")}


def test_an_imperator_saves_on_two_dice():
    table = against(armed("Imperator"))
    assert "saved" in table.do("shoot a1 hits 1 tsm -4 aim r5c4 rear dice 3 3 4 5")
    table.do("shoot a1 hits 1 tsm -4 aim r5c4 rear dice 3 3 4 4 1", "set a1 plasma 9")
    assert (parts_of(table), shown(table)["counters"]["plasma"]) == ({"reactor": (1, "damaged")}, 9)


def test_a_halved_caf_is_halved_until_it_is_repaired():
    table = against(warlord(), "wound a1 at head dice 1", "next")
    assert "= 9 " in table.do("fight a1 b1 dice 1 1 1 1")
    table.do("locate a1 drop", "goto end", "repair a1 dice 4", "next", "goto close-combat")
    assert "= 16 " in table.do("fight a1 b1 dice 1 1 1 1")
    assert parts_of(table) == {"head": (1, "intact")}


def test_a_damaged_reactor_stops_everything_else():
    table = against(
        warlord(void_shields=6), "wound a1 at head dice 1", "wound a1 at reactor dice 1"
    )
    assert shown(table)["shields_up"] == 0
    table.refuses("shoot b1 by a1 weapon gatling", "stops all its weapons")
    assert "CAF alone" in table.do("next", "fight a1 b2 dice 1 1")
    table.do("goto end")
    assert due(table) == ["repair"]
    table.do("repair dice 4")
    assert (due(table), parts_of(table)["head"]) == ([], (1, "damaged"))
    table.do("next", "goto end", "shields dice 4 4 1 1 1 1")
    assert (due(table), shown(table)["shields_up"]) == (["repair"], 2)


@pytest.mark.parametrize(("face", "status"), [(3, "destroyed"), (4, "standing")])
def test_a_crippled_reactor_gets_one_roll_which_cannot_be_skipped(face, status):
    table = against(warlord(), "wound a1 at reactor dice 3", "goto end")
    table.refuses("next", "repair roll is due")
    table.do(f"repair a1 dice {face}", "next")
    assert shown(table)["status"] == status


def test_notes_are_repaired_first_and_then_parts_in_the_order_of_their_first_hit():
    hits = ("wound a1 at left leg dice 1", "wound a1 at head dice 1", "note a1 visor repair 6")
    table = against(warlord(), *hits, "goto end", "repair a1 dice 5 1 4")
    assert parts_of(table) == {"left leg": (1, "damaged"), "head": (1, "intact")}
    assert len(shown(table)["damage"]) == 1


@pytest.mark.parametrize(
    ("order", "face", "status"),
    [
        ("charge", 2, "destroyed"),
        ("charge", 3, "standing"),
        ("advance", 1, "destroyed"),
        ("advance", 2, "standing"),
    ],
)
def test_a_weakened_leg_snaps_under_strain(order, face, status):
    table = against(warlord(), "wound a1 at right leg dice 4", f"order a1 {order}", "goto end")
    table.refuses("next", "weakened leg")
    table.do("repair dice 1", f"legs dice {face}", "next")
    assert shown(table)["status"] == status


def test_a_leg_that_is_repaired_or_at_rest_needs_no_roll():
    weak = "wound a1 at right leg dice 4"
    assert due(against(warlord(), weak, "order a1 charge", "goto end", "repair dice 4")) == []
    assert due(against(warlord(), weak, "order a1 first-fire", "goto end")) == ["repair"]


def test_a_dead_weapon_does_not_fire_and_a_mount_can_be_corrected():
    table = against(warlord(), "wound a1 at right arm dice 3")
    table.refuses("shoot b1 by a1 weapon volcano", "right arm is destroyed")
    table.do("mount a1 volcano left carapace weapon", "shoot b2 by a1 weapon volcano dice 1")
    table.refuses("shoot b1 by a1 weapon gatling", "right arm is destroyed")


def test_a_titans_weapons_fire_one_by_one():
    table = against(gargant(), "order a1 first-fire", "shoot b2 by a1 weapon 1 dice 1")
    assert shown(table)["may_fire"]
    table.do("wound a1 at belly dice 3", "shoot b2 by a1 weapon 2 dice 1 1 1")
    assert not shown(table)["may_fire"]
    assert "already fired" not in table.do("fired a1 no", "shoot b2 by a1 weapon 1 dice 1")


def test_a_magazine_starts_fires_and_rolls_for_its_weapon_and_the_fire_table():
    table = against(gargant(), "wound a1 at r2c2 dice 4 2 5 4")
    assert parts_of(table) == {"right magazine": (1, "destroyed"), "right arm": (1, "destroyed")}
    # Two fires and one from the weapon make the roll 4 + 2, which adds a fourth.
    assert shown(table)["fires"] == 4
    assert "hit 5+" in table.do("shoot b2 by a1 weapon ripper dice 1 1 1")
    table.refuses("shoot b2 by a1 weapon gutbuster", "fire has put it out")


@pytest.mark.parametrize(
    ("fires", "face", "after"), [(1, 3, 0), (2, 3, 2), (2, 5, 3), (3, 6, None)]
)
def test_fires_are_rolled_for_first_in_the_end_phase(fires, face, after):
    table = against(gargant(), f"set a1 fires {fires}", "note a1 hatch repair 4", "goto end")
    assert due(table) == ["burn", "repair"]
    table.refuses("next", "fire roll is due")
    table.do(f"burn dice {face}", "next")
    assert (None if shown(table)["status"] == "destroyed" else shown(table)["fires"]) == after


def test_where_the_book_has_no_table_the_hit_is_counted_and_no_die_is_rolled():
    table = against(gargant())
    assert "book has no table" in table.do("wound a1 at hull dice")
    assert parts_of(table) == {"hull": (1, "intact")}


def test_hits_wait_until_they_are_located():
    table = against(warlord(), "shoot a1 shots 2 hit 4 tsm -6 pen 2 rear dice 4 4")
    assert (due(table), shown(table)["damage"][0]["text"]) == (
        ["locate"],
        "2 hits to locate, Penetrating +2",
    )
    table.do("wound a1 at head dice 1")
    assert (due(table), parts_of(table)) == (["locate"], {"head": (1, "crippled")})
    table.do("locate a1 at carapace dice 3 3 1")
    assert (due(table), shown(table)["damage"]) == ([], [])
    assert parts_of(table)["carapace"] == (1, "crippled")


def test_the_winner_of_a_close_combat_picks_any_part_with_no_save():
    table = against(warlord(), "next", "fight a1 b1 dice 1 1 6 6")
    assert due(table) == ["locate"]
    table.do("locate a1 at carapace dice 1", "lost a1 by 3 at head dice 3")
    assert (due(table), list(parts_of(table))) == ([], ["carapace", "head"])


def test_results_can_be_said_corrected_and_undone():
    table = against(warlord(), "wound a1 at head result 3")
    assert parts_of(table) == {"head": (1, "crippled")}
    table.do("set a1 part head intact hits 0", "set a1 part reactor damaged hits 2")
    assert (parts_of(table), shown(table)["effects"].count("cannot fire")) == (
        {"reactor": (2, "damaged")},
        1,
    )
    table.do("wound a1 at head result 6", "revive a1")
    assert (parts_of(table)["head"], table.score) == ((1, "intact"), (0, 0))
    table.do(*["undo"] * 5)
    assert parts_of(table) == {}


def test_a_bio_titan_saves_by_facing_and_takes_a_marker_and_a_critical_hit():
    table = against(hierophant())
    assert "save 5+" in table.do("shoot a1 hits 1 tsm -2 aim r3c5 rear dice 3 3 4 2")
    assert (table["a1.1"], parts_of(table)) == ((1, "standing"), {})
    # The critical hit needs 6. The table roll is 2 + 3, which is D6 more wounds.
    table.do("wound a1 at head pen 3 dice 6 2 5")
    assert table["a1.1"] == (7, "standing")


def test_shots_at_a_collapsed_bio_titan_hit_on_two_and_do_not_scatter():
    table = against(
        hierophant(), "wound a1 markers 8", "shoot a1 shots 1 hit 6 tsm -6 aim head dice 2 5"
    )
    assert table["a1.1"] == (9, "collapsed")


def test_a_bio_titan_regenerates_each_critical_hit_on_its_squares_number():
    crit = "wound a1 at r2c3 dice 4 1"
    table = against(hierophant(), crit, crit, "goto end", "repair a1 dice 4 3", "regen dice 4 3")
    assert (table["a1.1"], parts_of(table)) == (
        (1, "standing"),
        {"right front leg": (2, "damaged")},
    )
    table.do("next", "goto end", "repair a1 dice 4")
    assert parts_of(table) == {"right front leg": (2, "intact")}


def test_a_bio_titan_bleeds_from_the_next_turn_and_a_stunned_weapon_recovers():
    hits = ("wound a1 at thorax side dice 4 6 1", "wound a1 at right arm dice 5 1")
    table = against(hierophant(), *hits)
    table.refuses("shoot b1 by a1", "out of action")
    table.do("goto end", "regen healed 3", "next")
    assert due(table) == ["bleed"]
    table.do("bleed dice 4", "goto first-fire", "shoot b2 by a1 dice 1 1 1")
    assert (table["a1.1"], due(table)) == ((4, "standing"), [])


def test_nobody_bails_out_of_an_explosion():
    carrier = model("Leviathan", 1, "transport 6", type="praetorian")
    table = between([carrier, model("Stand", 2)], [], "first-fire")
    assert "it exploded" in table.do("embark a2 a1", "wound a1 at reactor rear result 6")
    assert "No bail-out is due" in table.do("bail")


def test_a_titan_with_no_template_keeps_notes_until_it_is_given_one():
    table = against(armed("Phantom Titan"), "wound a1")
    assert (due(table), shown(table)["template"]) == ([], None)
    table.refuses("wound a1 at head", "no hit-location template")
    table.refuses("set a1 template ../phantom.toml", "cannot be read from here")
    table.do("set a1 template reaver", "wound a1 at head dice 1")
    assert (shown(table)["template"], shown(table)["damage"]) == ("reaver", [])


def test_a_titan_from_a_paper_list_finds_its_template():
    table = between([], [])
    table.do("add a Warlord 1 - 9 titan")
    assert shown(table)["template"] == "warlord"


def test_bleeding_that_was_not_rolled_is_named_until_it_is():
    table = against(
        hierophant(), "wound a1 at thorax side dice 4 6 1", "goto end", "regen healed 0"
    )
    assert "still to roll" in table.do("next", "goto end")
    assert "the bleeding of Hierophant" in table.do("repair dice 6")


def test_a_part_that_is_out_of_sight_is_refused_with_the_facing_that_shows_it():
    against(hierophant()).refuses("wound a1 at thorax", "try side")


def test_a_wrecked_generator_drops_power_fields_as_it_would_void_shields():
    table = against(armed("Mekboy Gargant", power_fields=3), 'wound a1 at "force field" dice 3')
    assert table.game.models["a1.1"].condition.shields_down == 3
