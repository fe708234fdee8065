import pytest

from saves.journal import file as journal
from tests import every_verb
from tests.support import play, press, saved_commands, screen_of
from tests.tui.running import board_of
from tui.dashboard.history.mending import MendingScreen
from tui.kit.theme import ASCII


def opened(save, *commands):
    play(save, *commands, seat="north")
    return board_of(save)


def markers(board):
    return board.game.models["a1.1"].condition.markers


def test_a_target_is_changed_in_a_few_keys_and_the_outcome_is_seen_first(save):
    stack, board = opened(save, "wound dom times 2", "wound dom")
    shown = press(stack, "Ykt" + "term<enter>")
    assert "Dominatrix a1.1: 1 marker (was 3 markers)" in shown
    assert "Termagant Brood a5: 2 lost (was none lost)" in shown
    assert len(saved_commands(save)) == 2
    press(stack, "<enter>")
    assert (saved_commands(save)[-1], markers(board)) == ("amend 1 wound a5 times 2", 1)
    assert len(stack.pages) == 1


@pytest.mark.parametrize(
    ("first", "keys", "wanted"),
    [
        ("wound dom", "x", "retract 2"),
        ("wound dom", "r3<enter>", "amend 2 wound dom times 3"),
        ("wound dom", "fshadow<enter>", "amend 2 wound dom by b1"),
        ("wound dom", "e slay<enter>", "amend 2 wound dom slay"),
        ("wound dom pen 3 dice 1", "d4<enter>", "amend 2 afresh"),
        ("vp a 2 bridge", "t", "amend 2 vp b 2 bridge"),
    ],
)
def test_each_kind_of_change(save, first, keys, wanted):
    stack, _ = opened(save, "next", first)
    press(stack, f"Y{keys}<enter>")
    assert saved_commands(save)[2:] == [wanted]


def test_the_enter_after_a_lone_die_confirms_nothing(save):
    stack, _ = opened(save, "wound dom pen 3 dice 1")
    assert "4 markers" in press(stack, "Yd4<enter>")
    assert len(saved_commands(save)) == 1


def test_a_conflict_is_named_and_settled_in_the_same_mending(save):
    stack, board = opened(save, "wound dom", "goto end", "regen dice 1", "next")
    shown = press(stack, "Ygx")
    assert "Entry 3, 'regen dice 1': no regeneration roll is due" in shown
    assert "retract or change it first" in press(stack, "<enter>")
    press(stack, "x<enter>")
    assert (saved_commands(save)[-1], markers(board)) == ("retract 1; retract 3", 0)
    press(stack, "u")
    assert markers(board) == 1


def test_a_die_that_is_lacking_is_asked_for_and_rolled_only_on_request(save):
    stack, board = opened(save, "mode program", "wound dom", "goto end", "regen dice 1")
    assert "needs 2D6" in press(stack, "Y2<enter>r3<enter>")
    shown = press(stack, "d<enter>")
    assert "Dice for entry 4" in shown
    assert "Swarm rolls 2D6. Dominatrix a1.1: regenerate 4+" in shown
    assert "regenerate 4+, 2 dice" in shown
    press(stack, "62<enter><enter>")
    assert (markers(board), board.history.program_dice) == (2, 0)
    press(stack, "Y2<enter>r4<enter>d#<enter>")
    assert board.history.program_dice == 1


def test_a_typed_mending_is_shown_before_it_is_made(save):
    stack, board = opened(save, "wound dom")
    assert "unharmed (was 1 marker)" in press(stack, ":retract 1<enter>")
    assert "(retracted)" in press(stack, "<enter>")
    assert "there is no entry 9" in press(stack, ":retract 9<enter>")
    press(stack, "Ygx<enter>")
    assert markers(board) == 1


def test_leaving_asks_first_and_enters_nothing(save):
    stack, _ = opened(save, "wound dom", "wound a5")
    assert "not saved" in press(stack, "Yxkxu<escape>")
    press(stack, "<escape>")
    assert (len(stack.pages), len(saved_commands(save))) == (1, 2)


def test_another_seats_entry_is_seen_before_it_is_mended(save):
    stack, board = opened(save, "wound dom")
    press(stack, "Yx")
    play(save, "wound dom")
    shown = press(stack, "<enter>")
    assert "look again" in shown
    assert "1 marker (was 2 markers)" in shown
    press(stack, "<enter>")
    assert markers(board) == 1


def test_an_entry_is_found_by_a_name_in_it(save):
    stack, _ = opened(save, "wound harr", "wound dom", "wound a5")
    assert "Entry 1, by north: wound harr" in press(stack, "Y/harri<enter>")


def test_a_watcher_cannot_mend_and_an_empty_log_says_so(save):
    assert "nothing to mend yet" in press(board_of(save)[0], "Y")
    play(save, "next")
    assert "watching" in press(board_of(save, watching=True)[0], "Y").splitlines()[-3]


def test_every_key_on_every_verbs_entry_in_a_small_ascii_window(tmp_path):
    save = journal.create(every_verb.set_up(), tmp_path / "game")
    seats = every_verb.seats_at(save)
    for name, command in every_verb.GAME:
        every_verb.give(seats[name], command)
    stack, _ = board_of(save, look=ASCII, name="north")
    press(stack, "Y")
    screen = stack.pages[-1]
    stack.resize(45, 14)
    for place in range(len(screen.entries.entries)):
        for key in "tfrd":
            screen.entries.place = place
            stack.send(key)
            assert screen_of(stack, 45, 14).isascii()
            while stack.pages[-1] is not screen or screen.is_asking:
                stack.send("ctrl+g")
    assert isinstance(stack.pages[-1], MendingScreen)


@pytest.fixture
def wounds_ask_a_question(monkeypatch):
    def ask(resolution, model, healer):
        if model.id == "a1.1":
            resolution.ask("How far did it fall", 1, 9)

    monkeypatch.setattr("core.controller.healers.count_attempts", ask)


def test_a_question_after_table_dice_keeps_those_dice(save, wounds_ask_a_question):
    stack, board = board_of(save)
    press(stack, ":wound dom pen 3<enter>27")
    assert (markers(board), board.history.program_dice) == (2, 0)


def test_an_amended_entry_is_asked_what_only_the_table_knows(save, wounds_ask_a_question):
    stack, _ = opened(save, "wound harr")
    assert "How far did it fall?" in press(stack, "Ytdomin<enter>")
    press(stack, "7<enter><enter>")
    assert saved_commands(save)[-1] == "amend 1 wound a1 answer 7"
