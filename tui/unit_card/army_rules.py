"""Every named rule of the armies in a game, once each, with who has it."""

from collections.abc import Iterator
from typing import NamedTuple

from core.game import reminders
from core.game.state import Side
from core.rules.special.standing import Standing


class ArmyRule(NamedTuple):
    name: str
    applied: bool
    text: str
    holders: list[str]


def _held(side: Side) -> Iterator[tuple[str, list[Standing]]]:
    yield "the army", reminders.rules_of_army(side)
    for card in side.cards:
        yield card.details.name, reminders.rules_of_card(card)
        for profile in dict.fromkeys(model.profile for model in card.models):
            yield profile.name, reminders.rules_of(profile)
            yield from ((weapon.name, reminders.rules_of(weapon)) for weapon in profile.weapons)


def rules_in(side: Side) -> list[ArmyRule]:
    found: dict[tuple[str, bool, str], dict[str, None]] = {}
    for holder, standings in _held(side):
        for each in standings:
            text = each.text or each.note
            if each.text and each.remark:
                text += f" (Endphase: {each.remark})"
            found.setdefault((each.name, each.applied, text), {})[holder] = None
    rules = [ArmyRule(*rule, list(holders)) for rule, holders in found.items()]
    return sorted(rules, key=lambda rule: rule.name.casefold())
