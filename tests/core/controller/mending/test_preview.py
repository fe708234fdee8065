from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController


def test_a_changed_entry_is_shown_as_it_was_and_as_it_is(table):
    table.do("wound dom times 2", "wound a5", "wound dom", "retract 1")
    was, now = table.history.done[-1].log[-2:]
    assert (was[:12], was[-11:]) == ("Entry 3 was:", "now 3 on W4")
    assert (now[:12], now[-11:]) == ("Entry 3 now:", "now 1 on W4")


def test_a_roll_that_vanishes_is_named_and_one_that_stays_is_not(table):
    table.do("wound dom", "wound hier", "goto end", "regen", "retract 1")
    (line,) = [each for each in table.history.done[-1].log if each.startswith("Entry 4")]
    assert line.startswith("Entry 4 no longer has: Dominatrix a1.1: regenerate")


def test_each_line_of_a_melee_has_a_line(table):
    table.do("wound a5", "goto close-combat", "melee a5 b2.2-6 engaged 2 2")
    assert " / " not in "".join(PhaseController(table.history).send(parse("retract 1")).log)


def test_a_change_of_kills_is_shown(table):
    said = table.do("wound a5 by b1", "amend 1 wound a5 by b4")
    assert "Shadowsword b1: 0 kills (was 1 kill)" in said
    assert "Veterans b4: 1 kill (was 0 kills)" in said


def test_a_change_to_a_structure_is_shown(table):
    said = table.do("build standard named Mill", "destroy s1", "retract 2")
    assert "Mill s1: " in said
    assert "come out the same" not in said
