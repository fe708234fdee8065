"""Endphase's own army file."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import asdict, replace

from core.army.model import (
    MOST_PENETRATING,
    WORST_TSM,
    Army,
    Card,
    Profile,
    Unread,
    Weapon,
    check_size,
)
from core.army.notation import (
    CARD_FIELDS,
    PROFILE_FIELDS,
    save_text,
    whole,
    with_card_field,
    with_field,
    wound_die,
)
from core.army.weapon_text import read_weapon
from core.errors import Refused
from core.text import clean, clean_name, printable, tidy, unknown
from saves.armies import limits, warnings

Table = dict[str, Any]

MOST_TABLES = 60_000

_WEAPON_NUMBERS = {
    "dice": (1, 99),
    "barrage": (0, 99),
    "hit": (1, 9),
    "tsm": (WORST_TSM, 0),
    "penetrating": (0, MOST_PENETRATING),
}
_WEAPON_FLAGS = ("slay", "ethereal", "no_regeneration", "ignores_cover", "template")


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise Refused(f"{place}: {error}") from None


def _place(kind: str, number: int, table: Table) -> str:
    name = table.get("name")
    return f"{kind} {number}" + (f" ({printable(name)[:60]})" if isinstance(name, str) else "")


def _check_keys(table: Table, allowed: Iterable[str]) -> None:
    allowed = list(allowed)
    for key in table:
        if key in CARD_FIELDS and key not in allowed:
            raise Refused(f"'{key}' belongs to a card: put it straight under [[card]]")
        if key not in allowed:
            raise unknown("key", key, allowed)


def _tables(table: Table, key: str, heading: str) -> list[Table]:
    items = table.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Refused(f"'{key}' must be written as [[{heading}]], with two brackets")
    return items


def _text(key: str, value: object) -> str:
    if key == "abilities" and isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool) and key != "regeneration":
        raise Refused(f"{key} cannot be {str(value).lower()}")
    if not isinstance(value, str | int | float):
        raise Refused(f"{key} must be one number, or text in quotes")
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refused(f"{key} is too large a number")
    return str(value)


def _unread(table: Table) -> tuple[Unread, ...]:
    items = _tables(table, "unread", "unread")
    return tuple(
        warnings.unread(clean(str(item.get("field", "rule"))), str(item.get("text", "")))
        for item in items
    )


def read(text: str, name: str) -> Army:
    if _too_deep(text):
        raise limits.too_deep()
    check_size(text.count("[[card.model]]"), text.count("[[card]]"))
    if text.count("{") + text.count("[") > MOST_TABLES:
        raise Refused(f"too many tables and lists: the limit is {MOST_TABLES:,} brackets")
    try:
        table = tomllib.loads(limits.as_typed(text))
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        raise Refused(f"broken TOML: {error}{_hint(text, str(error))}") from None
    _check_keys(table, ("name", "faction", "card", "unread"))
    if "card" not in table:
        raise Refused("it has no cards: each begins with a line [[card]]")
    cards = []
    for number, card in enumerate(_tables(table, "card", "card"), 1):
        with _within(_place("card", number, card)):
            cards.append(_card(card))
    return Army(
        clean_name(_text("name", table.get("name", name))),
        clean(_text("faction", table.get("faction", ""))).casefold(),
        tuple(cards),
        _unread(table),
    )


def _too_deep(text: str) -> bool:
    """A key of very many dotted parts costs tomllib the square of their number."""
    keys = (re.split(r"[=#]", line, maxsplit=1)[0] for line in text.split("\n") if "." in line)
    return any(key.count(".") > limits.DEEPEST for key in keys)


def _hint(text: str, error: str) -> str:
    found = re.search(r"line (\d+)", error)
    line = "".join(text.splitlines()[int(found[1]) - 1 :][:1]) if found else ""
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        return '; use straight quotation marks, "like these"'
    if re.search(r"= *[^\"'\[{ ]", line):
        return '; text and numbers such as "4+" go in quotes'
    return ""


def _card(table: Table) -> Card:
    _check_keys(table, (*CARD_FIELDS, "model", "unread"))
    if "model" not in table:
        raise Refused("it has no models: add a [[card.model]], or 'model = []' if none is right")
    models = []
    for number, model in enumerate(_tables(table, "model", "card.model"), 1):
        with _within(_place("model", number, model)):
            models.append(_profile(model))
    card = Card(models[0].name if models else "Card", models=tuple(models), unread=_unread(table))
    for key in filter(table.__contains__, CARD_FIELDS):
        card = with_card_field(card, key, _text(key, table[key]))
    return card


def _profile(table: Table) -> Profile:
    _check_keys(table, (*PROFILE_FIELDS, "weapon", "weapons", "unread"))
    if "name" not in table:
        raise Refused("it needs a name")
    profile = Profile("")
    for key in filter(table.__contains__, PROFILE_FIELDS):
        profile = with_field(profile, key, _text(key, table[key]))
    lines = table.get("weapons", [])
    if not isinstance(lines, list):
        raise Refused('weapons must be a list, such as ["Lascannon: 2d 5+ (-1)"]')
    weapons = [read_weapon(_text("a weapon", line)) for line in lines]
    for number, weapon in enumerate(_tables(table, "weapon", "card.model.weapon"), 1):
        with _within(_place("weapon", number, weapon)):
            weapons.append(_weapon(weapon))
    return replace(profile, weapons=tuple(weapons), unread=_unread(table))


def _weapon(table: Table) -> Weapon:
    _check_keys(table, ("name", *_WEAPON_NUMBERS, "wounds", *_WEAPON_FLAGS, "notes"))
    fields: Table = {}
    for key, value in table.items():
        with _within(key):
            if key in _WEAPON_FLAGS:
                if not isinstance(value, bool):
                    raise Refused("must be true or false")
                fields[key] = value
            elif key in _WEAPON_NUMBERS:
                fields[key] = whole(_text("it", value), *_WEAPON_NUMBERS[key])
            elif key == "wounds":
                fields["wound_die"] = wound_die(_text("it", value))
            else:
                fields[key] = (clean_name if key == "name" else clean)(_text("it", value))
    if "name" not in fields or not (fields.get("hit") or fields.get("barrage")):
        raise Refused("it needs a name, and 'hit' or 'barrage'")
    return Weapon(**fields)


def write(army: Army) -> str:
    """The army as a file that reads back the same."""
    top: Table = {"name": army.name, "faction": army.faction, "unread": army.unread}
    parts = [_section("", top) + ("" if army.cards else "card = []\n")]
    for card in army.cards:
        fields = asdict(card) | {"points": tidy(card.points), "vp": tidy(card.vp), "models": None}
        parts.append(_section("card", fields) + ("" if card.models else "model = []\n"))
        for profile in card.models:
            parts.append(_section("card.model", _profile_table(profile)))
            parts += [
                _section("card.model.weapon", _weapon_table(each)) for each in profile.weapons
            ]
    return "\n".join(parts)


def _unusual(value: Profile | Weapon) -> Table:
    usual = asdict(type(value)(""))
    return {key: item for key, item in asdict(value).items() if item != usual[key]}


def _profile_table(profile: Profile) -> Table:
    table = _unusual(profile) | {"weapons": None}
    for key in table.keys() & {"regeneration", "morale", "psychic_save"}:
        table[key] = f"{table[key]}+"
    return table | ({"save": save_text(profile.save)} if profile.save else {})


def _weapon_table(weapon: Weapon) -> Table:
    table = _unusual(weapon) | {"wound_die": None}
    table |= {"hit": f"{weapon.hit}+"} if weapon.hit else {}
    return table | ({"wounds": f"D{weapon.wound_die}"} if weapon.wound_die else {})


def _section(heading: str, table: Table) -> str:
    """tomli-w would fold short tables into one line, so it is given the values alone."""
    from tomli_w import dumps

    kept = {key: value for key, value in table.items() if value and key != "unread"}
    text = f"[[{heading}]]\n{dumps(kept)}" if heading else dumps(kept)
    items = (
        "    { " + ", ".join(dumps(asdict(item)).rstrip("\n").split("\n")) + " },\n"
        for item in table.get("unread") or ()
    )
    lines = "".join(items)
    return text + (f"unread = [\n{lines}]\n" if lines else "")
