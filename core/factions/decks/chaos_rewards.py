"""The Chaos Rewards [Chaos 34-36]. A legion's own reward is a row of its faction."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.conditions import ALWAYS
from core.factions.vocabulary.effects import Effect, Modifier, harder_to_hit, plus
from core.factions.vocabulary.lasting import EndRoll, Lasting
from core.factions.vocabulary.powers import (
    COMBAT,
    HELD,
    Attacks,
    Deck,
    Lasts,
    Power,
    Tests,
    Time,
    attack,
    lasts,
    sure_hit,
)

_FIGHT: Time = "close-combat"


def _gift(name: str, summary: str, effect: Effect, *times: Time) -> Power:
    return Power(name, summary, (lasts(name, effect),), on="friend", size="detachment", times=times)


def _weapon(name: str) -> Power:
    return _gift(name, "A detachment has +1 CAF", plus(name, +1, "caf"), _FIGHT)


def _skin(name: str) -> Power:
    # Armour of 7+ is no save, and with the +1 it is the card's 6+.
    effect = plus(name, +1, "save")._replace(armour=(7,))
    return _gift(name, "A detachment has +1 to save, or 6+ with no armour", effect, _FIGHT)


def _fright(name: str, change: int = 0) -> Power:
    summary = f"An enemy detachment tests its morale{f' at {change}' if change else ''}"
    return Power(name, summary, (Tests(change), "fall back"), size="detachment", reach="15cm")


def _blow(name: str, tsm: int) -> Power:
    summary = f"Before a fight, one opponent is hit{f' with {tsm} TSM' if tsm else ''}"
    return Power(name, summary, (Attacks(sure_hit(name, tsm)),), reach="contact", times=(_FIGHT,))


def _stink(name: str) -> Power:
    halved = lasts(name, Effect(modifiers=(Modifier(name, "caf", 0, halves=True),)))
    summary = "Enemies within 2D6cm of one of your models have half their base CAF"
    return Power(name, summary, (halved,), size="area", reach="2D6cm", times=(_FIGHT,))


_CARDS = (
    *map(
        _weapon,
        ("Beaked", "Beweaponed Extremities", "Cloven Hooves", "Horns", "Long Spines", "Mace Tail"),
    ),
    *map(
        _weapon,
        (
            "Multiple Arms",
            "Poisonous Bite",
            "Prehensile Tail",
            "Razor-Sharp Fangs",
            "Scorpion Tail",
            "Tentacles",
        ),
    ),
    *map(_skin, ("Oozes Slime", "Resilient", "Scaly Skin", "Warty Skin")),
    *map(_fright, ("Peculiar Sounds", "Rotting Flesh", "Skull Face", "Transparent Skin")),
    _fright("Flaming Skull Face", -1),
    _blow("Breathes Fire", -1),
    _blow("Enormously Fat", 0),
    _blow("Spits Acid", -1),
    *map(_stink, ("Horrible Stench", "Uncontrollable Flatulence")),
    _gift(
        "Blood Rage",
        "After its fights, a detachment moves up to 10cm and fights again",
        Effect(),
        _FIGHT,
    ),
    _gift(
        "Brightly Patterned Skin",
        "A detachment is -1 to be hit",
        Effect(modifiers=harder_to_hit("Brightly Patterned Skin", ALWAYS)),
        *COMBAT,
    ),
    Power(
        "Burning Body",
        "A model sets fire to the wood or building that it is in",
        on="friend",
        left_to_players="Roll in each End Phase: on a 1 the fire is out, and on 4+ it destroys "
        "all who are there",
    ),
    Power(
        "Crystalline Body",
        "An energy weapon's hit strikes its firer. Play it on the firer, with the 'tsm'",
        (Attacks(sure_hit("Crystalline Body")),),
    ),
    Power(
        "Duplication",
        "A lost stand of infantry comes back",
        ("bring back",),
        on="friend",
        size="casualty",
        times=("orders",),
    ),
    attack(
        Special(Weapon("Evil Eye", hit=4, tsm=-2, ethereal=True, range="50cm")),
        "An ethereal attack that hits on 4+",
    ),
    _gift(
        "Eyestalks",
        "A detachment's cover counts double",
        Effect(inflicts=(Modifier("Eyestalks", "to hit", 0, repeats="cover"),)),
        *COMBAT,
    ),
    _gift(
        "Growth",
        "One model has twice its base CAF",
        Effect(modifiers=(Modifier("Growth", "caf", 0, doubles=True),)),
        _FIGHT,
    )._replace(size="model"),
    Power(
        "Hypnotic Gaze",
        "You pick what an enemy model attacks",
        (lasts("Hypnotic Gaze"),),
        reach="15cm",
        times=(_FIGHT,),
    ),
    _gift(
        "Invisibility",
        "A detachment may not attack, or be attacked",
        Effect(forbids=("firing", "being attacked")),
        *COMBAT,
    ),
    Power(
        "Iron Hard Skin",
        "A model that has just been destroyed is unharmed",
        ("bring back",),
        on="friend",
        size="casualty",
    ),
    _gift("Levitation", "A detachment may make pop-up attacks", Effect()),
    _gift("Long Legs", "A detachment has twice its base move", Effect(), "movement"),
    _gift("Magically Resistant", "A detachment has a psychic save of 4+", Effect(psychic_save=4)),
    Power(
        "Manic Fighter",
        "A detachment of either side goes on Charge, even from Fall Back",
        ("charge",),
        on="anybody",
        size="detachment",
        reach="15cm",
        times=("orders",),
    ),
    Power(
        "Mindless",
        "A detachment is Fearless, and has no mind to attack",
        (lasts("Mindless", Effect(fearless=True, seen_as=("against the mindless",))),),
        on="friend",
        size="detachment",
    ),
    Power(
        "Plague Bearer",
        "Each model within 2D6cm of a fight that you lost dies on 4+ in the End Phase",
        (Lasts(Lasting("Plague", roll=EndRoll(4, "dies", "ends"))),),
        on="anybody",
        size="template",
        reach="2D6cm",
    ),
    Power(
        "Power of Chaos",
        "D6 more rewards are drawn, and one of them is played on a model",
        ("borrow one card",),
        on="friend",
    ),
    Power(
        "Regeneration",
        "A model that has just been destroyed gets up on 4+ in the End Phase",
        (
            "bring back",
            Lasts(
                Lasting(
                    "Regenerating",
                    HELD._replace(facts=("immobile",)),
                    "its End Phase roll ends it",
                    roll=EndRoll(4, "ends", "dies"),
                )
            ),
        ),
        on="friend",
        size="casualty",
    ),
    Power(
        "Telekinesis",
        "A model that is no titan is moved up to 10cm, over anything",
        on="anybody",
        reach="25cm",
        times=(_FIGHT,),
    ),
    Power(
        "Warp Frenzy",
        "D6 more rewards are drawn, and all of them are played on a model",
        ("borrow cards",),
        on="friend",
    ),
    _gift("Wings", "A detachment moves as skimmers, and may make pop-up attacks", Effect()),
)

DECK = Deck("rewards", "Chaos Reward", "Chaos 34", _CARDS)
