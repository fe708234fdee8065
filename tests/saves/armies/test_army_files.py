"""TOML and spreadsheets."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from core.army.model import TYPES, Army, Card, Profile, Save
from core.errors import Refused
from core.notation.fields import save_text
from core.text import clean
from saves.armies import load
from saves.armies.toml import toml_writer
from saves.armies.warnings import mend, warnings_of
from tests.saves.armies.battlescribe_files import zipped
from tests.support import armies, run

MODEL = '[[card]]\nname = "Brood"\n[[card.model]]\nname = "Gaunt"\n'
SHEET = """\
card,points,vp,break point,detachment,model,count,type,save,caf,wounds,regeneration
Mère,500,5.25,,,Mère,1,superheavy,1+,10,4,4+
Company,1200,12,4,HQ,Captain,1,infantry,,4,,
,,,,Platoon,Guardsman,5,infantry,"4+, 6+ fixed",-1,,
"""


def read(data):
    return load.open_bytes(data if isinstance(data, bytes) else data.encode(), "Army")


def workbook(rows, merged=None):
    book = Workbook()
    book.active.append(["My notes"])
    page = book.create_sheet()
    for row in rows:
        page.append(row)
    if merged:
        page.merge_cells(merged)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("name", load.BUNDLED)
def test_the_bundled_armies_are_about_3000_points_with_nothing_in_doubt(name):
    army = load.bundled(name)
    assert 2900 <= army.points <= 3000
    assert not warnings_of(army)
    assert read(toml_writer.write(army)) == army


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            MODEL + "wonds = 2",
            r"card 1 \(Brood\): model 1 \(Gaunt\): unknown key 'wonds'.*'wounds'",
        ),
        (MODEL + "wounds = 0", "wounds: '0' is not a whole number from 1"),
        (MODEL + "count = true", "count cannot be true"),
        (MODEL + "count = 1.5", "count: '1.5'"),
        (MODEL + 'save = "good"', "not a save"),
        (MODEL + "save = 4+", "line 5.*go in quotes"),
        (MODEL + 'type = "superhevy"', "did you mean 'superheavy'"),
        (MODEL + 'regeneration = "7+"', "regeneration: '7\\+'"),
        (MODEL + '[[card.model.weapon]]\nname = "Gun"', "'hit' or 'barrage'"),
        (MODEL + "count = 5001", "from 1 to 5000"),
        ((MODEL + "count = 3000\n") * 2, "limit for an army is 5,000"),
        (MODEL.replace("[[card]]", "[card]"), "two brackets"),
        (MODEL.replace('name = "Gaunt"', "caf = 1"), "needs a name"),
        ('[[card]]\nname = "Brood"', "no models"),
        ('name = "Empty"', "no cards"),
        ("name = " + "[" * 5000, "nested too deeply"),
        (MODEL + "a." * 5000 + "a = 1", "nested too deeply"),
        ("", "empty"),
        ("Dear diary", "not an army file"),
        (SHEET.replace(",5,inf", ",five,inf"), "row 4: count: 'five'"),
        (SHEET.replace("5.25", "5,25"), "row 2: it has more cells"),
        (SHEET.replace("caf", "Count"), "two columns"),
        (SHEET.splitlines()[0], "no cards"),
        (SHEET.replace("Captain", '"Captain'), "row 3: a quotation mark"),
        (MODEL + "points = 5", "belongs to a card"),
        (MODEL + "count = 0x" + "f" * 5000, "too large"),
        (MODEL + 'regeneration = "1+"', "regeneration"),
        ("[[card]]\nmodel = [" + '{name="a"},' * 70_000 + "]", "too many tables"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_file_names_itself_and_the_cause(text, message, tmp_path):
    (path := tmp_path / "mine.txt").write_text(text)
    with pytest.raises(Refused, match=rf"mine\.txt: .*{message}"):
        load.open_file(path)


def test_names_lose_control_characters_and_keep_all_else():
    army = read(MODEL.replace("Gaunt", r"[red]\u001b[2J\u202e蟲\n🐛"))
    assert army.cards[0].models[0].name == "[red][2J蟲 🐛"


def test_army_json_has_none_of_the_games_fields():
    army = json.loads(run("army", "tyranids", "--json").stdout)
    card = army["cards"][0]
    assert card["models"][0]["wounds"] == 4
    assert not {"score", "broken", "markers", "status"} & {*army, *card, *card["models"][0]}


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


def test_what_is_not_understood_is_kept_listed_once_and_mended(tmp_path):
    row = "Brood,9,{},Gaunt,2,see card,Spit: special\n"
    text = (
        "card,break point,detachment,model,count,save,weapons,wonds\n"
        + row.format("A")
        + row.format("B")
    )
    (path := tmp_path / "a.csv").write_text(text)
    warnings = run("army", path).stderr.splitlines()
    assert len(warnings) == 4
    assert "did you mean 'wounds'" in warnings[0]
    assert all("Brood" in warning for warning in warnings[1:])
    army = read(text)
    assert read(toml_writer.write(army)) == army
    for warning, answer in zip(warnings_of(army), ("", "2", "5+", "Spit: 1d 5+ (0)"), strict=True):
        army = mend(army, warning, answer)
    assert not warnings_of(army)
    assert [(each.save, len(each.weapons)) for each in army.cards[0].models] == [(Save(5), 1)] * 2


NAMES = st.text(min_size=1, max_size=12).map(lambda text: clean(f"N {text}"))
PROFILES = st.builds(
    Profile,
    name=NAMES,
    count=st.integers(1, 30),
    type=st.sampled_from(TYPES),
    save=st.none() | st.builds(Save, st.integers(1, 6), st.none() | st.integers(2, 6)),
    caf=st.integers(-5, 22),
    wounds=st.integers(1, 8),
    regeneration=st.none() | st.integers(2, 6),
)
CARDS = st.builds(
    Card,
    name=NAMES,
    points=st.integers(0, 2500),
    vp=st.integers(0, 80).map(lambda quarters: quarters / 4),
    break_point=st.none() | st.integers(1, 9),
    models=st.lists(PROFILES, min_size=1, max_size=3).map(tuple),
)
ARMIES = st.lists(CARDS, min_size=1, max_size=4, unique_by=lambda card: card.name).map(
    lambda cards: Army("Army", cards=tuple(cards))
)


@given(ARMIES | st.sampled_from(armies()))
def test_toml_reads_back_the_same(army):
    assert read(toml_writer.write(army)) == army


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


@given(st.binary(max_size=200) | st.text(max_size=60).map(lambda text: (SHEET + text).encode()))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert read(data).cards
    except Refused as refusal:
        assert str(refusal)


def test_mending_a_weapon_replaces_the_one_of_that_name_in_any_case():
    army = read(
        "card,count,weapons\nTank,1,Lascannon: 1d 5+ (-1)|Bolter: 1d 6+ (0)|Lascannon: special\n"
    )
    (warning,) = warnings_of(army)
    weapons = mend(army, warning, "lascannon: 2d 5+ (-1)").cards[0].models[0].weapons
    assert [(each.name, each.dice) for each in weapons] == [("lascannon", 2), ("Bolter", 1)]
