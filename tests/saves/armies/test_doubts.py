"""Doubtful figures that no row of errata mends."""

import json
import os
import shlex
from pathlib import Path

import pytest

from core.army.model import Army
from saves.armies import load
from saves.armies.doubts import doubts_of, guesses
from saves.armies.warnings import mend
from tests.bench.rules import cards_of
from tests.saves.armies.battlescribe_files import as_xml, costs, roster, rules, unit
from tests.support import run


def file_of(*named, points=200, vp=2, break_point=3, **values):
    escort = {"name": "Escort", "profiles": [unit("Escort")]}
    beasts = {"name": "Beasts", "number": 4, "profiles": [unit("Beast", **values)]}
    parts = [escort, beasts | {"rules": rules(*named)}]
    card = {"name": "Herd", "costs": costs(points, vp, break_point), "selections": parts}
    return as_xml(roster(card, catalogueName="Orks"))


def army_with(*named, **figures):
    return load.open_bytes(file_of(*named, **figures), "list")


FACES = ["1+", "2+", "3+", "4+", "5+", "6+", "N/A"]


@pytest.mark.parametrize(
    ("figures", "offered"),
    [
        ({"vp": 200}, ["2"]),
        ({"vp": 0}, ["2"]),
        ({"break_point": 34}, ["3", "4"]),
        ({"morale": ""}, FACES),
        ({"save": ""}, FACES),
        ({"save": "+8"}, FACES),
        ({"caf": ""}, []),
        ({"caf": "Mode 1 : +5 Mode 2 : +1"}, ["+5", "+1"]),
        (
            {"weapons": "Gun : 75cm, 6d 5+ (-12)"},
            ["Gun : 75cm, 6d 5+ (-2)", "Gun : 75cm, 6d 5+ (-1)"],
        ),
    ],
)
def test_a_doubtful_figure_has_guesses_that_each_settle_it(figures, offered):
    army = army_with(**figures)
    (doubt,) = doubts_of(army)
    assert guesses(army, doubt) == offered
    assert not any(doubts_of(mend(army, doubt, text)) for text in offered)


@pytest.mark.parametrize(
    "figures", [{}, {"morale": "N/A"}, {"morale": "Special"}, {"weapons": "Gun : See Special Rule"}]
)
def test_what_its_author_meant_is_no_doubt(figures):
    assert not doubts_of(army_with(**figures))


def test_a_fearless_model_needs_no_morale():
    assert not doubts_of(army_with("Fearless", morale=""))


def test_a_morale_mended_to_none_is_never_tested():
    army = army_with(morale="")
    assert "fearless" in mend(army, doubts_of(army)[0], "N/A").cards[0].models[1].abilities


def test_with_no_screen_each_is_named_with_the_command_that_mends_it(tmp_path):
    figures = {"vp": 200, "break_point": 33, "morale": "", "weapons": "Gun : 2d 5+ (-22)"}
    (tmp_path / "list.ros").write_bytes(file_of(**figures))
    save = tmp_path / "a game.endphase"
    said = run("new", "paper", tmp_path / "list.ros", "--no-play", "--save", save).stderr
    assert "Beasts: its morale is blank" in said and "200 VP for 200 points" in said
    for line in said.splitlines():
        if line.startswith("To mend b1: endphase "):
            words = shlex.split(line.replace("morale N", "morale 3"))[4:]
            assert run(*words).exit_code == 0
    (herd,) = json.loads(run("show", save, "--json").stdout)["armies"][1]["cards"]
    assert (herd["vp"], herd["break_point"]) == (2, 3)
    assert [each["morale"] for each in herd["models"]] == [4, 3, 3, 3, 3]
    assert [each["tsm"] for each in herd["models"][4]["weapons"]] == [-2]


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
def test_the_errata_leave_no_figure_in_doubt_that_a_book_or_a_like_unit_gives():
    left = set()
    for path in Path(os.environ["ENDPHASE_CATALOGUES"]).glob("*.cat"):
        for card in cards_of(load.open_file(path)):
            if all(item.field != "choice" for item in card.unread):
                found = doubts_of(Army("", cards=(card,)))
                left |= {e.model or card.name for e in found if e.unread.field != "weapon"}
    assert left - {"Obliterators"} == {"Death Wheel"}
