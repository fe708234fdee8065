"""The command that reads an army file, and finding the army that an argument names."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.army.model import Army
from core.army.value import MOST_POINTS
from core.errors import Refused
from saves import files
from tui.cli import console
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

PAPER = "paper"


def army_named(path: Path, side: int = 0, catalogues: Sequence[Path] = ()) -> Army | Catalogue:
    from saves.armies import load

    if not path.exists() and str(path) in load.BUNDLED:
        return load.bundled(str(path))
    if not path.exists() and str(path) == PAPER:
        return Army(f"Army {'AB'[side]}")
    return load.open_file(path, catalogues or None)


def needs_set_up(found: Army | Catalogue) -> bool:
    """A catalogue's cards are yet to be picked, and an army's may have a company to choose.

    A typed list may have lines left out or near misses, to be seen before the game starts.
    """
    from core.rules.special.companies import openings
    from saves.armies.warnings import near_misses

    if not isinstance(found, Army):
        return True
    has_gaps = any(each.field == "choice" for each in found.unread)
    return has_gaps or bool(near_misses(found)) or any(each.hosts for each in openings(found))


def whole_army(found: Army | Catalogue, path: Path) -> Army:
    try:
        army = found if isinstance(found, Army) else found.army()
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    console.warn(army)
    return army


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option(
    "--catalogue",
    "catalogues",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="Read a typed list against this, not the installed ones. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@click.option("--toml", "as_toml", is_flag=True, help="Print it as an editable army file.")
@click.option("--html", "as_html", is_flag=True, help="Print a sheet for it. FILE may be a save.")
@click.option("--side", type=click.Choice(["a", "b"]), help="With a save, whose sheet to print.")
@click.option("--check", is_flag=True, help="Print each limit that it breaks.")
@click.option(
    "--points", type=click.IntRange(1, MOST_POINTS), metavar="N", help="The limit to check."
)
@click.option("--template", is_flag=True, help="Print a CSV sheet to start from.")
def army(
    file: Path | None,
    catalogues: tuple[Path, ...],
    as_json: bool,
    as_toml: bool,
    as_html: bool,
    side: str | None,
    check: bool,
    points: int | None,
    template: bool,
) -> None:
    """Read an army file of any kind, or a typed list, and print it."""
    from core.views.json import army_json
    from saves.armies import load
    from saves.armies.toml import toml_writer
    from tui.cli import army_reports
    from tui.cli.listing import army_lines

    if [as_json, as_toml, as_html, check, template].count(True) > 1 or not (file or template):
        raise click.UsageError(
            "give a FILE with at most one of --json, --toml, --html and --check, or --template"
        )
    if (points and not check) or (side and not as_html):
        raise click.UsageError("--points goes with --check, and --side with --html")
    if template or file is None:
        sheet = load.bundled_text("template.csv")
        if file:
            files.write_new(file, sheet.encode())
        else:
            console.document(sheet)
        return

    def read() -> Army:
        return whole_army(army_named(file, catalogues=catalogues), file)

    if as_html:
        console.document(army_reports.sheet(file, side, read))
    elif check:
        raise click.exceptions.Exit(0 if army_reports.is_legal(read(), points) else 1)
    elif as_json:
        console.as_json(army_json(read()))
    elif as_toml:
        console.document(toml_writer.write(read()))
    else:
        console.say(army_lines(read()))
