"""The state of a template's parts, and the End Phase rolls that their damage calls for."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.army.damage_tables import FIRE, STATES, State
from core.army.model import Weapon
from core.army.template import Grid, Place, Template
from core.factions.vocabulary.effects import Modifier
from core.rules.modifiers import Need
from core.rules.orders import ORDERS, Order
from core.rules.titans import grids
from core.rules.titans.mounting import carriers
from core.rules.wounds import Condition, PartHits, Result

HARD_REPAIR = 6
STRAIN: dict[Order, int] = {"advance": 1, "charge": 2}


class RepairRoll(NamedTuple):
    part: str
    need: Need
    results: tuple[Result, ...]  # Success removes all of these.

    @property
    def is_last_chance(self) -> bool:
        return any(result.has("must repair") for result in self.results)


def hits_on(condition: Condition, part: str) -> int:
    return next((each.hits for each in condition.hits if each.part == part), 0)


def with_hits(condition: Condition, part: str, hits: int) -> Condition:
    new = PartHits(part, hits)
    counts = tuple(new if each.part == part else each for each in condition.hits)
    return replace(condition, hits=counts if new in counts else (*counts, new))


def results_on(condition: Condition, part: str) -> list[Result]:
    return [result for result in condition.results if result.part == part]


def without(condition: Condition, gone: Sequence[Result]) -> Condition:
    left = list(condition.results)
    for result in filter(left.__contains__, gone):
        left.remove(result)
    return replace(condition, results=tuple(left))


def state_of(condition: Condition, part: str) -> State:
    states: list[State] = [result.state for result in results_on(condition, part)]
    return max(states, key=STATES.index, default="intact")


def destroyed(condition: Condition) -> set[str]:
    return {result.part for result in condition.results if result.state == "destroyed"}


def open_places(grid: Grid, condition: Condition) -> list[Place]:
    """The squares that can be aimed at, in reading order."""
    gone = destroyed(condition)
    return [place for place, square in grids.squares(grid) if square.part not in gone]


def _left(condition: Condition) -> list[str]:
    """A destroyed part has nothing to repair or to snap."""
    gone = destroyed(condition)
    return [each.part for each in condition.hits if each.part not in gone]


def repair_rolls(template: Template, condition: Condition) -> list[RepairRoll]:
    """A part has one roll for all its damage, but a bio-titan has one for each critical hit."""
    rolls = []
    for part in _left(condition):
        results = [result for result in results_on(condition, part) if result.repair]
        groups = [(result,) for result in results] if template.saves else [tuple(results)]
        for group in filter(None, groups):
            need = Need(max(result.repair or 0 for result in group))
            if condition.suffers("hard repairs"):
                need = Need(HARD_REPAIR, because="its damage makes repairs hard")
            roll = RepairRoll(part, need, group)
            has_the_power = any(result.has("blocks repairs") for result in group)
            if has_the_power or roll.is_last_chance or not condition.suffers("blocks repairs"):
                rolls.append(roll)
    return rolls


def weakened(condition: Condition) -> list[str]:
    return [
        part
        for part in _left(condition)
        if any(result.has("may snap") for result in results_on(condition, part))
    ]


def to_hold(order: Order) -> Need:
    """What a weakened leg needs. It snaps if the die, less the strain, is 0 or less."""
    if strain := STRAIN.get(order):
        return Need(1 + strain, 1, (Modifier(ORDERS[order], "save", -strain),))
    return Need(1, because="no order entered: 2+ on Advance, 3+ on Charge")


def strains_its_legs(order: Order) -> bool:
    """With no order entered the players may still have given one, so they are asked."""
    return order in STRAIN or order == "none"


def bleeding(condition: Condition, turn: int) -> list[Result]:
    return [result for result in condition.results if result.has("bleeds") and result.turn < turn]


def lapsing(condition: Condition, turn: int) -> list[Result]:
    """The results that end with this turn."""
    return [each for each in condition.results if each.turns and each.turn + each.turns <= turn + 1]


def mounts(template: Template, weapons: Sequence[Weapon]) -> tuple[tuple[str, ...], ...]:
    """For each weapon, the parts that carry it."""
    return carriers(template, [weapon.name for weapon in weapons], [w.mount for w in weapons])


def _cause(result: Result) -> str:
    return "fire" if result.part == FIRE else f"the {result.part}'s damage"


def out_of_action(condition: Condition) -> dict[str, str]:
    """The parts whose weapons cannot fire, each with the reason."""
    out = {
        effect.part: f"{_cause(result)} has put it out of action"
        for result in condition.results
        for effect in result.effects
        if effect.kind == "weapon out"
    }
    return out | {part: f"its {part} is destroyed" for part in destroyed(condition)}


def why_silent(template: Template, condition: Condition, weapons: Sequence[Weapon]) -> list[str]:
    """For each weapon, why damage keeps it from firing. It is empty for one that can."""
    if not condition.results:
        return [""] * len(weapons)
    for result in condition.results:
        if result.has("cannot fire"):
            return [f"{_cause(result)} stops all its weapons"] * len(weapons)
    out = out_of_action(condition)
    return [
        out[names[0]] if names and all(name in out for name in names) else ""
        for names in mounts(template, weapons)
    ]


def dice_left(
    template: Template, condition: Condition, weapons: Sequence[Weapon], place: int, dice: int
) -> int:
    """A weapon on several parts loses the share of each that is out, rounded down."""
    names, out = mounts(template, weapons)[place - 1], out_of_action(condition)
    lost = dice // len(names) * sum(name in out for name in names) if names else 0
    for result in condition.results:
        if result.part in names and result.part not in out:
            lost += sum(each.count for each in result.effects if each.kind == "fewer dice")
    return max(0, dice - lost)
