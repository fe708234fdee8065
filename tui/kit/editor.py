"""One line of text being typed."""

from rich.cells import cell_len

from core.text import printable
from tui.kit.lines import Line, cut

LONGEST = 2000
# Esc is slow under tmux, so there are other ways out: Ctrl+G, and Backspace on an empty line.
WAYS_OUT = ("escape", "ctrl+g")
TABS = ("tab", ";")  # A phone's keyboard hides Tab, and no name has a semicolon.
LIST_STEPS = {"tab": 1, ";": 1, "down": 1, "up": -1, "shift+tab": -1}


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self._caret = len(text)

    def set(self, text: str) -> None:
        self.text, self._caret = text, len(text)

    def leaves(self, key: str) -> bool:
        return key in WAYS_OUT or (key == "backspace" and not self.text)

    def insert(self, text: str) -> None:
        text = printable(text[: LONGEST - len(self.text)])
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def press(self, key: str) -> None:
        caret, text = self._caret, self.text
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "ctrl+a": 0}
        moves |= {"end": len(text), "ctrl+e": len(text)}
        word = text[:caret].rstrip().rfind(" ") + 1
        cuts = {"backspace": (max(0, caret - 1), caret), "delete": (caret, caret + 1)}
        cuts |= {"ctrl+u": (0, caret), "ctrl+w": (word, caret), "ctrl+k": (caret, len(text))}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self._caret = min(len(text), max(0, moves[key]))
        elif key in cuts:
            self._caret, end = cuts[key]
            self.text = text[: self._caret] + text[end:]

    def line(self, label: str, width: int) -> Line:
        label = cut(label, max(width // 3, width - cell_len(self.text) - 3))
        room = max(1, width - cell_len(label) - 3)
        before = self.text[max(0, self._caret - room) : self._caret]
        while cell_len(before) > room:
            before = before[1:]
        under, after = self.text[self._caret : self._caret + 1], self.text[self._caret + 1 :]
        return ((f" {label}", "bold"), (before, ""), (under or "_", "cursor"), (after[:width], ""))
