"""Armies and saves hold their templates whole."""

import json
import shutil

import pytest

from core.errors import Refused
from saves.armies import load
from saves.armies.toml import toml_writer
from saves.templates import template_file
from tests.support import FIXTURES, run

ARMY = """name = "Craftworld"
[[card]]
name = "Phantom"
[[card.model]]
name = "Phantom"
type = "titan"
template = "phantom.toml"
"""


@pytest.fixture
def army(tmp_path):
    text = template_file.bundled_text("reaver").replace('name = "reaver"', 'name = "phantom"')
    (tmp_path / "phantom.toml").write_text(text)
    (path := tmp_path / "army.toml").write_text(ARMY)
    return path


def first_model(save):
    return json.loads(run("show", save, "--json").stdout)["armies"][0]["cards"][0]["models"][0]


def test_a_save_plays_on_without_the_templates_file(army, tmp_path):
    run("new", army, "tyranids", "--no-play", "--save", save := tmp_path / "game")
    (tmp_path / "phantom.toml").unlink()
    assert run("do", save, "wound a1 at head dice 1").exit_code == 0
    assert (first_model(save)["template"], first_model(save)["parts"][0]["name"]) == (
        "phantom",
        "head",
    )


def test_a_written_army_carries_its_own_template_but_an_upload_reads_no_file(army):
    whole = load.open_file(army)
    assert load.open_bytes(toml_writer.write(whole).encode(), "x") == whole
    with pytest.raises(Refused, match="cannot be read from here"):
        load.open_bytes(ARMY.encode(), "x")


def test_a_faulty_template_is_refused_with_its_card_line_and_cause(army, tmp_path):
    file = tmp_path / "phantom.toml"
    file.write_text(file.read_text().replace("halve caf", "halve café", 1))
    with pytest.raises(Refused, match=r"card 1 \(Phantom\).*phantom.toml: line \d+: .*halve caf"):
        load.open_file(army)


def test_a_model_of_a_format_1_save_finds_its_template_when_it_is_aimed_at(tmp_path):
    save = shutil.copy(FIXTURES / "format-1.endphase", tmp_path / "old")
    before = save.read_bytes()
    assert run("odds", save, "hierophant hits 2 tsm -3 aim head", "--json").exit_code == 0
    assert save.read_bytes() == before
    assert "critical hit" in run("do", save, "wound hierophant at head dice 1").stdout
