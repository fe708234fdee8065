"""What the players see when their save is disturbed, and while long saves are being listed."""

import os
import pwd
import shutil

import pytest

from saves.club.folder import Club
from saves.club.member import Member
from saves.journal import file as journal
from saves.journal import summaries
from tests.saves.club.test_club import KEY, lobby
from tests.support import board_of, play, press, saved_commands, screen_of, setup
from tests.tui.pty import Terminal
from tests.tui.running import Running
from tui.screens.start import StartScreen


@pytest.fixture
def other(tmp_path):
    other = journal.create(setup(), tmp_path / "other")
    play(other, "vp a 1 for a reason that makes this line the longer one")
    return other


@pytest.fixture
def club(tmp_path):
    club = Club.create(tmp_path / "club", pwd.getpwuid(os.geteuid()).pw_name)
    club.add_member("north", KEY + "A")
    return club


def catch_up(stack):
    assert stack.pages[-1].stale()
    stack.catch_up()


def test_keys_typed_ahead_enter_nothing_and_do_not_hide_the_alert(save, other):
    stack, _ = board_of(save)
    press(stack, "n")
    shutil.copy(other, save)
    stack.send("w", "w", "enter", "w")
    assert "overwritten" in press(stack, "ww")
    assert "Enter go on" in screen_of(stack, 40, 12)
    assert save.read_bytes() == other.read_bytes()
    assert saved_commands(save.with_name("game-rescue.endphase")) == ["next"]
    assert "overwritten" in press(stack, "<enter>")
    assert "overwritten" not in press(stack, "w")
    assert saved_commands(save)[1:] == ["wound a1"]


def test_a_prompt_does_not_outlive_its_game(save, other):
    play(save, "next")
    stack, _ = board_of(save)
    press(stack, "v3")
    shutil.copy(other, save)
    catch_up(stack)
    press(stack, "<enter>")
    assert stack.pages[-1].dialogue.prompt is None


def test_a_watcher_is_told_and_follows_the_new_game_with_no_key(save, other):
    play(save, "next")
    stack, _ = board_of(save, watching=True)
    shutil.copy(other, save)
    catch_up(stack)
    assert "overwritten" in screen_of(stack)
    assert "[ORDERS]" in screen_of(stack)
    assert "overwritten" not in press(stack, "j")


def test_an_idle_dashboard_tells_of_a_deletion_and_again_at_exit(save):
    with Terminal("play", save) as terminal:
        terminal.expect("Turn 1")
        terminal.send("n")
        terminal.expect("[MOVEMENT]")
        save.unlink()
        terminal.expect("was deleted")
        terminal.send("\rw")
        terminal.expect("x...")
        terminal.send("q")
        assert terminal.finish() == 0
        assert b"game-rescue.endphase" in terminal.raw.rpartition(b"\x1b[?1049l")[2]
    assert saved_commands(save) == ["next", "wound a1"]


def test_a_clubs_rescue_is_not_a_table(club):
    member = Member(club, "north")
    save = member.save(member.new_game(setup()))
    stack = lobby(club, "north")
    press(stack, "j<enter>n")
    save.unlink()
    catch_up(stack)
    assert "organiser" in screen_of(stack)
    assert member.tables() == []
    press(stack, "<enter>w")
    assert [table.number for table in member.tables()] == [1]
    assert saved_commands(save) == ["next", "wound a1"]


def test_the_start_screen_marks_a_rescue(home):
    journal.create(setup(), home / "game-2-rescue-3.endphase")
    journal.create(setup(), home / "game.endphase")
    stack = Running(StartScreen())
    assert screen_of(stack).count("(rescue)") == 1


def test_lists_draw_first_and_fill_in_afterwards(club, home, monkeypatch):
    monkeypatch.setattr(summaries, "_AT_ONCE", 0)
    journal.create(setup(), home / "game.endphase")
    Member(club, "north").new_game(setup())
    start = Running(StartScreen())
    for stack in (start, lobby(club, "north")):
        assert "reading..." in screen_of(stack)
        stack.work()
        catch_up(stack)
        assert "Turn 1 Orders, 0:0" in screen_of(stack)


def test_a_long_save_fills_in_on_a_real_terminal(home):
    save = journal.create(setup(), home / "game.endphase")
    with save.open("ab") as file:
        file.write(b"\n" * 2_000_000)
    with Terminal() as terminal:
        terminal.expect("Turn 1 Orders")
