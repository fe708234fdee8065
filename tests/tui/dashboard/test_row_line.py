"""A card that waits in reserve keeps its bar and its count."""

import pytest

from tui.dashboard.widgets.army_rows import IN_RESERVE, Row
from tui.dashboard.widgets.row_line import row_line
from tui.kit.theme import UNICODE


def drawn(name, gauge, width):
    row = Row("a3", 0, "3", name, gauge, "", "", "Ch", [], (15, 15, 8))
    return "".join(text for text, _ in row_line(row, " 3+Ch  ", 4, width, False, "", UNICODE))


def test_a_long_name_is_cut_before_the_bar_and_the_count_go():
    line = drawn("World Eaters Century", IN_RESERVE, 38)
    assert " res " in line and line.endswith("15/15") and "\u25a0" in line


@pytest.mark.parametrize("name", ["Boyz", "Goff Clan Mob"])
def test_the_words_are_shortened_before_the_bar_is(name):
    assert drawn(name, IN_RESERVE, 43).count("\u25a0") == drawn(name, "", 43).count("\u25a0")
