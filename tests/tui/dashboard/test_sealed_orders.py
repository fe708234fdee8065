"""Two games that differ only in sealed orders must look the same to everybody else."""

import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.army.model import Army, Save, Weapon
from core.controller.grammar import parse
from core.errors import Refused
from core.game.events import Settings, Setup
from core.game.sealing import hidden_from
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.format import encode_entry
from saves.journal.seat import Seat
from tests.support import board_of, card, keys_of, model, play, press, run, screen_of

GUN = (Weapon("Gun", hit=4),)
CARDS = (
    card(model("Stand", 4, weapons=GUN, morale=4), break_point=2),
    card(model("Dancer", 2, "holofields", type="vehicle", save=Save(4), weapons=GUN)),
    card(model("Hawk", 2, "flyer", type="flyer", weapons=GUN)),
    card(model("Left", 2, detachment="L", weapons=GUN), model("Right", 2, detachment="R")),
)
_numbers = count()


def sealed(folder, *orders, players=(("north",), ("south",))):
    armies = tuple(Army(name, cards=CARDS) for name in ("One", "Two"))
    setup = Setup(armies, Settings(("sealed-orders",), "program"), 1, players=players)
    save = journal.create(setup, folder / f"{next(_numbers)}.endphase")
    play(save, *(f"order a{n} {order}" for n, order in enumerate(orders, 1)), seat="north")
    return save


def orders(save, *more):
    cards = json.loads(run("show", save, "--json", *more).stdout)["armies"][0]["cards"]
    return [each["order"] for card in cards for each in card["detachments"]]


def all_that_others_see(save, commands, keys):
    seen = []
    for command in commands:
        seen.append(run("do", save, command, "--seat", "south").output)
    for watching in (True, False):
        stack, _ = board_of(save, name="north" if watching else "south", watching=watching)
        for key in keys_of(keys):
            stack.press(key)
            stack.work(most=500)
            # A wide window has the unit card too.
            seen.append(screen_of(stack, *((80, 24) if watching else (140, 40))))
        stack.close()
    for words in (["--json"], ["--log"], [], ["--json", "--seat", "south"]):
        seen.append(run("show", save, *words).output)
    seen += [run("report", save, "--format", form).output for form in ("md", "html", "csv")]
    seen += [run("odds", save, f"a{n} shots 2 hit 4").output for n in (1, 2, 3)]
    seen.append(run("army", save, "--html").output)
    history = Journal.open(save).history
    for entry in history.entries:
        seen.append(encode_entry(replace(hidden_from(history.game.sides[1], entry), time=0)))
    return seen


ORDERS = st.lists(
    st.sampled_from(["first-fire", "advance", "charge", "instinct"]), min_size=4, max_size=4
)
COMMANDS = st.builds(
    str.format,
    st.sampled_from(
        [
            *("next", "goto first-fire", "goto close-combat", "goto advance-fire", "undo", "redo"),
            *("shoot a{} shots 3 hit 4", "shoot b1 by a{}", "shoot a{} by b2", "wound a{} times 2"),
            *("fight b1 a{}", "melee a{} b4", "reveal a{}", "reveal a", "order a{} none"),
            *("morale a{} fails", "revive a{}", "fired a{}", "finish", "set a players south"),
            *("set option sealed-orders off", "set b players none", "lost a{} by 2"),
        ]
    ),
    st.integers(1, 4),
)
KEYS = st.lists(
    st.sampled_from(
        [
            "j",
            "<enter><enter>",
            "%<escape>",
            "L<escape>",
            "B<escape>",
            "K<escape>",
            "u",
            "!",
            "s<escape>",
            "T<escape>",
            "<space>",
        ]
    ),
    max_size=4,
).map("".join)


@settings(max_examples=25)
@given(ORDERS, ORDERS, st.lists(COMMANDS, max_size=8), KEYS)
def test_nothing_that_others_see_depends_on_a_sealed_order(tmp_path, one, other, commands, keys):
    first, second = (
        all_that_others_see(sealed(tmp_path, *each), commands, keys) for each in (one, other)
    )
    assert first == second


def test_a_side_sees_its_own_orders_and_others_that_they_are_given(tmp_path):
    save = sealed(tmp_path, "charge", "advance")
    assert orders(save, "--seat", "North") == ["charge", "advance", None, None, None]
    assert orders(save) == [None] * 5
    own, other = (press(board_of(save, name=name)[0], "") for name in ("north", "south"))
    assert ("1 ch  Stand" in own, "1 ##  Stand" in other, "3     Hawk" in other) == (True,) * 3


