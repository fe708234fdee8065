"""Reads Endphase's own army file."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, get_args

from msgspec.structs import replace

from core.army.model import (
    LONGEST_RULE,
    MOST_PENETRATING,
    Army,
    Card,
    Correction,
    Fitting,
    HouseRule,
    Profile,
    Roll,
    Rule,
    Situation,
    Unread,
    Weapon,
    check_size,
)
from core.army.template import Template
from core.army.value import MOST_POINTS
from core.errors import Refused
from core.notation import weapon_numbers
from core.notation.fields import (
    CARD_KEYS,
    PROFILE_KEYS,
    ability_parts,
    decimal,
    one_of,
    short_text,
    whole,
    with_card_field,
    with_field,
    wound_die,
)
from core.rules.special import rows
from core.text import clean, clean_name, plain, printable, quoted, unknown
from saves import toml_text
from saves.armies import limits, warnings, weapon_lines
from saves.armies.fitting import MOST_TEMPLATES

_ARMY_KEYS = (
    "name",
    "faction",
    "figures",
    "limit",
    "card",
    "unread",
    "rules",
    "rule_text",
    "template_text",
)

Table = dict[str, Any]
RuleBook = dict[str, Rule]

_WEAPON_NUMBERS = {
    "hit": (1, 9),
    "penetrating": (0, MOST_PENETRATING),
    "ammunition": (0, 99),
}
_WEAPON_ROLLS = {
    "dice": weapon_numbers.dice_fields,
    "barrage": weapon_numbers.barrage_fields,
    "tsm": weapon_numbers.tsm_fields,
}
_WEAPON_FLAGS = (
    *("slay", "ethereal", "no_regeneration", "ignores_cover", "template"),
    *("ignores_shields", "anti_aircraft", "warp"),
)
_WEAPON_TEXTS = {"name": clean_name, "range": short_text, "notes": clean, "mount": plain}
_MOST_CHANGE = 20
_TALLIED = {
    **dict.fromkeys(("weapons", "weapon", "fittings"), "weapons"),
    **dict.fromkeys(("rules", "modifier"), "rules"),
    "type": "types",
    **dict.fromkeys(("unread", "corrections"), "warnings"),
}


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
        if key in CARD_KEYS and key not in allowed:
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
    if isinstance(value, bool) and key not in ("regeneration", "leader"):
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


def _corrections(table: Table) -> tuple[Correction, ...]:
    """They only say what was mended when the card left its catalogue, and change nothing."""

    def value(item: Table, key: str) -> str | int:
        given = item.get(key, "")
        return given if type(given) is int and 0 <= given <= MOST_POINTS else words(item, key)

    def words(item: Table, key: str) -> str:
        return short_text(_text(key, item.get(key, "")))

    return tuple(
        Correction(
            words(item, "field"),
            value(item, "was"),
            value(item, "now"),
            words(item, "source"),
            words(item, "of"),
        )
        for item in _tables(table, "corrections", "card.corrections")
    )


def _rule_book(table: Table) -> RuleBook:
    """The rules under [rule_text]. Two of one name are told apart by a mark such as '#2'."""
    texts = table.get("rule_text", {})
    if not isinstance(texts, dict):
        raise Refused("'rule_text' must be written as [rule_text], with one bracket")
    book = {}
    for key, text in texts.items():
        if not isinstance(text, str):
            raise Refused(f"rule_text: the text of {quoted(key)} must be in quotes")
        if len(text) > LONGEST_RULE:
            raise Refused(f"rule_text: {quoted(key)} is longer than {LONGEST_RULE:,} characters")
        book[clean(key)] = Rule(clean_name(re.sub(r" #\d+$", "", clean(key))), clean(text))
    return book


def _rules(table: Table, book: RuleBook) -> tuple[Rule, ...]:
    names = table.get("rules", [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise Refused('rules must be a list of names, such as ["Stealth"]; [rule_text] has texts')
    return tuple(book.get(clean(name)) or Rule(clean_name(name)) for name in names)


def read(text: str, name: str) -> Army:
    check_size(text.count("[[card.model]]"), text.count("[[card]]"))
    table = toml_text.parse(text)
    _check_keys(table, _ARMY_KEYS)
    if "card" not in table:
        raise Refused("it has no cards: each begins with a line [[card]]")
    _check_amounts(table, limits.Tally())
    book = _rule_book(table)
    faction = clean(_text("faction", table.get("faction", ""))).casefold()
    rows.expect(faction)
    cards = []
    for number, card in enumerate(_tables(table, "card", "card"), 1):
        with _within(_place("card", number, card)):
            cards.append(_card(card, book))
    return Army(
        clean_name(_text("name", table.get("name", name))),
        faction,
        tuple(cards),
        _unread(table),
        _rules(table, book),
        _templates(table),
        _limit(table),
        short_text(_text("figures", table.get("figures", ""))),
    )


def _check_amounts(table: Table, tally: limits.Tally) -> None:
    """Goes through the cards, models and weapons. A wrong kind of value is refused later."""
    for key, value in table.items():
        items = value if isinstance(value, list) else [value]
        if key == "abilities":
            tally.add(key, ability_parts(", ".join(map(str, items))))
        elif key in _TALLIED:
            tally.add(_TALLIED[key], list(map(str, items)))
        if isinstance(value, str) and len(value) > LONGEST_RULE and key != "notes":
            raise Refused(f"{quoted(key)} is too long: the limit is {LONGEST_RULE:,} characters")
        if key in ("card", "model", "weapon"):
            for item in items:
                if isinstance(item, dict):
                    _check_amounts(item, tally)


def _limit(table: Table) -> float | None:
    if "limit" not in table:
        return None
    with _within("limit"):
        return decimal(str(table["limit"]), 1, MOST_POINTS)


def _templates(table: Table) -> tuple[Template, ...]:
    """Under [template_text] an army carries its own templates, each as the text of its file."""
    texts = table.get("template_text", {})
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise Refused("'template_text' must be written as [template_text], with texts in quotes")
    if len(texts) > MOST_TEMPLATES:
        raise Refused(f"too many templates: the limit for an army is {MOST_TEMPLATES}")
    templates = []
    for key, text in texts.items():
        from saves.templates import template_file

        with _within(f"template_text {quoted(key)}"):
            templates.append(replace(template_file.read(text, key), name=clean_name(key)))
    return tuple(templates)


def _card(table: Table, book: RuleBook) -> Card:
    _check_keys(table, (*CARD_KEYS, "model", "unread", "corrections", "rules"))
    if "model" not in table:
        raise Refused("it has no models: add a [[card.model]], or 'model = []' if none is right")
    models = []
    for number, model in enumerate(_tables(table, "model", "card.model"), 1):
        with _within(_place("model", number, model)):
            models.append(_profile(model, book))
    card = Card(models[0].name if models else "Card", models=tuple(models), unread=_unread(table))
    for key in filter(table.__contains__, CARD_KEYS):
        card = with_card_field(card, key, _text(key, table[key]))
    return replace(card, rules=_rules(table, book), corrections=_corrections(table))


def _profile(table: Table, book: RuleBook) -> Profile:
    _check_keys(
        table, (*PROFILE_KEYS, "weapon", "weapons", "modifier", "unread", "rules", "fittings")
    )
    if "name" not in table:
        raise Refused("it needs a name")
    profile = Profile("")
    for key in filter(table.__contains__, PROFILE_KEYS):
        profile = with_field(profile, key, _text(key, table[key]))
    lines = table.get("weapons", [])
    if not isinstance(lines, list):
        raise Refused('weapons must be a list, such as ["Lascannon: 2d 5+ (-1)"]')
    profile = replace(profile, unread=_unread(table))
    weapons: list[Weapon] = []
    further: list[Weapon] = []
    for line in lines:
        text = _text("a weapon", line)
        profile, found = weapon_lines.read_or_keep(profile, text, kept=weapon_numbers.Doubtful)
        weapons += found[:1]
        further += found[1:]
    for number, weapon in enumerate(_tables(table, "weapon", "card.model.weapon"), 1):
        with _within(_place("weapon", number, weapon)):
            weapons.append(_weapon(weapon, book))
    house_rules = []
    for number, modifier in enumerate(_tables(table, "modifier", "card.model.modifier"), 1):
        with _within(_place("modifier", number, modifier)):
            house_rules.append(_house_rule(modifier))
    return replace(
        profile,
        weapons=(*weapons, *further),
        rules=_rules(table, book),
        house_rules=tuple(house_rules),
        fittings=tuple(map(_fitting, _tables(table, "fittings", "card.model.fittings"))),
    )


def _fitting(table: Table) -> Fitting:
    with _within("fittings"):
        _check_keys(table, ("name", "mount"))
        name, mount = (_text(key, table.get(key, "")) for key in ("name", "mount"))
        return Fitting(clean_name(name), plain(mount))


def _house_rule(table: Table) -> HouseRule:
    _check_keys(table, ("name", "roll", "change", "when"))
    if not {"name", "roll", "change"} <= table.keys():
        raise Refused('it needs a name, a roll and a change, as in roll = "to hit", change = 1')
    fields: Table = {"roll": one_of("roll", get_args(Roll), _text("roll", table["roll"]))}
    if "when" in table:
        fields["when"] = one_of("situation", get_args(Situation), _text("when", table["when"]))
    with _within("change"):
        change = whole(_text("it", table["change"]), -_MOST_CHANGE, _MOST_CHANGE)
    return HouseRule(clean_name(_text("name", table["name"])), change=change, **fields)


def _weapon(table: Table, book: RuleBook) -> Weapon:
    numbers = (*_WEAPON_ROLLS, *_WEAPON_NUMBERS, "wounds")
    _check_keys(table, (*_WEAPON_TEXTS, *numbers, *_WEAPON_FLAGS, "rules"))
    fields: Table = {}
    for key, value in table.items():
        with _within(key):
            if key in _WEAPON_FLAGS:
                if not isinstance(value, bool):
                    raise Refused("must be true or false")
                fields[key] = value
            elif key in _WEAPON_ROLLS:
                fields |= _WEAPON_ROLLS[key](_text("it", value))
            elif key == "hit" and plain(_text("it", value)) == "auto":
                fields |= {"hit": 1, "auto_hit": True}
            elif key in _WEAPON_NUMBERS:
                fields[key] = whole(_text("it", value), *_WEAPON_NUMBERS[key])
            elif key == "wounds":
                fields["wound_die"] = wound_die(_text("it", value))
            elif key in _WEAPON_TEXTS:
                fields[key] = _WEAPON_TEXTS[key](_text("it", value))
    if "name" not in fields or not (fields.get("hit") or fields.get("barrage")):
        raise Refused("it needs a name, and 'hit' or 'barrage'")
    weapon = Weapon(**fields, rules=_rules(table, book))
    weapon_numbers.check(weapon)
    return weapon
