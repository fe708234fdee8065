"""The help, which can be searched."""

from collections.abc import Sequence
from itertools import chain
from typing import ClassVar

from textual.binding import Binding, BindingType

from core.controller import machine
from core.controller.grammar import grammar_of
from core.controller.verbs import VERBS
from core.game.state import Game
from core.rules.orders import PHASES
from core.rules.special.wording import ability_notes
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.hints import TAB, Hint, all_keys_of
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.lines import Line, plain
from tui.kit.screen import WayBack, bound
from tui.kit.theme import side_tone
from tui.screens.help_topics import Passage, Topic, heading, passages_of, search, set_out
from tui.screens.reader import Reader
from tui.unit_card.army_rules import rules_in

RULES = """\
W is a model's wounds, M its markers. The log cites these numbers.
1-2   A failed save is a marker. At M >= W a model is destroyed.
3-5   With regeneration it collapses instead, and markers pile up. It cannot
      move or shoot, and is no casualty yet. No model with markers uses the table.
6-7   Collapsed: hit on 2+ whatever the cover, saves as usual, pins nobody.
8-9   In close combat it scores its bare CAF. It can win; two cannot fight.
10    A volley keeps the to-hit number that it began with.
11    Losing a close combat is a marker for each point, with no save.
12-13 Regeneration, in the End Phase: a D6 for each marker; 4+ heals.
      Then M >= W is destroyed.
14-15 permanent-wounds: a failed marker stays. Each is rolled once a turn.
16-18 Slain outright: W more markers. If ethereal, destroyed at once; so too
      if an attack that forbids regeneration brings it to M >= W.
19-23 Penetrating +X adds to table rolls, and gives a multi-wound model
      1D(1+X) markers, but not a bio-titan. Own wound dice replace that.
Hit   A 1 misses. 7, 8, 9 are a 6 then 4+, 5+, 6. Cover is -1 to -3. Snap
      fire is -1, but not at a unit that is charging the firer.
Save  D6 + TSM reaches the save. Side -1, rear -2. Fixed saves ignore TSM.
Table Superheavy, D6 + X: 1 nothing, 2-3 damaged (twice: destroyed), 4+ dead.
Fight 2D6 + CAF, and a die for each other model its opponent has fought, but
      not for anything under a Knight against a titan. The loser dies.
Void  Shields absorb hits, fall to TSM -1 or better, and return on 4+.
Rally After a whole turn on Fall Back. Failing it loses only a flyer or static
      artillery. Any other test that is failed on Fall Back is a rout.
Titan Each hit scatters (1 up, 6 down; 1 left, 6 right), saves on its square,
      and rolls on that part's table, +1 for each earlier hit there.
Bail  Passengers of a lost transport live on 4+, with the weapon's TSM.
VP    A card pays at its break point. Objectives are 5 each, while held.
      Tyranids and Necrons score no objectives, but again for a wipe-out.
End   The target is judged in the End Phase. With time called, or after the
      last turn, the higher score wins. A scenario may change all that.
In a volley or a fight, ? shows each sum and the rules that are not applied.
"""

SCREEN = """\
x     a wound marker
#     a permanent marker
.     a wound left
+2    markers beyond its wounds
7/10  models left, of those it began with. Casualties eat its bar from the
      right, and the card breaks when they reach the mark.
+ -   after a card's number: folded, unfolded
FF    orders: FF First Fire, Ad Advance, Ch Charge, FB Fall Back,
      In instinctive, ** mixed
##    a sealed order. Your own are in small letters.
! -   after the orders: may fire now, has fired
:     only its Command models may fire now
?     a morale or Hive Mind test is due
head! a titan's worst part: ! damaged, # crippled, x destroyed
+a1   it breaks and pays as one with card a1

a3    army A's third card; a3.2 its second model; a3.2-5 a run of models;
      a3/2 its second detachment

When asked for dice, type one digit for each die, or one number for how many
      hit, failed or healed, and then Enter. # has the program roll them.
      After =, numbers are counts and totals.
"""


def _when(verb: str) -> str:
    homes = machine.homes(verb)
    if not homes:
        return ""
    return f" ({' '.join(PHASES[each].short for each in homes)})"


# These keep their meaning while a search is typed.
_WHILE_TYPING = ("up", "down", "pageup", "pagedown", "tab", "shift+tab")

# The keys of a turn, in the order in which it is played.
_A_TURN = {
    "About the table": ("down", "up", "other-army", "rules", "undo", "next"),
    "Orders, which you may skip": ("orders", "order", "initiative"),
    "Each detachment's go": ("act", "fire", "skip", "pass"),
    "Casualties alone": ("wound", "penetrating", "slay"),
    "The End Phase": ("regenerate", "objectives", "finish", "quit"),
}


def keys(keymap: Keymap) -> list[Passage]:
    def row(name: str) -> Passage:
        return Passage(
            " ".join(keymap.keys[name][:2]) or "(none)",
            ACTIONS[name].meaning + _when(ACTIONS[name].verb),
            " ".join((name, *keymap.keys[name])),
        )

    rows = []
    for title, names in _A_TURN.items():
        rows += [heading(title), *map(row, names)]
    wound, usual = keymap.key("wound"), set(chain(*_A_TURN.values()))
    return [
        *rows,
        heading("Now and then"),
        Passage("0-9", f"A count for the next key: 3{wound} is three failed saves"),
        *(row(name) for name in ACTIONS if name not in usual),
    ]


