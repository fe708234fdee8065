"""The template's grid, by its keys."""

import pytest

from core.army.model import Army
from core.game.events import Settings, Setup
from saves.armies.fitting import fitted
from saves.journal import file as journal
from saves.templates import template_file
from tests.support import board_of, card, model, play, press, saved_commands, screen_of
from tests.titans import armed, gargant, hierophant, warlord
from tui.kit.theme import ASCII


def game_with(titan, folder, *commands, dice="table"):
    cannon = armed("Tank", "Cannon: 2d 3+ (-4)", type="vehicle")
    armies = (fitted(Army("A", cards=(card(titan),))), Army("B", cards=(card(cannon),)))
    save = journal.create(Setup(armies, Settings(dice=dice), 1), folder / "game")
    play(save, "goto first-fire", *commands)
    return (save, *board_of(save))


def settled(stack):
    stack.work()
    return screen_of(stack)


def test_a_volley_at_a_titan_takes_no_more_keys_than_any_other(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path, dice="program")
    press(stack, "s<enter><enter>")
    assert saved_commands(save)[-1] == "shoot a1 by b1.1 weapon 1 aim r2c2"


def test_arrows_aim_tab_turns_and_the_last_aim_is_remembered(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path)
    assert "a1.1, rear" in press(stack, "s<enter><tab><tab><down>")
    press(stack, "<enter>0<enter>s<enter><enter>0<enter>.0<enter>")
    assert saved_commands(save)[1:] == ["shoot a1 by b1.1 weapon 1 aim r3c2 rear"] * 3


def test_the_grid_has_the_damage_the_odds_and_the_best_square(tmp_path):
    hurt = ("wound a1 at head dice 1", "wound a1 at left arm dice 3")
    _, stack, _ = game_with(warlord(), tmp_path, *hurt)
    assert "l-arm x +1" in screen_of(stack)
    press(stack, "s<enter><up><up>")
    screen = settled(stack)
    assert all(mark in screen for mark in ("head! 1+", "l-arm x", "r-leg 2+"))
    best = next(line for line in press(stack, "*").splitlines() if "[" in line and "%" in line)
    assert "*" in best[best.index("[") : best.index("]")]


def test_the_dice_prompt_says_where_the_shot_went(tmp_path):
    _, stack, board = game_with(warlord(), tmp_path)
    screen = press(stack, "s<enter><enter>1<enter>63<enter>")
    assert "lands on the reactor" in " ".join(screen.split())
    assert "reactor save 5+" in screen
    assert "reactor#" in press(stack, "1<enter>4")
    assert "reactor crippled (may blow, cannot fire)" in screen_of(stack)
    assert board.prompt is None


def test_w_on_a_titan_picks_a_square_and_a_digit_gives_penetrating(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path)
    assert "DESTROYED" in press(stack, "w3<enter>2")
    assert saved_commands(save)[-1] == "wound a1.1 at r2c2 pen 3"


def test_a_hit_that_waits_is_offered_until_it_is_located(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path, "next", "lost a1 by 2")
    assert "1 to locate" in screen_of(stack)
    assert "Due" not in press(stack, "<enter><enter>1")
    assert saved_commands(save)[-1] == "locate a1.1 at r2c2 front"


def test_the_end_phase_asks_for_the_fires_and_will_not_skip_them(tmp_path):
    save, stack, _ = game_with(gargant(), tmp_path, "set a1 fires 2", "goto end")
    assert "fire table D6 +1" in screen_of(stack)
    assert "cannot be skipped" in press(stack, "z")
    assert "3: The fires" in press(stack, "2<enter>")
    assert saved_commands(save)[-1] == "burn a1.1"


def test_a_dead_weapon_is_not_offered_and_a_fired_one_comes_last(tmp_path):
    commands = ("wound a1 at right arm dice 3", "shoot b1 by a1 weapon ripper dice 1 1 1")
    _, stack, _ = game_with(gargant(), tmp_path, *commands)
    assert "Gutbuster 1d 3+ (-2)  1/2" in press(stack, "<tab>s")


def test_a_bio_titan_takes_w_at_once_and_its_critical_hit_by_the_grid(tmp_path):
    save, stack, _ = game_with(hierophant(), tmp_path)
    assert "critical hit 4+" in press(stack, "wA<enter>")
    assert saved_commands(save)[-1] == "wound a1"


