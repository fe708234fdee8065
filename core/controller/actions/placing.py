"""The dice that say where a shot goes, and the question of who is there."""

from core.army.rolls import MISFIRE, read_roll
from core.controller.actions.scatter import roll_scatter
from core.controller.limits import FURTHEST
from core.controller.resolution import Resolution
from core.controller.shooting import weapon_rolls
from core.controller.shooting.firers import Fire
from core.factions.vocabulary.gunnery import Throw
from core.game import lookup
from core.game.state import Model, Side
from core.rules.scatter import Scatter
from core.rules.wounds import Die


def place(resolution: Resolution, fire: Fire, side: Side) -> None:
    if times := fire.gunnery.reach_for_tsm:
        resolution.add(f"it goes {-fire.tsm * times} cm")
    for throw in fire.gunnery.placing:
        make_throw(resolution, side, throw)


def make_throw(resolution: Resolution, side: Side, throw: Throw) -> None:
    roll = read_roll(throw.roll)
    if not throw.says:
        roll_scatter(resolution, side, Scatter(roll.dice), "the template")
        return
    if roll.is_artillery:
        faces = weapon_rolls.artillery_dice(resolution, side, "range", 1)
    else:
        faces = resolution.roll(
            side, "for the table", Die("placing", roll.sides, roll.text), roll.dice
        )
    total = (sum(faces) + roll.plus) * throw.times + throw.plus
    resolution.add(throw.misfire if MISFIRE in faces else throw.says.format(total))


def beneath(resolution: Resolution, models: list[Model]) -> list[Model]:
    alive = list(filter(lookup.is_exposed, models))
    question = f"How many {models[0].profile.name} of {models[0].card.id} are beneath it"
    return alive[: resolution.ask(question, 0, len(alive))]


def in_reach(resolution: Resolution, fire: Fire, targets: list[Model]) -> tuple[int, list[Model]]:
    """How many of the firers' guns carry so far, and the firers that misfire."""
    far = resolution.ask(f"How many cm is it to {lookup.label(targets)}", 1, FURTHEST)
    faces = weapon_rolls.artillery_dice(resolution, fire.firers[0].side, "range", len(fire.firers))
    reaching = sum(face * fire.gunnery.reach_die >= far for face in faces)
    resolution.add(f"{reaching} in range")
    rolled = zip(fire.firers, faces, strict=True)
    return reaching, [firer for firer, face in rolled if face == MISFIRE]
