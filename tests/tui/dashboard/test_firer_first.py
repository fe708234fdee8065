"""Activations and firer-first volleys, by keys."""

import re

import pytest

from core.army.model import Army, Save
from core.game.events import Settings, Setup
from saves.armies.fitting import fitted
from saves.journal import file as journal
from saves.journal.file import Journal
from tests.core.controller.test_volleys import BEAST, RAIDERS, armed
from tests.support import (
    board_of,
    card,
    keys_of,
    model,
    play,
    press,
    run,
    saved_commands,
    screen_of,
)
from tests.titans import warlord

GUN = "Gun: 1d 5+ (0)"
OURS = (
    card(armed("Devastator", 6, "Heavy Weapons: 75cm, 2d 5+ (-1)")),
    card(RAIDERS),
    card(armed("Whirlwind", 3, "Launcher: 2BP (0)", type="vehicle")),
    card(*(armed(name, 3, GUN, detachment=name) for name in ("First", "Second")), name="Company"),
    card(armed("Rhino", 1, "Bolter: 1d 6+ (0)", type="vehicle")),
    card(armed("Shadowsword", 1, "Volcano: 1d 3+ (-4), Penetrating +3", type="superheavy")),
)
THEIRS = (
    card(armed("Termagant", 10, GUN)),
    card(armed("Tank", 3, GUN, type="vehicle", save=Save(1))),
    card(BEAST),
    card(warlord()),
    card(model("Nob", 4, caf=4), model("Boy", 15), name="Clan"),
)


@pytest.fixture
def game(tmp_path):
    def opened(*before, dice="program"):
        armies = fitted(Army("Marines", cards=OURS)), fitted(Army("Swarm", cards=THEIRS))
        save = journal.create(Setup(armies, Settings(dice=dice), 1), tmp_path / "game")
        play(save, *before, seat="north")
        return (*board_of(save), save)

    return opened


@pytest.mark.parametrize(
    ("dice", "keys", "most", "command"),
    [
        ("program", "ya<enter>", 5, "volley a1/1 at b1"),
        ("program", "4y2a<enter>", 5, "volley a4/2 at b1"),
        ("table", "2ya3", 5, "volley a2/1 at b1 killed 3"),
        ("table", "yc3", 5, "volley a1/1 at b3 failed 3"),
        ("table", "yb<enter>555111111111<enter>126<enter>", 6 + 15, "volley a1/1 at b2"),
        ("table", "yb<enter>555111111111126<enter>", 6 + 15, "volley a1/1 at b2"),
        ("program", "3ya4,b2<enter>", 9, "volley a3/1 at b1 count 4 and b2 count 2"),
        ("table", "3yax2", 5, "volley a3/1 at b1 killed 2"),
        ("program", "6yd<enter>", 7, "volley a6/1 at b4 aim r"),
        ("program", "ya,4b<enter>", 6, "volley a1/1 at b1 count 4 and b2"),
        ("table", "ya,b31", 6, "volley a1/1 at b1 killed 3 and b2 killed 1"),
        ("program", "2y2a<enter>", 5, "volley a2/1 weapon 2 at b1"),
        ("program", "2y-2a<enter>", 6, "volley a2/1 weapon 1 at b1"),
        ("program", "ybccr<enter>", 6, "volley a1/1 at b2 hardcover rear"),
        ("table", "3yax,b21", 9, "volley a3/1 at b1 killed 2 and b2 killed 1"),
        ("program", "yej<enter>", 5, "volley a1/1 at b5.1-4"),
    ],
)
def test_a_volley_in_a_few_keys(game, dice, keys, most, command):
    stack, _, save = game("goto first-fire", dice=dice)
    assert len(keys_of(keys)) <= most
    press(stack, keys)
    (entered,) = saved_commands(save)[1:]
    assert entered.startswith(command)


def faces_in(save):
    return ["".join(map(str, each.faces)) for each in Journal.open(save).history.done[-1].dice]


def pause(board):
    """As long as it takes the other player to roll."""
    board.dialogue._typed_ahead._last_key_at -= 3


@pytest.mark.parametrize("between", ["", "<enter>", " "])
def test_a_volleys_faces_run_on_over_every_weapon_to_one_enter(game, between):
    stack, board, save = game("goto first-fire", dice="table")
    press(stack, "2yb<enter>")
    rolls = []
    while len(saved_commands(save)) == 1:
        assert len(rolls) < 4
        rolls.append("6" * int(re.search(r"(\d+) di(?:ce|e):", screen_of(stack))[1]))
        pause(board)
        press(stack, rolls[-1])
        is_last = rolls[-1] in board.prompt.editor.text
        press(stack, "<enter>" if is_last else between)
    assert len(rolls) > 2 and faces_in(save) == rolls


