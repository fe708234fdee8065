"""Pinning classes, and what is small beside a titan."""

import pytest

from core.rules import classes
from tests.support import model


@pytest.mark.parametrize(
    ("kind", "dwarfed"),
    [("infantry", True), ("vehicle", True), ("special", True), ("knight", False)],
)
def test_anything_smaller_than_a_knight_is_dwarfed_by_a_titan(kind, dwarfed):
    assert classes.is_dwarfed(model("Foe", type=kind), model("Titan", type="titan")) is dwarfed
