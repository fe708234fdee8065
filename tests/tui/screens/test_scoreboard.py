"""The scoreboard."""

import shutil

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from core.game.events import Entry
from core.views.highlights import Highlights
from saves.journal import file as journal
from tests.support import board_of, play, press, saved_commands, screen_of, setup
from tests.tui.pty import Terminal
from tui.kit.large_type import large, numbers
from tui.kit.theme import ASCII
from tui.kit.widgets import Canvas


def watching(save):
    stack, _ = board_of(save, watching=True)
    press(stack, "K")
    return stack


def caught_up(stack):
    assert stack.pages[-1].stale()
    stack.catch_up()
    return screen_of(stack)


def news(table):
    highlights = Highlights(table.history)
    highlights.catch_up()
    return [f"{each.subject} {each.outcome}" for each in highlights.latest(9)]


def test_a_player_opens_it_enters_nothing_and_goes_back(save):
    stack, board = board_of(save)
    assert "TURN 1  ORDERS" in press(stack, "KwnD")
    press(stack, "K")
    assert (stack.pages, saved_commands(save)) == ([board.screen], [])


def test_it_follows_entries_and_their_undoing(save):
    stack = watching(save)
    play(save, "destroy b1")
    assert "T1 B  Shadowsword destroyed" in caught_up(stack)
    play(save, "undo", "next")
    assert "Shadowsword" not in (screen := caught_up(stack))
    assert "MOVEMENT" in screen
    assert not stack.pages[-1].stale()


def test_it_follows_a_save_that_is_overwritten(save, tmp_path):
    play(save, "destroy b1")
    stack = watching(save)
    other = journal.create(setup(seed=2), tmp_path / "other.endphase")
    play(other, "rename a Horde")
    shutil.copy(other, save)
    assert "overwritten" in (screen := caught_up(stack))
    assert "Horde" in screen
    play(save, "vp a 2 raid")
    assert "Horde +2 VP: raid" in (screen := caught_up(stack))
    assert "overwritten" not in screen
    assert "Shadowsword" not in screen


@pytest.mark.parametrize(("score", "result"), [(5, "A DRAW"), (6, "Guard WINS")])
def test_the_result_is_the_headline(save, score, result):
    play(save, "set target 5", "vp a 5 raid", f"vp b {score} raid", "goto end", "next")
    assert result in screen_of(watching(save), 40, 12).splitlines()[0]


@pytest.mark.parametrize("score", ["0", "12.5", "-12.25", "107.75"])
def test_it_is_whole_at_every_size_in_ascii(save, score):
    name = "The Very Long Crusade of Somebody"
    play(save, f"rename a {name}", f"rename b {name}", "destroy b1", f"set a score {score}")
    stack = watching(save)
    stack.look_like(ASCII)
    for width in (40, 41, 50, 80, 120, 200):
        for height in range(12, 51):
            lines = stack.app.screen.query_one(Canvas).draw(width, height)
            rows = ["".join(text for text, _ in line) for line in lines]
            assert len(rows) == height
            assert max(map(cell_len, rows)) <= width
            screen = "\n".join(rows)
            assert screen.isascii()
            assert all(each in screen for each in ("###", "models", "destroyed", "VP", "min"))
            assert height >= 46 or ("(A)" in screen and "(B)" in screen)


def test_digits_grow_and_keep_their_sign_and_fraction():
    assert numbers(["-3"], "#", 18, 5) == [large("-3", "#", 2)]
    assert len(numbers(["12.5"], "#", 98, 20)[0]) == 20
    assert numbers(["-12.25"], "#", 18, 5)[0][-1].endswith(".25")
    assert numbers(["123456"], "#", 18, 5) == [["123456"]]


def test_small_losses_are_no_news_and_a_correction_takes_news_away(table):
    table.do("wound a5")
    assert news(table) == []
    table.do("destroy b1", "goto end", "objectives 2 1")
    assert news(table) == ["Objectives held 2 : 1", "Shadowsword destroyed"]
    table.do("revive b1")
    assert news(table) == ["Objectives held 2 : 1"]


def test_time_played_leaves_out_a_night_and_a_clock_put_back(table):
    entry = Entry(0, "note", "note", 1, "orders", ("note",))
    for number, time in enumerate((0, 1000, 1600, 90_000, 90_060, 90_000), 1):
        table.history.add(replace(entry, number=number, time=time))
    highlights = Highlights(table.history)
    highlights.catch_up()
    assert highlights.seconds_played == 660


def test_the_flag_opens_it_on_a_real_terminal(save):
    with Terminal("watch", save, "--scoreboard") as terminal:
        terminal.expect("VP to win")
        play(save, "destroy b1")
        terminal.expect("Shadowsword destroyed")
