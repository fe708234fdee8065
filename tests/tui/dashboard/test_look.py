"""What the dashboard draws: gauges, the brief log, the unit card, and its hints."""

import pytest

from core.army.model import Army, Rule
from core.controller import machine
from core.game import log
from core.game.events import Entry, Setup
from core.rules.orders import PHASES
from saves.armies.load import demo_setup
from saves.journal import file as journal
from tests.support import between, board_of, card, model, play, press, saved_commands, screen_of
from tui.dashboard.hints import suited
from tui.dashboard.widgets.brief import brief_lines, in_one_line
from tui.kit import shapes
from tui.kit.keys import ACTIONS
from tui.kit.theme import ASCII, CONSOLE, UNICODE, side_tone
from tui.kit.widgets import LineWidget


def text(spans):
    return "".join(words for words, _ in spans)


@pytest.mark.parametrize(
    ("left", "size", "to_break", "bar"),
    [
        (5, 5, 3, "##|###"),
        (3, 5, 1, "##|#.."),
        (2, 5, 0, "##..."),
        (34, 35, 17, "####|###."),
        (1, 35, 0, "#......."),
    ],
)
def test_a_cards_bar_has_its_losses_and_its_break_point(left, size, to_break, bar):
    assert text(shapes.strength_gauge(left, size, to_break, 8, "", ASCII)) == bar.ljust(9)


@pytest.mark.parametrize(
    ("score", "bar"), [(-3, "...."), (1, "#..."), (39.75, "###."), (45, "####")]
)
def test_the_race_is_run_only_at_the_target(score, bar):
    assert text(shapes.race_gauge(score, 40, 4, "", ASCII)) == bar


def test_a_volley_is_one_line_with_bright_and_dim_dice(table):
    table.do("goto first-fire", "shoot a1 by b1 shots 2 dice 5 2 1 3")
    (line,) = brief_lines(table.history.entries[-1], 120, False, ASCII)
    assert text(line).startswith(" Shadowsword > Dominatrix  Volcano Cannon  hit 3+ [5 2]  save ")
    assert "rule" not in text(line)
    tones = {words.strip(): tone for words, tone in line}
    assert (tones["5"], tones["2"], tones["Shadowsword"]) == ("bold", "gone", "side-b")


def test_a_players_own_words_are_left_as_they_are(table):
    words = "5+ (rule 3); typed [1 2] [b]old"
    table.do(f"note a1 {words}")
    assert words in text(brief_lines(table.history.entries[-1], 120, False, ASCII)[0])


def test_seats_are_named_only_when_there_are_several(save):
    play(save, "wound a1")
    assert "[south]" not in screen_of(board_of(save, name="south")[0])
    assert "[south]" in screen_of(board_of(save, name="north")[0])


def test_words_come_only_near_the_break_point(save):
    stack, _ = board_of(save)
    assert "to break" not in press(stack, "5gw")
    assert "2 to break" in press(stack, "ww")


@pytest.fixture
def ruled(tmp_path):
    odd = Rule("Odd Gait", "It may step sideways.")
    army = Army("Twins", cards=(card(model("Strider", 2, "quickdraw", move="15cm", rules=(odd,))),))
    return journal.create(Setup((army, army)), tmp_path / "game")


@pytest.mark.parametrize("closing", ["<enter>", "<escape>"])
def test_enter_opens_the_unit_card_and_enter_or_escape_closes_it(ruled, closing):
    stack, _ = board_of(ruled)
    screen = press(stack, "<enter>")
    wanted = ("Move 15cm", "Odd Gait (not applied)", "step sideways", "quickdraw (applied)")
    assert all(words in screen for words in wanted)
    assert "Turn 1" in press(stack, closing)


def test_a_key_after_an_enter_too_many_still_counts(ruled):
    press(board_of(ruled)[0], "<enter>w")
    assert saved_commands(ruled) == ["wound a1"]


def test_with_room_the_card_follows_the_cursor(save):
    stack, _ = board_of(save)
    assert "500 points" in screen_of(stack, 120, 40)
    stack.press("j")
    assert "700 points" in screen_of(stack, 120, 40)


