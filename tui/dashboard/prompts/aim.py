"""The second half of entering a volley: adjusting it with single keys, and firing."""

from typing import Any

from msgspec.structs import replace

from core.army.model import Save
from core.errors import Refused
from core.play.attack import Volley, plan_volley, usual_spread
from core.play.commands import Shoot
from core.play.grammar import changed, parse_as
from core.rules.modifiers import NEVER
from core.rules.shooting import SaveWanted
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Prompt, Show, Stay, Submit
from tui.dashboard.prompts.scales import chart
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, Span, cut, plain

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
_LOOK_BACK = 500  # A key searches no more entries than this.


def _known_save(session: Session, command: Shoot) -> Save | None:
    """The save last given for this target and facing."""
    for entry in reversed(session.history.done[-_LOOK_BACK:]):
        if entry.verb == "shoot" and " save " in entry.command:
            old = parse_as(Shoot, entry.command)
            if (old.model, old.side, old.rear) == (command.model, command.side, command.rear):
                return old.save
    return None


def repeat(session: Session) -> Outcome:
    volleys = [entry for entry in session.history.entries[-_LOOK_BACK:] if entry.verb == "shoot"]
    mine = [entry for entry in volleys if not session.is_anothers(entry)] or volleys
    if not mine:
        raise Refused(f"there is no volley to repeat: {session.keymap.key('shoot')} fires one")
    last = parse_as(Shoot, mine[-1].command)
    command = replace(last, model=session.row.address, dice=None)
    widest = usual_spread(session.game, command)
    if last.model == command.model:
        command = replace(command, spread=min(last.spread, widest))
    else:
        command = replace(command, spread=widest, save=None)
    aim = AimPrompt(session, command, spread_chosen=True)
    return Open(aim) if aim.wants_save else aim.press(session, "enter")


class AimPrompt(Prompt):
    _volley: Volley

    def __init__(self, session: Session, command: Shoot, spread_chosen: bool = False) -> None:
        super().__init__()
        self._command = command
        self._spread_chosen = spread_chosen
        self._save_chosen = command.save is not None
        self._field = "firing" if command.firer else "shots"
        self._digits = ""
        self.wants_save = False
        self._change(session)

    def subject(self, session: Session) -> str:
        return self._command.text

    def follow(self, session: Session) -> None:
        self._change(session)
        super().follow(session)

    def _change(self, session: Session, **words: Any) -> None:
        game = session.game
        command = changed(self._command, **words)
        if not self._spread_chosen:
            command = replace(command, spread=usual_spread(game, command))
        if not self._save_chosen:
            command = replace(command, save=None)
        try:
            self._volley, self.wants_save = plan_volley(game, command), False
        except SaveWanted:
            command = replace(command, save=_known_save(session, command))
            self._volley = plan_volley(game, replace(command, save=command.save or Save()))
            self.wants_save = command.save is None
            if self.wants_save and not self._digits:
                self._field = "save"
        self._command = changed(command)
        self.scales.weigh(game, None if self.wants_save else self._command)

    def press(self, session: Session, key: str) -> Outcome:
        command, action = self._command, session.keymap.action(key)
        digits, self._digits = self._digits, ""
        if key in (*WAYS_OUT, "backspace"):
            return Close()
        if key == "enter" and self.wants_save:
            self._field = "save"
            raise Refused("a bio-titan's save depends on the facing: type it from its template")
        if key == "enter":
            return Submit(command)
        if key in tuple("0123456789"):
            self._type(session, key if self._field in _ONE_DIGIT else digits + key)
        elif key in _NUMBERS and (key != "f" or command.firer):
            self._field = _NUMBERS[key]
        elif key in _SWITCHES:
            words = {"side": False, "rear": False} if key in "sr" else {}
            words[_SWITCHES[key]] = not getattr(command, _SWITCHES[key])
            self._change(session, **words)
        elif key == "c":
            in_cover = command.cover or command.hardcover
            self._change(session, cover=not in_cover, hardcover=command.cover)
        elif key in ("+", "-") and (self._field != "tsm" or digits):
            self._change(session, mod=command.mod + (1 if key == "+" else -1))
        elif action == "odds" and not self.wants_save:
            return Show(chart(session.game, command))
        elif action == "command":
            return Open(CommandPrompt(session, command.text + " "))
        return Stay()

    def _type(self, session: Session, digits: str) -> None:
        field, number = self._field, int(digits)
        chosen = self._spread_chosen, self._save_chosen
        self._spread_chosen |= field == "spread"
        self._save_chosen |= field == "save"
        self._digits = digits
        values: dict[str, object] = {"tsm": -number, "save": Save(number or None)}
        try:
            self._change(session, **{field: values.get(field, number)})
        except Refused:
            (self._spread_chosen, self._save_chosen), self._digits = chosen, ""
            raise

    def line(self, session: Session, width: int) -> Line:
        command, fire = self._command, self._volley.fire
        save = command.save and (command.save.armour or "none")
        values = {
            "firing": len(fire.firers) or None,
            "shots": fire.number,
            "hit": f"{fire.hit}+",
            "tsm": fire.tsm,
            "pen": fire.attack.penetrating or None,
            "spread": command.spread if command.spread > 1 else None,
            "save": "?" if self.wants_save else save,
        }
        spans: list[Span] = []
        for field, value in values.items():
            if field == self._field:
                spans += [(" ", ""), (f"[{field} {'-' if value is None else value}]", "cursor")]
            elif value is not None:
                spans.append((f" {field} {value}", "bold"))
        switches = ("cover", "hardcover", *_SWITCHES.values())
        on = [word for word in switches if getattr(command, word)]
        if command.mod:
            on.append(f"mod {command.mod:+}")
        return (*spans, ("".join(f" {word}" for word in on), ""))

    def detail(self, session: Session, width: int) -> list[Line]:
        target = self._volley.targets[0]
        save = f"{target.to_save.number}+"
        if self.wants_save:
            save = "?"
        elif target.to_save.number >= NEVER:
            save = "none"
        elif target.to_save.number <= 1:
            save = "cannot fail"
        needs = f": hits on {target.to_hit.number}+, save {save}"
        weapon = self._volley.fire.weapon.name or "Volley"
        lines: list[Line] = [
            ((cut(f" {weapon} at {target.model.label}", width - len(needs)), "bold"), (needs, ""))
        ]
        if self.wants_save:
            lines.append(plain(" Type its save for this facing, from its template."))
        return [*lines, *self.scales.lines(width)]

    def hints(self, session: Session) -> Hints:
        return [
            *(("Enter", "fire"), ("c", "cover"), ("n", "snap"), ("s", "side"), ("r", "rear")),
            *(("f a h t p g v", "number"), *session.keymap.hints("odds"), ("+ -", "mod")),
            *(("m", "Medic"), ("x", "slay"), ("e", "ethereal"), ("Esc", "cancel")),
        ]
