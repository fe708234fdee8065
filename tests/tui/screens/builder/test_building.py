"""Adding, arranging and choosing cards."""

import random
import shutil

import pytest
from rich.cells import cell_len

from core import legality
from core.legality import Fault, Slots, Verdict
from saves.armies import load
from saves.armies.toml import toml_writer
from tests.support import screen_of
from tests.tui.screens.builder.support import Desk
from tui.kit.theme import ASCII
from tui.screens.builder.search import matches


def test_cards_are_sorted_by_kind_and_name_beside_their_unit_card(orks):
    screen = screen_of(orks.stack, 120, 40)
    order = ["Company ", "Bad Moon Clan", "Snakebite Clan", "Support ", "Battlewagon", "Special "]
    left = "\n".join(row[:38] for row in screen.splitlines()[2:])
    assert sorted(order, key=left.index) == order
    assert "600 points, 6 VP" in screen
    screen = orks("<left>")
    assert "[Special]" in screen and "Bad Moon Clan" not in screen
    assert "Scout Titan 225+" in " ".join(screen.split())


@pytest.mark.parametrize(
    ("text", "first"),
    [("gc", 1), ("goff", 0), ("clan", 1), ("bo ex", 0), ("gocl", 1), ("aeon", 2), ("ctan", 3)],
)
def test_a_search_takes_beginnings_initials_and_any_word(text, first):
    names = ["Goff Extra Boyz", "Goff Clan", "\u00c6onic Orb", "C'tan Shard"]
    assert matches(text, names)[0] == first
    assert matches(text + "q", names) == []


def test_a_card_goes_to_the_cursors_company_unless_only_another_may_take_it(orks):
    orks.add("warboss", "goff clan", "extra nobz", "bad moon clan", "extra nobz", "goff extra")
    assert orks.cards == [
        *("Goff Clan", "Warboss", "Extra Nobz 1", "Goff Extra Boyz 1"),
        *("Bad Moon Clan", "Extra Nobz 5"),
    ]
    assert orks.army.cards[2].break_point == 2


def test_joins_stay_right_through_copy_remove_move_undo_and_redo(orks):
    orks.add("goff clan", "extra nobz", "bad moon clan", "mad mob")
    start = ["Goff Clan", "Extra Nobz 1", "Bad Moon Clan", "Mad Mob 3"]
    steps = [
        ("<tab>gC", [*start[:2], "Goff Clan", "Extra Nobz 3", "Bad Moon Clan", "Mad Mob 5"]),
        ("gD", start),
        ("jc", ["Goff Clan", "Extra Nobz 1", "Extra Nobz 1", "Bad Moon Clan", "Mad Mob 4"]),
        ("J", [*start[:3], "Extra Nobz 3", "Mad Mob 3"]),
        ("kK", ["Bad Moon Clan", "Extra Nobz 1", "Mad Mob 1", "Goff Clan", "Extra Nobz 4"]),
        ("Gkd", ["Bad Moon Clan", "Extra Nobz 1", "Mad Mob 1", "Extra Nobz 1"]),
    ]
    for keys, cards in steps:
        orks(keys)
        assert orks.cards == cards
    for cards in [*(cards for _, cards in reversed(steps[:-1])), start]:
        orks("u")
        assert orks.cards == cards
    for _, cards in steps:
        orks("<ctrl+y>")
        assert orks.cards == cards
    assert "nothing to redo" in orks("U")


def test_a_card_can_be_given_another_company_or_none(orks):
    orks.add("goff clan", "bad moon clan", "mad mob")
    orks("<tab>ogoff<enter>")
    assert orks.cards == ["Goff Clan", "Mad Mob 1", "Bad Moon Clan"]
    orks("onone<enter>")
    assert orks.cards == ["Goff Clan", "Mad Mob 0", "Bad Moon Clan"]


def test_a_card_that_no_company_may_take_is_told_of(orks):
    orks.add("goff clan", "bad moon extra")
    assert "none here may take it" in " ".join(orks("<ctrl+t>").split())


def test_titan_weapons_show_their_numbers_and_can_be_changed(orks):
    screen = " ".join(orks.add("titan").split())
    assert "Blaster 50 4d 5+ (-1)" in screen and "Volcano 75 1d 3+ (-4), Penetrating +3" in screen
    assert "Arms, 1 of 2" in orks("<enter><left>")
    orks("vol<enter><enter>")
    assert orks.army.points == 275
    orks("<ctrl+e><enter>bla<enter>")
    assert [each.name for each in orks.army.cards[0].models[0].weapons] == ["Blaster", "Volcano"]
    orks("<ctrl+e><enter><escape><ctrl+z>")
    assert orks.army.points == 275


def test_a_card_whose_models_are_a_choice_cannot_be_left_with_none(orks):
    orks.add("mega")
    assert orks.army.size == 1
    assert "No more" in orks.add("hired")
    orks("no<enter>")
    assert [(each.name, each.count) for each in orks.army.cards[1].models] == [("Lobba", 1)]
    assert orks.army.points == 1430


