"""The Necrons' weapons."""

from core.factions.vocabulary.gunnery import (
    Gunnery,
    Store,
    spares,
)
from core.factions.vocabulary.rule import Rule

_CHAMBER = Store("plasma", most=3, gain=2)
_BESIDE = "Against a template, enter four more hits at -3 TSM, on the squares beside it"

RULES = (
    Rule("Gauss Flayers", "A hit that rolls a 6 has -1 TSM", gunnery=Gunnery(tsm_on_a_six=-1)),
    Rule(
        "Localized Earthquake",
        "It does nothing to what skims or flies",
        gunnery=Gunnery(spares("against the aerial")),
    ),
    Rule(
        "Solar Burst",
        "It needs one plasma, and spends none",
        gunnery=Gunnery(store=_CHAMBER._replace(cost=0)),
    ),
    Rule(
        "Solar Flare Focused",
        "It spends two plasma",
        gunnery=Gunnery(store=_CHAMBER._replace(cost=2), is_spare=True),
        left_to_players=_BESIDE,
        moments=("firing",),
    ),
    Rule(
        "Solar Flare Maximum",
        "It spends three plasma",
        gunnery=Gunnery(store=_CHAMBER._replace(cost=3), is_spare=True),
        left_to_players=_BESIDE,
        moments=("firing",),
    ),
    Rule(
        "Solar Flare Pulse",
        "It spends one of three plasma, of which two come back in each turn",
        names=("Æonic Orb - Plasma Counters",),
        gunnery=Gunnery(store=_CHAMBER),
    ),
    Rule(
        "Aetheric Rage",
        "It is psychic, and does nothing to the mindless",
        gunnery=Gunnery(
            spares("against the mindless"),
            facts=("psychic",),
            for_the_players="The Shard may lose a marker for each model that it has destroyed.",
        ),
    ),
)
