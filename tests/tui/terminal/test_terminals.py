"""The installed program on a real pty."""

import os
import re
import shlex
import shutil
import signal

import pytest

from tests.support import PROGRAM, play, run, saved_commands
from tests.tui.pty import Terminal
from tui.kit import theme

SGR = re.compile(rb"\x1b\[([0-9;]*)m")


def styles(terminal):
    return {int(code or 0) for found in SGR.findall(terminal.raw) for code in found.split(b";")}


def test_a_killed_game_resumes_and_equals_the_same_commands_from_a_script(tmp_path):
    by_keys, by_script = tmp_path / "keys", tmp_path / "script"
    with Terminal("demo", "--save", by_keys, "--seed", 5) as terminal:
        terminal.expect("Turn 1")
        terminal.send("dp34nns6 4 -3\r\r662211\r1565\r")
        terminal.expect("xxxx+1")
        terminal.process.kill()
    with Terminal("play") as terminal:
        assert "[6 6 2 2 1 1]" in terminal.expect("xxxx+1")
        terminal.send("nnn45611\rnq")
        assert terminal.finish() == 0
    run("new", "tyranids", "imperial-guard", "--save", by_script, "--no-play")
    commands = ["wound a1 pen 3 dice 4", "goto first-fire", "shoot a1 hits 4 tsm -3 dice 1 5 6 5"]
    run("do", by_script, *commands, "goto end", "regen dice 4 5 6 1 1", "next")
    assert run("show", by_keys, "--json").stdout == run("show", by_script, "--json").stdout


@pytest.mark.parametrize("how", ["q", "\x03", ":wou\x03", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_and_the_process_is_gone(save, how):
    with Terminal("play", save) as terminal:
        terminal.expect("Turn 1")
        assert not terminal.restored
        (terminal.send if isinstance(how, str) else terminal.process.send_signal)(how)
        assert terminal.finish() == 0
        assert terminal.restored


@pytest.mark.parametrize("prefix", [[], ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]])
def test_a_dropped_connection_ends_the_process(save, prefix):
    with Terminal("play", save, program=[*prefix, *PROGRAM]) as terminal:
        terminal.expect("Turn 1")
        terminal.send("w")
        terminal.expect("x...")
        terminal.hang_up()
        assert terminal.process.wait(20) == 0
    assert saved_commands(save) == ["wound a1"]


def test_pasted_text_is_never_keys(save):
    with Terminal("play", save) as terminal:
        terminal.expect("Turn 1")
        terminal.send("\x1b[200~wwn\x1b\x1bw\x1b[Aq\r\x1b[2")
        terminal.drain()
        terminal.send("01~")
        terminal.expect("only in a prompt")
        terminal.send(":\x1b[200~wound a3\r\x1b[201~")
        terminal.expect(":wound a3")
        assert saved_commands(save) == []
        terminal.send("\r")
        terminal.expect("Harridan  1 marker")


def test_stray_bytes_and_escape(save):
    with Terminal("play", save) as terminal:
        terminal.expect("Turn 1")
        terminal.send(b"\xff\xc3w\xe2\x82:")
        terminal.expect("Tab complete")
        terminal.send("\x1b")
        terminal.expect("w wound")
        terminal.send(":\x1bw/\x1b:wound a1\r")
        terminal.expect("xx..")
    assert saved_commands(save) == ["wound a1"] * 2


def test_a_window_that_is_too_small_and_then_is_not(save):
    with Terminal("play", save, size=(30, 6)) as terminal:
        terminal.expect("too small")
        terminal.resize(100, 30)
        assert "Shadowsword" in terminal.expect("? help")


def test_only_the_terminals_own_colours_are_used_so_a_light_background_works(save):
    play(save, "wound a2 slay", "wound a3")
    with Terminal("play", save, env={"COLORTERM": "truecolor"}) as terminal:
        terminal.expect("COLLAPSED")
        assert {31} <= styles(terminal) <= {0, 1, 2, 7, 30, 31, 32, 35, 39, 43, 49, 94}


def test_no_color(save):
    play(save, "wound a2 slay")
    with Terminal("play", save, env={"NO_COLOR": "1"}) as terminal:
        assert "> 1 Dominatrix" in terminal.expect("COLLAPSED")
        assert styles(terminal) <= {0, 1, 2, 7, 39, 49}


NAMES = ["rename a1 Mère Übel", "rename a2 蟲群の母", "rename a3 Bug 🐛❤️"]


@pytest.mark.parametrize("env", [{"LANG": "C"}, {"LC_ALL": "POSIX"}])
def test_an_ascii_look(save, env):
    play(save, *NAMES)
    with Terminal("play", save, env=env) as terminal:
        assert "Mere Ubel" in terminal.expect("+ A Swarm ---")
        terminal.send("%")
        terminal.expect("####")
        assert terminal.raw.isascii()


def test_the_linux_console(save):
    play(save, *NAMES)
    with Terminal("play", save, env={"TERM": "linux"}) as terminal:
        assert "Mère Übel" in terminal.expect("? help")
        assert {each for each in terminal.raw.decode() if ord(each) > 0xFF} <= set(
            theme.CONSOLE.frame + theme.CONSOLE.block
        )
        assert max(styles(terminal)) < 50
        assert b"$p" not in terminal.raw


def test_wide_names_keep_the_columns(save):
    play(save, *NAMES)
    with Terminal("play", save) as terminal:
        assert "蟲群の母" in terminal.expect("? help")
        for row in range(2, 8):
            assert [terminal.screen.buffer[row][x].data for x in (0, 39, 40, 79)] == ["│"] * 4


@pytest.mark.parametrize("name", ["tmux", "screen"])
def test_inside_a_multiplexer(save, name, tmp_path_factory):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    sockets = tmp_path_factory.mktemp("s")
    command = [*PROGRAM, "play", str(save)]
    program = {
        "tmux": ["tmux", "-u", "-f", os.devnull, "-S", f"{sockets}/t", "new", shlex.join(command)],
        "screen": ["screen", "-U", "-c", os.devnull, *command],
    }[name]
    with Terminal(program=program, env={"SCREENDIR": str(sockets), "TERM": "xterm"}) as terminal:
        try:
            terminal.expect("Turn 1")
            terminal.send("\x1b[B\x1b[Bw")
            assert "╭ A Swarm" in terminal.expect("Harridan  1 marker")
        finally:
            terminal.send("q")
        assert terminal.finish() == 0


def test_two_screens_press_next_together(save):
    with Terminal("play", save) as north, Terminal("play", save, "--seat", "south") as south:
        for terminal in (north, south):
            terminal.expect("Turn 1")
        north.send("n")
        south.send("n")
        for terminal in (north, south):
            terminal.expect("[MOVEMENT]")
        assert "just gave 'next'" in north.text + south.text
    assert saved_commands(save) == ["next"]


def test_a_partial_update_leaves_the_screen_as_a_whole_repaint_would(save):
    with Terminal("play", save, size=(120, 40)) as terminal:
        terminal.expect("Turn 1")
        for keys, words in (("j", "Hierophant a2"), ("jjj", "Termagant Brood a5")):
            terminal.send(keys)
            terminal.expect(words)
        terminal.drain(0.3)
        shown = list(terminal.screen.display)
        terminal.screen.reset()
        terminal.send("\x0c")
        terminal.expect("? help")
        terminal.drain(0.3)
        assert terminal.screen.display == shown
