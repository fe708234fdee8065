"""The keys Z and S."""

import pytest

from core.army.model import Army
from core.game.events import Settings, Setup
from saves.journal import file as journal
from tests.core.controller.powers.support import psyker, troops
from tests.core.controller.powers.test_cards import HIVE
from tests.core.controller.powers.test_casting import dominatrix, weirdboy
from tests.support import board_of, card, model, play, press, saved_commands

FARSEER = model("Farseer", 1, "guide", "psychic power : coercion")
OURS = tuple(map(card, (dominatrix(), troops(), FARSEER, weirdboy(), HIVE)))
THEIRS = tuple(map(card, (troops(), troops(), psyker("Psychic Power : Cancellation"))))


@pytest.fixture
def game(tmp_path):
    def opened(*before, options=(), seat="north", dice="program"):
        armies = Army("Swarm", cards=OURS), Army("Guard", cards=THEIRS)
        setup = Setup(armies, Settings(options, dice), 1, players=(("north",), ("south",)))
        save = journal.create(setup, tmp_path / "game")
        play(save, "goto first-fire", *before, seat="north")
        return board_of(save, name=seat)[0], save

    return opened


@pytest.mark.parametrize(
    ("before", "keys", "command"),
    [
        ((), "Zw", 'cast a1.1 "Warp Field"'),
        ((), "Z2a3c<enter>", 'cast a1.1 "Energy Pulse" on b1 cover count 3'),
        ((), "Zea2,bs<enter>", 'cast a1.1 "Energy Pulse" on b1 count 2 and b2 side'),
        ((), "3gZgb<enter>", "cast a3.1 Guide on a2"),
        ((), "3gZcao<enter>", "cast a3.1 Coercion to first-fire on b1"),
        ((), "4gZs12<enter>", 'cast a4.1 "Soak Up Power" points 12'),
        (("cast b3 cancel",), "Zwx<enter>", 'cast a1.1 "Warp Field" contested'),
        ((), "Sd", "draw a"),
        ((), "Snacid<enter>", "draw a acid"),
        (("draw a biotoxins",), "S1b<enter>", "play a Biotoxins on a2"),
        (("draw a hallucinogens",), "S1ao<enter>", "play a Hallucinogens to first-fire on b1"),
        (("draw a biotoxins",), "Sx1", "discard a Biotoxins"),
        (("draw a biotoxins",), "Sc", "spend a card"),
    ],
)
def test_the_keys_give_their_command(game, before, keys, command):
    stack, save = game(*before)
    press(stack, keys)
    assert saved_commands(save)[1 + len(before) :] == [command]


def test_an_attack_shows_its_sum_and_its_odds(game):
    stack, _ = game()
    assert "hits on 5+ = 4+, cover -1" in press(stack, "Zeac")


def test_a_second_power_asks_first(game):
    stack, save = game("cast a1 energy on b1")
    assert "one power in a turn" in press(stack, "Zw")
    assert len(saved_commands(save)) == 2


def test_what_lasts_is_on_the_row_and_the_unit_card(game):
    stack, _ = game("cast a1 warp")
    assert "*Warp Field" in press(stack, "<tab><tab>")
    assert "until the next Combat Phase" in press(stack, "<enter>")


def test_the_program_draws_even_with_table_dice_and_shows_a_secret_card_to_its_owner(game):
    stack, save = game("draw a biotoxins", options=("sealed-orders",), dice="table")
    assert "1 Biotoxins" in press(stack, "Sd")
    assert saved_commands(save)[1:] == ["draw a (secret)"] * 2


def test_the_other_side_is_not_shown_a_secret_hand(game):
    stack, _ = game("draw a biotoxins", options=("sealed-orders",), seat="south")
    assert all("Biotoxins" not in press(stack, keys) for keys in ("S", "<escape><tab>S", "1"))
