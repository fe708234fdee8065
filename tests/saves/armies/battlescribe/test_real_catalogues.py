"""The NetEpic Gold catalogues themselves, against the figures in their own rules."""

import os
from functools import cache
from pathlib import Path

import pytest

from core.army.model import Save
from core.rules.special.standing import rules_of
from saves.armies import load
from saves.armies.warnings import warnings_of

pytestmark = pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)


@cache
def whole(name):
    return load.open_file(Path(os.environ["ENDPHASE_CATALOGUES"], f"{name}.cat"))


@cache
def cards(name):
    return {card.name: card for card in whole(name).army().cards}


def model(catalogue, name):
    return next(m for card in cards(catalogue).values() for m in card.models if m.name == name)


@pytest.mark.parametrize(
    ("catalogue", "name", "ability"),
    [
        ("Eldar", "Phantom Titan", "holofields"),
        ("Eldar", "Dark Reapers", "quickdraw"),
        ("Eldar", "Death Jesters", "holosuit"),
        ("Eldar", "Avatar", "fear"),
        ("Eldar", "Dragon Knights", "wraithbone shield"),
        ("Adeptus Mechanicus", "Knight Errants", "combat penetrating 2"),
        ("Chaos", "Subjugator Titans", "combat penetrating 1"),
        ("Orks", "Bommas", "backfiring gun"),
        ("Orks", "Mekboy Destrukta Rokkits Speedsta", "variable save"),
        ("Dark Eldar", "Wyches", "dodge"),
        ("Chaos", "Bloodthirster", "daemonic"),
        ("Adepta Sororitas", "Sisters of Battle", "hatred of chaos"),
        ("Squats", "Warlord", "squat mastery"),
        ("Adeptus Astartes", "Warhound Titan", "hard to hit on charge"),
    ],
)
def test_abilities(catalogue, name, ability):
    assert ability in model(catalogue, name).abilities


def test_numbers():
    gargant = model("Orks", "Great Gargant")
    assert (gargant.power_fields, gargant.power_field_die) == (6, 6)
    assert model("Eldar", "Eldrad Ulthran").psychic_save == 2
    assert model("Dark Eldar", "Wyches").save is None
    assert model("Slann", "Frogs").save == Save(2)
    assert "squat mastery" not in model("Squats", "Shortbeards").abilities


def test_ways_to_pay():
    warlords = cards("Titan Legions")["Warlord Titan Battlegroup"]
    assert (warlords.pays, [each.own_vp for each in warlords.models]) == ("each", [5, 5, 5])
    boss = cards("Orks")["Ghazghkull Thraka"]
    assert (boss.pays, boss.vp, boss.models[0].leader) == ("leader", 4, True)
    assert not any("score" in each.moments for each in (*rules_of(warlords), *rules_of(boss)))


def test_a_goff_clan_with_three_extra_boyz_breaks_at_18_for_10():
    book = whole("Orks")
    places = {name: place for place, (name, _) in enumerate(book.cards)}
    picked = [
        book.card(places[name], [None] * 9) for name in ["Goff Clan", *["Goff Extra Boyz"] * 3]
    ]
    army = book.army_of("Goffs", picked, book.forces[0])
    assert [card.joins for card in army.cards] == [None, 1, 1, 1]
    assert sum(card.break_point for card in army.cards) == 18
    assert sum(card.vp for card in army.cards) == 10


def test_a_whole_catalogue_joins_nothing_and_says_so_once():
    army = whole("Orks").army()
    assert not any(card.joins for card in army.cards)
    assert len([each for each in warnings_of(army) if "join" in each.message]) == 1


def test_each_deathstrike_launcher_has_its_missile():
    book = whole("Imperial Guard")
    battery = book.card([name for name, _ in book.cards].index("Deathstrike Battery"), [0, 0, 0])
    (launchers,) = battery.models
    assert launchers.count == 3
    assert [(each.barrage, each.ammunition) for each in launchers.weapons] == [(8, 1)]


@pytest.mark.parametrize(
    ("catalogue", "name", "weapon", "fields"),
    [
        ("Necrons", "Cryptek", "Seismic Crucible", {"ignores_cover": True}),
        ("Tau", "Moray Assault Ship", "Tracer Missiles", {"penetrating": 1}),
        ("Tau", "Manta Missile Destroyer", "Railcannons (mode 2)", {"penetrating": 0}),
        ("Necrons", "Abattoir", "Harvesters", {"dice": 18, "ignores_cover": True}),
    ],
)
def test_weapons(catalogue, name, weapon, fields):
    (found,) = (each for each in model(catalogue, name).weapons if each.name == weapon)
    assert {key: getattr(found, key) for key in fields} == fields


def test_weapons_that_the_catalogues_give_twice_or_amiss():
    assert len(model("Slann", "Dragonking Assault Titan").weapons) == 6
    komodo = model("Slann", "Komodo Titan").weapons
    assert (len(komodo), komodo[0].tsm) == (6, -2)
    (rokkits,) = model("Orks", "Mekboy Destrukta Rokkits Speedsta").weapons
    assert (rokkits.barrage_roll, rokkits.dice_roll, rokkits.tsm) == ("2-10", "", -2)


def test_a_titans_weapons_keep_the_places_that_they_were_picked_for():
    book = whole("Titan Legions")
    place = [name for name, _ in book.cards].index("Reaver Titan")

    def gatling(choice):
        names = [name for name, _ in choice.options]
        return names.index("Gatling Blaster") if "Gatling Blaster" in names else None

    (reaver,) = book.card(place, [], gatling).models
    assert [each.mount for each in reaver.weapons] == ["any carapace", "any arm", "any arm"]
