"""The hall's names and its league, in letters that can be read across a room."""

import pytest
from msgspec.structs import replace

from saves.club.hall import HallTable
from saves.journal.format import Summary
from saves.league.period import ALL_TIME
from saves.league.points import Points
from saves.league.standings import League, Result, Tally
from tui.kit.large_type import sign, spelling
from tui.kit.lines import length
from tui.kit.theme import ASCII, UNICODE
from tui.screens.club import signs
from tui.screens.club.hall_league import draw_league
from tui.screens.club.hall_tables import draw_tables

SUMMARY = Summary(("Swarm", "Guard"), 1, "orders", (12, 9))


def has_sign(lines, letters, look):
    text = "\n".join("".join(text for text, _ in line) for line in lines)
    return any(all(row in text for row in sign(letters, n, look.block)) for n in signs.sizes(look))


@pytest.mark.parametrize(("count", "size"), [(4, (80, 22)), (10, (160, 43)), (10, (240, 65))])
def test_every_table_has_its_players_in_large_letters(count, size):
    summary = replace(SUMMARY, players=(("Zo\u00eb Bartholomew-Smythe",), ("Bob",)))
    tables = [HallTable(40 + n, summary, (), False, n + 1) for n in range(count)]
    lines = draw_tables(tables, *size, UNICODE)
    assert has_sign(lines, "ZOE", UNICODE) and has_sign(lines, "BOB", UNICODE)
    assert len(lines) <= size[1] and max(map(length, lines)) <= size[0]


def test_three_alphabets_have_large_letters():
    greek, cyrillic = range(0x3B1, 0x3CA), range(0x430, 0x452)
    assert all(spelling(chr(code)) for code in (*greek, *cyrillic))
    assert spelling("\u5c71\u7530") == ""


@pytest.mark.parametrize("look", [UNICODE, ASCII])
@pytest.mark.parametrize("size", [(80, 22), (120, 38), (240, 65)])
@pytest.mark.parametrize("count", [2, 8, 30])
def test_the_league_fills_the_television(count, size, look):
    players = [Tally(f"Al{n}", place=n + 1, results="W", points=40 - n) for n in range(count)]
    league = League(ALL_TIME, Points(), results=[Result("1", None, SUMMARY)], players=players)
    lines = draw_league(league, *size, look)
    assert (len(lines), {length(line) for line in lines}) == (size[1], {size[0]})
    assert has_sign(lines, "AL0", look)


@pytest.mark.parametrize("size", [(80, 22), (240, 65)])
def test_a_partner_in_another_script_hides_nobody_and_the_table_has_a_large_number(size):
    team = ("\u0414\u043c\u0438\u0442\u0440\u0438\u0439 Ivanov", "\u674e\u5c0f\u9f8d")
    table = HallTable(40, replace(SUMMARY, players=(team, ("Bob",))), (), False, 7)
    lines = draw_tables([table], *size, UNICODE)
    assert has_sign(lines, spelling(team[0].split()[0]), UNICODE) and has_sign(lines, "7", UNICODE)
    assert sum(team[1] in text for line in lines for text, _ in line) == 2
    assert len(lines) <= size[1] and max(map(length, lines)) <= size[0]
