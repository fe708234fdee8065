"""A paste is text, however long it stalls."""

import pytest

from tests.support import board_of, saved_commands, screen_of
from tests.tui.pty import Terminal
from tests.tui.terminal.sending import send, slowly
from tui.terminal.decoder import LONGEST_PASTE, Decoder
from tui.terminal.sequences import NotEscape, Paste

START, END = b"\x1b[200~", b"\x1b[201~"


def test_a_stall_anywhere_changes_nothing():
    text = "Dx\x1b[Aé\x03\rw"
    whole = START + text.encode() + END + b"j"
    for cut in range(1, len(whole)):
        undone = ["escape", NotEscape()] * (cut == 1)
        assert slowly(whole[:cut], whole[cut:]) == [*undone, Paste(text), "j"]


def test_a_stall_after_every_byte():
    assert slowly(START, *(bytes([byte]) for byte in b"xw\r" + END + b"j")) == [Paste("xw\r"), "j"]


def test_a_long_paste_is_cut_short():
    found = slowly(START + b"w" * (LONGEST_PASTE + 50) + END + b"j")
    assert found == [Paste("w" * LONGEST_PASTE), "j"]


@pytest.mark.parametrize("way_out", [b"\x1b", b"\x1b\x1b", b"\x07"])
def test_a_paste_that_never_ends_can_be_dropped(save, way_out):
    stack, decoder = board_of(save)[0], Decoder()
    send(stack, b":wound " + START + b"a1", b"xx", decoder=decoder)
    assert "press Esc to drop it" in screen_of(stack)
    assert decoder.wait is None
    send(stack, way_out, decoder=decoder)
    assert "it was dropped" in screen_of(stack)
    send(stack, b"a3\r", decoder=decoder)
    assert saved_commands(save) == ["wound a3"]


def test_ctrl_c_or_another_paste_ends_it_too():
    assert slowly(START + b"xx", b"\x03") == ["ctrl+c"]
    assert slowly(START + b"lost", START + b"again" + END) == [Paste("again")]


def test_on_a_real_terminal(save):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.send(b":" + START + b"wound")
        terminal.expect("still arriving")
        terminal.send(b" a3\r" + END)
        assert "still arriving" not in terminal.expect(":wound a3")
    assert saved_commands(save) == []
