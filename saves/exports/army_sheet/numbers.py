"""A card's table of numbers: a line for each kind of model, with its weapons and rules."""

from collections.abc import Iterator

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
from saves.exports.army_sheet.markup import Content, Html, dotted, tag

NOT_APPLIED = "\u2020"
_NONE = "\u2013"
_WIDEST_CELL = 14
_LONGEST_PROSE = 90
# Beside a model's numbers there is room for so many letters of a weapon's name, and of its range.
_WIDEST_NAME, _WIDEST_RANGE = 22, 12
_MOST_BESIDE = 5


def table(card: CardInPlay) -> Content:
    kinds: dict[Profile, list[Model]] = {}
    for model in card.models:
        # Like models are one line, whatever their detachments and what they pay.
        like = replace(model.profile, count=1, detachment="", own_vp=None, leader=False)
        kinds.setdefault(like, []).append(model)
    if not kinds:
        return ()
    morale = "Hive Mind" if card.faction.hive_mind else "Morale"
    titles = ("Move", "Save", "CAF", morale)
    head = tag(
        "div.line.titles",
        tag("div", "Model"),
        (tag("div.n", each) for each in titles),
        tag("div", "Weapons"),
    )
    names = [profile.name for profile in kinds]
    lines = []
    for profile, models in kinds.items():
        which = f"\u00d7{len(models)}" if len(models) > 1 else ""
        if names.count(profile.name) > 1:
            which = f"{which} (no. {numbers_of(models)})".strip()
        lines.append(_line(profile, which, titles))
    return [head, *lines]


def numbers_of(models: list[Model]) -> str:
    """As in '1-3, 7'."""
    runs: list[tuple[int, int]] = []
    for number in (model.number for model in models):
        first = runs.pop()[0] if runs and runs[-1][1] == number - 1 else number
        runs.append((first, number))
    return ", ".join(range_text(*run) for run in runs)


def _line(profile: Profile, which: str, titles: tuple[str, ...]) -> Html:
    facts, cells = list(_facts(profile)), []
    unread = {item.field for item in profile.unread}
    for title, (field, value) in zip(titles, _values(profile).items(), strict=True):
        if field in unread:
            # What stands in for a number that was not understood must not pass for the file's.
            value = f"{value}?"
        if len(value) > _WIDEST_CELL:
            facts.insert(0, f"{title} {value}")
            value = "below"
        cells.append(tag("div.n", value or _NONE, data_title=title))
    # A rule such as '6 Void Shields' would only say a fact again.
    standings = [
        s for s in reminders.rules_of(profile) if not s.applied or s.name.casefold() not in facts
    ]
    rules = rule_names(standings, profile.notes)
    return tag(
        "div.line.wide" if _wants_the_width(profile) else "div.line",
        tag("div.who", tag("b", profile.name), f" {which} ", tag("span.type", profile.type)),
        cells,
        tag("div.weapons", _weapons(profile)),
        tag("div.more", tag("b", dotted(facts)), " ", rules) if facts or rules else (),
    )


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


def _weapons(profile: Profile) -> Iterator[Html]:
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
        yield tag(
            "div.weapon",
            tag("span", weapon.name),
            " ",
            tag("span.range", weapon.range),
            " ",
            tag("b", numbers),
            (" ", tag("small", more)) if more else (),
        )
    for item in profile.unread:
        if item.field == "weapon":
            yield tag("div.unread", f"{item.text} (not understood)")


def rule_names(standings: list[Standing], notes: str = "") -> str:
    """Prose has no name worth giving, so it is given whole if it is short."""
    names = []
    for each in standings:
        name = each.name
        if name == PROSE:
            name = each.text if len(each.text) <= _LONGEST_PROSE else "see its special rules"
        names.append(name if each.applied else name + NOT_APPLIED)
    is_told = any(notes == each.text for each in standings)
    return dotted(dict.fromkeys([*names, "" if is_told else notes]))
