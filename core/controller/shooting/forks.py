"""The steps by which a weapon's rule turns one shot into several, or into another kind."""

from collections.abc import Callable, Sequence
from typing import Protocol, Self, TypeVar

from core.army.rolls import read_roll
from core.rules import scatter, shot
from core.rules.close_combat import USUAL_DICE, Stance
from core.rules.modifiers import Need
from core.rules.shot import Fork, Shot, Sixes, Step
from core.rules.wounds import Die
from core.text import plural

_RELAY = shot.Test("relay", "for the table", "relay", "passed on")


class Forking(Protocol):
    @property
    def shot(self) -> Shot: ...

    def with_steps(self, **steps: Step) -> Self: ...


T = TypeVar("T", bound=Forking)


def so_many(amount: str, what: str, target: T) -> Fork:
    """`amount` is a number, or a roll such as 'D3'."""
    if amount.isdecimal():
        return Fork((), lambda _: [target] * int(amount), lambda _: f"{amount} {what}")
    roll = read_roll(amount)
    dice = (Die("how-many", roll.sides, f"{roll.text} {what}"),) * roll.dice
    return Fork(dice, lambda rolls: [target] * (sum(rolls) + roll.plus))


def harder_on_a_six(usual: T, on_a_six: T, need: Need) -> T:
    """A shot that needed 7 or more can only have hit with a 6."""
    faces = max(1, need.faces)
    step = Sixes(
        (Die("hit", faces, "hit"),), lambda rolls: [on_a_six if rolls[0] == faces else usual]
    )
    return usual.with_steps(hits=step)


def crossing(firers: int, need: Need, with_tsm: Callable[[int], T]) -> T:
    """However many of them hit, it is one hit."""
    by_hits = [with_tsm(-more) for more in range(firers)]
    checks = [die for step in shot.hitting(need) for die in step.dice]

    def hits(rolls: Sequence[int]) -> int:
        return sum(all(rolls[firer::firers]) for firer in range(firers))

    step = Fork(
        tuple(check for check in checks for _ in range(firers)),
        lambda rolls: by_hits[: hits(rolls)][-1:],
        lambda rolls: f"one hit, at TSM {1 - hits(rolls)}" if hits(rolls) else "",
    )
    return by_hits[0].with_steps(to_hit=step, after_a_six=shot.NOTHING)


def relayed(others: int, need: Need, target: T) -> T:
    """A hit brings one more for each of the others that has passed its shot on."""
    if others < 1:
        return target
    step = Fork(
        (shot.Check(_RELAY, need),) * others,
        lambda rolls: [target] * (1 + sum(rolls)),
        lambda rolls: plural(1 + sum(rolls), "hit"),
    )
    return target.with_steps(hits=step)


def fight(caf: int, stance: Stance, blows: Callable[[int], int], beaten: T, more: int) -> T:
    """A round of close combat, against something that is gone afterwards.

    That may have one more die, with `more` faces.
    """
    own = (Die("attacker-dice", 6, "attacker's dice"),) * USUAL_DICE + (
        Die("more-attack-dice", more, f"D{more} more"),
    ) * bool(more)
    dice = own + (Die("target-dice", 6, "target's dice"),) * stance.dice

    def scores(rolls: Sequence[int]) -> tuple[int, int]:
        return sum(rolls[: len(own)]) + caf, sum(rolls[len(own) :]) + stance.bonus

    def branches(rolls: Sequence[int]) -> list[T]:
        ours, theirs = scores(rolls)
        return [beaten] * blows(ours - theirs) if ours > theirs else []

    step = Fork(dice, branches, lambda rolls: "a fight, {} against {}".format(*scores(rolls)))
    return beaten.with_steps(hits=step)


def by_the_scatter_die(usual: T, on_a_double: T) -> T:
    def branches(rolls: Sequence[int]) -> list[T]:
        if rolls[0] < scatter.HIT:
            return []
        return [on_a_double if rolls[1] == rolls[2] else usual]

    def says(rolls: Sequence[int]) -> str:
        if rolls[0] < scatter.HIT:
            return f"an arrow, {rolls[1] + rolls[2]} cm"
        return "a Hit and a double" if rolls[1] == rolls[2] else "a Hit"

    dice = (Die("scatter", 6, "scatter", "5 or 6 is a Hit"), *(Die("distance", 6, "distance"),) * 2)
    return usual.with_steps(to_hit=Fork(dice, branches, says), after_a_six=shot.NOTHING)
