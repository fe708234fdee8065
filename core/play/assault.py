"""A close combat worked out up to its dice. Play rolls it, and the odds weigh it."""

from typing import NamedTuple

from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Model
from core.play.commands import Fight
from core.rules import combat, damage
from core.rules.damage import Damage
from core.rules.modifiers import Need
from core.rules.needs import Facts
from core.rules.wounds import Attack


class Loser(NamedTuple):
    """What happens to a model if it loses."""

    model: Model
    damage: Damage
    to_save: Need
    mechanic: bool = False


class Fighter(NamedTuple):
    model: Model
    stance: combat.Stance
    if_beaten: Loser


def plan_fight(game: Game, command: Fight) -> tuple[Fighter, Fighter]:
    first, second = (
        lookup.fighter(game, lookup.find_unit(game, name))
        for name in (command.first, command.second)
    )
    if first.side is second.side:
        raise Refused(f"{first.label} and {second.label} are on the same side: name two enemies")
    if first.condition.collapsed and second.condition.collapsed:
        raise Refused("two collapsed models cannot fight (rule 9)")
    return _fighter(game, command, 0, first, second), _fighter(game, command, 1, second, first)


def _fighter(game: Game, command: Fight, place: int, model: Model, opponent: Model) -> Fighter:
    earlier = [other for other in game.opponents.get(opponent.id, ()) if other != model.id]
    extra = command.extra[place] if command.extra else len(earlier)
    facts = Facts(game.party(model), game.party(opponent))
    means_me = (("first", "second")[place], "both")
    if command.fear in means_me:
        facts = facts.adding("failed fear")
    if command.leader in means_me:
        facts = facts.adding("leader near")
    stance = combat.stance(facts.giving("mod", "caf", command.mods[place]), extra, game.options)
    harm = damage.of(model.profile, Attack(no_regeneration=command.noregen), game.options)
    return Fighter(model, stance, Loser(model, harm, combat.to_save(model.profile)))
