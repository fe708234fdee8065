"""The second half of a volley, firer first: its cover and facing, and then its dice or its dead."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from string import ascii_lowercase, digits
from typing import Any

from msgspec.structs import replace

from core.army.template import Facing, Place, Square
from core.controller import claiming, machine
from core.controller.actions import volleys
from core.controller.commands import AtTarget, OpenFire
from core.controller.grammar import changed
from core.controller.limits import MOST_COVER, MOST_SHOTS
from core.controller.shooting import forbidden
from core.controller.shooting.dealing import Dealer
from core.controller.shooting.plan import Volley, claims_on_offer, plan_volley
from core.errors import Refused
from core.game import counters, lookup, reminders
from core.game.state import Game, Model
from core.odds import whole_volley
from core.rules import classes, damage
from core.rules.orders import PHASES
from tui.dashboard.prompts import pointer, workings
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.dice import SAY
from tui.dashboard.prompts.odds import chart
from tui.dashboard.prompts.plain import Choice, Then, WhichPrompt
from tui.dashboard.prompts.pointer import Pointer, facing_words
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Prompt, Show, Stay, Submit
from tui.dashboard.prompts.targets import letter_of, parts_of
from tui.dashboard.prompts.workings import sums_of
from tui.dashboard.session import Mark, Session, Spot
from tui.kit.editor import WAYS_OUT
from tui.kit.jobs import Job
from tui.kit.lines import Line, cut, paragraph, plain
from tui.unit_card.template_grid import Picture

AND = ","
DEAD = "x"
APART = "t"
_SWITCHES = {"s": "side", "r": "rear", "k": "charged", "d": "road", "l": "marked"}
_DIGITS = tuple("0123456789")
_MOST_SUMS = 3
_USUALLY_DEAD = 3  # Few volleys kill more.


def _in_cover(depth: int) -> dict[str, Any]:
    return {"cover": depth == 1, "hardcover": depth == 2, "structure": depth if depth > 2 else 0}


def aimed_at(game: Game, address: str) -> AtTarget:
    """It is in the cover that it was last shot at in."""
    model = lookup.living(lookup.find_unit(game, address))[0]
    return AtTarget(address, **_in_cover(game.counted("cover", model.detachment.id)))


class VolleyPrompt(Prompt):
    """Its keys adjust the last of the command's targets."""

    def __init__(
        self, session: Session, command: OpenFire, home: Spot, more: Callable[[OpenFire], Outcome]
    ) -> None:
        """`more` picks a further target."""
        super().__init__()
        self._command, self._home, self._more = command, home, more
        self._digits = ""
        self._results: list[int] = []  # These have been said for the first of its targets.
        self._says_the_dead = False
        self._lie_apart = False  # Its several templates each cover different models.
        self._volleys: list[Volley] = []
        self._job: Job[whole_volley.Toll] | None = None
        self._pointer: Pointer | None = None
        self._turn_to(session, command.targets[-1].model)
        # A template's first target has no count only if its dead are to be said.
        first, is_many = command.targets[0], len(self._models(session.game, 0)) > 1
        is_uncounted = len(command.targets) > 1 and is_many and not first.count
        self._says_the_dead = is_uncounted and self._asks_who_is_beneath(session.game)

    @property
    def _target(self) -> AtTarget:
        return self._command.targets[-1]

    def _models(self, game: Game, place: int = -1) -> list[Model]:
        return lookup.targets(lookup.find_unit(game, self._command.targets[place].model))

    def _turn_to(self, session: Session, address: str) -> None:
        game, earlier = session.game, self._command.targets[:-1]
        self._command = replace(self._command, targets=(*earlier, aimed_at(game, address)))
        model = self._models(game)[0]
        self._pointer = Pointer(session, model) if model.template else None
        self._digits = ""
        self._change(session)

    def _change(self, session: Session, **words: Any) -> None:
        game, target = session.game, replace(self._target, **words)
        if self._pointer:
            self._pointer.keep_on_a_part()
            target = replace(target, aim=self._pointer.text, **facing_words(self._pointer.facing))
        apart = min(len(self._models(game)), (target.count or 0) * self._templates)
        target = replace(target, spread=apart if self._lie_apart else 0)
        command = changed(self._command, targets=(*self._command.targets[:-1], target))
        dealer = Dealer(game, command)
        shoots = dealer.at_their_average()
        self._command, self._planned_at = command, len(session.history.entries)
        self._shoots = [each for each in shoots if each.model == target.model] or shoots
        self._volleys = [plan_volley(game, each) for each in self._shoots]
        self._said: dict[tuple[int, ...], Submit] = {}
        self._is_a_template = dealer.has_a_template
        self._forbidden = forbidden.of_all(game, shoots)
        model = self._volleys[0].targets[0].model
        found = (
            reminders.of_volley(each.fire.firers, each.fire.weapon, model) for each in self._volleys
        )
        self._reminders = list(dict.fromkeys(one for some in found for one in some))
        if self._pointer:
            volley = self._strongest
            terms = replace(target, aim=None), volley.fire.weapon, game.options
            self._pointer.weigh_volley(game, volley, terms)
        else:
            self._job = Job(whole_volley.toll(game, command))

    @property
    def _strongest(self) -> Volley:
        return min(self._volleys, key=lambda each: (-each.fire.attack.penetrating, each.fire.tsm))

    @property
    def _square(self) -> Square | None:
        return self._pointer.square if self._pointer else None

    @property
    def _templates(self) -> int:
        """A battery pools its barrage, but each flamer lays a template of its own."""
        fires = (each.fire for each in self._volleys if each.fire.weapon.is_a_template)
        return max((len(fire.firers) for fire in fires if fire.weapon.hit is not None), default=1)

    def subject(self, session: Session) -> str:
        return self._command.text

    def follow(self, session: Session) -> None:
        if not machine.allows(session.phase, "volley"):
            raise Refused(f"another seat has gone on to {PHASES[session.phase].title}")
        if len(session.history.entries) != self._planned_at:
            self._change(session)

    def work(self) -> bool:
        return self._pointer.work() if self._pointer else bool(self._job and self._job.work())

    def picture(self) -> Picture | None:
        return self._pointer.picture() if self._pointer else None

    def click_square(self, session: Session, place: Place) -> None:
        if self._pointer and self._pointer.point_at(place):
            self._change(session)

    def _asks_who_is_beneath(self, game: Game) -> bool:
        is_one = self._pointer or len(self._models(game)) == 1
        templates = (each.fire for each in self._volleys if each.fire.weapon.is_a_template)
        # The rest ask for themselves, once their dice have said where they fall.
        is_placed_now = any(not fire.is_placed_by_dice for fire in templates)
        return (is_placed_now or bool(self._target.bp)) and not (is_one or self._says_the_dead)

    def _is_at_nobody(self, game: Game) -> bool:
        is_lone = len(self._command.targets) == 1
        return is_lone and self._digits == "0" and self._asks_who_is_beneath(game)

    def press(self, session: Session, key: str) -> Outcome:
        game = session.game
        if key == "backspace" and self._digits:
            self._digits = ""
            self._change(session, count=None)
        elif key in (*WAYS_OUT, "backspace"):
            return Close(self._home)
        elif key in _DIGITS and self._asks_who_is_beneath(game):
            typed, self._digits = self._digits + key, ""
            if self._target.count:
                self._change(session, count=None)  # If the new one is refused, none is left.
            self._change(session, count=int(typed) or None)
            self._digits = typed.lstrip("0") or "0"
        elif key == "enter" and self._is_at_nobody(game):
            return self._with_results(game, (0,))
        elif key in _DIGITS:
            self._digits += key
            return self._say(game, by_enter=False)
        elif key == "enter" and self._digits and not self._asks_who_is_beneath(game):
            return self._say(game, by_enter=True)
        elif key in ("enter", SAY, AND):
            return self._go_on(game, key)
        elif key == DEAD and self._is_a_template:
            self._says_the_dead, self._digits = True, ""
        elif self._pointer and self._pointer.press(key):
            self._change(session)
        elif key == APART and self._templates > 1:
            self._lie_apart = not self._lie_apart
            self._change(session)
        elif key in ("j", "tab"):
            return self._other_models(session)
        elif key == workings.KEY:
            sums = [
                f"{each.fire.weapon.name}: {';  '.join(sums_of(each, self._square))}"
                for each in self._volleys
            ]
            return workings.show(sums, self._reminders, self.hints(session))
        elif session.keymap.action(key) == "odds":
            return Show(chart(game, self._shoots[self._volleys.index(self._strongest)]))
        elif session.keymap.action(key) == "command":
            return Open(CommandPrompt(session, self._command.text + " "), self._home)
        elif words := self._adjustment(game, key):
            self._change(session, **words)
        return Stay()

    def _other_models(self, session: Session) -> Outcome:
        """Of two parts it turns to the other, and of more it asks which."""
        game = session.game
        parts = parts_of(self._models(game)[0].card)

        def turn_to(part: str) -> Then:
            def turned(later: Session) -> Outcome:
                self._turn_to(later, part)
                return Open(self)

            return turned

        if len(parts) <= 2:
            return turn_to(parts[0] if self._target.model != parts[0] else parts[-1])(session)
        choices = {}
        for key, part in zip(digits[1:] + ascii_lowercase, parts, strict=False):
            models = lookup.targets(lookup.find_unit(game, part))
            where = models[0].detachment.id.partition("/")[2]
            choices[key] = Choice(
                f"{models[0].profile.name} x{len(models)} /{where}", turn_to(part)
            )
        return Open(WhichPrompt("At which of them?", choices, self._command.text))

    def _adjustment(self, game: Game, key: str) -> dict[str, Any]:
        target = self._target
        if key in ("s", "r") and self._pointer:
            facing: Facing = "side" if key == "s" else "rear"
            self._pointer.face("front" if self._pointer.facing == facing else facing)
            return {"left": False}
        if word := _SWITCHES.get(key):
            words = {"side": False, "rear": False} if key in "sr" else {}
            return words | {word: not getattr(target, word)}
        if key == "c":
            return _in_cover((target.depth_of_cover + 1) % (MOST_COVER + 1))
        if key in ("+", "-"):
            return {"mod": target.mod + (1 if key == "+" else -1)}
        if key == "m":
            healer = classes.of(self._models(game)[0].profile).healer or "medic"
            return {healer: not target.healer}
        if key == "w":
            return {"claims": claiming.following(target.claims, self._offered(game))}
        return {}

    def _offered(self, game: Game) -> list[str]:
        return claims_on_offer(game, self._shoots[0])

    def likely(self, session: Session) -> Iterator[Outcome]:
        game = session.game
        if game.settings.dice == "program" and not self._says_the_dead:
            yield self._go_on(game, "enter")
        elif len(self._command.targets) == 1 and not self._pointer:
            for number in range(min(len(self._models(game)), _USUALLY_DEAD) + 1):
                yield self._with_results(game, (number,))

    def _go_on(self, game: Game, key: str) -> Outcome:
        if key == AND and self._says_the_dead and not self._results:
            return self._more(self._command)
        if self._says_the_dead or self._results:
            raise Refused("type how many died")
        if self._asks_who_is_beneath(game) and not self._target.count:
            raise Refused(
                "type how many are beneath the template" + ", at least 1" * bool(self._digits)
            )
        if key == AND:
            return self._more(self._command)
        return Submit(
            self._command, saying=key == SAY, cursor=self._home, insists=not self._forbidden
        )

    def _say(self, game: Game, by_enter: bool) -> Outcome:
        """A number for each target in turn. It needs no Enter if no digit could follow it."""
        models = self._models(game, len(self._results))
        number, takes_markers = int(self._digits[:9]), not volleys.can_be_killed(models[0])
        most = sum(each.fire.number for each in self._volleys) if takes_markers else len(models)
        most = (
            MOST_SHOTS
            if takes_markers and any(each.fire.unrolled for each in self._volleys)
            else most
        )
        if number and damage.kind(models[0].profile).has_template:
            self._digits = ""
            raise Refused(f"its hits have to be located: Enter rolls them, or {SAY} takes counts")
        if number > most:
            # They may be faces, so they stay, and no later one of them is taken for the result.
            self._digits = "" if by_enter else self._digits[:9]
            raise Refused(f"{number} is too many: the most is {most}. Enter comes before faces")
        if number and number * 10 <= most and not by_enter:
            return Stay()
        self._digits, results = "", [*self._results, number]
        if len(results) < len(self._command.targets):
            self._results = results
            return Stay()
        return self._with_results(game, tuple(results))._replace(spares_an_enter=not by_enter)

    def _with_results(self, game: Game, results: tuple[int, ...]) -> Submit:
        if results in self._said:
            return self._said[results]
        targets = []
        for place, (target, result) in enumerate(zip(self._command.targets, results, strict=True)):
            is_killed = not result or volleys.can_be_killed(self._models(game, place)[0])
            said = replace(target, killed=result) if is_killed else replace(target, failed=result)
            targets.append(replace(said, count=None, aim=None))
        command = changed(self._command, targets=tuple(targets))
        is_allowed = False
        with suppress(Refused):  # It is refused again as it is given.
            is_allowed = not volleys.what_is_forbidden(game, command)
        self._said[results] = Submit(command, cursor=self._home, saying=True, insists=is_allowed)
        return self._said[results]

    def marks(self) -> dict[str, Mark]:
        card = self._volleys[0].targets[0].model.card
        toll = self._job and self._job.result
        is_whole = len(self._command.targets) == 1
        return {
            card.id: Mark(letter_of(card), whole_volley.in_brief(toll) if toll and is_whole else "")
        }

    def line(self, session: Session, width: int) -> Line:
        game = session.game
        is_saying = bool(self._says_the_dead or self._results or self._digits)
        # A number is for the first target that has no result yet. All else is about the last.
        first = self._models(game, len(self._results))
        models = first if is_saying else self._models(game)
        number = "died" if volleys.can_be_killed(first[0]) else "failed saves"
        if models != first:
            number = f"{number} in {_where(first[0])}"
        rolls = "Enter rolls" if game.settings.dice == "program" else "Enter for dice"
        question = f"{rolls}, or how many {number}?"
        question = question if len(question) + 20 < width else f"Enter, or {number}?"
        if self._asks_who_is_beneath(game):
            templates = "each template" if self._templates > 1 else "it"
            models, question = self._models(game), f"How many are beneath {templates}?"
            question = question if len(question) + 20 < width else f"Beneath {templates}?"
        elif self._pointer:
            question = rolls
        elif is_saying:
            question = f"How many {number}?"
        where = _where(models[0])
        if (spill := (self._target.count or 0) - len(models)) > 0 and self._is_a_template:
            where += f" and {spill} more of {models[0].card.id}"
        name = (
            f"{len(models)} {models[0].profile.name}" if len(models) > 1 else models[0].profile.name
        )
        name = cut(name, max(6, width - len(question + where + self._digits) - 7))
        return (f" {name} {where}: ", "bold"), (f"{question} ", ""), (self._digits or " ", "cursor")

    def detail(self, session: Session, width: int) -> list[Line]:
        lines = []
        if self._pointer:
            alone = f"{self._strongest.fire.weapon.name} alone, " if len(self._volleys) > 1 else ""
            lines += self._pointer.lines(width, alone)
        told = list(
            dict.fromkeys(
                workings.sum_line(each, self._square, width - 1) for each in self._volleys
            )
        )
        if len(told) > _MOST_SUMS:
            told[_MOST_SUMS - 1 :] = [
                f"and {len(told) - _MOST_SUMS + 1} more: {workings.KEY} shows them"
            ]
        lines += [plain(cut(f" {text}", width)) for text in told]
        for text in self._forbidden[:1]:
            lines += paragraph(f"By the book, {text}", width, tone="ask")
        return lines + workings.unapplied_lines(self._reminders, width)

    def hints(self, session: Session) -> Hints:
        game, target, model = session.game, self._target, self._models(session.game)[0]

        def switch(key: str, word: str, is_on: object) -> tuple[str, str]:
            return key, f"[{word}]" if is_on else word

        depth = target.depth_of_cover
        hints = [("Enter", "dice"), switch("c", f"cover -{depth}" if depth else "cover", depth)]
        if self._templates > 1:
            hints.append((APART, "[apart]" if self._lie_apart else "on the same"))
        if self._is_a_template and not self._pointer:
            hints.append((DEAD, "the dead"))
        if self._pointer:
            hints[1:1] = pointer.HINTS
        if len(parts_of(model.card)) > 1:
            hints.append(("j", "other models"))
        if machine.MACHINE[session.phase].fire_is_snap:
            hints.append(switch("k", "charger", target.charged))
        if model.profile.type != "infantry":
            hints += [switch("s", "side", target.side), switch("r", "rear", target.rear)]
        hints.append((AND, "and at"))
        if healer := counters.healer_for(game, model):
            hints.append(switch("m", healer.title(), target.healer))
        if counters.has_aura(game.enemy(model.side), "marked"):
            hints.append(switch("l", "marked", target.marked))
        if offered := self._offered(game):
            hints.append(switch("w", target.claims or claiming.hint(offered), target.claims))
        return [*hints, (SAY, "say hits"), ("+ -", "mod"), workings.HINT, ("Esc", "cancel")]


def _where(model: Model) -> str:
    return model.detachment.id if len(model.card.detachments) > 1 else model.card.id
