"""What a rule does to dice. The book's rules read these fields, and never a rule's name."""

from typing import Literal, NamedTuple

from core.army.blast import Blast
from core.army.model import Profile, Roll
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.conditions import ALWAYS, Fact, Models, When

Healer = Literal["medic", "mechanic"]
# How a hit on a template ends, where that is not one roll on its part's table: the worst result;
# two dice; a contest for the worst (tug, grab); a second square (slash); a square for each hit
# (apart); a harpoon's hold (lodges); hits on the eight squares round it (rings).
Finish = Literal["", "worst", "two dice", "tug", "grab", "slash", "apart", "lodges", "rings"]
Dread = Literal["Fear", "Terror", "Creates Fear", "Reputation", "Rot", "Allure"]
# This comes of a healer's roll of 1.
Mishap = Literal["", "explodes", "goes mad", "costs another"]
ArtilleryRoll = Literal["shots", "barrage points"]


class Modifier(NamedTuple):
    """A positive change adds to the die, and so lowers the number that it needs."""

    source: str
    roll: Roll
    change: int
    when: When = ALWAYS
    cancels: str = ""  # It counts only against the modifier from this source, and only once.
    doubles: bool = False  # Its change is the model's own number over again.
    halves: bool = False  # It leaves half of the model's own number, rounded down.
    repeats: str = ""  # Its change is that of the modifier from this source, over again.

    def __str__(self) -> str:
        return f"{self.source} {self.change:+}"


class FixedSave(NamedTuple):
    source: str
    number: int
    when: When
    comes_first: bool = False  # It is a roll of its own, before the armour save.
    fades: bool = False  # It is one worse in each turn after the first.


class Reroll(NamedTuple):
    """Close-combat dice that show no more than `up_to` are rolled again, once."""

    source: str
    up_to: int
    when: When
    once_a_turn: bool = False
    only_one: bool = False  # It is the lowest of them.


class AgainstStructures(NamedTuple):
    """What a weapon does to a structure that fails its save [Core 20]."""

    harm: Literal["", "nothing", "damages", "destroys"] = ""
    tsm: int | None = None  # This replaces the weapon's own.
    no_save: bool = False
    hits: str = ""  # Each of its hits is this roll of them.


