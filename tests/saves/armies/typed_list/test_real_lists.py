"""Typed lists against the NetEpic Gold catalogues themselves."""

import os
from functools import cache
from pathlib import Path

import pytest

from saves.armies import load
from saves.armies.typed_list import reading

pytestmark = pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)


@cache
def library():
    return load.library(Path(os.environ["ENDPHASE_CATALOGUES"]))


@pytest.mark.parametrize(
    ("company", "line", "meant"),
    [
        ("Dominatrix", "Boivore Brood 200", "Biovore Brood"),
        ("Dominatrix", "Devourer Swarm 100", None),
        ("Terminator Company", "Support: Bike Squadron 150", "Marine Bike Squad"),
        ("Terminator Company", "Landspeeder Squadron 300", "Land Speeder Squad"),
        ("Rocket Company", "2) Tactical Company 600", "Tactical Infantry Company"),
        ("Rocket Company", "Special: Adeptus Mechanicus 100", "Adeptus Mechanicus Team"),
        ("Rocket Company", "Scorpion AA Battery 150", None),
        ("Seraphim Company", "Predator Squadron 250", None),
        ("Black Legion Century", "Chaod Dreadnaught Squad", "Chaos Dreadnought Squadron"),
        ("Grand Battery", "Overloard Armored Airship", "Overlord Armoured Airship"),
        ("Goff Clan", "Madmob Free", "Mad Mob"),
        ("Manta Cadre", "Support: Kroot Tracker Squad 200", None),
        ("Manta Cadre", "Kroot Hunter Horde 150", "Kroot Hunter Horde (Support Card)"),
        ("Manta Cadre", "Hunter Cadre - Talisera Ritual", "Hunter Cadre - Ta'lissera Ritual"),
    ],
)
def test_a_near_name_is_taken_and_a_far_one_is_not(company, line, meant):
    row = reading.read([company, line], library()).rows[1]
    assert [card.name for card in row.cards] == ([meant] if meant else [])
    assert row.cards or row.candidates


def test_a_warhound_squadron_has_two_titans_however_they_are_listed():
    titan = [". Warhound Titans", ". . Warhound Titan: Inferno Gun [50pts], Chain Fist [25pts]"]
    lines = ["++ Dark Angels (Space Marines) ++", "Warhound Titan Squadron [400pts]", *titan * 2]
    found = reading.read(lines, library())
    assert (found.rows[1].cards[0].size, found.points, found.force.name) == (2, 400, "Dark Angels")


@pytest.mark.parametrize(
    ("line", "fittings", "ability"),
    [
        ("Reaver Titan with 2x Chain Fist", ["Chain Fist"] * 2, "chain fist"),
        ("Warlord Titan with Fire Control Center", ["Fire Control Center"], "fire control center"),
        ("Hierophant with 2x Ripper Tentacles", ["Ripper Tentacles"] * 2, "ripper tentacles"),
    ],
)
def test_a_weapon_with_no_numbers_is_a_fitting(line, fittings, ability):
    (titan,) = reading.read([line], library()).rows[0].cards[0].models
    assert [each.name for each in titan.fittings] == fittings
    assert ability in titan.abilities


def test_point_defence_among_the_weapons_is_listed_once():
    (card,) = reading.read(["Ironbreaker Hellbore Company"], library()).rows[0].cards
    hellbore = next(each for each in card.models if each.name == "Hellbore")
    assert "point defence 8" in hellbore.abilities and not hellbore.notes


def test_razorbacks_replace_the_rhinos_of_the_card_above_them():
    text = b"Faction: Space Marines\nTactical Company\nTactical Detachment\nRazorback Squadron"
    army = load.open_bytes(text, "x", catalogues=Path(os.environ["ENDPHASE_CATALOGUES"]))
    assert [card.joins for card in army.cards] == [None, None, 2]
