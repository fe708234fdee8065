"""Typed lists, in the shapes that people and programs write."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Refused
from saves import files
from saves.armies import load
from saves.armies.toml import toml_writer
from saves.armies.warnings import warnings_of
from tests.saves.armies.typed_list.shelf import install
from tests.support import FIXTURES, run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return install(tmp_path_factory.mktemp("catalogues"))


@pytest.fixture(scope="module")
def read(folder):
    return lambda text: load.open_bytes(text.encode(), "Mine", catalogues=folder)


def names(army):
    return [card.name for card in army.cards]


def said(army):
    return "\n".join(warning.message for warning in warnings_of(army))


def weapons(army):
    armed = [model for card in army.cards for model in card.models if model.weapons]
    return [sorted(weapon.name for weapon in model.weapons) for model in armed]


@pytest.mark.parametrize(
    ("line", "copies"),
    [
        ("2) Rhino Squadron", 1),
        ("\u2022 rhino squadron \u2013 50 pts", 1),
        ("   Support:Rhino Squadron        50   Note: for the Chaplain", 1),
        ("Rhino Squadron.......50", 1),
        ("Rhino Squadron\t50", 1),
        ("**Rhino Squadron** (50)", 1),
        ("Rhino Squadron: 50", 1),
        ("Rhino Squadron 50 1 VP", 1),
        ("\x1b[32mRhino Squadron\x1b[0m", 1),
        ("50 - Rhino Squadron", 1),
        ("Rhino Squadron // the red ones", 1),
        ("Rhino Squadron: 3x Rhino", 1),
        ("Rhino Squadron\n   3x Rhino", 1),
        ("Rhino Squadron\n50", 1),
        ("2x Rhino Squadron", 2),
        ("- 2 \u00d7 Rhino Squadrons 100", 2),
        ("Rhino Squadron x2 50 each", 2),
        ("Rhino Squadron (x2) [100pts]", 2),
        ("2 Rhino Squadrons = 100", 2),
        ("3x Rhino Squadron", 3),
    ],
)
def test_a_plain_line_is_read_without_a_word(read, line, copies):
    army = read(f"Tactical Company\n{line}\n")
    assert names(army) == ["Tactical Company", *["Rhino Squadron"] * copies]
    assert (army.faction, said(army)) == ("space marines", "")


def test_names_may_hold_what_parts_other_lines(read):
    army = read("Great Company with Terminators\nXV-88 Team\nGreat Company with Terminaters")
    assert [card.points for card in army.cards] == [950, 400, 950]
    assert said(army).count("\n") == 0 and "Terminaters" in said(army)


def test_nothing_is_guessed_in_silence(read):
    army = read("Trygon\nBoivore Brood 200\nDevourer Swarm 100\nZoat Cavalry\nTotal: 1,000")
    assert names(army) == ["Trygon", "Biovore Brood"]
    assert said(army).splitlines() == [
        "Mine: line 3: 'Devourer Swarm 100' is left out: it could be Ripper Swarm (100)",
        "Mine: line 4: 'Zoat Cavalry' is left out: it fits no card",
        "Mine: the list's total is 1000 points, but its cards come to 300, with 2 lines left out",
        "card 2 (Biovore Brood): line 2: 'Boivore Brood' is taken as Biovore Brood",
    ]
    assert said(load.open_bytes(toml_writer.write(army).encode(), "x")) == said(army)


def test_a_cost_or_a_label_chooses_among_near_names(read):
    army = read("Chaplain 100\nTactical\nTactical 750\nSupport: Tactical\nLandspeeders")
    assert names(army)[1:] == ["Tactical Company", "Tactical Detachment", "Land Speeder Squad"]
    assert "could be Tactical Company (750) or Tactical Detachment (250)" in said(army)
    assert "line 1: the list says 100 points, and the catalogue 75" in said(army)


@pytest.mark.parametrize(
    ("line", "copies", "words"),
    [
        ("10x Termagant", 1, "the models of 1 card"),
        ("20 Termagants", 2, "the models of 2 cards"),
        ("10x Termagant\n10x Termagant", 2, "the models of 1 card"),
        ("2x Termagants", 2, "2 cards of 10 models each"),
        ("10x Termagant Brood (150 pts)", 1, "the models of 1 card"),
        ("15x Termagant", 0, "no whole number of cards"),
        ("Termagant Brood: 5x Termagant", 1, "has 5 x 'Termagant', and the card 10"),
        ("999x Termagant Brood", 0, "too many"),
    ],
)
def test_counts_of_models_are_told_from_counts_of_cards(read, line, copies, words):
    army = read(f"Trygon\n{line}")
    assert names(army).count("Termagant Brood") == copies
    assert words in said(army)


@pytest.mark.parametrize(
    "text",
    [
        "Reaver Titan (hull 300) with Volcano Cannon (100),     300 + 275\n  575\n"
        "Chain Fist (25) & Vortex Missile (150)",
        "Reaver Titan 575: Volcano Cannon, Chain-Fist and Vortex Missile",
        "Reaver Titan (Vortex Missile, Volcano Cannon, Chain Fist) 575",
        "Reaver Titan 300\n - Volcano Cannon 100\n - Chain Fist 25\n - Vortex Missile 150",
    ],
)
def test_a_titans_weapons_go_where_they_fit(read, text):
    army = read(f"Chaplain\n{text}")
    assert weapons(army) == [["Chain Fist", "Volcano Cannon", "Vortex Missile"]]
    assert army.points == 650 and "line" not in said(army)


@pytest.mark.parametrize(
    ("kit", "words"),
    [
        ("", "a choice of 2"),
        (": Blaster, Chain Fist", "'Blaster' could be Laser Blaster or Gatling Blaster"),
        (": Zap Gun", "'Zap Gun' is none of its options"),
        (": 2x Vortex Missile", "no place left for 'Vortex Missile'"),
        (": Rocket Launcher", "'Rocket Launcher' is taken as Multiple Rocket Launcher"),
        (": Chaplain", "give that card a line of its own"),
    ],
)
def test_what_a_titan_cannot_have_is_said(read, kit, words):
    assert words in said(read(f"Reaver Titan{kit}"))


def test_each_titan_of_a_group_has_its_own_weapons(read):
    army = read(
        "1) Reaver Titan Battle Group\n"
        "   #1) Chain Fist (25), Multi-\n        400   100+300\nRocket Launcher (75)\n"
        "   #2) Volcano Cannon (100), Laser Blaster (50), Vortex\nMissile (150)    600\n"
    )
    assert weapons(army) == [
        ["Chain Fist", "Multiple Rocket Launcher"],
        ["Laser Blaster", "Volcano Cannon", "Vortex Missile"],
    ]
    assert army.points == 1000 and "the list says" not in said(army)


def test_a_card_keeps_the_model_that_its_catalogue_leaves_optional(read):
    assert read("Mega Gargant").size == 1


WAAAGH = """\
             Sample Army: Da Big Push
   Army Card                       Cost   Notes
   Needed: Warboss                  250
   1) Goff Clan                     650
      Gretchin Mob                 Free   They carry the shells
   2) Bad Moon Clan                 600
                                          Painted yellow: 15 Boyz
      Gretchin Mob                 Free
                           Total  1,500
