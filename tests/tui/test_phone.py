"""A window of 45x18, with a keyboard that has no Tab, Esc, Ctrl or arrows."""

import re

import pytest

from core.game import activations
from saves import files
from saves.journal.file import Journal
from tests.support import screen_of
from tests.tui.running import Running
from tui.screens.start import StartScreen

HIDDEN = re.compile(r"\b([Tt]ab|Esc|[Cc]trl|arrows|Up|Down|Left|Right)\b")


class Phone:
    """Every screen that it comes to is checked."""

    def __init__(self):
        self.stack = Running(StartScreen(), size=(45, 18))

    @property
    def screen(self):
        self.stack.work()
        screen = screen_of(self.stack, 45, 18)
        assert not HIDDEN.search(screen), screen
        for line in self.stack.lines():
            assert len("".join(text for text, _ in line).rstrip()) <= 45, screen
        return screen

    @property
    def history(self):
        return Journal.open(files.recent_games()[0]).history

    def type(self, letters):
        for letter in letters:
            self.stack.press(letter)
            assert self.screen
        return self.screen

    def tap(self, words):
        """On the lowest line that has them."""
        lines = self.screen.splitlines()
        rows = [y for y, line in enumerate(lines) if words in line]
        assert rows, self.screen
        self.stack.click(lines[rows[-1]].index(words), rows[-1])
        return self.screen


def test_a_whole_turn_by_taps_and_letters(home):
    phone = Phone()
    phone.tap("New game")
    for side, army in (("a", "space"), ("b", "imperial")):
        phone.type(side + army)
        phone.tap("choose")
    phone.type("ds")
    phone.type("T" + "f" * 8)
    phone.tap("Bksp")
    phone.tap("initiative")
    for _ in range(200):
        game, hints = phone.history.game, phone.screen.splitlines()[-1]
        if game.turn == 2:
            break
        if "the target" in hints:
            phone.type(re.search(r"(?m)^│ ([a-z]) ", phone.screen)[1])
        elif "beneath" in phone.screen.casefold():
            phone.type("1")
            phone.tap("Enter")
        elif "anyway" in phone.screen:
            phone.type("y")
        elif "Enter" in hints:
            phone.tap("Enter")
        elif activations.to_act(game) and game.phase != "close-combat":
            phone.type("y")
        else:
            phone.type("n")
    verbs = [entry.verb for entry in phone.history.done]
    assert phone.history.game.turn == 2, phone.screen
    assert verbs.count("volley") > 10 and "activate" in verbs


@pytest.mark.parametrize(
    "letters",
    ["nu", "ne", "na", "np", "b", *(f"dnn{key}" for key in "s/:LBKY<IoTZSQcfC^v"), "dnnyc"],
)
def test_a_tap_on_the_last_hint_leaves_every_screen(home, letters):
    phone = Phone()
    before = phone.type(letters[:-1])
    opened = phone.type(letters[-1])
    after = phone.tap(opened.splitlines()[-1].split("? more")[0].split()[-1])
    assert before != opened != after


def test_a_weapon_is_picked_with_all_its_numbers_in_view(home):
    phone = Phone()
    assert "100cm 1d 3+ (-4), Penetrating +3" in phone.type("dnns")
    assert "> b1 Shadowsword: Lascannon" in phone.tap("next")


def test_a_titan_is_aimed_at_by_letters(home):
    phone = Phone()
    front = phone.type("dnnOyb")
    assert "c8 >" in front and re.search(r"\*\d\d%", front)
    assert "front" in front and phone.type("]") != front
    assert phone.type("[") == front and "flank" in phone.type(";")
