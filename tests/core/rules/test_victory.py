"""The target, the objectives and the win: pages 6, 8 and 31, and the Necron catalogue."""

import pytest

from core.factions import ANY_OTHER, NECRONS, TYRANIDS
from core.rules import victory
from tests.support import card, model


@pytest.mark.parametrize(
    ("points", "objectives"),
    [((0, 0), 8), ((1, 0), 6), ((1999, 1500), 6), ((1500, 2000), 8)],
)
def test_a_small_game_has_six_objectives(points, objectives):
    assert victory.usual_objectives(*points) == objectives


@pytest.mark.parametrize(
    ("points", "target"),
    [((0, 0), 25), ((2499, 100), 35), ((100, 2500), 40), ((2950, 3000), 40), ((6000, 0), 55)],
)
def test_the_target_goes_by_the_larger_army_to_the_nearest_thousand(points, target):
    assert victory.usual_target(*points) == target


@pytest.mark.parametrize(
    ("scores", "winner", "draw"),
    [
        ((39, 0), None, False),
        ((39, 39), None, False),
        ((40, 39), 0, False),
        ((40, 41), 1, False),
        ((40, 40), None, True),
    ],
)
def test_the_higher_score_at_the_target_wins_and_level_is_a_draw(scores, winner, draw):
    assert (victory.winner(scores, 40), victory.is_draw(scores, 40)) == (winner, draw)


@pytest.mark.parametrize(
    ("faction", "enemy", "wins"),
    [(TYRANIDS, NECRONS, True), (TYRANIDS, ANY_OTHER, False), (ANY_OTHER, NECRONS, False)],
)
def test_only_tyranids_against_necrons_win_on_an_empty_table(faction, enemy, wins):
    assert victory.wins_on_an_empty_table(faction, enemy) is wins


@pytest.mark.parametrize(
    ("ability", "holds"), [("elite", True), ("flyer", False), ("tunneler", False)]
)
def test_flyers_and_tunnelers_do_not_hold_the_field(ability, holds):
    assert victory.holds_the_field(model("Necron", 1, ability)) is holds


@pytest.mark.parametrize(
    ("kind", "points", "vp"), [("company", 1700, 34), ("special", 1700, 6), ("company", 0, 6)]
)
def test_what_a_broken_necron_card_pays_to_tyranids(kind, points, vp):
    necrons = card(model("Necron"), vp=3, points=points, kind=kind)
    assert victory.card_worth(necrons, True, False, NECRONS, TYRANIDS) == vp
