"""Numbers, saves and types as players write them. Files and commands both read them here."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from msgspec.structs import replace

from core.army.abilities import with_abilities, without_number
from core.army.model import (
    MOST_CARDS,
    MOST_MODELS,
    MOST_VP,
    MOST_WOUNDS,
    NO_TEMPLATE,
    TYPES,
    USUAL_REGENERATION,
    Card,
    Kind,
    Pays,
    Profile,
    Save,
)
from core.army.value import MOST_POINTS
from core.errors import Refused
from core.rules.special.grants import grant_of
from core.rules.special.names import as_held, canonical
from core.text import LONGEST_NAME, clean, clean_name, nearest, plain, quoted, unknown

_NOTHING = frozenset({"", "-", "--", "n/a", "n.a", "n.a.", "na", "no", "n", "none", "false", "off"})
_YES = frozenset({"yes", "y", "true", "x", "on", "1", "\u2713", "\u2714"})
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})? ?\+?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,.' \u2019][0-9]{3})+(?=$|[.,][0-9]{1,2}$)")
_SAVE = re.compile(
    r"(?:(front|side|rear):? ?)?([1-6])(?:[.,]0+)? ?\+? ?(fixed|f\b|front|side|rear)?"
    r" ?\(?(?:(?:also |includes )?(?:in )?(cc|close combat)( only)?)?\)?"
)


def is_nothing(text: str) -> bool:
    return plain(text) in _NOTHING


def whole(text: str, least: int, most: int) -> int:
    """Reads '4', '4+', '+4', '-1' and a spreadsheet's '4.0'."""
    found = _WHOLE.fullmatch(plain(text))
    if not found or not least <= (value := int(found[1] + found[2])) <= most:
        raise Refused(f"{quoted(text)} is not a whole number from {least} to {most}")
    return value


def decimal(text: str, least: float, most: float) -> float:
    """Reads a number with a decimal point or a decimal comma."""
    digits = plain(text).replace(",", ".")
    if re.fullmatch(r"[+-]?([0-9]{1,9}(\.[0-9]*)?|\.[0-9]+)", digits) and (
        least <= (value := round(float(digits), 4)) <= most
    ):
        return value
    raise Refused(f"{quoted(text)} is not a number from {least:,} to {most:,}")


def points(text: str) -> float:
    # No card costs thousandths of a point, so '1,200' and '1.200' are both twelve hundred.
    digits = re.sub(r" ?(pts?|points)\.?$", "", plain(text))
    digits = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), digits)
    return 0 if is_nothing(text) else decimal(digits, 0, MOST_POINTS)


def victory_points(text: str) -> float:
    return 0 if is_nothing(text) else decimal(plain(text).removesuffix("vp"), 0, MOST_VP)


def optional(text: str, most: int) -> int | None:
    """A number for which an empty cell, a dash and zero all mean that there is none."""
    return None if is_nothing(text) else whole(text, 0, most) or None


def regeneration(text: str) -> int | None:
    if plain(text).removesuffix(".0") in _YES:
        return USUAL_REGENERATION
    try:
        return whole(text, 2, 6) if optional(text, 6) else None
    except Refused:
        raise Refused(f"{quoted(text)} is not yes, no or a number such as 4+") from None


def wound_die(text: str) -> int:
    found = re.fullmatch(r"1?d([2-9]|10)", plain(text))
    if not found:
        raise Refused(f"{quoted(text)} is not a die from D2 to D10, such as D3 or D6")
    return int(found[1])


def read_save(text: str) -> Save | None:
    if is_nothing(text) or plain(text) == "0":
        return None
    numbers: dict[str, int] = {}
    for part in re.split(r" ?(?:[;/&]|,(?!0)|\band\b) ?", plain(text)):
        found = _SAVE.fullmatch(part)
        names = _save_fields(found) if found else []
        if not found or not names or numbers.keys() & names:
            raise Refused(f"{quoted(text)} is not a save such as 4+, 5+ fixed or 4+, 6+ fixed")
        numbers.update(dict.fromkeys(names, int(found[2])))
    return Save(**numbers)


