"""The command that prints a league."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.cli import console
from tui.cli.console import FILE

if TYPE_CHECKING:
    from saves.league.standings import League


@click.command()
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="PATH...")
@click.option("--units", is_flag=True, help="Print each card's record in place of the standings.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--html", "as_html", is_flag=True, help="Print one HTML page.")
@click.option("--from", "first", metavar="DATE", help="The first day: 2026-09-30, 2026-09 or 2026.")
@click.option("--to", "last", metavar="DATE", help="The last day, month or year.")
@click.option("--season", metavar="NAME", help="A season of the club, in place of the dates.")
@click.option("--win", type=float, metavar="N", help="Points for a win, in place of 3.")
@click.option("--draw", type=float, metavar="N", help="Points for a draw, in place of 1.")
@click.option("--loss", type=float, metavar="N", help="Points for a loss, in place of 0.")
def league(
    paths: tuple[Path, ...],
    units: bool,
    as_json: bool,
    as_csv: bool,
    as_html: bool,
    first: str | None,
    last: str | None,
    season: str | None,
    **worth: float | None,
) -> None:
    """Print the league of finished games.

    Each PATH is a save, a folder of saves or a club folder. A folder's league.toml can set the
    points too.
    """
    from saves.league import finding, points, standings
    from saves.league.period import read_period

    forms = [form for form, on in (("json", as_json), ("csv", as_csv), ("html", as_html)) if on]
    if len(forms) > 1:
        raise click.UsageError("choose one of --json, --csv and --html")
    if season and (first or last):
        raise click.UsageError("--season goes in place of --from and --to")
    books = finding.books_of(paths)
    period = books.season_named(season) if season else read_period(first, last)
    chosen = {key: points.checked(f"--{key}", n) for key, n in worth.items() if n is not None}
    scoring = points.points_for(paths, chosen)
    table = standings.work_out(finding.read_all(paths, with_cards=units), scoring, period)
    table.club = books.name
    print_league(table, forms[0] if forms else "text", units)
    if not forms and not sys.stdout.isatty():
        _warn(table)


def print_league(table: League, form: str, units: bool = False) -> None:
    from saves.exports import league_formats
    from saves.league import outline

    if form == "text":
        from tui.screens.club.league_tables import as_text, units_text

        console.say((units_text if units else as_text)(table))
        return
    if form == "json":
        console.as_json((league_formats.units_json if units else league_formats.league_json)(table))
    elif form == "html":
        from saves.exports.league_formats import page, units_page

        console.document((units_page if units else page)(table))
    else:
        console.document((league_formats.units_csv if units else league_formats.league_csv)(table))
        # A spreadsheet has no place for these.
        console.say([f"{outline.scope(table)}.", *outline.remarks(table)], err=True)
    _warn(table)


def _warn(table: League) -> None:
    from saves.league import outline

    console.say((f"Warning: {text}" for text in outline.warnings(table)), err=True)
