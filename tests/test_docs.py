"""The manual keeps step with the program."""

import json
import re
import shlex
from pathlib import Path

import pytest

from core.controller.grammar import grammar_of
from core.controller.verbs import VERBS
from core.notation.card_line import read_card
from core.rules.options import OPTIONS
from saves import scenarios
from saves.armies.load import demo_setup, open_bytes
from saves.journal import file as journal
from tests import manual_tables
from tests.support import run, screen_of
from tests.tui.running import board_of

ROOT = Path(__file__).parent.parent
PAGES = {
    path.stem: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "tyranids", "imperial-guard", "--save", "game.endphase", "--no-play")
    return "game.endphase"


def example(page, heading, kind):
    return re.search(rf"# {heading}\n.*?```{kind}\n(.*?)```", PAGES[page], re.S)[1]


@pytest.mark.parametrize("page", manual_tables.PAGES, ids=lambda page: page.name)
def test_the_generated_tables_are_current(page):
    text = page.read_text("utf-8")
    assert text == manual_tables.brought_up_to_date(text), "python -m tests.manual_tables"


def test_every_generated_table_has_its_place():
    found = re.findall(r"<!-- generated: (\w+) -->", "".join(PAGES.values()))
    assert sorted(found) == sorted(manual_tables.TABLES)


def test_every_word_of_a_command_and_every_option_is_in_the_manual():
    typed = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", PAGES["commands"]))))
    assert {word for verb in VERBS.values() for word in grammar_of(verb.command).words} <= typed
    assert all(f"`{option}`" in PAGES["rules"] for option in OPTIONS)


def test_every_field_of_a_games_json_is_in_the_manual(game):
    run("do", game, "build building")
    state = json.loads(run("show", game, "--json").output)
    army = state["armies"][0]
    card = army["cards"][0]
    things = state, army, card, card["detachments"][0], card["models"][0], state["structures"][0]
    assert not [field for each in things for field in each if f"`{field}`" not in PAGES["json"]]


def test_the_army_examples_read():
    army = open_bytes(example("army-files", "TOML", "toml").encode(), "x")
    assert len(army.cards[0].models[0].weapons) == 2
    paper = example("army-files", "Paper lists", "text")
    assert [read_card(line).size for line in paper.splitlines()] == [10, 1, 5]


def test_the_weapon_examples_read(game):
    for line in example("army-files", "Weapons", "text").splitlines():
        assert run("do", game, f"set b1 weapon {line}").exit_code == 0


def test_the_architecture_names_what_is_there():
    page = PAGES["architecture"]
    paths = re.findall(r"`((?:core|saves|tui|tests)/[\w/.]*)`", page)
    assert not [path for path in paths if not (ROOT / path).exists()]
    homes = re.findall(r"^\|[^|]+\| `(\w+)`[^|]*\| `(\S+\.py)` \|$", page, re.M)
    assert len(homes) == 8
    for name, path in homes:
        assert re.search(rf"^(class )?{name}\b", (ROOT / path).read_text("utf-8"), re.M), name


@pytest.mark.parametrize(
    "line",
    re.findall(
        r"^endphase (\w+ game\.endphase.*|army .*|new orks .*)", "\n".join(PAGES.values()), re.M
    ),
)
def test_the_shell_examples_run(line, game):
    words = shlex.split(line.partition(" > ")[0])
    extra = ["--save", "new.endphase", "--no-play"] if words[0] == "new" else []
    assert run(*words, *extra).exit_code == 0


def test_the_first_game_goes_as_it_is_told(tmp_path):
    table = re.search(r"\| Press \|.*?\n\n", PAGES["playing"], re.S)[0]
    cells = "".join(re.findall(r"^\| `[^|]*", table, re.M))
    *keys, undo = (key.lower() if len(key) > 1 else key for key in re.findall(r"`(\w+)`", cells))
    running, _ = board_of(journal.create(demo_setup(1), tmp_path / "demo.endphase"))
    for key in keys:
        running.press(key)
    assert "Genestealer Brood breaks  +2 VP to Imperial Guard" in screen_of(running)
    running.press(undo)
    assert "VP 0 : 0" in screen_of(running)


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^python3 .*pytest$", PAGES["README"], re.M)[0]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_the_scenario_example_reads():
    text = example("army-files", "Scenarios", "toml")
    assert scenarios.read(text, "x").reserves.rolls == (5, 3)


def test_every_link_leads_to_a_page_and_a_heading():
    def anchors(text):
        headings = re.findall(r"^#+ (.*)", text, re.M)
        return {re.sub(r"[^\w -]", "", each).casefold().replace(" ", "-") for each in headings}

    for name, text in PAGES.items():
        for page, anchor in re.findall(r"\]\((?:docs/)?(?:([\w-]+)\.md)?(?:#([\w-]+))?\)", text):
            assert anchor in {"", *anchors(PAGES[page or name])}, (name, page, anchor)
