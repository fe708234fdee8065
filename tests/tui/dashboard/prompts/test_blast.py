from core.army.model import Army, Save
from core.game.events import Settings, Setup
from saves.armies.fitting import fitted
from saves.journal import file as journal
from tests.support import board_of, card, model, play, press, saved_commands
from tests.titans import warlord


def blown_up(tmp_path):
    ours = (card(model("Stand", 4)), card(model("Tank", 3, type="vehicle", save=Save(4))))
    armies = Army("Ours", cards=ours), Army("Theirs", cards=(card(warlord()),))
    save = journal.create(Setup(tuple(map(fitted, armies)), Settings(), 1), tmp_path / "game")
    play(save, "wound b1 at reactor dice 6")
    return save, board_of(save)[0]


def test_its_dice_and_then_a_count_for_each_row(tmp_path):
    save, stack = blown_up(tmp_path)
    assert "within 11 cm" in press(stack, "641<enter>")
    assert "Caught: 2 of Stand" in press(stack, "2<enter>")
    assert "has 3 on foot" in press(stack, "<down>4<enter>")
    press(stack, "1<enter><enter>3<enter>")
    assert saved_commands(save)[-1] == "blast b1.1 at a1 count 2 and a2 count 1"


def test_players_who_have_measured_give_no_dice(tmp_path):
    save, stack = blown_up(tmp_path)
    press(stack, "<enter>0<enter>")
    assert saved_commands(save)[1:] == ["blast b1.1 nobody"]


def test_with_program_dice_enter_rolls_every_stage_of_a_step(tmp_path):
    armies = (
        Army("Ours", cards=(card(model("Stand", 4)),)),
        Army("Theirs", cards=(card(warlord()),)),
    )
    setup = Setup(tuple(map(fitted, armies)), Settings(dice="program"), 1)
    save = journal.create(setup, tmp_path / "game")
    play(save, "wound b1 at r-arm dice 5")
    stack, board = board_of(save)
    assert "hour" in press(stack, "")
    assert "How many of" in press(stack, "<enter>") and board.prompt is None