def test_sides_of_one_name_are_told_apart(ruled):
    assert "VP to Twins (B)" in press(board_of(ruled)[0], "2w")


def test_the_first_turn_of_the_demo_teaches_its_keys(tmp_path):
    stack, _ = board_of(journal.create(demo_setup(1), tmp_path / "demo"))
    assert all("Tip:" in press(stack, "n") for _ in range(5))
    assert "Tip:" not in press(stack, "n")


@pytest.mark.parametrize("look", [UNICODE, CONSOLE, ASCII])
@pytest.mark.parametrize("size", [(40, 12), (50, 20), (80, 24), (116, 14), (120, 40), (200, 50)])
def test_the_widgets_tile_the_window_and_the_panels_are_whole(save, look, size):
    play(save, "order a advance", "wound a1 times 5", "wound a5 times 4", "goto end")
    stack, board = board_of(save, look=look)
    rows = screen_of(stack, *size).splitlines()
    shown = [widget for widget in board.screen.query(LineWidget) if widget.region]
    assert sum(widget.region.area for widget in shown) == size[0] * size[1]
    panel = board.panels[0].region
    assert all(row[panel.right - 1] in look.frame for row in rows[panel.y : panel.bottom])
    assert "?" not in "".join(rows[: panel.bottom])
    assert all(look.shown(row) == row for row in rows)


@pytest.mark.parametrize("phase", PHASES)
def test_a_phase_hints_only_at_keys_that_it_allows(phase):
    assert all(machine.allows(phase, ACTIONS[name].verb) for name in suited(phase))


def test_a_card_has_fired_only_when_all_of_it_has(save):
    play(save, "order b4 advance", "goto first-fire", "fired b2/1")
    assert "2+-" not in screen_of(board_of(save)[0])
    play(save, "fired b2")
    assert "2+-" in screen_of(board_of(save)[0])


def test_an_undo_is_one_line_that_begins_by_saying_so(table):
    table.do("goto close-combat", "melee a5 b2", "undo")
    *_, undone, undo = table.history.entries
    line = in_one_line(undone, 60, ASCII, step=undo)
    assert text(line).startswith(" Undone: ")


def test_a_count_that_is_refused_does_not_let_the_next_digit_stand_in(save):
    play(save, "goto first-fire")
    stack, board = board_of(save)
    press(stack, "5gs2 4=32")
    assert (saved_commands(save)[-1], board.prompt is None) == ("goto first-fire", False)


def test_the_brief_log_counts_the_dead(table):
    table.do("wound a5 times 3")
    (line,) = brief_lines(table.history.entries[-1], 120, False, ASCII)
    assert text(line).endswith("  3 destroyed")


def test_in_a_wide_window_a_rows_own_keys_do_not_move_the_others(save):
    play(save, "set a2 pays used")
    stack, _ = board_of(save)
    before = screen_of(stack, 120, 40).splitlines()[-2:]
    stack.press("j")
    after = screen_of(stack, 120, 40).splitlines()[-2:]
    assert "X use" in after[1] and "X use" not in before[1]
    assert (after[0], after[1][:60]) == (before[0], before[1][:60])


def test_in_a_mirror_match_the_log_and_the_report_name_the_side(ruled):
    play(ruled, "wound a1", "wound b1 times 2")
    stack, _ = board_of(ruled)
    assert all(words in press(stack, "") for words in ("Strider (A)  ", "Strider (B) x2  "))
    assert "Twins (A) leads" in press(stack, "B")


def test_an_undone_entry_no_longer_looks_live(save):
    stack, _ = board_of(save)
    undone = press(stack, "xjwuu")
    assert " (undone) Dominatrix  4 markers, collapses" in undone and "rule" not in undone
    assert undone.count("Hierophant  1 marker") == undone.count("Undone: Hierophant") == 1
    assert "(undone)" not in press(stack, "U")


