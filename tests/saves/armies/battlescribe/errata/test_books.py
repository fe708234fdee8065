"""The real catalogues, once mended, against figures read from the army books."""

import os
from functools import cache
from pathlib import Path

import pytest

from core.army.model import Save
from core.army.usual_vp import worth
from core.rules.special import gunnery
from saves.armies import load
from saves.armies.battlescribe.errata import rows
from tests.bench.rules import cards_of

pytestmark = pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
FILES = sorted(path.stem for path in Path(os.environ.get("ENDPHASE_CATALOGUES", "")).glob("*.cat"))


@cache
def whole(file):
    return load.open_file(Path(os.environ["ENDPHASE_CATALOGUES"], f"{file}.cat"))


@cache
def cards(file):
    return list(cards_of(whole(file)))


def models(file, name):
    found = [each for card in cards(file) for each in card.models if each.name == name]
    assert found
    return found


def each_of(names):
    return {names} if isinstance(names, str) else set(names)


@pytest.mark.parametrize(
    ("file", "name", "points", "vp", "break_point", "size"),
    [
        ("Tau", "Shas'o Commander", 450, 5, None, 4),
        ("Tau", "Krootox Horde", 200, 2, 2, 4),
        ("Squats", "Land Raider Squadron", 300, 3, 2, 3),
        ("Squats", "Zutik Gyrocopter Bomber Squadron", 500, 7, 2, 3),
        ("Squats", "Living Ancestor", 100, 1, None, 1),
        ("Tyranids", "Razorfex Brood", 200, 2, 2, 3),
        ("Tyranids", "Tyranid Warrior Brood", 200, 2, 3, 5),
        ("Slann", "Tadpole Detachment", 300, 3, 2, 3),
        ("Orks", "Mega Gargant", 1400, 14, None, 1),
        ("Imperial Guard", "Warrior Band", 100, 1, 5, 10),
        ("Imperial Guard", "Destroyer Tank-Hunter Squadron", 200, 2, 2, 3),
        ("Adeptus Astartes", "Space Wolves - Razorback Transport Detachment", 1000, 10, 10, 20),
        ("Adeptus Astartes", "Space Wolves - Bjorn The Fell-Handed", 150, 2, None, 1),
        ("Adeptus Astartes", "Blood Angels - Sanguinary Priest", 100, 1, None, 2),
        ("Titan Legions", "Warhound Titan Detachment", 250, 2.5, None, 2),
    ],
)
def test_a_card_is_as_its_books_list_has_it(file, name, points, vp, break_point, size):
    card = next(each for each in cards(file) if each.name == name)
    assert (card.points, worth(card), card.break_point, card.size) == (
        points,
        vp,
        break_point,
        size,
    )


def test_a_hammerhead_cadre_pays_five():
    assert {each.vp for each in cards("Tau") if each.name == "Hammerhead Cadre"} == {5}


@pytest.mark.parametrize(
    ("file", "name", "field", "value"),
    [
        ("Adeptus Astartes", "Razorbacks", "morale", 2),
        ("Adeptus Mechanicus", "Basilisks", "morale", 3),
        ("Chaos", "Hell-Striders", "morale", 1),
        ("Squats", "Overlord", "morale", 2),
        ("Slann", "Ghost Warriors", "morale", 3),
        ("Tyranids", "Hive Tyrants", "morale", 1),
        ("Tyranids", "Hive Tyrants", "psychic_save", 4),
        ("Chaos", "Renegade Psykers", "psychic_save", 5),
        ("Slann", "Komodo Titan", "psychic_save", 3),
        ("Squats", "Hellworm Engine", "save", Save(1)),
        ("Titan Legions", "Imperator Titan", "void_shields", 12),
        ("Orks", "Mega Gargant", "power_fields", 6),
    ],
)
def test_a_model_has_its_books_number(file, name, field, value):
    assert {getattr(each, field) for each in models(file, name)} == {value}


@pytest.mark.parametrize(
    ("file", "name", "ability"),
    [
        ("Tyranids", "Hierophant", "terror"),
        ("Tyranids", "Hierodule", "terror"),
        ("Chaos", "Subjugator Titans", "hard to hit on charge"),
        ("Chaos", "Questor Titans", "point defence 4"),
        ("Chaos", "Plague Marines", "elite"),
        ("Orks", "Skullhamma", "all-around armour"),
        ("Squats", "Overlord", "floater"),
        ("Imperial Guard", "Human Bombs", "fearless"),
    ],
)
def test_a_model_has_its_books_rule(file, name, ability):
    assert all(ability in each.abilities for each in models(file, name))


