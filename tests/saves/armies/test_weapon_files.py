"""Weapon lines in each kind of file."""

import json

import pytest

from core.army.model import Card, Profile, Rule
from core.errors import Refused
from core.notation.weapon_text import weapon_text
from saves.armies.battlescribe import profiles, tree, weapons
from saves.armies.battlescribe.cards import with_prose_read
from saves.armies.toml import toml_reader, toml_writer
from saves.armies.warnings import warnings_of
from saves.armies.weapon_lines import with_weapon_lines
from tests.support import run

HEAD = '[[card]]\n[[card.model]]\nname = "Tank"\n'


def toml(*lines):
    return f"{HEAD}weapons = {json.dumps(lines)}\n"


def node(kind, name, **cells):
    items = "".join(
        f'<characteristic name="{key}">{text}</characteristic>' for key, text in cells.items()
    )
    return tree.from_xml(
        f'<profile name="{name}" typeName="{kind}"><characteristics>{items}</characteristics>'
        "</profile>"
    )


def test_rolls_go_through_toml_and_json(tmp_path):
    text = toml("A: 2-10d 5+ (-D3)", "B: D6+3BP (-3)", "C: 1d auto hit (0), Turret")
    army = toml_reader.read(text, "Army")
    written = toml_writer.write(army)
    assert 'dice = "2-10"' in written
    assert toml_reader.read(written, "Army") == army
    (path := tmp_path / "army.toml").write_text(written)
    a, b, c = json.loads(run("army", path, "--json").stdout)["cards"][0]["models"][0]["weapons"]
    assert (a["dice"], a["dice_roll"], a["tsm"], a["tsm_roll"]) == (2, "2-10", -1, "D3")
    assert (b["barrage"], b["barrage_roll"], b["hit"]) == (4, "D6+3", None)
    assert c["rules"] == [{"name": "Special Rules", "text": "Turret", "applied": False}]


def test_a_toml_file_with_a_doubtful_line_opens_and_warns():
    army = toml_reader.read(toml("A: 2d 5+ <-2>", "B: 2d 5+ AP2, C: 3d"), "Army")
    assert [(each.name, each.tsm) for each in army.cards[0].models[0].weapons] == [("B", -2)]
    assert [each.unread.text for each in warnings_of(army)] == [
        "A: 2d 5+ <-2>",
        "C: 3d",
        "B: its TSM of 2 has no sign, and is taken as -2",
    ]
    assert toml_reader.read(toml_writer.write(army), "Army") == army


@pytest.mark.parametrize("key", ['dice = "D20"', 'tsm = "D3"', 'barrage = "D6"', 'tsm = "-2D6"'])
def test_a_wrong_roll_in_the_long_form_is_refused(key):
    with pytest.raises(Refused, match="weapon 1"):
        toml_reader.read(f'{HEAD}[[card.model.weapon]]\nname = "A"\nhit = 4\n{key}\n', "Army")


def test_weapons_are_numbered_as_they_are_written():
    lines = ["A: D6 5+", "B: 4+ (0), C: 5+ (0)", "D: 6+ (0)", "Point Defence (4) - 6 when open"]
    profile = with_weapon_lines(Profile("Tank"), lines)
    assert [each.name for each in profile.weapons] == ["A", "B", "C", "D"]
    assert (profile.abilities, profile.rules) == (("point defence 4",), (Rule(lines[-1]),))


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        (
            {"Range": "60cm", "AttackDice": "1", "To-Hit": "3+", "SavingModifier": "-4"},
            ["Gun: 60cm, 1d 3+ (-4)"],
        ),
        ({"AttackDice": "D6+3BP", "ToHit": "Varies", "TSM": "-3"}, ["Gun: D6+3BP (-3)"]),
        (
            {"AttackDice": "N/A", "ToHit": "10SB (2+) - at first\n5SB (4+)", "TSM": "-2\nNone"},
            ["Gun: 10BP 2+ (-2), at first", "Gun (mode 2): 5BP 4+ (0)"],
        ),
        ({"Range": "LT", "ShootingProfile": "4+ (0)"}, ["Gun: LT, template 4+ (0)"]),
        (
            {"Range": "0-25cm : 1d 2+ (-5)\n26-50cm : 1d 3+ (-4)", "ShootingProfile": "See range"},
            ["Gun (0-25cm): 0-25cm, 1d 2+ (-5)", "Gun (26-50cm): 26-50cm, 1d 3+ (-4)"],
        ),
        ({"ShootingProfile": "Wide - 8BP 3+ (0)"}, ["Gun (Wide): 8BP 3+ (0)"]),
    ],
)
def test_a_weapons_own_profile(cells, texts):
    profile = weapons.with_weapon_profile(Profile("Titan"), node("Weapon", "Gun", **cells), [], 1)
    assert (list(map(weapon_text, profile.weapons)), profile.unread) == (texts, ())


def test_a_sentence_gives_its_rule_to_the_weapon_and_mode_that_it_names():
    unit = node(
        "Unit",
        "Ship",
        Weapons="Rail: 2d 4+ (-4) OR 6BP 4+ (0)\nTracer: 2d 3+ (-3)\nHorn: LT, 4+ (-1)",
        SpecialRules="Rail - Mode 1 is Penetrating +3.\nTracer - Guided / Penetrating +1.\n"
        "Horn ignores shields (strikes the head).",
    )
    profile = weapons.with_weapon_rules(profiles.read_unit("Ship", unit, []))
    assert [(each.name, each.penetrating, each.ignores_shields) for each in profile.weapons] == [
        ("Rail", 3, False),
        ("Rail (mode 2)", 0, False),
        ("Tracer", 1, False),
        ("Horn", 0, True),
    ]
    assert "strikes the head" in profile.rules[0].text


def test_a_line_with_no_numbers_warns_unless_the_model_has_that_weapon_after_all():
    lines = ["Nova - See profile", "Nova (Pulse): 1d 4+ (-1)", "Rot : Special"]
    card = Card("Card", models=(with_weapon_lines(Profile("Gun"), lines),))
    (profile,) = with_prose_read(card, "squats").models
    assert [(each.name, each.barrage) for each in profile.weapons] == [
        ("Nova (Pulse)", 0),
    ]
    assert [item.text for item in profile.unread] == ["Rot : Special"]
