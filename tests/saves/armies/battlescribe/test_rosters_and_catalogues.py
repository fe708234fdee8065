import os
from pathlib import Path

import pytest

from core.army.model import Rule, Save, Weapon
from core.errors import Refused
from saves import files
from saves.armies import limits, load
from saves.armies.battlescribe.catalogue import ChoiceWanted
from saves.armies.toml import toml_writer
from saves.armies.warnings import mend, warnings_of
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
from tests.support import run


def read(data):
    return load.open_bytes(data, "file")


def model(name, number=1, *its_rules, **values):
    return {
        "name": name,
        "number": number,
        "profiles": [unit(name, **values)],
        "rules": rules(*its_rules),
    }


GUN = profile(
    "Bio-Cannon",
    "Titan Weapons",
    {"Shooting Profile": "3d 5+ (-3)", "Special Rules": "Penetrating +1"},
)
TITAN = model(
    "Hierophant",
    1,
    "Regeneration",
    "Wounds : 8",
    "Bio-Titan Regeneration",
    kind="Titan",
    save="2+",
    caf="+14",
    special="3+ Psychic Save",
)
TITAN["selections"] = [
    {"name": "Bio-Cannon", "number": 2, "costs": costs(150, 1.5), "profiles": [GUN]}
]
SQUAD = [
    model("Marine", 12, save="6+", caf="3+"),
    *[model("Tank", 1, "Penetrating (+2)", weapons="Gun : 1d 4+ (-2)")] * 2,
]
ELITES = [{"name": "Elites - Regeneration", "description": "They regenerate on a 6+."}]
ARMY = roster(
    {
        "name": "Hierophant",
        "customName": "Old Nasty",
        "costs": costs(525, 5),
        "selections": [TITAN],
    },
    {
        "name": "Company",
        "costs": costs(600, 6, 7),
        "selections": [
            {"name": "Squad", "number": 2, "selections": [SQUAD[0], SQUAD[1] | {"number": 2}]}
        ],
    },
    stated=1275,
)


@pytest.mark.parametrize(
    "data",
    [
        as_xml(ARMY),
        as_json(ARMY),
        zipped(other=as_xml(ARMY)),
        as_xml(ARMY).decode().encode("utf-16"),
    ],
    ids=["ros", "json", "rosz", "utf-16"],
)
def test_a_roster(data):
    army = read(data)
    titan, company = army.cards
    assert (army.name, army.faction, army.points, warnings_of(army)) == (
        "Test",
        "tyranids",
        1275,
        [],
    )
    assert (titan.name, titan.points, titan.vp, titan.break_point) == ("Old Nasty", 675, 6.5, None)
    (monster,) = titan.models
    assert (monster.type, monster.wounds, monster.regeneration, monster.psychic_save) == (
        "bio-titan",
        8,
        4,
        3,
    )
    cannon = Weapon("Bio-Cannon", 3, hit=5, tsm=-3, penetrating=1, rules=(Rule("Penetrating +1"),))
    assert monster.weapons == (cannon, cannon)
    assert [(each.detachment, each.name, each.count) for each in company.models] == [
        ("Squad 1", "Marine", 6),
        ("Squad 1", "Tank", 1),
        ("Squad 2", "Marine", 6),
        ("Squad 2", "Tank", 1),
    ]
    marine, tank = company.models[:2]
    assert (marine.save, marine.caf, marine.morale, tank.weapons[0].penetrating) == (
        Save(6),
        3,
        4,
        2,
    )
    assert read(toml_writer.write(army).encode()) == army


def test_siblings_merge_forces_nest_and_a_card_bought_twice_is_two():
    twice = {
        "name": "Pair",
        "number": 2,
        "costs": costs(200, 2, 2),
        "selections": [model("Bike", 4)],
    }
    army = read(
        as_xml(roster({"name": "Card", "selections": SQUAD}, forces=[{"selections": [twice]}]))
    )
    assert [each.count for each in army.cards[0].models] == [12, 2]
    assert [(card.points, card.break_point, card.size) for card in army.cards[1:]] == [
        (100, 1, 2)
    ] * 2


def test_a_rule_that_covers_only_some_models_is_listed_and_can_be_mended():
    bionics = [{"name": "Bionics", "description": "Elite stands may regenerate on a 6+."}]
    army = read(as_xml(roster({"name": "Century", "rules": bionics, "selections": SQUAD})))
    (warning,) = warnings_of(army)
    assert "Century" in warning.message
    assert [each.regeneration for each in army.cards[0].models] == [None, None]
    assert [each.regeneration for each in mend(army, warning, "mar 6+").cards[0].models] == [
        6,
        None,
    ]


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (roster(model("X") | {"costs": costs(90)}, stated=100), "says 100 points"),
        (roster(model("X"), rules=[{"name": "B", "description": "Some regenerate on 5+"}]), "5+"),
        (roster(model("X", 1, "Multiple Wounds")), "wounds"),
        (
            roster(model("X", 1, "Penetrating (+1)", weapons="A : 1d 4+ (0)\nB : 1d 4+ (0)")),
            "which weapon",
        ),
        (roster(model("X", caf="+5 or +1")), "caf"),
        (roster({"name": "Barrage"}), "no models"),
        (roster({"selections": [model("X"), {"name": "Y", "type": "model"}]}), "no profile"),
        (
            roster({"rules": ELITES, "selections": [model("X") | {"rules": ELITES}, model("Y")]}),
            "only some",
        ),
        (roster(model("X") | {"costs": costs(0, 1, 2.5)}), "break point '2.5'"),
        (
            roster(
                model("X")
                | {"rules": [{"name": "Aura", "description": "Friends regenerate on 5+"}]}
            ),
            "Aura",
        ),
    ],
)
def test_nothing_is_misread_in_silence(tree, words):
    (warning,) = warnings_of(read(as_json(tree)))
    assert words in warning.message


