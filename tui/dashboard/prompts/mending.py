"""The questions that mend a mistake, add cards, and end the game."""

from functools import partial

from core.controller.actions.corrections import FIELDS
from core.game import lookup
from core.notation.card_line import EXAMPLES
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.plain import Choice, KeyPrompt, TextPrompt
from tui.dashboard.prompts.prompt import Close, Mend, Open, Outcome, Submit
from tui.dashboard.session import Session, Spot


def correct(session: Session) -> Outcome:
    army = session.side.letter
    address = session.selection.address if session.selection else army

    def begin(text: str, about: str = "") -> Outcome:
        return Open(CommandPrompt(session, text, about))

    choices = {
        "e": Choice("an entry", Mend()),
        "m": Choice("markers", begin(f"set {address} markers ", "As in '2', or '3 permanent 1'.")),
        "b": Choice("bring back", Submit(f"revive {address}")),
        "p": Choice("profile", begin(f"set {address} ", " ".join(FIELDS))),
        "s": Choice("score", begin(f"set {army} score ")),
        "t": Choice("turn", begin("set turn ")),
        "h": Choice("phase", begin("set phase ")),
        "r": Choice("rename", begin(f"rename {address} ")),
        "x": Choice("remove card", Submit(f"remove {session.card.id if session.card else army}")),
    }
    model = lookup.struck(session.selection.models) if session.selection else None
    if model and model.template:
        about = "As in 'head intact', 'left leg result 3' or 'reactor damaged hits 2'."
        choices["d"] = Choice("damage", begin(f"set {model.id} part ", about))
        if model.template.fire_table:
            choices["f"] = Choice("fires", begin(f"set {model.id} fires "))
    return Open(KeyPrompt(f"Correct what, of {address}?", choices, address))


def add_cards(session: Session, index: int) -> Open:
    side = session.game.sides[index]

    def accept(later: Session, line: str) -> Outcome:
        if not line:
            return ask_for_paper_list(later, after=index)
        return Submit(f"add {side.letter} {line}", then=partial(_next_card, index=index))

    about = f"Name, count, break point, VP: {EXAMPLES} (4 wounds, regenerates). Enter alone ends."
    label = f"Card {len(side.cards) + 1} of {side.letter.upper()}: "
    return Open(TextPrompt(label, accept, about), Spot(index))


def _next_card(session: Session, index: int) -> Outcome:
    last_card = Spot(index, len(session.game.sides[index].cards) - 1)
    return add_cards(session, index)._replace(cursor=last_card)


def ask_for_paper_list(session: Session, after: int = -1) -> Outcome:
    """Asks for the cards of the next army that has none."""
    for side in session.game.sides[after + 1 :]:
        if not side.cards:
            return add_cards(session, side.index)
    return Close()


def finish(session: Session) -> Outcome:
    game = session.game

    def closing_at(_: Session, text: str) -> Outcome:
        return Submit(f"set closing {text or 'none'}")

    about = "As in 22:30. An empty line takes it away."
    choices = {"t": Choice("call time", Submit("finish"))}
    if game.won_in_turn is None:
        for side in game.sides:
            concede = Submit(f"concede {side.letter}")
            choices[side.letter] = Choice(f"{side.letter.upper()} concedes", concede)
    choices["c"] = Choice("closing time", Open(TextPrompt("Closing at: ", closing_at, about)))
    return Open(KeyPrompt(f"End the game at {game.score_text}?", choices))
