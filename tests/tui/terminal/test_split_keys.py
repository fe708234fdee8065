"""An arrow whose ESC came early has acted as Esc. When its tail comes, that is undone."""

import pytest

from tests.support import board_of, play, press, saved_commands, screen_of
from tests.tui.pty import Terminal
from tests.tui.running import Running
from tui.screens.menu import Item, Menu


def split(stack):
    stack.press("escape")
    screen_of(stack)
    stack.take_back_escape()
    return screen_of(stack)


@pytest.mark.parametrize(
    ("phase", "script"),
    [
        ("first-fire", "sla"),
        ("first-fire", "s3 4<enter>"),
        ("first-fire", ":wound a"),
        ("first-fire", "12"),
        ("first-fire", "/term"),
        ("orders", "s"),
        ("orders", "Ta"),
        ("orders", "?"),
        ("orders", "?/reg"),
        ("orders", "?/save<enter>jj"),
        ("orders", "<enter>"),
        ("orders", "K"),
        ("close-combat", "5gC2g<enter>ab"),
        ("end", ""),
        ("end", "3"),
    ],
)
def test_the_screen_is_as_it_was(save, phase, script):
    play(save, "note a2 jammed repair 4", f"goto {phase}" if phase != "orders" else "wound a5")
    stack, _ = board_of(save)
    before = press(stack, script)
    assert split(stack) == before


def test_a_close_combat_goes_on(save):
    play(save, "goto close-combat")
    stack, board = board_of(save)
    press(stack, "5gC2g<enter>ab")
    split(stack)
    while board.prompt:
        press(stack, "t")
    assert saved_commands(save)[-1].startswith("melee a5 b2")


def test_a_real_escape_stays_once_another_key_has_come(save):
    stack, board = board_of(save)
    press(stack, ":<escape>j")
    stack.take_back_escape()
    assert board.prompt is None


def test_a_prompt_about_a_model_that_has_since_died_stays_closed(save):
    stack, board = board_of(save)
    press(stack, "4gt<escape>")
    play(save, "remove a4")
    board.catch_up()
    stack.take_back_escape()
    assert board.prompt is None


def test_a_menu_keeps_its_question_and_its_place_in_the_stack():
    stack = Running(Menu("Below"))
    menu = stack.push(lambda: Menu("Above", [Item("Name", lambda: menu.ask("Name: ", print))]))
    assert "Above" in split(stack)
    press(stack, "<enter>Kra")
    assert "Name: Kra" in split(stack)


def test_on_a_real_terminal(save):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.send(":wound a")
        terminal.expect(":wound a")
        terminal.send("\x1b")
        terminal.expect("w wound")
        terminal.send("[F2\r")
        terminal.expect("Hierophant  1 marker")


def test_the_first_page_is_not_left_by_any_number_of_them():
    stack = Running(Menu("Start"))
    assert all("Start" in split(stack) for _ in range(3))
    assert "Esc again" in press(stack, "<escape>")
    assert press(stack, "<escape>") == ""


def test_digits_for_a_roll_outlast_another_seats_entry(save):
    play(save, "wound a1 times 2", "goto end")
    stack, board = board_of(save)
    press(stack, "5<escape>")
    play(save, "vp b 1 for show")
    board.catch_up()
    stack.take_back_escape()
    press(stack, "6<enter>")
    assert "[5 6]" in board.history.entries[-1].log[0]
