"""Sheets whose rows, numbers or letters could be taken for something else, and slips in VP."""

import io

import pytest
from openpyxl import Workbook

from core.army.model import Army, Card, Profile, Rule
from core.army.slips import worth
from saves.armies import limits
from saves.armies.load import open_bytes
from saves.armies.warnings import advice, mend, warnings_of

TWO = "card,count,points,vp,notes\nBoyz,5,100,1\nNobz,4,200,2\n"


def read(text):
    return open_bytes(text if isinstance(text, bytes) else text.encode(), "Army")


def said(army):
    return " / ".join(warning.message for warning in warnings_of(army))


@pytest.mark.parametrize(
    "name", ["Total Annihilation Squad", "Sum of All Fears", "The Total War Mob"]
)
@pytest.mark.parametrize("points", [150, 200])
def test_a_card_may_have_total_in_its_name(name, points):
    army = read(f"{TWO}{name},5,{points},2\n")
    assert (army.cards[2].name, army.cards[2].size, said(army)) == (name, 5, "")


@pytest.mark.parametrize(
    "row",
    [
        "Total,9,300,3",
        "GRAND TOTAL:,,300",
        "Sub-total,,200",
        "Total points,,300,,under the limit",
        "Ork total,,300",
        "Total (3000 pts),,=SUM(C2:C3)",
    ],
)
def test_a_total_is_no_card(row):
    assert read(TWO + row) == read(TWO)


@pytest.mark.parametrize(
    ("row", "cards", "words"),
    [
        ("Total,,350", 2, "says 350 points, but the cards add up to 300"),
        ("Total Orks,,300", 2, "taken for a total"),
        ("Total Nobz,,200,2", 3, "remove it if it is a total"),
        ("Grots,5,100,1,,spare", 3, "column 6 has no heading"),
    ],
)
def test_a_doubtful_row_is_reported(row, cards, words):
    army = read(f"{TWO}{row}".replace("notes", "notes,"))
    assert len(army.cards) == cards
    assert words in said(army)


def test_numbers_in_scientific_form():
    army = read("card;points;vp;count;caf;save\n1e5;5.00e+02;5,25E+00;1.0E1;-1.00e+00;4.000000\n")
    (card,) = army.cards
    assert (card.name, card.points, card.vp, card.size) == ("1e5", 500, 5.25, 10)
    assert (card.models[0].caf, card.models[0].save.armour) == (-1, 4)


def test_notes_on_a_cards_own_row_are_kept():
    (card,) = read("card,model,notes\nMob,,red bases\n,Boyz,unpainted\n").cards
    assert (card.rules, card.models[0].notes) == ((Rule("Notes", "red bases"),), "unpainted")


def test_a_workbooks_fractions_and_hidden_rows():
    book, out = Workbook(), io.BytesIO()
    for row in (["model", "count", "points"], ["Boyz", 2.999999999999, 12.125], ["Grots", 1]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(out)
    army = read(out.getvalue())
    assert (army.cards[0].size, army.cards[0].points) == (3, 12.125)
    assert "the first is row 3" in said(army)


@pytest.mark.parametrize(
    ("name", "encoding", "shown"),
    [
        ("Łowcy", "cp1250", "'£owcy'"),
        ("Орки", "cp1251", "'Îðêè'"),
        ("Mère", "cp1252", "'Mère'"),
        ("Shas\u2019o", "mac-roman", "'ShasÕo'"),
    ],
)
def test_an_assumed_code_page_is_reported(name, encoding, shown):
    assert shown in limits.doubt_about_letters(f"card,vp\n{name},1\n".encode(encoding))


def test_no_code_page_is_in_doubt_where_it_is_known_or_makes_no_difference():
    xml = '<?xml version="1.0" encoding="windows-1250"?><roster name="Łowcy"/>'
    assert limits.decode(xml.encode("cp1250")) == xml
    for data in ("Shas\u2019o".encode("cp1252"), xml.encode("cp1250"), "Łowcy".encode("utf-16")):
        assert not limits.doubt_about_letters(data)


def priced(points, vp, own_vp=None, **more):
    models = (Profile("Tank", 2, own_vp=own_vp),)
    return Army("Army", cards=(Card("Tanks", points, vp, models=models, **more),))


@pytest.mark.parametrize(("points", "vp"), [(500, 500), (300, 0), (450, 1), (150, 0), (150, 15)])
def test_vp_far_from_the_points_are_queried(points, vp):
    assert f"{vp} VP for {points} points may be a slip" in said(priced(points, vp))


@pytest.mark.parametrize(
    "army",
    [
        *(priced(*each) for each in [(150, 3), (100, 3), (1100, 16), (50, 0), (0, 2), (250, 2)]),
        priced(500, 0, own_vp=3, pays="each"),
        priced(1250, 5, own_vp=4),
        priced(100, 0, rules=(Rule("Martyrs"),)),
    ],
)
def test_vp_that_are_rightly_so_are_not(army):
    assert not said(army)


@pytest.mark.parametrize(
    "army", [priced(500, 500), priced(500, 500, 250, pays="each"), priced(500, 500, 1)]
)
def test_the_query_is_mended_with_vp_or_points(army):
    (warning,) = warnings_of(army)
    assert "VP" in advice(warning)
    assert mend(army, warning, "") == army
    mended = mend(army, warning, "6")
    assert (worth(mended.cards[0]), said(mended)) == (6, "")
    assert mend(army, warning, "1,500 pts").points == 1500
