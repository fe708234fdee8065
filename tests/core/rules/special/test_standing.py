"""Which rules are applied, and when the others are shown."""

import pytest

from core.army.model import Army, Card, HouseRule, Profile, Rule, Weapon
from core.rules.special.standing import rules_of, touches_the_books


def only(holder):
    (standing,) = rules_of(holder)
    return standing


def ruled(name, text="", **fields):
    return Profile("Model", rules=(Rule(name, text),), **fields)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Quickdraw", {"abilities": ("quickdraw",)}),
        ("Mindless Automatons", {"abilities": ("fearless", "immune to ethereal")}),
        ("Point Defence (X)", {"abilities": ("point defence 3",)}),
        ("Wounds : 3", {"wounds": 3}),
        ("D3 +3 Power Fields", {"power_fields": 3, "power_field_die": 3}),
        ("Superheavy", {"type": "superheavy"}),
        ("Penetrating (+1)", {"weapons": (Weapon("Gun", penetrating=1),)}),
    ],
)
def test_a_rule_is_applied_only_if_its_holder_has_the_field(name, fields):
    standing = only(ruled(name, **fields))
    assert (standing.name, standing.applied, standing.moments) == (name, True, frozenset())
    lacking = only(ruled(name))
    assert not lacking.applied
    assert lacking.moments


def test_another_weapons_penetrating_is_not_this_rules():
    assert not only(ruled("Penetrating (+3)", weapons=(Weapon("Gun", penetrating=1),))).applied


def test_a_rule_that_is_applied_in_part_is_a_reminder_beside_its_ability():
    lance, ability = rules_of(ruled("Power Lance", abilities=("shock lance",)))
    assert (lance.applied, lance.moments) == (False, {"fight"})
    assert (ability.name, ability.applied) == ("shock lance", True)


@pytest.mark.parametrize(
    ("name", "text", "moments", "touches"),
    [
        ("Agile", "", set(), False),
        ("Moon Force Composition", "Spend 75% on Moon units.", set(), False),
        ("Stealth", "", set(), False),
        ("Skimmer", "", set(), False),
        ("Psychic Power : Zap", "Kills on 4+.", set(), True),
        ("Tusks", "+1 CAF against walkers.", {"fight"}, True),
        ("Bounty", "The enemy gets 2 VP for its head.", {"score"}, True),
        ("Special Rules", "Its gun has a 90 degree arc of fire.", set(), False),
    ],
)
def test_when_a_reminder_matters(name, text, moments, touches):
    standing = only(ruled(name, text))
    assert (standing.applied, standing.moments) == (False, moments)
    assert touches_the_books(standing) == touches


def test_an_unknown_ability_is_shown_at_every_moment():
    standing = only(Profile("Model", abilities=("moon howl",)))
    assert standing.moments == {"firing", "targeted", "fight", "morale", "end"}


def test_a_house_rule_is_applied():
    standing = only(Profile("Model", house_rules=(HouseRule("Frenzy", "caf", 1, "charge"),)))
    assert (standing.name, standing.applied, touches_the_books(standing)) == ("Frenzy", True, True)


def test_a_scoring_rule_is_applied_only_if_the_card_pays_that_way():
    rules = (Rule("Titan Battlegroup VP Awards"),)
    assert only(Card("Titans", pays="each", rules=rules)).applied
    assert only(Card("Titans", rules=rules)).moments == {"score"}


def test_a_clans_break_point_is_not_applied_while_a_card_has_no_clan():
    def army(joins):
        boyz = (Profile("Boyz"),)
        support = Card("Extra", models=boyz, kind="support", joins=joins)
        cards = (Card("Clan", models=boyz, kind="company"), support)
        return Army("Waagh", "orks", cards, rules=(Rule("Orks - Clan Break Points"),))

    assert only(army(1)).applied
    assert not only(army(None)).applied
    assert not only(army(None)).moments
