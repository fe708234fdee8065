"""A catalogue's entries, with their links followed and their modifiers applied."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from core.army.model import Correction, Rule
from core.errors import Refused
from saves.armies import limits
from saves.armies.battlescribe import modifiers, selections
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.tree import Node

MOST_SELECTIONS = 40_000  # Links can multiply a small file without end.


class Info(NamedTuple):
    profiles: list[Node]
    rules: list[Rule]
    doubts: list[str]


class Entry:
    """An entry or a group, seen through the link that led to it."""

    def __init__(self, modified: modifiers.Modified) -> None:
        # The target comes first, so that the link's values override it.
        self.parts, self.doubts, self._may_show = modified
        self.is_hidden = modified.is_hidden
        self.is_group = self.parts[0].tag == "selectionEntryGroup"
        self.name = selections.short_name(self.parts[0].get("name"))  # A link's may be stale.
        self.count: int | None = None  # The errata say that its parent has just so many.
        self.corrections: list[Correction] = []

    @property
    def is_offered(self) -> bool:
        return self._may_show or not self.is_hidden

    @cached_property
    def costs(self) -> dict[str, float]:
        every = (cost for part in self.parts for cost in selections.costs_of(part).items())
        return {name: value for name, value in every if value}

    def limit(self, kind: str) -> int | None:
        if self.count is not None:
            return self.count
        values = [
            int(selections.number(each.get("value"), f"{self.name}: the {kind}"))
            for part in self.parts
            for each in part.each("constraints")
            if (each.get("type"), each.get("scope")) == (kind, "parent")
            and each.get("field") in ("selections", "")
            and each.get("percentValue") != "true"
        ]
        return values[-1] if values and values[-1] >= 0 else None

    @property
    def least(self) -> int:
        """How many its parent must have."""
        return 0 if self.is_hidden else self.limit("min") or 0

    def is_default_of(self, group: Entry) -> bool:
        default = group.parts[0].get("defaultSelectionEntryId")
        return bool(default) and any(part.get("id") == default for part in self.parts)

    def doubts_if_left_out(self) -> list[str]:
        if self.is_hidden and self.limit("min"):
            return [f"'{self.name}' is hidden in the catalogue: left out"]
        return [doubt.text for doubt in self.doubts if doubt.of_number]


def not_found(name: str) -> str:
    return f"'{name}' is in neither the catalogue nor its game system"


class Library:
    """All that a catalogue and the files beside it hold."""

    def __init__(self, roots: Iterable[Node]) -> None:
        self._by_id: dict[str, Node] = {}
        self._entries: dict[Node, Entry] = {}
        self._rules: dict[Node, Rule] = {}
        self._budget = MOST_SELECTIONS
        for root in roots:
            self._index(root)

    def _index(self, node: Node) -> None:
        if key := node.attributes.get("id"):
            self._by_id[key] = node
        for child in node.children:
            if child.children or "id" in child.attributes:
                self._index(child)

    def target(self, link: Node) -> Node:
        if target := self._by_id.get(link.get("targetId")):
            return target
        # Files of different revisions leave some links dangling. One is no reason to stop.
        return Node("missing", {"name": link.get("name") or link.get("targetId")})

    def _modified(self, node: Node) -> modifiers.Modified:
        is_link = node.tag in ("entryLink", "infoLink")
        return modifiers.applied((self.target(node), node) if is_link else (node,), self._by_id)

    def entry(self, node: Node) -> Entry:
        if node not in self._entries:
            self._entries[node] = Entry(self._modified(node))
        return self._entries[node]

    def children(self, parts: Iterable[Node]) -> Iterator[Entry]:
        for part in parts:
            yield from map(
                self.entry, part.each("selectionEntries", "entryLinks", "selectionEntryGroups")
            )

    def below(self, entry: Entry, depth: int = 0) -> Iterator[Entry]:
        for child in self.children(entry.parts):
            self.spend(depth)
            yield child
            yield from self.below(child, depth + 1)

    def on_offer(self, parts: Iterable[Node], depth: int = 0) -> Iterator[Entry]:
        """The entries that can be bought there, those of any group among them."""
        for entry in self.children(parts):
            self.spend(depth)
            if entry.is_offered:
                yield from self.on_offer(entry.parts, depth + 1) if entry.is_group else [entry]

    def categories(self, entry: Entry) -> list[str]:
        links = (link for part in entry.parts for link in part.each("categoryLinks"))
        return [self.target(link).name for link in links]

    def begin(self) -> None:
        """Each card or army that is grown has the whole limit to itself."""
        self._budget = MOST_SELECTIONS

    def spend(self, depth: int) -> None:
        self._budget -= 1
        if depth > limits.DEEPEST:
            raise Refused(f"its links run in a circle, or deeper than {limits.DEEPEST} levels")
        if self._budget < 0:
            raise Refused(f"its links multiply past the limit of {MOST_SELECTIONS:,} entries")

    def info(self, parts: Iterable[Node], depth: int = 0) -> Info:
        """The profiles and rules that are not hidden."""
        info = Info([], [], [])
        for part in parts:
            for node in part.each("profiles", "rules", "infoGroups", "infoLinks"):
                modified = self._modified(node)
                item = modified.parts[0]
                info.doubts.extend(doubt.text for doubt in modified.doubts)
                if modified.is_hidden:
                    continue
                if item.tag == "profile":
                    info.profiles.append(item)
                elif item.tag == "rule":
                    if item not in self._rules:
                        self._rules[item] = named.rule_of(item)
                    info.rules.append(self._rules[item])
                elif item.tag == "infoGroup":
                    self.spend(depth)
                    more = self.info([item], depth + 1)
                    info.profiles.extend(more.profiles)
                    info.rules.extend(more.rules)
                    info.doubts.extend(more.doubts)
                else:
                    info.doubts.append(not_found(item.name))
        return info
