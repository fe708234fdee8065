import csv
import io
import json
import subprocess
from pathlib import Path

import pytest

from core.army.model import Army
from core.game.events import Settings, Setup
from core.rules.chances import finish
from saves.journal import disk, format, summaries
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.league import old_kills
from tests.saves.league.games import as_format, enter
from tests.support import PROGRAM, card, model, run

NASTY = "=1<script>"
FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD_SAVES = sorted(set(FIXTURES.rglob("*.endphase")) - {FIXTURES / "format-4.endphase"})


def game(save, *commands, allied=""):
    mob = card(model("Boy", 4), name="Mob", points=100)
    guns = card(model("Gun", 2), name=NASTY, points=300, army=allied)
    armies = Army("Waaagh", "Ork", (mob, mob)), Army("Hold", "squats", (guns,))
    return enter(journal.create(Setup(armies, Settings(target=50)), save), *commands)


@pytest.fixture
def season(tmp_path):
    game(
        tmp_path / "1.endphase",
        "goto first-fire",
        "shoot a1 by b1 spread 3 failed 3",
        "wound a2",
        "concede a",
    )
    game(
        tmp_path / "2.endphase",
        "goto first-fire",
        "shoot b1 by a1 failed 1",
        "wound b1 by a2",
        "undo",
        "concede b",
    )
    game(tmp_path / "unfinished.endphase", "wound a1 by b1")
    return tmp_path


def units(folder):
    return json.loads(run("league", folder, "--units", "--json").stdout)["units"]


EXPECTED = [
    {"faction": "orks", "card": "Mob", "games": 2, "kills": 1, "points": 400}
    | {"points_killed": 150, "fielded": 4, "known": 1},
    {"faction": "squats", "card": NASTY, "games": 2, "kills": 3, "points": 600}
    | {"points_killed": 75, "fielded": 2, "known": 0.75},
]


def test_a_cards_record_adds_up_its_copies_over_the_finished_games(season):
    (season / "copy.endphase").write_bytes((season / "1.endphase").read_bytes())
    assert units(season) == EXPECTED


def test_a_save_whose_summary_has_no_cards_gives_the_same(season):
    as_format(season / "1.endphase", 3)
    as_format(season / "2.endphase", 2)
    assert units(season) == EXPECTED


@pytest.mark.parametrize("save", OLD_SAVES, ids=lambda path: "-".join(path.parts[-3:]))
def test_an_old_saves_kills_are_those_of_its_replay_and_take_none(save, monkeypatch):
    history = Journal.open(save).history
    bare = format.summary_of(history)
    monkeypatch.delattr(summaries, "replay")
    with disk.opened(save) as descriptor:
        skimmed = finish(old_kills.added_to(bare, descriptor))
    assert skimmed == format.with_cards(bare, history.game)


def test_a_season_that_is_shared_among_cores_gives_the_same(season):
    as_format(season / "1.endphase", 3)
    (season / "broken.endphase").write_text("not a save")
    for number in range(60):
        game(season / f"live-{number}.endphase")
    done = subprocess.run([*PROGRAM, "league", season, "--units", "--json"], capture_output=True)
    assert json.loads(done.stdout)["units"] == EXPECTED
    assert b"Skipped" in done.stderr and b"broken.endphase" in done.stderr


def test_every_form_says_how_few_games_it_rests_on_and_names_stay_text(season):
    lines = [
        " ".join(line.split()) for line in run("league", season, "--units").stdout.splitlines()
    ]
    assert f"{NASTY} *2 3 75 600 0.12 75%" in lines
    assert any(line.startswith("* It rests on fewer than 5 games") for line in lines)
    rows = csv.DictReader(io.StringIO(run("league", season, "--units", "--csv").stdout))
    assert [(row["card"], row["games"]) for row in rows] == [("Mob", "2"), (f"'{NASTY}", "2")]
    page = run("league", season, "--units", "--html").stdout
    assert ">=1&lt;script&gt;<" in page and ">*2<" in page and "<script" not in page


@pytest.mark.parametrize("form", [[], ["--html"]])
def test_with_no_finished_game_there_is_no_record(tmp_path, form):
    assert "0 finished games" in run("league", tmp_path, "--units", *form).stdout


def test_a_teams_result_names_all_its_armies_and_no_wins_is_an_empty_bar(tmp_path):
    game(tmp_path / "1.endphase", "concede a", allied="Guild")
    page = run("league", tmp_path, "--html").stdout
    assert "Hold &amp; Guild beat Waaagh" in page
    assert '>0%<span class="bar W" aria-hidden="true"><span style="width: 0%">' in page
