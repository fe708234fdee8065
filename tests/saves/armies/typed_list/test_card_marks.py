"""Several cards on a line, and names that hold the marks which part them."""

import pytest

from saves.armies import load
from tests.saves.armies.battlescribe_files import between, catalogue
from tests.saves.armies.typed_list.shelf import MARINES, card, install
from tests.saves.armies.typed_list.test_reading import names, said, weapons

SQUADRON = card("Predator Squadron", 200, "Support", "Predator", 3)
_THREE = {"name": "Predator Squadron", "constraints": between(3, 3)}
COMPANY = card("Predator Company", 550, "Company", "Predator") | {
    "selectionEntries": [_THREE | {"selectionEntries": SQUADRON["selectionEntries"]}]
}
MAGNUS = "Magnus the Red, Primarch of the Thousand Sons"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = install(tmp_path_factory.mktemp("catalogues"))
    marines = catalogue([*MARINES, COMPANY, SQUADRON], name="Space Marines")
    (folder / "Space Marines.cat").write_bytes(marines)
    return lambda text: load.open_bytes(text.encode(), "x", catalogues=folder)


@pytest.mark.parametrize("mark", [" + ", "+", ", ", " with ", " and ", " & ", "; ", ", plus "])
@pytest.mark.parametrize("second", ["Predator Squadron", "Chaplain", "Predator Company"])
def test_cards_on_one_line_are_all_bought(read, mark, second):
    army = read(f"Predator Company{mark}{second}")
    assert (names(army), said(army)) == (["Predator Company", second], "")


@pytest.mark.parametrize(
    ("line", "points", "words"),
    [
        ("1) Predator Company with Predator Squadron (750)", 750, ""),
        ("Predator Company (550) + Predator Squadron (200)", 750, ""),
        ("Predator Company 550 & Predator Squadron x2 400", 950, ""),
        ("2x Predator Company + Predator Squadron ..... 1,300", 1300, ""),
        ("Predator Company + Predator Squadron\n750", 750, ""),
        ("Predator Company + Predator Squadron 700", 750, "700 points, and the catalogue 750"),
        ("Predator Company + 3x Predator Squadron", 1150, ""),
        ("Predator Company + ~~Baneblade~~ + Chaplain", 625, "'Baneblade' is struck out"),
        ("Predator Company + Zoats", 550, "'Zoats' is none of its options"),
        ("Predator Company + Chaplian", 625, "'Chaplian' is taken as Chaplain"),
        ("Predator Company with 3 Predator Squadrons", 550, "a part of it, not as more cards"),
        ("Predator Company with Predator Squadrons 550", 550, ""),
        ("Predator Company: Predator Squadron, Predator Squadron", 550, ""),
        ("Predator Company with 9 Predators", 550, ""),
        ("Predator Company without Chaplain, Baneblade", 550, "only kept as a note"),
        ("Predator Company // with Chaplain", 550, ""),
        ("Predator Company   550   Note: for later, Chaplain", 550, "a line of its own"),
    ],
)
def test_each_card_has_its_own_count_and_cost(read, line, points, words):
    army = read(line)
    assert army.points == points
    assert words in said(army) and bool(words) == bool(said(army))


def test_weapons_stay_with_the_card_before_them(read):
    army = read("Chaplain + Reaver Titan with Chain Fist, Volcano Cannon, Baneblade")
    assert names(army) == ["Chaplain", "Reaver Titan", "Baneblade"]
    assert (weapons(army), said(army)) == ([["Chain Fist", "Volcano Cannon"]], "")


def test_a_company_on_the_line_takes_the_cards_after_it(read):
    army = read("Goff Clan\nBad Moon Clan + Extra Boyz")
    assert (army.cards[2].name, army.cards[2].joins) == ("Bad Moon Extra Boyz", 2)


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        (f"{MAGNUS} (300)", [MAGNUS]),
        (f"{MAGNUS} [300 pts] + Chaplain (75)", [MAGNUS, "Chaplain"]),
        ("Great Company with Terminators (950)", ["Great Company with Terminators"]),
        ("Great Company with Terminators x2", ["Great Company with Terminators"] * 2),
        ("Great Company with Chaplain", ["Great Company", "Chaplain"]),
    ],
)
def test_a_mark_within_a_name_parts_nothing(read, line, cards):
    army = read(line)
    assert (names(army), said(army)) == (cards, "")
