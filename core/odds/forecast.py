"""Questions about the odds, and their answers as words, bars and JSON."""

from collections import defaultdict
from typing import Any, NamedTuple

from core.army.template import Place
from core.controller import revealing
from core.controller.actions import bombardment
from core.controller.combat.assault import Fighter, plan_fight
from core.controller.commands import Cast, Fight, Shoot
from core.controller.commands.tokens import tokens
from core.controller.grammar import parse_as
from core.controller.powers import casting
from core.controller.shooting.firers import Fire
from core.controller.shooting.plan import Volley, plan_volley
from core.controller.structures import aiming
from core.controller.titans import aim_choice
from core.errors import Refused
from core.game import lookup, reminders, structures
from core.game.state import Game, Model
from core.odds import exact, rolled, uncounted
from core.odds import structures as structure_odds
from core.odds.exact import Outlook
from core.rules import damage
from core.rules.chances import Working
from core.rules.special import abilities
from core.rules.titans import grids
from core.rules.titans.odds.grid import Prospect
from core.text import clean, likelihood, percent, plural

MOST_BARS = 12
_LONGEST_FRACTION = 2000  # These bits are about 600 digits.


class Forecast(NamedTuple):
    title: str
    summary: list[str]
    bars: list[tuple[str, float]]
    data: dict[str, Any]
    not_applied: str = ""

    @property
    def caveats(self) -> list[str]:
        return [f"Not applied, so not counted: {self.not_applied}"] if self.not_applied else []


def read_question(text: str) -> Shoot | Fight | Cast:
    """'MODEL', then the words of `shoot` if any; or a `fight` or a `cast`."""
    words = tokens(clean(text))
    if not words:
        raise Refused("name a model, as in 'a1' or 'a1 shots 6 hit 4 tsm -2' or 'fight a1 b2'")
    verb = words[0].text.casefold() if len(words) > 1 and not words[0].quoted else ""
    command: Shoot | Fight | Cast
    if verb == "fight":
        command = parse_as(Fight, text)
    elif verb == "cast":
        command = parse_as(Cast, text)
    else:
        command = parse_as(Shoot, text if verb == "shoot" else f"shoot {text}")
    if command.dice is not None or (isinstance(command, Fight) and command.totals):
        raise Refused("odds take no dice")
    return command


def forecast(
    game: Game, command: Shoot | Fight | Cast, milestones: bool = False
) -> Working[Forecast]:
    if isinstance(command, Cast):
        command = casting.attack_of(game, casting.plan_cast(game, command))
    if isinstance(command, Shoot) and aiming.is_at_a_structure(game, command):
        return _structure(game, command)
    if isinstance(command, Fight):
        revealing.check_known(game, revealing.for_a_fight(game, command))
        fighters = plan_fight(game, command)
        left_out = reminders.of_fight(*(each.model for each in fighters))
        left_out += (
            reminders.Reminder(winner.model.label, f"the fall of {loser.model.label}", "")
            for winner, loser in (fighters, fighters[::-1])
            if uncounted.may_topple(winner, loser)
        )
        found = yield from _fight(game, fighters)
    elif command == Shoot(command.model, text=command.text):
        unit = lookup.find_unit(game, command.model)
        if not unit.models:
            raise Refused(f"{unit.card.label} has no models")
        model = lookup.struck(unit.models) or unit.models[0]
        left_out = reminders.of_what_is_due(game, model)
        found = yield from _standing(game, model)
    else:
        revealing.check_known(game, revealing.for_a_volley(game, command))
        volley = plan_volley(game, command)
        fire, model = volley.fire, volley.targets[0].model
        left_out = reminders.of_what_is_due(game, model)
        left_out += reminders.of_volley(fire.firers, fire.weapon, model)
        if why := uncounted.why_not(fire, volley.targets[0]):
            raise Refused(f"the odds of {fire.weapon.name} are not counted: {why}")
        if more := uncounted.left_out(fire):
            left_out.append(reminders.Reminder(fire.weapon.name, more, ""))
        if command.aim and volley.targets[0].aim:
            found = yield from _aimed(game, volley, command.aim)
        else:
            found = yield from _volley(game, command, volley, milestones)
        if granted := uncounted.taken_for_granted(fire):
            found.summary[0] += f"; assuming {granted}"
            found.data["assumes"] = ", ".join(filter(None, [found.data["assumes"], granted]))
    data = found.data | {"not_applied": [each.name for each in left_out]}
    return found._replace(data=data, not_applied=reminders.names(left_out))


