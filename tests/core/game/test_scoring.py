"""Where a card stands by its casualties, and what it is worth."""

import pytest

from core.game import scoring
from tests.support import between, card, model

FOE = [model("Foe", 9)]


def standing(table, key="a1", among=None):
    return scoring.standing(table.game, table.game.cards[key], among)


def test_a_joined_card_with_no_break_point_adds_half_of_the_models_that_count():
    clan = card(model("Boy", 20), break_point=10)
    mob = card(model("Gretchin", 6), model("Herder", 2, own_vp=1), joins=1)
    assert scoring.break_point(between([clan, mob], FOE).game.cards["a1"]) == 13


def test_no_share_is_left_when_the_others_take_all_of_the_cards_vp():
    table = between([card(model("Big", own_vp=6), model("Small"), vp=5, pays="each")], FOE)
    table.do("wound small")
    assert table.score == (0, 0)


def test_a_share_keeps_its_fraction():
    table = between([card(model("Titan", 4), vp=5, pays="each")], FOE)
    table.do("wound a1")
    assert table.score == (0, 1.25)


def test_a_card_with_no_models_never_breaks():
    assert standing(between([card(name="Minefield", vp=2)], FOE)) == (False, False, 0)


def test_a_card_that_pays_when_used_pays_nothing_for_its_models():
    table = between([card(model("Missile"), vp=2, pays="used")], FOE)
    table.do("wound a1")
    assert standing(table) == (True, True, 0)


def test_tyranids_score_a_necron_company_by_its_cost_and_not_its_vp():
    legion = card(model("Warrior", 4), vp=5, points=1700, break_point=2, kind="company")
    table = between([legion], FOE, factions=("necrons", "tyranids"))
    table.do("wound a1 times 2")
    assert table.score == (0, 34)


@pytest.mark.parametrize(
    ("among", "worths"),
    [(set(), [0, 0]), ({"a1.1", "a2"}, [0, 2]), ({"a1.1", "a1.2"}, [3, 0])],
)
def test_only_the_losses_that_are_asked_about_count(among, worths):
    cards = [card(model("Man", 4), vp=3, break_point=2), card(name="Barrage", vp=2, pays="used")]
    table = between(cards, FOE)
    table.do("wound a1 times 2", "use a2")
    assert [standing(table, key, among).worth for key in ("a1", "a2")] == worths
