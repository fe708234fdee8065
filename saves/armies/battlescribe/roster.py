"""Rosters from BattleScribe and New Recruit."""

from collections.abc import Iterator
from dataclasses import replace

from core.army.model import Army, Card, Profile, check_size
from core.errors import Refused
from core.text import clean, tidy
from saves.armies.battlescribe import selections
from saves.armies.battlescribe.profiles import Rule
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import unread


def _forces(parent: Node) -> Iterator[Node]:
    for force in parent.each("forces"):
        yield force
        yield from _forces(force)


def _selections(parent: Node) -> list[Selection]:
    found = []
    for node in parent.each("selections"):
        number = int(selections.number(node.get("number") or "1", f"{node.name}: the number"))
        if number < 0:
            raise Refused(f"{node.name}: the number cannot be {number}")
        if number:
            found.append(
                Selection(
                    selections.short_name(clean(node.get("customName")) or node.name),
                    number,
                    selections.costs_of(node),
                    list(node.each("profiles")),
                    [Rule.of(rule) for rule in node.each("rules")],
                    _selections(node),
                    node.prose("customNotes"),
                    node.get("type") == "model",
                )
            )
    return found


def _one_of(selection: Selection, copies: int) -> Selection:
    return replace(
        selection,
        number=selection.number // copies,
        costs={name: value / copies for name, value in selection.costs.items()},
        children=[_one_of(child, copies) for child in selection.children],
    )


def _cards(top: Selection, cache: dict[object, Profile]) -> list[Card]:
    """A card bought twice may be written once, with a number of 2."""
    copies = top.number
    if copies == 1 or any(each.number % copies for each in top.walk()):
        return [selections.to_card(top, cache)]
    check_size(0, copies)
    return [selections.to_card(_one_of(top, copies), cache)] * copies


def read(root: Node, name: str) -> Army:
    selections.check_system(root.get("gameSystemId"), root.get("gameSystemName"))
    forces = list(_forces(root))
    tops = [top for force in forces for top in _selections(force)]
    check_size(sum(top.size for top in tops), len(tops))
    cache: dict[object, Profile] = {}
    cards = tuple(card for top in tops for card in _cards(top, cache))
    if not cards:
        raise Refused("the roster is empty")
    rules = dict.fromkeys(Rule.of(rule) for force in forces for rule in force.each("rules"))
    doubts = [rule.doubt for rule in rules if rule.changes_the_books]
    points = round(sum(card.points for card in cards), 4)
    stated = selections.costs_of(root).get("points", points)
    if stated != points:
        text = f"the roster says {tidy(stated)} points, but its cards add up to {tidy(points)}"
        doubts.append(unread("total", text))
    main = max(forces, key=lambda force: len(list(force.each("selections"))))
    return Army(
        selections.short_name(clean(root.get("customName")) or root.name or name),
        clean(main.get("catalogueName")).casefold(),
        cards,
        tuple(doubts),
    )
