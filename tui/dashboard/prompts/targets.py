"""Picking an enemy by its letter, which comes from its card's number and so never changes."""

from string import ascii_letters

from core.errors import Refused
from core.game import activations, lookup
from core.game.state import CardInPlay, Game, Model, Side
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Pass, Prompt, Stay
from tui.dashboard.session import Mark, Session, Spot
from tui.kit.editor import WAYS_OUT

_MOVES = ("up", "down", "home", "end")


def letter_of(card: CardInPlay) -> str:
    """A card that is beyond the letters is picked with the arrows and Enter."""
    return ascii_letters[card.number - 1 : card.number]


def parts_of(card: CardInPlay) -> list[str]:
    """The addresses of what can be attacked apart: each detachment, and each kind in a mixed one.

    The detachment that a casualty of the whole card would come from is the first.
    """
    usual = lookup.struck(card.models)
    exposed = list(filter(lookup.is_exposed, card.models))
    parts = []
    # A card that has joined a Mob has no detachment of its own.
    every = dict.fromkeys(model.detachment for model in exposed)
    for detachment in sorted(every, key=lambda each: not usual or each is not usual.detachment):
        models = [model for model in exposed if model.detachment is detachment]
        if len({model.detachment for model in card.models}) == 1:
            parts.append(card.id)
        else:
            parts.append(detachment.id if detachment.card is card else lookup.address(models))
        groups: dict[object, list[Model]] = {}
        for model in models:
            groups.setdefault(model.id if model.template else model.group, []).append(model)
        main = lookup.targets(lookup.Unit(card, models))[0]
        for group in groups.values():
            if main not in group and (
                group[0].template or lookup.kind(group[0]) != lookup.kind(main)
            ):
                parts.append(lookup.address(group))
    return parts


def likeliest_part(game: Game, card: CardInPlay) -> str:
    """Snap fire is at the detachment that is moving."""
    parts = parts_of(card)
    mover = activations.last_to_move(game, card.side) if game.phase == "movement" else None
    return mover.id if mover and mover.id in parts else parts[0]


class TargetPrompt(Prompt):
    """The cursor crosses to that army, so that a narrow window shows it."""

    follows_cursor = True
    picks_by_a_click = True

    def __init__(self, side: Side, home: Spot) -> None:
        super().__init__()
        self.side, self.home = side, home

    def opened(self) -> Open:
        return Open(self, Spot(self.side.index))

    def picked(self, session: Session, card: CardInPlay) -> Outcome:
        raise NotImplementedError

    def words_for(self, card: CardInPlay) -> str:
        """What the attack would do to it."""
        return ""

    @property
    def cards(self) -> list[CardInPlay]:
        return [card for card in self.side.cards if any(map(lookup.is_exposed, card.models))]

    def marks(self) -> dict[str, Mark]:
        return {card.id: Mark(letter_of(card), self.words_for(card)) for card in self.cards}

    def press(self, session: Session, key: str) -> Outcome:
        if key in (*WAYS_OUT, "backspace"):
            return Close(self.home)
        if key in _MOVES:
            return Pass(key)
        if key == "enter":
            card = session.card if session.side is self.side else None
        elif len(key) == 1 and key in ascii_letters:
            card = next((each for each in self.side.cards if letter_of(each) == key), None)
        else:
            return Stay()
        if card is None:
            raise Refused(
                f"no card of {self.side.label} has the letter {key}"
                if len(key) == 1
                else "pick an enemy"
            )
        if card not in self.cards:
            raise Refused(f"{card.label} has no model on the table")
        return self.picked(session, card)

    def hints(self, session: Session) -> Hints:
        return [("a-z", "the target"), ("Esc", "cancel")]
