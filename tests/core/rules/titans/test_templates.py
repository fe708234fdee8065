"""The bundled templates against the army books, and the helpers that read them."""

import msgspec
import pytest

from core.army.damage_tables import FIRE, Effect, Row
from core.army.template import Square, Template
from core.errors import Refused
from core.notation.effects import effects_text, with_effects
from core.rules.titans.grids import (
    NO_TABLE,
    find_place,
    group_of,
    half_of,
    left_to_players,
    scatter,
    square_at,
    target_of,
)
from core.rules.titans.mounting import carriers
from saves.templates.template_file import bundled, bundled_fits, for_model

NAMES = [fit.name for fit in bundled_fits()]


def numbers(grid):
    return " ".join("".join(str(each.number) if each else "." for each in row) for row in grid)


@pytest.mark.parametrize(
    ("name", "facing", "printed"),
    [
        ("warlord", "front", "2.2 212 212 2.2 1.1"),
        ("warlord", "side", "222 121 .22 .2. .2."),
        ("warlord", "rear", "2.2 111 232 2.2 3.3"),
        ("bubonis", "front", "222 101 111 1.1 1.1"),
        ("great-gargant", "side", ".2.. 323. 333. 333. 3333"),
        ("ordinatus-mars", "side", "4.... 34... 3.4.. 3332. 22222"),
        ("imperial-guard-hellbore", "side", ".31132.. 43111121 .11112.."),
        ("squat-hellbore", "side", ".31132.. 43111121 .22222.."),
        ("squat-hellbore", "rear", "4"),
        ("hierophant", "rear", "..4...4.. ..45454.. .44.3.44. .4.....4. 4.......4"),
        ("cyclops", "side", "...2... 3311222 3312... 2222..."),
        ("cyclops", "left", "...2... 3322222 3312... 2222..."),
    ],
)
def test_grids_are_as_printed(name, facing, printed):
    assert numbers(bundled(name).grid(facing)) == printed


@pytest.mark.parametrize(
    ("name", "table", "total", "effects"),
    [
        ("warlord", "reactor", 2, "damaged, no power"),
        ("warlord", "reactor", 3, "crippled, no power, must repair"),
        ("warlord", "reactor", 9, "destroyed, explodes, blast 3D6"),
        ("warlord", "weapon", 6, "destroyed, lands 2D6, on 1-3: roll reactor, on 4-6: roll head"),
        ("warlord", "leg", 4, "damaged, may snap"),
        ("warlord", "carapace", 5, "crippled, shields off, on 1-4: wrecked, on 1-4: blast 2D6"),
        ("questor", "reactor", 4, "destroyed, explodes, blast 3D6"),
        ("skylok", "reactor", 5, "crippled, no power, must repair"),
        ("colossus", "reactor", 3, "damaged, no power"),
        ("great-gargant", "belly gun", 5, "destroyed, fires 1"),
        ("great-gargant", "belly gun", 6, "destroyed, fires D3, roll boiler, roll fire"),
        ("great-gargant", FIRE, 3, "fires out"),
        ("great-gargant", FIRE, 8, "wrecked, blast 2D6"),
        ("great-gargant", FIRE, 14, "explodes, blast 4D6"),
        ("slasha-gargant", FIRE, 6, "wrecked, blast 2D6"),
        ("mekboy-gargant", FIRE, 5, "wrecked, blast 2D6"),
        ("mega-gargant", FIRE, 9, "wrecked, blast 2D6"),
        ("plague-tower", "hull", 7, "damaged"),
        ("plague-tower", "hull", 8, "destroyed, wrecked"),
        ("hierophant", "head", 2, ""),
        ("hierophant", "head", 3, "damaged, halve caf, repair 6+"),
        ("hierophant", "abdomen", 6, "wounds D3"),
        ("hierodule", "abdomen", 6, "wounds D6"),
    ],
)
def test_rows_are_as_printed(name, table, total, effects):
    assert effects_text(bundled(name).table(table).row_for(total)) == effects


@pytest.mark.parametrize("name", NAMES)
def test_a_template_can_be_saved_and_hashed(name):
    template = bundled(name)
    again = msgspec.json.decode(msgspec.json.encode(template), type=Template)
    assert {template: 1}[again]


@pytest.mark.parametrize("name", NAMES)
def test_the_right_is_on_the_left_of_the_front_and_the_side_is_one_flank(name):
    template = bundled(name)
    for row in template.front:
        sides = [each.part.split()[0] for each in row if each]
        sides = [side for side in sides if side in ("left", "right")]
        assert sides == sorted(sides, reverse=True)
    for facing, hidden in (("side", "left "), ("left", "right ")):
        shown = [each.part for row in template.grid(facing) for each in row if each]
        assert not any(part.startswith(hidden) for part in shown)


def test_effects_are_read_into_fields():
    row = with_effects(Row(6, 6), "Destroyed, fires 2d3, rear half: roll main gun + excess")
    assert row.state == "destroyed"
    assert row.effects == (
        Effect("fires", count=2, sides=3),
        Effect("roll", "main gun", excess=True, half="rear"),
    )
    assert row.has("fires") and not row.has("roll")


@pytest.mark.parametrize(
    ("name", "facing", "text", "place"),
    [
        ("warlord", "front", "R3C2", (3, 2)),
        ("warlord", "front", "reactor", (3, 2)),
        ("warlord", "front", "left arm", (2, 3)),
        ("warlord", "rear", "left-arm", (3, 1)),
        ("warlord", "left", "left arm", (2, 2)),
        ("warlord", "side", "carapace", (2, 1)),
        ("warlord", "front", "leg", (4, 1)),
        ("warlord", "front", "weapon", (1, 1)),
        ("great-gargant", "front", "ammo", (2, 2)),
        ("lord-of-battle", "rear", "engine", (3, 2)),
    ],
)
def test_finding_a_square(name, facing, text, place):
    assert find_place(bundled(name), facing, text) == place


