"""Drafts are never lost, and saved armies can be changed."""

import getpass
import re

import msgspec
import pytest

from core.errors import Refused
from saves import files
from saves.armies.drafts import store
from saves.club.folder import Club, Register
from saves.club.member import Member
from tests.saves.armies.test_joining import GOFFS, MOONS, army_text
from tests.tui.screens.builder.support import Desk
from tui.screens.club.lobby import Lobby


@pytest.mark.parametrize("way_out", ["<escape>", "<ctrl+c>", ""])
def test_a_draft_is_on_disk_after_each_change(orks, way_out):
    orks.add("goff clan", "mad mob")
    army = orks("<ctrl+p><enter>") and orks.army
    orks(way_out)
    again = Desk()
    assert "Draft: Orks 650" in again() and again.venue.army_files() == []
    again("<enter>")
    assert again.army == army
    again("warboss<enter><ctrl+s><enter>")
    assert (again.saved("orks-900"), again.drafts) == (again.taken[0], [])


def test_two_builders_on_one_draft_each_keep_their_own(orks):
    orks.add("goff clan")
    Desk().add("", "warboss")
    orks.add("extra nobz")
    assert sorted(each.draft.points for each in orks.drafts) == [850, 900]


def test_a_draft_is_deleted_only_when_asked_twice(orks):
    orks("goff clan<enter><escape>")
    assert "same key again" in orks("<ctrl+d>")
    orks("<down><up><ctrl+d>")
    assert len(orks.drafts) == 1
    assert "Draft:" not in orks("<ctrl+d>") and orks.drafts == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:50],
        lambda data: b"\xff",
        lambda data: data.replace(b'"key":1', b'"key":1,"host":7'),
    ],
)
def test_a_damaged_draft_is_named_and_left(orks, spoil):
    orks.add("goff clan")
    path = orks.drafts[0].path
    path.write_bytes(spoil(path.read_bytes()))
    assert "damaged" in Desk()("<enter>") and path.exists()


