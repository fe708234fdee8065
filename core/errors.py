"""The errors that a player is meant to read."""


class Refused(Exception):
    """A command or a file was turned down, and nothing changed. The text says why."""
