"""What the commands share: file arguments, plain output, and the need of a terminal."""

from collections.abc import Iterable
from pathlib import Path

import click
import msgspec

from core.army.model import Army
from core.text import printable

# A missing file is a refusal (status 1), not wrong usage, so Click is not asked to check.
FILE = click.Path(path_type=Path, readable=False)


def say(lines: Iterable[str], err: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def document(text: str | bytes) -> None:
    """A file's worth of output, which is UTF-8 whatever the locale."""
    click.echo(text if isinstance(text, bytes) else text.encode(), nl=False)


def as_json(data: object) -> None:
    document(msgspec.json.format(msgspec.json.encode(data)) + b"\n")


def say_whose_numbers(army: Army) -> None:
    from core.views import corrections

    if army.figures:
        mended = (f"  {line}" for line in corrections.lines(army))
        say([f"{army.name}: {corrections.whose_numbers(army)}", *mended], err=True)


def warn(army: Army) -> None:
    from saves.armies.warnings import warnings_of

    say((f"Warning: {warning.message}" for warning in warnings_of(army)), err=True)
