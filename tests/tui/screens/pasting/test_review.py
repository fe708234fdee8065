"""The page that takes a pasted list."""

import pytest

from core.errors import Refused
from saves.armies import load
from saves.armies.warnings import warnings_of
from tests.saves.armies.typed_list.shelf import install
from tests.support import press, screen_of
from tests.tui.running import Running
from tui.screens.menu import Menu
from tui.screens.pasting.review import PasteScreen
from tui.screens.setup.new_game import SetupScreen
from tui.screens.venue import Home


class Club:
    takes_paths = False

    def __init__(self, folder):
        self.folder, self.kept, self.taken = folder, [], []

    def army_files(self):
        return []

    def catalogue_folder(self):
        return self.folder

    def own_folder(self):
        return self.folder.parent / "own"

    def keep_army(self, army):
        self.kept.append(army)
        return "Saved among your armies."

    def page(self, text=""):
        stack = Running(Menu("Below"))
        stack.push(lambda: PasteScreen(self, self.taken.append, text))
        return stack

    def cards(self):
        assert self.kept == self.taken
        return [card.name for card in self.taken[0].cards]


@pytest.fixture
def club(tmp_path):
    return Club(install(tmp_path / "catalogues"))


def test_a_paste_is_shown_asked_about_and_kept(club):
    stack = club.page()
    stack.paste("Kraken\r\rTrygon\rBoivore Brood\rDevourer Swarm 100\rDevourer Swarm 100\r")
    screen = screen_of(stack)
    assert "Kraken (Tyranids)" in screen and "300 points, 2 cards, 2 lines left out" in screen
    assert "~ Boivore Brood" in screen and "Biovore Brood, 200 points" in screen
    assert "Yes: 'Boivore Brood' is taken as Biovore Brood" in press(stack, "s")
    assert "Line 5: 'Devourer Swarm 100'" in press(stack, "y")
    assert "500 points, 4 cards" in press(stack, "<enter>")
    assert "Saved among your armies." in press(stack, "s")
    assert club.cards() == ["Trygon", "Biovore Brood", "Ripper Swarm", "Ripper Swarm"]
    assert warnings_of(club.taken[0]) == []


def test_a_paste_that_comes_as_keys_presses_none(club):
    stack = club.page()
    press(stack, "Goff Clan<tab>650<enter><enter><enter>2x gretchin mobs<ctrl+d>s")
    assert club.cards() == ["Goff Clan", "Gretchin Mob", "Gretchin Mob"]
    assert club.taken[0].cards[2].joins == 1


def test_lines_are_mended_dropped_and_added(club):
    stack = club.page("Chaplain\nZog\nRhino Squadron\nTotal 9000\n")
    assert "total is 9000" in screen_of(stack)
    press(stack, "e<ctrl+u>Tactical Company<enter><down>x<down>xaXV-88 Team<ctrl+d>")
    press(stack, "n<ctrl+u>Patrol<enter>s")
    assert club.cards() == ["Chaplain", "Tactical Company", "XV-88 Team"]
    assert (club.taken[0].name, warnings_of(club.taken[0])) == ("Patrol", [])


def test_a_line_that_is_passed_over_stays_as_a_warning(club):
    press(club.page("Trygon\nZog\n"), "s<escape>s")
    assert "'Zog' is left out" in warnings_of(club.taken[0])[0].message


def set_up(club):
    club.scenario_folder = None
    screen, armies = SetupScreen(club), [[club.taken[0]], [load.bundled("tyranids")]]
    return Running(screen, opening=lambda: screen.begin_with(armies))


def test_a_near_miss_that_is_passed_over_is_confirmed_before_play(club):
    press(club.page("Trygon\nBoivore Brood\n"), "s<escape>s")
    begun = []

    def begin(setup):
        begun.append(setup)
        return Home().begin(setup)

    club.begin, stack = begin, set_up(club)
    assert "A, line 2: 'Boivore Brood' is taken as Biovore Brood. Right?" in press(stack, "s")
    assert "New game" in press(stack, "n") and not begun
    press(stack, "sy")
    assert warnings_of(begun[0].armies[0]) == []


def test_a_list_over_its_limit_says_so_here_and_at_set_up(club):
    stack = club.page("Patrol - 1000 pts\nTactical Company\nGreat Company\n")
    assert "1550 points, which is over its limit of 1000" in screen_of(stack)
    press(stack, "s")
    assert "1550 points, over its limit of 1000" in screen_of(set_up(club))


def test_an_open_choice_is_made_on_the_page(club):
    stack = club.page("Reaver Titan: Chain Fist\n")
    assert "still to choose: Arms" in screen_of(stack)
    assert "Reaver Titan, 425 points" in press(stack, "<enter><enter>volc<enter>")


def test_any_card_and_any_faction_can_be_named(club):
    stack = club.page("Trygon\nWarboss\nZog\n")
    assert "(Tyranids)" in press(stack, "ftyr<enter>").splitlines()[0]
    press(stack, "<enter>cripper<enter>s")
    assert club.cards() == ["Trygon", "Warboss", "Ripper Swarm"]
    assert club.taken[0].cards[1].ally == "orks"


def test_a_list_is_not_lost_to_one_key_or_a_full_shelf(club):
    def refuse(_):
        raise Refused("no room")

    club.keep_army = refuse
    club.own_folder().write_text("A file is in the way of the drafts.")
    stack = club.page("Trygon\n")
    assert "NOT being kept" in screen_of(stack)
    assert "not saved" in press(stack, "<escape>")
    assert "no room" in press(stack, "s") and not club.taken
    assert "Below" in press(stack, "<escape><escape>")


def test_with_no_catalogue_a_member_is_told_whom_to_ask(tmp_path):
    stack = Club(tmp_path / "none").page("2x Trygon\n")
    screen = press(stack, "s")
    assert "organiser" in screen and "/" not in screen


@pytest.mark.parametrize("size", [(40, 12), (50, 20), (80, 24)])
def test_the_chosen_line_is_always_in_view(club, size):
    stack = club.page("Chaplin 100\n" * 30)
    for number in range(1, 31):
        screen = screen_of(stack, *size)
        assert f">{number:>3} *" in screen and screen.isascii()
        stack.press("down")


def test_escape_leaves_a_list_that_has_been_rubbed_out(club):
    stack = club.page("Trygon\nTrygon")
    assert "Below" in press(stack, "a" + "<backspace>" * 20 + "<escape>")


@pytest.mark.parametrize("script", ["ex", "aTry", "n"])
def test_a_split_arrow_key_loses_nothing(club, script):
    stack = club.page("Trygon\nTrygon")
    before = press(stack, script)
    stack.press("escape")
    stack.take_back_escape()
    assert screen_of(stack) == before
