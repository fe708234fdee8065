"""Fights, losses that the players have already worked out, and a titan's anti-personnel roll."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.controller import healers
from core.controller.combat import assault
from core.controller.combat.assault import Fighter, Loser, Meetings, plan_fight
from core.controller.commands import Fight, Fighting, Lost, Repel
from core.controller.dice import TIE, Ask
from core.controller.resolution import Resolution
from core.controller.shooting.plan import Target, after_failed_save, template_of
from core.controller.shooting.volley import (
    leave_note,
    markers_now,
    roll_dice,
    roll_shots,
    rolled_since,
)
from core.controller.titans import aim_choice, locating
from core.errors import Refused
from core.factions.vocabulary.powers import Fights
from core.game import counters, lookup, reminders
from core.game.events import Fought, Noted, Ticked, Waiting
from core.game.state import Model, Side
from core.rules import classes, close_combat, shooting, shot
from core.rules.modifiers import Need
from core.rules.needs import Facts
from core.rules.special import abilities
from core.rules.titans.aiming import Aim
from core.rules.wounds import Attack, Die
from core.text import either

Pair = tuple[Fighter, Fighter]

COMBAT = "close combat"
MUSK = shot.Test("test-against-the-musk", "morale", "test against the musk", "passed")
FALLS = shot.Test("roll-to-fall", "for the table", "roll to fall", "fell")
FALLS_ON = 4
_LEGS = ("leg", "foot")
REPEL = shot.Test("anti-personnel", "anti-personnel", "anti-personnel", "hit")


class Verdict(NamedTuple):
    """The players' word on a fight, in place of its dice."""

    loser: str  # This is an army's letter, or TIE.
    margin: int | None = None


def fight(resolution: Resolution, command: Fight) -> None:
    first, second = fighters = plan_fight(resolution.game, command)
    skipped = not_entered(Meetings(resolution.game), command, first.model, second.model)
    roll_off(resolution, fighters, command.totals or (None, None))
    if skipped:
        resolution.aside("Not entered before this fight", either(skipped, "and"))
    resolution.remind(reminders.of_fight(first.model, second.model))


def roll_off(
    resolution: Resolution, fighters: Pair, totals: Sequence[int | None], place: str = ""
) -> None:
    """One fight by its dice. `place` says which it is, if it is one of several."""
    first, second = fighters
    about = f"{place}{first.model.label} against {second.model.label}"
    ask = Ask("", COMBAT, 0, explained=COMBAT, totalled=True, losers=_losers(fighters), about=about)
    scores, with_sixes = [], []
    for fighter, said in zip(fighters, totals, strict=True):
        mark = len(resolution.events)
        score = _dice_total(resolution, fighter, said, ask)
        if isinstance(score, Verdict):
            take_verdict(resolution, fighters, score, fighter, can_ask=True)
            return
        scores.append(score)
        sixes = sum(each.faces.count(6) for each in rolled_since(resolution, mark))
        if sixes > 1 or score == 6 * fighter.stance.dice > 6:
            with_sixes.append(fighter)
    dice_lead = scores[0] - scores[1]
    resolution.emit(Fought((first.model.id, second.model.id)))
    if margin := close_combat.margin(first.stance, second.stance, dice_lead):
        winner, loser = (first, second) if margin > 0 else (second, first)
        resolution.author = winner.model.card.id
        beaten = loser.if_beaten
        if winner in with_sixes and abilities.of(winner.model.profile).worst_on_sixes:
            beaten = beaten.at_its_worst
        _lose(resolution, beaten, abs(margin))
        _ram(resolution, winner.model, loser.model, abs(margin))
    elif dice_lead + first.stance.bonus == second.stance.bonus:
        resolution.say("A tie: nobody is harmed")
    else:
        resolution.say("A tie: a collapsed model cannot win", "rule 9, collapsed-cannot-win")
    _breathe_the_musk(resolution, fighters)


