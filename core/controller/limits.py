"""The largest numbers that commands take. Keys and flags need these before any command is read."""

from core.rules.orders import PHASES

MOST_SHOTS = 500
MOST_COVER = 3
MOST_OBJECTIVES = 99
MOST_PHASES = len(PHASES)
FURTHEST = 999  # This is in centimetres.
MOST_STRUCTURES = 200
