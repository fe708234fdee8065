"""The phase controller: it takes a player's command, and gives an entry or a refusal."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from core.controller import consent, lasting, machine, revealing, settling, turn_order, win
from core.controller.actions import transports
from core.controller.best_squares import BestSquares
from core.controller.blasts import setting_off
from core.controller.commands import Agree, Command, Decline, Mending, Redo, Rolling, Undo
from core.controller.dice import (
    Answer,
    AnswerWanted,
    DiceWanted,
    MendingDice,
    ProgramDice,
    ResumedDice,
    StagedDice,
    TypedDice,
)
from core.controller.grammar import parse
from core.controller.judging import RELEASE, KeptDice, NoDice, NotedDice, Play
from core.controller.powers import drawing, revenge
from core.controller.resolution import Resolution, Shelf
from core.controller.verbs import verb_in, verb_of
from core.errors import Refused
from core.game import numbering, reminders
from core.game.events import Asked, Drew, Entry, Event, PlayersNamed, Sealed
from core.game.history import History
from core.game.log import Line, Words, in_full
from core.game.seating import Player
from core.game.state import Game
from core.rules.orders import Phase
from core.text import either

ANYBODY = Player()


class PhaseController:
    """It leaves the game as it was: an entry takes effect when it is added to the history."""

    def __init__(
        self,
        history: History,
        player: Player = ANYBODY,
        seed: int = 0,
        shelf: Shelf | None = None,
        best_squares: BestSquares | None = None,
    ) -> None:
        """`seed` serves a game that has none of its own."""
        self._history = history
        self._game = history.game
        self._player = player
        self._seed = seed if history.setup.seed is None else history.setup.seed
        self._shelf = shelf
        self._best_squares = best_squares or BestSquares()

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
        dice = self._dice(command, None if opponents and wish else answers)
        entry = self._entry_for(command, player, dice, jump)
        if opponents and (wish := wish or consent.wish_for(self._history, entry)):
            return self._ask(entry, wish, opponents)
        return entry

    def if_agreed(self, command: Mending, answers: Sequence[Answer]) -> Entry:
        """The mending itself, to be looked at. In a club, `send` gives only the request for it."""
        self._player.check_plays(self._game)
        return self._mend(command, self._player, self._dice(command, answers))

    def _ask(self, entry: Entry, wish: str, opponents: list[str]) -> Entry:
        name = self._player.name
        asked = Asked(name, entry.command, wish, tuple(opponents))
        asker, others = self._called(name), self._called(*opponents)
        words = f"{asker} asks to {wish}: {others} can 'agree' or 'decline'"
        # A mending is agreed to as it was shown, and so with the dice that it was shown with.
        shown = entry.lines if entry.is_a_mending else ()
        request = self._entry("ask", entry.command, [Line(parts=(Words(words),)), *shown], [asked])
        dice = entry.dice if entry.is_a_mending else ()
        return replace(request, is_aside=True, secret=entry.secret, dice=dice)

    def _called(self, *players: str) -> str:
        return either(self._game.directory.all_today(players))

    def _request(self) -> Asked:
        if self._game.request is None:
            raise Refused("nothing waits for an answer. A request lapses if the game moves on")
        return self._game.request

    def _agree(self, answers: Sequence[Answer] | None) -> Entry:
        request, name = self._request(), self._player.name
        asker = self._player._replace(name=request.player)
        if name not in asker.opponents(self._game):
            raise Refused(f"that is for {self._called(*request.answerers)} to agree to")
        asking = next(each for each in reversed(self._history.entries) if request in each.events)
        command = parse(asking.secret or request.command)
        dice = self._dice(command, answers)
        if isinstance(command, Mending):
            dice = KeptDice(asking.dice, NoDice())
        entry = self._entry_for(command, asker, dice, None)
        words = f"{self._called(request.player)} asked for this, and {self._called(name)} agrees"
        return _remarked(entry, words)

    def _decline(self) -> Entry:
        request, name = self._request(), self._player.name
        answer = "declines" if name in request.answerers else "no longer asks"
        line = Line(parts=(Words(f"{self._called(name)} {answer} to {request.wish}"),))
        return replace(self._entry("decline", "decline", [line], ()), is_aside=True)

    def _entry(self, verb: str, text: str, lines: list[Line], events: Sequence[Event]) -> Entry:
        number, game = len(self._history.entries) + 1, self._game
        log = tuple(map(in_full, lines))
        return Entry(number, verb, text, game.turn, game.phase, log, (*events,), lines=(*lines,))

    def _entry_for(
        self, command: Command, player: Player, dice: NotedDice, jump: Phase | None
    ) -> Entry:
        verb, game, history = verb_of(command), self._game, self._history
        if isinstance(command, Undo | Redo):
            return self._step_back_or_on(verb.name, player)
        if isinstance(command, Mending):
            return self._mend(command, player, dice)
        # A game that is ending has no secrets left to keep from its last rolls.
        sides = game.sides if verb.ends_secrets else [game.side_of(player.name)]
        known = {k: v for side in sides for k, v in history.sealed_orders(side).items()}
        try:
            entry = self._judge(game, Play(command, dice, player, known, jump))
        except AnswerWanted as wanted:
            if history.setup.seed is None and isinstance(dice.source, ProgramDice | ResumedDice):
                wanted.faces = [face for throw in dice.throws for face in throw.faces]
            raise
        if history.undone and not all(throw.typed for throw in entry.dice):
            return _remarked(entry, "(a fresh roll, after an undo)")
        return entry

    def _judge(self, game: Game, play: Play) -> Entry:
        command, verb = play.command, verb_of(play.command)
        verb.check_not_over(game)
        jump = play.jump if play.jump and play.jump in machine.later(game.phase) else None
        resolution = Resolution(game, play.dice, self._shelf, play.player, play.known_orders)
        resolution.best_squares = self._best_squares
        resolution.new_numbers = partial(numbering.for_entry, self._history, game, play.again)
        resolution.is_judged_again = bool(play.again)
        try:
            self._resolve(resolution, command, jump)
            turn, phase = game.turn, game.phase
        except DiceWanted as wanted:
            wanted.so_far = resolution.so_far(wanted.ask)
            raise
        finally:
            resolution.trail.unwind()
        return Entry(
            play.again or len(self._history.entries) + 1,
            verb.name,
            resolution.recorded_as or command.text,
            turn,
            phase,
            tuple(map(in_full, resolution.lines)),
            tuple(resolution.events),
            correction=resolution.is_correction,
            seat=play.player.name,
            lines=tuple(resolution.lines),
            is_aside=resolution.is_aside,
            dice=play.dice.throws,
            jump=jump,
            secret=command.text if resolution.recorded_as else "",
            release=RELEASE,
        )

    def _resolve(self, resolution: Resolution, command: Command, jump: Phase | None) -> None:
        verb, game = verb_in(resolution.game, command), resolution.game
        assert verb.run
        lead = win.lead(game)
        if jump:
            machine.go_to(resolution, jump)
        machine.check_allowed(game.phase, verb.name)
        if game.sealed and verb.orders_needed:
            revealing.reveal(resolution, verb.orders_needed(game, command))
        resolution.answers = list(command.answer) if isinstance(command, Rolling) else []
        verb.run(resolution, command)
        if not resolution.is_aside:
            self._settle(resolution, lead)
        resolution.dice.finish()
        if resolution.answers:
            raise Refused(f"no question is left for the answer {resolution.answers[0]}")

    def _settle(self, resolution: Resolution, lead: win.Lead | None) -> None:
        """All that follows from a command, whichever it was."""
        revenge.take(resolution)
        settling.tell_of_deaths(resolution)
        settling.split_the_dead(resolution)
        settling.recount_trains(resolution)
        settling.take_stock(resolution)
        transports.lose_those_with_no_way_out(resolution)
        setting_off.explode_the_dead(resolution)
        lasting.end_what_the_dead_kept_up(resolution)
        drawing.keep_hands_to_their_counts(resolution)
        turn_order.follow(resolution)
        if resolution.is_correction:
            win.review(resolution, lead)
        win.check(resolution)
        if resolution.reminders:
            resolution.aside("Not applied", reminders.names(resolution.reminders))

    def _dice(self, command: Command, answers: Sequence[Answer] | None) -> NotedDice:
        if isinstance(command, Rolling) and command.dice is not None:
            return NotedDice(TypedDice(command.dice))
        program = ProgramDice(self._seed, self._history.program_dice)
        if isinstance(command, Rolling) and command.rolled:
            return NotedDice(ResumedDice(command.rolled, program))
        dice = MendingDice(self._seed_for, program) if isinstance(command, Mending) else program
        return NotedDice(dice if answers is None else StagedDice(answers, dice))

    def _seed_for(self, number: int) -> str:
        """Every seat and process has the same one, until a mending gives that entry dice."""
        history = self._history
        taken = sum(
            any(not throw.typed for throw in entry.dice)
            for entry in history.entries
            if any(each.number == number for each in entry.revised)
        )
        seed = (
            history.entries[number - 1].time if history.setup.seed is None else history.setup.seed
        )
        return f"{seed}:{number}:{taken}"

    def _mend(self, command: Mending, player: Player, dice: NotedDice) -> Entry:
        # Most games are never mended, and a key should not wait for this code.
        from core.controller.mending import changes, preview
        from core.controller.mending.mender import Mender

        wanted = changes.read(command.text)
        mender = Mender(self._history, player, dice, self._judge)
        mender.mend(wanted)
        dice.finish()
        has_secret = any(each.secret and each.number in wanted for each in mender.revised)
        text = preview.open_text(wanted, mender) if has_secret else command.text
        lines = preview.lines(self._history, wanted, mender)
        later = (entry for entry in self._history.done if entry.number > min(wanted))
        return replace(
            self._entry(verb_of(command).name, text, lines, self._seats_after(later, player)),
            correction=True,
            dice=dice.throws,
            secret=command.text if has_secret else "",
            retracted=tuple(mender.retracted),
            revised=tuple(mender.revised),
        )

    def _seats_after(self, replayed: Iterable[Entry], player: Player) -> list[Event]:
        """An earlier release made the naming of players a step. They stay where they are."""
        events = (event for entry in replayed for event in entry.events)
        if player.table is None or not any(isinstance(each, PlayersNamed) for each in events):
            return []
        return [PlayersNamed(side.index, side.named, side.left) for side in self._game.sides]

    def _step_back_or_on(self, verb: str, player: Player) -> Entry:
        game, stack = self._game, self._history.done if verb == "undo" else self._history.undone
        if not stack:
            raise Refused(f"there is nothing to {verb}")
        last = stack[-1]
        for side in filter(game.keeps_secrets, game.sides):
            sealed = (each for each in last.events if isinstance(each, Sealed))
            if any(key.startswith(side.letter) for each in sealed for key in each.detachments):
                revealing.check_own(game, player, side, f"{verb} its order")
            if any(isinstance(each, Drew) and each.side == side.index for each in last.events):
                revealing.check_own(game, player, side, f"{verb} its draw")
        heading = "Undone" if verb == "undo" else "Redone"
        words = last.log[:1] if last.is_a_mending else last.log
        line = Line(heading=heading, parts=(Words(" / ".join(words)),))
        seats = self._seats_after([last], player)
        return replace(self._entry(verb, verb, [line], seats), about=last.number)


def _remarked(entry: Entry, words: str) -> Entry:
    line = Line(parts=(Words(words),), kind="remark")
    return replace(entry, log=(*entry.log, words), lines=(*entry.lines, line))


def _is(command: Command, request: Asked) -> bool:
    """To ask for what the other side has asked for is to agree."""
    return replace(command, text="") == replace(parse(request.command), text="")
