"""From a tree of selections to a card."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Card, Profile, Rule, Unread, check_size
from core.army.value import MOST_POINTS
from core.rules.special import companies, forces, paying
from core.rules.special.grants import reconciled
from core.rules.titans import mounting
from core.text import LONGEST_NAME, clean, quoted
from saves.armies import limits
from saves.armies.battlescribe import duplicate_weapons, profiles, weapon_pointers, weapons
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.errata import guns, readings, rows
from saves.armies.battlescribe.player_labels import CardLabel, ModelLabel, WeaponLabel
from saves.armies.battlescribe.selections import COSTS, Selection, kind_among
from saves.armies.warnings import keep, unread


def to_card(top: Selection, cache: dict[object, Profile]) -> Card:
    return card_and_label(top, cache)[0]


def with_prose_read(card: Card, catalogue: str) -> Card:
    """The card with what its models' prose gives, where the errata have a reading of it."""
    models = (readings.read(each, rows.of(catalogue).readings) for each in card.models)
    models = (guns.read(each, rows.of(catalogue).guns) for each in models)
    models = (weapon_pointers.followed(weapons.firing_twice(each)) for each in models)
    return paying.with_models_terms(replace(card, models=tuple(models)))


def card_and_label(top: Selection, cache: dict[object, Profile]) -> tuple[Card, CardLabel]:
    """The card under the names that its catalogue gives, and what the player wrote on it."""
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
    paid = (name for each in everything for name, value in each.costs.items() if value)
    for name in paid:
        if name not in COSTS.values():
            reader.unread.append(unread("rule", f"its cost in {quoted(name)} is not used"))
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
        corrections=tuple(dict.fromkeys(item for each in everything for item in each.corrections)),
    )
    card = forces.with_patron(card, [top.name, *top.categories])
    label = CardLabel(top.own_name, reader.notes, [own for line in lines for own in line.labels])
    return paying.with_terms(card, [line.vp for line in lines]), label


class _Line(NamedTuple):
    profile: Profile
    vp: float  # The file puts this on one such model, with its weapons and its wrapper.
    labels: list[ModelLabel]


def _is_the_cards(rule: Rule) -> bool:
    """The catalogues put some rules on a model that say how its whole card pays."""
    return paying.terms_of(rule) is not None or companies.is_about_joining(rule)


