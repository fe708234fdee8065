"""Bytes become keys, clicks and pastes, wherever a poor link splits them."""

import random

import pytest

from tests.support import board_of
from tests.tui.terminal.sending import send, slowly
from tui.terminal.decoder import Decoder
from tui.terminal.sequences import Click, Joined, NotEscape, Wheel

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
    b"\x1b[13u": "enter",
    b"\x1bOw": "end",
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


@pytest.mark.parametrize(("sequence", "meant"), SEQUENCES.items())
def test_a_sequence_split_anywhere_is_never_typing(sequence, meant):
    whole = [meant] if meant else []
    for cut in range(2, len(sequence) + 1):
        assert slowly(sequence[:cut], sequence[cut:] + b"j") == [*whole, "j"]
    enters = meant in ("a", "enter") or isinstance(meant, Click)
    byte_by_byte = slowly(*(bytes([byte]) for byte in sequence + b"j"))
    assert byte_by_byte == ["escape", *[NotEscape()] * bool(meant), *([] if enters else whole), "j"]


@pytest.mark.parametrize(
    ("parts", "keys"),
    [
        ([b"\x1b"], ["escape"]),
        ([b"\x1b\x1bw"], [Joined(), Joined(("w",))]),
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


@pytest.mark.parametrize("code", "Mjklmnopqrstuvxy")
def test_a_keypad_code_is_no_digit_and_no_enter(code):
    assert slowly(b"\x1bO" + code.encode()) == ["keypad"]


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
    chance, decoder, stack = random.Random(seed), Decoder(), board_of(save)[0]
    for _ in range(400):
        if not stack.pages:
            stack, _ = board_of(save)
        send(stack, noise(chance), decoder=decoder, then_quiet=chance.random() < 0.7)
    stack.close()
    decoder.time_out()
    assert "ctrl+c" in decoder.feed(b"\x03")
    assert decoder.feed(b"j") == ["j"]
