"""Keys that do nothing, and Caps Lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import Refused
from core.text import quoted
from saves.journal.errors import Disturbed
from tui.dashboard.prompts.prompt import Outcome, Prompt, Stay
from tui.dashboard.session import Session
from tui.kit.keys import ACTIONS, Keymap, is_stray, unbound


def could_be_caps_lock(keymap: Keymap, key: str) -> bool:
    """A terminal sends the same letter for Shift, so nothing can be sure of it."""
    return len(key) == 1 and key.isupper() and keymap.action(key.lower()) is not None


class CapsLock:
    """A capital that does nothing shows that it is on, and a small letter that it is off."""

    def __init__(self) -> None:
        self._seems_on = False
        self._held_back = ""
        self._in_doubt = ""  # This capital has just entered something.
        self._meant: set[str] = set()

    def see(self, key: str, does_nothing: bool, undoes: bool) -> None:
        if len(key) == 1 and (key.islower() or (key.isupper() and does_nothing)):
            self._seems_on = key.isupper()
            if key.islower() and not undoes:
                self._meant.add(self._in_doubt)
            self._in_doubt = ""
        if key != self._held_back:
            self._held_back = ""

    def hint_after(self, keymap: Keymap, key: str) -> str:
        """For a capital that has entered something. One that was kept before needs no hint."""
        self._in_doubt = key
        if key in self._meant:
            return ""
        label = ACTIONS[keymap.action(key) or ""].label
        return f"Caps Lock? {key} is '{label}'. {keymap.key('undo')} takes it back."

    @contextmanager
    def guarding(self, key: str) -> Iterator[None]:
        """While it seems on, a capital acts only if pressed twice. A refusal gets the hint."""
        if self._seems_on and key != self._held_back:
            self._held_back = key
            raise Refused(f"Is Caps Lock on? If you mean {quoted(key)}, press it again.")
        self._held_back = ""
        try:
            yield
        except Disturbed:
            raise
        except Refused as refusal:
            raise Refused(f"{str(refusal).rstrip('.')}. Is Caps Lock on?") from None


def press_in(prompt: Prompt, session: Session, key: str) -> Outcome:
    """Gives the prompt a key, and a hint if it ignores a stray one."""
    if not is_stray(key):
        return prompt.press(session, key)
    before = prompt.all_it_shows(session)
    outcome = prompt.press(session, key)
    is_still = isinstance(outcome, Stay) and outcome == Stay()
    if is_still and prompt.all_it_shows(session) == before:
        return Stay(unbound(session.keymap, key))
    return outcome