"""
AS_COLUMNS = (
    "Sample Army: Da Big Push\nArmy Card\nNeeded: Warboss\n1) Goff Clan\nGretchin Mob\n"
    "2) Bad Moon Clan\nGretchin Mob\nTotal\n\n6\n\nCost\n250\n650\nFree\n600\nFree\n1500\n\n"
    "Notes\n\nThey carry the shells\n\nPainted yellow\n\f"
)


@pytest.mark.parametrize("text", [WAAAGH, WAAAGH.replace("\n", "\r\n"), AS_COLUMNS])
def test_a_support_card_joins_the_company_above_it(read, text):
    army = read(text)
    assert [card.joins for card in army.cards] == [None, None, 2, None, 4]
    assert (army.name, army.points, said(army)) == ("Da Big Push", 1500, "")


def test_costs_in_a_column_of_their_own_are_checked_too(read):
    assert "says 675 points, and the catalogue 650" in said(read(AS_COLUMNS.replace("650", "675")))


def test_a_join_is_not_guessed(read):
    army = read(
        "1) Goff Clan\n2) Bad Moon Clan\n  Goff Lungbursta Squadron\n3) Zog\n  Gretchin Mob"
    )
    assert [card.joins for card in army.cards] == [None, None, 1, None]
    assert "Bad Moon Clan, above it, may not take it" in said(army)
    assert "card 4 (Gretchin Mob): it may join" in said(army)
    assert not any(card.joins for card in read("Tactical Company\nRhino Squadron").cards)


def test_a_title_a_limit_and_notes_are_kept(read):
    army = read("Kraken - 3000 pts\n\nTrygon (no tail)\nNote: bring dice")
    assert (army.name, army.limit, said(army)) == (
        "Kraken - 3000 pts",
        3000,
        "card 1 (Trygon): line 3: 'no tail' is only kept as a note",
    )
    assert (army.cards[0].rules[-1].text, army.rules[-1].text) == ("no tail", "bring dice")


def test_a_second_list_is_not_added_to_the_first(read):
    army = read(WAAAGH + WAAAGH)
    assert army.points == 1500 and "another list begins at line 11" in said(army)


def test_cards_of_another_faction_are_allies(read):
    army = read("Tactical Company\nWarboss\nAlly: Tyranids\nTrygon")
    assert [card.ally for card in army.cards] == ["", "orks", "tyranids"]
    assert said(army) == "card 2 (Warboss): line 2: it is taken as an ally, from Orks"


BATTLESCRIBE = """\
+++ Patrol (NetEpic Gold) [18 VP, 1,800pts] +++

