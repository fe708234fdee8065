"""Expected values are from page 35 of the core book, and the army books' templates."""

import pytest

from core.army.model import Save, Weapon
from core.controller.machine import checklist
from core.errors import Refused
from core.game.kills import Tally
from core.notation.blasts import blast_text, read_blast
from tests.support import between, card, model
from tests.titans import warlord


def battle(*theirs):
    """Side A has a gun, stands, a Knight, a regenerator and a titan. The victim is b1."""
    ours = [
        model("Gun", weapons=(Weapon("Cannon", hit=2),)),
        card(model("Stand", 4)),
        model("Knight", type="knight", save=Save(1)),
        model("Troll", regeneration=4),
        warlord(void_shields=2),
    ]
    escort = card(model("Tank", 3, type="vehicle", save=Save(4)), break_point=2, vp=3)
    return between(ours, [*(theirs or [warlord()]), escort], "first-fire")


def due(table):
    return [step.subject for step in checklist(table.game) if step.verb == "blast"]


def test_a_reactor_hits_all_within_3d6_at_tsm_0_for_whoever_blew_it_up():
    table = battle()
    assert "within 3D6 cm: a hit at TSM 0" in table.do("wound b1 by a1 at reactor dice 5")
    assert "who is within 11 cm?" in table.do("blast dice 6 4 1")
    assert due(table) == ["b1.1"]
    table.do("blast at b2 count 3 and a2 count 1 dice 3 4 1")
    assert [table[f"b2.{n}"][1] for n in (1, 2, 3)] == ["destroyed", "standing", "destroyed"]
    assert (table["a2.1"][1], table["a2.2"][1]) == ("destroyed", "standing")
    assert table.game.cards["b2"].broken and not due(table)
    assert Tally(table.game).of(table.game.cards["a1"]).kills == 3


def test_a_fall_crushes_the_small_and_hits_a_knight_at_minus_3():
    table = battle()
    table.do("wound b1 at head dice 5")
    assert "towards 9 o'clock" in table.do("blast dice 9")
    log = table.do("blast at b2.1 and a3 and a4 and a5 dice 4")
    assert "save 4+" in log and table["a3.1"][1] == "standing"
    assert table["b2.1"][1] == "destroyed"
    assert table["a4.1"] == (1, "collapsed")  # Rule 16.
    assert table.game.models["a5.1"].condition.shields_down == 1


def test_a_weapon_lands_though_its_flashback_destroys_the_titan():
    table = battle()
    table.do("wound b1 at right arm dice 6 1 6")
    assert "7 cm towards 12 o'clock" in table.do("blast dice 12 3 4")
    table.do("blast nobody")
    assert "within 3 cm" in table.do("blast b1 dice 1 1 1")


def test_a_reactor_that_blows_in_the_end_phase_is_credited_to_whoever_crippled_it():
    table = battle()
    table.do("wound b1 by a1 at reactor dice 3", "goto end", "repair dice 1")
    table.do("blast at b2.1 dice 1")
    assert Tally(table.game).killer("b2.1") == "a1"


def test_a_blast_holds_nothing_up_and_lapses_with_the_turn_or_a_revival():
    table = battle()
    table.do("wound b1 at reactor dice 6", "revive b1")
    assert not due(table)
    table.do("undo", "goto end")
    assert due(table)
    table.do("next")
    table.refuses("blast", "no blast is due")


def test_an_overload_blasts_only_if_it_wrecks_the_titan():
    for face, blasts in ((4, ["b1.1"]), (5, [])):
        table = battle()
        table.do(f"wound b1 at carapace rear dice 5 {face}")
        assert due(table) == blasts


def test_an_imperator_gives_a_titan_d6_plus_1_hits_past_shields_and_armour():
    table = battle(model("Imperator Titan", type="titan"))
    table.do("wound b1 at right leg result 5")
    table.do("blast at a3 and a5 dice 2")
    assert table["a3.1"][1] == "destroyed"
    (note,) = table.game.models["a5.1"].notes
    assert (note.waiting.stage, note.waiting.count) == ("failed", 3)


def test_nobody_bails_out_of_a_crushed_transport():
    table = battle(warlord(), card(model("Rider", 2), model("Truck", 1, "transport 2")))
    table.do("embark b2", "wound b1 at head dice 5")
    table.refuses("blast at b2.1", "is aboard")
    table.do("blast at b2 and a3 dice 6")
    assert table.game.cards["b2"].wiped_out


@pytest.mark.parametrize("death", ["destroy b1", "wound b1 at reactor result 6"])
def test_an_ordinatus_explodes_once_however_it_dies(death):
    table = battle(model("Ordinatus Mars", 1, "ordinatus explosion", type="praetorian"))
    table.do(death + (" rear" if "at" in death else ""))
    assert [each.blast.dice for each in table.game.blasts["b1.1"]] == [2]


def test_a_fuel_car_explodes_on_a_4():
    table = battle(model("Fuel Car", 1, "hellworm fuel"))
    table.do("wound b1", "blast dice 3")
    assert not due(table)
    assert "within 5 cm" in table.do("undo", "blast dice 4 5")


def test_a_dying_squiggoth_hits_only_infantry_and_on_a_4():
    table = battle(model("Squiggoth", 1, "death throes"))
    table.do("wound b1", "blast at a2 count 2 and b2 dice 3 4")
    assert [table[key][1] for key in ("a2.1", "a2.2")] == ["standing", "destroyed"]
    assert not table.game.cards["b2"].lost


def test_a_psychic_explosion_is_ethereal_and_needs_no_dice_for_its_reach():
    table = battle(model("Psi-Titan", 1, "psychic explosion"))
    table.do("destroy b1")
    table.refuses("blast", "who is within 6 cm")
    table.do("blast at a3")
    assert table["a3.1"][1] == "destroyed"


def test_what_is_refused():
    table = battle()
    table.do("wound b1 at reactor dice 6")
    table.refuses("blast at b2 count 4", "has 3 on foot")
    table.refuses("blast at b2 and b2.1", "named twice")
    table.refuses("blast b2", "those who are caught follow 'at'")
    table.refuses("blast nobody at b2", "not both")


@pytest.mark.parametrize(
    "text",
    [
        "falls",
        "falls tsm 0 crushes none",
        "falls crushes all titans D6+1",
        "lands 2D6 tsm -2",
        "blast 6 cm hit 4+ tsm -1 slay ethereal",
    ],
)
def test_a_templates_words_are_written_as_they_are_read(text):
    assert blast_text(read_blast(text.casefold())) == text


@pytest.mark.parametrize("text", ["blast", "blast 2d8", "falls over", "falls titans 2-10"])
def test_words_that_are_no_blast_are_refused(text):
    with pytest.raises(Refused):
        read_blast(text)
