"""What each key does. Keys only put commands together, and the core judges them."""

from collections.abc import Callable
from functools import partial

from core.army.model import MOST_PENETRATING
from core.controller.actions import transports
from core.controller.commands import Fight, Melee, Shoot
from core.controller.grammar import parse
from core.errors import Refused
from core.game import counters, due, lookup
from core.rules import damage, shooting
from tui.dashboard.prompts import acting, fight, hand, mending, orders, powers, steps
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.find import FindPrompt
from tui.dashboard.prompts.morale import take_test
from tui.dashboard.prompts.odds import chart
from tui.dashboard.prompts.pick import PickPrompt
from tui.dashboard.prompts.plain import Choice, KeyPrompt, TextPrompt, yes_or_no
from tui.dashboard.prompts.prompt import Mend, Open, Outcome, Quit, Show, StepThrough, Submit
from tui.dashboard.session import Session

# The number is the count that was typed before the key, or 0.
Handler = Callable[[Session, int], Outcome]


def _gives(command: str) -> Handler:
    """The handler of a key that is one command, in which {row} is the row under the cursor."""

    def handler(session: Session, count: int) -> Outcome:
        text = command.format(row=session.row.address) if "{row}" in command else command
        return Submit(_times(text, count))

    return handler


def _at_once(command: str) -> Submit:
    return Submit(command, spares_an_enter=True)


def _times(command: str, count: int) -> str:
    return f"{command} times {count}" if count > 1 else command


def _finishing(session: Session, label: str, beginning: str, about: str = "") -> Outcome:
    """Asks for the end of a command about the row under the cursor."""

    def accept(_: Session, text: str) -> Outcome:
        return Submit(f"{beginning} {text}")

    return Open(TextPrompt(label, accept, about, session.row.address))


def _wound(session: Session, count: int) -> Outcome:
    model = lookup.struck(session.row.models)
    if model and damage.kind(model.profile).has_template and not count:
        return _at_a_square(session, count) if model.template else _note(session, count)
    return Submit(_times(f"wound {session.row.address}", count))


def _at_a_square(session: Session, _: int) -> Outcome:
    from tui.dashboard.prompts.place import PlacePrompt

    model = lookup.targets(lookup.find_unit(session.game, session.row.address))[0]
    return Open(PlacePrompt(session, model))


def _penetrating(session: Session, count: int) -> Outcome:
    row = session.row
    model = lookup.struck(row.models)
    if model and model.template and not (count or damage.kind(model.profile).takes_markers):
        return _at_a_square(session, count)
    choices = {
        str(bonus): Choice("", _at_once(_times(f"wound {row.address} pen {bonus}", count)))
        for bonus in range(MOST_PENETRATING + 1)
    }
    return Open(KeyPrompt(f"{row.name}: Penetrating + (one digit)", choices, row.address))


def _shoot(session: Session, count: int) -> Outcome:
    from tui.dashboard.prompts.weapon import WeaponPrompt

    return Open(WeaponPrompt(session, count))


def _repeat(session: Session, _: int) -> Outcome:
    from tui.dashboard.prompts.aim import repeat

    return repeat(session)


def _shield(session: Session, count: int) -> Outcome:
    model = lookup.struck(session.row.models)
    if not model or not shooting.shields_up(model.profile, model.condition):
        raise Refused(f"{session.row.name} has no shield up")
    return Submit(f"shoot {model.id} hits {count or 1} tsm {shooting.KNOCKS_DOWN}")


def _lost(session: Session, count: int) -> Outcome:
    row = session.row
    if count:
        return Submit(f"lost {row.address} by {count}")
    return _finishing(session, f"{row.name} lost by: ", f"lost {row.address} by")


def _regenerate(session: Session, _: int) -> Outcome:
    waiting = due.models_due(session.game, "regen")
    if not waiting:
        return Submit("regen")
    here = [model for model in waiting if session.selection and model in session.row.models]
    return Submit(f"regen {(here or waiting)[0].id}")


