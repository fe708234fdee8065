"""BattleScribe's XML and New Recruit's JSON as one kind of tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from xml.parsers import expat

import msgspec

from core.errors import Refused
from core.text import clean
from saves.armies import limits

_NO_CHILDREN: list[Node] = []


class Node:
    __slots__ = ("attributes", "children", "tag", "text")

    def __init__(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        self.attributes = attributes
        self.children = _NO_CHILDREN
        self.text = ""

    def get(self, key: str) -> str:
        return self.attributes.get(key, "")

    @property
    def name(self) -> str:
        return clean(self.get("name"))

    def each(self, *containers: str) -> Iterator[Node]:
        """What the named containers hold. Any container may be missing."""
        for child in self.children:
            if child.tag in containers:
                yield from child.children

    def prose(self, key: str) -> str:
        """Text that one writer makes an element and another an attribute."""
        return next((child.text for child in self.children if child.tag == key), self.get(key))


def holding(container: str, items: list[Node]) -> Node:
    node = Node(container, {})
    node.children = items
    return node


def _refuse_doctype(*_: object) -> None:
    raise Refused("it has a DOCTYPE, which no army file needs: entities are never expanded")


def guarded_parser() -> expat.XMLParserType:
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = _refuse_doctype
    return parser


def check_counts(tags: int, attributes: int) -> None:
    """Counted in the raw text, so that a file past the limit is never built."""
    if tags > limits.MOST_ELEMENTS or attributes > 3 * limits.MOST_ELEMENTS:
        raise limits.too_many_elements()


def from_xml(text: str) -> Node:
    check_counts(text.count("<") - text.count("</"), text.count("="))
    stack = [Node("", {})]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > limits.DEEPEST:
            raise limits.too_deep()
        node, parent = Node(tag.rpartition(":")[2] if ":" in tag else tag, attributes), stack[-1]
        if parent.children is _NO_CHILDREN:
            parent.children = []
        parent.children.append(node)
        stack.append(node)

    def characters(data: str) -> None:
        if not data.isspace():
            stack[-1].text += data

    parser = guarded_parser()
    parser.buffer_text = True
    parser.buffer_size = 1 << 20
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = characters
    try:
        with limits.no_collecting():
            parser.Parse(text.lstrip(), True)
    except (expat.ExpatError, ValueError) as error:
        raise Refused(f"broken XML: {error}") from None
    return stack[0].children[0]


def from_json(text: str) -> Node:
    check_counts(text.count("{") + text.count("["), text.count(","))
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise limits.too_deep() from None
    except msgspec.DecodeError as error:
        raise Refused(f"broken JSON: {error}") from None
    if not isinstance(document, dict) or not isinstance(document.get("roster"), dict):
        raise Refused("this JSON is not a New Recruit roster: it has no 'roster'")
    return _node("roster", document["roster"], 1)


def _node(tag: str, fields: dict[str, Any], depth: int) -> Node:
    if depth > limits.DEEPEST:
        raise limits.too_deep()
    node = Node(tag, {})
    node.children = []
    for key, value in fields.items():
        if isinstance(value, list):
            tag = key.removesuffix("s")
            items = [_node(tag, item, depth + 2) for item in value if isinstance(item, dict)]
            node.children.append(holding(key, items))
        elif value is not None and not isinstance(value, dict):
            node.attributes[key] = str(value).lower() if isinstance(value, bool) else str(value)
    node.text = node.get("$text")
    return node
