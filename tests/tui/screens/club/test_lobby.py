"""The lobby, a gathering table and the organiser's desk, by their keys."""

import re
from datetime import date

import pytest
from msgspec.structs import replace

from core.game.events import Settings
from core.rules.scenario import Scenario
from saves.armies.load import bundled
from saves.club.desk import Desk
from saves.club.door import Door
from saves.club.folder import Club
from saves.club.member import Member
from tests.saves.club.sshd import ME
from tests.saves.club.support import do, enrol, game_between, key_of, league, points, won_by
from tests.support import keys_of, press, saved_commands, screen_of, setup
from tests.tui.running import Running
from tui.kit.theme import ASCII
from tui.screens.club.lobby import Lobby


@pytest.fixture
def club(tmp_path):
    return Club.create(tmp_path / "club", ME)


@pytest.fixture
def people(club):
    found = enrol(club, "Ann", "Bob", "Cy")
    for member, army in zip(found, ("orks", "squats", "eldar"), strict=True):
        member.keep_army(bundled(army))
    club.set_organiser("Ann", True)
    return found


def connect(member, **more):
    screen = Lobby(Member(member.club, member.name))
    return Running(screen, opening=screen.enter, **more)


def later(seat, width=80):
    assert seat.pages[-1].stale()
    seat.catch_up()
    return screen_of(seat, width)


def test_two_members_reach_the_orders_phase_with_their_own_armies_in_twelve_keys(people):
    hosts, guests = "o5000<enter>a<enter>r", "1a<enter>r"
    assert max(len(keys_of(hosts)), len(keys_of(guests))) <= 12
    ann = connect(people[0])
    assert "Waiting for a player on side B" in press(ann, hosts)
    assert "ORDERS" in press(connect(people[1]), guests)
    assert "ORDERS" in later(ann)
    sides = people[0].history(1).game.sides
    assert [each.name for each in sides] == [bundled(name).name for name in ("orks", "squats")]


def test_a_wrong_side_or_army_harms_nothing_and_a_dropped_link_keeps_its_place(people):
    ann = connect(people[0])
    press(ann, "o1000<enter>a<enter>r")
    bob = connect(people[1])
    press(bob, "1aeldar<enter>yya<enter>")
    text = later(ann, 45)
    assert ("press r again" in text, "illegal" in text, "~" in text) == (True, True, False)
    assert not [card for card in bundled("squats").cards if card.name in text]
    bob.close()
    bob = connect(people[1])
    assert "over the limit of 1000" in press(bob, "w")
    assert "Ann's table, 1000 points" in press(bob, "q")
    assert "only Ann" in press(bob, "td")
    press(bob, "qr")
    bob.close()
    later(ann)
    assert "ORDERS" in press(ann, "r")
    assert "ORDERS" in screen_of(connect(people[1]))


def test_an_onlooker_disturbs_nobody_and_the_host_sets_the_terms(people):
    ann = connect(people[0])
    assert "program dice" in press(ann, "o<enter>tdq")
    press(connect(people[1]), "1a<enter>r")
    cy = connect(people[2])
    assert "ready" in press(cy, "1")
    assert "Side B, " in press(cy, "ba<enter>")
    later(ann)
    press(ann, "xj<enter>")
    assert "Ann has taken you off" in later(cy)
    assert "Bob's table: 0 v 1" in press(ann, "qq")


def test_a_partner_begins_at_their_own_army_and_its_rows_are_not_crowded_out(people):
    seats = []
    scripts = ("o<enter>a<enter>", "1a<enter>", "1baspace-m<enter>r")
    for member, keys in zip(people, scripts, strict=True):
        seats.append(connect(member))
        press(seats[-1], keys)
    for seat in seats[:2]:
        later(seat)
        press(seat, "r")
    later(seats[2])
    press(seats[2], "T" + "a" * 40 + "<escape>")
    game = people[2].history(1).game
    assert {game.detachments[key].card.army for key in game.sealed if key in game.detachments} == {
        "Space Marines"
    }
    own = game.cards_of("Cy")
    for card in own:
        do(people[2], 1, f"reserve {card.id}")
    rows = [line for line in screen_of(connect(people[2])).splitlines() if "Battle Co" in line]
    assert " res " in rows[0] and "29/29" in rows[0]
    assert "Reveal every order of Space Marines?" in press(connect(people[2]), "*")


