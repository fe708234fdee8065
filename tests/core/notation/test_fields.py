"""The small parsers: saves, weapons and paper lists."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.army.model import Card, Profile, Save, Weapon
from core.errors import Refused
from core.notation.card_line import read_card
from core.notation.fields import points, read_save, read_type, save_text
from core.notation.weapon_text import names_no_weapon, read_weapon, weapon_text


@pytest.mark.parametrize(
    ("text", "save"),
    [
        ("4+", Save(4)),
        ("4.0", Save(4)),
        ("N.A", None),
        ("5+ Fixed", Save(fixed=5)),
        ("4+, 6+ Fixed", Save(4, 6)),
        ("4+/6+f", Save(4, 6)),
        ("5+ Fixed (CC Only)", Save(close_combat=5)),
        ("front 1+, side 2+, 3+ rear", Save(1, side=2, rear=3)),
    ],
)
def test_saves(text, save):
    assert read_save(text) == save


@pytest.mark.parametrize("text", ["+8", "See Template", "4+, 5+", "44", "4+ on 2D6"])
def test_a_doubtful_save_is_not_guessed(text):
    with pytest.raises(Refused, match="not a save"):
        read_save(text)


NUMBER = st.none() | st.integers(1, 6)


@given(st.builds(Save, NUMBER, NUMBER, NUMBER, NUMBER, NUMBER))
def test_a_save_reads_back(save):
    assert (read_save(save_text(save)) or Save()) == save


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "Gun : 100cm, 1d 3+ (-4) - Penetrating +3",
            {"range": "100cm", "hit": 3, "tsm": -4, "penetrating": 3},
        ),
        (
            "Gun : 75c, 2 4+ (-2) Turret",
            {"range": "75c", "dice": 2, "hit": 4, "tsm": -2, "notes": "Turret"},
        ),
        ("Gun - 15cm, 1d6+ (0)", {"range": "15cm", "hit": 6}),
        ("Gun: 2D6 5+ (-1)", {"dice": 2, "hit": 5, "tsm": -1}),
        ("Gun 3d 5+ -2", {"dice": 3, "hit": 5, "tsm": -2}),
        ("Gun : 25-100cm, 2LB (0)", {"range": "25-100cm", "barrage": 2}),
        ("Gun : 2x 8BP 3+ (\u22121)", {"dice": 2, "barrage": 8, "hit": 3, "tsm": -1}),
        (
            "Gun :LT, 4+ (-1) - Ignores Cover",
            {"range": "LT", "hit": 4, "tsm": -1, "template": True, "ignores_cover": True},
        ),
        ("Gun: 4+ (0), D3 wounds, no regen", {"hit": 4, "wound_die": 3, "no_regeneration": True}),
    ],
)
def test_weapons(line, fields):
    assert read_weapon(line) == Weapon("Gun", **fields)


@pytest.mark.parametrize(
    "line",
    [
        "Gun : 6d 5+ (-13)",
        "Gun : 1d 3+ (2)",
        "Gun : D6+BP (-3)",
        "Gun : Special",
        "Gun : 8BP each 3+ (-1)",
        "Gun: 1d 3+ (Special)",
    ],
)
def test_a_doubtful_weapon_is_not_guessed(line):
    assert not names_no_weapon(line)
    with pytest.raises(Refused):
        read_weapon(line)


@given(
    st.builds(
        Weapon,
        name=st.from_regex(r"[A-Z][a-z]{1,8}([ -][A-Z][a-z]{1,8})?", fullmatch=True),
        dice=st.integers(1, 99),
        barrage=st.integers(0, 20),
        hit=st.integers(1, 9),
        tsm=st.integers(-9, 0),
        penetrating=st.integers(0, 9),
        wound_die=st.sampled_from([0, 3, 6]),
        slay=st.booleans(),
        ethereal=st.booleans(),
        no_regeneration=st.booleans(),
        range=st.sampled_from(["", "75cm", "25-100cm"]),
        ignores_shields=st.booleans(),
        anti_aircraft=st.booleans(),
        warp=st.booleans(),
        ammunition=st.integers(0, 6),
    )
)
def test_a_weapon_reads_back(weapon):
    assert read_weapon(weapon_text(weapon)) == weapon


@settings(max_examples=500)
@given(st.text() | st.text('Gun :,-+()dDBPcmx019wr"', max_size=30))
def test_any_text_is_read_or_refused(text):
    for read, kind in ((read_weapon, Weapon), (read_save, Save | None), (read_card, Card)):
        with suppress(Refused):
            assert isinstance(read(text), kind)


def test_types_and_points():
    texts = ("Super-Heavy", "Vehicle, Superheavy", "Bio Titan", "Walkers", "", "monster")
    assert list(map(read_type, texts)) == [
        "superheavy",
        "superheavy",
        "bio-titan",
        "walker",
        "infantry",
        "monster",
    ]
    assert list(map(points, ("1,200", "1.200", "1 200,50", "12,5", "150 pts"))) == [
        1200,
        1200,
        1200.5,
        12.5,
        150,
    ]


@pytest.mark.parametrize(
    ("line", "card", "profile"),
    [
        ("Termagant Brood 10 5 2", ("Termagant Brood", 0, 2, 5), {"count": 10}),
        ("Squad 7, 5, 3, 1.5", ("Squad 7", 0, 1.5, 3), {"count": 5}),
        ("3rd Company,30,15,8", ("3rd Company", 0, 8, 15), {"count": 30}),
        ("Dominatrix 1 - 5 w4 r", ("Dominatrix", 0, 5, None), {"wounds": 4, "regeneration": 4}),
        ("Queen 1 0 2 2 wounds regen 5+", ("Queen", 0, 2, None), {"wounds": 2, "regeneration": 5}),
        (
            "Tank 1 - 2 superheavy save 1+ 225 pts",
            ("Tank", 225, 2, None),
            {"type": "superheavy", "save": Save(1)},
        ),
    ],
)
def test_a_paper_list(line, card, profile):
    assert read_card(line) == Card(*card, (Profile(card[0], **profile),))


@pytest.mark.parametrize(
    "line", ["Rippers", "Rippers 0", "Rippers 5 10 1", "Rippers 5 3 1 4", "Rippers 5 3 1 wat"]
)
def test_a_doubtful_paper_line_is_refused(line):
    with pytest.raises(Refused):
        read_card(line)
