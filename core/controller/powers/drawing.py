"""Cards come into a hand and leave it. No word here names one that is secret."""

from typing import Literal

from core.controller import revealing
from core.controller.commands import Discard, Draw, Spend
from core.controller.dice import Ask
from core.controller.powers.targets import pick
from core.controller.resolution import Resolution
from core.errors import Refused
from core.factions.vocabulary.powers import Deck, Power
from core.game import counters, hands, lookup
from core.game.events import Counted, Drew, Lent, Parted
from core.game.state import Drawn, Game, Side
from core.text import choose, either, quoted


def deck_named(word: str) -> Deck:
    # Most games draw no card, and a key should not wait for these rows.
    from core.factions.decks import DECKS

    return DECKS[word]


def card_named(deck: str, name: str) -> Power:
    return next(card for card in deck_named(deck).cards if card.name == name)


def check_own(resolution: Resolution, side: Side, what: str) -> None:
    if hands.has_secrets(resolution.game, side):
        revealing.check_own(resolution.game, resolution.player, side, what)


def _left_in(game: Game, side: Side, deck: str, knows_all: bool = True) -> list[str]:
    """Unless it `knows_all`, the other side's secret cards are taken to be in the deck still."""
    left = [card.name for card in deck_named(deck).cards for _ in range(card.copies)]
    for drawn in hands.out_of_the_deck(game, side, deck):
        name = hands.true_name(game, drawn) if knows_all or drawn.side == side.index else drawn.name
        if name in left:
            left.remove(name)
    return left


def _at_random(resolution: Resolution, side: Side, deck: str) -> tuple[str, int]:
    """A card, and how many dice the program rolled for it."""
    # Whether a card can be drawn again must not tell the other side who holds it.
    left = _left_in(resolution.game, side, deck, knows_all=not resolution.is_judged_again)
    if len(left) < 2:
        return "".join(left), 0
    purpose = f"a {deck_named(deck).card}"
    ask = Ask(side.label, purpose, 1, len(left), explained=purpose, picks=tuple(left), key="draw")
    answer = resolution.dice.answer(ask)
    return left[answer.faces[0] - 1], int(not answer.typed)


def draw(resolution: Resolution, command: Draw) -> None:
    game = resolution.game
    side = lookup.find_side(game, command.side)
    check_own(resolution, side, "draw its cards")
    words = [choose("deck", command.deck, hands.DECK_WORDS)] if command.deck else hands.DECK_WORDS
    decks = [deck for deck in words if hands.to_draw(game, side, deck) > 0]
    if not decks:
        raise Refused(f"{side.label} has no card to draw now")
    if command.card:
        every = {card.name: deck for deck in reversed(decks) for card in deck_named(deck).cards}
        name, dice = pick("card", command.card, list(every)), 0
        deck = every[name]
        if name not in _left_in(game, side, deck, knows_all=False):
            raise Refused("that card is not in the deck: it has been drawn already")
    else:
        deck = decks[0]
        name, dice = _at_random(resolution, side, deck)
        if not name:
            raise Refused(f"no {deck_named(deck).card} is left in the deck")
    is_secret = game.keeps_secrets(side)
    resolution.emit(Drew(side.index, deck, name, is_secret, dice))
    resolution.begin(None, side.label)
    if is_secret:
        resolution.recorded_as = f"draw {side.letter} (secret)"
        resolution.add(f"draws a {deck_named(deck).card}")
    else:
        resolution.add(f"draws {name}", card_named(deck, name).summary)
    if more := hands.to_draw(game, side, deck):
        resolution.add(f"{more} more to draw")


def lend(resolution: Resolution, side: Side, lent: Lent) -> str:
    name, dice = _at_random(resolution, side, hands.REWARDS)
    if name:
        resolution.emit(Drew(side.index, hands.REWARDS, name, dice=dice, lent=lent))
    return name


