"""Failed saves and volleys."""

from core.errors import Refused
from core.game import lookup
from core.game.events import Ticked
from core.game.state import Model
from core.play.attack import Fire, Target, attack_of, can_be_mended, plan_volley
from core.play.commands import Shoot, Wound
from core.play.resolution import Resolution
from core.play.volley import markers_now, roll_shots
from core.rules import damage
from core.rules.damage import Markers
from core.rules.shot import Harming, Shot
from core.text import plural


def wound(resolution: Resolution, command: Wound) -> None:
    group = lookup.targets(lookup.find_unit(resolution.game, command.model))
    victims = [group[place % len(group)] for place in range(command.times)]
    resolution.begin(lookup.label(victims))
    if command.markers is not None and _give_markers(resolution, command, victims[0]):
        return
    if command.times > 1:
        resolution.add(plural(command.times, "failed save"))
    attack, options = attack_of(command), resolution.game.options
    mechanic = command.mechanic and can_be_mended(victims)
    shots = [
        Target(model, Shot(harm=Harming(damage.of(model.profile, attack, options), mechanic)))
        for model in victims
    ]
    roll_shots(resolution, shots)


def _give_markers(resolution: Resolution, command: Wound, model: Model) -> bool:
    """False for a plain model, to which any number of markers is one failed save."""
    if command.slay or command.times > 1:
        raise Refused("'markers' is the whole result: leave out 'slay' and 'times'")
    harm = damage.of(model.profile, attack_of(command), resolution.game.options)
    if harm.has_table or harm.has_template:
        raise Refused(f"{model.label} takes no markers: use 'wound {model.id}' alone")
    if not isinstance(harm, Markers):
        return False
    after, why = harm.add(model.condition, command.markers or 0)
    resolution.change(model, after, "attack")
    resolution.add(why)
    resolution.add(markers_now(model))
    return True


def shoot(resolution: Resolution, command: Shoot) -> None:
    volley = plan_volley(resolution.game, command)
    fire = volley.fire
    resolution.begin(lookup.label([target.model for target in volley.targets]))
    _record_firers(resolution, fire)
    if fire.start != "shots":
        resolution.add(plural(fire.number, "hit" if fire.start == "hits" else "failed save"))
    roll_shots(resolution, volley.dealt, name_each=len(volley.targets) > 1)


def _record_firers(resolution: Resolution, fire: Fire) -> None:
    if fire.firers:
        weapon = f", {fire.weapon.name}" if fire.weapon.name else ""
        resolution.add(f"shot by {lookup.label(fire.firers)}{weapon}")
    for key in dict.fromkeys(model.detachment.id for model in fire.firers):
        if not resolution.game.ticked("fired", key):
            resolution.emit(Ticked("fired", key))
