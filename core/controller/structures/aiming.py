"""What fire does to a structure, worked out up to its saves. Play rolls it, and odds weigh it."""

from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Card, Profile
from core.army.rolls import DiceRoll, read_roll
from core.controller.commands import OpenFire, Shoot
from core.controller.shooting import declaring, forbidden
from core.controller.shooting.firers import Fire, Totals, plan_fire
from core.controller.shooting.plan import targets_of
from core.errors import Refused
from core.factions.vocabulary.attacks import AUTOMATIC
from core.game import lookup, structures
from core.game.state import Game, Model, Side, muster
from core.rules import structures as rules
from core.rules.special import gunnery
from core.rules.structures import Structure


class Battering(NamedTuple):
    """One weapon's hits on one structure."""

    hits: int
    tsm: int
    destroys: bool
    have_failed: bool = False  # It has no save, or the players have rolled its saves.
    times: DiceRoll | None = None  # Each hit is so many.


def stand_in() -> Model:
    """To a weapon, a structure is a target of no side and no class."""
    card = Card("Structure", models=(Profile("Structure", type="special"),))
    return muster(Side(0, "", ""), card, 0).models[0]


def fire_of(game: Game, command: Shoot, rolled: Totals | None = None) -> Fire:
    """Every shot at a structure hits [Core 20], so none needs a number."""
    if (
        command.firer is None
        and not command.armed
        and command.hits is None
        and command.failed is None
    ):
        if not (command.shots or command.bp):
            raise Refused("say what hits it: 'by MODEL', or 'hits N tsm M'")
        command = replace(command, hit=AUTOMATIC, shots=command.shots or 1)
    return plan_fire(game, replace(command, spread=1), stand_in(), rolled)


def battering(command: Shoot, fire: Fire, structure: Structure, aimed: bool) -> Battering | None:
    """None if that weapon cannot harm it. The players answer for one that they do not name."""
    firer = fire.firers[0].profile if fire.firers else None
    own = rules.against(firer, fire.place, fire.weapon)
    is_artillery = bool(fire.weapon.barrage or command.bp)
    is_by_its_kind = is_artillery and not (structure.numbers.is_open or fire.attack.ethereal)
    is_said = fire.start == "failed" or (aimed and not (fire.weapon.name or is_artillery))
    destroys = command.destroys or own.harm == "destroys"
    damages = command.damages or own.harm == "damages" or is_said
    if not (destroys or damages or (is_by_its_kind and own.harm != "nothing")):
        return None
    tsm = own.tsm if own.tsm is not None and command.tsm is None else fire.tsm
    each = own.hits or gunnery.case_for(fire.gunnery, frozenset()).hits
    times = read_roll(each) if each and fire.start == "shots" else None
    return Battering(fire.number, tsm, destroys, fire.start == "failed" or own.no_save, times)


def aimed(game: Game, command: Shoot, rolled: Totals | None = None) -> tuple[Fire, Battering]:
    structure, fire = structures.find(game, command.model), fire_of(game, command, rolled)
    if blows := battering(command, fire, structure, aimed=True):
        return fire, blows
    raise Refused(_cannot_harm(fire.weapon.name or "a barrage", structure))


def _cannot_harm(who: str, structure: Structure) -> str:
    needed = "Damages or Destroys Buildings"
    needed = (
        f"{needed} [Core 21]" if structure.numbers.is_open else f"a barrage, {needed} [Core 20]"
    )
    return f"{who} cannot harm {structure.label}. That takes {needed}, or the word 'damages'"


def beneath(
    game: Game, whole: Shoot, fire: Fire, shoots: list[Shoot]
) -> list[tuple[Structure, Battering]]:
    """A template that covers models inside a structure hits the structure first [Core 20]."""
    covered = [structures.find(game, each.over) for each in shoots if each.over]
    is_a_template = fire.number and (fire.weapon.is_a_template or whole.bp)
    if not (game.structures and is_a_template) or fire.start != "shots":
        return []
    targets = (model for each in shoots for model in targets_of(game, each))
    covered += [game.structures[model.inside] for model in targets if model.inside]
    templates = fire._replace(number=1 if whole.shots else max(1, fire.number // whole.spread))
    found = ((each, battering(whole, templates, each, aimed=False)) for each in covered)
    return [(each, blows) for each, blows in dict(found).items() if blows and not each.fallen]


def shoots_of(game: Game, command: Shoot | OpenFire) -> list[Shoot]:
    """A whole volley at a structure, weapon by weapon. Those that cannot harm it are not fired."""
    if isinstance(command, Shoot):
        structures.find_standing(game, command.model)
        return [command]
    target, *others = command.targets
    if others:
        raise Refused(
            "a structure takes a volley of its own: share the firers with 'firing N', "
            "or say that a template at a unit is also 'over s1'"
        )
    structure = structures.find_standing(game, target.model)

    def harms(shoot: Shoot) -> bool:
        unsaid = replace(shoot, hits=None, failed=None)
        return bool(battering(unsaid, fire_of(game, unsaid), structure, aimed=True))

    shoots = declaring.at_no_model(game, command, harms)
    if not shoots:
        raise Refused(_cannot_harm(lookup.find_unit(game, command.firer).label, structure))
    if (target.count or target.shots or target.hits or target.failed) and shoots[1:]:
        raise Refused("several of its weapons can harm a structure: name one with 'weapon'")
    if (target.killed or 0) > 1:
        raise Refused("it is one structure: 'killed' is 1 or 0")
    return [replace(each, destroys=each.destroys or bool(target.killed)) for each in shoots]


def is_at_a_structure(game: Game, command: Shoot | OpenFire) -> bool:
    targets = command.targets if isinstance(command, OpenFire) else (command,)
    return any(structures.named(game, each.model) for each in targets)


def what_is_forbidden(game: Game, command: Shoot | OpenFire) -> list[str]:
    shoots = shoots_of(game, command)
    found = (forbidden.of_fire(game, each, fire_of(game, each), [stand_in()]) for each in shoots)
    return list(dict.fromkeys(remark for remarks in found for remark in remarks))
