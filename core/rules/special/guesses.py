"""When a rule that has no row may matter, guessed from its words. Most are a profile's prose."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.army.abilities import words_of
from core.army.model import PROSE
from core.factions.vocabulary.rule import Moment

EVERY_ROLL: frozenset[Moment] = frozenset({"firing", "targeted", "fight", "morale", "end"})


class Label(NamedTuple):
    moments: frozenset[Moment]
    changes_dice: bool  # The score counts as well.


_LIST_BUILDING = (
    r"composition$|prohibited units$|restrictions?$|\ball(?:y|ies)\b|\bsupport(?: cards?)?$"
    r"|\bonly (?:one|1)\b|limit(?:s|ation)$|cards(?: allowed)?$|\bno \w+(?: \w+)? hosts$"
    r"|^natural instinct|company techmarine$"
)
_KEYWORDS: dict[Moment, str] = {
    "firing": (
        r"to.hit|\bfir(?:e|es|ed|ing)\b(?! orders| phase| segment)|\bsho(?:ot|t)|template|barrage"
        r"|\btsm\b|weapon|bomb|missile|psychic (?!save)|ignores? cover|penetrating|\bpower :"
        r"|\battacks\b|power points|no regenerat|target fails its save"
    ),
    "targeted": (
        r"hits taken|side hits|immune to (?!moral|the effects)|enemy fire|against ranged|on death"
        r"|fixed (?:armou?r )?save|psychic save\b|saves (?:are|on)|firing at the|\bprotect"
        r"|if slain|void shield|defle[ck]tor|enemy suffers|stealth|impenetrable|armou?r reduced"
        r"|\b(?:gives?|has|gets?|grants?) an? (?:\d\+ )?(?:armou?r )?save\b"
    ),
    "fight": r"close.combat|\bcc\b|\bcaf\b|charged (?:models|enemies)",
    "morale": r"\bmorale?\b|fall.back|\brally|fearless|hive mind test",
    "end": (
        r"end phase(?<!until the end phase)|initiative|medic|killed within"
        r"|(?<!no )regenerat|(?<!no regeneration/)(?<!no regeneration or )repair"
    ),
    "score": r"\bvp|victory point|break point",
}
# A healer's rule speaks of templates and repairs, but matters only as it heals.
_HEALING: dict[Moment, str] = {
    "medic": r"medic (?:action|ability)|stand is killed within",
    "mechanic": r"attempting a repair|vehicle that is destroyed within",
}
_DICE = (
    r"\b\d?d\d\b|\d\+|[-+\u2013] ?\d(?!\d*cm)|re-?.?roll|\broll|to.hit|\bsave|\bcaf\b|\btsm\b"
    r"|\bmorale?\b|destroyed|killed|immune|twice|\bdi(?:c?e)\b|\bshields?\b|\bhits?\b|fearless"
    r"|terror|penetrating|ignores? cover|\bpower :|\bshots\b|psychic|on death"
    r"|reduced by|\bcombines?\b|\btimes\b|\b\dd\b|\baa\b"
)


@lru_cache(maxsize=4096)
def guess(name: str, text: str) -> Label:
    if re.search(_LIST_BUILDING, words_of(name)):
        return Label(frozenset(), changes_dice=False)
    if " power : " in name.casefold():
        return Label(frozenset(), changes_dice=True)  # It is cast, and is no part of another roll.
    words = (text if name == PROSE else f"{name} {text}").casefold()
    changes_dice = bool(re.search(_KEYWORDS["score"], words) or re.search(_DICE, words))
    if healing := frozenset(each for each, form in _HEALING.items() if re.search(form, words)):
        return Label(healing, changes_dice)
    moments = frozenset(moment for moment, form in _KEYWORDS.items() if re.search(form, words))
    if not text or (changes_dice and not moments):
        # A bare name may mean anything. If nothing says when it matters, it is always shown.
        return Label(moments or EVERY_ROLL, changes_dice=True)
    return Label(moments, changes_dice)
