"""What the first element of a catalogue or a game system says about it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from core.errors import Refused
from core.text import LONGEST_NAME, clean

CATALOGUE = "catalogue"
SYSTEM = "gameSystem"
_TOP = 8000


class Heading(NamedTuple):
    kind: str  # This is the element's name, and is empty for what is not XML.
    name: str
    system: str = ""  # This is the id of its game system, which may be itself.
    revision: int = 0
    is_library: bool = False

    @property
    def key(self) -> tuple[str, str]:
        """A file takes the place of one that has the same key. Players know a faction by name."""
        return self.kind, self.system if self.kind == SYSTEM else self.name.casefold()


def read(data: bytes, file_name: str) -> Heading:
    elements: list[tuple[str, dict[str, str]]] = []

    def stop(*_: object) -> None:
        raise Refused("it has a DOCTYPE")

    parser = expat.ParserCreate("utf-8")
    parser.StartDoctypeDeclHandler = stop
    parser.StartElementHandler = lambda tag, attributes: elements.append((tag, attributes))
    with suppress(expat.ExpatError, Refused):
        parser.Parse(data[:_TOP].lstrip(), False)
    tag, attributes = elements[0] if elements else ("", {})
    kind, revision = tag.rpartition(":")[2], attributes.get("revision", "")
    return Heading(
        kind,
        clean(attributes.get("name", ""))[:LONGEST_NAME].strip() or clean(Path(file_name).stem),
        attributes.get("id" if kind == SYSTEM else "gameSystemId", ""),
        int(revision[:9]) if revision.isdecimal() else 0,
        attributes.get("library") == "true",
    )


def in_folder(folder: Path, suffix: str) -> dict[Path, Heading]:
    found = {}
    for path in sorted(folder.glob(f"[!.]*{suffix}")):
        with suppress(OSError), path.open("rb") as file:
            found[path] = read(file.read(_TOP), path.name)
    return found


class Listed(NamedTuple):
    name: str
    path: Path


def catalogues_in(folder: Path) -> list[Listed]:
    """In the order of their names, which are read from the tops of the files alone."""
    listed = (Listed(top.name, path) for path, top in in_folder(folder, ".cat").items())
    return sorted(listed, key=lambda each: (each.name.casefold(), each.path))
