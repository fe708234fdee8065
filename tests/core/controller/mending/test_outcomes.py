"""The entries of earlier releases, in a mending."""

import shutil
import tomllib

import pytest
from msgspec.structs import replace

from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.errors import Refused
from core.views.json import game_json
from saves.journal.file import Journal
from tests.support import FIXTURES, Table, play


def old(table, command, written_as=None):
    """An entry with no record of its stages. It may have words that today's rules refuse."""
    entry = PhaseController(table.history).send(parse(command))
    table.history.add(replace(entry, command=written_as or command, dice=(), lines=()))


@pytest.mark.parametrize("form", [1, 2, 3])
def test_a_mending_that_changes_nothing_leaves_every_old_entry_as_it_was(form, tmp_path):
    save = shutil.copy(FIXTURES / f"format-{form}.endphase", tmp_path / "game")
    before = Journal.open(save).history
    first = before.done[0]
    play(save, f"amend {first.number}", seat=first.seat)
    after = Journal.open(save).history
    assert [each.number for each in after.done[-1].revised] == [first.number]
    assert game_json(after.game) == game_json(before.game)


@pytest.mark.parametrize("form", [1, 2, 3])
def test_any_entry_of_an_old_save_is_retracted_or_its_conflicts_named(form):
    history = Journal.open(FIXTURES / f"format-{form}.endphase").history
    before, taken = game_json(history.game), 0
    for entry in list(history.done):
        try:
            mending = PhaseController(history).send(parse(f"retract {entry.number}"))
        except Refused as refusal:
            assert "could no longer stand" in str(refusal) or "sealed" in str(refusal)
            continue
        taken += 1
        with history.after(mending) as game:
            for card in game.cards.values():
                assert card.lost == sum(model.condition.destroyed for model in card.models)
        assert game_json(history.game) == before
    assert taken > len(history.done) / 3


def test_an_old_entry_is_judged_again_with_the_faces_that_it_recorded(table):
    table.do("wound dom", "goto first-fire")
    old(table, "shoot dom shots 6 hit 2 tsm -5")
    markers, rolled = table["a1.1"][0], table.history.done[-1].events[0]
    table.do("retract 1")
    assert table["a1.1"][0] == markers - 1 > 0
    assert table.history.standing(3).events[0] == rolled


def test_one_that_cannot_be_judged_keeps_its_outcome(table):
    table.do("wound a5")
    old(table, "wound dom times 2", written_as="smite dom")
    table.do("retract 1")
    assert table["a1.1"] == (2, "standing")


def test_but_not_if_that_outcome_was_counted_from_what_is_mended(table):
    table.do("wound dom")
    old(table, "wound dom times 2", written_as="smite dom")
    table.refuses("retract 1", "Entry 2.*cannot be judged again.*Dominatrix a1.1")


def test_its_casualties_break_a_card_and_pay_as_the_mended_game_has_it(table):
    table.do("destroy b4.1")
    old(table, "destroy b4.2", written_as="smite b4.2")
    paid = table.score
    assert paid[0]
    table.do("retract 1")
    assert (table.score, table.game.cards["b4"].broken) == ((0, 0), False)
    assert "breaks" not in " ".join(table.history.standing(2).log)
    table.do("amend 1 destroy b4.3")
    assert table.score == paid


def test_a_mending_that_does_not_fit_changes_nothing():
    table = Table()
    table.do("add a Rippers 3 2 1", "wound a6")
    mending = replace(table.history.done[-1], number=3, events=(), retracted=(1,))
    before = game_json(table.game)
    with pytest.raises(LookupError):
        table.history.add(mending)
    assert (game_json(table.game), len(table.history.done)) == (before, 2)


def test_an_entry_is_stamped_with_this_release(table):
    table.do("wound dom")
    project = tomllib.loads((FIXTURES.parents[1] / "pyproject.toml").read_text())["project"]
    assert table.history.done[0].release == project["version"]


def test_another_releases_ruling_is_not_overturned_by_a_mending_elsewhere(table):
    table.do("wound a5")
    entry = PhaseController(table.history).send(parse("wound dom times 2"))
    table.history.add(replace(entry, command="wound dom", release="1.3.9"))
    table.do("retract 1")
    assert table["a1.1"] == (2, "standing")
