"""Failed saves and volleys."""

from collections.abc import Callable, Iterable
from itertools import groupby

from core import naming
from core.commands import Command
from core.dice import FAILURES
from core.errors import Refused
from core.events import Cause, Note, Noted, Ticked
from core.game import Model
from core.plans import Target, Volley, attack_of, plan_volley
from core.rules import shooting, wounds
from core.rules.shooting import NEVER, Need
from core.rules.wounds import Attack, Harm
from core.ruling import Ruling, Test
from core.text import plural


def wound(ruling: Ruling, command: Command) -> None:
    group = naming.targets(naming.find_unit(ruling.game, command.names[0]))
    attack = attack_of(command)
    victims = [group[turn % len(group)] for turn in range(command.times)]
    ruling.begin(_name(victims))
    if command.markers is None:
        if command.times > 1:
            ruling.add(plural(command.times, "failed save"))
        fail_saves(ruling, victims, attack, command.mechanic)
        return
    if attack.slay or command.times > 1:
        raise Refused("'markers' is the whole result: leave out 'slay' and 'times'")
    model = victims[0]
    if wounds.takes_markers(model.profile):
        harm = wounds.add_markers(model.profile, model.condition, command.markers, attack)
        suffer(ruling, model, harm, "attack")
        add_tally(ruling, model)
    elif wounds.uses_table(model.profile) or wounds.uses_template(model.profile):
        raise Refused(f"{model.label} takes no markers: use 'wound {model.id}' alone")
    else:
        fail_saves(ruling, victims, attack, helped=False)


def shoot(ruling: Ruling, command: Command) -> None:
    volley = plan_volley(ruling.game, command)
    ruling.begin(_name([target.model for target in volley.targets]))
    _record_firers(ruling, volley)
    shots = volley.dealt
    if volley.stage == "shots":
        shots = _roll_to_hit(ruling, shots)
    else:
        ruling.add(plural(volley.number, "hit" if volley.stage == "hits" else "failed save"))
    if volley.stage != "failed":
        shots = _pass_shields(ruling, volley, shots)
        shots = _roll_saves(ruling, "save", shots, lambda target: target.to_save)
    if volley.helped:
        shots = _roll_saves(ruling, "Medic or Mechanic save", shots, _further_save)
    victims = [target.model for target in shots]
    fail_saves(ruling, victims, volley.attack, volley.helped, named=len(volley.targets) > 1)


def _name(models: list[Model]) -> str:
    first, *others = dict.fromkeys(models)
    return first.label + (f" and {len(others)} more" if others else "")


def _record_firers(ruling: Ruling, volley: Volley) -> None:
    if volley.firers:
        weapon = f", {volley.weapon.name}" if volley.weapon.name else ""
        ruling.add(f"shot by {_name(volley.firers)}{weapon}")
    for key in dict.fromkeys(model.detachment.id for model in volley.firers):
        if not ruling.game.ticked("fired", key):
            ruling.emit(Ticked("fired", key))


def _needs(needs: Iterable[Need]) -> str:
    return " / ".join(
        f"{need.number}+" + (f" ({need.why})" if need.why else "") for need in dict.fromkeys(needs)
    )


def _roll_to_hit(ruling: Ruling, shots: list[Target]) -> list[Target]:
    firer = ruling.game.enemy(shots[0].model.side)
    dice = [shooting.hit_dice(target.to_hit.number) for target in shots]
    text = f"hit {_needs(target.to_hit for target in shots)}"
    if all(first == NEVER for first, _ in dice):
        text += ", which cannot be rolled"
    counted = "to roll on" if any(second for _, second in dice) else "hit"
    hit = ruling.test(firer, Test("to hit", text, counted), [first for first, _ in dice])
    again = {place: second for place, (_, second) in enumerate(dice) if second and hit[place]}
    follow_up = Test("to hit", f"after a 6, {_needs(map(Need, again.values()))}", "hit")
    results = ruling.test(firer, follow_up, list(again.values()))
    for place, result in zip(again, results, strict=True):
        hit[place] = result
    return [target for target, result in zip(shots, hit, strict=True) if result]


