"""The organiser's desk mends the books, and leaves every save in place."""

import json
import shutil
from datetime import date

import pytest

from core.errors import Refused
from saves.club.desk import Desk, read_result
from saves.club.door import Door
from saves.club.folder import Club
from saves.club.hall import Hall
from saves.club.member import Member
from saves.club.season import Season
from tests.saves.club.support import (
    do,
    game_between,
    key_of,
    league,
    organise,
    points,
    won_by,
)
from tests.support import armies, run


def in_the_hall(member):
    season = Season(member.club.folder)
    season.finish()
    return [table.number for table in Hall(member, season).tables()]


def guest(club, name):
    door = Door(club)
    return Member(club, door.admit(door.invite("Ann").code, key_of(name), name))


def test_a_void_game_leaves_the_lobby_the_hall_and_the_league_and_comes_back(club, people):
    ann, bob, cy = people
    won_by(ann, bob)
    game_between(ann, cy, "wound a2")
    shutil.copy(ann.save(1), club.games / "1-rescue.endphase")
    shutil.copy(ann.save(1), club.games / "a copy.endphase")
    saves = {path: path.read_bytes() for path in club.games.glob("*.endphase")}
    for number in (1, 2):
        organise(club, "void", number)
    assert (ann.tables(), in_the_hall(ann), points(club)) == ([], [], {})
    assert json.loads(run("league", ann.save(1), "--json").stdout)["finished"] == 0
    with pytest.raises(Refused, match="game 2 is void"):
        do(ann, 2, "wound a2")
    for number in (1, 2):
        organise(club, "unvoid", number)
    assert (in_the_hall(ann), points(club)) == ([1, 2], {"Ann": 3, "Bob": 0})
    assert {path: path.read_bytes() for path in saves} == saves


def test_an_open_league_follows_the_desk(club, people):
    won_by(*people[:2])
    season = Season(club.folder)
    season.finish()
    assert len(season.league().results) == 1
    Desk(club).void(1)
    season.finish()
    assert season.league().results == []


def test_a_corrected_result_is_logged_as_the_organisers_and_can_be_taken_back(club, people):
    ann, bob, _ = people
    won_by(ann, bob)
    played, day = ann.save(1).read_bytes(), league(club)["games"][0]["date"]
    club.set_organiser("Cy", True)
    Desk(club, "Cy").correct(1, read_result("12:30"))
    (game,) = league(club)["games"]
    assert (game["result"], game["date"], [s["vp"] for s in game["sides"]]) == ("b", day, [12, 30])
    assert ann.save(1).read_bytes().startswith(played)
    assert "The organiser, Cy, sets the result: B won" in run("report", ann.save(1)).stdout
    assert "Game 1 is corrected: B won, 12:30 (Cy)" in organise(club, "log")
    assert "organiser" in ann.tables()[0].state
    with pytest.raises(Refused, match="the organiser has settled"):
        do(ann, 1, "undo")
    organise(club, "result", 1, "played")
    assert points(club) == {"Ann": 3, "Bob": 0}


def test_a_game_that_was_left_unfinished_can_be_given_a_result(club, people):
    game_between(*people[:2], "wound a2")
    organise(club, "result", 1, "10-4", "--winner", "draw")
    assert points(club) == {"Ann": 1, "Bob": 1}
    assert (len(league(club)["factions"]), league(club, "--units")["units"]) == (2, [])


@pytest.mark.parametrize("score", ["35", "a:b", "1:2:3", "", "nan:1", "1e99:0"])
def test_what_is_no_score_is_refused(score):
    with pytest.raises(Refused):
        read_result(score)


def test_a_paper_game_counts_on_its_day_and_is_a_game_like_any_other(club, people):
    words = ("ann, Zoë Ng", "Bob", "35:20", "--factions", "Orks", "eldar", "--date", "2026-03-04")
    assert "Not among the members: Zoë Ng." in organise(club, "record", *words)
    organise(club, "record", *words)
    assert points(club, "--from", "2026-03-04", "--to", "2026-03-04") == {
        "Ann": 6,
        "Zoë Ng": 6,
        "Bob": 0,
    }
    assert len(league(club)["factions"]) == 2
    organise(club, "result", 2, "1:0")
    organise(club, "record", "Cy", "Bob", "1:0")
    assert in_the_hall(people[0]) == []
    organise(club, "void", 2)
    assert (points(club)["Ann"], won_by(*people[:2])) == (3, 4)
    for wrong in (("Ann", "ann", "1:0"), ("Ann", "", "1:0"), ("A", "B", "1:0", "--date", "2999")):
        assert run("club", "record", club.folder, *wrong).exit_code == 1
    assert people[0].games.numbers() == [4, 3, 2, 1]


def test_a_renamed_member_keeps_record_key_armies_seat_and_sealed_orders(club, people):
    ann, bob, _ = people
    won_by(ann, bob)
    ann.keep_army(armies()[0])
    game_between(ann, bob, "order a1 charge")
    organise(club, "rename-member", "ann", "Жанна д'Юи")
    assert points(club) == {"Жанна д'Юи": 3, "Bob": 0}
    assert club.written_register().members["Жанна д'Юи"] == [key_of("Ann")]
    for anna in (ann, Member(club, "Жанна д'Юи")):
        assert len(anna.armies()) == 1
        assert anna.tables()[0].people.startswith("Жанна д'Юи")
        assert b"charge" in anna.copy_of_save(2).splitlines()[-1]
    assert "Charge" in do(ann, 2, "reveal a1").log[0]


