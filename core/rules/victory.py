"""Break points, victory points and the win."""

from collections.abc import Sequence

from core.army.model import Card, Profile
from core.factions import NECRONS, TYRANIDS, Faction
from core.rules.scenario import BATTLE, Scenario
from core.rules.special import abilities

OBJECTIVES = 8
SMALL_GAME = 2000
SMALL_GAME_OBJECTIVES = 6
NECRON_POINTS_FOR_A_VP = 50


def breaks_at(break_point: int | None, size: int) -> int:
    """The casualties that break a card: all of it when it has no break point within reach."""
    return min(break_point or size, size)


def card_worth(card: Card, broken: bool, wiped_out: bool, owner: Faction, scorer: Faction) -> float:
    if not broken:
        return 0
    if owner is NECRONS and scorer is TYRANIDS:
        # A paper list may have no points, so it pays as a special card does.
        by_cost = card.kind != "special" and card.points
        return card.points / NECRON_POINTS_FOR_A_VP if by_cost else 2 * card.vp
    return model_worth(card.vp, scorer) if wiped_out else card.vp


def model_worth(vp: float, scorer: Faction) -> float:
    """For something that is gone altogether, which some factions score twice."""
    return 2 * vp if scorer.scores_wipe_outs else vp


def phases_out(card: Card, owner: Faction) -> bool:
    """Only special cards are spared. One that breaks independently leaves by its own break."""
    return owner.phases_out and card.kind != "special"


def wins_on_an_empty_table(faction: Faction, enemy: Faction) -> bool:
    return faction is TYRANIDS and enemy is NECRONS


def holds_the_field(profile: Profile) -> bool:
    """Flyers and tunnelers do not keep such an enemy from winning."""
    ability = abilities.of(profile)
    return not (ability.flies or ability.tunnels)


def scores_objectives(faction: Faction, scenario: Scenario) -> bool:
    """By our ruling all do, where they would otherwise have no way to win."""
    return faction.scores_objectives or not scenario.casualties or scenario.won_by == "objectives"


def objectives_worth(held: int, faction: Faction, scenario: Scenario = BATTLE) -> float:
    return held * scenario.objective_vp if scores_objectives(faction, scenario) else 0


def usual_objectives(*army_points: float) -> int:
    """This is only what set-up suggests. A paper list has no points to go by."""
    return SMALL_GAME_OBJECTIVES if 0 < max(army_points) < SMALL_GAME else OBJECTIVES


def usual_target(*army_points: float, scenario: Scenario = BATTLE) -> float:
    """By the larger army, to the nearest thousand: lists come in a little under the limit."""
    return round((25 + 5 * int(max(army_points) / 1000 + 0.5)) * scenario.target_factor, 4)


def winner(scores: Sequence[float], target: float) -> int | None:
    first, second = scores
    if first == second or max(scores) < target:
        return None
    return 0 if first > second else 1


def is_draw(scores: Sequence[float], target: float) -> bool:
    first, second = scores
    return first == second and first >= target


def objectives_on_the_table(agreed: int | None) -> int:
    return OBJECTIVES if agreed is None else agreed
