"""Weapons bought for a card, players' names and notes, older files, and modifiers."""

import pytest
from msgspec.structs import replace

from core.army.model import Rule
from core.errors import Refused
from core.rules.special import rows
from saves.armies.battlescribe.catalogue import ChoiceWanted
from saves.armies.battlescribe.selections import SYSTEM_ID
from saves.armies.load import open_bytes
from saves.armies.toml import toml_writer
from saves.armies.warnings import warnings_of
from tests.saves.armies.battlescribe_files import (
    SYSTEM,
    as_json,
    as_xml,
    between,
    catalogue,
    costs,
    profile,
    roster,
    rules,
    unit,
    zipped,
)


def read(tree):
    army = open_bytes(as_xml(tree), "x")
    assert open_bytes(as_json(tree), "x") == army
    assert open_bytes(toml_writer.write(army).encode(), "x") == army
    return army


def book(cards, system=SYSTEM, **more):
    return open_bytes(zipped(**{"a.cat": catalogue(cards, **more), "b.gst": system}), "x")


def said(army):
    return " / ".join(warning.message for warning in warnings_of(army))


def models(name, number=1, weapons="", kind="Infantry", **more):
    return {"name": name, "number": number, "profiles": [unit(name, kind, weapons=weapons)]} | more


def gun(name, number=1, **more):
    weapon = profile(name, "Titan Weapons", {"Shooting Profile": "1d 3+ (-4)"})
    return {"name": name, "number": number, "profiles": [weapon]} | more


def card(*selections, **more):
    return {"name": "Battery", "selections": list(selections)} | more


def arms(card):
    return [(each.count, [weapon.name for weapon in each.weapons]) for each in card.models]


LAUNCHERS = models("Launchers", 3)
ARMED = models("HQ", weapons="Bolter: 1d 5+ (0)")


@pytest.mark.parametrize(
    ("parts", "expected", "words"),
    [
        ([LAUNCHERS, gun("Krak", 3)], [(3, ["Krak"])], ""),
        ([gun("Krak", 2), gun("Frag"), LAUNCHERS], [(2, ["Krak"]), (1, ["Frag"])], ""),
        ([LAUNCHERS, gun("Krak", 3), gun("Frag", 3)], [(3, ["Krak", "Frag"])], ""),
        ([LAUNCHERS, {"name": "Load", "selections": [gun("Krak", 3)]}], [(3, ["Krak"])], ""),
        ([ARMED, card(LAUNCHERS, gun("Krak", 3))], [(1, ["Bolter"]), (3, ["Krak"])], ""),
        ([LAUNCHERS, gun("Krak")], [(1, ["Krak"]), (2, [])], "not for every model"),
        ([ARMED, LAUNCHERS, gun("Krak", 3)], [(1, ["Bolter"]), (3, ["Krak"])], "to 'Launchers'"),
        ([models("Crew"), LAUNCHERS, gun("Krak")], [(1, []), (3, [])], "none has been given it"),
    ],
)
def test_weapons_bought_for_a_card_reach_its_models(parts, expected, words):
    army = read(roster(card(*parts)))
    assert arms(army.cards[0]) == expected
    assert words in said(army) if words else not said(army)


def test_a_dealt_weapon_keeps_its_cost_and_rules():
    missiles = gun("Krak", 6, costs=costs(600, 6), rules=rules("One Shot"))
    army = read(roster(card(models("Launchers", 6), missiles, number=2)))
    assert [(each.points, each.vp, each.size) for each in army.cards] == [(300, 3, 3)] * 2
    assert army.cards[0].models[0].weapons[0].ammunition == 1


def test_weapons_picked_for_a_catalogues_card_reach_its_models():
    group = {"name": "Load", "constraints": between(3, 3)}
    group["entryLinks"] = [{"targetId": "Blaster"}, {"targetId": "Volcano"}]
    launchers = LAUNCHERS | {"constraints": between(3, 3)}
    entry = {"name": "Battery", "selectionEntries": [launchers], "selectionEntryGroups": [group]}
    bought = book([entry]).card(0, [0, 1, 0])
    assert (arms(bought), bought.points) == ([(2, ["Blaster"]), (1, ["Volcano"])], 175)


def test_notes_and_own_names_are_kept_wherever_they_are():
    titan = models(
        "Reaver",
        kind="Titan",
        customName="Iron Duke",
        customNotes="chipped",
        selections=[
            gun("Volcano"),
            gun("Volcano", customName="Old Faithful", customNotes="magnetised"),
            {"name": "Banner", "customName": "Glory"},
        ],
    )
    wing = {"name": "Wing", "customName": "Left", "customNotes": "blue", "selections": [titan]}
    tree = roster(card(wing, customNotes="red bases"), name="Legio", customNotes="allied")
    army = read(tree | {"customNotes": "for Sunday"})
    assert army.rules == (Rule("Notes", "for Sunday"), Rule("Notes", "Legio: allied"))
    assert army.cards[0].rules == (Rule("Notes", "red bases"), Rule("Notes", "Left (Wing): blue"))
    (model,) = army.cards[0].models
    assert (model.name, model.detachment, model.template) == ("Iron Duke", "Left", "reaver")
    assert model.notes == "chipped Glory (Banner)"
    weapons = [(each.name, each.notes) for each in model.weapons]
    assert weapons == [("Volcano", ""), ("Old Faithful (Volcano)", "magnetised")]


