"""How like a catalogue's name a typed one is. rapidfuzz compares words, and this weighs them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core.army.abilities import words_of
from core.text import unaccented

# A likeness runs up to SAME. Below NEAR a name is never taken, and below FAINT never offered.
SAME = 100
NEAR = 70
FAINT = 48
CLEAR_LEAD = 4

_LIKE_WORD = 0.76
_LIGHT = 0.25
_SHORTLIST = 20
_SHORT_FORMS = {
    "aa": "anti aircraft",
    "armored": "armoured",
    "bty": "battery",
    "co": "company",
    "coy": "company",
    "det": "detachment",
    "mechanised": "mechanized",
    "plt": "platoon",
    "sqd": "squad",
    "sqdn": "squadron",
    "sqn": "squadron",
}
_UNSAID = frozenset({"of", "the", "and", "a"})
# Players and catalogues use these for one another, and leave them out.
_FORMATIONS = frozenset(
    {"squad", "squadron", "detachment", "platoon", "battery", "pack", "mob", "brood", "team"}
)
_OFTEN_LEFT_OUT = frozenset(
    {"infantry", "titan", "fighter", "bomber", "gunship", "gyrocopter", "true"}
    | {"imperial", "space", "marine", "chao", "ork", "eldar", "tyranid", "necron", "slann"}
)
# A chapter before a dash, and anything in brackets, only tell a card from its namesakes.
_ASIDES = re.compile(r"^[^()]*? - (?!Mk\d|Ta'lissera)|\([^)]*\)")


class Name(NamedTuple):
    words: tuple[str, ...]
    asides: frozenset[str]
    letters: str


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word[-1] in "sz" and word[-2] not in "sz" else word


def _words(text: str) -> tuple[str, ...]:
    spelt = " ".join(_SHORT_FORMS.get(word, word) for word in words_of(unaccented(text)).split())
    words = [_singular(word) for word in spelt.split() if word not in _UNSAID]
    # The books call a Warhound a scout titan, and the catalogues do not.
    return tuple(word for word in words if word != "scout" or "titan" not in words)


@lru_cache(maxsize=8192)
def name_of(text: str) -> Name:
    words = _words(text)
    return Name(words, frozenset(_words(" ".join(_ASIDES.findall(text)))), "".join(words))


def names_a_formation(text: str) -> bool:
    return any(word in _FORMATIONS or word == "company" for word in name_of(text).words)


@lru_cache(maxsize=65536)
def _like(typed: str, known: str) -> float:
    if typed == known:
        return 1
    if typed in _FORMATIONS and known in _FORMATIONS:
        return 0.8
    if re.findall(r"\d+", typed) != re.findall(r"\d+", known):
        return 0
    like = max(fuzz.ratio(typed, known) / 100, OSA.normalized_similarity(typed, known))
    if len(typed) >= 3 and known.startswith(typed):
        like = max(like, 0.85)
    is_one_slip = len(known) > 3 and OSA.distance(typed, known) == 1
    return like if like >= _LIKE_WORD or is_one_slip else 0


def _like_aside(typed: str, word: str, known: Name) -> float:
    """A word as short as 'PDF' is known through a slip only by its place."""
    is_one_slip = word in known.asides and word.isalpha() and OSA.distance(typed, word) == 1
    return _LIKE_WORD if is_one_slip and len(word) > 2 else 0


def added_plural(typed_text: str, known_text: str) -> str:
    """The typed name's last word, if that is a plural which the known name does not have."""
    last = words_of(typed_text).rpartition(" ")[2]
    theirs = words_of(known_text).split()
    return last if last not in theirs and _singular(last) in theirs else ""


