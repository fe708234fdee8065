"""How many keys an entry takes: with table dice, from the cursor on the target, dice included."""

import pytest

from core.army.model import Army
from core.game.events import Settings, Setup
from saves.armies.fitting import fitted
from saves.journal import file as journal
from tests.support import board_of, card, keys_of, model, play, press, saved_commands
from tui.dashboard.prompts.prompt import Open, Stay


def enter(save, script, at_most, approach=""):
    """The keys must make one whole entry, which is therefore one undo step."""
    stack, board = board_of(save)
    press(stack, approach)
    before = len(board.history.entries)
    assert len(keys_of(script)) <= at_most
    press(stack, script)
    assert board.prompt is None
    assert len(board.history.entries) == before + 1
    return board


def log(board):
    return " / ".join(board.history.entries[-1].log)


def losses(board):
    return [side.lost for side in board.game.sides]


def lines_up(tmp_path, first, second):
    armies = tuple(
        fitted(Army(name, "", (card(model("Other")), card(each))))
        for name, each in zip("AB", (first, second), strict=True)
    )
    save = journal.create(Setup(armies, Settings((), "table"), 1), tmp_path / "lines.endphase")
    play(save, "goto close-combat")
    return save


@pytest.fixture
def ten_each(tmp_path):
    return lines_up(tmp_path, model("Boy", 10, morale=4), model("Marine", 10, caf=2))


@pytest.mark.parametrize("script", ["slas=32", "slas<enter>=32"])
def test_a_volley_with_its_hits_and_failed_saves(save, script):
    play(save, "goto first-fire", "set a5 save 5+")
    board = enter(save, script, at_most=8, approach="5g")
    assert "3 of 5 hit (said)" in log(board)
    assert losses(board) == [2, 0]


def test_a_barrage_over_five_models(save):
    play(save, "goto first-fire", "set a5 save 4+")
    board = enter(save, "smor=532", at_most=9, approach="5g")
    assert "3 of 5 hit (said)" in log(board)
    assert losses(board) == [2, 0]


def test_ten_pairs_by_totals(ten_each):
    totals = [(9, 8), (7, 5), (12, 3), (11, 10), (4, 6), (8, 2), (6, 6), (10, 7), (5, 9), (7, 7)]
    typed = "".join(f"{boy}{marine}" for boy, marine in totals)
    assert losses(enter(ten_each, f"C2g<enter>={typed}", at_most=50, approach="2g")) == [6, 3]


def test_ten_pairs_by_the_longest_totals(ten_each):
    board = enter(ten_each, "C2g<enter>=" + "1112" * 10, at_most=50, approach="2g")
    assert losses(board) == [10, 0]


def test_ten_pairs_by_who_lost_each(ten_each):
    board = enter(ten_each, "C2g<enter>aabatbaaba", at_most=16, approach="2g")
    assert losses(board) == [6, 3]


def test_an_order_is_one_key_and_the_cursor_goes_on(save):
    play(save, "order a2 charge")
    stack, board = board_of(save)
    press(stack, "T")
    rows = []
    for key in "facfacfacf":
        rows.append(board.session.row.address)
        press(stack, key)
    assert rows == ["a1", "a3", "a4", "a5", "b1", "b2/2", "b3", "b4", "b5", "b6"]
    assert saved_commands(save)[1:3] == ["order a1/1 first-fire", "order a3/1 advance"]
    assert board.prompt is None


def test_an_order_is_skipped_or_taken_back_without_leaving(save):
    stack, board = board_of(save)
    press(stack, "Tzfuc")
    assert dict(board.game.orders) == {"a2/1": "charge"}
    assert board.session.row.address == "a3"


def test_a_melee_is_never_in_doubt_and_a_slip_is_taken_back(ten_each):
    stack, board = board_of(ten_each)
    assert "=11 for that total, or 1 1" in press(stack, "2gC2g<enter>11<enter>")
    assert "Pair 2 of 10" in press(stack, "1 1<enter>7<enter>")
    assert "Pair 3 of 10" in press(stack, "65<enter>=2<enter>")
    press(stack, "a<backspace>b" + "t" * 7)
    assert losses(board) == [1, 2]


