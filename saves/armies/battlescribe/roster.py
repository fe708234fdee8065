"""Rosters from BattleScribe and New Recruit."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from core.army import forces
from core.army.model import Army, Card, Profile, Rule, check_size
from core.errors import Refused
from core.text import clean, tidy
from saves.armies.battlescribe import readings, selections
from saves.armies.battlescribe import rules as named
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
                    [named.rule_of(rule) for rule in node.each("rules")],
                    _selections(node),
                    node.prose("customNotes"),
                    node.get("type") == "model",
                    categories=[category.name for category in node.each("categories")],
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


def _faction(force: Node) -> str:
    return clean(force.get("catalogueName")).casefold()


def _rules(force: Node) -> tuple[Rule, ...]:
    return forces.with_implied(force.name, named.merged(map(named.rule_of, force.each("rules"))))


def _in_force(cards: list[Card], force: Node, main: Node) -> Iterator[Card]:
    """The army's rules are its main force's, so another force's go with that force's cards."""
    rules, faction = _rules(force), _faction(force) or _faction(main)
    ally = "" if faction == _faction(main) else faction
    armys = _rules(main)
    own = [rule for rule in rules if rule not in armys]
    for card in cards:
        card = forces.in_force(readings.read(card, faction), rules, faction)
        yield structs.replace(card, ally=ally, rules=named.merged(card.rules, own))


def read(root: Node, name: str) -> Army:
    selections.check_system(root.get("gameSystemId"), root.get("gameSystemName"))
    tops = {force: _selections(force) for force in _forces(root)}
    every = [top for each in tops.values() for top in each]
    check_size(sum(top.size for top in every), len(every))
    if not every:
        raise Refused("the roster is empty")
    main = max(tops, key=lambda force: len(list(force.each("selections"))))
    cache: dict[object, Profile] = {}
    cards: list[Card] = []
    for force, each in tops.items():
        if each:
            cards += _in_force([card for top in each for card in _cards(top, cache)], force, main)
            check_size(0, len(cards))
    rules = named.merged(*map(_rules, tops))
    doubts = [named.doubt_about(rule) for rule in rules if named.needs_an_owner(rule)]
    points = round(sum(card.points for card in cards), 4)
    stated = selections.costs_of(root).get("points", points)
    if stated != points:
        text = f"the roster says {tidy(stated)} points, but its cards add up to {tidy(points)}"
        doubts.append(unread("total", text))
    # A force with no cards only wraps others, so its rules are the whole army's.
    wrappers = [force for force, each in tops.items() if not each]
    return Army(
        selections.short_name(clean(root.get("customName")) or root.name or name),
        _faction(main),
        tuple(cards),
        tuple(doubts),
        named.merged(*map(_rules, (main, *wrappers))),
    )
