"""How slips are mended, on small files that hold the faulty values of the real catalogues."""

import json

import pytest

from core.rules.special import rows as special_rows
from saves.armies import load
from saves.armies.battlescribe.errata import rows
from saves.armies.toml import toml_writer
from saves.armies.warnings import warnings_of
from tests.saves.armies.battlescribe_files import (
    SYSTEM,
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


def card(name, *parts, **figures):
    return {"name": name, "costs": costs(**figures), "selections": list(parts)}


def model(name, *named, number=1, **values):
    own = {"profiles": [unit(name, **values)], "rules": rules(*named)}
    return {"name": name, "number": number, **own}


def read(*cards, of="Tyranids", **more):
    return load.open_bytes(as_xml(roster(*cards, catalogueName=of, **more)), "list")


def only_model(part, of="Tyranids"):
    return read(card("Card", part), of=of).cards[0].models[0]


def warriors(break_point):
    five = model("Tyranid Warriors", number=5)
    return card("Tyranid Warrior Brood", five, points=200, vp=2, break_point=break_point)


@pytest.mark.parametrize("path", sorted(rows.FOLDER.iterdir()), ids=lambda path: path.stem)
def test_every_slip_has_a_subject_and_a_page_or_is_marked_as_ours(path):
    errata = rows.read(path.stem)
    assert errata.slips or errata.readings or errata.guns
    for slip in errata.slips:
        assert slip.card or slip.model or slip.weapon
        assert slip.source.startswith("our ruling: ") or slip.source[-1].isdigit()


@pytest.mark.parametrize(("written", "played"), [(23, 3), (4, 4), (32, 32)])
def test_a_row_holds_only_for_the_faulty_value(written, played):
    (brood,) = read(warriors(written)).cards
    assert (brood.break_point, len(brood.corrections)) == (played, written != played)


def test_a_row_holds_only_for_its_own_catalogue():
    assert read(warriors(23), of="Orks").cards[0].break_point == 23


def test_a_card_written_once_and_bought_twice_is_mended_twice():
    two = card("Razorfex Brood", model("Razorfexes", number=6), points=400, vp=2) | {"number": 2}
    assert [each.vp for each in read(two).cards] == [2, 2]


def test_a_weapons_line_is_mended_before_it_is_read():
    beast = only_model(model("Dominatrix", weapons="Bio-Cannon :  75cm, 6d 5+ (-13) "))
    assert ([(each.dice, each.tsm) for each in beast.weapons], beast.unread) == ([(6, -3)], ())


@pytest.mark.parametrize(
    ("named", "prose", "save"),
    [((), "", 4), (("3+ Psychic Save",), "", 3), ((), "Psychic save of 2+", 2)],
)
def test_a_missing_rule_is_added_until_the_author_gives_it_in_any_way(named, prose, save):
    assert only_model(model("Hive Tyrants", *named, special=prose)).psychic_save == save


def test_a_rule_with_a_faulty_number_is_replaced():
    rhino = only_model(model("Command Rhino", "Point Defence (X)"), "Sisters Of Battle")
    assert (rhino.abilities, len(rhino.rules)) == (("point defence 1",), 1)


@pytest.mark.parametrize(("written", "morale"), [("", 2), ("N/A", None), ("3+", 3)])
def test_only_a_blank_morale_is_filled_in(written, morale):
    assert only_model(model("Razorbacks", morale=written), "Space Marines").morale == morale


@pytest.mark.parametrize(("prose", "penetrating"), [("", 5), ("Penetrating +4", 4)])
def test_a_weapon_with_a_profile_gets_its_rule(prose, penetrating):
    values = {"Shooting Profile": "1d 2+ (-6)", "Special Rules": prose}
    cannon = {"name": "Gun", "profiles": [profile("Hellfury Cannon", "Weapon", values)]}
    (weapon,) = only_model(model("Cyclops") | {"selections": [cannon]}, "Squats").weapons
    assert weapon.penetrating == penetrating


@pytest.mark.parametrize(("line", "dice"), [("", 3), ("Lascannons : 50cm, 4d 5+ (-2)", 4)])
def test_a_missing_weapon_is_added_once(line, dice):
    (weapon,) = only_model(model("Ordinatus Mars", weapons=line), "Imperial Guard").weapons
    assert weapon.dice == dice


def test_a_model_with_no_profile_gets_the_books():
    band = only_model({"name": "Warriors", "number": 10, "type": "model"}, "Imperial Guard")
    assert (band.count, band.caf, band.morale, band.weapons[0].hit) == (10, 1, 5, 6)


def test_a_rosters_total_is_not_queried_for_points_that_were_mended():
    free = card("Iron Hands - Clan Veteran Devastator Detachment", model("Veterans", number=12))
    army = read(free, of="Space Marines", stated=0)
    assert (army.points, warnings_of(army)) == (400, [])


def test_a_catalogues_missing_count_is_not_asked_for():
    balloons = {"name": "Observation Ballons", "profiles": [unit("Observation Balloon")]}
    squadron = {"name": "Observation Balloon Squadron", "selectionEntries": [balloons]}
    files = zipped(a=catalogue([squadron], name="Squats"), b=SYSTEM)
    (models,) = load.open_bytes(files, "Squats").card(0, []).models
    assert (models.name, models.count) == ("Observation Balloons", 4)


@pytest.fixture
def typed_list(tmp_path):
    tanks = {"name": "Hammerheads", "constraints": between(7, 7), "profiles": [unit("Tank")]}
    cadre = {"name": "Hammerhead Cadre", "costs": costs(500, 500, 4), "selectionEntries": [tanks]}
    (tmp_path / "tau.zip").write_bytes(
        zipped(**{"a.cat": catalogue([cadre], name="Tau"), "b.gst": SYSTEM})
    )
    assert run("catalogues", "add", tmp_path / "tau.zip").exit_code == 0
    (tmp_path / "list.txt").write_text("2 x Hammerhead Cadre\n")
    return tmp_path / "list.txt"


def test_a_typed_list_has_its_corrections_once(typed_list):
    army = json.loads(run("army", typed_list, "--json").stdout)
    assert [each["vp"] for each in army["cards"]] == [5, 5]
    assert army["corrections"] == [
        {"card": "Hammerhead Cadre", "field": "vp", "was": 500, "now": 5, "source": "Tau 13"}
    ]


def test_set_up_lists_each_once_and_says_whose_numbers_they_are(typed_list):
    said = run("new", typed_list, "paper", "--no-play").stderr
    assert "The numbers are NetEpic Gold's, with 1 slip mended." in said
    assert said.count("Hammerhead Cadre: VP 500 is now 5 [Tau 13]") == 1


def test_a_players_own_file_is_never_mended():
    text = """
        faction = "tau"
        [[card]]
        name = "Hammerhead Cadre"
        points = 500
        vp = 500
        [[card.model]]
        name = "Tank"
    """
    (cadre,) = load.open_bytes(text.encode(), "own").cards
    assert (cadre.vp, cadre.corrections) == (500, ())


def test_an_army_file_keeps_the_list_of_what_was_mended():
    army = read(warriors(23), card("Titan", model("Hierophant")))
    assert load.open_bytes(toml_writer.write(army).encode(), "copy") == army


def test_a_line_that_points_to_a_rule_is_spelt_out_and_is_no_correction():
    army = read(card("Trygon", model("Trygon", weapons="Bio-Shock : See Special Rule")))
    (trygon,) = army.cards[0].models
    assert [(each.hit, each.tsm_roll) for each in trygon.weapons] == [(3, "D6"), (3, "")]
    assert (trygon.unread, army.cards[0].corrections) == ((), ())


def test_every_rule_that_a_gun_is_given_has_a_row():
    assert all(special_rows.named(gun.gives[0]) for gun in rows.read(rows.WEAPONS).guns)
