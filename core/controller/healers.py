"""Counts the attempts of Medics and Mechanics, and remarks on any that the book forbids."""

from msgspec.structs import replace

from core.army.blast import Blast
from core.controller.blasts.setting_off import set_off
from core.controller.resolution import Resolution
from core.factions.vocabulary.effects import Healer, Mishap
from core.game import counters, reminders
from core.game.events import Counted
from core.game.state import Model
from core.rules import classes
from core.rules.shot import HEALERS, MECHANIC

_MISHAPS: dict[Mishap, str] = {
    "explodes": "the vehicle blows up",
    "goes mad": "the stand is lost to its Mob, and goes on as a Madboy",
    "costs another": "the nearest like model of its detachment is lost too",
}
_BOTCHED_REPAIR = Blast(cm=3, hit=4)  # It is a barrage template of 6 points [Orks 7].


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
    ones = resolution.ones_rolled.pop(HEALERS[healer], 0) + resolution.ones_rolled.pop(MECHANIC, 0)
    mishaps = counters.mishaps(side, healer)
    for mishap in sorted(filter(None, mishaps)):
        if ones and len(mishaps) == 1:
            _go_wrong(resolution, patient, mishap, ones)
        elif ones:
            resolution.aside(f"If its {name} was one for whom a 1 goes wrong", _MISHAPS[mishap])


def _go_wrong(resolution: Resolution, patient: Model, mishap: Mishap, times: int) -> None:
    resolution.add(f"a 1: {_MISHAPS[mishap]}")
    if mishap == "explodes":
        resolution.change(patient, replace(patient.condition, status="destroyed"), "attack")
        for _ in range(times):
            set_off(resolution, patient.who, "A botched repair", _BOTCHED_REPAIR)
    elif mishap == "costs another":
        like = (e for e in patient.detachment.living if e.profile.type == patient.profile.type)
        for model in [each for each in like if each is not patient][:times]:
            resolution.change(model, replace(model.condition, status="destroyed"), "attack")
            resolution.add(f"loses {model.id}", is_a_loss=True)
