"""A BattleScribe catalogue: the cards that a player can buy, and the choices that they hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from core.army import forces
from core.army.abilities import words_of
from core.army.model import Army, Card, Kind, Profile, Rule, Weapon, check_size
from core.errors import Refused
from saves.armies import fitting, joining, limits
from saves.armies.battlescribe import profiles as unit_profiles
from saves.armies.battlescribe import readings, selections, weapons
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import unread

MOST_SELECTIONS = 40_000  # Links can multiply a small file without end.
_CHILDREN = ("selectionEntries", "entryLinks", "selectionEntryGroups")


class Choice(NamedTuple):
    """One pick to make: an index into `options`, or if `optional` None for no more."""

    owner: str
    title: str
    options: list[tuple[str, float]]  # Each has a name and its points.
    optional: bool
    weapons: tuple[tuple[Weapon, ...], ...] = ()  # Each option gives these.


Chooser = Callable[[Choice], int | None]


class Force(NamedTuple):
    """One of the lists that a catalogue holds, such as a chapter's."""

    name: str
    rules: tuple[Rule, ...]


class ChoiceWanted(Exception):
    def __init__(self, choice: Choice) -> None:
        super().__init__(choice.title)
        self.choice = choice


class _Entry(NamedTuple):
    """An entry or a group, seen through the link that led to it."""

    parts: tuple[Node, ...]  # The target comes first, so that the link's values override it.

    @property
    def name(self) -> str:
        return selections.short_name(self.parts[0].name)  # A link's own name may be stale.

    @property
    def is_group(self) -> bool:
        return self.parts[0].tag == "selectionEntryGroup"

    @property
    def costs(self) -> dict[str, float]:
        every = (cost for part in self.parts for cost in selections.costs_of(part).items())
        return {name: value for name, value in every if value}

    def limit(self, kind: str) -> int | None:
        values = [
            int(selections.number(each.get("value"), f"{self.name}: the {kind}"))
            for part in self.parts
            for each in part.each("constraints")
            if (each.get("type"), each.get("scope")) == (kind, "parent")
            and each.get("field") in ("selections", "")
        ]
        return values[-1] if values and values[-1] >= 0 else None


