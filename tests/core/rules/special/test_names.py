"""The names of abilities, and what other rules' names amount to."""

import pytest

from core.army import abilities
from core.army.model import Profile
from core.errors import Refused
from core.notation.fields import read_abilities, with_field
from core.rules.special.names import canonical, mistaken_for


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("All Around Armor", "all-around armour"),
        ("Point Defense (4)", "point defence 4"),
        ("PD(1)", "point defence 1"),
        ("Transport (2)", "transport 2"),
        ("holo-fields", "holofields"),
        ("OTV", "open-top"),
        ("Open-Top Vehicle (OTV)", "open-top"),
        ("Hive Mind Points : 10", "hive mind points 10"),
        ("Knight Shield 3+", "knight shield 3"),
        ("Flier", "flyer"),
        ("transport", None),
        ("fear 2", None),
        ("Command Points : 2", None),
    ],
)
def test_spellings(written, name):
    assert canonical(written) == name


@pytest.mark.parametrize(
    ("written", "meant"),
    [("quikdraw", "quickdraw"), ("transport", "transport N"), ("stealth", None), ("sniper", None)],
)
def test_only_a_near_miss_is_taken_for_a_slip(written, meant):
    assert mistaken_for(written) == meant


def test_an_unknown_name_is_kept_with_what_it_amounts_to():
    assert read_abilities("Robotic; Moon Howl") == ("fearless", "moon howl", "robotic")


def test_one_ability_cannot_have_two_numbers():
    with pytest.raises(Refused, match="'transport' is there twice"):
        read_abilities("transport 2, transport 3")


def test_a_second_type_that_flies_is_an_ability():
    profile = with_field(Profile("Gunship", abilities=("transport 6",)), "type", "Vehicle, Flyer")
    assert (profile.type, profile.abilities) == ("vehicle", ("flyer", "transport 6"))
    assert abilities.number_of(profile, "transport") == 6
    assert abilities.has(Profile("Jet", type="flyer"), "flyer")


@pytest.mark.parametrize(("text", "read"), [("D6 +6", (6, 6)), ("d3", (0, 3)), ("2", (2, 0))])
def test_power_fields_may_be_a_roll(text, read):
    profile = with_field(Profile("Gargant", power_field_die=4), "power_fields", text)
    assert (profile.power_fields, profile.power_field_die) == read