@pytest.mark.parametrize("faces", ["555111111111", "511111111111"], ids=["count", "lone die"])
def test_a_face_too_many_is_not_taken_for_the_next_roll(game, faces):
    stack, _, save = game("goto first-fire", dice="table")
    assert "Is 1 for this roll?" in press(stack, f"yb<enter>{faces}1<enter>")
    assert len(saved_commands(save)) == 1
    press(stack, "<backspace><backspace>6<enter>")
    assert f"[{' '.join(faces[:-1])} 6]" in screen_of(stack)


@pytest.mark.parametrize(("pauses", "keys"), [(True, "2<enter>"), (False, "2<enter><enter>")])
def test_a_count_may_follow_faces_that_ran_on(game, pauses, keys):
    stack, board, _ = game("goto first-fire", dice="table")
    press(stack, "yb<enter>555111111111")
    if pauses:
        pause(board)
    press(stack, keys)
    assert board.game.cards["b2"].lost == 2


def test_dice_that_the_dead_would_have_taken_are_said_not_to_be_rolled(game):
    stack, _, _ = game("goto first-fire", "wound b1 times 6", dice="table")
    assert "Roll 1, not 2: the dead take no dice" in press(stack, "2ya<enter>5111")


def test_faces_without_their_enter_are_not_quietly_taken_for_the_dead(game):
    stack, _, save = game("goto first-fire", dice="table")
    assert "443 is too many" in press(stack, "yb443<enter>")
    assert len(saved_commands(save)) == 1
    assert "The first digit was entered" in press(stack, "<escape>ya561<enter>")


def test_the_face_that_was_missing_is_not_taken_for_a_count(game):
    stack, _, _ = game("goto first-fire", dice="table")
    assert "Is 1 a count?" in press(stack, "yb<enter>55511111111<enter>1<enter>")


def test_a_refused_count_beneath_a_template_leaves_none(game):
    stack, _, save = game("goto first-fire")
    assert "how many are beneath" in press(stack, "3yb12<enter>")
    assert len(saved_commands(save)) == 1


def test_a_go_on_the_wrong_army_is_asked_about_after_another_seats(game):
    stack, board, save = game("order a advance", "order b advance", "initiative a", "next")
    play(save, "activate a1", seat="south")
    board.catch_up()
    assert "It is Swarm's go" in press(stack, "y")
    press(stack, "<enter>y")
    assert saved_commands(save)[-1] == "activate b1/1"


def test_snap_fire_from_a_company_is_by_the_detachment_on_first_fire(game):
    stack, _, save = game("order a4/1 advance", "order a4/2 first-fire", "next")
    press(stack, "4g,a<enter>")
    assert saved_commands(save)[-1].startswith("volley a4/2")


def test_a_template_may_land_on_nobody(game):
    stack, _, save = game("goto first-fire")
    assert "scatter" in press(stack, "3y*n").split("At whom?")[0].split("\u2570")[-1]
    press(stack, "a0<enter>")
    assert saved_commands(save)[-1] == "volley a3/1 at b1 killed 0"


def test_the_weapons_that_fire_are_marked_without_colour(game):
    screen = press(game("goto first-fire")[0], "2y2")
    assert "[2]" in screen and "[1]" not in screen


def test_the_chart_of_odds_opens_from_a_volley(game):
    assert "The odds" in press(game("goto first-fire")[0], "ya%")


def test_a_go_in_the_orders_phase_jumps_to_movement(game):
    assert "belongs to Movement" in press(game()[0], "y")


def test_snap_fire_is_offered_the_detachment_that_has_just_moved(game):
    stack, _, save = game("next", "activate a4/2")
    press(stack, "g,d<enter>")
    assert saved_commands(save)[-1].startswith("volley b1/1 at a4/2")


def test_a_melee_asks_which_of_a_companys_detachments_it_is_with(game):
    stack, _, save = game("goto close-combat")
    assert "Which of Company" in press(stack, "<tab>yd")
    press(stack, "2<enter>")
    assert saved_commands(save)[-1].startswith("melee b1/1 a4/2")


