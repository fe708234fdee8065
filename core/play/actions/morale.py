"""Morale tests, Hive Mind tests and rallying."""

from msgspec.structs import replace

from core.errors import Refused
from core.game import lookup
from core.game.due import tester, tests_due
from core.game.events import Ordered, Ticked
from core.game.state import Detachment, Game
from core.play.commands import Command
from core.play.resolution import Resolution, Test
from core.rules import morale, orders
from core.text import quoted


class NeedWanted(Refused):
    """The army file gives no Morale, so the player has to give it or say the result."""


def _testers(game: Game, command: Command) -> list[Detachment]:
    due = tests_due(game, command.verb)
    if not command.names:
        if not due:
            raise Refused(f"no test is due: '{command.verb} UNIT' takes one all the same")
        return due
    named = lookup.find_detachments(game, command.names[0])
    if command.verb == "rally":
        named = [each for each in named if game.order(each) == "fall-back"]
        if not named:
            raise Refused(f"{quoted(command.names[0])} is not on Fall Back")
        return named
    return [each for each in named if each in due] or named


def test(resolution: Resolution, command: Command) -> None:
    if command.passes and command.fails:
        raise Refused("say 'passes' or 'fails', not both")
    game = resolution.game
    for detachment in _testers(game, command):
        resolution.begin(detachment.label)
        passed = _passes(resolution, command, detachment)
        if game.ticked("morale due", detachment.id) and command.verb == "morale":
            resolution.emit(Ticked("morale due", detachment.id, on=False))
        if game.phase == "end" and (command.verb == "rally" or not passed):
            resolution.emit(Ticked("tested", detachment.id))
        if not passed:
            _fail(resolution, detachment)
        elif command.verb == "rally":
            resolution.emit(Ordered((detachment.id,), "none"))
            resolution.add("rallies")


def _passes(resolution: Resolution, command: Command, detachment: Detachment) -> bool:
    side = detachment.card.side
    name = f"{morale.test_name(detachment.card.faction)} test"
    model = tester(detachment)
    if model is None:
        resolution.add(f"cannot fail a {name}")
        return True
    if command.passes or command.fails:
        resolution.add(f"{'passes' if command.passes else 'fails'} its {name} (said)")
        return command.passes
    need = command.need or model.profile.morale
    if need is None:
        raise NeedWanted(
            f"{model.label} has no Morale in its army file: add 'need 4', 'passes' or 'fails'"
        )
    return resolution.test(side, Test("morale", f"{name} {need}+", "passed"), [need])[0]


def _fail(resolution: Resolution, detachment: Detachment) -> None:
    result = morale.failed_test(resolution.game.order(detachment), detachment.card.faction)
    if result == "destroyed":
        resolution.add("already on Fall Back: destroyed")
        for model in detachment.living:
            resolution.change(model, replace(model.condition, status="destroyed"), "rout")
    else:
        resolution.emit(Ordered((detachment.id,), result))
        resolution.add(f"goes on {orders.ORDERS[result]}")