def _pass_shields(ruling: Ruling, volley: Volley, hits: list[Target]) -> list[Target]:
    def shielded(model: Model) -> bool:
        return shooting.shielded(model.profile, model.condition, volley.attack.ethereal)

    flickering = [
        place
        for place, (model, _, _) in enumerate(hits)
        if model.profile.power_fields and shielded(model)
    ]
    slipped = ruling.test(
        ruling.game.enemy(volley.targets[0].model.side),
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
            ruling.change(target.model, after, "shields")
    for model in dict.fromkeys(struck):
        up = shooting.shields_up(model.profile, model.condition)
        weak = "" if volley.tsm else " (TSM 0 knocks none down)"
        ruling.add(f"shields absorb {struck.count(model)}{weak}, {up} still up")
    return through


def _further_save(target: Target) -> Need:
    return Need(shooting.further_save(target.model.profile, helped=True))


def _roll_saves(
    ruling: Ruling, name: str, hits: list[Target], need_of: Callable[[Target], Need]
) -> list[Target]:
    needs = [need_of(target) for target in hits]
    for need in dict.fromkeys(needs):
        why = f" ({need.why})" if need.why else ""
        if need.number <= 1:
            ruling.add(f"{name} cannot fail{why}")
        elif need.number >= NEVER and name == "save":
            ruling.add(f"no save{why}")
    saved = [need.number <= 1 for need in needs]
    open_ = [place for place, need in enumerate(needs) if 1 < need.number < NEVER]
    if open_:
        test = Test("saves", f"{name} {_needs(needs[place] for place in open_)}", FAILURES)
        results = ruling.test(hits[0].model.side, test, [needs[place].number for place in open_])
        for place, result in zip(open_, results, strict=True):
            saved[place] = result
    return [target for target, result in zip(hits, saved, strict=True) if not result]


def roll_harm(
    ruling: Ruling, victims: list[Model], attack: Attack, helped: bool
) -> list[tuple[int | None, bool]]:
    """For each failed save, the die that follows it and whether a Mechanic succeeds."""
    game = ruling.game
    rolls: list[tuple[int | None, bool]] = []
    for profile, run in groupby(victims, lambda model: model.profile):
        models = list(run)
        die = wounds.die_after_failed_save(profile, attack, game.options)
        if die is None:
            rolls += [(None, False)] * len(models)
            continue
        faces = ruling.roll(game.enemy(models[0].side), "damage", die.name, len(models), die.sides)
        need = min(shooting.mechanic_need(profile, model.condition, helped) for model in models)
        mended = [False] * len(models)
        if need < NEVER:
            test = Test("repairs", f"Mechanic {need}+", "passed")
            mended = ruling.test(models[0].side, test, [need] * len(models))
        rolls += zip(faces, mended, strict=True)
    return rolls


def fail_saves(
    ruling: Ruling, victims: list[Model], attack: Attack, helped: bool, named: bool = False
) -> None:
    """One failed save for each time that a model is listed."""
    rolls: dict[Model, list[tuple[int | None, bool]]] = {}
    for model, roll in zip(victims, roll_harm(ruling, victims, attack, helped), strict=True):
        rolls.setdefault(model, []).append(roll)
    told = []
    for model, its_rolls in rolls.items():
        condition, whys = model.condition, []
        for face, mended in its_rolls:
            if not condition.destroyed:
                condition, why = wounds.fail_save(
                    model.profile, condition, attack, ruling.game.options, face, mended
                )
                whys.append(why)
        ruling.change(model, condition, "attack")
        runs = [(why, len(list(run))) for why, run in groupby(whys)]
        story = ", ".join(why if count == 1 else f"{count} x {why}" for why, count in runs)
        told.append((model.id, ", ".join(filter(None, [story, tally(model)]))))
        bonus = f", Penetrating +{attack.penetrating}" if attack.penetrating else ""
        note_for_template(ruling, model, f"{plural(len(its_rolls), 'hit')} to locate{bonus}")
    for story, run in groupby(told, lambda pair: pair[1]):
        ids = " ".join(key for key, _ in run)
        ruling.add(f"{ids} {story}" if named or len(told) > 1 else story)
    if victims and victims[0].profile.type == "bio-titan" and attack.penetrating:
        ruling.add(f"add {attack.penetrating} to its critical-hit rolls")


def note_for_template(ruling: Ruling, model: Model, text: str) -> None:
    if wounds.uses_template(model.profile) and not model.condition.destroyed:
        ruling.emit(Noted(model.id, (*model.notes, Note(text))))


def suffer(ruling: Ruling, model: Model, harm: Harm, cause: Cause) -> None:
    ruling.change(model, harm.condition, cause)
    ruling.add(harm.why)


def tally(model: Model) -> str:
    """Where a living model's markers now stand."""
    condition = model.condition
    if not condition.markers or condition.destroyed:
        return ""
    permanent = f" ({condition.permanent} permanent)" if condition.permanent else ""
    return f"now {condition.markers} on W{model.profile.wounds}{permanent}"


def add_tally(ruling: Ruling, model: Model) -> None:
    if words := tally(model):
        ruling.add(words)
