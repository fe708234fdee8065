"""A measurement is asked for among the dice, whoever rolls them."""

import re

import pytest

from core.army.model import Army, Rule
from core.game.events import Settings, Setup
from core.notation.weapon_text import read_weapons
from saves.armies.fitting import fitted
from saves.journal import file as journal
from tests.support import board_of, card, model, play, press, saved_commands
from tests.titans import warlord


def opened(tmp_path, dice, firer=None, target=None):
    trygon = model("Trygon", weapons=read_weapons("Bio-Shock: template 3+ (-D6), Bio-Shock"))
    cards = firer or card(trygon), card(target or model("Troops", 5))
    armies = tuple(
        fitted(Army(name, cards=(each,))) for name, each in zip("AB", cards, strict=True)
    )
    save = journal.create(Setup(armies, Settings(dice=dice), 1), tmp_path / "game.endphase")
    play(save, "goto first-fire")
    return save, board_of(save)[0]


@pytest.mark.parametrize(
    ("dice", "before", "after"), [("program", "", ""), ("table", "4<enter>", "33<enter>")]
)
def test_the_answer_joins_the_command(tmp_path, dice, before, after):
    save, stack = opened(tmp_path, dice)
    screen = press(stack, f":volley a1 at b1<enter>{before}")
    assert "How many Troops of b1 are beneath it?" in screen
    assert "it goes" in screen
    assert "from 0 to 5, and not 7" in press(stack, "7")
    press(stack, f"2{after}")
    assert saved_commands(save)[-1] == "volley a1 at b1 answer 2"
    play(save, "amend 2 volley a1 at b1 answer 0")


def test_a_template_that_dice_place_is_asked_about_after_them(tmp_path):
    save, stack = opened(tmp_path, "program")
    assert "it goes" in press(stack, "ya<enter>")
    press(stack, "3")
    assert saved_commands(save)[-1] == "volley a1/1 at b1 answer 3"


def test_a_barrage_card_is_called_and_then_fired(tmp_path):
    barrage = card(name="Barrage", pays="used", rules=(Rule("Heavy Orbital Barrage"),))
    save, stack = opened(tmp_path, "table", barrage)
    assert "10BP" in press(stack, "yy35")
    press(stack, "a2<enter>22<enter>")
    assert saved_commands(save)[-2:] == ["call a1", "volley a1 at b1 count 2"]


@pytest.mark.parametrize(
    "rule", ["Doomweb", "D3 Hits", "Vortex", "Bubble", "Shokk Attack", "Lifta-Droppa"]
)
def test_a_weapon_with_its_own_way_is_aimed_at_a_titan_without_false_odds(tmp_path, rule):
    firer = card(model("Gun", weapons=read_weapons(f"Gun: 1d 3+ (-4), {rule}")))
    _, stack = opened(tmp_path, "program", firer, warlord())
    screen = press(stack, "ya")
    assert "not counted" in screen
    assert not re.search(r"\d%", screen)
