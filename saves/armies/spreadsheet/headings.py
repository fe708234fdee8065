"""Which of our columns a sheet's heading names, in full or shortened."""

import re
from functools import lru_cache

from core.notation.fields import squeezed
from core.text import nearest, plain

_HEADINGS = {
    "card": "card, cards, card name, army card, formation",
    "points": "points, point, pts, cost, points cost, points value, price",
    "vp": "vp, vps, victory, victory points",
    "break_point": "break point, break points, breaking point, break, bp",
    "kind": "kind, card kind, card type",
    "pays": "pays",
    "joins": "joins",
    "ally": "ally",
    "detachment": "detachment, detachments",
    "model": "model, models, model name, unit, unit name, name",
    "count": "count, cnt, model count, number, number of models, qty, quantity",
    "type": "type, class, unit type, model type",
    "move": "move, movement",
    "own_vp": "own vp",
    "leader": "leader",
    "save": "save, saves, saving throw, armour, armor, armour save, armor save, sv",
    "caf": "caf, close assault factor",
    "wounds": "wounds, wound, w",
    "regeneration": "regeneration, regen, regens, regenerates, regenerate, regenerating",
    "morale": "morale, mind",
    "psychic_save": "psychic save",
    "void_shields": "void shields, shields",
    "power_fields": "power fields",
    "abilities": "abilities, ability, special abilities",
    "weapons": "weapons, weapon",
    "notes": "notes, note, comments, comment",
    "army": "army, army name",
    "faction": "faction",
}
_PHRASES = {phrase: key for key, phrases in _HEADINGS.items() for phrase in phrases.split(", ")}
_COLUMNS = {squeezed(phrase): key for phrase, key in _PHRASES.items()}
_LONGEST = 100
_SHORTEST = 3


def _words(heading: str) -> list[str]:
    """'BreakPt' has two."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST])
    return re.findall(r"[^\W_]+", plain(parted))


def _is_short_for(typed: str, word: str) -> bool:
    """Its beginning, as in 'regen', or its first letter and some consonants, as in 'wnds'."""
    if word.startswith(typed):
        return typed == word or len(word) - len(typed) > 1 or word.endswith("s")
    rest = iter(word[1:])
    return typed[0] == word[0] and all(each not in "aeiou" and each in rest for each in typed[1:])


def _shortened(words: list[str]) -> set[str]:
    if len("".join(words)) < _SHORTEST:
        return set()
    return {
        key
        for phrase, key in _PHRASES.items()
        if len(full := phrase.split()) == len(words) and all(map(_is_short_for, words, full))
    }


def _named(heading: str) -> str | None:
    words = _words(heading)
    if re.fullmatch(r"weapons?\d+", letters := "".join(words)):
        return "weapons"
    found = {_COLUMNS[letters]} if letters in _COLUMNS else _shortened(words)
    return found.pop() if len(found) == 1 else None


@lru_cache(maxsize=1024)
def column_of(heading: str) -> str | None:
    """Brackets hold a remark, unless they name another column, as in 'Cost (VP)'."""
    before, _, remark = heading[:_LONGEST].partition("(")
    if is_set_aside(heading):
        return None
    column, other = _named(before + remark.partition(")")[2]), _COLUMNS.get(squeezed(remark))
    return None if {column, other} == {"points", "vp"} else column


def is_set_aside(heading: str) -> bool:
    """A player's own column, such as '# painted'. '# of models' may be a count."""
    return bool(re.match(r"\s*#(?!\s*(?:of|models?|stands?)\b)\s*\w", heading, re.IGNORECASE))


def may_mean(heading: str) -> list[str]:
    """The columns that a heading which names none of them is like, the likeliest first."""
    words = _words(heading)
    near = nearest("".join(words), _COLUMNS, cutoff=0.75)
    runs = [words[start : start + size] for size in (2, 1) for start in range(len(words))]
    within = [_COLUMNS.get("".join(run)) for run in runs if len("".join(run)) > 1]
    found = [*sorted(_shortened(words)), _COLUMNS.get(near or ""), *within]
    return list(dict.fromkeys(filter(None, found)))
