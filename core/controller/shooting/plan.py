"""A volley worked out up to its dice. Play rolls it, and the odds weigh it."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from core.army.template import Facing as Flank
from core.army.template import Template
from core.controller import claiming
from core.controller.claiming import Role
from core.controller.commands import Attacking, Locate, Shoot
from core.controller.shooting import cases, forks
from core.controller.shooting.firers import Fire, Totals, most_shots, plan_fire
from core.errors import Refused
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Healer
from core.factions.vocabulary.gunnery import PLAIN, Case
from core.game import counters, lookup, structures
from core.game.events import Waiting
from core.game.state import Game, Model
from core.rules import close_combat, damage, shooting, shot
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, Party
from core.rules.shooting import Facing
from core.rules.shot import Duel, Shot, Step
from core.rules.special import abilities, gunnery
from core.rules.titans import aiming, fittings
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
    case: Case = gunnery.USUAL  # Its weapon's rule has this for such a model.

    def with_steps(self, **steps: Step) -> "Target":
        return self._replace(shot=self.shot._replace(**steps))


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
    unit = lookup.find_unit(game, command.model)
    group = lookup.neighbours(unit) if command.spread > 1 else lookup.targets(unit)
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
    each_in_its_cover = ((_sheltered(game, command, model), model) for model in models)
    return Volley(
        fire, [_target(game, its, fire, m, healer, models) for its, m in each_in_its_cover]
    )


def _sheltered(game: Game, command: Shoot, model: Model) -> Shoot:
    depth = structures.protection(game, model, is_from_the_rear=command.rear)
    return replace(command, structure=depth) if depth > command.structure else command


def usual_spread(game: Game, command: Shoot) -> int:
    """Unless the player says otherwise, a volley is dealt round as many models as it has shots."""
    group = lookup.living(lookup.find_unit(game, command.model))
    if command.aim:
        return 1
    command = replace(command, spread=1)
    fire = plan_fire(game, command, group[0])
    if (
        (fire.weapon.is_a_template or command.splash)
        and not command.shots
        and fire.start == "shots"
    ):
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
    """One shot at the model, as its weapon's rule has it."""
    way, plain = fire.gunnery, partial(_one_hit, game, command, model, healer, among)
    facts = cases.facts_about(game, fire, model) if way is not PLAIN else frozenset()
    case = gunnery.case_for(way, facts, fire.effect)
    if case.unharmed:
        return Target(model, Shot(dice=shot.STOP), case=case)
    target = plain(fire, case)
    if fire.start == "failed":
        return target
    if case.fights is not None:
        firer, _ = claiming.parties(game, command.claims, roles(game, fire, model))
        target = _fighting(game, target, case.fights, firer.ability.die_for_its_shots)
    if fire.start != "shots":
        return target
    if case.hits:
        target = target.with_steps(hits=forks.so_many(case.hits, "hits", target))
    if way.tsm_on_a_six and command.tsm is None:
        harder = plain(fire._replace(tsm=way.tsm_on_a_six), case)
        is_titanic = not facts.isdisjoint(("against shields", "against a template"))
        if is_titanic or harder.to_save.number != target.to_save.number:
            target = forks.harder_on_a_six(target, harder, target.to_hit)
    if way.combines:
        firers = max(1, len(fire.firers))
        target = forks.crossing(
            firers, target.to_hit, lambda tsm: plain(fire._replace(tsm=fire.tsm + tsm), case)
        )
    if way.relays_on:
        target = forks.relayed(len(fire.firers) - 1, Need(way.relays_on), target)
    if way.on_a_double:
        target = forks.by_the_scatter_die(target, plain(fire, way.on_a_double))
    if case.dice:
        target = target.with_steps(dice=forks.so_many(case.dice, "dice", target))
    return target


