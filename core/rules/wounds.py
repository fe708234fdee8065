"""What a failed save, a lost combat and a regeneration roll do to one model."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Count, Profile, Value
from core.rules.options import Options
from core.text import plural

Status = Literal["standing", "damaged", "collapsed", "destroyed"]

TABLE_RESULTS = ("no effect", "damaged", "destroyed")


class Condition(Value, frozen=True):
    """Everything about a model that dice can change."""

    status: Status = "standing"
    markers: Count = 0
    permanent: Count = 0  # of the markers
    rolled_for: Count = 0  # of the markers: they failed in this End Phase (rule 15)
    shields_down: Count = 0
    mended: bool = False  # a Mechanic has improved a table result this turn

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


class Die(NamedTuple):
    """The die that follows a failed save."""

    sides: int
    name: str


class Harm(NamedTuple):
    condition: Condition
    why: str


def takes_markers(profile: Profile) -> bool:
    """Rule 1."""
    return profile.wounds > 1 or profile.regeneration is not None


def uses_table(profile: Profile) -> bool:
    """Rule 4."""
    return profile.type == "superheavy" and not takes_markers(profile)


def uses_template(profile: Profile) -> bool:
    """Titans and praetorians: their damage is kept as notes."""
    return profile.type in ("titan", "praetorian") and not takes_markers(profile)


def status_with(profile: Profile, markers: int, no_regeneration: bool = False) -> Status:
    """Rules 2, 3 and 18."""
    if markers < profile.wounds:
        return "standing"
    return "collapsed" if profile.regeneration and not no_regeneration else "destroyed"


def add_markers(profile: Profile, before: Condition, count: int, attack: Attack) -> Harm:
    markers = before.markers + count
    unhealable = attack.slay and attack.ethereal
    status = status_with(profile, markers, attack.no_regeneration or unhealable)
    why = plural(count, "marker")
    if status == "destroyed":
        rule = 2 if not profile.regeneration else 17 if unhealable else 18
        why += f", destroyed (rule {rule})"
    elif status == "collapsed" and not before.collapsed:
        why += ", collapses (rule 3)"
    return Harm(replace(before, markers=markers, status=status), why)


def die_after_failed_save(profile: Profile, attack: Attack, options: Options) -> Die | None:
    if attack.slay:
        return None
    if uses_table(profile):
        bonus = f" +{attack.penetrating} (rule 19)" if attack.penetrating else ""
        return Die(6, f"Superheavy table D6{bonus}")
    if profile.wounds == 1:
        return None
    if attack.wound_die:
        return Die(attack.wound_die, f"D{attack.wound_die} wounds (rule 23)")
    if attack.penetrating and not _why_one_marker(profile, options):
        sides = 1 + attack.penetrating
        return Die(sides, f"Penetrating +{attack.penetrating}: D{sides} (rule 20)")
    return None


def _why_one_marker(profile: Profile, options: Options) -> str:
    """What stops rule 20, if anything."""
    if profile.wounds == 1:
        return "rule 22"
    if profile.type == "bio-titan":
        return "rule 21"
    return "no-penetrating-wounds" if "no-penetrating-wounds" in options else ""


def fail_save(
    profile: Profile,
    before: Condition,
    attack: Attack,
    options: Options,
    face: int | None = None,
    mechanic: bool = False,
) -> Harm:
    """One failed save. `face` is the die that follows it; `mechanic` is a Mechanic's success."""
    if before.destroyed:
        return Harm(before, "already destroyed")
    if takes_markers(profile):
        count = profile.wounds if attack.slay else face or 1
        after, why = add_markers(profile, before, count, attack)
        if attack.slay:
            why = f"slain outright (rule 16): {why}"
        elif face is None:
            strong = attack.penetrating or attack.wound_die
            rule = _why_one_marker(profile, options) if strong else "rule 1"
            why = why.replace("marker", f"marker ({rule})", 1)
        return Harm(after, why)
    if attack.slay:
        return Harm(replace(before, status="destroyed"), "slain outright, destroyed (rule 16)")
    if uses_template(profile):
        return Harm(before, "see its hit-location template")
    if face is not None:
        return _superheavy_table(before, face + attack.penetrating, mechanic)
    return Harm(replace(before, status="destroyed"), "destroyed")


def _superheavy_table(before: Condition, total: int, mechanic: bool) -> Harm:
    step = 0 if total <= 1 else 1 if total <= 3 else 2
    why = f"{total} is {TABLE_RESULTS[step]}"
    if mechanic and step and not before.mended:
        step -= 1
        before = replace(before, mended=True)
        why += f", which the Mechanic makes {TABLE_RESULTS[step]}"
    if step == 1 and before.status == "damaged":
        step = 2
        why += " for the second time: destroyed"
    statuses: tuple[Status, ...] = (before.status, "damaged", "destroyed")
    return Harm(replace(before, status=statuses[step]), why)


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


def in_new_turn(before: Condition) -> Condition:
    return replace(before, rolled_for=0, mended=False)


def corrected(profile: Profile, before: Condition, markers: int, permanent: int) -> Condition:
    """The model with its markers set by hand, and the status that they give it."""
    return replace(
        before,
        status=status_with(profile, markers, no_regeneration=permanent >= profile.wounds),
        markers=markers,
        permanent=permanent,
        # A collapsed model must have a roll to come, or it would lie there for ever.
        rolled_for=0 if markers >= profile.wounds else min(before.rolled_for, markers - permanent),
    )
