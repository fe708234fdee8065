"""Who is at a table: the players' names, whom a side takes, and for whom a player may act."""

from collections.abc import Iterable
from typing import NamedTuple

from core.errors import Refused
from core.game.events import SITS_DOWN, Entry, Names, PlayersNamed, SatDown, SideIndex
from core.game.history import History
from core.game.state import Game, Side
from core.text import clean_name, either, person, quoted

MOST_ON_A_SIDE = 3  # This holds for a club's seats. A game at home may name more.


class Player(NamedTuple):
    """Whoever gives a command."""

    name: str = ""
    # A club says which members have sat down at this game. Elsewhere, the file is the players' own.
    table: Names | None = None

    def sitting_on(self, game: Game, side: Side) -> list[str]:
        """The members on that side. A game from an early release does not say, so it is deduced."""
        sides = {name: game.side_of(name) for name in self.table or ()}
        own = [name for name, its_side in sides.items() if its_side is side]
        if own or not any(sides.values()):
            return own
        return [name for name, its_side in sides.items() if not (its_side or _has_left(game, name))]

    def opponents(self, game: Game) -> list[str]:
        """The members whose consent this player needs."""
        first, second = (self.sitting_on(game, side) for side in game.sides)
        if self.name in (*first, *second):
            return second if self.name in first else first
        return [*first, *second]

    def plays(self, game: Game) -> bool:
        if self.table is None:
            return True
        return self.name in self.table and not _has_left(game, self.name)

    def check_plays(self, game: Game) -> None:
        if not self.plays(game):
            raise Refused(
                f"you are watching: only this game's players can enter anything. "
                f"{self.whom_to_ask(game)}".strip()
            )

    def check_acts_for(self, game: Game, side: Side, what: str) -> None:
        """Where no member sits on a side, those at the table act for it."""
        if (members := self.sitting_on(game, side)) and self.name not in members:
            names = either(game.directory.all_today(members), "and")
            raise Refused(f"{side.label} is played by {names}: only they {what}")

    def whom_to_ask(self, game: Game) -> str:
        everyone = [name for name in self.table or () if not _has_left(game, name)]
        names = game.directory
        ways = [
            f"{either(names.all_today(self.sitting_on(game, side) or everyone))} to type "
            f"':set {side.letter} players {names.today(self.name)}'"
            for side in game.sides
            if everyone and not game.has_seen_the_enemys_orders(side, self.name)
        ]
        return f"To play, ask {', or '.join(ways)}." if ways and not game.ended else ""


def _has_left(game: Game, name: str) -> bool:
    return game.side_of(name) is None and any(name in side.left for side in game.sides)


def why_not(history: History, side: Side, player: str) -> str:
    """Empty if the player may join that side. One who was named there has a place kept."""
    game = history.game
    now, name = game.side_of(player), game.directory.today(player)
    if now is side:
        return ""
    if now is not None:
        return f"{name} plays on side {now.letter.upper()}"
    if game.ended:
        return "the game is over"
    if _has_left(game, player) or history.has_begun:
        return f"one of side {side.letter.upper()} must name {name} first"
    if len(side.players) >= MOST_ON_A_SIDE:
        return f"side {side.letter.upper()} has its {MOST_ON_A_SIDE} players"
    return ""


def sitting_down(history: History, index: SideIndex, player: str) -> Entry:
    """It is no command, as only the club may say who somebody is."""
    game = history.game
    side = game.sides[index]
    if reason := why_not(history, side, player):
        raise Refused(reason)
    return Entry(
        len(history.entries) + 1,
        SITS_DOWN,
        f"{SITS_DOWN} {side.letter}",
        game.turn,
        game.phase,
        (f"{game.directory.today(player)} joins side {side.letter.upper()}, {side.label}",),
        (SatDown(index, player),),
    )


def striking_out(history: History, player: Player) -> Entry:
    """Whoever was named on a side, but took no part, needs nobody's consent to leave it."""
    game, name = history.game, player.name
    if (side := game.side_of(name)) is None:
        raise Refused("that game does not name you")
    if took_part(history, player):
        raise Refused("you have sat at that game, so only its players can take you off it")
    named = tuple(each for each in side.named if person(each) != person(name))
    left = (*side.left, name) if name in side.members else side.left
    today, letter = game.directory.today(name), side.letter
    return Entry(
        len(history.entries) + 1,
        "set",
        f"set {letter} players without {today}",
        game.turn,
        game.phase,
        (f"{today} did not play, and strikes their name from side {letter.upper()}",),
        (PlayersNamed(side.index, named, left),),
        is_aside=True,
    )


def took_part(history: History, player: Player) -> bool:
    """To sit down only once the game has its result is not to take part."""
    if player.name not in (player.table or ()):
        return False
    came = (e.time for e in history.entries if e.verb == SITS_DOWN and e.seat == player.name)
    return not 0 < history.time_of_result() < next(came, 0)


def checked_names(names: Iterable[str], enemies: Iterable[str] = ()) -> Names:
    """One side's names, tidied. A league could not score a player who was on both sides."""
    against = {person(name) for name in enemies}
    found: dict[str, str] = {}
    for name in map(clean_name, names):
        if person(name) in against:
            raise Refused(f"{quoted(name)} cannot play on both sides")
        found.setdefault(person(name), name)
    return tuple(found.values())


def names_of_both(first: Iterable[str], second: Iterable[str]) -> tuple[Names, Names]:
    names = checked_names(first)
    return names, checked_names(second, names)


def read_names(text: str, enemies: Iterable[str] = ()) -> Names:
    """Names with commas between them, or 'none'."""
    names = [] if text.strip().casefold() == "none" else text.split(",")
    return checked_names(filter(str.strip, names), enemies)
