"""What a turn's keys need and the first frame does not. It is loaded while the players look."""

import time
from importlib import import_module

from core.rules.special import rows

_AFTER_THE_FIRST_FRAME = 0.08  # This is in seconds.
_MODULES = (
    "core.controller.phase_controller",
    "tui.dashboard.handlers",
    "tui.dashboard.entering",
    "tui.dashboard.prompts.dice_step",
    "tui.dashboard.prompts.weapon",
    "tui.screens.unit_card",
    "core.rules.special.standing",
    "tui.screens.help",
    "tui.screens.odds",
)


def load_for_a_turn() -> None:
    time.sleep(_AFTER_THE_FIRST_FRAME)
    for name in _MODULES:
        import_module(name)
    rows.load_expected()
