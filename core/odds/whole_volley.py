"""What a whole volley would do to each of its targets, through the dealing that play uses."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from core.controller import revealing
from core.controller.commands import OpenFire
from core.controller.shooting.dealing import Dealer
from core.controller.shooting.declaring import goes_by_range
from core.controller.shooting.plan import Target, plan_volley
from core.controller.structures import aiming
from core.game import lookup
from core.game.state import Game, Model
from core.odds import exact, structures, uncounted
from core.rules import damage
from core.rules.chances import Working, all_rolls
from core.rules.shot import Fork, Shot
from core.text import likelihood


class Toll(NamedTuple):
    models: list[Model]  # Dice are dealt to these.
    dead: Fraction  # So many are expected to be gone once any regeneration is over.
    harm: Fraction  # So many are expected to be hurt at all.
    markers: Fraction
    hits: Fraction
    is_rough: bool  # A weapon's own roll is taken at its average.
    is_for_each: bool  # Nobody has yet said how many are beneath its template.
    down: Fraction = Fraction()  # So many are expected to collapse.
    is_a_floor: bool = False  # Some of its harm is not counted.


def toll(game: Game, command: OpenFire) -> Working[Toll]:
    revealing.check_known(game, revealing.for_a_whole_volley(game, command))
    is_rough, is_a_floor = bool(goes_by_range(game, command)), False
    dealt: dict[Model, list[Target]] = defaultdict(list)
    beneath = {}
    dealer = Dealer(game, command)
    for shoot in dealer.at_their_average():
        volley = plan_volley(game, shoot)
        fire = volley.fire
        is_rough |= bool(fire.weapon.has_a_roll or uncounted.taken_for_granted(fire))
        is_a_floor |= bool(uncounted.left_out(fire))
        for structure, blows in aiming.beneath(game, shoot, volley.fire, [shoot]):
            # One template is one hit, however many of its targets are inside.
            beneath[shoot.firer, shoot.weapon, structure] = structure, blows
        for target in volley.dealt:
            is_counted = not uncounted.why_not(fire, target._replace(aim=None))
            is_a_floor |= not is_counted
            dealt[target.model] += [target] * is_counted
        yield
    last = command.targets[-1]
    is_unsaid = not last.count and len(lookup.targets(lookup.find_unit(game, last.model))) > 1
    is_for_each = is_unsaid and dealer.has_a_template and len(dealt) == 1
    known: dict[object, exact.Outlook] = {}
    dead = down = harm = markers = hits = Fraction()
    buried = structures.burials(game, beneath.values())
    for model, targets in dealt.items():
        numbers = tuple(
            (each.to_hit, each.to_save, each.field, each.waiting, each.case) for each in targets
        )
        key = model.profile, model.condition, numbers
        if key not in known:
            shots = [each.shot for each in targets]
            known[key] = yield from exact.after_shots(model, shots, game.options)
        outlook = structures.or_buried(model, known[key], buried.get(model, Fraction()))
        dead += outlook.destroyed
        harm += 1 - Fraction(outlook.ways.get(model.condition, 0), outlook.total)
        down += outlook.collapsed * (not model.condition.collapsed)
        markers += outlook.markers
        hits += sum(_hits(model, each.shot) for each in targets)
    side = next(iter(dealt)).side if dealt else None
    others = {each: p for each, p in buried.items() if each not in dealt and each.side is side}
    dead, harm = dead + sum(others.values()), harm + sum(others.values())
    return Toll(
        [*dealt, *others],
        dead,
        harm,
        markers,
        hits,
        is_rough,
        is_for_each and not others,
        down,
        is_a_floor,
    )


def _hits(model: Model, shot: Shot, start: int = 0) -> Fraction:
    """How many one shot can expect."""
    chance = Fraction(1)
    for place, step in enumerate(shot[start : Shot._fields.index("shields")], start + 1):
        rolls = all_rolls(step)
        every = sum(ways for _, ways in rolls)
        if isinstance(step, Fork):
            later = ((each, ways) for faces, ways in rolls for each in step.branches(faces))
            return (
                chance * sum(_hits(model, each.shot, place) * ways for each, ways in later) / every
            )
        going = (ways for faces, ways in rolls if step.outcome(model.condition, faces).goes_on)
        chance *= Fraction(sum(going), every)
    return chance


def in_brief(found: Toll) -> str:
    """A few words for a row, such as '3.3 die'. What a template does depends on the squares hit."""
    words = _in_brief(found)
    if found.is_a_floor and found.models:
        return f"{words} or more" if found.harm else "not counted"
    return words


def _to_a_tenth(expected: Fraction, about: str) -> str:
    return "<0.1" if 0 < expected * 20 < 1 else f"{about}{float(expected):.1f}"


def _in_brief(found: Toll) -> str:
    about = "~" if found.is_rough else ""
    if not found.models:
        return ""
    model = found.models[0]
    if damage.kind(model.profile).has_template:
        return f"{_to_a_tenth(found.hits, about)} hits" if found.hits else "cannot hit"
    if not found.harm:
        return "no harm"
    if found.is_for_each:
        return f"{likelihood(found.dead, about)} each"
    if len(found.models) > 1:
        return f"{_to_a_tenth(found.dead, about)} die"
    if found.down * 200 > 1:
        return f"down {likelihood(found.down, about)}, dies {likelihood(found.dead, about)}"
    if found.dead * 200 < 1 and found.markers:
        return f"{_to_a_tenth(found.markers, about)} wounds"
    return f"kills {likelihood(found.dead, about)}"
