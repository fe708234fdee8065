"""Hypothesis strategies for commands: mostly sensible ones, and sheer word soup."""

from hypothesis import strategies as st

from core.controller.actions.corrections import FIELDS
from core.controller.grammar import grammar_of
from core.controller.verbs import VERBS

A = st.sampled_from(["a1", "a2", "a3", "a4", "a4.2", "a5", "a6"])
B = st.sampled_from(["b1", "b2", "b2/2", "b3", "b4", "b5", "b6", "rhino"])
MODEL = A | B
N = st.integers(1, 6)


def form(text, *parts):
    return st.tuples(*parts).map(lambda values: text.format(*values))


def one(*texts):
    return st.sampled_from(texts)


ATTACK = one("", "pen 3", "slay", "slay ethereal", "noregen", "wounds D3", "mechanic")
commands = st.one_of(
    one("next", "next", "goto first-fire", "goto close-combat", "goto end"),
    one("undo", "redo", "regen", "shields", "repair", "morale", "rally", "initiative"),
    form("wound {} times {} {}", MODEL, N, ATTACK),
    form(
        "shoot {} shots {} hit {} tsm -{} {} {}",
        MODEL,
        N,
        N,
        N,
        ATTACK,
        one("", "spread 2", "save 3+"),
    ),
    form("fight {} {}", A, B),
    form("lost {} by {}", MODEL, N),
    form(
        "set {} {} {}",
        MODEL,
        one("markers", "permanent", "wounds", "regeneration", "vp", "break"),
        st.integers(0, 5),
    ),
    form("{} {}", one("revive", "destroy", "fired", "morale"), MODEL),
    form("order {} {}", MODEL, one("charge", "fall-back", "none")),
    form("{} {}", one("embark", "disembark", "reserve", "arrive", "remove", "rout"), MODEL),
    form("{} {} {}", one("embark", "join", "face", "repel"), MODEL, MODEL),
    form("set {} abilities transport 4, open-top, terror, independent, medic", MODEL),
    form("set {} pays {}", MODEL, one("each", "leader", "used")),
    one("bail", "mend", "embark b2", "set b faction necrons"),
    form("note {} leg repair {}", MODEL, N),
    form("objectives {} {}", N, N),
    one(
        "add a Rippers 3 2 1",
        "set turn 2",
        "set phase orders",
        "set target 3",
        "set a faction orks",
    ),
)

_WORDS = sorted({word for verb in VERBS.values() for word in grammar_of(verb.command).words})
_TOKEN = st.one_of(
    MODEL,
    one(*_WORDS, *FIELDS),
    one(
        "a",
        "b",
        "0",
        "1",
        "2",
        "-1",
        "4+",
        "D6",
        "999",
        "1e9",
        "nan",
        '"',
        '""',
        "²",
        "turn",
        "a0",
        "a1.0",
    ),
    st.text(max_size=4),
)
words_soup = form("{} {}", one(*VERBS), st.lists(_TOKEN, max_size=7).map(" ".join))