def _joined(words: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    """With any two words made one that the other name writes as one, like 'Landspeeder'."""
    for place, (first, second) in enumerate(pairwise(words)):
        if first in others or second in others:
            continue
        if any(fuzz.ratio(first + second, other) >= 86 for other in others):
            return _joined((*words[:place], first + second, *words[place + 2 :]), others)
    return words


def _weight(word: str) -> float:
    return _LIGHT if word in _FORMATIONS or word in _OFTEN_LEFT_OUT else 1


def likeness(typed_text: str, known_text: str) -> float:
    """'Angron, Primarch of the World Eaters' also goes by what is before the comma."""
    head, comma, _ = known_text.partition(", ")
    as_the_head = min(_likeness(typed_text, head), SAME - 1) if comma else 0
    return max(_likeness(typed_text, known_text), as_the_head)


def _likeness(typed_text: str, known_text: str) -> float:
    """To leave a word out matters less than to type one that the name does not have."""
    typed, known = name_of(typed_text), name_of(known_text)
    if not typed.words or not known.words:
        return 0
    if typed.letters == known.letters:
        return SAME
    ours, theirs = _joined(typed.words, known.words), _joined(known.words, typed.words)
    pairs = [
        (_like(a, b) or _like_aside(a, b, known), i, j)
        for i, a in enumerate(ours)
        for j, b in enumerate(theirs)
    ]
    our_likes, their_likes = [0.0] * len(ours), [0.0] * len(theirs)
    for like, i, j in sorted(pairs, key=lambda pair: -pair[0]):
        if not our_likes[i] and not their_likes[j]:
            our_likes[i] = their_likes[j] = like
    found = {word for word, like in zip(ours, our_likes, strict=True) if like}
    if found <= _FORMATIONS | {"company"}:
        return 0
    our_weights = [_weight(word) for word in ours]
    their_weights = [
        _LIGHT if word in known.asides or word == "company" else _weight(word) for word in theirs
    ]
    score = 65 * _share(our_likes, our_weights) + 35 * _share(their_likes, their_weights)
    # 'Scorpion Battery' is no slip for 'Zulu Battery', nor is a squad a company.
    swapped = _lacks(our_likes, our_weights) and _lacks(their_likes, their_weights)
    shrunk = "company" in theirs and "company" not in ours and not _FORMATIONS.isdisjoint(ours)
    return min(score, NEAR - 1 if swapped or shrunk else SAME - 1)


def _unshared(typed_text: str, known_text: str) -> tuple[set[str], set[str]]:
    """The telling words that only the typed name has, and those that only the known one has."""
    typed, known = name_of(typed_text), name_of(known_text)
    if typed.letters == known.letters:
        return set(), set()
    ours, theirs = set(_joined(typed.words, known.words)), set(_joined(known.words, typed.words))
    may_go_unsaid = {"company", *known.asides, *_words(known_text.partition(", ")[2])}
    return (
        {word for word in ours - theirs if _weight(word) == 1},
        {word for word in theirs - ours - may_go_unsaid if _weight(word) == 1},
    )


def is_misspelt(typed_text: str, known_text: str) -> bool:
    return bool(_unshared(typed_text, known_text)[0])


def is_a_near_miss(typed_text: str, known_text: str) -> bool:
    """'Vindicare' is one for a Vindicator Squadron. 'Vindicators' is only short for it."""
    return any(_unshared(typed_text, known_text))


def _share(likes: list[float], weights: list[float]) -> float:
    return sum(like * weight for like, weight in zip(likes, weights, strict=True)) / sum(weights)


def _lacks(likes: list[float], weights: list[float]) -> bool:
    return any(weight == 1 and not like for like, weight in zip(likes, weights, strict=True))


class Names:
    """Many names, of which only those that rapidfuzz puts first are weighed."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._letters = [name_of(name).letters for name in names]
        self._found: dict[str, dict[int, float]] = {}

    def like(self, typed: str) -> dict[int, float]:
        """The likeness of each name that has any, by its place."""
        if typed not in self._found:
            name = name_of(typed)
            telling = [word for word in name.words if _weight(word) == 1 and word != "company"]
            searches = [(name.letters, fuzz.ratio)]
            searches += [(word, fuzz.partial_ratio) for word in telling[:5]]
            places = {
                place
                for text, scorer in searches
                for *_, place in process.extract(
                    text, self._letters, scorer=scorer, limit=_SHORTLIST, score_cutoff=60
                )
            }
            likes = ((place, likeness(typed, self._names[place])) for place in sorted(places))
            self._found[typed] = {place: like for place, like in likes if like}
        return self._found[typed]
