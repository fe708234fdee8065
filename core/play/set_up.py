"""What the rules decide before the first command. A save records it, and never asks again."""

from random import Random

from msgspec.structs import replace

from core.army.model import Army, Profile
from core.game.events import Setup
from core.rules import victory
from core.text import clean


def prepare(setup: Setup) -> Setup:
    # These dice have a stream of their own, so that a seed gives the same game dice as ever.
    dice = Random(None if setup.seed is None else f"{setup.seed}:set-up")
    first, second = (_with_fields_rolled(army, dice) for army in setup.armies)
    usual = victory.usual_target(first.points, second.points)
    rolls = (*_told("a", setup.armies[0], first), *_told("b", setup.armies[1], second))
    return replace(setup, armies=(first, second), usual_target=usual, rolls=rolls)


def _with_fields_rolled(army: Army, dice: Random) -> Army:
    cards = [
        replace(card, models=tuple(new for old in card.models for new in _rolled(old, dice)))
        for card in army.cards
    ]
    return replace(army, cards=tuple(cards))


def _rolled(profile: Profile, dice: Random) -> list[Profile]:
    """Each Gargant of a line rolls for its own power fields, and so gets a line of its own."""
    sides = profile.power_field_die
    if not sides:
        return [profile]
    rolled = []
    for _ in range(profile.count):
        face = int(dice.random() * sides) + 1
        notes = clean(
            f"{profile.notes} Power fields: {profile.power_fields} + {face} on a D{sides}."
        )
        fields = profile.power_fields + face
        rolled.append(
            replace(profile, count=1, power_fields=fields, power_field_die=0, notes=notes)
        )
    return rolled


def _told(letter: str, before: Army, after: Army) -> list[str]:
    told = []
    for number, (was, card) in enumerate(zip(before.cards, after.cards, strict=True), 1):
        if any(profile.power_field_die for profile in was.models):
            fields = ", ".join(str(each.power_fields) for each in card.models if each.power_fields)
            told.append(f"{card.name} {letter}{number} has rolled {fields} power fields.")
    return told
