"""Lets a screen try a key that may not have been meant, with no risk that it enters anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from core.errors import Refused

_REASON: ContextVar[str] = ContextVar("reason", default="")


@contextmanager
def barred(reason: str) -> Iterator[None]:
    """Within the block, every new entry and every new game is refused with these words."""
    token = _REASON.set(reason)
    try:
        yield
    finally:
        _REASON.reset(token)


def check() -> None:
    if reason := _REASON.get():
        raise Refused(reason)