def _ram(resolution: Resolution, winner: Model, loser: Model, margin: int) -> None:
    needed = abilities.of(winner.as_damaged).topples_by
    if not 0 < needed <= margin or not classes.of(loser.profile).is_titan:
        return
    resolution.begin(loser.who)
    resolution.roll(
        winner.side, "for the table", Die("knocked-back", 6, "knocked back", "centimetres"), 1
    )
    if resolution.test(winner.side, FALLS, [Need(FALLS_ON)])[0]:
        template = None if loser.profile.type == "bio-titan" else loser.template
        legs = (each.name for each in template.parts if each.table in _LEGS) if template else ()
        if not locating.damage_one_of(resolution, loser, legs, "combat", Attack(finish="worst")):
            resolution.add("it falls: enter the worst result for a leg")
    resolution.aside(
        "For the players", "Vehicles and smaller models beneath it die, and buildings save at -5."
    )


def _breathe_the_musk(resolution: Resolution, fighters: Pair) -> None:
    for fighter, other in (fighters, fighters[::-1]):
        model, needed = fighter.model, fighter.if_beaten.to_resist_musk
        if needed and not model.condition.destroyed:
            resolution.begin(model.who)
            resolution.author = other.model.card.id
            if not resolution.test(model.side, MUSK, [needed])[0]:
                after, why = fighter.if_beaten.slaying.fail_save(model.condition)
                resolution.harm(model, after, "combat", why)


def fight_a_phantom(
    resolution: Resolution, model: Model, name: str, side: Side, phantom: Fights
) -> None:
    """Against something that a power has conjured, and that no loss can harm."""
    game = resolution.game
    resolution.begin(None, name)
    score = (
        sum(resolution.roll(side, COMBAT, Die("phantom", 6, COMBAT), phantom.dice)) + phantom.caf
    )
    resolution.add(f"CAF {phantom.caf:+} = {score}")
    facts = Facts(game.party(model), turn=game.turn)
    stance = close_combat.stance(facts, 0, game.ticked("re-rolled", model.id), game.options)
    fighter = Fighter(model, stance, assault.loser(game, model, False, None), 0)
    dice = _dice_total(
        resolution, fighter, None, Ask("", COMBAT, 0, explained=COMBAT, totalled=True)
    )
    assert isinstance(dice, int)
    margin = score - dice - stance.bonus
    if margin > 0 or (margin == 0 and phantom.wins_ties):
        _lose(resolution, fighter.if_beaten, margin)
    else:
        resolution.add("unharmed")


def _losers(fighters: Pair) -> tuple[str, ...]:
    both_ways = (fighters, fighters[::-1])
    return (*(one.model.side.letter for one, other in both_ways if other.stance.can_win), TIE)


def take_verdict(
    resolution: Resolution, fighters: Pair, verdict: Verdict, subject: Fighter, can_ask: bool
) -> None:
    """One fight by its said result. A log line about `subject` has been begun."""
    first, second = fighters
    if verdict.loser not in _losers(fighters):
        raise Refused("a collapsed model cannot win (rule 9, collapsed-cannot-win)")
    resolution.add(f"fights {(second if subject is first else first).model.label}")
    resolution.emit(Fought((first.model.id, second.model.id)))
    if verdict.loser == TIE:
        resolution.add("a tie (said), so nobody is harmed")
        _breathe_the_musk(resolution, fighters)
        return
    beaten, winner = fighters if first.model.side.letter == verdict.loser else (second, first)
    loser, resolution.author = beaten.if_beaten, winner.model.card.id
    margin = verdict.margin
    if margin is None and (loser.damage.takes_markers or loser.damage.has_template):
        label = loser.model.label
        if can_ask:
            ask = Ask(label, "lost by", 0, explained="lost by", key="margin", unit=loser.model.id)
            margin = resolution.dice.answer(ask).said
        if margin is None:
            raise Refused(f"say by how much {label} lost, as in '{verdict.loser}3'")
    _lose(resolution, loser, margin)
    _ram(resolution, winner.model, loser.model, margin or 0)
    _breathe_the_musk(resolution, fighters)


