"""Every verb is played, with jumps and sealed orders, and every screen is drawn after each."""

import random
from contextlib import suppress

import pytest

from core.controller.verbs import VERBS
from core.errors import Refused
from saves.armies.load import demo_setup
from saves.journal import file as journal
from tests.every_verb import GAME, give, seats_at, set_up
from tests.support import board_of, press, run, screen_of

# The whole log, the report, the scoreboard, a unit card, the odds and the help.
PAGES = "LBKI%?"


def assert_every_screen_draws(save):
    for seat in ({"name": "north"}, {"name": "south"}, {"watching": True}):
        stack, _ = board_of(save, **seat)
        for size in ((80, 24), (45, 18), (160, 50)):
            assert screen_of(stack, *size).strip()
    for key in PAGES:
        assert press(stack, key).strip()
        stack.call(stack.pages[0].uncover)


def test_the_game_has_every_verb():
    assert {command.split()[0] for _, command in GAME} == VERBS.keys()


def test_each_entry_can_be_drawn(tmp_path):
    save = journal.create(set_up(), tmp_path / "game")
    seats = seats_at(save)
    for name, command in GAME:
        give(seats[name], command)
        assert_every_screen_draws(save)
    for form in ("md", "html", "csv"):
        assert run("report", save, "--format", form).exit_code == 0


@pytest.mark.parametrize("seed", range(3))
def test_so_can_the_same_entries_in_any_order(tmp_path, seed):
    save = journal.create(set_up(seed), tmp_path / "game")
    seats, chance = seats_at(save), random.Random(seed)
    # The orders stay at the head, so that much of what follows reveals one.
    for name, command in GAME[:4] + chance.sample(GAME[4:-1], 40):
        with suppress(Refused):
            give(seats[name], command)
            assert screen_of(board_of(save, name=name)[0]).strip()
    assert_every_screen_draws(save)


def test_a_melee_that_jumps_ahead_in_the_demo_opens_again(tmp_path):
    save = journal.create(demo_setup(1), tmp_path / "game")
    stack, board = board_of(save)
    press(stack, "3gC<enter><enter>")
    assert board.game.phase == "close-combat"
    assert "CLOSE COMBAT" in screen_of(board_of(save, watching=True)[0])
