"""Dice that move something on the table, or only go in the log, so that no real die is needed."""

import re

from core.army.abilities import has
from core.army.rolls import MISFIRE
from core.controller.commands import Arrive, Call, RollDice
from core.controller.limits import MOST_SHOTS
from core.controller.resolution import Resolution
from core.controller.shooting import weapon_rolls
from core.errors import Refused
from core.factions.vocabulary.rule import Rule
from core.game import firing, lookup
from core.game.events import MOST_FACES, CardUsed
from core.game.state import Model, Side
from core.rules import scatter
from core.rules.modifiers import Need
from core.rules.scatter import Scatter
from core.rules.shot import Test
from core.rules.special import abilities, gunnery, rows
from core.rules.wounds import Die
from core.text import quoted

_CALL = Test("call", "calls", "call", "passed")
_CRASH = Test("crash", "for the table", "roll for the crash", "passed")
_SURFACING = Test("surface", "surfacing", "surface", "passed")


def _direction(resolution: Resolution, side: Side, what: str) -> int:
    """The hour that the scatter die points to, or 0 for a Hit."""
    (face,) = resolution.roll(side, "scatter", Die("scatter", 6, "scatter", scatter.ABOUT), 1)
    if face >= scatter.HIT:
        resolution.add(f"a Hit: {what} stays where it is")
        return 0
    return resolution.roll(side, "scatter", Die("hour", scatter.HOURS, "hour"), 1)[0]


def roll_scatter(resolution: Resolution, side: Side, how: Scatter, what: str) -> None:
    if hour := _direction(resolution, side, what):
        distance = (
            sum(resolution.roll(side, "scatter", Die("distance", 6, "distance"), how.dice))
            * how.times
        )
        resolution.add(f"move {what} {distance} cm towards {hour} o'clock")


def roll(resolution: Resolution, command: RollDice) -> None:
    game, text = resolution.game, command.what.casefold()
    side = game.side_of(resolution.player.name) or game.sides[0]
    if len(text) > 1 and "scatter".startswith(text):
        resolution.begin(None, "Roll")
        roll_scatter(resolution, side, scatter.USUAL, "it")
        return
    found = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,3})?", text)
    number, sides = (int(found[1] or 1), int(found[2])) if found else (0, 0)
    if not (found and 1 <= number <= MOST_SHOTS and 2 <= sides <= MOST_FACES):
        raise Refused(f"{quoted(command.what)} is no roll: give one such as 2d6, d3+3 or scatter")
    resolution.begin(None, "Roll")
    faces = resolution.roll(side, "for the table", Die("free-roll", sides, text.upper()), number)
    resolution.add(f"total {sum(faces) + int(found[3] or 0)}")


def call(resolution: Resolution, command: Call) -> None:
    """The template's place has to be known before anybody can say who is beneath it."""
    game = resolution.game
    unit = lookup.find_unit(game, command.unit)
    card = unit.card
    if card.details.pays == "used":
        if card.used:
            raise Refused(f"{card.label} has been used already")
        resolution.begin(card.who)
        if not resolution.test(card.side, _CALL, [Need(scatter.CALL_GETS_THROUGH)])[0]:
            resolution.add("the barrage does not come, and costs nothing")
            return
        resolution.emit(CardUsed(card.id, True))
        resolution.settle_later(card)
        row = gunnery.row_of(card.details)
        if dice := row.call_scatter if row else scatter.OBSERVED.dice:
            roll_scatter(resolution, card.side, Scatter(dice), "the template")
        return
    able = filter(firing.is_able, unit.models)
    guns = [model for model in able if any(each.barrage for each in model.profile.weapons)]
    if not guns:
        raise Refused(f"{unit.label} has no barrage weapon, and only those fire indirectly")
    resolution.begin(unit.who, "{} fires indirectly")
    how = scatter.OBSERVED if command.observer else scatter.USUAL
    if game.ability(guns[0]).is_guided:
        resolution.add("it is guided, and does not scatter")
    else:
        roll_scatter(resolution, card.side, how, "the template")
    if not firing.may_fire_indirectly(game, guns[0]):
        resolution.aside(
            "By the book", "only artillery on First Fire may fire indirectly [Core 26]"
        )


def way_in(resolution: Resolution, command: Arrive, models: list[Model]) -> bool:
    """Rolls for a unit's way on to the table. False if it does not get there."""
    on_foot = [model for model in models if model.in_reserve and not model.aboard]
    way = next(filter(None, (abilities.of(each.profile).arrives_by for each in on_foot)), "")
    is_rolled = command.dice is not None or resolution.game.settings.dice == "program"
    if not (way and is_rolled):
        return True
    side = on_foot[0].side
    resolution.begin(lookup.who(on_foot))
    own = [] if on_foot[0].card.details.ally else _rows_of(side)
    if way == "tunnel":
        if not resolution.test(side, _SURFACING, [Need(scatter.SURFACES)])[0]:
            resolution.add("it meets an obstruction, and may try again next turn")
            return False
        is_true = command.launcher or any(row.tunnels_true for row in own)
        how = scatter.LAUNCHED if is_true else scatter.TUNNELLED
        roll_scatter(resolution, side, how, "the point")
        resolution.add("place its models within 6 cm of the point, unless that is impassable")
    elif way == "orbit":
        roll_scatter(resolution, side, scatter.USUAL, "the point")
        resolution.add("it lands there in the End Phase, and nobody leaves it in this turn")
    elif way == "rough landing":
        for model in on_foot:
            _land_roughly(resolution, model)
    elif way == "teleport":
        roll_scatter(resolution, side, scatter.USUAL, "the point")
        resolution.add("put the first model on the point, and the rest within 6 cm of it")
    else:
        roll_scatter(resolution, side, scatter.USUAL, "the point")
        roll_scatter(resolution, side, scatter.USUAL, "the point")
        resolution.add("place its models within 20 cm of the point, and then")
        for model in on_foot:
            resolution.begin(model.who)
            roll_scatter(resolution, side, scatter.USUAL, "it")
    for row in own:
        ability, words = row.on_arrival
        if ability and any(has(each.profile, ability) for each in on_foot):
            resolution.aside(row.name, words)
    return True


def _rows_of(side: Side) -> list[Rule]:
    """Those of its force, and of its models on the table."""
    models = (model for card in side.cards for model in card.models)
    present = {each.profile for each in models if each.condition.stands and not each.in_reserve}
    rules = (*side.rules, *(rule for profile in present for rule in profile.rules))
    return list(filter(None, map(rows.named, sorted({rule.name for rule in rules}))))


def _land_roughly(resolution: Resolution, model: Model) -> None:
    """An Ork Landa has the artillery die for its distance [Orks 14]."""
    side = model.side
    resolution.begin(model.who)
    (far,) = weapon_rolls.artillery_dice(resolution, side, "range", 1)
    if far != MISFIRE:
        if hour := _direction(resolution, side, "it"):
            resolution.add(f"move it {2 * far} cm towards {hour} o'clock")
    elif resolution.test(side, _CRASH, [Need(scatter.SURVIVES_A_CRASH)])[0]:
        resolution.add("it crashes on its point, and those aboard may leave")
    else:
        resolution.add("it crashes on its point: 'destroy' it, and all aboard")
