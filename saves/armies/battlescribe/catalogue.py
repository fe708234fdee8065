"""A BattleScribe catalogue: the cards that a player can buy, and the choices that they hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from core.army.abilities import words_of
from core.army.model import Army, Card, Kind, Profile, Rule, Weapon, check_size
from core.rules.special import forces
from saves.armies import fitting, joining, limits
from saves.armies.battlescribe import (
    card_weapons,
    old_formats,
    selections,
    unnumbered_entries,
    weapons,
)
from saves.armies.battlescribe import profiles as unit_profiles
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.cards import to_card, with_prose_read
from saves.armies.battlescribe.entries import Entry, Library, not_found
from saves.armies.battlescribe.errata import correcting, guns, rows
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import unread


class Choice(NamedTuple):
    """One pick to make: an index into `options`, or if `optional` None for no more."""

    owner: str
    group: str  # This is what is being picked from, or the one thing that can be added.
    options: list[tuple[str, float]]  # Each has a name and its points.
    optional: bool
    weapons: tuple[tuple[Weapon, ...], ...] = ()  # Each option gives these.
    made: int = 0  # So many have been picked from it already.
    most: int | None = None
    is_a_count: bool = False  # It asks only whether to add one more of its single option.

    @property
    def title(self) -> str:
        """Saved drafts know a choice by these words."""
        if self.is_a_count:
            return f"{self.group}: {self.made} so far"
        return f"{self.group}, {self.made + 1}" + (f" of {self.most}" if self.most else "")


Chooser = Callable[[Choice], int | None]


class Force(NamedTuple):
    """One of the lists that a catalogue holds, such as a chapter's."""

    name: str
    rules: tuple[Rule, ...]


class ChoiceWanted(Exception):
    def __init__(self, choice: Choice) -> None:
        super().__init__(choice.title)
        self.choice = choice


