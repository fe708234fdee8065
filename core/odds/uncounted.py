"""What a weapon does that no sum can have in it, since it depends on the table."""

from core.controller.combat.assault import Fighter
from core.controller.shooting.firers import Fire
from core.controller.shooting.plan import Target
from core.rules import classes
from core.rules.special import abilities


def why_not(fire: Fire, target: Target) -> str:
    """Why there is no figure at all for this shot, if there is none."""
    if fire.gunnery.reach_die and fire.start == "shots":
        return "it depends on the distance"
    if target.aim and not can_weigh_squares(fire, target):
        return "it has its own way with a template"
    return ""


def can_weigh_squares(fire: Fire, target: Target) -> bool:
    way, case = fire.gunnery, target.case
    is_forked = case.dice or case.hits or way.combines or way.on_a_double or way.tsm_on_a_six
    is_usual = not (is_forked or way.relays_on or case.where or way.effect_die)
    return bool(is_usual and target.aim and target.aim.can_be_weighed)


def left_out(fire: Fire) -> str:
    """The harm that comes on top of the figure."""
    splash = fire.gunnery.splash
    return f"the splash of {fire.weapon.name}" if splash and splash.after != "never" else ""


def may_topple(winner: Fighter, loser: Fighter) -> bool:
    """A fall comes on top of the fight's own harm."""
    is_titan = classes.of(loser.model.profile).is_titan
    return is_titan and abilities.of(winner.model.as_damaged).topples_by > 0


def taken_for_granted(fire: Fire) -> str:
    parts = (
        "that its template lands on the target" if fire.is_placed_by_dice else "",
        f"the least answer to '{fire.unasked}'" if fire.unasked else "",
    )
    return ", and ".join(filter(None, parts))