def test_a_note_is_never_taken_for_a_rule():
    army = read(roster(card(LAUNCHERS, customNotes="They regenerate on a 4+")))
    assert (army.cards[0].models[0].regeneration, said(army)) == (None, "")


@pytest.mark.parametrize("name", ["Bob", "Commissar Bob", "Confessor", "Shortbeard"])
@pytest.mark.parametrize("rule", ["Regeneration", "Elite", "Company Commissar VP"])
def test_a_models_own_name_changes_no_rule(name, rule):
    def each_model(**own):
        parts = models("Trolls", **own), models("Trolls", 2)
        (found,) = read(roster(card(*parts, rules=rules(rule)), name="Squat Brotherhood")).cards
        every = [each for each in found.models for _ in range(each.count)]
        return found.pays, found.unread, [replace(e, name="", counts_as="", count=1) for e in every]

    assert each_model(customName=name) == each_model()


def test_rules_of_play_know_a_model_by_its_catalogues_name():
    named = models("Wraithlord", customName="Bob"), models("Guardian", customName="Wraith")
    found = [each.models[0] for each in read(roster(*named)).cards]
    for_wraiths, _ = rows.named("Summoning Core").claims
    assert [for_wraiths.covers.include(each) for each in found] == [True, False]


def test_numbers_that_do_not_divide_are_reported():
    assert "bought 2 times" in said(read(roster(card(LAUNCHERS, number=2))))
    uneven = LAUNCHERS | {"selections": [gun("Krak", 2)]}
    assert "do not go evenly" in said(read(roster(card(uneven))))
    with pytest.raises(Refused, match=r"cannot be 1\.5"):
        read(roster(card(models("Trolls", 1.5))))


def test_a_cost_of_another_name_is_reported():
    army = read(roster(card(LAUNCHERS, costs=[{"name": "Punkte", "value": 100}])))
    assert "cost in 'Punkte' is not used" in said(army)


OLD_TROLL = {
    "id": "old troll",
    "name": "Troll",
    "characteristics": [
        {"name": name, "value": value}
        for name, value in {"Type": "Walker", "Save": "4+", "CAF": "+4"}.items()
    ],
}


def old_roster(version, top):
    force = {"categories": [{"name": "Support Card", "selections": [top]}], "selections": []}
    tree = roster(**force) | {"battleScribeVersion": version}
    return open_bytes(as_xml(tree), "x")


def test_a_roster_of_version_2_00():
    trolls = {"name": "Trolls", "number": 3, "profiles": [OLD_TROLL]}
    army = old_roster("2.00", card(trolls, costs=costs(200, 2, 2)))
    (found,) = army.cards
    assert (found.kind, found.points, found.vp, found.size, said(army)) == (
        "support",
        200,
        2,
        3,
        "",
    )
    model = found.models[0]
    assert (model.type, model.save.armour, model.caf) == ("walker", 4, 4)


def test_a_roster_of_version_1_has_points_and_says_what_it_lacks():
    trolls = {"name": "Trolls", "number": 3, "points": "30.0", "profiles": [OLD_TROLL]}
    army = old_roster("1.15", card(trolls, points="200.0"))
    assert (army.points, army.size) == (230, 3)
    assert "BattleScribe 1.15 keeps no VP" in said(army)


def test_a_catalogue_of_version_1():
    system = f"""<gameSystem id="{SYSTEM_ID}" name="NetEpic" battleScribeVersion="1.15">
      <forceTypes><forceType name="Army"><categories><category id="s" name="Support Card"/>
      </categories></forceType></forceTypes></gameSystem>"""
    old = f"""<catalogue id="c" name="Horde" gameSystemId="{SYSTEM_ID}" battleScribeVersion="1.15">
      <entries><entry id="a" name="Mob" points="100.0" categoryId="s" minSelections="0">
        <links><link targetId="b" linkType="entry"/></links></entry></entries>
      <sharedEntries><entry id="b" name="Trolls" points="10.0" minSelections="3" maxSelections="3">
        <links><link targetId="p" linkType="profile"/><link targetId="r" linkType="rule"/></links>
      </entry></sharedEntries>
      <sharedRules><rule id="r" name="Regeneration"/></sharedRules>
      <sharedProfiles><profile id="p" name="Troll"><characteristics>
        <characteristic name="Save" value="4+"/><characteristic name="CAF" value="+4"/>
      </characteristics></profile></sharedProfiles></catalogue>"""
    army = open_bytes(zipped(**{"a.cat": old, "b.gst": system}), "x").army()
    (mob,) = army.cards
    assert (mob.kind, mob.points, mob.size) == ("support", 130, 3)
    assert (mob.models[0].caf, mob.models[0].regeneration) == (4, 4)
    assert "BattleScribe 1.15 keeps no VP" in said(army)


