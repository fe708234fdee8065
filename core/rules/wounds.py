"""A model's condition, and the wound rules: markers, collapse and regeneration."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.damage_tables import Effect, Lasting, Small, State
from core.army.model import Profile
from core.army.value import Count, Face, Value
from core.factions.vocabulary.effects import Finish
from core.rules.options import Options


class PartHits(Value, frozen=True):
    part: str
    hits: Count


class Result(Value, frozen=True):
    """A row of a damage table, for as long as it stands."""

    part: str  # For the fire table this is FIRE.
    text: str = ""
    state: State = "intact"
    effects: tuple[Effect, ...] = ()  # These are the lasting ones whose conditions held.
    repair: Face | None = None
    turn: Count = 0
    turns: Small = 0  # If set, it lapses when so many turns have ended, its own included.
    players: str = ""
    fatal: bool = False

    def has(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)


Status = Literal["standing", "damaged", "collapsed", "destroyed"]


class Condition(Value, frozen=True):
    """Everything about a model that dice can change."""

    status: Status = "standing"
    markers: Count = 0
    permanent: Count = 0  # These are among the markers.
    rolled_for: Count = 0  # So are these, which have failed in this End Phase (rule 15).
    shields_down: Count = 0
    mended: bool = False  # A Mechanic has improved a table result this turn.
    phased_out: bool = False  # It is destroyed because its group broke.
    rewards_spent: Count = 0  # This is counted within one volley, and is never recorded.
    hits: tuple[PartHits, ...] = ()  # A template's parts are in the order they were first hit.
    results: tuple[Result, ...] = ()
    fires: Count = 0

    def suffers(self, kind: Lasting) -> bool:
        """Whether a standing result of its template has this effect."""
        return bool(self.results) and any(result.has(kind) for result in self.results)

    @property
    def fresh(self) -> int:
        """The markers that may be rolled for."""
        return max(0, self.markers - self.permanent - self.rolled_for)

    @property
    def destroyed(self) -> bool:
        return self.status == "destroyed"

    @property
    def collapsed(self) -> bool:
        return self.status == "collapsed"

    @property
    def stands(self) -> bool:
        return self.status in ("standing", "damaged")


class Attack(Value, frozen=True):
    penetrating: int = 0
    wound_die: int = 0
    slay: bool = False
    ethereal: bool = False
    no_regeneration: bool = False
    # These count only on a template.
    strays: Small = 1  # The aim dice are rolled so many times.
    finish: Finish = ""
    dice: Small = 0  # The attacker has these dice and this bonus, if its finish is a contest.
    bonus: int = 0


class Die(NamedTuple):
    """A die whose face counts for itself, such as the one that follows a failed save."""

    key: str  # Saves know its dice by this, so it stays when the words change.
    sides: int
    name: str
    why: str = ""


def status_with(profile: Profile, markers: int, no_regeneration: bool = False) -> Status:
    """Rules 2, 3 and 18."""
    if markers < profile.wounds:
        return "standing"
    return "collapsed" if profile.regeneration and not no_regeneration else "destroyed"


def add_markers(profile: Profile, before: Condition, count: int, attack: Attack) -> Condition:
    markers = before.markers + count
    unhealable = attack.no_regeneration or (attack.slay and attack.ethereal)
    return replace(before, markers=markers, status=status_with(profile, markers, unhealable))


def why_destroyed(profile: Profile, attack: Attack) -> str:
    if not profile.regeneration:
        return "rule 2"
    return "rule 17" if attack.slay and attack.ethereal else "rule 18"


def marker_die(profile: Profile, attack: Attack, options: Options) -> Die | None:
    """The die that says how many markers a failed save gives: rules 20 to 23."""
    if attack.slay or profile.wounds == 1:
        return None
    if attack.wound_die:
        return Die("wounds", attack.wound_die, f"D{attack.wound_die} wounds", "rule 23")
    if why_one_marker(profile, attack, options):
        return None
    sides = 1 + attack.penetrating
    return Die("penetrating", sides, f"Penetrating +{attack.penetrating}: D{sides}", "rule 20")


def why_one_marker(profile: Profile, attack: Attack, options: Options) -> str:
    """What keeps rule 20 from giving more than one marker, if anything does."""
    if not (attack.penetrating or attack.wound_die):
        return "rule 1"
    if profile.wounds == 1:
        return "rule 22"
    if profile.type == "bio-titan":
        return "rule 21"
    return "no-penetrating-wounds" if "no-penetrating-wounds" in options else ""


def regeneration_dice(profile: Profile, condition: Condition) -> int:
    """Rules 12, 14 and 15."""
    return condition.fresh if profile.regeneration and not condition.destroyed else 0


def failures_are_permanent(profile: Profile, options: Options) -> bool:
    """Rule 14, and Gold's narrower form of it."""
    return "permanent-wounds" in options or (
        "permanent-wounds-multi" in options and profile.wounds > 1 and profile.type != "bio-titan"
    )


def regenerate(profile: Profile, before: Condition, healed: int, options: Options) -> Condition:
    """Rules 13 to 15: the model after a roll in which `healed` markers came off."""
    failed = before.fresh - healed
    markers = before.markers - healed
    status = status_with(profile, markers, no_regeneration=True)
    if failures_are_permanent(profile, options):
        return replace(before, status=status, markers=markers, permanent=before.permanent + failed)
    return replace(before, status=status, markers=markers, rolled_for=before.rolled_for + failed)


def corrected(profile: Profile, before: Condition, markers: int, permanent: int) -> Condition:
    """The model with its markers set by hand, and the status that they give it."""
    return replace(
        before,
        status=status_with(profile, markers, no_regeneration=permanent >= profile.wounds),
        markers=markers,
        permanent=permanent,
        phased_out=False,
        # A collapsed model must have a roll to come, or it would lie there for ever.
        rolled_for=0 if markers >= profile.wounds else min(before.rolled_for, markers - permanent),
    )
