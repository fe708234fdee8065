"""The bundled scenarios, against pages 42 and 45 of the optional rules."""

import pytest
from msgspec.structs import replace

from core.army.model import Army
from core.controller.machine import checklist
from core.errors import Refused
from core.game.events import Settings, Setup
from core.rules.scenario import Scenario
from saves import scenarios
from tests.support import Table, armies, card, model


def playing(name, seed=1, sides=None, **settings):
    scenario = scenarios.read_file(scenarios.find(name)) if isinstance(name, str) else name
    return Table(of=Setup(sides or armies(), Settings(scenario=scenario, **settings), seed))


def listed(kinds):
    names = {"c": "company", "s": "support", "x": "special", "-": ""}
    cards = tuple(card(model("Stand", 2), kind=names[kind], points=375) for kind in kinds)
    return Army("List", cards=cards)


def waiting(table):
    return [card.id for card in table.game.sides[0].cards if card.models[0].in_reserve]


def due(table):
    return [step.subject for step in checklist(table.game) if step.verb == "reinforce"]


@pytest.mark.parametrize(("name", "target"), [("skirmish", 32), ("bloodbath", 48)])
def test_the_encounter_level_multiplies_the_target(name, target):
    sides = (listed("c" * 8), listed("c"))
    table = playing(name, sides=sides)
    assert table.game.target == target
    table.do("add a Titan 1 - 5 1000 pts")
    assert table.game.target == target * 45 / 40
    assert playing(name, sides=sides, target=20).game.target == 20


def test_capture_and_hold_lasts_d3_and_3_turns():
    assert {playing("capture", seed).game.settings.turns for seed in range(30)} == {4, 5, 6}
    assert playing("capture", turns=9).game.settings.turns == 9


@pytest.mark.parametrize(("held", "winner"), [("2 0", 0), ("0 2", 1), ("1 0", None), ("1 1", None)])
def test_capture_and_hold_is_won_only_with_both_objectives(held, winner):
    table = playing("Capture & Hold", turns=1)
    table.refuses("objectives 2 1", "only 2")
    table.do("wound b2 times 4", "goto end")
    assert table.game.cards["b2"].broken
    assert table.score == (0, 0)
    table.do(f"objectives {held}")
    assert table.game.won_in_turn is None
    table.do("next")
    assert (table.game.winner, table.game.drawn) == (winner, winner is None)


def test_an_escalating_battle_is_scored_after_its_seventh_turn():
    table = playing("escalating")
    table.do("vp a 99 rout", *["next times 6"] * 6, "goto end")
    assert (table.game.turn, table.game.winner) == (7, None)
    table.do("next")
    assert table.game.winner == 0


def test_two_companies_start_with_their_support_and_no_special_card():
    table = playing("escalating", sides=(listed("csxcscssc"), listed("c")))
    assert (waiting(table), due(table)) == (["a3", "a6", "a7", "a8", "a9"], [])
    table.do("next times 6")
    assert due(table) == ["a3", "a6", "a9"]
    table.do("reinforce dice 5 6 1")
    assert (waiting(table), due(table)) == (["a3", "a9"], [])
    table.refuses("reinforce a3 dice 6", "no roll to make")


@pytest.mark.parametrize(("turn", "need"), [(2, 6), (3, 5), (4, 4), (5, 3), (6, 2)])
def test_the_roll_for_reserves_grows_easier(turn, need):
    table = playing("escalating", sides=(listed("cccc"), listed("c")))
    table.do(f"set turn {turn}", f"reinforce dice {need - 1} {need}")
    assert waiting(table) == ["a3"]


def test_in_the_last_turn_all_arrive_with_no_die():
    table = playing("escalating", sides=(listed("ccccss"), listed("c")))
    assert "does not say whose support is whose" in " ".join(table.history.setup.rolls)
    table.do("reserve a6", "set turn 2")
    assert "with 'arrive'" in table.do("reinforce a3 arrived 1")
    table.do("set turn 7", "reinforce")
    assert waiting(table) == []


def test_the_players_are_told_what_the_armies_lack():
    told = " ".join(playing("escalating", sides=(listed("cc-"), listed("-"))).history.setup.rolls)
    for words in ("3000 points", "4 companies", "1 card of no kind", "no card marked as a company"):
        assert words in told


def test_objectives_have_the_scenarios_worth_and_number():
    table = playing(Scenario("Ours", objectives=3, objective_vp=7.5, target=15))
    table.do("goto end", "objectives 1 2")
    assert (table.score, table.game.winner) == ((0, 15), 1)


def test_a_scenario_with_no_objectives_asks_for_none():
    table = playing(Scenario("Ours", objectives=0))
    table.do("goto end")
    assert checklist(table.game) == []
    table.refuses("objectives 0 1", "only 0")


def test_only_objectives_count_though_tyranids_clear_the_table_of_necrons():
    sides = [Army(name, name, (card(model("Stand")),)) for name in ("tyranids", "necrons")]
    table = playing("capture", sides=tuple(sides))
    table.do("wound b1", "goto end", "next")
    assert (table.game.won_in_turn, table.game.turn) == (None, 2)


def test_a_scenario_with_no_target_takes_none():
    with pytest.raises(Refused, match="has no target"):
        playing("capture", target=10)
    playing("escalating").refuses("set target 10", "has no target")


def test_a_transport_brings_its_passengers_from_another_card():
    trucks = card(model("Truck", 1, "transport 2", type="vehicle"), kind="special")
    army = Army("List", cards=(trucks, card(model("Rider", 2), kind="special")))
    table = playing("escalating", sides=(army, listed("c")))
    table.do("embark a2 a1", "set turn 2", "reinforce a1 arrived 1")
    assert waiting(table) == []


def test_each_of_a_sides_armies_starts_with_a_company():
    own = listed("ccc")
    allied = tuple(replace(each, army="Ally") for each in listed("cc").cards)
    table = playing("escalating", sides=(replace(own, cards=own.cards + allied), listed("c")))
    assert waiting(table) == ["a2", "a3", "a5"]
