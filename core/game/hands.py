"""Each side's cards: how many it may hold of each deck, and those of them that have been named.

The counts are kept whether or not anybody draws, for players who hold real cards.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.game import counters
from core.game.state import CardInPlay, Drawn, Game, Side
from core.rules.special import rows

if TYPE_CHECKING:
    from core.factions.vocabulary.powers import Power

HIVE_MIND, REWARDS, KUSTOM, FATE = DECK_WORDS = ("hive-mind", "rewards", "kustom", "fate")


def _of(game: Game, side: Side, deck: str = "") -> list[Drawn]:
    return [
        each for each in game.drawn_cards if each.side == side.index and deck in ("", each.deck)
    ]


def held(game: Game, side: Side, deck: str = "") -> list[Drawn]:
    """A Fate Card, or one that is lent, lapses with its turn."""
    return [
        each
        for each in _of(game, side, deck)
        if each.state == "held" and (each.turn == game.turn or not (each.lent or each.deck == FATE))
    ]


def allowed(game: Game, side: Side, deck: str) -> int:
    """How many it holds by the book, whether they have been named or not."""
    if deck == HIVE_MIND:
        return counters.hive_mind_cards(game, side)
    if deck == REWARDS:
        return counters.rewards_left(game, side)
    gone = [each for each in _of(game, side, deck) if each.state in ("played", "spent")]
    if deck == KUSTOM:
        return max(0, counters.kustom_cards(side) - len(gone))
    has_played = any(each.turn == game.turn for each in gone)
    return int("fate-cards" in game.options and not has_played)


def to_draw(game: Game, side: Side, deck: str) -> int:
    """It is below 0 while the hand has more than its count."""
    return allowed(game, side, deck) - sum(not each.lent for each in held(game, side, deck))


def undrawn(game: Game, side: Side) -> int:
    return sum(max(0, to_draw(game, side, deck)) for deck in DECK_WORDS)


def has_secrets(game: Game, side: Side) -> bool:
    return game.keeps_secrets(side) or any(not each.name for each in held(game, side))


def true_name(game: Game, drawn: Drawn) -> str:
    """For its own side's commands alone. In another's copy of the save it is empty."""
    return drawn.name or game.face_down_cards[drawn.number]


def names(game: Game, side: Side) -> list[str] | None:
    """The hand as this view of the game may see it, or None."""
    if has_secrets(game, side) and game.own_side is not side:
        return None
    return [true_name(game, each) for each in held(game, side)]


def out_of_the_deck(game: Game, side: Side, deck: str) -> list[Drawn]:
    """Both sides draw from one deck of Fate Cards. Hive Mind cards go back in each End Phase."""
    if deck == FATE:
        return [each for each in game.drawn_cards if each.deck == FATE and each.state != "put back"]
    gone = [each for each in _of(game, side, deck) if each.state in ("played", "spent")]
    if deck == HIVE_MIND:
        gone = [each for each in gone if each.turn == game.turn and game.phase != "end"]
    return [*held(game, side, deck), *gone]


def legion_rewards(game: Game, side: Side) -> list[tuple[CardInPlay, Power]]:
    """Those that its list brings and it has yet to play. They are no secret."""

    def work_out() -> list[tuple[CardInPlay, Power]]:
        found = []
        for card in side.cards:
            rules = (*card.details.rules, *(r for each in card.models for r in each.profile.rules))
            names = dict.fromkeys(rule.name for rule in rules)
            named = (rows.named(name) for name in names if "Reward" in name)
            found += [(card, row.reward) for row in named if row and row.reward]
        return found

    every = side.remembered("legion rewards", work_out)
    return [pair for pair in every if not game.counted("used once", f"{pair[0].id} {pair[1].name}")]
