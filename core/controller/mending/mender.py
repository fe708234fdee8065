"""Plays a game again with some entries changed. Each later one keeps its command and its dice."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from core.controller import machine
from core.controller.commands import Command, Goto, Next, Rolling, StrikeNote
from core.controller.dice import AnswerWanted, Dice, TypedDice
from core.controller.grammar import parse
from core.controller.judging import (
    RELEASE,
    DiceLacking,
    ForEntry,
    Judge,
    KeptDice,
    NoDice,
    NotedDice,
    Play,
)
from core.controller.mending import meanings, outcomes
from core.controller.mending.changes import Change, without_dice
from core.controller.mending.secrets import Secrets
from core.controller.verbs import verb_of
from core.errors import Refused
from core.game.events import Entry, PhaseBegan, PlayersNamed, Rolled, TemplateGiven, TurnBegan
from core.game.history import History
from core.game.log import in_full
from core.game.replay import Replay
from core.game.seating import Player
from core.rules.orders import Phase
from core.text import plural, quoted

_MOST_NAMED = 5


class Conflict(NamedTuple):
    entry: Entry
    reason: str
    lacks_dice: bool

    @property
    def text(self) -> str:
        return f"Entry {self.entry.number}, {quoted(self.entry.command)}: {self.reason}."


class Conflicts(Refused):
    """Later entries can no longer stand, and must be retracted or amended too."""

    def __init__(self, conflicts: list[Conflict]) -> None:
        self.conflicts = conflicts
        count = plural(len(conflicts), "later entry", "later entries")
        named = " ".join(each.text for each in conflicts[:_MOST_NAMED])
        number = conflicts[0].entry.number
        ways = f"'; retract {number}' or '; amend {number} COMMAND'"
        if conflicts[0].lacks_dice:
            ways = f"'; amend {number} dice D...' or '; retract {number}'"
        super().__init__(f"{count} could no longer stand. {named} Add {ways} to the command")


class AnswerLacking(Refused):
    """An amended entry asks something that only the table can answer."""

    def __init__(self, number: int, wanted: AnswerWanted) -> None:
        super().__init__(f"in place of entry {number}, {wanted}")
        self.number, self.ask = number, wanted.ask


class Mender:
    """`dice` gives what an amended entry lacks. No other entry is given a die."""

    def __init__(self, history: History, player: Player, dice: Dice, judge: Judge) -> None:
        self._history, self._player, self._dice, self._judge = history, player, dice, judge
        self._secrets = Secrets(history, player.name)
        self._unmended = Replay(history)
        self.mended = Replay(history)
        self._names_differ = False
        self.retracted: list[int] = []
        self.revised: list[Entry] = []
        self.revealing: set[int] = set()  # These would turn over an order that is still a secret.

    def mend(self, changes: Mapping[int, Change]) -> None:
        named = {number: self._entry_for(change) for number, change in changes.items()}
        start = self.mended.place_after(min(changes) - 1)
        self.mended.go_to(start)
        later = {entry.number: entry for entry in self.mended.story[start:]} | named
        conflicts = []
        for number in sorted(later):
            entry = later[number]
            if number in changes:
                new = self._changed(entry, changes[number])
                self._names_differ |= any(map(meanings.gives_names, filter(None, (entry, new))))
                self._take(entry, new)
                continue
            try:
                self._take(entry, self._judged_again(entry))
            except Refused as refusal:
                is_hidden = entry.secret and self._secrets.is_the_enemys(entry)
                reason = "it can no longer be given" if is_hidden else str(refusal)
                conflicts.append(Conflict(entry, reason, isinstance(refusal, DiceLacking)))
                moves_on = any(isinstance(each, PhaseBegan | TurnBegan) for each in entry.events)
                if moves_on or conflicts[-1].lacks_dice:
                    break  # Until that is settled, those that follow would be blamed for it.
        if conflicts:
            raise Conflicts(conflicts)

    def _entry_for(self, change: Change) -> Entry:
        history, number = self._history, change.number
        if not 1 <= number <= len(history.entries):
            there_are = plural(len(history.entries), "entry", "entries")
            raise Refused(f"there is no entry {number}: the game has {there_are}")
        entry = history.reading(history.entries[number - 1])
        if reason := why_not(history, entry, self._player, change.is_retraction):
            raise Refused(f"entry {number} {reason}")
        if self._secrets.is_the_enemys(entry):
            raise Refused(
                f"entry {number} is a sealed order or a secret card: only its own side can mend it"
            )
        return entry

    def _take(self, old: Entry, new: Entry | None) -> None:
        if new is None:
            self.retracted.append(old.number)
            return
        if new is not old:
            self.revised.append(new)
            if self._secrets.are_told_by(self.mended, new):
                self.revealing.add(new.number)
        self.mended.tell(new)

    def _changed(self, entry: Entry, change: Change) -> Entry | None:
        try:
            if change.is_retraction:
                return self._what_is_left_of(entry)
            return self._amended(entry, change)
        except AnswerWanted as wanted:
            raise AnswerLacking(entry.number, wanted) from None
        except Refused as refusal:
            raise Refused(f"in place of entry {entry.number}, {refusal}") from None

    def _what_is_left_of(self, entry: Entry) -> Entry | None:
        """The entries that follow were made in the phase that it jumped to."""
        jump = _jump_of(entry)
        if jump not in machine.later(self.mended.game.phase) or entry is self._history.done[-1]:
            return None
        play = Play(parse(f"goto {jump}"), NotedDice(NoDice()), Player(entry.seat), {})
        return self._judged(self.mended, entry, play)

    def _amended(self, entry: Entry, change: Change) -> Entry:
        command = change.command or _command_of(entry)
        source: Dice = ForEntry(entry.number, self._dice)
        if change.more_dice is not None:
            source = TypedDice(change.more_dice)
        dice: NotedDice
        if change.command and isinstance(command, Rolling) and command.dice is not None:
            dice = NotedDice(TypedDice(command.dice))
        else:
            kept = () if change.is_afresh else self._with_its_dice(entry).dice
            dice = KeptDice(kept, source, for_anybody=change.command is not None)
        if change.is_afresh and not change.command:
            command = without_dice(command)
        # Giving an entry the dice that it lacks does not make it one's own.
        player = self._player if change.command else Player(entry.seat)
        play = self._play(self.mended, entry, command, dice, player)
        amended = self._judged(self.mended, entry, play)
        if change.more_dice is not None:
            source.finish()
        if amended.is_aside:
            raise Refused("nobody can be seated: who sits where is no part of a mending")
        return amended

    def _judged_again(self, entry: Entry) -> Entry:
        """The entry itself, if it reads as it did."""
        if not entry.is_a_step or entry.is_a_mending or _seats_players(entry):
            return entry
        meant = self._as_it_was_meant(entry)
        now = self._attempt(self.mended, meant)
        if meant is not entry:
            if isinstance(now, Refused):
                raise now
            return now
        if isinstance(now, Entry) and _read_alike(now, entry):
            return entry
        if isinstance(now, Entry) and entry.lines and now.events == entry.events:
            return now  # Only its words differ, as where they give the score.
        if isinstance(now, Entry) and self._rests_on_the_game_alone(entry, now):
            return now
        # Only what the mending has changed may change it, and not a rule that is newer than it is.
        with_dice, then = entry, self._as_it_stood(entry)
        if isinstance(then, DiceLacking) or not entry.dice:
            with_dice = self._with_its_dice(entry)
            then = then if with_dice is entry else self._as_it_stood(with_dice)
        if not (isinstance(then, Entry) and outcomes.are_alike(entry, then)):
            return _as_an_entry(outcomes.kept(entry, self._unmended.game, self.mended.game), entry)
        if with_dice is not entry:
            now = self._attempt(self.mended, with_dice)
        if isinstance(now, Refused):
            raise now
        return entry if _read_alike(now, then) else now

    def _rests_on_the_game_alone(self, entry: Entry, now: Entry) -> bool:
        """Then only the mending can have changed it. Template files and secrets are outside it."""
        if entry.release != RELEASE or not entry.lines or self.mended.game.sealed:
            return False
        return not any(isinstance(each, TemplateGiven) for each in (*entry.events, *now.events))

    def _as_it_was_meant(self, entry: Entry) -> Entry:
        """The entry itself, if its command still means what it did."""
        if not (self._names_differ or entry.verb == "unnote"):
            return entry
        try:
            command = _command_of(entry)
        except Refused:
            return entry  # It keeps its outcome, which names everything by id.
        then, now = self._before(entry).game, self.mended.game
        meanings.check_names(command, then, now)
        if isinstance(command, StrikeNote):
            same = meanings.for_the_same_note(command, then, now)
            return entry if same is command else replace(entry, command=same.text)
        return entry

    def _as_it_stood(self, entry: Entry) -> Entry | Refused:
        return self._attempt(self._before(entry), entry)

    def _before(self, entry: Entry) -> Replay:
        self._unmended.go_to(self._unmended.place_after(entry.number - 1))
        return self._unmended

    def _with_its_dice(self, entry: Entry) -> Entry:
        """An earlier release kept only the faces. Judging it where it stood finds their stages.

        So it does where today's rules ask for its dice in other stages.
        """
        rolls = [event for event in entry.events if isinstance(event, Rolled)]
        if not rolls or (entry.dice and not isinstance(self._as_it_stood(entry), DiceLacking)):
            return entry
        dice = NotedDice(TypedDice([face for roll in rolls for face in roll.faces]))
        with suppress(Refused):
            then, command = self._before(entry), _command_of(entry)
            self._judged(then, entry, self._play(then, entry, command, dice, Player(entry.seat)))
        were_typed = [roll.typed for roll in rolls for _ in roll.faces]
        throws = []
        for throw in dice.throws:
            throws.append(replace(throw, typed=all(were_typed[: len(throw.faces)])))
            del were_typed[: len(throw.faces)]
        return replace(entry, dice=tuple(throws)) if throws else entry

    def _attempt(self, replay: Replay, entry: Entry) -> Entry | Refused:
        try:
            command, player = _command_of(entry), Player(entry.seat)
            kept = KeptDice(entry.dice, NoDice())
            play = self._play(replay, entry, command, kept, player)
            if isinstance(command, Rolling) and command.dice is not None:
                # Where the faces fit as they were typed, that is the game as it would have been.
                with suppress(Refused):
                    typed = NotedDice(TypedDice(command.dice))
                    return self._judged(replay, entry, play._replace(dice=typed))
            return self._judged(replay, entry, play)
        except Refused as refusal:
            return refusal

    def _play(
        self, replay: Replay, entry: Entry, command: Command, dice: NotedDice, player: Player
    ) -> Play:
        game = replay.game
        known = {}
        if game.sealed:
            sides = game.sides if verb_of(command).ends_secrets else [game.side_of(player.name)]
            known = self._secrets.known(replay, list(sides), entry)
        jump = None if isinstance(command, Next | Goto) else _jump_of(entry)
        return Play(command, dice, player, known, jump)

    def _judged(self, replay: Replay, entry: Entry, play: Play) -> Entry:
        judged = self._judge(replay.game, play._replace(again=entry.number))
        remarks = tuple(line for line in entry.lines if line.kind == "remark")
        log, lines = (*judged.log, *map(in_full, remarks)), (*judged.lines, *remarks)
        return replace(judged, log=log, lines=lines, time=entry.time)


def why_not(history: History, entry: Entry, player: Player, is_retraction: bool = True) -> str:
    """Empty if the entry can be mended. One that was retracted can be amended back."""
    if entry.number in history.retracted:
        return "is already retracted: 'amend' puts it back" if is_retraction else ""
    if entry.is_a_mending:
        return "is itself a mending: 'undo' takes it back, or 'amend' what it changed"
    if entry.verb in ("undo", "redo") or not entry.is_a_step:
        return f"is {quoted(entry.command)}, which is no part of the battle"
    if not history.standing(entry.number):
        return "was undone"
    if player.table is not None and _seats_players(entry):
        return "says who sits where, which is no part of a mending"
    return ""


def _command_of(entry: Entry) -> Command:
    return parse(entry.secret or entry.command)


def _jump_of(entry: Entry) -> Phase | None:
    """An earlier release did not note a jump, but only three of its verbs began a phase."""
    if entry.lines or entry.verb in ("next", "goto", "set"):
        return entry.jump
    return next((each.phase for each in entry.events if isinstance(each, PhaseBegan)), None)


def _seats_players(entry: Entry) -> bool:
    return any(isinstance(event, PlayersNamed) for event in entry.events)


def _read_alike(one: Entry, other: Entry) -> bool:
    is_at_once = one.turn == other.turn and one.phase == other.phase
    return is_at_once and one.events == other.events and one.log == other.log


def _as_an_entry(kept: Entry, original: Entry) -> Entry:
    """A line that was read from a save has fields that an entry within a mending has not."""
    if kept is original:
        return kept
    return Entry(**{name: getattr(kept, name) for name in Entry.__struct_fields__})
