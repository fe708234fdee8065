"""Every page is one file with no scripts, made from `templates/`. A value is always text there."""

from functools import cache
from typing import TYPE_CHECKING

from core.text import either, percent, plural, printable, tidy

if TYPE_CHECKING:
    from jinja2 import Environment


def _shown(value: object) -> object:
    """What a macro returns is markup, a subclass of `str`, whose values have been here already."""
    return printable(value) if type(value) is str else value


def _dotted(parts: list[str]) -> str:
    return " \u00b7 ".join(filter(None, parts))


@cache
def _environment() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        dotted=_dotted, either=either, percent=percent, plural=plural, tidy=tidy
    )
    return environment


def page(template: str, /, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)