@pytest.mark.parametrize(
    ("file", "name", "weapon", "fields"),
    [
        ("Tyranids", "Dominatrix", "Bio-Cannon", {"dice": 6, "hit": 5, "tsm": -3}),
        ("Squats", "Cyclops", "Hellfury Cannon", {"penetrating": 5}),
        ("Imperial Guard", "Leviathan", "Doomsday Cannon", {"barrage_roll": "D6+3", "tsm": -3}),
        ("Imperial Guard", "Mole Mortars", "Mole Mortar", {"barrage": 1, "ignores_cover": True}),
        ("Imperial Guard", "Stormblade", "Hellion Missile", {"penetrating": 2, "ammunition": 1}),
        ("Titan Legions", "Imperator Titan", "Imperator Defence Laser", {"penetrating": 3}),
        ("Adeptus Astartes", "Devastator Squad", "Heavy Weapons", {"range": "75cm"}),
        ("Adepta Sororitas", "Martyrs", "Bomb Harness", {"barrage": 6, "hit": 4, "tsm": 0}),
        ("Orks", "Bowel-Burnas", "Scorcher", {"ignores_cover": True}),
        ("Orks", "Mega Gargant", "Krooz Missulls", {"barrage": 10, "tsm": -4, "ammunition": 2}),
    ],
)
def test_a_weapon_is_as_its_book_has_it(file, name, weapon, fields):
    (found,) = (each for each in models(file, name)[0].weapons if each.name == weapon)
    assert {key: getattr(found, key) for key in fields} == fields


def test_a_number_that_merely_differs_from_the_books_stands():
    assert models("Imperial Guard", "Chimeras")[0].save == Save(4)
    assert models("Tau", "Fire Warriors")[0].caf == -2
    assert models("Adeptus Astartes", "Veteran Squad")[0].morale is None


@pytest.mark.parametrize("file", FILES)
def test_every_row_finds_its_slip_or_its_prose(file):
    """A row that fails here is misspelt, or has lapsed and can go."""
    errata, common = rows.of(whole(file).name), rows.read(rows.GAME_SYSTEM)
    made = [(card.name, each) for card in cards(file) for each in card.corrections]
    for slip in set(errata.slips).difference(common.slips):
        same = [pair for pair in made if (pair[1].was, pair[1].now) == (slip.was, slip.now)]
        assert same and each_of(slip.card) - {""} <= {card for card, _ in same}, slip
    for reading in errata.readings:
        for name in each_of(reading.model):
            holders = [(each, *each.weapons) for each in models(file, name)]
            found = [each for some in holders for each in some]
            if not reading.name:
                found = [each for each in found if each.name == reading.weapon]
            named = {rule.name for each in found for rule in each.rules}
            assert (reading.name or reading.rule) in named, reading


@pytest.mark.parametrize(
    ("file", "name", "ability"),
    [
        ("Chaos", "Lord Of Battle", "khorne engine"),
        ("Chaos", "Lord Of Battle", "terror"),
        ("Chaos", "Lord Of Battle", "that didnt hurt"),
        ("Chaos", "Beasts of Nurgle", "rot"),
        ("Chaos", "Nurgle Magi", "foul attendants"),
        ("Chaos", "Silver Towers of Tzeentch", "tower field"),
        ("Squats", "Slayer Champion", "slayers blow"),
        ("Squats", "Slayers", "deathseeker"),
        ("Squats", "Hellbore", "molten slag"),
        ("Squats", "Rams", "squat rams"),
        ("Imperial Guard", "Stormblade", "plasma reactor"),
        ("Imperial Guard", "Earthshakers", "static artillery"),
        ("Orks", "Landa", "landas"),
        ("Slann", "Vanguard", "command"),
        ("Adeptus Mechanicus", "Knight Baron", "elite"),
        ("Adepta Sororitas", "Confessor", "zealous devotion"),
    ],
)
def test_a_model_has_the_rule_that_only_its_books_prose_gives(file, name, ability):
    assert all(ability in each.abilities for each in models(file, name))


def gun(file, model, name):
    return next(e for found in models(file, model) for e in found.weapons if e.name == name)


def test_a_weapon_fires_as_its_books_prose_says():
    assert gun("Imperial Guard", "Capitol Imperialis", "Behemoth Cannon").dice == 4
    assert gun("Dark Eldar", "Phoenix", "Plasma Bombs").dice == 2
    assert gun("Chaos", "Firelord", "Firestorm Bombs").dice == 3
    assert gun("Chaos", "Contagion Engines", "Plague Catapult").ignores_cover
    assert gun("Orks", "Slasha Gargant", "Gork Head").ignores_shields
    assert gunnery.of(gun("Imperial Guard", "Manticores", "Rockets")).reloads
    assert gunnery.of(gun("Adepta Sororitas", "Martyrs", "Bomb Harness")).kills_its_firer
    assert gunnery.of(gun("Orks", "Lobbas", "Goblin Chukka")).pools
    assert gunnery.of(gun("Chaos", "Banelord Titan", "Khorne Titan Tail")).in_combat
    assert gunnery.of(gun("Tau", "Scorpionfish", "Seeker Missiles")).is_spare
    assert gunnery.of(gun("Eldar", "Fire Prism", "Prism Cannon (mode 2)")).relays_on == 3
    assert not gunnery.of(gun("Eldar", "Fire Prism", "Prism Cannon")).relays_on
