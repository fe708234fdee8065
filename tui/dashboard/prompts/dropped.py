"""What stands in for a prompt that has closed before the player has finished typing."""

from tui.kit.editor import WAYS_OUT


class Dropped:
    """The player may be looking at the dice, so the rest of the answer must not run as keys."""

    def __init__(self, takes_letters: bool, why: str) -> None:
        self._takes_letters = takes_letters
        self.message = f"{why}. Enter or Esc goes on." if takes_letters else why

    def swallows(self, key: str) -> bool:
        return self._takes_letters or key in (*"0123456789, y", "enter", "backspace", *WAYS_OUT)

    def ends_at(self, key: str) -> bool:
        return key in ("enter", *WAYS_OUT) or not self.swallows(key)
