"""Where clicks and the wheel go."""

import pytest

from core.errors import Refused
from saves.journal.errors import Disturbed
from tests.support import screen_of
from tests.tui.running import Running
from tui.kit.hints import hint_lines
from tui.kit.keys import Keymap, load_keymap, wants_mouse
from tui.kit.lines import plain
from tui.kit.screen import BaseScreen
from tui.kit.widgets import Lines
from tui.screens.menu import Item, Menu
from tui.screens.reader import Reader
from tui.terminal.sequences import Click


class Recorder(BaseScreen):
    DEFAULT_CSS = "Recorder > Lines { offset: 10 5; width: 30; }"

    def __init__(self, hint="w"):
        super().__init__()
        self.hint, self.got = hint, []

    def compose(self):
        lookalike = (*plain(" w", "bold"), *plain(" wound"))
        yield (lines := Lines("log"))
        lines.lines = [lookalike, *hint_lines([(self.hint, "label")], 80)]

    def takes_key(self, key):
        if key == "!":
            raise Disturbed("The save has changed")
        if key == "+":
            self.app.push_screen(Recorder())
        else:
            self.got.append(key)
        return True

    def clicked(self, widget, x, y):
        self.got.append((widget.id, x, y))


@pytest.mark.parametrize(
    ("hint", "key"),
    [("D", "D"), ("Enter", "enter"), ("Esc", "escape"), ("space", " "), ("ctrl+n", "ctrl+n")],
)
def test_a_hints_key_and_label_press_it(hint, key):
    stack = Running(screen := Recorder(hint))
    for x in (11, 16 + len(hint), 17 + len(hint)):
        stack.click(x, 6)
    assert screen.got == [key, key, ("log", 7 + len(hint), 1)]


def test_each_key_of_a_hint_is_tapped_by_itself():
    stack = Running(screen := Recorder("j k"))
    stack.click(13, 6)
    stack.click(11, 6)
    assert screen.got == ["k", "j"]


@pytest.mark.parametrize("hint", ["a-z", "6 5 -2", "(no key)"])
def test_other_clicks_go_to_the_widget(hint):
    stack = Running(screen := Recorder(hint))
    for place in [(11, 6), (11, 5), (9, 5), (40, 5), (11, 7), (500, 500)]:
        stack.click(*place)
    assert screen.got == [("log", 1, 1), ("log", 1, 0)]


def test_the_wheel_and_the_arrows_scroll_a_text_whatever_the_keys():
    stack = Running(Reader("Numbers", map(str, range(100))), Keymap({"wound": ("up",)}))
    stack.scroll(10, 5, 4)
    stack.scroll(10, 5, -1)
    stack.press("up")
    assert screen_of(stack).splitlines()[1].strip() == "2"


@pytest.mark.parametrize("hide", [lambda s: s.resize(39, 24), lambda s: s.press("!")])
def test_nothing_reaches_a_screen_that_is_covered(hide):
    stack = Running(screen := Recorder())
    hide(stack)
    stack.send(Click(11, 6), Click(11, 5), "w")
    assert screen.got == []


def test_nor_one_that_had_not_come_up_when_the_click_was_made():
    stack = Running(Recorder())
    stack.send("+", Click(11, 6), "k")
    assert [screen.got for screen in stack.pages] == [[], ["k"]]


def test_a_menu_selects_and_then_chooses():
    chosen = []
    menu = Menu("Pick", [Item(str(n), lambda n=n: chosen.append(n)) for n in range(30)])
    stack = Running(menu, size=(40, 12))
    stack.scroll(5, 5, 10)
    assert screen_of(stack, 40, 12).splitlines()[3].strip() == "7"
    for y in (3, 0, 7):
        stack.click(5, y)
    assert (menu.place, chosen) == (7, [])
    stack.click(5, 3)
    stack.call(lambda: menu.ask("Name", chosen.append))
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
