"""The command that reads an army file, and finding the army that an argument names."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.army.model import Army
from core.errors import Refused
from saves import folders
from tui.cli import console
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

PAPER = "paper"


def army_named(path: Path, side: int = 0) -> Army | Catalogue:
    from saves.armies import load

    if not path.exists() and str(path) in load.BUNDLED:
        return load.bundled(str(path))
    if not path.exists() and str(path) == PAPER:
        return Army(f"Army {'AB'[side]}")
    return load.open_file(path)


def needs_set_up(found: Army | Catalogue) -> bool:
    """A catalogue's cards are yet to be picked, and an army's may have a company to choose."""
    from core.rules.companies import openings

    return not isinstance(found, Army) or any(each.hosts for each in openings(found))


def whole_army(found: Army | Catalogue, path: Path) -> Army:
    try:
        army = found if isinstance(found, Army) else found.army()
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    console.warn(army)
    return army


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@click.option("--toml", "as_toml", is_flag=True, help="Print it as an editable army file.")
@click.option("--template", is_flag=True, help="Print a CSV sheet to start from.")
def army(file: Path | None, as_json: bool, as_toml: bool, template: bool) -> None:
    """Read an army file of any kind and print it."""
    from core.views.json import army_json
    from saves.armies import load, toml_writer
    from tui.cli.listing import army_lines

    if [as_json, as_toml, template].count(True) > 1 or not (file or template):
        raise click.UsageError("give a FILE with at most one of --json and --toml, or --template")
    if template or file is None:
        sheet = load.bundled_text("template.csv")
        if file:
            folders.write_new(file, sheet.encode())
        else:
            console.document(sheet)
        return
    found = whole_army(army_named(file), file)
    if as_json:
        console.as_json(army_json(found))
    elif as_toml:
        console.document(toml_writer.write(found))
    else:
        console.say(army_lines(found))
