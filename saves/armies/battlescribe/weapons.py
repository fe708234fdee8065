"""Weapons that have profiles of their own, and the rules that belong to one weapon of a model."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.army.abilities import with_abilities, words_of
from core.army.model import LONGEST_RULE, PROSE, Fitting, Profile, Rule, Weapon
from core.notation.fields import is_nothing, squeezed
from core.notation.weapon_text import is_warp_weapon
from core.rules.special.grants import grant_of
from core.rules.special.names import canonical
from core.rules.titans.template_fit import TEMPLATE_TYPES
from core.text import LONGEST_NAME, clean, nearest
from saves.armies import weapon_lines
from saves.armies.battlescribe import profiles
from saves.armies.battlescribe import rules as named
from saves.armies.battlescribe.tree import Node
from saves.armies.battlescribe.weapon_profiles import modes_of
from saves.armies.warnings import keep

_MOST_COPIES = 20
_FIRES_TWICE = "Fires Twice"
_ABOUT_A_WEAPON = re.compile(
    r"(?P<weapon>.{2,60}?)(?: - | is | (?:attacks )?(?=ignores? (?:cover|shields)))"
    r"(?:mode (?P<mode>[1-9]) is )?(?P<marks>.+)",
    re.IGNORECASE,
)


def with_weapon_profile(profile: Profile, node: Node, rules: list[Rule], copies: int) -> Profile:
    """Adds a weapon that has a profile of its own, as a titan's do."""
    values = profiles.characteristics(node)
    weapons: list[Weapon] = []
    for mode in modes_of(node.name, values):
        profile, found = weapon_lines.read_or_keep(profile, mode.line)
        weapons += [_reaching(weapon, mode.range) for weapon in found]
    own = named.merged(rules, named.from_prose(values.get("specialrules", "")))
    # A weapon such as a C'tan's power may give its bearer an ability.
    bearers = [rule for rule in rules if grant_of(rule.name).abilities]
    profile = profiles.with_grants(profile, bearers)
    rest = [rule for rule in own if rule not in bearers]
    if weapons:
        weapons, rest = _with_own_sentences(weapons, rest)
        for rule in rest:
            weapons = _with_shared_rule(weapons, rule)
    else:
        bearers += [_naming(node, rule) for rule in rest]
        profile = profiles.with_grants(profile, bearers)
    added = [weapon for weapon in weapons for _ in range(min(copies, _MOST_COPIES))]
    return replace(
        profile, weapons=(*profile.weapons, *added), rules=named.merged(profile.rules, bearers)
    )


def with_fittings(profile: Profile, nodes: Sequence[Node], place: str, copies: int) -> Profile:
    """A titan's weapon that has no numbers still takes up a mount."""
    if profile.type not in TEMPLATE_TYPES:
        return profile
    names = [node.name[:LONGEST_NAME].strip() for node in nodes if not profiles.is_unit(node)]
    added = [Fitting(name, place) for name in names if name] * min(max(1, copies), _MOST_COPIES)
    return replace(profile, fittings=(*profile.fittings, *added))


def _reaching(weapon: Weapon, reach: str) -> Weapon:
    """A flamer's profile gives its template in place of a range."""
    is_a_shape = re.search(r"^[ls]t$|teardrop|template", reach.casefold())
    template = weapon.template or bool(is_a_shape and not weapon.barrage)
    return replace(weapon, range=weapon.range or reach, template=template)


def _naming(node: Node, rule: Rule) -> Rule:
    """A weapon with no numbers leaves its rules to the model, whose other weapons lack them."""
    if rule.name == PROSE:
        return Rule(node.name[:LONGEST_NAME].strip() or PROSE, rule.text)
    if grant_of(rule.name).weapon:
        return Rule(f"{rule.name}, of the {node.name}"[:LONGEST_NAME].strip(), rule.text)
    return rule


def as_rule(node: Node) -> Rule:
    """A weapon that no model carries, such as an off-board barrage, is kept as its card's rule."""
    values = [clean(text) for text in profiles.characteristics(node).values()]
    text = ", ".join(value for value in values if not is_nothing(value))
    return Rule(node.name[:LONGEST_NAME].strip() or PROSE, text[:LONGEST_RULE].strip())


def _marked(weapon: Weapon, rule: Rule) -> Weapon:
    fields = {key: max(value, getattr(weapon, key)) for key, value in grant_of(rule.name).weapon}
    return replace(weapon, rules=named.merged(weapon.rules, [rule]), **fields)


def _has(weapon: Weapon, rule: Rule) -> bool:
    return any(getattr(weapon, field) for field, _ in grant_of(rule.name).weapon)


