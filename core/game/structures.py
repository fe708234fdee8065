"""Questions about a game's structures: which one a name means, and who is inside."""

import re

from core.errors import Refused
from core.game import lookup
from core.game.log import Who
from core.game.state import Game, Model
from core.rules import structures
from core.rules.structures import Structure
from core.text import begins, either, quoted

_ID = re.compile(r"s(\d{1,6})(?:-(\d{1,6}))?", re.ASCII)


def named(game: Game, name: str) -> list[Structure]:
    """Those that an id or a name means. There are none if it means a unit, or nothing."""
    if found := _ID.fullmatch(name.casefold()):
        first, last = int(found[1]), int(found[2] or found[1])
        if run := [each for each in game.structures.values() if first <= each.number <= last]:
            return run
    fits = [each for each in game.structures.values() if name and begins(each.name, name)]
    if (found or fits) and (lookup.side_named(game, name) or _is_a_unit(game, name)):
        return []
    if found:
        raise Refused(f"there is no structure {found[0]}: 'build' adds one")
    if len(fits) > 1:
        raise Refused(f"{quoted(name)} could be {either(each.label for each in fits)}: use an id")
    return fits


def _is_a_unit(game: Game, name: str) -> bool:
    models = (model.profile.name for model in game.models.values())
    cards = (card.details.name for card in game.cards.values())
    return any(
        begins(each, name)
        for each in (*models, *cards, *(one.name for one in game.detachments.values()))
    )


def find_all(game: Game, name: str) -> list[Structure]:
    if found := named(game, name):
        return found
    raise Refused(f"no structure is called {quoted(name)}: give an id such as s1, or 'build' one")


def find(game: Game, name: str) -> Structure:
    first, *others = find_all(game, name)
    if others:
        raise Refused(f"name one structure, such as {first.id}")
    return first


def find_standing(game: Game, name: str) -> Structure:
    structure = find(game, name)
    if structure.fallen:
        raise Refused(f"{structure.label} is already destroyed: 'revive' or 'undo' brings it back")
    return structure


def standing(game: Game) -> list[Structure]:
    return [each for each in game.structures.values() if not each.fallen]


def who(structure: Structure) -> Who:
    return Who(structure.id, structure.name)


def occupants(game: Game, structure: Structure) -> list[Model]:
    key = structure.id
    return [each for each in game.models.values() if each.inside == key and lookup.is_exposed(each)]


def protection(game: Game, model: Model, is_from_the_rear: bool = False) -> int:
    if not model.inside:
        return 0
    return structures.cover(game.structures[model.inside].numbers, model.profile, is_from_the_rear)


def tottering(game: Game) -> list[Structure]:
    """The damaged, which have yet to roll in this End Phase."""
    return [each for each in standing(game) if each.damage and not game.ticked("collapse", each.id)]


def pieces(game: Game, structure: Structure) -> list[Structure]:
    """All that were bought on its army card."""
    every = game.structures.values()
    return [each for each in every if each.purchase and each.purchase == structure.purchase]
