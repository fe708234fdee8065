"""Questions about the odds, and their answers as words, bars and JSON."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.odds import exact
from core.odds.exact import Outlook, Working
from core.play.assault import plan_fight
from core.play.attack import plan_volley
from core.play.commands import Fight, Shoot
from core.play.grammar import parse_as
from core.play.tokens import tokens
from core.rules import damage
from core.text import clean

MOST_BARS = 12


class Forecast(NamedTuple):
    title: str
    summary: list[str]
    bars: list[tuple[str, float]]
    data: dict[str, Any]


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% unless it is certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + Fraction(1, 2))}%"


def read_question(text: str) -> Shoot | Fight:
    """'MODEL', then the words of `shoot` if any; or 'fight MODEL MODEL'."""
    words = tokens(clean(text))
    if not words:
        raise Refused("name a model, as in 'a1' or 'a1 shots 6 hit 4 tsm -2' or 'fight a1 b2'")
    verb = words[0].text.casefold() if len(words) > 1 and not words[0].quoted else ""
    command: Shoot | Fight
    if verb == "fight":
        command = parse_as(Fight, text)
    else:
        command = parse_as(Shoot, text if verb == "shoot" else f"shoot {text}")
    if command.dice is not None or (isinstance(command, Fight) and command.totals):
        raise Refused("odds take no dice")
    return command


def forecast(game: Game, command: Shoot | Fight, milestones: bool = False) -> Working[Forecast]:
    if isinstance(command, Fight):
        return (yield from _fight(game, command))
    if command == Shoot(command.model, text=command.text):
        unit = lookup.find_unit(game, command.model)
        if not unit.models:
            raise Refused(f"{unit.card.label} has no models")
        return _standing(game, lookup.struck(unit.models) or unit.models[0])
    return (yield from _volley(game, command, milestones))


def _data(model: Model, outlook: Outlook) -> dict[str, Any]:
    exact = outlook.destroyed
    return {
        "model": model.id,
        "name": model.profile.name,
        "destroyed": float(exact),
        "destroyed_exact": str(exact) if exact.denominator.bit_length() < 2000 else None,
        "destroyed_at_once": float(outlook.killed),
        "collapsed": float(outlook.collapsed),
        "expected_markers": float(outlook.markers),
    }


def _fate(model: Model, outlook: Outlook) -> str:
    if damage.kind(model.profile).has_template and not outlook.destroyed:
        return "damage goes by its template"
    if model.profile.regeneration:
        gone = f"gone after End Phase {percent(outlook.destroyed)}"
        words = f"collapsed {percent(outlook.collapsed)}, {gone}"
    else:
        words = f"destroyed {percent(outlook.destroyed)}"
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
    shields = model.profile.void_shields + model.profile.power_fields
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
            label = condition.status
            if shields:
                label += f", {condition.shields_down} shields down"
            bars[condition.status != "standing", condition.shields_down, label] += ways
    return [(label, ways / outlook.total) for (_, _, label), ways in sorted(bars.items())]


def _standing(game: Game, model: Model) -> Forecast:
    outlook = exact.as_it_stands(model, game.options)
    lives = 1 - outlook.destroyed
    return Forecast(
        f"{model.label}, as it stands",
        [f"lives through End Phase {percent(lives)}"],
        [("lives", float(lives)), ("destroyed", float(outlook.destroyed))],
        _data(model, outlook),
    )


def _volley(game: Game, command: Shoot, milestones: bool) -> Working[Forecast]:
    volley = plan_volley(game, command)
    model = volley.targets[0].model
    result = yield from exact.volley_odds(volley, game.options)
    summary = [_fate(model, result.first)]
    if len(volley.targets) > 1:
        expected = f"{float(result.casualties):.1f} casualties of {len(volley.targets)} expected"
        summary = [f"{expected}; the first: {summary[0]}"]
    yield
    bars = _bars(model, result.first)
    data = _data(model, result.first) | {
        "expected_casualties": float(result.casualties),
        "outcomes": [{"outcome": label, "chance": chance} for label, chance in bars],
    }
    if milestones:
        needed = yield from exact.shots_needed(volley, game.options)
        data["shots_needed"] = {str(goal): shots for goal, shots in needed.items()}
        steps = (
            f"{goal}% {'out of reach' if shots is None else f'with {shots}'}"
            for goal, shots in needed.items()
        )
        what = {"failed": "failed saves"}.get(volley.fire.start, volley.fire.start)
        summary.append(f"{what} to finish it: {', '.join(steps)}")
    return Forecast(f"{model.label}, {volley.fire.start} {volley.fire.number}", summary, bars, data)


def _fight(game: Game, command: Fight) -> Working[Forecast]:
    fighters = plan_fight(game, command)
    result = yield from exact.fight_odds(*fighters, game.options)
    pairs = [
        (fighter.model, outlook) for fighter, outlook in zip(fighters, result.outlooks, strict=True)
    ]
    chances = {"win": result.win, "tie": result.tie, "lose": result.lose}
    (first, fate), (second, its_fate) = pairs
    summary = [
        ", ".join(f"{name} {percent(chance)}" for name, chance in chances.items())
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
    tallest = max(chance for _, chance in result.bars)
    return [
        f"{label:<{labels}} {percent(chance):>4} {block * round(chance / tallest * room)}"
        for label, chance in result.bars
    ]
