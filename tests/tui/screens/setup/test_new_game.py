"""The start screen, set-up and the army builder."""

import random

import pytest

from saves import files
from saves.armies import load
from saves.journal.file import Journal
from tests.saves.armies.battlescribe_files import SYSTEM, catalogue
from tests.saves.armies.test_doubts import file_of
from tests.saves.armies.test_joining import GOFFS, MOONS, army_text
from tests.saves.armies.typed_list.shelf import install
from tests.support import play, press, screen_of
from tests.tui.pty import Terminal
from tests.tui.running import Running
from tui.screens.start import StartScreen


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "horde.cat").write_bytes(catalogue())
    (tmp_path / "system.gst").write_bytes(SYSTEM)
    (tmp_path / "slips.csv").write_text("card,break point,count,save\nBrood,23,5,4+\n")
    return tmp_path


def start():
    return Running(StartScreen())


def latest():
    return Journal.open(files.recent_games()[0]).history


def test_the_demo_and_continuing():
    assert "Continue" not in screen_of(stack := start())
    assert "Hierophant" in press(stack, "dn")
    assert press(stack, "q") == ""
    assert "Continue Hive Fleet v Imperial Guard" in screen_of(stack := start())
    assert "[MOVEMENT]" in press(stack, "c")


def test_the_latest_game_may_be_anywhere(save):
    press(start(), "dq")
    files.remember(save)
    play(save, "next")
    assert files.recent_games()[0] == save


def test_set_up_with_options_dice_target_and_a_mended_warning(folder):
    stack = start()
    assert "Target: 40 VP" in press(stack, "natyranids<enter>")
    assert "break point 23 is more" in press(stack, "bslips<enter>")
    assert "not a whole number" in press(stack, "dt33<enter>rujj qj<enter>tx<enter>")
    assert "break point" not in press(stack, "<backspace>3<enter>")
    press(stack, "s")
    setup = latest().setup
    assert (setup.settings.dice, setup.settings.target, len(setup.settings.options)) == (
        "program",
        33,
        2,
    )
    assert setup.armies[1].cards[0].break_point == 3


@pytest.mark.parametrize(("keys", "objectives"), [("", None), ("o<enter>", 6), ("o5<enter>", 5)])
def test_set_up_suggests_six_objectives_for_a_small_game(folder, keys, objectives):
    (folder / "few.csv").write_text("card,points,vp,count\nBrood,1999,20,5\n")
    stack = start()
    assert "The book has 8" in press(stack, "n")
    assert "The book has 6" in press(stack, "afew<enter>bfew<enter>")
    press(stack, f"{keys}s")
    assert latest().setup.settings.objectives == objectives


def test_the_players_are_told_what_a_gargant_rolled_at_set_up(folder):
    (folder / "mob.csv").write_text("card,count,power fields\nGargant,1,D6+6\n")
    stack = start()
    screen = press(stack, "namob<enter>btyranids<enter>s")
    fields = latest().game.models["a1.1"].profile.power_fields
    assert f"Gargant a1 has rolled {fields} power fields" in screen
    press(stack, "nq")
    assert "has rolled" not in press(start(), "c")


def test_a_path_completes_and_a_bad_file_is_named(folder):
    stack = start()
    assert "nothing.toml: No such file" in press(stack, "naanother<enter>nothing.toml<enter>")
    assert "A: slips" in press(stack, "<ctrl+u>sl<tab><enter>")
    assert "B: slips" in press(stack, "b./sl<tab><enter>")
    assert "not saved" in press(stack, "q")
    assert "Demo" in press(stack, "q")


def test_a_game_from_a_paper_list(folder):
    stack = start()
    assert "Card 1 of A" in press(stack, "napaper<enter>My Tyranids<enter>s")
    assert "Card 3 of A" in press(stack, "Gaunts 10 5 2<enter>Queen 1 - 2 w2 r<enter>")
    assert "Card 1 of B" in press(stack, "<enter>")
    assert "xx COLLAPSED" in " ".join(press(stack, "<enter><tab>2w").split())
    assert latest().setup.armies[0].faction == "tyranids"


def test_the_builder_asks_for_choices_and_saves_toml(folder, home):
    stack = start()
    assert "Arms, 1 of 2" in press(stack, "nahorde<enter>titan<enter>")
    assert "250 points" in press(stack, "<enter>volc<enter>")
    assert "550 points" in press(stack, "troll<enter><enter>")
    assert "Draft: Horde 550" in press(stack, "<escape>")
    assert "A: ../My list" in press(stack, "<enter><ctrl+s><ctrl+u>../My list<enter>")
    army = load.open_file(home / "armies" / "my-list.toml")
    assert [card.points for card in army.cards] == [250, 300]


