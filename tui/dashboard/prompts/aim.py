"""The second half of entering a volley: adjusting it with single keys, and firing."""

from typing import Any

from msgspec.structs import replace

from core.army.model import Save
from core.army.template import Place
from core.controller import claiming, machine
from core.controller.commands import Shoot
from core.controller.grammar import changed, parse_as
from core.controller.limits import MOST_COVER
from core.controller.shooting.firers import plan_fire
from core.controller.shooting.plan import (
    Volley,
    claims_on_offer,
    flank_of,
    plan_volley,
    said_facing,
    usual_spread,
)
from core.errors import Refused
from core.game import counters, lookup, reminders
from core.game.reminders import Reminder
from core.rules import classes, damage, shooting
from core.rules.orders import PHASES
from core.rules.shooting import SaveWanted
from tui.dashboard.prompts import pointer, workings
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.dice import SAY
from tui.dashboard.prompts.odds import chart
from tui.dashboard.prompts.plain import TypingPrompt
from tui.dashboard.prompts.pointer import Pointer, facing_words
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Prompt, Show, Stay, Submit
from tui.dashboard.prompts.workings import sums_of
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, Span, cut, paragraph, plain
from tui.unit_card.template_grid import Picture

_NUMBERS = {
    "f": "firing",
    "a": "shots",
    "h": "hit",
    "t": "tsm",
    "p": "pen",
    "g": "spread",
    "v": "save",
}
_SWITCHES = {
    "n": "snap",
    "k": "charged",
    "s": "side",
    "r": "rear",
    "d": "road",
    "l": "marked",
    "i": "noshields",
    "x": "slay",
    "e": "ethereal",
}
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


def in_this_phase(session: Session, command: Shoot) -> Shoot:
    """A shot in the Movement Phase is snap fire, if its weapon can snap fire at all."""
    if not machine.MACHINE[session.phase].fire_is_snap:
        return command
    game = session.game
    fire = plan_fire(game, command, lookup.living(lookup.find_unit(game, command.model))[0])
    firer = fire.firers[0].profile if fire.firers else None
    return replace(command, snap=shooting.can_snap_fire(firer, fire.weapon))


def repeat(session: Session) -> Outcome:
    volleys = [entry for entry in session.history.entries[-_LOOK_BACK:] if entry.verb == "shoot"]
    mine = [entry for entry in volleys if not session.is_anothers(entry)] or volleys
    if not mine:
        raise Refused(f"there is no volley to repeat: {session.keymap.key('shoot')} fires one")
    last = parse_as(Shoot, mine[-1].command)
    command = replace(last, model=session.row.address, dice=None, aim=None)
    if mine[-1].phase != session.phase:
        command = in_this_phase(session, replace(command, snap=False, charged=False))
    offered = claims_on_offer(session.game, command)
    command = replace(command, claims=claiming.still_offered(command.claims, offered))
    widest = usual_spread(session.game, command)
    if last.model == command.model:
        command = replace(command, spread=min(last.spread, widest))
    else:
        command = replace(command, spread=widest, save=None, medic=False, mechanic=False)
    aim = AimPrompt(session, command, spread_chosen=True)
    has_the_same_aim = aim.square is None or (last.model, last.aim) == (command.model, aim.square)
    return aim.press(session, "enter") if has_the_same_aim and not aim.wants_save else Open(aim)


