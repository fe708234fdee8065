"""A volley worked out up to its dice. Play rolls it, and the odds weigh it."""

from typing import NamedTuple

from msgspec.structs import replace

from core.army.template import Facing as Flank
from core.army.template import Template
from core.controller import claiming
from core.controller.claiming import Role
from core.controller.commands import Attacking, Locate, Shoot
from core.controller.shooting.firers import Fire, Totals, most_shots, plan_fire
from core.errors import Refused
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Healer
from core.game import counters, lookup
from core.game.events import Waiting
from core.game.state import Game, Model
from core.rules import damage, shooting, shot
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, Party
from core.rules.shooting import Facing
from core.rules.shot import Duel, Shot
from core.rules.special import abilities
from core.rules.titans import aiming
from core.rules.titans.aiming import Aim, SquareSave
from core.rules.wounds import Attack
from core.text import plural


class Target(NamedTuple):
    model: Model
    shot: Shot
    to_hit: Need = Need(1)  # It stays as it was when the volley was declared (rule 10).
    to_save: Need = Need(NEVER)
    field: Need = Need(NEVER)
    aim: Aim | None = None  # With this, its shot ends where a hit is to be located.
    waiting: Waiting = Waiting("failed")  # Without one, a titan's hits wait as this.


class Volley(NamedTuple):
    fire: Fire
    targets: list[Target]

    @property
    def can_hurt(self) -> bool:
        """Whether it can knock a shield down, or get past the first target's save."""
        target = self.targets[0]
        model = target.model
        if shooting.shields_up(model.profile, model.condition) and not self.fire.attack.ethereal:
            return self.fire.tsm <= shooting.KNOCKS_DOWN or self.fire.weapon.ignores_shields
        if damage.save_is_on_template(model.profile):
            return self.fire.tsm < 0 or self.fire.attack.ethereal
        return target.to_save.number > 1

    @property
    def dealt(self) -> list[Target]:
        """The target of each shot, less those that an earlier weapon has destroyed."""
        every = (self.targets[place % len(self.targets)] for place in range(self.fire.number))
        return [target for target in every if not target.model.condition.destroyed]


def targets_of(game: Game, command: Shoot) -> list[Model]:
    if command.declared:
        return [game.models[key] for key in command.declared.targets]
    group = lookup.neighbours(lookup.find_unit(game, command.model))
    lookup.check_exposed(group[0])
    if command.spread > len(group):
        left = plural(len(group), "like model")
        raise Refused(f"spread {command.spread} is too wide: that group has {left} left")
    return group[: command.spread]


def plan_volley(game: Game, command: Shoot, rolled: Totals | None = None) -> Volley:
    models = targets_of(game, command)
    if command.aim and len(models) > 1:
        raise Refused("a volley that is aimed at a square is at one model: leave out 'spread'")
    fire = plan_fire(game, command, models[0], rolled)
    healer = None if command.warp or fire.weapon.warp else command.healer
    return Volley(fire, [_target(game, command, fire, model, healer, models) for model in models])


def usual_spread(game: Game, command: Shoot) -> int:
    """Unless the player says otherwise, a volley is dealt round as many models as it has shots."""
    group = lookup.living(lookup.find_unit(game, command.model))
    if command.aim:
        return 1
    command = replace(command, spread=1)
    fire = plan_fire(game, command, group[0])
    if fire.weapon.is_a_template and not command.shots and fire.start == "shots":
        return 1
    return max(1, min(len(group), most_shots(command, fire)))


def after_failed_save(
    game: Game, model: Model, attack: Attack, healer: Healer | None, among: list[Model]
) -> Shot:
    """The last steps of a shot. `among` are all the models whose dice are rolled with its own."""
    harm = damage.of(model.profile, attack, game.options)
    # A Mechanic improves one table result in a turn, so no die is wanted after that.
    mechanic = healer is not None and not all(each.condition.mended for each in among)
    return Shot(healer=shot.healing(harm, healer), harm=shot.Harming(harm, mechanic))


