"""What a model does to the opponent that kills it, as a brood with Acid Blood does."""

from core.controller.actions import attacks
from core.controller.commands import Shoot
from core.controller.resolution import Resolution
from core.game.events import Fought, ModelChanged


def take(resolution: Resolution) -> None:
    game = resolution.game
    opponents: dict[str, str] = {}
    for event in tuple(resolution.events) if game.lasting else ():
        if isinstance(event, Fought):
            opponents |= dict((event.models, event.models[::-1]))
        if not (
            isinstance(event, ModelChanged)
            and event.cause == "combat"
            and event.condition.destroyed
        ):
            continue
        model = game.models[event.model]
        for special in game.ability(model).revenge:
            killer = game.models.get(opponents.get(model.id, ""))
            if killer is None:
                weapon = special.weapon
                resolution.aside(
                    weapon.name, f"its killer is hit: 'shoot MODEL hits 1 tsm {weapon.tsm}'"
                )
            elif not killer.condition.destroyed:
                resolution.author = model.card.id
                shoot = Shoot(killer.id, special=special)
                attacks.fire_special(resolution, shoot)
