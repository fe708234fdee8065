"""Sheets and workbooks, as people save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.army.model import Card, Profile, Save
from core.errors import Refused
from core.notation.fields import save_text
from saves.armies.warnings import warnings_of
from tests.saves.armies.army_files import ARMIES, MODEL, SHEET, read, workbook
from tests.saves.armies.battlescribe_files import zipped
from tests.support import run


def test_a_sheet():
    monster, company = read(SHEET).cards
    profile = Profile("Mère", type="superheavy", save=Save(1), caf=10, wounds=4, regeneration=4)
    assert monster == Card("Mère", 500, 5.25, None, (profile,))
    assert (company.points, company.break_point, company.size) == (1200, 4, 6)
    assert company.models[1] == Profile("Guardsman", 5, "Platoon", save=Save(4, 6), caf=-1)


def rewritten(delimiter, change=lambda row: row):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(map(change, csv.reader(io.StringIO(SHEET))))
    return out.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        rewritten(";").replace("5.25", "5,25").replace("1200", "1.200").encode("cp1252"),
        rewritten("\t").encode("utf-16"),
        rewritten("\t").encode("utf-16-le"),
        rewritten(",", lambda row: row[::-1]).encode("utf-8-sig"),
        "sep=;\nMy army;;\n\n" + rewritten(";").replace("\r\n", "\r\n;;;\r\n") + "Total;1700;11,25",
        SHEET.replace("break point", "Break_Point").replace("card,", " CARD ,").replace("\n", "\r"),
        SHEET.replace("superheavy,1+,10,4,4+", "Super-Heavy,1,+10,4.0,Yes"),
        SHEET.replace(",,,,Platoon", "Company,1200,12,4,Platoon"),
        SHEET + "Army total:,1700,11.25,,,,7\n,1700\n",
        SHEET.replace(",,,,Platoon,", ",,,,Platoon\n,,,,,"),
        SHEET.replace(",10,4,4+", ",=+10,4,1.0"),
        zipped(a=zipped(b=SHEET)),
        workbook([["Title"], [], *csv.reader(io.StringIO(SHEET))]),
    ],
    ids=range(13),
)
def test_a_sheet_as_people_save_it(saved):
    army = read(saved)
    assert (army.cards, army.unread) == (read(SHEET).cards, ())


def test_a_workbook_of_numbers_and_booleans():
    army = read(workbook([["Model", "Save", "Regeneration", "VP"], ["Troll", 4, True, 0.75]]))
    assert army.cards == (
        Card("Troll", 0, 0.75, None, (Profile("Troll", save=Save(4), regeneration=4),)),
    )


def test_merged_cells_remarks_and_formulas_in_a_workbook():
    rows = [["card", "detachment", "model", "points"], ["Co", "First", "Squad", 9, "a remark"]]
    rows += [[None, None, "Rhino"], ["Total", None, None, "=SUM(D2:D3)"]]
    (card,) = read(workbook(rows, merged="B2:B3")).cards
    assert [each.detachment for each in card.models] == ["First", "First"]
    with pytest.raises(Refused, match=r"row 2: points: '=250\*2'"):
        read(workbook([rows[0], ["Co", None, "Squad", "=250*2"]]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('faction = "tyrannids"\n' + MODEL, "does not score as tyranids"),
        (SHEET + ",50\n", "'50' names nothing"),
    ],
)
def test_a_slip_that_would_change_the_score_gets_a_warning(text, words):
    assert [words in warning.message for warning in warnings_of(read(text))] == [True]


def test_the_same_card_twice_running_is_two_cards():
    army = read("card,points,model\nTrygon,100,Trygon\nTrygon,100,Trygon\n")
    assert [card.size for card in army.cards] == [1, 1]


def test_a_model_line_twice_on_one_card_is_one_card():
    army = read(
        "card,points,model\n" + "".join(f"C,9,{name}\n" for name in ("HQ", "Rhino", "Rhino"))
    )
    assert [card.size for card in army.cards] == [3]


def test_a_card_whose_rows_are_apart_gets_a_warning():
    (warning,) = warnings_of(read("card,model\nCompany,HQ\nTank,Tank\nCompany,Rhino\n"))
    assert "keep its rows together" in warning.message


def test_the_template_reads_without_a_warning(tmp_path):
    run("army", "--template", path := tmp_path / "sheet.csv")
    assert path.read_text() == run("army", "--template").stdout
    result = run("army", path)
    assert ("Frag Spines: 2BP" in result.stdout, result.stderr) == (True, "")


@given(
    ARMIES,
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.permutations(range(11)),
)
def test_any_army_survives_any_sheet(army, delimiter, encoding, order):
    rows = [
        [
            "card",
            "points",
            "vp",
            "break point",
            "model",
            "count",
            "type",
            "save",
            "caf",
            "wounds",
            "regen",
        ]
    ]
    for card in army.cards:
        vp = str(card.vp).replace(".", "," if delimiter == ";" else ".")
        own = [card.name, card.points, vp, card.break_point]
        for each in card.models:
            rows.append(
                [
                    *own,
                    each.name,
                    each.count,
                    each.type,
                    save_text(each.save),
                    each.caf,
                    each.wounds,
                    each.regeneration,
                ]
            )
            own = [""] * 4
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([row[place] for place in order] for row in rows)
    assert read(out.getvalue().encode(encoding)) == army