def test_a_long_entry_breaks_between_its_stages(table):
    table.do("goto first-fire", "shoot a1 by b1 shots 2 dice 5 2 1 3")
    first, second, *_ = brief_lines(table.history.entries[-1], 50, False, ASCII)
    assert text(first) == " Shadowsword > Dominatrix  Volcano Cannon"
    assert text(second).startswith("   hit 3+ [5 2]")


@pytest.mark.parametrize(("die", "words"), [(1, "[1] failed"), (6, "[6] passed")])
def test_a_test_of_one_die_says_how_it_went(table, die, words):
    table.do(f"morale b2/1 dice {die}")
    assert words in text(brief_lines(table.history.entries[-1], 120, False, ASCII)[0])


def brief_of(table, *commands):
    table.do(*commands)
    return " ".join(map(text, brief_lines(table.history.entries[-1], 200, False, ASCII)))


def test_a_miss_is_said(table):
    assert brief_of(table, "goto first-fire", "shoot a5 shots 2 hit 4 dice 1 3").endswith("missed")


def test_one_death_among_several_targets_is_counted():
    table = between([model("Tank", 3, type="vehicle"), model("Fixer", 1, "mechanic")], [model("X")])
    assert "[1 6]  1 destroyed" in brief_of(table, "wound a1 times 2 mechanic dice 1 6")


def test_models_of_one_name_in_one_entry_keep_their_ids(table):
    line = brief_of(table, "wound a4.1", "wound a4.2", "goto end", "regen dice 6 6")
    assert "Razorfex a4.1" in line and "Razorfex a4.2" in line


def test_an_undo_tells_of_all_of_its_entry(table):
    line = brief_of(table, "wound a1", "wound a2", "goto end", "regen dice 6 6", "undo")
    assert "Dominatrix" in line and "Hierophant" in line


def test_a_melees_sum_has_its_markers(table):
    line = brief_of(table, "goto close-combat", "melee a4 b4 losers a2,a1,t")
    assert "loses 0 and takes 3 markers, with 2 collapsed, and Veterans b4 loses 0" in line


@pytest.mark.parametrize("width", [40, 50, 80])
def test_beneath_what_is_due_a_models_state_is_never_cut_unmarked(save, width):
    play(save, "note a1 leg jammed by a passing tank", "wound a1 times 5", "order a advance")
    play(save, "goto end")
    stack, board = board_of(save)
    stack.resize(width, 24)
    state = text(board.detail.lines[1])
    assert "Dominatrix" in state and len(state) <= width


def test_the_log_tells_two_like_cards_apart(save):
    play(save, "add a Rippers 3 2 1", "add a Rippers 3 2 1", "wound a6", "wound a7", "fired a7")
    screen = screen_of(board_of(save)[0])
    assert "Rippers a6  destroyed" in screen and "Rippers a7 has fired" in screen


def test_a_name_that_looks_like_an_id_keeps_its_own_sides_colour(table):
    table.do("rename b2.2 Squad a1", "wound b2.2")
    (line, *_) = brief_lines(table.history.entries[-1], 80, False, ASCII)
    assert ("Squad a1", side_tone(1)) in line


def test_several_models_are_counted_once_in_the_brief_log():
    lines = (
        log.Line(log.Who(key, "Termagants", 2), (log.Words("hit"),)) for key in ("a6.2", "a6.7")
    )
    entry = Entry(1, "volley", "volley", 1, "first-fire", ("",), lines=tuple(lines))
    (line,) = brief_lines(entry, 120, False, ASCII)
    assert "".join(text for text, _ in line).split() == ["Termagants", "x3", "hit"] * 2


@pytest.mark.parametrize(("key", "seconds"), [("I", 0), ("<enter>", 3)])
def test_a_unit_card_that_was_wanted_passes_no_key_to_the_game(ruled, key, seconds):
    stack, _ = board_of(ruled)
    press(stack, key)
    stack.app.screen._passes_keys_until -= seconds
    press(stack, "wGgx")
    assert saved_commands(ruled) == [] and len(stack.pages) == 2
