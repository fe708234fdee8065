"""Rights and messages go by who a person is now, and a ruling by what the organiser said."""

import json

import pytest
from msgspec.structs import replace

from core.errors import Refused
from core.game.lookup import find_side
from saves.club import sshd
from saves.club.desk import Desk
from saves.club.door import TRIES, Door
from saves.club.folder import Club
from saves.club.games import Games
from saves.club.member import Member
from tests.saves.club.support import (
    do,
    game_between,
    key_of,
    league,
    organise,
    points,
    won_by,
)
from tests.support import press, run, screen_of, setup
from tests.tui.pty import Terminal
from tests.tui.screens.club.test_lobby import connect, later


@pytest.fixture
def ask(club, monkeypatch):
    def answer(name, request):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", request)
        return run("club", "seat", club.folder, name)

    return answer


@pytest.mark.parametrize("name", ["Bruce Lee", "bruce lee", "Ann"])
def test_a_renamed_player_cannot_be_put_on_both_sides(club, people, name):
    game_between(*people[:2], "order a1 charge")
    organise(club, "rename-member", "Ann", "Bruce Lee")
    with pytest.raises(Refused, match="'Bruce Lee' cannot play on both sides"):
        do(people[1], 1, f"set b players {name}")


def test_messages_use_todays_names_and_a_freed_name_is_its_new_owners(club, people, ask):
    ann, bob, _ = people
    game_between(ann, bob, "order a1 charge")
    organise(club, "rename-member", "Ann", "Bruce")
    organise(club, "rename-member", "Cy", "Ann")
    assert "ask Bruce to type ':set a players Ann'" in ask("Ann", "do 1 next").output
    assert "is played by Bruce:" in ask("Bob", "do 1 concede a").output
    assert "[Bruce] Bruce asks to" in ask("Bruce", "do 1 finish").output
    assert "played by Ann and Bob" in ask("Bob", "do 1 set b players Ann").output
    assert "own players" in ask("Ann", "do 1 reveal a1").output
    assert ask("Ann", "do 1 concede b").exit_code == 0
    assert points(club) == {"Bruce": 3, "Ann": 0, "Bob": 0}
    assert "| A | Swarm | Bruce |" in ask("Bob", "report 1").output


def test_a_renamed_partner_is_taken_off_by_their_new_name(club, people, ask):
    game_between(*people[:2], "set a players Cy")
    ask("Cy", "do 1 wound b1")
    organise(club, "rename-member", "Cy", "Cyril")
    assert do(people[0], 1, "set a players without Cyril").log[0].endswith("played by Ann")
    assert "you are watching" in ask("Cyril", "do 1 wound b1").output


def test_opponents_are_not_merged_until_their_game_is_over(club, people):
    ann, bob, _ = people
    game_between(ann, bob, "order a1 charge")
    club.set_organiser("Ann", True)
    with pytest.raises(Refused, match="opposite sides of game 1"):
        Desk(club).rename("Bob", "Ann")
    do(bob, 1, "concede b")
    said = Desk(club).rename("Bob", "Ann")
    assert "met in game 1" in said and "Bob's keys now have Ann's rights as an organiser" in said
    assert points(club) == {}


def test_a_void_game_whose_opponents_were_merged_does_not_come_back(club, people):
    game_between(*people[:2], "order a1 charge")
    organise(club, "void", 1)
    organise(club, "rename-member", "Bob", "Ann")
    with pytest.raises(Refused, match="both sides"):
        Desk(club).unvoid(1)
    assert club.books.void == {1}


def test_a_removed_members_open_screen_ends(club, people):
    game_between(*people[:2]), people[1].remember_table(1)
    with Terminal("club", "seat", club.folder, "Bob") as screen:
        screen.expect("w wound")
        organise(club, "remove-member", "Bob")
        assert screen.finish() == 1
        assert screen.restored and b"no longer let in" in screen.raw


def test_only_the_loss_of_a_key_dismisses_anybody(club, people):
    door, desk = Door(club), Desk(club)
    kept, sent = (Member(club, door.admit(door.invite("Ann").code, key_of(n), n)) for n in "DE")
    club.add_member("Cy", key_of("a phone"))
    desk.rename("D", "Dee"), desk.admit("Dee"), desk.rename("Ann", "Anna"), desk.send_home("E")
    assert sent.roll_has_changed() and "no longer let in" in sent.dismissal()
    assert [each.dismissal() for each in (kept, *people)] == [""] * 4
    club.remove_key("Cy", 2)
    assert "a key of yours" in people[2].dismissal()


