"""A model's damage as one integer, holding only what bears on its destruction.

Conditions that differ in nothing else become one state, and an outcome is a number to add to it.
"""

from dataclasses import dataclass

from core.army.damage_tables import FIRE, Effect, Row, Table
from core.army.template import Part, Template
from core.rules.titans import grids, parts
from core.rules.wounds import Condition

FIRES = 0xFFFF
# These are the fields of one part. A flag is shifted by FOR_GOOD if no repair can lift it.
HITS = 0x7F
DESTROYED = 0x80
REPAIR_SHIFT = 8
REPAIR = 7 << REPAIR_SHIFT
SNAP, MUST_REPAIR, BLOCKS, HARD = (1 << bit for bit in range(11, 15))
FOR_GOOD = 4
FLAGS = {
    "may snap": SNAP,
    "must repair": MUST_REPAIR,
    "blocks repairs": BLOCKS,
    "hard repairs": HARD,
}
REPAIRABLE = REPAIR | SNAP | MUST_REPAIR | BLOCKS | HARD
_WIDTH = 19
WHOLE_PART = (1 << _WIDTH) - 1

_DEADLY = ("wrecked", "explodes", "roll", "destroy", "wounds", "fires", "fires out", *FLAGS)


def either_way(flag: int) -> int:
    return flag | flag << FOR_GOOD


def bearing(row: Row) -> list[Effect]:
    """The row's effects that can help to destroy the model."""
    return [effect for effect in row.effects if effect.kind in _DEADLY]


def is_fatal(row: Row) -> bool:
    return row.has("wrecked") or row.has("explodes")


@dataclass(slots=True, eq=False)
class Slot:
    """A part, or the fire table, and its place in a state."""

    name: str
    part: Part | None
    table: Table | None
    shift: int
    most_hits: int = 0  # More hits than this change no roll.
    is_flagged: bool = False  # Its results can matter in the End Phase.
    reads: int = 0  # A roll for it depends on these bits alone.
    adds_fires: bool = False

    def of(self, state: int) -> int:
        return state >> self.shift & WHOLE_PART

    def put(self, state: int, fields: int) -> int:
        return state + (fields - self.of(state) << self.shift)


def once_destroyed(fields: int) -> int:
    """A destroyed part is never rolled for again, but what it did to the others stays."""
    lasting = fields & either_way(BLOCKS | HARD)
    return DESTROYED | (lasting | lasting << FOR_GOOD) & (BLOCKS | HARD) << FOR_GOOD


class Layout:
    def __init__(self, template: Template) -> None:
        self.template = template
        self.slots: dict[str, Slot] = {}
        shift = FIRES.bit_length()
        for part in (None, *template.parts):
            name = part.name if part else FIRE
            self.slots[name] = Slot(name, part, template.table(part.table if part else FIRE), shift)
            shift += _WIDTH
        self.marker = 1 << shift
        for slot in self.slots.values():
            self._study(slot)
        self.flagged = [slot for slot in self.slots.values() if slot.is_flagged]
        self.in_end_phase = self._read_in_end_phase()

    def _effects(self, slot: Slot) -> list[Effect]:
        rows = slot.table.rows if slot.table else ()
        return [effect for row in rows if not is_fatal(row) for effect in bearing(row)]

    def group(self, slot: Slot) -> list[Slot]:
        names = grids.group_of(self.template, slot.part) if slot.part else ()
        return [self.slots[name] for name in names]

    def target(self, effect: Effect, slot: Slot) -> Slot | None:
        return self.slots.get(grids.target_of(effect, slot.part))

    def _study(self, slot: Slot) -> None:
        effects = self._effects(slot)
        slot.is_flagged = any(effect.kind in FLAGS for effect in effects)
        if slot.table:
            has_excess = any(effect.excess for effect in effects)
            slot.most_hits = HITS if has_excess else min(HITS, slot.table.rows[-1].low - 1)
        reached = [slot]
        for each in reached:
            slot.reads |= WHOLE_PART << each.shift
            if each.part is None:
                slot.reads |= FIRES
            for effect in self._effects(each):
                target = self.target(effect, each)
                slot.adds_fires |= effect.kind == "fires"
                if effect.kind == "fires out":
                    slot.reads |= FIRES
                elif effect.kind in ("roll", "destroy") and target and target not in reached:
                    reached.append(target)
                for other in self.group(each) if effect.lost else ():
                    slot.reads |= DESTROYED << other.shift

    def _read_in_end_phase(self) -> int:
        fire = self.slots[FIRE]
        bits = -self.marker | (fire.reads if fire.table else 0)
        for slot in self.flagged:
            bits |= (WHOLE_PART & ~(HITS | DESTROYED)) << slot.shift
            if slot.table and not is_fatal(slot.table.rows[-1]):
                bits |= slot.reads | FIRES
        return bits

    def state_of(self, condition: Condition) -> int:
        """Its markers are counted from those that the model has now."""
        state = min(FIRES, condition.fires)
        for name, slot in self.slots.items():
            fields = min(slot.most_hits, parts.hits_on(condition, name))
            for result in parts.results_on(condition, name):
                fields = with_repair(slot, fields, result.repair)
                for effect in result.effects:
                    fields |= flag_of(effect, result.repair)
            if parts.state_of(condition, name) == "destroyed":
                fields = once_destroyed(fields)
            state = slot.put(state, fields)
        return state


def with_repair(slot: Slot, fields: int, repair: int | None) -> int:
    if not (slot.is_flagged and repair):
        return fields
    return fields & ~REPAIR | max(fields & REPAIR, repair << REPAIR_SHIFT)


def flag_of(effect: Effect, repair: int | None) -> int:
    flag = FLAGS.get(effect.kind, 0)
    return flag if repair else flag << FOR_GOOD
