"""Failed saves and volleys."""

from collections.abc import Callable, Iterable
from itertools import groupby

from core.errors import Refused
from core.game import lookup
from core.game.events import Cause, Note, Noted, Ticked
from core.game.state import Model
from core.play.attack import Target, Volley, attack_of, plan_volley
from core.play.commands import Command
from core.play.dice import FAILURES
from core.play.resolution import Resolution, Test
from core.rules import shooting, wounds
from core.rules.shooting import NEVER, Need
from core.rules.wounds import Attack, Harm
from core.text import plural


def wound(resolution: Resolution, command: Command) -> None:
    group = lookup.targets(lookup.find_unit(resolution.game, command.names[0]))
    attack = attack_of(command)
    victims = [group[turn % len(group)] for turn in range(command.times)]
    resolution.begin(_name(victims))
    if command.markers is None:
        if command.times > 1:
            resolution.add(plural(command.times, "failed save"))
        fail_saves(resolution, victims, attack, command.mechanic)
        return
    if attack.slay or command.times > 1:
        raise Refused("'markers' is the whole result: leave out 'slay' and 'times'")
    model = victims[0]
    if wounds.takes_markers(model.profile):
        harm = wounds.add_markers(model.profile, model.condition, command.markers, attack)
        suffer(resolution, model, harm, "attack")
        add_tally(resolution, model)
    elif wounds.uses_table(model.profile) or wounds.uses_template(model.profile):
        raise Refused(f"{model.label} takes no markers: use 'wound {model.id}' alone")
    else:
        fail_saves(resolution, victims, attack, helped=False)


def shoot(resolution: Resolution, command: Command) -> None:
    volley = plan_volley(resolution.game, command)
    resolution.begin(_name([target.model for target in volley.targets]))
    _record_firers(resolution, volley)
    shots = volley.dealt
    if volley.stage == "shots":
        shots = _roll_to_hit(resolution, shots)
    else:
        resolution.add(plural(volley.number, "hit" if volley.stage == "hits" else "failed save"))
    if volley.stage != "failed":
        shots = _pass_shields(resolution, volley, shots)
        shots = _roll_saves(resolution, "save", shots, lambda target: target.to_save)
    if volley.helped:
        shots = _roll_saves(resolution, "Medic or Mechanic save", shots, _further_save)
    victims = [target.model for target in shots]
    fail_saves(resolution, victims, volley.attack, volley.helped, named=len(volley.targets) > 1)


def _name(models: list[Model]) -> str:
    first, *others = dict.fromkeys(models)
    return first.label + (f" and {len(others)} more" if others else "")


def _record_firers(resolution: Resolution, volley: Volley) -> None:
    if volley.firers:
        weapon = f", {volley.weapon.name}" if volley.weapon.name else ""
        resolution.add(f"shot by {_name(volley.firers)}{weapon}")
    for key in dict.fromkeys(model.detachment.id for model in volley.firers):
        if not resolution.game.ticked("fired", key):
            resolution.emit(Ticked("fired", key))


def _needs(needs: Iterable[Need]) -> str:
    return " / ".join(
        f"{need.number}+" + (f" ({need.why})" if need.why else "") for need in dict.fromkeys(needs)
    )


def _roll_to_hit(resolution: Resolution, shots: list[Target]) -> list[Target]:
    firer = resolution.game.enemy(shots[0].model.side)
    dice = [shooting.hit_dice(target.to_hit.number) for target in shots]
    text = f"hit {_needs(target.to_hit for target in shots)}"
    if all(first == NEVER for first, _ in dice):
        text += ", which cannot be rolled"
    counted = "to roll on" if any(second for _, second in dice) else "hit"
    hit = resolution.test(firer, Test("to hit", text, counted), [first for first, _ in dice])
    again = {place: second for place, (_, second) in enumerate(dice) if second and hit[place]}
    follow_up = Test("to hit", f"after a 6, {_needs(map(Need, again.values()))}", "hit")
    results = resolution.test(firer, follow_up, list(again.values()))
    for place, result in zip(again, results, strict=True):
        hit[place] = result
    return [target for target, result in zip(shots, hit, strict=True) if result]


def _pass_shields(resolution: Resolution, volley: Volley, hits: list[Target]) -> list[Target]:
    def shielded(model: Model) -> bool:
        return shooting.shielded(model.profile, model.condition, volley.attack.ethereal)

    flickering = [
        place
        for place, (model, _, _) in enumerate(hits)
        if model.profile.power_fields and shielded(model)
    ]
    slipped = resolution.test(
        resolution.game.enemy(volley.targets[0].model.side),
        Test("power fields", f"past power fields {shooting.SLIPS_THROUGH}+", "slipped"),
        [shooting.SLIPS_THROUGH] * len(flickering),
    )
    slips = dict(zip(flickering, slipped, strict=True))
    through, struck = [], []
    for place, target in enumerate(hits):
        if slips.get(place) or not shielded(target.model):
            through.append(target)
        else:
            struck.append(target.model)
            after = shooting.absorb(target.model.condition, volley.tsm)
            resolution.change(target.model, after, "shields")
    for model in dict.fromkeys(struck):
        up = shooting.shields_up(model.profile, model.condition)
        weak = "" if volley.tsm else " (TSM 0 knocks none down)"
        resolution.add(f"shields absorb {struck.count(model)}{weak}, {up} still up")
    return through


