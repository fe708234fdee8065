"""What the rules decide before the first command. A save records it, and never asks again."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from core import factions
from core.army.model import Army, Profile
from core.game import reserves, seating
from core.game.apply import new_game
from core.game.events import Settings, Setup
from core.game.state import CardInPlay, Side
from core.rules import victory
from core.rules.scenario import Scenario
from core.rules.special import mobs, trains
from core.text import clean, plural


def prepare(setup: Setup) -> Setup:
    # These dice have a stream of their own, so that a seed gives the same game dice as ever.
    dice = Random(None if setup.seed is None else f"{setup.seed}:set-up")
    first, second = (
        _with_fields_rolled(trains.coupled(mobs.formed(army)), dice) for army in setup.armies
    )
    told = [*_told("a", setup.armies[0], first), *_told("b", setup.armies[1], second)]
    settings, scenario = with_scenario(setup.settings), setup.settings.scenario
    if settings.target is not None:
        scenario.check_has_target()
    if scenario.name:
        told.append(f"{scenario.name}. {scenario.about}".strip())
    if scenario.turn_die and settings.turns is None:
        settings = replace(settings, turns=scenario.turns + _roll(dice, scenario.turn_die))
        told.append(f"It lasts {scenario.turns_text} turns: {settings.turns} was rolled.")
    named = seating.names_of_both(*setup.players)
    usual = victory.usual_target(first.points, second.points, scenario=scenario)
    setup = replace(setup, armies=(first, second), settings=settings, players=named)
    late: list[str] = []
    for side in new_game(setup).sides:
        told += _about_a_team(side)
        told += _short_of(scenario, side)
        if scenario.reserves:
            waiting = reserves.at_the_start(side, scenario.reserves)
            late += (card.id for card in waiting)
            told.append(_about_reserves(side, waiting))
    return replace(setup, usual_target=usual, rolls=tuple(told), in_reserve=tuple(late))


def with_scenario(settings: Settings) -> Settings:
    """The scenario's numbers, wherever the players have given none of their own."""
    scenario = settings.scenario
    return replace(
        settings,
        objectives=scenario.objectives if settings.objectives is None else settings.objectives,
        target=settings.target or scenario.target,
        turns=settings.turns or (None if scenario.turn_die else scenario.turns or None),
    )


def _roll(dice: Random, sides: int) -> int:
    return int(dice.random() * sides) + 1


def _about_a_team(side: Side) -> Iterator[str]:
    ways = {factions.named(name).scores_wipe_outs for name in side.faction_names}
    if len(ways | {factions.named(side.faction_name).scores_wipe_outs}) > 1:
        yield f"Side {side.letter.upper()} is mixed, so it scores objectives and no wipe-outs."


def _short_of(scenario: Scenario, side: Side) -> Iterator[str]:
    if 0 < side.points < scenario.least_points:
        yield f"{side.label} has fewer than the scenario's {scenario.least_points} points."
    kinds = [card.details.kind for card in side.cards]
    if any(kinds) and kinds.count("company") < scenario.least_companies:
        yield f"{side.label} has fewer than its {scenario.least_companies} companies."


def _about_reserves(side: Side, waiting: list[CardInPlay]) -> str:
    if not any(card.details.kind == "company" for card in side.cards):
        return f"{side.label} has no card marked as a company: use 'reserve' on those that wait."
    words = f"{side.label} starts with {plural(len(waiting), 'card')} in reserve"
    if unknown := sum(not card.details.kind for card in side.cards):
        words += f", and leaves {plural(unknown, 'card')} of no kind on the table"
    if reserves.unattached(side) and any(card.details.kind == "company" for card in waiting):
        return f"{words}. Its list does not say whose support is whose: 'reserve' theirs."
    return f"{words}: 'reserve' and 'arrive' choose others."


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
        face = _roll(dice, sides)
        earlier = profile.notes and profile.notes.removesuffix(".") + "."
        notes = clean(f"{earlier} Power fields: {profile.power_fields} + {face} on a D{sides}.")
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
