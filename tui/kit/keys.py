"""Every action of the dashboard with its keys. Bindings, hints and help come from this table."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from core.controller.limits import MOST_PHASES, MOST_SHOTS
from core.errors import Refused
from core.text import printable, quoted, unknown
from tui.kit.editor import WAYS_OUT


class Action(NamedTuple):
    keys: tuple[str, ...]
    label: str
    meaning: str
    verb: str = ""  # It gives this command, whose row says in which phases it is allowed.
    most: int = 0  # This is the largest count that makes sense before it.

    def read_count(self, digits: str, key: str) -> int:
        """The count that the digits give it. Dice typed with no prompt open are no count."""
        if not digits:
            return 0
        number = int(digits)
        if not self.most:
            raise Refused(f"{quoted(key)} takes no count, so {digits} and that key were dropped")
        if number > self.most or (self.verb and digits.startswith("0")):
            raise Refused(
                f"{quoted(key)} takes a count from 1 to {self.most}, not {digits}, "
                "so nothing was entered"
            )
        return number


_ROWS = 9999
_BLOWS = 40
_STEPS = 20

ACTIONS = {
    "down": Action(("j", "down"), "down", "The next row", most=_ROWS),
    "up": Action(("k", "up"), "up", "The row above", most=_ROWS),
    "other-army": Action(("tab", "O", "left", "right", "shift+tab"), "army", "The other army"),
    "card": Action(("g", "home"), "card", "Card 1; with a count, that card", most=_ROWS),
    "last-card": Action(("G", "end"), "last", "The last card"),
    "fold": Action(("space",), "fold", "Fold or unfold a card marked +"),
    "find": Action(("/",), "find", "Find a card or model by name"),
    "act": Action(
        ("y",),
        "act",
        "This detachment's go: it moves, fires or fights; with a count, that card's",
        "activate",
        most=_ROWS,
    ),
    "fire": Action(
        (",",), "snap fire", "This detachment fires, as snap fire in Movement", "volley", most=_ROWS
    ),
    "pass": Action(("P",), "pass", "This army is done with the phase", "pass"),
    "first": Action(("W",), "who starts", "The other army moves first", "first"),
    "wound": Action(
        ("w",), "wound", "One failed save; on a titan, pick its square", "wound", most=_BLOWS
    ),
    "penetrating": Action(
        ("p",), "pen", "A failed save against Penetrating +X", "wound", most=_BLOWS
    ),
    "slay": Action(("x",), "slay", "Slain outright", "wound", most=_BLOWS),
    "ethereal": Action(("e",), "ethereal", "Slain by an ethereal attack", "wound", most=_BLOWS),
    "heal": Action(
        ("H",), "healer", "A failed save, then a Medic's or Mechanic's roll", "wound", most=_BLOWS
    ),
    "square": Action(("A",), "at square", "A failed save on a square of its template", "wound"),
    "shoot": Action(
        ("s",),
        "shoot",
        "One weapon's volley at this row, from the victim's side",
        "shoot",
        most=MOST_SHOTS,
    ),
    "repeat": Action((".",), "again", "The last volley again, at this row", "shoot"),
    "shield": Action(("h",), "shield", "A hit that knocks down a shield", "shoot", most=_BLOWS),
    "fight": Action(("f",), "fight", "A close combat: then pick the opponent", "fight"),
    "melee": Action(("C",), "melee", "A close combat of whole units: then pick the other", "melee"),
    "lost": Action(
        ("l",), "lost by", "Lost a close combat; the count is the margin", "lost", most=_BLOWS
    ),
    "regenerate": Action(("r",), "regen", "This row's regeneration roll, or the next", "regen"),
    "regenerate-all": Action(("R",), "roll all", "The program rolls all regeneration", "regen"),
    "skip": Action(("z",), "skip", "Skip the step that is due, or hold this detachment's fire"),
    "order": Action(("o",), "order", "Orders for this row or its army", "order"),
    "orders": Action(("T",), "all orders", "Orders one after another, a key for each", "order"),
    "reveal": Action(("!",), "reveal", "Turn this row's sealed order over", "reveal"),
    "reveal-all": Action(("*",), "reveal all", "Turn all your sealed orders over", "reveal"),
    "fired": Action(("F",), "fired", "Mark as having fired, or not", "fired"),
    "initiative": Action(("i",), "initiative", "Roll for initiative", "initiative"),
    "morale": Action(("m",), "morale", "A morale or Hive Mind test", "morale"),
    "rally": Action(("M",), "rally", "A test to rally", "rally"),
    "embark": Action(("E",), "embark", "Board transports, or leave them", "embark"),
    "structures": Action(("^",), "buildings", "Buildings: add one, go in, or come out", "build"),
    "reserve": Action(("V",), "reserve", "Go into reserve, or arrive", "reserve"),
    "join": Action(("J",), "join", "Join a company, or leave it", "join"),
    "use": Action(("X",), "use", "Use a card that pays when used", "use"),
    "spend": Action(("S",), "hand", "Draw or play a card, or spend an Elite re-roll", "spend"),
    "cast": Action(("Z",), "power", "Use a psychic power or signature ability", "cast"),
    "objectives": Action(("b",), "objectives", "How many objectives each holds", "objectives"),
    "vp": Action(("v",), "VP", "Add or take VP by hand", "vp"),
    "note": Action(("t",), "note", "Note damage or a critical hit", "note"),
    "destroy": Action(("D",), "destroy", "Declare a model destroyed", "destroy"),
    "correct": Action(("c",), "correct", "Mend an earlier mistake", "set"),
    "add": Action(("a",), "add card", "Add cards: a paper list, or reinforcements", "add"),
    "dice": Action(("d",), "dice", "Switch between table and program dice", "mode"),
    "next": Action(("n",), "next", "The next phase", "next", most=MOST_PHASES),
    "finish": Action(("Q",), "ending", "Call time, concede, or give a closing time", "finish"),
    "undo": Action(("u",), "undo", "Take back the last entry", "undo", most=_STEPS),
    "redo": Action(("U", "ctrl+r"), "redo", "Put it back", "redo", most=_STEPS),
    "mend": Action(("Y",), "mend log", "Retract or change any earlier entry", "amend"),
    "step-back": Action(("<",), "replay", "Step back through the game"),
    "step-on": Action((">",), "replay", "Step through the game from its start"),
    "odds": Action(("%",), "odds", "The odds as a chart, also in a volley or fight"),
    "rules": Action(("I",), "unit card", "The unit card with its rules, as Enter shows it"),
    "report": Action(("B",), "report", "The battle report"),
    "scoreboard": Action(("K",), "scoreboard", "The scoreboard, in large digits"),
    "log-back": Action(("[", "pageup"), "log", "Scroll the log back"),
    "log-on": Action(("]", "pagedown"), "log", "Scroll the log on"),
    "log": Action(("L",), "log", "The whole log"),
    "command": Action((":",), "command", "Type a command"),
    "help": Action(("?", "f1"), "help", "Keys, commands and rules"),
    "quit": Action(("q",), "quit", "Quit. The game is already saved"),
}
_NAMED = (
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "insert", "delete"),
    *("tab", "shift+tab", "space", *(f"f{number}" for number in range(1, 13))),
    *(f"ctrl+{letter}" for letter in "abdefklnopqrstuvwxyz"),
)


def listed(keys: tuple[str, ...]) -> str:
    """As a binding takes them."""
    return ",".join("comma" if key == "," else key for key in keys) or "no_key"


class Keymap:
    def __init__(
        self, chosen: dict[str, tuple[str, ...]] | None = None, mouse: bool = True
    ) -> None:
        """A key that the player chose is taken from whichever action had it."""
        self.mouse = mouse
        chosen = chosen or {}
        taken = {key for keys in chosen.values() for key in keys}
        self.keys = {
            name: chosen.get(name, tuple(key for key in action.keys if key not in taken))
            for name, action in ACTIONS.items()
        }
        self._actions = {key: name for name, keys in self.keys.items() for key in keys}

    def action(self, key: str) -> str | None:
        return self._actions.get("space" if key == " " else key)

    def changed(self) -> dict[str, str]:
        """Textual's keymap: the keys of each binding id that no longer has its usual ones."""
        return {
            name: listed(keys) for name, keys in self.keys.items() if keys != ACTIONS[name].keys
        }

    def key(self, action: str) -> str:
        return next(iter(self.keys[action]), "(no key)")

    def both(self, first: str, second: str) -> str:
        return f"{self.key(first)} {self.key(second)}"

    def hints(self, *actions: str) -> list[tuple[str, str]]:
        return [
            (self._hinted(name), ACTIONS[name].label)
            for name in dict.fromkeys(actions)
            if self.keys[name]
        ]

    def for_a_phone(self, action: str) -> str:
        """Its first key that is a character, if it has one."""
        return next((key for key in self.keys[action] if len(key) == 1), "")

    def _hinted(self, action: str) -> str:
        key, character = self.key(action), self.for_a_phone(action)
        return key if character in (key, "") else f"{key}|{character}"


