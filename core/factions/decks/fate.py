"""The Fate Cards, of which each side draws one for each turn [Optional 43-44]."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import Special, physical_power
from core.factions.vocabulary.conditions import ALWAYS, when
from core.factions.vocabulary.effects import Effect, Reroll
from core.factions.vocabulary.powers import COMBAT, Deck, Power, attack, lasts

# The choice of dice is the player's. We take those that a new roll is likely to beat.
_COUNTER_ATTACK = Effect(rerolls_misses=True, rerolls=(Reroll("Counter Attack", 3, ALWAYS),))

_CARDS = (
    Power(
        "Brilliant Strategy",
        "You have the initiative",
        ("win the initiative",),
        on="nobody",
        times=("orders",),
    ),
    Power(
        "Confused",
        "A detachment's order is shifted one place",
        ("shift its order",),
        on="anybody",
        size="detachment",
        times=("movement",),
        copies=2,
    ),
    Power(
        "Counter Attack",
        "A detachment re-rolls its misses, and its close-combat dice of 3 or less",
        (lasts("Counter Attack", _COUNTER_ATTACK),),
        on="friend",
        size="detachment",
        times=COMBAT,
        copies=2,
    ),
    Power(
        "Divine Inspiration",
        "A detachment rallies, and passes its test in this phase",
        ("rally", lasts("Divine Inspiration", Effect(fearless=True), "the end of the phase")),
        on="friend",
        size="detachment",
        copies=2,
    ),
    Power(
        "Escape Fate",
        "The Fate Card that has just been played is cancelled",
        ("cancel fate",),
        on="nobody",
    ),
    Power(
        "Forced March",
        "Infantry or cavalry move 10cm more",
        (lasts("Forced March"),),
        on="friend",
        size="detachment",
        affects=when("against infantry or cavalry"),
        times=("movement",),
        copies=2,
    ),
    Power(
        "Low on Ammo",
        "A detachment may not fire in this turn",
        (lasts("Low on Ammo", Effect(forbids=("firing",))),),
        on="anybody",
        size="detachment",
        times=COMBAT,
    ),
    Power(
        "Mechanical Problems",
        "A detachment may not move in this turn",
        (lasts("Mechanical Problems", Effect(forbids=("moving",))),),
        on="anybody",
        size="detachment",
        times=("movement",),
        copies=2,
    ),
    attack(
        Special(Weapon("Orbital Barrage", barrage=6, hit=4, tsm=-2), aimed=True),
        "A barrage anywhere, which hits on 4+ with -2 TSM",
    )._replace(times=("movement",)),
    attack(physical_power("Psychic Blast", -2, 4), "A psyker hits on 4+, with -2 TSM")._replace(
        reach="50cm", times=(), copies=2
    ),
)

DECK = Deck("fate", "Fate Card", "Optional 44", _CARDS)
