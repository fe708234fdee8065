"""The bundled armies are what the importer makes of the catalogues."""

import os

import pytest

from saves.armies import load
from saves.armies.doubts import doubts_of
from tests import bundled_armies


def test_each_has_a_list_to_be_made_from():
    assert tuple(bundled_armies.LISTS) == load.BUNDLED


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
@pytest.mark.parametrize("name", load.BUNDLED)
def test_they_agree_with_the_importer(name):
    army = bundled_armies.imported(name, os.environ["ENDPHASE_CATALOGUES"])
    assert not doubts_of(army)
    stale = "run 'python -m tests.bundled_armies FOLDER'"
    assert load.bundled(name) == bundled_armies.without_sentences(army), stale


def test_the_guards_big_guns_are_the_books():
    """[Militaris 25, 26]"""
    weapons = {
        weapon.name: weapon
        for card in load.bundled("imperial-guard").cards
        for model in card.models
        for weapon in model.weapons
    }
    assert weapons["Doomsday Cannon"].barrage_roll == "D6+3"
    assert weapons["Earthshaker Cannon"].dice == 2
