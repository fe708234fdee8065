"""The unit card beside the armies, and what it says of a group."""

import pytest
from textual.geometry import Size

from core.army.model import Rule, Save
from core.notation.weapon_text import read_weapon
from tests.support import between, card, model
from tests.titans import gargant, hierophant
from tui.dashboard.widgets.army_rows import card_rows
from tui.dashboard.widgets.row_line import row_line
from tui.dashboard.widgets.side_card import side_card
from tui.kit.theme import ASCII
from tui.unit_card.card import card_lines

BOLTERS = (read_weapon("Bolters: 50cm, 1d 5+ (0)"),)
RHINO = {"type": "vehicle", "save": Save(4), "move": "25cm"}


def texts(lines):
    return [" ".join("".join(text for text, _ in line).strip("|+-").split()) for line in lines]


def beside(table, width=40, height=37):
    first = table.game.cards["a1"]
    lines = side_card(table.game, first, first.models, Size(width, height), ASCII)
    assert [sum(len(text) for text, _ in line) for line in lines] == [width] * height
    return texts(lines)


def in_full(table):
    first = table.game.cards["a1"]
    return texts(card_lines(table.game, first, first.models, 80, ASCII))


def facing_one(*models):
    return between([card(*models, name="Company")], [model("Foe", 3)])


def test_several_kinds_make_a_table_of_those_that_are_left():
    table = facing_one(
        model("Marines", 6, move="10cm", save=Save(4, 6), caf=2, morale=2, weapons=BOLTERS),
        model("Rhinos", 3, **RHINO),
        model("Knight", move="Special", save=Save(2, side=3), wounds=2),
    )
    table.do("wound a1.1")
    lines = beside(table)
    start = lines.index("Mv Sv CAF Mor")
    assert lines[start + 1 : start + 5] == [
        "5 Marines 10 4+/6+f +2 2+",
        "Bolters: 50cm 1d 5+ (0)",
        "3 Rhinos 25 4+ +0 -",
        "Knight * * +0 -",
    ]
    assert all(words in " ".join(lines) for words in ("Move Special", "W2", "save 2+, 3+ side"))


def test_models_of_one_name_with_other_numbers_are_told_apart():
    table = facing_one(model("Rhinos", 3, **RHINO))
    table.do("set a1.3 caf 5")
    assert {"Move 25cm save 4+ CAF +0", "Move 25cm save 4+ CAF +5"} <= set(in_full(table))


def test_one_models_markers_are_not_told_as_its_groups():
    table = facing_one(model("Razorfex", 3, wounds=3))
    table.do("wound a1.2", "wound a1.3 times 2")
    assert [line for line in in_full(table) if "markers" in line] == [
        "a1.2: markers x..",
        "a1.3: markers xx.",
    ]


def test_a_groups_orders_and_passengers_are_counted():
    table = facing_one(
        model("Marines", 4, detachment="First"),
        model("Rhinos", 2, "transport 2", detachment="First", **RHINO),
        model("Marines", 6, detachment="Second"),
    )
    table.do("order a1/1 charge", "order a1/2 advance", "embark a1/1")
    assert {"Charge (4) Advance (6) 4 aboard", "Charge carry 4 Marines"} <= set(in_full(table))


def test_movement_and_sight_come_last():
    rules = Rule("Stealth"), Rule("Odd Gait", "It is -1 to be hit.")
    table = facing_one(model("Strider", 2, "quickdraw", rules=rules))
    assert in_full(table)[-2:] == ["Movement, sight and army lists", "Stealth (not applied)"]
    lines = list(filter(None, beside(table)))
    assert lines[lines.index("At the table") - 1 :][:3] == ["quickdraw", "At the table", "Stealth"]


def test_a_rule_for_the_players_comes_first_and_with_its_text():
    odd = Rule("Odd Gait", "It is -1 to be hit.")
    lines = list(filter(None, beside(facing_one(model("Strider", 2, "quickdraw", rules=(odd,))))))
    assert lines[lines.index("Not applied") : -1] == [
        *("Not applied", "Odd Gait", "Applied", "quickdraw"),
        *("Odd Gait (not applied)", "It is -1 to be hit."),
    ]


@pytest.mark.parametrize("height", [16, 37])
def test_a_long_card_says_that_it_is_cut_and_keeps_every_kind_and_what_is_not_applied(height):
    rules = (Rule("Odd Gait", "It is -1 to be hit."),)
    guns = (*BOLTERS, read_weapon("Heavy Flamer: 25cm, 2d 4+ (-1)"))
    kinds = [model(f"Kind {n}", n + 1, "elite", "point defence 1", rules=rules) for n in range(9)]
    kinds[0] = model("Kind 0", weapons=guns)
    lines = beside(facing_one(*kinds), height=height + 2)
    assert lines[-1] == "Enter: the rest"
    assert all(any(f"Kind {n}" in line for line in lines) for n in range(9))
    assert any(line.startswith("Not applied") for line in lines)
    assert not any("Point Defence" in line for line in lines)


def test_a_grid_that_is_too_wide_still_shows_its_saves():
    table = between([gargant(template="great-gargant")], [model("Foe")])
    lines = beside(table)
    start = lines.index("Template: Great Gargant")
    assert lines[start + 1 : start + 4] == [
        "From the front, its saves",
        "2+ 2+ 2+",
        "2+ 1+ 3+ 1+ 2+",
    ]


@pytest.mark.parametrize("width", [30, 38, 48, 70])
def test_a_row_with_losses_keeps_its_count(width):
    table = between(
        [card(model("Stand", 10), name="Terminator Assault Company", break_point=5)], [model("Foe")]
    )
    table.do("wound a1 times 4")
    (row,) = card_rows(table.game, table.game.cards["a1"], unfolded=False)
    (line,) = texts([row_line(row, "> 1 ", 0, width, False, "", ASCII)])
    assert line.endswith(" 6/10") and "1 to break" in line


def test_a_long_title_keeps_its_id():
    name = "Black Templars - Crusade Terminator Assault Company"
    assert beside(between([card(model("Stand", 2), name=name)], [model("Foe")]))[0].endswith(" a1")


def test_a_titan_with_no_template_says_so():
    assert "No template: its damage is kept as notes." in in_full(
        facing_one(model("Phantom", type="titan"))
    )


def test_a_bio_titans_numbers_are_not_called_saves():
    assert "From the front, its critical hits" in beside(
        between([hierophant(template="hierophant")], [model("Foe")])
    )
