"""The state of a game, the events that change it, and what follows from it."""
