"""Endphase's own army file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from saves.armies import load
from saves.armies.toml import toml_writer
from tests.saves.armies.army_files import ARMIES, MODEL, SHEET, read
from tests.support import armies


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


@given(ARMIES | st.sampled_from(armies()))
def test_toml_reads_back_the_same(army):
    assert read(toml_writer.write(army)) == army
