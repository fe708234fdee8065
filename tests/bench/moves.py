"""What a move of the cursor sends with real armies: python -m tests.bench.moves FOLDER

Every card of every catalogue is shuffled into armies of 15, with orders given. The real program
then goes down each army and up again, on a pty at 120x40.
"""

import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from core.game.events import Setup
from saves.armies import fitting, load
from saves.journal import file as journal
from tests.bench.speed import PROGRAM, press
from tests.bench.support import Verdicts, first_frame
from tests.support import play
from tests.tui.pty import Terminal

CARDS = 15


def armies_in(folder):
    chance = random.Random(1)
    for path in sorted(folder.glob("*.cat")):
        army = load.open_file(path).army()
        cards = [replace(card, joins=None) for card in army.cards]
        chance.shuffle(cards)
        for first in range(0, len(cards), CARDS):
            yield fitting.fitted(replace(army, cards=tuple(cards[first : first + CARDS])))


def moves_through(army, path):
    """The bytes of each move, with the names of the card that it left and the one it came to."""
    journal.create(Setup((army, army)), path)
    play(path, "order a advance", "goto advance-fire")
    names = [card.name for card in army.cards]
    route = [*names, *names[-2::-1]]
    keys = "j" * (len(names) - 1) + "k" * (len(names) - 1)
    with Terminal(path, program=PROGRAM, size=(120, 40), emulate=False) as terminal:
        first_frame(terminal)
        terminal.drain(0.3)
        for place, key in enumerate(keys):
            yield press(terminal, key)[1], route[place], route[place + 1]


def main():
    verdicts, moves = Verdicts(), []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ENDPHASE_HOME"] = folder
        for number, army in enumerate(armies_in(Path(sys.argv[1]))):
            moves += moves_through(army, Path(folder, str(number)))
    moves.sort(reverse=True)
    beside = f"median {median(sent for sent, *_ in moves):.0f}, of {len(moves)} moves"
    verdicts.report("a move, most bytes sent", moves[0][0], 2048, "B", beside)
    for sent, left, reached in moves[:5]:
        print(f"{sent} B from {left} to {reached}")
    return verdicts.missed


if __name__ == "__main__":
    sys.exit(main())
