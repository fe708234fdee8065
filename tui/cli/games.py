"""The commands that start, play and read a game."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import click

from core.errors import Refused
from core.text import quoted
from saves.armies.fitting import Shelf
from saves.exports.report import FORMATS
from saves.journal import file as journal
from saves.journal.file import Journal
from tui.cli import console, streams
from tui.cli.console import FILE

F = TypeVar("F", bound=Callable[..., Any])


def seat_option(command: F) -> F:
    about = "Your name in the log. [default: your login name]"
    return click.option("--seat", default="", metavar="NAME", help=about)(command)


def save_options(command: F) -> F:
    seed = click.IntRange(-(2**63), 2**63 - 1)
    command = click.option("--seed", type=seed, metavar="N", help="Repeatable dice.")(command)
    return click.option("--save", type=FILE, help="Where to keep the game.")(command)


def viewer_option(command: F) -> F:
    about = "With sealed orders, the player whose own are shown."
    return click.option("--seat", default="", metavar="NAME", help=about)(command)


def _play(save: Path | None, seat: str, watching: bool = False, notice: str = "") -> None:
    from tui.cli import launch

    launch.play(save, seat, watching, notice)


@click.command()
@save_options
@seat_option
def demo(save: Path | None, seed: int | None, seat: str) -> None:
    """Open a game between two bundled armies."""
    from saves.armies.load import demo_setup

    streams.need_terminal()
    _play(journal.create(demo_setup(seed), save), seat)


@click.command()
@click.argument("save", type=FILE, required=False)
@seat_option
def play(save: Path | None, seat: str) -> None:
    """Resume a game: the latest, if none is named."""
    _play(save, seat)


@click.command()
@click.argument("save", type=FILE)
@click.option("--scoreboard", is_flag=True, help="Show the score in large digits.")
def watch(save: Path, scoreboard: bool) -> None:
    """Follow a game, read-only."""
    if scoreboard:
        from tui.cli import launch

        launch.scoreboard(save)
    else:
        _play(save, "", watching=True)


def _open(save: Path) -> Journal:
    opened = Journal.open(save)
    if opened.notice:
        console.say([opened.notice], err=True)
    return opened


def _standard_input() -> Iterator[str]:
    from core.controller.grammar import LONGEST_COMMAND

    while sys.stdin and (raw := sys.stdin.buffer.readline(LONGEST_COMMAND * 4 + 1)):
        line = raw.decode("utf-8-sig", errors="replace").strip()
        if line and not line.startswith("#"):
            yield line


@click.command()
@click.argument("save", type=FILE)
@click.argument("commands", nargs=-1, metavar="[COMMAND]...")
@seat_option
def do(save: Path, commands: tuple[str, ...], seat: str) -> None:
    """Run commands with no screen.

    One for each argument, or else one for each line of standard input. Stops at the first
    that is refused.
    """
    from core.controller.grammar import parse
    from core.game.history import log_lines
    from saves.journal.seat import Seat

    with closing(_open(save)) as opened:
        player = Seat(opened, seat, shelf=Shelf(Path()))
        for text in commands or _standard_input():
            try:
                entry = player.run(parse(text))
            except Refused as refusal:
                raise Refused(f"{quoted(text)}: {refusal}") from None
            console.say(log_lines(entry))


@click.command()
@click.argument("save", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@click.option("--log", is_flag=True, help="Print the dice log instead.")
@click.option("--numbered", is_flag=True, help="Print the log, with each entry's number.")
@click.option("--at", type=int, metavar="N", help="As it stood just after entry N.")
@viewer_option
def show(save: Path, as_json: bool, log: bool, numbered: bool, at: int | None, seat: str) -> None:
    """Print the state of a game."""
    from core.game.history import whole_log
    from core.game.replay import state_after
    from core.views.json import game_json
    from tui.cli.listing import game_lines

    history = _open(save).history
    game = history.seen_by(seat) if at is None else state_after(history, at, seat)
    if as_json:
        console.as_json(game_json(game))
    elif log or numbered:
        console.say(whole_log(history, numbered, slice(at)))
    else:
        console.say(game_lines(game))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("save", type=FILE)
@click.argument("question", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON.")
@viewer_option
def odds(save: Path, question: tuple[str, ...], as_json: bool, seat: str) -> None:
    """Print exact chances.

    QUESTION is 'MODEL', 'MODEL shots 6 hit 4 tsm -2' or 'fight MODEL MODEL'.
    """
    from core.controller.commands import Shoot
    from core.controller.dice import TypedDice
    from core.controller.resolution import Resolution
    from core.controller.titans.locating import find_template
    from core.game import lookup
    from core.odds.forecast import chart, forecast, read_question
    from core.rules.chances import finish

    game = _open(save).history.seen_by(seat)
    command = read_question(" ".join(question))
    if isinstance(command, Shoot) and command.aim:
        # This changes only the game in memory.
        model = lookup.targets(lookup.find_unit(game, command.model))[0]
        find_template(Resolution(game, TypedDice(()), Shelf()), model)
    result = finish(forecast(game, command, milestones=not as_json))
    if as_json:
        console.as_json(result.data)
    else:
        console.say([result.title, *result.summary, *result.caveats, "", *chart(result, 78)])


@click.command()
@click.argument("save", type=FILE)
@click.option("--format", "form", type=click.Choice(FORMATS), default="md", show_default=True)
def report(save: Path, form: str) -> None:
    """Print the battle report."""
    from saves.exports.report.formats import render

    console.document(render(_open(save).history, form))


@click.command()
@click.argument("save", type=FILE)
@click.argument("output", type=FILE, required=False)
def repair(save: Path, output: Path | None) -> None:
    """Copy what can be read of a damaged save to a new file."""
    from saves.journal.rescue import repair as copy_readable

    written, entries, trouble = copy_readable(save, output)
    console.say([trouble or "Nothing is wrong with it.", f"Wrote {entries} entries to {written}"])
