"""What is not understood is kept, and can be mended."""

from core.army.model import Save
from saves.armies.toml import toml_writer
from saves.armies.warnings import mend, warnings_of
from tests.saves.armies.army_files import read
from tests.support import run


def test_what_is_not_understood_is_kept_listed_once_and_mended(tmp_path):
    row = "Brood,9,{},Gaunt,2,see card,Spit: special\n"
    text = (
        "card,break point,detachment,model,count,save,weapons,wonds\n"
        + row.format("A")
        + row.format("B")
    )
    (path := tmp_path / "a.csv").write_text(text)
    warnings = run("army", path).stderr.splitlines()
    assert len(warnings) == 4
    assert "did you mean 'wounds'" in warnings[0]
    assert all("Brood" in warning for warning in warnings[1:])
    army = read(text)
    assert read(toml_writer.write(army)) == army
    for warning, answer in zip(warnings_of(army), ("", "2", "5+", "Spit: 1d 5+ (0)"), strict=True):
        army = mend(army, warning, answer)
    assert not warnings_of(army)
    assert [(each.save, len(each.weapons)) for each in army.cards[0].models] == [(Save(5), 1)] * 2


def test_mending_a_weapon_replaces_the_one_of_that_name_in_any_case():
    army = read(
        "card,count,weapons\nTank,1,Lascannon: 1d 5+ (-1)|Bolter: 1d 6+ (0)|Lascannon: special\n"
    )
    (warning,) = warnings_of(army)
    weapons = mend(army, warning, "lascannon: 2d 5+ (-1)").cards[0].models[0].weapons
    assert [(each.name, each.dice) for each in weapons] == [("lascannon", 2), ("Bolter", 1)]
