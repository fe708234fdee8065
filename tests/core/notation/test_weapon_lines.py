"""Weapon lines as people and catalogues write them. Nothing in one is lost without a word."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.army.model import Profile, Weapon
from core.errors import Refused
from core.notation.weapon_line import read_line
from core.notation.weapon_text import (
    names_no_weapon,
    read_weapon,
    weapon_text,
    with_weapon,
)
from core.rules.special.standing import rules_of

TSM_FORMS = (
    *("(-{})", "/ -{}", "/-{}", "[-{}]", "{{-{}}}", "_-{})", "(-{}_", "( - {} )", "-{}", "- {}"),
    *("AP-{}", "AP -{}", ", AP: -{}", "(AP-{})", "TSM -{}", "TSM=-{}", "TSM(-{})", "-{}TSM"),
    *("(-{} TSM)", "\u2013{}", "(\u2212{})", "-{} to save", "save mod -{}", "minus {}", "at -{}"),
    *("@ -{}", "| -{}", ", -{}", "- -{}", "at -{} TSM"),
)
BOLTERS = Weapon("Heavy Bolters", dice=3, hit=6)


@pytest.mark.parametrize("form", TSM_FORMS)
def test_each_way_to_write_a_tsm(form):
    assert read_weapon(f"Gun: 2d 5+ {form.format(2)}") == Weapon("Gun", dice=2, hit=5, tsm=-2)


@pytest.mark.parametrize(
    "line",
    [
        "Gun: Range: 75cm, Dice: 2, To Hit: 5+, TSM: -2",
        "Gun | 75cm | 2 | 5+ | -2",
        "Gun (75cm, 2d, 5+, -2)",
        "Gun 75cm x2 5+ -2",
        "Gun: 75cm, 2 shots, hits on 5+, AP-2",
        "Gun: 75cm 2d5+-2",
    ],
)
def test_other_layouts(line):
    assert read_weapon(line) == Weapon("Gun", dice=2, hit=5, tsm=-2, range="75cm")


@pytest.mark.parametrize(
    ("numbers", "fields"),
    [
        ("2-10d 5+ (-2)", {"dice": 2, "dice_roll": "2-10", "hit": 5, "tsm": -2}),
        ("artillery dice 5+", {"dice": 2, "dice_roll": "2-10", "hit": 5}),
        ("D6d 5+ (0)", {"dice_roll": "D6", "hit": 5}),
        ("D6, 5+ (0)", {"dice_roll": "D6", "hit": 5}),
        ("2D6+1 5+", {"dice": 3, "dice_roll": "2D6+1", "hit": 5}),
        ("5+ (0), D3 shots", {"dice_roll": "D3", "hit": 5}),
        ("D6+3=BP, (-3)", {"barrage": 4, "barrage_roll": "D6+3", "tsm": -3}),
        ("D6 +3 BP Varies -3", {"barrage": 4, "barrage_roll": "D6+3", "tsm": -3}),
        ("2-10SB, (-1)", {"barrage": 2, "barrage_roll": "2-10", "tsm": -1}),
        ("D3x 8BP 3+", {"dice_roll": "D3", "barrage": 8, "hit": 3}),
        ("2d 4+ (-D6)", {"dice": 2, "hit": 4, "tsm": -1, "tsm_roll": "D6"}),
        ("1d Auto Hit (-2)", {"hit": 1, "auto_hit": True, "tsm": -2}),
        ("4+, D3 Zaps, (-2)", {"hit": 4, "tsm": -2, "notes": "D3 Zaps"}),
        ("4+, no save", {"hit": 4, "notes": "no save"}),
        ("4+ - 6 shots per game", {"hit": 4, "ammunition": 6}),
        ("4+ (0) Turret and ignores cover", {"hit": 4, "ignores_cover": True, "notes": "Turret"}),
        ("4+ (0) AA Penetrating +1", {"hit": 4, "anti_aircraft": True, "penetrating": 1}),
        ("4+ (0), Penetrating +2 in CC only", {"hit": 4, "notes": "Penetrating +2 in CC only"}),
    ],
)
def test_rolls_and_rules_are_read_and_read_back(numbers, fields):
    weapon = read_weapon(f"Gun: {numbers}")
    assert weapon == Weapon("Gun", **fields)
    assert read_weapon(weapon_text(weapon)) == weapon


@pytest.mark.parametrize(
    "numbers",
    [
        *("2d 5+ (+1)", "2d 5+ (-2/-4)", "2d 5+ (-1), AP-2", "2d 5+ minus two", "2d 5+ (-2.5)"),
        *("2d 5+ Turret -2", "1d 5+ (0), D6 shots", "2-12d 5+", "D12 5+", "2-10BP 5+ (-1)"),
        *("3d (4+,5+,6+) (0)", "Special 4+ (0)", "2d 5+ (-2D6)"),
    ],
)
def test_numbers_that_could_be_misread_are_refused(numbers):
    with pytest.raises(Refused):
        read_line(f"Gun: {numbers}")


@pytest.mark.parametrize("joint", [", ", "; ", " / ", " and ", " & ", " + ", " | ", " ", ". "])
@pytest.mark.parametrize("colon", [":", " -", ""])
def test_several_weapons_on_a_line(joint, colon):
    reading = read_line(f"Lascannon{colon} 2d 5+ (-2){joint}Heavy Bolters{colon} 3d 6+ (0)")
    assert reading == ((Weapon("Lascannon", dice=2, hit=5, tsm=-2), BOLTERS), (), (), ())


def test_a_rule_stays_with_its_own_weapon():
    reading = read_line("A: 4+ (-1), slay, B: 2d lots, ignores cover; C: 2BP (0), one shot")
    first, last = reading.weapons
    assert first == Weapon("A", hit=4, tsm=-1, slay=True)
    assert last == Weapon("C", barrage=2, ammunition=1)
    assert reading.unread == ("B: 2d lots, ignores cover",)


def test_modes_and_pairs():
    first, second = read_line("2x Laser: 75cm, 1d 3+ (-2, Turret) OR 8BP, 3+ (0)").weapons
    assert weapon_text(first) == "2x Laser: 75cm, 2d 3+ (-2), Turret"
    assert weapon_text(second) == "2x Laser (mode 2): 75cm, 2x 8BP 3+ (0)"


@pytest.mark.parametrize(
    ("line", "numbers", "says"),
    [
        ("Gun: 1d 3+ (2)", (1, -2), "taken as -2"),
        ("Gun: d18 3+ (-1)", (18, -1), "taken as 18 dice"),
        ("Gun: 2D6 3+ (-1)", (2, -1), "'2D6 shots'"),
        ("2x Gun: 2d 3+ (-1)", (2, -1), "all 2 together"),
        ("Gun: 1d per counter - 4+, -1 TSM", (1, -1), "give its shots"),
    ],
)
def test_what_had_to_be_taken_one_way_is_said(line, numbers, says):
    (weapon,), _, guesses, remarks = read_line(line)
    assert (weapon.dice, weapon.tsm) == numbers
    assert says in "".join(guesses + remarks)


def test_a_typed_line_sets_all_its_weapons_or_none():
    profile = with_weapon(Profile("Tank"), "Gun: 4+ (-1), Heavy Bolters: 3d 6+ (0)")
    assert profile.weapons == (Weapon("Gun", hit=4, tsm=-1), BOLTERS)
    for line in ("Gun: 4+ (-1), Heavy Bolters: 3d", "Gun: 4+ (1)"):
        with pytest.raises(Refused):
            with_weapon(profile, line)


@pytest.mark.parametrize("line", ["Pick Axe 1d 4+ (0)", "Gun 2d 5+ (-1) - CC too"])
def test_a_line_with_numbers_names_a_weapon(line):
    assert not names_no_weapon(line)


KNOWN = {"Ignores Cover": "ignores_cover", "Penetrating +1": "penetrating", "AA": "anti_aircraft"}
UNKNOWN = ("Turret", "D3 zaps", "zaps twice", "(see page 12)", "-1 to hit", "6 when open")
ODD_TSM_FORMS = ("<-{}>", '"-{}"', "({}-)", "({})", "AP{}", "~ -{}", "pierce -{}", "*-{}*")
DICE = {"3d": (3, ""), "2 dice": (2, ""), "D6": (1, "D6"), "2-10d": (2, "2-10"), "lots": None}
WRITTEN = st.tuples(
    st.sampled_from(sorted(DICE)),
    st.integers(2, 6),
    st.sampled_from(TSM_FORMS + ODD_TSM_FORMS),
    st.integers(1, 6),
    st.lists(st.sampled_from([*KNOWN, *UNKNOWN]), max_size=2, unique=True),
    st.sampled_from([", ", " - ", "; ", " "]),
)


@settings(max_examples=600)
@given(st.lists(WRITTEN, min_size=1, max_size=3), st.sampled_from([", ", "; ", " | "]))
def test_all_of_a_line_is_read_rightly_or_said(written, joint):
    named = dict(zip(("Alpha", "Beta Gun", "Gamma"), written, strict=False))
    line = joint.join(
        f"{name}: " + comma.join([f"{dice} {hit}+ {form.format(tsm)}", *rules])
        for name, (dice, hit, form, tsm, rules, comma) in named.items()
    )
    try:
        reading = read_line(line)
    except Refused:
        return  # A file keeps the whole line as a warning.
    weapons = {weapon.name: weapon for weapon in reading.weapons}
    assert weapons.keys() <= named.keys()
    for name, (dice, hit, _, tsm, rules, _) in named.items():
        if name not in weapons:
            assert any(text.startswith(name) for text in reading.unread)
            continue
        weapon = weapons[name]
        assert ((weapon.dice, weapon.dice_roll), weapon.hit, weapon.tsm) == (DICE[dice], hit, -tsm)
        said = " ".join(each.text for each in rules_of(weapon) if not each.applied)
        for rule in rules:
            assert getattr(weapon, KNOWN.get(rule, "slay")) or rule.strip("()") in said
        assert all(rule in rules for rule, field in KNOWN.items() if getattr(weapon, field))


@settings(max_examples=600)
@given(st.text("0123456789 dDxBP+-/()[],;:._=AT", max_size=12))
def test_no_digit_after_the_to_hit_number_vanishes(tail):
    try:
        reading = read_line(f"Gun: 7d 8+ {tail}")
    except Refused:
        return
    said = " ".join([*map(weapon_text, reading.weapons), *reading.unread])
    if "x" not in tail:  # That multiplies the dice.
        assert set(re.findall(r"[1-9]", tail)) <= set(said)


@pytest.mark.parametrize(
    "tail", [", -1 to morale", ", -1 to morale (-2)", " (-2 vs vehicles)", " -1 at long range"]
)
def test_a_number_that_is_about_something_else_is_no_tsm(tail):
    with pytest.raises(Refused, match="not understood"):
        read_line(f"Gun: 1d 4+{tail}")


def test_a_count_before_a_plural_name_is_that_weapons():
    first, second = read_line("Lascannon: 2d 5+, 2 Bolters: 1d 6+ (-1)").weapons
    assert [(each.dice, each.tsm) for each in (first, second)] == [(2, 0), (2, -1)]
