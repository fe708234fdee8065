"""A side's hand: drawing, playing and discarding its cards, and counting off what it spends."""

from functools import partial

from core.controller.commands import Discard, PlayCard
from core.controller.grammar import changed
from core.controller.powers import drawing
from core.errors import Refused
from core.game import counters, hands
from core.text import plural
from tui.dashboard.prompts.plain import Choice, TextPrompt
from tui.dashboard.prompts.powers import Draft, ListPrompt, aim
from tui.dashboard.prompts.prompt import Close, Open, Outcome, Submit
from tui.dashboard.session import Session


def _spending(session: Session) -> dict[str, Choice]:
    game, side = session.game, session.side
    return {
        key: Choice(name, Submit(f"spend {side.letter} {word}"))
        for key, name, word, left in (
            ("r", "re-roll", "re-roll", counters.rerolls_left(game, side)),
            ("c", "Hive Mind card", "card", counters.hive_mind_cards(game, side)),
            ("w", "Chaos Reward", "reward", counters.rewards_left(game, side)),
        )
        if left
    }


def _shown_again(session: Session) -> Outcome:
    """A card that is drawn in secret is seen nowhere else."""
    try:
        return begin(session, 0)
    except Refused:
        return Close()


def _ask_which_was_drawn(session: Session) -> Outcome:
    letter = session.side.letter

    def accept(_: Session, name: str) -> Outcome:
        return Submit(f"draw {letter} {name}", then=_shown_again) if name else Close()

    return Open(TextPrompt("Which card was drawn?", accept, "The beginning of its name is enough."))


def begin(session: Session, _: int) -> Outcome:
    """It always asks, because with Caps Lock on this is the key for a volley."""
    game, side = session.game, session.side
    choices, names = _spending(session), hands.names(game, side)
    if len(choices) == 1:
        choices["enter"] = next(iter(choices.values()))._replace(label="")
    held = zip(hands.held(game, side), names or (), strict=False)
    cards = [drawing.card_named(drawn.deck, name) for drawn, name in held if name]
    own = [] if names is None else [*cards, *(each for _, each in hands.legion_rewards(game, side))]
    undrawn = 0 if names is None else hands.undrawn(game, side)
    if undrawn:
        choices["d"] = Choice(
            "draw", Submit(f"draw {side.letter}", roll_all=True, then=_shown_again)
        )
        choices["n"] = Choice("name one", _ask_which_was_drawn)
    if cards:

        def putting_back(name: str, _: Session) -> Outcome:
            return Submit(changed(Discard(side.letter, name)), then=_shown_again)

        back = [(each, partial(putting_back, each.name)) for each in cards]
        choices["x"] = Choice("discard", Open(ListPrompt("Which goes back in the deck?", back, {})))
    if own or undrawn:
        choices = {
            key: each._replace(label=f"spend {each.label}") if key in "cw" else each
            for key, each in choices.items()
        }
    if own:
        choices.pop("enter", None)
    if not (choices or own):
        if names is None and hands.held(game, side):
            raise Refused(f"{side.label}'s hand is secret")
        raise Refused(f"{side.label} has no Elite re-roll, Hive Mind card or Chaos Reward left")
    listed = [
        (each, partial(aim, Draft(PlayCard(side.letter, each.name), each, side, session.cursor)))
        for each in own
    ]
    deeds = ["plays"] * bool(own) + [f"has {plural(undrawn, 'card')} to draw"] * bool(undrawn)
    return Open(ListPrompt(f"{side.label} {', or '.join(deeds) or 'spends'}:", listed, choices))
