"""What a weapon does besides its numbers. A weapon has this by naming the row among its rules."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Rule, Weapon
from core.factions.vocabulary.attacks import SaveAllowed
from core.factions.vocabulary.conditions import ALWAYS, Fact, When, when
from core.factions.vocabulary.effects import Effect, Finish
from core.factions.vocabulary.lasting import Lasting

Where = Literal["", "chosen", "random", "lowest", "head"]


class Case(NamedTuple):
    """What it does to one kind of target. What is left out is as the weapon's numbers say."""

    when: When = ALWAYS
    faces: tuple[int, ...] = ()  # It holds only on these faces of the weapon's effect die.
    unharmed: bool = False
    dice: str = ""  # The model takes so many dice to hit: a number, or a roll such as 'D3'.
    hit: int = 0
    hits: str = ""  # Each hit is so many.
    fights: int | None = None  # A hit is a round of close combat against this CAF.
    # Whatever its TSM, it takes one shield and stops; takes all and goes on; or rolls for each.
    shields: Literal["", "loses one", "loses all", "overloads"] = ""
    tsm: int | None = None
    save: SaveAllowed = "usual"
    slay: bool = False  # A model with a template takes a roll on its table instead.
    kills_on: int = 0  # After a failed save, a D6 must reach this to do harm.
    leaves: Lasting | None = None  # It puts this on a model in place of harm, or if that D6 fails.
    turns: str = ""  # That lasts for so many turns, such as 'D3'.
    harmless: bool = False  # A hit meets no shield or save, and does no harm of its own.
    # These count only against a template.
    where: Where = ""  # Such a hit does not scatter. One that is chosen waits to be located.
    strays: int = 1  # Any other rolls the aim dice so many times.
    armour: Literal["", "best", "1+ is proof"] = ""
    finish: Finish = ""


class Throw(NamedTuple):
    """Dice that put a template on the table, before anybody can say who is beneath it."""

    roll: str
    says: str = ""  # Its total goes in the braces. With no words, the template scatters so far.
    times: int = 1
    plus: int = 0
    misfire: str = ""


SCATTERS = Throw("2D6")


class Splash(NamedTuple):
    """A second attack, on those near the first. The word 'splash' fires it at any other unit."""

    after: Literal["always", "hit", "kill", "six", "arrow", "never"]
    hit: int = 0  # With none, it is the weapon's own shot again.
    question: str = "How many of them are beneath the splash"
    tsm: int = 0
    cases: tuple[Case, ...] = ()
    when: When = ALWAYS  # This must be true of the first attack's target.
    chains: bool = False  # It goes to one model after another, for as long as it works.
    bounces: tuple[Throw, ...] = ()  # It falls once after each of these.

    @property
    def is_centred(self) -> bool:
        """Its template lies on the first attack's target."""
        return self.after in ("always", "hit") and not (self.chains or self.bounces)


class Numbers(NamedTuple):
    hit: int
    barrage: int = 0
    tsm: int | None = None


class Setting(NamedTuple):
    """A number that its player chooses each time it fires."""

    question: str  # With none, it takes all that its store allows.
    most: int
    least: int = 1
    dice: int = 0  # It has so many dice for each. Below 0, it loses them.
    numbers: tuple[Numbers, ...] = ()  # It has these for each answer, from the least.
    spends_shots: bool = False  # Each is one of its shots per game.
    once_short_of: str = ""  # It is asked only once this counter of its template has fallen.


class Store(NamedTuple):
    """Plasma, which a shot spends. With no gain, it is the counter that the players keep."""

    name: str
    cost: int = 1  # A shot spends so much, for each of its Setting if it has one.
    most: int = 0  # It begins the game with this.
    gain: int = 0
    more_on_first_fire: int = 0
    rolled: str = ""  # It has this much afresh in each turn.
    of_one_weapon: bool = False


class Gunnery(NamedTuple):
    cases: tuple[Case, ...] = ()  # The first that holds is taken.
    facts: tuple[Fact, ...] = ()
    placing: tuple[Throw, ...] = ()
    splash: Splash | None = None
    setting: Setting | None = None
    store: Store | None = None
    dice_from: str = ""  # It has its dice for each point of this counter of its template.
    loses_dice_to: str = ""  # It loses a die for each point of this one.
    effect_die: tuple[str, ...] = ()  # One D6 picks among its cases. Here are words for each face.
    tsm_on_a_six: int = 0
    may_be_anti_aircraft: bool = False  # On First Fire it is, against a target in the air.
    cover_lessens_tsm: bool = False
    reach_for_tsm: int = 0  # Each point of its rolled TSM carries it so many centimetres.
    reach_die: int = 0  # It reaches so many centimetres for each point of the artillery die.
    pools: bool = False  # Its firers pool their barrage points, though it has a number to hit.
    combines: bool = False  # Its firers make one hit, with -1 TSM for each that hit but the first.
    relays_on: int = 0  # One firer shoots. Each other that rolls this adds a hit to its hit.
    kills_its_firer: bool = False
    on_a_double: Case | None = None  # It hits by the scatter die, and does this on a double.
    misfire_destroys: bool = False
    misfire_damages: bool = False  # A misfire is a roll on the table of the part that carries it.
    backfires_on_one: int = 0  # A 1 on its roll of shots loses them, and a D6 up to this kills it.
    tests: Literal["", "casualties", "hits", "pinning"] = ""  # Its target then tests its morale.
    one_firer_a_turn: bool = False
    reloads: bool = False  # It fires in every other turn.
    drains: bool = False  # In the next turn its titan has no 2D6 in a fight, and weaker defences.
    is_spare: bool = False  # A volley fires it only if it is named.
    in_combat: Effect | None = None
    fires_or_fights: bool = False  # It has no `in_combat` in a turn in which it has fired.
    for_the_players: str = ""  # The log says this after each shot.

    @property
    def misfire_harms(self) -> bool:
        return self.misfire_destroys or self.misfire_damages


PLAIN = Gunnery()
UNHARMED = Case(unharmed=True)


def spares(*facts: Fact) -> tuple[Case, ...]:
    """It does nothing where any one of these is true."""
    return tuple(Case(when(fact), unharmed=True) for fact in facts)


# A web is thrown by several Eldar weapons.
WEB = (
    *spares("against shields", "against 1+ armour"),
    Case(save="4+", slay=True, where="random", armour="1+ is proof", finish="worst"),
)
WEB_EDGES = Throw("D6", "another template joins edge {}")


def firing_as(row: str, weapon: Weapon) -> Weapon:
    return replace(weapon, rules=(Rule(row),))
