"""A command with all that it is judged by, apart from the game."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from core.controller.commands import Command
from core.controller.throws import NotedDice
from core.game.events import Entry
from core.game.seating import Player
from core.game.state import Game
from core.rules.orders import Order, Phase


class Play(NamedTuple):
    command: Command
    dice: NotedDice
    player: Player
    known_orders: Mapping[str, Order]
    jump: Phase | None = None
    again: int = 0  # It is judged again, as the entry with this number.


Judge = Callable[[Game, Play], Entry]
