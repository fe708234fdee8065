import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tui.kit.short_names import shortened


@pytest.mark.parametrize(
    ("name", "width", "short"),
    [
        ("Land Raider Company", 19, "Land Raider Company"),
        ("Land Raider Company", 18, "Land Raider Coy"),
        ("Company HQ Squad", 14, "Company HQ Sqd"),
        ("Black Templars - Crusade Company", 18, "~Crusade Coy"),
        ("Black Templars - Crusade Detachment", 18, "~Crusade Det"),
        ("Pathfinder Detachment - Ta'lissera Ritual", 15, "Pathfinder Det~"),
        ("Leman Russ Exterminator Squadron", 21, "Leman Russ Exter. Sqn"),
        ("Manta Cadre - Ta'lissera Ritual", 19, "Manta Cadre - Ta'l~"),
        ("Tech-Guard Mechanized Assault Platoon", 21, "Tech-. Mech. Assa. Pl"),
        ("Dominatrix", 6, "Domin~"),
    ],
)
def test_a_name_keeps_what_tells_it_apart(name, width, short):
    assert shortened(name, width) == short


@given(
    st.lists(st.sampled_from(["Company", "-", "Exterminator", "蟲群の母", "", "a."])),
    st.integers(0, 40),
)
def test_it_always_fits(words, width):
    assert cell_len(shortened(" ".join(words), width)) <= width
