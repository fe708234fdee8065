"""Keys that do nothing, and Caps Lock."""

from string import ascii_uppercase

import pytest

from tests.support import board_of, play, press, saved_commands
from tui.kit.page import Stack
from tui.pages.menu import Menu


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("N", "Caps Lock"),
        ("\u0446", "alphabet"),
        (";", "? lists"),
        ("<alt+x>", "nothing"),
        ("<f5>", "nothing"),
        ("<ctrl+x>", "nothing"),
    ],
)
def test_a_key_that_does_nothing_gets_a_hint(save, key, hint):
    assert hint in press(board_of(save)[0], key)
    assert saved_commands(save) == []


@pytest.mark.parametrize("script", ["V", "S", "D", "WF", "NR", "OU", "WJKF"])
def test_with_caps_lock_on_nothing_is_entered(save, script):
    play(save, "set a1 abilities elite", "wound a1", "goto end", "wound a5", "undo")
    stack, board = board_of(save)
    press(stack, script)
    assert len(board.history.entries) == 5


def test_a_capital_that_is_meant_gets_through(save):
    stack, board = board_of(save)
    assert "press it again" in press(stack, "WF")
    press(stack, "FjF")
    assert [entry.command for entry in board.history.entries] == ["fired a1", "fired a2"]


@pytest.mark.parametrize("opening", ["o", "c", "T", "f", "J"])
@pytest.mark.parametrize(("key", "hint"), [("Z", "Caps Lock"), ("\u0446", "alphabet")])
def test_a_prompt_that_ignores_a_stray_key_says_why(save, opening, key, hint):
    play(save, "goto close-combat")
    stack, board = board_of(save)
    assert hint in press(stack, opening + key)
    assert board.prompt


@pytest.fixture
def with_a_use_for_every_capital(save):
    play(save, "set a1 abilities elite, teleport", "set a2 pays used", "join b3 b2")
    play(save, "wound a1", "goto end", "wound a5", "undo", seat="north")
    return save


@pytest.mark.parametrize("row", ["", "j", "<tab>3g"])
@pytest.mark.parametrize("capital", ascii_uppercase)
def test_no_capital_enters_anything_without_a_hint_and_one_undo(
    with_a_use_for_every_capital, row, capital
):
    stack, board = board_of(with_a_use_for_every_capital)
    done = list(board.history.done)
    screen = press(stack, row + capital)
    if board.history.done != done:
        assert f"Caps Lock? {capital} is" in screen
        press(stack, "u")
    assert board.history.done == done


@pytest.mark.parametrize(("script", "command"), [("jX", "use a2"), ("<tab>3gJ", "join b3 none")])
def test_a_capital_that_moves_vp_asks_first(with_a_use_for_every_capital, script, command):
    stack, board = board_of(with_a_use_for_every_capital)
    press(stack, script)
    assert board.history.entries[-1].command == "undo"
    press(stack, "y")
    assert board.history.entries[-1].command == command


@pytest.mark.parametrize("capital", "UXR")
def test_a_capital_that_is_refused_gets_the_hint_too(save, capital):
    play(save, "goto end")
    stack, board = board_of(save)
    press(stack, capital)
    assert board.message.endswith(". Is Caps Lock on?")


def test_a_capital_that_the_player_has_kept_needs_no_more_hints(save):
    stack, _ = board_of(save)
    play(save, "goto first-fire")
    assert ["Caps Lock" in press(stack, script) for script in ("F", "uF", "jF")] == [
        *(True, True, False)
    ]


def test_a_menu_hints_too():
    stack = Stack()
    stack.push(Menu(stack, "Pick"))
    assert "Is Caps Lock on?" in press(stack, "T")


def test_losers_named_after_the_last_pair_are_dropped(save):
    play(save, "goto close-combat")
    stack, board = board_of(save)
    screen = press(stack, "5gC2g<enter>" + "t" * 30)
    assert saved_commands(save)[-1].startswith("melee")
    assert board.prompt is None and "further answers are dropped" in screen


@pytest.mark.parametrize("opening", "?LBK")
def test_a_page_that_only_shows_hints_too(save, opening):
    assert "Is Caps Lock on?" in press(board_of(save)[0], opening + "Q")
