"""The bar, the detail lines and the key hints."""

from functools import cache
from itertools import groupby

from core.army.damage_tables import FIRE
from core.army.weapon_text import numbers_text
from core.game import counters, due, firing, lookup
from core.game.state import Game, Model
from core.play.verbs import ANY_PHASE, VERBS
from core.rules import abilities, classes, orders, transports
from core.rules.parts import results_on, state_of
from core.rules.phases import PHASES, Phase
from core.rules.wounds import Condition
from core.text import plural, tidy
from tui.dashboard.session import Session
from tui.kit.keys import ACTIONS
from tui.kit.lines import Line, cut, fitting, plain
from tui.sheets.unit_card import hurt_parts, profile_facts

_STEPS = {
    "repair": "repairs",
    "regen": "regeneration",
    "bail": "bail-out",
    "mend": "Mechanic",
    "burn": "fires",
    "bleed": "bleeding",
}
_WORTH_SAYING = {
    "must repair": "may blow",
    "may snap": "may snap",
    "halve caf": "half CAF",
    "-1 to hit": "-1 to hit",
    "cannot move": "cannot move",
    "cannot fire": "cannot fire",
    "bleeds": "bleeds",
}
_SUITED: dict[Phase, tuple[str, ...]] = {
    "orders": ("order", "initiative", "add"),
    "first-fire": ("fired",),
    "advance-fire": ("fired",),
    "end": ("morale", "objectives"),
}


def bar(game: Game, width: int, watching: bool) -> Line:
    turn = f" Turn {game.turn} "
    now = f"[{PHASES[game.phase].title.upper()}]"
    score = f"VP {game.score_text} of {tidy(game.target)} "
    news = "DRAW  " if game.drawn else ""
    if game.winner is not None:
        news = f"{game.sides[game.winner].letter.upper()} WINS  "
    mode = "watching  " if watching else f"{game.settings.dice} dice  "
    names = list(PHASES)
    place = names.index(game.phase)
    titles = [row.title for row in PHASES.values()]
    words = [title.split()[0].replace("Movement", "Move") for title in titles]
    for others, extra in ((titles, mode), (words, mode), (words, ""), ([], mode), ([], "")):
        before = "".join(f" {title}" for title in others[:place]) + " "
        after = "".join(f" {title}" for title in others[place + 1 :])
        gap = width - len(turn + before + now + after + extra + news + score)
        if gap > (2 if extra else 0):
            break
    if gap < 1:
        now, score = f"[{PHASES[game.phase].short}]", score.replace(" : ", ":")
        gap = width - len(turn + before + now + news + score)
    return (
        *((turn, "bold"), (before, ""), (now, "cursor"), (after + " " * gap + extra, "")),
        *((news, "good"), (score, "bold")),
    )


def detail_lines(
    session: Session, steps: list[due.Step], cursor_moved: bool, width: int, height: int
) -> list[Line]:
    models = session.selection.models if session.selection else []
    model = lookup.struck(models) or next(iter(models), None)
    if steps and not cursor_moved:
        model = session.game.models.get(steps[0].subject, model)
    lines = _model_lines(session.game, model, width, height) if model else []
    if not steps:
        return lines
    if lines and height <= 2:
        # There is room only for the model's name and state, without its profile.
        (name, _), state, *_ = lines
        lines = [(name, *state)]
    return [_due_line(steps, width), *lines]


