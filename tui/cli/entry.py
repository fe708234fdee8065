"""Where the program starts. To resume a game needs no parser, and Click takes long to load."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path

from core.errors import Refused
from core.text import printable
from saves import files
from tui.cli import streams


def run() -> None:
    words = sys.argv[1:]
    is_plain = not any(word.startswith("-") for word in words)
    resumes = words[:1] == ["play"] and len(words) <= 2 and is_plain
    if resumes and "_ENDPHASE_COMPLETE" not in os.environ:
        _resume(Path(words[1]) if words[1:] else None)
    else:
        from tui.cli.program import main

        if words[:1] == ["army"]:
            gc.disable()  # It is soon over, and its catalogues are slow to search for garbage.
        try:
            main(prog_name="endphase")
        finally:
            gc.freeze()  # Python would search them all once more as it exits.


def _resume(save: Path | None) -> None:
    """It fails in the same words, and with the same status, as the parser's `play`."""
    gc.disable()  # The launch switches it on again, once the modules are loaded.
    from tui.cli import launch

    streams.make_whole()
    try:
        launch.play(save)
        return
    except Refused as refusal:
        words = f"Error: {printable(str(refusal))}"
    except OSError as error:
        words = f"Error: {files.problem(error.filename or 'output', error)}"
    except KeyboardInterrupt:
        words = "Aborted!"
    with suppress(OSError):
        print(words, file=sys.stderr)
    sys.exit(1)
