"""The phase machine: one table of the turn's six states, and the moves between them."""

from collections.abc import Callable
from typing import NamedTuple

from core.controller import lasting, psykers, turn_order
from core.controller import phase_changes as changes
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game.due import CHORES, Step
from core.game.events import PhaseBegan
from core.game.state import Game
from core.rules.orders import PHASES, Phase
from core.text import either

Hook = Callable[[Resolution], None]


def _nothing_compulsory(game: Game) -> None:
    steps = compulsory(game)
    if regenerating := [step.label for step in steps if step.verb == "regen"]:
        who = either(regenerating, "and")
        raise Refused(f"a regeneration roll is due for {who} (rule 15): 'regen' first")
    for step in steps:
        raise Refused(f"a {CHORES[step.verb].roll} is due for {step.label}: '{step.verb}' first")


class State(NamedTuple):
    successor: Phase
    verbs: tuple[str, ...] = ()  # A verb that any phase lists is refused in those that do not.
    hints: tuple[str, ...] = ()  # These verbs are what the phase is for.
    go: str = ""  # Where the sides alternate, a detachment has its go by this verb.
    no_go: str = "activate"  # By this one it does without.
    fire_is_snap: bool = False
    steps: tuple[str, ...] = ()  # These fall due in it, in this order.
    guard: Callable[[Game], None] = lambda _: None  # It refuses while the phase may not be left.
    on_entering: tuple[Hook, ...] = ()
    on_leaving: tuple[Hook, ...] = ()
    on_having_left: tuple[Hook, ...] = ()  # These add to the line that opens the next phase.
    draws_jumps: bool = True  # An earlier phase offers to jump here for one of its verbs.


_TAKING_TURNS = ("activate", "pass")
_SHOOTING = ("volley", "shoot", "call", *_TAKING_TURNS)
_CANNOT_WAIT = ("locate", "bleed", "blast", "bail", "rout", "hive mind")

MACHINE: dict[Phase, State] = {
    "orders": State(
        "movement",
        ("first",),
        hints=("order", "initiative", "add"),
        steps=("reinforce",),
        on_entering=(
            changes.say_if_last_turn,
            psykers.begin_turn,
        ),
        on_having_left=(changes.say_who_lacks_orders, changes.call_for_hive_mind_tests),
    ),
    "movement": State(
        "first-fire",
        ("first", *_SHOOTING),
        hints=("activate", "volley", "shoot"),
        go="activate",
        fire_is_snap=True,
        on_leaving=(turn_order.say_who_has_not_acted, turn_order.forget_cover_of_those_who_moved),
        draws_jumps=False,
    ),
    "first-fire": State(
        "close-combat",
        ("hold", *_SHOOTING),
        go="volley",
        no_go="hold",
        hints=("activate", "shoot", "fired"),
        on_leaving=(turn_order.say_who_has_not_acted,),
    ),
    "close-combat": State(
        "advance-fire",
        ("fight", "melee", "lost", "strike", *_TAKING_TURNS),
        hints=("activate", "fight", "melee", "lost"),
        go="melee",
    ),
    "advance-fire": State(
        "end",
        _SHOOTING,
        hints=("activate", "shoot", "fired"),
        go="volley",
        on_entering=(changes.reload,),
        on_leaving=(turn_order.say_who_has_not_acted,),
    ),
    "end": State(
        "orders",
        ("burn", "legs", "regen", "shields", "repair", "escape", "collapse", "rally"),
        hints=("regen", "morale", "rally", "objectives"),
        steps=(
            *("burn", "shields", "repair", "legs", "mend", "collapse", "regen"),
            *("escape", "rally", "morale", "objectives"),
        ),
        guard=_nothing_compulsory,
        on_entering=(
            changes.say_who_regenerates,
            changes.deal_hive_mind_cards,
            psykers.say_who_soaks,
            changes.remind,
        ),
        on_leaving=(changes.end_turn,),
    ),
}


def later(phase: Phase) -> list[Phase]:
    """The phases that are still to come in this turn."""
    following = MACHINE[phase].successor
    return [] if following == "orders" else [following, *later(following)]


def homes(verb: str) -> list[Phase]:
    """The phases that the verb belongs to. There are none if it suits them all."""
    return [phase for phase, state in MACHINE.items() if verb in state.verbs]


def allows(phase: Phase, verb: str) -> bool:
    return verb in MACHINE[phase].verbs or not homes(verb)


def home_ahead(phase: Phase, verb: str) -> Phase | None:
    """The later phase of this turn to go to for it."""
    ahead = (each for each in later(phase) if each in homes(verb))
    return next((e for e in ahead if MACHINE[e].draws_jumps or MACHINE[e].go == verb), None)


def check_allowed(phase: Phase, verb: str) -> None:
    if not allows(phase, verb):
        ahead = home_ahead(phase, verb)
        way = f"'goto {ahead}' first" if ahead else "'undo' or 'set phase' goes back"
        raise Refused(f"'{verb}' belongs to {either(homes(verb))}, and this is {phase}: {way}")


def checklist(game: Game) -> list[Step]:
    """All that is due now, in the order in which it is asked for."""
    kinds = () if game.ended else (*_CANNOT_WAIT, *MACHINE[game.phase].steps)
    return [step for kind in ("agree", *kinds) for step in CHORES[kind].find(game)]


def compulsory(game: Game) -> list[Step]:
    """The End Phase's rolls that cannot be left out, whichever phase this is."""
    steps = (step for kind in MACHINE["end"].steps for step in CHORES[kind].find(game))
    return [step for step in steps if step.holds_up_turn]


def advance(resolution: Resolution) -> None:
    go_to(resolution, MACHINE[resolution.game.phase].successor)


def go_to(resolution: Resolution, phase: Phase) -> None:
    """Every move forward comes through here. The phases that it passes over leave no trace."""
    game, left = resolution.game, MACHINE[resolution.game.phase]
    left.guard(game)
    for hook in (changes.end_phase, *left.on_leaving):
        hook(resolution)
    if game.ended:
        return
    passes_over_movement = "movement" in later(game.phase) and phase != "movement"
    if passes_over_movement:
        turn_order.forget_cover_of_those_who_moved(resolution)
    if game.phase == "movement" or passes_over_movement:
        lasting.end_for_those_ordered_to_move(resolution)
    resolution.emit(PhaseBegan(phase))
    resolution.say(f"{PHASES[phase].title} of turn {game.turn}", kind="phase")
    for hook in (*left.on_having_left, changes.say_who_bleeds, *MACHINE[phase].on_entering):
        hook(resolution)
    changes.say_what_is_to_be_rolled(resolution)
    lasting.run_out(resolution)
