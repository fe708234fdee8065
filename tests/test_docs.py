"""The manual keeps step with the program."""

import re
import shlex
from pathlib import Path

import pytest

from core.controller.grammar import grammar_of
from core.controller.verbs import VERBS
from core.notation.card_line import read_card
from core.rules.options import OPTIONS
from saves import scenarios
from saves.armies.load import open_bytes
from tests.support import run
from tui.kit.keys import ACTIONS

ROOT = Path(__file__).parent.parent
PAGES = {
    path.stem: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def test_every_command_word_key_and_option_is_in_the_manual():
    page = PAGES["commands"]
    for name, verb in VERBS.items():
        assert f"`{name}" in page
        assert all(re.search(rf"\b{word}\b", page) for word in grammar_of(verb.command).words)
    assert all(
        f"`{each.keys[-1]}` | `{name}` | {each.meaning}" in page for name, each in ACTIONS.items()
    )
    assert all(f"`{option}`" in PAGES["rules"] for option in OPTIONS)


def test_the_army_examples_read():
    toml, paper = (
        re.search(rf"```{kind}\n(.*?)```", PAGES["armies"], re.S)[1] for kind in ("toml", "text")
    )
    assert len(open_bytes(toml.encode(), "x").cards[0].models[0].weapons) == 2
    assert [read_card(line).size for line in paper.splitlines()] == [10, 1, 5]


@pytest.mark.parametrize(
    "line", re.findall(r"^endphase (\w+ game\.endphase.*)", "\n".join(PAGES.values()), re.M)
)
def test_the_shell_examples_run(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "tyranids", "imperial-guard", "--save", "game.endphase", "--no-play")
    assert run(*shlex.split(line.partition(" > ")[0])).exit_code == 0


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^python3 .*pytest$", PAGES["README"], re.M)[0]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_the_scenario_example_reads():
    text = re.search(r"```toml\n(.*?)```", PAGES["games"], re.S)[1]
    assert scenarios.read(text, "x").reserves.rolls == (5, 3)


def test_every_link_leads_to_a_page_and_a_heading():
    def anchors(text):
        headings = re.findall(r"^#+ (.*)", text, re.M)
        return {re.sub(r"[^\w -]", "", each).casefold().replace(" ", "-") for each in headings}

    for name, text in PAGES.items():
        for page, anchor in re.findall(r"\]\((?:docs/)?(?:([\w-]+)\.md)?(?:#([\w-]+))?\)", text):
            assert anchor in {"", *anchors(PAGES[page or name])}, (name, page, anchor)
