"""What the dashboard says as a game opens, and the tips of a first turn."""

from core import factions
from core.game.history import History
from core.rules.orders import Phase
from tui.kit.keys import Keymap
from tui.kit.lines import Line, paragraph

_TIPS: dict[Phase, str] = {
    "orders": "{down} and {up} move, {other-army} crosses over, Enter shows a unit. "
    "{order} gives orders, which you may skip. {next} is the next phase.",
    "movement": "Move the miniatures. On a target, {shoot} is snap fire. {next} goes on.",
    "first-fire": "Put the cursor on the target. {shoot} picks a weapon and rolls it all, and "
    "{wound} is one failed save. {undo} takes anything back. {next} goes on.",
    "close-combat": "{melee} on a unit, or {fight} on one model. Then move to its enemy and press "
    "Enter. {next} goes on.",
    "advance-fire": "Shoot as in First Fire: {shoot} or {wound} on the target. {next} goes on.",
    "end": "Answer what is due on the bottom line. Then {next} begins turn 2.",
}


def tip_for(phase: Phase, keymap: Keymap) -> str:
    keys = {name: keymap.key(name).replace("tab", "Tab") for name in keymap.keys}
    return _TIPS[phase].format_map(keys)


def tip_lines(tip: str, width: int) -> list[Line]:
    first, *others = paragraph(f"Tip: {tip}", width, " " * 6)
    return [((first[0][0][:5], "good"), (first[0][0][5:], "")), *others]


def opening_words(history: History) -> str:
    words = [] if history.done else list(history.setup.rolls)
    for side in history.game.sides:
        # Release 1.0 took any mention of a faction for that faction.
        if near := factions.mistaken_for(side.faction_name):
            way = f"':set {side.letter} faction {near.name}' changes that"
            words.append(f"{side.label} does not score as {near.name.title()}: {way}.")
    return " ".join(words)
