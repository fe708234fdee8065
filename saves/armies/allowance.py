"""A cap on the processor time and memory that reading one file may take.

The readers' own limits refuse every costly shape that we know of, far sooner. This is for the
shapes that we do not know, since a club's members share one small machine.
"""

import resource
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import Refused

MOST_SECONDS = 15.0  # A Raspberry Pi may need a third of this for an honest list.
MOST_MEGABYTES = 300
_TICK = 0.05


class _Spent(BaseException):
    """It is no Refused, which a reader might keep as a warning and go on."""


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


@contextmanager
def capped() -> Iterator[None]:
    """Only the main thread gets signals. Within another cap, the outer one holds."""
    is_capped = callable(signal.getsignal(signal.SIGVTALRM))
    if is_capped or threading.current_thread() is not threading.main_thread():
        yield
        return
    deadline, ceiling = time.thread_time() + MOST_SECONDS, _peak_megabytes() + MOST_MEGABYTES

    def check(*_: object) -> None:
        if time.thread_time() > deadline:
            raise _Spent(f"it takes too long to read: the limit is {MOST_SECONDS:g} seconds")
        if _peak_megabytes() > ceiling:
            raise _Spent(f"it takes too much memory to read: the limit is {MOST_MEGABYTES} MB")

    signal.signal(signal.SIGVTALRM, check)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
        yield
    except _Spent as spent:
        raise Refused(str(spent)) from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_IGN)
