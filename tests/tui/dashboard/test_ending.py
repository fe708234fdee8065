"""The closing screen, and the time left."""

import time

import pytest

from core.controller.grammar import parse
from core.errors import Refused
from core.notation import clock
from saves.journal.file import Journal
from saves.journal.seat import Seat
from tests.support import board_of, play, press, saved_commands, screen_of
from tui.dashboard.widgets.phase_bar import ClosingTime


def test_the_closing_screen_has_the_result_and_the_score_by_turn(save):
    play(save, "vp a 3 bridge", "next times 6", "vp b 7 hill")
    stack, _ = board_of(save)
    screen = press(stack, "Qt")
    assert "Guard WINS" in screen
    assert "with time called in turn 2" in screen
    rows = [row.split() for row in screen.splitlines()]
    assert [r for r in rows if len(r) == 3][-3:] == [
        ["Turn", "1", "2"],
        ["A", "3", "3"],
        ["B", "0", "7"],
    ]
    assert "Won by Guard" in press(stack, "B")
    assert "Guard WINS" in press(stack, "qn")
    assert "Dominatrix" in press(stack, "<enter>")
    assert "the game is over" in press(stack, "w")
    assert "Guard WINS" in press(stack, "Q")
    assert "WINS" not in press(stack, "u")


@pytest.mark.parametrize("size", [(40, 12), (50, 20), (80, 24), (200, 50)])
def test_a_finished_game_opens_on_it_and_a_watcher_is_taken_to_it(save, size):
    watcher, watched = board_of(save, watching=True)
    play(save, "concede b", "vp a 1 forgotten")
    watched.catch_up()
    for stack in (watcher, board_of(save)[0]):
        rows = screen_of(stack, *size).splitlines()
        assert "Swarm WINS" in "".join(rows)
        assert ["B", "0"] in [row.split() for row in rows]
        assert max(map(len, rows)) == size[0]


def test_after_a_win_by_the_target_the_players_may_play_on(save):
    play(save, "vp b 99 rout")
    stack, board = board_of(save)
    assert "play on" in press(stack, "5n")
    assert "Dominatrix" in press(stack, "n")
    assert board.game.turn == 2


def test_an_end_phase_in_which_no_objective_changed_hands_takes_one_key(save):
    play(save, "goto end", "objectives 0 2", "next", "goto end", seat="north")
    stack, board = board_of(save)
    press(stack, "n")
    assert (board.game.turn, board.game.sides[1].score) == (3, 10)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("22:30", 1350),
        ("10.30pm", 1350),
        ("2230", 1350),
        ("12am", 0),
        ("24:00", 0),
        ("9", 1260),
        ("09:15", 555),
        ("10:30", 1350),
        ("12:30", 750),
    ],
)
def test_a_time_of_day(text, minutes):
    assert clock.read(text) == minutes


@pytest.mark.parametrize("text", ["25:00", "22:60", "13pm", "late", "24:01"])
def test_what_is_no_time_of_day(text):
    with pytest.raises(Refused, match="such as 22:30"):
        clock.read(text)


def at(hour, minute):
    return time.mktime((2026, 3, 4, hour, minute, 0, 0, 0, -1))


@pytest.mark.parametrize(
    ("now", "closing", "words"),
    [
        ((20, 50), "22:00", "1h10 left, another turn fits"),
        ((20, 50), "21:59", "1h09 left, no time for another turn"),
        ((21, 30), "22:10", "40m left, another turn fits"),
        ((21, 30), "00:15", "2h45 left, another turn fits"),
        ((21, 30), "21:00", "time is up"),
    ],
)
def test_another_turn_fits_if_the_rest_of_this_one_and_one_more_do(save, now, closing, words):
    # The first turn took 40 minutes, and the second began at 20:40.
    for when, command in ((at(20, 0), f"set closing {closing}"), (at(20, 40), "next times 6")):
        Seat(Journal.open(save), clock=lambda when=when: when).run(parse(command))
    assert ClosingTime(lambda: at(*now)).left(Journal.open(save).history).wordings[0] == words


def test_the_bar_is_drawn_again_once_a_minute_and_only_with_a_closing_time(save):
    stack, board = board_of(save)
    now = [at(21, 0)]
    board.screen.closing_time = ClosingTime(lambda: now[0])
    stack.catch_up()
    screen_of(stack)
    now[0] += 60
    assert not board.stale()
    before = press(stack, "Qc22:00<enter>")
    assert ("59m left" in before, saved_commands(save)) == (True, ["set closing 22:00"])
    now[0] += 59
    assert not board.stale()
    now[0] += 1
    assert board.stale()
    board.catch_up()
    assert not board.stale()
    assert screen_of(stack) == before.replace("59m", "58m")
