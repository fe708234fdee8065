"""The command that lists scenarios, and checks and prints one."""

import click

from core.errors import Refused
from saves import files, scenarios
from tui.cli import console


@click.command()
@click.argument("name", required=False, metavar="[NAME|FILE]")
def scenario(name: str | None) -> None:
    """List the scenarios, or check one and print its file."""
    if name is not None:
        path = scenarios.find(name)
        scenarios.read_file(path)
        console.say(files.decode(files.read_file(path)).splitlines())
        return
    for stem, path in scenarios.in_folder(scenarios.own_folder()).items():
        try:
            about = scenarios.read_file(path).about
        except Refused as refusal:
            about = str(refusal)
        console.say([f"{stem:<25} {about}".rstrip()])
