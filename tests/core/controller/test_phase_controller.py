"""Phases, naming, dice and undo; then the properties that hold of any game."""

from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.controller.dice import Ask, ProgramDice
from core.controller.grammar import parse, unparse
from core.errors import Refused
from core.game.events import Entry
from core.game.history import History
from core.game.scoring import to_break
from core.rules.options import OPTIONS, in_order
from core.rules.orders import PHASES
from core.views.json import game_json
from saves.exports.report.formats import render
from tests.core.strategies import commands, words_soup
from tests.support import Table


def test_the_phases_come_round_in_order(table):
    seen = []
    for _ in range(7):
        seen.append((table.game.turn, table.game.phase))
        table.do("next")
    assert seen == [*((1, phase) for phase in PHASES), (2, "orders")]


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("wound a5", set(PHASES)),
        ("shoot a5 hits 1", {"movement", "first-fire", "advance-fire"}),
        ("fight a1 b1", {"close-combat"}),
        ("lost a1 by 1", {"close-combat"}),
        ("regen", {"end"}),
    ],
)
def test_each_phase_allows_its_own_commands(command, allowed):
    for phase in PHASES:
        table = Table()
        table.do("wound a1", f"set phase {phase}")
        if phase in allowed:
            assert table.do(command)
        else:
            table.refuses(command, "belongs to .*(goto|undo)")


