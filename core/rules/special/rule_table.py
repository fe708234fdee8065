"""When each of the catalogues' rules may matter, and whether it changes a die or the score.

Names are as `words_of` gives them, without a final number. The labels are model-labelled, from
each rule's text. A rule that is in no table is judged by the words of its text.
"""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from core.army.abilities import without_number, words_of
from core.army.model import PROSE

# 'medic' and 'mechanic' are when a friend might be saved in that way.
Moment = Literal["firing", "targeted", "fight", "morale", "end", "score", "medic", "mechanic"]


class Label(NamedTuple):
    moments: frozenset[Moment]
    changes_dice: bool  # The score counts as well.
    left_to_players: bool = False  # It is unapplied, whatever abilities its holder has.
    is_listed: bool = True  # A table here has it, so nothing was guessed from its words.


# The program can apply these, though they change no die: they are counts, places and timing.
_KEPT = (
    "command|company transport|deep strike|hive mind cards|hive mind points"
    "|necrons reserves|night scythe allowed passengers|teleport|transport|tunneler|bulky"
    "|always fires in first fire phase|always on first fire|fires first|chaos reward cards"
)

# These are about movement, sight, orders, buildings or the making of a list.
_AT_THE_TABLE = {
    "": (
        "agile|turret|360 weapon|90 forward arc|30 arc|360 firing all weapons|infiltration"
        "|jump packs|jump jets|inorganic|damages buildings|destroys buildings|tow|unique"
        "|frateris militia|pdf only card|titan coherency|no coherency needed|general disclaimer"
        "|gorgons and difficult terrain|commissar bypass chain of command|no chain of command"
        "|the chain of command|tactical genius|tactical experience|forced march|combat engineer"
        "|ravenwing command tactical genius|command points|triple charge|deploy anywhere"
        "|tyranid movement|instinct|instinct independent|instinctive behaviour independent"
        "|stupid|bloodlust|kroot default orders|copy da boyz|blood axe nobz|orky robotikz"
        "|robot squads|death company orders|chaos androids|automatons|orderless|slaves"
        "|portal infantry|portal cavalry|portal vehicle|portal superheavy|necrons portals"
        "|wormhole|wraithgate|webway portal|peregrine option|engine of destruction|great mages"
        "|khornate titan weapons|khornate chaos tail|genestealer cults|wildboyz horde"
        "|orks leadership|orks gargants|orks no duplicate clans|orks hordes optional rule"
        "|evil sunz extra battlewagon|evil sunz clan extra transports optional rule"
        "|warlock precognition|grimtrek tactical foresight|exodus warchiefs|exodite scouts"
        "|imperial dropship transport capacity|imperial confessor orders|psyber raven"
        "|mobile regimental command|mycetic spores unit deployment|teleport from orbit"
        "|raptor legion company transport|raptor legion hatred|pdf superheavies"
        "|blood slaughterers|great knarlocs|hellworm buoy battlecars|zutik snipers"
        "|zutik fast cavalry|zutik mechanized|makurtu gabe accurate tunnelling"
        "|tau support craft orbital insertion|tau support craft pinning|underground assault"
        "|planetary defence force terrain setup|planetary defence force free fortifications"
        "|planetary defence force initial setup|raven guard pin point accuracy"
        "|raven guard commander jump packs|raven guard careful reconnaissance"
        "|raven guard limited heavy support|space wolves organization|iron hands well rounded"
        "|crimson fists first company|black templars emperors champion"
        "|warphead replaces existing weirdboy|harridan transport"
        "|salamanders weapon preference|salamanders optional weapons"
        "|legion of the damned deployment|must take 1 dominatrix|mentor legion mutually exclusive"
        "|warp jumps|frateris militia new list|commercial world clan you owe us"
        "|commercial world clan allied imperial guard command|yarrick ig lists only"
        "|see its powers|one power a turn|death company chaplain orders|undisciplined"
        "|sisters repentia righteous zeal|psychic power coercion|psychic power experienced"
        "|psychic power precognition|psychic power precognitive direction"
        "|psychic power psychic node|psychic power misdirection|mage power see warp gate"
        "|mage power the glory of huanchi"
    ),
    "firing": (
        "sniper|pop up attack|fire on the fly|smart missiles|guided missiles|multiple missiles"
        "|forward observer fo|forward observer|off table barrage forward observer|recon gyrocopter"
        "|necron barrage weapons|psyker|ork rokkit barrages"
        "|tau off table artillery forward observers|traps titans|one mode at a time|bombing run"
        "|single target|psychic power telepathic link|psychic power guidance|psychic power beacon"
    ),
    "targeted": "stealth|headquarters hq|headquarters|hq|sniper drones|rampages when wounded",
    "firing fight": "against buildings",
    "score": "drone sentries deployment",
    "fight": "skimmer|hit and run|hit run|kroot eaters of the dead|challenge",
    "morale": (
        "instinct rampage|instinct hunt|instinct nest|instinctive behaviour"
        "|instinctive behaviour rampage|instinctive behaviour hunt|instinctive behaviour nest"
        "|runs wild|da dreadmob"
    ),
    "end": "drones|tau support craft objectives",
}

