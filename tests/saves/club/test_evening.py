"""Teams, sealed orders and the league, as a club's members meet them."""

import json
import shutil

import pytest
from msgspec.structs import replace

from core.errors import Refused
from core.game.events import Sealed, Settings
from saves.club.member import Member
from saves.journal.file import Journal
from tests.saves.club.sshd import Server
from tests.saves.club.test_club import KEY, lobby
from tests.support import FIXTURES, play, press, run, setup

PLAYERS = ("north", "east", "south", "west")


def sealed_in(data, tmp_path):
    copy = tmp_path / "fetched.endphase"
    copy.write_bytes(data)
    entries = Journal.open(copy).history.entries
    return [each.order for entry in entries for each in entry.events if isinstance(each, Sealed)]


def test_an_evening_of_four_with_sealed_orders_a_cut_link_and_time_called(club, tmp_path):
    with (
        Server(club, tmp_path / "keys", (*PLAYERS, "telly")) as server,
        server.sit("telly", size=(120, 40)) as telly,
        server.sit("north") as north,
    ):
        telly.expect("club night")
        telly.send("h")
        north.expect("club night")
        north.send("naorks\rbsquats\r+aeldar\r+bimperial\rxs")
        north.expect("Turn 1")
        with server.sit("east") as east, server.sit("west") as west:
            for seat, side in ((east, "a"), (west, "b")):
                seat.expect("north")
                seat.send(f"j\r{side}")
                seat.expect("[ORDERS]")
            with server.sit("south") as south:
                south.expect("north, east v west")
                south.send("j\rb")
                south.expect("[ORDERS]")
                south.send("\toa")
                west.expect("1+ad")
                north.send("oc")
                east.expect("1+ch")
                south.expect("1+##")
                south.process.kill()
            assert "west & south" in telly.expect("south")
            for name, known in (("east", ["none", "charge"]), ("telly", ["none", "none"])):
                assert sealed_in(server.ask(name, "save 1").stdout, tmp_path) == known
            with server.sit("south") as south:
                assert "1+ad" in south.expect("1+##")
                east.send("!")
                south.expect("1+Ch")
                south.send(":vp b 4 the bridge\rQt")
                east.expect("asks to call time")
                east.send("y\r")
                for seat in (north, east, south, west):
                    seat.expect("with time called")
        telly.expect("league")
        table = json.loads(server.ask("north", "league json").stdout)["players"]
        points = {row["name"]: row["points"] for row in table}
        assert points == {"south": 3, "west": 3, "east": 0, "north": 0}


@pytest.fixture
def members(club):
    names = (*PLAYERS, "fifth")
    for name, end in zip(names, "ABCDE", strict=True):
        club.add_member(name, KEY + end)
    return {name: Member(club, name) for name in names}


def test_a_side_has_three_seats_and_nobody_can_undo_a_joining(members):
    number = members["north"].new_game(replace(setup(), players=(("north",), ())))
    save = members["north"].save(number)
    for name in ("east", "west"):
        members[name].join(number, 0)
    play(save, "wound a5")
    with pytest.raises(Refused, match="must name south first"):
        members["south"].join(number, 0)
    members["east"].join(number, 1)
    play(save, "undo")
    game = members["north"].history(number).game
    assert [set(side.players) for side in game.sides] == [{"north", "east", "west"}, set()]
    assert (game.sides[0].lost, members["north"].players(number)) == (0, ["north", "east", "west"])


def test_a_damaged_game_with_sealed_orders_is_not_sent(members):
    terms = {"settings": Settings(("sealed-orders",)), "players": (("north",), ("south",))}
    save = members["north"].save(members["north"].new_game(replace(setup(), **terms)))
    play(save, "order a1 charge", "next", "next", seat="north")
    save.write_bytes(save.read_bytes().replace(b'"number":2', b'"number":?'))
    with pytest.raises(Refused, match="ask the organiser"):
        members["south"].copy_of_save(1)


def test_a_game_of_the_first_release_goes_on_and_a_newcomer_is_told_whom_to_ask(club, members):
    shutil.copy(FIXTURES / "format-1.endphase", club.folder / "games" / "1.endphase")
    (club.folder / "games" / "1.players").write_text("north\nsouth\n")
    before = members["north"].save(1).read_bytes()
    assert "watching" not in press(lobby(club, "south"), "j<enter>")
    assert members["west"].copy_of_save(1) == before == members["north"].save(1).read_bytes()
    assert "To play, ask" in press(lobby(club, "west"), "j<enter>")


def test_a_club_has_scenarios_of_its_own(club, members, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "Club Cup"\nturns = 4\n')
    assert run("club", "add-scenario", club.folder, tmp_path / "ours.toml").exit_code == 0
    screen = press(lobby(club, "north"), "naorks<enter>bsquats<enter>ye<pagedown><enter>s")
    assert ("Turn 1/4" in screen, "Club Cup" in screen) == (True, True)
    assert [side.players for side in members["north"].history(1).game.sides] == [(), ("north",)]


def sealed_game(members, enemy="south"):
    terms = {"settings": Settings(("sealed-orders",)), "players": (("north",), (enemy,))}
    return members["north"].save(members["north"].new_game(replace(setup(), **terms)))


def test_once_orders_are_sealed_a_side_takes_only_those_whom_it_names(club, members):
    save = sealed_game(members)
    members["south"].join(1, 1)
    play(save, "order a1 charge", "next", seat="north")
    with pytest.raises(Refused, match="must name east first"):
        members["east"].join(1, 0)
    assert "To play, ask north" in press(lobby(club, "east"), "j<enter>")
    play(save, "set a players East", seat="north")
    members["east"].join(1, 0)
    assert set(members["east"].history(1).game.sides[0].players) == {"north", "east"}


def test_a_member_who_joined_by_mistake_can_be_taken_off(members, tmp_path):
    save = sealed_game(members)
    members["east"].join(1, 0)
    play(save, "set a players without east", "order a1 charge", seat="north")
    assert members["east"].history(1).game.sides[0].players == ("north",)
    assert sealed_in(members["east"].copy_of_save(1), tmp_path) == ["none"]


def test_a_side_whose_player_has_no_seat_has_open_orders(members):
    play(sealed_game(members, "Zed"), "order b1 charge", seat="north")
    assert members["north"].history(1).game.orders == {"b1/1": "charge"}


def test_nobody_can_empty_a_side_or_cross_over_to_read_its_orders(members):
    save = sealed_game(members)
    members["east"].join(1, 0)
    members["south"].join(1, 1)
    play(save, "order a1 charge", "set a players without east", seat="north")
    for seat, command, cause in (
        ("north", "set a players without north", "must keep a player"),
        ("south", "set b players without south", "must keep a player"),
        ("south", "set b players east", "has sat on the other side"),
        ("north", "set a players without nor", "unknown player"),
    ):
        with pytest.raises(Refused, match=cause):
            play(save, command, seat=seat)
    assert members["west"].tables()[0].people == "north (away) v south (away)"
