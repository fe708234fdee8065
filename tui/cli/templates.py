"""The command that lists and prints hit-location templates."""

import click

from tui.cli import console


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@click.option("--toml", "as_toml", is_flag=True, help="Print it as an editable template file.")
def template(name: str | None, as_json: bool, as_toml: bool) -> None:
    """List the titans' hit-location templates, or print one. NAME may be a file."""
    from core.views.template_json import fit_json, template_json
    from saves.templates import template_file
    from tui.cli.template_listing import list_lines, template_lines

    if as_toml and (as_json or name is None):
        raise click.UsageError("--toml needs a NAME, and does not go with --json")
    if name is None:
        fits = template_file.bundled_fits()
        if as_json:
            console.as_json([fit_json(fit) for fit in fits])
        else:
            console.say(list_lines(fits))
        return
    found = template_file.named(name)
    if as_json:
        console.as_json(template_json(found))
    elif not as_toml:
        console.say(template_lines(found))
    elif template_file.is_file_name(name):
        console.document(template_file.write(found))
    else:
        # The file itself has the credit, and the comments that explain our rulings.
        console.document(template_file.bundled_text(found.name))
