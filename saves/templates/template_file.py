"""Template files: a player's own, and the bundled ones, which are read only when wanted."""

import os
import re
import tomllib
from functools import cache
from pathlib import Path

from core.army.template import Fit, Template
from core.errors import Refused
from core.rules.titans.checks import Fault
from core.rules.titans.template_fit import fitting, may_have_template, unit_key
from core.text import choose, either, plain, printable, quoted
from saves import files, toml_text
from saves.templates import reader
from saves.templates.writer import write

__all__ = [
    "bundled",
    "bundled_fits",
    "bundled_name",
    "bundled_text",
    "for_model",
    "is_file_name",
    "looks_like_a_path",
    "named",
    "open_file",
    "read",
    "write",
]

LARGEST_TEMPLATE = 100_000

_FOLDER = Path(__file__).parent.parent / "bundled" / "templates"


def read(text: str, name: str) -> Template:
    """`name` serves if the file gives none."""
    if len(text) > LARGEST_TEMPLATE:
        raise Refused(f"too large: the limit for a template is {LARGEST_TEMPLATE:,} characters")
    if not text.strip():
        raise Refused("the file is empty")
    text = toml_text.as_typed(text)
    toml = toml_text.parse(text)
    try:
        return reader.template(toml, name)
    except Fault as fault:
        raise Refused(f"line {toml_text.line_of(text, fault.keys)}: {fault}") from None


def open_file(path: Path) -> Template:
    try:
        return read(files.decode(files.read_file(path, 4 * LARGEST_TEMPLATE)), path.stem)
    except Refused as error:
        raise Refused(printable(f"{path}: {error}")) from None


@cache
def bundled_fits() -> tuple[Fit, ...]:
    """Each bundled file says what it fits before its first empty line, and no more is parsed."""
    return tuple(
        reader.fit(tomllib.loads(path.read_text("utf-8").partition("\n\n")[0]), path.stem)
        for path in sorted(_FOLDER.glob("*.toml"))
    )


def bundled_text(name: str) -> str:
    """`name` is one that `bundled_name` or `bundled_fits` gave."""
    return (_FOLDER / f"{name}.toml").read_text("utf-8")


@cache
def bundled(name: str) -> Template:
    return read(bundled_text(name), name)


def bundled_name(text: str) -> str:
    """The bundled template of this name, or of this beginning of a name, or of this unit."""
    typed = plain(text).replace(" ", "-")
    names = [fit.name for fit in bundled_fits()]
    if not any(name.startswith(typed) for name in names):
        key = unit_key(text)
        found = [fit.name for fit in bundled_fits() if key in map(unit_key, fit.units)]
        if len(found) > 1:
            raise Refused(f"{quoted(text)} could be {either(found)}")
        if found:
            return found[0]
    return choose("template", typed, names)


def looks_like_a_path(text: str) -> bool:
    return bool(re.search(r"[./\\]", text))


def is_file_name(text: str, folder: Path = Path()) -> bool:
    """A file that happens to be called 'warlord' does not hide the bundled template."""
    if looks_like_a_path(text):
        return True
    return all(fit.name != text for fit in bundled_fits()) and os.path.isfile(folder / text)


def named(text: str, folder: Path = Path()) -> Template:
    """A bundled template, or a file. A relative path starts from `folder`."""
    return open_file(folder / text) if is_file_name(text, folder) else bundled(bundled_name(text))


def for_model(name: str, faction: str, kind: str) -> Template | None:
    """The bundled template for a model of this name, faction and type."""
    if not may_have_template(name, kind):
        return None
    found = fitting(bundled_fits(), name, faction, kind)
    return bundled(found.name) if found else None