class Effect(NamedTuple):
    """A model's effects add up: tuples are joined, and of other values the greatest counts."""

    modifiers: tuple[Modifier, ...] = ()
    saves: tuple[FixedSave, ...] = ()
    rerolls: tuple[Reroll, ...] = ()
    facts: tuple[Fact, ...] = ()  # These are true of every roll that the model makes.
    auras: tuple[Fact, ...] = ()  # Friends near it can claim these.
    heals: tuple[Healer, ...] = ()
    mishap: Mishap = ""
    scarabs: int = 0  # It brings its army so many counters.
    repairs_on: int = 0  # This replaces the number of each of its repair rolls.
    dread: tuple[Dread, ...] = ()
    inflicts: tuple[Modifier, ...] = ()  # These change its enemy's rolls.
    on_death: tuple[str, ...] = ()  # The log says these when it is destroyed.
    splits_into: tuple[Profile, ...] = ()  # These take its place as it is destroyed.
    blasts: tuple[Blast, ...] = ()  # It sets these off as it is destroyed.
    initiative: int = 0
    first_initiative: int = 0  # It adds this in the first turn only.
    seizes_initiative: bool = False  # It adds 1 to the roll once in a game.
    reward_cards: int = 0
    kustom_cards: int = 0
    seen_as: tuple[Fact, ...] = ()  # These are true of its enemy's rolls.
    cancels_powers: bool = False
    dampens_all_but: tuple[Models, ...] = ()  # Only these and Greater Daemons get that roll.
    dampens_powers: int = 0  # An enemy's power near it must first roll this.
    fears_its_power: bool = False
    draws_powers: bool = False
    forbids: tuple[Literal["moving", "firing", "casting", "being attacked"], ...] = ()
    # Shooting.
    specials: tuple[Special, ...] = ()
    saves_again: tuple[When, ...] = ()
    immune_to: tuple[Fact, ...] = ()
    psychic_save: int = 0
    armour: tuple[int, ...] = ()  # It may use any of these in place of its own.
    hit_on: int = 0  # No shot at it needs more.
    hits_on: int = 0  # None of its own shots needs more.
    die_for_its_shots: int = 0  # A shot that is a fight adds a die with so many faces.
    rerolls_misses: bool = False
    more_shots: int = 0
    misfires: tuple[Special, ...] = ()  # These hit a firer that rolls a 1 to hit.
    is_guided: bool = False  # Its indirect barrages do not scatter.
    spends_rewards: bool = False
    fires_first: bool = False
    fires_again: bool = False  # On First Fire it has a second shot, in Advance Fire.
    fires_on_the_fly: bool = False
    fires_from_above: bool = False
    point_defence: int = 0
    one_shot: bool = False
    psychic_field: bool = False
    deflectors: int = 0  # It has so many shields that save a hit, or else fall and let it through.
    deflector_save: int = 0
    living_metal: int = 0  # Each point stops hits, and is lost to a D6 that is within the TSM.
    sustained_field: bool = False  # It is a power field that no hit knocks down.
    train_shields: int = 0  # It adds so many to the void shields that its whole train shares.
    is_shut: bool = False  # It has only the dice that `dice_when_shut` leaves it.
    dice_when_shut: int = 0  # So many of its own weapon's dice can still fire.
    is_uncoupled: bool = False
    ignores_penetrating: bool = False
    dampeners: int = 0  # This is its psychic save behind shields, until its head is damaged.
    hit_table: tuple[Literal["passes", "saves", "fails"], ...] = ()  # It has a D6 for each hit.
    variable_save: tuple[int, ...] = ()  # This is its armour for each face of a D6.
    reflects_lasers: bool = False
    weak_head: bool = False  # The head of its template saves one worse.
    save_of_its_mount: int = 0  # The part that carries this fitting has no better save.
    is_marked: bool = False
    hit_by_a_laser: bool = False
    backfires: tuple[ArtilleryRoll, ...] = ()  # A misfire on these is a hit on the model itself.
    duds: tuple[ArtilleryRoll, ...] = ()  # A misfire on these only loses the attack.
    doubles_on_first_fire: bool = False
    penetrates_titans: int = 0
    # Close combat.
    dice: tuple[Modifier, ...] = ()  # The change of each is a number of D6.
    enemy_dice: tuple[Modifier, ...] = ()
    base_caf: int = 0  # This replaces its own.
    revenge: tuple[Special, ...] = ()  # These hit the opponent that kills it.
    psychic_lance: bool = False
    combat_penetrating: int = 0
    combat_finish: Finish = ""
    grab_bonus: int = 0
    strikes_as: tuple[tuple[Fact, When], ...] = ()  # Its blows are psychic or ethereal.
    doubles_its_dice: bool = False
    wins_ties: bool = False
    worst_on_sixes: bool = False  # To win with two 6s is the worst result on a template.
    musk: bool = False  # An opponent that lives through the fight must pass a test, or die.
    fights_when_slain: bool = False
    has_no_defences: bool = False  # Though it is a titan, it has no anti-personnel roll.
    topples_by: int = 0  # A titan that it beats by so much is knocked back, and may fall.
    lashes: int = 0  # Each fitting that has this adds it to a titan's anti-personnel roll.
    never_outnumbered: bool = False
    breaches: bool = False  # Its opponent gains no CAF from a structure.
    denies_regeneration: bool = False
    elite: bool = False
    # Morale.
    fearless: bool = False
    unafraid_of: tuple[str, ...] = ()  # It takes no test that these factions cause.
    morale_at_best: int = 0
    minds: bool = False  # Each one that lives adds 1 to its detachment's tests.
    in_place_of_tests: str = ""  # It casts this power.
    tests_again: bool = False
    loses_a_stand: Literal["", "instead", "on failing", "until it passes"] = ""
    commands: bool = False
    independent: bool = False
    static: bool = False
    daemonic: bool = False
    immune_to_chaos: bool = False
    hive_mind_points: int = 0
    # Where it can be.
    flies: bool = False
    airborne: bool = False
    skims: bool = False
    tunnels: bool = False
    arrives_by: Literal["", "teleport", "deep strike", "tunnel", "orbit", "rough landing"] = ""
    capacity: int = 0
    carries_anything: bool = False
    carries_cavalry: bool = False
    open_top: bool = False
    firing_ports: bool = False  # Those aboard may fire, as if on First Fire.
    bulky: bool = False
    sealed: bool = False  # Nobody bails out of it.


# No field or shield is of use against these.
NO_FIELD: tuple[Fact, ...] = ("close combat", "ignores shields")


def holofield_saves(source: str) -> tuple[FixedSave, ...]:
    """With any other order, or none, it counts as on First Fire."""
    useless: tuple[Fact, ...] = (*NO_FIELD, "template")
    return (
        FixedSave(source, 4, When((), useless), comes_first=True),
        FixedSave(f"{source} on Advance", 3, When(("advance",), useless), comes_first=True),
        FixedSave(f"{source} on Charge", 2, When(("charge",), useless), comes_first=True),
    )


def harder_to_hit(source: str, holds: When) -> tuple[Modifier, ...]:
    return (Modifier(source, "to be hit", -1, holds),)


def plus(source: str, change: int, roll: Roll) -> Effect:
    return Effect(modifiers=(Modifier(source, roll, change),))
