"""What a rule's name gives a model or a weapon.

Readers fill the fields from it, and the rules check them against it to say what is applied.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from core.army.abilities import has, with_abilities, without_ability, words_of
from core.army.model import Profile
from core.factions.vocabulary.rule import NUMBER
from core.rules.special import rows
from core.rules.special.names import canonical


class Grant(NamedTuple):
    abilities: tuple[str, ...] = ()
    model: tuple[tuple[str, str], ...] = ()  # These are fields, with values as players write them.
    weapon: tuple[tuple[str, int], ...] = ()


NOTHING = Grant()


@lru_cache(maxsize=4096)
def grant_of(name: str) -> Grant:
    found = rows.find(name)
    if found is None:
        return NOTHING
    row, number, ability = found.row, found.number, canonical(name)
    takes_a_number = NUMBER in (*row.sets.values(), *row.sets_on_weapon.values())
    if takes_a_number:
        is_whole = found.fits_pattern
    else:
        is_whole = bool(ability) if row.ability else not number
    if not is_whole:
        return NOTHING
    # On a model, a weapon's ability may be meant for only one weapon, so the reader decides.
    own = (ability,) if ability and not row.sets_on_weapon else ()
    written = number.replace(" ", "+")
    return Grant(
        (*own, *row.gives),
        tuple((key, written if it == NUMBER else str(it)) for key, it in row.sets.items()),
        tuple((key, int(number) if it == NUMBER else it) for key, it in row.sets_on_weapon.items()),
    )


def reconciled(profile: Profile) -> Profile:
    """A catalogue's model, once the rules that qualify its save or one another are allowed for."""
    save = profile.save
    if has(profile, "hard to hit on charge"):
        profile = without_ability(profile, "hard to hit")
    if has(profile, "flyer") and has(profile, "skimmer"):
        # The catalogues file gyrocopters under Flyer, but they are Skimmers [Squats 11].
        kind = "skimmer" if profile.type == "flyer" else profile.type
        profile = replace(without_ability(profile, "flyer"), type=kind)
    if has(profile, "variable save"):
        # Its save is written as a pointer to the rule, which has now been understood.
        kept = (
            e for e in profile.unread if e.field != "save" or "power fields" not in words_of(e.text)
        )
        profile = replace(profile, unread=tuple(kept))
    if save is None:
        return profile
    # The profile prints these saves beside the rule that gives them, but each is rolled once.
    if has(profile, "displacement field") and save.fixed == 4:
        save = replace(save, fixed=None)
    if has(profile, "dodge") and save.close_combat == 5:
        save = replace(save, close_combat=None)
    # No source gives a Knight's shield a number, so we rule that it is the Knight's own save.
    shielded = any(words_of(rule.name) == "imperial knight ion shields" for rule in profile.rules)
    if shielded and (need := save.fixed or save.armour):
        profile = with_abilities(profile, [f"knight shield {need}"])
        save = replace(save, fixed=None)
    return replace(profile, save=save if save != type(save)() else None)
