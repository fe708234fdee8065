"""From a tree of selections to a card. Rosters hold such trees, and catalogues grow them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from core.army import forces, paying
from core.army.abilities import words_of
from core.army.grants import reconciled
from core.army.model import Card, Kind, Profile, Rule, Unread, check_size
from core.army.notation import plain
from core.army.value import MOST_POINTS
from core.errors import Refused
from core.rules import companies
from core.text import LONGEST_NAME, clean, quoted
from saves.armies.battlescribe import profiles, weapons
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import keep, unread

SYSTEM_ID = "b6ca-ebfc-974f-eaae"
_COSTS = {"pts": "points", "points": "points", "vp": "vp", "break point": "break point"}
_KINDS: dict[str, Kind] = {
    "company card": "company",
    "greater daemon card": "company",
    "special card": "special",
    "support card": "support",
}
_JOINING = {
    *companies.CARRIES_INFANTRY,
    *companies.DROP_PODS,
    *companies.SPORES,
    "imperial confessor break point",
}


@dataclass(slots=True)
class Selection:
    name: str
    number: int  # This is the total, already multiplied by its parents' numbers.
    costs: dict[str, float]  # They are for that total, and leave out its children.
    profiles: list[Node]
    rules: list[Rule]
    children: list[Selection]
    notes: str = ""
    called_model: bool = False  # Its file says so, and is often wrong.
    unread: list[Unread] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)

    def walk(self) -> Iterator[Selection]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def units(self) -> list[Node]:
        return [profile for profile in self.profiles if profiles.is_unit(profile)]

    @property
    def size(self) -> int:
        """The models in it and under it."""
        return sum(each.number for each in self.walk() if each.units)


def check_system(system_id: str, name: str) -> None:
    if system_id != SYSTEM_ID and "netepic" not in plain(name).replace(" ", ""):
        game = clean(name)[:LONGEST_NAME] or "another game"
        raise Refused(f"this file is for {game}, not NetEpic")


def number(text: str, what: str) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not abs(value) <= MOST_POINTS:
        raise Refused(f"{what} {quoted(text)} is not a number up to {MOST_POINTS:,}")
    return value


def costs_of(node: Node) -> dict[str, float]:
    """By name, since the id 'points' belongs to the VP."""
    return {
        _COSTS[name]: number(cost.get("value") or "0", f"{node.name}: the cost")
        for cost in node.each("costs")
        if (name := plain(cost.get("name"))) in _COSTS
    }


def short_name(name: str) -> str:
    return clean(name)[:LONGEST_NAME].strip() or "Unnamed"


def kind_among(categories: list[str]) -> Kind:
    kinds = (_KINDS.get(words_of(category)) for category in categories)
    return next(filter(None, kinds), "")


def to_card(top: Selection, cache: dict[object, Profile]) -> Card:
    everything = list(top.walk())
    check_size(top.size)

    def total(cost: str) -> float:
        value = round(sum(each.costs.get(cost, 0) for each in everything), 4)
        if not 0 <= value <= MOST_POINTS or (cost == "break point" and value % 1):
            reader.unread.append(unread(cost.replace(" ", "_"), f"{value:g}"))
            return 0
        return value

    reader = _CardReader(cache)
    reader.read(top, None, [])
    points, vp, break_point = map(total, ("points", "vp", "break point"))
    doubts = dict.fromkeys([*(item for each in everything for item in each.unread), *reader.unread])
    lines = reader.lines()
    card = Card(
        top.name,
        points,
        vp,
        int(break_point) or None,
        tuple(line.profile for line in lines),
        tuple(doubts),
        kind=kind_among(top.categories),
        rules=named.merged(reader.rules),
    )
    card = forces.with_patron(card, [top.name, *top.categories])
    return paying.with_terms(card, [line.vp for line in lines])


class _Line(NamedTuple):
    profile: Profile
    vp: float  # The file puts this on one such model, with its weapons and its wrapper.


def _is_the_cards(rule: Rule) -> bool:
    """The catalogues put some rules on a model that say how its whole card pays."""
    return paying.terms_of(rule) is not None or words_of(rule.name) in _JOINING


class _CardReader:
    def __init__(self, cache: dict[object, Profile]) -> None:
        self.unread: list[Unread] = []
        self.rules: list[Rule] = []
        self._cache = cache
        self._detachments: dict[int, tuple[Selection | None, list[_Line]]] = {}

    def read(self, node: Selection, detachment: Selection | None, inherited: list[Rule]) -> None:
        if node.units:
            self._add(node, detachment, inherited)
            passed = inherited
        else:
            passed = inherited + self._rules_for_all(node, is_top=detachment is None)
            self.rules += map(weapons.as_rule, node.profiles)
        for child in node.children:
            if any(each.units for each in child.walk()):
                # A wrapper round a single model, as in a titan battlegroup, is its detachment.
                self.read(child, detachment if child.units else child, passed)
            elif not node.units:
                self._keep_loose(child)

    def _keep_loose(self, node: Selection) -> None:
        """What is neither a model nor carried by one leaves its rules to the card."""
        if node.called_model and not node.profiles:
            text = f"{node.number} x '{node.name}' have no profile: left out"
            self.unread.append(unread("rule", text))
        for each in node.walk():
            self.rules += [*each.rules, *map(weapons.as_rule, each.profiles)]

    def _add(self, node: Selection, detachment: Selection | None, inherited: list[Rule]) -> None:
        _, lines = self._detachments.setdefault(id(detachment), (detachment, []))
        kit = [each for child in node.children for each in _equipment(child)]
        self.rules += filter(_is_the_cards, node.rules)
        model = self._model(node, kit, inherited)
        vp = sum(each.costs.get("vp", 0) for each in (node, *kit)) / node.number
        if detachment and detachment.costs.get("vp"):
            vp += detachment.costs["vp"] / detachment.size
        if lines and (replace(lines[-1].profile, count=model.count), lines[-1].vp) == (model, vp):
            model = replace(model, count=lines.pop().profile.count + model.count)
        lines.append(_Line(model, vp))

    def _rules_for_all(self, node: Selection, is_top: bool) -> list[Rule]:
        """A rule above the models is theirs only if they are all of one kind.

        The card keeps its own rules, and those of a detachment that its models cannot take.
        """
        kinds = {each.name for each in node.walk() if each.units}
        theirs = []
        for rule in node.rules:
            if len(kinds) == 1 and not named.regenerates_in_prose(rule) and not _is_the_cards(rule):
                theirs.append(rule)
                if not is_top:
                    continue
            elif kinds and named.needs_an_owner(rule) and not _already_own(node, rule):
                self.unread.append(named.doubt_about(rule))
            self.rules.append(rule)
        return theirs

    def _model(self, node: Selection, kit: list[Selection], inherited: list[Rule]) -> Profile:
        unit, *others = node.units
        rules = [rule for rule in (*node.rules, *inherited) if not _is_the_cards(rule)]
        # A roster copies the same profile into every model.
        key = (node.name, *profiles.characteristics(unit).items(), *rules)
        if key not in self._cache:
            self._cache[key] = profiles.read_unit(node.name, unit, rules)
        profile = self._cache[key]
        for each in (node, *kit):
            for weapon in each.profiles:
                if not profiles.is_unit(weapon):
                    copies = max(1, each.number // node.number)
                    own = [] if each is node else each.rules
                    profile = weapons.with_weapon_profile(profile, weapon, own, copies)
        profile = weapons.with_weapon_rules(profile)
        for other in others:
            profile = keep(profile, "rule", f"its other profile, '{other.name}', is not used")
        upgrades = [rule for each in kit if not each.profiles for rule in each.rules]
        profile = _with_upgrades(profile, upgrades)
        # A card's rule has had its effect on the model, and is listed once, with the card.
        cards_only = set(self.rules).difference(node.rules)
        listed = tuple(rule for rule in profile.rules if rule not in cards_only)
        notes = clean(f"{profile.notes} {node.notes[:2000]}")
        return replace(reconciled(profile), count=node.number, notes=notes, rules=listed)

    def lines(self) -> list[_Line]:
        """Detachment by detachment, with like detachments numbered."""
        split: list[tuple[str, list[_Line]]] = []
        for node, lines in self._detachments.values():
            copies = node.number if node else 1
            if any(line.profile.count % copies for line in lines):
                copies = 1
            share = [_Line(replace(model, count=model.count // copies), vp) for model, vp in lines]
            split += [(node.name if node else "", share)] * copies
        totals, seen = Counter(name for name, _ in split), Counter[str]()
        result = []
        for name, lines in split:
            seen[name] += 1
            label = f"{name[: LONGEST_NAME - 5]} {seen[name]}" if totals[name] > 1 else name
            result += [_Line(replace(model, detachment=clean(label)), vp) for model, vp in lines]
        return result


def _with_upgrades(profile: Profile, rules: list[Rule]) -> Profile:
    """Equipment with no profile gives its abilities. A number of its might be for one weapon."""
    for rule in filter(named.needs_an_owner, rules):
        profile = keep(profile, "rule", named.doubt_about(rule).text)
    sure = [rule for rule in rules if not named.needs_an_owner(rule)]
    profile = profiles.with_grants(profile, sure)
    return replace(profile, rules=named.merged(profile.rules, rules))


def _equipment(node: Selection) -> Iterator[Selection]:
    if not node.units:
        yield node
        for child in node.children:
            yield from _equipment(child)


def _already_own(node: Selection, rule: Rule) -> bool:
    """True if the data goes on to say which models have the rule."""
    if named.regenerates_in_prose(rule):
        return False
    return any(rule in each.rules for each in node.walk() if each.units)