class _CardReader:
    def __init__(self, cache: dict[object, Profile]) -> None:
        self.unread: list[Unread] = []
        self.rules: list[Rule] = []
        self.notes: list[str] = []
        self._cache = cache
        self._detachments: dict[int, tuple[Selection | None, list[_Line]]] = {}

    def read(self, node: Selection, detachment: Selection | None, inherited: list[Rule]) -> None:
        if node.units:
            self._add(node, detachment, inherited)
            passed = inherited
        else:
            passed = inherited + self._rules_for_all(node, is_top=detachment is None)
            self.rules += map(weapons.as_rule, node.profiles)
            self._keep_notes(node, is_top=detachment is None)
        for child in node.children:
            if child.size:
                # A wrapper round a single model, as in a titan battlegroup, is its detachment.
                self.read(child, detachment if child.units else child, passed)
            elif not node.units:
                self._keep_loose(child)

    def _keep_notes(self, node: Selection, is_top: bool) -> None:
        if is_top:
            self.notes.append(node.notes)
        elif node.notes or not any(child.units for child in node.children):
            self.notes.append(node.remark)

    def _keep_loose(self, node: Selection) -> None:
        """What is neither a model nor carried by one leaves its rules to the card."""
        if node.called_model and not node.profiles:
            text = f"{node.number} x '{node.name}' have no profile: left out"
            self.unread.append(unread("rule", text))
        for each in node.walk():
            self.rules += [*each.rules, *map(weapons.as_rule, each.profiles)]
            self.notes.append(each.remark)

    def _add(self, node: Selection, detachment: Selection | None, inherited: list[Rule]) -> None:
        _, lines = self._detachments.setdefault(id(detachment), (detachment, []))
        kit = [each for child in node.children for each in _equipment(child)]
        limits.check_list("weapons and upgrades", kit)
        self.rules += filter(_is_the_cards, node.rules)
        model, label = self._model(node, kit, inherited)
        labels = [label] * node.number
        vp = sum(each.costs.get("vp", 0) for each in (node, *kit)) / node.number
        if detachment and detachment.costs.get("vp"):
            vp += detachment.costs["vp"] / detachment.size
        if lines and (replace(lines[-1].profile, count=model.count), lines[-1].vp) == (model, vp):
            last = lines.pop()
            model, labels = (
                replace(model, count=last.profile.count + model.count),
                last.labels + labels,
            )
        lines.append(_Line(model, vp, labels))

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

    def _model(
        self, node: Selection, kit: list[Selection], inherited: list[Rule]
    ) -> tuple[Profile, ModelLabel]:
        unit, *others = node.units
        rules = [rule for rule in (*node.rules, *inherited) if not _is_the_cards(rule)]
        # A roster copies the same profile into every model.
        values = [(item.get("name"), item.text) for item in unit.each("characteristics")]
        key = (node.name, *values, *rules)
        if key not in self._cache:
            self._cache[key] = profiles.read_unit(node.name, unit, rules)
        profile = self._cache[key]
        notes, named_weapons = [node.notes], []
        lines, free = len(profile.weapons), set[int]()
        for each in (node, *kit):
            before = len(profile.weapons)
            for weapon in each.profiles:
                if weapon not in each.units:
                    copies = max(1, each.number // node.number)
                    own = [] if each is node else each.rules
                    profile = weapons.with_weapon_profile(profile, weapon, own, copies)
            if each is node or not each.costs.get("points"):
                free.update(range(before, len(profile.weapons)))
            place = mounting.place_named(each.group)
            if each is not node and len(profile.weapons) == before:
                profile = weapons.with_fittings(
                    profile, each.profiles, place, each.number // node.number
                )
            if place:
                placed = (replace(weapon, mount=place) for weapon in profile.weapons[before:])
                profile = replace(profile, weapons=(*profile.weapons[:before], *placed))
            modes = tuple(weapon.name for weapon in profile.weapons[before:])
            if modes and each is not node:
                named_weapons.append(WeaponLabel(modes, each.own_name, each.notes))
            elif each is not node:
                notes.append(each.remark)
        profile = weapons.with_weapon_rules(duplicate_weapons.once_each(profile, lines, free))
        for each in kit:
            if each.profiles and each.number % node.number:
                text = f"{each.number} x '{each.name}' do not go evenly among {node.number} models"
                profile = keep(
                    profile, "rule", f"{text}: each has {max(1, each.number // node.number)}"
                )
        for other in others:
            profile = keep(profile, "rule", f"its other profile, '{other.name}', is not used")
        upgrades = [rule for each in kit if not each.profiles for rule in each.rules]
        profile = _with_upgrades(profile, upgrades)
        # A card's rule has had its effect on the model, and is listed once, with the card.
        cards_only = set(self.rules).difference(node.rules)
        listed = tuple(rule for rule in profile.rules if rule not in cards_only)
        if not any(each.name or each.notes for each in named_weapons):
            named_weapons = []
        label = ModelLabel(node.own_name, clean(" ".join(notes)), tuple(named_weapons))
        return replace(reconciled(profile), count=node.number, rules=listed), label

    def lines(self) -> list[_Line]:
        """Detachment by detachment, with like detachments numbered."""
        split: list[tuple[Selection | None, list[_Line]]] = []
        for node, lines in self._detachments.values():
            copies = node.number if node else 1
            if any(line.profile.count % copies for line in lines):
                copies = 1
            split += [(node, [_part(e, copy, copies) for e in lines]) for copy in range(copies)]
        names = _numbered([node.name if node else "" for node, _ in split])
        shown = _numbered([node.own_name or node.name if node else "" for node, _ in split])
        return [
            _Line(
                replace(model, detachment=name),
                vp,
                [label._replace(detachment=own) for label in labels],
            )
            for (_, lines), name, own in zip(split, names, shown, strict=True)
            for model, vp, labels in lines
        ]


def _part(line: _Line, copy: int, copies: int) -> _Line:
    count = line.profile.count // copies
    labels = line.labels[copy * count : (copy + 1) * count]
    return _Line(replace(line.profile, count=count), line.vp, labels)


def _numbered(names: list[str]) -> list[str]:
    totals, seen = Counter(names), Counter[str]()
    result = []
    for name in names:
        seen[name] += 1
        result.append(
            clean(f"{name[: LONGEST_NAME - 5]} {seen[name]}") if totals[name] > 1 else name
        )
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