def _order(session: Session, _: int) -> Outcome:
    row = session.row
    usual = {"f": "first-fire", "a": "advance", "c": "charge", "n": "none"}
    choices = {}
    for key, order in (usual | {"b": "fall-back"}).items():
        choices[key] = Choice(order, Submit(f"order {row.address} {order}"))
    for key, order in usual.items():
        choices[key.upper()] = Choice("", Submit(f"order {session.side.letter} {order}"))
    label = f"Orders for {row.name} (a capital: the whole army)"
    return Open(KeyPrompt(label, choices, row.address))


def _fired(session: Session, _: int) -> Outcome:
    address = session.row.address
    named = lookup.find_detachments(session.game, address)
    if all(session.game.ticked("fired", each.id) for each in named):
        return Submit(f"fired {address} no")
    return Submit(f"fired {address}")


def _test(verb: str, session: Session, _: int) -> Outcome:
    address = session.row.address
    return take_test(session, f"{verb} {address}", address)


def _heal(session: Session, count: int) -> Outcome:
    row = session.row
    model = lookup.struck(row.models)
    healer = counters.healer_for(session.game, model) if model else None
    if healer is None:
        raise Refused(f"no Medic or Mechanic with an attempt left can help {row.name}")
    return Submit(_times(f"wound {row.address} {healer}", count))


def _embark(session: Session, _: int) -> Outcome:
    row = session.row
    if transports.riders(row.models):
        return Submit(f"disembark {row.address}")
    if transports.own_seating(row.models):
        return Submit(f"embark {row.address}")
    return Open(PickPrompt(session, "embark", f"{row.name} boards:"))


def _reserve(session: Session, _: int) -> Outcome:
    row = session.row
    is_away = any(model.in_reserve and not model.condition.destroyed for model in row.models)
    if is_away:
        return Submit(f"arrive {row.address}")
    reserve = Submit(f"reserve {row.address}")
    if transports.may_be_in_reserve(session.game, row.models):
        return reserve
    label = f"Nothing says that {row.name} can be in reserve. Put it there?"
    return Open(KeyPrompt(label, yes_or_no("yes", reserve, "no"), row.address))


def _join(session: Session, _: int) -> Outcome:
    row, card = session.row, session.card
    if card and card.company:
        # With Caps Lock on, this is the key for the next row.
        choices = yes_or_no("part them", Submit(f"join {card.id} none"), "no")
        return Open(KeyPrompt(f"Part {card.label} from {card.company.label}?", choices, card.id))
    return Open(PickPrompt(session, "join", f"{row.name} joins:"))


def _use(session: Session, _: int) -> Outcome:
    """It asks first, because it pays the enemy, and with Caps Lock on this is the key to slay."""
    row, use = session.row, f"use {session.row.address}"
    session.preview(parse(use), ())
    return Open(KeyPrompt(f"Use {row.name}?", yes_or_no("use", Submit(use), "no"), row.address))


def _initiative(session: Session, _: int) -> Outcome:
    game = session.game
    able = [side for side in game.sides if counters.can_seize_initiative(game, side)]
    if not able:
        return Submit("initiative")
    choices = {"enter": Choice("no", Submit("initiative"))}
    for side in able:
        choices[side.letter] = Choice(side.label, Submit(f"initiative bonus {side.letter}"))
    return Open(KeyPrompt("Spend the +1 that comes once in a game?", choices))


def _rules(session: Session, _: int) -> Outcome:
    from tui.screens.unit_card import UnitCardScreen

    row, game = session.row, session.game
    card = lookup.find_unit(game, row.address).card
    return Show(partial(UnitCardScreen, game, card, row.models, session.key == "enter"))


def _objectives(session: Session, _: int) -> Outcome:
    return Open(steps.ObjectivesPrompt(session))


def _vp(session: Session, _: int) -> Outcome:
    side = session.side
    about = "A number and a reason, as in '2 holds the bridge' or '-1 oath broken'."

    def accept(_: Session, text: str) -> Outcome:
        if " " not in text:
            raise Refused(about)
        return Submit(f"vp {side.letter} {text}")

    return Open(TextPrompt(f"VP for {side.label}, and why: ", accept, about))


def _note(session: Session, _: int) -> Outcome:
    row, destroy = session.row, session.keymap.key("destroy")
    about = (
        f"What its template says, as in 'leg damaged repair 4'. {destroy} declares it destroyed."
    )
    return _finishing(session, f"Damage to {row.name}: ", f"note {row.address}", about)