class Catalogue:
    def __init__(self, root: Node, companions: dict[bytes, Node]) -> None:
        """`companions` are its game system and any catalogues that it links to, by content."""
        self.sources = list(companions)
        self.name = selections.short_name(root.name)
        files = (*companions.values(), root)
        for each in files:
            if old_formats.version_of(each) not in old_formats.TODAYS:
                old_formats.bring_up_to_date(each)
        self._library = library = Library(files)
        self._cache: dict[object, Profile] = {}
        self._option_weapons: dict[Entry, tuple[Weapon, ...]] = {}
        self._entries = list(library.on_offer([root, *self._lenders(root, files)]))
        check_size(0, len(self._entries))
        self._slips = rows.of(self.name).slips
        for entry in self._entries:
            correcting.mend_entries(library, entry, self._slips)
        self._figures = next((each.name for each in files if each.tag == "gameSystem"), "")
        self.cards = [(entry.name, entry.costs.get("points", 0)) for entry in self._entries]
        common = library.info([root])
        doubts = common.doubts + [
            f"it draws on the catalogue '{link.name}', which is not beside it"
            for link in root.each("catalogueLinks")
            if library.target(link).tag == "missing"
        ]
        self.forces = []
        for force in map(library.entry, root.each("forceEntries")):
            if force.is_offered:
                own = library.info(force.parts)
                self.forces.append(
                    Force(force.parts[0].name, named.merged(common.rules, own.rules))
                )
                doubts += own.doubts
        self.forces = self.forces or [Force(self.name, named.merged(common.rules))]
        self._doubts = [*old_formats.doubts_about(root), *(unread("rule", text) for text in doubts)]

    def _lenders(self, root: Node, files: Iterable[Node]) -> Iterator[Node]:
        """The other files whose cards can be bought with this one's."""
        for link in root.each("catalogueLinks"):
            if link.get("importRootEntries") == "true":
                yield self._library.target(link)
        yield from (each for each in files if each.tag == "gameSystem")

    def army(self) -> Army:
        """Every card once, with its mandatory models and under the rules of its own force."""
        self._library.begin()
        tops = [self._select(entry, 1, None, 0) for entry in self._entries]
        check_size(sum(top.size for top in tops))
        cards = [
            self.in_force(self._card_of(top), self.force_of(place))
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
        return forces.in_force(with_prose_read(card, name), force.rules, name)

    def _army(self, name: str, cards: Sequence[Card], rules: tuple[Rule, ...]) -> Army:
        doubts = [named.doubt_about(rule) for rule in rules if named.needs_an_owner(rule)]
        doubts += dict.fromkeys(self._doubts)
        army = Army(name, self.name.casefold(), tuple(cards), tuple(doubts), rules)
        army = replace(army, figures=self._figures)
        limits.check_rule_text(army)
        return fitting.fitted(army)

    def force_of(self, place: int) -> Force:
        """The first force that one of a card's categories names, or else the standard list."""
        if len(self.forces) == 1:
            return self.forces[0]
        categories = [f" {words_of(name)} " for name in self.categories_of(place)]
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
        return self._library.categories(self._entries[place])

    def kind_of(self, place: int) -> Kind:
        return selections.kind_among(self.categories_of(place))

    def card(self, place: int, picks: Sequence[int | None], then: Chooser | None = None) -> Card:
        """One card, with the picks made so far. Without `then`, the next raises ChoiceWanted."""
        left = list(reversed(picks))

        def chooser(choice: Choice) -> int | None:
            if left:
                return left.pop()
            if then is None:
                raise ChoiceWanted(choice)
            return then(choice)

        self._library.begin()
        return self._card_of(self._select(self._entries[place], 1, chooser, 0))

    def _card_of(self, top: Selection) -> Card:
        correcting.mend(top, self._slips)
        guns.spell_out(top, rows.of(self.name).lines)
        return to_card(card_weapons.armed(top), self._cache)

    def _select(self, entry: Entry, number: int, chooser: Chooser | None, depth: int) -> Selection:
        self._library.spend(depth)
        check_size(number)
        costs = {name: value * number for name, value in entry.costs.items()}
        profiles, rules, doubts = self._library.info(entry.parts)
        selection = Selection(entry.name, number, costs, profiles, rules, [])
        selection.corrections = entry.corrections
        selection.called_model = entry.parts[0].get("type") == "model"
        selection.categories = self._library.categories(entry) if depth == 0 else []
        if entry.parts[0].tag == "missing":
            _doubt(selection, [not_found(entry.name)])
        _doubt(selection, doubts + [doubt.text for doubt in entry.doubts])
        for child in self._library.children(entry.parts):
            if child.is_group:
                self._fill(selection, child, chooser, depth + 1)
                continue
            count, most = child.least, child.limit("max") if child.is_offered else 0
            while chooser and count < (count + 1 if most is None else most):
                choice = self._choice(entry.name, child.name, [child], optional=True)
                if chooser(choice._replace(made=count, is_a_count=True)) is None:
                    break
                count += 1
            _doubt(
                selection,
                unnumbered_entries.about(self._library, entry, child, count, bool(chooser)),
            )
            self._add(selection, child, count, chooser, depth + 1)
        return selection

    def _add(
        self, parent: Selection, entry: Entry, count: int, chooser: Chooser | None, depth: int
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
        else:
            _doubt(parent, entry.doubts_if_left_out())

    def _fill(self, parent: Selection, group: Entry, chooser: Chooser | None, depth: int) -> int:
        """Adds what a group must have and what the player picks from it. Gives how many."""
        self._library.spend(depth)
        _doubt(parent, [doubt.text for doubt in group.doubts])
        if not group.is_offered or (group.is_hidden and not chooser):
            _doubt(parent, group.doubts_if_left_out())
            return 0
        members = list(self._library.children(group.parts))
        options = [member for member in members if not member.is_group]
        counts = [option.least for option in options]
        nested = sum(
            self._fill(parent, each, chooser, depth + 1) for each in members if each.is_group
        )
        least, most = group.least, group.limit("max")
        while chooser and (most is None or nested + sum(counts) < most):
            available = [
                place
                for place, option in enumerate(options)
                if option.is_offered
                and ((limit := option.limit("max")) is None or counts[place] < limit)
            ]
            made = nested + sum(counts)
            offered = [options[place] for place in available]
            choice = self._choice(parent.name, group.name, offered, optional=made >= least)
            pick = chooser(choice._replace(made=made, most=most)) if offered else None
            if pick is None:
                break
            counts[available[pick]] += 1
        for place, option in enumerate(options):
            if not chooser and option.is_default_of(group) and not option.is_hidden:
                wanted = counts[place] + max(0, least - nested - sum(counts))
                counts[place] = min(wanted, option.limit("max") or wanted)
        if nested + sum(counts) < least:
            text = f"'{group.name}' is a choice of {least}, which has not been made"
            parent.unread.append(unread("choice", text))
        already = len(parent.children)
        for option, count in zip(options, counts, strict=True):
            self._add(parent, option, count, chooser, depth + 1)
        for child in parent.children[already:]:
            child.group = group.name
        return nested + sum(counts)

    def _choice(self, owner: str, group: str, offered: list[Entry], optional: bool) -> Choice:
        options = [(entry.name, entry.costs.get("points", 0)) for entry in offered]
        return Choice(owner, group, options, optional, tuple(map(self._weapons_of, offered)))

    def _weapons_of(self, entry: Entry) -> tuple[Weapon, ...]:
        if entry not in self._option_weapons:
            bearer = Profile(entry.name)
            for part in entry.parts:
                profiles, rules, _ = self._library.info([part])
                for node in profiles:
                    if not unit_profiles.is_unit(node):
                        bearer = weapons.with_weapon_profile(bearer, node, rules, 1)
            self._option_weapons[entry] = bearer.weapons
        return self._option_weapons[entry]


def _doubt(selection: Selection, texts: list[str]) -> None:
    selection.unread += [unread("rule", text) for text in texts]


def _for_copy(chooser: Chooser, which: str, choice: Choice) -> int | None:
    return chooser(choice._replace(owner=choice.owner + which))