def _target(
    game: Game, command: Shoot, fire: Fire, model: Model, healer: Healer | None, among: list[Model]
) -> Target:
    firer, target = claiming.parties(game, command.claims, roles(game, fire, model))
    if _is_down_since_it_was_declared(command, model):
        target = target._replace(condition=replace(target.condition, status="standing"))
    situation = _situation(command, fire, firer, target)
    facts = Facts(firer, target, situation, turn=game.turn)
    cover = 0 if "ignores cover" in situation else command.depth_of_cover
    aim = facts.giving("cover", "to hit", -cover).giving("mod", "to hit", command.mod)
    to_hit = shooting.to_hit(fire.hit, aim, game.options)
    if fire.weapon.auto_hit and fire.hit == AUTOMATIC:
        to_hit = Need(AUTOMATIC)
    special = fire.special
    if special:
        _check_affected(special, facts, model)
        if fire.hit == AUTOMATIC or not (special.aimed or target.condition.collapsed):
            to_hit = Need(fire.hit)
    steps = after_failed_save(game, model, fire.attack, healer, among)
    if target.ability.spends_rewards:
        steps = steps._replace(reward=_reward(game, fire, model, situation, among))
    saver = facts.turned_round().giving("TSM", "save", fire.tsm)
    facing = flank_of(command, facing_of(command, firer))
    waiting = Waiting("failed", 1, fire.attack, fire.tsm, facing)
    squares = _aim(command, fire, model, saver, facing, healer) if command.aim else None
    if fire.start == "failed":
        return Target(model, Shot() if squares else steps, to_hit, aim=squares, waiting=waiting)
    field = shooting.field_save(saver)
    if special and command.save is None:
        to_save = shooting.to_save_against(special, saver)
    else:
        to_save = shooting.to_save(saver, command.save)
    is_armour = special is None or special.allows_armour
    if is_armour and shooting.saves_again(saver) and to_save.number < NEVER:
        steps = steps._replace(save_again=shot.Saving(shot.SAVE_AGAIN, to_save))
    save: shot.Step = shot.Saving(shot.SAVE, to_save)
    if is_armour and command.save is None and shooting.variable_saves(saver):
        save = shot.own_save(saver)
    steps = steps._replace(
        shields=shot.shields(model.profile, model.condition, fire.tsm, situation),
        field=shot.field(field),
        save=save,
    )
    if fire.start == "shots":
        first, second = shot.hitting(to_hit)
        if firer.ability.rerolls_misses:
            first = shot.retried(first)
        steps = steps._replace(to_hit=first, after_a_six=second)
        if special and special.duel:
            steps = steps._replace(to_hit=Duel(special.duel, model.profile))
    if squares:
        steps = Shot(steps.to_hit, steps.after_a_six, steps.shields, steps.field)
    elif damage.save_is_on_template(model.profile) and command.save is None:
        waiting = replace(waiting, stage="failed" if "ethereal" in situation else "hit")
    return Target(model, steps, to_hit, to_save, field, squares, waiting)


def _is_down_since_it_was_declared(command: Shoot, model: Model) -> bool:
    return model.condition.collapsed and bool(
        command.declared and model.id in command.declared.standing
    )


def template_of(model: Model) -> Template:
    if model.template is None:
        raise Refused(
            f"{model.label} has no hit-location template: "
            f"'set {model.id} template NAME' gives it one"
        )
    return model.template


def _aim(
    command: Shoot, fire: Fire, model: Model, saver: Facts, facing: Flank, healer: Healer | None
) -> Aim:
    template = template_of(model)
    if healer or saver.roller.ability.spends_rewards:
        raise Refused("no healer or Chaos Reward is rolled with 'aim': 'wound ... at' what is left")
    if fire.start == "failed":
        return Aim(template, facing, fire.attack)
    saves = aiming.square_saves(template, saver, command.save)
    if fire.special and not fire.special.allows_armour and command.save is None:
        saves = (SquareSave(shooting.to_save_against(fire.special, saver)),) * len(saves)
    # Like its number to hit, a volley's scatter is settled when it is declared (rule 10).
    return Aim(template, facing, fire.attack, saves, scatters=not saver.roller.condition.collapsed)


