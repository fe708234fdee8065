"""A detachment's whole fire, and the shots that the book forbids: pages 9 to 12, 17 and 22."""

from fractions import Fraction

import pytest

from core.army.model import Rule, Save, Weapon
from core.controller.grammar import parse, unparse
from core.notation.weapon_text import read_weapon
from core.odds import whole_volley
from core.rules.chances import finish
from tests.support import between, card, model
from tests.titans import warlord


def armed(name, count, *lines, abilities=(), **fields):
    return model(name, count, *abilities, weapons=tuple(map(read_weapon, lines)), **fields)


RAIDERS = armed("Raider", 2, "Lascannon: 2d 5+ (-2)", "Bolter: 1d 6+ (0)", type="vehicle")
STANDS = model("Stand", 6)
TANKS = model("Tank", 3, type="vehicle", save=Save(3))
BEAST = model("Beast", type="superheavy", wounds=2, regeneration=4)


def firing(first, *second, phase="first-fire", factions=("", "")):
    return between([first], list(second or [STANDS]), phase, factions)


def lost(table):
    return [card.lost for card in table.game.sides[1].cards]


def test_every_weapon_fires_in_one_entry_and_the_dice_are_spread():
    table = firing(RAIDERS)
    table.do("volley a1 at b1 dice 5 5 1 1 6 6")
    assert [table[f"b1.{n}"][1] == "destroyed" for n in range(1, 7)] == [1, 1, 0, 0, 1, 1]
    assert table.game.cards["a1"].models[0].detachment.id in dict.fromkeys(
        subject for what, subject in table.game.ticks if what == "fired"
    )
    table.do("undo")
    assert lost(table) == [0]


def test_dice_are_assigned_before_any_is_rolled():
    """Core 22. The bolters' dice were given to the first two stands, of which one has died."""
    table = firing(RAIDERS, model("Stand", 4))
    assert "1 die was for the dead" in table.do("volley a1 at b1 dice 5 1 1 1 6")
    assert lost(table) == [2]


def test_a_later_weapon_hits_as_when_the_volley_was_declared():
    """Rule 10."""
    table = firing(RAIDERS, BEAST)
    table.do("volley a1 at b1 dice 5 5 1 1 5 5")
    assert table["b1.1"] == (2, "collapsed")


@pytest.mark.parametrize(
    ("words", "dice"), [("weapon las", 4), ("weapon 2", 2), ("without bolter", 4), ("firing 1", 3)]
)
def test_a_weapon_can_be_picked_or_left_out(words, dice):
    table = firing(RAIDERS)
    table.do(f"volley a1 {words} at b1 dice {'6 ' * dice}")
    assert lost(table) == [dice]


def test_point_defence_and_ammunition_fire_only_when_named():
    lines = "Gun: 1d 4+ (0)", "Missile: 1d 2+ (0), One Shot"
    table = firing(armed("Tank", 1, *lines, abilities=("point defence 3",), type="superheavy"))
    table.do("volley a1 at b1 dice 4", "volley a1 weapon missile,point at b1 dice 2 6 6 1")
    assert lost(table) == [4]


def test_dice_are_split_weapon_by_weapon_and_target_by_target():
    table = firing(RAIDERS, TANKS, STANDS)
    table.do("volley a1 at b1 count 3 and b2 dice 5 5 1 4 5 5 6 1")
    assert lost(table) == [1, 2]
    table.refuses("volley a1 at b1 count 4 and b2 count 3", "come to 7, and it has 6 dice")


def test_cover_belongs_to_the_target_that_it_follows():
    table = firing(armed("Gunner", 2, "Gun: 1d 5+ (0)"), STANDS, STANDS)
    table.do("volley a1 at b1 cover and b2 dice 5 5")
    assert lost(table) == [0, 1]
    table.do("volley a1 cover at b1 and b2 dice 5 5")
    assert lost(table) == [0, 1]


def test_one_template_covers_several_units():
    """Core 25: six barrage points hit on 4+."""
    table = firing(armed("Gun", 3, "Shell: 2BP (-1)"), STANDS, TANKS)
    table.do("volley a1 at b1 count 3 and b2 count 2 dice 4 3 6 4 3 3")
    assert lost(table) == [2, 1]
    table.refuses("volley a1 at b2 count 3", "2 like models left")


def test_a_weapons_own_roll_is_made_once_for_all_its_targets():
    table = firing(armed("Gun", 1, "Shell: D6BP (0)"), STANDS, STANDS)
    table.do("volley a1 at b1 count 1 and b2 count 1 dice 5 4 3")
    assert lost(table) == [1, 0]


