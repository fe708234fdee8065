"""Each part of Textual that is overridden, with the fault that a bare Textual app shows there.

When a test of a fault fails, Textual has mended it, and that override can go.
"""

import os
import signal
import sys
import time

import pytest

from tests.support import saved_commands
from tests.tui.pty import Terminal

STOCK = """
from textual.app import App
from textual.widgets import Static

class Stock(App):
    def compose(self):
        yield Static("? help")

    def on_key(self, event):
        secret = "sealed" + " orders"
        if event.key == "x":
            raise ZeroDivisionError
        self.query_one(Static).update(f"? help, after {event.key}")

Stock().run()
"""


def stock(**more):
    return Terminal(program=[sys.executable, "-c", STOCK], **more)


@pytest.fixture(scope="module")
def sent_by_stock():
    with stock() as terminal:
        terminal.expect("? help")
        terminal.send("\x11")
        terminal.finish()
        return terminal.raw


def test_requests_that_some_terminals_print_or_that_keep_a_link_busy(save, sent_by_stock):
    """This is for `write`, and for switching the mouse on and off."""
    unwanted = (b"[?2026$p", b"[?2048$p", b"[<u", b"[>25u", b"[?1004h", b"]22;", b"[?1003h")
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.send("q")
        terminal.finish()
        assert [each for each in unwanted if each in terminal.raw] == []
    assert [each for each in unwanted if each not in sent_by_stock] == []


def test_the_keypad_is_asked_for_digits(save, sent_by_stock):
    """This is for `start_application_mode`."""
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        assert b"\x1b>" in terminal.raw
    assert b"\x1b>" not in sent_by_stock


def test_a_byte_that_is_not_utf_8(save):
    """This is for `run_input_thread`, and for `disable_input`, which has to stop it."""
    with stock() as terminal:
        terminal.expect("? help")
        terminal.send(b"\xff")
        terminal.finish()
        assert b"UnicodeDecodeError" in terminal.raw
    with Terminal("play", save) as terminal:
        terminal.expect("? help")
        terminal.send(b"\xffwq")
        assert terminal.finish() == 0
    assert saved_commands(save) == ["wound a1"]


def test_a_fault_in_the_input_thread_is_no_success():
    """This is for `_run_input_thread`. Endphase's side of it is in test_crashes.py."""
    with stock() as terminal:
        terminal.expect("? help")
        terminal.send(b"\xff")
        assert terminal.finish() == 0


def test_a_fault_prints_no_variables():
    """This is for the app's `_handle_exception`. Endphase's side of it is in test_crashes.py."""
    with stock() as terminal:
        terminal.expect("? help")
        terminal.send("x")
        terminal.finish()
        assert b"sealed orders" in terminal.raw


def test_the_late_tail_of_an_arrow_is_taken_for_typing():
    """This is why the driver has its own decoder. Endphase's side is in test_split_keys.py."""
    with stock() as terminal:
        terminal.expect("? help")
        terminal.send("\x1b")
        terminal.expect("after escape")
        terminal.send("[D")
        terminal.expect("after D")


def test_output_is_utf_8_whatever_python_was_told(save):
    """This is for the driver's own `_file`."""
    latin = {"PYTHONIOENCODING": "latin-1"}
    with stock(env=latin) as terminal:
        terminal.expect("? help")
        terminal.send("\u87f2")
        terminal.expect("after \\u87f2")
    with Terminal("play", save, env=latin) as terminal:
        assert "\u256d A Swarm" in terminal.expect("? help")


def test_a_stop_from_outside_leaves_the_stock_screen_blank():
    """This is for the handling of stops. Endphase's side of it is in test_input.py."""
    with stock() as terminal:
        terminal.expect("? help")
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        time.sleep(0.3)
        terminal.drain(0.3)
        assert "? help" not in terminal.text
