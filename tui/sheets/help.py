"""The help pages."""

from core.play.grammar import grammar_of
from core.play.verbs import ANY_PHASE, VERBS
from core.rules.phases import PHASES
from tui.kit.keys import ACTIONS, Keymap
from tui.kit.page import Stack
from tui.sheets.reader import Reader

RULES = """\
W is a model's wounds, M its markers. The log cites these numbers.
1-2   A failed save is a marker. At M >= W a model is destroyed, unless it
3-5   regenerates: then it collapses and markers pile up. It cannot move or
      shoot, and is no casualty yet. No model with markers uses the table.
6-7   Collapsed: hit on 2+ whatever the cover, saves as usual, pins nobody.
8-9   In close combat it scores its bare CAF. It can win; two cannot fight.
10    A volley keeps the to-hit number that it began with.
11    Losing a close combat is a marker for each point, with no save.
12-13 End Phase: a D6 for each marker; 4+ heals. Then M >= W is destroyed.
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
In a volley or a fight, ? shows each sum and the rules that are not applied.
"""

SCREEN = """\
x     a wound marker
#     a permanent marker
.     a wound left
+2    markers beyond its wounds
7/10  models left, of those it began with
+ -   after a card's number: folded, unfolded
FF    orders: FF First Fire, Ad Advance, Ch Charge, FB Fall Back,
      In instinctive, ** mixed
! -   after the orders: may fire now, has fired
:     only its Command models may fire now
?     a morale or Hive Mind test is due
head! a titan's worst part: ! damaged, # crippled, x destroyed
+a1   it breaks and pays as one with card a1

a3    army A's third card; a3.2 its second model; a3.2-5 a run of models;
      a3/2 its second detachment

When asked for dice, type one digit for each die, or one number for how many
hit, failed or healed. Enter alone lets the program roll.
"""


def _when(verb: str) -> str:
    homes = VERBS[verb].phases if verb else ANY_PHASE
    if homes == ANY_PHASE:
        return ""
    return f" ({' '.join(PHASES[each].short for each in homes)})"


def keys(keymap: Keymap) -> list[str]:
    rows = [
        f"{' '.join(keymap.keys[name][:2]) or '(none)':<11} {action.meaning}{_when(action.verb)}"
        for name, action in ACTIONS.items()
    ]
    wound = keymap.key("wound")
    return [f"{'0-9':<11} A count for the next key: 3{wound} is three failed saves", *rows]


def commands() -> list[str]:
    lines = []
    for name, verb in VERBS.items():
        more = [word for word in grammar_of(verb.command).words if word not in verb.usage]
        also = f" Also: {' '.join(more)}" if more else ""
        lines += [verb.usage, f"      {verb.meaning}{_when(name)}{also}"]
    return lines


class HelpPage(Reader):
    def __init__(self, stack: Stack) -> None:
        self._topics = {
            "Keys": keys(stack.keymap),
            "Rules": RULES.splitlines(),
            "Commands": commands(),
            "Reading the screen": SCREEN.splitlines(),
        }
        self._topic = 0
        super().__init__(stack, "")
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._topic = (self._topic + by) % len(self._topics)
        names = list(self._topics)
        tabs = (f"[{name}]" if name == names[self._topic] else name for name in names)
        self.title, self.top = "Help: " + "  ".join(tabs), 0
        self.show(self._topics[names[self._topic]])

    def hints(self) -> list[tuple[str, str]]:
        return [("Tab", "next topic")]

    def press(self, key: str) -> None:
        if by := {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}.get(key):
            self._turn(by)
        else:
            super().press(key)
