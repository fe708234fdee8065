"""A mended game equals the one that was played rightly from the start."""

import random
import re
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.controller import machine
from core.controller.dice import Answer, DiceWanted
from core.controller.grammar import parse
from core.controller.mending.changes import without_dice
from core.controller.mending.mender import Conflicts
from core.controller.phase_controller import PhaseController
from core.controller.set_up import prepare
from core.controller.verbs import verb_of
from core.errors import Refused
from core.game import numbering
from core.game.history import History
from core.game.seating import Player
from core.views.json import game_json
from saves.armies.fitting import Shelf
from saves.journal import format
from tests import every_verb
from tests.core.strategies import commands
from tests.support import setup

NO_PART_OF_THE_BATTLE = ("undo", "redo", "agree", "decline", "retract", "amend")


class Game:
    """The table gives the same answer to the same kind of roll, whichever game is asking."""

    def __init__(self, set_up, seed):
        self.history, self.seed = History(prepare(set_up)), seed

    def answer(self, wanted):
        ask = wanted.ask
        kind = re.sub(r"[^a-z]|\(.*", "", ask.purpose) if re.search(r"[ab]\d", ask.subject) else ""
        chance = random.Random(f"{self.seed} {kind}" if kind else f"{ask.purpose}")
        if ask.picks:
            return Answer(ask, (ask.picks.index(max(ask.picks)) + 1,))
        if ask.is_a_margin:
            return Answer(ask, said=2)
        if ask.counted and chance.random() < 0.2:
            return Answer(ask, said=0)
        face = int(chance.random() * ask.sides)
        return Answer(ask, (ask.marks[face] if ask.marks else face + 1,) * ask.number)

    def send(self, text, seat="", jump=None):
        controller, answers = PhaseController(self.history, Player(seat), shelf=Shelf()), ()
        while len(answers) < 60:
            try:
                return controller.send(parse(text), answers, jump)
            except DiceWanted as wanted:
                answers = (*wanted.answers, self.answer(wanted))
        raise Refused("these dice tie for ever")

    def do(self, text, seat="", jump=None):
        self.history.add(self.send(text, seat, jump))

    def play(self, lines):
        """As on the dashboard, a verb of a later phase jumps there."""
        for seat, text in lines:
            phase, verb = self.history.game.phase, verb_of(parse(text)).name
            jump = None if machine.allows(phase, verb) else machine.home_ahead(phase, verb)
            with suppress(Refused):
                self.do(text, seat, jump)

    def mend(self, number, text, seat):
        """Each conflict is given its dice, or else retracted. Gives those that were retracted."""
        changes, dropped = {number: text}, {}
        while True:
            try:
                self.do("; ".join(changes.values()), seat)
                return dropped
            except Conflicts as named:
                first = named.conflicts[0]
                verb = "amend" if first.lacks_dice else "retract"
                changes[first.entry.number] = f"{verb} {first.entry.number}"
                if not first.lacks_dice:
                    dropped[first.entry.number] = first.reason


def outcomes(history):
    return [(entry.turn, entry.phase, entry.events) for entry in history.done if entry.events]


def reopened(history):
    again = History(history.setup)
    for entry in history.entries:
        again.add(format.decode_entry(format.encode_entry(entry)))
    return again


def check(set_up, seed, lines, place, replacement=None):
    wrong, right = Game(set_up, seed), Game(set_up, seed)
    wrong.play(lines)
    played, before = list(wrong.history.done), game_json(wrong.history.game)
    if not played:
        return False
    slip = played[place % len(played)]
    text = f"amend {slip.number} afresh {replacement}" if replacement else f"retract {slip.number}"
    try:
        dropped = wrong.mend(slip.number, text, slip.seat)
    except Refused:
        assert game_json(wrong.history.game) == before
        return False
    for entry in played:
        command = entry.secret or entry.command
        if entry is slip and replacement:
            jump = None if "next" in text or "goto" in text else entry.jump
            with numbered_as_in(wrong, entry):
                right.do(replacement, entry.seat, jump)
        elif entry is slip or entry.number in dropped:
            if entry is not slip and "sealed" not in dropped[entry.number]:
                with pytest.raises(Refused):
                    right.send(command, entry.seat, entry.jump)
            if entry.jump in machine.later(right.history.game.phase) and entry is not played[-1]:
                right.do(f"goto {entry.jump}", entry.seat)
        else:
            with numbered_as_in(wrong, entry):
                give_rightly(right, command, entry)
    assert game_json(wrong.history.game) == game_json(right.history.game)
    assert events_of(wrong.history) == events_of(right.history)
    assert outcomes(reopened(wrong.history)) == outcomes(wrong.history)
    wrong.do("undo", slip.seat)
    assert (wrong.history.done, game_json(wrong.history.game)) == (played, before)
    wrong.do("redo", slip.seat)
    assert game_json(reopened(wrong.history).game) == game_json(right.history.game)
    return True


def numbered_as_in(mended, entry):
    """A mending moves no id, so the game that it is compared with is given the same ones."""

    def numbers(_history, game, _entry, letter, count, for_entry=numbering.for_entry):
        return for_entry(mended.history, game, entry.number, letter, count)

    return patch.object(numbering, "for_entry", numbers)


def give_rightly(right, command, entry):
    """Players who had made no slip would have made the rolls that a turn cannot end without."""
    game = right.history.game
    while command == "next" and game.phase == "end" and (due := machine.compulsory(game)):
        right.do(f"{due[0].verb} {due[0].subject}", entry.seat)
    right.do(command, entry.seat, entry.jump)


def events_of(history):
    """The moment of a win may differ, where one entry now makes rolls that took several."""
    return [event for entry in history.done for event in entry.events if event.tag != "won"]


playable = commands.filter(lambda text: text not in NO_PART_OF_THE_BATTLE)


@settings(max_examples=60)
@given(st.lists(playable, min_size=8, max_size=30), st.integers(0, 99), st.none() | playable)
def test_in_a_game_of_any_commands(texts, place, replacement):
    check(setup(), place, [("", text) for text in texts], place, replacement)


def test_in_a_game_that_has_every_verb():
    lines = [
        (seat, without_dice(parse(text)).text)
        for seat, text in every_verb.GAME
        if text.split()[0] not in (*NO_PART_OF_THE_BATTLE, "finish")
    ]
    set_up = replace(every_verb.set_up(), host="", players=(("north",), ("south",)))
    mended = [check(set_up, place, lines, place) for place in range(0, len(lines), 3)]
    assert sum(mended) > 0.8 * len(mended)