def _data(model: Model, outlook: Outlook) -> dict[str, Any]:
    exact = outlook.destroyed
    return {
        "model": model.id,
        "name": model.profile.name,
        "destroyed": float(exact),
        "destroyed_exact": str(exact)
        if exact.denominator.bit_length() < _LONGEST_FRACTION
        else None,
        "destroyed_at_once": float(outlook.killed),
        "collapsed": float(outlook.collapsed),
        "expected_markers": float(outlook.markers),
    }


def _fate(model: Model, outlook: Outlook) -> str:
    if damage.kind(model.profile).has_template and not outlook.killed:
        return "damage goes by its template, and is not counted"
    if not (outlook.destroyed or outlook.collapsed or outlook.markers):
        return "survives"
    if model.profile.regeneration:
        gone = f"gone after End Phase {likelihood(outlook.destroyed)}"
        words = f"collapsed {likelihood(outlook.collapsed)}, {gone}"
    else:
        words = f"destroyed {likelihood(outlook.destroyed)}"
    if damage.kind(model.profile).takes_markers:
        words += f", {float(outlook.markers):.1f} markers"
    return words


def _bars(model: Model, outlook: Outlook) -> list[tuple[str, float]]:
    """The conditions that the model may end in, gathered into a few bars."""
    counts = [each.markers for each in outlook.ways if not each.destroyed] or [0]
    likely = [each.markers for each, ways in outlook.ways.items() if ways * 200 >= outlook.total]
    low, high = min(likely or counts), max(likely or counts)
    fewest, most = min(counts), max(counts)
    step = (high - low) // (MOST_BARS - 2) + 1
    shields = abilities.shields(model.profile)
    bars: dict[tuple[int, int, str], int] = defaultdict(int)
    for condition, ways in outlook.ways.items():
        if condition.destroyed:
            bars[2, 0, "destroyed"] += ways
        elif damage.kind(model.profile).takes_markers:
            first = low + (min(max(condition.markers, low), high) - low) // step * step
            last = first + step - 1
            label = f"{first}" if step == 1 else f"{first}-{last}"
            label = f"{first}+" if last >= high and most > last else label
            label = f"to {last}" if first == low and fewest < low else label
            label += " marker" if label == "1" else " markers"
            if condition.collapsed:
                label += ", collapsed"
            bars[condition.collapsed, first, label] += ways
        else:
            label = (
                "before hits are located"
                if damage.kind(model.profile).has_template
                else condition.status
            )
            if shields:
                label += f", {condition.shields_down} shields down"
            bars[condition.status != "standing", condition.shields_down, label] += ways
    return [(label, ways / outlook.total) for (_, _, label), ways in sorted(bars.items())]


def _with_its_damage(game: Game, model: Model, outlook: Outlook) -> Working[Outlook]:
    """A titan may yet be lost to the fires, reactor or legs that it has."""
    if model.template is None or damage.kind(model.profile).takes_markers:
        return outlook
    from core.odds.aimed import doom

    chance = yield from doom(game, model)
    return outlook._replace(destroyed=1 - (1 - outlook.destroyed) * (1 - chance))


def _standing(game: Game, model: Model) -> Working[Forecast]:
    outlook = yield from _with_its_damage(game, model, exact.as_it_stands(model, game.options))
    if model.inside and not (shelter := game.structures[model.inside]).numbers.is_open:
        chance = structure_odds.prospect(game, shelter, ()).by_the_turns_end
        outlook = outlook._replace(destroyed=1 - (1 - outlook.destroyed) * (1 - chance))
    lives = 1 - outlook.destroyed
    return Forecast(
        f"{model.label}, as it stands",
        [f"lives through End Phase {likelihood(lives)}"],
        [("lives", float(lives)), ("destroyed", float(outlook.destroyed))],
        _data(model, outlook),
    )


