"""The weapons of the Ordinati, the Imperator and the Psi-Titan."""

from core.factions.vocabulary.conditions import EVERY_MODEL, when
from core.factions.vocabulary.effects import AgainstStructures
from core.factions.vocabulary.gunnery import (
    Case,
    Gunnery,
    Numbers,
    Setting,
    Store,
    Throw,
)
from core.factions.vocabulary.rule import Restated, Rule

_NOVA = Store("plasma", rolled="D6+3")

RULES = (
    Rule(
        "Annihilator Green",
        "Two dice for each plasma counter, up to four",
        source="Mechanicus 22",
        gunnery=Gunnery(
            setting=Setting("How many green counters", 4, dice=2), store=Store("plasma")
        ),
    ),
    Rule(
        "Annihilator Red",
        "Three dice for each red counter, which is two plasma",
        source="Mechanicus 22",
        gunnery=Gunnery(
            setting=Setting("How many red counters", 4, dice=3), store=Store("plasma", cost=2)
        ),
    ),
    Rule(
        "Hellfire",
        "It has D3 templates, and a detachment that loses a model tests",
        source="Mechanicus 7",
        gunnery=Gunnery(placing=(Throw("D3", "place {} templates"),), tests="casualties"),
        against_structures=AgainstStructures("nothing"),
    ),
    Rule(
        "Hellstorm",
        "Each template spends one plasma and one shot",
        source="Mechanicus 22",
        gunnery=Gunnery(
            setting=Setting("How many templates", 4, spends_shots=True), store=Store("plasma")
        ),
    ),
    Rule(
        "Nova Maximal",
        "Up to six plasma make one shot. The squares round it are hit at half the TSM",
        source="Mechanicus 7",
        gunnery=Gunnery(
            (Case(finish="rings"),),
            store=_NOVA,
            setting=Setting(
                "How much plasma",
                6,
                numbers=tuple(Numbers(max(2, 5 - plasma), tsm=-plasma) for plasma in range(1, 7)),
            ),
        ),
    ),
    Rule(
        "Nova Pulse",
        "It has D6+3 plasma in a turn, and each is one die",
        source="Mechanicus 7",
        gunnery=Gunnery(setting=Setting("How much plasma", 9, dice=1), store=_NOVA),
        restated=(
            Restated("It has D6+3 plasma for the Nova Cannon each turn.", EVERY_MODEL.include),
        ),
        against_structures=AgainstStructures("nothing"),
    ),
    Rule(
        "Psi-Cannon",
        "Daemons save at -2, with no Chaos Reward. It hits a template's head",
        gunnery=Gunnery(
            (Case(when("against daemons"), tsm=-2, where="head"), Case(where="head")),
            facts=("psychic", "no rewards"),
        ),
    ),
    Rule(
        "Sonic Disruptor",
        "Every save against it is 5+, and it always takes a shield",
        source="Mechanicus 7",
        gunnery=Gunnery((Case(shields="loses one", save="5+"),)),
    ),
    Rule(
        "Defence Laser",
        "On First Fire it is Anti-Aircraft against a target in the air",
        source="Mechanicus 22",
        gunnery=Gunnery(may_be_anti_aircraft=True),
    ),
)