def hinted(hints: Sequence[Hint]) -> list[Passage]:
    return [Passage(all_keys_of(keys), label[:1].upper() + label[1:]) for keys, label in hints]


def commands() -> list[Passage]:
    found = []
    for name, verb in VERBS.items():
        more = [word for word in grammar_of(verb.command).words if word not in verb.usage]
        also = f". Also: {' '.join(more)}" if more else ""
        found.append(Passage(verb.usage, f"{verb.meaning.removesuffix('.')}{_when(name)}{also}"))
    return found


def armies(game: Game) -> list[Passage]:
    found = [
        Passage(
            f"{rule.name} ({'applied' if rule.applied else 'not applied'})",
            f"{rule.text} [{side.label}: {', '.join(rule.holders)}]".lstrip(),
            tone=side_tone(side.index, bold=True),
        )
        for side in game.sides
        for rule in rules_in(side)
    ]
    return found or [Passage("", "Neither army has a named rule.")]


class HelpScreen(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,semicolon,right", "turn(1)"),
        Binding("shift+tab,left", "turn(-1)"),
        bound("find", "search"),
        bound("help", "back"),
    ]

    def __init__(self, game: Game | None = None, own_keys: Sequence[Hint] = ()) -> None:
        """`own_keys` are those of the screen or prompt that asked, if not the dashboard."""
        super().__init__("")
        # A topic's passages are gathered when it is first read: Abilities loads every faction.
        self._topics = [
            Topic("Keys", lambda: hinted(own_keys) or keys(self.keymap), 12),
            Topic("Rules", lambda: passages_of(RULES), 6),
            Topic("Commands", commands, 4),
            Topic("Screen", lambda: passages_of(SCREEN), 6),
            Topic("Abilities", lambda: [Passage(*note) for note in ability_notes()], 4),
            *([Topic("Armies", lambda: armies(game), 4)] if game else []),
            *([Topic("Playing", lambda: keys(self.keymap), 12)] if own_keys else []),
        ]
        self._topic = 0
        self._search = Editor()
        self._typing = False

    def lay_out(self, width: int) -> list[Line]:
        if not self._search.text.strip():
            return set_out(self._topics[self._topic], width)
        lines: list[Line] = []
        for topic in search(self._topics, self._search.text):
            lines += [(), plain(f" {topic.name.upper()}", "gone"), *set_out(topic, width)]
        return lines[1:] or [plain(" Nothing matches.")]

    def hints(self) -> list[tuple[str, str]]:
        return [(self.keymap.key("find"), "search"), (TAB, "topic")]

    def hints_now(self) -> list[Hint]:
        if self._typing:
            return [("Enter", "done"), ("Up Down", "scroll"), ("Esc", "cancel")]
        return super().hints_now()

    def foot(self, width: int) -> list[Line]:
        return [self._search.line("Search: ", width)] if self._typing else super().foot(width)

    def takes_key(self, key: str) -> bool:
        if not self._typing:
            if not (self._search.text and key in (*WAYS_OUT, "backspace")):
                return False
            self._look_for("", typing=False)
        elif key == "enter":
            self._typing = False
        elif self._search.leaves(key):
            self._look_for("", typing=False)
        elif key in _WHILE_TYPING:
            return False
        else:
            self._search.press(key)
            self._from_the_top()
        return True

    def wants_text(self) -> bool:
        return self._typing

    def typed(self, text: str) -> None:
        self._search.insert(text)
        self._from_the_top()

    def action_turn(self, by: int) -> None:
        self._topic = (self._topic + by) % len(self._topics)
        self._look_for("", typing=False)

    def action_search(self) -> None:
        self._look_for("", typing=True)

    def _look_for(self, text: str, typing: bool) -> None:
        self._search.set(text)
        self._typing = typing
        self._from_the_top()

    def _from_the_top(self) -> None:
        self.lay_out_again()
        self.top = 0

    def way_back(self) -> WayBack:
        text, typing, top = self._search.text, self._typing, self.top

        def go_back() -> None:
            self._look_for(text, typing)
            self.top = top

        return go_back

    def pasted(self, text: str) -> None:
        if self._typing:
            self.typed(text.strip())
        else:
            super().pasted(text)

    def _heading(self, width: int) -> str:
        if self._search.text.strip():
            return f"Help on '{self._search.text}'"
        names = [topic.name for topic in self._topics]
        names[self._topic] = f"[{names[self._topic]}]"
        # The reader adds how far it has scrolled.
        room = width - len("  (999/999)") - 1
        for title in ("Help: " + "  ".join(names), " ".join(names)):
            if len(title) <= room:
                return title
        return f"Help: {names[self._topic]} {self._topic + 1} of {len(names)}"

    def show(self) -> None:
        self.caption = self._heading(self.size.width)
        super().show()