@pytest.mark.parametrize(
    ("commands", "shown"),
    [
        (["reveal a2"], [None, "advance", None, None, None]),
        (["reveal a"], ["first-fire", "advance", "charge", "advance", "advance"]),
        (["next", "shoot b1 by a1"], ["first-fire", None, None, None, None]),
        (["next", "shoot b1 by a4"], [None, None, None, "advance", None]),
        (["goto close-combat", "fight a3 b1"], [None, None, "charge", None, None]),
        (["reveal a", "undo", "goto end"], [None] * 5),
    ],
)
def test_what_turns_an_order_over(tmp_path, commands, shown):
    save = sealed(tmp_path, "first-fire", "advance", "charge", "advance")
    play(save, *commands, seat="north")
    assert orders(save) == shown


def test_a_roll_that_goes_by_the_enemys_order_waits_for_it(tmp_path):
    save = sealed(tmp_path, "charge", "charge")
    play(save, "goto first-fire", "shoot a1 shots 1 hit 4 dice 1")
    with pytest.raises(Refused, match="its player reveals it"):
        play(save, "shoot a2 shots 1 hit 4")
    assert "its player reveals it" in run("odds", save, "a2 shots 1 hit 4").stderr
    play(save, "reveal a2", seat="north")
    assert "2+" in run("do", save, "shoot a2 shots 1 hit 4 dice 6 2", "--seat", "south").stdout


def test_a_sealed_order_comes_back_with_a_break_that_is_taken_back(tmp_path):
    save = sealed(tmp_path, "charge")
    play(save, "wound a1 times 2", "morale a1 fails")
    assert orders(save)[0] == "fall-back"
    play(save, "revive a1")
    assert (orders(save)[0], orders(save, "--seat", "north")[0]) == (None, "charge")


def test_an_order_is_still_sealed_when_the_enemy_has_moved_the_phase_on(tmp_path):
    save = sealed(tmp_path, "charge")
    assert (
        "One has 4 detachments with no order" in run("do", save, "next", "--seat", "south").stdout
    )
    said = run("do", save, "order a1 advance", "order a2 instinct").stdout
    assert ("changed after the Orders" in said, "given after the Orders" in said) == (True, True)
    assert orders(save) == [None] * 5
    play(save, "reveal a1", "order a1 charge", seat="north")
    assert orders(save)[0] == "charge"


@pytest.mark.parametrize("words", ["failed 1", "shots 1 hit 4 noshields", "shots 1 bp 6"])
def test_a_roll_that_no_order_changes_needs_none(tmp_path, words):
    save = sealed(tmp_path, "charge", "charge")
    play(save, "next", f"shoot a2 {words}")
    assert orders(save) == [None] * 5


def test_taking_an_order_back_leaves_the_enemys_alone(tmp_path):
    save = sealed(tmp_path)
    stack, board = board_of(save)
    press(stack, "Tf")
    play(save, "order b1 charge")
    board.catch_up()
    press(stack, "ua")
    sealed_by = [board.history.sealed_orders(side) for side in board.game.sides]
    assert sealed_by == [{"a1/1": "advance"}, {"b1/1": "charge"}]


def test_a_side_with_no_players_has_nobody_to_keep_its_secret(tmp_path):
    save = sealed(tmp_path, "charge", players=((), ()))
    assert orders(save)[0] == "charge"
    assert "not sealed" in run("show", save, "--log").stdout


def test_the_keys_give_and_reveal_only_ones_own(tmp_path):
    save = sealed(tmp_path)
    stack, board = board_of(save)
    press(stack, "Tfacac")
    assert board.prompt is None
    press(stack, "ng!G!2")
    assert orders(save) == ["first-fire", None, None, None, "charge"]
    press(stack, "*y")
    assert None not in orders(save)


def test_a_long_name_gives_sealed_orders(tmp_path):
    name = "Maximiliana Featherstonehaugh"
    save = sealed(tmp_path, players=((name,), ("south",)))
    play(save, "order a1 charge", seat=name)
    assert orders(save, "--seat", name)[0] == "charge"


def test_a_seats_own_orders_do_not_reach_the_rules_unrevealed(tmp_path):
    """The enemy's entry is judged alike, whoever has looked at the game before."""
    journal = Journal.open(sealed(tmp_path, "charge", "charge"))
    assert (
        journal.history.seen_by("north").order(journal.history.game.detachments["a2/1"]) == "charge"
    )
    assert journal.history.game.order(journal.history.game.detachments["a2/1"]) == "none"
    with pytest.raises(Refused, match="reveals it first"):
        Seat(journal, "south").run(parse("shoot a2 by b1"), jump="first-fire")


def test_an_anti_personnel_roll_asks_for_a_sealed_order_that_would_change_it(tmp_path):
    save = sealed(tmp_path, "charge", "charge")
    play(save, "set b1 type titan", "goto close-combat", seat="south")
    with pytest.raises(Refused, match="reveals it first"):
        play(save, "repel b1 a2", seat="south")
