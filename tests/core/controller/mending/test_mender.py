import pytest

from core.controller.actions import end_phase
from core.controller.dice import Answer, DiceWanted
from core.controller.grammar import parse
from core.controller.mending.mender import Conflicts
from core.controller.phase_controller import PhaseController
from core.game.events import Rolled
from core.game.history import whole_log
from core.views.highlights import Highlights
from core.views.json import game_json
from tests.support import Table, between, model


def faces(entry):
    return [event.faces for event in entry.events if isinstance(event, Rolled)]


def staged(table, text, *answers, jump=None):
    """Each answer is the faces, a count or total, or the army that lost."""
    given = ()
    for answer in answers:
        with pytest.raises(DiceWanted) as wanted:
            PhaseController(table.history).send(parse(text), given, jump)
        field = {tuple: "faces", int: "said", str: "loser"}[type(answer)]
        given += (Answer(wanted.value.ask, **{field: answer}),)
    table.history.add(PhaseController(table.history).send(parse(text), given, jump))


def test_a_later_marker_counts_from_the_mended_number(table):
    table.do("wound dom times 2", "wound dom")
    said = table.do("retract 1")
    assert table["a1.1"] == (1, "standing")
    assert "Dominatrix a1.1: 1 marker (was 3 markers)" in said
    assert [entry.number for entry in table.history.done] == [2, 3]


def test_a_card_breaks_at_the_entry_that_now_breaks_it(table):
    table.do("destroy b4", "wound a5", "destroy b4")
    assert table.score[0] > 0
    said = table.do("amend 1 wound a5")
    assert table.score == (0, 0)
    assert "Veterans b4: 1 lost (was 2 lost, broken)" in said
    assert "Score: 0 : 0 (was" in said
    assert "breaks" not in " ".join(table.history.standing(3).log)


def test_the_programs_dice_stay_and_no_more_are_rolled(table):
    table.do("goto first-fire", "wound b2", "shoot a5 shots 4 hit 4 spread 4", "initiative")
    before, rolled = [faces(entry) for entry in table.history.done], table.history.program_dice
    table.do("retract 2")
    assert [faces(table.history.standing(number)) for number in (3, 4)] == before[2:]
    assert table.history.program_dice == rolled


def test_an_entry_takes_its_dice_to_another_target(table):
    table.do("goto first-fire", "shoot a5 shots 4 hit 4 spread 4")
    before = faces(table.history.done[1])
    table.do("amend 2 shoot b2 shots 4 hit 4 spread 4")
    assert faces(table.history.standing(2)) == before
    assert (table.game.cards["a5"].lost, table.game.cards["b2"].lost) == (
        0,
        sum(face >= 4 for face in before[0]),
    )


def test_spare_dice_are_left_and_come_back(table):
    table.do("wound dom", "wound dom times 2", "goto end", "regen dice 1 4 6")
    table.do("retract 1")
    assert (faces(table.history.standing(4)), table["a1.1"]) == ([(1, 4)], (1, "standing"))
    table.do("amend 1")
    assert (faces(table.history.standing(4)), table["a1.1"]) == ([(1, 4, 6)], (1, "standing"))
    assert not table.history.retracted


def test_one_models_dice_do_not_pass_to_another(table):
    table.do("wound dom", "wound hier", "goto end")
    staged(table, "regen", (6,), (1,))
    table.do("retract 1")
    assert table["a2.1"] == (1, "standing")


def test_a_die_that_an_entry_never_had_is_not_rolled(table):
    table.do("wound dom", "goto end", "regen dice 4")
    table.refuses("amend 1 wound dom times 2", r"Entry 3.*needs 1D6 for regenerate.*amend 3 dice")
    table.do("amend 1 wound dom times 2; amend 3 dice 2")
    assert (faces(table.history.standing(3)), table["a1.1"]) == ([(4, 2)], (1, "standing"))


def test_it_is_rolled_on_request_and_never_comes_again(table):
    table.do("wound dom", "goto end", "regen dice 4", "amend 1 wound dom times 3; amend 3")
    ((first, *others),) = faces(table.history.standing(3))
    assert (first, len(others), table.history.program_dice) == (4, 2, 2)


def test_a_turn_that_ended_makes_up_a_roll_that_has_fallen_due(table):
    table.do("wound a5", "goto end", "next")
    table.refuses("amend 1 wound dom times 2", "Entry 3, 'next': it now needs 2D6 for regenerate")
    table.do("amend 1 wound dom times 2; amend 3 dice 1 5")
    assert (table.game.turn, table["a1.1"]) == (2, (1, "standing"))
    table.do("amend 1 wound a5")
    assert table["a1.1"] == (0, "standing")


