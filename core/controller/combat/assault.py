"""A close combat worked out up to its dice. Play rolls it, and the odds weigh it."""

from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Save
from core.controller import claiming
from core.controller.claiming import Role
from core.controller.commands import Fight, Fighting
from core.errors import Refused
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Effect, Healer
from core.game import counters, firing, lookup, structures
from core.game.state import Detachment, Game, Model
from core.rules import classes, close_combat, damage, morale, shot
from core.rules.damage import Damage
from core.rules.modifiers import Need
from core.rules.needs import Facts, Party
from core.rules.shot import Step
from core.rules.special import abilities, gunnery
from core.rules.wounds import Attack


class Loser(NamedTuple):
    """What happens to a model if it loses."""

    model: Model
    damage: Damage
    to_save: Need
    saves: tuple[Step, ...]  # Each blow must get past all of these.
    healer: Healer | None
    to_resist_musk: Need | None = None  # It must pass this afterwards, even if it wins.

    @property
    def at_its_worst(self) -> "Loser":
        """With a template, it takes the worst result of the part that the winner picks."""
        harm = self.damage
        attack = replace(harm.attack, finish="worst") if harm.has_template else harm.attack
        return self._replace(damage=damage.of(harm.profile, attack, harm.options))

    @property
    def slaying(self) -> Damage:
        return damage.of(self.model.profile, Attack(slay=True), self.damage.options)

    @property
    def has_mechanic_roll(self) -> bool:
        return bool(self.healer and self.damage.has_table and not self.model.condition.mended)


class Fighter(NamedTuple):
    model: Model
    stance: close_combat.Stance
    if_beaten: Loser
    dice_denied: int  # A count of opponents would have given it these dice, but the book does not.


def loser(
    game: Game,
    model: Model,
    no_regeneration: bool,
    healer: Healer | None,
    save: Save | None = None,
    party: Party | None = None,
    winner: Effect = Effect(),  # noqa: B008 (it is immutable)
) -> Loser:
    attack = Attack(winner.combat_penetrating, no_regeneration=no_regeneration)
    if winner.combat_finish and damage.kind(model.profile).has_template:
        attack = replace(attack, finish=winner.combat_finish, dice=1, bonus=winner.grab_bonus)
    harm = damage.of(model.profile, attack, game.options)
    to_save = close_combat.to_save(Facts(party or game.party(model), turn=game.turn), save)
    saves = (shot.Saving(shot.COMBAT_SAVE, to_save), shot.healing(harm, healer))
    return Loser(model, harm, to_save, saves, healer)


def plan_fight(game: Game, command: Fight) -> tuple[Fighter, Fighter]:
    first, second = (
        lookup.fighter(game, lookup.find_unit(game, name))
        for name in (command.first, command.second)
    )
    if first.side is second.side:
        raise Refused(f"{first.label} and {second.label} are on the same side: name two enemies")
    if first.condition.collapsed and second.condition.collapsed:
        raise Refused("two collapsed models cannot fight (rule 9)")
    return _fighter(game, command, 0, first, second), _fighter(game, command, 1, second, first)


def roles(first: Model, second: Model) -> tuple[Role, Role]:
    return Role("fight", first.side, first), Role("fight", second.side, second)


def _fighter(game: Game, command: Fight, place: int, model: Model, opponent: Model) -> Fighter:
    def is_me(who: str) -> bool:
        return who in (("first", "second")[place], "both")

    earlier = [key for key in game.opponents.get(opponent.id, ()) if key != model.id]
    holds: dict[Fact, object] = {
        "failed fear": is_me(command.fear) or game.ticked("afraid", meeting(model, opponent)),
        "leader near": is_me(command.leader) or counters.is_in_aura(model, "leader near"),
        "entranced": game.ticked("entranced", meeting(model, opponent)),
        "charging": is_me(command.charging),
        "immobile": is_me(command.immobile),
        "drained": counters.is_drained(game, model),
        "woods": command.woods,
        "in a structure": model.inside,
        "ganging up": earlier,
    }
    situation = frozenset(fact for fact, true in holds.items() if true)
    party, enemy = claiming.parties(game, command.claims, roles(model, opponent))
    party, enemy = _armed(game, model, party), _armed(game, opponent, enemy)
    facts = Facts(party, enemy, situation)
    facts = facts.giving("Psychic Lance", "caf", -game.counted("lanced", model.id))
    if not enemy.ability.breaches:
        shelter = max(command.structure[place], structures.protection(game, model))
        facts = facts.giving("structure", "caf", shelter)
    facts = facts.giving("mod", "caf", command.mods[place])
    claimed = command.extra[place] if command.extra else len(earlier)
    extra = claimed if command.extra else _outnumbering(game, earlier, opponent)
    if not close_combat.can_outnumber(model.profile, opponent.profile):
        extra = 0
    stance = close_combat.stance(facts, extra, game.ticked("re-rolled", model.id), game.options)
    healer: Healer | None = None
    if is_me(command.medic) or is_me(command.mechanic):
        healer = _healer(model, is_me(command.medic), is_me(command.mechanic))
    no_regeneration = command.noregen or abilities.of(opponent.profile).denies_regeneration
    denied = claimed - extra if stance.dice else 0
    if_beaten = loser(game, model, no_regeneration, healer, party=party, winner=enemy.ability)
    if enemy.ability.strikes_as:
        to_save = close_combat.to_save(Facts(party, enemy, turn=game.turn))
        saves = shot.Saving(shot.COMBAT_SAVE, to_save), *if_beaten.saves[1:]
        if_beaten = if_beaten._replace(to_save=to_save, saves=saves)
    if_beaten = if_beaten._replace(to_resist_musk=morale.to_resist_musk(party, enemy))
    return Fighter(model, stance, if_beaten, denied)