@pytest.mark.parametrize("seed", range(5))
def test_random_keys_never_crash_the_screens(folder, seed):
    chance = random.Random(seed)
    pool = [*"nabtrjk?h1 é", "down", "down", "up", "tab", "escape", "backspace", *["enter"] * 5]
    stack, width, height = start(), 80, 24
    for key in chance.choices(pool, k=300):
        stack = stack if stack.pages else start()
        if chance.random() < 0.2:
            width, height = chance.choice([(40, 12), (50, 20), (80, 24)])
        assert len(screen_of(stack, width, height).split("\n")) == height
        stack.press(key)


def test_starting_asks_about_each_doubtful_figure_and_a_key_mends_it(folder):
    gun = "Cannon : 75cm, 6d 5+ (-13)"
    (folder / "herd.ros").write_bytes(file_of(vp=200, morale="", weapons=gun))
    stack = start()
    assert "200 VP for 200 points" in press(stack, "naherd<enter>s")
    assert "its morale is blank" in press(stack, "1")
    assert "1 Cannon : 75cm, 6d 5+ (-3)" in press(stack, "3")
    press(stack, "1")
    (herd,) = latest().setup.armies[0].cards
    assert (herd.vp, herd.models[1].morale, herd.models[1].weapons[0].tsm) == (2, 3, -3)


def test_a_doubtful_figure_may_be_kept_or_typed_from_its_dice_on(folder):
    (folder / "herd.ros").write_bytes(file_of(vp=200, weapons="Cannon : 75cm, tbc"))
    stack = start()
    assert "Mend: Cannon: 75cm," in press(stack, "naherd<enter>skt")
    press(stack, "2d 4+ -1<enter>")
    (herd,) = latest().setup.armies[0].cards
    (cannon,) = herd.models[1].weapons
    assert (herd.vp, cannon.range, cannon.dice, cannon.hit, cannon.tsm) == (200, "75cm", 2, 4, -1)


def test_set_up_says_whose_numbers_are_in_use_and_lists_what_was_mended(folder):
    stack = start()
    screen = press(stack, "natyranids<enter>bslips<enter>")
    assert "A: The numbers are NetEpic Gold's" in screen
    assert "B: The numbers are its file's own" in screen
    rows = screen.splitlines()
    cursor, wanted = (
        next(n for n, row in enumerate(rows) if text in row) for text in (">", "A: The")
    )
    press(stack, "j" * (wanted - cursor))
    assert "Razorfex Brood: VP 1 is now 2 [Tyranids 17]" in press(stack, "<enter>")


def test_new_asks_about_a_doubtful_figure_before_the_game_starts(folder):
    with Terminal("new", folder / "slips.csv", "orks") as terminal:
        terminal.expect("break point 23 is more")
        assert not files.recent_games()


def test_starting_asks_which_company_a_support_card_joins(folder):
    (folder / "waagh.toml").write_text(army_text("orks", GOFFS, MOONS, *["Nobz:support"] * 2))
    stack = start()
    assert "2 warnings" in press(stack, "nawaagh<enter>")
    assert "Which card does A3 Nobz join?" in press(stack, "s")
    assert "Which card does A4 Nobz join?" in press(stack, "<down><enter>")
    press(stack, "<down><down><enter>")
    assert [card.joins for card in latest().setup.armies[0].cards] == [None, None, 2, 0]


def test_set_up_takes_an_ally_players_a_scenario_and_a_closing_time(folder):
    stack = start()
    press(stack, "natyranids<enter>bsquats<enter>+beldar<enter>")
    assert "Players: North, East v South" in press(stack, "pNorth, East<enter>South<enter>")
    assert "Turns: D3+3" in press(stack, "ejj<enter>c22:30<enter>")
    press(stack, "s")
    game = latest().game
    assert [side.players for side in game.sides] == [("North", "East"), ("South",)]
    assert game.sides[1].faction_names == ("squats", "eldar")
    assert (game.scenario.name, game.settings.closing) == ("Capture and Hold", 1350)


def test_a_search_puts_first_what_begins_with_it(folder):
    (folder / "dark-squats.csv").write_text("card,count\nBrood,5\n")
    assert "A: Squats" in press(start(), "nasquats<enter>")


def test_new_asks_about_the_doubtful_lines_of_a_typed_list(folder, home):
    install(home / "catalogues")
    (folder / "list.txt").write_text("1) Tactical Company\n2) Wholly Unknown Things 200\n")
    with Terminal("new", folder / "list.txt", "orks") as terminal:
        assert "Wholly Unknown" in terminal.expect("1 line left out")
