"""The league as a member sees it: in the lobby, on the hall's screen, and as a request."""

import json
import shutil
import time

import pytest
from msgspec.structs import replace

from saves.club import hall, season
from saves.club.hall import HallTable
from saves.club.member import Member
from saves.journal.format import Summary
from saves.league import record
from tests.saves.league.games import begin, enter, finished, new_club
from tests.support import press, run, screen_of
from tests.tui.pty import Terminal
from tests.tui.running import Running
from tui.kit.lines import length
from tui.kit.theme import ASCII
from tui.screens.club.hall_tables import draw_tables
from tui.screens.club.lobby import Lobby

SIZES = [(40, 12), (50, 20), (80, 24), (120, 40), (160, 45), (240, 67)]


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.setattr(season, "LOOK", 0)
    monkeypatch.setattr(season, "_SETTLING", 0)
    club = new_club(tmp_path / "club", "ann", "bob", "tv")
    finished(path(club, 1), "ann", "bob")
    finished(path(club, 2), "cat", "bob", (8, 1), "2021-06-01")
    return club


def path(club, number):
    return club.folder / "games" / f"{number}.endphase"


def table(club, number, *commands, when=None):
    path(club, number).with_suffix(".players").write_text("ann\nbob\n")
    return enter(begin(path(club, number)), *commands, when=when)


def lobby(club, name="tv"):
    screen = Lobby(Member(club, name))
    return Running(screen, opening=screen.enter, look=ASCII)


def shown(stack, keys="", size=(80, 24)):
    """The screen as the app would leave it, with single spaces."""
    press(stack, keys)
    page = stack.pages[-1]
    if page.stale():
        stack.catch_up()
    stack.work()
    return "\n".join(" ".join(line.split()) for line in screen_of(stack, *size).splitlines())


