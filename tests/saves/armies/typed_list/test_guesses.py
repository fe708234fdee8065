"""Nothing in a typed list is guessed in silence."""

import pytest

from saves.armies import load
from saves.armies.typed_list import reading
from tests.saves.armies.typed_list.shelf import install
from tests.saves.armies.typed_list.test_reading import names, said, weapons


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return install(tmp_path_factory.mktemp("catalogues"))


@pytest.fixture(scope="module")
def read(folder):
    return lambda text: load.open_bytes(text.replace(" / ", "\n").encode(), "x", catalogues=folder)


@pytest.mark.parametrize(
    ("text", "cards", "words"),
    [
        ("1 Tactical Company / 2 Land Speeder Squads / 3 Rhino Squadrons", 6, "read as 3 cards"),
        ("1 Tactical Company / 2 Land Speeder Squad / 3 Rhino Squadron", 3, "to number the lines"),
        ("Chaplain\t1 / Baneblade\t2 / Rhino Squadron\t3", 6, "read as 3 cards"),
        ("Rhino Squadron (3 cards)", 3, "read as 3 cards"),
        ("Rhino Squadron - 2 units", 2, "read as 2 cards"),
        ("Rhino Squadron 2 units", 2, "read as 2 cards"),
        ("Rhino Squadron (two squadrons)", 2, "read as 2 cards"),
        ("Rhino Squadron, qty 4", 4, "read as 4 cards"),
        ("Rhino Squadron 50 2x", 2, "read as 2 cards"),
        ("Two Rhino Squadrons", 2, ""),
        ("Rhino Squadrons", 1, "has no count"),
        ("Tactical Company (3 detachments)", 1, "'3 detachments' is only kept as a note"),
        ("2x Rhino Squadron (3 cards)", 2, "'3 cards' is only kept as a note"),
        ("Rhino Squadron 50 unpainted!", 1, "'unpainted!' is only kept as a note"),
        ("Spare: Rhino Squadron", 1, "'Spare' is only kept as a note"),
        ("Rhino Squadron (dropped by air)", 1, "only kept as a note"),
    ],
)
def test_counts_and_notes(read, text, cards, words):
    army = read(text)
    assert len(army.cards) == cards and words in said(army)


@pytest.mark.parametrize(
    "line",
    [
        "Removed: Chaplain",
        "Maybe: Chaplain",
        "- Special: maybe 2x Chaplain",
        "or Chaplain",
        "Chaplain (dropped)",
        "Chaplain - not taken",
        "Chaplain 75 if points allow",
        "Chaplain?",
        "~~Chaplain~~",
        "2) [s]Chaplain[/s] 75",
        "".join(f"{letter}\u0336" for letter in "Chaplain"),
        "Maybe: / Chaplain / ",
    ],
)
def test_a_second_thought_is_left_out_and_named(read, line):
    army = read(f"Tactical Company / {line} / Baneblade")
    assert names(army) == ["Tactical Company", "Baneblade"] and "is left out: it " in said(army)


def test_what_replaces_a_struck_name_is_taken(read):
    army = read("Tactical Company / ~~Chaplain~~ -> Baneblade")
    assert names(army)[1:] == ["Baneblade"] and "'Chaplain' is struck out" in said(army)


@pytest.mark.parametrize(
    "kit",
    [
        " (without Volcano Cannon): Chain Fist",
        " with Chain Fist and no Volcano Cannon",
        " without Volcano Cannon or Laser Blaster, with Chain Fist",
        ": Chain Fist instead of Volcano Cannon",
        ": ~~Volcano Cannon~~, Chain Fist",
        ": Chain Fist, Volcano Cannon (removed)",
        " / - Chain Fist / - ~~Volcano Cannon~~",
        " / #1) Chain Fist, maybe Volcano Cannon",
    ],
)
def test_a_weapon_that_is_not_wanted_is_not_bought(read, kit):
    army = read(f"Reaver Titan{kit}")
    assert weapons(army) == [["Chain Fist"]] and "Volcano Cannon" in said(army)


@pytest.mark.parametrize(
    ("line", "taken", "words"),
    [
        ("Scorpions", [], "Striking Scorpions (150)"),
        ("Scorpions 150", ["Striking Scorpions"], "is taken as"),
        ("Scorpion", ["Scorpion"], ""),
        ("Baneblade (PFD)", ["Baneblade (PDF)"], "is taken as"),
        ("Baneblade (red)", ["Baneblade"], "only kept as a note"),
        ("Magnus", ["Magnus the Red, Primarch of the Thousand Sons"], "is taken as"),
    ],
)
def test_names(read, line, taken, words):
    army = read(f"Tactical Company / {line}")
    assert names(army)[1:] == taken and words in said(army)


def test_a_faction_that_is_not_followed_is_said(read):
    for top in ("Faction: Orks", "Orks"):
        assert "its cards are read as Space Marines" in said(read(f"{top} / Tactical Company"))
    assert "'Zoats' is no installed faction" in said(read("Faction: Zoats / Tactical Company"))
    assert said(read("Faction: Space Marines / Tactical Company")) == ""


def test_the_company_above_settles_a_doubt_or_orders_it(read, folder):
    army = read("Bad Moon Clan / + Extra Boyz x2 / Goff Clan / Extra Boyz")
    assert names(army)[1:] == [*["Bad Moon Extra Boyz"] * 2, "Goff Clan", "Goff Extra Boyz"]
    assert "'Extra Boyz' is taken as Bad Moon Extra Boyz" in said(army)
    row = reading.read(["Deathskull Clan", "Extra Boyz"], load.library(folder)).rows[1]
    assert (row.state, row.candidates[0].name) == ("doubtful", "Deathskull Extra Boyz")


@pytest.mark.parametrize(
    ("title", "limit", "is_said"),
    [
        ("Club night 2026", None, False),
        ("2026", None, False),
        ("Club night 2026 - 3000 pts", 3000, False),
        ("Patrol / 1999 points", 1999, False),
        ("Patrol 1500", 1500, True),
    ],
)
def test_a_figure_in_the_title(read, title, limit, is_said):
    army = read(f"{title} / Tactical Company 750")
    assert (army.limit, "taken as the points limit" in said(army)) == (limit, is_said)


def test_a_markdown_table_is_read_by_its_headings(read):
    army = read(
        "# Patrol /  / | # | Pts | Unit | Qty | Weapons | / |:-|--:|---|---|---| / "
        "| 1 | 750 | Tactical Company | 1 | | / | 2 | 100 | Rhino Squadron | 2 | - | / "
        "| 3 | 425 | **Reaver Titan** | 1 | Chain Fist, Volcano Cannon | / | | 1275 | Total | 4 | |"
    )
    assert (army.name, army.points, len(army.cards), said(army)) == ("Patrol", 1275, 4, "")


def test_a_markdown_table_of_models_is_a_sheet(read):
    army = read("| Card | Model | Count | VP | / |---|---|---|---| / | Mine | Tank | 3 | 2 |")
    assert [(card.name, card.size, card.vp) for card in army.cards] == [("Mine", 3, 2)]
