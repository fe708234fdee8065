"""The Tyranids' Hive Mind cards, all of which are ethereal [Tyranids 5, 16]."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.conditions import INFANTRY, Models, unless
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier, plus
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import (
    COMBAT,
    Attacks,
    Deck,
    Fights,
    If,
    Lasts,
    Power,
    Says,
    Time,
    attack,
    lasts,
    sure_hit,
)

_BIO_TITANS = Models(types=("bio-titan",))


def _on_a_brood(name: str, summary: str, effect: Effect, *times: Time) -> Power:
    return Power(
        name,
        summary,
        (lasts(name, effect),),
        on="friend",
        size="detachment",
        reach="30cm",
        times=times,
    )


def _claws(name: str) -> Power:
    row = Lasting(name, lambda rolled: plus(name, rolled or 1, "caf"))
    step = If(_BIO_TITANS, (Lasts(row, "D6"),), (Lasts(row),))
    return Power(
        name,
        "A brood has +1 CAF, or a bio-titan +D6",
        (step,),
        on="friend",
        size="detachment",
        times=COMBAT,
    )


_CARDS = (
    _on_a_brood(
        "Acid Blood",
        "Each of a brood that dies in a fight hits its killer, with -2 TSM",
        Effect(revenge=(sure_hit("Acid Blood", -2),)),
        "close-combat",
    ),
    _on_a_brood(
        "Adrenalin Surge",
        "A brood moves and fires as a Command unit",
        Effect(fires_first=True, commands=True),
        "orders",
    ),
    Power(
        "Bio-Assassin",
        "An enemy Command or HQ model fights against 3D6",
        ("psychic save", Fights(3)),
    ),
    _on_a_brood(
        "Biotoxins",
        "A brood's shots have a further -1 TSM",
        Effect(inflicts=(Modifier("Biotoxins", "save", -1, unless("close combat")),)),
        *COMBAT,
    ),
    _claws("Bloodlust"),
    _on_a_brood(
        "Chameleon", "A brood of infantry can be shot at only from within 25cm", Effect(), *COMBAT
    )._replace(covers=INFANTRY),
    _on_a_brood(
        "Energy Immunity",
        "A brood has a further, fixed 4+ save against shots",
        Effect(saves=(FixedSave("Energy Immunity", 4, unless("close combat"), comes_first=True),)),
        *COMBAT,
    ),
    Power(
        "Extra Chitin",
        "One model has a 2+ armour save. A bio-titan has it on one part",
        (
            If(
                _BIO_TITANS,
                (Says("name the part now, and add 'save 2+' to a hit that lands there"),),
                (lasts("Extra Chitin", Effect(armour=(2,)), "the End Phase"),),
            ),
        ),
        on="friend",
        reach="30cm",
    ),
    _on_a_brood(
        "Fleet of Claw", "A brood of infantry has 5cm more of base move", Effect(), "movement"
    )._replace(covers=INFANTRY),
    Power(
        "Hallucinogens",
        "You pick an enemy detachment's order",
        ("psychic save", "give an order"),
        size="detachment",
        reach="60cm",
        times=("orders",),
    ),
    _on_a_brood(
        "Overdrive", "A brood on Charge or Rampage moves at triple rate", Effect(), "movement"
    ),
    _on_a_brood(
        "Overrun Assault",
        "A brood fights in the Movement Phase, and its free models then move 5cm",
        Effect(),
        "movement",
    ),
    Power(
        "Pathogenic Slime",
        "One hit becomes D6 hits. Play it on the victim, with that hit's 'tsm'",
        (Attacks(Special(Weapon("Pathogenic Slime", hit=AUTOMATIC, dice_roll="D6"))),),
        times=COMBAT,
    ),
    attack(
        Special(Weapon("Psychic Barrage", hit=6, ethereal=True, template=True)),
        "A template that hits on 6+, through any cover and armour",
    ),
    Power(
        "Regeneration",
        "One regenerator heals all its markers, or a bio-titan D6",
        ("heal",),
        on="friend",
        times=("end",),
    ),
    _claws("Rending Claws"),
)

DECK = Deck("hive-mind", "Hive Mind card", "Tyranids 16", _CARDS)
