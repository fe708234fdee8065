"""A scenario's rolls for reserves."""

from core.controller.actions import transports
from core.controller.commands import Reinforce
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import lookup, reserves
from core.game.events import Ticked
from core.game.state import CardInPlay
from core.rules.modifiers import Need
from core.rules.shot import Test
from core.text import either

_ROLL = Test("reserves", "reserves", "reserves", "arrived")


def reinforce(resolution: Resolution, command: Reinforce) -> None:
    game = resolution.game
    if game.scenario.reserves is None:
        raise Refused("this game has no rolls for reserves: 'arrive UNIT' brings one on")
    due = reserves.to_roll_for(game)
    if command.card is not None:
        named = lookup.find_unit(game, command.card).card
        if named not in due:
            raise Refused(f"{named.label} has no roll to make in this turn")
        due = [named]
    if not due:
        raise Refused("no roll for reserves is due")
    if command.arrived is not None and len(due) > 1:
        raise Refused("'arrived' is for one card: name it")
    need = game.scenario.reserves.need(game.turn)
    for card in due:
        resolution.begin(card.who)
        resolution.emit(Ticked("reinforce", card.id))
        if need == 1 or resolution.test(card.side, _ROLL, [Need(need)], command.arrived)[0]:
            _bring_on(resolution, card)
        else:
            resolution.add("stays in reserve")


def _bring_on(resolution: Resolution, card: CardInPlay) -> None:
    _, *support = coming = list(filter(reserves.is_waiting, reserves.with_its_support(card)))
    models = [model for each in coming for model in each.models]
    transports.move(resolution, transports.with_passengers(models), False)
    names = either((each.label for each in support), "and") if support else ""
    resolution.add(f"arrives, with {names}" if names else "arrives")
    if card.details.kind == "company" and any(
        map(reserves.is_waiting, reserves.unattached(card.side))
    ):
        resolution.add("bring on its support cards with 'arrive'")
