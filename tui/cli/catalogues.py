"""The commands that list and install catalogues."""

import click

from saves.armies import installed
from tui.cli import console


@click.group(invoke_without_command=True)
def catalogues() -> None:
    """List the installed catalogues."""
    console.say(each.name for each in installed.catalogues(installed.own_folder()))