@pytest.mark.parametrize("name", [fit.name for fit in template_file.bundled_fits()])
def test_every_grid_is_whole_at_80_by_24_in_ascii(name, tmp_path):
    template = template_file.bundled(name)
    _, stack, _ = game_with(model("It", type="titan", template=name), tmp_path)
    stack.look_like(ASCII)
    press(stack, "s<enter>")
    for grid in (template.front, template.side, template.rear):
        screen = screen_of(stack)
        assert screen.isascii()
        assert f" r{len(grid)}" in screen
        assert f"c{len(grid[0])}" in screen.splitlines()[2]
        assert screen_of(stack, 40, 12).count("[") >= 2
        press(stack, "<tab>")


def test_an_enter_from_habit_does_not_roll_the_next_die(tmp_path):
    save, stack, board = game_with(gargant(), tmp_path)
    assert "D3 fires" in press(stack, ":wound a1 at r2c2<enter>5<enter>")
    press(stack, "1<enter>1<enter>1")
    assert saved_commands(save)[-1] == "wound a1 at r2c2"
    assert "rolled" not in " ".join(board.history.entries[-1].log)


def test_with_no_chance_of_a_kill_the_grid_shows_where_a_hit_harms(tmp_path):
    _, stack, _ = game_with(hierophant(), tmp_path)
    press(stack, "s<enter>")
    screen = settled(stack)
    assert "% a hit harms" in screen and "*" in screen.split("\n", 2)[2].split("Enter")[0]
    assert "100%" not in screen


def test_the_best_square_is_found_between_keys_and_those_typed_meanwhile_follow(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path, dice="program")
    assert "Finding the best square" in press(stack, ":shoot a1 by b1 aim best<enter>")
    press(stack, "n")
    assert saved_commands(save) == ["goto first-fire"]
    stack.work()
    assert saved_commands(save)[1:] == ["shoot a1 by b1 aim best", "next"]


def test_escape_gives_up_on_the_best_square(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path, dice="program")
    assert "Esc give up" in press(stack, ":wound a1 at best<enter>n")
    press(stack, "<escape>")
    assert "Finding" not in settled(stack)
    assert saved_commands(save) == ["goto first-fire"]


def test_the_best_square_is_found_once_for_all_of_a_volleys_dice(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path)
    press(stack, ":volley b1 at a1 aim best<enter>")
    assert "hit 3+" in settled(stack)
    press(stack, "11<enter>")
    assert saved_commands(save)[1].startswith("volley b1 at a1 aim best")


@pytest.mark.parametrize(
    "keys",
    [
        ":amend 2 shoot a1 by b1 aim best dice 1 1<enter>",
        "Ye<ctrl+u>shoot a1 by b1 aim best dice 1 1<enter>",
    ],
)
def test_a_mending_finds_its_best_square_between_keys(tmp_path, keys):
    save, stack, _ = game_with(warlord(), tmp_path, "shoot a1 by b1 aim r2c2", dice="program")
    assert "Finding the best square" in press(stack, keys)
    assert "What would differ" in settled(stack)
    assert len(saved_commands(save)) == 2
    press(stack, "<enter>")
    assert saved_commands(save)[2] == "amend 2 shoot a1 by b1 aim best dice 1 1"


def test_escape_gives_up_on_a_mendings_best_square(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path, "shoot a1 by b1 aim r2c2", dice="program")
    press(stack, ":amend 2 shoot a1 by b1 aim best dice 1 1<enter><escape>")
    assert "Finding" not in settled(stack)
    assert "nothing is changed yet" in press(stack, "<enter>")
    assert len(saved_commands(save)) == 2


def test_a_mending_that_waits_for_its_best_square_outlasts_another_seats_entry(tmp_path):
    save, stack, _ = game_with(warlord(), tmp_path, "shoot a1 by b1 aim r2c2", dice="program")
    press(stack, ":amend 2 shoot a1 by b1 aim best dice 1 1<enter>")
    play(save, "vp a 1 bridge", seat="south")
    stack.app.catch_up()
    assert "What would differ" in settled(stack)
