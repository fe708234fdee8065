"""Bytes become keys, clicks and pastes, wherever a poor link splits them."""

import random

import pytest

from tests.support import board_of
from tui.dashboard.page import open_board
from tui.kit.page import Stack
from tui.terminal.decoder import LONGEST_PASTE, Decoder
from tui.terminal.sequences import Click, NotEscape, Paste, Wheel

SEQUENCES = {
    b"\x1b[D": "left",
    b"\x1bOD": "left",
    b"\x1b[F": "end",
    b"\x1bOH": "home",
    b"\x1b[4~": "end",
    b"\x1bOP": "f1",
    b"\x1b[[A": "f1",
    b"\x1b[24~": "f12",
    b"\x1b[Z": "shift+tab",
    b"\x1b[1;5D": "ctrl+left",
    b"\x1b[3;2~": "shift+delete",
    b"\x1b[99;5u": "ctrl+c",
    b"\x1b[97u": "a",
    b"\x1bOM": "enter",
    b"\x1bOs": "3",
    b"\x1b[<0;12;3M": Click(11, 2),
    b"\x1b[<65;1;1M": Wheel(0, 0, 1),
    b"\x1b[<64;1;1M": Wheel(0, 0, -1),
    b"\x1b[M \xc8D": Click(167, 35),
    b"\x1b[M#DD": None,
    b"\x1b[<0;12;3m": None,
    b"\x1b[<2;12;3M": None,
    b"\x1b[<0;-4;3M": None,
    b"\x1b[3$": None,
    b"\x1b[d": None,
    b"\x1b[201~": None,
    b"\x1b[?2026;2$y": None,
    b"\x1b[97;5:3u": None,
    b"\x1b[1;1:3D": None,
    b"\x1b[1114112u": None,
    b"\x1b[55296u": None,
}


def slowly(*parts):
    decoder = Decoder()
    return [each for part in parts for each in (*decoder.feed(part), *decoder.time_out())]


@pytest.mark.parametrize(("sequence", "meant"), SEQUENCES.items())
def test_a_sequence_split_anywhere_is_never_typing(sequence, meant):
    whole = [meant] if meant else []
    for cut in range(2, len(sequence) + 1):
        assert slowly(sequence[:cut], sequence[cut:] + b"j") == [*whole, "j"]
    enters = meant in ("a", "3", "enter") or isinstance(meant, Click)
    byte_by_byte = slowly(*(bytes([byte]) for byte in sequence + b"j"))
    assert byte_by_byte == ["escape", *[NotEscape()] * bool(meant), *([] if enters else whole), "j"]


@pytest.mark.parametrize(
    ("parts", "keys"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1bw"], ["escape", "escape", "w"]),
        ([b"\x1b", b"w[O"], ["escape", "w", "[", "O"]),
        ([b"\x1b", b"\x1b[A"], ["escape", "up"]),
        ([b"\x1b[1;", b"\x03"], ["ctrl+c"]),
        ([b"\x1b[M", b"\x03"], ["ctrl+c"]),
        ([b"\x1b[" + b"9" * 5000 + b"uj"], ["j"]),
        ([b"\xff\xc3w\xc3", b"\xa8\xc2\x9b"], ["w", "è"]),
        ([b" \r\n\t\x7f\x08"], [" ", "enter", "enter", "tab", "backspace", "backspace"]),
    ],
)
def test_typing(parts, keys):
    assert slowly(*parts) == keys


@pytest.mark.parametrize("cut", range(1, 6))
def test_late_paste_markers(cut):
    start, end = b"\x1b[200~", b"\x1b[201~"
    found = slowly(start[:cut], start[cut:] + b"D\x1b[A" + end[:cut], end[cut:] + b"j")
    assert found == ["escape", NotEscape()] * (cut == 1) + [Paste("D\x1b[A"), "j"]


def test_a_long_paste_is_cut_short():
    found = slowly(b"\x1b[200~" + b"w" * (LONGEST_PASTE + 50) + b"\x1b[201~j")
    assert found == [Paste("w" * LONGEST_PASTE), "j"]


def test_an_idle_decoder_sets_no_timer():
    decoder = Decoder()
    decoder.feed(b"\x1b")
    assert decoder.wait
    decoder.time_out()
    assert decoder.wait is None


def noise(chance):
    sequence = chance.choice(list(SEQUENCES))
    numbers = ";".join(str(chance.randrange(10 ** chance.randrange(9))) for _ in range(2))
    button, x, y = chance.choice([0, 0, 64, 65]), chance.randrange(90), chance.randrange(27)
    return chance.choice(
        [
            chance.randbytes(chance.randrange(1, 6)),
            sequence,
            sequence[: chance.randrange(len(sequence))],
            f"\x1b[{numbers}{chance.choice('u~DMR')}".encode(),
            f"\x1b[<{button};{x};{y}M".encode(),
            b"\x1b[200~" + chance.randbytes(4),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_bytes_end_the_program(save, seed):
    chance, decoder, stack = random.Random(seed), Decoder(), Stack()
    for _ in range(400):
        for each in decoder.feed(noise(chance)) + (chance.random() < 0.7) * [None]:
            for meant in decoder.time_out() if each is None else [each]:
                if not stack.pages:
                    stack.push(open_board(stack, save, "north", False))
                assert stack.draw(80, 24)
                if isinstance(meant, str):
                    stack.press(meant)
                elif isinstance(meant, NotEscape):
                    stack.take_back_escape()
                elif isinstance(meant, Paste):
                    stack.paste(meant.text)
                else:
                    (stack.click if isinstance(meant, Click) else stack.scroll)(*meant)
    stack.pop_to(0)
    decoder.time_out()
    assert decoder.feed(b"\x03j") == ["ctrl+c", "j"]


def test_alt_with_a_letter_enters_nothing_unless_esc_had_a_prompt_to_close(save):
    stack, board = board_of(save)
    for key in Decoder().feed(b"\x1bx"):
        stack.press(key)
    assert (board.history.entries, "does nothing" in board.message) == ([], True)
    for key in [":", *Decoder().feed(b"\x1bw")]:
        stack.press(key)
    assert [entry.command for entry in board.history.entries] == ["wound a1"]


REPLIES = [
    b"\x1bP>|xterm(390)\x1b\\",
    b"\x1bP1$r0;1m\x1b\\",
    b"\x1b]11;rgb:fdfd/eeee/dddd\x07",
    b"\x1b_Gi=1;OK\x1b\\",
]


@pytest.mark.parametrize("reply", REPLIES)
def test_a_terminals_reply_is_never_typing(reply):
    assert slowly(b"k" + reply + b"j") == ["k", "j"]
    for cut in range(1, len(reply)):
        *early, last = slowly(reply[:cut], reply[cut:] + b"j")
        assert last == "j"
        assert set(early) <= {"escape", "escape+P", *"P>1$]_"}


@pytest.mark.parametrize("typed", ["P", "]3w", "]]", "_w"])
def test_what_is_typed_after_escape_is_no_reply(typed):
    assert slowly(b"\x1b", *(key.encode() for key in typed)) == ["escape", *typed]
