import json

import pytest

from core.army.model import Save, Weapon
from core.game.kills import Tally
from core.views.json import game_json
from saves.exports.report.formats import render
from saves.journal import format
from saves.journal.file import Journal
from tests.support import between, card, model

GUN = (Weapon("Lascannon", hit=4, tsm=-1),)
FOES = [card(model("Gunner", 2, weapons=GUN), points=100), model("Sniper", weapons=GUN)]
BEAST = card(model("Beast", wounds=2, regeneration=4), points=300)
TITAN = card(model("Warlord Titan", type="titan"), points=900)


def against(*victims, phase="first-fire"):
    return between(victims, FOES, phase)


def credit(table, field="kills"):
    armies = game_json(table.game)["armies"]
    found = {each["id"]: each[field] for army in armies for each in army["cards"]}
    found |= {side: army["uncredited"][field] for side, army in zip("ab", armies, strict=True)}
    return {key: value for key, value in found.items() if value}


def test_a_casualty_goes_to_whoever_is_named_and_the_rest_are_counted_apart():
    table = against(card(model("Grunt", 10), points=150))
    table.do("shoot a1 by b1 spread 2 dice 6 6", "wound a1 by sniper", "wound a1", "destroy a1.9")
    assert credit(table) == {"b1": 2, "b2": 1, "b": 2}
    assert credit(table, "points_killed") == {"b1": 30, "b2": 15, "b": 30}
    assert Tally(table.game).of(table.game.cards["b1"]).victims == {"Grunt": 2}


def test_a_kill_that_is_undone_or_revived_is_no_kill():
    table = against(model("Grunt", 3))
    table.do("wound a1.1 by b1", "wound a1.2 by b1", "undo", "revive a1.1")
    assert credit(table) == {}


def test_a_wound_is_by_an_enemy_who_may_since_have_died():
    table = against(model("Grunt", 3), model("Friend"))
    table.refuses("wound a1 by a2", "same side")
    table.refuses("wound a1 by nobody", "no model is called")
    assert "shot by Sniper b2" in table.do("wound b2", "wound a1 by b2")
    assert credit(table) == {"a": 1, "b2": 1}


def test_a_regenerator_that_dies_in_the_end_phase_is_shared_by_its_markers():
    table = against(BEAST)
    table.do("wound a1 by b1 markers 2", "wound a1 by b2", "wound a1")
    assert credit(table) == {}
    table.do("goto end", "regen healed 1")
    assert credit(table) == {"b1": 0.5, "b2": 0.25, "b": 0.25}
    assert credit(table, "markers_dealt") == {"b1": 2, "b2": 1, "b": 1}


def test_markers_that_healed_or_were_corrected_earn_no_share():
    table = against(BEAST)
    table.do("wound a1 by b1 markers 3", "set a1 markers 2", "goto end", "regen healed 2")
    table.do("wound a1 by b2 markers 2", "regen healed 0")
    assert credit(table) == {"b2": 1}
    assert credit(table, "markers_dealt") == {"b1": 2, "b2": 2}


def test_the_last_wound_takes_a_model_that_does_not_regenerate():
    table = against(model("Ogre", wounds=2))
    table.do("wound a1 by b1", "wound a1 by b2")
    assert credit(table) == {"b2": 1}


def test_the_kills_of_a_removed_card_are_counted_apart():
    table = against(model("Grunt", 3))
    table.do("wound a1 by b2", "remove b2")
    assert credit(table) == {"b": 1}


KNIGHT = model("Knight", 1, "psychic lance", type="knight")
RIDERS = [model("Rhino", 1, "transport 2", type="vehicle"), model("Marine", 2, type="infantry")]
GAMES = {
    "volley": ([model("Grunt", 3)], ["shoot grunt by 'gunner' dice 6 1"], {"b1": 1}),
    "unnamed": (
        [model("Grunt", 3)],
        ["shoot a1 shots 1 hit 4 dice 6", "goto close-combat", "lost a1 by 1"],
        {"b": 2},
    ),
    "fight": ([model("Grunt")], ["goto close-combat", "fight b1 a1 totals 9 3"], {"b1": 1}),
    "melee": (
        [model("Grunt", 2)],
        ["goto close-combat", "melee a1 b1 losers a,b"],
        {"a1": 1, "b1": 1},
    ),
    "strike": ([KNIGHT], ["goto close-combat", "strike a1 b2 dice 6"], {"a1": 1}),
    "repel": ([TITAN], ["goto close-combat", "repel a1 b1 dice 6 6"], {"a1": 2}),
    "bail": (RIDERS, ["embark a2 a1", "shoot a1 by b2 dice 6", "bail saved 1"], {"b2": 2}),
    "located": (
        [TITAN],
        [
            *("shoot a1 by b1 failed 1", "shoot a1 by b2 failed 1"),
            *("locate a1 at head result 1", "locate a1 at reactor result 6"),
        ],
        {"b2": 1},
    ),
}


@pytest.mark.parametrize(("cards", "commands", "kills"), GAMES.values(), ids=GAMES)
def test_every_way_of_killing_is_credited_and_so_is_an_older_save(cards, commands, kills, tmp_path):
    table = against(*cards)
    table.do(*(command.replace("'", '"') for command in commands))
    assert credit(table) == kills
    header, *lines = map(json.loads, format.encode_game(table.history).splitlines())
    for line in lines:
        line["format"] = 3
        del line["lines"]
        for event in line["events"]:
            for each in (event, *(note["waiting"] for note in event.get("notes", ()))):
                each.pop("by", None)
    (save := tmp_path / "old").write_text("".join(f"{json.dumps(e)}\n" for e in (header, *lines)))
    assert game_json(Journal.open(save).history.game) == game_json(table.game)


def test_a_reflected_shot_is_the_work_of_the_shield():
    table = against(model("Wraith", 1, "wraithbone shield", save=Save(4)))
    table.do("shoot a1 by b2 with laser dice 6 6")
    assert credit(table) == {"a1": 1}


def test_a_reactor_that_explodes_later_goes_to_whoever_crippled_it():
    table = against(TITAN)
    table.do("wound a1 by b1 at head result 1", "wound a1 by b2 at reactor result 3")
    assert credit(table, "hits_dealt") == {"b1": 1, "b2": 1}
    table.do("goto end", "repair repaired 0")
    assert credit(table) == {"b2": 1}


def test_a_mended_game_has_the_kills_that_it_would_have_had():
    table = against(BEAST, model("Grunt", 3))
    table.do("wound a1 by b1 markers 2", "wound a2.1 by b1", "goto end", "regen healed 0")
    table.do("amend 2 wound a1 by b2 markers 2", "retract 3")
    assert credit(table) == {"b2": 1}
    assert "b1" not in render(table.history, "csv") and "Gunner" not in render(table.history, "md")
