"""The list of armies, and the pages that it leads to."""

import sys
from types import SimpleNamespace

import pytest

from core.army.model import Army
from saves.armies import load
from tests.support import card, model, press, screen_of
from tests.tui.running import Running
from tests.tui.screens.builder.support import Desk, install
from tui.screens.menu import Item, Menu
from tui.screens.setup.army_picker import ArmyPicker
from tui.screens.start import StartScreen
from tui.screens.venue import Home

PASTED = Army("Pasted", "orks", (card(model("Boyz", 5)),))


def stand_in(title, finish):
    def choose():
        menu.app.pop_screen()
        finish()

    menu = Menu(title, [Item("Finish", choose)])
    return menu


@pytest.fixture(autouse=True)
def pages(monkeypatch):
    def paste_page(venue, done, text="", path=None):
        return stand_in(f"Pasting {text.split()}", lambda: (venue.keep_army(PASTED), done(PASTED)))

    def install_page(folder, done):
        return stand_in("Installing", lambda: (install(folder), done()))

    monkeypatch.setitem(
        sys.modules, "tui.screens.pasting.review", SimpleNamespace(PasteScreen=paste_page)
    )
    monkeypatch.setitem(
        sys.modules, "tui.screens.setup.install", SimpleNamespace(InstallScreen=install_page)
    )


def picker(takes_paths):
    venue = Home()
    venue.takes_paths = takes_paths
    return Running(ArmyPicker(venue, "Army A", print))


def test_installing_is_offered_until_there_are_catalogues():
    screen = press(picker(True), "install<enter><enter>")
    assert "Marines" in screen and "Orks" in screen and "Install" not in screen


def test_a_member_is_sent_to_the_organiser():
    screen = screen_of(picker(False))
    assert "ask the organiser" in screen and "Install" not in screen and "file" not in screen


def test_a_paste_of_several_lines_is_a_list_and_of_one_a_search():
    desk = Desk()
    desk.stack.paste("orks\n")
    assert "Marines" not in desk()
    desk.stack.paste("Goff Clan\rWarboss")
    assert "Pasting ['Goff', 'Clan', 'Warboss']" in desk()
    desk("<enter>")
    assert (desk.taken, desk.stack.pages) == ([PASTED], [])


def test_a_typed_lists_file_is_listed_and_can_be_changed(tmp_path, monkeypatch):
    (tmp_path / "waagh.txt").write_text("Boyz\n")
    monkeypatch.setattr(load, "typed_text", lambda path: path.read_text())
    desk = Desk()
    assert "Pasting ['Boyz']" in desk("waagh<ctrl+e>")
    desk("<enter>warboss<enter>")
    assert desk.cards == ["Boyz", "Warboss"]
    desk("<ctrl+s>r")
    assert desk.saved("pasted") == desk.taken[0]


def test_a_bundled_army_can_be_the_start_of_ones_own():
    desk = Desk()
    desk("tyranids<ctrl+e>")
    assert desk.army == load.bundled("tyranids")


def test_the_start_screen_reaches_the_builder_with_no_game(home):
    install(home / "catalogues")
    stack = Running(StartScreen())
    screen = press(stack, "borks<enter>goff clan<enter><ctrl+s><enter>")
    assert "Saved as" in screen and "paper" not in screen
    assert "Play a game" in screen and "1 Goff Clan" in press(stack, "<down><enter>")
    assert "Demo" in press(stack, "<escape><escape>") and not list(home.glob("*.endphase"))
