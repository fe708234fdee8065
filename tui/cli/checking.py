"""What `army --check` prints."""

from core.army.model import Army
from core.rules import legality
from tui.cli import console


def is_legal(army: Army, points: float | None) -> bool:
    """Prints each limit that is broken."""
    verdict = legality.check(army, points)
    console.say(fault.text for fault in verdict.faults)
    return not verdict.faults
