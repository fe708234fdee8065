"""A game told again from its start, to any point. It runs no rule, and leaves the game alone."""

from bisect import bisect_right

from msgspec.structs import replace

from core.errors import Refused
from core.game.events import Entry, PlayersNamed, SatDown
from core.game.history import STEPS_BACK_OR_ON, History
from core.game.state import Game
from core.text import plural


def story_of(history: History) -> list[Entry]:
    """The entries that stand, and among them the comings and goings of the players."""
    story = list(history.done)
    for entry in history.entries:
        if entry.events and (not entry.is_a_step or entry.verb in STEPS_BACK_OR_ON):
            seats = tuple(each for each in entry.events if isinstance(each, SatDown | PlayersNamed))
            story += [replace(entry, events=seats, about=0)] if seats else []
    return sorted(story, key=lambda entry: entry.number)


class Replay(History):
    """Its `entries` are those told so far. A mending among them has already had its effect."""

    def __init__(self, history: History) -> None:
        super().__init__(history.setup)
        self.story = story_of(history)
        self._present = history.game
        self.game.directory = history.game.directory

    def tell(self, entry: Entry) -> None:
        """Raises LookupError, and changes nothing, if the entry does not fit."""
        self._enact(entry)
        self.entries.append(entry)

    def go_to(self, place: int) -> None:
        """To where so many entries of the story have been told."""
        self._wind_back(place)
        del self.entries[place:]
        for entry in self.story[len(self.entries) : place]:
            self.tell(entry)
        # An organiser's ruling takes the place of the result that was played.
        self.game.ruling = self._present.ruling if self.game.has_result else None

    def place_after(self, number: int) -> int:
        return bisect_right(self.story, number, key=lambda entry: entry.number)

    def seen_by(self, player: str) -> Game:
        """One who has since left a side no longer sees its orders."""
        return self.seen_from(self._present.side_of(player))


def state_after(history: History, number: int, player: str = "") -> Game:
    """As the game now reads. For an entry that does not stand, it is as it read at the time."""
    if not 0 <= number <= len(history.entries):
        there_are = plural(len(history.entries), "entry", "entries")
        raise Refused(f"there is no entry {number}: the game has {there_are}")
    then: History
    if history.standing(number):
        then = Replay(history)
        then.go_to(then.place_after(number))
    else:
        then = History(history.setup)
        for entry in history.entries[:number]:
            then.add(entry)
    return then.seen_from(history.game.side_of(player))
