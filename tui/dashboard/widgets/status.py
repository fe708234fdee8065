"""The bar, the detail lines and the key hints."""

from functools import cache
from itertools import groupby

from core.controller.machine import MACHINE
from core.game import counters, due, firing, lookup
from core.game.state import Game, Model
from core.notation.weapon_text import numbers_text
from core.rules import transports
from core.rules.orders import PHASES, Phase
from core.rules.special import abilities
from core.text import tidy
from core.views.result import turn_text
from tui.dashboard.session import Session
from tui.dashboard.widgets.closing_time import TimeLeft
from tui.kit import layout
from tui.kit.keys import ACTIONS
from tui.kit.lines import Line, Span, cut, fitting, hint_lines, length, paragraph, plain
from tui.kit.theme import Look, side_tone
from tui.unit_card.facts import profile_facts, state_facts

_EVERYDAY = (
    *("other-army", "dice", "fold", "find", "command", "correct", "quit", "slay", "ethereal"),
    *("redo", "note", "vp", "odds", "report", "finish", "log-back"),
)


def bar(game: Game, width: int, watching: bool, look: Look, time_left: TimeLeft) -> Line:
    turn = f" Turn {turn_text(game)}  "
    first, second = ((str(tidy(side.score)), side_tone(side.index, True)) for side in game.sides)
    target = f" of {tidy(game.target)} " if game.has_target else " "
    score: list[Span] = [("VP ", ""), first, (" : ", ""), second, (target, "")]
    news = "DRAW  " if game.drawn else ""
    if game.winner is not None:
        news = f"{game.sides[game.winner].letter.upper()} WINS  "
    mode = "watching  " if watching else f"{game.settings.dice} dice  "
    room = width - len(turn + news) - length(score)
    ways = _ways_to_show(game.phase, mode, look.step)
    # The time comes before the other phases' names, and before the dice.
    spare = room - len(ways[-1 if width < layout.TWO_ARMIES else -2][1]) - 4
    clock = next((words for words in time_left.wordings if len(words) <= spare), "")
    timing: list[Span] = [(clock, time_left.tone), ("  ", "")] if clock else []
    room -= length(timing)
    if game.ended:
        ways = [("", "[GAME OVER]", "", mode), ("", "[OVER]", "", "")]
    for before, now, after, extra in ways:
        extra = mode if watching and width >= layout.TWO_ARMIES and not clock else extra
        if (gap := room - len(before + now + after + extra)) > (2 if extra else 0):
            break
    if gap < 1:
        score[2], gap = (":", ""), gap + 2
    return (
        *((turn, "bold"), (before, "gone"), (now, "cursor"), (after + " " * gap, "")),
        *((extra, "gone"), *timing, (news, "good"), *score),
    )


@cache
def _ways_to_show(phase: Phase, mode: str, step: str) -> list[tuple[str, str, str, str]]:
    """The phases that are over, this one, those to come and the dice mode: the fullest first."""
    place, now = list(PHASES).index(phase), f"[{PHASES[phase].title.upper()}]"
    titles = [row.title for row in PHASES.values()]
    words = [title.split()[0].replace("Movement", "Move") for title in titles]
    ways = []
    for others, joint, extra in (
        (titles, f" {step} ", mode),
        (words, f" {step} ", mode),
        (words, f" {step} ", ""),
        (words, step, ""),
        ([], "", mode),
        ([], "", ""),
    ):
        before = "".join(title + joint for title in others[:place])
        ways.append((before, now, "".join(joint + title for title in others[place + 1 :]), extra))
    return [*ways, ("", f"[{PHASES[phase].short}]", "", "")]


def detail_lines(
    session: Session, steps: list[due.Step], cursor_moved: bool, width: int, height: int
) -> list[Line]:
    models = session.selection.models if session.selection else []
    model = lookup.struck(models) or next(iter(models), None)
    if steps and not cursor_moved:
        model = session.game.models.get(steps[0].subject, model)
    lines = _model_lines(session.game, model, width, height) if model and height > 1 else []
    if not steps:
        return lines
    if height < 2:
        return [_due_line(steps, width)]
    if lines and height <= 2:
        # There is room only for the model's name and state, without its profile.
        (name, _), ((state, _),) = lines
        told = fitting(state.strip().split("; "), width - length([name]) - 1, "; ")
        lines = [(name, (f" {told}", ""))]
    return [_due_line(steps, width), *lines]


def _model_lines(game: Game, model: Model, width: int, height: int) -> list[Line]:
    profile = model.profile
    name = " " + cut(model.label, width // 2)
    facts = "  " + fitting(profile_facts(profile), width - len(name) - 2)
    state = state_facts(game, model)
    weapons = [
        f"{weapon.name} {'out' if firing.why_silent(model, place) else numbers_text(weapon)}"
        for place, weapon in enumerate(abilities.weapons(profile), 1)
    ]
    weapons += [f"(not understood: {item.text})" for item in profile.unread]
    if profile.notes:
        weapons.append(profile.notes)
    rest = [state, weapons] if height > 2 and state else [state + weapons]
    return [
        ((name, side_tone(model.side.index, bold=True)), (facts, "")),
        *(plain(" " + fitting(parts, width - 1, "; ")) for parts in rest),
    ]


def _due_line(steps: list[due.Step], width: int) -> Line:
    runs = [(verb, len(list(run))) for verb, run in groupby(steps, lambda step: step.verb)]
    names = [due.CHORES[verb].heading + (f" x{count}" if count > 1 else "") for verb, count in runs]
    return ((" ", ""), ("Due:", "ask"), (" " + fitting(names, width - 6, " > "), ""))


def message_lines(message: str, width: int) -> list[Line]:
    ((first, _),), *others = paragraph(f"! {message}", width, "   ", "bold")
    return [((" ", ""), ("!", "ask"), (first[2:], "bold")), *others]


def score_rules_line(session: Session, names: str, width: int) -> Line:
    keys = session.keymap
    lead = f"Not applied ({keys.key('vp')} enters VP, {keys.key('rules')} reads):"
    return (" ", ""), (lead, "ask"), (" " + cut(names, width - len(lead) - 2), "")


def _suiting_the_row(session: Session) -> list[str]:
    """The actions that are offered only where they have a use."""
    game, side, card = session.game, session.side, session.card
    models = session.selection.models if session.selection else []
    model = lookup.struck(models)
    profiles = [each.profile for each in {each.group: each for each in models}.values()]
    arrives_late = any(abilities.of(profile).arrives_by for profile in profiles)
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


def _has_sealed_orders(game: Game) -> bool:
    sealed = (game.detachments[key] for key in game.sealed)
    return any(game.is_sealed(each) and not game.is_hidden(each) for each in sealed)


def key_lines(session: Session, watching: bool, width: int, height: int) -> list[Line]:
    """In a wide window the row's own keys come last, so that the others stay where they are."""
    keymap = session.keymap
    if watching:
        actions = ("scoreboard", "other-army", "fold", "find", "log-back", "odds", "rules")
        return hint_lines(keymap.hints(*actions, "report", "quit", "help"), width, height)
    if session.game.ended:
        actions = ("finish", "report", "undo", "correct", "other-army", "quit", "help")
        return hint_lines(keymap.hints(*actions), width, height)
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
    hints = [(key, mode if label == dice else label) for key, label in dict.fromkeys(listed)]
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
    return [*first, "wound", "penetrating", *suited(game.phase), "next", "undo"]