def test_killed_gives_the_result_and_its_author():
    table = firing(RAIDERS, card(STANDS, break_point=3, vp=2), model("Heavy", type="superheavy"))
    table.do("volley a1 at b1 killed 3 and b2 killed 1")
    assert (lost(table), table.score) == ([3, 1], (3, 0))
    assert {each.by for each in table.history.entries[-1].events if each.tag == "modelchanged"} == {
        "a1"
    }
    table.refuses("volley a1 at b1 killed 4", "3 like models left")


def test_killed_makes_up_no_markers():
    table = firing(RAIDERS, BEAST, model("Troll", 2, regeneration=4))
    table.refuses("volley a1 at b1 killed 1", "give 'failed N'")
    table.do("volley a1 at b1 failed 3", "volley a1 at b2 killed 2")
    assert [table[key] for key in ("b1.1", "b2.2")] == [(3, "collapsed"), (1, "collapsed")]


def test_failed_saves_from_unlike_weapons_need_the_weapon():
    table = firing(armed("Tank", 1, "Big: 1d 3+ (-4), Penetrating +3", "Small: 1d 5+ (0)"), BEAST)
    table.refuses("volley a1 at b1 failed 1", "name one with 'weapon'")
    table.do("volley a1 weapon big at b1 failed 1 dice 4")
    assert table["b1.1"] == (4, "collapsed")


def test_a_list_from_paper_has_volleys_too():
    table = firing(model("Stand", 3))
    table.do("volley a1 at b1 killed 1", "volley a1 at b1 shots 3 hit 5 dice 5 6 1")
    assert lost(table) == [3]


def test_a_later_weapon_misses_a_part_that_an_earlier_one_has_destroyed():
    table = firing(armed("Tank", 1, "A: 1d 2+ (-9)", "B: 1d 2+ (-9)"), warlord())
    log = table.do(
        'volley a1 at b1 aim "left arm" dice 2 3 3 5 3 3 3 2 3 3'.replace(" 3 3 3 2", " 2")
    )
    assert "was: a miss" in log


@pytest.mark.parametrize(
    "text",
    [
        'volley a1 weapon "Heavy Bolter" at b1 cover count 2 and b2/1 rear dice 1 2',
        "volley a1 snap at b1 aim left arm",
    ],
)
def test_a_volley_reads_back_from_its_text(text):
    command = parse(text)
    assert parse(unparse(command)).targets == command.targets


def test_the_odds_go_through_the_same_dealing():
    """Four stands each take a 5+, and two of them a 6+ as well."""
    table = firing(RAIDERS, model("Stand", 4))
    toll = finish(whole_volley.toll(table.game, parse("volley a1 at b1")))
    assert toll.dead == 2 * Fraction(1, 3) + 2 * (1 - Fraction(2, 3) * Fraction(5, 6))
    assert whole_volley.in_brief(toll) == "1.6 die"


def test_cover_is_remembered_until_the_unit_moves():
    table = firing(RAIDERS, STANDS, STANDS, STANDS)
    table.do(*(f"volley a1 weapon bolter at b{n} hardcover dice 1 1" for n in (1, 2, 3)))
    table.do("goto end", "next", "order b1 first-fire", "order b3 advance", "next")
    table.do("activate b1", "activate b2", "next")
    assert [table.game.counted("cover", f"b{n}/1") for n in (1, 2, 3)] == [2, 0, 0]


GUNNERS = armed("Gunner", 2, "Gun: 1d 5+ (0)")
FLYER = model("Hawk", 1, "flyer", type="flyer")


@pytest.mark.parametrize("form", ["volley a1 at b1 {} killed 0", "shoot b1 by a1 {} hits 0"])
@pytest.mark.parametrize(
    ("firer", "target", "before", "words", "page"),
    [
        (GUNNERS, STANDS, "order a1 charge; goto advance-fire", "", 9),
        (GUNNERS, STANDS, "order a1 fall-back; goto advance-fire", "", 9),
        (GUNNERS, STANDS, "order a1 advance; goto first-fire", "", 9),
        (GUNNERS, STANDS, "order a1 advance; next", "snap", 12),
        (RAIDERS, FLYER, "order a1 first-fire; goto first-fire", "", 17),
        (GUNNERS, FLYER, "order a1 advance; goto advance-fire", "", 17),
        (
            RAIDERS,
            model("Blimp", 1, "transport 5", type="floater"),
            "order a1 advance; goto advance-fire",
            "",
            17,
        ),
        (armed("Gun", 1, "Shell: 2BP (0)"), STANDS, "order a1 first-fire; next", "", 12),
        (GUNNERS, STANDS, "order a1 first-fire; goto first-fire; shoot b1 by a1 hits 0", "", 22),
        (GUNNERS, STANDS, "order a1 first-fire; next; volley a1 at b1 snap killed 0; next", "", 22),
        (
            GUNNERS,
            STANDS,
            "order a1 advance; goto close-combat; melee a1 b1 losers t,t,t,t,t,t; next",
            "",
            22,
        ),
        (GUNNERS, STANDS, "order a1 first-fire; goto first-fire", "", None),
        (GUNNERS, STANDS, "order a1 first-fire; goto advance-fire", "", None),
        (GUNNERS, FLYER, "order a1 first-fire; goto first-fire", "", None),
        (RAIDERS, FLYER, "order a1 advance; order b1 first-fire; goto advance-fire", "", None),
        (RAIDERS, FLYER, "goto first-fire; shoot b1 by a1 hits 0", "", None),
    ],
)
def test_what_the_book_forbids_is_obeyed_with_its_page(form, firer, target, before, words, page):
    table = firing(firer, target, phase="orders")
    table.do(*before.split("; "))
    log = table.do(form.format(words))
    assert f"[Core {page}]" in log if page else "[Core" not in log


