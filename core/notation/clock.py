"""A time of day as players write it, kept as minutes after midnight."""

import re

from core.errors import Refused
from core.text import quoted

DAY = 24 * 60
_OVERRUN = 6 * 60


def read(written: str) -> int:
    found = re.fullmatch(
        r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?([ap]m)?", written.strip().casefold()
    )
    if found:
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        # Clubs close in the evening, so a morning hour needs its 'am' or its leading 0.
        if not half and not found[1].startswith("0") and hour < 12:
            half = "pm"
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "pm" else 0)) * 60 + minute
        if not half and hour * 60 + minute <= DAY:
            return hour % 24 * 60 + minute
    raise Refused(f"{quoted(written)} is not a time such as 22:30 or 10:30pm")


def minutes_left(closing: int, now: int) -> int:
    """For some hours after closing it is none, and then it counts to the next day's."""
    left = (closing - now) % DAY
    return 0 if left > DAY - _OVERRUN else left


def text(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes, 60))
