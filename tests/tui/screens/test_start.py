"""The start screen's table of games."""

import os

import pytest
from rich.cells import cell_len

from saves import files
from saves.journal import file as journal
from tests.support import play, press, screen_of, setup
from tests.tui.running import Running
from tui.kit.theme import ASCII
from tui.screens.start import StartScreen

LONG = "The Very Long Crusade of Somebody"


@pytest.fixture
def stack(home):
    games = (["vp a 12.5 raid"], [f"rename a {LONG}", f"rename b {LONG}"], ["vp b 3 raid", "next"])
    for number, commands in enumerate([[], [], [], *games, []]):
        save = journal.create(setup(), home / f"game-{number}.endphase")
        play(save, *commands)
        files.remember(save)
    (home / "game-0.endphase").write_text("text")
    os.utime(home / "game-0.endphase", (1, 1))
    return Running(StartScreen(), look=ASCII)


def test_scores_line_up_between_sides_in_their_colours(stack):
    rows = [row for row in screen_of(stack, 80, 30).splitlines() if " : " in row]
    assert len(rows) == 5
    assert len({row.index(" : ") for row in rows}) == 1
    assert any("(A)" in row and "(B)" in row for row in rows)
    stack.resize(80, 30)
    spans = {(text.strip(), tone) for line in stack.lines() for text, tone in line}
    assert {("Swarm", "side-a"), ("Guard", "side-b")} <= spans
    assert "cannot be read" in screen_of(stack, 80, 30)


@pytest.mark.parametrize("size", [(40, 12), (50, 20), (80, 24), (200, 50)])
def test_the_cursor_and_the_advice_stay_in_view(stack, size):
    for _ in range(12):
        stack.resize(*size)
        rows = ["".join(text for text, _ in line) for line in stack.lines()]
        assert len(rows) == size[1]
        assert max(map(cell_len, rows)) <= size[0]
        assert sum(row.lstrip().startswith(">") for row in rows) == 1
        assert "New here?" in "".join(rows)
        stack.press("j")


def test_a_click_opens_the_row(stack):
    row = next(y for y, text in enumerate(screen_of(stack).splitlines()) if "Demo" in text)
    stack.click(9, row)
    assert "Hierophant" in press(stack, "")
