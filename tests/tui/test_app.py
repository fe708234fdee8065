"""The app is built of Textual's own parts: bindings with ids, reactive widgets and screens."""

import pytest
from textual.widgets import Input

from tests.support import board_of, press, saved_commands, screen_of
from tests.tui.running import Running
from tui.app import Dashboard, EndphaseApp
from tui.dashboard.widgets.army_panel import ArmyPanel
from tui.dashboard.widgets.dice_log import DiceLog
from tui.dashboard.widgets.phase_bar import PhaseBar, TimeLeft
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.lines import plain
from tui.kit.theme import ASCII
from tui.screens.menu import Item, Menu, SearchMenu
from tui.screens.sitting import open_save


def bound_keys(screen):
    return {key: each.binding.id for key, each in screen.active_bindings.items() if each.binding.id}


def test_every_action_is_a_binding_with_its_name_for_an_id(save):
    _, board = board_of(save)
    assert set(bound_keys(board.screen).values()) == ACTIONS.keys()
    assert len(bound_keys(board.screen)) == sum(len(each.keys) for each in ACTIONS.values())


def test_the_config_moves_a_binding_on_every_screen(save):
    keymap = Keymap({"wound": ("j", ","), "down": ("w",), "slay": ()})
    stack, _ = board_of(save, keymap)
    assert "does nothing" in press(stack, "x")
    press(stack, "wj,?jw")
    assert saved_commands(save) == ["wound a2"] * 2
    assert stack.app.screen.top == 1


async def test_textuals_own_pilot_can_play(save):
    async with EndphaseApp(Dashboard(open_save(save))).run_test() as pilot:
        await pilot.press("j", "2", "w", "question_mark", "escape", "n")
    assert saved_commands(save) == ["wound a2 times 2", "next"]


@pytest.mark.parametrize(
    ("widget", "name", "value", "shown"),
    [
        (ArmyPanel, "selected", (2, ""), "> 3 Harridan"),
        (PhaseBar, "time_left", TimeLeft(("9m",)), "9m"),
        (DiceLog, "footer", [plain("Mind the gap")], "Mind the gap"),
    ],
)
def test_setting_a_reactive_attribute_redraws_its_widget(save, widget, name, value, shown):
    stack, board = board_of(save)
    assert shown not in screen_of(stack)
    setattr(board.screen.query(widget).first(), name, value)
    assert shown in screen_of(stack)


def test_keys_typed_ahead_reach_the_prompt_or_screen_that_the_last_one_opens(save):
    stack, _ = board_of(save)
    stack.send(*":wound a2", "enter", *"w?/wn", "enter", "q", *"p2", "1", "enter", "j", "w")
    entered = [command.partition(" dice")[0] for command in saved_commands(save)]
    assert entered == ["wound a2", "wound a1", "wound a1 pen 2", "wound a2"]


def test_a_command_that_arrives_at_once_is_not_shown_letter_by_letter(save, monkeypatch):
    stack, board = board_of(save)
    shown, show = [], board.screen.show
    monkeypatch.setattr(board.screen, "show", lambda: shown.append(board.prompt) or show())
    stack.send(*":vp a 1 for the brdge", *["left"] * 3, "i", "enter", "w")
    assert saved_commands(save)[0] == "vp a 1 for the bridge"
    assert len(saved_commands(save)) == 2
    assert len(shown) < 10


def test_they_keep_their_order_in_a_stock_input():
    named = []
    menu = Menu("Pick", [Item("Name", lambda: menu.ask("Name: ", named.append), key="n")])
    Running(menu).send(*"nKrx", "backspace", *"ken", "left", "left", "left", "a", "enter", *"nq")
    assert (named, menu.answer.text) == (["Kraken"], "q")


def test_stock_widgets_are_whole_in_ascii_and_read_no_markup():
    stack = Running(SearchMenu("Pick", [Item("[/b]Zo\u00eb \u87f2", print)] * 40), look=ASCII)
    assert "[/b]Zoe ?" in screen_of(stack)
    screen = press(stack, "\u00eb \u87f2")
    assert "Search: e ?" in screen and screen.isascii()
    assert not stack.app.focused.cursor_blink and isinstance(stack.app.focused, Input)


def test_a_menus_cursor_is_a_whole_row_in_reverse_video():
    stack = Running(Menu("Pick", [Item("One", print), Item("Two", print, tone="hurt")]))
    press(stack, "j")
    first, second = stack.strips()[2:4]
    assert second.text.startswith(" >  Two") and all(each.style.reverse for each in second)
    assert not any(each.style.reverse for each in first)
