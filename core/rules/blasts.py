"""What a blast does to each kind of model, and the words for that [Core 35]."""

from typing import Literal

from core.army.blast import Blast
from core.army.model import Profile
from core.rules import classes, damage

Fate = Literal["spared", "crushed", "hit", "failed saves"]


def fate(blast: Blast, profile: Profile) -> Fate:
    if blast.infantry and profile.type != "infantry":
        return "spared"
    if blast.titans and (damage.kind(profile).has_template or profile.type == "bio-titan"):
        return "failed saves"
    is_small = classes.of(profile).pinning < classes.KNIGHT
    return "crushed" if blast.crushes == "all" or (blast.crushes and is_small) else "hit"


def where(blast: Blast, cm: int = 0, hour: int = 0) -> str:
    """Where to look for those who are caught. Dice that are yet to be rolled stand as dice."""
    distance = f"{cm or blast.cm or f'{blast.dice}D6'} cm"
    direction = f"towards {hour} o'clock" if hour else "in a random direction"
    if blast.way == "blast":
        return f"within {distance}"
    if blast.way == "falls":
        return f"beneath its fall {direction}"
    return f"beneath it, {distance} {direction}" if blast.dice or blast.cm else "beneath it"


def harm(blast: Blast) -> str:
    hit = "an ethereal hit" if blast.ethereal else "a hit"
    hit += f" on {blast.hit}+" if blast.hit else ""
    hit += f" at TSM {blast.tsm}" + (" that slays" if blast.slay else "")
    words = {"": hit, "small": f"no save below a Knight, and else {hit}", "all": "no save"}
    titans = f", but {blast.titans} failed saves on a template" if blast.titans else ""
    return words[blast.crushes] + titans + (", for infantry only" if blast.infantry else "")
