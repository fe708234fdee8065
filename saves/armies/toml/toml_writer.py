"""Writes an army as Endphase's own file, which reads back the same."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from core.army.model import Army, Card, Profile, Rule, Weapon
from core.notation.fields import power_fields_text, save_text
from core.rules.special.names import spelt
from core.text import tidy

Table = dict[str, Any]

_LISTS_OF_TABLES = ("unread", "corrections", "fittings")


def write(army: Army) -> str:
    texts = _RuleTexts()
    top = {"name": army.name} | texts.fields(army, "cards", "templates")
    _change(top, ("limit",), tidy)
    parts = [_section("", top | ({} if army.cards else {"card": []}))]
    for card in army.cards:
        parts.append(_section("card", _card_table(card, texts)))
        for profile in card.models:
            parts.append(_section("card.model", _profile_table(profile, texts)))
            for weapon in profile.weapons:
                parts.append(_section("card.model.weapon", _weapon_table(weapon, texts)))
            for house_rule in profile.house_rules:
                given = {key: item for key, item in asdict(house_rule).items() if item is not None}
                parts.append(_section("card.model.modifier", given))
    if texts.table:
        parts.append(f"[rule_text]\n{_values(texts.table)}")
    if own := _own_templates(army):
        from tomli_w import dumps

        parts.append(f"[template_text]\n{dumps(own, multiline_strings=True)}")
    return "\n".join(parts)


def _own_templates(army: Army) -> dict[str, str]:
    """Those that are not bundled go into the file, so that it can be sent by itself."""
    if not army.templates:
        return {}
    from saves.templates import template_file

    bundled = {fit.name for fit in template_file.bundled_fits()}
    return {
        template.name: template_file.write(template)
        for template in army.templates
        if template.name not in bundled or template != template_file.bundled(template.name)
    }


class _RuleTexts:
    """Each rule's text, under its name. Another rule of the same name is 'Name #2'."""

    def __init__(self) -> None:
        self.table: dict[str, str] = {}
        self._keys: dict[Rule, str] = {}
        self._counts: dict[str, int] = {}

    def _key(self, rule: Rule) -> str:
        if rule not in self._keys:
            count = self._counts[rule.name] = self._counts.get(rule.name, 0) + 1
            key = rule.name if count == 1 and "#" not in rule.name else f"{rule.name} #{count}"
            self._keys[rule] = key
            if rule.text or key != rule.name:
                self.table[key] = rule.text
        return self._keys[rule]

    def fields(self, holder: Army | Card | Profile | Weapon, *left_out: str) -> Table:
        """The holder's fields that are not as usual, with its rules as names."""
        usual = asdict(type(holder)(""))
        table = {
            key: item
            for key, item in asdict(holder).items()
            if item != usual[key] and key not in left_out
        }
        if holder.rules:
            table["rules"] = [self._key(rule) for rule in holder.rules]
        return table


def _change(table: Table, keys: Iterable[str], shown: Callable[[Any], object]) -> None:
    for key in filter(table.__contains__, keys):
        table[key] = shown(table[key])


def _card_table(card: Card, texts: _RuleTexts) -> Table:
    table = texts.fields(card, "models")
    _change(table, ("points", "vp"), tidy)
    return table if card.models else table | {"model": []}


def _profile_table(profile: Profile, texts: _RuleTexts) -> Table:
    table = texts.fields(profile, "weapons", "house_rules", "power_field_die", "spellings")
    if profile.spellings:
        table["abilities"] = [spelt(profile, name) for name in profile.abilities]
    _change(table, ("regeneration", "morale", "psychic_save"), "{}+".format)
    _change(table, ("save",), save_text)
    _change(table, ("own_vp",), tidy)
    if profile.power_field_die:
        table["power_fields"] = power_fields_text(profile)
    return table


def _weapon_table(weapon: Weapon, texts: _RuleTexts) -> Table:
    table = texts.fields(weapon, "wound_die", "dice_roll", "barrage_roll", "tsm_roll", "auto_hit")
    _change(table, ("hit",), "{}+".format)
    in_their_place = {
        "dice": weapon.dice_roll,
        "barrage": weapon.barrage_roll,
        "hit": "auto" if weapon.auto_hit else "",
        "tsm": weapon.tsm_roll and f"-{weapon.tsm_roll}",
    }
    table |= {key: text for key, text in in_their_place.items() if text}
    return table | ({"wounds": f"D{weapon.wound_die}"} if weapon.wound_die else {})


def _values(table: Table) -> str:
    from tomli_w import dumps

    return dumps(table)


def _section(heading: str, table: Table) -> str:
    """tomli-w would fold short tables into one line, so it is given the values alone."""
    text = _values({key: value for key, value in table.items() if key not in _LISTS_OF_TABLES})
    if heading:
        text = f"[[{heading}]]\n{text}"
    for key in filter(table.__contains__, _LISTS_OF_TABLES):
        items = (_values(to_builtins(item)).rstrip("\n").split("\n") for item in table[key])
        lines = "".join(f"    {{ {', '.join(item)} }},\n" for item in items)
        text += f"{key} = [\n{lines}]\n"
    return text
