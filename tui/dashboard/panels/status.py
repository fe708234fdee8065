"""The bar, the detail lines and the key hints."""

from itertools import groupby

from core.army.weapon_text import numbers_text
from core.game import due, lookup
from core.game.state import Game, Model
from core.play.actions.score import score_text
from core.rules import orders
from core.rules.phases import PHASES, Phase
from core.text import tidy
from tui.dashboard.panels.rows import Row
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.lines import Line, cut, fitting, plain
from tui.sheets.unit_card import profile_facts

_STEPS = {"repair": "repairs", "regen": "regeneration"}
_SUITED: dict[Phase, tuple[str, ...]] = {
    "orders": ("order", "initiative", "add"),
    "first-fire": ("fired",),
    "advance-fire": ("fired",),
    "end": ("morale", "objectives"),
}


def bar(game: Game, width: int, watching: bool) -> Line:
    turn = f" Turn {game.turn} "
    now = f"[{PHASES[game.phase].title.upper()}]"
    score = f"VP {score_text(game)} of {tidy(game.target)} "
    news = "" if game.winner is None else f"{game.sides[game.winner].letter.upper()} WINS  "
    mode = "watching  " if watching else f"{game.settings.dice} dice  "
    names = list(PHASES)
    place = names.index(game.phase)
    titles = [row.title for row in PHASES.values()]
    words = [title.split()[0].replace("Movement", "Move") for title in titles]
    for others, extra in ((titles, mode), (words, mode), (words, ""), ([], mode), ([], "")):
        before = "".join(f" {title}" for title in others[:place]) + " "
        after = "".join(f" {title}" for title in others[place + 1 :])
        gap = width - len(turn + before + now + after + extra + news + score)
        if gap > 2 * bool(extra):
            break
    if gap < 1:
        now, score = f"[{PHASES[game.phase].short}]", score.replace(" : ", ":")
        gap = width - len(turn + before + now + news + score)
    return (
        *((turn, "bold"), (before, ""), (now, "cursor"), (after + " " * gap + extra, "")),
        *((news, "good"), (score, "bold")),
    )


def subject(row: Row) -> Model | None:
    """The model that a key on this row would strike."""
    if all(model.condition.destroyed for model in row.models):
        return next(iter(row.models), None)
    return lookup.targets(lookup.Unit(row.models[0].card, row.models))[0]


def detail(game: Game, model: Model, width: int, height: int) -> list[Line]:
    profile = model.profile
    name = " " + cut(model.label, width // 2)
    facts = "  " + fitting(profile_facts(profile), width - len(name) - 2)
    state = _state(game, model)
    weapons = [f"{weapon.name} {numbers_text(weapon)}" for weapon in profile.weapons]
    weapons += [f"(not understood: {item.text})" for item in profile.unread]
    weapons += [profile.notes] * bool(profile.notes)
    rest = [state, weapons] if height > 2 and state else [state + weapons]
    return [
        ((name, "bold"), (facts, "")),
        *(plain(" " + fitting(parts, width - 1, "; ")) for parts in rest),
    ]


def _state(game: Game, model: Model) -> list[str]:
    parts = []
    condition = model.condition
    if model.profile.regeneration and condition.markers and not condition.destroyed:
        from core.odds.exact import survival
        from core.odds.forecast import percent

        chance = survival(model.profile, condition, game.options)
        parts.append(f"lives through End Phase {percent(chance)}")
    for number, note in enumerate(model.notes, 1):
        parts.append(f"{number}: {note.text}" + f" (repair {note.repair}+)" * bool(note.repair))
    if (order := game.order(model.detachment)) != "none":
        parts.append(orders.ORDERS[order])
    parts.append(due.firing(game, model.detachment))
    parts.append("test due" * game.ticked("morale due", model.detachment.id))
    if opponents := game.opponents.get(model.id):
        parts.append(f"has fought {' '.join(opponents)}")
    return list(filter(None, parts))


def end_phase_line(steps: list[due.Step], width: int) -> Line:
    runs = [(verb, len(list(run))) for verb, run in groupby(steps, lambda step: step.verb)]
    names = [_STEPS.get(verb, verb) + f" x{count}" * (count > 1) for verb, count in runs]
    return ((" Due: ", "bold"), (fitting(names, width - 6, " > "), ""))


def hints(game: Game, keymap: Keymap, watching: bool, one_army: bool) -> list[tuple[str, str]]:
    if watching:
        return keymap.hints(
            "other-army", "fold", "find", "log-back", "odds", "report", "quit", "help"
        )
    of_phase = [name for name, each in ACTIONS.items() if each.verb in PHASES[game.phase].commands]
    listed = keymap.hints(
        *("add",) * (not all(side.cards for side in game.sides)),
        *("other-army",) * one_army,
        *("wound", "penetrating", *of_phase, *_SUITED.get(game.phase, ()), "next", "undo"),
        *("other-army", "dice", "fold", "find", "command", "correct", "quit", "slay"),
        *("ethereal", "redo", "note", "vp", "odds", "report", "log-back", "help"),
    )
    mode = f"{game.settings.dice} dice"
    return [(key, mode if label == ACTIONS["dice"].label else label) for key, label in listed]