@pytest.fixture
def horde(tmp_path):
    (tmp_path / "any name.gstz").write_bytes(zipped(x=SYSTEM))
    (path := tmp_path / "horde.cat").write_bytes(catalogue())
    return path


def test_a_catalogue_lists_every_card_with_its_mandatory_models(horde):
    army = load.open_file(horde).army()
    trolls, titan = army.cards
    assert (trolls.points, trolls.size, trolls.break_point) == (300, 10, 5)
    assert [(each.detachment, each.regeneration) for each in trolls.models] == [
        ("Warband 1", 4),
        ("Warband 2", 4),
    ]
    assert (titan.models[0].void_shields, titan.models[0].abilities) == (2, ("fearless",))
    assert ["Arms" in warning.message for warning in warnings_of(army)] == [True]
    assert read(zipped(a=catalogue(), b=SYSTEM)).army() == army
    assert "Scout Titan" in run("army", horde).stdout


def test_a_cards_choices(horde):
    book = load.open_file(horde)
    with pytest.raises(ChoiceWanted) as wanted:
        book.card(1, [0])
    assert (wanted.value.choice.title, *wanted.value.choice[2:4]) == (
        "Arms, 2 of 2",
        [("Blaster", 50), ("Volcano", 75)],
        False,
    )
    titan = book.card(1, [0, 1])
    assert (titan.points, titan.vp, titan.unread) == (250, 2.5, ())
    assert [weapon.penetrating for weapon in titan.models[0].weapons] == [0, 3]
    assert [book.card(0, [pick]).size for pick in (None, 0)] == [10, 11]


def test_a_catalogue_without_its_game_system():
    with pytest.raises(Refused, match=r"\.gst .*same folder"):
        read(catalogue())


def links(count):
    return [{"targetId": "loop", "constraints": between(1, 1)}] * count


REFUSED = {
    "Age of Sigmar": lambda: as_json(
        ARMY | {"gameSystemId": "x", "gameSystemName": "Age of Sigmar"}
    ),
    "roster is empty": lambda: as_xml(roster()),
    "broken XML.*line": lambda: as_xml(ARMY)[:-30],
    "broken JSON": lambda: as_json(ARMY)[:-30],
    "zip is damaged": lambda: zipped(a=as_xml(ARMY))[:-30],
    "game system, which has no cards": lambda: SYSTEM,
    "DOCTYPE": lambda: b'<!DOCTYPE r [<!ENTITY a "aaaa">]><roster name="&a;"/>',
    "entities are never": lambda: zipped(
        **{"[Content_Types].xml": '<!DOCTYPE r [<!ENTITY a "b">]><r/>'}
    ),
    "limit is 20 MB": lambda: zipped(a=b" " * (files.LARGEST_FILE + 1)),
    "limit is 50 levels": lambda: b"<roster>" * 51,
    "nested too deeply": lambda: b'{"roster":' + b"[" * 100_000,
    "too many elements": lambda: b"<roster>" + b"<a/>" * limits.MOST_ELEMENTS,
    "too many models": lambda: as_xml(roster(model("X", 999_999))),
    "not a number": lambda: as_xml(roster(model("X", "NaN"))),
    "circle": lambda: zipped(
        a=SYSTEM, b=catalogue([{"id": "loop", "name": "L", "entryLinks": links(2)}])
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(Refused, match=message):
        read(REFUSED[message]()).army()


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
def test_real_catalogues_load_build_and_read_back():
    paths = list(Path(os.environ["ENDPHASE_CATALOGUES"]).glob("*.cat"))
    assert paths
    for path in paths:
        book = load.open_file(path)
        army = book.army()
        assert read(toml_writer.write(army).encode()) == army
        for place in range(len(book.cards)):
            picks, card = [], None
            while card is None:
                try:
                    card = book.card(place, picks)
                except ChoiceWanted as wanted:
                    picks.append(None if wanted.choice.optional and len(picks) > 8 else 0)
            assert card.size >= army.cards[place].size


def test_an_option_is_not_offered_past_its_maximum():
    guns = [{"targetId": name, "constraints": between(None, 1)} for name in ("Blaster", "Volcano")]
    arms = {"name": "Arms", "constraints": between(2, 2), "entryLinks": guns}
    titan = {"name": "Titan", "profiles": [unit("Titan")], "selectionEntryGroups": [arms]}
    book = read(zipped(a=catalogue([titan]), b=SYSTEM))
    with pytest.raises(ChoiceWanted) as wanted:
        book.card(0, [0])
    assert wanted.value.choice.options == [("Volcano", 75)]


def test_an_extra_is_not_offered_past_its_maximum(horde):
    assert load.open_file(horde).card(0, [0, 0]).size == 11
