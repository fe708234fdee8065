"""The command that prints a league."""

import click

from core.errors import Refused


@click.command()
def league() -> None:
    """Print the table of finished games."""
    raise Refused("there is no league yet")