def test_a_draft_that_cannot_be_written_says_so_until_it_can(orks, monkeypatch):
    def full(path, data):
        raise Refused("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(files, "replace_file", full)
        assert "NOT being kept: No space" in orks.add("goff clan")
        assert "not saved" in orks("<escape>")
    assert "NOT being kept" not in orks.add("warboss")
    assert orks.drafts[0].draft.points == 900


def test_a_draft_opens_without_its_catalogue(orks):
    orks.add("goff clan")
    (orks.venue.catalogue_folder() / "a.cat").unlink()
    desk = Desk()
    assert "catalogue is not" in desk("<enter>")
    desk("cs<enter>")
    assert desk.taken[0].points == 1300


@pytest.fixture
def mine(orks):
    """A saved army whose file has since been edited by hand."""
    orks("goff clan<enter>mad mob<enter>titan<enter><enter><enter><ctrl+s><ctrl+u>Mine<enter>")
    path = orks.venue.own_folder() / "mine.toml"
    text = (
        path.read_text()
        .replace("points = 650", "points = 700")
        .replace("Scout Titan", "Scout Titan (Bob)")
    )
    path.write_text("# My own note\n" + text.replace("count = 4", "count = 4\ncaf = 3", 1))
    return path


def test_a_changed_army_keeps_its_files_edits_and_by_default_the_old_army(mine):
    desk, before = Desk(), mine.read_bytes()
    desk("mine<ctrl+e>")
    assert (desk.army, desk.drafts) == (desk.saved("mine"), [])
    desk("warboss<enter><ctrl+s><enter><enter>")
    new = desk.saved("mine-new")
    assert new.cards[:3] == desk.saved("mine").cards and new.cards[0].models[0].caf == 3
    assert (new.points, mine.read_bytes(), desk.taken) == (700 + 225 + 250, before, [new])


def test_replacing_an_army_leaves_a_copy_of_its_old_file(mine):
    desk, before = Desk(), mine.read_bytes()
    desk("mine<ctrl+e>warboss<enter><ctrl+s>r")
    assert desk.saved("mine").points == 1175
    assert mine.with_name("mine.toml.bak").read_bytes() == before
    assert [label for label, _ in desk.venue.army_files()] == ["mine.toml"]


def test_replacing_it_again_keeps_the_first_copy(mine):
    versions = []
    for _ in range(2):
        versions.append(mine.read_bytes())
        Desk()("mine<ctrl+e>warboss<enter><ctrl+s>r")
    copies = [mine.with_name(name) for name in ("mine.toml.bak", "mine.toml-2.bak")]
    assert [each.read_bytes() for each in copies] == versions


def test_a_file_that_changed_meanwhile_is_not_replaced(mine):
    desk = Desk()
    desk("mine<ctrl+e>warboss<enter>")
    mine.write_text(edited := mine.read_text() + "# More\n")
    assert "has changed since" in desk("<ctrl+s>")
    desk("<enter>")
    assert mine.read_text() == edited and desk.saved("mine-new").points == 1175


def test_an_army_that_was_not_changed_is_not_written(mine):
    desk = Desk()
    desk("mine<ctrl+e>warboss<enter><ctrl+z><ctrl+s>")
    assert len(desk.taken) == 1 and mine.read_text().startswith("# My own note")
    assert (len(desk.venue.army_files()), desk.drafts) == (1, [])


def test_a_reopened_card_keeps_its_name_when_its_choices_change(mine):
    desk = Desk()
    assert "without edits" in desk("mine<ctrl+e><ctrl+e>")
    desk("vol<enter><enter>")
    assert (desk.cards[2], desk.army.cards[2].points) == ("Scout Titan (Bob)", 275)


def test_changing_a_reopened_armys_force_keeps_its_own_abilities():
    desk = Desk()
    desk("marines<enter>fire<enter><ctrl+s><enter>")
    path = desk.venue.own_folder() / "marines-900.toml"
    path.write_text(path.read_text().replace('"never give up",', '"never give up", "elite",'))
    desk = Desk()
    assert "Force: Fire" in desk("<ctrl+e>")
    desk("<ctrl+f>standard<enter>")
    assert desk.army.cards[0].models[0].abilities == ("elite",)


def test_an_earlier_builders_army_is_grouped_by_its_joins(tmp_path):
    cards = [
        "Mad Mob:support:joins = 3",
        GOFFS,
        MOONS,
        "Nobz:support:joins = 2",
        "Grots:support:joins = 0",
    ]
    (tmp_path / "old.toml").write_text(army_text("orks", *cards))
    desk = Desk()
    desk("old<ctrl+e>")
    assert desk.cards == ["Goff Clan", "Nobz 1", "Bad Moon Clan", "Mad Mob 3", "Grots 0"]
    desk("<tab>gCgD")
    assert desk.cards == ["Goff Clan", "Nobz 1", "Bad Moon Clan", "Mad Mob 3", "Grots 0"]


def test_an_earlier_builders_empty_gargant_is_mended_before_it_is_saved(tmp_path):
    text = 'faction = "orks"\n[[card]]\nname = "Mega Gargant"\nmodel = []\n'
    (tmp_path / "old.toml").write_text(text)
    desk = Desk()
    assert "Mega Gargant has no model" in desk("old<ctrl+e><ctrl+s>")
    desk("<ctrl+e><ctrl+s><enter>")
    assert desk.taken[0].size == 1


@pytest.fixture
def lobby(tmp_path):
    folder = tmp_path / "club"
    for name in ("armies", "games", "seats", "uploads"):
        (folder / name).mkdir(parents=True)
    register = Register(getpass.getuser(), {"ann": []})
    (folder / "club.json").write_bytes(msgspec.json.encode(register))
    return Lobby(Member(Club(folder), "ann"))


def test_a_members_drafts_are_bounded_and_are_named_by_the_program(lobby, monkeypatch):
    monkeypatch.setattr(store, "MOST_DRAFTS", 2)
    for _ in range(2):
        Desk(lobby)("marines<enter><ctrl+n><ctrl+u>../x<enter>scouts<enter>")
    desk = Desk(lobby)
    assert "you have 2 drafts" in desk("marines<enter>scouts<enter>")
    names = [each.name for each in lobby.own_folder().rglob("*") if each.is_file()]
    assert len(names) == 2 and all(re.fullmatch(r"[0-9a-f]{16}\.draft", name) for name in names)
    assert lobby.army_files() == []
    assert "file" not in desk("<ctrl+a>")
    desk("<escape><ctrl+s><enter>")
    assert len(lobby.army_files()) == 1
    desk = Desk(lobby)
    desk("yours<ctrl+e>scouts<enter><ctrl+s>r")
    assert desk.saved("army").points == 300 and len(lobby.army_files()) == 1
