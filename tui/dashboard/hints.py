"""The key hints, the tips of a first turn, and what the dashboard says as a game opens."""

from functools import cache

from core import factions
from core.controller.machine import MACHINE
from core.game import counters, hands, lasting, lookup
from core.game.history import History
from core.game.state import Game
from core.rules import transports
from core.rules.orders import Phase
from core.rules.special import abilities
from tui.dashboard.session import Session
from tui.kit import layout
from tui.kit.hints import hint_lines
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.lines import Line, paragraph

_EVERYDAY = (
    *("other-army", "dice", "fold", "find", "command", "correct", "quit", "slay", "ethereal"),
    *("redo", "mend", "step-back", "note", "vp", "odds", "report", "finish", "log-back"),
)


_LABELS: dict[Phase, dict[str, str]] = {
    "movement": {"act": "moves"},
    "first-fire": {"act": "fires", "skip": "holds"},
    "close-combat": {"act": "fights"},
    "advance-fire": {"act": "fires"},
}
_ONCE_SIDES_ALTERNATE: dict[Phase, tuple[str, ...]] = {
    "orders": ("first",),
    "movement": ("pass",),
    "first-fire": ("skip",),
    "advance-fire": ("skip", "pass"),
}
_TIPS: dict[Phase, str] = {
    "orders": "{down} and {up} move, {other-army} crosses over, Enter shows a unit. "
    "{order} gives orders, which you may skip. {next} is the next phase.",
    "movement": "Move the miniatures. {act} says that this detachment has moved, and {fire} snap "
    "fires it. {next} goes on.",
    "first-fire": "{act} fires this detachment: type its target's letter, and then Enter to roll "
    "or how many died. {undo} takes it back. {next} goes on.",
    "close-combat": "{act} on a detachment that fights, its enemy's letter, and Enter. {fight} is "
    "one model's fight. {next} goes on.",
    "advance-fire": "Fire with {act}, as in First Fire. {wound} on a model is one failed save. "
    "{next} goes on.",
    "end": "Answer what is due on the bottom line. Then {next} begins turn 2.",
}


def _suiting_the_row(session: Session) -> list[str]:
    """The actions that are offered only where they have a use."""
    game, side, card = session.game, session.side, session.card
    models = session.selection.models if session.selection else []
    model = lookup.struck(models)
    profiles = [each.profile for each in {each.group: each for each in models}.values()]
    arrives_late = any(abilities.of(profile).arrives_by for profile in profiles)
    has_a_use = {
        "cast": any(lasting.powers(game, each) for each in models if each.condition.stands),
        "square": model and model.template,
        "heal": model and counters.healer_for(game, model),
        "embark": any(map(transports.is_transport, profiles))
        or any(each.aboard for each in models),
        "reserve": (model and model.in_reserve) or (arrives_late and game.turn == 1),
        "use": card and card.details.pays == "used" and not card.used,
        "spend": counters.rerolls_left(game, side)
        or any(hands.allowed(game, side, deck) for deck in hands.DECK_WORDS),
    }
    return [name for name, useful in has_a_use.items() if useful]


def _has_sealed_orders(game: Game) -> bool:
    sealed = (game.detachments[key] for key in game.sealed)
    return any(game.is_sealed(each) and not game.is_hidden(each) for each in sealed)


def key_lines(session: Session, watching: bool, width: int, height: int) -> list[Line]:
    """In a wide window the row's own keys come last, so that the others stay where they are."""
    keymap = session.keymap
    if watching:
        actions = ("scoreboard", "other-army", "fold", "find", "log-back", "odds", "rules")
        return hint_lines(
            keymap.hints(*actions, "report", "step-back", "quit", "help"), width, height
        )
    if session.game.ended:
        actions = ("finish", "report", "step-on", "undo", "mend", "correct", "other-army")
        return hint_lines(keymap.hints(*actions, "quit", "help"), width, height)
    suiting = keymap.hints(*_suiting_the_row(session))
    early, late = ([], suiting) if width >= layout.CARD_BESIDE else (suiting, [])
    listed = [
        *keymap.hints(*_most_needed(session.game, width < layout.TWO_ARMIES)),
        *early,
        ("Enter", "unit card"),
        *keymap.hints(*_EVERYDAY),
        *late,
        *keymap.hints("help"),
    ]
    mode = f"{session.game.settings.dice} dice"
    dice = ACTIONS["dice"].label
    labels = {dice: mode} | _LABELS.get(session.game.phase, {})
    hints = [(key, labels.get(label, label)) for key, label in dict.fromkeys(listed)]
    return hint_lines(hints, width, height, kept=len(late) + 1)


@cache
def suited(phase: Phase) -> list[str]:
    """The actions that the phase is for."""
    verbs = MACHINE[phase].hints
    return [name for verb in verbs for name, action in ACTIONS.items() if action.verb == verb]


def _most_needed(game: Game, one_army: bool) -> list[str]:
    first = []
    if game.phase != "orders" and _has_sealed_orders(game):
        first += ["reveal", "reveal-all"]
    if game.settings.closing is not None and game.phase == "end":
        first.append("finish")
    if not all(side.cards for side in game.sides):
        first.append("add")
    if one_army:
        first.append("other-army")
    acting = [name for name in suited(game.phase) if name in ("act", "fire")]
    if game.initiative is not None:
        acting += _ONCE_SIDES_ALTERNATE.get(game.phase, ())
    return [*first, *acting, "wound", "next", "undo", "penetrating", *suited(game.phase)]


def tip_for(phase: Phase, keymap: Keymap, width: int) -> str:
    keys = {name: keymap.key(name).replace("tab", "Tab") for name in keymap.keys}
    if width < layout.TWO_ARMIES:
        keys["other-army"] = keymap.for_a_phone("other-army") or keys["other-army"]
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
