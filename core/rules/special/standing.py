"""Whether each of a holder's rules is applied, by its row and by what the holder has."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core import factions
from core.army import abilities
from core.army.model import PROSE, Army, Card, HouseRule, Profile, Rule, Weapon
from core.factions.vocabulary.rule import Moment
from core.factions.vocabulary.rule import Rule as Row
from core.rules.special import companies, guesses, gunnery, paying, restated, rows, wording
from core.rules.special.abilities import BY_TYPE
from core.rules.special.grants import NOTHING, Grant, grant_of
from core.rules.special.guesses import EVERY_ROLL, Label
from core.rules.special.names import canonical, spelt

Holder = Army | Card | Profile | Weapon


class Standing(NamedTuple):
    name: str
    text: str
    applied: bool
    is_a_weapons: bool = False
    done: str = ""  # Though it is not applied, the program does this part of it.
    overruled_by: str = ""  # To apply both rules is to give the model nothing of this one.

    @property
    def status(self) -> str:
        if self.applied:
            return "applied"
        return "partly applied" if self.done else "not applied"

    @property
    def remark(self) -> str:
        """What its status leaves unsaid."""
        if self.overruled_by:
            return f"Its rule {self.overruled_by} overrules this one."
        row = rows.named(self.name) if self.applied else None
        return wording.CLAIMED if row and wording.must_be_claimed(row) else self.done

    @property
    def note(self) -> str:
        """What the program does with it, for a rule whose file has no text."""
        row = rows.named(self.name) if self.applied or self.done else None
        return wording.note(row) if row else ""

    @property
    def moments(self) -> frozenset[Moment]:
        """When to remind the players of it. Its text is searched only once this is asked."""
        if self.applied or self.is_for_the_table:
            return frozenset()
        moments = _label(self).moments
        if not self.is_a_weapons:
            return moments
        # What a weapon's rule says of saves and tests is about its target's, when it fires.
        return frozenset({"firing", *(moments & {"fight", "score"})})

    @property
    def is_for_the_table(self) -> bool:
        """It is about movement, sight or building an army, and can change no roll."""
        return not (self.applied or _label(self).changes_dice)


def _label(standing: Standing) -> Label:
    row = rows.named(standing.name)
    if row is None:
        return guesses.guess(standing.name, standing.text)
    return Label(EVERY_ROLL if row.moments is None else frozenset(row.moments), row.changes_dice)


def rules_of(holder: Holder) -> list[Standing]:
    """The holder's own rules: a model's leave out its card's and its weapons'."""
    if isinstance(holder, Profile):
        return list(_of_model(holder))
    rules = _said_once(holder.rules)
    if (
        isinstance(holder, Weapon)
        and holder.notes
        and all(each.name != PROSE for each in holder.rules)
    ):
        rules += (Rule(PROSE, holder.notes),)  # These words of its line were not understood.
    return [_standing(rule, holder) for rule in rules]


def _said_once(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """A catalogue often gives a rule, such as an arc of fire, both by name and as prose."""
    named = {rule.text for rule in rules if rule.name != PROSE}
    return tuple(rule for rule in rules if rule.name != PROSE or rule.text not in named)


def touches_the_books(standing: Standing) -> bool:
    """Whether the rule changes a die or the score."""
    is_unlisted = standing.applied and rows.named(standing.name) is None
    return is_unlisted or _label(standing).changes_dice


@lru_cache(maxsize=1024)
def _of_model(profile: Profile) -> tuple[Standing, ...]:
    return (
        *(_standing(rule, profile) for rule in _said_once(profile.rules)),
        *(
            _standing(rule, profile)._replace(name=spelt(profile, rule.name))
            for rule in _unnamed_abilities(profile)
        ),
        *map(_house_rule, profile.house_rules),
    )


def _unnamed_abilities(profile: Profile) -> Iterator[Rule]:
    """The abilities that no named rule accounts for. A rule that is not applied hides none."""
    named = set()
    for rule in profile.rules:
        row = rows.named(rule.name)
        named |= {
            rows.stem_of(rule.name),
            abilities.words_of(rule.name),
            row.ability if row else "",
        }
        if _standing(rule, profile).applied:
            named.update(map(abilities.without_number, grant_of(rule.name).abilities))
    for ability in profile.abilities:
        if not {abilities.without_number(ability), abilities.words_of(ability)} & named:
            yield Rule(ability)


def _house_rule(rule: HouseRule) -> Standing:
    when = f" ({rule.when})" if rule.when else ""
    return Standing(rule.name, f"House rule: {rule.change:+} {rule.roll}{when}", True)


def _standing(rule: Rule, holder: Holder) -> Standing:
    row = rows.named(rule.name)
    if isinstance(holder, Profile) and (other := _overruling(holder, rule)):
        return Standing(rule.name, rule.text, applied=True, overruled_by=other)
    applied, done = False, ""
    if row and row.is_played and _has_its_part(holder, rule, row):
        applied = not row.left_to_players
        done = "" if applied else wording.summary(row)
    elif rule.name == PROSE and isinstance(holder, Profile):
        found = list(restated.found_in(rule.text, holder))
        applied = any(each.words.rstrip(".") == rule.text.rstrip(".") for each in found)
        done = "" if applied else " ".join(filter(None, (each.done for each in found)))
    return Standing(rule.name, rule.text, applied, isinstance(holder, Weapon), done)


def _has_its_part(holder: Holder, rule: Rule, row: Row) -> bool:
    """Whether the holder has the abilities or numbers by which the program plays the row."""
    grant = grant_of(rule.name)
    if row.reward or (row.powers and not row.gives):
        return True
    if row.fires and isinstance(holder, Card):
        return True
    if row.gunnery and not row.ability and not isinstance(holder, Weapon):
        weapons = (weapon for each in _models(holder) for weapon in each.weapons)
        return any(row in gunnery.rows_of(weapon) for weapon in weapons)
    if row.against_structures:
        is_fired = isinstance(holder, Card) and gunnery.weapons_of(holder)
        return bool(is_fired) or isinstance(holder, Weapon | Profile)
    if isinstance(holder, Weapon):
        if row.gunnery:
            return True
        if row.applied_if_weapon:
            return row.applied_if_weapon(holder)
        return bool(grant.weapon) and _weapon_has(holder, grant)
    if row.in_the_numbers:
        return True
    if row.joins:
        return bool(row.left_to_players) or _has_joined(holder)
    if row.ability or grant != NOTHING or row.takes_away or row.applied_if or row.applied_if_weapon:
        return any(_model_plays(each, rule, row) for each in _models(holder))
    if isinstance(holder, Profile):
        return False
    if row.faction:
        name = holder.faction if isinstance(holder, Army) else holder.ally
        return factions.named(name) is row.faction
    return isinstance(holder, Card) and row.pays is not None and paying.pays_as(holder, row.pays)


def _has_joined(holder: Army | Card | Profile) -> bool:
    if isinstance(holder, Army):
        return not companies.openings(holder)
    return isinstance(holder, Card) and (holder.joins is not None or holder.kind == "company")


def _overruling(profile: Profile, rule: Rule) -> str:
    """The name of another of its rules that has taken away all that this one gives."""
    given = grant_of(rule.name).abilities
    if not given or any(_has_ability(profile, name) for name in given):
        return ""
    by_type = [BY_TYPE[profile.type]] if profile.type in BY_TYPE else []
    found = filter(
        None,
        map(rows.named, (*(each.name for each in profile.rules), *profile.abilities, *by_type)),
    )
    return next((row.name for row in found if set(given) <= set(row.takes_away)), "")


def _models(holder: Army | Card | Profile) -> Iterator[Profile]:
    if isinstance(holder, Profile):
        yield holder
    else:
        for card in holder.cards if isinstance(holder, Army) else [holder]:
            yield from card.models


def _model_plays(profile: Profile, rule: Rule, row: Row) -> bool:
    grant = grant_of(rule.name)
    if rule.name in profile.abilities and canonical(rule.name):
        return True
    if grant.weapon:
        return row.ability in profile.abilities or _is_armed_with(profile, grant)
    if row.applied_if_weapon:
        return any(map(row.applied_if_weapon, profile.weapons))
    if row.applied_if and not grant.model and not row.applied_if(profile):
        return False
    # An ability's name may lack its number, as 'Point Defence (X)' does.
    needed = grant.abilities or tuple(filter(None, [row.ability]))
    return (
        all(_has_ability(profile, name) for name in needed)
        and all(_has_number(profile, field, text) for field, text in grant.model)
        and (bool(row.ability) or not any(abilities.has(profile, name) for name in row.takes_away))
    )


def _weapon_has(weapon: Weapon, grant: Grant) -> bool:
    """Six One Shot missiles are six shots, but Penetrating +1 is not Penetrating +3."""
    return all(
        getattr(weapon, field) == value if field == "penetrating" else getattr(weapon, field)
        for field, value in grant.weapon
    )


def _is_armed_with(profile: Profile, grant: Grant) -> bool:
    in_combat = (("penetrating", abilities.number_of(profile, "combat penetrating")),)
    return grant.weapon == in_combat or any(_weapon_has(each, grant) for each in profile.weapons)


def _has_number(profile: Profile, field: str, text: str) -> bool:
    """A player may have corrected the number, and the rule is still applied with that."""
    if field == "wounds":
        return profile.wounds > 1 or text == "1"
    if field == "power_fields":
        return bool(profile.power_fields or profile.power_field_die)
    return bool(getattr(profile, field))


def _has_ability(profile: Profile, name: str) -> bool:
    if name == "hard to hit" and abilities.has(profile, "hard to hit on charge"):
        return True
    return abilities.has(profile, abilities.without_number(name))