def test_a_game_that_was_left_between_goes_opens_on_the_next(game):
    _, board, _ = game("initiative a", "next", "activate a1")
    assert board.cursor.spot.side == 1


def test_a_volley_that_was_judged_ahead_is_judged_again_after_another_seats_entry(game):
    stack, board, save = game("goto first-fire", dice="table")
    press(stack, "ya")
    stack.get_ready()
    play(save, "destroy b1.1", seat="south")
    press(stack, "2")
    assert [each.id for each in board.game.cards["b1"].models if each.condition.destroyed] == [
        "b1.1",
        "b1.2",
        "b1.3",
    ]


def settled(stack, board):
    while board.work():
        pass
    board.show()
    return screen_of(stack)


def test_each_enemy_row_shows_its_letter_and_what_the_volley_would_do(game):
    stack, board, _ = game("goto first-fire", "destroy b3")
    press(stack, "y")
    rows = [
        line.split("\u2502\u2502")[-1].strip("\u2502 ").split()
        for line in settled(stack, board).split("\n")[2:7]
    ]
    # Two of the ten take a second die: 8 / 3 + 2 * 5 / 9.
    assert rows[0] == ["a", ">Termagant", "3.8", "die"]
    assert [row[0] for row in rows[1:]] == ["b", "Beast", "d", "e"]
    assert rows[3][-2:] == ["4.0", "hits"]


def test_a_barrage_asks_how_many_are_beneath_it_whichever_way_it_is_entered(game):
    stack, _, save = game("goto first-fire")
    assert "how many are beneath" in press(stack, "3ya<enter>")
    assert "Models under the template" in press(stack, "<escape><tab>gslaun<enter><enter>")
    assert saved_commands(save) == ["goto first-fire"]


def test_a_detachment_with_no_weapon_listed_says_who_died(game):
    stack, _, save = game("goto first-fire")
    press(stack, "<tab>5ya2<enter>")
    assert saved_commands(save)[-1] == "volley b5/1 at a1 killed 2"


def test_cover_is_offered_again(game):
    stack, _, save = game("goto first-fire")
    press(stack, "ybc<enter><tab>2yb<enter>")
    assert saved_commands(save)[-1] == "volley a2/1 at b2 cover"


ORDERS = ("order a advance", "order b advance", "order a2 first-fire", "order b2 first-fire")


def test_the_bar_says_whose_go_it_is_and_the_cursor_offers_who_is_next(game):
    stack, _, save = game(*ORDERS, "initiative b")
    assert "Swarm to move: 5 left, Marines 7" in press(stack, "n")
    assert "Yet to act: First a4/1" not in press(stack, "yy")
    screen = press(stack, "Pn")
    assert (
        "Swarm to fire: 1 left, Marines 1" in screen and "Yet to act: Tank b2, Raider a2" in screen
    )
    press(stack, "zya0")
    assert saved_commands(save)[len(ORDERS) + 2 :] == [
        *("activate b1/1", "activate a1/1", "pass b", "next", "hold b2/1"),
        "volley a2/1 at b1 killed 0",
    ]


def test_the_winner_can_have_the_other_side_move_first(game):
    assert "Marines to move" in press(game("initiative b")[0], "Wn")


def test_the_cursor_stays_put_for_those_who_enter_only_casualties(game):
    stack, _, save = game("initiative b")
    assert "Yet to act" not in press(stack, "jnnw")
    assert saved_commands(save)[-1] == "wound a2"


def test_snap_fire_has_its_own_key(game):
    stack, _, save = game(*ORDERS, "next")
    press(stack, "2,a0")
    assert saved_commands(save)[-1] == "volley a2/1 at b1 killed 0"


@pytest.mark.parametrize("keys", ["ya<enter>", "<tab>sheavy<enter><enter>"])
@pytest.mark.parametrize(("answer", "entries"), [("y", 1), ("n", 0), ("<enter>", 0)])
def test_a_forbidden_shot_is_asked_about_once(game, keys, answer, entries):
    stack, _, save = game("order a1 charge", "goto advance-fire")
    assert "on Charge may not fire [Core 9]" in press(stack, keys)
    press(stack, answer)
    assert len(saved_commands(save)) == 2 + entries


def test_indirect_fire_scatters_before_its_targets_are_named(game):
    stack, _, save = game("goto first-fire")
    assert "At whom?" in press(stack, "3y*n")
    press(stack, "a2<enter>")
    assert saved_commands(save)[1:] == ["call a3/1", "volley a3/1 at b1 count 2"]