@pytest.mark.parametrize(
    ("command", "because"),
    [
        ("goto orders", "only goes forward"),
        ("wond a1", "did you mean 'wound'"),
        ("wound a1 pne 3", "did you mean 'pen'"),
        ("wound dominatrx", "did you mean 'Dominatrix'"),
        ("wound h", "a2.1 or Harridan a3.1"),
        ("wound a9", "that army has 5"),
        ("wound a1.2", "no model a1.2"),
        ("wound a1 pen", "a value must follow"),
        ("wound a1 pen 1 pen 2", "twice"),
        ("wound a1 pen 3 dice", "too few dice.*1D4"),
        ("wound a1 pen 3 dice 0", "cannot show 0"),
        ("wound a1 pen 3 dice x", "not the face"),
        ("wound b1 markers 2", "takes no markers"),
        ('wound "Iron Vet', "never closed"),
        ("wound iron veteran", "in quotes"),
        ("shoot a1 shots 0 hit 3", "from 1 to 500"),
        ("shoot a1 shots 1 hit 3 tsm 2", "from -20 to 0"),
        ("undo now", "write it as"),
        ("lost a1", "write it as"),
        ("next times 7", "from 1 to 6"),
        ("", "no command"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_refusal_says_why(table, command, because):
    table.refuses(command, because)


def test_names_in_any_case_by_any_beginning(table):
    table.do("wound DOM", 'wound "iron vet"', "wound 'Termagant Brood'", "wound A3.1")
    assert set(table.game.marked) == {"a1.1", "b4.1", "a3.1"}
    assert table["a5.1"][1] == "destroyed"


def test_a_whole_name_beats_a_beginning_and_two_cards_are_refused(table):
    table.do("add b Rhinoceros 1", "wound rhino")
    assert table["b2.7"][1] == "destroyed"
    table.do("add a Rhino 1")
    table.refuses("wound rhino", "b2.7 or Rhino a6.1")


def test_a_models_name_comes_before_a_cards(table):
    table.do("rename b2 Capt", "wound capt")
    assert table["b2.1"][1] == "destroyed"


def test_an_attack_takes_the_first_standing_then_the_first_collapsed(table):
    table.do(*["wound razorfex"] * 4)
    assert [table[f"a4.{n}"][0] for n in (1, 2, 3)] == [2, 1, 1]
    table.do("goto end", "regen a4 healed 2", "regen a4 healed 0")
    assert [table[f"a4.{n}"][1] for n in (1, 2, 3)] == ["standing", "destroyed", "collapsed"]
    table.refuses("wound a4.2", "already destroyed")


def test_a_mixed_card_loses_its_most_numerous_kind_first(table):
    names = [table.do("wound b2").split()[0] for _ in range(8)]
    assert names == ["Guardsman"] * 5 + ["Rhino"] * 2 + ["Captain"]


def test_redo_never_rolls_but_the_same_command_does(table):
    table.do("goto first-fire")
    first = table.do("shoot a1 shots 30 hit 4 tsm -3")
    state = game_json(table.game)
    table.do("undo", "redo")
    assert game_json(table.game) == state
    again = table.do("undo", "shoot a1 shots 30 hit 4 tsm -3")
    assert "fresh roll" in again
    assert not again.startswith(first)
    table.refuses("redo", "nothing to redo")


@pytest.mark.parametrize("sides", [4, 5, 6])
def test_the_programs_dice_are_fair(sides):
    faces = ProgramDice(7, 0).answer(Ask("", "", 12_000, sides)).faces
    expected = len(faces) / sides
    counts = Counter(faces)
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 20.5


def test_a_seed_gives_the_same_dice_in_every_release():
    assert ProgramDice(1, 0).answer(Ask("", "", 8)).faces == (5, 5, 1, 2, 5, 5, 6, 6)


games = st.tuples(st.sets(st.sampled_from(list(OPTIONS))), st.lists(commands, max_size=60))


def played(game):
    table = Table(*in_order(*game[0]))
    for command in game[1]:
        with suppress(Refused):
            table.do(command)
    return table


@given(games)
def test_replay_equals_the_live_state(game):
    table = played(game)
    replay = History(table.history.setup)
    for entry in table.history.entries:
        replay.add(msgspec.json.decode(msgspec.json.encode(entry), type=Entry))
    assert game_json(replay.game) == game_json(table.game)
    assert all(render(replay, form) for form in ("md", "html", "csv"))


@settings(max_examples=50)
@given(games)
def test_undo_restores_and_a_refusal_changes_nothing(game):
    table = Table(*in_order(*game[0]))
    for command in game[1]:
        before = game_json(table.game)
        try:
            table.do(command)
        except Refused:
            assert game_json(table.game) == before
            continue
        after = game_json(table.game)
        table.do("redo" if command == "undo" else "undo")
        assert game_json(table.game) == before
        table.do("undo" if command == "undo" else "redo")
        assert game_json(table.game) == after


@given(games)
def test_the_books_always_balance(game):
    table = played(game)
    for card in table.game.cards.values():
        assert card.lost == sum(model.condition.destroyed for model in card.models)
        assert card.broken == (to_break(card) == 0)
    for model in table.game.models.values():
        condition = model.condition
        assert condition.permanent + condition.rolled_for <= condition.markers
        assert not condition.collapsed or (condition.fresh and model.profile.regeneration)
        assert not condition.stands or condition.markers < model.profile.wounds


@settings(max_examples=1500)
@given(st.one_of(st.text(), words_soup), st.sampled_from(list(PHASES)))
def test_any_text_gives_a_result_or_a_refusal(text, phase):
    table = Table()
    table.do("wound a1", f"set phase {phase}")
    try:
        assert table.do(text).isprintable() or not text.isprintable()
    except Refused as refusal:
        assert str(refusal)


@given(commands)
def test_a_command_reads_back_from_its_text(text):
    command = parse(text)
    assert msgspec.structs.replace(parse(unparse(command)), text=command.text) == command


@pytest.mark.parametrize(
    ("name", "typed"), [("Élite Guard", "elite"), ("Łowcy", "low"), ("Ørn", "orn")]
)
def test_a_name_is_found_without_its_accents(table, name, typed):
    table.do(f'rename b4 "{name}"', f"wound {typed}")
    assert table["b4.1"][0] == 1


def test_fewer_void_shields_leave_no_debt(table):
    table.do("set b3 void-shields 6", "goto first-fire", "shoot b3 hits 6 tsm -1")
    table.do("set b3 void-shields 2", "goto end", "shields raised 2")
    assert table.game.models["b3.1"].condition.shields_down == 0