@pytest.mark.parametrize(
    ("facing", "text", "cause"),
    [
        ("front", "r1c2", "no square at r1c2"),
        ("front", "r0c1", "no square at r0c1"),
        ("front", "r9c9", "no square at r9c9"),
        ("rear", "head", "does not show the head"),
        ("front", "carapace", "does not show the carapace"),
        ("front", "left", "could be"),
        ("front", "reacter", "did you mean 'reactor'"),
        ("front", "", "unknown part"),
        ("front", "r4c1", "right leg is destroyed"),
    ],
)
def test_a_square_that_cannot_be_aimed_at(facing, text, cause):
    with pytest.raises(Refused, match=cause):
        find_place(bundled("warlord"), facing, text, gone={"right leg"})


def test_a_general_word_passes_over_destroyed_parts():
    assert find_place(bundled("warlord"), "front", "leg", gone={"right leg"}) == (4, 3)


def test_the_aim_dice():
    front = bundled("warlord").front
    assert scatter((3, 2), 2, 5) == (3, 2)
    assert square_at(front, scatter((3, 2), 1, 3)) == Square("head", 1)
    assert square_at(front, scatter((3, 2), 6, 1)) == Square("right leg", 2)
    assert square_at(front, scatter((3, 2), 6, 3)) is None
    assert square_at(front, scatter((1, 1), 1, 1)) is None
    assert square_at(front, scatter((5, 3), 3, 6)) is None


def test_halves_follow_the_way_that_the_side_faces():
    assert half_of(bundled("colossus"), "side", (2, 2)) == "rear"
    assert half_of(bundled("behemoth"), "side", (2, 2)) == "front"
    assert half_of(bundled("colossus"), "front", (2, 1)) == "front"


def test_repair_numbers():
    def number(name, table, total, square=1):
        template = bundled(name)
        return template.repair_number(template.table(table).row_for(total), Square("", square))

    assert [number("warlord", "head", total) for total in (1, 3)] == [4, None]
    assert number("warlord", "reactor", 3) == 4
    assert number("razorfang", "leg", 1) == 3
    assert number("necron-annihilator", "track", 1) == 5
    assert number("mega-gargant", "head", 1) is None
    assert number("hierodule", "weapon", 2, square=4) == 5
    assert number("hierodule", "thorax", 6, square=4) == 4


def test_saves():
    assert [bundled("hierophant").overall_save(each) for each in ("left", "rear")] == [2, 3]
    assert bundled("warlord").overall_save("front") is None
    two = [name for name in NAMES if bundled(name).save_dice == 2]
    assert two == ["dragonking", "imperator", "komodo-dragon"]


def test_links_groups_and_silent_parts():
    gargant, imperator = bundled("great-gargant"), bundled("imperator")
    effects = gargant.table("magazine").row_for(4).effects
    targets = [target_of(each, gargant.part("left magazine")) for each in effects[1:]]
    assert targets == ["left arm", FIRE]
    assert gargant.table_of("hull") is None
    assert left_to_players(gargant.part("hull"), None) == NO_TABLE
    assert len(group_of(imperator, imperator.part("centre gyro"))) == 3
    assert len(group_of(imperator, imperator.part("left lower bastion a"))) == 2


@pytest.mark.parametrize(
    ("name", "faction", "kind", "found"),
    [
        ("Warlord Titan", "chaos", "titan", "warlord"),
        ("Warlord Titan", "", "infantry", "warlord"),
        ("Chaos Warhound Scout Titans 2", "", "titan", "warhound-scout"),
        ("Reaver (Deus Irae)", "", "titan", "reaver"),
        ("Lord Of Battle", "chaos", "titan", "lord-of-battle"),
        ("Hierophant Bio-Titan", "tyranids", "bio-titan", "hierophant"),
        ("Leviathan", "squats", "praetorian", "squat-leviathan"),
        ("Leviathan", "chaos", "praetorian", "imperial-guard-leviathan"),
        ("Hellbore", "imperial guard", "praetorian", "imperial-guard-hellbore"),
        ("Squat Hellbore", "", "praetorian", "squat-hellbore"),
        ("Manta Missile Destroyer", "tau", "praetorian", "mantis-missile-cruiser"),
        ("Hellbore", "", "praetorian", None),
        ("Warlord", "squats", "infantry", None),
        ("Dropship", "space marines", "praetorian", None),
        ("Steam Gargant", "orks", "titan", None),
        ("Phantom Titan", "eldar", "titan", None),
        ("Titan", "", "titan", None),
    ],
)
def test_a_model_finds_its_own_template_or_none(name, faction, kind, found):
    template = for_model(name, faction, kind)
    assert (template and template.name) == found


def test_weapons_find_their_parts():
    weapons = ["Volcano Cannon", "Gatling Blaster (right arm)", "Weapon Head", "Vortex Missile"]
    assert carriers(bundled("warlord"), weapons) == (
        ("left arm",),
        ("right arm",),
        ("head",),
        ("right carapace weapon",),
    )
    assert carriers(bundled("squat-leviathan"), ["Lascannon Array", "Bolters"]) == (
        ("right lascannons", "left lascannons"),
        (),
    )
    assert carriers(bundled("komodo-dragon"), ["Striking Asp (Left)"]) == (("left asp",),)
