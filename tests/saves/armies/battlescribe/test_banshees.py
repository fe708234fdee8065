"""The Banshees' mask is unnamed prose in its catalogue, and is known by that text's hash."""

import os
from pathlib import Path

import pytest

from saves.armies import load
from tests.bench.rules import cards_of
from tests.support import between, model


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
@pytest.mark.parametrize("name", ["Howling Banshees", "Howling Banshee Phoenix Lord"])
@pytest.mark.parametrize(("face", "status"), [(4, "destroyed"), (5, "standing")])
def test_infantry_that_banshees_charge_need_a_five_to_live(name, face, status):
    cards = cards_of(load.open_file(Path(os.environ["ENDPHASE_CATALOGUES"]) / "Eldar.cat"))
    banshee = next(each for card in cards for each in card.models if each.name == name)
    table = between([banshee], [model("Guardsman")], "close-combat")
    table.do(f"strike a1.1 b1 dice {face}")
    assert table["b1.1"] == (0, status)
