"""What each ability does, as a table. The other rules read its effects, never its name."""

from functools import lru_cache
from typing import Any, NamedTuple

from core.army.model import Profile
from core.rules.modifiers import Fact, Modifier


class Ability(NamedTuple):
    modifiers: tuple[Modifier, ...] = ()
    facts: tuple[Fact, ...] = ()  # These are true of every roll that the model is part of.
    fires_first: bool = False
    fearless: bool = False


ABILITIES = {
    "all-around armour": Ability(facts=("armoured all round",)),
    "command": Ability(fires_first=True),
    "fearless": Ability(fearless=True),
    "hard to hit": Ability((Modifier("Hard To Hit", "to be hit", -1, unless=("template",)),)),
}
# Every model of these types has these abilities, whatever its file says.
BY_TYPE = {
    "infantry": ("all-around armour",),
    "bio-titan": ("all-around armour",),
}


def of(profile: Profile) -> Ability:
    """All of a model's abilities, as one."""
    return _combined((*profile.abilities, *BY_TYPE.get(profile.type, ())))


@lru_cache(maxsize=1024)
def _combined(names: tuple[str, ...]) -> Ability:
    rows = [ABILITIES[name] for name in dict.fromkeys(names) if name in ABILITIES]
    fields: dict[str, Any] = {}
    for field, nothing in Ability()._asdict().items():
        values = [getattr(row, field) for row in rows]
        fields[field] = sum(values, ()) if nothing == () else max(values, default=nothing)
    return Ability(**fields)
