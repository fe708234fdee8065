"""Hands the weapons that were bought for a card or a detachment to the models that fire them."""

from dataclasses import replace

from core.army.abilities import words_of
from core.army.model import check_size
from core.notation.fields import is_nothing
from core.text import quoted
from saves.armies.battlescribe import profiles
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.shared_profiles import handed_down
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import unread

_MOST_TO_DEAL = 20_000


def armed(top: Selection) -> Selection:
    """Its models, with the profiles and the weapons that the file lists above or beside them."""
    return _armed(handed_down(top))


def _armed(top: Selection) -> Selection:
    """A card with no models, such as an off-board barrage, keeps its weapon."""
    if top.units or not (size := top.size):
        return top
    check_size(size)
    top = replace(top, children=[_armed(child) for child in top.children], unread=[*top.unread])
    loose = [each for child in top.children if not child.size for each in _weapons_in(child)]
    listed = list(filter(_is_weapon, top.profiles))
    if not loose and not listed:
        return top
    models = [each for each in top.walk() if each.units]
    names = [each.name for each in loose] + [each.name for each in listed]
    what = f"the weapon {quoted(names[0])} is bought for {quoted(top.name)}"
    bearers = _bearers(models, names)
    count = sum(each.number for each in bearers)
    if not 0 < count * len(names) <= _MOST_TO_DEAL:
        top.unread.append(unread("rule", f"{what}, not for a model: none has been given it"))
        return top
    if len(bearers) < len(models):
        top.unread.append(unread("rule", f"{what}: it is given to {quoted(bearers[0].name)}"))
    if sum(each.number for each in loose) % count:
        top.unread.append(unread("rule", f"{what}, but not for every model: the first have it"))
    # A weapon's profile on the card itself is that of each of its models.
    shared = [Selection(each.name, count, {}, [each], [], []) for each in listed]
    hands = iter(_dealt([*shared, *loose], count))
    changes: dict[int, list[Selection]] = {id(each): [] for each in loose}
    for bearer in bearers:
        ones = [bearer.share(1)] * bearer.number
        changes[id(bearer)] = [replace(e, children=[*e.children, *next(hands)]) for e in ones]
    others = [profile for profile in top.profiles if profile not in listed]
    return replace(_changed(top, changes), profiles=others)


def _is_weapon(profile: Node) -> bool:
    is_fired = profiles.characteristics(profile).keys() & {"shootingprofile", "tohit"}
    return bool(is_fired) and not profiles.is_unit(profile)


def _weapons_in(selection: Selection) -> list[Selection]:
    if any(map(_is_weapon, selection.profiles)):
        return [selection]
    return [weapon for child in selection.children for weapon in _weapons_in(child)]


def _bearers(models: list[Selection], weapons: list[str]) -> list[Selection]:
    """The only kind of model, or else the only kind that is unarmed or named like the weapons."""
    words = set(words_of(" ".join(weapons)).split())
    unarmed = [each for each in models if _is_unarmed(each)]
    namesakes = [each for each in models if words & set(words_of(each.name).split())]
    for found in (models, unarmed, namesakes):
        if len({each.name for each in found}) == 1:
            # Models that are written as one must share their own equipment evenly to be parted.
            return found if all(each.is_in_equal_shares for each in found) else []
    return []


def _is_unarmed(model: Selection) -> bool:
    has_own = any(_is_weapon(profile) for each in model.walk() for profile in each.profiles)
    return not has_own and is_nothing(profiles.characteristics(model.units[0]).get("weapons", ""))


def _dealt(weapons: list[Selection], count: int) -> list[list[Selection]]:
    """The weapons of each model, dealt round like cards."""
    hands: list[list[Selection]] = [[] for _ in range(count)]
    turn = 0
    for weapon in weapons:
        each, over = divmod(weapon.number, count)
        for step in range(min(count, weapon.number)):
            hands[(turn + step) % count].append(weapon.share(each + (step < over)))
        turn += over
    return hands


def _changed(node: Selection, changes: dict[int, list[Selection]]) -> Selection:
    children = []
    for child in node.children:
        children += changes[id(child)] if id(child) in changes else [_changed(child, changes)]
    return replace(node, children=children)
