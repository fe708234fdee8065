"""Takes a power's targets through its steps. Each hands on the models that it has caught."""

from collections.abc import Iterator

from core.army.rolls import read_roll
from core.controller import lasting
from core.controller.actions import attacks
from core.controller.actions.morale import NeedWanted
from core.controller.combat import fights
from core.controller.powers import deeds, targets
from core.controller.powers.targets import Use
from core.controller.resolution import Resolution
from core.factions.vocabulary import powers
from core.factions.vocabulary.conditions import when
from core.factions.vocabulary.powers import Step
from core.game import lookup
from core.game.state import Model
from core.rules import morale
from core.rules.modifiers import Need
from core.rules.needs import Facts
from core.rules.shot import TO_HIT, Test
from core.rules.wounds import Die

_MORALE = Test("morale-test", "morale", "morale test", "passed")


def run(
    resolution: Resolution, use: Use, steps: tuple[Step, ...], models: list[Model]
) -> list[Model]:
    for step in steps:
        if not models and use.targets:
            break
        models = _take(resolution, use, step, models)
    return models


def _take(resolution: Resolution, use: Use, step: Step, models: list[Model]) -> list[Model]:
    match step:
        case powers.Hits():
            deeds.about(resolution, models)
            hits = resolution.test(use.side, TO_HIT, [Need(step.need)] * len(models))
            return [model for model, is_hit in zip(models, hits, strict=True) if is_hit]
        case powers.Attacks():
            return _attack(resolution, use, step, models)
        case powers.Tests():
            return [*_failing(resolution, use, step, models)]
        case powers.Fights():
            for model in models:
                fights.fight_a_phantom(resolution, model, use.power.name, use.side, step)
            return [model for model in models if not model.condition.destroyed]
        case powers.Lasts():
            deeds.about(resolution, models)
            number = _total(resolution, use, step.rolled)
            lasting.begin(resolution, step.row, models, use.caster, number)
        case powers.Lifts():
            lasting.end_any_of(resolution, step.names, models)
        case powers.Says():
            deeds.about(resolution, models)
            resolution.add(step.words.format(_total(resolution, use, step.rolled)))
        case powers.OnAD6():
            _roll_on_the_table(resolution, use, step, models)
        case powers.If():
            fitting = [each for each in models if targets.fits(resolution.game, step.who, each)]
            others = [each for each in models if each not in fitting]
            return [
                *run(resolution, use, step.then, fitting),
                *run(resolution, use, step.otherwise, others),
            ]
        case _:
            return deeds.DEEDS[step](resolution, use, models)
    return models


def _total(resolution: Resolution, use: Use, text: str) -> int:
    if not text:
        return 0
    roll = read_roll(text)
    return (
        sum(resolution.roll(use.side, "powers", Die("power-amount", roll.sides, text), roll.dice))
        + roll.plus
    )


def _attack(
    resolution: Resolution, use: Use, step: powers.Attacks, models: list[Model]
) -> list[Model]:
    for shoot in targets.shoots(resolution.game, use, step, models):
        attacks.fire_special(resolution, shoot)
    if step.by_points and use.caster:
        deeds.spend_all_points(resolution, use.caster)
    return [model for model in models if model.condition.destroyed]


def _morale_of(use: Use, model: Model) -> int:
    if base := use.command.need or model.profile.morale:
        return base
    raise NeedWanted(f"{model.label} has no Morale in its army file: add 'need 4'")


def _failing(
    resolution: Resolution, use: Use, step: powers.Tests, models: list[Model]
) -> Iterator[Model]:
    game = resolution.game
    for detachment, group in deeds.by_detachment(models).items():
        tester = lookup.most_numerous(detachment.models)
        if tester is None:
            continue
        party = game.party(group[0] if step.each_model else tester)
        resolution.begin(detachment.who)
        # No attack that calls for a morale test affects Tyranids [Tyranids 5].
        is_immune = party.faction.hive_mind or (use.is_of_chaos and party.ability.immune_to_chaos)
        if is_immune or not morale.takes_tests(party):
            resolution.add("takes no such test")
            continue
        facts = Facts(party).giving(use.power.name, "morale", step.change)
        needed = morale.to_pass(_morale_of(use, tester), facts)
        if needed.number < 2 and (use.is_of_chaos or step.fails_on_a_one):
            needed = needed._replace(number=2, because="a 1 always fails")
        if needed.number < 2:
            resolution.add("cannot fail its test")
            continue
        number = len(group) if step.each_model else 1
        passed = resolution.test(tester.side, _MORALE, [needed] * number)
        yield from (each for place, each in enumerate(group) if not passed[place % number])


def _roll_on_the_table(
    resolution: Resolution, use: Use, step: powers.OnAD6, models: list[Model]
) -> None:
    groups = (
        [*deeds.by_detachment(models).values()]
        if step.each_detachment
        else [[each] for each in models]
    )
    for group in groups:
        first = lookup.most_numerous(group) or group[0]
        deeds.about(resolution, group, afresh=True)
        total = sum(
            resolution.roll(first.side, "powers", Die("power-roll", 6, use.power.name), step.dice)
        )
        is_a_psyker = targets.fits(resolution.game, when("against a psyker"), first)
        if total < step.psykers_reroll_below and is_a_psyker:
            (total,) = resolution.roll(
                first.side, "powers", Die("a-psyker-re-roll", 6, "a psyker's re-roll"), 1
            )
        if step.adds_morale:
            total += _morale_of(use, first)
            resolution.add(f"with its Morale that is {total}")
        steps = [row for least, row in step.rows.items() if total >= least][-1]
        resolution.add("" if steps else "no effect")
        run(resolution, use, steps, group)
