"""Which of a holder's named rules the program applies, and when the others may matter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from core import factions
from core.army import abilities
from core.army.model import (
    NO_TEMPLATE,
    PROSE,
    Army,
    Card,
    HouseRule,
    Profile,
    Rule,
    Weapon,
    known_as,
)
from core.rules.special import companies, rule_remarks
from core.rules.special.grants import NOTHING, WEAPON_ABILITIES, Grant, grant_of
from core.rules.special.names import canonical, spelt
from core.rules.special.paying import terms_of
from core.rules.special.rule_table import Moment, is_left_to_players, label_of, stem_of

__all__ = ["Moment", "Standing", "rules_of", "touches_the_books"]

Holder = Army | Card | Profile | Weapon


class Standing(NamedTuple):
    name: str
    text: str
    applied: bool
    is_a_weapons: bool = False
    done: str = ""  # Though it is not applied, the program does this part of it.

    @property
    def status(self) -> str:
        if self.applied:
            return "applied"
        return "partly applied" if self.done else "not applied"

    @property
    def remark(self) -> str:
        """What its status leaves unsaid."""
        return rule_remarks.on_applied(Rule(self.name, self.text)) if self.applied else self.done

    @property
    def moments(self) -> frozenset[Moment]:
        """When to remind the players of it. Its text is searched only once this is asked."""
        if self.applied:
            return _TO_REMEMBER.get(stem_of(self.name), _NEVER)
        label = label_of(self.name, self.text)
        if self.is_a_weapons:
            return _for_a_weapon(
                label.moments, label.changes_dice or grant_of(self.name) != NOTHING
            )
        return label.moments


def _any_ability(*names: str) -> Callable[[Profile], bool]:
    return lambda profile: any(abilities.has(profile, name) for name in names)


def _regenerates(profile: Profile) -> bool:
    return profile.regeneration is not None


def _fires_twice(weapon: Weapon) -> bool:
    return weapon.barrage > 0 and weapon.dice == 2


# A rule whose name gives no number or ability is applied if its model has this.
_NEEDS_OF_MODEL: dict[str, Callable[[Profile], bool]] = {
    "bio titan hit locations": lambda profile: profile.template not in ("", NO_TEMPLATE),
    "bio titan regeneration": _regenerates,
    "controls its card": lambda profile: profile.leader,
    "daemon engines": _any_ability(
        "never outnumbered", "glamour of slaanesh", "khorne engine", "chaos reward cards"
    ),
    "fires twice": lambda profile: any(map(_fires_twice, profile.weapons)),
    "fixed armour save": lambda profile: bool(profile.save and profile.save.fixed),
    "gargant power fields": lambda profile: bool(profile.power_fields or profile.power_field_die),
    "imperial knight ion shields": _any_ability("knight shield"),
    "iron hands bionics": _regenerates,
    "iron warriors hq elites regeneration": _regenerates,
    "jink": lambda profile: bool(profile.save and profile.save.fixed),
    "multiple wounds": lambda profile: profile.wounds > 1,
    "outcasts": lambda profile: "flayed" in abilities.words_of(known_as(profile)),
    "penetrating attacks vs bio titans": lambda profile: profile.type == "bio-titan",
    "no mastery": lambda profile: not abilities.has(profile, "squat mastery"),
    "point defence x": _any_ability("point defence"),
    "psychic save": lambda profile: profile.psychic_save is not None,
    "regeneration": _regenerates,
    "shields return": lambda profile: profile.void_shields > 0,
    "superheavy": lambda profile: profile.type in ("superheavy", "knight", "praetorian", "titan"),
}
_BY_FACTION = {
    "hive mind cards": factions.TYRANIDS,
    "multi wound creatures regeneration superheavies": factions.TYRANIDS,
    "necrons phase out": factions.NECRONS,
    "necrons reserves": factions.NECRONS,
    "necrons scoring points": factions.NECRONS,
    "necrons vs tyranids": factions.NECRONS,
    "tyranid morale": factions.TYRANIDS,
    "victory points": factions.TYRANIDS,
}
_JOINS = (
    *companies.SPORES,
    *("additional transports", "imperial confessor break point"),
    *("kroot hordes", "orks clan break points"),
)
# These only explain the break point and VP that the card has already.
_IN_THE_NUMBERS = (
    *("breaks independently", "squat units break points vp", "talissera ritual"),
    "transports do not count",
)
# The program does not keep who is under these, so it cannot ask for their tests by itself.
_TO_REMEMBER: dict[str, frozenset[Moment]] = {"holy rage": frozenset({"end"})}
_NEVER: frozenset[Moment] = frozenset()


def rules_of(holder: Holder) -> list[Standing]:
    """The holder's own rules: a model's leave out its card's and its weapons'."""
    if isinstance(holder, Profile):
        return list(_of_model(holder))
    rules = holder.rules
    if isinstance(holder, Weapon) and holder.notes and all(rule.name != PROSE for rule in rules):
        rules += (Rule(PROSE, holder.notes),)  # These words of its line were not understood.
    return [_standing(rule, holder) for rule in rules]


def touches_the_books(standing: Standing) -> bool:
    """Whether the rule changes a die or the score."""
    label = label_of(standing.name, standing.text)
    return label.changes_dice or (standing.applied and not label.is_listed)


@lru_cache(maxsize=1024)
def _of_model(profile: Profile) -> tuple[Standing, ...]:
    return (
        *(_standing(rule, profile) for rule in profile.rules),
        *(
            _standing(rule, profile)._replace(name=spelt(profile, rule.name))
            for rule in _unnamed_abilities(profile)
        ),
        *map(_house_rule, profile.house_rules),
    )


# These rules account for an ability that their names do not give.
_ALSO_NAMES = {"imperial knight ion shields": "knight shield", "point defence x": "point defence"}


def _unnamed_abilities(profile: Profile) -> Iterator[Rule]:
    """The abilities that no named rule accounts for. A rule that is not applied hides none."""
    named = set()
    for rule in profile.rules:
        own = canonical(rule.name) or abilities.words_of(rule.name)
        named |= {abilities.without_number(own), _ALSO_NAMES.get(own, own)}
        if _standing(rule, profile).applied:
            named.update(map(abilities.without_number, grant_of(rule.name).abilities))
    for ability in profile.abilities:
        if not {abilities.without_number(ability), abilities.words_of(ability)} & named:
            yield Rule(ability)


def _house_rule(rule: HouseRule) -> Standing:
    when = f" ({rule.when})" if rule.when else ""
    return Standing(rule.name, f"House rule: {rule.change:+} {rule.roll}{when}", True)


def _standing(rule: Rule, holder: Holder) -> Standing:
    profile = holder if isinstance(holder, Profile) else None
    applied = not is_left_to_players(rule.name) and _is_applied(rule, holder)
    applied = applied or (profile is not None and rule_remarks.is_all_applied(rule, profile))
    done = "" if applied else rule_remarks.on_unapplied(rule, profile)
    return Standing(rule.name, rule.text, applied, isinstance(holder, Weapon), done)


def _for_a_weapon(moments: frozenset[Moment], matters: bool) -> frozenset[Moment]:
    """What a weapon's rule says of saves and tests is about its target's, when it fires."""
    kept = moments & {"firing", "fight", "score"}
    return frozenset({"firing", *kept}) if matters else kept


def _is_applied(rule: Rule, holder: Holder) -> bool:
    grant, stem = grant_of(rule.name), stem_of(rule.name)
    if isinstance(holder, Weapon):
        if stem == "fires twice":
            return _fires_twice(holder)
        return bool(grant.weapon) and _weapon_has(holder, grant)
    if isinstance(holder, Profile) and rule.name in holder.abilities and canonical(rule.name):
        return True
    if grant.abilities == ("squat mastery",) and _is_denied_mastery(holder):
        return True
    if grant != NOTHING:
        needs = _NEEDS_OF_MODEL.get(stem, lambda _: True)
        return any(_model_has(each, grant) and needs(each) for each in _models(holder))
    if stem in _NEEDS_OF_MODEL:
        return any(map(_NEEDS_OF_MODEL[stem], _models(holder)))
    if stem in _IN_THE_NUMBERS:
        return True
    if isinstance(holder, Profile):
        return False
    if stem in _BY_FACTION:
        faction = holder.faction if isinstance(holder, Army) else holder.ally
        return factions.named(faction) is _BY_FACTION[stem]
    if isinstance(holder, Army):
        return stem in _JOINS and not companies.openings(holder)
    if stem in _JOINS:
        return holder.joins is not None or holder.kind == "company"
    return _pays_as(holder, rule)


def _is_denied_mastery(holder: Holder) -> bool:
    """A model's own rule may take the re-rolls away, and then to give none is to apply both."""
    if not isinstance(holder, Profile) or abilities.has(holder, "squat mastery"):
        return False
    return any(stem_of(rule.name) == "no mastery" for rule in holder.rules)


