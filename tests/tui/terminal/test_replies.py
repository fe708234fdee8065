"""A terminal's reply to another program is never typing."""

import pytest

from tests.support import board_of, saved_commands, screen_of
from tests.tui.terminal.sending import send, slowly
from tui.terminal.decoder import Decoder
from tui.terminal.sequences import Joined, NotEscape

KNOWN = [b"]lxterm", "]L✜ wüx".encode(), b"]11;rgb:fd/ee/dd", b"P>|xterm", b"P1$r0;1m", b"_Gi=1;OK"]
OTHERS = [b"]x", b"Pxw", b"_xw", b"^xw", b"Xxw", b"]52;c;eHh4\r\neHh4"]
ENDS = [b"\x07", b"\x1b\\", b"\x9c", b"\xc2\x9c"]


@pytest.mark.parametrize("end", ENDS)
@pytest.mark.parametrize("body", KNOWN + OTHERS)
def test_whole_or_split_anywhere(body, end):
    reply = b"\x1b" + body + end
    assert slowly(b"k" + reply * 2 + b"j") == ["k", "j"]
    for cut in range(1, len(reply)):
        undone = {1: ["escape", NotEscape()], 2: [Joined(), NotEscape()]}.get(cut, [])
        assert slowly(reply[:cut], reply[cut:] + b"j") == [*undone, "j"]
    decoder = Decoder()
    assert [key for byte in reply + b"j" for key in decoder.feed(bytes([byte]))] == ["j"]


@pytest.mark.parametrize("body", KNOWN)
def test_with_a_silence_after_every_byte_only_the_opener_is_a_key(body):
    parts = [bytes([byte]) for byte in b"\x1b" + body + b"\x1b\\j"]
    assert slowly(*parts) == ["escape", chr(body[0]), NotEscape(), "j"]


@pytest.mark.parametrize("reply", [b"\x9dlxterm\x9c", b"\xc2\x90>|xterm\xc2\x9c", b"\x9exw\x9c"])
def test_with_an_opener_of_one_byte(reply):
    assert slowly(b"k" + reply + b"j") == ["k", "j"]


@pytest.mark.parametrize("typed", ["P", "]3w", "]]", "_w", "Xy", "^w"])
def test_what_is_typed_after_escape_is_no_reply(typed):
    assert slowly(b"\x1b", *(key.encode() for key in typed)) == ["escape", *typed]
    assert slowly(b"\x1b", typed.encode()) == ["escape", *typed]


@pytest.mark.parametrize("cut", [1, 2, 5, 9])
def test_a_prompt_outlasts_one(save, cut):
    reply = b"\x1b]lxterm\x1b\\"
    send(board_of(save)[0], b":wound a" + reply[:cut], reply[cut:] + b"3\r")
    assert saved_commands(save) == ["wound a3"]


def test_one_that_never_ends_is_left_with_escape(save):
    stack, decoder = board_of(save)[0], Decoder()
    send(stack, b":wound a3\x1b]lxterm", b"x", decoder=decoder)
    assert "Press Esc to go on" in screen_of(stack)
    send(stack, b"\x1b", decoder=decoder)
    assert "Press Esc" not in screen_of(stack)
    send(stack, b"\r", decoder=decoder)
    assert saved_commands(save) == ["wound a3"]
    assert slowly(b"\x1b]lxterm", b"\x03") == ["ctrl+c"]
