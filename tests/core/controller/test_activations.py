"""Whose go it is: pages 9 to 12 and 22 of the core book."""

import pytest

from core.army.model import Save, Weapon
from core.views.json import game_json
from tests.support import between, card, model

GUN = (Weapon("Gun", hit=4),)


def army(size=3):
    return [model(f"Squad {n}", 2, weapons=GUN, morale=4) for n in range(size)]


def game(*commands, first=None, second=None):
    table = between(first or army(), second or army())
    table.do(*commands)
    return table


def to_act(table):
    return game_json(table.game)["to_act"]


def shown(table, key):
    cards = (each for side in game_json(table.game)["armies"] for each in side["cards"])
    return next(each for one in cards for each in one["detachments"] if each["id"] == key)


def goes(table, *commands):
    seen = [to_act(table)]
    for command in commands:
        table.do(command)
        seen.append(to_act(table))
    return "".join(each or "-" for each in seen)


def test_nobody_is_to_act_without_the_initiative():
    assert goes(game("next"), "activate a1", "initiative b") == "--b"


def test_the_sides_alternate_and_the_longer_army_finishes():
    table = game("initiative b", "next", second=army(1))
    assert goes(table, "activate b1", "activate a2", "activate a1", "activate a3") == "baaa-"
    assert shown(table, "a1/1")["activated"]
    table.do("next")
    assert not shown(table, "a1/1")["activated"]


def test_the_winner_chooses_who_moves_first_and_still_fires_first():
    table = game("initiative a", "first b", "next")
    assert goes(table, "next", "next", "next", "next") == "baaa-"


def test_an_entry_out_of_turn_is_taken():
    assert goes(game("initiative a", "next"), "activate b1", "activate a1", "undo") == "aaba"


def test_compulsory_moves_come_first_and_take_no_go():
    table = game("order b2 fall-back", "initiative a", "next")
    assert goes(table, "activate b2", "activate a1") == "bab"


def test_a_side_that_passes_is_done_but_may_snap_fire():
    table = game("order a first-fire", "initiative a", "next")
    assert goes(table, "pass a", "activate b1", "volley a1 at b1 snap killed 0") == "abbb"
    assert "By the book" not in " ".join(table.history.entries[-1].log)


def test_snap_fire_is_an_activation_out_of_turn():
    table = game("order a first-fire", "initiative a", "next")
    assert goes(table, "volley a1 at b1 snap killed 0") == "aa"
    assert shown(table, "a1/1")["activated"]


ORDERS = ("order a advance", "order b advance", "order a1 first-fire", "order b1 first-fire")


@pytest.mark.parametrize(
    "fire", ["volley {} at {} killed 0", "shoot {1} by {0} hits 0", "fired {}", "activate {}"]
)
def test_only_those_on_first_fire_act_in_it_and_they_do_not_act_again(fire):
    table = game(*ORDERS, "initiative b", "goto first-fire")
    assert goes(table, fire.format("b1", "a2"), fire.format("a1", "b2")) == "ba-"
    table.do("goto advance-fire")
    assert goes(table, "fired b2", "fired a2", "fired b3", "fired a3") == "baba-"


def test_held_fire_gets_an_advance_counter_and_a_go_in_advance_fire():
    table = game("order a1 first-fire", "order b charge", "initiative b", "goto first-fire")
    assert goes(table, "hold a1") == "a-"
    assert shown(table, "a1/1")["order"] == "advance"
    table.do("goto advance-fire", "pass b", "fired a2", "fired a3")
    assert goes(table, "volley a1 at b1 killed 0") == "a-"


def test_a_holofield_that_holds_its_fire_has_still_not_moved():
    dancer = model("Dancer", 1, "holofields", type="vehicle", save=Save(4), weapons=GUN)
    table = game("order a1 first-fire", "goto first-fire", "hold a1", first=[dancer])
    assert "4+" in table.do("shoot a1 hits 1 dice 4")


def test_the_winner_picks_the_first_fight_whoever_charged():
    table = game("order a charge", "order b advance", "initiative b", "goto close-combat")
    assert goes(table, "melee a1 b1 losers t,t", "melee a2 b2 losers t,t") == "bab"


def test_one_line_says_who_has_not_acted():
    table = game(*ORDERS, "initiative a", "goto first-fire", "hold a1")
    assert "Did not act: Squad 0 b1/1" in table.do("next")


def test_those_who_enter_only_casualties_hear_nothing_new():
    table = game("initiative a", "wound a1")
    assert "Did not act" not in table.do("next times 5")


def test_a_command_unit_takes_no_order():
    table = game("order a charge", first=[model("Captain", 1, "command", weapons=GUN), *army()])
    assert (shown(table, "a1/1")["order"], shown(table, "a2/1")["order"]) == (None, "charge")
    table.do("order b advance", "initiative b", "goto first-fire")
    assert goes(table, "volley a1 at b1 killed 0") == "a-"
    assert "[Core 10]" in table.do("order a1 advance")


@pytest.mark.parametrize(
    "orders",
    [("order a1 advance", "order rhino charge"), ("order rhino charge", "order marine advance")],
)
def test_troops_and_their_transports_may_have_different_orders(orders):
    rhino = model("Rhino", 1, "transport 2", type="vehicle", weapons=(Weapon("Bolter", hit=6),))
    table = game(*orders, "goto advance-fire", first=[card(model("Marine", 2, weapons=GUN), rhino)])
    assert [shown(table, "a1/1")[key] for key in ("order", "transports_order")] == [
        *("advance", "charge")
    ]
    log = table.do("volley a1 at b1 dice 1 1")
    assert "Bolter" not in log and "By the book" not in log
    assert "on Charge may not fire" in table.do("volley a1 weapon bolter at b1 dice 1")