@pytest.fixture
def framed(people):
    people[0].new_game(replace(setup(), players=(("Ann",), ("Bob",))))
    do(people[0], 1, "concede b")


@pytest.mark.parametrize("first_try", ["games", "do 1 concede a"])
def test_one_who_never_sat_strikes_their_name_out_alone(club, framed, ask, first_try):
    assert "names you" in ask("Bob", "games").output
    ask("Bob", first_try)
    assert "strikes their name" in ask("Bob", "do 1 set b players without bob").output
    assert points(club) == {"Ann": 3}


def test_the_lobby_tells_them_and_looking_is_not_sitting(club, people, framed):
    bob = connect(people[1])
    assert "Game #1 names you" in screen_of(bob)
    assert "x strikes your name out" in press(bob, "j<enter>q")
    press(bob, "xx")
    assert points(club) == {"Ann": 3}


def test_one_who_played_cannot_strike_out_a_loss(club, people, ask):
    won_by(*people[:2])
    ask("Bob", "do 1 set b players without Bob")
    with pytest.raises(Refused, match="you have sat at"):
        people[1].strike_out(1)
    assert points(club) == {"Ann": 3, "Bob": 0}


def test_a_seated_player_is_told_of_a_voiding_and_of_its_end(club, people):
    game_between(*people[:2])
    ann = connect(people[0])
    press(ann, "j<enter>")
    organise(club, "void", 1)
    assert "game 1 is void" in later(ann)
    organise(club, "unvoid", 1)
    assert "opened this game again" in later(ann)


def test_a_corrected_game_shows_only_the_organisers_winner(club, people, ask):
    won_by(*people[:2])
    organise(club, "result", 1, "12:30", "--b", "Cy")
    enemy, save = find_side(people[0].history(1).game, "b").name, people[0].save(1)
    for form in ("md", "html"):
        report = ask("Ann", f"report 1 {form}").output
        assert f"Won by {enemy} by the organiser" in report and "12 : 30" in report
        assert "Cy" in report and "Won by Swarm" not in report
    assert "wins" not in ask("Ann", "report 1 csv").output
    assert json.loads(run("show", save, "--json").stdout)["winner"] == "b"
    closing = press(connect(people[0]), "j<enter>")
    assert f"{enemy} WINS" in closing and "Cy" in closing and "A WINS" not in closing
    assert json.loads(run("show", save, "--json", "--at", 3).stdout)["winner"] == "b"
    organise(club, "result", 1, "played")
    assert "Won by Swarm by concession" in run("report", save).stdout


def test_a_paper_game_with_no_factions_adds_no_row(club, people):
    organise(club, "record", "Ann", "Bob", "9:1")
    assert league(club)["factions"] == []


def test_tonights_table_numbers_outlast_a_restore(club, people, tmp_path):
    game_between(*people[:2]), game_between(*people[1:])
    organise(club, "void", 1)
    game_between(*people[:2])
    organise(club, "backup", tmp_path / "b.tar.gz")
    run("club", "restore", tmp_path / "b.tar.gz", tmp_path / "new")
    assert Games(Club(tmp_path / "new")).tables_tonight() == {3: 1, 2: 2}


def test_a_code_that_wrong_tries_close_is_logged_once(club):
    door = Door(club)
    wrong = f"{(int(door.invite('Ann').code) + 1) % 10**8:08}"
    for _ in range(TRIES + 1):
        with pytest.raises(Refused):
            door.check_code(wrong)
    assert organise(club, "log").count("closed by 10 wrong tries") == 1


@pytest.mark.parametrize("is_old", [True, False])
def test_an_invitation_warns_if_sshd_would_not_ask_for_it(club, monkeypatch, is_old):
    lines = [line.strip() for line in club.sshd_config().splitlines()]
    printed = "\n".join(line for line in lines if not (is_old and "KeysCommand" in line))
    monkeypatch.setattr(sshd, "read_settings", lambda *_: sshd.Settings(printed))
    assert ("club setup" in run("club", "invite", club.folder).stderr) == is_old
