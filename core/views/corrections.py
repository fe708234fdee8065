"""Whose numbers an army has, and the slips in them that were mended."""

from core.army.model import Army, Correction
from core.text import plural

_WORDS = {"vp": "VP", "morale": "Morale", "mind": "Hive Mind number"}


def _of(army: Army) -> list[tuple[str, Correction]]:
    """Each once, with its card's name, however many such cards there are."""
    found = ((card.name, each) for card in army.cards for each in card.corrections)
    return list(dict.fromkeys(found))


def _holder(card: str, correction: Correction) -> str:
    return "" if correction.of in ("", card) else f"{correction.of}: "


def as_json(army: Army) -> list[dict[str, str | int]]:
    return [
        {
            "card": card,
            "field": _holder(card, each) + each.field,
            "was": each.was,
            "now": each.now,
            "source": each.source,
        }
        for card, each in _of(army)
    ]


def whose_numbers(army: Army) -> str:
    if not army.figures:
        return "The numbers are its file's own."
    mended = f", with {plural(count, 'slip')} mended" if (count := len(_of(army))) else ""
    return f"The numbers are {army.figures}'s{mended}."


def lines(army: Army) -> list[str]:
    """Slips that have one holder and one source share a line."""
    changes: dict[tuple[str, str], list[str]] = {}
    for card, each in _of(army):
        changes.setdefault((f"{card}: {_holder(card, each)}", each.source), []).append(
            _change(each)
        )
    return [f"{where}{'; '.join(said)} [{source}]" for (where, source), said in changes.items()]


def _change(correction: Correction) -> str:
    field = _WORDS.get(correction.field, correction.field.replace("_", " "))
    was, now = correction.was, correction.now
    if correction.field in ("weapon", "shooting_profile"):
        was, now = was and f"'{was}'", f"'{now}'"
    if not was:
        return f"{field} {now} is added"
    return f"{field} {was} is now {now}" if now else f"{field} {was} is dropped"
