"""Gives a seat's command to the game, with the dice that have been typed for it so far."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from core.controller.actions import volleys
from core.controller.best_squares import SumWanted
from core.controller.commands import Command, OpenFire, Shoot
from core.controller.dice import Answer, AnswerWanted, DiceWanted
from core.controller.grammar import parse
from core.errors import Refused
from core.game.events import CardRemoved, ModelChanged
from core.game.state import Game
from core.rules.orders import Phase
from saves.journal.seat import Seat
from tui.dashboard.prompts.best_square import BestSquarePrompt
from tui.dashboard.prompts.dice import DicePrompt
from tui.dashboard.prompts.plain import KeyPrompt, yes_or_no
from tui.dashboard.prompts.prompt import Open, Outcome, Prompt, Submit
from tui.dashboard.prompts.question import QuestionPrompt
from tui.dashboard.session import Session
from tui.kit.keys import Action


class Waiting(NamedTuple):
    prompt: Prompt
    message: str


def command_of(submit: Submit) -> Command:
    return parse(submit.command) if isinstance(submit.command, str) else submit.command


def asked_first(session: Session, outcome: Outcome, action: Action) -> Outcome:
    """For a capital, which Caps Lock can give: it asks before it rolls or removes anything."""
    if not isinstance(outcome, Submit):
        return outcome
    command = command_of(outcome)
    try:
        events = session.preview(command, ()).events
    except DiceWanted:
        if session.game.settings.dice == "table" and not outcome.roll_all:
            return outcome
    else:
        if not any(isinstance(event, ModelChanged | CardRemoved) for event in events):
            return outcome
    return Open(KeyPrompt(f"{action.meaning}?", yes_or_no("yes", outcome, "no"), command.text))


def about_what_is_forbidden(game: Game, command: Command, submit: Submit) -> Prompt | None:
    """It is asked once, before any dice, and the players have the last word."""
    if submit.insists or submit.answers is not None or not isinstance(command, OpenFire | Shoot):
        return None
    may_be_any = game.orders or game.sealed or isinstance(command, OpenFire)
    if not (may_be_any and (remarks := volleys.what_is_forbidden(game, command))):
        return None
    choices = yes_or_no("fire anyway", submit._replace(insists=True, typed=False), "no")
    return KeyPrompt("Fire anyway?", choices, command.text, f"By the book, {'; '.join(remarks)}.")


def rehearse(seat: Seat, submit: Submit, jump: Phase | None) -> bool:
    """False if there was nothing to do. Whatever stops it now is said if it is really given."""
    with suppress(Refused, DiceWanted, SumWanted), seat.best_squares.without_waiting():
        return seat.rehearse(command_of(submit), _no_dice_yet(seat), jump)
    return True


def _no_dice_yet(seat: Seat) -> tuple[()] | None:
    return () if seat.journal.history.game.settings.dice == "table" else None


def enter(
    seat: Seat,
    command: Command,
    submit: Submit,
    jump: Phase | None,
    undo_confirmed: int | None,
    check: Callable[[], None],
) -> Waiting | None:
    """None if it was entered, and otherwise what it waits for: its next dice, or a sum."""
    if submit.if_no_more_dice:
        return Waiting(_next_dice(seat, command, submit, jump) or submit.if_no_more_dice, "")
    try:
        with seat.best_squares.without_waiting():
            return _enter(seat, command, submit, jump, undo_confirmed, check)
    except SumWanted as wanted:
        again = submit._replace(typed=False, insists=True, cursor=None)
        return Waiting(BestSquarePrompt(wanted, again, command.text), "")


def _enter(
    seat: Seat,
    command: Command,
    submit: Submit,
    jump: Phase | None,
    undo_confirmed: int | None,
    check: Callable[[], None],
) -> Waiting | None:
    answers = submit.answers
    if submit.roll:
        answers = _left_to_the_program(seat, command, submit, jump)
    elif answers is None and not submit.roll_all:
        answers = _no_dice_yet(seat)
    try:
        seat.run(command, answers, jump, guarded=True, undo_confirmed=undo_confirmed, check=check)
    except AnswerWanted as wanted:
        return Waiting(QuestionPrompt(command, wanted, submit), "")
    except DiceWanted as wanted:
        has_changed = len(wanted.answers) < len(answers or ())
        message = (
            "Another seat has changed this roll: give these dice again." if has_changed else ""
        )
        return Waiting(DicePrompt(command, wanted, submit.then, submit.saying), message)
    return None


def _next_dice(seat: Seat, command: Command, submit: Submit, jump: Phase | None) -> Prompt | None:
    try:
        with seat.best_squares.without_waiting():
            seat.preview(command, submit.answers, jump)
    except (AnswerWanted, SumWanted):
        return None
    except DiceWanted as wanted:
        if len(wanted.answers) == len(submit.answers or ()):
            return DicePrompt(command, wanted, submit.then, runs_on_from=submit.if_no_more_dice)
    return None


def _left_to_the_program(
    seat: Seat, command: Command, submit: Submit, jump: Phase | None
) -> tuple[Answer, ...]:
    """The answers with one more stage, which is rolled as the game stands now."""
    answers = submit.answers or ()
    try:
        seat.preview(command, answers, jump)
    except DiceWanted as wanted:
        return (*wanted.answers, wanted.rolled) if wanted.ask == submit.roll else wanted.answers
    return answers
