"""Rules, abilities and ways to pay, from rosters and catalogues of our own making."""

import pytest

from core.army.model import HouseRule, Rule, Save
from core.errors import Refused
from saves.armies import load
from saves.armies.toml import toml_writer
from saves.armies.warnings import mend, warnings_of
from tests.saves.armies.battlescribe.test_rosters_and_catalogues import model
from tests.saves.armies.battlescribe_files import (
    SYSTEM,
    as_json,
    between,
    catalogue,
    costs,
    profile,
    roster,
    rules,
    unit,
    zipped,
)

MODEL = '[[card]]\nname = "Brood"\n[[card.model]]\nname = "Gaunt"\n'
TWO_GUNS = "Rail Gun : 75cm, 1d 4+ (-3)\nHeavy Flamer : 25cm, 1d 4+ (0)"


def read(data):
    return load.open_bytes(data.encode() if isinstance(data, str) else data, "file")


def army_of(*cards, **force):
    army = read(as_json(roster(*cards, **force)))
    assert read(toml_writer.write(army)) == army
    return army


def one(*its_rules, **values):
    return army_of({"selections": [model("Model", 1, *its_rules, **values)]}).cards[0].models[0]


def card(name, vp, break_point, *selections, named=()):
    fields = {"costs": costs(100, vp, break_point), "rules": rules(*named)}
    return {"name": name, "selections": list(selections)} | fields


def test_every_holder_keeps_its_rules_and_the_file_has_each_text_once():
    def rule(name):
        return [{"name": name, "description": f"The text\nof {name}."}]

    gun = profile("Gun", "Titan Weapons", {"Range": "50cm", "Shooting Profile": "1d 4+ (0)"})
    tank = model("Tank", 2) | {"rules": rule("Own")}
    tank["selections"] = [{"name": "Gun", "number": 2, "profiles": [gun], "rules": rule("Gun's")}]
    squad = {"name": "Squad", "number": 2, "rules": rule("Squad's"), "selections": [tank]}
    army = army_of({"rules": rule("Card's"), "selections": [squad]}, rules=rule("Force's"))
    first = army.cards[0].models[0]
    holders = (army, army.cards[0], first, first.weapons[0])
    names = [[rule.name for rule in holder.rules] for holder in holders]
    assert names == [["Force's"], ["Card's"], ["Own", "Squad's"], ["Gun's"]]
    assert (first.rules[0].text, first.weapons[0].range) == ("The text of Own.", "50cm")
    assert toml_writer.write(army).count("The text of Own.") == 1


def test_prose_gives_a_number_only_where_it_is_the_models_own():
    seer = one(special="Friends within 15cm gain a 4+ Psychic Save. He has a Psychic Save of 2+.")
    assert seer.psychic_save == 2
    assert seer.rules[-1] == Rule("Special Rules", "Friends within 15cm gain a 4+ Psychic Save.")
    assert one(special="Friends within 15cm gain a 4+ Psychic Save.").psychic_save is None


def test_prose_gives_a_rule_to_the_weapon_that_it_names():
    special = "Rail Gun - Penetrating +1, Anti Aircraft\nFlamer ignores cover."
    tank = one("Penetrating (+1)", "Anti-Aircraft", weapons=TWO_GUNS, special=special)
    flags = [(gun.penetrating, gun.anti_aircraft, gun.ignores_cover) for gun in tank.weapons]
    assert (flags, tank.abilities, tank.unread) == ([(1, True, False), (0, False, True)], (), ())


@pytest.mark.parametrize(
    ("named", "values", "abilities", "save"),
    [
        ("Robotic", {}, ("fearless",), None),
        ("Point Defence (X)", {"weapons": "Point Defence (3)"}, ("point defence 3",), None),
        ("Dodge", {"save": "5+ Fixed (CC Only)"}, ("dodge",), None),
        ("Imperial Knight Ion Shields", {"save": "3+"}, ("knight shield 3",), Save(3)),
        ("Warp Displacement Fields", {"save": "2+, 4+ Fixed"}, ("displacement field",), Save(2)),
        ("Anti-Aircraft", {"weapons": TWO_GUNS}, ("anti-aircraft",), None),
        (
            "Hard To Hit",
            {"special": "Hard To Hit when on Charge orders"},
            ("hard to hit on charge",),
            None,
        ),
    ],
)
def test_a_rule_gives_its_ability_and_no_save_is_there_twice(named, values, abilities, save):
    found = one(named, **values)
    assert (found.abilities, found.save) == (abilities, save)


def test_an_allys_force_keeps_its_faction_and_its_rules_to_itself():
    stands = [model("Sister"), model("Inquisitor"), model("Tank", kind="Vehicle")]
    ally = {
        "name": "Sisters of Battle",
        "catalogueName": "Sisters",
        "selections": [card("B", 1, 1, *stands)],
    }
    ally["selections"] *= 2
    army = army_of(card("A", 1, 1, model("A")) | {"costs": costs(300, 3, 1)}, forces=[ally])
    own, _, allied = army.cards
    assert (own.ally, own.models[0].abilities, army.rules) == ("", (), ())
    assert (allied.ally, allied.rules) == ("sisters", (Rule("Hatred of Chaos"),))
    assert [each.abilities for each in allied.models] == [("hatred of chaos",), (), ()]


