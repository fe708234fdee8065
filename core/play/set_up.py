"""What the rules decide before the first command. A save records it, and never asks again."""

from msgspec.structs import replace

from core.game.events import Setup
from core.rules import victory


def prepare(setup: Setup) -> Setup:
    usual = victory.usual_target(*(army.points for army in setup.armies))
    return replace(setup, usual_target=usual)