# These change a die or the score, and the program applies none of that, or only a part.
_NOT_APPLIED = {
    "firing": (
        "gauss flayers|off board orbital barrages|tau support craft shoot the thin part"
        "|gun drones|bio explosive ammo|scarab swarms|deathmark|spore bombs|wriggler attacks"
        "|trygon bio shocks|dominatrix power energy pulse"
    ),
    "targeted": (
        "tau deflector shields|living metal"
        "|reinforced necrodermis|overlord hits|clouds of steam"
        "|eldar doomweavers vs bio titans|raging inferno|repair platform"
        "|ordinatus explosion on destruction|two companies transport|psychic explosion"
        "|void shields on train style units|psychic dampeners|hellworm battlecars opening"
        "|mycetic spores deep strike|tau support craft airborne|hellworm fuel"
        "|zutik untouchable cavalry"
    ),
    "fight": (
        "blood angels black rage|iron hands siege specialists|makurtu gabe enhanced cc mastery"
        "|commercial world clan decreased cc mastery|squats on the defensive optional rule"
        "|ripper tentacles vs infantry vehicles|ripper tentacles vs knights superheavy"
        "|ripper tentacles vs titanic opponents"
    ),
    "morale": (
        "true exodus slann morale|soulless|black templars zeal|iron hands pride"
        "|squats eldar antipathy|squats eldar antipathy optional rule"
        "|recon cavalry the chain of command|orks mob rule"
    ),
    # The program pays for these, and says what is left to do when the card joins.
    "": "drop pods|replaces rhinos drop pods|replaces rhinos razorbacks",
    "end": "self repair|\u00e6onic orb plasma counters|weirdboyz gaining power points",
    "score": (
        "prisoners|squat observation balloons|blood angels death company"
        "|iron hands victory point bonus|crimson suns honour quest"
    ),
    "targeted fight": "squat bodyguards|dominatrix power warp field",
    "firing targeted fight end": "mega gargant",
    "targeted end": "kustom force field",
}

# The program applies these where the holder has the field, and else they are reminders.
_IF_HELD = {
    "firing": (
        "penetrating|ignores cover|ignores shields|one shot|anti aircraft|point defence x"
        "|retributors urban fighting|martyrs|targeting relay|zoanthrope warp blasts|fires twice"
    ),
    "firing targeted fight": "daemon engines|banelord titan special rules",
    "fight": (
        "squat close combat mastery hatred of orks|squats close combat mastery|hatred of chaos"
        "|psychic lance eldar knights|harlequins blessed|power lance|laser lance|lightning tail"
        "|kroot headhunters|catachan devils jungle skills|cryptek defence field|no mastery"
    ),
    "end": "iron hands bionics|iron warriors hq elites regeneration|regeneration|shields return",
    "targeted": (
        "bio titan hit locations|"
        "imperial knight ion shields|gargant power fields|jink|psychic save"
        "|stormtroopers barrage cover|mekboy power fields|wraithbone shield"
    ),
    "score": "necrons phase out|breaks independently|controls its card|transports do not count",
    # The program pays for these groups, and the End Phase names any card that has yet to join one.
    "": (
        "additional transports|kroot hordes|mycetic spores purchasing|orks clan break points"
        "|imperial confessor break point|outcasts"
    ),
    "morale": (
        "greater daemons princes inspire minions|auto pass hive mind tests|tau ethereals"
        "|wolf helm|commissar yarrick inspiration|fundamentalist inspiration"
    ),
    "fight morale": "imperial confessor zealous devotion|holy rage|confessors",
    "targeted fight": (
        "greater daemons princes that didnt hurt|greater daemons princes psychic vulnerability"
        "|summoning cores"
    ),
}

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
    r"|reduced by|\btimes\b|\b\dd\b|\baa\b"
)
UNKNOWN = Label(
    frozenset({"firing", "targeted", "fight", "morale", "end"}), changes_dice=True, is_listed=False
)


@cache
def _by_name() -> dict[str, Label]:
    tables = (
        ({"": _KEPT}, False, False),
        (_AT_THE_TABLE, False, True),
        (_NOT_APPLIED, True, True),
        (_IF_HELD, True, False),
    )
    return {
        name: Label(frozenset(cast(list[Moment], moments.split())), changes_dice, left_to_players)
        for table, changes_dice, left_to_players in tables
        for moments, names in table.items()
        for name in names.split("|")
    }


@lru_cache(maxsize=4096)
def stem_of(name: str) -> str:
    return without_number(words_of(name))


def is_left_to_players(name: str) -> bool:
    """Whether the program never applies a rule of this name, whatever its model has."""
    if label := _by_name().get(stem_of(name)):
        return label.left_to_players
    return bool(re.search(_LIST_BUILDING, words_of(name)))


@lru_cache(maxsize=4096)
def label_of(name: str, text: str) -> Label:
    if label := _by_name().get(stem_of(name)):
        return label
    if is_left_to_players(name):
        return Label(frozenset(), changes_dice=False, left_to_players=True)
    words = (text if name == PROSE else f"{name} {text}").casefold()
    changes_dice = bool(re.search(_KEYWORDS["score"], words) or re.search(_DICE, words))
    if healing := frozenset(each for each, form in _HEALING.items() if re.search(form, words)):
        return Label(healing, changes_dice, is_listed=False)
    if not changes_dice:
        # The players judge arcs of fire by eye, and need no reminder of them.
        words = " ".join(part for part in words.split(". ") if not re.search(r"\barc\b", part))
    moments = frozenset(moment for moment, form in _KEYWORDS.items() if re.search(form, words))
    if not moments and (changes_dice or not text):
        # Nothing says when it matters, so it is shown whenever it might.
        return UNKNOWN
    return Label(moments if changes_dice else moments - {"end"}, changes_dice, is_listed=False)