def chapters():
    squad = {"name": "Squad", "constraints": between(1, 1), "profiles": [unit("Squad")]}
    cards = [
        {"name": "Plain", "selectionEntries": [squad]},
        {"name": "Fiery", "selectionEntries": [squad], "categoryLinks": [{"targetId": "fire"}]},
    ]
    forces = [{"name": "Standard"}, {"name": "Fire", "rules": rules("Salamanders - Never Give Up")}]
    return catalogue(cards, forceEntries=forces, categoryEntries=[{"id": "fire", "name": "Fire"}])


def test_one_chapters_rule_is_not_anothers():
    plain, fiery = read(zipped(a=chapters(), b=SYSTEM)).army().cards
    assert (plain.models[0].abilities, fiery.models[0].abilities) == ((), ("never give up",))


@pytest.mark.parametrize("named", [["Titan Battlegroup VP Awards"], []])
def test_each_titan_pays_for_its_hull_and_its_own_weapons(named):
    bare = model("Titan", kind="Titan")
    armed = bare | {"selections": [{"name": "Claw", "costs": costs(75, 0.75)}]}
    (group,) = army_of(card("Group", 15, 0, bare, bare, armed, named=named)).cards
    assert group.pays == "each"
    assert [(each.count, each.own_vp) for each in group.models] == [(2, 5), (1, 5.75)]


def test_a_praetorian_pays_apart_and_is_not_counted_twice():
    hull = model("Leviathan", kind="Praetorian") | {"costs": costs(0, 4)}
    named = ["VP for Company Card Praetorians"]
    (company,) = army_of(card("Company", 8, 5, model("Warrior", 9), hull, named=named)).cards
    assert (company.vp, [each.own_vp for each in company.models]) == (8, [None, 4])


def test_a_commissar_pays_apart_and_his_transport_counts_for_nothing():
    staff = {"name": "Commissar", "selections": [model("Commissar"), model("Rhino")]}
    named = ["Company Commissar - VP"]
    (company,) = army_of(card("Company", 6, 5, model("Squad", 9), staff, named=named)).cards
    assert (company.vp, [each.own_vp for each in company.models]) == (6, [None, 1, 0])


def test_a_leader_is_found_under_a_name_of_the_players_own():
    stands = (model("Nob", 5), model("Big Lad", 1, "Command"))
    (boss,) = army_of(card("Boss", 4, 0, *stands, named=["Ghazghkull Thraka - Break Point"])).cards
    assert (boss.pays, [each.leader for each in boss.models]) == ("leader", [False, True])


def test_a_barrage_pays_when_used_and_needs_no_models():
    army = army_of(card("Barrage", 0, 0, named=["VP Cost : 2"]))
    assert (army.cards[0].pays, army.cards[0].vp, warnings_of(army)) == ("used", 2, [])


def test_toml_has_house_rules_and_two_rules_of_one_name():
    army = read(
        MODEL + 'rules = ["Hide", "Hide #2"]\nown_vp = 0\npower_fields = "D6+6"\n'
        '[[card.model.modifier]]\nname = "Aim"\nroll = "To-Hit"\nchange = "+1"\n'
        'when = "First Fire"\n[rule_text]\nHide = "Thick."\n"Hide #2" = "Thin."\n'
    )
    (gaunt,) = army.cards[0].models
    assert gaunt.house_rules == (HouseRule("Aim", "to hit", 1, "first-fire"),)
    assert (gaunt.rules, gaunt.own_vp) == ((Rule("Hide", "Thick."), Rule("Hide", "Thin.")), 0)
    assert read(toml_writer.write(army)) == army


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[card.model.modifier]]\nname = "A"', "modifier 1 .*needs a name, a roll and a change"),
        ('[[card.model.modifier]]\nname = "A"\nroll = "hits"\nchange = 1', "unknown roll 'hits'"),
        ('rules = "Hide"', "rules must be a list"),
        ('leader = "Bob"', "leader: 'Bob' is not yes or no"),
        ('pays = "each"', "belongs to a card"),
        (f"rules = {['A'] * 2000}", "too many rules in one place"),
    ],
    ids=range(6),
)
def test_a_wrong_key_names_its_cause(text, message):
    with pytest.raises(Refused, match=message):
        read(MODEL + text)


def test_a_slip_for_an_ability_is_kept_and_can_be_mended():
    army = read(MODEL + 'abilities = ["quikdraw", "Moon Howl"]')
    (warning,) = warnings_of(army)
    assert "did you mean 'quickdraw'" in warning.message
    mended = mend(army, warning, "quickdraw").cards[0].models[0]
    assert mended.abilities == ("moon howl", "quickdraw")


def test_a_sheet_has_the_new_columns():
    army = read(
        "card,kind,pays,ally,vp,model,move,own vp,leader,abilities\n"
        "Boss,Special Card,leader,Orks,4,Boss,10cm,,yes,OTV | Transport (2)\n"
        ",,,,,Pet,15cm,0,,\n"
        "Odd,infantry,,,1,Odd,,,,\n"
        "Total,,,,5,,25,0,,\n"
    )
    boss, _ = army.cards
    assert (boss.kind, boss.pays, boss.ally) == ("special", "leader", "orks")
    assert [(each.move, each.own_vp, each.leader, each.abilities) for each in boss.models] == [
        ("10cm", None, True, ("open-top", "transport 2")),
        ("15cm", 0, False, ()),
    ]
    assert ["unknown kind 'infantry'" in each.message for each in warnings_of(army)] == [True]
