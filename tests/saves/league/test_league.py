"""`endphase league`, with sums that are worked out by hand."""

import csv
import io
import json
import os
import shutil
from html.parser import HTMLParser

import pytest

from core.game.history import History
from core.rules.chances import finish
from saves.journal import disk, format, rescue, summaries
from saves.journal.file import Journal
from saves.league import record
from tests.saves.league.games import as_format_2, begin, enter, finished, new_club
from tests.support import FIXTURES, run

FIELDS = ("name", "played", "won", "drawn", "lost", "points", "vp_for", "vp_against")


def league(*arguments):
    result = run("league", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def rows(table):
    return [tuple(row.values()) for row in table]


def points(*arguments):
    return {row["name"]: row["points"] for row in league(*arguments)["players"]}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def game(folder):
    return finished(folder / "1.endphase", "ann", "bob")


@pytest.fixture
def season(folder, game):
    finished(folder / "2.endphase", "bob", "cat", (6, 6), "2020-03-31 23:30")
    orks = ("orks", "Tyranid")
    finished(folder / "3.endphase", "ann,dan", "bob,cat", (2, 7.5), "2020-04-01", factions=orks)
    enter(begin(folder / "4.endphase", "ann", "eve"), "next", when="2020-04-02")
    return folder


def test_the_three_tables(season):
    found = league(season)
    assert tuple(found["players"][0]) == FIELDS
    assert rows(found["players"]) == [
        ("cat", 2, 1, 1, 0, 4, 13.5, 8),
        ("bob", 3, 1, 1, 1, 4, 17.5, 17),
        ("ann", 2, 1, 0, 1, 3, 11, 11.5),
        ("dan", 1, 0, 0, 1, 0, 2, 7.5),
    ]
    assert rows(found["factions"]) == [
        ("tyranids", 3, 2, 1, 0, 7, 22.5, 12),
        ("imperial guard", 2, 0, 1, 1, 1, 10, 15),
        ("orks", 1, 0, 0, 1, 0, 2, 7.5),
    ]
    assert rows(found["head_to_head"]) == [
        ("cat", "bob", 1, 0, 1, 0, 1, 6, 6),
        ("cat", "ann", 1, 1, 0, 0, 3, 7.5, 2),
        ("cat", "dan", 1, 1, 0, 0, 3, 7.5, 2),
        ("bob", "ann", 2, 1, 0, 1, 3, 11.5, 11),
        ("bob", "dan", 1, 1, 0, 0, 3, 7.5, 2),
    ]
    assert (found["finished"], found["unfinished"]) == (3, 1)
    assert [each["result"] for each in found["games"]] == ["a", "draw", "b"]


def test_every_form_has_the_three_tables_and_nothing_is_written(season, home):
    before = {path: path.read_bytes() for path in season.iterdir()}
    lines = [" ".join(line.split()) for line in run("league", season).stdout.splitlines()]
    assert lines[0] == "League. All time: 3 finished games, and 1 unfinished."
    assert "2 bob 3 1 1 1 17.5 17 +0.5 4 LDW" in lines
    assert "Tyranids 3 2 1 0 22.5 12 +10.5 7 67%" in lines
    assert "bob ann 2 1 0 1 11.5 11 +0.5" in lines
    table = list(csv.DictReader(io.StringIO(run("league", season, "--csv").stdout)))
    kinds = ["players"] * 4 + ["factions"] * 3 + ["head_to_head"] * 5
    assert [row["table"] for row in table] == kinds
    assert [table[0][field] for field in FIELDS] == ["cat", "2", "1", "1", "0", "4", "13.5", "8"]
    page = run("league", season, "--html").stdout
    assert all(text in page for text in (">13.5<", ">Imperial Guard<", ">1-0-1<"))
    assert {path: path.read_bytes() for path in season.iterdir()} == before
    assert not home.exists()


@pytest.mark.parametrize(
    ("flags", "counts"),
    [
        ("--from 2020-03-31", (2, 1, 1)),
        ("--to 2020-03-31", (2, 0, 2)),
        ("--from 2020-03 --to 2020-03", (2, 0, 2)),
        ("--from 2020/4/1 --to 2020-04-01", (1, 0, 3)),
        ("--to 2019", (0, 0, 4)),
    ],
)
def test_dates_include_both_ends(season, flags, counts):
    found = league(season, *flags.split())
    assert (found["finished"], found["unfinished"], found["outside_dates"]) == counts


def test_a_game_keeps_the_day_of_its_result_until_that_is_undone(game):
    enter(game, "next", when="2021-01-01")
    assert league(game)["games"][0]["date"] == "2020-03-05"
    enter(game, "undo", "undo")
    assert (points(game), league(game)["unfinished"]) == ({}, 1)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--from 01/02/2020", "put the year first"),
        ("--to 2020-02-30", "not a date"),
        ("--to 2020-00", "not a date"),
        ("--from 2021 --to 2020", "is after"),
        ("--win nan", "takes a number"),
        ("--json --csv", "choose one"),
        ("nowhere", "nowhere: No such file"),
    ],
)
def test_wrong_use(game, flags, message):
    result = run("league", game, *flags.split())
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert message in result.stderr