def _volley(game: Game, command: Shoot, volley: Volley, milestones: bool) -> Working[Forecast]:
    fire, model = volley.fire, volley.targets[0].model
    if fire.unrolled:
        result = yield from rolled.volley_odds(game, command, fire)
    else:
        result = yield from exact.volley_odds(volley, game.options)
    if buried := structure_odds.burials(game, aiming.beneath(game, command, fire, [command])):
        result = structure_odds.with_burials(
            result, [each.model for each in volley.targets], buried
        )
        milestones = False
    summary = [_fate(model, result.first)]
    if buried:
        expected = f"{float(result.casualties):.1f} casualties expected, with those who are buried"
        summary = [f"{expected}; the first: {summary[0]}"]
    elif len(volley.targets) > 1:
        expected = f"{float(result.casualties):.1f} casualties of {len(volley.targets)} expected"
        summary = [f"{expected}; the first: {summary[0]}"]
    outlook = yield from _with_its_damage(game, model, result.first)
    is_unweighed = damage.kind(model.profile).has_template and not result.first.killed
    if model.template:
        summary[0] += "; 'aim' counts its squares"
    if is_unweighed and outlook.destroyed:
        summary.append(f"as it is, gone after End Phase {likelihood(outlook.destroyed)}")
    if fire.unrolled:
        summary[0] += f"; over every roll of {', '.join(each.text for each in fire.unrolled)}"
    yield
    bars = _bars(model, result.first)
    data = _data(model, outlook) | {
        "expected_casualties": float(result.casualties),
        "outcomes": [{"outcome": label, "chance": chance} for label, chance in bars],
        "rolls": [each.text for each in fire.unrolled],
        "assumes": None,
    }
    if milestones and not is_unweighed:
        needed = yield from exact.shots_needed(volley, game.options)
        data["shots_needed"] = {str(goal): shots for goal, shots in needed.items()}
        steps = (
            f"{goal}% {'out of reach' if shots is None else f'with {shots}'}"
            for goal, shots in needed.items()
        )
        what = {"failed": "failed saves"}.get(volley.fire.start, volley.fire.start)
        others = tuple(each for each in fire.unrolled if each.what != "shots")
        data["shots_needed_assumes"] = assumed = fire._replace(unrolled=others).assumed or None
        given = f" (assuming {assumed})" if assumed else ""
        summary.append(f"{what} to finish it{given}: {', '.join(steps)}")
    return Forecast(_title(model, fire), summary, bars, data)


def _structure(game: Game, command: Shoot) -> Forecast:
    structure, assumed = structures.find(game, command.model), ""
    if command == Shoot(command.model, text=command.text):
        found, title = structure_odds.prospect(game, structure, ()), "as it stands"
    else:
        revealing.check_known(game, bombardment.orders_needed(game, command))
        found, (fire,) = structure_odds.of_fire(game, command)
        title = plural(fire.number, "failed save" if fire.start == "failed" else "hit")
        assumed = fire.assumed
    inside, falls = len(structures.occupants(game, structure)), found.by_the_turns_end
    summary = (
        f"falls at once {likelihood(found.at_once)}, by the end of the turn {likelihood(falls)}"
    )
    summary += f"; {inside} inside" if inside else ""
    summary += f"; assuming {assumed}" if assumed else ""
    bars = [(f"{n} damage" if n else "intact", float(p)) for n, p in sorted(found.standing.items())]
    bars.append(("destroyed", float(found.at_once)))
    data = {
        "structure": structure.id,
        "name": structure.name,
        "destroyed": float(falls),
        "destroyed_exact": str(falls),
        "destroyed_at_once": float(found.at_once),
        "inside": inside,
        "outcomes": [{"outcome": label, "chance": chance} for label, chance in bars],
        "assumes": assumed or None,
        "not_applied": [],
    }
    return Forecast(f"{structure.label}, {title}", [summary], bars, data)


def _title(model: Model, fire: Fire) -> str:
    return f"{model.label}, {fire.start} {fire.dice_for('shots') or fire.number}"


