"""The four kinds of damage. Each says for itself what a failed save or a lost combat does."""

from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import NO_TEMPLATE, Profile
from core.rules import wounds
from core.rules.options import Options
from core.rules.special import abilities
from core.rules.wounds import Attack, Condition, Die, Status
from core.text import plural

SUPERHEAVY_TABLE = {1: "no effect", 2: "damaged", 4: "destroyed"}  # Each row starts at its total.
_RESULTS = list(SUPERHEAVY_TABLE.values())


class Harm(NamedTuple):
    condition: Condition
    why: str


class Damage:
    """A plain model, which one failed save destroys. The other kinds differ from it."""

    takes_markers = False
    has_table = False  # A Mechanic improves its result, and gives it no further save.
    has_template = False

    def __init__(self, profile: Profile, attack: Attack, options: Options) -> None:
        self.profile = profile
        self.attack = attack
        self.options = options

    @property
    def die(self) -> Die | None:
        """The die that follows a failed save, if there is one."""
        return None

    def fail_save(self, before: Condition, face: int | None = None, mended: bool = False) -> Harm:
        """`face` is what that die showed, and `mended` says that a Mechanic succeeded."""
        if self.attack.slay:
            return Harm(replace(before, status="destroyed"), "slain outright, destroyed (rule 16)")
        return self._suffer(before, face, mended)

    def _suffer(self, before: Condition, face: int | None, mended: bool) -> Harm:
        return Harm(replace(before, status="destroyed"), "destroyed")

    def blows(self, lost_by: int) -> int:
        """How many blows it takes for losing a close combat by so much."""
        return 1

    def lose_combat(self, before: Condition, unsaved: int, mended: bool = False) -> Harm:
        return self._suffer(before, None, mended)

    def note(self, failed_saves: int = 0, lost_by: int = 0) -> str:
        """What is left for the players to work out, as a note on the model."""
        return ""


class Markers(Damage):
    """Multiple Wounds or Regeneration: rules 1 to 23."""

    takes_markers = True

    @property
    def die(self) -> Die | None:
        return wounds.marker_die(self.profile, self.attack, self.options)

    def fail_save(self, before: Condition, face: int | None = None, mended: bool = False) -> Harm:
        profile, attack = self.profile, self.attack
        if attack.slay:
            after, why = self.add(before, profile.wounds)
            return Harm(after, f"slain outright (rule 16): {why}")
        if face is not None:
            return self.add(before, face)
        return self.add(before, 1, wounds.why_one_marker(profile, attack, self.options))

    def add(self, before: Condition, count: int, rule: str = "") -> Harm:
        after = wounds.add_markers(self.profile, before, count, self.attack)
        why = plural(count, "marker")
        if rule:
            why += f" ({rule})"
        if after.destroyed:
            why += f", destroyed ({wounds.why_destroyed(self.profile, self.attack)})"
        elif after.collapsed and not before.collapsed:
            why += ", collapses (rule 3)"
        return Harm(after, why)

    def blows(self, lost_by: int) -> int:
        """Rule 11: a marker for each point."""
        return lost_by

    def lose_combat(self, before: Condition, unsaved: int, mended: bool = False) -> Harm:
        after, why = self.add(before, unsaved)
        return Harm(after, f"rule 11: {why}")


class Superheavy(Damage):
    has_table = True

    @property
    def die(self) -> Die | None:
        if self.attack.slay:
            return None
        if bonus := self.attack.penetrating:
            return Die("superheavy-table", 6, f"Superheavy table D6 +{bonus}", "rule 19")
        return Die("superheavy-table", 6, "Superheavy table D6")

    def _suffer(self, before: Condition, face: int | None, mended: bool) -> Harm:
        total = (face or 0) + self.attack.penetrating
        level = sum(total >= start for start in SUPERHEAVY_TABLE) - 1
        return self._result(before, level, f"{total} is {_RESULTS[level]}", mended)

    def lose_combat(self, before: Condition, unsaved: int, mended: bool = False) -> Harm:
        """The table has no part in close combat."""
        return self._result(before, _RESULTS.index("destroyed"), "destroyed", mended)

    def _result(self, before: Condition, level: int, why: str, mended: bool) -> Harm:
        if mended and level and not before.mended:
            level -= 1
            before = replace(before, mended=True)
            why += f", which the Mechanic makes {_RESULTS[level]}"
        if level == 1 and before.status == "damaged":
            level = 2
            why += " for the second time: destroyed"
        statuses: tuple[Status, ...] = (before.status, "damaged", "destroyed")
        return Harm(replace(before, status=statuses[level]), why)


class Template(Damage):
    """A titan or a praetorian. A hit that names no square leaves a note, to be located later."""

    has_template = True

    def _suffer(self, before: Condition, face: int | None, mended: bool) -> Harm:
        return Harm(before, "to be located on its hit-location template")

    def lose_combat(self, before: Condition, unsaved: int, mended: bool = False) -> Harm:
        return Harm(before, "the winner picks the part on its hit-location template")

    def note(self, failed_saves: int = 0, lost_by: int = 0) -> str:
        words = f"{plural(failed_saves, 'hit')} to locate"
        if lost_by:
            words = f"lost a close combat by {lost_by}"
        if self.attack.penetrating:
            words += f", Penetrating +{self.attack.penetrating}"
        return words


_BY_TYPE: dict[str, type[Damage]] = {
    "superheavy": Superheavy,
    "titan": Template,
    "praetorian": Template,
}


def kind(profile: Profile) -> type[Damage]:
    """Rules 1 and 4: a model that takes markers uses no table."""
    if profile.wounds > 1 or profile.regeneration is not None:
        return Markers
    if profile.template not in ("", NO_TEMPLATE):
        return Template
    return _BY_TYPE.get(profile.type, Damage)


def of(profile: Profile, attack: Attack, options: Options) -> Damage:
    return kind(profile)(profile, as_suffered(profile, attack), options)


def as_suffered(profile: Profile, attack: Attack) -> Attack:
    return replace(attack, penetrating=0) if abilities.of(profile).ignores_penetrating else attack


def save_is_on_template(profile: Profile) -> bool:
    """True of a model whose file gives no save because its template does."""
    return profile.save is None and (kind(profile).has_template or profile.type == "bio-titan")