def test_a_clubs_points_hold_however_its_games_are_reached(tmp_path):
    club = new_club(tmp_path / "club").folder
    save = finished(club / "games" / "1.endphase", "ann", "bob")
    finished(club / "uploads" / "2.endphase", "ann", "bob")
    (club / "league.toml").write_bytes(b"\xef\xbb\xbfWin = 2\r\nloss = 0.5\r\n")
    for path in (club, club / "games", save):
        assert points(path) == {"ann": 2, "bob": 0.5}
    assert points(club, "--win", 10) == {"ann": 10, "bob": 0.5}
    other = finished(tmp_path / "other" / "1.endphase", "ann", "bob")
    other.with_name("league.toml").write_text("win = 5\nloss = 0.5")
    assert "different points" in run("league", club, other).stderr
    assert points(club, other, "--win", 1) == {"ann": 2, "bob": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wins = 2", "did you mean 'win'"),
        ("win = '2'", "takes a number"),
        ("win = true", "takes a number"),
        ("draw = inf", "takes a number"),
        ("draw = 0,5", "line 1"),
    ],
)
def test_wrong_points_are_refused(game, text, message):
    game.with_name("league.toml").write_text(text)
    result = run("league", game)
    assert result.exit_code == 1
    assert "league.toml" in result.stderr
    assert message in result.stderr


def test_a_game_counts_once_however_it_is_reached_or_copied(folder, game):
    rescue.write(game, format.encode_game(Journal.open(game).history))
    (folder / "backup").mkdir()
    shutil.copy(game, folder / "backup" / "copy.endphase")
    (folder / "early.endphase").write_bytes(b"".join(game.read_bytes().splitlines(True)[:2]))
    (folder / "link.endphase").symlink_to(game)
    (folder / "loop").symlink_to(folder)
    found = league(folder, game, folder)
    assert (found["finished"], found["unfinished"], len(found["copies"])) == (1, 0, 3)
    assert {each["of"] for each in found["copies"]} == {str(game)}


def test_the_copy_that_was_played_last_is_right(folder, game):
    shutil.copy(game, folder / "0.endphase")
    enter(game, "undo", when="2020-03-06")
    assert points(folder) == {}
    enter(game, "vp b 20 raid", "goto end", when="2020-03-07")
    assert points(folder) == {"bob": 3, "ann": 0}


def test_a_rescue_keeps_a_result_that_its_save_has_lost(folder, game):
    rescue.write(game, format.encode_game(Journal.open(game).history))
    game.write_bytes(b"".join(game.read_bytes().splitlines(True)[:2]))
    enter(game, "vp b 20 raid", when="2020-03-06")
    assert points(folder) == {"ann": 3, "bob": 0}
    enter(game, "goto end", "next", when="2020-03-07")
    assert points(folder) == {"bob": 3, "ann": 0}


@pytest.mark.parametrize(("side", "table"), [("a", [3, 0]), ("b", [0, 3])])
def test_a_copy_that_was_finished_too_is_the_same_game(folder, side, table):
    first = enter(begin(folder / "1.endphase", "ann", "bob"), "next", when="2020-03-05")
    second = shutil.copy(first, folder / "2.endphase")
    enter(first, "vp a 9 raid", "goto end", when="2020-03-06")
    enter(second, f"vp {side} 9 raid", "finish", when="2020-03-07")
    assert points(folder) == dict(zip(("ann", "bob"), table, strict=True))
    assert league(folder)["copies"] == [{"file": str(first), "of": str(second)}]
    assert ("with another result" in run("league", folder, "--csv").stderr) == (side == "b")


def test_one_prepared_save_at_two_tables_is_two_games(folder):
    first = enter(begin(folder / "1.endphase"), "next")
    second = shutil.copy(first, folder / "2.endphase")
    for save, enemy in ((first, "bob"), (second, "cat")):
        enter(save, "set a players ann", f"set b players {enemy}", "vp a 9 raid", "goto end")
    assert points(folder) == {"ann": 6, "bob": 0, "cat": 0}
    assert league(folder)["forks"] == [[str(first), str(second)]]


def test_a_rematch_is_another_game_and_level_players_share_a_place(folder, game):
    finished(folder / "2.endphase", "ann", "bob", (4, 9))
    table = list(csv.DictReader(io.StringIO(run("league", folder, "--csv").stdout)))
    assert [(row["place"], row["name"], row["played"]) for row in table[:2]] == [
        ("1", "ann", "2"),
        ("1", "bob", "2"),
    ]


