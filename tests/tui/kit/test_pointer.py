"""Where clicks and the wheel go."""

import pytest

from core.errors import Refused
from saves.journal.errors import Disturbed
from tui.kit.keys import Keymap, load_keymap, wants_mouse
from tui.kit.lines import Box, hint_lines, plain
from tui.kit.screen import Page, Stack
from tui.screens.menu import Item, Menu


class Recorder(Page):
    def __init__(self, stack, hint="w"):
        super().__init__(stack)
        self.hint, self.got = hint, []
        stack.push(self)
        stack.draw(80, 24)

    def press(self, key):
        if key == "!":
            raise Disturbed("The save has changed")
        self.got.append(key)

    def click(self, box_name, x, y):
        self.got.append((box_name, x, y))

    def draw(self, width, height):
        lookalike = (*plain(" w", "bold"), *plain(" wound"))
        return {"log": Box(10, 5, 30, (lookalike, *hint_lines([(self.hint, "label")], 30)))}


@pytest.mark.parametrize(
    ("hint", "key"),
    [("D", "D"), ("Enter", "enter"), ("Esc", "escape"), ("space", " "), ("ctrl+n", "ctrl+n")],
)
def test_a_hints_key_and_label_press_it(hint, key):
    page = Recorder(Stack(), hint)
    for x in (11, 16 + len(hint), 17 + len(hint)):
        page.stack.click(x, 6)
    assert page.got == [key, key, ("log", 7 + len(hint), 1)]


@pytest.mark.parametrize("hint", ["a-z", "j k", "Up Down", "(no key)"])
def test_other_clicks_go_to_the_box(hint):
    page = Recorder(Stack(), hint)
    for place in [(11, 6), (11, 5), (9, 5), (40, 5), (11, 7)]:
        page.stack.click(*place)
    assert page.got == [("log", 1, 1), ("log", 1, 0)]


def test_the_wheel_presses_up_and_down_as_they_are_bound():
    page = Recorder(Stack(Keymap({"wound": ("up",)})))
    page.stack.scroll(10, 5, 2)
    page.stack.scroll(10, 5, -1)
    assert page.got == ["down", "down", "k"]


@pytest.mark.parametrize(
    "hide", [lambda s: s.draw(39, 24), lambda s: s.press("!"), lambda s: s.push(Page(s))]
)
def test_nothing_reaches_a_page_that_is_not_seen(hide):
    page = Recorder(Stack())
    hide(page.stack)
    page.stack.click(11, 6)
    page.stack.click(11, 5)
    page.stack.scroll(11, 5, 1)
    assert page.got == []


def test_a_menu_selects_and_then_chooses():
    stack, chosen = Stack(), []
    menu = Menu(stack, "Pick", [Item(str(n), lambda n=n: chosen.append(n)) for n in range(30)])
    stack.push(menu)
    stack.draw(40, 12)
    stack.scroll(5, 5, 10)
    assert stack.draw(40, 12)["page"].lines[3][0][0].strip() == "7"
    for y in (3, 0, 7):
        stack.click(5, y)
    assert (menu.place, chosen) == (7, [])
    stack.click(5, 3)
    menu.ask("Name", chosen.append)
    stack.click(5, 3)
    assert chosen == [7]


@pytest.mark.parametrize(
    ("config", "variable", "wanted"),
    [
        ('[keys]\nwound = "x"', "", True),
        ("", "0", False),
        ("[terminal]\nmouse = false", "", False),
        ("[terminal]\nmouse = false", "1", True),
    ],
)
def test_switching_the_mouse_off(tmp_path, config, variable, wanted):
    (path := tmp_path / "config.toml").write_text(config)
    assert wants_mouse(load_keymap(path), {"ENDPHASE_MOUSE": variable}) is wanted


@pytest.mark.parametrize(
    "config", ["terminal = 1", '[terminal]\nmouse = "no"', "[terminal]\na = 1"]
)
def test_a_bad_mouse_setting_is_refused(tmp_path, config):
    (path := tmp_path / "config.toml").write_text(config)
    with pytest.raises(Refused, match="mouse = false"):
        load_keymap(path)


@pytest.mark.parametrize("inside", [{"STY": "1.pts"}, {"TERM": "screen.xterm-256color"}])
def test_gnu_screen_has_no_mouse_unless_it_is_asked_for(inside):
    assert not wants_mouse(Keymap(), inside)
    assert wants_mouse(Keymap(), inside | {"ENDPHASE_MOUSE": "1"})
    assert wants_mouse(Keymap(), {"TERM": "screen-256color"})
