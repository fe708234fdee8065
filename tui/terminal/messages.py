"""What the driver tells the app."""

from textual import events

from tui.terminal.sequences import Input


class Arrived(events.Event):
    """All that one read of the terminal held, so that a burst of keys costs one message."""

    def __init__(self, inputs: list[Input]) -> None:
        super().__init__()
        self.inputs = inputs


class Continued(events.Event):
    """The process was stopped, and a shell may have written over the screen."""
