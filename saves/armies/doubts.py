"""The warnings that are about a doubtful figure, and what that figure may have been meant to be.

Such a figure would be played as a wrong number, so it is asked about before the game starts.
"""

import re
from collections.abc import Iterator

from core.army import usual_vp
from core.army.model import Army, Card
from core.errors import Refused
from core.text import tidy
from saves.armies.warnings import ArmyWarning, mend, warnings_of

MOST_GUESSES = 7
_OF_CARD = ("worth", "points", "vp", "break_point")
_OF_MODEL = (
    *("save", "caf", "morale", "wounds", "regeneration"),
    *("psychic_save", "void_shields", "power_fields", "weapon"),
)
_ON_A_DIE = ("save", "morale", "psychic_save")
_LONGEST_TO_GUESS_AT = 120


def is_a_doubt(warning: ArmyWarning) -> bool:
    """A value such as 'Special' is no slip of the pen: it points to a rule."""
    item = warning.unread
    is_a_figure = item.field in (_OF_MODEL if warning.model else _OF_CARD)
    points_to_a_rule = re.search(r"(?i)\b(?:special|see)\b", item.text)
    return warning.card is not None and is_a_figure and not points_to_a_rule


def doubts_of(army: Army) -> list[ArmyWarning]:
    return list(filter(is_a_doubt, warnings_of(army)))


def guesses(army: Army, doubt: ArmyWarning) -> list[str]:
    """Answers that would settle it, for the player to pick from. None is ever taken unasked."""
    card = army.cards[doubt.card or 0]
    alone, about_it = Army(army.name, cards=(card,)), doubt._replace(card=0)
    found = []
    for text in dict.fromkeys(_candidates(card, doubt)):
        try:
            left = doubts_of(mend(alone, about_it, text))
        except Refused:
            continue
        if doubt.model or all(each.unread.field != doubt.unread.field for each in left):
            found.append(text)
    return found[:MOST_GUESSES]


def _candidates(card: Card, doubt: ArmyWarning) -> Iterator[str]:
    field, text = doubt.unread.field, doubt.unread.text[:_LONGEST_TO_GUESS_AT]
    if field in ("worth", "vp"):
        yield str(usual_vp.usual_for(card))
    elif field == "break_point":
        yield str((card.size + 1) // 2)
        yield from _with_a_digit_dropped(text)
    elif field in _ON_A_DIE:
        yield from (*(f"{face}+" for face in range(1, 7)), "N/A")
    elif field == "weapon":
        yield from _with_a_digit_dropped(doubt.unread.text) if text == doubt.unread.text else ()
    else:
        yield from re.findall(r"[+-]\d+", text) or re.findall(r"\d+", text)


def _with_a_digit_dropped(text: str) -> Iterator[str]:
    """Two keys struck at once are the commonest slip: 23 for 3, or -13 for -3."""
    for digit in re.finditer(r"\d(?=\d)|(?<=\d)\d", text):
        yield text[: digit.start()] + text[digit.end() :]


def worded(doubt: ArmyWarning, guess: str) -> str:
    """A bare number would be mistaken for the key that picks it."""
    field = doubt.unread.field
    name = {"worth": "VP", "vp": "VP", "caf": "CAF", "weapon": ""}.get(field, field)
    return f"{name.replace('_', ' ')} {guess}".strip()


def begun(doubt: ArmyWarning) -> str:
    """What a typed answer starts with: a weapon's name and any range, so only numbers are left."""
    if doubt.unread.field != "weapon":
        return ""
    name, _, rest = doubt.unread.text.partition(":")
    reach = re.match(r" ?(\d+ ?cm)\b", rest)
    return f"{name.strip()}: " + (f"{reach[1]}, " if reach else "")


def if_kept(doubt: ArmyWarning) -> str:
    """The answer that mends nothing, with how the game is then played."""
    if not doubt.model:
        return "Keep it as it is"
    field = doubt.unread.field.replace("_", " ")
    return "Play without that weapon" if field == "weapon" else f"Play with no {field} figure"


def commands(army: Army, doubt: ArmyWarning, side: str) -> list[str]:
    """What mends it in a game. It has N or the like, unless there is just one guess."""
    number, field = (doubt.card or 0) + 1, doubt.unread.field
    card, unit = army.cards[number - 1], f"{side}{number}"
    if field == "worth" and card.points:
        return _vp_commands(card, unit)
    likely = guesses(army, doubt) if field != "worth" else []
    value = likely[0] if len(likely) == 1 else "N"
    if field == "weapon" and value == "N":
        value = f"{begun(doubt)}DICE HIT+ (TSM)"
    change = f"{'vp' if field == 'worth' else field.replace('_', '-')} {value}"
    if not doubt.model:
        return [f"set {unit} {change}"]
    lines = zip(card.models, _units(card, unit), strict=True)
    return [f"set {ids} {change}" for profile, ids in lines if doubt.unread in profile.unread]


def _vp_commands(card: Card, unit: str) -> list[str]:
    new = usual_vp.with_worth(card, usual_vp.usual_for(card))
    lines = zip(card.models, new.models, _units(card, unit), strict=True)
    own = [f"set {ids} own-vp {tidy(now.own_vp or 0)}" for was, now, ids in lines if was != now]
    return [f"set {unit} vp {tidy(new.vp)}", *own]


def _units(card: Card, unit: str) -> Iterator[str]:
    """The ids of each line of its models."""
    last = 0
    for profile in card.models:
        first, last = last + 1, last + profile.count
        yield f"{unit}.{first}" + (f"-{last}" if last > first else "")