def not_entered(meetings: Meetings, command: Fighting, first: Model, second: Model) -> list[str]:
    game, skipped = meetings.game, []
    for model, enemy, who in ((first, second, "first"), (second, first, "second")):
        if name := assault.strike_owed(game, model, enemy, assault.was_charged(command, who)):
            skipped.append(f"{name} ('strike {model.id} {enemy.id}')")
        owed = meetings.tests_owed(model, enemy, charging=False)
        if owed and not (owed == ["Fear"] and command.fear):
            reasons = either(map(assault.reason_text, owed), "and")
            skipped.append(f"a test for {reasons} ('face {model.detachment.id} {enemy.id}')")
        if assault.is_yet_to_be_repelled(game, model, enemy):
            skipped.append(f"the anti-personnel roll ('repel {enemy.id} {model.id}')")
    return skipped


def lost(resolution: Resolution, command: Lost) -> None:
    game = resolution.game
    model = lookup.targets(lookup.find_unit(game, command.model))[0]
    loser = assault.loser(game, model, command.noregen, command.healer, command.save)
    if command.at:
        locating.find_template(resolution, model)
        if loser.damage.takes_markers:
            raise Refused(
                f"{model.label} takes markers for a lost combat (rule 11): leave out 'at'"
            )
        template_of(model)
    notes = model.notes
    _lose(resolution, loser, command.margin)
    if command.at and model.notes != notes:
        resolution.emit(Noted(model.id, notes))
        aim = Aim(template_of(model), locating.facing_with(model, command.at), Attack())
        place = aim_choice.chosen(resolution, model, aim, command.at, shot.Shot(), 1)
        locating.roll_hits(resolution, model, aim, place, 1, cause="combat")
    if command.wounds:
        resolution.add("no wound die, which replaces rule 20 alone")
    if loser.damage.has_template:
        _remark_on_penetrating(resolution, model)
    resolution.remind(reminders.of_fight(model))


def _remark_on_penetrating(resolution: Resolution, loser: Model) -> None:
    """A said loss names no winner, whose Penetrating is therefore left out."""
    cards = resolution.game.enemy(loser.side).cards
    winners = {
        model.profile.name: bonus
        for card in cards
        for model in card.models
        if model.condition.stands and (bonus := abilities.of(model.as_damaged).combat_penetrating)
    }
    if winners:
        whose = either([f"+{bonus} of {name}" for name, bonus in winners.items()])
        resolution.say(
            f"No winner was named, so the Penetrating {whose} is not added: 'fight' adds it"
        )


def _dice_total(
    resolution: Resolution, fighter: Fighter, said: int | None, ask: Ask
) -> int | Verdict:
    model, stance = fighter.model, fighter.stance
    resolution.begin(model.who)
    if said is not None and not stance.dice <= said <= 6 * stance.dice:
        possible = f"{stance.dice} to {6 * stance.dice}" if stance.dice else "0"
        raise Refused(f"{model.label} rolls {stance.dice}D6, which make {possible} and not {said}")
    if not stance.dice:
        resolution.add(f"scores its CAF alone ({stance.why_no_dice}) = {stance.caf}")
        return 0
    if said is None:
        answer = resolution.throw(
            model.side,
            ask._replace(subject=model.label, number=stance.dice, key="combat", unit=model.id),
        )
        if answer.loser:
            return Verdict(answer.loser)
        said = answer.said
    if said is None:
        total = sum(_after_rerolls(resolution, fighter, list(answer.faces)))
    else:
        total = said
        resolution.add(f"{stance.dice}D6 made {said}", "said")
    if stance.times > 1:
        total *= stance.times
        resolution.add(f"doubled to {total}")
    if fighter.dice_denied:
        resolution.add("no extra dice against this opponent")
    resolution.add(f"{stance.sum} = {total + stance.bonus}")
    return total