def test_the_verdict_is_shown_with_what_was_and_was_not_checked(orks, monkeypatch):
    verdict = Verdict(
        (Fault("one Warboss is enough", 1),),
        (Slots("special", 2, 1), Slots("support", 0, 5)),
        ("unique cards",),
        ("allies: no book was to hand",),
    )
    monkeypatch.setattr(legality, "check", lambda army: verdict)
    screen = orks.add("goff clan", "warboss")
    for words in (
        "1 fault",
        "Special 2/1  Support 0/5",
        "one Warboss is",
        " 2!",
        "1 checked, 1 not",
    ):
        assert words in screen
    assert "Not checked - allies: no book was to hand Checked - unique cards" in " ".join(
        orks("<ctrl+t>").split()
    )
    orks("q<ctrl+s><enter>")
    assert len(orks.taken) == 1


def test_the_points_limit_is_shown_and_saved(orks):
    orks.add("goff clan")
    assert "2350 left" in orks("<ctrl+p><enter>")
    assert "not a number" in orks("<ctrl+p>x<enter>")
    assert "650/600 points" in (screen := orks("<backspace>600<enter>")) and "50 over" in screen
    orks("<ctrl+s><enter>")
    assert orks.saved("orks-650").limit == 600


def test_the_force_follows_the_cards_until_it_is_picked():
    desk = Desk()
    assert "Force: Standard" in desk.add("marines", "battle")
    assert "The force is now Fire" in desk.add("fire")
    assert [card.models[0].abilities for card in desk.army.cards] == [("never give up",)] * 2
    assert "Force: Standard" in desk("<ctrl+f>standard<enter>fire<enter>")
    assert not desk.army.rules and not any(card.models[0].abilities for card in desk.army.cards)


def test_allied_cards_keep_their_faction_their_force_and_their_own_company(orks):
    orks.add("goff clan")
    assert "Allies: Marines" in orks("<ctrl+a>mar<enter>")
    orks("fire<enter><ctrl+a><enter>mad mob<enter>")
    assert orks.cards == ["Goff Clan", "Mad Mob 1", "Fire Company"]
    ally = orks.army.cards[2]
    assert (ally.ally, ally.models[0].abilities) == ("marines", ("never give up",))


def click(desk, words, size=(80, 24)):
    rows = screen_of(desk.stack, *size).splitlines()
    y = next(y for y, row in enumerate(rows) if words in row)
    desk.stack.click(rows[y].index(words), y)
    return screen_of(desk.stack, *size)


def test_an_army_can_be_built_with_the_mouse(orks):
    for words in ("Goff Clan", "Goff Clan", "Special", "Scout Titan", *["Volcano"] * 3):
        click(orks, words)
    assert orks.army.points == 925
    assert "remove" in click(orks, "1 Goff Clan")
    click(orks, "copy")
    assert orks.cards == ["Goff Clan", "Scout Titan", "Goff Clan"]
    orks.stack.scroll(50, 3, -1)
    click(orks, "remove")
    assert orks.cards == ["Goff Clan", "Goff Clan"]


def test_every_action_is_in_the_list_of_keys(orks):
    orks.add("goff clan")
    assert "Copy its whole company" in orks("?")
    orks("C")
    assert orks.cards == ["Goff Clan"] * 2


@pytest.mark.parametrize("seed", range(3))
def test_random_keys_keep_the_screen_whole_and_the_army_readable(seed):
    chance, desk = random.Random(seed), Desk(look=ASCII)
    pool = [*"cCdDJKeoufaplg?", "down", "down", "up", "right", "ctrl+z", "ctrl+y", "ctrl+o"]
    pool += ["tab", "ctrl+u", "ctrl+u", "escape", "pagedown", *["enter"] * 8]
    for key in chance.choices(pool, k=300):
        if len(desk.stack.pages) < 2:
            shutil.rmtree(desk.venue.own_folder(), ignore_errors=True)
            desk = Desk(look=ASCII)
            desk.add("orks", "goff clan", "mad mob", "snakebite clan")
        width, height = chance.choice([(40, 12), (50, 20), (80, 24), (120, 40)])
        rows = screen_of(desk.stack, width, height).split("\n")
        assert len(rows) == height and {cell_len(row) for row in rows} == {width}
        assert "".join(rows).isascii()
        desk.stack.press(key)
        if chance.random() < 0.1 and desk.stack.pages:
            screen_of(desk.stack, width, height)
            desk.stack.click(chance.randrange(width), chance.randrange(1, height - 1))
        if chance.random() < 0.05 and len(desk.stack.pages) == 2:
            assert load.open_bytes(toml_writer.write(desk.army).encode(), "x") == desk.army


def test_a_capital_says_how_to_take_it_back_or_that_it_does_nothing(orks):
    orks.add("goff clan", "extra nobz")
    assert "Caps Lock? u takes it back" in " ".join(orks("<tab>gD").split())
    assert "Is Caps Lock on?" in orks("S")


def test_a_split_arrow_key_keeps_the_search(orks):
    before = orks("goff<down>")
    orks.stack.press("escape")
    orks.stack.take_back_escape()
    assert screen_of(orks.stack) == before
