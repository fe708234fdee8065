"""The help pages, which can be searched."""

from core.controller import machine
from core.controller.grammar import grammar_of
from core.controller.verbs import VERBS
from core.game.state import Game
from core.rules.orders import PHASES
from core.rules.special.wording import ability_notes
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.lines import Frame, Line, hint_lines, plain
from tui.kit.screen import Stack, WayBack
from tui.kit.theme import side_tone
from tui.screens.help_topics import Passage, Topic, passages_of, search, set_out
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


def keys(keymap: Keymap) -> list[Passage]:
    rows = [
        Passage(
            " ".join(keymap.keys[name][:2]) or "(none)",
            action.meaning + _when(action.verb),
            " ".join((name, *keymap.keys[name])),
        )
        for name, action in ACTIONS.items()
    ]
    wound = keymap.key("wound")
    return [Passage("0-9", f"A count for the next key: 3{wound} is three failed saves"), *rows]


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


class HelpPage(Reader):
    def __init__(self, stack: Stack, game: Game | None = None) -> None:
        super().__init__(stack, "")
        self._topics = [
            Topic("Keys", keys(stack.keymap), 12),
            Topic("Rules", passages_of(RULES), 6),
            Topic("Commands", commands(), 4),
            Topic("Screen", passages_of(SCREEN), 6),
            Topic("Abilities", [Passage(*note) for note in ability_notes()], 4),
            *([Topic("Armies", armies(game), 4)] if game else []),
        ]
        self._topic = 0
        self._query = Editor()
        self._typing = False

    def lay_out(self, width: int) -> list[Line]:
        if not self._query.text.strip():
            return set_out(self._topics[self._topic], width)
        lines: list[Line] = []
        for topic in search(self._topics, self._query.text):
            lines += [(), plain(f" {topic.name.upper()}", "gone"), *set_out(topic, width)]
        return lines[1:] or [plain(" Nothing matches.")]

    def hints(self) -> list[tuple[str, str]]:
        return [(self.stack.keymap.key("find"), "search"), ("Tab", "next topic")]

    def press(self, key: str) -> None:
        before = self._topic, self._query.text
        if by := {"tab": 1, "shift+tab": -1}.get(key):
            self._turn(by)
        elif self._typing:
            self._type(key)
        elif self.stack.keymap.action(key) == "find":
            self._query.set("")
            self._typing = True
        elif by := {"right": 1, "left": -1}.get(key):
            self._turn(by)
        elif self._query.text and key in (*WAYS_OUT, "backspace"):
            self._query.set("")
        else:
            super().press(key)
        if (self._topic, self._query.text) != before:
            self._from_the_top()

    def way_back(self) -> WayBack:
        query, is_typing, top = self._query.text, self._typing, self.top

        def go_back() -> None:
            self._query.set(query)
            self._typing, self.top = is_typing, top
            self.lay_out_again()

        return go_back

    def paste(self, text: str) -> None:
        if self._typing:
            self._query.insert(text.strip())
            self._from_the_top()
        else:
            super().paste(text)

    def _from_the_top(self) -> None:
        self.top = 0
        self.lay_out_again()

    def _turn(self, by: int) -> None:
        self._topic, self._typing = (self._topic + by) % len(self._topics), False
        self._query.set("")

    def _type(self, key: str) -> None:
        if self._query.leaves(key):
            self._query.set("")
            self._typing = False
        elif key == "enter":
            self._typing = False
        elif key in ("up", "down", "pageup", "pagedown"):
            super().press(key)
        else:
            self._query.press(key)

    def _heading(self, width: int) -> str:
        if self._query.text.strip():
            return f"Help on '{self._query.text}'"
        names = [topic.name for topic in self._topics]
        names[self._topic] = f"[{names[self._topic]}]"
        # The reader adds how far it has scrolled.
        room = width - len("  (999/999)") - 1
        for heading in ("Help: " + "  ".join(names), " ".join(names)):
            if len(heading) <= room:
                return heading
        return f"Help: {names[self._topic]} {self._topic + 1} of {len(names)}"

    def draw(self, width: int, height: int) -> Frame:
        self.title = self._heading(width)
        if not self._typing:
            return super().draw(width, height)
        box = super().draw(width, height - 1)["page"]
        hints = hint_lines([("Enter", "done"), ("Up Down", "scroll"), ("Esc", "cancel")], width)
        lines = (*box.lines[:-1], self._query.line("Search: ", width), *hints)
        return {"page": box._replace(lines=lines)}
