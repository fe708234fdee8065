import pytest

from core.rules.titans.mounting import carriers, place_named
from saves.templates.template_file import bundled


def test_weapons_go_where_their_group_says_and_a_guns_modes_share_a_mount():
    chosen = {
        "Volcano Cannon": "Warlord Titan Carapace Weapons",
        "Launcher (Penetration Mode)": "Warlord Titan Carapace Weapons",
        "Launcher (Shotgun Mode)": "Warlord Titan Carapace Weapons",
        "Quake Cannon": "Warlord Titan Arm Weapons",
        "Deathstrike": "Warlord Titan Head Options",
        "Multi-Lasers": "Warlord Titan Miscellaneous Upgrades",
    }
    found = carriers(bundled("warlord"), list(chosen), list(map(place_named, chosen.values())))
    assert ["".join(each) for each in found] == [
        "right carapace weapon",
        "left carapace weapon",
        "left carapace weapon",
        "right arm",
        "head",
        "",
    ]


@pytest.mark.parametrize(
    ("weapons", "mounts"),
    [
        (["Gun", "Gun"], ["right arm", "left arm"]),
        (["Gun", "Gun (mode 2)"] * 2, ["right arm", "right arm", "left arm", "left arm"]),
        (["Bob (Gun)", "Bob (Cannon)"], ["right arm", "left arm"]),
    ],
)
def test_two_guns_have_two_mounts(weapons, mounts):
    assert [part for (part,) in carriers(bundled("reaver"), weapons)] == mounts
