"""What many tests share: two small armies, and ways to play them."""

import sys
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from core.army.model import Army, Card, Profile
from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.controller.set_up import prepare
from core.errors import Refused
from core.game.events import Settings, Setup
from core.game.history import History
from core.views.json import game_json
from saves.armies.fitting import Shelf, fitted
from saves.armies.load import open_file
from saves.journal.file import Journal
from saves.journal.seat import Seat
from tests.tui.running import board_of as board_of
from tui.cli import main

FIXTURES = Path(__file__).parent / "fixtures"
PROGRAM = [sys.executable, "-m", "tui"]


@cache
def armies():
    return open_file(FIXTURES / "swarm.toml"), open_file(FIXTURES / "guard.toml")


def setup(*options, dice="table", seed=1):
    return Setup(armies(), Settings(options, dice), seed)


class Table:
    """A game with no file behind it."""

    def __init__(self, *options, of=None):
        self.history = History(prepare(of or setup(*options)))
        self.game = self.history.game

    def do(self, *commands):
        for command in commands:
            self.history.add(PhaseController(self.history, shelf=Shelf()).send(parse(command)))
        return " / ".join(self.history.entries[-1].log)

    def refuses(self, command, because):
        before = game_json(self.game)
        with pytest.raises(Refused, match=because):
            self.do(command)
        assert game_json(self.game) == before

    def __getitem__(self, key):
        condition = self.game.models[key].condition
        return condition.markers, condition.status

    @property
    def score(self):
        return tuple(side.score for side in self.game.sides)


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def play(save, *commands, seat="south"):
    journal = Journal.open(save)
    for command in commands:
        Seat(journal, seat).run(parse(command))
    journal.close()


def saved_commands(save):
    return [entry.command for entry in Journal.open(save).history.entries]


def screen_of(stack, width=80, height=24):
    """The text that a running app shows in a window of that size."""
    return "\n".join(strip.text for strip in stack.strips(width, height))


def keys_of(script):
    """'3w<enter>' is three keys."""
    parts = script.replace(">", "<").split("<")
    return [key for place, part in enumerate(parts) for key in ([part] if place % 2 else part)]


def press(stack, script):
    stack.resize(80, 24)
    for key in keys_of(script):
        stack.press(key)
    return screen_of(stack) if stack.pages else ""


def model(name, count=1, *abilities, **fields):
    return Profile(name, count, abilities=abilities, **fields)


def card(*models, vp=1, **fields):
    return Card(
        fields.pop("name", models[0].name if models else "Card"), vp=vp, models=models, **fields
    )


def between(first, second, phase="orders", factions=("", ""), options=()):
    """A table for two lists of cards. A bare model is a card of its own."""
    armies = tuple(
        fitted(Army(name, faction, tuple(e if isinstance(e, Card) else card(e) for e in cards)))
        for name, faction, cards in zip("AB", factions, (first, second), strict=True)
    )
    table = Table(of=Setup(armies, Settings(options), 1))
    if phase != "orders":
        table.do(f"goto {phase}")
    return table
