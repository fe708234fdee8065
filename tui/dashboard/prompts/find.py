"""Finding a card or a model by name. The cursor follows the typing."""

from core.game.state import Game
from core.text import folded
from tui.dashboard.prompts.plain import TypingPrompt
from tui.dashboard.prompts.prompt import Close, Hints, Outcome, Stay
from tui.dashboard.session import Session, Spot
from tui.kit.editor import LIST_STEPS
from tui.kit.hints import TAB


def _matches(game: Game, wanted: str) -> list[Spot]:
    """One for each card. Names that begin with the text come before those that only hold it."""
    found: dict[str, tuple[bool, Spot]] = {}
    for place, card in (each for side in game.sides for each in enumerate(side.cards)):
        names = [("", card.details.name), ("", card.id)]
        names += [(model.id, model.profile.name) for model in card.models]
        for address, name in names:
            if wanted in folded(name):
                spot = Spot(card.side.index, place, address, unfold=bool(address))
                found.setdefault(card.id, (not folded(name).startswith(wanted), spot))
    return [spot for _, spot in sorted(found.values())]


class FindPrompt(TypingPrompt):
    def __init__(self, session: Session) -> None:
        super().__init__("Find: ")
        self._start = session.cursor
        self._skipped = 0

    def accept(self, session: Session, text: str) -> Outcome:
        return Close()

    def press(self, session: Session, key: str) -> Outcome:
        if self.editor.leaves(key):
            return Close(self._start)
        if key in LIST_STEPS:
            self._skipped += LIST_STEPS[key]
            return self.edited(session)
        self._skipped = 0
        return super().press(session, key)

    def edited(self, session: Session) -> Outcome:
        wanted = folded(self.editor.text.strip())
        if not wanted:
            return Stay(cursor=self._start)
        if found := _matches(session.game, wanted):
            return Stay(cursor=found[self._skipped % len(found)])
        return Stay("Nothing has that name.", self._start)

    def hints(self, session: Session) -> Hints:
        return [(TAB, "next match"), *super().hints(session)]