def change(kind, field, value, **more):
    return {"modifiers": [{"type": kind, "field": field, "value": value} | more]}


SOMETIMES = {"conditions": [{"type": "atLeast", "value": 1, "childId": "other"}]}
LEAST = {"id": "least", "type": "min", "value": 3, "scope": "parent", "field": "selections"}
TROLL = unit("Troll") | {"id": "shared"}
TROLL["characteristics"][2] |= {"typeId": "caf"}


def mob(on_card=(), on_models=(), on_profile=()):
    links = [{"targetId": "shared"} | dict(on_profile)]
    trolls = {"name": "Trolls", "constraints": [LEAST], "infoLinks": links} | dict(on_models)
    price = [{"name": "pts", "typeId": "pts", "value": 50}]
    return {"name": "Mob", "costs": price, "selectionEntries": [trolls]} | dict(on_card)


def test_modifiers_that_always_hold_are_applied_to_their_own_entry_alone():
    modified = mob(
        change("increment", "pts", 25), change("set", "least", 5), change("set", "caf", "+3")
    )
    renamed = mob(change("append", "name", "of Doom"))
    army = book([modified, renamed], sharedProfiles=[TROLL]).army()
    found = [(each.name, each.points, each.size, each.models[0].caf) for each in army.cards]
    assert (found, said(army)) == ([("Mob", 75, 5, 3), ("Mob of Doom", 50, 3, 0)], "")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (mob(change("increment", "pts", 25, **SOMETIMES)), "the pts of 'Mob' (increment 25)"),
        (mob(change("multiply", "pts", 2)), "the pts of 'Mob' (multiply 2)"),
        (mob({"modifierGroups": [change("set", "pts", 1) | SOMETIMES]}), "the pts of 'Mob'"),
        (mob(on_models=change("set", "least", 5, **SOMETIMES)), "the number of 'Trolls'"),
        (mob(on_profile=change("set", "caf", "+3", **SOMETIMES)), "the CAF of 'Troll'"),
        (mob({"hidden": "true"} | change("set", "hidden", "false", **SOMETIMES)), "hides 'Mob'"),
    ],
)
def test_any_other_modifier_is_reported(entry, words):
    army = book([entry], sharedProfiles=[TROLL]).army()
    assert (army.points, army.size, army.cards[0].models[0].caf) == (50, 3, 0)
    assert words in said(army)


def test_what_is_hidden_is_left_out():
    hidden = {"hidden": "true"}
    group = {"name": "Arms", "constraints": between(1, 1)}
    group["entryLinks"] = [{"targetId": "Blaster"} | hidden, {"targetId": "Volcano"}]
    titan = models(
        "Titan", selectionEntryGroups=[group], infoLinks=[{"targetId": "regen"} | hidden]
    )
    cards = [mob(hidden), mob(change("set", "hidden", "true")), titan, mob(on_models=hidden)]
    found = book(cards, sharedProfiles=[TROLL])
    assert [name for name, _ in found.cards] == ["Titan", "Mob"]
    with pytest.raises(ChoiceWanted) as wanted:
        found.card(0, [])
    assert wanted.value.choice.options == [("Volcano", 75)]
    assert found.card(0, [0]).models[0].regeneration is None
    assert "'Trolls' is hidden in the catalogue: left out" in said(found.army())
    trolls = models("Trolls", rules=[{"name": "Regeneration"} | hidden])
    assert read(roster(trolls)).cards[0].models[0].regeneration is None


def test_a_groups_default_is_taken_when_nobody_chooses():
    group = {"name": "Arms", "constraints": between(2, 2), "defaultSelectionEntryId": "v"}
    group["entryLinks"] = [{"targetId": "Blaster"}, {"id": "v", "targetId": "Volcano"}]
    army = book([models("Titan", selectionEntryGroups=[group])]).army()
    assert (arms(army.cards[0]), said(army)) == ([(1, ["Volcano", "Volcano"])], "")


def test_cards_of_the_game_system_are_offered_and_a_missing_catalogue_is_named():
    tree = {"id": SYSTEM_ID, "name": "NetEpic", "selectionEntries": [models("Bunker")]}
    link = {"name": "Titans", "targetId": "gone", "importRootEntries": "true"}
    army = book([models("Troll")], as_xml(tree, "gameSystem"), catalogueLinks=[link]).army()
    assert [each.name for each in army.cards] == ["Troll", "Bunker"]
    assert "the catalogue 'Titans', which is not beside it" in said(army)