def test_case_makes_no_new_player_and_nobody_beats_themselves(folder, game, monkeypatch):
    # Only a save that was edited by hand has a player on both sides.
    monkeypatch.setattr("core.game.seating.names_of_both", lambda *sides: sides)
    finished(folder / "2.endphase", "ANN", "bob", when="2020-03-06")
    finished(folder / "3.endphase", "ann,cat", "Ann", when="2020-03-07")
    assert points(folder) == {"ann": 6, "cat": 3, "bob": 0}
    text = run("league", folder).stdout
    assert "ANN, Ann and ann are taken to be one player" in text
    assert "on both sides: 1 game" in text


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("O'Dell", "O\u2019Dell"),
        ("O'Dell", "o\u02bcdell"),
        ("Mary-Ann", "Mary\u2011Ann"),
        ("Mary Ann", "Mary\u00a0 Ann"),
        ("Zo\u00eb", "ZOE\u0308"),
    ],
)
def test_one_name_typed_in_two_ways_is_one_player(folder, usual, other):
    for number, name in enumerate((other, usual, usual)):
        finished(folder / f"{number}.endphase", name, "bob")
    assert points(folder) == {usual: 9, "bob": 0}
    assert rows(league(folder)["head_to_head"]) == [(usual, "bob", 3, 3, 0, 0, 9, 27, 12)]


def test_unreadable_saves_are_named_and_skipped(folder, game):
    whole = game.read_bytes()
    for name, data in {
        "damaged": whole.replace(b'"number":2,"verb"', b"?"),
        "empty": b"",
        "newer": whole + b'{"format":99}\n',
        "newest": whole.replace(b'"version":', b'"version":9'),
        "._mac": b"\0\5",
    }.items():
        (folder / f"{name}.endphase").write_bytes(data)
    os.mkfifo(folder / "pipe.endphase")
    found = league(folder)
    reasons = {os.path.basename(each["file"]): each["reason"] for each in found["skipped"]}
    assert [name[:-9] for name in reasons] == ["damaged", "empty", "newer", "newest", "pipe"]
    assert reasons["damaged.endphase"] == "line 3 is damaged"
    assert "upgrade" in reasons["newer.endphase"]
    assert reasons["newest.endphase"] == reasons["newer.endphase"]
    assert found["finished"] == 1
    for form in ([], ["--csv"], ["--html"]):
        result = run("league", folder, *form)
        assert (result.exit_code, "damaged.endphase: line 3" in result.stderr) == (0, True)


def test_a_save_that_is_cut_short_is_named(game):
    game.write_bytes(game.read_bytes()[:-40])
    assert league(game)["torn"] == [str(game)]


def test_older_games_count_by_faction_only(folder, monkeypatch):
    as_format_2(finished(folder / "1.endphase", "", "", factions=("orks", "")))
    monkeypatch.delattr(History, "add")
    found = league(folder, "--from", "2020-03-05", "--to", "2020-03-05")
    assert (found["players"], found["without_players"]) == ([], 1)
    assert [row[:3] for row in rows(found["factions"])] == [("orks", 1, 1), ("no faction", 1, 0)]
    assert "by faction only: 1 game" in run("league", folder).stdout


@pytest.mark.parametrize("fixture", ["format-1", "format-2", "format-3"])
@pytest.mark.parametrize("block", [700, disk.BLOCK])
def test_the_short_cut_agrees_with_a_replay_and_a_rescue(fixture, block, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "BLOCK", block)
    lines = (FIXTURES / f"{fixture}.endphase").read_bytes().splitlines(keepends=True)
    save, copy = tmp_path / "game", tmp_path / "copy"
    for count in range(len(lines), 1, -3):
        save.write_bytes(b"".join(lines[:count]))
        copy.write_bytes(format.encode_game(Journal.open(save).history))
        found, rescued = finish(record.read(save)), finish(record.read(copy))
        with disk.opened(save) as descriptor:
            replayed = finish(summaries.replay(descriptor))
        for field in ("winner", "drawn", "scores", "result_scores", "factions", "ended"):
            assert getattr(found.summary, field) == getattr(replayed, field)
        assert found[1:] == rescued[1:]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.names, self.text = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text.append(data)


@pytest.mark.parametrize("others", [0, 20])
def test_names_stay_text(folder, others):
    markup, formula = '"><script src=x onload=y>', "=1+1;@A1"
    crowd = "".join(f",p{number}" for number in range(others))
    finished(folder / "1.endphase", markup, f"{formula},\x1b[2J\x9b{crowd}", factions=(markup, "+"))
    (folder / "<img src=x>\x1b[2J.endphase").write_text("x")
    results = [run("league", folder, *form) for form in ([], ["--json"], ["--csv"], ["--html"])]
    assert not any(mark in each.output for each in results for mark in ("\x1b", "\x9b", "\\u001b"))
    names = {row["name"] for row in csv.DictReader(io.StringIO(results[2].stdout))}
    assert {f"'{formula}", "'+", markup} <= names
    page = Page(results[3].stdout)
    assert markup in page.text
    assert not page.names & {"script", "img", "link", "src", "href", "onload"}