def _fighting(game: Game, target: Target, caf: int, more: int) -> Target:
    model = target.model
    facts = Facts(game.party(model), turn=game.turn)
    stance = close_combat.stance(facts, 0, True, game.options)
    harm = damage.of(model.profile, Attack(), game.options)
    if harm.has_table:  # The table has no part in close combat.
        harm = damage.of(model.profile, Attack(slay=True), game.options)
    steps = Shot(
        target.shot.dice,
        target.shot.to_hit,
        target.shot.after_a_six,
        save=shot.Saving(shot.COMBAT_SAVE, close_combat.to_save(facts)),
        harm=shot.Harming(harm, mechanic=False),
    )
    beaten = Target(model, steps, target.to_hit, waiting=Waiting("combat"), case=target.case)
    return forks.fight(caf, stance, harm.blows, beaten, more)


def _one_hit(
    game: Game,
    command: Shoot,
    model: Model,
    healer: Healer | None,
    among: list[Model],
    fire: Fire,
    case: Case,
) -> Target:
    fire = cases.in_that_case(game, fire, case, model)
    firer, target = claiming.parties(game, command.claims, roles(game, fire, model))
    if _is_down_since_it_was_declared(command, model):
        target = target._replace(condition=replace(target.condition, status="standing"))
    situation = _situation(command, fire, firer, target)
    if cases.is_guided(game, command, fire, model):
        situation |= {"marked"}
    facts = Facts(firer, target, situation, turn=game.turn)
    cover = 0 if "ignores cover" in situation else command.depth_of_cover
    aim = facts.giving("cover", "to hit", -cover).giving("mod", "to hit", command.mod)
    to_hit = shooting.to_hit(fire.hit, aim, game.options)
    if (fire.weapon.auto_hit or case.hit) and fire.hit == AUTOMATIC:
        to_hit = Need(AUTOMATIC)
    special = fire.special
    if special:
        _check_affected(special, facts, model)
        if fire.hit == AUTOMATIC or not (special.aimed or target.condition.collapsed):
            to_hit = Need(fire.hit)
    steps = after_failed_save(game, model, fire.attack, healer, among)
    if case.kills_on:
        steps = steps._replace(fatal=shot.ToHit(shot.Check(shot.FATAL, Need(case.kills_on))))
    elif case.leaves or case.harmless:
        steps = steps._replace(healer=shot.NOTHING, fatal=shot.STOP)
    if target.ability.spends_rewards:
        steps = steps._replace(reward=_reward(game, fire, model, situation, among))
    saver = facts.turned_round().giving("TSM", "save", fire.tsm)
    # A grid has no penalty for its side, so a shot from above leaves its facing as said [Core 17].
    has_no_penalty = (
        damage.kind(model.profile).has_template and not damage.kind(model.profile).takes_markers
    )
    facing = flank_of(
        command, said_facing(command) if has_no_penalty else facing_of(command, firer)
    )
    waiting = Waiting("failed", 1, fire.attack, fire.tsm, facing)
    is_plain = not (healer or saver.roller.ability.spends_rewards)
    is_located = bool(model.template and is_plain) if case.where else bool(command.aim)
    does_harm = not (case.harmless or (case.leaves and not case.kills_on))
    squares = None
    if is_located and does_harm and case.where != "chosen":
        squares = _aim(command, fire, model, saver, facing, healer, case)
    if fire.start == "failed":
        steps = Shot() if squares else steps
        return Target(model, steps, to_hit, aim=squares, waiting=waiting, case=case)
    field = shooting.field_save(saver)
    if case.save != "usual":
        special = Special(fire.weapon, save=case.save)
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
        shields=cases.shields(case, model, fire.tsm, situation),
        field=shot.field(field),
        save=save,
    )
    if case.harmless:
        steps = Shot(fatal=shot.STOP)
    if fire.start == "shots":
        first, second = shot.hitting(to_hit)
        if firer.ability.rerolls_misses:
            first = shot.retried(first)
        steps = steps._replace(to_hit=first, after_a_six=second)
        if special and special.duel:
            steps = steps._replace(to_hit=Duel(special.duel, model.profile))
    if squares:
        steps = Shot(
            to_hit=steps.to_hit,
            after_a_six=steps.after_a_six,
            shields=steps.shields,
            field=steps.field,
        )
    elif not is_armour or (fire.attack.strays > 1 and "ethereal" in situation):
        waiting = replace(waiting, stage="failed" if case.where else "unsaved")
    elif damage.save_is_on_template(model.profile) and command.save is None:
        waiting = replace(waiting, stage="failed" if "ethereal" in situation else "hit")
    return Target(model, steps, to_hit, to_save, field, squares, waiting, case)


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
    command: Shoot,
    fire: Fire,
    model: Model,
    saver: Facts,
    facing: Flank,
    healer: Healer | None,
    case: Case,
) -> Aim:
    template = template_of(model)
    if healer or saver.roller.ability.spends_rewards:
        raise Refused("no healer or Chaos Reward is rolled with 'aim': 'wound ... at' what is left")
    if fire.start == "failed":
        return Aim(template, facing, fire.attack)
    special = fire.special if case.save == "usual" else Special(fire.weapon, save=case.save)
    if special and not special.allows_armour and command.save is None:
        saves = (SquareSave(shooting.to_save_against(special, saver)),) * aiming.NUMBERS
    else:
        saves = aiming.square_saves(template, saver, command.save)
    if case.armour and not template.saves:
        saves = aiming.with_armour(case.armour, template, saves)
    ring = aiming.ring_saves(template, saver, fire.attack, fire.tsm)
    # Like its number to hit, a volley's scatter is settled when it is declared (rule 10).
    scatters = not (saver.roller.condition.collapsed or case.where)
    weak = saver.roller.ability.weak_head, fittings.weak_mounts(template, model.profile)
    return Aim(template, facing, fire.attack, saves, scatters, ring, *weak)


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
    if special.weapon.slay and not special.weapon.rules and damage.kind(model.profile).has_template:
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
    hit = fire._replace(firers=[], place=0, start="hits", gunnery=PLAIN)
    return _target(game, Shoot(firer.id), hit, firer, None, [firer])


