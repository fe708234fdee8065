"""Whole cards: adding, removing, joining and using them."""

from msgspec.structs import replace

from core.army import usual_vp
from core.controller import settling
from core.controller.actions import transports
from core.controller.commands import AddCard, Join, RemoveCard, UseCard
from core.controller.resolution import Resolution
from core.controller.titans import locating
from core.errors import Refused
from core.game import events, lookup, reminders, scoring
from core.game.state import CardInPlay, Game
from core.notation.card_line import read_card
from core.rules import victory
from core.rules.special import companies, mobs
from core.text import plural, tidy


def _card(game: Game, name: str) -> CardInPlay:
    return lookup.find_unit(game, name).card


def _tell(resolution: Resolution, words: str) -> None:
    """A change to the list before anything has moved is part of set-up, and corrects nothing."""
    if resolution.game.is_setting_up:
        resolution.say(words)
    else:
        resolution.correct(words)


def move_usual_target(resolution: Resolution) -> None:
    game = resolution.game
    usual = victory.usual_target(*(side.points for side in game.sides), scenario=game.scenario)
    if game.settings.target is None and usual != game.usual_target:
        resolution.emit(events.UsualTargetMoved(usual))


def add(resolution: Resolution, command: AddCard) -> None:
    game = resolution.game
    side, card = lookup.find_side(game, command.side), read_card(command.line)
    card = mobs.formed_card(card, side.faction_name)
    if not game.is_setting_up and game.settings.target is None:
        # Reinforcements must not move a target that follows the armies' points.
        resolution.emit(events.SettingsChanged(replace(game.settings, target=game.target)))
    (number,) = resolution.new_numbers(side.letter, 1)
    resolution.emit(
        events.CardAdded(side.index, card, 0 if number == side.last_number + 1 else number)
    )
    locating.find_template(resolution, side.cards[-1].models[0])
    move_usual_target(resolution)
    profile = card.models[0]
    facts = [
        plural(card.size, "model"),
        f"break point {card.break_point or 'none'}",
        f"{tidy(card.vp)} VP",
    ]
    if profile.wounds > 1:
        facts.append(f"W{profile.wounds}")
    if profile.regeneration:
        facts.append(f"regenerates {profile.regeneration}+")
    _tell(resolution, f"{side.cards[-1].label} joins {side.label}: {', '.join(facts)}")
    if slip := usual_vp.about_vp(card):
        _tell(resolution, slip)


def remove(resolution: Resolution, command: RemoveCard) -> None:
    unit = lookup.find_unit(resolution.game, command.card)
    card = unit.card
    if len(unit.models) < len(card.models):
        raise Refused(f"only a whole card can be removed: 'remove {card.id}' takes {card.label}")
    resolution.correct(f"{card.label} is removed from {card.side.label}")
    if stands := transports.riders(card.models):
        resolution.emit(events.Boarded(tuple(stand.id for stand in stands), None))
    for other in card.joined or (card,):
        _set_company(resolution, other, None)
    resolution.cards_to_settle.pop(card.id, None)
    settling.award(resolution, resolution.game.enemy(card.side), -card.paid, "card removed")
    resolution.emit(events.CardRemoved(card.id))
    move_usual_target(resolution)


def _set_company(resolution: Resolution, card: CardInPlay, company: CardInPlay | None) -> None:
    if card.company is not company:
        for each in card.group:
            resolution.settle_later(each)
        details = replace(card.details, joins=company.number if company else 0)
        resolution.emit(events.CardChanged(card.id, details))


def join(resolution: Resolution, command: Join) -> None:
    game = resolution.game
    card = _card(game, command.card)
    if command.company.casefold() == "none":
        if card in reminders.unjoined(card.side):
            resolution.emit(events.CardChanged(card.id, replace(card.details, joins=0)))
            _tell(resolution, f"{card.label} stands alone")
            return
        if card.company is None:
            raise Refused(f"{card.label} has joined nothing")
        _tell(resolution, f"{card.label} leaves {card.company.label}")
        _set_company(resolution, card, None)
        return
    named = _card(game, command.company)
    company = named.company or named
    if company.side is not card.side:
        raise Refused(f"{card.label} and {company.label} are not on the same side")
    if company is card or company is card.company:
        raise Refused(f"{card.label} and {named.label} are one already")
    for each in (card, company):
        if each.details.pays != "broken":
            raise Refused(f"{each.label} does not pay at a break point, so it has none to add")
    for each in (*card.joined, card):
        _set_company(resolution, each, company)
    vp = tidy(sum(each.details.vp for each in card.group))
    together = f"together they break at {scoring.break_point(card)} for {vp} VP"
    _tell(resolution, f"{card.label} joins {company.label}: {together}")
    if card.models and not card.detachments:
        resolution.add(f"it is part of {card.models[0].detachment.label}")
    _take_off_the_replaced(resolution, card, company)


def _take_off_the_replaced(resolution: Resolution, card: CardInPlay, company: CardInPlay) -> None:
    """Their ids are in use, so they stay on the list, where they count for nothing."""
    replaced = [
        model
        for model in company.models
        if not model.condition.destroyed and companies.replaces(card.details, model.profile)
    ]
    if stands := transports.riders(replaced):
        resolution.emit(events.Boarded(tuple(stand.id for stand in stands), None))
    for model in replaced:
        resolution.change_profile([model], replace(model.profile, own_vp=0))
        resolution.change(model, replace(model.condition, status="destroyed"), "correction")
    if replaced:
        resolution.add(f"it replaces {plural(len(replaced), 'transport')}, which are no casualties")


def use(resolution: Resolution, command: UseCard) -> None:
    card = _card(resolution.game, command.card)
    if card.details.pays != "used":
        raise Refused(f"{card.label} does not pay when used: 'set {card.id} pays used' makes it so")
    used = command.answer == "yes"
    if used == card.used:
        raise Refused(f"{card.label} has {'been used already' if used else 'not been used'}")
    resolution.emit(events.CardUsed(card.id, used))
    resolution.settle_later(card)
    if used:
        resolution.tell(card.who, "is used")
    else:
        resolution.correct(f"{card.label} was not used")