@pytest.mark.parametrize(("healed", "left"), [(0, 2), (3, 0), (2, None)])
def test_a_said_count_of_more_dice_stands_only_where_it_is_certain(table, healed, left):
    table.do("wound dom", "wound dom times 2", "goto end")
    staged(table, "regen", healed)
    if left is None:
        table.refuses("retract 1", "Entry 4.*needs 2D6")
    else:
        table.do("retract 1")
        assert table["a1.1"] == (left, "standing")


def test_a_melees_answers_stay_with_their_pairs(table):
    table.do("wound a5", "goto close-combat")
    staged(table, "melee a5 b2.2-6 engaged 2 2", "a", (6, 6), 2)
    table.do("retract 1")
    dead = [key for key, model in table.game.models.items() if model.condition.destroyed]
    assert dead == ["a5.1", "b2.3"]


def test_every_entry_that_cannot_stand_is_named(table):
    table.do("wound a5.1", "wound a5.2", "wound a5.3", "destroy b4")
    with pytest.raises(Conflicts) as named:
        table.do("amend 1 wound a5.2-3 times 2")
    assert [each.entry.number for each in named.value.conflicts] == [2, 3]
    assert "already destroyed" in str(named.value)
    table.do("amend 1 wound a5.2-3 times 2; retract 2; amend 3 wound a5.9")
    assert [key for key in table.game.models if table[key][1] == "destroyed"] == [
        *("a5.2", "a5.3", "a5.9", "b4.1")
    ]


def test_the_whole_mending_is_one_step(table):
    table.do("wound dom", "wound b4", "wound b4")
    before = game_json(table.game)
    table.do("retract 1 2; amend 3 wound a5")
    mended = game_json(table.game)
    table.do("undo")
    assert game_json(table.game) == before
    table.do("redo")
    assert game_json(table.game) == mended != before


def test_the_jump_of_a_retracted_entry_stays_for_those_that_follow(table):
    staged(table, "shoot a5 failed 1", jump="first-fire")
    table.do("shoot b4 failed 1", "retract 1")
    assert (table.game.phase, table.game.cards["a5"].lost) == ("first-fire", 0)


def test_a_win_goes_with_its_cause(table):
    table.do("vp a 99 a slip", "goto end", "next")
    assert table.game.winner == 0
    assert "Result: none (was Swarm wins)" in table.do("retract 1")
    assert (table.game.winner, table.history.time_of_result()) == (None, 0)


def test_a_note_may_hold_a_semicolon(table):
    table.do("note b1 tracks", "amend 1 note b1 tracks; turret")
    assert table.game.models["b1.1"].notes[0].text == "tracks; turret"


@pytest.mark.parametrize(
    ("command", "because"),
    [
        ("retract 9", "there is no entry 9: the game has 5"),
        ("retract 0", "there is no entry 0"),
        ("retract last", "is no entry's number"),
        ("retract", "write it as"),
        ("retract 2", "entry 2 was undone"),
        ("retract 3", "no part of the battle"),
        ("retract 4", "already retracted"),
        ("retract 5", "itself a mending"),
        ("retract 1; amend 1 next", "named twice"),
        ("amend 1 undo", "cannot take an entry's place"),
        ("amend 1 regen", "in place of entry 1, 'regen' belongs to end"),
        ("amend 1 dice 4", "too many dice"),
    ],
)
def test_a_refusal_says_why(table, command, because):
    table.do("wound dom", "wound dom", "undo", "wound a5", "retract 4")
    table.refuses(command, because)


def test_the_log_reads_as_mended(table):
    table.do("wound dom", "wound dom", "retract 1")
    first, second, *_ = whole_log(table.history, numbered=True)
    assert first.split()[:4] == ["1", "T1", "OR", "(retracted)"]
    assert "(mended)" in second
    assert second.endswith("now 1 on W4")


def test_the_scoreboards_news_follows_a_mending():
    table = Table()
    table.do("destroy b1", "vp a 1 bridge")
    highlights = Highlights(table.history)
    highlights.catch_up()
    table.do("amend 1 wound a5")
    highlights.catch_up()
    assert [each.subject for each in highlights.latest(9)] == ["Swarm"]


def test_a_card_that_was_drawn_stays_that_card():
    table = between([model("Beast", 1, "hive mind points 20")], [model("Trooper")])
    table.do("draw a biotoxins", "draw a", "draw a")
    drawn = [entry.events for entry in table.history.done[1:]]
    table.do("retract 1")
    assert [entry.events for entry in table.history.done[:2]] == drawn


def test_new_words_for_a_roll_do_not_part_it_from_its_dice(table, monkeypatch):
    table.do("wound dom", "wound dom", "wound hier", "goto end")
    staged(table, "regen", 2, (1,))
    reworded = end_phase.REGENERATE._replace(name="knit b2 together")
    monkeypatch.setattr(end_phase, "REGENERATE", reworded)
    table.do("retract 1")
    assert (table["a1.1"], table["a2.1"]) == ((0, "standing"), (1, "standing"))