def _save_fields(found: re.Match[str]) -> list[str]:
    kind = found[1] or found[3] or "front"
    if found[1] and found[3]:
        return []
    if found[4]:
        return ["close_combat"] if found[5] else ["fixed", "close_combat"]
    return [{"front": "armour", "f": "fixed"}.get(kind, kind)]


def save_text(save: Save | None) -> str:
    if save is None:
        return "none"
    works_everywhere = save.fixed == save.close_combat
    parts = (
        (save.armour, ""),
        (save.side, " side"),
        (save.rear, " rear"),
        (save.fixed, " fixed cc" if works_everywhere else " fixed"),
        (None if works_everywhere else save.close_combat, " fixed cc only"),
    )
    return ", ".join(f"{number}+{kind}" for number, kind in parts if number) or "none"


def squeezed(text: str) -> str:
    """Letters and digits alone, so that 'Super-Heavy' meets 'superheavy'."""
    return re.sub(r"[\W_]+", "", plain(text))


_TYPES = {squeezed(name): name for name in TYPES} | {"flier": "flyer"}
_WAYS_TO_FLY = ("floater", "flyer", "skimmer")
# Of several types the first of these decides, since the rules treat them differently.
_WEIGHTIEST = ("bio-titan", "titan", "praetorian", "superheavy", "knight", "infantry")


def _types_in(text: str) -> list[str]:
    parts = [squeezed(part) for part in re.split(r"[,/;]", text)]
    parts = ["superheavy" if part.startswith("superheav") else part for part in parts]
    return [name for part in parts if (name := _TYPES.get(part) or _TYPES.get(part[:-1]))]


def read_type(text: str) -> str:
    """One of TYPES. Any other word stands as it is, unless it looks like a slip for one."""
    if known := _types_in(text):
        return next((name for name in _WEIGHTIEST if name in known), known[0])
    if is_nothing(text):
        return TYPES[0]
    if nearest(text, TYPES, cutoff=0.75):
        raise unknown("type", text, TYPES)
    return clean_name(text).casefold()


def ability_parts(text: str) -> list[str]:
    return [part for part in re.split(r"[,;|\n]", text) if part.strip()]


def _ability_names(text: str) -> list[str]:
    return [clean_name(part) for part in ability_parts(text) if not is_nothing(part)]


def read_abilities(text: str) -> tuple[str, ...]:
    """A name that the program does not apply is kept, along with any that it amounts to."""
    found = set(map(as_held, _ability_names(text)))
    numbered = [without_number(name) for name in sorted(found) if canonical(name)]
    for first, second in pairwise(numbered):
        if first == second:
            raise Refused(f"'{first}' is there twice, with two numbers: keep one")
    implied = {ability for name in found for ability in grant_of(name).abilities}
    return tuple(sorted(found | {name for name in implied if without_number(name) not in numbered}))


def power_fields(text: str) -> tuple[int, int]:
    """The fixed number, and the faces of any die that adds to it, as in 'D6+6'."""
    found = re.fullmatch(r"1?d([2-9]|10)(?: ?\+ ?(\d\d?))?", plain(text))
    if found:
        return int(found[2] or 0), int(found[1])
    try:
        return optional(text, 99) or 0, 0
    except Refused as error:
        raise Refused(f"{error}, nor a roll such as D6+6") from None


def power_fields_text(profile: Profile) -> str:
    if not profile.power_field_die:
        return str(profile.power_fields)
    added = f"+{profile.power_fields}" if profile.power_fields else ""
    return f"D{profile.power_field_die}{added}"


def yes_or_no(text: str) -> bool:
    answer = plain(text).removesuffix(".0")
    if answer not in _YES and answer != "0" and not is_nothing(text):
        raise Refused(f"{quoted(text)} is not yes or no")
    return answer in _YES


def one_of(what: str, choices: tuple[str, ...], text: str) -> str:
    """The choice that the text is, however it is spaced. A kind may be followed by 'card'."""
    for choice in choices:
        if squeezed(text) in (squeezed(choice), f"{choice}card", f"{choice}cards"):
            return choice
    raise unknown(what, text, filter(None, choices))