def find(
    resolution: Resolution, side: Side, typed: str, deck: str = "", also: list[str] | None = None
) -> tuple[str, Drawn | None]:
    """A card in hand, or else one of the names that it `also` has."""
    game = resolution.game
    held = {hands.true_name(game, each): each for each in hands.held(game, side, deck)}
    names = [*filter(None, held), *(also or ())]
    try:
        name = pick("card", typed, names)
    except Refused:
        # A mending may show this to the other side, so it lists no secret.
        has = (
            f"it holds {either(names, 'and')}" if names else f"'draw {side.letter} CARD' names one"
        )
        advice = "" if hands.has_secrets(game, side) else f": {has}"
        raise Refused(f"{side.label} holds no one card called {quoted(typed)}{advice}") from None
    return name, held.get(name)


def part_with(
    resolution: Resolution, side: Side, drawn: Drawn, how: Literal["played", "spent"]
) -> None:
    game = resolution.game
    resolution.emit(
        Parted(drawn.number, how, hands.true_name(game, drawn) if how == "played" else "")
    )
    if drawn.lent == "one":
        for other in hands.held(game, side):
            if other.lent == "one":
                resolution.emit(Parted(other.number, "put back"))
    elif drawn.deck == hands.HIVE_MIND:
        resolution.emit(
            Counted(
                "hive mind cards", side.letter, max(0, hands.allowed(game, side, drawn.deck) - 1)
            )
        )
    elif drawn.deck == hands.REWARDS and not drawn.lent:
        resolution.emit(Counted("rewards", side.letter, game.counted("rewards", side.letter) + 1))


def _spend_named(resolution: Resolution, side: Side, deck: str, typed: str) -> None:
    check_own(resolution, side, "name its cards")
    name, drawn = find(resolution, side, typed, deck)
    assert drawn
    resolution.emit(Parted(drawn.number, "spent", name))


def discard(resolution: Resolution, command: Discard) -> None:
    game = resolution.game
    side = lookup.find_side(game, command.side)
    check_own(resolution, side, "discard its cards")
    name, drawn = find(resolution, side, command.card)
    assert drawn
    resolution.emit(Parted(drawn.number, "put back"))
    resolution.begin(None, side.label)
    resolution.add(f"puts {name if drawn.name else 'a card'} back in the deck")
    if not drawn.name:
        resolution.recorded_as = f"discard {side.letter} (secret)"
    if not (drawn.lent or (drawn.deck, game.phase) == (hands.HIVE_MIND, "end")):
        resolution.aside(
            "By the book", "only Hive Mind cards are changed, in the End Phase [Tyranids 5]"
        )


def keep_hands_to_their_counts(resolution: Resolution) -> None:
    """A card that was never named goes first, and then the one that has been held longest."""
    game = resolution.game
    for side in game.sides if game.drawn_cards else ():
        for deck in hands.DECK_WORDS:
            own = [each for each in hands.held(game, side, deck) if not each.lent]
            for drawn in own[: max(0, -hands.to_draw(game, side, deck))]:
                resolution.emit(Parted(drawn.number, "spent"))
                resolution.say(f"{side.label} gives up {drawn.name or 'a card'}")


def spend(resolution: Resolution, command: Spend) -> None:
    game = resolution.game
    side = lookup.find_side(game, command.side)
    if command.what == "re-roll":
        left, name = counters.rerolls_left(game, side), "Elite re-roll"
        event = Counted("re-rolls", side.letter, game.counted("re-rolls", side.letter) + 1)
    elif command.what == "reward":
        left, name = counters.rewards_left(game, side), "Chaos Reward"
        event = Counted("rewards", side.letter, game.counted("rewards", side.letter) + 1)
    else:
        left, name = counters.hive_mind_cards(game, side), "Hive Mind card"
        event = Counted("hive mind cards", side.letter, max(0, left - 1))
    if not left:
        raise Refused(f"{side.label} has no {name} left")
    if command.card:
        if command.what == "re-roll":
            raise Refused("a re-roll has no name: write it as 'spend a re-roll'")
        deck = hands.REWARDS if command.what == "reward" else hands.HIVE_MIND
        _spend_named(resolution, side, deck, command.card)
    resolution.emit(event)
    resolution.say(f"{side.label} spends one {name}, and has {left - 1} left")
