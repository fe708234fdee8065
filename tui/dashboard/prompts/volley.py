"""Entering a volley: pick a weapon or type its numbers, then adjust it with single keys."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from core.army.model import Save, Weapon
from core.army.weapon_text import numbers_text
from core.errors import Refused
from core.game import lookup
from core.game.due import firing
from core.game.state import Game, Side
from core.play.attack import Volley, able_to_fire, plan_volley
from core.play.commands import Command, parse, unparse
from core.rules.shooting import NEVER, SaveWanted
from tui.dashboard.prompts.fight import CommandPrompt, Scales
from tui.dashboard.prompts.plain import Hints, Prompt, TextPrompt
from tui.kit.editor import LIST_STEPS, WAYS_OUT
from tui.kit.lines import Line, Span, cut, plain

if TYPE_CHECKING:
    from tui.dashboard.page import Board

_NUMBERS = {
    "f": "firing",
    "a": "shots",
    "h": "hit",
    "t": "tsm",
    "p": "pen",
    "g": "spread",
    "v": "save",
}
_SWITCHES = {"n": "snap", "s": "side", "r": "rear", "m": "medic", "x": "slay", "e": "ethereal"}
_ONE_DIGIT = ("hit", "tsm", "pen", "save")


class Arm(NamedTuple):
    rank: int
    label: str
    by: str
    place: int
    weapon: Weapon


def _arms(game: Game, side: Side) -> list[Arm]:
    """Every weapon that the side can fire: first those whose turn it is, last those that have."""
    arms = []
    for card in side.cards:
        for _, run in groupby(card.models, lambda model: model.group):
            models = list(run)
            if not models[0].profile.weapons or not (
                able := able_to_fire(lookup.Unit(card, models))
            ):
                continue
            detachment, profile = able[0].detachment, able[0].profile
            rank = (
                2 if game.ticked("fired", detachment.id) else firing(game, detachment) != "may fire"
            )
            where = detachment.id if len(card.detachments) > 1 else card.id
            label = f"{where} {f'{len(able)} ' * (len(able) > 1)}{profile.name}"
            arms += [
                Arm(rank, label, lookup.address(models), place, weapon)
                for place, weapon in enumerate(profile.weapons, 1)
            ]
    return sorted(arms, key=lambda arm: arm.rank)


def _spread(game: Game, command: Command) -> int:
    """A volley at a group is dealt round as many of it as there are shots."""
    group = lookup.living(lookup.find_unit(game, command.names[0]))
    # The save is given only so that a bio-titan's can be asked for later.
    shots = plan_volley(game, replace(command, spread=1, save=Save())).number
    return max(1, min(len(group), shots))


def _known_save(board: Board, command: Command) -> Save | None:
    """The save last given for this target and facing."""
    for entry in reversed(board.history.done[-500:]):
        if entry.verb == "shoot" and " save " in entry.command:
            old = parse(entry.command)
            if (old.names, old.side, old.rear) == (command.names, command.side, command.rear):
                return old.save
    return None


def repeat(board: Board) -> None:
    volleys = [entry for entry in board.history.entries[-500:] if entry.verb == "shoot"]
    mine = [entry for entry in volleys if not board.seat.is_anothers(entry)] or volleys
    if not mine:
        raise Refused(f"there is no volley to repeat: {board.stack.keymap.key('shoot')} fires one")
    last = parse(mine[-1].command)
    command = replace(last, names=(board.row.address,), dice=None)
    widest = _spread(board.game, command)
    if last.names == command.names:
        command = replace(command, spread=min(last.spread, widest))
    else:
        command = replace(command, spread=widest, save=None)
    aim = AimPrompt(board, command, spread_chosen=True)
    if aim.wants_save:
        board.prompt = aim
    else:
        aim.press("enter")


class WeaponPrompt(TextPrompt):
    def __init__(self, board: Board, firing: int) -> None:
        row = board.row
        super().__init__(board, f"Shoot {cut(row.name, 20)} with: ", self._aim)
        lookup.living(lookup.find_unit(board.game, row.address))
        self._target, self._firing = row.address, firing or None
        self._arms = _arms(board.game, board.game.enemy(board.panel.side))
        self._fits = self._arms
        self._place = 0
        self.scales: Scales = Scales(board)
        self.edited()

    def _command(self) -> Command:
        text = self.editor.text.strip()
        if text[:1].isdigit() or not self._arms:
            numbers = re.findall(r"[0-9]+", text)
            if not 2 <= len(numbers) <= 4:
                raise Refused("type shots and to hit, then TSM and Penetrating if any: 6 5 -2 1")
            words = zip(("shots ", "hit ", "tsm -", "pen "), numbers, strict=False)
            return parse(f"shoot {self._target} {' '.join(map(''.join, words))}")
        if not self._fits:
            raise Refused("no weapon of the other army has that name")
        arm = self._fits[self._place]
        return Command(
            "shoot", names=(self._target,), by=arm.by, weapon=str(arm.place), firing=self._firing
        )

    def _aim(self, _: str) -> None:
        self.board.prompt = AimPrompt(self.board, self._command())

    def press(self, key: str) -> None:
        if key == "%":  # no weapon has it in its name, whatever the odds key has been set to
            self.scales.open_chart()
            return
        step = LIST_STEPS.get(key)
        if step or key != "enter":
            self._place = self._place + step if step else 0
        super().press(key)

    def edited(self) -> None:
        words = self.editor.text.casefold().split()
        self._fits = [
            arm
            for arm in self._arms
            if all(f" {word}" in f" {arm.label} {arm.weapon.name}".casefold() for word in words)
        ]
        self._place %= len(self._fits) or 1
        try:
            command = self._command()
            self.scales.weigh(replace(command, spread=_spread(self.board.game, command)))
        except Refused:
            self.scales.weigh(None)

    def detail(self, width: int) -> list[Line]:
        if self.editor.text.strip()[:1].isdigit() or not self._fits:
            first = plain(" shots, to hit, TSM, Penetrating: as in 6 5 -2 1")
        else:
            arm = self._fits[self._place]
            first = (
                (f" {arm.label}: {arm.weapon.name}", "cursor"),
                (f" {numbers_text(arm.weapon)}  {self._place + 1}/{len(self._fits)}", ""),
            )
        return [first, *self.scales.lines(width)]

    def hints(self) -> Hints:
        by_name = [("a-z", "find a weapon"), ("Tab", "next")] * bool(self._arms)
        return [*by_name, ("6 5 -2", "shots, hit, TSM"), ("Enter", "aim"), ("Esc", "cancel")]


class AimPrompt(Prompt):
    _volley: Volley

    def __init__(self, board: Board, command: Command, spread_chosen: bool = False) -> None:
        super().__init__(board)
        self._command = command
        self._spread_chosen = spread_chosen
        self._save_chosen = command.save is not None
        self._field = "firing" if command.by else "shots"
        self._digits = ""
        self.scales: Scales = Scales(board)
        self.wants_save = False
        self._change()

    def _change(self, **words: Any) -> None:
        game = self.board.game
        command = parse(unparse(replace(self._command, **words)))
        if not self._spread_chosen:
            command = replace(command, spread=_spread(game, command))
        if not self._save_chosen:
            command = replace(command, save=None)
        try:
            self._volley, self.wants_save = plan_volley(game, command), False
        except SaveWanted:
            command = replace(command, save=_known_save(self.board, command))
            self._volley = plan_volley(game, replace(command, save=command.save or Save()))
            self.wants_save = command.save is None
            self._field = "save" if self.wants_save and not self._digits else self._field
        self._command = parse(unparse(command))
        self.scales.weigh(None if self.wants_save else self._command)

    def press(self, key: str) -> None:
        board, command = self.board, self._command
        action = board.stack.keymap.action(key)
        digits, self._digits = self._digits, ""
        if key in (*WAYS_OUT, "backspace"):
            self.cancel()
        elif key == "enter" and self.wants_save:
            self._field = "save"
            raise Refused("a bio-titan's save depends on the facing: type it from its template")
        elif key == "enter":
            board.submit(command)
        elif key in tuple("0123456789"):
            self._type((digits if self._field not in _ONE_DIGIT else "") + key)
        elif key in _NUMBERS and (key != "f" or command.by):
            self._field = _NUMBERS[key]
        elif key in _SWITCHES:
            facing = {"side": False, "rear": False} if key in "sr" else {}
            self._change(**facing | {_SWITCHES[key]: not getattr(command, _SWITCHES[key])})
        elif key == "c":
            self._change(cover=not (command.cover or command.hardcover), hardcover=command.cover)
        elif key in ("+", "-") and (self._field != "tsm" or digits):
            self._change(mod=command.mod + (1 if key == "+" else -1))
        elif action == "odds":
            self.scales.open_chart()
        elif action == "command":
            board.prompt = CommandPrompt(board, command.text + " ")

    def _type(self, digits: str) -> None:
        field, number = self._field, int(digits)
        chosen = self._spread_chosen, self._save_chosen
        self._spread_chosen |= field == "spread"
        self._save_chosen |= field == "save"
        self._digits = digits
        values: dict[str, object] = {"tsm": -number, "save": Save(number or None)}
        try:
            self._change(**{field: values.get(field, number)})
        except Refused:
            (self._spread_chosen, self._save_chosen), self._digits = chosen, ""
            raise

    def line(self, width: int) -> Line:
        command, volley = self._command, self._volley
        save = command.save and (command.save.armour or "none")
        values = {
            "firing": len(volley.firers) or None,
            "shots": volley.number,
            "hit": f"{volley.hit}+",
            "tsm": volley.tsm,
            "pen": volley.attack.penetrating or None,
            "spread": command.spread if command.spread > 1 else None,
            "save": "?" if self.wants_save else save,
        }
        spans: list[Span] = []
        for field, value in values.items():
            if field == self._field:
                spans += [(" ", ""), (f"[{field} {'-' if value is None else value}]", "cursor")]
            elif value is not None:
                spans.append((f" {field} {value}", "bold"))
        on = [
            word for word in ("cover", "hardcover", *_SWITCHES.values()) if getattr(command, word)
        ]
        on += [f"mod {command.mod:+}"] * bool(command.mod)
        return (*spans, ("".join(f" {word}" for word in on), ""))

    def detail(self, width: int) -> list[Line]:
        model, to_hit, to_save = self._volley.targets[0]
        save = f"{to_save.number}+" if 1 < to_save.number < NEVER else "cannot fail"
        save = "?" if self.wants_save else "none" if to_save.number >= NEVER else save
        needs = f": hits on {to_hit.number}+, save {save}"
        name = cut(f" {self._volley.weapon.name or 'Volley'} at {model.label}", width - len(needs))
        asking = [plain(" Type its save for this facing, from its template.")] * self.wants_save
        return [((name, "bold"), (needs, "")), *asking, *self.scales.lines(width)]

    def hints(self) -> Hints:
        return [
            *(("Enter", "fire"), ("c", "cover"), ("n", "snap"), ("s", "side"), ("r", "rear")),
            *(("f a h t p g v", "number"), *self.board.stack.keymap.hints("odds"), ("+ -", "mod")),
            *(("m", "Medic"), ("x", "slay"), ("e", "ethereal"), ("Esc", "cancel")),
        ]
