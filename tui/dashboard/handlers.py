"""What each key does. Keys only put commands together; the core judges them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.army.card_line import EXAMPLES
from core.army.model import MOST_PENETRATING
from core.errors import Refused
from core.game import due, lookup
from core.play.actions.morale import NeedWanted
from core.play.commands import parse
from core.rules import shooting, wounds
from tui.dashboard.panels import status
from tui.dashboard.prompts import end_phase
from tui.dashboard.prompts.plain import FindPrompt, KeyPrompt, TextPrompt

if TYPE_CHECKING:
    from tui.dashboard.page import Board

Handler = Callable[["Board", int], None]


def _card(board: Board, number: int) -> None:
    cards = len(board.panel.side.cards)
    if number > cards:
        raise Refused(f"there is no card {number}: this army has {cards}")
    board.panel.select(max(0, number - 1))


def _other_army(board: Board, _: int) -> None:
    board.active = 1 - board.active


def _wound(board: Board, count: int, words: str = "", address: str = "") -> None:
    times = f" times {count}" * (count > 1)
    board.submit(f"wound {address or board.row.address}{times} {words}")


def _wound_or_note(board: Board, count: int) -> None:
    model = status.subject(board.row)
    if model and wounds.uses_template(model.profile) and not model.condition.destroyed:
        _note(board, count)
    else:
        _wound(board, count)


def _penetrating(board: Board, count: int) -> None:
    address = board.row.address
    choices = {
        str(bonus): ("", partial(_wound, board, count, f"pen {bonus}", address))
        for bonus in range(MOST_PENETRATING + 1)
    }
    board.prompt = KeyPrompt(board, f"{board.row.name}: Penetrating + (one digit)", choices)


def _shoot(board: Board, count: int) -> None:
    from tui.dashboard.prompts.volley import WeaponPrompt

    board.prompt = WeaponPrompt(board, count)


def _repeat(board: Board, _: int) -> None:
    from tui.dashboard.prompts.volley import repeat

    repeat(board)


def _shield(board: Board, count: int) -> None:
    model = status.subject(board.row)
    if not model or not shooting.shields_up(model.profile, model.condition):
        raise Refused(f"{board.row.name} has no shield up")
    board.submit(f"shoot {model.id} hits {count or 1} tsm {shooting.KNOCKS_DOWN}")


def _fight(board: Board, _: int) -> None:
    from tui.dashboard.prompts.fight import FightPrompt

    board.prompt = FightPrompt(board)


def _ask(board: Board, label: str, before: str, about: str = "") -> None:
    """Asks for the end of a command."""
    board.prompt = TextPrompt(board, label, lambda text: board.submit(f"{before} {text}"), about)


def _lost(board: Board, count: int) -> None:
    if count:
        board.submit(f"lost {board.row.address} by {count}")
    else:
        _ask(board, f"{board.row.name} lost by: ", f"lost {board.row.address} by")


def _regenerate(board: Board, _: int) -> None:
    waiting = due.models_due(board.game, "regen")
    here = [model for model in waiting if board.panel.row and model in board.panel.row.models]
    board.submit(f"regen {(here or waiting)[0].id}" if waiting else "regen")


def _skip(board: Board, _: int) -> None:
    if board.step is None:
        raise Refused("nothing is due, so there is nothing to skip")
    board.step.skip()


def _order(board: Board, _: int) -> None:
    row, army = board.row, board.panel.side.letter
    orders = {"f": "first-fire", "a": "advance", "c": "charge", "n": "none"}
    choices: dict[str, tuple[str, Callable[[], None]]] = {}
    for key, order in (orders | {"b": "fall-back"}).items():
        choices[key] = (order, partial(board.submit, f"order {row.address} {order}"))
    for key, order in orders.items():
        choices[key.upper()] = ("", partial(board.submit, f"order {army} {order}"))
    board.prompt = KeyPrompt(board, f"Orders for {row.name} (a capital: the whole army)", choices)


def _fired(board: Board, _: int) -> None:
    named = lookup.find_detachments(board.game, board.row.address)
    already = all(board.game.ticked("fired", each.id) for each in named)
    board.submit(f"fired {board.row.address}{' no' * already}")


def _test(verb: str, board: Board, _: int) -> None:
    line = f"{verb} {board.row.address}"
    try:
        board.submit(line)
    except NeedWanted:
        choices = {str(n): ("", partial(board.submit, f"{line} need {n}")) for n in range(2, 7)}
        choices["y"] = ("passed", partial(board.submit, f"{line} passes"))
        choices["0"] = ("failed", partial(board.submit, f"{line} fails"))
        label = "It has no Morale in its file: type the number needed, or the result"
        board.prompt = KeyPrompt(board, label, choices)


def _objectives(board: Board, _: int) -> None:
    board.prompt = TextPrompt(
        board,
        end_phase.objectives_label(board),
        lambda text: board.submit(end_phase.objectives_command(board, text)),
    )


def _vp(board: Board, _: int) -> None:
    side = board.panel.side
    about = "A number and a reason, as in '2 holds the bridge' or '-1 oath broken'."

    def accept(text: str) -> None:
        if " " not in text:
            raise Refused(about)
        board.submit(f"vp {side.letter} {text}")

    board.prompt = TextPrompt(board, f"VP for {side.name}, and why: ", accept, about)


def _note(board: Board, _: int) -> None:
    destroy = board.stack.keymap.key("destroy")
    about = (
        f"What its template says, as in 'leg damaged repair 4'. {destroy} declares it destroyed."
    )
    _ask(board, f"Damage to {board.row.name}: ", f"note {board.row.address}", about)


def _command(board: Board, _: int = 0, text: str = "", about: str = "") -> None:
    from tui.dashboard.prompts.fight import CommandPrompt

    board.prompt = CommandPrompt(board, text, about)


def _correct(board: Board, _: int) -> None:
    from core.play.actions.corrections import FIELDS

    army = board.panel.side.letter
    address = board.panel.row.address if board.panel.row else army

    def begin(text: str, about: str = "") -> Callable[[], None]:
        return partial(_command, board, 0, text, about)

    choices: dict[str, tuple[str, Callable[[], None]]] = {
        "m": ("markers", begin(f"set {address} markers ", "As in '2', or '3 permanent 1'.")),
        "b": ("bring back", partial(board.submit, f"revive {address}")),
        "p": ("profile", begin(f"set {address} ", " ".join(FIELDS))),
        "s": ("score", begin(f"set {army} score ")),
        "t": ("turn", begin("set turn ")),
        "h": ("phase", begin("set phase ")),
        "r": ("rename", begin(f"rename {address} ")),
    }
    board.prompt = KeyPrompt(board, f"Correct what, of {address}?", choices)


def _add(board: Board, _: int = 0) -> None:
    side = board.panel.side

    def accept(line: str) -> None:
        if line:
            board.submit(f"add {side.letter} {line}")
            board.panel.select(len(side.cards) - 1)
            _add(board)
        else:
            ask_for_paper_list(board, after=side.index)

    about = f"Name, count, break point, VP: {EXAMPLES} (4 wounds, regenerates). Enter alone ends."
    label = f"Card {len(side.cards) + 1} of {side.letter.upper()}: "
    board.prompt = TextPrompt(board, label, accept, about)


def ask_for_paper_list(board: Board, after: int = -1) -> None:
    """Asks for the cards of the next army that has none."""
    for side in board.game.sides[after + 1 :]:
        if not side.cards:
            board.active = side.index
            _add(board)
            return


def _step(verb: str, board: Board, count: int) -> None:
    for _ in range(count or 1):
        board.submit(verb)


def _dice(board: Board, _: int) -> None:
    board.submit(f"mode {'program' if board.game.settings.dice == 'table' else 'table'}")


def _find(board: Board, _: int) -> None:
    board.prompt = FindPrompt(board)


def _read(what: str, board: Board, _: int) -> None:
    from tui.sheets import help, odds, reader, report

    stack = board.stack
    if what == "odds":
        stack.push(odds.OddsPage(stack, board.game, parse(f"shoot {board.row.address}")))
    elif what == "report":
        stack.push(report.ReportPage(stack, board.history, board.report_folder))
    elif what == "log":
        stack.push(reader.log_page(stack, board.history))
    else:
        stack.push(help.HelpPage(stack))


HANDLERS: dict[str, Handler] = {
    "down": lambda board, count: board.panel.move(count or 1),
    "up": lambda board, count: board.panel.move(-(count or 1)),
    "other-army": _other_army,
    "card": _card,
    "last-card": lambda board, _: _card(board, len(board.panel.side.cards)),
    "fold": lambda board, _: board.panel.fold(),
    "find": _find,
    "wound": _wound_or_note,
    "penetrating": _penetrating,
    "slay": partial(_wound, words="slay"),
    "ethereal": partial(_wound, words="slay ethereal"),
    "shoot": _shoot,
    "repeat": _repeat,
    "shield": _shield,
    "fight": _fight,
    "lost": _lost,
    "regenerate": _regenerate,
    "regenerate-all": lambda board, _: board.submit("regen", rolled=True),
    "skip": _skip,
    "order": _order,
    "fired": _fired,
    "initiative": lambda board, _: board.submit("initiative"),
    "morale": partial(_test, "morale"),
    "rally": partial(_test, "rally"),
    "objectives": _objectives,
    "vp": _vp,
    "note": _note,
    "destroy": lambda board, _: board.submit(f"destroy {board.row.address}"),
    "correct": _correct,
    "add": _add,
    "dice": _dice,
    "next": partial(_step, "next"),
    "undo": partial(_step, "undo"),
    "redo": partial(_step, "redo"),
    "odds": partial(_read, "odds"),
    "report": partial(_read, "report"),
    "log-back": lambda board, _: board.log.scroll(1, board.history.entries),
    "log-on": lambda board, _: board.log.scroll(-1, board.history.entries),
    "log": partial(_read, "log"),
    "command": _command,
    "help": partial(_read, "help"),
    "quit": lambda board, _: board.on_quit(),
}