def is_typed(key: str) -> bool:
    """Whether it should be told that it does nothing. The keys that only back out are not."""
    return key not in (*WAYS_OUT, "backspace", "left", "right")


def is_stray(key: str) -> bool:
    """Caps Lock or another alphabet would give such a key."""
    return len(key) == 1 and key.isalpha() and (key.isupper() or not key.isascii())


def unbound(keymap: Keymap, key: str) -> str:
    """One line for a key that does nothing."""
    if len(key) == 1 and key.isupper() and key.isascii():
        return f"{quoted(key)} does nothing. Is Caps Lock on?"
    if key.isalpha() and not key.isascii():
        return f"{quoted(key)} does nothing. Is the keyboard set to another alphabet?"
    return f"{quoted(key)} does nothing. {keymap.key('help')} lists the keys."


def hinted_key(hint: str) -> str | None:
    """The key that a hint names. None if it names several, or shows what to type."""
    if len(hint) == 1:
        return hint
    name = hint.casefold()
    name = {"esc": "escape", "space": " ", "bksp": "backspace"}.get(name, name)
    return name if name in (*_NAMED, "enter", "escape", "backspace", "ctrl+g", " ") else None


def wants_mouse(keymap: Keymap, environment: Mapping[str, str]) -> bool:
    if setting := environment.get("ENDPHASE_MOUSE"):
        return setting.casefold() not in ("0", "off", "no", "false")
    # While the mouse is reported, GNU screen holds Esc back until the next key.
    is_in_screen = "STY" in environment or environment.get("TERM", "").startswith("screen.")
    return keymap.mouse and not is_in_screen


