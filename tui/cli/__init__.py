"""The command line. Each command imports what it needs, so that none pays for another."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui.cli.program import main

__all__ = ["main"]


def __getattr__(name: str) -> object:
    # Click is loaded only if `main` is wanted: see `entry`.
    if name != "main":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tui.cli.program import main

    return main
