"""A game's structures, as JSON and in a few words."""

from itertools import groupby
from typing import Any

from core.game import structures
from core.game.state import Game
from core.rules.structures import Structure
from core.text import tidy


def as_json(game: Game) -> list[dict[str, Any]]:
    return [_one(game, each) for each in game.structures.values()]


def _one(game: Game, structure: Structure) -> dict[str, Any]:
    purchase = structure.purchase
    return {
        "id": structure.id,
        "name": structure.name,
        "kind": structure.kind,
        "save": structure.numbers.save,
        "protection": structure.numbers.protection,
        "integrity": structure.integrity,
        "damage": structure.damage,
        "destroyed": structure.fallen,
        "plasma": structure.plasma,
        "owner": game.sides[purchase.side].letter if purchase else None,
        "vp": tidy(purchase.vp) if purchase else 0,
        "break_point": purchase.break_point if purchase else None,
        "inside": [model.id for model in structures.occupants(game, structure)],
    }


def state(game: Game, structure: Structure) -> str:
    """What is normal goes unsaid."""
    inside = len(structures.occupants(game, structure))
    harm = structure.state if structure.damage or structure.fallen else ""
    return ", ".join(filter(None, [harm, f"{inside} inside" if inside else ""]))


def in_brief(game: Game) -> list[str]:
    """A run of like structures is told once, as in 's2-5 Infantry Bunker'. Quiet ones are last."""
    told, quiet = [], []
    every = game.structures.values()
    for (name, its), run in groupby(every, lambda each: (each.name, state(game, each))):
        first, *others = run
        ids = f"{first.id}-{others[-1].number}" if others else first.id
        if its:
            told.append(f"{ids} {name} ({its})")
        else:
            quiet.append(f"{ids} {name}")
    return told + quiet