def facing_of(command: Shoot, firer: Party) -> Facing:
    """A shot from above has the side's TSM and never the rear's, and keeps its arc [Core 17]."""
    said = said_facing(command)
    return "side" if said == "rear" and shooting.fires_from_above(firer) else said


def _situation(command: Shoot, fire: Fire, firer: Party, target: Party) -> frozenset[Fact]:
    weapon, special = fire.weapon, fire.special
    # The model's abilities go with its own weapons, and not with its Point Defence.
    own = () if fire.is_point_defence else abilities.of(firer.profile).facts
    is_raised = (
        fire.gunnery.may_be_anti_aircraft
        and firer.order == "first-fire"
        and target.ability.airborne
    )
    is_anti_aircraft = shooting.is_anti_aircraft(firer.profile, weapon, target.profile)
    holds: dict[Fact, object] = {
        "side": shooting.fires_from_above(firer),
        facing_of(command, firer): True,
        "cover": command.depth_of_cover,
        "road": command.road,
        # A drop pod moves only as it lands, and there is no penalty for firing at it then.
        "snap fire": command.snap and not (command.charged or target.ability.sealed),
        "template": weapon.is_a_template or command.bp or command.template,
        "barrage": weapon.barrage or command.bp,
        "psychic": "psychic" in own or (special and special.psychic),
        "no rewards": "no rewards" in own,
        "close combat": special and special.strikes,
        "ethereal": fire.attack.ethereal,
        "warp": command.warp or weapon.warp,
        "anti-aircraft": is_anti_aircraft or "anti-aircraft" in own or is_raised,
        "ignores cover": weapon.ignores_cover or "ignores cover" in own,
        "ignores shields": command.noshields or weapon.ignores_shields or "ignores shields" in own,
    }
    return frozenset(fact for fact, true in holds.items() if true).union(fire.gunnery.facts)
