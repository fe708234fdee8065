"""What every screen shares: a message, refusals, the undoing of Esc, and work between keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tui.kit.hints import Hint, hint_lines
from tui.kit.keys import ACTIONS, Keymap, listed
from tui.kit.lines import Line
from tui.kit.theme import Look
from tui.kit.widgets import Host, LineWidget, host_of

WayBack = Callable[[], None]


def bound(name: str, action: str) -> Binding:
    """A row of the action table as a binding. By its id, the config can give it other keys."""
    row = ACTIONS[name]
    return Binding(listed(row.keys), action, row.label, tooltip=row.meaning, id=name)


# Away from the dashboard the arrows always move, whichever action has been given them there.
UP_AND_DOWN = [
    Binding("down", "move(1)"),
    Binding("up", "move(-1)"),
    bound("down", "move(1)").with_key("j"),
    bound("up", "move(-1)").with_key("k"),
]


def key_of(event: events.Key) -> str:
    """The character that a key types, or else its name."""
    return event.character if event.character and event.is_printable else event.key


@dataclass
class HelpWanted(Message):
    """Asks the app for the help, with these keys first."""

    keys: list[Hint]


class BaseScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """A key goes to `takes_key`, then to the bindings, and then to `unbound_key`.

    An action or a hook may raise `Refused`, which becomes the message. `show` follows each of them.
    """

    # The terminal's own colours suit a light theme and a dark one, and nothing has a scrollbar.
    DEFAULT_CSS = """
    BaseScreen { layout: vertical; background: ansi_default; color: ansi_default; }
    """
    COMPONENT_CLASSES = Screen.COMPONENT_CLASSES
    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [bound("help", "help")]

    watching = False  # Nothing can be entered on such a screen, so an alert need not stop it.

    def __init__(self) -> None:
        super().__init__()
        self.message = ""  # This refusal or notice shows until the next key.

    @property
    def host(self) -> Host:
        return host_of(self)

    @property
    def keymap(self) -> Keymap:
        return self.host.keymap

    @property
    def look(self) -> Look:
        return self.host.look

    def show(self) -> None:
        """Hands the screen's state to its widgets."""

    def own_keys(self) -> list[Hint]:
        """Its keys, for its hints and its help. The last is the way out."""
        return []

    def own_hints(self, width: int, most: int = 1) -> list[Line]:
        return hint_lines(self.own_keys(), width, most, more=self.keymap.key("help"))

    def action_help(self) -> None:
        if keys := self.own_keys():
            self.post_message(HelpWanted(keys))

    def before_input(self) -> None:
        """A key, a click or a paste is on its way."""
        self.message = ""

    def takes_key(self, key: str) -> bool:
        """A question that is open has the first claim on a key."""
        return False

    def wants_text(self) -> bool:
        """Whether every character is now just text. If so, a run of them is given to `typed`."""
        return False

    def typed(self, text: str) -> None:
        raise NotImplementedError

    def begins_a_name(self, letters: str) -> bool:
        """Whether they may be a name that is being typed, and not a key each."""
        return False

    def seek(self, letters: str) -> None:
        """They are the beginning of such a name."""

    def is_bound(self, event: events.Key) -> bool:
        return event.key in self.active_bindings

    def unbound_key(self, key: str) -> None:
        pass

    def pasted(self, text: str) -> None:
        self.message = "Pasted text is taken only in a prompt."

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        pass

    def wheeled(self, widget: Widget, by: int) -> None:
        pass

    def has_use_for_escape(self) -> bool:
        return True

    def way_back(self) -> WayBack | None:
        """Asked before each Esc: how to undo it, should it prove to be the start of an arrow key.

        If that Esc has closed this screen, it is also opened again. None if that cannot be done.
        """
        return lambda: None

    def stale(self) -> bool:
        """Whether something outside has changed. It is called often, on another thread."""
        return False

    def catch_up(self) -> None:
        """Takes in that change."""

    def work(self) -> bool:
        """Does a moment of a long job. False if there was none to do."""
        return False

    def get_ready(self) -> bool:
        """Spends a moment on a key that is likely to come. It shows nothing. False when done."""
        return False

    def uncover(self) -> None:
        """Closes every screen that is above this one."""
        while self.app.screen is not self:
            self.app.pop_screen()

    def action_back(self) -> None:
        self.app.pop_screen()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        with self.host.refusals():
            yield
        self.host.show()

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        with self.host.refusals():
            if not self.takes_key(key):
                if self.is_bound(event):
                    return
                self.unbound_key(key)
        event.stop()
        self.host.show()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        with self.attempt():
            self.pasted(event.text)

    def on_line_widget_clicked(self, event: LineWidget.Clicked) -> None:
        with self.attempt():
            self.clicked(event.widget, event.x, event.y)

    def on_line_widget_wheeled(self, event: LineWidget.Wheeled) -> None:
        with self.attempt():
            self.wheeled(event.widget, event.by)

    def on_screen_resume(self) -> None:
        self.host.show()

    def on_resize(self) -> None:
        self.host.show()
