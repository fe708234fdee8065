"""A pasted list among the drafts, and in the builder."""

from msgspec.structs import replace

from tests.saves.armies.battlescribe_files import catalogue
from tests.tui.screens.builder.support import _KINDS, ORKS, Desk


def pasted(text):
    desk = Desk()
    desk.stack.paste(text)
    return desk


def test_a_list_and_its_answers_outlive_the_program():
    pasted("Waaagh\n\nMaybe: Warboss\nGoff Clan\nMad Mob\n")("<enter><enter><down><down>x")
    desk = Desk()
    assert "Draft: Waaagh" in desk() and "pasted, 4 lines" in desk()
    assert "900 points, 2 cards" in desk("<enter>")
    desk("s")
    assert [card.name for card in desk.taken[0].cards] == ["Warboss", "Goff Clan"]
    assert desk.drafts == []


def test_a_list_that_is_half_typed_is_gone_on_with():
    assert "The list is kept" in Desk()("paste<enter>Goff Clan<enter>Warb<escape>")
    desk = Desk()
    assert "900 points, 2 cards" in desk("<enter>oss<ctrl+d>")
    assert len(desk.drafts) == 1
    desk("<escape><ctrl+d><ctrl+d>")
    assert desk.drafts == []


def test_an_answer_that_the_catalogue_has_lost_is_named():
    desk = pasted("Goff Clan\nMaybe: Warboss\n")
    desk("<enter><enter>")
    fewer = [each for each in ORKS if each["name"] != "Warboss"]
    path = desk.venue.catalogue_folder() / "a.cat"
    path.write_bytes(catalogue(fewer, name="Orks", categoryEntries=_KINDS))
    assert "no longer have Warboss" in Desk()("<enter>")


def test_a_file_needs_no_draft_until_it_is_changed(tmp_path):
    (tmp_path / "waagh.txt").write_text("Goff Clan\nWarboss\n")
    desk = Desk()
    desk("waagh<enter><down>")
    assert desk.drafts == []
    desk("x")
    assert len(desk.drafts) == 1


def test_a_list_goes_through_the_builder_unchanged():
    desk = pasted("Mine\n\nMega Gargant\nGoff Clan\nGretchin Mob\nHired Guns: 2x Gun // green\n")
    desk("s")
    (army,) = desk.taken
    assert [card.size for card in army.cards] == [1, 4, 4, 2]
    desk = Desk()
    desk("mine<ctrl+e>")
    assert desk.army == army
    desk("<ctrl+p>3000<enter><ctrl+s>r")
    assert desk.saved("mine") == replace(army, limit=3000)


def test_a_cards_note_outlives_a_change_of_its_choices():
    pasted("Mine\n\nGoff Clan\nHired Guns (green)\n")("<down><down><enter><enter><enter>s")
    desk = Desk()
    desk("mine<ctrl+e><ctrl+e><enter>lobba<enter>")
    guns = desk.army.cards[1]
    assert "Lobba" in [each.name for each in guns.models] and guns.rules[-1].text == "green"


def test_the_preview_of_a_card_that_joins_says_what_it_adds():
    desk = Desk()
    screen = desk("orks<enter>gretchin")
    assert "adds 2 to its" in screen and "to break" not in screen
    assert "4 to break" in desk("<ctrl+u>goff clan")
