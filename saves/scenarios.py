"""Scenario files: the bundled ones, and those that a player or a club has written."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from core.army.model import MOST_VP
from core.army.value import MOST_POINTS
from core.controller.limits import MOST_OBJECTIVES
from core.errors import Refused
from core.notation.fields import decimal, one_of, whole, yes_or_no
from core.rules.scenario import MOST_TURNS, Reserves, Scenario
from core.text import choose, clean, clean_name, printable, quoted, unknown
from saves import files, toml_text

FOLDER_NAME = "scenarios"
LONGEST_ABOUT = 1000

_BUNDLED = Path(__file__).parent / "bundled" / FOLDER_NAME


def own_folder() -> Path:
    return files.home() / FOLDER_NAME


def in_folder(folder: Path) -> dict[str, Path]:
    """The bundled ones and the folder's, by name. One of the folder's may replace ours."""
    paths = (*sorted(_BUNDLED.glob("*.toml")), *sorted(folder.glob("*.toml")))
    return {path.stem.casefold(): path for path in paths}


def find(name: str) -> Path:
    """A file, or else the name of a scenario, or any beginning that only one has."""
    if Path(name).is_file() or name.casefold().endswith(".toml"):
        return Path(name)
    known = in_folder(own_folder())
    words = name.casefold().replace("&", "and").replace("_", " ").split()
    return known[choose("scenario", "-".join(words), known)]


def read_file(path: Path) -> Scenario:
    try:
        return read(files.decode(files.read_file(path, toml_text.LARGEST_SETTINGS)), path.stem)
    except Refused as error:
        raise Refused(printable(f"{path}: {error}")) from None


def read(text: str, name: str) -> Scenario:
    if len(text) > 20 * LONGEST_ABOUT:
        raise Refused("it is too long to be a scenario")
    table = toml_text.parse(text)
    if not table:
        raise Refused("it is empty: 'endphase scenario skirmish' prints one to start from")
    fields: dict[str, Any] = {"name": clean_name(name)}
    for key, value in _known(table, [*_READERS, "turns", "reserves"]).items():
        try:
            fields |= _fields(key, value)
        except Refused as error:
            raise Refused(f"{key}: {error}") from None
    return _checked(Scenario(**fields))


def _known(table: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    table = {re.sub("[- ]", "_", key.casefold()): value for key, value in table.items()}
    for key in table.keys() - keys:
        raise unknown("key", key, keys)
    return table


def _fields(key: str, value: object) -> dict[str, Any]:
    if key == "reserves":
        return {key: _reserves(value)}
    if isinstance(value, list | dict):
        raise Refused("it takes one value")
    return _turns(str(value)) if key == "turns" else {key: _READERS[key](str(value))}


def _about(text: str) -> str:
    if len(text) > LONGEST_ABOUT:
        raise Refused(f"it has at most {LONGEST_ABOUT:,} characters")
    return clean(text)


def _turns(text: str) -> dict[str, int]:
    if "d" not in text.casefold():
        return {"turns": whole(text, 1, MOST_TURNS)}
    found = re.fullmatch(r"(?:(\d+)\+)?1?d(\d+)(?:\+(\d+))?", text.casefold().replace(" ", ""))
    if not found or (found[1] and found[3]):
        raise Refused(f"{quoted(text)} is not a number, or one die and a number such as D3+3")
    return {"turns": whole(found[1] or found[3] or "0", 0, 99), "turn_die": whole(found[2], 2, 10)}


def _reserves(table: object) -> Reserves:
    if not isinstance(table, dict):
        raise Refused("write it as [reserves], with 'companies' and 'rolls' under it")
    table = _known(table, ["companies", "rolls"])
    rolls = table.get("rolls", [])
    if "companies" not in table or not isinstance(rolls, list):
        raise Refused('it needs lines such as companies = 2 and rolls = ["6+", "5+"]')
    needs = tuple(whole(str(roll).removesuffix("+"), 1, 6) for roll in rolls)
    return Reserves(whole(str(table["companies"]), 0, 99), needs)


def _checked(scenario: Scenario) -> Scenario:
    has_a_target = scenario.target is not None or scenario.target_factor != 1
    if scenario.target is not None and scenario.target_factor != 1:
        raise Refused("give a target or a target_factor, not both")
    if has_a_target and scenario.won_by != "target":
        raise Refused(f'a target is of no use with won_by = "{scenario.won_by}"')
    if scenario.won_by == "objectives" and not scenario.objectives:
        raise Refused('won_by = "objectives" needs their number, as in objectives = 2')
    return scenario


_READERS: dict[str, Callable[[str], object]] = {
    "name": clean_name,
    "about": _about,
    "objectives": lambda text: whole(text, 0, MOST_OBJECTIVES),
    "objective_vp": lambda text: decimal(text, 0, 1000),
    "target": lambda text: decimal(text, 1, MOST_VP),
    "target_factor": lambda text: decimal(text, 0.1, 10),
    "won_by": lambda text: one_of("way to win", ("target", "score", "objectives"), text),
    "casualties": yes_or_no,
    "least_points": lambda text: whole(text, 0, MOST_POINTS),
    "least_companies": lambda text: whole(text, 0, 99),
}
