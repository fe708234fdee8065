"""Alt with a key sends ESC and that key. It enters nothing, and a real Esc still works."""

import pytest

from tests.support import board_of, play, saved_commands
from tests.tui.pty import Terminal
from tests.tui.terminal.sending import send
from tui.kit.keys import Keymap
from tui.terminal.app import MAYBE_ALT

KEYS = [*(bytes([code]) for code in range(128)), "é".encode(), b"\x1b[4~", b"\x1bOM"]


@pytest.mark.parametrize(
    ("phase", "opening", "times"),
    [
        *((phase, "", times) for phase in ("first-fire", "end") for times in (1, 3)),
        ("first-fire", ":wound a1", 1),
        ("first-fire", "s6 4", 3),
        ("end", "3", 1),
        ("end", "3", 3),
        ("end", "?", 3),
    ],
)
def test_alt_with_any_key_enters_nothing(save, phase, opening, times):
    play(save, "wound a1", "wound a5", f"goto {phase}", "wound a5", "undo")
    before = save.read_bytes()
    stack, _ = board_of(save)
    for key in KEYS:
        if not stack.pages:
            stack, _ = board_of(save)
        stack.send("ctrl+g", "ctrl+g", "g", *opening)
        send(stack, (b"\x1b" + key) * times)
        assert save.read_bytes() == before, key


@pytest.mark.parametrize(
    ("parts", "entered"),
    [
        ([b"\x1bx\x1bx"], []),
        ([b"j\x1bxk\x1bx"], []),
        ([b"w\x1bxw"], ["wound a1", "wound a1"]),
        ([b"\x1boa"], []),
        ([b"\x1b3w"], []),
        ([b"\x1b3", b"w"], ["wound a1"]),
        ([b"\x1bj", b"w"], ["wound a1"]),
        ([b"\x1bq", b"w"], ["wound a1"]),
        ([b"\x1bX", b"w"], ["wound a1"]),
        ([b"\x1b]", b"3gw"], ["wound a3"]),
        ([b":wou\x1b3gw"], ["wound a3"]),
        ([b":wou\x1b:wound a3\r"], ["wound a3"]),
        ([b"\x1b:wound a3\r"], ["wound a3"]),
        ([b":wound a3\x1bX\r"], []),
        ([b":wou\x1b", b"w"], ["wound a1"]),
    ],
)
def test_the_keys_around_it_do_what_they_say(save, parts, entered):
    send(board_of(save)[0], *parts)
    assert saved_commands(save) == entered


def test_a_key_in_the_next_read_is_typing_unless_alt_is_being_held(save):
    send(board_of(save)[0], b"\x1bx\x1b", b"x", b":\x1b", b"w", then_quiet=False)
    assert saved_commands(save) == ["wound a1"]


def test_the_player_is_told_of_a_key_that_was_not_entered(save):
    stack, board = board_of(save)
    send(stack, b":\x1bwj")
    assert (board.prompt, board.message) == (None, MAYBE_ALT)


def test_alt_with_a_named_key_that_was_given_an_action(save):
    stack, _ = board_of(save, Keymap({"wound": ("f2",)}))
    send(stack, b"\x1b\x1b[12~", b"\x1b[12;3~", b"j\x1b[12~")
    assert saved_commands(save) == ["wound a2"]


def test_on_a_real_terminal(save):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        assert b"\x1b>" in terminal.raw
        terminal.send("\x1bx\x1bx\x1b]lxterm\x1b\\\x1bOwgw")
        terminal.expect("x...")
    assert saved_commands(save) == ["wound a1"]
