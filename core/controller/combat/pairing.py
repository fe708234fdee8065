"""Pairing off two units for close combat, as page 30 of the core book does."""

from collections import Counter
from contextlib import suppress

from core.controller import claiming
from core.controller.combat.assault import plan_fight, roles
from core.controller.commands import WHO, Fight, Fighting, Melee
from core.errors import Refused
from core.factions.vocabulary.effects import Healer
from core.game import counters, lookup
from core.game.state import Game, Model
from core.rules import classes

Couple = tuple[Model, Model]

_ROUND_A_GIANT = 6
_ROUND_ANY_OTHER = 2


def pair_off(game: Game, command: Melee) -> list[Couple]:
    """The larger side doubles up evenly, and each of the other's models has its fights in turn."""
    most = command.engaged or (None, None)
    firsts, seconds = map(_engaged, (game, game), (command.first, command.second), most)
    if firsts[0].side is seconds[0].side:
        raise Refused(
            f"{firsts[0].label} and {seconds[0].label} are on the same side: name two enemies"
        )
    fewer, more = sorted((firsts, seconds), key=len)
    couples = [
        (one, other) if fewer is firsts else (other, one)
        for place, one in enumerate(fewer)
        for other in more[place :: len(fewer)]
    ]
    if couples := [couple for couple in couples if can_fight(couple)]:
        return couples
    raise Refused("two collapsed models cannot fight (rule 9)")


def likely_engaged(game: Game, command: Melee) -> tuple[int, int]:
    """An offer, for the players to mend: the first unit closes in, two or more on one."""
    first, second = (_engaged(game, name, None) for name in (command.first, command.second))
    each = _ROUND_A_GIANT if classes.of(second[0].profile).is_giant else _ROUND_ANY_OTHER
    attackers = min(len(first), each * len(second))
    reach = _ROUND_ANY_OTHER if classes.of(first[0].profile).is_giant else 1
    return attackers, min(len(second), attackers * reach)


def _engaged(game: Game, name: str, most: int | None) -> list[Model]:
    unit = lookup.find_unit(game, name)
    lookup.check_exposed(lookup.living(unit)[0])
    models = list(filter(lookup.is_exposed, unit.models))
    if most and most > len(models):
        raise Refused(f"engaged {most} is too many: {unit.label} has {len(models)} that can fight")
    if most and most < len(models):
        # Those in contact are the rank and file, before their leaders and transports.
        sizes = Counter(map(lookup.kind, unit.models))
        models.sort(key=lambda model: -sizes[lookup.kind(model)])
    models.sort(key=lambda model: (model.id in game.opponents, model.condition.collapsed))
    return models[:most]


def can_fight(couple: Couple) -> bool:
    if any(model.condition.destroyed for model in couple):
        return False
    return not all(model.condition.collapsed for model in couple)


def fight_of(game: Game, command: Melee, couple: Couple) -> Fight:
    """One pair's fight. A healer or a claim goes only to those whom it can help."""
    words = {name: getattr(command, name) for name in Fighting.__struct_fields__}
    words |= {
        "dice": None,
        "medic": _helped(game, "medic", command.medic, couple),
        "mechanic": _helped(game, "mechanic", command.mechanic, couple),
        "claims": ",".join(word for word in command.claims.split(",") if _fits(game, word, couple)),
    }
    return Fight(couple[0].id, couple[1].id, **words)


def _helped(game: Game, healer: Healer, said: str, couple: Couple) -> str:
    helped = [
        who
        for who, model in zip(WHO, couple, strict=False)
        if said in (who, "both") and counters.healer_for(game, model) == healer
    ]
    return "both" if len(helped) > 1 else "".join(helped)


def _fits(game: Game, word: str, couple: Couple) -> bool:
    with suppress(Refused):
        return any(claiming.claimed(game, word, roles(*couple)))
    return False


def check_claims(game: Game, command: Melee, couples: list[Couple]) -> None:
    """A claim that fits no pair is refused as it would be in the first pair's fight."""
    for word in command.claims.split(","):
        if not any(_fits(game, word, couple) for couple in couples):
            claiming.claimed(game, word, roles(*couples[0]))


def couples_of(game: Game, command: Fight | Melee) -> list[Couple]:
    if isinstance(command, Melee):
        return pair_off(game, command)
    first, second = plan_fight(game, command)
    return [(first.model, second.model)]
