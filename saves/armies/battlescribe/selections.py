"""From a tree of selections to a card. Rosters hold such trees, and catalogues grow them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from core.army.model import MOST_POINTS, Card, Profile, Unread, check_size
from core.army.notation import plain
from core.errors import Refused
from core.text import LONGEST_NAME, clean, quoted
from saves.armies.battlescribe import profiles
from saves.armies.battlescribe.profiles import Rule
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import keep, unread

SYSTEM_ID = "b6ca-ebfc-974f-eaae"
_COSTS = {"pts": "points", "points": "points", "vp": "vp", "break point": "break point"}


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
    return Card(top.name, points, vp, int(break_point) or None, reader.profiles(), tuple(doubts))


class _CardReader:
    def __init__(self, cache: dict[object, Profile]) -> None:
        self.unread: list[Unread] = []
        self._cache = cache
        self._detachments: dict[int, tuple[Selection | None, list[Profile]]] = {}

    def read(self, node: Selection, detachment: Selection | None, inherited: list[Rule]) -> None:
        if node.units:
            _, models = self._detachments.setdefault(id(detachment), (detachment, []))
            model = self._model(node, inherited)
            if models and replace(models[-1], count=model.count) == model:
                model = replace(model, count=models.pop().count + model.count)
            models.append(model)
            passed = inherited
        else:
            passed = inherited + self._rules_for_all(node)
        for child in node.children:
            if any(each.units for each in child.walk()):
                # A wrapper round a single model, as in a titan battlegroup, is its detachment.
                self.read(child, detachment if child.units else child, passed)
            elif child.called_model and not (child.profiles or node.units):
                text = f"{child.number} x '{child.name}' have no profile: left out"
                self.unread.append(unread("rule", text))

    def _rules_for_all(self, node: Selection) -> list[Rule]:
        """A rule above the models is theirs only if they are all of one kind."""
        kinds = {each.name for each in node.walk() if each.units}
        rules = []
        for rule in node.rules:
            if len(kinds) == 1 and (rule.is_plain or not rule.regenerates_on):
                rules.append(rule)
            elif kinds and rule.changes_the_books and not _already_own(node, rule):
                self.unread.append(rule.doubt)
        return rules

    def _model(self, node: Selection, inherited: list[Rule]) -> Profile:
        unit, *others = node.units
        kit = [each for child in node.children for each in _equipment(child)]
        rules = [*node.rules, *inherited]
        # A roster copies the same profile into every model.
        key = (node.name, *profiles.characteristics(unit).items(), *rules)
        if key not in self._cache:
            profile = profiles.read_unit(node.name, unit, rules)
            self._cache[key] = profile
        profile = self._cache[key]
        for each in (node, *kit):
            for weapon in each.profiles:
                if not profiles.is_unit(weapon):
                    copies = max(1, each.number // node.number)
                    own = [] if each is node else each.rules
                    profile = profiles.with_weapon_profile(profile, weapon, own, copies)
        profile = profiles.with_weapon_rules(profile, rules)
        for other in others:
            profile = keep(profile, "rule", f"its other profile, '{other.name}', is not used")
        for each in kit:
            for rule in each.rules:
                if rule.changes_the_books and not each.profiles:
                    profile = keep(profile, "rule", rule.doubt.text)
        notes = clean(f"{profile.notes} {node.notes[:2000]}")
        return replace(profile, count=node.number, notes=notes)

    def profiles(self) -> tuple[Profile, ...]:
        """Detachment by detachment, with like detachments numbered."""
        split: list[tuple[str, list[Profile]]] = []
        for node, models in self._detachments.values():
            copies = node.number if node else 1
            if any(model.count % copies for model in models):
                copies = 1
            share = [replace(model, count=model.count // copies) for model in models]
            split += [(node.name if node else "", share)] * copies
        totals, seen = Counter(name for name, _ in split), Counter[str]()
        result = []
        for name, models in split:
            seen[name] += 1
            label = f"{name[: LONGEST_NAME - 5]} {seen[name]}" if totals[name] > 1 else name
            result += [replace(model, detachment=clean(label)) for model in models]
        return tuple(result)


def _equipment(node: Selection) -> Iterator[Selection]:
    if not node.units:
        yield node
        for child in node.children:
            yield from _equipment(child)


def _already_own(node: Selection, rule: Rule) -> bool:
    """True if the data goes on to say which models have the rule."""
    in_prose = rule.regenerates_on and not rule.is_plain
    return not in_prose and any(rule in each.rules for each in node.walk() if each.units)
