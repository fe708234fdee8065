"""What follows from casualties: cards break and pay, tests fall due, and Necrons phase out."""

from collections import Counter

from msgspec.structs import replace

from core.army.model import Card, Profile
from core.controller.resolution import Resolution
from core.game import due, scoring, trains
from core.game.events import (
    Began,
    Boarded,
    CardAdded,
    CardChanged,
    CardSettled,
    Lapsed,
    ModelChanged,
    Ordered,
    ProfileChanged,
    Scored,
    Ticked,
    Wrecked,
)
from core.game.state import CardInPlay, Detachment, Game, Side
from core.rules import morale, victory
from core.rules.orders import ORDERS
from core.rules.special import abilities
from core.rules.special.paying import controls_its_card
from core.text import plural, tidy

_BLOWS = ("attack", "combat")


def award(resolution: Resolution, side: Side, vp: float, reason: str) -> None:
    if vp := round(vp, 4):
        resolution.emit(Scored(side.index, vp, reason))
        resolution.add(f"{tidy(vp):+} VP to {side.label}, now {resolution.game.score_text}")


def tell_of_deaths(resolution: Resolution) -> None:
    """The players must measure who is shaken by the loss of some models."""
    changed = (each.model for each in resolution.events if isinstance(each, ModelChanged))
    for model in filter(None, map(resolution.game.models.get, dict.fromkeys(changed))):
        if model.condition.destroyed:
            for words in abilities.of(model.profile).on_death:
                resolution.tell(model.who, f"is lost. {words}")


def notice_losses(resolution: Resolution) -> None:
    """A lost stand leaves its transport, and a lost transport's passengers have a roll to make."""
    game = resolution.game
    changed = [model for card in resolution.cards_to_settle.values() for model in card.models]
    if dead := [model for model in changed if model.aboard and model.condition.destroyed]:
        resolution.emit(Boarded(tuple(model.id for model in dead), None))
    for model in changed:
        if not (model.passengers and model.condition.destroyed) or model.id in game.wrecks:
            continue
        if model.condition.phased_out:
            resolution.emit(Boarded(tuple(stand.id for stand in model.passengers), None))
        else:
            sealed = abilities.of(model.profile).sealed
            resolution.emit(Wrecked(model.id, None if sealed else resolution.killing_tsm))
            stands = plural(len(model.passengers), "stand")
            resolution.tell(model.who, f"had {stands} aboard: bail-out due")


def split_the_dead(resolution: Resolution) -> None:
    """Each new model adds 1 to the break point, so only a fall in number counts [Chaos 16]."""
    game, born = resolution.game, Counter[tuple[CardInPlay, Profile]]()
    blows = (e for e in resolution.events if isinstance(e, ModelChanged) and e.cause in _BLOWS)
    for model in dict.fromkeys(game.models[e.model] for e in blows if e.condition.destroyed):
        if model not in resolution.left_no_body:
            for profile in abilities.of(model.profile).splits_into:
                born[model.card.group[0], profile] += profile.count
    for (parent, profile), count in born.items():
        models = (replace(profile, count=count),)
        new = Card(
            profile.name,
            break_point=count,
            models=models,
            ally=parent.details.ally,
            army=parent.details.army,
        )
        resolution.emit(CardAdded(parent.side.index, new))
        card = parent.side.cards[-1]
        resolution.emit(CardChanged(card.id, replace(card.details, joins=parent.number)))
        resolution.tell(parent.who, f"is joined by {count} {card.label}")


def recount_trains(resolution: Resolution) -> None:
    """A car that is lost or cut off takes its shields with it, and has none of the others."""
    game = resolution.game
    if not any(isinstance(each, ModelChanged | Began | Lapsed) for each in resolution.events):
        return
    for train in (train for side in game.sides for train in trains.of_side(side)):
        coupled = trains.still_coupled(game, train)
        total = sum(abilities.of(model.profile).train_shields for model in coupled)
        down = min(total, max((model.condition.shields_down for model in coupled), default=0))
        had = [model.profile.void_shields for model in coupled]
        for model in (each for each in train if not each.condition.destroyed):
            own = total if model in coupled else 0
            if model.profile.void_shields != own:
                resolution.emit(
                    ProfileChanged((model.id,), replace(model.profile, void_shields=own))
                )
                resolution.change(
                    model, replace(model.condition, shields_down=min(own, down)), "shields"
                )
        if had and had[0] != total:
            resolution.tell(coupled[0].who, f"now has {plural(total, 'void shield')}")


