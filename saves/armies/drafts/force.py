"""The force whose rules a draft's cards are under."""

from msgspec.structs import replace

from core.army.abilities import with_abilities, without_ability, without_number
from core.army.model import Card
from core.rules.special import forces
from saves.armies.battlescribe.catalogue import Catalogue, Force
from saves.armies.drafts.draft import Bought, Draft
from saves.armies.drafts.stock import Stock


def begun(catalogue: Catalogue, path: str = "") -> Draft:
    force = catalogue.forces[0]
    return Draft(catalogue.army_of(catalogue.name, (), force), force=force.name, catalogue=path)


def force_of(draft: Draft, stock: Stock) -> Force:
    """An army's file does not name its force, so that is known by its rules, then by its cards."""
    every = stock.catalogue.forces
    if named := [force for force in every if force.name == draft.force]:
        return named[0]
    names, by_cards = {rule.name for rule in draft.base.rules}, _main(draft, stock)

    def distance(force: Force) -> tuple[int, bool]:
        return len(names ^ {rule.name for rule in force.rules}), force != by_cards

    return min(every, key=distance)


def following_its_cards(draft: Draft, stock: Stock) -> Draft:
    return draft if draft.force_is_picked else in_force(draft, stock, _main(draft, stock))


def in_force(draft: Draft, stock: Stock, new: Force) -> Draft:
    """The draft with the old force's rules taken away and the new one's given. Edits stay."""
    old = force_of(draft, stock)
    if old == new:
        return replace(draft, force=new.name)
    was, now = (stock.catalogue.army_of(stock.name, (), force) for force in (old, new))
    gone = {rule.name for rule in was.rules} - {rule.name for rule in now.rules}
    rules = {rule.name: rule for rule in draft.base.rules if rule.name not in gone}
    its_own = tuple(rules.pop(rule.name, rule) if rule in was.rules else rule for rule in now.rules)
    base = replace(
        draft.base,
        rules=tuple(dict.fromkeys((*its_own, *rules.values()))),
        unread=(*(each for each in draft.base.unread if each not in was.unread), *now.unread),
    )
    bought = tuple(
        each if each.card.ally else replace(each, card=_moved(each, stock, old, new))
        for each in draft.bought
    )
    return replace(draft, base=base, bought=bought, force=new.name)


def _main(draft: Draft, stock: Stock) -> Force:
    cards = [(each.card, stock.place_of(each.card)) for each in draft.bought if not each.card.ally]
    catalogue = stock.catalogue
    return catalogue.main_force(
        (card, catalogue.force_of(place)) for card, place in cards if place is not None
    )


def _moved(bought: Bought, stock: Stock, old: Force, new: Force) -> Card:
    card, place = bought.card, stock.place_of(bought.card)
    listed = stock.sample(place).card.models if place is not None else ()
    innate = {each.name: set(each.abilities) for each in listed}
    heals = {each.name: each.regeneration for each in listed}
    # What a force gives is seen on models that have only what the catalogue gives them.
    bare = replace(
        card,
        models=tuple(
            replace(
                each,
                abilities=tuple(sorted(innate.get(each.name, ()))),
                regeneration=heals.get(each.name),
            )
            for each in card.models
        ),
    )
    before, after = (forces.in_force(bare, each.rules, stock.faction) for each in (old, new))
    models = []
    for profile, was, now in zip(card.models, before.models, after.models, strict=True):
        for name in set(was.abilities).difference(now.abilities):
            profile = without_ability(profile, without_number(name))
        if was.regeneration != now.regeneration:
            profile = replace(profile, regeneration=now.regeneration)
        models.append(with_abilities(profile, set(now.abilities).difference(was.abilities)))
    return replace(card, models=tuple(models))
