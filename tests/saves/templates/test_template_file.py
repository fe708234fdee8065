"""Reading and writing template files."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.army.damage_tables import INSTANT, LASTING
from core.errors import Refused
from saves.armies import load
from saves.templates import template_file
from saves.templates.template_file import (
    bundled,
    bundled_fits,
    bundled_text,
    open_file,
    read,
    write,
)

MANUAL = (Path(__file__).parents[3] / "docs" / "templates.md").read_text("utf-8")
STRIDER = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]


@pytest.mark.parametrize("fit", bundled_fits(), ids=lambda fit: fit.name)
def test_a_bundled_file_is_credited_listed_and_reads_back(fit):
    template = bundled(fit.name)
    assert (template.name, template.units, template.factions) == (fit.name, fit.units, fit.factions)
    assert "NetEpic Discussion Group" in bundled_text(fit.name)
    assert f"`{fit.name}` {fit.source.split()[-1]}" in MANUAL
    assert read(write(template), "other") == template


def test_the_manual_has_every_effect():
    assert all(f"`{kind}" in MANUAL for kind in (*LASTING, *INSTANT))


def test_finding_a_template_reads_no_other_in_full():
    bundled.cache_clear()
    assert template_file.for_model("Reaver Titan", "", "titan").name == "reaver"
    assert bundled.cache_info().currsize == 1


def test_the_bundled_armies_find_theirs():
    found = {
        template.name
        for army in map(load.bundled, load.BUNDLED)
        for card in army.cards
        for model in card.models
        if (template := template_file.for_model(model.name, army.faction, model.type))
    }
    assert found == {
        "cyclops",
        "hierophant",
        "imperial-guard-leviathan",
        "reaver",
        "slasha-gargant",
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('title = "Strider"', 'titel = "Strider"', "did you mean 'title'"),
        ('title = "Strider"', "title = 3", "text in quotes"),
        ('title = "Strider"', "repair = 7", "from 0 to 6"),
        ('title = "Strider"', "repair = 4+", "go in quotes"),
        ('title = "Strider"', "title = \u201cStrider\u201d", "straight quotation"),
        ('title = "Strider"', "saves = { front = 2, side = 2 }", "rear must be"),
        ('title = "Strider"', 'rear_columns = "1-3"', "2 columns"),
        (".        | legs 2+ | .", ". | legs 2+", "has 2 squares, but the first has 3"),
        (".        | legs 3+ | .", ". | lgs 3+ | .", "unknown part 'lgs'"),
        ("legs 2+  | .", "legs | .", "is no square"),
        ('side = """', 'side = """\n. | .', "blank row or column"),
        ('legs = { table = "" }', "legs = {}", r"no \[table.legs\]"),
        ('legs = { table = "" }', 'legs = { name = "fire" }', "choose another name"),
        ('legs = { table = "" }', 'legs = { table = "", link = "tail" }', "unknown part 'tail'"),
        ("mount = true", "mounted = true", "did you mean 'mount'"),
        ("halve caf", "half caf", "did you mean 'halve caf'"),
        ("damaged, halve caf", "damaged, crippled", "cannot be both"),
        ("damaged, halve caf", "crippled, repair 5+", "has a repair number"),
        ("halve caf", "halve caf cannot fire", "comma missing"),
        ("halve caf", "wounds many", "needs an amount"),
        ("halve caf", "fires 1", r"need a \[table.fire\]"),
        ("halve caf", "sometimes: wrecked", "unknown condition"),
        ("halve caf", "rear half: wrecked", "rear_columns"),
        ("5-6 = {", "6 = {", "no row for 5"),
        ("5-6 = {", "4-6 = {", "two rows have 4"),
        ("5-6 = {", "6-5 = {", "no range"),
        ("roll head", "roll tail", "unknown part 'tail'"),
        ("roll head", "roll linked", "no link"),
        ("destroyed, wrecked", "roll head", "never end: head > head"),
        ("destroyed, wrecked", "damaged, may snap", "last row"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(old, new, cause):
    line = STRIDER[: STRIDER.index(old)].count("\n") + 1
    with pytest.raises(Refused, match=f"^line {line}: .*{cause}"):
        read(STRIDER.replace(old, new, 1), "x")


def test_a_table_that_stops_short_is_refused():
    with pytest.raises(Refused, match="no row for 6"):
        read(STRIDER.replace("5-6 = {", "5 = {"), "x")


def test_a_circle_is_refused_only_if_nothing_ends_it():
    circle = STRIDER.replace("destroyed, wrecked", "roll left arm")
    assert read(circle, "x")
    with pytest.raises(Refused, match="head > left arm > head"):
        read(circle.replace("destroyed, on", "on"), "x")
    gargant = bundled_text("great-gargant")
    with pytest.raises(Refused, match="right magazine > fire > right magazine"):
        read(gargant.replace("destroyed, fires D3, roll linked", "fires D3"), "x")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[[card]]\n", "army file"),
        ("name = 'x'", "no parts"),
        ("a = " + "[" * 5000, "nested too deeply|broken TOML"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ("#" * 200_000, "too large"),
    ],
    ids=range(6),
)
def test_what_is_no_template(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text, "x")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    text = STRIDER.replace("Crew shaken", "\u00c9quipage secou\u00e9")
    path = tmp_path / "strider.toml"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert open_file(path) == read(text, "x")


def test_a_file_is_named_from_its_army_files_folder(tmp_path):
    (tmp_path / "Mine.toml").write_text(STRIDER.replace('name = "strider"', ""))
    (tmp_path / "warlord").write_text("a saved game")
    assert template_file.named("Mine.toml", tmp_path).name == "mine"
    assert template_file.named("warlord", tmp_path) == bundled("warlord")


@given(
    st.integers(0, len(STRIDER)), st.integers(0, 12), st.text("\"'[]{}=|.,:\n -+16adé", max_size=4)
)
def test_a_mangled_file_is_refused_or_reads_back(start, length, typed):
    try:
        template = read(STRIDER[:start] + typed + STRIDER[start + length :], "x")
    except Refused:
        return
    assert read(write(template), "x") == template