def test_the_lobby_reads_no_league_and_its_page_draws_before_reading(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(record, "read")
        stack = lobby(club)
        assert "l league h hall's screen" in shown(stack)
    assert "Reading the club's games: 0 of 2" in press(stack, "l")
    assert "1 cat 1 1 0 0 8 1 +7 3 W" in shown(stack)


def test_the_three_tables_and_their_dates(club):
    stack = lobby(club, "bob")
    assert "Tyranids 2 2 0 0 17 5 +12 6 100%" in shown(stack, "l<tab>")
    assert "bob ann 1 0 0 1 4 9 -5" in shown(stack, "3")
    assert "is not a date" in shown(stack, "1db1/6/21<enter>")
    text = shown(stack, "<ctrl+u>2021<enter><enter>")
    assert ("From 2021-01-01: 1 finished game" in text, "ann" in text) == (True, False)
    assert "No game has finished" in shown(stack, "dt")
    assert "All time: 2 finished" in shown(stack, "da")


def test_the_league_follows_the_folder_and_names_no_path(club):
    stack = lobby(club)
    shown(stack, "l")
    path(club, 2).write_text("junk")
    assert "Skipped 2.endphase" in shown(stack)
    path(club, 2).unlink()
    (club.folder / "league.toml").write_text("win = 7")
    text = shown(stack)
    assert ("+5 7 W" in text, "Skipped" in text) == (True, False)
    (club.folder / "league.toml").write_text("wim = 77")
    assert "mends league.toml: unknown setting" in shown(stack)


def test_the_cursor_stays_on_a_choice_below_the_tables(club):
    stack = lobby(club)
    press(stack, "jjjj")
    table(club, 3)
    stack.catch_up()
    assert ">l The league" in screen_of(stack)


def test_the_hall_shows_play_and_the_league_between_games(club):
    stack = lobby(club)
    assert "cat beat bob 8 : 1" in shown(stack, "h")
    save = table(club, 3, "next")
    text = shown(stack)
    assert all(each in text for each in ("Table 1, game 3", "Turn 1 Movement", "ann, bob"))
    assert not stack.pages[-1].stale()
    table(club, 4)
    enter(save, "vp a 9 raid", "goto end", "next")
    text = shown(stack)
    assert ("1 TABLE IN PLAY" in text, "Won by Swarm" in text) == (True, True)
    path(club, 4).write_text("junk")
    text = shown(stack)
    assert ("Swarm beat Guard 9 : 0" in text, "Cannot be read: game 4" in text) == (True, True)
    enter(path(club, 1), "undo")
    assert "game 1" in shown(stack)


def test_a_game_is_left_after_three_hours_unless_a_player_is_seated(club):
    table(club, 3, "next", when=time.time() - hall.ABANDONED - 60)
    shutil.copy(table(club, 4, "next", when=time.time() - hall.ABANDONED + 60), path(club, "4-x"))
    stack = lobby(club)
    assert "1 TABLE IN" in shown(stack, "h")
    with Member(club, "tv").seated(3):
        assert "1 TABLE IN" in shown(stack)
    with Member(club, "bob").seated(3):
        assert "2 TABLES IN" in shown(stack)
    assert "game 3" not in shown(stack)


def test_a_table_behind_forty_newer_games_is_shown(club):
    table(club, 3, "next")
    for number in range(4, 50):
        shutil.copy(path(club, 1), path(club, number))
    assert "game 3" in shown(lobby(club), "h")


def test_a_member_comes_back_to_the_hall_until_they_leave_it(club):
    shown(lobby(club), "h")
    assert "club night" in shown(lobby(club, "ann"))
    stack = lobby(club)
    assert "THE LEAGUE" in shown(stack)
    assert "club night: tv" in shown(stack, "q")
    assert "club night: tv" in shown(lobby(club))


@pytest.mark.parametrize("size", SIZES[2:])
def test_one_to_twenty_tables_all_fit_with_their_players_and_turn(size):
    width, height = size[0], size[1] - 2
    base = Summary(("Swarm", "\u8fd1\u885b" * 40), 1, "close-combat", (12.5, -3))
    tables = [
        HallTable(100 + n, replace(base, turn=n, players=((f"a{n}x",), (f"b{n}x",))), ("z",), False)
        for n in range(1, 21)
    ]
    for count in range(1, 21):
        lines = draw_tables(tables[:count], width, height, ASCII)
        assert len(lines) <= height
        assert max(map(length, lines)) <= width
        text = "".join(text for line in lines for text, _ in line)
        for n in range(1, count + 1):
            assert all(x in text for x in (f"{100 + n}", f"a{n}x", f"b{n}x", f"Turn {n} Close"))
        assert "z" not in text


def test_every_screen_is_whole_in_ascii_at_every_size(club):
    finished(path(club, 3), "x" * 200, ",".join(f"p{n}" for n in range(70)))
    stack = lobby(club)
    for keys, tables in (("l", 0), ("2", 0), ("3", 0), ("qh", 0), ("", 1), ("", 24)):
        for number in range(10, 10 + tables):
            table(club, 100 * tables + number)
        shown(stack, keys)
        for width, height in SIZES:
            assert screen_of(stack, width, height).isascii()
            assert all(length(line) <= width for line in stack.lines())
    assert "j k 3 more" in shown(stack)
    assert "25 Swarm" in shown(stack, "jjj")


def test_the_hall_keeps_up_on_a_real_terminal_and_is_otherwise_silent(club):
    save = table(club, 3)
    Member(club, "tv").enter_hall()
    with Terminal("club", "seat", club.folder, "tv") as terminal:
        terminal.expect("1 TABLE IN PLAY")
        enter(save, "next")
        terminal.expect("Turn 1 Movement")
        terminal.drain(0.3)
        enter(save, "wound a1")
        assert terminal.read(0.7) == b""


def ask(club, monkeypatch, request):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", request)
    return run("club", "seat", club.folder, "ann")


def test_a_members_request_in_each_form_names_no_path(club, monkeypatch):
    path(club, 3).write_text("junk")
    for form in ("", " text", " json", " csv", " html", " 2021"):
        result = ask(club, monkeypatch, f"league{form}")
        assert (result.exit_code, "cat" in result.stdout) == (0, True)
        assert ("3.endphase" in result.output, str(club.folder) in result.output) == (True, False)
    found = json.loads(ask(club, monkeypatch, "league json 2020-01-01 2020-12").stdout)
    assert [row["name"] for row in found["players"]] == ["ann", "bob"]
    assert "Dominatrix" in ask(club, monkeypatch, "league units csv 2020").stdout
    (club.folder / "league.toml").write_text("win")
    assert ask(club, monkeypatch, "league").stderr.startswith("Error: league.toml: ")


@pytest.mark.parametrize("words", ["/srv", "--json", "json; ls", "2020 json", "2020 2021 2022"])
def test_a_request_is_matched_whole(club, monkeypatch, words):
    result = ask(club, monkeypatch, f"league {words}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "answers only to" in result.stderr