def _destroy(session: Session, _: int) -> Outcome:
    """It asks first, because with Caps Lock on this is the key for the dice."""
    address = session.row.address
    unit = lookup.find_unit(session.game, address)
    model = lookup.struck(unit.models) or lookup.targets(unit)[0]
    choices = yes_or_no("destroy", Submit(f"destroy {address}"), "keep")
    return Open(KeyPrompt(f"Declare {model.label} destroyed?", choices, address))


def _again_and_again(verb: str, session: Session, count: int) -> Outcome:
    """Undo or redo, so many times. None is taken unless all can be."""
    history = session.history
    there_are = len(history.done if verb == "undo" else history.undone)
    if count > max(1, there_are):
        raise Refused(f"there are only {there_are} to {verb}, so nothing was entered")
    if count > 1:
        return Submit(verb, then=lambda later: _again_and_again(verb, later, count - 1))
    return Submit(verb)


def _dice(session: Session, _: int) -> Outcome:
    return Submit(f"mode {'program' if session.game.settings.dice == 'table' else 'table'}")


def _structures(session: Session, _: int) -> Outcome:
    from tui.dashboard.prompts import structures

    return structures.begin(session)


def _log(session: Session, _: int) -> Outcome:
    from tui.screens.reader import LogScreen

    return Show(partial(LogScreen, history=session.history))


def _report(session: Session, _: int) -> Outcome:
    from tui.screens.report import ReportScreen

    return Show(partial(ReportScreen, history=session.history, folder=session.report_folder))


def _scoreboard(session: Session, _: int) -> Outcome:
    from tui.screens.scoreboard import Scoreboard

    return Show(Scoreboard)


def _help(session: Session, _: int) -> Outcome:
    from tui.screens.help import HelpScreen

    return Show(partial(HelpScreen, game=session.game))


HANDLERS: dict[str, Handler] = {
    "find": lambda session, _: Open(FindPrompt(session)),
    "act": acting.act,
    "fire": acting.fire,
    "pass": acting.pass_the_rest,
    "first": acting.other_moves_first,
    "skip": acting.skip,
    "wound": _wound,
    "penetrating": _penetrating,
    "slay": _gives("wound {row} slay"),
    "ethereal": _gives("wound {row} slay ethereal"),
    "heal": _heal,
    "square": _at_a_square,
    "shoot": _shoot,
    "repeat": _repeat,
    "shield": _shield,
    "fight": lambda session, _: fight.begin(session, Fight),
    "melee": lambda session, _: fight.begin(session, Melee),
    "lost": _lost,
    "regenerate": _regenerate,
    "regenerate-all": lambda session, _: Submit("regen", roll_all=True),
    "order": _order,
    "orders": lambda session, _: orders.begin(session),
    "reveal": lambda session, _: orders.reveal(session),
    "reveal-all": lambda session, _: orders.reveal_all(session),
    "fired": _fired,
    "initiative": _initiative,
    "morale": partial(_test, "morale"),
    "rally": partial(_test, "rally"),
    "embark": _embark,
    "structures": _structures,
    "reserve": _reserve,
    "join": _join,
    "use": _use,
    "spend": hand.begin,
    "cast": powers.begin,
    "objectives": _objectives,
    "vp": _vp,
    "note": _note,
    "destroy": _destroy,
    "correct": lambda session, _: mending.correct(session),
    "add": lambda session, _: mending.add_cards(session, session.cursor.side),
    "dice": _dice,
    "next": _gives("next"),
    "finish": lambda session, _: mending.finish(session),
    "undo": partial(_again_and_again, "undo"),
    "redo": partial(_again_and_again, "redo"),
    "mend": lambda session, _: Mend(),
    "step-back": lambda session, _: StepThrough(from_the_end=True),
    "step-on": lambda session, _: StepThrough(from_the_end=False),
    "odds": lambda session, _: Show(chart(session.game, Shoot(session.row.address))),
    "rules": _rules,
    "report": _report,
    "scoreboard": _scoreboard,
    "log": _log,
    "command": lambda session, _: Open(CommandPrompt(session)),
    "help": _help,
    "quit": lambda session, _: Quit(),
}
