"""Prose that has been read, and rules whose weapon an army book names."""

import pytest

from core.army.model import PROSE, Card, Profile, Rule, Weapon
from core.notation.weapon_text import read_weapons
from core.rules.special.standing import rules_of
from saves.armies.battlescribe.cards import with_prose_read


def read(catalogue, profile):
    return with_prose_read(Card("Card", models=(profile,)), catalogue).models[0]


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
        ('Kustom Shoota: 2-10d 5+ (0) - "Misfire" hits self at -2 TSM', ("backfiring gun",)),
        ('Kustom Shoota: 2-10d 5+ (0) - "Misfire" hits self at -3 TSM', ()),
        ('Rokkits: 2-10BP (-1) - "Misfire" fails to fire', ("dud barrage",)),
    ],
)
def test_a_weapons_note_may_be_its_models_ability(line, abilities):
    profile = read("orks", Profile("Bommas", weapons=read_weapons(line)))
    standings = [*rules_of(profile), *rules_of(profile.weapons[0])]
    assert profile.abilities == abilities
    assert [each.applied for each in standings] == [bool(abilities)]
