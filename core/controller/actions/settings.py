"""Corrections to the game as a whole: its turn, target, length, options and players."""

from msgspec.structs import replace

from core.army.model import MOST_VP
from core.controller import machine, revealing
from core.controller.commands.tokens import word_and_value
from core.controller.limits import MOST_OBJECTIVES
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import events, seating
from core.game.state import Game, Side
from core.notation import clock
from core.notation.fields import decimal, whole
from core.rules.options import OPTIONS, in_order
from core.rules.orders import PHASES, read_phase
from core.rules.scenario import MOST_TURNS
from core.text import choose, either, person, plural, tidy, unknown

_NONE = ("none", "off")


def _set_turn(resolution: Resolution, text: str) -> None:
    turn = whole(text, 1, MOST_TURNS)
    resolution.correct(f"turn {turn}, was {resolution.game.turn}")
    if turn != resolution.game.turn:
        resolution.emit(events.TurnBegan(turn))


def _set_phase(resolution: Resolution, text: str) -> None:
    phase = read_phase(text)
    resolution.correct(f"{PHASES[phase].title}, was {PHASES[resolution.game.phase].title}")
    if phase in machine.later(resolution.game.phase) and not resolution.game.ended:
        machine.go_to(resolution, phase)
    else:
        resolution.emit(events.PhaseBegan(phase))


def _set_target(resolution: Resolution, text: str) -> None:
    target = decimal(text, 1, MOST_VP)
    resolution.game.scenario.check_has_target()
    resolution.correct(f"target {tidy(target)} VP, was {tidy(resolution.game.target)}")
    resolution.emit(events.SettingsChanged(replace(resolution.game.settings, target=target)))


def _set_objectives(resolution: Resolution, text: str) -> None:
    game = resolution.game
    number = whole(text, max(1, sum(side.objectives for side in game.sides)), MOST_OBJECTIVES)
    resolution.correct(plural(number, "objective"))
    resolution.emit(events.SettingsChanged(replace(game.settings, objectives=number)))


def _set_option(resolution: Resolution, text: str) -> None:
    word, switch = word_and_value(text)
    name, switch = choose("option", word, OPTIONS), choose("switch", switch, ("on", "off"))
    if name == "sealed-orders":
        raise Refused("sealed orders are chosen as a game is made: 'reveal a' shows a side's")
    others = [option for option in resolution.game.settings.options if option != name]
    options = in_order(*others, name) if switch == "on" else in_order(*others)
    resolution.correct(f"{name} {switch}")
    resolution.emit(events.SettingsChanged(replace(resolution.game.settings, options=options)))


def _set_turns(resolution: Resolution, text: str) -> None:
    game = resolution.game
    turns = None if text.casefold() in _NONE else whole(text, game.turn, MOST_TURNS)
    resolution.correct(f"the game lasts {plural(turns, 'turn')}" if turns else "no turn limit")
    resolution.emit(events.SettingsChanged(replace(game.settings, turns=turns)))
    if game.ended:
        resolution.add("it is still over: undo this and its ending to play on")


def _set_closing(resolution: Resolution, text: str) -> None:
    closing = None if text.casefold() in _NONE else clock.read(text)
    resolution.say("No closing time" if closing is None else f"Closing at {clock.text(closing)}")
    resolution.emit(events.SettingsChanged(replace(resolution.game.settings, closing=closing)))


def set_players(resolution: Resolution, side: Side, text: str) -> None:
    game, player = resolution.game, resolution.player
    player.check_acts_for(game, side, "name its players")
    kept_secrets, had_members = game.keeps_secrets(side), player.sitting_on(game, side)
    if kept_secrets:
        # A name is the key to a side's orders.
        revealing.check_own(game, player, side, "name its players")
    word, _, others = text.partition(" ")
    if word.casefold() == "without":
        resolution.emit(_without(game, side, seating.read_names(others), had_members))
    else:
        enemies = game.players_today(game.enemy(side))
        names = tuple(map(game.directory.in_the_game, seating.read_names(text)))
        seating.checked_names(game.directory.all_today(names), enemies)
        resolution.emit(_naming(game, side, names, had_members))
    if kept_secrets and not game.keeps_secrets(side):
        raise Refused(f"{side.label} must keep a player, or anybody could claim its sealed orders")
    if had_members and not player.sitting_on(game, side):
        raise Refused(f"{side.label} must keep a member, or the other side could act for it")
    resolution.is_aside = game.is_in_a_club or player.table is not None
    resolution.say(
        f"{side.label} is played by {either(game.players_today(side) or ['nobody'], 'and')}"
    )


def _without(
    game: Game, side: Side, names: events.Names, members: list[str]
) -> events.PlayersNamed:
    playing = game.players_today(side)
    for name in names:
        if person(name) not in map(person, playing):
            raise unknown("player", name, playing)
    typed, today = set(map(person, names)), game.directory.today
    gone = [person(name) for name in side.players if person(today(name)) in typed]
    named = tuple(name for name in side.named if person(name) not in gone)
    leaving = (name for name in dict.fromkeys([*side.members, *members]) if person(name) in gone)
    return events.PlayersNamed(side.index, named, (*side.left, *leaving))


def _naming(game: Game, side: Side, names: events.Names, members: list[str]) -> events.PlayersNamed:
    """Members who have joined stay, and one who was taken off comes back."""
    for name in names:
        if game.has_seen_the_enemys_orders(side, name):
            today = game.directory.today(name)
            raise Refused(f"{today} has sat on the other side, whose orders are sealed")
    staying = (name for name in members if name not in side.members and game.side_of(name))
    left = tuple(name for name in side.left if person(name) not in map(person, names))
    return events.PlayersNamed(side.index, seating.checked_names([*names, *staying]), left)


OF_THE_GAME = {
    "turn": _set_turn,
    "turns": _set_turns,
    "closing": _set_closing,
    "phase": _set_phase,
    "target": _set_target,
    "objectives": _set_objectives,
    "option": _set_option,
}
