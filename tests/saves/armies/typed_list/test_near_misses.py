"""A name that may have meant another card is confirmed before play, and a limit is kept."""

import pytest

from saves import files
from saves.armies import load
from saves.armies.toml import toml_writer
from saves.armies.typed_list.names import NEAR, likeness
from saves.armies.warnings import near_misses
from tests.saves.armies.typed_list.shelf import install
from tests.saves.armies.typed_list.test_reading import names, said
from tests.support import run


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = install(tmp_path_factory.mktemp("catalogues"))
    return lambda text: load.open_bytes(text.encode(), "x", catalogues=folder)


@pytest.mark.parametrize(
    ("line", "is_one"),
    [
        ("Banebalde", True),
        ("Speeder Squad", True),
        ("Reaver Titan with Volcano Canon, Chain Fist", True),
        ("Rhinos", False),
        ("Landspeeder Squadron", False),
        ("Magnus the Red", False),
    ],
)
def test_a_near_miss_is_told_from_a_shortened_name(read, line, is_one):
    army = read(f"Tactical Company\n{line}")
    assert (len(army.cards), len(near_misses(army))) == (2, is_one)
    assert near_misses(read(toml_writer.write(army))) == near_misses(army)


@pytest.mark.parametrize(("line", "asked"), [("Chaplin", 1), ("Chaplin Boss", 0)])
def test_a_name_that_another_catalogue_has_is_no_slip_for_one_at_home(read, line, asked):
    army = read(f"Tactical Company\n{line}")
    assert (army.cards[1].name, army.cards[1].ally) == ("Chaplin Boss", "orks")
    assert len(near_misses(army)) == asked


@pytest.mark.parametrize(
    ("typed", "known"), [("XV9", "XV-8"), ("XV-89", "XV-88"), ("XV89", "XV88")]
)
def test_the_digits_of_a_name_must_match(typed, known):
    assert likeness(f"{typed} Team", f"{known} Team") < NEAR


@pytest.mark.parametrize("line", ["XV89 Team", "XV-8 Team"])
def test_a_card_with_other_digits_is_not_bought(read, line):
    assert names(read(f"Chaplain\nXV88 Team\n{line}")) == ["Chaplain", "XV-88 Team"]


def test_no_game_is_made_with_a_near_miss_until_it_is_accepted(tmp_path):
    install(files.catalogue_folder())
    (mine := tmp_path / "mine.txt").write_text("Tactical Company\nBanebalde\n")
    command = ("new", "orks", "orks", "--ally", "b", mine, "--save", tmp_path / "game", "--no-play")
    refused = run(*command)
    assert refused.exit_code == 1 and not (tmp_path / "game").exists()
    assert "line 2: 'Banebalde' is taken as Baneblade" in refused.stderr
    assert "--accept-near-misses" in refused.stderr
    assert run(*command, "--accept-near-misses").exit_code == 0 and (tmp_path / "game").exists()


@pytest.mark.parametrize(
    ("title", "limit"),
    [
        ("Fifth Host - 1000 pts", 1000),
        ("Title: Fifth Host, 1000 points", 1000),
        ("Space Marines 750 pts", 750),
        ("# Patrol (500 pts)", 500),
        ("Patrol - 500 pts", 500),
        ("Patrol (500 points)\n", 500),
        ("Rhino Host - 700 pts\nFaction: Space Marines", 700),
    ],
)
def test_a_list_over_the_limit_in_its_title_says_so(read, title, limit):
    army = read(f"{title}\nTactical Company\nGreat Company")
    assert said(army).endswith(f"come to 1550 points, which is over its limit of {limit}")
