"""A close combat between two units: every pair's fight, as one entry."""

import re
from collections import deque
from typing import TypeVar

from msgspec.structs import replace

from core.controller.combat import pairing
from core.controller.combat.assault import Meetings, plan_fight
from core.controller.combat.fights import Pair, Verdict, not_entered, roll_off, take_verdict
from core.controller.combat.pairing import Couple
from core.controller.commands import Melee
from core.controller.dice import TIE
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import lookup, reminders
from core.game.log import Line, Words
from core.game.state import Model
from core.text import either, plural, quoted

T = TypeVar("T")

_VERDICT = re.compile(rf"([ab])([1-9][0-9]{{0,2}})?|{TIE}")


def melee(resolution: Resolution, command: Melee) -> None:
    game = resolution.game
    if command.losers and command.totals is not None:
        raise Refused("give 'totals' or 'losers', not both")
    totals, verdicts = deque(command.totals or ()), deque(_verdicts(command.losers))
    couples = pairing.pair_off(game, command)
    pairing.check_claims(game, command, couples)
    first, second = (lookup.find_unit(game, name).who for name in (command.first, command.second))
    resolution.begin(first)
    skipped = _not_entered(resolution, command, couples)
    markers = {model: model.condition.markers for couple in couples for model in couple}
    heading, fought = len(resolution.lines) - 1, 0
    for place, couple in enumerate(couples, 1):
        if not pairing.can_fight(couple):
            continue
        fought += 1
        fighters = plan_fight(game, pairing.fight_of(game, command, couple))
        if command.losers:
            resolution.begin(couple[0].who)
            verdict = _next(verdicts, "losers", couple)
            take_verdict(resolution, fighters, verdict, fighters[0], can_ask=False)
        else:
            said = (None, None) if command.totals is None else _totals(totals, fighters, couple)
            roll_off(resolution, fighters, said, f"Pair {place} of {len(couples)}: ")
        resolution.remind(
            [each for each in reminders.of_fight(*couple) if each not in resolution.reminders]
        )
    pairs = f"close combat with {second.label}, in {plural(len(couples), 'pair')}"
    pairs += f", of which {fought} fought" if fought < len(couples) else ""
    resolution.lines[heading:] = [
        Line(first, (Words(pairs),)),
        *(replace(line, kind="detail") for line in resolution.lines[heading + 1 :]),
    ]
    if totals or verdicts:
        word = "totals" if totals else "losers"
        raise Refused(f"too many {word}: {len(totals or verdicts)} left after the last pair")
    own, theirs = (_losses(set(side), markers) for side in zip(*couples, strict=True))
    resolution.begin(first)
    resolution.add(f"loses {own}, and {second.label} loses {theirs}")
    if skipped:
        resolution.aside("Not entered before this close combat", either(skipped, "and"))


def _losses(models: set[Model], markers_before: dict[Model, int]) -> str:
    """The dead, and any markers on the living, which may yet be the end of them."""
    living = [model for model in models if not model.condition.destroyed]
    words = str(len(models) - len(living))
    if taken := sum(model.condition.markers - markers_before[model] for model in living):
        words += f" and takes {plural(taken, 'marker')}"
        if collapsed := sum(model.condition.collapsed for model in living):
            words += f", with {collapsed} collapsed"
    return words


def _verdicts(text: str) -> list[Verdict]:
    letters = text.replace(",", "")
    if _VERDICT.sub("", letters) or re.search(r",[0-9]", text):
        raise Refused(
            f"losers: {quoted(text)} is not a, b or {TIE} for each pair, as in a,b3,{TIE}"
        )
    return [
        Verdict(found[1] or TIE, int(found[2]) if found[2] else None)
        for found in _VERDICT.finditer(letters)
    ]


def _next(given: deque[T], word: str, couple: Couple) -> T:
    if not given:
        raise Refused(f"too few {word}: none is left for {couple[0].id} against {couple[1].id}")
    return given.popleft()


def _totals(given: deque[int], fighters: Pair, couple: Couple) -> list[int | None]:
    """A model that rolls no dice takes no total."""
    return [_next(given, "totals", couple) if each.stance.dice else None for each in fighters]


def _not_entered(resolution: Resolution, command: Melee, couples: list[Couple]) -> list[str]:
    """Each kind of roll is named once, with the command for the first pair that owes it."""
    kinds: dict[str, str] = {}
    meetings = Meetings(resolution.game)
    for couple in couples:
        for words in not_entered(meetings, command, *couple):
            kinds.setdefault(words.partition(" ('")[0], words)
    return list(kinds.values())
