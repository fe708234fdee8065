import pytest

from core.army.model import Army
from saves.armies.warnings import warnings_of


@pytest.mark.parametrize(
    "name",
    [
        "Tyranids",
        "NECRON",
        "My Tyranids",
        "Tyranids (Kraken)",
        "Tyranid Hive Fleet Kraken",
        "Necrons of Sautekh",
        "Kraken Tyranids",
        "Tyranids Leviathan",
        "Tyranid Horde",
        "Tyranid Splinter Fleet",
    ],
)
def test_a_faction_is_known_by_its_name(table, name):
    table.do(f"set b faction {name}", "objectives 0 2", "wound a5 times 10")
    assert table.score == (0, 4)


@pytest.mark.parametrize(
    "name",
    [
        "Tyranid Hunters",
        "Anti-Tyranid",
        "Bane of the Necrons",
        "Guard vs Tyranids",
        "Scourge of Necrons",
    ],
)
def test_to_mention_a_faction_is_not_to_be_it(table, name):
    table.do(f"set b faction {name}", "objectives 0 2", "wound a5 times 10")
    assert table.score == (0, 12)
    assert table.do("order b2 fall-back")
    (warning,) = warnings_of(Army("Army", name))
    assert "does not score as" in warning.message
