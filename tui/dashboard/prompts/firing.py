"""The first half of a volley, firer first: its weapons, and what they would do to each enemy."""

from contextlib import suppress

from msgspec.structs import replace

from core.controller import machine
from core.controller.commands import OpenFire
from core.controller.shooting import declaring
from core.controller.shooting.declaring import Battery
from core.errors import Refused
from core.game import activations, firing, lookup, reminders
from core.game.state import CardInPlay, Detachment, Game
from core.notation.weapon_text import numbers_text
from core.odds import whole_volley
from core.rules.chances import Working
from core.rules.orders import PHASES
from core.rules.shot import HEALERS
from core.rules.structures import Structure
from tui.dashboard.prompts import structures
from tui.dashboard.prompts.plain import Choice, KeyPrompt, TextPrompt
from tui.dashboard.prompts.prompt import Hints, Open, Outcome, Stay, Submit
from tui.dashboard.prompts.targets import TargetPrompt, likeliest_part
from tui.dashboard.prompts.volley import VolleyPrompt, aimed_at
from tui.dashboard.session import Session, Spot
from tui.kit.jobs import Job
from tui.kit.lines import Line, cut, packed, paragraph, plain

LEAVE_OUT = "-"
INDIRECT = "*"
ANOTHER = "."
_DIGITS = tuple("0123456789")
_MOST_LISTED = 4


def begin(session: Session, firer: Detachment | CardInPlay) -> Outcome:
    command = OpenFire(firer.id, ())
    card = firer if isinstance(firer, CardInPlay) else firer.card
    prompt = FirePrompt(session.game, command, Spot.of(card))
    if not prompt.cards:
        raise Refused(f"{prompt.side.label} has no model on the table")
    return prompt.opened()


def _ticked(number: int, fires: bool) -> str:
    return f"[{number}]" if fires else f" {number} "


