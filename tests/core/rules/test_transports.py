"""Room in a transport, and the roll to leave a wrecked one: pages 18 and 28."""

import pytest

from core.army.model import Save
from core.rules.modifiers import NEVER
from core.rules.transports import has_room, is_transport, to_bail_out
from tests.support import model


def vehicle(*abilities):
    return model("Carrier", 1, *abilities, type="vehicle")


def test_one_place_makes_a_transport():
    assert is_transport(vehicle("transport 1"))
    assert not is_transport(vehicle())


@pytest.mark.parametrize(
    ("carrier", "kind", "fits"),
    [
        (vehicle(), "infantry", False),
        (vehicle(), "light artillery", False),
        (vehicle("transport 2"), "vehicle", False),
        (vehicle("transport 2"), "cavalry", False),
        (vehicle("company transport"), "vehicle", True),
        (vehicle("company transport"), "knight", False),
    ],
)
def test_what_an_empty_carrier_takes(carrier, kind, fits):
    assert has_room(carrier, [], model("Stand", type=kind)) is fits


@pytest.mark.parametrize(
    ("stand", "tsm", "need"),
    [
        (model("Marine"), -4, NEVER),
        (model("Terminator", save=Save(fixed=6)), -4, 6),
        (model("Towed gun", type="light artillery"), -1, 5),
        (model("Tank", type="vehicle", save=Save(2)), 0, NEVER),
    ],
)
def test_the_roll_to_bail_out(stand, tsm, need):
    assert to_bail_out(stand, tsm).number == need


def test_the_roll_to_bail_out_shows_its_sum():
    assert to_bail_out(model("Marine"), -1).why == "4+, TSM -1"
    assert to_bail_out(model("Marine"), 0).why == ""
