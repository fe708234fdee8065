"""Sheets whose rows, numbers or letters could be taken for something else, and slips in VP."""

import io
import re

import pytest
from openpyxl import Workbook

from core.army.model import Army, Card, Profile, Rule
from core.army.usual_vp import worth
from core.errors import Refused
from saves import files
from saves.armies.load import open_bytes
from saves.armies.warnings import advice, mend, warnings_of
from tests.saves.armies.battlescribe_files import zipped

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


HEADINGS = ["faction", "ally", "card", "detachment", "model", "count", "points", "vp", "notes"]


@pytest.mark.parametrize("word", ["Total", "TOTALS:", "Summe"])
@pytest.mark.parametrize("column", [*HEADINGS[:5], "notes"])
def test_a_total_is_no_data_whichever_column_holds_the_word(column, word):
    sheet = ",".join(HEADINGS) + "\ntyranids,,Gaunts,,Gaunt,10,150,2\n,,Fexes,,Fex,3,100,1\n"
    cells = {"count": "13", "points": "250", "vp": "3", column: word}
    army = read(sheet + ",".join(cells.get(each, "") for each in HEADINGS))
    assert (army, army.faction) == (read(sheet), "tyranids")


@pytest.mark.parametrize(
    "top",
    [
        "card,points,victory pts,break pt,model,count,save,wnds,regenerate",
        "Card,Pts.,Vict. Points,BreakPt,Mdl,Qty,Sv,W,Regen",
        "card,cost (pts),VP,brk pt,model,cnt,armour,wounds,regens",
    ],
)
def test_shortened_headings_are_read(top):
    (card,) = read(f"{top}\nFexes,300,3,2,Fex,3,2+,3,yes\n").cards
    (fex,) = card.models
    assert (card.points, card.vp, card.break_point) == (300, 3, 2)
    assert (fex.name, fex.count, fex.save.armour, fex.wounds, fex.regeneration) == (
        "Fex",
        3,
        2,
        3,
        4,
    )


@pytest.mark.parametrize("heading", ["victroy points", "VP when broken", "Cost (VP)", "Siegpunkte"])
def test_a_doubtful_heading_stops_the_import(heading):
    sheet = "card,points,{},break point,model,count\nMob,300,3,2,Boyz,3\n"
    with pytest.raises(Refused, match="is not understood: did you mean 'vp'"):
        read(sheet.format(heading))
    assert read(sheet.format(f"# {heading}")).cards[0].vp == 0


def test_a_players_own_column_is_only_reported():
    army = read("card,count,vp,break point,painted\nBoyz,5,1,3,nearly\n")
    assert (army.cards[0].vp, said(army)) == (1, "Army: the column 'painted' is not used")


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#WERT!", "Err:502", "#####"])
@pytest.mark.parametrize("row", ["{},Boyz,5", "Mob,{},5", "Mob,Boyz,{}"])
def test_a_spreadsheets_error_is_no_value(row, error):
    with pytest.raises(Refused, match=r"row 2: .* is a spreadsheet's error"):
        read("card,model,count\n" + row.format(error))


def test_excels_escape_for_a_line_end_is_no_part_of_a_name():
    sheet = "card,model,count\nMob{0},Boyz{0},5{0}\n{0},Nob,1\n"
    assert read(sheet.format("_x000D_")) == read(sheet.format(""))


def with_a_formula(result, asks_to_calculate):
    book, out = Workbook(), io.BytesIO()
    book.active.append(["model", "count", "caf"])
    book.active.append(["Boyz", 4, "=B2-4"])
    book.calculation.fullCalcOnLoad = asks_to_calculate
    book.save(out)
    members = files.unzip(out.getvalue())
    page = "xl/worksheets/sheet1.xml"
    members[page] = re.sub(rb"</f><v ?(?:/>|></v>)", b"</f><v>%s</v>" % result, members[page])
    return zipped(**members)


def test_a_formulas_placeholder_is_told_from_a_result_of_nought():
    assert read(with_a_formula(b"0", asks_to_calculate=False)).cards[0].models[0].caf == 0
    assert read(with_a_formula(b"2", asks_to_calculate=True)).cards[0].models[0].caf == 2
    with pytest.raises(Refused, match="row 2: caf: '=B2-4' is a formula with no result"):
        read(with_a_formula(b"0", asks_to_calculate=True))


@pytest.mark.parametrize(
    ("names", "faction", "words"),
    [
        (["Termagant Brood", "Dominatrix"], "tyranids", "is read as tyranids from its cards"),
        (["Necron Warriors", "Monolith", "Spyders"], "necrons", "is read as necrons"),
        (
            ["Guard", "Tanks", "Genestealers"],
            "",
            "'Genestealers' looks like a card of the tyranids",
        ),
    ],
)
def test_a_sheet_with_no_faction_is_known_by_its_cards(names, faction, words):
    army = read("card,count\n" + "".join(f"{name},3\n" for name in names))
    assert army.faction == faction and words in said(army)
    (warning,) = warnings_of(army)
    mended = mend(army, warning, "Orks")
    assert (mended.faction, said(mended)) == ("orks", "")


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
