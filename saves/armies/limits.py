"""How much an army may hold, and how much time and memory reading one may take."""

import gc
import resource
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from core.army.model import Army
from core.errors import Refused

LARGEST_TEXT = 4_000_000  # The readers of TOML and CSV are slower by the byte.
DEEPEST = 50
MOST_ELEMENTS = 400_000
MOST_RULE_TEXT = 10_000_000
MOST_IN_A_LIST = 200
MOST_IN_AN_ARMY = 20_000
MOST_DIFFERENT = {"abilities": 500, "types": 200, "weapons": 3000, "rules": 2000, "warnings": 5000}
MOST_SECONDS = 15.0  # A Raspberry Pi may need a third of this for an honest list.
MOST_MEGABYTES = 300
_TICK = 0.05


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


class _Spent(BaseException):
    """It is no Refused, which a reader might keep as a warning and go on."""


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


@contextmanager
def capped() -> Iterator[None]:
    """A cap on time and memory, for costly shapes of file that the counts above do not catch.

    Only the main thread gets signals. Within another cap, the outer one holds.
    """
    is_capped = callable(signal.getsignal(signal.SIGVTALRM))
    if is_capped or threading.current_thread() is not threading.main_thread():
        yield
        return
    deadline, ceiling = time.thread_time() + MOST_SECONDS, _peak_megabytes() + MOST_MEGABYTES

    def check(*_: object) -> None:
        if time.thread_time() > deadline:
            raise _Spent(f"it takes too long to read: the limit is {MOST_SECONDS:g} seconds")
        if _peak_megabytes() > ceiling:
            raise _Spent(f"it takes too much memory to read: the limit is {MOST_MEGABYTES} MB")

    signal.signal(signal.SIGVTALRM, check)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
        yield
    except _Spent as spent:
        raise Refused(str(spent)) from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_IGN)


@contextmanager
def no_collecting() -> Iterator[None]:
    """Reading makes many objects and no cycles, and to look for some takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
