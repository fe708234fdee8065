"""Garbage is collected between keys, since a collection can take as long as a key does."""

import gc

_DUE = 2000  # A collection is due once there are so many new objects.
_OVERDUE = 10 * _DUE  # Python starts one for itself at so many, as in a long sum.
_TO_A_GENERATION = 10


def put_off() -> None:
    """What is loaded by now lives to the end, and is never searched again."""
    gc.freeze()
    gc.set_threshold(_OVERDUE)


def collect_if_due() -> None:
    new, young_searches, older_searches = gc.get_count()
    if new < _DUE:
        return
    if older_searches >= _TO_A_GENERATION:
        gc.collect(2)
    else:
        gc.collect(1 if young_searches >= _TO_A_GENERATION else 0)