class FirePrompt(TargetPrompt):
    def __init__(self, game: Game, command: OpenFire, home: Spot) -> None:
        """The command has the targets that were picked before this one, if any."""
        self._unit = lookup.find_unit(game, command.firer)
        super().__init__(game.enemy(self._unit.card.side), home)
        self._command = command
        self._every = declaring.every_battery(game, command)
        if self._every and not (command.weapon or any(each.fires_unasked for each in self._every)):
            self._command = replace(command, weapon=str(self._every[0].number))
        self._firing: list[Battery] = []
        self._may_be_indirect: list[Battery] = []
        self._leaving_out = False
        self._dice = ""  # These digits give the last target its share.
        self._words: dict[str, str] = {}
        self._structures: dict[Structure, str] = {}  # It could harm these.
        self._job: Job[None] | None = None
        self._weighed: object = None

    def subject(self, session: Session) -> str:
        return self._command.firer

    def follow(self, session: Session) -> None:
        game = session.game
        if not machine.allows(session.phase, "volley"):
            raise Refused(f"another seat has gone on to {PHASES[session.phase].title}")
        if (terms := (self._command, len(session.history.entries))) == self._weighed:
            return
        self._weighed, self._words, self._firing = terms, {}, []
        for card in self.cards[:1]:
            with suppress(Refused):
                self._firing = declaring.chosen(game, self._at(game, card, alone=True))
        if not self._command.targets:
            self._structures = structures.within_its_power(game, self._command)
        self._may_be_indirect = [
            each
            for each in self._firing
            if each.firers and firing.may_fire_indirectly(game, each.firers[0])
        ]
        self._job = Job(self._weigh(game))

    def _at(self, game: Game, card: CardInPlay, alone: bool = False) -> OpenFire:
        earlier = () if alone else self._command.targets
        if earlier and self._dice:
            earlier = (*earlier[:-1], replace(earlier[-1], count=int(self._dice) or None))
        return replace(
            self._command, targets=(*earlier, aimed_at(game, likeliest_part(game, card)))
        )

    def _weigh(self, game: Game) -> Working[None]:
        for card in () if self._command.targets else self.cards:
            yield
            with suppress(Refused):
                toll = yield from whole_volley.toll(game, self._at(game, card))
                self._words[card.id] = whole_volley.in_brief(toll)
        # A whole army is searched for these once, and the target's letter should not wait for it.
        for healer in HEALERS:
            yield
            reminders.of_healers(self.side, healer)

    def work(self) -> bool:
        return self._job is not None and self._job.work()

    def words_for(self, card: CardInPlay) -> str:
        # They come all at once, so that the rows are sent to the terminal once.
        return "" if self._job and self._job.is_working else self._words.get(card.id, "")

    def picked(self, session: Session, card: CardInPlay) -> Outcome:
        game = session.game
        if not self._every:
            return self._ask_for_the_dead(likeliest_part(game, card), card)

        def more(command: OpenFire) -> Outcome:
            return FirePrompt(game, command, self.home).opened()

        return Open(VolleyPrompt(session, self._at(game, card), self.home, more), Spot.of(card))

    def _ask_for_the_dead(self, target: str, card: CardInPlay) -> Outcome:
        """A list from paper has no weapons to roll for."""

        def accept(_: Session, text: str) -> Outcome:
            command = f"volley {self._command.firer} at {target} killed {text}"
            return Submit(command, cursor=self.home)

        label = f"Its list gives no weapon. How many of {cut(card.label, 20)} died? "
        return Open(TextPrompt(label, accept, subject=target), Spot.of(card))

    def press(self, session: Session, key: str) -> Outcome:
        leaving_out, self._leaving_out = self._leaving_out, key == LEAVE_OUT
        if self._command.targets:
            if key in _DIGITS and not self._is_a_template:
                self._dice = (self._dice + key)[-3:]
            return super().press(session, key)
        if key in _DIGITS:
            self._pick_weapon(int(key) or 10, leaving_out)
            self.follow(session)
        elif key in (ANOTHER, "tab") and (others := self._others(session.game)):
            return begin(session, others[0])
        elif structure := structures.with_letter(session.game, key):
            return structures.fire_at(session, self._command, structure, self.home)
        elif key == INDIRECT and self._has_a_barrage:
            return self._indirect()
        else:
            return super().press(session, key)
        return Stay()

    @property
    def _is_a_template(self) -> bool:
        return any(each.weapon.is_a_template for each in self._firing)

    @property
    def _has_a_barrage(self) -> bool:
        return any(each.weapon.barrage for each in self._may_be_indirect)

    def _pick_weapon(self, number: int, leaving_out: bool) -> None:
        """The first digit picks one weapon alone. Later ones add a weapon, or take it away."""
        if number not in [each.number for each in self._every]:
            raise Refused(f"it has no weapon {number}")
        on = {each.number for each in self._firing}
        if leaving_out:
            on -= {number}
        else:
            on = on ^ {number} if self._command.weapon else {number}
        self._command = replace(self._command, weapon=",".join(map(str, sorted(on))))

    def _others(self, game: Game) -> list[Detachment]:
        """The card's other detachments, from the next one round, with those still to act first."""
        every, own = self._unit.card.detachments, self._unit.whole
        if not isinstance(own, Detachment):
            return []
        place = every.index(own)
        others = [each for each in every[place + 1 :] + every[:place] if each.living]
        return sorted(others, key=lambda each: not activations.is_waiting(game, each))

    def _indirect(self) -> Outcome:
        def called(words: str) -> Submit:
            return Submit(f"call {self._command.firer}{words}", then=lambda _: self.opened())

        choices = {
            "y": Choice("yes, D6 cm", called(" observer")),
            "n": Choice("no, 2D6 cm", called("")),
        }
        label = "Does a Forward Observer call it in?"
        return Open(KeyPrompt(label, choices, self._command.firer), self.home)

    def line(self, session: Session, width: int) -> Line:
        if not self._command.targets:
            fires = "snap fires" if machine.MACHINE[session.phase].fire_is_snap else "fires"
            return plain(
                f" {cut(self._unit.label, width - len(fires) - 12)} {fires}. At whom?", "bold"
            )
        if self._is_a_template:
            return plain(" Who else is beneath the template?", "bold")
        last = lookup.find_unit(session.game, self._command.targets[-1].model).who.id
        share = f"{self._dice} dice" if self._dice else "An even share"
        return plain(cut(f" {share} at {last}. The rest at whom?", width), "bold")

    def detail(self, session: Session, width: int) -> list[Line]:
        listed = structures.lettered(
            session.game, [*self._structures], self._structures.__getitem__
        )
        # A long list of targets leaves the log no room, and its scatter is wanted now.
        called = [each for each in session.history.done[-1:] if each.verb == "call"]
        told = [
            line for each in called for line in paragraph(" ".join(each.log), width, tone="ask")
        ]
        return [*structures.in_columns(listed, width), *told, *self._weapon_lines(width)]

    def _weapon_lines(self, width: int) -> list[Line]:
        on = {each.number: each for each in self._firing}
        every = {each.number: each for each in self._every} | on
        if len(every) > _MOST_LISTED:
            names = (
                (n, f"{_ticked(n, n in on)} {each.weapon.name} {each.weapon.range}".rstrip())
                for n, each in every.items()
            )
            return packed([(name, "" if n in on else "gone") for n, name in names], width)
        lines = []
        for number, battery in every.items():
            count = sum(len(each.firers) for each in self._firing if each.number == number)
            weapon, lead = (
                battery.weapon,
                f" {_ticked(number, number in on)} " if len(every) > 1 else " ",
            )
            numbers = f" {weapon.range} {numbers_text(weapon)}".replace("  ", " ")
            name = f"{weapon.name} x{count}" if count > 1 else weapon.name
            text = lead + cut(name, max(12, width - len(lead + numbers))) + numbers
            if battery.number:
                lines.append(plain(cut(text, width), "" if number in on else "gone"))
        return lines

    def hints(self, session: Session) -> Hints:
        target, way_out = super().hints(session)
        if self._command.targets:
            return [target, *([] if self._is_a_template else [("1-99", "its dice")]), way_out]
        hints = [target, *([("A-Z", "a structure")] if self._structures else [])]
        if (most := max((each.number for each in self._every), default=1)) > 1:
            hints += [(f"1-{most}", "one weapon"), (f"{LEAVE_OUT}1", "leaves it out")]
        if self._others(session.game):
            hints.append((ANOTHER, "next detachment"))
        if self._has_a_barrage:
            hints.append((INDIRECT, "indirect"))
        return [*hints, way_out]
