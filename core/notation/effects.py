"""A row's effects as a template file writes them: 'destroyed, on 1-3: roll reactor'."""

import re

from msgspec.structs import replace

from core.army.blast import WAYS
from core.army.damage_tables import FIRE, INSTANT, LASTING, STATES, Effect, Row, Table
from core.errors import Refused
from core.notation.blasts import blast_text, read_blast
from core.text import plain, quoted, unknown

MOST_EFFECTS = 20

# A damaged reactor does all of these, so they have one name.
_NO_POWER = (
    Effect("immobilised"),
    Effect("cannot fire"),
    Effect("drop shields"),
    Effect("shields off"),
    Effect("blocks repairs"),
)
_AMOUNTS = ("wounds", "fires", "bleeds", "fewer dice")
_TARGETED = ("roll", "destroy", "weapon out")
_KINDS = {kind: Effect(kind) for kind in (*LASTING, *INSTANT)}
_WORDS = (*STATES[1:], *_KINDS, *WAYS[1:], "no power", "repair 5+", "for 2 turns")
_EXCESS = " + excess"


def with_effects(row: Row, text: str) -> Row:
    phrases = [phrase.strip() for phrase in plain(text).split(",") if phrase.strip()]
    if len(phrases) > MOST_EFFECTS:
        raise Refused(f"too many effects: the limit for a row is {MOST_EFFECTS}")
    for phrase in phrases:
        row = _with_phrase(row, phrase)
    if row.repair and not row.repairable:
        raise Refused("only a row that is 'damaged' or has 'must repair' has a repair number")
    if row.turns and row.state != "intact":
        raise Refused(f"a row that lasts for some turns cannot also be '{row.state}'")
    return row


def _with_phrase(row: Row, phrase: str) -> Row:
    if phrase in STATES:
        if row.state != "intact":
            raise Refused(f"a row cannot be both '{row.state}' and '{phrase}'")
        return replace(row, state=phrase)
    if found := re.fullmatch(r"repair ([1-6])\+?", phrase):
        return replace(row, repair=int(found[1]))
    if found := re.fullmatch(r"for ([1-9]) turns?", phrase):
        return replace(row, turns=int(found[1]))
    if phrase == "no power":
        return replace(row, effects=row.effects + _NO_POWER)
    condition, _, rest = phrase.rpartition(":")
    effect = _effect(rest.strip())
    if condition:
        effect = _with_condition(effect, condition.strip())
    return replace(row, effects=(*row.effects, effect))


def _effect(phrase: str) -> Effect:
    if blast := read_blast(phrase):
        return Effect("blast", blast=blast)
    kinds = [kind for kind in _KINDS if f"{phrase} ".startswith(f"{kind} ")]
    if not kinds:
        raise unknown("effect", phrase, _WORDS)
    effect = _KINDS[max(kinds, key=len)]
    rest = phrase.removeprefix(effect.kind).strip()
    if effect.kind in _AMOUNTS:
        if found := re.fullmatch(r"([1-9]?)d([2-9]|10)", rest):
            return replace(effect, count=int(found[1] or 1), sides=int(found[2]))
        if re.fullmatch(r"[1-9][0-9]?", rest):
            return replace(effect, count=int(rest))
        raise Refused(f"'{effect.kind}' needs an amount such as 1, D3 or 2D6, not {quoted(rest)}")
    if effect.kind not in _TARGETED:
        if rest:
            raise Refused(f"{quoted(rest)} cannot follow '{effect.kind}': is a comma missing?")
        return effect
    part = re.sub(r" ?\+ ?excess$", "", rest) if effect.kind == "roll" else rest
    if not part and effect.kind != "weapon out":
        raise Refused(f"'{effect.kind}' needs a part's name")
    return replace(effect, part=part, excess=part != rest)


def _with_condition(effect: Effect, text: str) -> Effect:
    if found := re.fullmatch(r"on ([1-6])(?: ?- ?([1-6]))?", text):
        low, high = int(found[1]), int(found[2] or found[1])
        if low <= high:
            return replace(effect, faces=(low, high))
    if text in ("front half", "rear half"):
        return replace(effect, half=text.split()[0])
    if found := re.fullmatch(r"([1-9]) lost", text):
        return replace(effect, lost=int(found[1]))
    raise Refused(
        f"unknown condition {quoted(text)}: write 'on 1-3', 'front half', 'rear half' or '2 lost'"
    )


def range_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def numbers_text(table: Table, row: Row) -> str:
    """The totals that give a row. A table that goes past 6 ends in a row such as '9+'."""
    is_open = row == table.rows[-1] and (table.name == FIRE or row.low > 6)
    if is_open and row.high == max(row.low, 6):
        return f"{row.low}+"
    return range_text(row.low, row.high)


def effect_text(effect: Effect) -> str:
    text = blast_text(effect.blast) if effect.blast else f"{effect.kind} {effect.part}".strip()
    if effect.sides:
        text += f" {effect.count if effect.count > 1 else ''}D{effect.sides}"
    elif effect.count:
        text += f" {effect.count}"
    if effect.excess:
        text += _EXCESS
    if effect.faces:
        return f"on {range_text(*effect.faces)}: {text}"
    if effect.half:
        return f"{effect.half} half: {text}"
    return f"{effect.lost} lost: {text}" if effect.lost else text


def effects_text(row: Row) -> str:
    """The text that `with_effects` reads back as this row."""
    phrases: list[str] = [] if row.state == "intact" else [row.state]
    rest = row.effects
    while rest:
        if rest[: len(_NO_POWER)] == _NO_POWER:
            phrases.append("no power")
            rest = rest[len(_NO_POWER) :]
        else:
            phrases.append(effect_text(rest[0]))
            rest = rest[1:]
    if row.repair:
        phrases.append(f"repair {row.repair}+")
    if row.turns:
        phrases.append("for 1 turn" if row.turns == 1 else f"for {row.turns} turns")
    return ", ".join(phrases)
