"""What stands in for a prompt that has closed before the player has finished typing."""

from tui.dashboard.prompts.prompt import Submit
from tui.kit.editor import WAYS_OUT


class Dropped:
    """The player may be looking at the dice, so the rest of the answer must not run as keys."""

    def __init__(self, takes_letters: bool, why: str, letters: str = "") -> None:
        """Without `takes_letters` it swallows digits, and those `letters`."""
        self._takes_letters = takes_letters
        self._swallowed = (*"0123456789, y", *letters, "enter", "backspace", *WAYS_OUT)
        self.message = f"{why}. Enter or Esc goes on." if takes_letters else why

    def swallows(self, key: str) -> bool:
        return self._takes_letters or key in self._swallowed

    def ends_at(self, key: str) -> bool:
        return key in ("enter", *WAYS_OUT) or not self.swallows(key)


def after_last_answer(submit: Submit) -> Dropped | None:
    """Answers that need no Enter are typed ahead, and a death can end a combat before the last."""
    if len(submit.answers or ()) > 1 and any(each.loser for each in submit.answers or ()):
        return Dropped(False, "That combat is over, so further answers are dropped.", "abt")
    if submit.saying:
        return Dropped(False, "That entry is complete, so further digits are dropped.")
    return None
