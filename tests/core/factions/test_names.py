"""Names that are taken for a slip, since a faction that scores otherwise may have been meant."""

import pytest

from core.factions import NECRONS, TYRANIDS, mistaken_for


@pytest.mark.parametrize(
    ("text", "meant"),
    [("Tyrannids", TYRANIDS), ("Nekronz", NECRONS), ("Ork Hunters", None), ("Squats", None)],
)
def test_a_misspelt_faction(text, meant):
    assert mistaken_for(text) is meant
