"""Keys that do nothing, capitals, and keys that are typed ahead."""

from string import ascii_uppercase

import pytest

from core.game.events import ModelChanged, Rolled
from tests.support import board_of, play, press, run, saved_commands
from tests.tui.running import Running
from tui.dashboard.stray_keys import TypedAhead
from tui.screens.menu import Menu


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


@pytest.mark.parametrize("script", ["S", "D", "X", "NR", "WJK"])
def test_with_caps_lock_on_nothing_is_entered(save, script):
    play(save, "set a1 abilities elite", "wound a1", "goto end", "wound a5", "undo")
    stack, board = board_of(save)
    press(stack, script)
    assert len(board.history.entries) == 5


def test_a_capital_that_neither_rolls_nor_removes_is_taken_without_a_word(save):
    play(save, "set b2.7 abilities transport 3")
    stack, board = board_of(save)
    assert "Caps Lock" not in press(stack, "F")
    assert "Caps Lock" not in press(stack, "<tab>jE")
    assert [entry.verb for entry in board.history.entries] == ["set", "fired", "embark"]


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
def test_no_capital_rolls_or_removes_before_it_has_asked(
    with_a_use_for_every_capital, row, capital
):
    stack, board = board_of(with_a_use_for_every_capital)
    before = len(board.history.entries)
    press(stack, row + capital)
    events = [event for entry in board.history.entries[before:] for event in entry.events]
    assert not any(isinstance(event, Rolled | ModelChanged) for event in events)


@pytest.mark.parametrize(("script", "command"), [("jX", "use a2"), ("<tab>3gJ", "join b3 none")])
def test_a_capital_that_moves_vp_asks_first(with_a_use_for_every_capital, script, command):
    stack, board = board_of(with_a_use_for_every_capital)
    press(stack, script)
    assert board.history.entries[-1].command == "undo"
    press(stack, "y")
    assert board.history.entries[-1].command == command


def test_a_menu_hints_too():
    stack = Running(Menu("Pick"))
    assert "Is Caps Lock on?" in press(stack, "T")


def test_a_count_after_a_finished_volley_moves_the_cursor(tmp_path):
    save = tmp_path / "game.endphase"
    run("new", "tyranids", "space-marines", "--dice", "table", "--save", save, "--no-play")
    play(save, "goto first-fire")
    press(board_of(save)[0], "6gswhi=437gw")
    assert saved_commands(save)[-1].startswith("wound a7")


def test_digits_that_ran_on_and_were_left_lying_are_no_count():
    times = iter([0, 0.2, 9])
    typed = TypedAhead(lambda: next(times))
    typed.answered(spares_an_enter=True, ends_a_said_entry=True)
    assert [typed.has_left_digits_lying(key) for key in "2w"] == [False, True]


@pytest.mark.parametrize("keys", ["i3<enter>5<enter>", "i35", "i3<enter><enter><enter>5"])
def test_a_lone_die_takes_enter_or_does_without_and_enter_never_rolls(save, keys):
    stack, board = board_of(save)
    press(stack, keys)
    (entry,) = board.history.entries
    rolls = [(each.faces, each.typed) for each in entry.events if isinstance(each, Rolled)]
    assert (rolls, len(stack.pages)) == ([((3,), True), ((5,), True)], 1)


@pytest.mark.parametrize("opening", "?LBK")
def test_a_page_that_only_shows_hints_too(save, opening):
    assert "Is Caps Lock on?" in press(board_of(save)[0], opening + "Q")


@pytest.mark.parametrize(("wait", "entered"), [(0, "wound a5 times 4"), (9, "wound a5 times 5")])
def test_a_die_that_was_typed_for_a_due_test_and_left_lying_is_no_count(save, wait, entered):
    play(save, "wound a5 times 5")
    stack, board = board_of(save)
    board.dialogue._typed_ahead = TypedAhead(iter([0, 0, 0, wait]).__next__ if wait else lambda: 0)
    press(stack, "5g4w")
    assert saved_commands(save)[-1] == entered
