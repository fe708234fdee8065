import json

import pytest

from core.errors import Refused
from core.rules.scenario import Reserves, Scenario
from saves import scenarios
from tests.support import run


def test_every_key_is_read():
    text = """Name = "Bridge"\r\nabout = "Hold it."\nobjectives = "3"\nobjective-vp = 2.5
    target = 20\ncasualties = false\nturns = "4 + d6"\nleast_points = 1000\nleast_companies = 2
    [reserves]\ncompanies = 1\nrolls = ["5+", 3]"""
    assert scenarios.read(text, "file") == Scenario(
        "Bridge", "Hold it.", 3, 2.5, 20, 1, "target", False, 4, 6, Reserves(1, (5, 3)), 1000, 2
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("objectivs = 2", "did you mean 'objectives'"),
        ("turns = 0", "turns: "),
        ("turns = true", "turns: "),
        ('turns = "2D6"', "one die"),
        ("target = nan", "target: "),
        ("objectives = [2]", "one value"),
        ("target = 20\ntarget_factor = 2", "not both"),
        ('target = 20\nwon_by = "score"', "no use"),
        ('won_by = "objectives"', "needs their number"),
        ("reserves = 2", "write it as"),
        ('[reserves]\ncompanies = 2\nrolls = ["7+"]', "reserves: "),
        ("turns = D3+3", "broken TOML"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        scenarios.read(text, "file")


def test_a_save_keeps_its_scenario_when_the_file_has_gone(home, tmp_path):
    own = home / "scenarios" / "short.toml"
    own.parent.mkdir(parents=True)
    own.write_text('turns = 2\nabout = "<b>Quick</b>"\n')
    assert "short" in run("scenario").stdout
    save = tmp_path / "game"
    run("new", "tyranids", "orks", "--scenario", "short", "--save", save, "--no-play")
    own.unlink()
    run("do", save, "next times 6", "next times 6")
    shown = json.loads(run("show", save, "--json").stdout)
    assert (shown["scenario"], shown["turns"], shown["result"]) == ("short", 2, "draw")
    assert "<b>" not in run("report", save, "--format", "html").stdout


def test_an_unknown_name_makes_no_save(tmp_path):
    result = run("new", "orks", "orks", "--scenario", "skrimish", "--save", tmp_path / "game")
    assert (result.exit_code, "did you mean 'skirmish'" in result.stderr) == (1, True)
    assert not (tmp_path / "game").exists()
