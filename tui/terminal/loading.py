"""Imports Textual without two large parts that Endphase never uses."""

import sys
from importlib import import_module
from types import ModuleType

# These are the names that the rest of Textual takes from its command palette.
_OF_THE_PALETTE = (
    *("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider"),
    "SimpleProvider",
)


def _import_without(wanted: str, unwanted: str, stand_in: ModuleType | None) -> None:
    """Whoever imports the unwanted module later gets the real one."""
    if unwanted in sys.modules:
        return
    sys.modules[unwanted] = stand_in  # type: ignore[assignment]
    try:
        import_module(wanted)
    finally:
        del sys.modules[unwanted]


def import_textual() -> None:
    """OpenSSL would take a tenth of the memory, and the palette a tenth of the launch."""
    _import_without("asyncio", "ssl", None)
    palette = ModuleType("textual.command")
    vars(palette).update({name: type(name, (), {}) for name in _OF_THE_PALETTE})
    _import_without("textual.app", "textual.command", palette)
