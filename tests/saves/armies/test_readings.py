"""Prose that has been read, and rules whose weapon an army book names."""

import os
from pathlib import Path

import pytest

from core.army.model import PROSE, Card, Profile, Rule, Weapon
from core.notation.weapon_text import read_weapons
from core.rules.special.standing import rules_of
from saves.armies import load
from saves.armies.battlescribe import readings
from saves.armies.battlescribe.prose_names import NAMES
from tests.bench.rules import cards_of


def read(catalogue, profile):
    return readings.read(Card("Card", models=(profile,)), catalogue).models[0]


def basilisk(text):
    return Profile("Basilisks", weapons=(Weapon("Gun", barrage=2),), rules=(Rule(PROSE, text),))


def test_prose_is_applied_only_as_it_was_read():
    profile = read("imperial guard", basilisk("Fires Twice."))
    assert (profile.weapons[0].dice, rules_of(profile)[0].applied) == (2, True)
    assert read("imperial guard", basilisk("Fires 3 times.")) == basilisk("Fires 3 times.")
    assert read("orks", basilisk("Fires Twice.")) == basilisk("Fires Twice.")


def test_ignores_cover_finds_the_weapon_that_the_book_stars():
    weapons = (Weapon("Multi-Melta", hit=3), Weapon("Flamer", hit=4))
    profile = Profile("Justifiers", weapons=weapons, rules=(Rule("Ignores Cover"),))
    found = read("sisters of battle", profile).weapons
    assert [weapon.ignores_cover for weapon in found] == [False, True]


@pytest.mark.parametrize(
    ("line", "abilities"),
    [
        ('Shoota: 2-10d 5+ (0) - "Misfire" hits self at -2 TSM', ("backfiring gun",)),
        ('Shoota: 2-10d 5+ (0) - "Misfire" hits self at -3 TSM', ()),
        ('Rokkits: 2-10BP (-1) - "Misfire" fails to fire', ("dud barrage",)),
        ("Lance: 1d 3+ (-3) - 2 shots on First Fire", ("doubles on first fire",)),
        ("Lance: 3d 3+ (-3) - 2 shots on First Fire", ()),
    ],
)
def test_a_weapons_note_may_be_its_models_ability(line, abilities):
    profile = read("orks", Profile("Any", weapons=read_weapons(line)))
    standings = [*rules_of(profile), *rules_of(profile.weapons[0])]
    assert profile.abilities == abilities
    assert [each.applied for each in standings] == [bool(abilities)]


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
def test_every_name_finds_its_prose():
    for path in Path(os.environ["ENDPHASE_CATALOGUES"]).glob("*.cat"):
        catalogue = load.open_file(path)
        models = [model for card in cards_of(catalogue) for model in card.models]
        found = {(model.name, rule.name) for model in models for rule in model.rules}
        wanted = NAMES.get(catalogue.name.casefold(), {})
        assert {(profile, name) for profile, (_, name) in wanted.items()} <= found
