"""Only the rows that change are sent, and the terminal ends up as if all had been."""

import random

import pytest

from tests.support import play
from tests.tui.pty import Terminal


def seen(screen):
    """What an eye would see. On a plain blank, the letters' colour and weight do not show."""

    def look(cell):
        if cell.data == " " and cell.bg == "default" and not cell.reverse:
            return " "
        return cell.data, cell.fg, cell.bg, cell.bold, cell.reverse

    rows = (screen.buffer[y] for y in range(screen.lines))
    return [[look(row[x]) for x in range(screen.columns)] for row in rows]


def test_a_widget_that_is_hidden_and_shown_between_two_frames_is_painted_afresh(tmp_path):
    with Terminal("demo", "--save", tmp_path / "demo.endphase") as terminal:
        terminal.expect("? help")
        terminal.send("nn\t")
        terminal.expect("Shadowsword b1.1")
        terminal.send("7yj")
        terminal.expect("beneath")
        terminal.drain()
        assert "Carnifexes a10.1" in terminal.text
        assert "Volcano" not in terminal.text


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
            terminal.expect("complete")
            terminal.drain(0.4)
            before, sent = seen(terminal.screen), len(terminal.raw)
            terminal.send("\x0c")
            terminal.read(20)
            terminal.drain(0.2)
            assert len(terminal.raw) - sent > 500
            assert seen(terminal.screen) == before
            terminal.send("\x07")
