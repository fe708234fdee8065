import pytest

from core.text import folded, person


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O'Dell", "o\u2019dell"),
        ("O'Dell", "O\u00b4Dell"),
        ("Ann-Marie  Lee", "ann\u2013marie\u00a0lee"),
        ("Ren\u00e9", "Rene\u0301"),
    ],
)
def test_one_player_however_the_name_is_typed(one, other):
    assert person(one) == person(other)


def test_an_accent_tells_players_apart_but_not_units():
    assert person("Ren\u00e9") != person("Rene")
    assert folded("\u00c9lite Gue\u2019vesa") == "elite gue'vesa"
