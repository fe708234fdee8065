"""Counts the attempts of Medics and Mechanics, and remarks on any that the book forbids."""

from core.controller.resolution import Resolution
from core.factions.vocabulary.effects import Healer
from core.game import counters, reminders
from core.game.events import Counted
from core.game.state import Model
from core.rules import classes
from core.rules.shot import HEALERS, MECHANIC


def count_attempts(resolution: Resolution, patient: Model, healer: Healer | None) -> None:
    """For the healer's dice that this command has rolled."""
    if healer is None:
        return
    game, side, made = resolution.game, patient.side, resolution.checks_made
    if made[MECHANIC]:
        healer = "mechanic"
    attempts = made.pop(HEALERS[healer], 0) + made.pop(MECHANIC, 0)
    if not attempts:
        return
    total = game.counted(healer, side.letter) + attempts
    resolution.emit(Counted(healer, side.letter, total))
    resolution.remind(reminders.of_healers(side, healer))
    name, allowed = healer.title(), counters.healer_attempts(game, side, healer)
    if classes.of(patient.profile).healer != healer:
        resolution.add(f"by the book a {name} cannot help {patient.profile.type}")
    if not allowed:
        resolution.add(f"{side.label} has no {name} in play, so its attempts are not checked")
    elif total > allowed:
        resolution.add(f"that is {total} {name} attempts this turn, and the book allows {allowed}")
    else:
        resolution.add(f"{total} of {allowed} {name} attempts used")
