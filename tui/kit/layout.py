"""Where everything goes at each size of window."""

from typing import NamedTuple

TWO_ARMIES = 72  # A narrower window shows one army at a time.
CARD_BESIDE = 116


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def arrange(width: int, height: int, active: int, rows: int) -> dict[str, Area]:
    """The armies get the `rows` that they can fill, and the rest goes to the card and the log."""
    card = min(70, max(40, width // 3)) if width >= CARD_BESIDE else 0
    left = width - card
    # Beside a unit card, the detail has only what is due to show.
    detail = 1 if card else 3 if height >= 30 else 2
    middle = height - 3 - detail  # The bar, the prompt and the hints take a line each.
    tall = min(middle - max(2, (middle - 4) // 3), rows + 2)
    areas = {
        "bar": Area(0, 0, width, 1),
        "detail": Area(0, 1 + tall, left, detail),
        "log": Area(0, 1 + tall + detail, left, middle - tall),
        "prompt": Area(0, height - 2, width, 2),
    }
    if card:
        areas["card"] = Area(left, 1, card, height - 3)
    if width < TWO_ARMIES:
        return areas | {f"army-{'ab'[active]}": Area(0, 1, left, tall)}
    half = left // 2
    return areas | {"army-a": Area(0, 1, half, tall), "army-b": Area(half, 1, left - half, tall)}


def around_picture(width: int, height: int, wanted: int) -> dict[str, Area]:
    """The detail keeps its height from key to key, so that the grid does not jump."""
    detail = max(3, min(height // 5 + 1, height - 3 - wanted))
    tall = height - 3 - detail
    return {
        "bar": Area(0, 0, width, 1),
        "army-a": Area(0, 1, width, tall),
        "detail": Area(0, 1 + tall, width, detail),
        "prompt": Area(0, height - 2, width, 2),
    }
