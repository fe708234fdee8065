"""The `endphase` program: its commands, and how a refusal leaves it."""

import io
import sys
from typing import Any

import click

from core.errors import Refused
from core.text import printable
from saves import folders
from tui.cli import armies, club, console, games, templates


class Endphase(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise click.ClickException(printable(str(refusal))) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                str(folders.problem(error.filename or "output", error))
            ) from None


@click.group(
    cls=Endphase,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="endphase", prog_name="endphase")
@click.pass_context
def main(context: click.Context) -> None:
    """Keeps the books of a game of NetEpic. With no command, opens the start screen."""
    if context.invoked_subcommand is None:
        console.need_terminal("see 'endphase --help'")
        from tui.cli import launch

        launch.start()


for command in (
    games.demo,
    games.new,
    games.play,
    games.watch,
    games.do,
    games.show,
    games.odds,
    games.report,
    games.repair,
    armies.army,
    templates.template,
    club.club,
):
    main.add_command(command)