def _armed(game: Game, model: Model, party: Party) -> Party:
    """The party with those of its guns that are also weapons of close combat."""
    effects = []
    for place, weapon in enumerate(model.profile.weapons, 1):
        way = gunnery.of(weapon)
        has_fired = way.fires_or_fights and game.ticked("fired", counters.weapon_id(model, place))
        if way.in_combat and not (has_fired or firing.why_silent(model, place)):
            effects.append(way.in_combat)
    return party._replace(claimed=(*party.claimed, *effects))


def _healer(model: Model, medic: bool, mechanic: bool) -> Healer:
    if medic and mechanic:
        return classes.of(model.profile).healer or "medic"
    return "medic" if medic else "mechanic"


def _outnumbering(game: Game, earlier: list[str], opponent: Model) -> int:
    others = [game.models[key] for key in earlier if key in game.models]
    return sum(close_combat.can_outnumber(other.profile, opponent.profile) for other in others)


def meeting(one: Model | Detachment, other: Model | Detachment) -> str:
    """The name under which a turn remembers what one detachment has done about another."""
    own, its = (each.detachment if isinstance(each, Model) else each for each in (one, other))
    return f"{own.id}>{its.id}"


class Meetings:
    """The tests that detachments owe before they fight, worked out once for all their pairs."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._owed: dict[object, list[morale.Reason]] = {}

    def tests_owed(self, model: Model, enemy: Model, charging: bool) -> list[morale.Reason]:
        game, key = self.game, (meeting(model, enemy), enemy.profile, enemy.condition, charging)
        if key not in self._owed:
            is_over = game.ticked("faced", meeting(model, enemy)) or _have_met(game, model, enemy)
            owed = [] if is_over else tests_on_meeting(game, model.detachment, enemy, charging)
            self._owed[key] = owed
        return self._owed[key]


def tests_on_meeting(
    game: Game, detachment: Detachment, enemy: Model, charging: bool
) -> list[morale.Reason]:
    tester = lookup.most_numerous(detachment.models)
    return (
        morale.tests_on_meeting(game.party(tester), game.party(enemy), charging) if tester else []
    )


def reason_text(reason: morale.Reason) -> str:
    return {"engaged": "Fall Back", "approach": "Terror"}.get(reason, reason)


def _have_met(game: Game, model: Model, enemy: Model) -> bool:
    """Whether their detachments have fought in this turn or the last."""
    theirs = {each.id for each in enemy.detachment.models}
    return any(
        not theirs.isdisjoint(fights.get(each.id, ()))
        for each in model.detachment.models
        for fights in (game.opponents, game.last_opponents)
    )


def is_yet_to_be_repelled(game: Game, model: Model, titan: Model) -> bool:
    if not classes.is_dwarfed(model.profile, titan.profile) or not titan.condition.stands:
        return False
    if abilities.of(titan.profile).has_no_defences:
        return False
    has_fought_it = titan.id in game.opponents.get(model.id, ())
    return not has_fought_it and not game.ticked("repelled", f"{model.id}>{titan.id}")


def strike_owed(game: Game, model: Model, enemy: Model, was_charged: bool) -> str:
    """The name of the attack that the model may yet make before this fight's dice, if any."""
    has_struck = game.ticked("struck", f"{model.id}>{enemy.id}")
    if has_struck or not model.condition.stands or enemy.id in game.opponents.get(model.id, ()):
        return ""
    may_have_charged = not (
        was_charged
        or game.order_of(model) not in ("charge", "none")
        or enemy.id in game.last_opponents.get(model.id, ())
    )
    ability = abilities.of(model.as_damaged)
    if may_have_charged and ability.psychic_lance:
        return "Psychic Lance"
    for special in ability.specials:
        is_due = special.strikes == "always" or (special.strikes and may_have_charged)
        if is_due and special.affects.holds(Facts(game.party(model), game.party(enemy)).true):
            return special.weapon.name
    return ""


def was_charged(command: Fighting, who: str) -> bool:
    """Whether the players have said that only the other model charged."""
    return command.charging not in ("", who, "both")