def _with_shared_rule(modes: list[Weapon], rule: Rule) -> list[Weapon]:
    """A weapon's rule is for all of its modes, unless the file has said which have it."""
    is_said = any(_has(mode, rule) for mode in modes)
    given = grant_of(rule.name).weapon
    # Each band of a Heat Lance has a Penetrating of its own.
    exact = [mode for mode in modes if all(getattr(mode, key) == it for key, it in given)]
    have_it = exact or [mode for mode in modes if _has(mode, rule)]
    return [_marked(mode, rule) if mode in have_it or not is_said else mode for mode in modes]


def _with_own_sentences(
    weapons: Sequence[Weapon], rules: Sequence[Rule]
) -> tuple[list[Weapon], list[Rule]]:
    """Moves each sentence such as 'Flamer - Ignores Cover' from the prose to its weapon."""
    weapons = list(weapons)
    by_name = {words_of(rule.name): rule for rule in rules}
    left = []
    for rule in rules:
        if rule.name != PROSE:
            left.append(rule)
            continue
        unplaced = []
        for sentence in named.sentences(rule.text):
            # What a closing bracket adds in words is still the players' to apply.
            bare = re.sub(r" \([a-z]+ [^()]*\)\.?$", "", sentence)
            subject, marks = _subject_and_marks(bare, by_name)
            places = _places(subject, weapons) if marks else []
            for place in places:
                for mark in marks:
                    weapons[place] = _marked(weapons[place], mark)
            if not places or bare != sentence:
                unplaced.append(sentence)
        left += named.as_prose(unplaced)
    return weapons, left


def _places(subject: str, weapons: list[Weapon]) -> list[int]:
    """The weapons that a sentence names, by a part of their name or with a slip of the pen."""
    names = [squeezed(weapon.name) for weapon in weapons]
    if subject.endswith("mode1"):  # The first mode has the weapon's own name.
        return _places(subject.removesuffix("mode1"), weapons)[:1]
    misspelt = nearest(subject, names, cutoff=0.9)
    return [place for place, name in enumerate(names) if subject in name or name == misspelt]


def _subject_and_marks(sentence: str, by_name: dict[str, Rule]) -> tuple[str, list[Rule]]:
    found = _ABOUT_A_WEAPON.fullmatch(sentence.rstrip(".")[:LONGEST_NAME])
    if not found or not squeezed(found["weapon"]):
        return "", []
    names = list(filter(None, map(str.strip, re.split(r"[,/]", found["marks"]))))
    if not any(grant_of(name).weapon or words_of(name) in by_name for name in names):
        return "", []
    marks = [by_name.get(words_of(name), Rule(name)) for name in names]
    mode = f"mode{found['mode']}" if found["mode"] else ""
    return squeezed(found["weapon"]) + mode, marks


def with_weapon_rules(profile: Profile) -> Profile:
    """Penetrating, Ignores Cover and the like sit on the model, and may be for only one weapon."""
    weapons, rules = _with_own_sentences(
        list(map(_with_what_it_says, profile.weapons)), profile.rules
    )
    unread = [item for item in profile.unread if item.field == "weapon"]
    for rule in rules:
        if not grant_of(rule.name).weapon or any(_has(weapon, rule) for weapon in weapons):
            continue
        ability = canonical(rule.name)
        if len(weapons) == 1 and not unread:
            weapons = [_marked(weapons[0], rule)]
        elif ability == "anti-aircraft" or (ability and not weapons and len(unread) == 1):
            # A whole unit may be dedicated to AA [Core 23], and a lone weapon leaves no doubt.
            profile = with_abilities(profile, [ability])
        elif weapons:
            profile = keep(profile, "weapon rule", rule.name)
    return replace(profile, weapons=tuple(weapons), rules=tuple(rules))


def _with_what_it_says(weapon: Weapon) -> Weapon:
    """A weapon's name may tell its kind, and the words after its numbers may be a rule."""
    return replace(
        weapon,
        anti_aircraft=weapon.anti_aircraft or weapon.name.startswith("AA "),
        warp=weapon.warp or is_warp_weapon(weapon.name),
        rules=named.merged(weapon.rules, named.as_prose(filter(None, [weapon.notes]))),
    )


def firing_twice(profile: Profile) -> Profile:
    """A barrage that is fired twice is two attacks."""
    for_the_model = any(rule.name == _FIRES_TWICE for rule in profile.rules)
    weapons = []
    for weapon in profile.weapons:
        is_noted = weapon.notes.casefold() == _FIRES_TWICE.casefold()
        if weapon.barrage and weapon.dice == 1 and (for_the_model or is_noted):
            weapon = replace(weapon, dice=2)
            if is_noted:
                kept = tuple(rule for rule in weapon.rules if rule.name != PROSE)
                weapon = replace(weapon, notes="", rules=(*kept, Rule(_FIRES_TWICE)))
        weapons.append(weapon)
    return replace(profile, weapons=tuple(weapons))
