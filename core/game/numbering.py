"""The numbers of added cards and of structures. No mending gives one of them to another."""

from collections import defaultdict

from core.game.events import CardAdded, StructureChanged
from core.game.history import History
from core.game.state import Game

STRUCTURE = "s"


def for_entry(history: History, game: Game, entry: int, letter: str, count: int) -> list[int]:
    """So many numbers for ids with this letter: those that the entry had, and then new ones."""
    given = _structures(history) if letter == STRUCTURE else _cards(history, "ab".index(letter))
    last = (
        game.last_structure if letter == STRUCTURE else game.sides["ab".index(letter)].last_number
    )
    highest = max(last, 0, *(number for numbers in given.values() for number in numbers))
    return [*given.get(entry, ()), *range(highest + 1, highest + 1 + count)][:count]


def _structures(history: History) -> dict[int, list[int]]:
    return {
        entry.number: [
            event.structure.number
            for event in entry.events
            if isinstance(event, StructureChanged) and event.structure
        ]
        for entry in (*history.done, *history.retracted.values())
        if entry.verb == "build"
    }


def _cards(history: History, side: int) -> dict[int, list[int]]:
    """A retracted entry counts too, as it may be put back."""
    given: dict[int, list[int]] = defaultdict(list)
    standing = highest = len(history.setup.armies[side].cards)
    for entry in sorted((*history.done, *history.retracted.values()), key=lambda each: each.number):
        stands = entry.number not in history.retracted
        for event in entry.events:
            if isinstance(event, CardAdded) and event.side == side:
                number = event.number or (standing if stands else highest) + 1
                given[entry.number].append(number)
                highest = max(highest, number)
                standing = max(standing, number) if stands else standing
    return given
