"""An invitation works once, expires, and cannot be guessed."""

import time

import pytest

from core.errors import Refused
from saves.club import door as door_module
from saves.club.door import TRIES, Door
from saves.club.folder import GUEST_STAYS
from saves.club.member import Member
from tests.saves.club.support import enrol, game_between, key_of, organise

KEY = key_of("a phone")


@pytest.fixture
def door(club):
    return Door(club)


def after(monkeypatch, seconds):
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)


def wrong(invitation):
    return f"{(int(invitation.code) + 1) % 10**8:08}"


def test_sshd_hears_of_a_new_key_only_while_an_invitation_is_open(club, door, monkeypatch):
    assert door.line_for(KEY) is None
    door.invite("Ann")
    assert door.line_for(KEY).startswith('restrict,pty,command="exec ')
    for odd in (KEY + '"', KEY + "\nx", KEY.replace("25519", "25519-cert-v01@openssh.com", 1)):
        assert door.line_for(odd) is None
    after(monkeypatch, 15 * 60 + 1)
    assert door.line_for(KEY) is None


def test_a_clock_that_goes_back_does_not_lengthen_it(door, monkeypatch):
    door.invite("Ann")
    after(monkeypatch, -3600)
    assert not door.is_open()


def test_it_works_once_and_the_guest_stays_for_the_night(club, door, monkeypatch):
    code = door.invite("Ann").spaced
    door.check_code(f" {code}\r")
    guest = Member(club, door.admit(code, KEY, " 山田  太郎 "))
    with pytest.raises(Refused, match="just been used"):
        door.admit(code, key_of("another"), "Another")
    assert (door.name_of(KEY), door.line_for(key_of("another"))) == ("山田 太郎", None)
    after(monkeypatch, GUEST_STAYS + 1)
    assert door.line_for(KEY) is None
    with pytest.raises(Refused, match="not a member"):
        club.check_member(guest.name)
    assert door.admit(door.invite("Ann").code, KEY, "") == "山田 太郎"


def test_the_tries_are_shared_by_every_connection_and_a_slip_costs_none(club, door):
    invitation = door.invite("Ann")
    for typed in ("", "1234", "Vi", *[wrong(invitation)] * (TRIES - 1)):
        with pytest.raises(Refused, match=r"8 digits|not the code"):
            Door(club).check_code(typed)
    door.check_code(invitation.code)
    for typed in (wrong(invitation), invitation.code):
        with pytest.raises(Refused, match="no invitation is open"):
            door.check_code(typed)


def test_a_visitor_cannot_take_a_name_that_has_a_past(club, door):
    game_between(*enrol(club, "Ann", "Bob"))
    club.remove_member("Bob")
    door.admit(door.invite("Ann").code, key_of("first"), "Vi")
    code = door.invite("Ann").code
    for name in ("ANN", "bob", "vi", "", "../x"):
        with pytest.raises(Refused, match=r"used here|a name is"):
            door.admit(code, KEY, name)
    assert door.admit(code, KEY, "Vi B") == "Vi B"


def test_the_organiser_can_end_a_guests_night(club, door):
    door.admit(door.invite("Ann").code, KEY, "Vi")
    organise(club, "send-home", "vi")
    assert (door.line_for(KEY), club.people()) == (None, [])


def test_invitations_can_be_withdrawn_and_the_hall_shows_only_a_guests(club, door):
    organise(club, "invite", "--hall")
    with pytest.raises(Refused, match="only a guest's"):
        door.invite("Ann", "organiser", in_hall=True)
    assert "1 invitation" in organise(club, "invite", "--withdraw")
    assert not door.is_open()


def test_an_earlier_releases_configuration_is_named_as_the_cause(club, door, tmp_path, monkeypatch):
    monkeypatch.setattr(door_module, "DROP_IN", tmp_path / "endphase.conf")
    door_module.DROP_IN.write_text(f'Match User x\n    AuthorizedKeysFile "{club.keys_file}"\n')
    with pytest.raises(Refused, match="club setup"):
        door.invite("Ann")
