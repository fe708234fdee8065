"""Where everything goes at each size of window."""

from typing import NamedTuple

TWO_ARMIES = 72  # A narrower window shows one army at a time.
LOG_BESIDE = 150


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def arrange(width: int, height: int, active: int, urgent: int) -> dict[str, Area]:
    """`urgent` lines take the log's room if it is beneath them, and otherwise the armies'."""
    beside = width >= LOG_BESIDE
    detail = 3 if height >= 30 else 2
    if beside:
        detail = max(detail, min(urgent, height // 3))
    middle = height - 3 - detail  # The bar, the prompt and the hints take a line each.
    log = 0 if beside else max(2, (middle - 4) // 3)
    armies, tall = (width * 3 // 5 if beside else width), middle - log
    areas = {
        "bar": Area(0, 0, width, 1),
        "detail": Area(0, 1 + tall, width, detail),
        "log": Area(armies, 1, width - armies, tall)
        if beside
        else Area(0, 1 + tall + detail, width, log),
        "prompt": Area(0, height - 2, width, 2),
    }
    if width < TWO_ARMIES:
        return areas | {f"army-{'ab'[active]}": Area(0, 1, armies, tall)}
    half = armies // 2
    return areas | {"army-a": Area(0, 1, half, tall), "army-b": Area(half, 1, armies - half, tall)}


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
