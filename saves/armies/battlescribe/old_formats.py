"""Brings the files of BattleScribe 1.x, 2.00 and 2.01 to the shape of today's."""

from core.army.model import Unread
from core.text import clean
from saves.armies.battlescribe.tree import Node, holding
from saves.armies.warnings import unread

TODAYS = ("2.02", "2.03")

_TAGS_OF_VERSION_1 = {
    "entries": "selectionEntries",
    "entry": "selectionEntry",
    "entryGroups": "selectionEntryGroups",
    "entryGroup": "selectionEntryGroup",
    "forceTypes": "forceEntries",
}
_ENTRIES = ("selectionEntry", "selectionEntryGroup", "entryLink")


def version_of(root: Node) -> str:
    return clean(root.get("battleScribeVersion"))[:20]


def doubts_about(root: Node) -> list[Unread]:
    version = version_of(root)
    if version.startswith("1."):
        return [unread("rule", f"BattleScribe {version} keeps no VP or break points: enter them")]
    if version and not version.startswith("2.0"):
        return [unread("rule", f"BattleScribe {version} is not a version that we know: check it")]
    return []


def bring_up_to_date(node: Node) -> None:
    """Goes by what each element holds, since other programs write any version or none."""
    node.tag = _TAGS_OF_VERSION_1.get(node.tag, node.tag)
    if node.tag == "characteristic":
        node.text = node.text or node.get("value")
    elif node.tag == "force":
        _force(node)
    elif node.tag == "links":
        _links(node)
    elif node.tag == "modifier" and node.get("type") in ("hide", "show"):
        hidden = "true" if node.get("type") == "hide" else "false"
        node.attributes |= {"type": "set", "field": "hidden", "value": hidden}
    if node.tag in _ENTRIES:
        _entry(node)
    if "points" in node.attributes and node.tag in ("roster", "selection", "selectionEntry"):
        cost = {"name": "pts", "typeId": "points", "value": node.attributes.pop("points")}
        _put_first(node, "costs", [Node("cost", cost)])
    for child in node.children:
        bring_up_to_date(child)
    if any(child.tag == "links" for child in node.children):
        links = list(node.each("links"))
        node.children = [child for child in node.children if child.tag != "links"]
        for tag in ("entryLink", "infoLink"):
            _put_first(node, f"{tag}s", [link for link in links if link.tag == tag])


def _put_first(node: Node, container: str, items: list[Node]) -> None:
    if items:
        node.children = [holding(container, items), *node.children]


def _force(force: Node) -> None:
    """Before 2.01 a force's selections are inside its categories."""
    name = force.get("name") or force.get("forceEntryName") or force.get("forceTypeName")
    force.attributes["name"] = name
    moved = []
    for category in force.each("categories"):
        for selection in category.each("selections"):
            _put_first(selection, "categories", [Node("category", {"name": category.name})])
            moved.append(selection)
        category.children = [child for child in category.children if child.tag != "selections"]
    _put_first(force, "selections", moved)


def _links(links: Node) -> None:
    for link in links.children:
        link.tag = "entryLink" if link.get("linkType").startswith("entry") else "infoLink"


def _entry(entry: Node) -> None:
    old = entry.attributes
    limits = [
        Node("constraint", {"id": key, "type": key[:3], "scope": "parent", "value": old.pop(key)})
        for key in ("minSelections", "maxSelections")
        if key in old
    ]
    _put_first(entry, "constraints", limits)
    if category := old.pop("categoryEntryId", "") or old.pop("categoryId", ""):
        _put_first(entry, "categoryLinks", [Node("categoryLink", {"targetId": category})])
    if default := old.pop("defaultEntryId", ""):
        old["defaultSelectionEntryId"] = default