def test_another_weapon_or_the_rest_of_the_dice_is_no_second_volley():
    table = firing(RAIDERS, phase="orders")
    table.do("order a1 first-fire", "goto first-fire")
    for words in (
        "weapon las at b1 count 3 dice 1 1 1",
        "weapon las at b1 count 1 dice 1",
        "at b1 dice 1 1",
    ):
        assert "[Core" not in table.do(f"volley a1 {words}")


@pytest.mark.parametrize(("faction", "page"), [("", 22), ("orks", 24)])
def test_the_pinned_are_spared_while_others_can_be_shot(faction, page):
    table = between([GUNNERS, STANDS], [model("Stand", 2)], "orders", (faction, ""))
    table.do("order a advance", "goto close-combat", "fight a2.1 b1.1 totals 7 7", "next")
    assert "[Core" not in table.do("volley a1 at b1 dice 6 6")
    assert table["b1.1"][1] == "standing"
    assert f"[Core {page}]" in table.do("undo", "volley a1 at b1.1 dice 1 1")


def test_where_nobody_can_bail_out_nothing_waits():
    truck = model("Truck", 1, "transport 2", type="vehicle")
    table = firing(armed("Gun", 1, "Gun: 1d 2+ (-3)"), card(model("Rider", 2), truck))
    table.do("embark b1")
    assert "2 cannot bail out" in table.do("volley a1 at b1 dice 2")
    assert lost(table) == [3]


def test_a_volley_in_the_movement_phase_is_snap_fire():
    assert "hit 6+" in firing(GUNNERS, phase="movement").do("volley a1 at b1 dice 5 5")


@pytest.mark.parametrize(("words", "dead"), [("count 2", 2), ("count 2 spread 6", 6)])
def test_several_templates_may_cover_the_same_models_or_different_ones(words, dead):
    table = firing(model("Hound", 3, weapons=(Weapon("Flamer", hit=4, template=True),)))
    table.do(f"volley a1 at b1 {words} dice 4 4 4 4 4 4")
    assert lost(table) == [dead]


def test_other_dice_begin_with_those_whom_the_template_misses():
    table = firing(armed("Tank", 1, "Shell: 6BP (0)", "Gun: 2d 4+ (0)"))
    table.do("volley a1 at b1 count 3 dice 4 4 4 4 4")
    assert lost(table) == [5]


def test_a_result_that_its_weapons_could_not_give_is_remarked_on():
    table = firing(GUNNERS, STANDS)
    assert "[Core" not in table.do("volley a1 at b1 killed 2")
    assert "2 dice can kill no more than 2" in table.do("volley a1 at b1 killed 3")


@pytest.mark.parametrize(
    ("before", "is_remarked_on"),
    [
        (["order b1 first-fire"], True),
        (["order b1 advance"], False),
        (["order b1 advance", "activate b1"], False),
        (["order b1 advance", "activate b1", "activate b2"], True),
    ],
)
def test_snap_fire_is_only_at_the_unit_that_is_moving(before, is_remarked_on):
    """Core 12."""
    table = between([card(RAIDERS)], [card(model("Stand", 4))] * 2, "movement")
    table.do("order a1 first-fire", *before)
    assert (
        "only at the unit that is moving" in table.do("volley a1 at b1 killed 0")
    ) == is_remarked_on


def test_a_weapons_turret_does_not_excuse_more_dead_than_dice():
    gun = Weapon("Gun", hit=4, rules=(Rule("Turret"),))
    table = between([card(model("Tank", weapons=(gun,)))], [card(model("Stand", 4))], "first-fire")
    assert "can kill no more than 1" in table.do("volley a1 at b1 killed 3")