++ Standard (Space Marines) [1,550pts] ++

+ Company Card +

Tactical Company [7.5 VP, 9 Break Point, 750pts]: 18x Tactical Marine

+ Titan +

Reaver Titan Battlegroup [800pts]
. Reaver Titan: 2x Chain Fist [50pts]
. Reaver Titan
. . Laser Blaster [50pts]
. . Volcano Cannon [1 VP, 100pts]

++ Mob (Orks) [250pts] ++

Warboss [250pts]

++ Total: [18 VP, 1,800pts] ++

Created with BattleScribe (https://battlescribe.net)
"""
NEW_RECRUIT = """\
Space Marines - Patrol - [1800 pts]

# ++ Standard (Space Marines) ++ [1550 pts]
## Company Card [750 pts]
Tactical Company [750 pts, 7.5 VP]:
\u2022 18x Tactical Marine

## Titan [800 pts]
Reaver Titan Battlegroup [800 pts]:
\u2022 1x Reaver Titan [350 pts]: 2x Chain Fist [50 pts]
\u2022 1x Reaver Titan [450 pts]: Laser Blaster [50 pts], Volcano Cannon [100 pts]

# ++ Orks ++ [250 pts]
Warboss [250 pts]
"""


@pytest.mark.parametrize("text", [BATTLESCRIBE, NEW_RECRUIT])
def test_text_exports(read, text):
    army = read(text)
    assert (army.name, army.points, army.cards[2].ally) == ("Patrol", 1800, "orks")
    assert [sorted(set(each)) for each in weapons(army)] == [
        ["Chain Fist"],
        ["Laser Blaster", "Volcano Cannon"],
    ]
    assert "line" not in said(army) and "total" not in said(army)


def test_an_exports_order_joins_nothing(read):
    army = read("++ Mob (Orks) ++\nBad Moon Clan\nGoff Clan\n+ Support Card +\nGretchin Mob [1 VP]")
    assert army.cards[2].joins is None and "may join" in said(army)


def test_paper_lines_need_no_catalogue():
    text = b"Tyranids\nTermagant Brood 10 5 2\nSquad 7, 5, 3, 1.5, caf 2\nScouts 4\nBad 3 9 1\n"
    army = load.open_bytes(text, "x")
    assert [(card.size, card.vp) for card in army.cards] == [(10, 2), (5, 1.5), (4, 0)]
    assert army.faction == "tyranids" and "break point 9 is more than the count" in said(army)


def test_a_paper_line_among_others_is_said(read):
    army = read("Tactical Company 750\nChaplain 75\nMy Squad 5 3 2")
    assert army.cards[2].size == 5 and "read as a paper line" in said(army)


@pytest.mark.parametrize(
    "text", ["crad,modle,cnt\nTrygon,Trygon,1\n", "a;b;c\nTrygon;1;100\n", "Dear diary"]
)
def test_other_text_keeps_its_own_refusal(read, text, tmp_path):
    with pytest.raises(Refused, match="a sheet with the headings"):
        read(text)
    (tmp_path / "a.csv").write_text(text)
    assert load.typed_text(tmp_path / "a.csv") is None


def test_typed_text(tmp_path):
    files = {"list": WAAAGH, "sheet": "card,model\nA,B\n", "own": 'name = "2x"', "xml": "<a/>"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-16")
    found = [load.typed_text(tmp_path / name) for name in (*files, "missing")]
    assert found == [WAAAGH, None, None, None, None]


def test_bytes_alone_are_read_against_nothing():
    install(files.catalogue_folder())
    with pytest.raises(Refused, match="none is installed: ask the club's organiser"):
        load.open_bytes(WAAAGH.encode(), "x")


def test_a_broken_catalogue_is_named_without_its_path(tmp_path):
    (install(tmp_path) / "Squats.cat").write_text(
        '<catalogue id="s" name="Squats"><selectionEntry name="Trygon">'
    )
    army = load.open_bytes(b"Trygon", "x", catalogues=tmp_path)
    assert "the catalogue of Squats cannot be read: broken XML" in said(army)
    assert str(tmp_path) not in said(army)


def test_the_commands_take_a_list(tmp_path, folder):
    (path := tmp_path / "list.txt").write_text(WAAAGH)
    result = run("army", path)
    assert result.exit_code == 1 and "endphase catalogues add" in result.stderr
    result = run("army", path, "--catalogue", folder / "Orks.cat", "--json")
    assert json.loads(result.stdout)["points"] == 1500
    assert "not a catalogue" in run("army", path, "--catalogue", FIXTURES / "swarm.toml").stderr
    install(files.catalogue_folder())
    assert run("new", path, "tyranids", "--save", tmp_path / "game", "--no-play").exit_code == 0
    assert "Bad Moon Clan" in run("show", tmp_path / "game").stdout


_PIECES = [*"\n\n\n\t ,:()[]#+.-&", "Reaver Titan", "Goff Clan", "Gretchin Mob", "Chain Fist"]
_PIECES += [
    "2x ",
    " 50",
    "0",
    " with ",
    "Total",
    "Cost",
    "Ally:",
    "++ ",
    "#1) ",
    "Army Card",
    "Orks",
]


@settings(max_examples=120)
@given(st.lists(st.sampled_from(_PIECES), max_size=25).map("".join))
def test_any_text_is_refused_or_gives_an_army_that_can_be_kept(read, text):
    try:
        army = read(text)
    except Refused:
        return
    assert names(load.open_bytes(toml_writer.write(army).encode(), "x")) == names(army)


def test_a_clipboards_closing_nul_is_passed_over(read):
    assert names(read("Rhino Squadron\nRhino Squadron\n\0")) == ["Rhino Squadron"] * 2
