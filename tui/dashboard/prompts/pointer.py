"""The cursor on a template's grid, and the odds on each square, worked out between keys."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from core.army.template import Facing, Place, Square
from core.controller.commands import Locate, OpenFire, Shoot, Wound
from core.controller.grammar import parse
from core.controller.shooting.plan import Volley, flank_of, said_facing, template_of
from core.controller.titans import aim_choice
from core.controller.titans.locating import place_on
from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.odds import uncounted
from core.rules.titans import aiming, fittings, grids, parts
from core.text import either, percent, plural
from tui.dashboard.session import Session
from tui.kit.hints import TAB
from tui.kit.jobs import Job
from tui.kit.lines import Line, paragraph
from tui.unit_card.template_grid import Picture

if TYPE_CHECKING:
    from core.rules.titans.odds.grid import Prospect
    from core.rules.titans.odds.strikes import Question

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
TURNS = {"tab": 1, ";": 1, "shift+tab": -1}
SQUARES = {"]": 1, "[": -1}  # They go through the squares as one reads them.
BEST = "*"
NOT_COUNTED = "this weapon's odds on a template are not counted"
HINTS = [(BEST, "best"), ("arrows|[ ]", "aim"), (TAB, "turn")]
_WORTH_SAYING = 0.0095
_LOOK_BACK = 500  # A key searches no more entries than this.


def facing_words(facing: Facing) -> dict[str, bool]:
    return {word: facing == word for word in ("side", "rear", "left")}


def _earlier_aims(session: Session, model: Model) -> dict[Facing, str]:
    """The last aim on each facing of the model, the latest first."""
    aims: dict[Facing, str] = {}
    for entry in reversed(session.history.done[-_LOOK_BACK:]):
        is_located = " aim " in entry.command or " at " in entry.command
        if not is_located or entry.verb not in ("shoot", "volley", "wound", "locate"):
            continue
        with suppress(Refused):
            command = parse(entry.command)
            if isinstance(command, OpenFire):
                command = command.targets[-1]
            assert isinstance(command, Shoot | Wound | Locate)
            text = command.aim if isinstance(command, Shoot) else command.at
            if text and model in lookup.find_unit(session.game, command.model).models:
                aims.setdefault(flank_of(command, said_facing(command)), text)
    return aims


class Pointer:
    def __init__(self, session: Session, model: Model, facing: Facing | None = None) -> None:
        self.model = model
        self.template = template_of(model)
        self._aims = _earlier_aims(session, model)
        self.facing: Facing = facing or next(iter(self._aims), "front")
        self._job: Job[dict[Place, Prospect]] | None = None
        self._weighed: object = None
        self._is_counted = True
        self.place = (1, 1)
        self.face(self.facing)

    def _open_places(self, facing: Facing) -> list[Place]:
        return parts.open_places(self.template.grid(facing), self.model.condition)

    def face(self, facing: Facing) -> None:
        """Turns to the last aim on that facing, or to its middle if that part is gone."""
        places = self._open_places(facing)
        if not places:
            others = [each for each in self._facings() if self._open_places(each)]
            if not others:
                raise Refused(f"every part of {self.model.label} is destroyed")
            self.face(others[0])
            return
        self.facing, self.place = facing, aiming.central(places)
        with suppress(Refused, KeyError):
            self.place = place_on(self.model, facing, self._aims[facing])

    def _facings(self) -> list[Facing]:
        has_two_flanks = self.template.grid("left") != self.template.side
        return ["front", "side", "rear", "left"] if has_two_flanks else ["front", "side", "rear"]

    def press(self, key: str) -> bool:
        """False if the key is not the grid's."""
        if key in TURNS:
            facings = [each for each in self._facings() if self._open_places(each)]
            now = facings.index(self.facing) if self.facing in facings else 0
            self.face(facings[(now + TURNS[key]) % len(facings)])
        elif key in STEPS:
            self._move(*STEPS[key])
        elif key in SQUARES:
            places = sorted(self._open_places(self.facing))
            now = places.index(self.place) if self.place in places else 0
            self.place = places[(now + SQUARES[key]) % len(places)]
        elif key == BEST:
            if not self._found:
                raise Refused(
                    "the odds are still being worked out" if self._is_counted else NOT_COUNTED
                )
            self.place = self._best()
        else:
            return False
        self._aims[self.facing] = self.text
        return True

    def point_at(self, place: Place) -> bool:
        """False if there is no square there to aim at."""
        if place not in self._open_places(self.facing):
            return False
        self.place = place
        self._aims[self.facing] = self.text
        return True

    def _move(self, down: int, across: int) -> None:
        """To the nearest square that way, keeping to the row or column where it can."""
        row, column = self.place

        def ahead(place: Place) -> int:
            return (place[0] - row) * down + (place[1] - column) * across

        def aside(place: Place) -> int:
            return abs((place[0] - row) * across + (place[1] - column) * down)

        onward = [place for place in self._open_places(self.facing) if ahead(place) > 0]
        self.place = min(onward, key=lambda each: (aside(each), ahead(each)), default=self.place)

    @property
    def text(self) -> str:
        return grids.place_text(self.place)

    def keep_on_a_part(self) -> None:
        if self.place not in self._open_places(self.facing):
            self.face(self.facing)

    def weigh(self, question: Question | None, terms: object) -> None:
        """Starts afresh only if the terms or the model have changed, not if the aim has."""
        from core.rules.titans.odds import grid

        self._is_counted = question is not None and question.aim.can_be_weighed
        if question is None or not self._is_counted:
            self._weighed = self._job = None
            return
        key = (terms, question.condition, question.aim, question.to_come)
        if key != self._weighed:
            self._weighed = key
            self._job = Job(grid.prospects(question, grid.places(question)))

    def weigh_volley(self, game: Game, volley: Volley, terms: object) -> None:
        is_counted = uncounted.can_weigh_squares(volley.fire, volley.targets[0])
        self.weigh(aim_choice.question_of(game, volley) if is_counted else None, terms)

    def work(self) -> bool:
        return self._job is not None and self._job.work()

    @property
    def _found(self) -> dict[Place, Prospect]:
        return (self._job and self._job.result) or {}

    def _best(self) -> Place:
        from core.rules.titans.odds import grid

        return grid.best(self._found)

    def picture(self) -> Picture:
        found = self._found
        # Where no square is worth a number for the kill, the chance to harm tells them apart.
        can_kill = any(each.destroyed >= _WORTH_SAYING for each in found.values())
        odds = {}
        for place, prospect in found.items():
            chance = prospect.destroyed if can_kill else prospect.harming
            about = "~" if prospect.samples and can_kill else ""
            odds[place] = about + percent(chance) if _WORTH_SAYING <= chance < 1 else ""
        if any(each.destroyed or each.harming for each in found.values()):
            odds[self._best()] = BEST + odds[self._best()]
        odds_of = "to kill" if can_kill or not found else "a hit harms"
        facing = {"side": "right flank", "left": "left flank"}.get(self.facing, self.facing)
        if self.facing == "side" and "left" not in self._facings():
            facing = "side"
        title = f"{self.model.label}, {facing}"
        return Picture(
            title, self.template, self.model.condition, self.facing, self.place, odds, odds_of
        )

    @property
    def square(self) -> Square:
        square = grids.square_at(self.template.grid(self.facing), self.place)
        assert square
        return square

    def lines(self, width: int, whose: str = "") -> list[Line]:
        """The part under the cursor, and what the attack would do if it were aimed there."""
        from core.odds.forecast import aimed_fate

        part, condition = self.square.part, self.model.condition
        carried = fittings.carried(self.template, self.model.profile)
        facts = [either([name for name, on in carried if part in on] or [""], "and")]
        facts += [result.text for result in parts.results_on(condition, part)]
        if hits := parts.hits_on(condition, part):
            facts.append(plural(hits, "hit"))
        known = ", ".join(filter(None, facts))
        fate = (self._job and self._job.refusal) or "working out the odds..."
        if not self._is_counted:
            fate = NOT_COUNTED
        elif prospect := self._found.get(self.place):
            fate = whose + aimed_fate(prospect)
        return paragraph(f"{self.text} {part}{f' ({known})' if known else ''}: {fate}", width)
