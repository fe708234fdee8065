"""A psychic power that is a contest of dice, which may turn on the one who uses it."""

import re
from collections.abc import Sequence

from core.army.model import Profile, known_as
from core.rules import abilities
from core.rules.shot import Outcome, Step
from core.rules.wounds import Condition, Die

ATTACKERS_DICE = 2


def is_greater_daemon(profile: Profile) -> bool:
    ability = abilities.of(profile)
    return ability.daemonic and "Creates Fear" in ability.dread


def _daemons_dice(profile: Profile) -> int:
    name = known_as(profile).casefold()
    if is_greater_daemon(profile) or "avatar" in name:
        return 3
    return 2 if re.search("wraithguard|wraithlord|dreadn[ao]ught", name) else 1


class Duel(Step):
    def __init__(self, kind: str, target: Profile) -> None:
        theirs = _daemons_dice(target) if kind == "daemon" else 1
        self.dice = (Die(6, "psyker's die"),) * ATTACKERS_DICE + (Die(6, "target's die"),) * theirs
        self.terms = f"its {ATTACKERS_DICE}D6 must beat {theirs}D6"

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(before, sum(rolls[:ATTACKERS_DICE]) > sum(rolls[ATTACKERS_DICE:]))

    @staticmethod
    def backfires(rolls: Sequence[int]) -> bool:
        return sum(rolls[ATTACKERS_DICE:]) >= 2 * sum(rolls[:ATTACKERS_DICE])