def _after_rerolls(resolution: Resolution, fighter: Fighter, faces: list[int]) -> list[int]:
    model, stance = fighter.model, fighter.stance
    if stance.reroll and (low := [face for face in faces if face <= stance.reroll.up_to]):
        again = Die("re-roll", 6, "re-roll", stance.reroll.source)
        if stance.reroll.only_one:
            low = [min(low)]
        for face in low:
            faces.remove(face)
        faces += resolution.roll(model.side, COMBAT, again, len(low))
        resolution.emit(Ticked("re-rolled", model.id))
    return faces


def _lose(resolution: Resolution, loser: Loser, lost_by: int | None) -> None:
    """The margin may be left out for a model to which it makes no difference."""
    model, harm = loser.model, loser.damage
    resolution.begin(model.who)
    if lost_by:
        resolution.add(f"loses a close combat by {lost_by}")
    else:
        resolution.add("loses a close combat", "said")
    lost_by = lost_by or 1
    blows = harm.blows(lost_by)
    for step in loser.saves:
        rolls = roll_dice(resolution, [(model, step)] * blows)
        blows = sum(step.outcome(model.condition, each).goes_on for each in rolls)
    if blows:
        mended = False
        if loser.has_mechanic_roll:
            (mended,) = resolution.test(model.side, shot.MECHANIC, [Need(shooting.HEALER_SAVE)])
        waiting = Waiting("combat", attack=replace(harm.attack, no_regeneration=False))
        if harm.attack.finish == "apart":
            die = Die("hits", 6, "hits", "each on a square of its own")
            (hits,) = resolution.roll(resolution.game.enemy(model.side), "damage", die, 1)
            waiting = replace(waiting, count=hits)
        leave_note(resolution, model, harm.note(lost_by=lost_by), waiting)
        after, why = harm.lose_combat(model.condition, blows, mended)
        resolution.harm(model, after, "combat", why)
        if harm.has_template and harm.attack.penetrating:
            resolution.add(f"Penetrating +{harm.attack.penetrating}")
        resolution.add(markers_now(model))
    else:
        resolution.add("unharmed")
    healers.count_attempts(resolution, model, loser.healer)


def repel(resolution: Resolution, command: Repel) -> None:
    game = resolution.game
    titan = lookup.targets(lookup.find_unit(game, command.titan))[0]
    unit = lookup.find_unit(game, command.unit)
    if not classes.of(titan.profile).is_titan:
        raise Refused(f"{titan.label} is no titan, and so has no anti-personnel roll")
    if abilities.of(titan.profile).has_no_defences:
        raise Refused(f"{titan.label} has an attack in place of that roll: use 'strike'")
    if titan.condition.collapsed:
        raise Refused(f"{titan.label} is collapsed and cannot shoot (rule 5)")
    if titan.side is unit.card.side:
        raise Refused(f"{titan.label} and {unit.label} are on the same side")
    lookup.check_exposed(lookup.living(unit)[0])
    models = [
        model
        for model in unit.models
        if lookup.is_exposed(model) and classes.is_dwarfed(model.profile, titan.profile)
    ]
    if not models:
        raise Refused(f"{unit.label} is not smaller than a Knight, so it fights as usual")
    resolution.begin(lookup.who(models))
    resolution.add(f"engages {titan.label}")
    resolution.author = titan.card.id
    shots = []
    for model in models:
        facts = Facts(game.party(model), game.party(titan), frozenset({"front"}), turn=game.turn)
        needed = close_combat.to_be_repelled(
            model.profile, titan.as_damaged, counters.is_drained(game, titan)
        )
        steps = after_failed_save(game, model, Attack(), None, models)._replace(
            to_hit=shot.ToHit(shot.Check(REPEL, needed)),
            field=shot.field(shooting.field_save(facts)),
            save=shot.own_save(facts),
        )
        shots.append(Target(model, steps))
        resolution.emit(Ticked("repelled", f"{model.id}>{titan.id}"))
    roll_shots(resolution, shots, name_each=len(models) > 1)
