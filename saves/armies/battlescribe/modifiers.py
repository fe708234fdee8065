"""A catalogue's modifiers. One that always holds is applied, and any other is reported."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.errors import Refused
from core.text import quoted, tidy
from saves.armies.battlescribe import selections
from saves.armies.battlescribe.tree import Node, holding

_HOLDERS = ("modifiers", "modifierGroups")
_TERMS = ("conditions", "conditionGroups", "localConditionGroups", "repeats")
_NOT_READ = ("page", "annotation", "comment", "error", "warning", "info")
_WITH_VALUES = ("costs", "constraints", "characteristics", "categoryLinks")


class Doubt(NamedTuple):
    text: str
    of_number: bool  # It may make the entry compulsory, and so matters though none is taken.


class Modified(NamedTuple):
    parts: tuple[Node, ...]
    doubts: tuple[Doubt, ...] = ()
    may_show: bool = False  # Something else in the army may bring it out of hiding.

    @property
    def is_hidden(self) -> bool:
        return any(part.get("hidden") == "true" for part in self.parts)


def applied(parts: tuple[Node, ...], by_id: Mapping[str, Node]) -> Modified:
    """The parts are a node and then any link to it. Others may share them, so they are copied."""
    if not any(child.tag in _HOLDERS for part in parts for child in part.children):
        return Modified(parts)
    modifiers = [each for part in parts for each in _modifiers(part, True)]
    parts = tuple(map(_copy, parts))
    doubts, may_show = [], False
    for modifier, always in modifiers:
        field = modifier.get("field")
        limit = _find(parts, "constraints", field)
        if field in _NOT_READ or (limit and limit.get("scope") != "parent"):
            continue
        if always and _apply(modifier, parts, by_id):
            continue
        may_show = may_show or (field == "hidden" and modifier.get("value") == "false")
        is_least = limit is not None and limit.get("type") == "min"
        doubts.append(Doubt(_doubt(modifier, parts, by_id), is_least))
    return Modified(parts, tuple(doubts), may_show)


def _modifiers(node: Node, always: bool) -> Iterator[tuple[Node, bool]]:
    for each in node.each(*_HOLDERS):
        holds = always and each.get("repeat") != "true" and not any(each.each(*_TERMS))
        if each.tag == "modifierGroup":
            yield from _modifiers(each, holds)
        else:
            # New Recruit can aim a modifier at other entries than the one that holds it.
            yield each, holds and not each.get("affects") and not each.get("scope")


def _copy(node: Node) -> Node:
    copy = Node(node.tag, dict(node.attributes))
    copy.text = node.text
    deep = node.tag in _WITH_VALUES
    copy.children = [
        _copy(child) if deep or child.tag in (*_WITH_VALUES, "description") else child
        for child in node.children
    ]
    return copy


def _all(parts: tuple[Node, ...], container: str, key: str) -> list[Node]:
    names = ("id", "typeId", "costTypeId", "characteristicTypeId", "characteristicId")
    items = (item for part in parts for item in part.each(container))
    return [item for item in items if key and key in map(item.get, names)]


def _find(parts: tuple[Node, ...], container: str, key: str) -> Node | None:
    return next(iter(_all(parts, container, key)), None)


def _apply(modifier: Node, parts: tuple[Node, ...], by_id: Mapping[str, Node]) -> bool:
    field, main = modifier.get("field"), parts[0]
    try:
        if field == "hidden":
            for part in parts:
                part.attributes["hidden"] = _changed("", modifier)
        elif field == "name":
            main.attributes["name"] = _changed(main.get("name"), modifier)
        elif field == "description":
            text = _changed(main.prose(field), modifier)
            main.children = [child for child in main.children if child.tag != field]
            main.attributes[field] = text
        elif field == "category":
            _change_categories(modifier, parts)
        elif item := _find(parts, "characteristics", field):
            item.text = _changed(item.text, modifier)
        elif item := _find(parts, "constraints", field):
            item.attributes["value"] = _changed(item.get("value"), modifier)
        else:
            return _change_cost(modifier, parts, by_id)
    except Refused:
        return False
    return True


def _changed(old: str, modifier: Node) -> str:
    kind, value = modifier.get("type"), modifier.get("value")
    if kind == "set":
        return value
    if kind == "append":
        return f"{old} {value}"
    if kind not in ("increment", "decrement"):
        raise Refused(f"{kind} is not known")
    step = selections.number(value, "") * (1 if kind == "increment" else -1)
    return str(tidy(selections.number(old or "0", "") + step))


def _change_categories(modifier: Node, parts: tuple[Node, ...]) -> None:
    kind, category = modifier.get("type"), modifier.get("value")
    if kind in ("add", "set-primary"):
        link = Node("categoryLink", {"targetId": category})
        parts[0].children.insert(0, holding("categoryLinks", [link]))
    elif kind == "remove":
        for links in (each for part in parts for each in part.children):
            if links.tag == "categoryLinks":
                links.children = [e for e in links.children if e.get("targetId") != category]


def _change_cost(modifier: Node, parts: tuple[Node, ...], by_id: Mapping[str, Node]) -> bool:
    field = modifier.get("field")
    costs = _all(parts, "costs", field)
    if not costs and field in by_id and by_id[field].tag == "costType":
        costs = [Node("cost", {"name": by_id[field].name, "typeId": field})]
        parts[0].children.append(holding("costs", costs))
    # A link's cost stands in for its target's, unless it is zero.
    values = [selections.number(cost.get("value") or "0", "") for cost in costs]
    new = _changed(str(next(filter(None, reversed(values)), 0)), modifier)
    selections.number(new, "")
    for cost in costs:
        cost.attributes["value"] = new
    return bool(costs)


def _doubt(modifier: Node, parts: tuple[Node, ...], by_id: Mapping[str, Node]) -> str:
    field, name = modifier.get("field"), quoted(parts[0].name)
    if field == "hidden":
        return f"the catalogue hides {name} in some armies: check that yours may have it"
    item = _find(parts, "characteristics", field) or _find(parts, "costs", field)
    item = item or by_id.get(field)
    what = "number" if _find(parts, "constraints", field) else (item and item.name) or field
    change = f"{modifier.get('type')} {modifier.get('value')}"
    return f"a modifier of the {what} of {name} ({change}) is not applied: check it"