def _models(holder: Army | Card | Profile) -> Iterator[Profile]:
    if isinstance(holder, Profile):
        yield holder
    else:
        for card in holder.cards if isinstance(holder, Army) else [holder]:
            yield from card.models


def _weapon_has(weapon: Weapon, grant: Grant) -> bool:
    """Six One Shot missiles are six shots, but Penetrating +1 is not Penetrating +3."""
    return all(
        getattr(weapon, field) == value if field == "penetrating" else getattr(weapon, field)
        for field, value in grant.weapon
    )


def _model_has(profile: Profile, grant: Grant) -> bool:
    if grant.weapon:
        if grant.weapon == (("penetrating", abilities.number_of(profile, "combat penetrating")),):
            return True
        for_all = (name for name, field in WEAPON_ABILITIES.items() if field in grant.weapon)
        return any(name in profile.abilities for name in for_all) or any(
            _weapon_has(weapon, grant) for weapon in profile.weapons
        )
    has_numbers = all(_has_number(profile, field, text) for field, text in grant.model)
    return has_numbers and all(_has_ability(profile, name) for name in grant.abilities)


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


def _pays_as(card: Card, rule: Rule) -> bool:
    terms = terms_of(rule)
    if terms is None:
        return False
    if terms.pays == "broken":
        return any(profile.own_vp is not None for profile in card.models)
    if terms.pays.startswith("leader") and not any(profile.leader for profile in card.models):
        return False
    return card.pays == terms.pays
