"""Any bytes that are given for an army: their letters, their kind, and what they may cost."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from saves import files
from saves.armies import limits, load
from saves.armies.toml import toml_writer
from saves.armies.warnings import warnings_of
from tests.saves.armies.army_files import MODEL, SHEET, read
from tests.saves.armies.battlescribe_files import as_json, as_xml, roster, rules, unit, zipped
from tests.support import run


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łowcy głów", "cp1250"),
        ("Těžká četa", "cp1250"),
        ("Орки Горбада", "cp1251"),
        ("Тактический отряд", "koi8-r"),
        ("Тактический отряд", "cp866"),
        ("Élite Guard", "cp1252"),
        ("Shas\u2019o", "cp1252"),
        ("Żołnierze", "utf-8"),
        ("Гвардия", "utf-8-sig"),
        ("Гвардия", "utf-16"),
        ("Élite Guard", "utf-16-be"),
    ],
)
@pytest.mark.parametrize("text", ["card,count\n{},3\n", MODEL.replace('"Brood"', '"{}"')])
def test_a_name_in_any_usual_encoding(text, name, encoding):
    army = read(text.format(name).encode(encoding))
    assert (army.cards[0].name, army.unread) == (name, ())


@pytest.mark.parametrize("text", ["faction,card,count\r\norks,Boyz,3\r\n", MODEL])
def test_a_text_between_markdown_fences(text):
    assert read(f"```text\n{text}```\r\n") == read(text)


def test_xml_in_the_code_page_that_it_declares():
    xml = '<?xml version="1.0" encoding="windows-1250"?><roster name="Łowcy głów"/>'
    assert files.decode(xml.encode("cp1250")) == xml


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'<html><head><meta charset="utf-8"></head></html>', "a web page.*export the roster"),
        (b"<!-- saved -->\n<!DOCTYPE html><p>Orks", "a web page"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"{\\rtf1\\ansi Orks}", "RTF"),
        (b"\x89PNG\r\n", "a picture"),
        (zipped(**{"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"}), "Word document"),
    ],
    ids=range(6),
)
def test_another_kind_of_file_is_called_what_it_is(data, words):
    with pytest.raises(Refused, match=words):
        read(data)


def test_a_save_is_called_a_save(save):
    with pytest.raises(Refused, match="this is a save, not an army: 'endphase play FILE'"):
        load.open_file(save)


def many(pattern, count=30_000, between=", "):
    return between.join(pattern.format(number) for number in range(count))


def ruled(count):
    model = {"name": "Boyz", "profiles": [unit("Boyz")], "rules": rules(*map(str, range(count)))}
    return roster(model)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('name = "A"\n"="' + ".a" * 20_000 + "=1", "at most 8 dotted parts"),
        ('name = "A"\n"#"' + " . 'a'" * 20_000 + "=1", "at most 8 dotted parts"),
        ('name = "A"\nx = {b=1, a' + ".a" * 200_000 + "=1}", "at most 8 dotted parts"),
        ('name = "A"\n[a' + ".a" * 20_000 + "]", "at most 8 dotted parts"),
        ('name = "A"\nx = ' + "[" * 20_000, "nested too deeply"),
        ('name = "A"\nx = ' + "9" * 100_000, "too large"),
        (MODEL + "abilities = [" + many('"odd {}"') + "]", "too many abilities"),
        (MODEL + many('[[card.model]]\nname="B"\nabilities=["odd {}"]', 2000, "\n"), "different"),
        (MODEL + "weapons = [" + many('"Gun {}: 1d 4+"') + "]", "too many weapons"),
        ('card,model,abilities\nA,B,"' + many("odd {}", 10_000) + '"', "row 2: abilities"),
        ("card,model,abilities\n" + many("A,B,odd {}", 4000, "\n"), "different abilities"),
        (as_xml(ruled(30_000)), "too many rules"),
        (as_json(ruled(30_000)), "too many rules"),
        (many("Odd{} Squadron", 900, "\n"), "too many names"),
        (
            many('[[card]]\nname="A"\nmodel=[]\nrules=["A"]#{}', 1500, "\n")
            + f'\n[rule_text]\nA = "{"x" * 9000}"',
            "too much rule text",
        ),
    ],
    ids=range(15),
)
def test_a_costly_file_is_refused_for_its_shape(text, words):
    with pytest.raises(Refused, match=words):
        read(text)


def test_dots_in_texts_and_comments_cost_nothing():
    dots = "a." * 50
    army = read(f"{MODEL}notes = '''\n{dots}''' # {dots}\n")
    assert army.cards[0].models[0].notes == dots


def test_work_past_the_allowance_of_time_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", 0.01)
    with pytest.raises(Refused, match="takes too long to read"), limits.capped():
        for _ in range(10**9):
            pass


def test_work_past_the_allowance_of_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEGABYTES", -1)
    with pytest.raises(Refused, match="too much memory"), limits.capped():
        for _ in range(10**9):
            pass


@pytest.mark.parametrize("name", load.BUNDLED)
def test_the_bundled_armies_are_about_3000_points_with_nothing_in_doubt(name):
    army = load.bundled(name)
    assert 2900 <= army.points <= 3000
    assert not warnings_of(army)
    assert read(toml_writer.write(army)) == army


def test_army_json_has_none_of_the_games_fields():
    army = json.loads(run("army", "tyranids", "--json").stdout)
    card = army["cards"][0]
    assert card["models"][0]["wounds"] == 4
    assert not {"score", "broken", "markers", "status"} & {*army, *card, *card["models"][0]}


@given(st.binary(max_size=200) | st.text(max_size=60).map(lambda text: (SHEET + text).encode()))
def test_any_bytes_are_read_or_refused(data):
    try:
        assert read(data).cards
    except Refused as refusal:
        assert str(refusal)
