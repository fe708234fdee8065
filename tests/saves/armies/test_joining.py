"""Support cards find their companies."""

import pytest

from core.errors import Refused
from saves.armies import load
from saves.armies.warnings import warnings_of
from tests.support import run

GOFFS, MOONS = "Goff Clan:company", "Bad Moon Clan:company"


def army_text(faction, *cards):
    """Each card is 'name:kind', with any further lines of TOML after another colon."""
    text = f'faction = "{faction}"\n'
    for card in cards:
        name, kind, *more = card.split(":")
        text += f'[[card]]\nname = "{name}"\nkind = "{kind}"\n{"".join(more)}\n'
        text += '[[card.model]]\nname = "Stand"\ncount = 4\n'
    return text


def read(faction, *cards):
    return load.open_bytes(army_text(faction, *cards).encode(), "x")


@pytest.mark.parametrize(
    ("faction", "cards", "joins"),
    [
        ("orks", ["Extra Nobz:support", GOFFS, "Warboss:special"], [2, None, None]),
        ("orks", [GOFFS, MOONS, "Bad Moon Extra Boyz:support"], [None, None, 2]),
        ("orks", [GOFFS, "Kult Of Speed:company", "Evil Sunz Buggy:support"], [None, None, 2]),
        ("orks", [GOFFS, "Wildboyz Horde:company", "Stompas:support"], [None, None, 1]),
        ("orks", [GOFFS, "Extra Nobz:support:joins = 0"], [None, 0]),
        ("orks", [GOFFS, 'Rhinos:support:ally = "squats"'], [None, None]),
        ("necrons", ["Legion:company", "Phalanx:support", "Flayed Ones:support"], [None, 1, None]),
        ("necrons", ["Legion:company", 'P:support:rules = ["Breaks Independently"]'], [None, None]),
        ("tau", ["Kroot Horde:company", "Kroot Hounds:support"], [None, 1]),
        ("tau", ["Cadre:company", "Kroot Hounds:support"], [None, None]),
        ("guard", ["Company:company", "Confessor:special", "Tanks:support"], [None, 1, None]),
        ("guard", ["Company:company", 'C:support:rules = ["Additional Transports"]'], [None, 1]),
    ],
)
def test_a_card_joins_the_only_company_that_may_take_it(faction, cards, joins):
    army = read(faction, *cards)
    assert ([card.joins for card in army.cards], warnings_of(army)) == (joins, [])


@pytest.mark.parametrize(
    ("faction", "cards", "hosts"),
    [
        ("orks", [GOFFS, MOONS, "Extra Nobz:support"], (1, 2)),
        ("orks", [GOFFS, MOONS, "Deathskull Clan:company", "Goff Boyz:support"], (1, 3)),
        ("orks", [MOONS, "Goff Boyz:support"], ()),
        ("tau", ["Cadre:company", "Kroot Horde:company", "Kroot Hounds:support"], (2,)),
    ],
)
def test_any_other_is_a_question(faction, cards, hosts):
    army = read(faction, *cards)
    (warning,) = warnings_of(army)
    assert (warning.hosts, army.cards[-1].joins) == (hosts, None)


def test_a_mob_with_no_break_point_adds_what_the_ork_book_says():
    assert read("orks", GOFFS, "Gretchin Mob:support").cards[1].break_point == 2


@pytest.mark.parametrize(
    ("numbers", "message"),
    [((0, 3), "there is no card 3"), ((0, 2), "cannot join itself"), ((2, 1), "itself joins")],
)
def test_a_wrong_number_is_refused(numbers, message):
    with pytest.raises(Refused, match=message):
        read("orks", *(f"Mob:support:joins = {number}" for number in numbers))


def test_no_play_warns_of_an_open_question(tmp_path):
    (path := tmp_path / "orks.toml").write_text(army_text("orks", GOFFS, MOONS, "Nobz:support"))
    result = run("new", path, "tyranids", "--save", tmp_path / "game", "--no-play")
    assert "card 3 (Nobz): it may join card 1 (Goff Clan) or 2 (Bad Moon Clan)" in result.stderr
