"""Rolls on a template's damage tables, with all that their results lead to."""

from typing import Protocol

from msgspec.structs import replace

from core.army.blast import Blast
from core.army.damage_tables import FIRE, LASTING, Effect, Half, Row
from core.army.model import Profile
from core.army.template import Part, Square, Template
from core.rules import damage
from core.rules.special import abilities
from core.rules.titans import grids, parts
from core.rules.wounds import Attack, Condition, Die, Result
from core.text import plural

HIGHEST_FACE = 6


class Roller(Protocol):
    def roll(self, die: Die, number: int) -> tuple[int, ...]: ...

    def tell(self, words: str) -> None: ...


class Damaging:
    """One model's condition, as table after table changes it."""

    def __init__(
        self, template: Template, profile: Profile, condition: Condition, turn: int, roller: Roller
    ) -> None:
        self.condition = condition
        self.exploded = False
        self.for_the_players: list[str] = []
        self.blasts: list[tuple[str, Blast]] = []  # Each has the words of its result.
        self.attack = Attack()
        self.half: Half | None = None  # The shot struck this half of the model.
        self._template, self._profile, self._turn, self._roller = template, profile, turn, roller

    def roll_for(
        self,
        square: Square,
        bonus: int = 0,
        source: str = "Penetrating",
        said: int | None = None,
        is_the_worst: bool = False,
    ) -> None:
        """A hit on the square's part. `said` is the roll's total, if the players give that."""
        part, table = self._template.part(square.part), self._template.table_of(square.part)
        if part.name in parts.destroyed(self.condition):
            self._roller.tell(f"the {part.name} is already destroyed")
            return
        earlier = parts.hits_on(self.condition, part.name)
        self.condition = parts.with_hits(self.condition, part.name, earlier + 1)
        if table is None:
            self._roller.tell(f"hit {earlier + 1} on the {part.name}")
            self.for_the_players.append(grids.left_to_players(part, None))
            return
        if is_the_worst:
            self._roller.tell(f"the worst result for the {part.name}")
            self._suffer(table.rows[-1], part, square, 0)
            return
        total = self._total(part.name, {"earlier hits": earlier, source: bonus}, said)
        self._suffer(table.row_for(total), part, square, total)

    def roll_for_fires(self, said: int | None = None) -> None:
        table = self._template.fire_table
        if table and self.condition.fires:
            total = self._total(FIRE, {"more fires": self.condition.fires - 1}, said)
            standing = parts.results_on(self.condition, FIRE)
            self.condition = parts.without(self.condition, standing)
            self._suffer(table.row_for(total), None, Square(FIRE, 0), total)

    def suffer_last_row(self, name: str) -> None:
        """What comes of a crippled reactor that is not repaired, or of a leg that snaps."""
        if table := self._template.table_of(name):
            self._suffer(table.rows[-1], self._template.part(name), Square(name, 0), 0)

    def take_wounds(self, effect: Effect) -> None:
        count = self._amount(effect, "wounds")
        if not damage.kind(self._profile).takes_markers:
            self.for_the_players.append(f"It takes {plural(count, 'wound')}, but has no Wounds.")
            return
        harm = damage.Markers(self._profile, self.attack, ()).add(self.condition, count)
        self.condition = harm.condition
        self._roller.tell(harm.why)

    def _total(self, name: str, bonuses: dict[str, int], said: int | None) -> int:
        if said is not None:
            self._roller.tell(f"{name} table {said} (said)")
            return said
        bonus = sum(bonuses.values())
        why = ", ".join(f"{source} +{each}" for source, each in bonuses.items() if each)
        die = Die(
            f"table {name}", 6, f"{name} table D6 +{bonus}" if bonus else f"{name} table D6", why
        )
        return self._roller.roll(die, 1)[0] + bonus

    def _amount(self, effect: Effect, what: str) -> int:
        if not effect.sides:
            return effect.count
        name = f"{effect.count if effect.count > 1 else ''}D{effect.sides} {what}"
        return sum(self._roller.roll(Die(f"amount {what}", effect.sides, name), effect.count))

    def _suffer(self, row: Row, part: Part | None, square: Square, total: int) -> None:
        players = grids.left_to_players(part, row)
        repair = self._template.repair_number(row, square)
        text = row.text or f"{square.part} {row.state if row.state != 'intact' else 'hit'}"
        result = Result(square.part, text, row.state, (), repair, self._turn, row.turns, players)
        self._roller.tell(f"{total}: {text}" if total else text)
        self.for_the_players.append(players)
        if row.state != "intact" or row.turns:
            self._record(None, result)
        face = 0
        for effect in row.effects:
            if self.condition.destroyed and not effect.blast:
                continue
            if effect.faces and not face:
                (face,) = self._roller.roll(Die("further-die", 6, "a further D6 for that"), 1)
            if not self._holds(effect, part, face):
                continue
            if effect.blast:
                self.blasts.append((text, effect.blast))
            elif effect.kind in LASTING:
                about = grids.target_of(effect, part) if effect.kind == "weapon out" else ""
                lasting = Effect(effect.kind, about, effect.count, effect.sides)
                result = self._record(result, replace(result, effects=(*result.effects, lasting)))
            elif effect.kind in ("wrecked", "explodes"):
                self._record(result, replace(result, fatal=True))
                self.condition = replace(self.condition, status="destroyed")
                self.exploded = effect.kind == "explodes"
                self._roller.tell(f"the {self._profile.name} is destroyed")
            else:
                self._do_once(effect, part, square, total)

    def _record(self, old: Result | None, new: Result) -> Result:
        results = [each for each in self.condition.results if each is not old]
        self.condition = replace(self.condition, results=(*results, new))
        return new

    def _holds(self, effect: Effect, part: Part | None, face: int) -> bool:
        if effect.faces:
            return effect.faces[0] <= face <= effect.faces[1]
        if effect.lost and part:
            group = grids.group_of(self._template, part)
            return len(parts.destroyed(self.condition).intersection(group)) >= effect.lost
        return effect.half in (None, self.half)

    def _do_once(self, effect: Effect, part: Part | None, square: Square, total: int) -> None:
        target, condition = grids.target_of(effect, part), self.condition
        if effect.kind == "wounds":
            self.take_wounds(effect)
        elif effect.kind == "fires":
            fires = condition.fires + self._amount(effect, "fires")
            self.condition = replace(condition, fires=fires)
            self._roller.tell(f"{plural(fires, 'fire')} burning")
        elif effect.kind == "fires out":
            self.condition = replace(condition, fires=0)
        elif effect.kind == "drop shields":
            shields = abilities.shields(self._profile)
            self.condition = replace(condition, shields_down=shields)
        elif effect.kind == "destroy" and target and target not in parts.destroyed(condition):
            self.condition = parts.with_hits(condition, target, parts.hits_on(condition, target))
            self._record(None, Result(target, f"{target} destroyed", "destroyed", turn=self._turn))
            self._roller.tell(f"the {target} is lost with it")
        elif effect.kind == "roll" and target == FIRE:
            self.roll_for_fires()
        elif effect.kind == "roll":
            excess = max(0, total - HIGHEST_FACE) if effect.excess else 0
            self.roll_for(Square(target, square.number), excess, "the excess")
