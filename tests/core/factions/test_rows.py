"""What must be true of every row, so that a slip in one is found as it is written."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from core import factions
from core.army.model import PROSE, Profile, Weapon
from core.rules.special import abilities, rows, wording
from core.rules.special.names import canonical
from core.rules.special.standing import rules_of
from saves.armies import load
from tests.bench.rules import cards_of, left_in_bundled_armies
from tests.support import FIXTURES, run

ROWS = list(rows.every())
ABILITIES = [row for row in ROWS if row.ability]


def held(row):
    return f"{row.ability} 2" if row.numbers else row.ability


def test_every_factions_file_is_known():
    files = Path(factions.__file__).parent.glob("*.py")
    with_rows = {path.stem for path in files if "\nRULES = " in path.read_text("utf-8")}
    assert with_rows == {factions.COMMON, *factions.FILES}


def test_every_name_finds_its_own_row_whichever_file_is_searched_first():
    files = (factions.COMMON, *factions.FILES)
    for row in ROWS:
        for name in (row.name, *row.names):
            found = filter(None, (rows.names_in(file).find(name) for file in files))
            assert [each.row for each in found] == [row], name


def test_no_two_claims_share_a_word():
    words = Counter(claim.word for row in ROWS for claim in row.claims)
    assert [word for word, count in words.items() if count > 1] == []


def test_every_name_that_a_released_save_may_hold_is_still_an_ability():
    names = (FIXTURES / "released-abilities.txt").read_text("utf-8").splitlines()
    assert list(map(canonical, names)) == names


def test_what_a_row_gives_or_takes_away_is_an_ability():
    for row in ROWS:
        names = [*row.gives, *row.by_patron.values(), *row.takes_away]
        assert list(map(canonical, names)) == names, row.name
        assert set(row.sets) <= set(Profile.__struct_fields__), row.name
        assert set(row.sets_on_weapon) <= set(Weapon.__struct_fields__), row.name


def test_a_row_that_is_played_says_what_it_does_and_no_other_is_called_partial():
    for row in ROWS:
        assert bool(row.summary or row.gives) == (row.is_played or bool(row.ability)), row.name
        assert row.is_played or not row.left_to_players, row.name


def test_an_abilitys_status_is_the_same_in_play_as_in_the_manual():
    for row in ABILITIES:
        profile = Profile("Model", abilities=(held(row), *row.gives))
        assert rules_of(profile)[0].status == wording.status(row), row.name
        assert set(row.effect_with(2).modifiers) <= set(abilities.of(profile).modifiers)


@pytest.mark.parametrize(
    "sides",
    [
        ("chaos", "eldar"),
        ("imperial-guard", "necrons"),
        ("orks", "space-marines"),
        ("squats", "tyranids"),
    ],
)
def test_a_game_loads_only_its_own_factions_rows(sides, tmp_path):
    save = tmp_path / "game.endphase"
    run("new", *sides, "--save", save, "--no-play")
    script = (
        "import sys\n"
        "from pathlib import Path\n"
        "from core.views.json import game_json\n"
        "from saves.journal.file import Journal\n"
        "from core.rules.titans import fittings\n"
        "game_json(game := Journal.open(Path(sys.argv[1])).history.game)\n"
        "[fittings.of(model.profile) for model in game.models.values()]\n"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script, save], text=True).split()
    loaded = {file for file in factions.FILES if f"core.factions.{file}" in modules}
    assert loaded <= {side.replace("-", "_") for side in sides}


@pytest.mark.skipif(
    "ENDPHASE_CATALOGUES" not in os.environ,
    reason="set ENDPHASE_CATALOGUES to a folder of NetEpic Gold catalogues",
)
def test_every_named_rule_of_the_catalogues_has_a_row():
    names = set()
    for path in Path(os.environ["ENDPHASE_CATALOGUES"]).glob("*.cat"):
        catalogue = load.open_file(path)
        cards = list(cards_of(catalogue))
        models = [model for card in cards for model in card.models]
        weapons = [weapon for model in models for weapon in model.weapons]
        holders = (*catalogue.forces, *cards, *models, *weapons)
        names |= {rule.name for holder in holders for rule in holder.rules}
    assert {name for name in names if rows.named(name) is None} == {PROSE}


def test_the_bundled_armies_leave_no_die_to_the_players():
    assert left_in_bundled_armies() == []