def take_stock(resolution: Resolution) -> None:
    """Brings what each changed card has paid into line with its casualties, up or down."""
    notice_losses(resolution)
    while resolution.cards_to_settle:
        key = next(iter(resolution.cards_to_settle))
        _settle_group(resolution, resolution.cards_to_settle.pop(key).group)


def _settle_group(resolution: Resolution, group: tuple[CardInPlay, ...]) -> None:
    game, company = resolution.game, group[0]
    standings = {card: scoring.standing(game, card) for card in group}
    changed = [
        card for card in group if standings[card] != (card.broken, card.wiped_out, card.paid)
    ]
    if not changed:
        return
    news = _news(changed[0], standings[changed[0]])
    owed = sum(standings[card].worth - card.paid for card in changed)
    turned = [card for card in changed if card.broken != standings[card].broken]
    for card in changed:
        resolution.emit(CardSettled(card.id, *standings[card]))
    joined = f", with {plural(len(group) - 1, 'joined card')}," if company.joined else ""
    is_a_loss = any(standings[card].broken for card in changed)
    resolution.tell(company.who, news, is_a_loss, heading=joined)
    award(resolution, game.enemy(company.side), owed, f"{company.details.name} {news}")
    if turned and company.broken:
        _remove_the_controlled(resolution, company)
        _call_for_tests(resolution, turned)
    else:
        for card in turned:
            _take_back_break(resolution, card)


def _remove_the_controlled(resolution: Resolution, card: CardInPlay) -> None:
    is_controlled = any(controls_its_card(model.profile) for model in scoring.leaders(card))
    if is_controlled and (left := _take_off(resolution, card)):
        resolution.add(f"take its other {plural(left, 'model')} off")


def _take_off(resolution: Resolution, card: CardInPlay) -> int:
    """They are no casualties, so they come back if the break is corrected. Gives how many."""
    left = [model for model in card.models if not model.condition.destroyed]
    for model in left:
        gone = replace(model.condition, status="destroyed", phased_out=True)
        resolution.change(model, gone, "phase out")
    return len(left)


def _news(card: CardInPlay, now: scoring.Standing) -> str:
    if now.wiped_out != card.wiped_out and now.broken:
        return "is wiped out" if now.wiped_out else "is no longer wiped out"
    if now.broken != card.broken:
        return "breaks" if now.broken else "is no longer broken"
    return "pays" if now.worth > card.paid else "has a new worth"


def call_for_test(resolution: Resolution, detachment: Detachment) -> None:
    resolution.emit(Ticked("morale due", detachment.id))
    if detachment.card.faction.hive_mind:
        resolution.emit(Ticked("at once", detachment.id))


def _call_for_tests(resolution: Resolution, cards: list[CardInPlay]) -> None:
    game = resolution.game
    leaving = [card for card in cards if phases_out(card)]
    if any(card.lost < len(card.models) for card in leaving):
        resolution.add("it phases out as this phase ends")
    staying = [each for card in cards if card not in leaving for each in card.detachments]
    testing = [each for each in staying if due.tester(game, each)]
    for detachment in testing:
        call_for_test(resolution, detachment)
    if testing:
        resolution.add(f"{morale.test_name(cards[0].faction)} due")


def _take_back_break(resolution: Resolution, card: CardInPlay) -> None:
    game = resolution.game
    for detachment in card.detachments:
        if game.ticked("morale due", detachment.id):
            resolution.emit(Ticked("morale due", detachment.id, on=False))
        if failed := game.failed_break_tests.get(detachment.id):
            # The order that it had is of use only in the turn in which it was given.
            order = failed.order_before if failed.turn == game.turn else "none"
            resolution.add(f"{detachment.id} is no longer on {ORDERS[game.order(detachment)]}")
            resolution.emit(Ordered((detachment.id,), order))
    phased_out = [model for model in card.models if model.condition.phased_out]
    for model in phased_out:
        back = replace(model.condition, status="standing", phased_out=False)
        resolution.change(model, back, "correction")
    if phased_out:
        resolution.add(f"{plural(len(phased_out), 'model')} of {card.id} no longer phased out")


def phases_out(card: CardInPlay) -> bool:
    return victory.phases_out(card.details, card.faction)


def phase_out(resolution: Resolution) -> None:
    """At the end of a phase, what is left of each broken Necron group leaves the table."""
    for card in yet_to_phase_out(resolution.game):
        left = _take_off(resolution, card)
        resolution.tell(card.who, f"phases out: take {plural(left, 'model')} off", is_a_loss=True)


def yet_to_phase_out(game: Game) -> list[CardInPlay]:
    broken = (card for card in game.cards.values() if card.broken)
    return [card for card in broken if card.lost < len(card.models) and phases_out(card)]
