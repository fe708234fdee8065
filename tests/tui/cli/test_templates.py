"""The `template` command."""

import json

import pytest

from saves.templates.template_file import bundled_fits
from tests.support import run


def as_json(*arguments):
    return json.loads(run("template", *arguments, "--json").output)


def test_the_list():
    names = [line.split()[0] for line in run("template").output.splitlines()]
    assert len(names) == 36
    assert {"warlord", "great-gargant", "lord-of-battle", "squat-hellbore"} <= set(names)
    assert [each["name"] for each in as_json()] == names


def test_json_has_the_three_facings():
    facings = as_json("warl")["facings"]
    assert list(facings) == ["front", "side", "rear"]
    assert facings["front"][0][1] is None
    assert facings["front"][1][1:] == [
        {"part": "head", "table": "head", "number": 1},
        {"part": "left arm", "table": "weapon", "number": 2},
    ]


@pytest.mark.parametrize("name", [fit.name for fit in bundled_fits()])
def test_each_is_drawn_in_ascii_within_80_columns(name):
    result = run("template", name)
    assert result.exit_code == 0 and result.output.isascii()
    assert max(map(len, result.output.splitlines())) <= 80


def test_the_drawing():
    drawing = """
        c1      c2      c3
    +-------+-------+-------+
r1  | r-arm |  head | l-arm |
    |   2+  |   2+  |   2+  |
    +-------+-------+-------+
r2          |  legs |
"""
    assert drawing in run("template", "warhound").output
    assert "The book has no table" in run("template", "great").output


def test_toml_is_a_file_to_start_from(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(run("template", "imperator", "--toml").output)
    assert as_json(str(path)) == as_json("imperator")
    assert run("template", str(path), "--toml").output in path.read_text()
    path.write_text(path.read_text().replace("save_dice", "save_die"))
    result = run("template", str(path))
    assert result.exit_code == 1 and "mine.toml: line 8: unknown key" in result.output


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["war"], 1, "warhound-scout or warlord"),
        (["hellbore"], 1, "imperial-guard-hellbore or squat-hellbore"),
        (["warlrod"], 1, "did you mean 'warlord'"),
        (["missing.toml"], 1, "missing.toml: No such file"),
        (["warlord", "--json", "--toml"], 2, "--toml"),
        (["--toml"], 2, "needs a NAME"),
    ],
)
def test_refusals(arguments, status, words):
    result = run("template", *arguments)
    assert result.exit_code == status and words in result.output
