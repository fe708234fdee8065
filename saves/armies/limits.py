"""How much an army may hold, and how much time and memory reading one may take."""

from collections import Counter
from collections.abc import Collection

from core.army.model import Army
from core.errors import Refused

LARGEST_TEXT = 4_000_000  # The readers of TOML and CSV are slower by the byte.
DEEPEST = 50
MOST_ELEMENTS = 400_000
MOST_RULE_TEXT = 10_000_000
MOST_IN_A_LIST = 200
MOST_IN_AN_ARMY = 20_000
MOST_DIFFERENT = {"abilities": 500, "types": 200, "weapons": 3000, "rules": 2000, "warnings": 5000}


def too_deep() -> Refused:
    return Refused(f"nested too deeply: the limit is {DEEPEST} levels")


def too_many_elements() -> Refused:
    return Refused(f"too many elements: the limit is {MOST_ELEMENTS:,}")


def check_list(what: str, items: Collection[object]) -> None:
    if len(items) > MOST_IN_A_LIST:
        raise Refused(f"too many {what} in one place: the limit is {MOST_IN_A_LIST}")


def check_different(what: str, items: Collection[object]) -> None:
    if len(items) > (most := MOST_DIFFERENT[what]):
        raise Refused(f"too many different {what}: the limit for an army is {most:,}")


class Tally:
    """Counts an army's abilities, weapons and the like, before the work of reading them is done."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._different: dict[str, set[object]] = {what: set() for what in MOST_DIFFERENT}

    def add(self, what: str, items: Collection[object]) -> None:
        if what != "warnings":  # A typed list may leave one for each of its lines.
            check_list(what, items)
        self._counts[what] += len(items)
        self._different[what].update(items)
        if self._counts[what] > MOST_IN_AN_ARMY:
            raise Refused(f"too many {what}: the limit for an army is {MOST_IN_AN_ARMY:,}")
        check_different(what, self._different[what])


def check_rule_text(army: Army) -> None:
    """A file gives a rule's text once, but a saved game holds it for each model that has it."""
    models = [profile for card in army.cards for profile in card.models]
    weapons = [weapon for profile in models for weapon in profile.weapons]
    groups = [army.rules, *(card.rules for card in army.cards)]
    groups += [profile.rules for profile in models] + [weapon.rules for weapon in weapons]
    if sum(len(rule.name) + len(rule.text) for rules in groups for rule in rules) > MOST_RULE_TEXT:
        raise Refused(f"too much rule text: the limit is {MOST_RULE_TEXT:,} characters in all")
