"""Hits that come back on a volley's firers: their own misfires, and reflected lasers."""

import re

from core.army.rolls import ARTILLERY_FACES, MISFIRE
from core.controller import claiming
from core.controller.commands import Shoot
from core.controller.resolution import Resolution
from core.controller.shooting.firers import NO_WEAPON, Fire
from core.controller.shooting.plan import hit_on_firer, roles
from core.controller.shooting.special_shots import destroy
from core.controller.shooting.volley import Landed, roll_shots
from core.game import lookup
from core.game.events import Rolled
from core.game.state import Model
from core.rules import shooting
from core.rules.special import abilities
from core.rules.wounds import Attack, Die
from core.text import plural

# Such a name earns a remark and no more, as the players say what is a laser.
_LIKE_A_LASER = r"(?i)las(?![mt])|lance|^$"


def backfired(fire: Fire, rolls: list[Rolled]) -> list[Model]:
    """Those whose misfire hits themselves. `rolls` has an event for each of `fire.unrolled`."""
    backfires = abilities.of(fire.firers[0].profile).backfires if fire.firers else ()
    if fire.gunnery.backfires_on_one:
        ones = zip(fire.firers, rolls[0].faces, strict=False)
        return [firer for firer, face in ones if face == 1]
    return [
        firer
        for wanted, roll in zip(fire.unrolled, rolls, strict=True)
        if wanted.roll.is_artillery and (wanted.what in backfires or fire.gunnery.misfire_harms)
        for firer, face in zip(fire.firers, roll.faces, strict=False)
        if ARTILLERY_FACES[face - 1] == MISFIRE
    ]


def backfire(resolution: Resolution, fire: Fire, firers: list[Model]) -> None:
    if firers and (most := fire.gunnery.backfires_on_one):
        resolution.begin(lookup.who(firers))
        die = Die("backfire", 6, "backfire", f"up to {most} destroys it")
        faces = resolution.roll(firers[0].side, "damage", die, len(firers))
        if lost := [firer for firer, face in zip(firers, faces, strict=True) if face <= most]:
            destroy(resolution, lost, "its own backfire")
    elif firers and fire.gunnery.misfire_destroys:
        destroy(resolution, firers, "its own misfire")
    elif firers:
        blast = fire._replace(weapon=NO_WEAPON, tsm=shooting.BACKFIRE_TSM, attack=Attack())
        _hit(resolution, blast, firers, f"hit by its own misfire, at TSM {blast.tsm}")


def reflect(
    resolution: Resolution, command: Shoot, fire: Fire, target: Model, landed: Landed
) -> None:
    if not landed.saved or not abilities.of(target.profile).reflects_lasers:
        return
    game, face = resolution.game, shooting.REFLECTS_ON
    sixes = landed.save_faces.count(face)
    if landed.save_faces and not sixes:
        return
    _, party = claiming.parties(game, command.claims, roles(game, fire, target))
    if not party.ability.hit_by_a_laser:
        if re.search(_LIKE_A_LASER, fire.weapon.name):
            resolution.say(f"Not taken as a laser, which a save of {face} reflects: 'with laser'")
    elif not landed.save_faces:
        resolution.say(f"Each save that showed a {face} is a hit on its firer: enter that")
    elif not fire.firers:
        resolution.say(f"{plural(sixes, 'hit')} reflected on a firer that is not named: enter that")
    else:
        struck = [fire.firers[place % len(fire.firers)] for place in range(sixes)]
        firer, resolution.author = resolution.author, target.card.id
        _hit(resolution, fire, struck, f"{plural(sixes, 'hit')} reflected by a Wraithbone Shield")
        resolution.author = firer


def _hit(resolution: Resolution, fire: Fire, struck: list[Model], why: str) -> None:
    resolution.begin(lookup.who(struck))
    resolution.add(why)
    shots = [hit_on_firer(resolution.game, fire, model) for model in struck]
    roll_shots(resolution, shots, name_each=len(set(struck)) > 1)
