"""Which companies may take a card, by the army books and the catalogues."""

import pytest

from core.army.model import Army, Rule
from core.errors import Refused
from core.rules.special.companies import Opening, added_break_point, check_joins, openings
from tests.support import card, model


def listed(kind, name, rule="", type="infantry", count=4, **fields):
    rules = (Rule(rule),) if rule else ()
    return card(model("Stand", count, type=type), name=name, kind=kind, rules=rules, **fields)


def company(name="Company", **fields):
    return listed("company", name, **fields)


def support(name="Support", **fields):
    return listed("support", name, **fields)


def open_in(faction, *cards):
    return openings(Army("Army", faction, cards))


CLANS = ("Goff Clan", "Deathskull Clan", "Wildboyz Horde", "Kult of Speed", "Mega-Gargant")


@pytest.mark.parametrize(
    ("name", "hosts"),
    [
        ("Stompas", (1, 2, 4, 5)),
        ("Gretchin Mob", (1, 2, 3, 4, 5)),
        ("Goff Lungburstas", (1, 2, 5)),
        ("Bad Moon Battlewagons", (2, 5)),
        ("Snakebite Boarboyz", (2, 3, 5)),
        ("Evil Sunz Buggies", (2, 4, 5)),
    ],
)
def test_the_clans_that_may_take_a_mob(name, hosts):
    cards = (*map(company, CLANS), listed("special", "Warboss"), support(name))
    assert open_in("orks", *cards) == [Opening(7, hosts, None)]


def test_a_mobs_clan_may_be_in_the_name_of_its_models():
    mob = card(model("Moon Boyz"), name="Bad", kind="support")
    assert open_in("orks", company("Goff Clan"), mob) == [Opening(2, (), None)]


def test_the_only_company_is_the_obvious_one():
    assert open_in("orks", support(), company()) == [Opening(1, (2,), 2)]


@pytest.mark.parametrize(
    ("faction", "each"),
    [
        ("squats", support()),
        ("orks", listed("special", "Warboss")),
        ("orks", support(joins=0)),
        ("orks", support(pays="each")),
        ("orks", card(name="Barrage", kind="support")),
        ("orks", support(ally="squats")),
        ("necrons", support("Flayed Ones")),
        ("necrons", support(rule="Breaks Independently")),
        ("tau", support("Kroot Hounds")),
        ("guard", support("Confessor's Escort")),
        ("guard", support("Confessor Escort")),
    ],
)
def test_a_card_that_stands_alone(faction, each):
    assert open_in(faction, company(), each) == []


def test_an_ally_joins_only_a_company_of_its_own_faction():
    cards = company(), company(ally="orks"), support(ally="orks")
    assert open_in("chaos", *cards) == [Opening(3, (2,), 2)]


def test_necron_support_joins_any_company_but_the_flayed_ones():
    cards = company(rule="Outcasts"), listed("special", "Lord"), company(), support()
    assert open_in("necrons", *cards) == [Opening(4, (3,), 3)]


def test_kroot_join_a_horde():
    cards = company("Kroot Horde"), listed("special", "Ethereal"), support("Kroot Hounds")
    assert open_in("tau", *cards) == [Opening(3, (1,), 1)]


def test_kroot_beside_a_cadre_may_have_been_bought_for_either():
    cards = company("Kroot Horde"), company("Cadre"), listed("special", "Kroot Shaper")
    assert open_in("tau", *cards, support("Kroot Hounds")) == [Opening(4, (1,), None)]


@pytest.mark.parametrize(
    ("each", "hosts"),
    [
        (listed("special", "Confessor"), (2, 3)),
        (support(rule="Additional Transports", type="vehicle"), (2, 3)),
        (support(rule="Drop Pods", type="vehicle"), (3,)),
    ],
)
def test_what_is_bought_for_infantry_prefers_a_company_of_it(each, hosts):
    cards = company(type="vehicle"), support(), company(), each
    assert open_in("guard", *cards) == [Opening(4, hosts, 3)]


def test_a_spore_carries_anything_but_a_bio_titan():
    cards = support(type="bio-titan"), support(), support(rule="Mycetic Spores: Purchasing")
    assert open_in("tyranids", *cards) == [Opening(3, (2,), 2)]


def test_only_a_card_that_breaks_by_itself_takes_another():
    unfit = company(pays="each"), card(name="Barrage", kind="company"), company(joins=4)
    assert open_in("orks", *unfit, company(), support()) == [Opening(5, (4,), 4)]


@pytest.mark.parametrize(
    ("each", "added"),
    [
        (support(break_point=3), 3),
        (support("Extra Boyz", count=4), 2),
        (support("Battlewagons", count=3), 2),
        (listed("special", "Confessor", count=1), 1),
        (support(rule="Drop Pods", count=16), 3),
        (support(rule="Additional Transports", count=10), 5),
    ],
)
def test_what_a_card_adds_to_the_break_point(each, added):
    assert added_break_point(each) == added


def joining(*numbers):
    return tuple(support(joins=number) for number in numbers)


@pytest.mark.parametrize("numbers", [(None, 1, 1), (3, 0, None)])
def test_a_card_may_join_an_earlier_or_a_later_one(numbers):
    assert check_joins(joining(*numbers)) is None


@pytest.mark.parametrize(
    ("numbers", "because"),
    [
        ((None, 3), "card 2 .*there is no card 3"),
        ((None, 2), "card 2 .*cannot join itself"),
        ((None, 1, 2), "card 3 .*itself joins card 1: name the company"),
    ],
)
def test_a_join_that_cannot_be(numbers, because):
    with pytest.raises(Refused, match=because):
        check_joins(joining(*numbers))