def test_a_newcomer_who_takes_a_freed_name_gets_nothing_of_its_past(club, people):
    ann, bob, _ = people
    won_by(ann, bob)
    game_between(ann, bob, "order a1 charge")
    organise(club, "rename-member", "Ann", "Anna")
    club.add_member("Ann", key_of("another"))
    newcomer = Member(club, "Ann")
    newcomer.take_kept_place(2)
    with pytest.raises(Refused, match="you are watching"):
        do(newcomer, 2, "reveal a1")
    assert b"charge" not in newcomer.copy_of_save(2).splitlines()[-1]
    won_by(bob, newcomer)
    assert points(club) == {"Anna": 3, "Bob": 3, "Ann": 0}


def test_two_members_become_one(club, people):
    ann, bob, cy = people
    won_by(ann, bob)
    won_by(cy, bob)
    for member, army in zip((ann, cy), armies(), strict=True):
        member.keep_army(army)
    club.set_organiser("Cy", True)
    assert "one with Ann" in organise(club, "rename-member", "Cy", "ANN")
    assert points(club) == {"Ann": 6, "Bob": 0}
    assert organise(club, "members") == "Ann: 2 keys, organiser\nBob: 1 key\n"
    assert len(ann.armies()) == 2


def test_a_player_who_is_no_member_can_be_renamed_and_an_unknown_one_cannot(club, people):
    organise(club, "record", "Bbo", "Ann", "9:1")
    organise(club, "rename-member", "Bbo", "Bob")
    assert points(club) == {"Bob": 3, "Ann": 0}
    for old, new in (
        ("Anne", "X"),
        ("Ann", "a/b"),
        ("Ann", "x, y"),
        ("Ann", 'a"b'),
        ("Ann", "none"),
    ):
        assert run("club", "rename-member", club.folder, old, new).exit_code == 1
    assert list(club.register().members) == ["Ann", "Bob", "Cy"]


def test_the_lobby_renames_without_root_and_root_later_agrees(club, people):
    club.set_organiser("Ann", True)
    written, desk = club.keys_file.read_bytes(), Desk(club, "Ann")
    for old, new in (("Bob", "Rob"), ("Cy", "Bob"), ("Ann", "Anna")):
        desk.rename(old, new)
    assert club.keys_file.read_bytes() == written
    assert [Member(club, name, named_at=0).name for name in ("Bob", "Cy")] == ["Rob", "Bob"]
    club.remove_member("Rob")
    after = Club(club.folder).register()
    assert after.members == {"Bob": [key_of("Cy")], "Anna": [key_of("Ann")]}
    assert after.organisers == ["Anna"]


def test_only_an_organiser_has_the_desk(club, people):
    won_by(*people[:2])
    club.set_organiser("Bob", True)
    desk = Desk(club, "Bob")
    organise(club, "organiser", "bob", "--remove")
    for deed in (
        lambda: desk.void(1),
        lambda: desk.correct(1, read_result("0:1")),
        lambda: desk.rename("Ann", "Bob"),
        lambda: desk.record_paper((("Bob",), ("Ann",)), read_result("1:0")),
    ):
        with pytest.raises(Refused, match="only an organiser"):
            deed()
    assert points(club) == {"Ann": 3, "Bob": 0}


def test_guests_can_be_left_out_and_count_again_as_members(club, people):
    won_by(people[0], guest(club, "Vi Sitor"))
    organise(club, "guests", "out")
    assert points(club) == {"Ann": 3}
    organise(club, "admit", "vi sitor")
    assert points(club) == {"Ann": 3, "Vi Sitor": 0}
    assert key_of("Vi Sitor") in club.keys_file.read_text()


def test_a_member_who_came_as_a_guest_with_a_new_phone_gains_that_key(club, people):
    won_by(guest(club, "Bob phone"), people[0])
    organise(club, "rename-member", "Bob phone", "Bob")
    assert club.register().members["Bob"] == [key_of("Bob"), key_of("Bob phone")]
    assert (club.books.guests, points(club)) == ([], {"Bob": 3, "Ann": 0})


def test_a_season_runs_until_the_next(club, people):
    organise(club, "season", "Spring Cup", "2026-03")
    organise(club, "season", "Зима", "2026-09-01")
    organise(club, "record", "Ann", "Bob", "1:0", "--date", "2026-08-31")
    organise(club, "record", "Bob", "Cy", "1:0", "--date", "2026-09-01")
    assert points(club, "--season", "spring") == {"Ann": 3, "Bob": 0}
    assert points(club, "--season", "зима") == {"Bob": 3, "Cy": 0}
    assert club.books.season_on(date(2026, 5, 1)).title == "Spring Cup"
    organise(club, "season", "Зима", "--remove")
    assert len(points(club, "--season", "spring")) == 3


def test_damaged_books_give_no_league_and_stop_no_game(club, people):
    game_between(*people[:2])
    club.stored_books.path.write_text('{"void": [1')
    assert "damaged" in run("league", club.folder).stderr
    assert run("club", "void", club.folder, 1).exit_code == 1
    assert "books.json is damaged" in run("club", "check", club.folder).stdout
    assert do(people[0], 1, "wound a2").number == 2
