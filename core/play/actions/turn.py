"""Moving through the turn: phases and initiative."""

from typing import cast

from msgspec.structs import replace

from core.errors import Refused
from core.game import counters, lookup, reminders
from core.game.due import ROLLS, compulsory, models_due
from core.game.events import (
    Counted,
    DiceMode,
    InitiativeWon,
    PhaseBegan,
    SettingsChanged,
    TurnBegan,
)
from core.game.state import Side
from core.play import settling, win
from core.play.actions import ending, transports
from core.play.commands import Goto, Initiative, Mode, Next
from core.play.resolution import Resolution
from core.rules import orders, parts, phases
from core.rules.phases import PHASES, Phase
from core.rules.wounds import Die
from core.text import choose, either, plural


def take_stock(resolution: Resolution) -> None:
    transports.notice_losses(resolution)
    settling.settle(resolution)


def go_to(resolution: Resolution, phase: Phase) -> None:
    _end_this_phase(resolution)
    _enter(resolution, phase)


def _end_this_phase(resolution: Resolution) -> None:
    settling.phase_out(resolution)
    take_stock(resolution)


def _enter(resolution: Resolution, phase: Phase) -> None:
    game = resolution.game
    had_orders_to_give = game.phase == "orders"
    resolution.emit(PhaseBegan(phase))
    resolution.say(f"{PHASES[phase].title} of turn {game.turn}")
    if had_orders_to_give:
        _say_who_lacks_orders(resolution)
    if bleeding := reminders.of_bleeding(game):
        resolution.add(f"still to roll: {reminders.names(bleeding)}")
    if phase == "orders" and game.turn == game.settings.turns:
        resolution.add("this is the last turn")
    if phase != "end":
        return
    if due := models_due(game, "regen"):
        resolution.add(f"to regenerate: {', '.join(model.label for model in due)}")
    for side in game.sides:
        if counters.hive_mind_points(side, at_set_up=True):
            points = counters.hive_mind_points(side)
            cards = points // counters.POINTS_FOR_A_HIVE_MIND_CARD
            resolution.emit(Counted("hive mind cards", side.letter, cards))
            hand = plural(cards, "Hive Mind card")
            resolution.add(f"{_hive_of(side)} may hold {hand}, for {plural(points, 'point')}")
    resolution.remind(reminders.of_end_phase(game, "end"))
    if of_score := reminders.of_end_phase(game, "score"):
        resolution.say(f"Not applied, so enter any VP with 'vp': {reminders.names(of_score)}")
    if about_joining := reminders.about_joining(game):
        resolution.say(about_joining)


def _hive_of(side: Side) -> str:
    allies = (card.army for card in side.cards if card.faction.hive_mind and card.details.army)
    return side.label if side.faction.hive_mind else next(allies, side.label)


def _say_who_lacks_orders(resolution: Resolution) -> None:
    """With the counters on the screen, nobody else can see that the enemy has not finished."""
    game = resolution.game
    for side in filter(game.keeps_secrets, game.sides):
        every = (each for card in side.cards for each in card.detachments)
        if lacking := sum(map(game.lacks_an_order, every)):
            resolution.add(f"{side.label} has {plural(lacking, 'detachment')} with no order")


def next_phase(resolution: Resolution, command: Next) -> None:
    for _ in range(command.times):
        if not resolution.game.ended:
            _leave_phase(resolution)


def _leave_phase(resolution: Resolution) -> None:
    game = resolution.game
    if game.phase == "end" and (due := models_due(game, "regen")):
        who = either((model.label for model in due), "and")
        raise Refused(f"a regeneration roll is due for {who} (rule 15): 'regen' first")
    if game.phase == "end" and (steps := compulsory(game)):
        step = steps[0]
        raise Refused(f"a {ROLLS[step.verb]} is due for {step.label}: '{step.verb}' first")
    _end_this_phase(resolution)
    if game.phase == "end":
        win.check(resolution, leaving=True)
        if game.settings.turns and game.turn >= game.settings.turns:
            ending.end_as_it_stands(resolution, "turn limit")
            return
        _let_results_lapse(resolution)
        resolution.emit(TurnBegan(game.turn + 1))
    _enter(resolution, PHASES[game.phase].successor)


def _let_results_lapse(resolution: Resolution) -> None:
    for model in list(resolution.game.marked.values()):
        if over := parts.lapsing(model.condition, resolution.game.turn):
            resolution.change(model, parts.without(model.condition, over), "time")
            resolution.say(f"{model.label}: over now: {', '.join(each.text for each in over)}")


def goto(resolution: Resolution, command: Goto) -> None:
    phase, now = command.phase, resolution.game.phase
    if phase not in (ahead := phases.later(now)):
        way = f"choose {either(ahead)}" if ahead else "'next' begins the next turn"
        raise Refused(f"'goto' only goes forward in a turn, and this is {now}: {way}")
    go_to(resolution, phase)


def initiative(resolution: Resolution, command: Initiative) -> None:
    game = resolution.game
    resolution.begin("Initiative")
    winner: int | None = None
    if command.side is not None:
        winner = lookup.find_side(game, command.side).index
    bonuses = [_initiative_bonus(resolution, command, side) for side in game.sides]
    while winner is None:
        first, second = map(_initiative_score, (resolution, resolution), game.sides, bonuses)
        winner = orders.initiative(first, second, game.last_initiative)
        if first == second:
            resolution.add("a tie is rolled again" if winner is None else "a tie changes hands")
    resolution.emit(InitiativeWon(game.sides[winner].index))
    resolution.add(f"{game.sides[winner].label} has it and chooses who goes first")


def _initiative_bonus(resolution: Resolution, command: Initiative, side: Side) -> int:
    bonus = counters.initiative_bonus(side)
    if command.bonus not in (side.letter, "both"):
        return bonus
    if not counters.can_seize_initiative(resolution.game, side):
        raise Refused(f"{side.label} has no bonus to its initiative left to spend")
    resolution.emit(Counted("initiative bonus", side.letter, 1))
    return bonus + 1


def _initiative_score(resolution: Resolution, side: Side, bonus: int) -> int:
    name = f"{side.label} (D6 {bonus:+})" if bonus else side.label
    return resolution.roll(side, "initiative", Die(6, name), 1)[0] + bonus


def mode(resolution: Resolution, command: Mode) -> None:
    dice = cast(DiceMode, choose("dice mode", command.mode, ("table", "program")))
    resolution.emit(SettingsChanged(replace(resolution.game.settings, dice=dice)))
    resolution.say("The players roll the dice" if dice == "table" else "The program rolls the dice")
