"""The start screen, the lobby and resuming, with long saves: python -m tests.bench.long_saves"""

import base64
import os
import pwd
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from saves.club.folder import Club
from saves.journal.file import Journal
from saves.journal.format import VERSION
from tests.bench.speed import FLOOR
from tests.bench.support import Verdicts, as_format_1, compile_sources, first_frame, long_game
from tests.support import play
from tests.tui.pty import Terminal

ROUNDS = 7
COMMANDS = 20_000
ENDPHASE = str(Path(sys.executable).with_name("endphase"))
KEY = "ssh-ed25519 " + base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(32)).decode()


def since(start):
    return (time.perf_counter() - start) * 1000


def launch(program, env=None):
    start = time.perf_counter()
    with Terminal(program=program, size=(120, 50), env=env, emulate=False) as terminal:
        first_frame(terminal)
        return since(start)


def fill_in(program, env, state, rows):
    """Milliseconds from the first frame to the last summary, and of a key pressed meanwhile."""
    with Terminal(program=program, size=(120, 50), env=env, emulate=False) as terminal:
        first_frame(terminal)
        start, seen = time.perf_counter(), len(terminal.raw)
        terminal.send("?")
        while b"Help" not in terminal.raw[seen:]:
            assert terminal.read(20), terminal.raw[-500:]
        key = since(start)
    with Terminal(program=program, size=(120, 50), env=env) as terminal:
        first_frame(terminal)
        start = time.perf_counter()
        while terminal.text.count(state) < rows:
            assert terminal.read(20), terminal.text
        return since(start), key


def lists_of(save, folder):
    """The program, its environment and its number of games, for the start screen and the lobby."""
    folder.mkdir()
    for number in range(8):
        shutil.copy(save, folder / f"{number}.endphase")
    club = Club.create(folder / "club", pwd.getpwuid(os.geteuid()).pw_name)
    club.add_member("north", KEY)
    for number in range(1, 41):
        shutil.copy(save, club.folder / "games" / f"{number}.endphase")
    env = {"ENDPHASE_HOME": str(folder)}
    return {
        "start screen": ([ENDPHASE], env, 8),
        "lobby": ([ENDPHASE, "club", "seat", club.folder, "north"], env, 40),
    }


def against_floor(verdicts, what, limit, program, env):
    pairs = [(launch(program, env), launch(FLOOR)) for _ in range(ROUNDS)]
    ours, floor = map(median, zip(*pairs, strict=True))
    beside = f"{ours:.0f} against {floor:.0f} ms"
    verdicts.report(f"{what}, times the floor", ours / floor, limit, "x", beside)


def main():
    verdicts = Verdicts()
    compile_sources()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        latest = long_game(folder / "latest", COMMANDS - 2)
        play(latest, "next", "undo")
        state = f"Turn {Journal.open(latest).history.game.turn} First Fire"
        for form, save in ((VERSION, latest), (1, as_format_1(latest, folder / "first"))):
            for page, (program, env, rows) in lists_of(save, folder / str(form)).items():
                what = f"format {form}, {page}"
                against_floor(verdicts, what, 1.5, program, env)
                filled, key = fill_in(program, env, state, rows)
                verdicts.report(f"{what}, all summaries after", filled, rows * 150, "ms")
                verdicts.report(f"{what}, a key meanwhile", key, 100, "ms")
            against_floor(verdicts, f"format {form}, resuming", 2, [ENDPHASE, "play", save], env)
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
