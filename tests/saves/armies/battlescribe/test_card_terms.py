"""Cards and models whose catalogue entries leave out what the army books say."""

import pytest

from core.army.model import Card, Rule
from core.rules.special import abilities
from core.rules.special.standing import rules_of
from saves.armies import load
from saves.armies.battlescribe.cards import with_prose_read
from saves.armies.battlescribe.catalogue import Force
from saves.armies.toml import toml_reader, toml_writer
from tests.saves.armies import battlescribe_files as files
from tests.support import between, card, model


def entry(name, kind="Infantry", *rules, count=1, **more):
    profiles = [files.unit(name, kind, **more)]
    return {"name": name, "number": count, "profiles": profiles, "rules": files.rules(*rules)}


def read(*models, break_point=0):
    top = {"name": "Card", "costs": files.costs(100, 5, break_point), "selections": list(models)}
    return load.open_bytes(files.as_json(files.roster(top)), "Test").cards[0]


RHINO = entry("Command Rhino", "Vehicle", "Transport (2)")


@pytest.mark.parametrize(
    ("leader", "escort"),
    [
        (entry("Colossus", "Praetorian"), entry("Forward Observer in Gyrocopter", "Flyer")),
        (entry("Hellworm Engine", "Superheavy", "Transport (2)"), entry("Fuel Car", "Vehicle")),
        (entry("Land Train", "Superheavy"), entry("Land Train Bomb Battlecar", "Vehicle")),
        (entry("RCV", "Superheavy"), entry("Robots", "Walker", count=10)),
        (entry("Painboy"), entry("Grot Attendants", count=2)),
        (entry("Weirdboy"), entry("Minderz", count=2)),
        (entry("Major"), entry("Tactical Squads", count=5)),
        (entry("Shas'o Battlesuit", "Walker"), entry("Shas'vre Battlesuits", "Walker", count=3)),
        (entry("Forward Observer"), RHINO),
        (entry("A name of my own"), RHINO),
    ],
)
def test_a_leader_pays_when_it_dies_and_its_escort_pays_nothing(leader, escort):
    table = between([read(escort, leader)] * 2, [model("Foe")])
    for number in range(1, escort["number"] + 1):
        table.do(f"wound a1.{number} slay")
    assert table.score == (0, 0)
    table.do(f"wound a2.{escort['number'] + 1} slay")
    assert table.score == (0, 5)


def test_a_card_with_a_break_point_or_no_one_leader_pays_as_before():
    assert read(entry("Painboy"), RHINO, break_point=2).pays == "broken"
    assert read(entry("Devastators", count=8), RHINO).pays == "broken"
    confessor = read(entry("Confessor"), RHINO)
    assert (confessor.pays, confessor.break_point) == ("broken", 1)


def test_a_flyer_with_the_skimmer_rule_is_a_skimmer():
    ability = abilities.of(read(entry("Steel Hawk", "Flyer", "Skimmer")).models[0])
    assert (ability.skims, ability.airborne) == (True, False)
    assert abilities.of(read(entry("Bomber", "Flyer")).models[0]).airborne


def test_a_mistyped_bracket_does_not_lose_the_tsm():
    baron = read(entry("Baron", weapons="Lance : 15cm, 1d 3+ _-3)")).models[0]
    assert (baron.weapons[0].tsm, baron.weapons[0].notes) == (-3, "")


def named(name, rule, count=1):
    return model(name, count, rules=(Rule(rule),))


def test_long_fangs_break_without_their_rhinos():
    fangs = named("Fang", "Transports Do Not Count", 4)
    pack = with_prose_read(card(model("Rhino", 2, "transport 2"), fangs, break_point=4), "")
    table = between([pack], [model("Foe")])
    table.do("wound rhino times 2", "wound fang times 3")
    assert table.score == (0, 0)
    table.do("wound fang")
    assert table.score == (0, 1)


def test_drones_are_lost_with_their_controller_and_return_with_it():
    team = card(model("Drone", 2), named("Controller", "Controls Its Card"), vp=2, break_point=4)
    table = between([with_prose_read(team, "tau")], [model("Foe")])
    table.do("wound a1.3")
    assert (table.score, table.game.sides[0].lost) == ((0, 2), 3)
    table.do("revive a1.3")
    assert (table.score, table.game.sides[0].lost) == ((0, 0), 0)


def test_abilities_are_listed_as_their_file_spells_them():
    text = '[[card]]\nname = "C"\n[[card.model]]\nname = "M"\nabilities = ["Foo Bar", "Quickdraw"]'
    army = toml_reader.read(text, "Test")
    profile = army.cards[0].models[0]
    assert profile.abilities == ("foo bar", "quickdraw")
    assert [(each.name, each.applied) for each in rules_of(profile)] == [
        ("Foo Bar", False),
        ("Quickdraw", True),
    ]
    assert toml_reader.read(toml_writer.write(army), "Test") == army


def test_joined_razorbacks_warn_that_the_rhinos_stay():
    army = load.open_bytes(
        b"""
        [[card]]
        name = "Company"
        model = [{name = "Marine"}, {name = "Rhino", type = "vehicle", abilities = ["transport 2"]}]
        [[card]]
        name = "Razorbacks"
        rules = ["Replaces Rhinos (Razorbacks)"]
        model = [{name = "Razorback", type = "vehicle"}]
        """,
        "Test",
    )
    assert (army.cards[1].joins, rules_of(army.cards[1])[0].applied) == (1, True)
    assert [each.name for each in army.cards[0].models] == ["Marine"]


def test_the_main_force_has_the_most_points_and_is_no_ally():
    catalogue = load.open_bytes(files.zipped(cat=files.catalogue(), gst=files.SYSTEM), "Test")
    standard, other, ally = catalogue.forces[0], Force("Wild", ()), Force("Mime - Ally only", ())

    def main(*bought):
        return catalogue.main_force((Card("C", points), force) for points, force in bought)

    assert main((100, standard), (900, ally)) == standard
    assert main((100, other), (900, standard)) == standard
    assert main((500, other), (400, standard), (500, other)) == other
    assert (main((100, ally)), main()) == (ally, standard)
