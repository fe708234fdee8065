"""Morale tests, Hive Mind tests, the tests of a close combat, rallying and routing."""

from msgspec.structs import replace

from core.controller import claiming
from core.controller.claiming import Role
from core.controller.combat import assault
from core.controller.commands import Face, Morale, Rally, Rout, Testing
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import counters, due, firing, lookup, reminders
from core.game.events import Ordered, Ticked
from core.game.state import Detachment, Game, Model
from core.rules import morale, shooting
from core.rules.modifiers import NEVER, Need
from core.rules.morale import Reason
from core.rules.needs import ANYONE, Facts, Party
from core.rules.orders import ORDERS
from core.rules.shot import Test
from core.rules.special import abilities
from core.text import quoted

_TEST_NAMES: dict[Reason, str] = {
    "rally": "rally",
    "engaged": "Fall Back test",
    "Fear": "Fear test",
    "Terror": "Terror test",
    "approach": "Terror test",
    "Creates Fear": "Daemon's test",
    "Rot": "test against the rot",
    "Allure": "test against their allure",
}


class NeedWanted(Refused):
    """The army file gives no Morale, so the player has to give it or say the result."""


def take_tests(resolution: Resolution, command: Morale) -> None:
    game = resolution.game
    testing = waiting = due.morale_tests(game)
    if command.unit is not None:
        named = lookup.find_detachments(game, command.unit)
        testing = [each for each in named if each in waiting] or named
    if not testing:
        raise Refused("no test is due: 'morale UNIT' takes one all the same")
    for detachment in testing:
        resolution.begin(detachment.who)
        reason: Reason = "break" if detachment in waiting else "other"
        passed = _passes(resolution, command, detachment, reason)
        if game.ticked("morale due", detachment.id):
            resolution.emit(Ticked("morale due", detachment.id, on=False))
        if not passed:
            _fail(resolution, detachment, reason)
    resolution.remind(reminders.of_test(testing))


def rally(resolution: Resolution, command: Rally) -> None:
    game = resolution.game
    testing = due.rallies(game)
    falling_back = [game.detachments[key] for key in game.orders if game.orders[key] == "fall-back"]
    if command.unit is not None:
        named = lookup.find_detachments(game, command.unit)
        if not any(each in falling_back for each in named):
            raise Refused(f"{quoted(command.unit)} is not on Fall Back")
        testing = [each for each in named if each in falling_back]
    elif not testing:
        testing = due.untested_on_fall_back(game)
    if not testing:
        raise Refused("no test is due: 'rally UNIT' takes one all the same")
    for detachment in testing:
        resolution.begin(detachment.who)
        if not due.may_rally(game, detachment):
            resolution.add("by the book it must first spend a whole turn on Fall Back")
        passed = _passes(resolution, command, detachment, "rally")
        resolution.emit(Ticked("tested", detachment.id))
        if passed:
            resolution.emit(Ordered((detachment.id,), "none"))
            resolution.add("rallies")
        else:
            _fail(resolution, detachment, "rally")
    resolution.remind(reminders.of_test(testing))


def face(resolution: Resolution, command: Face) -> None:
    game = resolution.game
    enemy = lookup.targets(lookup.find_unit(game, command.enemy))[0]
    unit = lookup.find_unit(game, command.unit)
    detachment = lookup.fighter(game, unit).detachment
    if enemy.side is unit.card.side:
        raise Refused(f"{detachment.label} and {enemy.label} are on the same side")
    reasons = assault.tests_on_meeting(game, detachment, enemy, command.charging)
    if not reasons:
        raise Refused(f"{detachment.label} takes no test for meeting {enemy.label}")
    resolution.begin(detachment.who)
    resolution.add(f"{'charges' if command.charging else 'meets'} {enemy.label}")
    meeting = assault.meeting(detachment, enemy)
    resolution.emit(Ticked("faced", meeting))
    for reason in reasons:
        if not _passes(resolution, command, detachment, reason, enemy):
            failure = _fail(resolution, detachment, reason)
            if failure == "afraid":
                resolution.emit(Ticked("afraid", meeting))
            elif failure == "entranced":
                resolution.emit(Ticked("entranced", meeting))
            elif failure == "stops":
                resolution.emit(Ticked("stopped", meeting))
            # One said result cannot stand for two failures, the second of which would rout it.
            if failure in ("routs", "stops") or command.fails:
                break
    resolution.remind(reminders.of_test([detachment]))


def rout(resolution: Resolution, command: Rout) -> None:
    game = resolution.game
    named = lookup.find_detachments(game, command.unit)
    for detachment in [each for each in named if each in due.possible_routs(game)] or named:
        resolution.begin(detachment.who)
        resolution.emit(Ticked("may rout", detachment.id, on=False))
        if command.answer == "yes":
            _rout(resolution, detachment, "routs")
        else:
            resolution.add("is within command range, and does not rout")