class Catalogue:
    def __init__(self, root: Node, companions: dict[bytes, Node]) -> None:
        """`companions` are its game system and any catalogues that it links to, by content."""
        self.sources = list(companions)
        self.name = selections.short_name(root.name)
        self._by_id: dict[str, Node] = {}
        for each in (*companions.values(), root):
            self._index(each)
        self._cache: dict[object, Profile] = {}
        self._option_weapons: dict[_Entry, tuple[Weapon, ...]] = {}
        self._budget = MOST_SELECTIONS
        self._entries = [entry for entry in self._children(_Entry((root,))) if not entry.is_group]
        check_size(0, len(self._entries))
        self.cards = [(entry.name, entry.costs.get("points", 0)) for entry in self._entries]
        common = self._info(root)[1]
        self.forces = [
            Force(force.name, named.merged(common, self._info(force)[1]))
            for force in root.each("forceEntries")
        ] or [Force(self.name, named.merged(common))]

    def army(self) -> Army:
        """Every card once, with its mandatory models and under the rules of its own force."""
        self._budget = MOST_SELECTIONS
        tops = [self._select(entry, 1, None, 0) for entry in self._entries]
        check_size(sum(top.size for top in tops))
        cards = [
            self.in_force(selections.to_card(top, self._cache), self.force_of(place))
            for place, top in enumerate(tops)
        ]
        rules = named.merged(*(force.rules for force in self.forces))
        return joining.all_apart(self._army(self.name, cards, rules))

    def army_of(self, name: str, cards: Sequence[Card], force: Force) -> Army:
        """The army of the cards that a player has picked."""
        cards = [card if card.ally else self.in_force(card, force) for card in cards]
        return joining.settled(self._army(name, cards, force.rules))

    def as_ally(self, card: Card, place: int) -> Card:
        """The card at that place, with its own force's rules, to go in another faction's army."""
        force = self.force_of(place)
        card = self.in_force(card, force)
        return replace(card, ally=self.name.casefold(), rules=named.merged(card.rules, force.rules))

    def in_force(self, card: Card, force: Force) -> Card:
        name = self.name.casefold()
        return forces.in_force(readings.read(card, name), force.rules, name)

    def _army(self, name: str, cards: Sequence[Card], rules: tuple[Rule, ...]) -> Army:
        doubts = tuple(named.doubt_about(rule) for rule in rules if named.needs_an_owner(rule))
        army = Army(name, self.name.casefold(), tuple(cards), doubts, rules)
        limits.check_rule_text(army)
        return fitting.fitted(army)

    def force_of(self, place: int) -> Force:
        """The first force that one of a card's categories names, or else the standard list."""
        categories = [f" {words_of(name)} " for name in self._categories(self._entries[place])]
        for force in self.forces:
            if any(category in f" {words_of(force.name)} " for category in categories):
                return force
        return self.forces[0]

    def main_force(self, bought: Iterable[tuple[Card, Force]]) -> Force:
        """The force with the most points. An ally's comes last, and a chapter wins a tie."""
        points: dict[Force, float] = {}
        for card, force in bought:
            points[force] = points.get(force, 0) + card.points

        def rank(force: Force) -> tuple[bool, float, bool]:
            return "ally only" not in words_of(force.name), points[force], force != self.forces[0]

        return max(points, key=rank, default=self.forces[0])

    def categories_of(self, place: int) -> list[str]:
        return self._categories(self._entries[place])

    def kind_of(self, place: int) -> Kind:
        return selections.kind_among(self.categories_of(place))

    def _categories(self, entry: _Entry) -> list[str]:
        links = (link for part in entry.parts for link in part.each("categoryLinks"))
        return [self._target(link).name for link in links]

    def card(self, place: int, picks: Sequence[int | None]) -> Card:
        """One card, with the picks made so far. Raises ChoiceWanted for the next."""
        left = list(reversed(picks))

        def chooser(choice: Choice) -> int | None:
            if not left:
                raise ChoiceWanted(choice)
            return left.pop()

        self._budget = MOST_SELECTIONS
        return selections.to_card(self._select(self._entries[place], 1, chooser, 0), self._cache)

    def _index(self, node: Node) -> None:
        if key := node.attributes.get("id"):
            self._by_id[key] = node
        for child in node.children:
            self._index(child)

    def _target(self, link: Node) -> Node:
        if target := self._by_id.get(link.get("targetId")):
            return target
        # Files of different revisions leave some links dangling. One is no reason to stop.
        return Node("missing", {"name": link.get("name")})

    def _children(self, entry: _Entry) -> Iterator[_Entry]:
        for part in entry.parts:
            for node in part.each(*_CHILDREN):
                yield _Entry((self._target(node), node) if node.tag == "entryLink" else (node,))

    def _spend(self, depth: int) -> None:
        self._budget -= 1
        if depth > limits.DEEPEST:
            raise Refused(f"its links run in a circle, or deeper than {limits.DEEPEST} levels")
        if self._budget < 0:
            raise Refused(f"its links multiply past the limit of {MOST_SELECTIONS:,} entries")

    def _info(self, node: Node, depth: int = 0) -> tuple[list[Node], list[Rule], list[str]]:
        """A node's profiles and rules, and the names of those that cannot be found."""
        profiles: list[Node] = []
        rules: list[Rule] = []
        missing: list[str] = []
        for item in node.each("profiles", "rules", "infoGroups", "infoLinks"):
            item = self._target(item) if item.tag == "infoLink" else item
            if item.tag == "profile":
                profiles.append(item)
            elif item.tag == "rule":
                rules.append(named.rule_of(item))
            elif item.tag == "infoGroup":
                self._spend(depth)
                more = self._info(item, depth + 1)
                profiles, rules, missing = profiles + more[0], rules + more[1], missing + more[2]
            else:
                missing.append(item.name)
        return profiles, rules, missing

    def _select(self, entry: _Entry, number: int, chooser: Chooser | None, depth: int) -> Selection:
        self._spend(depth)
        check_size(number)
        costs = {name: value * number for name, value in entry.costs.items()}
        selection = Selection(entry.name, number, costs, [], [], [])
        selection.called_model = entry.parts[0].get("type") == "model"
        selection.categories = self._categories(entry) if depth == 0 else []
        missing = [entry.name] if entry.parts[0].tag == "missing" else []
        for part in entry.parts:
            profiles, rules, absent = self._info(part)
            selection.profiles += profiles
            selection.rules += rules
            missing += absent
        for name in missing:
            text = f"'{name}' is in neither the catalogue nor its game system"
            selection.unread.append(unread("rule", text))
        for child in self._children(entry):
            if child.is_group:
                self._fill(selection, child, chooser, depth + 1)
                continue
            count, most = child.limit("min") or 0, child.limit("max")
            while chooser and count < (count + 1 if most is None else most):
                title = f"{child.name}: {count} so far"
                if chooser(self._choice(entry.name, title, [child], optional=True)) is None:
                    break
                count += 1
            self._add(selection, child, count, chooser, depth + 1)
        return selection

    def _add(
        self, parent: Selection, entry: _Entry, count: int, chooser: Chooser | None, depth: int
    ) -> None:
        """With a chooser each copy stands alone, so that each titan gets its own weapons."""
        check_size(count)
        if count and chooser:
            for copy in range(1, count + 1):
                which = f" ({copy} of {count})" if count > 1 else ""
                numbered = partial(_for_copy, chooser, which)
                parent.children.append(self._select(entry, 1, numbered, depth))
        elif count:
            parent.children.append(self._select(entry, count * parent.number, None, depth))

    def _fill(self, parent: Selection, group: _Entry, chooser: Chooser | None, depth: int) -> int:
        """Adds what a group must have and what the player picks from it. Gives how many."""
        self._spend(depth)
        members = list(self._children(group))
        options = [member for member in members if not member.is_group]
        counts = [option.limit("min") or 0 for option in options]
        nested = sum(
            self._fill(parent, each, chooser, depth + 1) for each in members if each.is_group
        )
        least, most = group.limit("min") or 0, group.limit("max")
        while chooser and (most is None or nested + sum(counts) < most):
            available = [
                place
                for place, option in enumerate(options)
                if (limit := option.limit("max")) is None or counts[place] < limit
            ]
            made = nested + sum(counts)
            title = f"{group.name}, {made + 1}" + (f" of {most}" if most else "")
            offered = [options[place] for place in available]
            choice = self._choice(parent.name, title, offered, optional=made >= least)
            pick = chooser(choice) if offered else None
            if pick is None:
                break
            counts[available[pick]] += 1
        if nested + sum(counts) < least:
            text = f"'{group.name}' is a choice of {least}, which has not been made"
            parent.unread.append(unread("choice", text))
        for option, count in zip(options, counts, strict=True):
            self._add(parent, option, count, chooser, depth + 1)
        return nested + sum(counts)

    def _choice(self, owner: str, title: str, offered: list[_Entry], optional: bool) -> Choice:
        options = [(entry.name, entry.costs.get("points", 0)) for entry in offered]
        return Choice(owner, title, options, optional, tuple(map(self._weapons_of, offered)))

    def _weapons_of(self, entry: _Entry) -> tuple[Weapon, ...]:
        if entry not in self._option_weapons:
            bearer = Profile(entry.name)
            for part in entry.parts:
                profiles, rules, _ = self._info(part)
                for node in profiles:
                    if not unit_profiles.is_unit(node):
                        bearer = weapons.with_weapon_profile(bearer, node, rules, 1)
            self._option_weapons[entry] = bearer.weapons
        return self._option_weapons[entry]


def _for_copy(chooser: Chooser, which: str, choice: Choice) -> int | None:
    return chooser(choice._replace(owner=choice.owner + which))
