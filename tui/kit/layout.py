"""How much room each part of the dashboard gets, at each size of window."""

from typing import NamedTuple

SMALLEST = (40, 12)
TWO_ARMIES = 72  # A narrower window shows one army at a time.
CARD_BESIDE = 116

_BAR_AND_PROMPT = 3


class Rooms(NamedTuple):
    """These are heights, but for the card's width. What has no room is hidden."""

    armies: int = 0
    cover: int = 0
    detail: int = 0
    log: int = 0
    card: int = 0
    sides: tuple[int, ...] = (0, 1)
    has_prompt: bool = True


def for_armies(width: int, height: int, rows: int, active: int) -> Rooms:
    """The armies get the `rows` that they can fill, and the rest goes to the card and the log."""
    card = min(70, max(40, width // 3)) if width >= CARD_BESIDE else 0
    # Beside a unit card, the detail has only what is due to show.
    detail = 1 if card else 3 if height >= 30 else 2
    middle = height - _BAR_AND_PROMPT - detail
    tall = min(middle - max(2, (middle - 4) // 3), rows + 2)
    sides = (active,) if width < TWO_ARMIES else (0, 1)
    return Rooms(armies=tall, detail=detail, log=middle - tall, card=card, sides=sides)


def with_room_for(rooms: Rooms, rows: int, beneath: int) -> Rooms:
    """While a target is picked, the detail and the log give way to rows that would be hidden."""
    more = min(rows + 2 - rooms.armies, rooms.detail + rooms.log - max(1, beneath))
    if more <= 0:
        return rooms
    return rooms._replace(armies=rooms.armies + more, detail=0, log=rooms.detail + rooms.log - more)


def around_picture(height: int, wanted: int) -> Rooms:
    """The detail keeps its height from key to key, so that the grid does not jump."""
    detail = max(3, min(height // 5 + 1, height - _BAR_AND_PROMPT - wanted))
    return Rooms(cover=height - _BAR_AND_PROMPT - detail, detail=detail)


def for_result(height: int) -> Rooms:
    return Rooms(cover=height - 1, has_prompt=False)
