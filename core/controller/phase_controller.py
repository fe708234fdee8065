"""The phase controller: it takes a player's command, and gives an entry or a refusal."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.controller import consent, machine, revealing, settling, turn_order, win
from core.controller.actions import transports
from core.controller.commands import Agree, Command, Decline, Redo, Rolling, Undo
from core.controller.dice import Answer, Dice, DiceWanted, ProgramDice, StagedDice, TypedDice
from core.controller.grammar import parse
from core.controller.resolution import Resolution, Shelf
from core.controller.verbs import verb_of
from core.errors import Refused
from core.game import reminders
from core.game.events import Asked, Entry, Event, PlayersNamed, Rolled, Sealed
from core.game.history import History
from core.game.log import Line, Words, in_full
from core.game.seating import Player
from core.rules.orders import Phase
from core.text import either, quoted

ANYBODY = Player()


class PhaseController:
    """It leaves the game as it was: an entry takes effect when it is added to the history."""

    def __init__(
        self, history: History, player: Player = ANYBODY, seed: int = 0, shelf: Shelf | None = None
    ) -> None:
        """`seed` serves a game that has none of its own."""
        self._history = history
        self._game = history.game
        self._player = player
        self._seed = seed if history.setup.seed is None else history.setup.seed
        self._shelf = shelf

    def send(
        self, command: Command, answers: Sequence[Answer] | None = None, jump: Phase | None = None
    ) -> Entry:
        """With `answers` the dice are taken stage by stage, and DiceWanted asks for the next.

        `jump` goes forward to that phase first.
        """
        player, request = self._player, self._game.request
        player.check_plays(self._game)
        if isinstance(command, Decline):
            return self._decline()
        is_theirs_too = request and player.name in request.answerers
        if isinstance(command, Agree) or (request and is_theirs_too and _is(command, request)):
            return self._agree(answers)
        opponents, wish = player.opponents(self._game), verb_of(command).asks_to
        # Nobody types the dice of a command that may yet be declined.
        entry = self._judge(command, player, None if opponents and wish else answers, jump)
        if opponents and (wish or consent.is_needed_for(self._history, entry)):
            wish = wish or f"change the result with {quoted(command.text)}"
            asked = Asked(player.name, command.text, wish, tuple(opponents))
            waiting = f"{either(opponents)} can 'agree' or 'decline'"
            return self._aside("ask", command, f"{player.name} asks to {wish}: {waiting}", asked)
        return entry

    def _request(self) -> Asked:
        if self._game.request is None:
            raise Refused("nothing waits for an answer. A request lapses if the game moves on")
        return self._game.request

    def _agree(self, answers: Sequence[Answer] | None) -> Entry:
        request, name = self._request(), self._player.name
        asker = self._player._replace(name=request.player)
        if name not in asker.opponents(self._game):
            raise Refused(f"that is for {either(request.answerers)} to agree to")
        entry = self._judge(parse(request.command), asker, answers, None)
        line = Line(parts=(Words(f"{request.player} asked for this, and {name} agrees"),))
        return replace(entry, log=(*entry.log, in_full(line)), lines=(*entry.lines, line))

    def _decline(self) -> Entry:
        request, name = self._request(), self._player.name
        answer = "declines" if name in request.answerers else "no longer asks"
        return self._aside("decline", Decline(text="decline"), f"{name} {answer} to {request.wish}")

    def _aside(self, verb: str, command: Command, words: str, *events: Event) -> Entry:
        entry = self._entry(verb, command.text, [Line(parts=(Words(words),))], events)
        return replace(entry, is_aside=True)

    def _entry(self, verb: str, text: str, lines: list[Line], events: Sequence[Event]) -> Entry:
        number, game = len(self._history.entries) + 1, self._game
        log = tuple(map(in_full, lines))
        return Entry(number, verb, text, game.turn, game.phase, log, (*events,), lines=(*lines,))

    def _judge(
        self, command: Command, player: Player, answers: Sequence[Answer] | None, jump: Phase | None
    ) -> Entry:
        verb, game = verb_of(command), self._game
        if isinstance(command, Undo | Redo):
            return self._step_back_or_on(verb.name, player)
        verb.check_not_over(game)
        # A game that is ending has no secrets left to keep from its last rolls.
        sides = game.sides if verb.ends_secrets else [game.side_of(player.name)]
        known = {k: v for side in sides for k, v in self._history.sealed_orders(side).items()}
        resolution = Resolution(game, self._dice(command, answers), self._shelf, player, known)
        try:
            self._resolve(resolution, command, jump)
            text = resolution.recorded_as or command.text
            entry = self._entry(verb.name, text, resolution.lines, resolution.events)
            return replace(entry, correction=resolution.is_correction, is_aside=resolution.is_aside)
        except DiceWanted as wanted:
            wanted.so_far = resolution.so_far(wanted.ask)
            raise
        finally:
            resolution.trail.unwind()

    def _resolve(self, resolution: Resolution, command: Command, jump: Phase | None) -> None:
        verb, game = verb_of(command), self._game
        assert verb.run
        lead = win.lead(game)
        if jump in machine.later(game.phase):
            machine.go_to(resolution, jump)
        machine.check_allowed(game.phase, verb.name)
        if game.sealed and verb.orders_needed:
            revealing.reveal(resolution, verb.orders_needed(game, command))
        verb.run(resolution, command)
        if not resolution.is_aside:
            self._settle(resolution, lead)
        resolution.dice.finish()

    def _settle(self, resolution: Resolution, lead: win.Lead | None) -> None:
        """All that follows from a command, whichever it was."""
        settling.tell_of_deaths(resolution)
        settling.take_stock(resolution)
        transports.lose_those_with_no_way_out(resolution)
        turn_order.follow(resolution)
        if resolution.is_correction:
            win.review(resolution, lead)
        win.check(resolution)
        if resolution.reminders:
            resolution.aside("Not applied", reminders.names(resolution.reminders))
        rolled = any(isinstance(event, Rolled) and not event.typed for event in resolution.events)
        if rolled and self._history.undone:
            resolution.say("(a fresh roll, after an undo)")

    def _dice(self, command: Command, answers: Sequence[Answer] | None) -> Dice:
        if isinstance(command, Rolling) and command.dice is not None:
            return TypedDice(command.dice)
        program = ProgramDice(self._seed, self._history.program_dice)
        return program if answers is None else StagedDice(answers, program)

    def _step_back_or_on(self, verb: str, player: Player) -> Entry:
        game, stack = self._game, self._history.done if verb == "undo" else self._history.undone
        if not stack:
            raise Refused(f"there is nothing to {verb}")
        last = stack[-1]
        for side in filter(game.keeps_secrets, game.sides):
            sealed = (each for each in last.events if isinstance(each, Sealed))
            if any(key.startswith(side.letter) for each in sealed for key in each.detachments):
                revealing.check_own(game, player, side, f"{verb} its order")
        seats: list[Event] = []
        if player.table is not None and any(isinstance(e, PlayersNamed) for e in last.events):
            # An earlier release made the naming of players a step. They stay where they are.
            seats += (PlayersNamed(side.index, side.named, side.left) for side in game.sides)
        heading = "Undone" if verb == "undo" else "Redone"
        line = Line(heading=heading, parts=(Words(" / ".join(last.log)),))
        return replace(self._entry(verb, verb, [line], seats), about=last.number)


def _is(command: Command, request: Asked) -> bool:
    """To ask for what the other side has asked for is to agree."""
    return replace(command, text="") == replace(parse(request.command), text="")
