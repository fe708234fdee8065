"""A league has the score that decided a game, whatever was played afterwards."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from core.errors import Refused
from core.game.history import History
from core.rules.chances import finish
from saves.journal.format import VERSION
from saves.league import record
from tests.bench.support import as_format_1
from tests.saves.league.games import as_format, begin, enter, finished
from tests.support import run


def written_as(save, version):
    if version == VERSION:
        return save
    return as_format_1(save, save) if version == 1 else as_format(save, version)


def vp(save):
    (game,) = json.loads(run("league", save, "--json").stdout)["games"]
    return [side["vp"] for side in game["sides"]]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize(
    ("afterwards", "scores"),
    [
        ("next, vp b 20 raid, vp a 2 raid, goto end, next", [9, 4]),
        ("next, vp b 20 raid, vp a -2 fine, undo, undo, redo", [9, 4]),
        ("next, vp b 20 raid, rename a Others", [9, 4]),
        ("vp b 1 forgotten, next, vp b 20 raid", [9, 5]),
        ("next, vp b 20 raid, undo, undo, vp a 1 forgotten", [10, 4]),
        ("undo, redo, next, vp b 20 raid", [9, 4]),
        ("next, vp b 20 raid, set a score 7", [7, 4]),
        ("next, vp b 20 raid, set b score 22", [9, 4]),
        ("next, vp b 20 raid, set a score 7, undo", [9, 4]),
        ("next, vp b 20 raid, set a score 3, set a score 8", [8, 4]),
        ("next, vp b 20 raid, set a score 3, goto end, next, vp a 1 raid", [3, 24]),
    ],
)
def test_a_win_of_nine_to_four(tmp_path, version, afterwards, scores):
    save = enter(finished(tmp_path / "1.endphase", "", ""), *afterwards.split(", "))
    assert vp(written_as(save, version)) == scores


@pytest.mark.parametrize("version", [3, VERSION])
@pytest.mark.parametrize(
    ("commands", "scores"),
    [
        ("vp b 6 raid, goto end, next, vp a 9 raid, finish", [0, 6]),
        ("vp b 6 raid, goto end, next, vp a 9 raid, set b score 5", [0, 5]),
        ("vp a 6 raid, vp b 6 raid, goto end, next, vp a 9 raid", [6, 6]),
        ("vp b 2 raid, finish, vp a 1 forgotten", [1, 2]),
        ("vp b 2 raid, concede b", [0, 2]),
        ("objectives 1 2, goto end, next, vp a 9 raid", [0, 10]),
    ],
)
def test_other_results(tmp_path, version, commands, scores):
    save = enter(begin(tmp_path / "1.endphase", "ann", "bob"), *commands.split(", "))
    assert vp(written_as(save, version)) == scores


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_plain_playing_on_needs_no_replay(tmp_path, version, monkeypatch):
    save = finished(tmp_path / "1.endphase", "", "")
    written_as(enter(save, "next", "vp b 20 raid", "vp a 1 raid", "undo"), version)
    monkeypatch.delattr(History, "add")
    assert vp(save) == [9, 4]


@pytest.mark.parametrize("seed", range(5))
def test_an_older_format_gives_what_the_present_one_does(tmp_path, seed):
    chance, save = random.Random(seed), finished(tmp_path / "1.endphase", "", "")
    commands = ["next", "next", "goto end", "undo", "undo", "redo", "vp a 2 raid", "vp b 3 raid"]
    commands += ["destroy b1", "revive b1", "set a score 6"]
    for _ in range(40):
        with suppress(Refused):
            enter(save, chance.choice(commands))
        older = as_format(shutil.copy(save, tmp_path / "older"), 3)
        old, new = (finish(record.read(path)).result for path in (older, save))
        assert (old.winner, old.scores, old.ended) == (new.winner, new.scores, new.ended)
