"""One activation's fire as one entry: every weapon that suits, at one target or several."""

from functools import partial

from msgspec.structs import replace

from core.controller.actions import attacks, placing
from core.controller.commands import AtTarget, OpenFire, Shoot
from core.controller.resolution import Resolution, harm_of
from core.controller.shooting import declaring, forbidden
from core.controller.shooting.dealing import Dealer, fire_of
from core.controller.shooting.declaring import Battery
from core.controller.shooting.firers import Fire
from core.controller.shooting.plan import flank_of, plan_volley, said_facing, targets_of
from core.controller.structures import aiming
from core.controller.titans import aim_choice, locating
from core.errors import Refused
from core.factions.vocabulary.gunnery import PLAIN
from core.game import lookup
from core.game.events import CardUsed, Counted
from core.game.state import CardInPlay, Game, Model
from core.rules import damage
from core.rules.special import gunnery
from core.text import plural


def what_is_forbidden(game: Game, command: OpenFire | Shoot) -> list[str]:
    if aiming.is_at_a_structure(game, command):
        return aiming.what_is_forbidden(game, command)
    if isinstance(command, Shoot):
        return forbidden.of_all(game, [command])
    return _remarks(game, command, Dealer(game, command))


def _remarks(game: Game, command: OpenFire, dealer: Dealer) -> list[str]:
    of_its_shots = forbidden.of_all(game, dealer.at_their_average())
    return [*of_its_shots, *_too_many_dead(game, command, dealer)]


def _too_many_dead(game: Game, command: OpenFire, dealer: Dealer) -> list[str]:
    """A digit is soon mistyped. Only plain weapons say for certain how many they can kill."""
    if not (dead := sum(each.killed or 0 for each in command.targets)):
        return []
    weapons = [each.weapon for each in dealer.batteries]
    if any(not each.name or each.is_a_template or each.has_a_roll for each in weapons):
        return []
    if any(gunnery.of(each) is not PLAIN for each in weapons):
        return []
    dice = 0
    for battery in dealer.batteries:
        shoots = (
            replace(each, failed=None, side=False, left=False, rear=True)
            for each in dealer.said(battery)
        )
        volleys = [plan_volley(game, each) for each in shoots]
        dice += volleys[0].fire.number * any(each.can_hurt for each in volleys)
    if dead <= dice:
        return []
    could = (
        f"{plural(dice, 'die', 'dice')} can kill no more than {dice}"
        if dice
        else "weapons cannot harm that target"
    )
    return [f"its {could} [Core 22]"]


def volley(resolution: Resolution, command: OpenFire) -> None:
    game = resolution.game
    for target in command.targets:
        _check_its_square(resolution, target)
    card = declaring.card_fired(game, command)
    if card:
        spend_card(resolution, card, command)
    elif furthest := declaring.goes_by_range(game, command):
        resolution.begin(lookup.find_unit(game, command.firer).who)
        far = resolution.ask("How many cm is it to the target", 1, furthest)
        command = replace(command, distance=far)
    dealer = Dealer(game, command)
    dealer.check_every_shot()
    remarks = _remarks(game, command, dealer)
    if declaring.is_said(command.targets[0]):
        _enter_the_result(resolution, command, dealer)
    else:
        for target in command.targets:
            _remember_cover(resolution, target)
        for battery in dealer.batteries:
            # A misfire or a reflected shot may have killed those who were still to fire.
            if card or any(model.condition.stands for model in battery.firers):
                deal = partial(_deal, resolution, dealer, battery)
                attacks.fire_weapon(resolution, dealer.whole(battery), deal)
    attacks.remark_on(resolution, remarks)


def _deal(resolution: Resolution, dealer: Dealer, battery: Battery, fire: Fire) -> list[Shoot]:
    if not (fire.firers and dealer.is_yet_to_be_placed(fire)):
        return dealer.deal(battery, fire)
    resolution.begin(lookup.who(fire.firers))
    resolution.add(f"places its {fire.weapon.name}")
    placing.place(resolution, fire, fire.firers[0].side)
    return dealer.beneath(battery, partial(placing.beneath, resolution))


