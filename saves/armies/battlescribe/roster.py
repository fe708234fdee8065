"""Rosters from BattleScribe and New Recruit."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.army.model import LONGEST_RULE, Army, Card, Profile, Rule, check_size
from core.errors import Refused
from core.rules.special import forces
from core.text import LONGEST_NAME, clean, tidy
from saves.armies import fitting, joining, limits
from saves.armies.battlescribe import card_weapons, old_formats, player_labels, selections
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.cards import card_and_label, with_prose_read
from saves.armies.battlescribe.errata import correcting, guns, rows
from saves.armies.battlescribe.player_labels import CardLabel
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.tree import Node
from saves.armies.notes import as_rules
from saves.armies.warnings import unread

MOST_SELECTIONS = 30_000
MOST_DIFFERENT_TEXT = 2_000_000


def _check_amounts(root: Node) -> None:
    """A roster copies each rule into every model, so only the different ones are counted."""
    count, rules, nodes = 0, set[tuple[str, str]](), [root]
    limits.check_list("forces", list(_forces(root)))
    while nodes:
        node = nodes.pop()
        for container in ("rules", "profiles", "costs", "costLimits", "categories"):
            limits.check_list(container, list(node.each(container)))
        rules.update((each.get("name"), each.prose("description")) for each in node.each("rules"))
        children = list(node.each("selections", "forces"))
        count += len(children)
        if count > MOST_SELECTIONS:
            raise Refused(f"too many selections: the limit is {MOST_SELECTIONS:,}")
        nodes += children
    limits.check_different("rules", rules)
    if sum(len(text) for _, text in rules) > MOST_DIFFERENT_TEXT:
        raise Refused(f"too much rule text: the limit is {MOST_DIFFERENT_TEXT:,} characters")


def _forces(parent: Node) -> Iterator[Node]:
    for force in parent.each("forces"):
        yield force
        yield from _forces(force)


def _shown(parent: Node, container: str) -> list[Node]:
    return [node for node in parent.each(container) if node.get("hidden") != "true"]


def _own_name(node: Node) -> str:
    name = clean(node.get("customName"))
    return name and selections.short_name(name)


def _notes(node: Node) -> str:
    return clean(node.prose("customNotes")[:LONGEST_RULE])


def _selections(parent: Node) -> list[Selection]:
    found = []
    for node in parent.each("selections"):
        number = selections.number(node.get("number") or "1", f"{node.name}: the number")
        if number < 0 or number % 1:
            raise Refused(f"{node.name}: the number cannot be {tidy(number)}")
        if number:
            found.append(
                Selection(
                    selections.short_name(node.name),
                    int(number),
                    selections.costs_of(node),
                    _shown(node, "profiles"),
                    [named.rule_of(rule) for rule in _shown(node, "rules")],
                    _selections(node),
                    _notes(node),
                    node.get("type") == "model",
                    categories=[category.name for category in node.each("categories")],
                    own_name=_own_name(node),
                    group=node.get("group"),
                )
            )
    return found


def _cards(top: Selection, cache: dict[object, Profile]) -> list[tuple[Card, CardLabel]]:
    """A card bought twice may be written once, with a number of 2."""
    if not top.is_in_equal_shares:
        text = f"it is bought {top.number} times, but its parts do not divide so: read as one card"
        top.unread.append(unread("rule", text))
        return [card_and_label(card_weapons.armed(top), cache)]
    check_size(0, top.number)
    one = top.share(1) if top.number > 1 else top
    return [card_and_label(card_weapons.armed(one), cache)] * top.number


def _faction(force: Node) -> str:
    return clean(force.get("catalogueName")).casefold()


def _rules(force: Node) -> tuple[Rule, ...]:
    return forces.with_implied(force.name, named.merged(map(named.rule_of, _shown(force, "rules"))))


def _main_force(tops: dict[Node, list[Selection]]) -> Node:
    """The largest force of the faction with the most points, which is the core army [Core 7]."""

    def rank(force: Node) -> tuple[float, int]:
        kin = (top for each in tops if _faction(each) == _faction(force) for top in tops[each])
        points = sum(each.costs.get("points", 0) for top in kin for each in top.walk())
        return points, len(tops[force])

    return max(tops, key=rank)


def _in_force(cards: list[Card], force: Node, main: Node) -> Iterator[Card]:
    """The army's rules are its main force's, so another force's go with that force's cards."""
    rules, faction = _rules(force), _faction(force) or _faction(main)
    ally = "" if faction == _faction(main) else faction
    armys = _rules(main)
    own = [rule for rule in rules if rule not in armys]
    for card in cards:
        card = forces.in_force(with_prose_read(card, faction), rules, faction)
        yield replace(card, ally=ally, rules=named.merged(card.rules, own))


def _points_limit(root: Node) -> float | None:
    """BattleScribe writes -1 for none, and New Recruit 0. Version 1 has an attribute for it."""
    older_limit = selections.number(root.get("pointsLimit") or "0", "the points limit")
    limit = selections.costs_of(root, "costLimits").get("points", older_limit)
    return limit if limit >= 1 else None


def read(root: Node, name: str) -> Army:
    selections.check_system(root.get("gameSystemId"), root.get("gameSystemName"))
    old_formats.bring_up_to_date(root)
    _check_amounts(root)
    tops = {force: _selections(force) for force in _forces(root)}
    every = [top for each in tops.values() for top in each]
    check_size(sum(top.size for top in every), len(every))
    if not every:
        raise Refused("the roster is empty")
    main = _main_force(tops)
    as_written = sum(each.costs.get("points", 0) for top in every for each in top.walk())
    cache: dict[object, Profile] = {}
    cards: list[Card] = []
    labels: list[CardLabel] = []
    for force, each in tops.items():
        if each:
            for top in each:
                errata = rows.of(_faction(force) or _faction(main))
                correcting.mend(top, errata.slips)
                guns.spell_out(top, errata.lines)
            found = [pair for top in each for pair in _cards(top, cache)]
            cards += _in_force([card for card, _ in found], force, main)
            labels += [label for _, label in found]
            check_size(0, len(cards))
    rules = named.merged(*map(_rules, tops))
    doubts = [named.doubt_about(rule) for rule in rules if named.needs_an_owner(rule)]
    doubts += old_formats.doubts_about(root)
    points = round(sum(card.points for card in cards), 4)
    stated = selections.costs_of(root).get("points", points)
    if stated not in (points, round(as_written, 4)):
        text = f"the roster says {tidy(stated)} points, but its cards add up to {tidy(points)}"
        doubts.append(unread("total", text))
    # A force with no cards only wraps others, so its rules are the whole army's.
    wrappers = [force for force, each in tops.items() if not each]
    army = Army(
        _own_name(root) or selections.short_name(root.name or name),
        _faction(main),
        tuple(cards),
        tuple(doubts),
        named.merged(*map(_rules, (main, *wrappers))),
        limit=_points_limit(root),
        figures=clean(root.get("gameSystemName"))[:LONGEST_NAME].strip(),
    )
    # Companies and templates are found by name, so that is done before the player's names go on.
    army = fitting.fitted(joining.settled(army))
    notes = [player_labels.remark(force.name, _own_name(force), _notes(force)) for force in tops]
    return replace(
        army,
        cards=tuple(map(player_labels.labelled, army.cards, labels)),
        rules=(*as_rules([_notes(root), *notes]), *army.rules),
    )
