"""Mends a card's slips in its file's own text, before any of that text is read."""

import re
from collections.abc import Callable, Iterator, Sequence

from core.army.abilities import words_of
from core.army.model import Correction, Rule
from core.notation.fields import squeezed
from core.text import clean
from saves.armies.battlescribe import profiles
from saves.armies.battlescribe.entries import Entry, Library
from saves.armies.battlescribe.errata.rows import Slip, is_among
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.tree import Node, holding

_COSTS = ("points", "vp", "break point")


def mend_entries(library: Library, card: Entry, slips: Sequence[Slip]) -> None:
    """A catalogue's costs and counts decide what a player is asked, so they are mended first."""
    for slip in slips:
        if slip.field not in (*_COSTS, "count") or not slip.is_on(card.name):
            continue
        parts = (each for each in library.below(card) if is_among(each.name, slip.part))
        for entry in parts if slip.part else [card]:
            if slip.field == "count" and entry.least == (slip.was or 0):
                entry.count = int(slip.now)
            elif slip.field != "count" and entry.costs.get(slip.field, 0) == slip.was:
                entry.costs[slip.field] = float(slip.now)
            else:
                continue
            entry.corrections.append(_correction(slip, entry.name if slip.part else ""))


def mend(top: Selection, slips: Sequence[Slip]) -> None:
    """Mends one card of a catalogue or a roster. A roster's counts are its player's own."""
    parts = list(_with_rules_above(top, []))
    for slip in slips:
        if slip.field == "count" or not slip.is_on(top.name):
            continue
        for part, above in parts:
            if slip.weapon:
                mended = _mend_weapon_profiles(part, slip)
            elif _is_about(slip, part, top) and _MENDS.get(slip.field, _value)(part, slip, above):
                mended = [part.name if slip.model or slip.part else ""]
            else:
                continue
            part.corrections = [*part.corrections, *(_correction(slip, name) for name in mended)]


def _correction(slip: Slip, of: str) -> Correction:
    return Correction(slip.field.replace(" ", "_"), slip.was, slip.now, slip.source, of)


def _with_rules_above(part: Selection, above: list[Rule]) -> Iterator[tuple[Selection, list[Rule]]]:
    yield part, above
    for child in part.children:
        yield from _with_rules_above(child, above + part.rules)


def _is_about(slip: Slip, part: Selection, top: Selection) -> bool:
    """A model is known by its own name or by its profile's."""
    if slip.part:
        return part is not top and is_among(part.name, slip.part)
    if not slip.model:
        return part is top
    if not part.units:
        return slip.field == "profile" and is_among(part.name, slip.model)
    return is_among(part.name, slip.model) or is_among(part.units[0].get("name"), slip.model)


def _cost(part: Selection, slip: Slip, _: list[Rule]) -> bool:
    if part.costs.get(slip.field, 0) != int(slip.was) * part.number:
        return False
    part.costs = part.costs | {slip.field: float(slip.now) * part.number}
    return True


def _name(part: Selection, slip: Slip, _: list[Rule]) -> bool:
    if part.name != slip.was:
        return False
    part.name = str(slip.now)
    return True


def _profile(part: Selection, slip: Slip, _: list[Rule]) -> bool:
    """A model that has none gets a whole one, written as in 'Type: Infantry; CAF: +1'."""
    if part.size:
        return False
    values = dict(item.split(": ", 1) for item in str(slip.now).split("; "))
    unit = _with_values(Node("profile", {"name": part.name, "typeName": "Unit"}), values)
    part.profiles, part.units = [*part.profiles, unit], [unit]
    return True


def _rule(part: Selection, slip: Slip, above: list[Rule]) -> bool:
    if slip.was:
        is_faulty = any(rule.name == slip.was for rule in part.rules)
    else:
        is_faulty = _lacks(str(slip.now), part.units, [*above, *part.rules])
    if is_faulty:
        part.rules = [*(each for each in part.rules if each.name != slip.was), Rule(str(slip.now))]
    return is_faulty


def _lacks(name: str, holders: list[Node], rules: list[Rule]) -> bool:
    """False once the author has given that rule, with any number, as a rule or in a profile."""
    wanted = _without_numbers(name)
    texts = (text for each in holders for text in profiles.characteristics(each).values())
    is_written = f" {wanted} " in f" {_without_numbers(' '.join(texts))} "
    return not is_written and all(_without_numbers(rule.name) != wanted for rule in rules)


def _without_numbers(text: str) -> str:
    return " ".join(word for word in words_of(text).split() if not re.search(r"\d", word))


def _weapon_line(part: Selection, slip: Slip, _: list[Rule]) -> bool:
    lines = profiles.characteristics(part.units[0]).get("weapons", "").splitlines()
    if slip.was:
        mended = [str(slip.now) if clean(line) == slip.was else line for line in lines]
    else:
        name = squeezed(str(slip.now).partition(":")[0])
        known = [*lines, *(profile.name for each in part.walk() for profile in each.profiles)]
        mended = lines if any(name in squeezed(text) for text in known) else [*lines, str(slip.now)]
    if mended != lines:
        change(part, part.units[0], "weapons", "\n".join(mended))
    return mended != lines


def _value(part: Selection, slip: Slip, _: list[Rule]) -> bool:
    return _mend_value(part, part.units[0], slip)


def _mend_value(part: Selection, profile: Node, slip: Slip) -> bool:
    if clean(profiles.characteristics(profile).get(squeezed(slip.field), "")) != slip.was:
        return False
    change(part, profile, slip.field, str(slip.now))
    return True


def _mend_weapon_profiles(part: Selection, slip: Slip) -> list[str]:
    mended = []
    for profile in part.profiles:
        if not is_among(profile.get("name"), slip.weapon) or profile in part.units:
            continue
        if slip.field != "rule":
            mended += [profile.name] if _mend_value(part, profile, slip) else []
        elif _lacks(str(slip.now), [profile], [] if part.units else part.rules):
            prose = profiles.characteristics(profile).get("specialrules", "")
            change(part, profile, "special rules", f"{prose}\n{slip.now}")
            mended.append(profile.name)
    return mended


def change(part: Selection, profile: Node, key: str, text: str) -> None:
    """Other cards may share the profile, so the part is given a copy."""
    values = profiles.characteristics(profile) | {squeezed(key): text}
    copy = _with_values(Node(profile.tag, profile.attributes), values)
    part.profiles = [copy if each is profile else each for each in part.profiles]
    part.units = [copy if each is profile else each for each in part.units]


def _with_values(profile: Node, values: dict[str, str]) -> Node:
    items = [Node("characteristic", {"name": name}) for name in values]
    for item, text in zip(items, values.values(), strict=True):
        item.text = text
    profile.children = [holding("characteristics", items)]
    return profile


_MENDS: dict[str, Callable[[Selection, Slip, list[Rule]], bool]] = {
    **dict.fromkeys(_COSTS, _cost),
    "name": _name,
    "profile": _profile,
    "rule": _rule,
    "weapon": _weapon_line,
}