def spend_card(resolution: Resolution, card: CardInPlay, command: OpenFire) -> None:
    """Where 'call' has not been entered, the players have rolled for the call themselves."""
    game = resolution.game
    for target in () if aiming.is_at_a_structure(game, command) else command.targets:
        if (unit := lookup.find_unit(game, target.model)).card is card:
            raise Refused(f"{unit.label} has no models")
    is_splash = command.targets[0].splash
    if game.counted("ammunition", card.id) and not is_splash:
        raise Refused(f"{card.label} has been fired already: one volley takes all its targets")
    resolution.emit(Counted("ammunition", card.id, 1))
    resolution.author = card.id
    resolution.tell(card.who, "is fired")
    if not card.used:
        resolution.emit(CardUsed(card.id, True))
        resolution.settle_later(card)


def _check_its_square(resolution: Resolution, target: AtTarget) -> None:
    if target.aim:
        model = lookup.targets(lookup.find_unit(resolution.game, target.model))[0]
        locating.find_template(resolution, model)
        if not aim_choice.is_best(target.aim):
            locating.place_on(model, flank_of(target, said_facing(target)), target.aim)


def _remember_cover(resolution: Resolution, target: AtTarget) -> None:
    game, depth = resolution.game, target.depth_of_cover
    for detachment in dict.fromkeys(
        model.detachment for model in lookup.living(lookup.find_unit(game, target.model))
    ):
        if game.counted("cover", detachment.id) != depth:
            resolution.emit(Counted("cover", detachment.id, depth))


def can_be_killed(model: Model) -> bool:
    """Whether 'killed' says all that there is to know of what a volley did to it."""
    return not (model.profile.regeneration or damage.kind(model.profile).has_template)


def harm_alike(game: Game, dealer: Dealer, with_tsm: bool = False) -> bool:
    """Whether a failed save, or with `with_tsm` a hit, is the same from each of its weapons."""
    fires = [fire_of(game, dealer.said(each)[0]) for each in dealer.batteries]
    victim = targets_of(game, dealer.said(dealer.batteries[0])[0])[0]
    is_plain = damage.kind(victim.profile) is damage.Damage
    kinds = {(None if is_plain else each.attack, each.tsm if with_tsm else 0) for each in fires}
    return len(kinds) == 1


def _enter_the_result(resolution: Resolution, command: OpenFire, dealer: Dealer) -> None:
    game = resolution.game
    spent = [(each, fire_of(game, dealer.said(each)[0])) for each in dealer.batteries]
    fires = {each.number: fire for each, fire in spent}
    # Nobody has said which weapon did it, so passengers bail out against the strongest.
    main = min(dealer.batteries, key=lambda each: fires[each.number].tsm)
    by_its_rules = []
    for target, shoot in zip(command.targets, dealer.said(main), strict=True):
        models = targets_of(game, shoot)
        if target.killed is not None and (can_be_killed(models[0]) or not target.killed):
            _kill(resolution, spent, models[: target.killed], models[0])
            continue
        model = models[0]
        if target.killed and (model.profile.wounds > 1 or not model.profile.regeneration):
            raise Refused(f"'killed' does not say what became of {model.label}: give 'failed N'")
        if not harm_alike(game, dealer, with_tsm=target.hits is not None):
            raise Refused("its weapons differ in what they do: name one with 'weapon'")
        assert shoot.declared
        struck = shoot.declared.targets[: max(1, shoot.hits or shoot.failed or 0)]
        by_its_rules.append(replace(shoot, declared=shoot.declared._replace(targets=struck)))
    if by_its_rules:
        attacks.fire_weapon(resolution, by_its_rules[0], lambda _: by_its_rules)
    for battery, fire in spent:
        if battery is not main or not by_its_rules:
            attacks.record_firers(resolution, dealer.whole(battery), fire)


def _kill(
    resolution: Resolution, spent: list[tuple[Battery, Fire]], dead: list[Model], first: Model
) -> None:
    firers = list(dict.fromkeys(model for _, fire in spent for model in fire.firers))
    weapons = ", ".join(dict.fromkeys(fire.weapon.name for _, fire in spent))
    by = lookup.who(firers) if firers else None
    resolution.begin(lookup.who(dead or [first]), by=by, weapon=weapons)
    resolution.killing_tsm = min(fire.tsm for _, fire in spent)
    if not dead:
        resolution.add("nobody killed")
        return
    gone = replace(first.condition, status="destroyed")
    harm = harm_of(first, first.condition, gone, f"{plural(len(dead), 'model')} destroyed (said)")
    resolution.record(replace(harm, models=tuple(each.id for each in dead)))
    for model in dead:
        resolution.change(model, replace(model.condition, status="destroyed"), "attack")
    attacks.remark_on_open_tops(resolution, dead)
