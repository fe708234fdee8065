"""What stands in for a prompt that another seat's entry has closed."""

from tui.dashboard.prompts.prompt import Prompt
from tui.kit.editor import WAYS_OUT


class Dropped:
    """The player may be looking at the dice, so the rest of the answer must not run as keys."""

    def __init__(self, prompt: Prompt, why: str) -> None:
        self._takes_letters = prompt.takes_letters
        self.message = f"{why}. Enter or Esc goes on." if prompt.takes_letters else why

    def swallows(self, key: str) -> bool:
        return self._takes_letters or key in (*"0123456789, y", "enter", "backspace", *WAYS_OUT)

    def ends_at(self, key: str) -> bool:
        return key in ("enter", *WAYS_OUT) or not self.swallows(key)
