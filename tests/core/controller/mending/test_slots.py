import pytest

from core.controller.grammar import parse
from core.controller.mending import slots


@pytest.mark.parametrize(
    ("text", "role", "name", "wanted"),
    [
        ("wound dom pen 3 dice 2", "target", "a3", "wound a3 pen 3"),
        ("wound dom", "firer", "b1", "wound dom by b1"),
        ("wound b3 at head", "target", "b1", "wound b1"),
        ("shoot a1 by b1 weapon 1", "firer", "b2", "shoot a1 by b2"),
        ("volley b1 at a1 cover dice 6 1 2", "target", "a5", "volley b1 at a5 cover"),
        ("volley b1 at a1 and a5", "firer", "b3", "volley b3 at a1 and a5"),
        ("fight a5 b4", "target", "b2", "fight a5 b2"),
        ("fight a5 b4", "firer", "a4", "fight a4 b4"),
        ("cast a1 psychic lock on b2", "target", "b4", 'cast a1 "psychic lock" on b4'),
        ("cast a1 psychic lock on b2", "firer", "a2", 'cast a2 "psychic lock" on b2'),
        ("blast b1 at a5 count 2", "target", "a4", "blast b1 at a4 count 2"),
        ("vp a 3 the bridge", "target", "b", "vp b 3 the bridge"),
    ],
)
def test_a_unit_is_changed_and_the_rest_is_kept(table, text, role, name, wanted):
    (slot,) = slots.units(table.game, parse(text), role)
    assert slot.filled(name).text == wanted


def test_a_split_volley_has_a_slot_for_each_target(table):
    first, second = slots.units(table.game, parse("volley b1 at a1 and a5"), "target")
    assert (first.name, second.filled("a4").text) == ("a1", "volley b1 at a1 and a4")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("wound a5", "wound a5 times 2"),
        ("wound dom markers 3", "wound dom markers 2"),
        ("shoot a5 shots 4 hit 4 dice 1 2 3 4", "shoot a5 shots 4 hit 4 failed 2"),
        ("volley b1 at a5 count 1", "volley b1 at a5 killed 2"),
        ("volley b1 at a1", "volley b1 at a1 failed 2"),
        ("lost dom by 5", "lost dom by 2"),
        ("regen dom dice 1 1", "regen dom healed 2"),
    ],
)
def test_a_result_is_one_number(table, text, wanted):
    assert slots.result(table.game, parse(text)).filled(2).text == wanted


def test_some_commands_have_neither(table):
    assert slots.units(table.game, parse("next"), "target") == []
    assert slots.result(table.game, parse("fight a5 b4")) is None
