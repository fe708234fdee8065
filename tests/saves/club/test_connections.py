"""A member's new connection replaces their earlier one, and nobody else's."""

import os
import pwd

import pytest

from saves.club.folder import Club
from saves.club.member import Member
from tests.saves.club.test_club import KEY
from tests.support import saved_commands, setup
from tests.tui.pty import Terminal


@pytest.fixture
def club(tmp_path):
    club = Club.create(tmp_path / "club", pwd.getpwuid(os.geteuid()).pw_name)
    for name, last in (("north", "A"), ("south", "B")):
        club.add_member(name, KEY + last)
    return club


def seat(club, name):
    return Terminal("club", "seat", club.folder, name)


def test_the_new_connection_takes_over_the_seat(club):
    member = Member(club, "north")
    save = member.save(member.new_game(setup()))
    with seat(club, "north") as old, seat(club, "south") as other:
        old.expect("club night")
        other.expect("club night")
        old.send("j\r")
        old.expect("w wound")
        with seat(club, "north") as new:
            new.expect("w wound")
            assert old.finish() == 1
            assert old.restored and b"connected again" in old.raw
            new.send("w")
            new.expect("x...")
        assert other.process.poll() is None
    assert saved_commands(save) == ["wound a1"]


def test_the_id_of_a_process_that_has_died_is_not_signalled(club, monkeypatch):
    (left := club.seats / "link.north.1").touch()
    monkeypatch.setattr(os, "kill", lambda *_: pytest.fail("that id may be anybody's now"))
    with Member(club, "north").connected():
        assert not left.exists()
    assert not list(club.seats.glob("link.*"))