def test_a_said_loser_with_markers_is_asked_for_its_margin(save):
    play(save, "goto close-combat")
    board = enter(save, "C<enter>a<enter>3<enter>", at_most=6)
    assert board.game.models["a1.1"].condition.markers == 3


def test_a_test_is_offered_once_for_all_the_pairs(tmp_path):
    save = lines_up(tmp_path, model("Boy", 3, morale=4), model("Daemon", 3, "fear"))
    stack, _ = board_of(save)
    assert "tests for Fear" in press(stack, "2gC2g<enter>")
    assert "Pair 1 of 3" in press(stack, "f")
    assert "Pair 1 of 3" in press(stack, "<escape>C<enter><enter>1<enter>")
    press(stack, "aaa")
    assert saved_commands(save)[1:] == ["face a2.1 b2.1", "melee a2 b2"]


def test_a_titan_repels_a_whole_unit_with_one_roll(save):
    play(save, "goto close-combat")
    stack, board = board_of(save)
    assert "anti-personnel roll at a5.1-6" in press(stack, "5gC3g<enter>")
    assert "Pair 1 of 3" in press(stack, "<enter>3<enter>")
    press(stack, "aaa")
    assert losses(board) == [6, 0]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("7<enter>7<enter>", "made 7"),
        ("10<enter>7<enter>", "made 10"),
        ("1 1<enter>7<enter>", "[1 1]"),
        ("=117", "made 11"),
    ],
)
def test_a_single_fight_takes_a_total_or_faces(ten_each, typed, read):
    board = enter(ten_each, f"f<enter>{typed}", at_most=8)
    assert read in board.history.entries[-1].log[0]


@pytest.mark.parametrize(
    ("typed", "read"), [("1", "[1] 0 passed"), ("y", "1 of 1"), ("0", "0 of 1")]
)
def test_on_a_lone_die_1_is_the_face(save, typed, read):
    assert read in log(enter(save, f"m{typed}<enter>", at_most=3, approach="<tab>2g j"))


def test_destroying_asks_once(save):
    stack, _ = board_of(save)
    assert "Declare Dominatrix a1.1 destroyed?" in press(stack, "DD")
    press(stack, "nD<escape>")
    assert saved_commands(save) == []
    press(stack, "Dy")
    assert saved_commands(save) == ["destroy a1"]


def test_weapons_are_listed_with_those_that_may_fire_first_and_can_be_clicked(save):
    play(save, "order b2 first-fire", "goto first-fire")
    stack, board = board_of(save)
    screen = press(stack, "5gs")
    assert screen.index("Lasgun") < screen.index("Mortar") < screen.index("Volcano Cannon")
    assert board.prompt.click_line(board.session, 9) == Stay()
    clicked = board.prompt.click_line(board.session, 1)
    assert isinstance(clicked, Open)
    assert "by b2.7-8" in clicked.prompt.subject(board.session)


def test_fewer_models_may_be_engaged(ten_each):
    board = enter(ten_each, "Cj-------+<enter>", at_most=11, approach="d<tab>g<tab>j")
    assert "engaged 4 10" in board.history.entries[-1].command


def test_a_total_is_never_taken_for_the_faces_of_rolled_shots(save):
    play(save, "goto first-fire", "set b4 weapon Stinger: D6 shots 5+ (-1)")
    stack, _ = board_of(save)
    assert "take no total" in press(stack, "5gssti<enter>2=12<enter>")
    assert "3 shots" in press(stack, "1 2<enter>")


@pytest.mark.parametrize("opening", ["f<enter>", "C<enter>"])
@pytest.mark.parametrize(("answer", "read"), [("=12", "made 12"), ("1 2", "[1 2]")])
def test_what_could_be_a_total_or_faces_is_asked_about(ten_each, opening, answer, read):
    stack, _ = board_of(ten_each)
    assert "Which is 12?" in press(stack, f"{opening}12<enter>")
    assert read in press(stack, answer)
