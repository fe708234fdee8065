"""A card's table of numbers: a line for each kind of model, with its weapons and rules."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import PROSE, Profile
from core.game import reminders
from core.game.state import CardInPlay, Model
from core.notation.effects import range_text
from core.notation.fields import power_fields_text, save_text
from core.notation.weapon_text import numbers_text
from core.rules import damage
from core.rules.special import abilities
from core.rules.special.standing import Standing
from core.text import plural

NOT_APPLIED = "\u2020"
_WIDEST_CELL = 14
_LONGEST_PROSE = 90
# Beside a model's numbers there is room for so many letters of a weapon's name, and of its range.
_WIDEST_NAME, _WIDEST_RANGE = 22, 12
_MOST_BESIDE = 5


class WeaponLine(NamedTuple):
    name: str
    range: str
    numbers: str
    more: str


class ModelLine(NamedTuple):
    profile: Profile
    which: str
    cells: dict[str, str]  # These are by their titles.
    weapons: list[WeaponLine]
    facts: list[str]
    rules: str
    is_wide: bool


def lines(card: CardInPlay) -> list[ModelLine]:
    kinds: dict[Profile, list[Model]] = {}
    for model in card.models:
        # Like models are one line, whatever their detachments and what they pay.
        like = replace(model.profile, count=1, detachment="", own_vp=None, leader=False)
        kinds.setdefault(like, []).append(model)
    morale = "Hive Mind" if card.faction.hive_mind else "Morale"
    titles = ("Move", "Save", "CAF", morale)
    names = [profile.name for profile in kinds]
    found = []
    for profile, models in kinds.items():
        which = f"\u00d7{len(models)}" if len(models) > 1 else ""
        if names.count(profile.name) > 1:
            which = f"{which} (no. {numbers_of(models)})".strip()
        found.append(_line(profile, which, titles))
    return found


def numbers_of(models: list[Model]) -> str:
    """As in '1-3, 7'."""
    runs: list[tuple[int, int]] = []
    for number in (model.number for model in models):
        first = runs.pop()[0] if runs and runs[-1][1] == number - 1 else number
        runs.append((first, number))
    return ", ".join(range_text(*run) for run in runs)


def _line(profile: Profile, which: str, titles: tuple[str, ...]) -> ModelLine:
    facts, cells = list(_facts(profile)), {}
    unread = {item.field for item in profile.unread}
    for title, (field, value) in zip(titles, _values(profile).items(), strict=True):
        if field in unread:
            # What stands in for a number that was not understood must not pass for the file's.
            value = f"{value}?"
        if len(value) > _WIDEST_CELL:
            facts.insert(0, f"{title} {value}")
            value = "below"
        cells[title] = value
    weapons = list(_weapons(profile))
    # A rule such as '6 Void Shields' or 'Turret' would only say again what a fact or a weapon does.
    of_weapons = {
        word.rstrip(NOT_APPLIED).casefold()
        for weapon in weapons
        for word in re.split(", | \u00b7 ", weapon.more)
    }
    standings = [
        each
        for each in reminders.rules_of(profile)
        if each.name.casefold() not in (*of_weapons, *(facts if each.applied else ()))
    ]
    rules = rule_names(standings, profile.notes)
    return ModelLine(profile, which, cells, weapons, facts, rules, _wants_the_width(profile))


def _wants_the_width(profile: Profile) -> bool:
    """Then its weapons go under its numbers, one to a row."""
    weapons = abilities.weapons(profile)
    is_long = (len(e.name) > _WIDEST_NAME or len(e.range) > _WIDEST_RANGE for e in weapons)
    return len(weapons) > _MOST_BESIDE or (len(weapons) > 1 and any(is_long))


def _values(profile: Profile) -> dict[str, str]:
    save = save_text(profile.save) if profile.save else ""
    return {
        "move": profile.move,
        "save": "template" if damage.save_is_on_template(profile) else save,
        "caf": f"{profile.caf:+}",
        "morale": f"{profile.morale}+" if profile.morale else "",
    }


def _facts(profile: Profile) -> Iterator[str]:
    if profile.wounds > 1:
        yield plural(profile.wounds, "wound")
    if profile.regeneration:
        yield f"regenerates {profile.regeneration}+"
    if profile.void_shields:
        yield plural(profile.void_shields, "void shield")
    if profile.power_fields or profile.power_field_die:
        yield f"power fields {power_fields_text(profile)}"
    if profile.psychic_save:
        yield f"psychic save {profile.psychic_save}+"


def _weapons(profile: Profile) -> Iterator[WeaponLine]:
    specials = abilities.specials(profile)
    for place, weapon in enumerate(abilities.weapons(profile), 1):
        is_duel = place in specials and specials[place].duel
        numbers, _, traits = ("opposed rolls" if is_duel else numbers_text(weapon)).partition(", ")
        note = weapon.notes
        if note and place <= len(profile.weapons):
            note += NOT_APPLIED
        unapplied = [
            each
            for each in reminders.rules_of(weapon)
            if not each.applied
            and not (note and weapon.notes in (each.name, each.text.rstrip(".")))
        ]
        more = ", ".join(filter(None, (traits, note, rule_names(unapplied))))
        yield WeaponLine(weapon.name, weapon.range, numbers, more)


def rule_names(standings: list[Standing], notes: str = "") -> str:
    """Prose has no name worth giving, so it is given whole if it is short."""
    names = []
    for each in standings:
        name = each.name
        if name == PROSE:
            name = each.text if len(each.text) <= _LONGEST_PROSE else "see its special rules"
        names.append(name if each.applied else name + NOT_APPLIED)
    is_told = any(notes == each.text for each in standings)
    return " \u00b7 ".join(filter(None, dict.fromkeys([*names, "" if is_told else notes])))
