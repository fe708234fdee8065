"""What the dashboard says of its keys: to a first game, and to a key that does nothing."""

from core.errors import Refused
from core.game.history import History
from core.rules import factions
from core.rules.phases import Phase
from core.text import quoted
from tui.kit.keys import Keymap
from tui.kit.lines import Line, paragraph

_TIPS: dict[Phase, str] = {
    "orders": "{down} and {up} move, {other-army} crosses over, Enter shows a unit. "
    "{order} gives orders, which you may skip. {next} is the next phase.",
    "movement": "Move the miniatures. On a target, {shoot} is snap fire. {next} goes on.",
    "first-fire": "Put the cursor on the target. {shoot} picks a weapon and rolls it all, and "
    "{wound} is one failed save. {undo} takes anything back. {next} goes on.",
    "close-combat": "{fight} on one model, then move to its enemy and press Enter. {next} goes on.",
    "advance-fire": "Shoot as in First Fire: {shoot} or {wound} on the target. {next} goes on.",
    "end": "Answer what is due on the bottom line: Enter alone rolls for you. "
    "Then {next} begins turn 2.",
}


def tip_lines(phase: Phase, keymap: Keymap, width: int) -> list[Line]:
    keys = {name: keymap.key(name).replace("tab", "Tab") for name in keymap.keys}
    first, *others = paragraph(f"Tip: {_TIPS[phase].format_map(keys)}", width, " " * 6)
    return [((first[0][0][:5], "good"), (first[0][0][5:], "")), *others]


def unbound(keymap: Keymap, key: str) -> str:
    """One line for a key that does nothing."""
    if key.isupper() and key.isascii():
        return f"{quoted(key)} does nothing. Is Caps Lock on?"
    if key.isalpha() and not key.isascii():
        return f"{quoted(key)} does nothing. Is the keyboard set to another alphabet?"
    return f"{quoted(key)} does nothing. {keymap.key('help')} lists the keys."


def is_stray(key: str) -> bool:
    """Caps Lock or another alphabet would give such a key."""
    return len(key) == 1 and key.isalpha() and (key.isupper() or not key.isascii())


class CapsLock:
    """A capital that does nothing shows that it is on, and a small letter that it is off."""

    def __init__(self) -> None:
        self._seems_on = False
        self._held_back = ""

    def see(self, key: str, does_nothing: bool) -> None:
        if len(key) == 1 and (key.islower() or (key.isupper() and does_nothing)):
            self._seems_on = key.isupper()
        if key != self._held_back:
            self._held_back = ""

    def check(self, key: str) -> None:
        """While it seems on, a capital enters something only if it is pressed twice."""
        if self._seems_on and len(key) == 1 and key.isupper() and key != self._held_back:
            self._held_back = key
            raise Refused(f"Is Caps Lock on? If you mean {quoted(key)}, press it again.")
        self._held_back = ""


def opening_words(history: History) -> str:
    words = [] if history.done else list(history.setup.rolls)
    for side in history.game.sides:
        # Release 1.0 took any mention of a faction for that faction.
        if near := factions.mistaken_for(side.faction_name):
            way = f"':set {side.letter} faction {near.name}' changes that"
            words.append(f"{side.label} does not score as {near.name.title()}: {way}.")
    return " ".join(words)
