"""A blast falls due. Its dice wait for `blast`, so that the players may skip them."""

from core.army.blast import Blast
from core.controller.resolution import Resolution
from core.game.events import BlastsDue, Cause, DueBlast, ModelChanged
from core.game.log import Who
from core.rules import blasts
from core.rules.special import abilities

_LEAVES_NO_WRECK: tuple[Cause, ...] = ("correction", "phase out", "rout")


def set_off(resolution: Resolution, source: Who, what: str, blast: Blast) -> None:
    waiting = resolution.game.blasts.get(source.id, ())
    where = "" if blast.has_a_roll else blasts.where(blast)
    due = DueBlast(source, what, blast, resolution.author, where)
    resolution.emit(BlastsDue(source.id, (*waiting, due)))
    chance = f"on a {blast.goes_off}+, " if blast.goes_off else ""
    resolution.aside("Blast due", f"{chance}{blasts.where(blast)}: {blasts.harm(blast)}")


def explode_the_dead(resolution: Resolution) -> None:
    game = resolution.game
    changes = {each.model: each for each in resolution.events if isinstance(each, ModelChanged)}
    for change in changes.values():
        model = game.models.get(change.model)
        if not model or not change.condition.destroyed or change.cause in _LEAVES_NO_WRECK:
            continue
        resolution.author = change.by
        for blast in () if model.in_reserve else abilities.of(model.profile).blasts:
            # Its template may have set off the very same one.
            if all(each.blast != blast for each in game.blasts.get(model.id, ())):
                set_off(resolution, model.who, "Its end", blast)
