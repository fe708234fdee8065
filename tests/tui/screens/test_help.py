"""Searching the help, and the wrapping of help and the report."""

from itertools import pairwise

import pytest
from rich.cells import cell_len

from core.army.model import Rule
from core.rules.special.wording import ability_notes
from tests.support import between, board_of, model, play, press, screen_of
from tests.tui.running import Running
from tui.kit.keys import ACTIONS, Keymap
from tui.screens.help import HelpScreen, keys
from tui.screens.menu import Menu
from tui.screens.start import StartScreen


def helping(game=None):
    stack = Running(Menu())
    stack.push(lambda: HelpScreen(game))
    return stack


def texts(page, width):
    return ["".join(text for text, _ in line) for line in page.lay_out(width)]


def test_every_ability_has_a_note():
    assert [name for name, note in ability_notes() if not note] == []


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("K", "The scoreboard"),
        ("%", "The odds"),
        ("rule 20", "Penetrating +X"),
        ("Point Defense", "point defence N"),
        ("holof", "holofields"),
        ("disembark", "disembark"),
        ("zzz", "Nothing matches"),
    ],
)
def test_the_best_match_is_first(query, first):
    assert first in "\n".join(press(helping(), f"/{query}").splitlines()[1:3])


def test_letters_are_typed_and_escape_leaves_one_step_at_a_time():
    stack = helping()
    assert "Search: quick" in press(stack, "/quick")
    assert "quickdraw" in press(stack, "<enter>j")
    assert "[Keys]" in press(stack, "<escape>")
    press(stack, "/<backspace>q")
    assert len(stack.pages) == 1


def test_an_armys_rules_say_whether_they_are_applied():
    seer = model("Seer", 1, "dodge", rules=(Rule("Far Sight", "It sees [b]round[/b] corners."),))
    stack = helping(between([seer], [model("Grunt")]).game)
    screen = press(stack, "/corners")
    assert "Far Sight (not applied)" in screen
    assert "It sees [b]round[/b] corners. [A: Seer]" in screen
    assert "dodge (applied)" in press(stack, "<ctrl+u>dodge")


@pytest.mark.parametrize("width", [40, 50, 80])
def test_no_word_of_the_help_is_lost(save, width):
    stack, _ = board_of(save)
    press(stack, "?")
    for name in ("Keys", "Rules", "Commands", "Screen", "Abilities", "Armies"):
        assert f"[{name}]" in screen_of(stack, width).splitlines()[0]
        narrow, wide = texts(stack.pages[-1], width), texts(stack.pages[-1], 200)
        assert max(map(cell_len, narrow)) <= width
        assert "".join("".join(narrow).split()) == "".join("".join(wide).split())
        stack.press("tab")


def test_a_wrapped_line_hangs_under_its_text():
    lines = texts(helping().pages[-1], 50)
    first, second = next(pair for pair in pairwise(lines) if "A count" in pair[0])
    assert first.index("A count") == len(second) - len(second.lstrip())


@pytest.mark.parametrize("width", [40, 50])
def test_the_report_keeps_its_columns(save, width):
    play(save, "rename a The Very Long Crusade of Somebody", "wound a1", "destroy b1", "revive b1")
    stack, _ = board_of(save)
    press(stack, "B")
    narrow, wide = texts(stack.pages[-1], width), texts(stack.pages[-1], 200)
    assert max(map(cell_len, narrow)) <= width
    assert sorted("".join("".join(narrow).split())) == sorted("".join("".join(wide).split()))


def test_the_keys_of_a_turn_come_first_and_every_key_comes_once():
    rows = [row for row in keys(Keymap()) if row.also]
    assert sorted(row.also.split()[0] for row in rows) == sorted(ACTIONS)
    assert {"y", "z", ",", "n", "u", "T", "i", "w"} <= {row.label for row in rows[:20]}


@pytest.mark.parametrize(
    ("way_there", "own"),
    [
        ("", "Demo"),
        ("n", "Start the game"),
        ("na", "Type a name"),
        ("nu", "Choose"),
        ("dL", "The start, the end"),
        ("dB", "Csv"),
        ("dK", "Dashboard"),
        ("d<enter>", "A page on"),
        ("dnY", "Retract"),
        ("dnny", "The target"),
    ],
)
def test_every_screen_lists_its_own_keys(home, way_there, own):
    stack = Running(StartScreen())
    before = press(stack, way_there)
    screen = press(stack, "?")
    assert own in screen and "failed save" not in screen
    assert press(stack, "?").splitlines()[-1] == before.splitlines()[-1]