def test_a_melee_offers_how_many_are_in_contact_and_takes_the_rank_and_file(game):
    stack, board, save = game("goto close-combat")
    assert "3 v 3 in contact" in press(stack, "4y2e")
    assert "2 v 5 in contact" in press(stack, "n25<enter>")
    press(stack, "<enter>")
    assert saved_commands(save)[-1] == "melee a4/2 b5 engaged 2 5"
    assert "Nob" not in " ".join(board.history.entries[-1].log)


def test_weapons_that_can_hurt_the_target_come_first(game):
    stack, _, _ = game("goto first-fire")
    screen = press(stack, "<tab>2gs")
    assert screen.index("Volcano") < screen.index("Bolter")


def test_an_enter_too_many_opens_nothing(game):
    stack, _, _ = game("goto first-fire")
    assert "FIRST FIRE" in press(stack, "ya<enter><enter>")


@pytest.mark.parametrize("keys", ["4gTff<escape>", "/second<enter>j"])
def test_a_company_is_folded_up_again(game, keys):
    assert "4+" in press(game()[0], keys)


def test_a_phone_needs_no_tab_or_escape(game):
    stack, _, _ = game("goto first-fire")
    screens = []
    for keys in ("", "y", "a"):
        press(stack, keys)
        screens.append(screen_of(stack, 45, 18))
    assert " O army" in screens[0] and "Termagant" in screens[1]
    assert not any(word in screen for screen in screens for word in ("Esc", "tab ", "Tab", "Ctrl"))


def test_a_barrages_row_gives_the_chance_for_each_model_beneath_it(game):
    stack, board, _ = game("goto first-fire")
    press(stack, "3y")
    assert "50% each" in settled(stack, board)


def test_undo_offers_the_same_detachment_again(game):
    stack, _, save = game("initiative b", "next")
    press(stack, "<tab>yuy")
    assert saved_commands(save)[-3:] == ["activate b1/1", "undo", "activate b1/1"]


def test_each_result_of_split_fire_names_the_unit_that_it_is_for(game):
    stack, _, _ = game("goto first-fire", dice="table")
    assert "Tank b2: Enter for dice, or how many died in b1?" in press(stack, "ya,b")
    assert "Tank b2: How many died?" in press(stack, "3")


def test_more_dead_than_dice_is_asked_about(game):
    stack, _, save = game("goto first-fire", dice="table")
    assert "1 die can kill no more than 1" in press(stack, "5ya4")
    assert saved_commands(save) == ["goto first-fire"]


def test_a_companys_row_says_which_detachment_is_next(game):
    assert "Next here: First a4/1" in press(game("initiative a", "next")[0], "4g")


@pytest.mark.parametrize("name", ["orks", "tyranids", "imperial-guard", "necrons"])
def test_every_card_of_a_bundled_army_can_fire_and_be_fired_at(tmp_path, name):
    save = tmp_path / "game"
    run("new", name, name, "--dice", "program", "--seed", 1, "--save", save, "--no-play")
    play(save, "goto first-fire")
    stack, board = board_of(save)
    for number, letter in zip(
        range(1, len(board.game.sides[0].cards) + 1), "abcdefghijklmnopqrstuvwxyz", strict=False
    ):
        assert "FIRST FIRE" in press(
            stack, f"{number}y1{letter}j1<escape><escape>{number}y{letter}<escape>"
        )
    assert saved_commands(save)[0] == "goto first-fire"


def test_a_first_go_out_of_turn_is_pointed_out(game):
    stack, _, save = game("initiative b")
    assert "It is Swarm's go" in press(stack, "ny")
    press(stack, "<enter>y")
    assert saved_commands(save)[-1] == "activate b1/1"


def test_the_keys_of_a_volley_do_not_pass_a_test_that_is_due(tmp_path):
    ours, theirs = card(armed("Gunner", 4, GUN, morale=4), break_point=2), card(model("Stand", 4))
    armies = Army("Ours", cards=(ours,)), Army("Theirs", cards=(theirs,))
    save = journal.create(Setup(armies, Settings(dice="table"), 1), tmp_path / "game")
    play(save, "wound a1 times 2", "goto end")
    stack, board = board_of(save)
    assert board.checklist.prompt.step.verb == "morale"
    press(stack, "ye<enter>y")
    pause(board)
    assert "is due first" in press(stack, "b")
    press(stack, "<enter>")
    assert len(saved_commands(save)) == 2
