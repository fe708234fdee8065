"""The keys and rows for the rulebook's rules."""

import pytest

from core.army.model import Army, Rule, Save, Weapon
from core.game.events import Setup
from saves.journal import file as journal
from tests.support import board_of, card, model, play, press, saved_commands, screen_of

GUN = (Weapon("Gun", hit=4),)
HIDDEN = Rule("Stealth", "It hides in cover.")
TOLL = Rule("Toll", "The enemy gains 2 VP whenever it rests.")
FIRST = (
    card(
        model("Marine", 4, morale=3), model("Rhino", 2, "transport 2", type="vehicle", save=Save(4))
    ),
    card(model("Scout", 3, morale=3, rules=(HIDDEN,)), break_point=2),
    card(model("Medic", 1, "medic", "inspirational", "elite")),
    card(name="Barrage", pays="used", rules=(TOLL,)),
)
SECOND = (
    card(model("Boy", 5, weapons=GUN), model("Nob", 2, "command", weapons=GUN), name="Clan"),
    card(model("Avatar", 1, "terror", type="walker")),
    card(model("Strider", type="titan")),
)


@pytest.fixture
def save(tmp_path):
    return journal.create(Setup((Army("A", cards=FIRST), Army("B", cards=SECOND))), tmp_path / "g")


def shown(save, keys, *before):
    play(save, *before, seat="north")
    stack, _ = board_of(save)
    return " ".join(press(stack, keys).split()), saved_commands(save)[len(before) :]


@pytest.mark.parametrize(
    ("keys", "commands"),
    [
        ("EE", ["embark a1", "disembark a1"]),
        ("jEk<enter>", ["embark a2 a1"]),
        ("VyV", ["reserve a1", "arrive a1"]),
        ("jJk<enter>Jy", ["join a2 a1", "join a2 none"]),
        ("GXy", ["use a4"]),
        ("Sr", ["spend a re-roll"]),
        ("H5<enter>", ["wound a1 medic"]),
        ("jcx3gw", ["remove a2", "wound a3"]),
        ("mi2<enter>", ["morale a1 inspired"]),
        ("dmi", ["mode program", "morale a1 inspired"]),
        ("Ew--6 1<enter>", ["embark a1", "wound a1", "bail a1.5 tsm -2"]),
        ("Eww", ["embark a1", "wound a1", "wound a1"]),
    ],
)
def test_a_key_gives_its_command(save, keys, commands):
    assert shown(save, keys)[1] == commands


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (["embark a1"], "4 aboard"),
        (["embark a1", "wound a1"], "bail out"),
        (["reserve a2"], "in reserve ■│■■ 3/3"),
        (["join a2 a1"], "+a1 ■■■ 3/3"),
        (["use a4"], "USED"),
        (["goto end"], "Not applied (v enters VP, I reads): Toll"),
    ],
)
def test_a_row_shows_it(save, before, words):
    assert words in shown(save, "", *before)[0]


@pytest.mark.parametrize(("keys", "words"), [("", "5+ = 4+, snap fire -1"), ("k", "hits on 4+;")])
def test_a_shot_in_the_movement_phase_is_snap_fire_unless_at_a_charger(save, keys, words):
    assert words in shown(save, f"sboy<enter>{keys}", "next")[0]


def test_a_repeated_snap_shot_is_no_snap_shot_in_first_fire(save):
    _, commands = shown(save, ".", "mode program", "next", "shoot a1 shots 1 hit 6 snap", "next")
    assert commands == ["shoot a1 shots 1 hit 6"]


def test_a_rule_that_is_not_applied_shows_in_the_volley_with_its_text(save):
    play(save, "set b1 abilities shimmer", "goto first-fire")
    stack, board = board_of(save)
    assert "Not applied (?): shimmer" in press(stack, "jsboy<enter>")
    assert "shimmer (" in press(stack, "?")
    press(stack, "q<enter>0<enter>")
    assert board.history.entries[-1].log[-1] == "Not applied: shimmer"
    assert "Stealth (not applied) It hides in cover." in " ".join(press(stack, "I").split())


def test_on_charge_only_a_clans_nobz_may_fire(save):
    play(save, "order b charge", "goto first-fire")
    stack, _ = board_of(save)
    screen = press(stack, "<tab> j")
    assert "may fire" not in screen
    assert [
        words for words in ("Ch: Clan", "Ch Boy", "Ch! Nob") if words in " ".join(screen.split())
    ] == ["Ch: Clan", "Ch Boy", "Ch! Nob"]
    assert "may fire" in press(stack, "j")


@pytest.mark.parametrize(
    ("keys", "commands"),
    [
        ("<enter>3<enter>1 1<enter>66<enter>", ["face a1.1 b2.1", "fight a1 b2"]),
        ("f1 1<enter>66<enter>", ["fight a1 b2"]),
        ("c0<enter>", ["face a1.1 b2.1 charging"]),
    ],
)
def test_a_terror_test_is_offered_before_the_fight(save, keys, commands):
    assert shown(save, f"fj<enter>{keys}", "goto close-combat")[1] == commands


@pytest.mark.parametrize(("die", "more"), [("2", ["fight a2 b3"]), ("3", [])])
def test_a_titans_anti_personnel_roll_is_offered_before_the_fight(save, die, more):
    keys = f"jfG<enter><enter>{die}<enter>" + ("1 1<enter>1 1<enter>" if more else "")
    assert shown(save, keys, "goto close-combat")[1] == ["repel b3.1 a2.1", *more]


def test_a_healer_is_offered_only_while_one_lives(save):
    stack, _ = board_of(save)
    assert "H healer" in screen_of(stack)
    assert "H healer" not in press(stack, "3gwg")
