"""Names that are typed at a menu, and lists that are pasted at one."""

from saves import files
from saves.journal.file import Journal
from tests.saves.armies.typed_list.shelf import install
from tests.support import press, screen_of
from tests.tui.running import Running
from tui.screens.start import StartScreen


def test_a_name_finds_its_item_and_fires_no_key(home):
    stack = Running(StartScreen())
    stack.send(*"demo")
    assert ">d Demo" in screen_of(stack) and not files.recent_games()
    assert "Turn 1" in press(stack, "<enter>")


def test_an_armys_name_at_set_up_picks_it(home):
    stack = Running(StartScreen())
    press(stack, "n")
    stack.send(*"space marines", "enter")
    stack.send(*"tyranids", "enter")
    assert not files.recent_games()
    press(stack, "s")
    game = Journal.open(files.recent_games()[0]).history.game
    assert [side.faction_name for side in game.sides] == ["space marines", "tyranids"]


def test_the_rest_of_an_unknown_name_fires_no_key(home):
    stack = Running(StartScreen())
    stack.send(*"xandbq", "enter")
    assert "Nothing here is named 'xandbq'" in screen_of(stack) and len(stack.pages) == 1


def test_keys_that_are_typed_ahead_are_still_keys(home):
    stack = Running(StartScreen())
    stack.send(*"natyr", "enter", *"bimp", "enter", *"dsn")
    history = Journal.open(files.recent_games()[0]).history
    assert history.game.phase == "movement" and history.game.settings.dice == "program"


def test_two_lists_pasted_at_the_start_screen_lead_to_a_game(home):
    install(home / "catalogues")
    stack = Running(StartScreen())
    stack.paste("Kraken\rTrygon\rBiovore Brood\r")
    assert "b picks army B, or paste its list" in press(stack, "s")
    stack.paste("Leviathan\rTrygon\rTrygon\r")
    assert "s starts the game" in press(stack, "s")
    screen = press(stack, "s")
    assert "Turn 1" in screen and "Kraken" in screen and "Leviathan" in screen


def test_a_list_pasted_in_the_builder_can_be_played(home):
    install(home / "catalogues")
    stack = Running(StartScreen())
    press(stack, "b")
    stack.paste("Kraken\rTrygon\rBiovore Brood\r")
    assert "Play a game" in press(stack, "s<escape>")
    assert "A: Kraken" in press(stack, "<enter>")
