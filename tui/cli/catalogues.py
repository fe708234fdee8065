"""The commands that list, install and remove catalogues."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import click

from core.errors import Refused
from core.text import plural, printable
from saves import files
from saves.catalogues import installed
from saves.catalogues.download import Progress
from tui.cli import console
from tui.cli.console import FILE

_BAR = 20

_club_option = click.option(
    "--club", type=FILE, metavar="FOLDER", help="Those of this club, for all its members."
)


def _named_club(club: Path | None) -> Path | None:
    """The option may come before the command's name or after it."""
    parent = click.get_current_context().parent
    return club or (parent.params.get("club") if parent else None)


def _folder(club: Path | None, to_change: bool = False) -> Path:
    if club is None:
        return files.catalogue_folder()
    from saves.club.folder import Club

    found = Club(club)
    found.register()
    if to_change and not os.access(found.folder, os.W_OK):
        raise Refused(f"only the club's organiser can change {found.catalogue_folder}: use sudo")
    return found.catalogue_folder


def _add_command(club: Path | None) -> str:
    return "endphase catalogues add" + (f" --club {shlex.quote(str(club))}" if club else "")


class _Meter:
    """On a terminal one line is written over. Anywhere else each stage gets a line."""

    def __init__(self) -> None:
        self._is_live = bool(sys.stderr and sys.stderr.isatty())
        self._shown = ""

    def show(self, progress: Progress) -> None:
        if self._is_live:
            done = round(_BAR * (progress.share or 0))
            bar = "" if progress.share is None else f"[{'#' * done:.<{_BAR}}] "
            self._write_over(printable(bar + progress.text))
        elif progress.stage != self._shown:
            self._shown = progress.stage
            console.say([f"{progress.stage}..."], err=True)

    def clear(self) -> None:
        if self._is_live:
            self._write_over("")

    def _write_over(self, text: str) -> None:
        text = text[: shutil.get_terminal_size().columns - 1]
        if text != self._shown:
            click.echo(f"\r{text:{len(self._shown)}}\r", nl=False, err=True)
            self._shown = text


@click.group(invoke_without_command=True)
@_club_option
@click.pass_context
def catalogues(context: click.Context, club: Path | None) -> None:
    """List the installed catalogues, or add some."""
    if context.invoked_subcommand:
        return
    folder = _folder(club)
    found = installed.catalogues(folder)
    console.say(each.name for each in found)
    if found:
        console.say([f"{plural(len(found), 'catalogue')} in {folder}"], err=True)
    else:
        console.say([f"No catalogue is installed: '{_add_command(club)}' fetches them."], err=True)


@catalogues.command()
@click.argument("source", required=False)
@click.option("--older", is_flag=True, help="Replace a catalogue even by an older revision.")
@_club_option
def add(source: str | None, older: bool, club: Path | None) -> None:
    """Install catalogues from a folder, a zip, a .cat or .catz file, or a URL.

    With no SOURCE, downloads NetEpic Gold's from their author's repository. A faction that is
    installed already is replaced, unless by an older revision. Those that SOURCE lacks stay.
    """
    from saves.catalogues import changes, download, sources

    club = _named_club(club)
    folder, meter = _folder(club, to_change=True), _Meter()
    try:
        outcome = changes.add(folder, source, meter.show, shared=club is not None, older=older)
    except download.NotFetched as failure:
        raise click.ClickException(
            f"{printable(str(failure))}\nNothing has changed. To do without the network, download"
            f"\n  {printable(source or sources.AUTHORS_ARCHIVE)}\n"
            "on another machine, bring the zip here on a stick or with scp, and run\n"
            f"  {printable(_add_command(club))} FILE.zip"
        ) from None
    finally:
        meter.clear()
    console.say([outcome.summary, *outcome.lines()])


@catalogues.command()
@click.argument("name")
@_club_option
def remove(name: str, club: Path | None) -> None:
    """Remove a faction's catalogue. Armies and games made from it stay."""
    from saves.catalogues import changes

    whole_name, copies = changes.remove(_folder(_named_club(club), to_change=True), name)
    console.say([f"Removed {whole_name}. A copy is kept in {copies}"])