def test_keys_typed_ahead_of_joining_all_reach_the_game(people):
    people[0].new_game(replace(setup(), players=(("Ann",), ())))
    connect(people[1]).send(*keys_of("j<enter>p2w"))
    assert saved_commands(people[0].save(1)) == ["sit b", "wound a1 times 2"]


def test_the_lobby_has_dates_puts_ones_own_first_and_is_whole_on_a_phone(club, people):
    ann, bob, cy = people
    won_by(ann, bob)
    game_between(cy, ann, "vp a 12 raid")
    game_between(bob, cy)
    today = f"{date.today().day} {date.today():%b}"
    lines = [" ".join(line.split()) for line in screen_of(connect(ann, look=ASCII), 45).split("\n")]
    assert lines[3:6] == [
        f"#2 {today} Cy v Ann T1 12:0",
        f"#1 {today} Ann v Bob A won 7:0",
        f"#3 {today} Bob v Cy T1 0:0",
    ]
    assert "d desk" in lines[-2]
    assert "desk" not in press(connect(bob), "d")


def test_the_desk_by_its_keys(club, people):
    won_by(*people[:2])
    game_between(*people[:2])
    ann = connect(people[0])
    assert "Game 2 is void" in press(ann, "dv<enter>")
    assert "B won, 3:9" in press(ann, "c<enter>3:9<enter><enter>")
    assert "Not among" in press(ann, "pCy<enter>orks<enter>Bbo<enter><enter><enter>5 5<enter>a")
    assert "for good" in press(ann, "rbbo<enter>bob<enter>")
    press(ann, "<enter>nThe Hive<enter>snWinter<enter><enter>")
    assert points(club, "--season", "winter") == {"Bob": 3, "Cy": 3, "Ann": 0}
    assert "Game 2 is back" in press(ann, "b<enter>")
    assert league(club)["unfinished"] == 1
    assert "Bbo is now one with Bob (Ann)" in press(ann, "l")
    assert "The Hive: Ann" in press(ann, "qq")
    assert "The Hive, Winter: 2 finished" in (press(ann, "l"), ann.work(), screen_of(ann))[-1]


def test_an_invitation_shows_in_the_hall_only_if_asked_and_only_until_it_is_used(club, people):
    ann, hall, door = connect(people[0]), connect(people[2]), Door(club)
    press(hall, "h")
    text = press(ann, "dig")
    assert door.open_invitations()[0].spaced in text
    assert "visitor" not in later(hall)
    press(ann, "ih")
    code = door.open_invitations()[1].spaced
    hall.catch_up()
    assert code in screen_of(hall, 120, 40)
    door.admit(code, key_of("Vi"), "Vi")
    hall.catch_up()
    assert code not in screen_of(hall, 120, 40)
    assert "Vi is a member" in press(ann, "g<enter>")


def test_tonights_tables_count_from_one_and_a_void_ones_number_is_used_again(club, people):
    ann, bob, _ = people
    for _ in range(3):
        won_by(ann, bob)
    (club.seats / "tonight.json").write_text('{"night": "2020-01-01", "games": [1, 2, 3]}')
    game_between(ann, bob)
    game_between(ann, bob)
    Desk(club).void(4)
    game_between(ann, bob)
    assert ann.games.tables_tonight() == {6: 1, 5: 2}


def test_a_full_tables_menu_says_how_many_rows_are_out_of_sight(club, people):
    seats, everybody = [], (*people, *enrol(club, "Di"))
    for member, keys in zip(everybody, ("o<enter>", "1", "1a", "1b"), strict=True):
        seats.append(connect(member))
        press(seats[-1], keys)
    later(seats[0])
    screen = screen_of(seats[0], 45, 20)
    shown = len(re.findall(r"(?m)^ [ >][arytpx] ", screen))
    assert f"({6 - shown} more)" in screen


def test_a_digit_that_is_no_open_tables_says_how_to_pick_a_game(people):
    game_between(*people[:2])
    assert "no open table has the key 1" in press(connect(people[0]), "1")


def test_the_opening_notice_leaves_a_screen_that_nobody_touches(people):
    ann, bob, _ = people
    terms = Settings(scenario=Scenario("The wind", about="It is from the north."))
    ann.new_game(replace(setup(), players=(("Ann",), ()), settings=terms))
    bob.join(1, 1)
    seat = connect(bob)
    assert "The wind" in press(seat, "j<enter>")
    do(ann, 1, "next")
    assert "! The wind" not in later(seat)