def flank_of(command: Attacking | Locate, facing: Facing) -> Flank:
    return "left" if command.left and facing == "side" else facing


def said_facing(command: Attacking | Locate) -> Facing:
    if (command.side or command.left) and command.rear:
        raise Refused("a volley comes from the side or the rear, not both")
    if command.rear:
        return "rear"
    return "side" if command.side or command.left else "front"


def roles(game: Game, fire: Fire, target: Model) -> tuple[Role, Role]:
    firer = fire.firers[0] if fire.firers else None
    return Role("firing", game.enemy(target.side), firer), Role("targeted", target.side, target)


def claims_on_offer(game: Game, command: Shoot) -> list[str]:
    target = lookup.neighbours(lookup.find_unit(game, command.model))[0]
    fire = plan_fire(game, command, target)
    offered = claiming.on_offer(game, roles(game, fire, target))
    if "reward" in offered:
        try:
            plan_volley(game, replace(command, claims="reward"))
        except Refused:
            offered.remove("reward")
    return offered


def _check_affected(special: Special, facts: Facts, model: Model) -> None:
    name = special.weapon.name
    if not special.affects.holds(facts.true):
        raise Refused(f"{name} does not affect {model.label}")
    if special.weapon.slay and damage.kind(model.profile).has_template:
        raise Refused(f"{name} is not worked out against a template: enter its result")


def _reward(
    game: Game, fire: Fire, model: Model, situation: frozenset[Fact], among: list[Model]
) -> shot.Step:
    cost = shooting.reward_cost(situation)
    if cost is None or (fire.special and not fire.special.allows_armour):
        raise Refused("no Chaos Reward can negate this attack")
    if len(among) > 1:
        raise Refused("Chaos Rewards are spent for one model at a time: leave out 'spread'")
    return shot.Rewarded(cost, counters.rewards_left(game, model.side))


def passenger_hit(game: Game, command: Shoot, fire: Fire, stand: Model) -> Target:
    """A hit on an open-topped vehicle, as one of the stands in it suffers it."""
    hit = fire._replace(start="hits")
    return _target(game, Shoot(stand.id, bp=command.bp), hit, stand, None, [stand])


def hit_on_firer(game: Game, fire: Fire, firer: Model) -> Target:
    """A hit of its own making, which nobody else has fired."""
    hit = fire._replace(firers=[], place=0, start="hits")
    return _target(game, Shoot(firer.id), hit, firer, None, [firer])


def facing_of(command: Shoot, firer: Party) -> Facing:
    said = said_facing(command)
    return "side" if shooting.fires_from_above(firer) else said


def _situation(command: Shoot, fire: Fire, firer: Party, target: Party) -> frozenset[Fact]:
    weapon, special = fire.weapon, fire.special
    # The model's abilities go with its own weapons, and not with its Point Defence.
    own = () if fire.is_point_defence else abilities.of(firer.profile).facts
    holds: dict[Fact, object] = {
        facing_of(command, firer): True,
        "cover": command.depth_of_cover,
        "road": command.road,
        "marked": command.marked,
        # A drop pod moves only as it lands, and there is no penalty for firing at it then.
        "snap fire": command.snap and not (command.charged or target.ability.sealed),
        "template": weapon.is_a_template or command.bp or command.template,
        "barrage": weapon.barrage or command.bp,
        "psychic": "psychic" in own or (special and special.psychic),
        "no rewards": "no rewards" in own,
        "close combat": special and special.strikes,
        "ethereal": fire.attack.ethereal,
        "warp": command.warp or weapon.warp,
        "anti-aircraft": weapon.anti_aircraft or "anti-aircraft" in own,
        "ignores cover": weapon.ignores_cover or "ignores cover" in own,
        "ignores shields": command.noshields or weapon.ignores_shields or "ignores shields" in own,
    }
    return frozenset(fact for fact, true in holds.items() if true)
