"""The painter's bytes, read back by a terminal emulator."""

import random

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import play
from tests.tui.pty import Terminal
from tui.terminal.painter import Painter, cells_of

WIDTH, HEIGHT = 30, 3
PENS = {
    "": ("default", "default", False, False),
    "1": ("default", "default", True, False),
    "7": ("default", "default", False, True),
    "1;31": ("red", "default", True, False),
    "30;43": ("black", "brown", False, False),
}
SPANS = st.tuples(
    st.sampled_from(["a", "ab", "b a", " ", "   ", " " * 9, "■│·", "蟲群", "x蟲"]),
    st.sampled_from(list(PENS)),
)
ROWS = st.lists(SPANS, max_size=8)
FRAMES = st.lists(st.lists(ROWS, min_size=HEIGHT, max_size=HEIGHT), min_size=1, max_size=4)


def seen(screen):
    """What an eye would see. On a plain blank, the letters' colour and weight do not show."""

    def look(cell):
        if cell.data == " " and cell.bg == "default" and not cell.reverse:
            return " "
        return cell.data, cell.fg, cell.bg, cell.bold, cell.reverse

    rows = (screen.buffer[y] for y in range(screen.lines))
    return [[look(row[x]) for x in range(screen.columns)] for row in rows]


def fitted(spans):
    kept, room = [], WIDTH
    for text, pen in spans:
        if len(cells_of(text, pen)) <= room:
            kept.append((text, pen))
            room -= len(cells_of(text, pen))
    return [*kept, (" " * room, "")]


def painted(painter, rows):
    for y, spans in enumerate(rows):
        painter.paint(y, 0, [cell for span in fitted(spans) for cell in cells_of(*span)])
    return painter.finish()


@given(FRAMES)
def test_each_frame_looks_as_if_it_had_been_sent_in_full(frames):
    painter, screen = Painter(WIDTH, HEIGHT), pyte.Screen(WIDTH, HEIGHT)
    stream = pyte.Stream(screen)
    stream.feed("\x1b[45m" + "?" * WIDTH * HEIGHT + "\x1b[m\x1b[?7l")
    for rows in frames:
        stream.feed(painted(painter, rows))
        whole = pyte.Screen(WIDTH, HEIGHT)
        for y, spans in enumerate(rows):
            row = "".join(f"\x1b[0;{pen or 0}m{text}" for text, pen in fitted(spans))
            pyte.Stream(whole).feed(f"\x1b[{y + 1};1H{row}")
        assert seen(screen) == seen(whole)
        assert painted(painter, rows) == ""


def test_only_the_phrases_that_have_changed_are_sent():
    painter = Painter(WIDTH, HEIGHT)
    painted(painter, [[("Rhinos  9 of 9  vehicle", "")], [("Termagants", "1")], [("Tail", "")]])
    sent = painted(painter, [[("Rhinos  9 of 8  vehicle", "")], [("Termagants", "1")], []])
    assert sent == "\x1b[1;9H9 of 8\x1b[3;1H\x1b[K"


def test_what_is_off_the_screen_is_dropped():
    painter = Painter(4, 1)
    painter.paint(0, 2, cells_of("long", ""))
    painter.paint(0, 9, cells_of("beside", ""))
    painter.paint(1, 0, cells_of("below", ""))
    assert painter.finish() == "\x1b[1;3Hlo"


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_after_any_keys_and_resizes_a_repaint_changes_nothing(save, env):
    play(save, "rename a2 蟲群の母", "order a advance", "goto first-fire")
    chance = random.Random(1)
    keys = ["j", "k", "\t", " ", "w", "u", "\r", "?", "L", "s", "\x07", "G", "K", "5g", ";"]
    with Terminal("play", save, size=(120, 40), env=env) as terminal:
        terminal.expect("? help")
        for size in ((120, 40), (60, 20), (160, 45), (80, 24)):
            terminal.resize(*size)
            for key in chance.choices(keys, k=25):
                terminal.send(key)
                terminal.read(0.01)
            terminal.send("\x07\x07\x07:")
            terminal.expect("Tab complete")
            terminal.drain(0.4)
            before, sent = seen(terminal.screen), len(terminal.raw)
            terminal.send("\x0c")
            terminal.read(20)
            terminal.drain(0.2)
            assert len(terminal.raw) - sent > 500
            assert seen(terminal.screen) == before
            terminal.send("\x07")
