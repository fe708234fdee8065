"""The attacks that come before a close combat's dice, such as an Eldar Knight's Psychic Lance."""

from core.controller.actions import attacks
from core.controller.commands import Shoot, Strike
from core.controller.resolution import Resolution
from core.controller.shooting.plan import Target, after_failed_save
from core.controller.shooting.volley import roll_shots
from core.errors import Refused
from core.game import counters, lookup
from core.game.events import Counted, Ticked
from core.game.state import Model
from core.rules import classes, damage, shot
from core.rules.needs import Facts
from core.rules.special import abilities
from core.rules.wounds import Attack, Die
from core.text import plural

SAPS_ON = 4
HITS_ON = 6


def strike(resolution: Resolution, command: Strike) -> None:
    game = resolution.game
    striker = lookup.fighter(game, lookup.find_unit(game, command.striker))
    target = lookup.fighter(game, lookup.find_unit(game, command.model))
    if striker.side is target.side:
        raise Refused(f"{striker.label} and {target.label} are on the same side")
    if abilities.of(striker.profile).psychic_lance:
        _lance(resolution, command, striker, target)
        return
    specials = abilities.specials(striker.profile)
    place = next((place for place, special in specials.items() if special.strikes), None)
    if place is None:
        raise Refused(f"{striker.label} has no attack that comes before a fight")
    if command.cards or command.knights > 1:
        raise Refused("'knights' and 'cards' are for a Psychic Lance")
    attacks.shoot(resolution, Shoot(target.id, striker.id, str(place)))


def _lance(resolution: Resolution, command: Strike, knight: Model, target: Model) -> None:
    # A Daemon that has a hit-location template has no basic save to make.
    has_template = damage.kind(target.profile).has_template
    is_greater_daemon = shot.is_greater_daemon(target.profile) and not has_template
    if not is_greater_daemon and (command.cards or command.knights > 1):
        raise Refused("'knights' and 'cards' count only against a Greater Daemon")
    resolution.begin(target.who)
    resolution.add(f"charged by {knight.label}")
    resolution.author = knight.card.id
    resolution.emit(Ticked("struck", f"{knight.id}>{target.id}"))
    if is_greater_daemon:
        _banish(resolution, command, knight, target)
    if not target.condition.destroyed:
        _roll_on_the_table(resolution, knight, target)


def _facts(resolution: Resolution, knight: Model, target: Model) -> Facts:
    game = resolution.game
    facts = Facts(game.party(target), game.party(knight), turn=game.turn)
    return facts.adding("front", "close combat")


def _hit(resolution: Resolution, target: Model, facts: Facts, attack: Attack) -> None:
    steps = after_failed_save(resolution.game, target, attack, None, [target])
    roll_shots(resolution, [Target(target, steps._replace(save=shot.own_save(facts)))])


def _banish(resolution: Resolution, command: Strike, knight: Model, daemon: Model) -> None:
    game, side = resolution.game, daemon.side
    if command.cards > (left := counters.rewards_left(game, side)):
        raise Refused(f"{side.label} has {plural(left, 'Chaos Reward')} left")
    # The save is made once, for all of the Knights in the charge.
    if game.ticked("struck", daemon.id):
        return
    resolution.emit(Ticked("struck", daemon.id))
    if command.cards:
        spent = game.counted("rewards", side.letter) + command.cards
        resolution.emit(Counted("rewards", side.letter, spent))
    facts = _facts(resolution, knight, daemon).giving("more Knights", "save", 1 - command.knights)
    facts = facts.giving("Chaos Rewards", "save", command.cards)
    _hit(resolution, daemon, facts, Attack(slay=True))


def _roll_on_the_table(resolution: Resolution, knight: Model, target: Model) -> None:
    (face,) = resolution.roll(
        knight.side, "close combat", Die("psychic-lance", 6, "Psychic Lance"), 1
    )
    caf = max(0, target.profile.caf)
    is_titanic = classes.of(target.profile).pinning == classes.TITAN
    if face < SAPS_ON:
        resolution.add("no effect")
    elif face < HITS_ON and is_titanic:
        (lost,) = resolution.roll(knight.side, "close combat", Die("caf-lost", 6, "CAF lost"), 1)
        _sap(resolution, target, lost)
    elif face < HITS_ON:
        _sap(resolution, target, caf)
    elif is_titanic:
        _sap(resolution, target, caf // 2)
    else:
        _hit(resolution, target, _facts(resolution, knight, target), Attack())


def _sap(resolution: Resolution, target: Model, lost: int) -> None:
    """Of several lances, the worst result holds."""
    lost = max(lost, resolution.game.counted("lanced", target.id))
    resolution.emit(Counted("lanced", target.id, lost))
    resolution.add(f"fights at CAF {target.profile.caf - lost:+} this turn")