def _model_lines(game: Game, model: Model, width: int, height: int) -> list[Line]:
    profile = model.profile
    name = " " + cut(model.label, width // 2)
    facts = "  " + fitting(profile_facts(profile), width - len(name) - 2)
    state = _state(game, model)
    weapons = [
        f"{weapon.name} {'out' if firing.why_silent(model, place) else numbers_text(weapon)}"
        for place, weapon in enumerate(abilities.weapons(profile), 1)
    ]
    weapons += [f"(not understood: {item.text})" for item in profile.unread]
    if profile.notes:
        weapons.append(profile.notes)
    rest = [state, weapons] if height > 2 and state else [state + weapons]
    return [
        ((name, "bold"), (facts, "")),
        *(plain(" " + fitting(parts, width - 1, "; ")) for parts in rest),
    ]


def _state(game: Game, model: Model) -> list[str]:
    parts = []
    condition = model.condition
    if model.profile.regeneration and condition.markers and not condition.destroyed:
        from core.odds.forecast import percent
        from core.rules.chances import survival

        chance = survival(model.profile, condition, game.options)
        parts.append(f"lives through End Phase {percent(chance)}")
    parts += _damage(condition)
    parts += [f"{name} {count}" for name, count in counters.of_template(game, model).items()]
    for number, note in enumerate(model.notes, 1):
        repair = f" (repair {note.repair}+)" if note.repair else ""
        parts.append(f"{number}: {note.text}{repair}")
    if (order := game.order(model.detachment)) != "none":
        parts.append(orders.ORDERS[order])
    parts.append(firing.mark(game, model))
    if game.ticked("morale due", model.detachment.id):
        parts.append("test due")
    if model.aboard:
        parts.append(f"aboard {model.aboard.label}")
    if model.passengers:
        parts.append(f"carries {' '.join(each.id for each in model.passengers)}")
    if (healer := classes.of(model.profile).healer) and counters.healer_attempts(
        model.side, healer
    ):
        parts.append(f"{healer.title()}: {counters.attempts_left(game, model.side, healer)} left")
    if opponents := game.opponents.get(model.id):
        parts.append(f"has fought {' '.join(opponents)}")
    return list(filter(None, parts))


def _damage(condition: Condition) -> list[str]:
    """Each part that is hurt, the worst first, with what that does to the whole model."""
    told = []
    for name in hurt_parts(condition):
        kinds = {each.kind for one in results_on(condition, name) for each in one.effects}
        effects = ", ".join(words for kind, words in _WORTH_SAYING.items() if kind in kinds)
        state = state_of(condition, name)
        words = plural(condition.fires, "fire") if name == FIRE else f"{name} {state}"
        told.append(f"{words} ({effects})" if effects else words)
    return told


def _due_line(steps: list[due.Step], width: int) -> Line:
    runs = [(verb, len(list(run))) for verb, run in groupby(steps, lambda step: step.verb)]
    names = [_STEPS.get(verb, verb) + (f" x{count}" if count > 1 else "") for verb, count in runs]
    return ((" Due: ", "bold"), (fitting(names, width - 6, " > "), ""))


@cache
def _belonging_to(phase: Phase) -> list[str]:
    """The actions that this phase allows and some other does not."""
    verbs = [
        name for name, verb in VERBS.items() if verb.phases != ANY_PHASE and phase in verb.phases
    ]
    return [name for name, action in ACTIONS.items() if action.verb in verbs]


def score_rules_line(session: Session, names: str, width: int) -> Line:
    keys = session.keymap
    lead = f" Not applied ({keys.key('vp')} enters VP, {keys.key('rules')} reads): "
    return (lead, "hurt"), (cut(names, width - len(lead)), "")


def _suiting_the_row(session: Session) -> list[str]:
    """The actions that are offered only where they have a use."""
    game, side, card = session.game, session.side, session.card
    models = session.selection.models if session.selection else []
    model = lookup.struck(models)
    profiles = [each.profile for each in {each.group: each for each in models}.values()]
    arrives_late = any(abilities.of(profile).arrives_late for profile in profiles)
    has_a_use = {
        "square": model and model.template,
        "heal": model and counters.healer_for(game, model),
        "embark": any(map(transports.is_transport, profiles))
        or any(each.aboard for each in models),
        "reserve": (model and model.in_reserve) or (arrives_late and game.turn == 1),
        "use": card and card.details.pays == "used" and not card.used,
        "spend": counters.rerolls_left(game, side)
        or counters.hive_mind_cards(game, side)
        or counters.rewards_left(game, side),
    }
    return [name for name, useful in has_a_use.items() if useful]


def hints(session: Session, watching: bool, one_army: bool) -> list[tuple[str, str]]:
    game, keymap = session.game, session.keymap
    if watching:
        return keymap.hints(
            *("scoreboard", "other-army", "fold", "find", "log-back", "odds", "rules", "report"),
            *("quit", "help"),
        )
    first = []
    if not all(side.cards for side in game.sides):
        first.append("add")
    if one_army:
        first.append("other-army")
    of_phase = _belonging_to(game.phase)
    listed = keymap.hints(
        *first,
        *("wound", "penetrating", *of_phase, *_SUITED.get(game.phase, ()), "next", "undo"),
        *_suiting_the_row(session),
        *("rules", "other-army", "dice", "fold", "find", "command", "correct", "quit", "slay"),
        *("ethereal", "redo", "note", "vp", "odds", "report", "log-back", "help"),
    )
    mode = f"{game.settings.dice} dice"
    return [(key, mode if label == ACTIONS["dice"].label else label) for key, label in listed]
