"""Moving through the turn: phases, orders and initiative."""

from typing import cast

from msgspec.structs import replace

from core import naming, phases
from core.actions.score import check_win
from core.checklist import models_due
from core.commands import Command
from core.errors import Refused
from core.events import (
    DiceMode,
    InitiativeWon,
    Ordered,
    PhaseBegan,
    SettingsChanged,
    Ticked,
    TurnBegan,
)
from core.game import Detachment, Game
from core.phases import PHASES, Phase
from core.rules import orders, victory
from core.rules.orders import ORDERS, Order
from core.ruling import Ruling
from core.text import choose, either


def enter(ruling: Ruling, phase: Phase) -> None:
    ruling.emit(PhaseBegan(phase))
    ruling.say(f"{PHASES[phase].title} of turn {ruling.game.turn}")
    if phase == "end" and (due := models_due(ruling.game, "regen")):
        ruling.add(f"to regenerate: {', '.join(model.label for model in due)}")


def next_phase(ruling: Ruling, _: Command) -> None:
    game = ruling.game
    if game.phase == "end":
        if due := models_due(game, "regen"):
            who = either((model.label for model in due), "and")
            raise Refused(f"a regeneration roll is due for {who} (rule 15): 'regen' first")
        check_win(ruling, leaving=True)
        ruling.emit(TurnBegan(game.turn + 1))
    enter(ruling, PHASES[game.phase].successor)


def goto(ruling: Ruling, command: Command) -> None:
    phase, now = phases.read_phase(command.names[0]), ruling.game.phase
    if phase not in (ahead := phases.later(now)):
        way = f"choose {either(ahead)}" if ahead else "'next' begins the next turn"
        raise Refused(f"'goto' only goes forward in a turn, and this is {now}: {way}")
    enter(ruling, phase)


def _name(game: Game, name: str, detachments: list[Detachment]) -> str:
    if side := naming.side_named(game, name):
        return side.name
    card = detachments[0].card
    if len(detachments) == sum(bool(each.living) for each in card.detachments):
        return card.label
    return ", ".join(each.label for each in detachments)


def order(ruling: Ruling, command: Command) -> None:
    game = ruling.game
    name, word = command.names
    given = cast(Order, choose("order", {"ff": "first", "fb": "fall"}.get(word, word), ORDERS))
    named = naming.find_detachments(game, name)
    if given == "fall-back" and victory.is_tyranid(named[0].card.side.faction):
        raise Refused("Tyranids are never on Fall Back: use 'instinct'")
    free = [each for each in named if game.order(each) != "fall-back"]
    if given == "none" and len(named) == 1:
        free = named
    if not free:
        raise Refused(
            f"{named[0].label} is on Fall Back until it rallies: "
            f"'order {named[0].id} none' lifts that by hand"
        )
    ruling.emit(Ordered(tuple(each.id for each in free), given))
    ruling.say(f"{_name(game, name, named)}: {ORDERS[given]}")
    if len(free) < len(named):
        ruling.add(f"{len(named) - len(free)} still on Fall Back")


def fired(ruling: Ruling, command: Command) -> None:
    name, *answer = command.names
    has = not answer or choose("answer", answer[0], ("yes", "no")) == "yes"
    named = naming.find_detachments(ruling.game, name)
    for detachment in named:
        ruling.emit(Ticked("fired", detachment.id, has))
    ruling.say(f"{_name(ruling.game, name, named)} has {'' if has else 'not '}fired")


def initiative(ruling: Ruling, command: Command) -> None:
    game = ruling.game
    ruling.begin("Initiative")
    winner: int | None = naming.find_side(game, command.names[0]).index if command.names else None
    while winner is None:
        first, second = (ruling.roll(side, "initiative", side.name, 1)[0] for side in game.sides)
        winner = orders.initiative(first, second, game.last_initiative)
        if first == second:
            ruling.add("a tie is rolled again" if winner is None else "a tie changes hands")
    ruling.emit(InitiativeWon(game.sides[winner].index))
    ruling.add(f"{game.sides[winner].name} has it and chooses who goes first")


def mode(ruling: Ruling, command: Command) -> None:
    dice = cast(DiceMode, choose("dice mode", command.names[0], ("table", "program")))
    ruling.emit(SettingsChanged(replace(ruling.game.settings, dice=dice)))
    ruling.say("The players roll the dice" if dice == "table" else "The program rolls the dice")
