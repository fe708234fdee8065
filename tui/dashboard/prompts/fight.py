"""Entering a fight or a melee. The cursor crosses to the other army, to pick the opponent."""

import re
from collections.abc import Iterator
from contextlib import suppress

from core.controller import claiming
from core.controller.combat import pairing
from core.controller.combat.assault import Fighter, plan_fight, roles
from core.controller.commands import WHO, Fight, Melee
from core.controller.grammar import changed
from core.controller.limits import MOST_COVER
from core.errors import Refused
from core.game import counters, lookup, reminders
from core.game.reminders import Reminder
from core.rules.modifiers import NEVER
from core.rules.needs import depends_on
from core.text import either
from tui.dashboard.prompts import workings
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.morale import fight_after_offers
from tui.dashboard.prompts.odds import chart
from tui.dashboard.prompts.pick import CURSOR_ACTIONS
from tui.dashboard.prompts.plain import TextPrompt
from tui.dashboard.prompts.prompt import (
    Close,
    Hints,
    Open,
    Outcome,
    Pass,
    Prompt,
    Show,
    Stay,
    Submit,
)
from tui.dashboard.session import Selection, Session, Spot
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, cut, plain

# Each of these keys goes round nobody, the first model, the second, and both.
_WHO_KEYS = {"e": "fear", "c": "leader", "h": "charging", "i": "immobile"}
_MORE_IN_CONTACT = {"-": (-1, 0), "+": (1, 0), "=": (1, 0), "[": (0, -1), "]": (0, 1)}
_CYCLE = ("", *WHO)


def begin(session: Session, kind: type[Fight | Melee]) -> Outcome:
    prompt, enemy = (
        FightPrompt(session.row, Spot(session.cursor.side), kind),
        session.game.enemy(session.side),
    )
    if not enemy.cards:
        raise Refused("the other army has no cards yet")
    return Open(prompt, Spot(enemy.index))


def _sum(fighter: Fighter) -> str:
    stance, loser = fighter.stance, fighter.if_beaten
    parts = [f"{stance.dice}D6" if stance.dice else f"no dice ({stance.why_no_dice})", stance.sum]
    if stance.reroll and stance.reroll.only_one:
        parts.append(f"re-rolls its lowest die, if {stance.reroll.up_to} or less")
    elif stance.reroll:
        faces = (f"{face}s" for face in range(1, stance.reroll.up_to + 1))
        parts.append(f"re-rolls {either(faces, 'and')}")
    if loser.to_save.number < NEVER:
        parts.append(f"saves on {loser.to_save.number}+")
    if loser.healer:
        parts.append(f"{loser.healer.title()} near")
    return f"{fighter.model.id}: {', '.join(parts)}"