def _passes(
    resolution: Resolution,
    command: Testing,
    detachment: Detachment,
    reason: Reason,
    enemy: Model | None = None,
) -> bool:
    if command.passes and command.fails:
        raise Refused("say 'passes' or 'fails', not both")
    game = resolution.game
    name = _TEST_NAMES.get(reason, f"{morale.test_name(detachment.card.faction)} test")
    model = lookup.most_numerous(detachment.models)
    # A claim may make a test harder, so that even a Morale of 1+ can fail it.
    is_pressed = model and command.claims and morale.takes_tests(game.party(model))
    if model is None or not (enemy or is_pressed or due.tester(game, detachment)):
        resolution.add(f"cannot fail a {name}")
        return True
    roles = [Role("morale", model.side, model)]
    (party,) = claiming.parties(game, command.claims, roles)
    (claims,) = claiming.claimed(game, command.claims, roles)
    ability = party.ability
    if steadied := next((claim.word for claim in claims if claim.effect.fearless), ""):
        resolution.add(f"passes its {name} with no die (with {steadied})")
        return True
    if power := ability.in_place_of_tests:
        resolution.add(f"in place of a {name}, 'cast {detachment.id} {power.casefold()}'")
        return True
    if ability.loses_a_stand == "instead":
        resolution.add(f"takes no {name}", "Holy Rage")
        _lose_a_stand(resolution, detachment)
        return True
    if command.passes or command.fails:
        resolution.add(f"{'passes' if command.passes else 'fails'} its {name}", "said")
        passed = command.passes
    elif any(claim.ethereal for claim in claims) and _saves(resolution, model, party):
        return True
    else:
        needed = _needed(resolution, command, model, party, enemy)
        if any(claim.ethereal for claim in claims) and needed.number < 2:
            needed = needed._replace(number=2, because="a 1 always fails")
        passed = _rolls(
            resolution, detachment, party, Test("morale", "morale", name, "passed"), needed
        )
    if not passed and ability.loses_a_stand == "on failing":
        _lose_a_stand(resolution, detachment)
        resolution.add("its Holy Rage ends")
        return True
    return passed


def claims_on_offer(game: Game, unit: str) -> list[str]:
    model = lookup.most_numerous(lookup.find_detachments(game, unit)[0].models)
    return claiming.on_offer(game, [Role("morale", model.side, model)]) if model else []


def _saves(resolution: Resolution, model: Model, party: Party) -> bool:
    """Whether it shrugs off an ethereal power."""
    needed = shooting.to_save(Facts(party).adding("ethereal"), None)
    if needed.number <= 1:
        resolution.add("is immune")
        return True
    test = Test("save", "saves", "save", "passed")
    return needed.number < NEVER and resolution.test(model.side, test, [needed])[0]


def _rolls(
    resolution: Resolution, detachment: Detachment, party: Party, test: Test, needed: Need
) -> bool:
    side = detachment.card.side
    (passed,) = resolution.test(side, test, [needed])
    if not passed and party.ability.tests_again:
        (passed,) = resolution.test(side, test._replace(name="re-roll"), [needed])
    while not passed and party.ability.loses_a_stand == "until it passes":
        _lose_a_stand(resolution, detachment)
        passed = not detachment.living or resolution.test(side, test, [needed])[0]
    return passed


def _lose_a_stand(resolution: Resolution, detachment: Detachment) -> None:
    """The rules pick a stand at random. We take one of the commonest kind."""
    if model := lookup.most_numerous(detachment.models):
        resolution.change(model, replace(model.condition, status="destroyed"), "rout")
        resolution.add(f"loses {model.id}")


def _needed(
    resolution: Resolution, command: Testing, model: Model, party: Party, enemy: Model | None
) -> Need:
    base = command.need or model.profile.morale
    if base is None:
        raise NeedWanted(
            f"{model.label} has no Morale in its army file: add 'need 4', 'passes' or 'fails'"
        )
    facts = Facts(party, resolution.game.party(enemy) if enemy else ANYONE)
    minders = (each for each in model.detachment.living if abilities.of(each.profile).minds)
    facts = facts.giving("Minderz", "morale", len(list(minders)))
    is_inspired = command.inspired or counters.is_in_aura(model, "inspired")
    return morale.to_pass(base, facts.adding("inspired") if is_inspired else facts)


def _fail(resolution: Resolution, detachment: Detachment, reason: Reason) -> morale.Failure:
    model = lookup.most_numerous(detachment.models) or detachment.models[0]
    party = resolution.game.party(model)
    failure = morale.failure(party, reason)
    match failure:
        case "routs":
            why = "already on Fall Back" if party.order == "fall-back" else "Static Artillery"
            _rout(resolution, detachment, f"{'is lost' if reason == 'rally' else why}, and routs")
        case "runs on":
            resolution.add("stays on Fall Back")
        case "afraid":
            resolution.add("is at -2 CAF against that detachment this turn")
        case "entranced":
            resolution.add("rolls no dice against that detachment this turn")
        case "stops":
            resolution.add("stops short, and does not fight")
        case "fall-back" | "instinct":
            resolution.emit(Ordered((detachment.id,), failure, break_test=reason == "break"))
            way = firing.instinct(model) if failure == "instinct" else ""
            resolution.add(f"goes on {ORDERS[failure]}", way)
            if failure == "fall-back" and abilities.of(model.profile).independent:
                resolution.emit(Ticked("may rout", detachment.id))
                resolution.add(f"Independent: if out of command range, 'rout {detachment.id}'")
    return failure


def _rout(resolution: Resolution, detachment: Detachment, words: str) -> None:
    resolution.add(f"{words}: destroyed", is_a_loss=True)
    for model in detachment.living:
        resolution.change(model, replace(model.condition, status="destroyed"), "rout")


def give_way(resolution: Resolution, detachment: Detachment) -> None:
    """A power or a card has put it to flight."""
    model = lookup.most_numerous(detachment.models) or detachment.models[0]
    party = resolution.game.party(model)
    if party.faction.hive_mind or not morale.takes_tests(party):
        resolution.add("is never put to flight")
    else:
        _fail(resolution, detachment, "other")


def rally_at_once(resolution: Resolution, detachment: Detachment) -> None:
    """A power has given it a test, which it loses nothing by failing."""
    resolution.begin(detachment.who)
    if _passes(resolution, Rally(), detachment, "rally"):
        resolution.emit(Ordered((detachment.id,), "none"))
        resolution.add("rallies")
