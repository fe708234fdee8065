"""A prompt, and the outcomes by which it or a key's handler tells the dashboard what to do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tui.dashboard.prompts.odds import LiveOdds
from tui.dashboard.session import Mark, Session, Spot
from tui.kit.lines import Line, cut, paragraph, plain
from tui.kit.screen import BaseScreen

if TYPE_CHECKING:
    from core.army.template import Place
    from core.controller.commands import Command
    from core.controller.dice import Answer, Ask
    from tui.unit_card.template_grid import Picture

Hints = list[tuple[str, str]]
MORE = "?"  # It lists the keys of a prompt that takes no text.
_WIDE = 1000
CANCEL = ("Esc", "or Backspace cancels")


class Stay(NamedTuple):
    message: str = ""
    cursor: Spot | None = None


class Close(NamedTuple):
    cursor: Spot | None = None


class Open(NamedTuple):
    prompt: Prompt
    cursor: Spot | None = None


class Submit(NamedTuple):
    command: Command | str
    answers: tuple[Answer, ...] | None = None
    roll: Ask | None = None  # The program rolls this stage.
    roll_all: bool = False
    typed: bool = False  # Up brings it back on the command line.
    cursor: Spot | None = None
    then: Callable[[Session], Outcome] | None = None
    saying: bool = False  # Its stages ask for counts and totals, which need no Enter.
    insists: bool = False  # The player has been told of all that the book forbids in it.
    spares_an_enter: bool = False  # Its last answer was taken before the Enter that may follow.
    # With this, it is given only to learn what dice come next. If none do, this prompt stays.
    if_no_more_dice: Prompt | None = None


class Show(NamedTuple):
    """Covers the dashboard with a screen to read. A prompt stays open beneath it."""

    screen: Callable[[], BaseScreen]


class Mend(NamedTuple):
    """Covers the dashboard with its log, to be mended."""


class StepThrough(NamedTuple):
    from_the_end: bool


class Pass(NamedTuple):
    """The key is not the prompt's own, and does what it always does."""

    key: str
    closing: bool = False


class Quit(NamedTuple):
    pass


Outcome = Stay | Close | Open | Submit | Show | Mend | StepThrough | Pass | Quit


class Ready(NamedTuple):
    """What a prompt that only waited for its sums goes on to, and the keys that came meanwhile."""

    outcome: Outcome
    keys: list[str]


class Prompt:
    outlives_refusal = False  # It stays open, to be mended, if what it submits is refused.
    follows_cursor = False  # The player answers it by moving about the armies.
    takes_text = False  # Every character is typed into it, so none can ask for help.
    picks_by_a_click = False  # A click on a row answers it, as Enter on that row does.
    wants_text = False  # No character does anything but add to its line.

    def __init__(self, label: str = "", about: str = "", subject: str = "") -> None:
        self.label = label
        self.about = about
        self.odds = LiveOdds()
        self._subject = subject

    def subject(self, session: Session) -> str:
        """Text that has the ids of what it is about. If one of those changes, it closes."""
        return self._subject

    def press(self, session: Session, key: str) -> Outcome:
        raise NotImplementedError

    def likely(self, session: Session) -> Iterator[Outcome]:
        """What its next key may well lead to, which is judged ahead. This changes nothing."""
        return iter(())

    def paste(self, session: Session, text: str) -> Outcome:
        return Stay("Pasted text is taken only in a prompt that takes text.")

    def click_line(self, session: Session, index: int) -> Outcome:
        """A click on one of the lines that `detail` gave."""
        return Stay()

    def follow(self, session: Session) -> None:
        """The game or the cursor has moved on."""
        self.odds.again(session.game)

    def work(self) -> bool:
        """Does a moment of its sums. False if there were none to do."""
        return self.odds.work()

    def ready(self) -> Ready | None:
        """Asked after each such moment."""
        return None

    def click_square(self, session: Session, place: Place) -> None:
        """A square of its picture was clicked."""

    def marks(self) -> dict[str, Mark]:
        """They are by the cards' ids."""
        return {}

    def picture(self) -> Picture | None:
        """A template's grid, to be shown in place of the armies."""
        return None

    def line(self, session: Session, width: int) -> Line:
        return plain(" " + cut(self.label, width - 1), "bold")

    def detail(self, session: Session, width: int) -> list[Line]:
        """Lines to show in place of the selected model's."""
        return paragraph(self.about, width) if self.about else []

    def hints(self, session: Session) -> Hints:
        return [CANCEL]

    def all_it_shows(self, session: Session) -> object:
        """If a key leaves this as it was, the key did nothing."""
        return self.line(session, _WIDE), self.detail(session, _WIDE), self.picture()
