"""A tree of selections. Rosters hold such trees, and catalogues grow them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from core.army.abilities import words_of
from core.army.model import Correction, Kind, Rule, Unread
from core.army.value import MOST_POINTS
from core.errors import Refused
from core.notation.fields import squeezed
from core.text import LONGEST_NAME, clean, plain, quoted
from saves.armies.battlescribe import player_labels, profiles
from saves.armies.battlescribe.tree import Node

SYSTEM_ID = "b6ca-ebfc-974f-eaae"
COSTS = {
    **dict.fromkeys(("pts", "points"), "points"),
    **dict.fromkeys(("vp", "vps", "victorypoints"), "vp"),
    **dict.fromkeys(("bp", "breakpoint", "breakpoints"), "break point"),
    # These only add up an army for BattleScribe, and say nothing that its models do not.
    "mind": "mind",
    "phaseout": "phase out",
}
_KINDS: dict[str, Kind] = {
    "company card": "company",
    "greater daemon card": "company",
    "special card": "special",
    "support card": "support",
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
    own_name: str = ""  # The player gave it this one.
    group: str = ""  # It was picked from the group of this name.
    corrections: list[Correction] = field(default_factory=list)
    units: list[Node] = field(init=False)

    def __post_init__(self) -> None:
        self.units = [profile for profile in self.profiles if profiles.is_unit(profile)]

    def walk(self) -> Iterator[Selection]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def size(self) -> int:
        """The models in it and under it."""
        return (self.number if self.units else 0) + sum(child.size for child in self.children)

    @property
    def is_in_equal_shares(self) -> bool:
        return not any(each.number % self.number for each in self.walk())

    def share(self, number: int) -> Selection:
        """So many of it, with their part of its costs and of all that it holds."""
        return replace(
            self,
            number=number,
            costs={name: value * number / self.number for name, value in self.costs.items()},
            children=[
                child.share(max(1, child.number * number // self.number)) for child in self.children
            ],
        )

    @property
    def remark(self) -> str:
        return player_labels.remark(self.name, self.own_name, self.notes)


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


@lru_cache(maxsize=64)
def _cost_called(name: str) -> str:
    return COSTS.get(squeezed(name)) or clean(name)


def costs_of(node: Node, container: str = "costs") -> dict[str, float]:
    """By name, since the id 'points' belongs to the VP."""
    costs = {}
    for cost in node.each(container):
        name, value = _cost_called(cost.get("name")), cost.get("value")
        if value not in ("", "0", "0.0"):
            costs[name] = number(value, f"{node.name}: the cost")
        else:
            costs[name] = 0
    return costs


def short_name(name: str) -> str:
    return clean(name)[:LONGEST_NAME].strip() or "Unnamed"


def kind_among(categories: list[str]) -> Kind:
    kinds = (_KINDS.get(words_of(category)) for category in categories)
    return next(filter(None, kinds), "")
