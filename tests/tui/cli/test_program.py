import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.support import FIXTURES, PROGRAM, run, saved_commands

ARMIES = (FIXTURES / "swarm.toml", FIXTURES / "guard.toml")


def shown(save):
    return json.loads(run("show", save, "--json").stdout)


def test_new_do_show(tmp_path):
    save = tmp_path / "game"
    assert run("new", *ARMIES, "--save", save, "--no-play").exit_code == 0
    assert "2 on W4" in run("do", save, "wound dom", "wound a1").stdout
    game = shown(save)
    card = game["armies"][0]["cards"][0]
    assert (game["turn"], game["phase"], game["armies"][0]["score"]) == (1, "orders", 0)
    fixed = {"id": "a1", "name": "Dominatrix", "points": 500, "vp": 5, "break_point": None}
    assert card.items() >= (fixed | {"broken": False}).items()
    fixed = {"id": "a1.1", "name": "Dominatrix", "wounds": 4, "regeneration": 4, "caf": 10}
    assert (
        card["models"][0].items()
        >= (fixed | {"markers": 2, "permanent": 0, "status": "standing"}).items()
    )
    assert "xx.." in run("show", save).stdout


def test_new_takes_rules_options_and_the_home_folder(home):
    words = ("--rules", "gold", "--option", "permanent-wounds", "--dice", "program", "--target", 9)
    paths = [run("new", "tyranids", "paper", "--no-play", *words).stdout.strip() for _ in range(2)]
    assert sorted(paths) == sorted(map(str, home.glob("*.endphase")))
    game = shown(paths[0])
    assert (len(game["options"]), game["dice"], game["target"]) == (4, "program", 9)
    assert game["armies"][1] == game["armies"][1] | {"name": "Army B", "cards": []}


def test_new_never_overwrites(save):
    before = save.read_bytes()
    result = run("new", *ARMIES, "--save", save, "--no-play")
    assert (result.exit_code, save.read_bytes()) == (1, before)
    assert "already exists" in result.stderr


def test_do_reads_standard_input_and_stops_at_the_first_refusal(save):
    result = run("do", save, stdin=b"\xef\xbb\xbfnext\r\n\n# a comment\nregen\nnext\n")
    assert (result.exit_code, saved_commands(save)) == (1, ["next"])
    assert "'regen'" in result.stderr
    assert result.stdout.startswith("T1 MV [north] ")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["show", "nowhere"], 1, "nowhere: No such file"),
        (["show", FIXTURES], 1, "not an Endphase save"),
        (["show", ARMIES[0]], 1, "not an Endphase save"),
        (["army", "nowhere"], 1, "nowhere: No such file"),
        (["play"], 1, "no game to resume"),
        (["demo"], 1, "needs a terminal"),
        (["new", *ARMIES], 1, "--no-play"),
        (["new", *ARMIES, "--option", "nope"], 2, "permanent-wounds"),
        (["army"], 2, "give a FILE"),
        (["frobnicate"], 2, "No such command"),
    ],
)
def test_exit_statuses(arguments, status, message, home):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr) == (status, True)
    assert not list(home.glob("*.endphase"))


def test_version_and_help():
    assert run("--version").stdout.startswith("endphase, version ")
    assert "Resume a game" in run("--help").stdout


def test_odds(save):
    run("do", save, "wound a1 markers 6")
    assert json.loads(run("odds", save, "dom", "--json").stdout)["destroyed"] == 11 / 32
    assert "to finish it" in run("odds", save, "a1", "shots", 2, "hit", 4, "tsm", -3).stdout
    assert "win" in run("odds", save, "fight a1 b1").stdout
    assert run("odds", save, "a2 shots 1").exit_code == 1
    assert saved_commands(save) == ["wound a1 markers 6"]


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stderr.split()


def test_commands_without_a_screen_do_not_load_textual(save):
    calls = [
        ["do", str(save), "next"],
        ["show", str(save)],
        ["report", str(save)],
        ["army", "tyranids"],
        ["new", "tyranids", "imperial-guard", "--no-play", "--save", f"{save}-new"],
        ["odds", str(save), "a1"],
    ]
    code = f"from tui.cli import main\nfor each in {calls!r}: main(each, standalone_mode=False)"
    assert not {"textual", "rich"} & set(loaded_by(code))


NOT_FOR_A_FIRST_FRAME = (
    *("core.controller.actions", "core.controller.commands", "core.controller.mending"),
    *("core.controller.phase_controller", "core.controller.shooting", "core.controller.verbs"),
    *("core.controller.combat", "core.controller.powers", "core.controller.titans"),
    *("core.factions.orks", "core.factions.eldar", "core.factions.decks"),
    *("core.legality", "core.odds", "core.rules.titans.odds"),
    *("saves.armies.load", "saves.catalogues", "saves.league", "saves.templates"),
    *("tui.dashboard.handlers", "tui.dashboard.history", "tui.dashboard.prompts.volley"),
    *("tui.kit.form", "tui.screens.help", "tui.screens.menu", "tui.screens.reader"),
    *("jinja2", "openpyxl", "pyexpat", "rapidfuzz", "tomllib"),
)


def test_the_first_frame_loads_only_what_it_draws_with(save):
    code = (
        "import pathlib, tui.cli.games, tui.cli.launch\n"
        "from tests.tui.running import board_of\n"
        f"board_of(pathlib.Path({str(save)!r}))[0].close()"
    )
    loaded = set(loaded_by(code))
    assert "tui.dashboard.widgets.army_panel" in loaded
    assert not loaded.intersection(NOT_FOR_A_FIRST_FRAME)
    # A module that has moved would leave nothing to hold.
    assert all(map(find_spec, NOT_FOR_A_FIRST_FRAME))


def test_shell_completion():
    def complete(words):
        asking = {"_ENDPHASE_COMPLETE": "bash_complete", "COMP_WORDS": words}
        asking["COMP_CWORD"] = str(len(words.split()) - 1)
        return subprocess.run(
            PROGRAM, env=os.environ | asking, capture_output=True, text=True
        ).stdout

    assert complete("endphase wa") == "plain,watch\n"
    assert complete("endphase new a b --option no") == "plain,no-penetrating-wounds\n"
    assert complete("endphase play ga") == "file,ga\n"
