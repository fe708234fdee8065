"""The days that a league covers."""

import calendar
import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from core.errors import Refused
from core.text import clean, quoted

_DATE = re.compile(r"([0-9]{4})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?)?")


class Period(NamedTuple):
    """Both ends are included, and either may be open."""

    first: date | None = None
    last: date | None = None
    name: str = ""  # A club's season has one.

    def holds(self, day: date | None) -> bool:
        if day is None:
            return self == ALL_TIME
        return (self.first or day) <= day <= (self.last or day)

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        if self.first and self.last:
            return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"
        if self.first:
            return f"From {self.first}"
        return f"Up to {self.last}" if self.last else "All time"


ALL_TIME = Period()


def read_period(first: str | None, last: str | None) -> Period:
    """A month or a year stands for the whole of it."""
    start = None if first is None else _days(first)[0]
    end = None if last is None else _days(last)[1]
    if start and end and start > end:
        raise Refused(f"the first day, {start}, is after the last, {end}")
    return Period(start, end)


def read_day(text: str) -> date:
    first, last = _days(text)
    if first != last:
        raise Refused(f"{quoted(text)} is more than one day: give it as in 2026-09-30")
    return first


def _days(text: str) -> tuple[date, date]:
    if found := _DATE.fullmatch(clean(text)):
        year, month, day = found.groups()
        with suppress(ValueError):
            first = date(int(year), int(month or 1), int(day or 1))
            last_month = int(month or 12)
            last_day = int(day or calendar.monthrange(first.year, last_month)[1])
            return first, date(first.year, last_month, last_day)
    raise Refused(
        f"{quoted(text)} is not a date: put the year first, as in 2026-09-30, 2026-09 or 2026"
    )


def day_of(time: float) -> date | None:
    """By this machine's clock. None for an entry with no time, or an impossible one."""
    with suppress(OverflowError, OSError, ValueError):
        return date.fromtimestamp(time) if time else None
    return None