def titan(lines, *kit):
    (found,) = read(roster(card(models("Titan", weapons=lines, selections=list(kit))))).cards
    return found


def test_a_weapon_that_is_both_a_line_and_a_profile_is_listed_once():
    lines = "Asp (Left) : 1d 3+ (-4)\nBolter : 1d 5+ (0)\nAsp (Right) : 1d 3+ (-4)"
    asp = gun("Asp", rules=rules("Ignores Cover"))
    (found,) = titan(lines, asp, asp).models
    assert [(each.name, each.ignores_cover) for each in found.weapons] == [
        ("Asp (Left)", True),
        ("Bolter", False),
        ("Asp (Right)", True),
    ]
    assert not found.unread


def test_a_line_may_stand_for_two_copies_and_a_bought_namesake_is_one_more():
    (found,) = titan("Asp : 2d 3+ (-4)", gun("Asp", 2)).models
    assert ([each.dice for each in found.weapons], found.unread) == ([1, 1], ())
    assert arms(titan("Asp : 1d 3+ (-4)", gun("Asp", costs=costs(50)))) == [(1, ["Asp", "Asp"])]


def test_a_line_that_differs_from_its_profile_is_kept_with_a_warning():
    (found,) = titan("Asp : 1d 3+ (-2)", gun("Asp")).models
    assert [each.tsm for each in found.weapons] == [-2]
    assert "its own profile has 1d 3+ (-4)" in found.unread[0].text


def legion(**fields):
    warriors = {"name": "Warriors", "constraints": between(8, 8), "profiles": [unit("Warriors")]}
    phalanx = {"name": "Phalanx", "selectionEntries": [warriors]} | fields
    return book([{"name": "Legion", "costs": costs(350, 5), "selectionEntries": [phalanx]}])


def doubts(card):
    return " / ".join(each.text for each in card.unread)


def test_models_with_no_number_are_left_out_or_paid_for_with_a_warning():
    dear = legion(costs=costs(200, 3, 3))
    assert "no number for 'Phalanx', so it is left out" in said(dear.army())
    assert "each would add 200 points, 3 VP and 3 to the break point" in doubts(
        dear.card(0, [None])
    )
    bought = dear.card(0, [0, None])
    assert (bought.points, bought.vp, bought.size) == (550, 8, 8)
    assert "each 'Phalanx' adds 200 points" in doubts(bought)


def test_free_models_with_no_number_draw_a_warning_unless_the_player_was_asked():
    assert "it is free" in said(legion().army())
    assert doubts(legion().card(0, [None])) == doubts(legion().card(0, [0, None])) == ""


def test_a_price_on_both_a_card_and_what_it_must_have_draws_a_warning():
    assert "adds 200 points" in said(legion(costs=costs(200), constraints=between(1, 1)).army())
    assert not doubts(legion(costs=costs(200), constraints=between(None, 1)).card(0, [0]))


def bare(name, number):
    return {"name": name, "number": number, "type": "model"}


@pytest.mark.parametrize(
    ("parts", "expected", "words"),
    [
        ([models("Boyz", 5)], [("Boyz", 5)], ""),
        ([bare("Boyz", 5)], [("Boyz", 5)], ""),
        ([bare("Boy", 4), models("Nob")], [("Boy", 4), ("Nob", 1)], ""),
        ([{"name": "Mob", "selections": [bare("Boyz", 5)]}], [("Boyz", 5)], ""),
        ([bare("Ladz", 5)], [("Ladz", 5)], "'Ladz' has no profile, and is given that of 'Boyz'"),
    ],
)
def test_a_profile_on_the_card_adds_no_model_and_loses_none(parts, expected, words):
    army = read(
        roster(card(*parts, name="Boyz Mob", type="unit", profiles=[unit("Boyz", caf="+1")]))
    )
    lines = army.cards[0].models
    assert [(each.name, each.count) for each in lines] == expected
    assert words in said(army) and bool(words) == bool(said(army))


def test_a_model_may_have_others_under_it():
    army = read(roster(models("Carrier", type="model", selections=[models("Drone", 2)])))
    assert (army.size, said(army)) == (3, "")


@pytest.mark.parametrize(("stated", "limit"), [(3000, 3000), (250, 250), (-1, None), (0, None)])
def test_a_rosters_cost_limit_is_its_points_limit(stated, limit):
    limits = [{"name": " VP", "typeId": "points", "value": 40}, {"name": "pts", "value": stated}]
    army = read(roster(models("Boyz", costs=costs(300, 3))) | {"costLimits": limits})
    assert army.limit == limit
    assert ("300 points, which is over its limit of 250" in said(army)) == (limit == 250)
