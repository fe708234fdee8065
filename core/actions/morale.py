"""Morale tests, Hive Mind tests and rallying."""

from msgspec.structs import replace

from core import naming
from core.checklist import tester, tests_due
from core.commands import Command
from core.errors import Refused
from core.events import Ordered, Ticked
from core.game import Detachment, Game
from core.rules import orders, victory
from core.ruling import Ruling, Test
from core.text import quoted


class NeedWanted(Refused):
    """The army file gives no Morale, so the player has to give it or say the result."""


def _testers(game: Game, command: Command) -> list[Detachment]:
    due = tests_due(game, command.verb)
    if not command.names:
        if not due:
            raise Refused(f"no test is due: '{command.verb} UNIT' takes one all the same")
        return due
    named = naming.find_detachments(game, command.names[0])
    if command.verb == "rally":
        named = [each for each in named if game.order(each) == "fall-back"]
        if not named:
            raise Refused(f"{quoted(command.names[0])} is not on Fall Back")
        return named
    return [each for each in named if each in due] or named


def test(ruling: Ruling, command: Command) -> None:
    if command.passes and command.fails:
        raise Refused("say 'passes' or 'fails', not both")
    game = ruling.game
    for detachment in _testers(game, command):
        ruling.begin(detachment.label)
        passed = _passes(ruling, command, detachment)
        if game.ticked("morale due", detachment.id) and command.verb == "morale":
            ruling.emit(Ticked("morale due", detachment.id, on=False))
        if game.phase == "end" and (command.verb == "rally" or not passed):
            ruling.emit(Ticked("tested", detachment.id))
        if not passed:
            _fail(ruling, detachment)
        elif command.verb == "rally":
            ruling.emit(Ordered((detachment.id,), "none"))
            ruling.add("rallies")


def _passes(ruling: Ruling, command: Command, detachment: Detachment) -> bool:
    side = detachment.card.side
    name = "Hive Mind test" if victory.is_tyranid(side.faction) else "morale test"
    model = tester(detachment)
    if model is None:
        ruling.add(f"cannot fail a {name}")
        return True
    if command.passes or command.fails:
        ruling.add(f"{'passes' if command.passes else 'fails'} its {name} (said)")
        return command.passes
    need = command.need or model.profile.morale
    if need is None:
        raise NeedWanted(
            f"{model.label} has no Morale in its army file: add 'need 4', 'passes' or 'fails'"
        )
    return ruling.test(side, Test("morale", f"{name} {need}+", "passed"), [need])[0]


def _fail(ruling: Ruling, detachment: Detachment) -> None:
    result = orders.failed_test(ruling.game.order(detachment), detachment.card.side.faction)
    if result == "destroyed":
        ruling.add("already on Fall Back: destroyed")
        for model in detachment.living:
            ruling.change(model, replace(model.condition, status="destroyed"), "rout")
    else:
        ruling.emit(Ordered((detachment.id,), result))
        ruling.add(f"goes on {orders.ORDERS[result]}")