class FightPrompt(Prompt):
    follows_cursor = True

    def __init__(self, first: Selection, home: Spot, kind: type[Fight | Melee]) -> None:
        super().__init__()
        self._first, self._home = first, home
        self._command: Fight | Melee = kind(self._first.address, self._first.address)
        self._couples: list[pairing.Couple] = []
        self._fighters: tuple[Fighter, ...] = ()
        self._reminders: list[Reminder] = []
        self._healers_near = False
        self._offered: list[str] = []

    def subject(self, session: Session) -> str:
        return self._command.text

    def follow(self, session: Session) -> None:
        game = session.game
        claims, is_another = self._command.claims, self._command.second != session.row.address
        self._command = changed(
            self._command, second=session.row.address, medic="", mechanic="", claims=""
        )
        self._couples, self._fighters = [], ()
        with suppress(Refused):
            if isinstance(self._command, Melee) and (is_another or not self._command.engaged):
                self._command = changed(self._command, engaged=None)
                self._command = changed(
                    self._command, engaged=pairing.likely_engaged(game, self._command)
                )
            self._couples = pairing.couples_of(game, self._command)
        offers = (claiming.on_offer(game, roles(*couple)) for couple in self._couples)
        self._offered = list(dict.fromkeys(word for words in offers for word in words))
        words = self._healers(session) if self._healers_near else {}
        if claims := claiming.still_offered(claims, self._offered):
            words["claims"] = claims
        if words:
            self._command = changed(self._command, **words)
        fight = self._first_fight(session)
        if self._couples:
            self._fighters = plan_fight(game, fight)
        self._reminders = reminders.of_fight(*(each.model for each in self._fighters))
        self.odds.command = fight
        super().follow(session)

    def _first_fight(self, session: Session) -> Fight:
        """The sums and the odds on show are this fight's. Its odds also say why it is refused."""
        command = self._command
        if isinstance(command, Fight):
            return command
        if not self._couples:
            return changed(Fight(command.first, command.second))
        return changed(pairing.fight_of(session.game, command, self._couples[0]))

    def _healers(self, session: Session) -> dict[str, str]:
        """For each kind of healer, which of the two sides it could help."""
        words: dict[str, str] = {}
        for couple in self._couples:
            for who, model in zip(WHO, couple, strict=False):
                if healer := counters.healer_for(session.game, model):
                    words[healer] = who if words.get(healer, who) == who else "both"
        return words

    def press(self, session: Session, key: str) -> Outcome:
        action, command = session.keymap.action(key), self._command
        if key in (*WAYS_OUT, "backspace"):
            return Close(self._home)
        if key == "enter" or action == ("melee" if isinstance(command, Melee) else "fight"):
            return self._fight(session)
        if action == "command":
            return Open(CommandPrompt(session, command.text + " "), self._home)
        if action == "odds":
            return Show(chart(session.game, self._first_fight(session)))
        if action in CURSOR_ACTIONS or key.isdigit():
            return Pass(key)
        if key == workings.KEY:
            return workings.show(
                list(map(_sum, self._fighters)), self._reminders, self.hints(session)
            )
        if key == "n" and isinstance(command, Melee) and self._couples:
            label = f"How many of {cut(self._first.name, 16)}, and how many of theirs: "
            return Open(TextPrompt(label, self._count_them, subject=command.text))
        self._adjust(key, session)
        if self._command is not command or key == "m":
            self.follow(session)
        return Stay()

    def likely(self, session: Session) -> Iterator[Outcome]:
        yield self._fight(session)

    def _fight(self, session: Session) -> Outcome:
        command = self._command
        if isinstance(command, Melee) and command.engaged == self._all_of_both(session):
            command = changed(command, engaged=None)
        outcome = fight_after_offers(session, command) if self._fighters else Submit(command)
        assert isinstance(outcome, Open | Submit)
        return outcome._replace(cursor=self._home)

    def _all_of_both(self, session: Session) -> tuple[int, ...]:
        units = self._first.models, session.row.models
        return tuple(sum(map(lookup.is_exposed, models)) for models in units)

    def _count_them(self, session: Session, text: str) -> Outcome:
        numbers = re.findall(r"[0-9]{1,3}", text)
        numbers = numbers if len(numbers) == 2 else list("".join(numbers))
        if len(numbers) != 2:
            raise Refused("type two numbers, such as 4 6")
        command = changed(self._command, engaged=tuple(map(int, numbers)))
        pairing.couples_of(session.game, command)
        self._command = command
        self.follow(session)
        return Open(self)

    def _adjust(self, key: str, session: Session) -> None:
        command = self._command
        if word := _WHO_KEYS.get(key):
            following = _CYCLE[(_CYCLE.index(getattr(command, word)) + 1) % len(_CYCLE)]
            self._command = changed(command, **{word: following})
        elif key in ("b", "B"):
            bonuses, place = list(command.structure), "bB".index(key)
            bonuses[place] = (bonuses[place] + 1) % (MOST_COVER + 1)
            self._command = changed(command, structure=tuple(bonuses))
        elif key == "w":
            self._command = changed(command, woods=not command.woods)
        elif key == "a":
            following = claiming.following(command.claims, self._offered)
            self._command = changed(command, claims=following)
        elif key in _MORE_IN_CONTACT and isinstance(command, Melee) and command.engaged:
            steps = zip(
                command.engaged, _MORE_IN_CONTACT[key], self._all_of_both(session), strict=True
            )
            engaged = (max(1, min(now + more, most)) for now, more, most in steps)
            self._command = changed(command, engaged=tuple(engaged))
        elif key == "m":
            self._healers_near = not self._healers_near

    def line(self, session: Session, width: int) -> Line:
        charging = self._command.charging
        extras = f"; charging: {charging}" if charging else ""
        if isinstance(self._command, Melee) and self._command.engaged:
            extras = ", {} v {} in contact".format(*self._command.engaged) + extras
        if self._command.claims:
            extras += f"; with {self._command.claims}"
        room = max(4, (width - len(extras) - 10) // 2)
        pair = f" {cut(self._first.name, room)} fights {cut(session.row.name, room)}"
        return (pair, "bold"), (extras, "")

    def detail(self, session: Session, width: int) -> list[Line]:
        sums = [plain(cut(f" {_sum(each)}", width), "bold") for each in self._fighters]
        return [*sums, *self.odds.lines(width), *workings.unapplied_lines(self._reminders, width)]

    def hints(self, session: Session) -> Hints:
        keys, models = session.keymap, [each for couple in self._couples for each in couple]
        hints = [("Enter", "fight"), (keys.both("down", "up"), "opponent")]
        if isinstance(self._command, Melee):
            hints += [("n", "how many"), ("- +", "yours"), ("[ ]", "theirs")]
        if any(counters.has_aura(model.side, "leader near") for model in models):
            hints.append(("c", "Leader"))
        if self._offered:
            hints.append(("a", claiming.hint(self._offered)))
        if self._healers(session):
            hints.append(("m", "healer"))
        if any(depends_on(model.profile, "charging") for model in models):
            hints.append(("h", "charged"))
        if any(depends_on(model.profile, "woods") for model in models):
            hints.append(("w", "woods"))
        return [
            *hints,
            ("b B", "building"),
            ("e", "Fear"),
            ("i", "immobile"),
            *keys.hints("odds", "command"),
            workings.HINT,
            ("Esc", "cancel"),
        ]