def load_keymap(path: Path) -> Keymap:
    if not path.is_file():
        return Keymap()
    from saves import toml_text

    try:
        config = toml_text.read_settings(path)
        mouse = _mouse(config.pop("terminal", {}))
        return Keymap(_chosen(config), mouse)
    except Refused as error:
        raise Refused(printable(f"{path}: {error}")) from None


def _mouse(table: object) -> bool:
    if (
        isinstance(table, dict)
        and isinstance(mouse := table.pop("mouse", True), bool)
        and not table
    ):
        return mouse
    raise Refused("[terminal] takes only mouse = true or mouse = false")


def _chosen(config: dict[str, object]) -> dict[str, tuple[str, ...]]:
    table = config.pop("keys", {})
    if config or not isinstance(table, dict):
        raise Refused("besides [terminal] the only section is [keys], and every key goes under it")
    chosen: dict[str, tuple[str, ...]] = {}
    owners: dict[str, str] = {}
    for written, value in table.items():
        name = written.replace("_", "-")
        if name not in ACTIONS:
            raise unknown("action", written, ACTIONS)
        keys = map(str, value if isinstance(value, list) else [value])
        chosen[name] = tuple(key if len(key) == 1 else key.casefold() for key in keys)
        for key in chosen[name]:
            if key not in _NAMED and (len(key) != 1 or key.isdigit() or not key.strip()):
                raise Refused(
                    f"{name}: {quoted(key)} cannot be used. Give one character that is not a "
                    "digit, or a name such as space, tab, up, f2 or ctrl+w"
                )
            if owners.setdefault(key, name) != name:
                raise Refused(f"{quoted(key)} is given to both {owners[key]} and {name}")
    return chosen
