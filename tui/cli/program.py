"""The `endphase` program: its commands, and how a refusal leaves it."""

import atexit
import gc
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from core.errors import Refused
from core.text import printable
from saves import files
from tui.cli import streams

# Each command is in the module that is named here, which is imported only when it is wanted.
_MODULES = {
    "demo": "games",
    "new": "new_game",
    "play": "games",
    "watch": "games",
    "do": "games",
    "show": "games",
    "odds": "games",
    "report": "games",
    "repair": "games",
    "army": "armies",
    "catalogues": "catalogues",
    "template": "templates",
    "scenario": "scenarios",
    "league": "league",
    "club": "club",
}
_OBJECTS_BEFORE_A_SEARCH = 200_000


class Endphase(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # What a command loads lives to its end, so searching it for garbage is time lost.
        gc.set_threshold(_OBJECTS_BEFORE_A_SEARCH)
        atexit.register(gc.freeze)
        streams.make_whole()
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            # This is outside `invoke`, because help and the version are printed before it.
            problem = click.ClickException(str(files.problem(error.filename or "output", error)))
            with suppress(OSError):
                problem.show()
            sys.exit(problem.exit_code)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f"tui.cli.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise click.ClickException(printable(str(refusal))) from None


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
        streams.need_terminal("see 'endphase --help'")
        from tui.cli import launch

        launch.start()
