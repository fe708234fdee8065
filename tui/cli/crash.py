"""A fault in Endphase itself: a sentence for the player, and the details in a file."""

import sys
from pathlib import Path

from core.errors import Refused
from saves import files


def report(error: BaseException, folder: Path | None = None) -> Refused:
    """Writes the details in `folder`, or failing that in the home folder."""
    import traceback

    details = f"{sys.argv}\nPython {sys.version}\n\n{''.join(traceback.format_exception(error))}"
    data = details.encode(errors="replace")
    apology = "Endphase stopped on a fault of its own. Every entry that it showed is saved"
    for place in filter(None, (folder, files.home())):
        try:
            path = files.write_numbered(place, files.dated("crash"), ".txt", data)
        except Refused:
            continue
        return Refused(f"{apology}. The details are in {path}")
    return Refused(f"{apology}. The details ({type(error).__name__}) could not be written")