class AimPrompt(Prompt):
    _volley: Volley
    _reminders: list[Reminder]

    def __init__(self, session: Session, command: Shoot, spread_chosen: bool = False) -> None:
        super().__init__()
        self._command = command
        self._spread_chosen = spread_chosen
        self._is_spread_typed = False
        self._save_chosen = command.save is not None
        self._field = "firing" if command.firer else "shots"
        self._digits = ""
        self.wants_save = False
        self._pointer: Pointer | None = None
        model = lookup.targets(lookup.find_unit(session.game, command.model))[0]
        if model.template:
            said = flank_of(command, said_facing(command))
            self._pointer = Pointer(session, model, None if said == "front" else said)
            self._spread_chosen = False
        self._change(session)

    @property
    def square(self) -> str | None:
        return self._command.aim

    def fire_at_once(self, session: Session) -> Outcome:
        """Fires with no adjusting, unless there is something that only the player can know."""
        if self._pointer or self.wants_save:
            return Open(self)
        return self._fire(session, saying=True)

    def _fire(self, session: Session, saying: bool) -> Outcome:
        most = len(lookup.neighbours(lookup.find_unit(session.game, self._command.model)))
        is_unsaid = self._volley.fire.weapon.is_a_template and not (
            self._is_spread_typed or self._pointer
        )
        if is_unsaid and most > 1:
            return Open(SpreadPrompt(self._command, most, saying))
        return Submit(self._command, saying=saying)

    def subject(self, session: Session) -> str:
        return self._command.text

    def follow(self, session: Session) -> None:
        weapon = self._volley.fire.weapon
        if not machine.allows(session.phase, "shoot"):
            raise Refused(f"another seat has gone on to {PHASES[session.phase].title}")
        self._change(session)
        if self._volley.fire.weapon != weapon:
            raise Refused(f"another seat has changed {weapon.name}")
        super().follow(session)

    def _change(self, session: Session, **words: Any) -> None:
        game = session.game
        command = changed(self._command, **words)
        if self._pointer:
            command = self._aimed(self._pointer, session, command, turned="side" in words)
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
        fire, target = self._volley.fire, self._volley.targets[0].model
        self._reminders = reminders.of_volley(fire.firers, fire.weapon, target)
        if self._pointer:
            self._reminders[:0] = reminders.of_what_is_due(game, target)
            terms = replace(self._command, aim=None, text=""), target.profile, game.options
            self._pointer.weigh_volley(game, self._volley, terms)
        else:
            self.odds.weigh(game, None if self.wants_save else self._command)

    def _aimed(self, at: Pointer, session: Session, command: Shoot, turned: bool) -> Shoot:
        """The command, with the facing and the square that the pointer is on."""
        if turned:
            at.face(said_facing(replace(command, left=False)))
        fire = plan_fire(session.game, command, at.model)
        from_above = fire.firers and shooting.fires_from_above(session.game.party(fire.firers[0]))
        if from_above and at.facing == "rear" and damage.kind(at.model.profile).takes_markers:
            at.face("left")
        at.keep_on_a_part()
        return changed(command, aim=at.text, **facing_words(at.facing))

    def work(self) -> bool:
        return self._pointer.work() if self._pointer else super().work()

    def click_square(self, session: Session, place: Place) -> None:
        if self._pointer and self._pointer.point_at(place):
            self._change(session)

    def picture(self) -> Picture | None:
        return self._pointer.picture() if self._pointer else None

    def press(self, session: Session, key: str) -> Outcome:
        command, action = self._command, session.keymap.action(key)
        digits, self._digits = self._digits, ""
        if key in (*WAYS_OUT, "backspace"):
            return Close()
        if key in ("enter", SAY) and self.wants_save:
            self._field = "save"
            raise Refused("a bio-titan's save depends on the facing: type it from its template")
        if key in ("enter", SAY):
            return self._fire(session, saying=key == SAY)
        if self._pointer and self._pointer.press(key):
            self._change(session)
        elif key in tuple("0123456789"):
            self._type(session, key if self._field in _ONE_DIGIT else digits + key)
        elif key in _NUMBERS and (key != "f" or command.firer):
            self._field = _NUMBERS[key]
        elif key in _SWITCHES:
            words = {"side": False, "rear": False} if key in "sr" else {}
            words[_SWITCHES[key]] = not getattr(command, _SWITCHES[key])
            self._change(session, **words)
        elif key == "m":
            self._change(session, **self._other_healer(command))
        elif key == "w":
            offered = claims_on_offer(session.game, command)
            self._change(session, claims=claiming.following(command.claims, offered))
        elif key == "b":
            self._change(session, structure=(command.structure + 1) % (MOST_COVER + 1))
        elif key == workings.KEY:
            return workings.show(self._sums(), self._reminders, self.hints(session))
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

    def _other_healer(self, command: Shoot) -> dict[str, bool]:
        if command.healer:
            return {"medic": False, "mechanic": False}
        return {classes.of(self._volley.targets[0].model.profile).healer or "medic": True}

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
        self._is_spread_typed |= field == "spread"

    def line(self, session: Session, width: int) -> Line:
        command, fire = self._command, self._volley.fire
        save = command.save and (command.save.armour or "none")
        points = fire.dice_for("barrage points")
        is_automatic = fire.weapon.auto_hit and fire.hit == 1
        values = {
            "firing": len(fire.firers) or None,
            "shots": fire.dice_for("shots") or fire.number,
            "hit": f"by {points}BP" if points else "auto" if is_automatic else f"{fire.hit}+",
            "tsm": fire.dice_for("TSM") or fire.tsm,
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
        switches = ("cover", "hardcover", *_SWITCHES.values(), "medic", "mechanic")
        on = [word for word in switches if getattr(command, word)]
        if command.structure:
            on.append(f"structure {command.structure}")
        if command.claims:
            on.append(f"with {command.claims}")
        if command.mod:
            on.append(f"mod {command.mod:+}")
        return (*spans, ("".join(f" {word}" for word in on), ""))

    def _sums(self) -> list[str]:
        return sums_of(
            self._volley, self._pointer.square if self._pointer else None, self.wants_save
        )

    def detail(self, session: Session, width: int) -> list[Line]:
        weapon = self._volley.fire.weapon.name or "Volley"
        if self._pointer:
            sums = paragraph(f"{weapon}: {';  '.join(self._sums())}", width)
            return [
                *self._pointer.lines(width),
                *sums,
                *workings.unapplied_lines(self._reminders, width),
            ]
        lines = [plain(cut(f" {weapon} at {self._volley.targets[0].model.label}", width), "bold")]
        lines += paragraph(";  ".join(self._sums()), width)
        if self._volley.fire.weapon.is_a_template and not self._is_spread_typed:
            lines.append(plain(" These odds are for one model. Enter asks how many are beneath."))
        if self.wants_save:
            lines.append(plain(" Type its save for this facing, from its template."))
        return [*lines, *self.odds.lines(width), *workings.unapplied_lines(self._reminders, width)]

    def hints(self, session: Session) -> Hints:
        game, target = session.game, self._volley.targets[0].model
        hints = [("Enter", "fire"), *(pointer.HINTS if self._pointer else [(SAY, "say hits")])]
        if machine.MACHINE[session.phase].fire_is_snap:
            hints.append(("k", "charger"))
        if healer := counters.healer_for(game, target):
            left = counters.attempts_left(game, target.side, healer)
            hints.append(("m", f"{healer.title()} ({left})"))
        if counters.has_aura(game.enemy(target.side), "marked"):
            hints.append(("l", "marked"))
        if offered := claims_on_offer(game, self._command):
            hints.append(("w", claiming.hint(offered)))
        return [
            *hints,
            *(("c", "cover"), ("b", "building"), ("s", "side"), ("r", "rear"), ("n", "snap")),
            *(("f a h t p g v", "number"), *session.keymap.hints("odds"), workings.HINT),
            *(("+ -", "mod"), ("d", "road"), ("x", "slay"), ("e", "ethereal"), ("i", "no shields")),
            ("Esc", "cancel"),
        ]


class SpreadPrompt(TypingPrompt):
    def __init__(self, command: Shoot, most: int, saying: bool) -> None:
        super().__init__(f"Models under the template, 1 to {most}: ", subject=command.text)
        self._command, self._most, self._saying = command, most, saying

    def press(self, session: Session, key: str) -> Outcome:
        if len(key) == 1 and key not in "0123456789":
            return Stay()
        return super().press(session, key)

    def edited(self, session: Session) -> Outcome:
        """It needs no Enter if no further digit could belong to it."""
        text = self.editor.text
        if text.isdecimal() and int(text[:9]) * 10 > self._most:
            return self.accept(session, text)._replace(spares_an_enter=True)
        return Stay()

    def accept(self, session: Session, text: str) -> Submit:
        self.editor.set("")
        if not text.isdecimal() or not 1 <= int(text[:9]) <= self._most:
            raise Refused(f"type how many models are beneath it, from 1 to {self._most}")
        return Submit(changed(self._command, spread=int(text[:9])), saying=self._saying)
