"""Taking a morale test by a key, and the rolls that are offered before a fight."""

from functools import partial

from core.controller.actions.morale import NeedWanted, claims_on_offer
from core.controller.combat import assault, pairing
from core.controller.commands import Fight, Melee
from core.controller.commands.tokens import as_token
from core.controller.dice import DiceWanted
from core.controller.grammar import changed, parse
from core.errors import Refused
from core.game import counters, lookup
from core.game.state import Model
from core.text import either
from tui.dashboard.prompts.plain import Choice, KeyPrompt, Then
from tui.dashboard.prompts.prompt import Close, Open, Outcome, Submit
from tui.dashboard.session import Session


def take_test(session: Session, line: str, unit: str, then: Then | None = None) -> Outcome:
    """Asks first for whatever the test needs and the program cannot know."""
    try:
        session.preview(parse(line), ())
    except DiceWanted:
        pass
    except NeedWanted:
        choices = {str(n): Choice("", Submit(f"{line} need {n}", then=then)) for n in range(2, 7)}
        choices["y"] = Choice("passed", Submit(f"{line} passes", then=then))
        choices["0"] = Choice("failed", Submit(f"{line} fails", then=then))
        label = "It has no Morale in its file: type the number needed, or the result"
        return Open(KeyPrompt(label, choices, line))
    side = lookup.find_unit(session.game, unit).card.side
    # With table dice, the prompt for the die takes that key instead.
    inspired, offered = counters.has_aura(side, "inspired"), claims_on_offer(session.game, unit)
    if session.game.settings.dice != "program" or not (inspired or offered):
        return Submit(line, then=then)
    choices = {"enter": Choice("no", Submit(line, then=then))}
    if inspired:
        words = "inspired" if offered else "yes, +1"
        choices["i"] = Choice(words, Submit(f"{line} inspired", then=then))
    for key, name in zip("123456789", offered, strict=False):
        choices[key] = Choice(name, Submit(f"{line} with {name}", then=then))
    label = "Does any of these hold?" if offered else "Is an Inspirational model near?"
    return Open(KeyPrompt(label, choices, line))


def fight_after_offers(
    session: Session, command: Fight | Melee, declined: tuple[str, ...] = ()
) -> Outcome:
    """Offers each roll that comes before these fights, and then gives the command itself."""
    game = session.game
    tests = assault.Meetings(game)
    couples = pairing.couples_of(game, command)
    meetings = [
        meeting
        for first, second in couples
        for meeting in ((first, second, "first"), (second, first, "second"))
    ]
    for model, enemy, who in meetings:
        charging = command.charging in (who, "both")
        is_new = _facing(model, enemy) not in declined
        if is_new and tests.tests_owed(model, enemy, charging):
            return _offer_tests(session, command, declined, model, enemy, charging)
    together: dict[Model, str] = {}
    for model, titan, who in meetings:
        if not assault.is_yet_to_be_repelled(game, model, titan):
            continue
        if titan not in together:
            together[titan] = _repelled_together(session, command, who, titan)
        unit = together[titan] or model.id
        offer = f"repel {titan.id} {unit}"
        if offer not in declined:
            go_on = partial(
                _go_on,
                command=command,
                declined=(*declined, offer),
                pair=(model, titan),
                couples=couples,
            )
            choices = {"enter": Choice("roll", Submit(offer, then=go_on))}
            choices["f"] = Choice("fight without", go_on)
            label = f"{titan.label} first gets its anti-personnel roll at {unit}"
            return Open(KeyPrompt(label, choices, command.text))
    for model, enemy, who in meetings:
        # A kill changes the pairs, and must not earn the striker another blow.
        striker = f"strike {model.id}"
        name = assault.strike_owed(game, model, enemy, assault.was_charged(command, who))
        if name and striker not in declined:
            # It is the enemy that this roll may leave dead.
            go_on = partial(
                _go_on,
                command=command,
                declined=(*declined, striker),
                pair=(enemy, model),
                couples=couples,
            )
            choices = {"enter": Choice("roll", Submit(f"{striker} {enemy.id}", then=go_on))}
            choices["f"] = Choice("fight without", go_on)
            return Open(KeyPrompt(f"{name} first, by {model.label}", choices, command.text))
    return Submit(command)


def _facing(model: Model, enemy: Model) -> str:
    return f"face {assault.meeting(model, enemy)}"


def _repelled_together(session: Session, command: Fight | Melee, who: str, titan: Model) -> str:
    """The unit, if one roll at all of it is just what the titan is owed."""
    if isinstance(command, Fight):
        return ""
    name = command.first if who == "first" else command.second
    owed = {
        model
        for couple in pairing.pair_off(session.game, command)
        if titan in couple
        for model in couple
        if assault.is_yet_to_be_repelled(session.game, model, titan)
    }
    for unit in (name, lookup.address(sorted(owed, key=lambda model: model.place))):
        if owed == set(filter(lookup.is_exposed, lookup.find_unit(session.game, unit).models)):
            return as_token(unit)
    return ""


def _offer_tests(
    session: Session,
    command: Fight | Melee,
    declined: tuple[str, ...],
    model: Model,
    enemy: Model,
    charging: bool,
) -> Outcome:
    game, unit = session.game, model.detachment.id
    offer = _facing(model, enemy)
    go_on = partial(
        _go_on,
        command=command,
        declined=(*declined, offer),
        pair=(model, enemy),
        couples=pairing.couples_of(game, command),
    )
    tests = assault.Meetings(game)
    owed = tests.tests_owed(model, enemy, charging)
    line = f"face {model.id} {enemy.id}"

    def test(words: str) -> Then:
        return lambda later: take_test(later, words, unit, go_on)

    choices = {"enter": Choice("test", test(f"{line} charging" if charging else line))}
    if_it_charged = tests.tests_owed(model, enemy, charging=True)
    if if_it_charged and if_it_charged != owed:
        choices["c"] = Choice("it charged", test(f"{line} charging"))
    choices["f"] = Choice("fight without", go_on)
    if isinstance(command, Melee):
        choices["s"] = Choice("skip all rolls", Submit(command))
    reasons = either(map(assault.reason_text, owed), "and")
    label = f"{model.detachment.label} tests for {reasons}, against {enemy.label}"
    return Open(KeyPrompt(label, choices, command.text))


def _go_on(
    session: Session,
    command: Fight | Melee,
    declined: tuple[str, ...],
    pair: tuple[Model, Model],
    couples: list[pairing.Couple],
) -> Outcome:
    """The roll may have left the model dead, routed or stopped short, and then nobody fights."""
    model, enemy = pair
    stopped = session.game.ticked("stopped", assault.meeting(model, enemy))
    is_over = model.condition.destroyed and isinstance(command, Fight)
    if is_over or (stopped and declined[-1].startswith("face")):
        return Close()
    if isinstance(command, Melee) and command.engaged:
        # Nobody steps up in the place of those who have just died.
        first, second = (
            sum(map(lookup.is_exposed, set(side))) for side in zip(*couples, strict=True)
        )
        if not (first and second):
            return Close()
        command = changed(command, engaged=(first, second))
    try:
        return fight_after_offers(session, changed(command), declined)
    except Refused:
        return Close()