def _kind(text: str) -> str:
    return "" if is_nothing(text) else one_of("kind", get_args(Kind), text)


def _pays(text: str) -> str:
    return "broken" if is_nothing(text) else one_of("way to pay", get_args(Pays), text)


def short_text(text: str) -> str:
    """A Move or a range, which the program shows and never measures."""
    return clean(text)[:LONGEST_NAME].strip()


def with_printed_morale(profile: Profile, text: str) -> Profile:
    """A model whose Morale is printed as N/A never tests, so it is Fearless."""
    if clean(text) and is_nothing(text):
        return with_abilities(profile, ["fearless"])
    return profile


def leaves_save_to_template(profile: Profile, text: str) -> bool:
    """A titan's 'See Template' is no slip: each square of its template has its own save."""
    has_template = profile.type in ("titan", "praetorian")
    takes_markers = profile.wounds > 1 or profile.regeneration is not None
    return has_template and not takes_markers and plain(text).startswith("see ")


PROFILE_FIELDS: dict[str, Callable[[str], Any]] = {
    "name": clean_name,
    "count": partial(whole, least=1, most=MOST_MODELS),
    "detachment": lambda text: clean(text) and clean_name(text),
    "type": read_type,
    "save": read_save,
    "caf": lambda text: 0 if is_nothing(text) else whole(text, -99, 99),
    "wounds": lambda text: 1 if is_nothing(text) else whole(text, 1, MOST_WOUNDS),
    "regeneration": regeneration,
    "morale": partial(optional, most=6),
    "psychic_save": partial(optional, most=6),
    "void_shields": lambda text: optional(text, 99) or 0,
    "power_fields": power_fields,
    "abilities": read_abilities,
    "notes": clean,
}
CARD_FIELDS: dict[str, Callable[[str], Any]] = {
    "name": clean_name,
    "points": points,
    "vp": victory_points,
    "break_point": partial(optional, most=MOST_MODELS),
}
# A file has these keys as well. Abilities come first in it, since a type may add to them.
PROFILE_KEYS: dict[str, Callable[[str], Any]] = {
    "abilities": read_abilities,
    **PROFILE_FIELDS,
    "move": short_text,
    "counts_as": short_text,
    "own_vp": lambda text: None if is_nothing(text) else victory_points(text),
    "leader": yes_or_no,
    "template": lambda text: NO_TEMPLATE if plain(text) == NO_TEMPLATE else short_text(text),
}
CARD_KEYS: dict[str, Callable[[str], Any]] = {
    **CARD_FIELDS,
    "kind": _kind,
    "counts_as": short_text,
    "pays": _pays,
    "joins": lambda text: None if is_nothing(text) else whole(text, 0, MOST_CARDS),
    "ally": lambda text: "" if is_nothing(text) else short_text(text).casefold(),
}


def _read(fields: dict[str, Callable[[str], Any]], field: str, text: str) -> dict[str, Any]:
    try:
        return {field: fields[field](text)}
    except Refused as error:
        raise Refused(f"{field.replace('_', ' ')}: {error}") from None


def with_field(profile: Profile, field: str, text: str) -> Profile:
    """The profile with one field read from text, which also settles any doubt about it."""
    unread = tuple(item for item in profile.unread if item.field != field)
    values = _read(PROFILE_KEYS, field, text)
    if field == "power_fields":
        values["power_fields"], values["power_field_die"] = values[field]
    if field == "abilities":
        written = {as_held(name): name for name in _ability_names(text)}
        values["spellings"] = tuple(name for held, name in sorted(written.items()) if name != held)
    profile = replace(profile, unread=unread, **values)
    if field == "type":
        # A 'Vehicle, Flyer' is a vehicle, and must not lose its wings by that.
        others = [name for name in _types_in(text) if name != profile.type]
        return with_abilities(profile, [name for name in others if name in _WAYS_TO_FLY])
    return profile


def with_card_field(card: Card, field: str, text: str) -> Card:
    return replace(card, **_read(CARD_KEYS, field, text))
