"""What a whole volley would do to each of its targets, through the dealing that play uses."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from core.controller import revealing
from core.controller.commands import OpenFire
from core.controller.shooting.declaring import Dealer
from core.controller.shooting.plan import Target, plan_volley
from core.game.state import Game, Model
from core.odds import exact
from core.rules import damage
from core.rules.chances import Working, all_rolls
from core.rules.shot import NOTHING
from core.text import percent


class Toll(NamedTuple):
    models: list[Model]  # Dice are dealt to these.
    dead: Fraction  # So many are expected to be gone once any regeneration is over.
    harm: Fraction  # So many are expected to be hurt at all.
    markers: Fraction
    hits: Fraction
    is_rough: bool  # A weapon's own roll is taken at its average.


def toll(game: Game, command: OpenFire) -> Working[Toll]:
    revealing.check_known(game, revealing.for_a_whole_volley(game, command))
    is_rough = False
    dealt: dict[Model, list[Target]] = defaultdict(list)
    for shoot in Dealer(game, command).at_their_average():
        volley = plan_volley(game, shoot)
        is_rough |= volley.fire.weapon.has_a_roll
        for target in volley.dealt:
            dealt[target.model].append(target)
        yield
    known: dict[object, exact.Outlook] = {}
    dead = harm = markers = hits = Fraction()
    for model, targets in dealt.items():
        numbers = tuple((each.to_hit, each.to_save, each.field, each.waiting) for each in targets)
        key = model.profile, model.condition, numbers
        if key not in known:
            shots = [each.shot for each in targets]
            known[key] = yield from exact.after_shots(model, shots, game.options)
        outlook = known[key]
        dead += outlook.destroyed
        harm += 1 - Fraction(outlook.ways.get(model.condition, 0), outlook.total)
        markers += outlook.markers
        hits += sum(map(_chance_to_hit, targets))
    return Toll(list(dealt), dead, harm, markers, hits, is_rough)


def _chance_to_hit(target: Target) -> Fraction:
    chance = Fraction(1)
    for step in (target.shot.to_hit, target.shot.after_a_six):
        if step is not NOTHING:
            rolls = all_rolls(step)
            hits = (
                ways for each, ways in rolls if step.outcome(target.model.condition, each).goes_on
            )
            chance *= Fraction(sum(hits), sum(ways for _, ways in rolls))
    return chance


def in_brief(found: Toll) -> str:
    """A few words for a row, such as '3.3 die'. What a template does depends on the squares hit."""
    about = "~" if found.is_rough else ""
    if not found.models:
        return ""
    model = found.models[0]
    if damage.kind(model.profile).has_template:
        return f"{about}{float(found.hits):.1f} hits" if found.hits else "cannot hit"
    if not found.harm:
        return "no harm"
    if len(found.models) > 1:
        return f"{about}{float(found.dead):.1f} die"
    if found.dead * 200 < 1 and found.markers:
        return f"{about}{float(found.markers):.1f} wounds"
    return f"kills {about}{percent(found.dead)}"
