"""Morale tests, Hive Mind tests and rallying."""

from msgspec.structs import replace

from core.errors import Refused
from core.game import due, lookup
from core.game.events import Ordered, Ticked
from core.game.state import Detachment
from core.play.commands import Morale, Rally, Testing
from core.play.resolution import Resolution
from core.rules import morale
from core.rules.needs import Facts, need
from core.rules.orders import ORDERS
from core.rules.shot import Test
from core.text import quoted


class NeedWanted(Refused):
    """The army file gives no Morale, so the player has to give it or say the result."""


def take_tests(resolution: Resolution, command: Morale) -> None:
    game = resolution.game
    testing = due.morale_tests(game)
    if command.unit is not None:
        named = lookup.find_detachments(game, command.unit)
        testing = [each for each in named if each in testing] or named
    if not testing:
        raise Refused("no test is due: 'morale UNIT' takes one all the same")
    for detachment in testing:
        passed = _passes(resolution, command, detachment)
        if game.ticked("morale due", detachment.id):
            resolution.emit(Ticked("morale due", detachment.id, on=False))
        if not passed:
            if game.phase == "end":
                resolution.emit(Ticked("tested", detachment.id))
            _fail(resolution, detachment)


def rally(resolution: Resolution, command: Rally) -> None:
    game = resolution.game
    testing = due.rallies(game)
    if command.unit is not None:
        named = lookup.find_detachments(game, command.unit)
        testing = [each for each in named if game.order(each) == "fall-back"]
        if not testing:
            raise Refused(f"{quoted(command.unit)} is not on Fall Back")
    if not testing:
        raise Refused("no test is due: 'rally UNIT' takes one all the same")
    for detachment in testing:
        passed = _passes(resolution, command, detachment)
        resolution.emit(Ticked("tested", detachment.id))
        if passed:
            resolution.emit(Ordered((detachment.id,), "none"))
            resolution.add("rallies")
        else:
            _fail(resolution, detachment)


def _passes(resolution: Resolution, command: Testing, detachment: Detachment) -> bool:
    if command.passes and command.fails:
        raise Refused("say 'passes' or 'fails', not both")
    resolution.begin(detachment.label)
    name = f"{morale.test_name(detachment.card.faction)} test"
    model = due.tester(detachment)
    if model is None:
        resolution.add(f"cannot fail a {name}")
        return True
    if command.passes or command.fails:
        resolution.add(f"{'passes' if command.passes else 'fails'} its {name} (said)")
        return command.passes
    base = command.need or model.profile.morale
    if base is None:
        raise NeedWanted(
            f"{model.label} has no Morale in its army file: add 'need 4', 'passes' or 'fails'"
        )
    needed = need("morale", base, Facts(resolution.game.party(model)))
    return resolution.test(model.side, Test("morale", name, "passed"), [needed])[0]


def _fail(resolution: Resolution, detachment: Detachment) -> None:
    result = morale.failed_test(resolution.game.order(detachment), detachment.card.faction)
    if result == "destroyed":
        resolution.add("already on Fall Back: destroyed")
        for model in detachment.living:
            resolution.change(model, replace(model.condition, status="destroyed"), "rout")
    else:
        resolution.emit(Ordered((detachment.id,), result))
        resolution.add(f"goes on {ORDERS[result]}")