def _aimed(game: Game, volley: Volley, aim: str) -> Working[Forecast]:
    from core.odds import aimed

    model, asked = volley.targets[0].model, aim_choice.question_of(game, volley)
    found = yield from aimed.weigh(asked, model, aim)
    here = found.squares[found.place]
    fraction = None if here.samples else (yield from aimed.exactly(asked, found.place))
    is_short = fraction is not None and fraction.denominator.bit_length() < _LONGEST_FRACTION

    def told(place: Place) -> str:
        square = grids.square_at(asked.aim.grid, place)
        return f"{grids.place_text(place)} {square.part if square else ''}"

    summary = [f"at {told(found.place)}: {aimed_fate(here)}"]
    if found.best != found.place:
        summary.append(f"best is {told(found.best)}: {aimed_fate(found.squares[found.best])}")
    if volley.fire.unrolled:
        summary[0] += f"; assuming {volley.fire.assumed}"
    ranked = sorted(found.squares, key=lambda place: (-found.squares[place].destroyed, place))
    outcomes = {
        "destroyed at once": here.killed,
        "destroyed in the End Phase": max(0.0, here.destroyed - here.killed),
        "lives": 1 - here.destroyed,
    }
    data = {
        "model": model.id,
        "name": model.profile.name,
        "destroyed": here.destroyed if fraction is None else float(fraction),
        "destroyed_exact": str(fraction) if is_short else None,
        "destroyed_at_once": here.killed,
        "collapsed": here.collapsed,
        "expected_markers": here.markers,
        "expected_casualties": here.destroyed,
        "outcomes": [{"outcome": label, "chance": chance} for label, chance in outcomes.items()],
        "aim": grids.place_text(found.place),
        "best": grids.place_text(found.best),
        "rolls": [each.text for each in volley.fire.unrolled],
        "assumes": volley.fire.assumed or None,
        "sampled": bool(here.samples),
        "squares": [
            {"aim": grids.place_text(place), "destroyed": it.destroyed, "samples": it.samples}
            for place, it in sorted(found.squares.items())
        ],
    }
    bars = [
        (
            f"{told(place)}{' (sampled)' if found.squares[place].samples else ''}",
            found.squares[place].destroyed,
        )
        for place in ranked[:MOST_BARS]
    ]
    title = f"{_title(model, volley.fire)}, {asked.aim.facing}"
    return Forecast(title, summary, bars, data)


def aimed_fate(prospect: Prospect) -> str:
    words = f"gone after End Phase {likelihood(prospect.destroyed)}"
    if prospect.samples:
        words = f"gone after End Phase {likelihood(prospect.destroyed, 'about ')}"
        words += f" ({prospect.samples} samples)"
    if prospect.markers:
        return (
            f"{words}, collapsed {likelihood(prospect.collapsed)}, {prospect.markers:.1f} markers"
        )
    return f"{words}, at once {likelihood(prospect.killed)}"


def _fight(game: Game, fighters: tuple[Fighter, Fighter]) -> Working[Forecast]:
    result = yield from exact.fight_odds(*fighters, game.options)
    pairs = [
        (fighter.model, outlook) for fighter, outlook in zip(fighters, result.outlooks, strict=True)
    ]
    chances = {"win": result.win, "tie": result.tie, "lose": result.lose}
    (first, fate), (second, its_fate) = pairs
    summary = [
        ", ".join(f"{name} {likelihood(chance)}" for name, chance in chances.items() if chance)
        + f"; {second.id} {_fate(second, its_fate)}",
        f"{first.id} {_fate(first, fate)}",
    ]
    data = _data(first, fate) | {name: float(chance) for name, chance in chances.items()}
    return Forecast(
        f"{first.label} against {second.label}",
        summary,
        [(name, float(chance)) for name, chance in chances.items()],
        data | {"opponent": _data(second, its_fate)},
    )


def chart(result: Forecast, width: int, block: str = "#") -> list[str]:
    labels = max(len(label) for label, _ in result.bars)
    room = max(4, min(40, width - labels - 8))
    tallest = max(chance for _, chance in result.bars) or 1
    return [
        f"{label:<{labels}} {percent(chance) if chance < 1 else 'sure':>4} "
        + block * round(chance / tallest * room)
        for label, chance in result.bars
    ]
