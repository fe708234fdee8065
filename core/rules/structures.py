"""Buildings and fortifications: their kinds, who fits inside, and what harms them [Core 19-21]."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from core.army.blast import Blast
from core.army.model import Profile, Weapon
from core.army.value import Count, Value, Vp
from core.factions.vocabulary.effects import AgainstStructures
from core.rules import classes
from core.rules.modifiers import Need
from core.rules.special import rows

KindName = Literal[
    "light building",
    "standard building",
    "infantry bunker",
    "artillery emplacement",
    "composite bunker",
    "stronghold",
    "trench",
    "barricade",
    "minefield",
    "road",
]
SAVE_DICE = 2
MOST_INTEGRITY = 9
PLASMA_BLAST = Blast(dice=3, slay=True)
_OVERRULING = ("nothing", "destroys", "damages", "")
_ANY_NUMBER = 10_000
_VEHICLES = 3  # This is the largest pinning class that an emplacement holds.


class ArmyCard(NamedTuple):
    pieces: int
    vp: float


class Kind(NamedTuple):
    save: int  # It is rolled on 2D6.
    protection: int = 0  # Those inside are so much harder to hit, and gain so much CAF.
    integrity: int = 1
    stands: int = 0  # So many infantry or light artillery fit inside.
    guns: int = 0  # So many vehicles, or anything smaller, fit besides.
    card: ArmyCard | None = None  # An army buys it as this.
    is_open: bool = False  # Artillery does not harm it, and it buries nobody.


KINDS: dict[KindName, Kind] = {
    "light building": Kind(6, 1, stands=_ANY_NUMBER),
    "standard building": Kind(4, 2, stands=_ANY_NUMBER),
    "infantry bunker": Kind(2, 3, stands=2, card=ArmyCard(5, 2)),
    "artillery emplacement": Kind(2, 3, guns=1, card=ArmyCard(5, 2)),
    "composite bunker": Kind(2, 3, 2, stands=2, guns=1, card=ArmyCard(5, 3)),
    "stronghold": Kind(2, 3, 3, stands=_ANY_NUMBER, card=ArmyCard(1, 1)),
    "trench": Kind(4, 2, stands=_ANY_NUMBER, card=ArmyCard(5, 2), is_open=True),
    # A barricade or a road is bought by the metre, and is destroyed 5 cm at a time.
    "barricade": Kind(6, card=ArmyCard(20, 2), is_open=True),
    "minefield": Kind(6, card=ArmyCard(5, 2), is_open=True),
    "road": Kind(6, card=ArmyCard(20, 1)),
}


class Purchase(Value, frozen=True):
    """The army card that a fortification is a piece of."""

    side: Literal[0, 1]
    card: int  # This is the number of its first piece.
    break_point: Count
    vp: Vp


class Structure(Value, frozen=True):
    number: int
    kind: KindName
    name: str
    integrity: Annotated[int, Meta(ge=1, le=MOST_INTEGRITY)] = 1
    damage: Count = 0  # These are the book's SI counters.
    fallen: bool = False
    plasma: bool = False
    purchase: Purchase | None = None
    by: str = ""  # This card was the last to damage it, if that is known.

    @property
    def id(self) -> str:
        return f"s{self.number}"

    @property
    def label(self) -> str:
        return f"{self.name} {self.id}"

    @property
    def numbers(self) -> Kind:
        return KINDS[self.kind]

    @property
    def in_numbers(self) -> str:
        save, protection = self.numbers.save, self.numbers.protection
        inside = f", -{protection} to hit and +{protection} CAF inside" if protection else ""
        return f"save {save}+ on 2D6, integrity {self.integrity}{inside}"

    @property
    def state(self) -> str:
        if self.fallen:
            return "destroyed"
        return f"damaged {self.damage} of {self.integrity}" if self.damage else "intact"


def _is_a_stand(profile: Profile) -> bool:
    return classes.of(profile).pinning == 1


def has_room(kind: Kind, inside: Iterable[Profile], newcomer: Profile) -> bool:
    everyone = [*inside, newcomer]
    stands = sum(map(_is_a_stand, everyone))
    in_gun_places = len(everyone) - min(stands, kind.stands)
    return classes.of(newcomer).pinning <= _VEHICLES and in_gun_places <= kind.guns


def cover(kind: Kind, profile: Profile, is_from_the_rear: bool) -> int:
    """An emplacement is open at the back, though the bunker on top of one is not."""
    is_emplaced = kind.guns and not (kind.stands and _is_a_stand(profile))
    return 0 if is_emplaced and is_from_the_rear else kind.protection


def against(firer: Profile | None, place: int, weapon: Weapon) -> AgainstStructures:
    """Its rules as one. By our ruling, such a rule of a model's own goes with its first weapon."""
    names = [each.name for each in weapon.rules]
    if firer and place == 1:
        own = (rows.named(name) for name in (*(e.name for e in firer.rules), *firer.abilities))
        names += [row.name for row in own if row and not row.gunnery]
    every = [row.against_structures for row in map(rows.named, names) if row]
    found = [each for each in every if each]
    return AgainstStructures(
        min((each.harm for each in found), key=_OVERRULING.index, default=""),
        next((each.tsm for each in found if each.tsm is not None), None),
        any(each.no_save for each in found),
        max((each.hits for each in found), default=""),
    )


def to_save(kind: Kind, tsm: int) -> Need:
    return Need(kind.save - tsm, because=f"its save is {kind.save}+ on 2D6")


def to_stand(structure: Structure) -> Need:
    """In the End Phase it falls on a D6 of no more than its damage."""
    return Need(structure.damage + 1, because=structure.state)


def paid(pieces: Iterable[Structure]) -> float:
    """What the pieces of one army card have given the enemy."""
    fallen = [each.purchase for each in pieces if each.fallen and each.purchase]
    return fallen[0].vp if fallen and len(fallen) >= fallen[0].break_point else 0
