"""Picking the square for a failed save, or for hits that wait to be located."""

from core.army.template import Place
from core.controller.actions.titans import plan_locate
from core.controller.commands import Locate, Wound
from core.controller.grammar import changed
from core.controller.titans import aim_choice
from core.game import due
from core.game.state import Model
from core.rules.shot import Shot
from core.rules.titans.aiming import Aim
from core.rules.wounds import Attack
from tui.dashboard.prompts import pointer
from tui.dashboard.prompts.pointer import Pointer, facing_words
from tui.dashboard.prompts.prompt import CANCEL, Close, Hints, Outcome, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, cut, plain
from tui.unit_card.template_grid import Picture


class PlacePrompt(Prompt):
    def __init__(self, session: Session, model: Model, penetrating: int | None = None) -> None:
        """With no Penetrating given, it is about the hits that wait, if any do."""
        super().__init__(subject=model.id)
        self._note = due.waiting_note(model) if penetrating is None else None
        self._penetrating = penetrating
        waiting = self._note and self._note.waiting
        facing = waiting.facing if waiting and waiting.stage != "combat" else None
        self._pointer = Pointer(session, model, facing)
        self.follow(session)

    @property
    def _command(self) -> Locate | Wound:
        at, model = self._pointer, self._pointer.model
        words = facing_words(at.facing)
        if self._note:
            return changed(Locate(model.id), at=at.text, front=at.facing == "front", **words)
        return changed(Wound(model.id), at=at.text, pen=self._penetrating, **words)

    def follow(self, session: Session) -> None:
        model, command = self._pointer.model, self._command
        self._pointer.keep_on_a_part()
        if isinstance(command, Locate):
            _, waiting, aim = plan_locate(session.game, command)
            number = waiting.count
        else:
            attack = Attack(self._penetrating or 0)
            aim, number = Aim(self._pointer.template, self._pointer.facing, attack), 1
        self._pointer.weigh(aim_choice.question(session.game, model, aim, Shot(), number), number)

    def work(self) -> bool:
        return self._pointer.work()

    def press(self, session: Session, key: str) -> Outcome:
        if key in (*WAYS_OUT, "backspace"):
            return Close()
        if key == "enter":
            return Submit(self._command)
        if key == "x" and self._note:
            return Submit(f"locate {self._pointer.model.id} drop")
        if key in tuple("0123456789") and not self._note:
            self._penetrating = int(key)
        else:
            self._pointer.press(key)
        self.follow(session)
        return Stay()

    def click_square(self, session: Session, place: Place) -> None:
        self._pointer.point_at(place)

    def picture(self) -> Picture:
        return self._pointer.picture()

    def detail(self, session: Session, width: int) -> list[Line]:
        return self._pointer.lines(width)

    def line(self, session: Session, width: int) -> Line:
        what = f"A failed save, Penetrating +{self._penetrating or 0}"
        if self._note:
            what = self._note.text.capitalize().replace("penetrating", "Penetrating")
        return plain(cut(f" {what}: where?", width), "bold")

    def hints(self, session: Session) -> Hints:
        own = ("x", "drop") if self._note else ("0-9", "Penetrating")
        return [("Enter", "roll"), *pointer.HINTS, own, CANCEL]
