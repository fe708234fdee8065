"""Stray bytes, the mouse, repainting and stopping, on a real pty."""

import os
import signal
import termios

import pytest

from tests.support import saved_commands
from tests.tui.pty import Terminal


def click_on(terminal, text):
    y, row = next((y, row) for y, row in enumerate(terminal.screen.display) if text in row)
    x = row.index(text)
    terminal.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")


def test_late_tails_and_odd_reports_enter_nothing(save):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        for tail in ("[D", "[F", "OH"):
            terminal.send(":")
            terminal.expect("Tab complete")
            terminal.send("\x1b")
            terminal.expect("? help")
            terminal.send(tail)
            terminal.expect("Tab complete")
            terminal.send("\x07")
            terminal.expect("? help")
        terminal.send("\x1b[97;5:3u\x1b[1114112uq")
        assert terminal.finish() == 0
    assert saved_commands(save) == []


def test_ctrl_l_repaints_and_leaves_a_prompt_open(save):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.send(":wou")
        before = terminal.expect(":wou")
        terminal.screen.reset()
        terminal.send("\x0c")
        assert terminal.expect(":wou") == before


def test_ctrl_l_can_be_bound_and_the_mouse_switched_off(save, home):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text('[keys]\nwound = "ctrl+l"\n[terminal]\nmouse = false\n')
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.send("\x0cq")
        assert terminal.finish() == 0
        assert b"\x1b[?1000" not in terminal.raw
    assert saved_commands(save) == ["wound a1"]


def test_a_resize_with_the_size_exported(save):
    with Terminal("play", save, size=(30, 6), env={"COLUMNS": "30", "LINES": "6"}) as terminal:
        terminal.expect("too small")
        terminal.resize(100, 30)
        assert "Shadowsword" in terminal.expect("? help")


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP])
@pytest.mark.parametrize("shell_resets", [False, True])
def test_stopped_and_continued(save, stop, shell_resets):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.process.send_signal(stop)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.drain()
        assert terminal.restored == (stop == signal.SIGTSTP)
        if shell_resets:
            termios.tcsetattr(terminal.slave, termios.TCSANOW, terminal.modes)
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        assert "Shadowsword" in terminal.expect("? help")
        terminal.send("wq")
        assert terminal.finish() == 0
        assert terminal.restored
    assert saved_commands(save) == ["wound a1"]


def test_a_click_on_a_hint_with_no_motion_reports(save):
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        click_on(terminal, "? help")
        terminal.expect("q back")
        click_on(terminal, "q back")
        terminal.expect("? help")
        terminal.send("q")
        assert terminal.finish() == 0
        for mode in (b"\x1b[?1000", b"\x1b[?1006"):
            assert terminal.raw.rfind(mode + b"l") > terminal.raw.rfind(mode + b"h") >= 0
        assert b"\x1b[?1002h" not in terminal.raw
        assert b"\x1b[?1003h" not in terminal.raw
