"""A fault in any part of the app ends it tidily, and keeps the details from the screen."""

import os
import pwd
import sys

import pytest

from saves.club.folder import Club
from saves.club.member import Member
from tests.saves.club.test_club import KEY
from tests.support import setup
from tests.tui.pty import Terminal

FAULTY = """
import sys
from tui.cli import main
from tui.app import Dashboard
from tui.screens.club.lobby import Lobby
from tui.terminal.decoder import Decoder
from tui.kit.widgets import Lines
import saves.club.member

def fault(*_, **__):
    raise ZeroDivisionError("planted")

exec(sys.argv.pop(1))
main()
"""


@pytest.fixture
def club(tmp_path):
    club = Club.create(tmp_path / "club", pwd.getpwuid(os.geteuid()).pw_name)
    club.add_member("north", KEY + "A")
    return club


def assert_ends_tidily(terminal, folder):
    assert terminal.finish() == 1
    assert terminal.restored or b"\x1b[?1049h" not in terminal.raw
    assert terminal.raw.rfind(b"\x1b[?1000l") >= terminal.raw.rfind(b"\x1b[?1000h")
    assert b"Traceback" not in terminal.raw
    assert b"planted" not in terminal.raw
    (details,) = folder.glob("crash-*.txt")
    assert str(details).encode() in terminal.raw
    assert "ZeroDivisionError: planted" in details.read_text()


@pytest.mark.parametrize(
    ("planting", "key"),
    [
        ("Lobby.enter = fault", ""),
        ("Lobby.show = fault", ""),
        ("Lines.render_lines = fault", ""),
        ("Lobby.action_move = fault", "j"),
        ("Lobby.work = fault", ""),
        ("Lobby.stale = fault", ""),
        ("Decoder.feed = fault", "j"),
        ("Lobby.on_unmount = fault", "q"),
        ("Lobby.on_unmount = Lobby.action_move = fault", "j"),
    ],
)
def test_a_club_member_sees_no_traceback(club, planting, key):
    program = [sys.executable, "-c", FAULTY, planting]
    with Terminal("club", "seat", club.folder, "north", program=program) as terminal:
        if key:
            terminal.expect("club night")
            terminal.send(key)
        assert_ends_tidily(terminal, club.folder / "seats")


def test_nor_does_a_request_show_one(club):
    program = [sys.executable, "-c", FAULTY, "saves.club.member.Member.tables = fault"]
    request = {"SSH_ORIGINAL_COMMAND": "games"}
    with Terminal("club", "seat", club.folder, "north", program=program, env=request) as terminal:
        assert_ends_tidily(terminal, club.folder / "seats")


def test_at_home_the_details_go_to_the_home_folder(save, home):
    program = [sys.executable, "-c", FAULTY, "Dashboard.takes_key = fault"]
    with Terminal("play", save, program=program) as terminal:
        terminal.expect("Turn 1")
        terminal.send("w")
        assert_ends_tidily(terminal, home)


def test_a_fault_in_a_large_game_ends_the_program_without_a_look_at_its_variables(home):
    planting = "from core.controller.resolution import Resolution; Resolution.change = fault"
    with Terminal(planting, "demo", program=[sys.executable, "-c", FAULTY]) as terminal:
        terminal.expect("Turn 1")
        terminal.send("w")
        assert_ends_tidily(terminal, home)


def test_a_seat_that_has_crashed_goes_to_the_lobby_next_time(club):
    member = Member(club, "north")
    with member.seated(member.new_game(setup())):
        pass
    planting = "from core.controller.resolution import Resolution; Resolution.change = fault"
    program = [sys.executable, "-c", FAULTY, planting]
    with Terminal("club", "seat", club.folder, "north", program=program) as terminal:
        terminal.expect("Turn 1")
        terminal.send("w")
        assert_ends_tidily(terminal, club.folder / "seats")
    with Terminal("club", "seat", club.folder, "north") as terminal:
        assert "New game" in terminal.expect("club night")