def _further_save(target: Target) -> Need:
    return Need(shooting.further_save(target.model.profile, helped=True))


def _roll_saves(
    resolution: Resolution, name: str, hits: list[Target], need_of: Callable[[Target], Need]
) -> list[Target]:
    needs = [need_of(target) for target in hits]
    for need in dict.fromkeys(needs):
        why = f" ({need.why})" if need.why else ""
        if need.number <= 1:
            resolution.add(f"{name} cannot fail{why}")
        elif need.number >= NEVER and name == "save":
            resolution.add(f"no save{why}")
    saved = [need.number <= 1 for need in needs]
    open_ = [place for place, need in enumerate(needs) if 1 < need.number < NEVER]
    if open_:
        test = Test("saves", f"{name} {_needs(needs[place] for place in open_)}", FAILURES)
        results = resolution.test(
            hits[0].model.side, test, [needs[place].number for place in open_]
        )
        for place, result in zip(open_, results, strict=True):
            saved[place] = result
    return [target for target, result in zip(hits, saved, strict=True) if not result]


def roll_harm(
    resolution: Resolution, victims: list[Model], attack: Attack, helped: bool
) -> list[tuple[int | None, bool]]:
    """For each failed save, the die that follows it and whether a Mechanic succeeds."""
    game = resolution.game
    rolls: list[tuple[int | None, bool]] = []
    for profile, run in groupby(victims, lambda model: model.profile):
        models = list(run)
        die = wounds.die_after_failed_save(profile, attack, game.options)
        if die is None:
            rolls += [(None, False)] * len(models)
            continue
        faces = resolution.roll(
            game.enemy(models[0].side), "damage", die.name, len(models), die.sides
        )
        need = min(shooting.mechanic_need(profile, model.condition, helped) for model in models)
        mended = [False] * len(models)
        if need < NEVER:
            test = Test("repairs", f"Mechanic {need}+", "passed")
            mended = resolution.test(models[0].side, test, [need] * len(models))
        rolls += zip(faces, mended, strict=True)
    return rolls


def fail_saves(
    resolution: Resolution, victims: list[Model], attack: Attack, helped: bool, named: bool = False
) -> None:
    """One failed save for each time that a model is listed."""
    rolls: dict[Model, list[tuple[int | None, bool]]] = {}
    for model, roll in zip(victims, roll_harm(resolution, victims, attack, helped), strict=True):
        rolls.setdefault(model, []).append(roll)
    told = []
    for model, its_rolls in rolls.items():
        condition, whys = model.condition, []
        for face, mended in its_rolls:
            if not condition.destroyed:
                condition, why = wounds.fail_save(
                    model.profile, condition, attack, resolution.game.options, face, mended
                )
                whys.append(why)
        resolution.change(model, condition, "attack")
        runs = [(why, len(list(run))) for why, run in groupby(whys)]
        story = ", ".join(why if count == 1 else f"{count} x {why}" for why, count in runs)
        told.append((model.id, ", ".join(filter(None, [story, tally(model)]))))
        bonus = f", Penetrating +{attack.penetrating}" if attack.penetrating else ""
        note_for_template(resolution, model, f"{plural(len(its_rolls), 'hit')} to locate{bonus}")
    for story, run in groupby(told, lambda pair: pair[1]):
        ids = " ".join(key for key, _ in run)
        resolution.add(f"{ids} {story}" if named or len(told) > 1 else story)
    if victims and victims[0].profile.type == "bio-titan" and attack.penetrating:
        resolution.add(f"add {attack.penetrating} to its critical-hit rolls")


def note_for_template(resolution: Resolution, model: Model, text: str) -> None:
    if wounds.uses_template(model.profile) and not model.condition.destroyed:
        resolution.emit(Noted(model.id, (*model.notes, Note(text))))


def suffer(resolution: Resolution, model: Model, harm: Harm, cause: Cause) -> None:
    resolution.change(model, harm.condition, cause)
    resolution.add(harm.why)


def tally(model: Model) -> str:
    """Where a living model's markers now stand."""
    condition = model.condition
    if not condition.markers or condition.destroyed:
        return ""
    permanent = f" ({condition.permanent} permanent)" if condition.permanent else ""
    return f"now {condition.markers} on W{model.profile.wounds}{permanent}"


def add_tally(resolution: Resolution, model: Model) -> None:
    if words := tally(model):
        resolution.add(words)
