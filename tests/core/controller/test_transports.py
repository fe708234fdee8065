"""Transports and reserves: pages 15, 18 and 28."""

import pytest

from core.army.model import Save, Weapon
from core.controller.machine import checklist
from core.views.json import game_json
from tests.support import between, card, model

GUN = (Weapon("Gun", hit=4),)


def rhinos(count=2, *more, **fields):
    return model("Rhino", count, "transport 2", *more, type="vehicle", save=Save(4), **fields)


def marines(count=4, **fields):
    return model("Marine", count, weapons=GUN, **fields)


def aboard(table):
    cards = game_json(table.game)["armies"][0]["cards"]
    return [each["aboard"] for one in cards for each in one["models"]]


@pytest.fixture
def mounted():
    table = between([card(marines(), rhinos())], [marines()], "first-fire")
    table.do("embark a1")
    return table


def test_stands_fill_transports_in_id_order_and_the_rest_walk():
    table = between([marines(5), rhinos()], [marines()])
    assert "no room for 1" in table.do("embark a1 a2")
    assert aboard(table) == ["a2.1", "a2.1", "a2.2", "a2.2", None, None, None]
    table.refuses("embark a1 a2", "no stand on foot that there is room for")
    table.refuses("embark b1 a2", "same side")
    table.do("disembark a2.2")
    assert aboard(table)[:4] == ["a2.1", "a2.1", None, None]


def test_each_detachment_keeps_to_its_own_transports():
    hq = (marines(1, detachment="HQ"), rhinos(1, detachment="HQ"))
    table = between([card(*hq, marines(2), rhinos(1))], [marines()])
    table.do("embark a1")
    assert aboard(table) == ["a1.2", None, "a1.5", "a1.5", None]


@pytest.mark.parametrize(
    ("stand", "fit"),
    [
        (model("Walker", 3, type="walker"), 1),
        (model("Suit", 3, "bulky"), 1),
        (model("Gun", 3, type="light artillery"), 1),
        (model("Stand", 3), 2),
    ],
)
def test_what_fits(stand, fit):
    table = between([stand, rhinos(1)], [marines()])
    table.do("embark a1 a2")
    assert aboard(table).count("a2.1") == fit


def test_passengers_neither_fire_nor_are_attacked(mounted):
    mounted.refuses("shoot b1 by marine", "could be")
    mounted.refuses("shoot b1 by a1.1", "cannot fire from inside")
    mounted.refuses("shoot a1.1 hits 1", "is aboard")
    assert mounted.do("wound a1").startswith("Rhino a1.5")


def test_bailing_out_takes_the_tsm_and_is_due_until_it_is_made(mounted):
    mounted.do("shoot a1 hits 1 tsm -1 dice 1", "goto end", "next")
    assert checklist(mounted.game)[0][:2] == ("bail", "a1.5")
    mounted.refuses("disembark a1", "comes first")
    mounted.do("bail a1.5 dice 5 4")
    assert (mounted["a1.1"][1], mounted["a1.2"][1]) == ("standing", "destroyed")
    assert (aboard(mounted)[:2], checklist(mounted.game)) == ([None, None], [])


def test_a_better_save_of_its_own_and_a_said_result():
    table = between([card(marines(2, save=Save(3)), rhinos(1))], [marines()])
    table.do("embark a1", "wound a1 tsm -2")
    assert "bail out 5+" in table.do("bail a1 saved 1")
    assert (table["a1.1"][1], table["a1.2"][1]) == ("standing", "destroyed")


def test_nobody_bails_out_of_an_explosion(mounted):
    mounted.do("destroy a1 explodes", "bail dice")
    assert mounted.game.cards["a1"].lost == 3


def test_an_empty_or_revived_transport_leaves_nothing_due(mounted):
    mounted.do("wound a1", "revive a1")
    assert (checklist(mounted.game), aboard(mounted)[0]) == ([], "a1.5")
    mounted.do("disembark a1", "wound a1.5")
    assert checklist(mounted.game) == []


@pytest.mark.parametrize(("words", "lost"), [("shots 1 hit 4", 1), ("shots 1 bp 6", 2)])
def test_a_hit_on_an_open_top_hits_a_stand_and_a_template_hits_all(words, lost):
    table = between([marines(2), rhinos(1, "open-top")], [marines()], "first-fire")
    table.do("embark a1 a2", "shoot b1 by a1 dice 1 1", f"shoot a2 {words} dice 4 6")
    assert (table.game.cards["a1"].lost, table["a2.1"][1]) == (lost, "standing")


def test_a_reserve_is_alive_and_out_of_reach_until_it_arrives(mounted):
    mounted.do("reserve a1.5")
    assert [model.in_reserve for model in mounted.game.cards["a1"].models] == [1, 1, 0, 0, 1, 0]
    mounted.do("reserve a1")
    for command in ("shoot a1 hits 1", "wound a1", "shoot b1 by a1"):
        mounted.refuses(command, "in reserve")
    assert (mounted.game.cards["a1"].lost, mounted.score) == (0, (0, 0))
    assert mounted.do("destroy a1.6", "arrive a1", "shoot a1 hits 1 dice 6")
