"""Opens any army file, telling its kind by its content."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from core.army.model import Army, check_size
from core.errors import Refused
from core.game.events import Settings, Setup
from core.text import LONGEST_NAME, clean, either, printable, quoted
from saves import files
from saves.armies import fitting, joining, limits, other_files

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue
    from saves.armies.battlescribe.tree import Node
    from saves.armies.typed_list.library import Library

DEMO = ("tyranids", "imperial-guard")
_BUNDLED_FOLDER = Path(__file__).parent.parent / "bundled"
BUNDLED = tuple(sorted(path.stem for path in (_BUNDLED_FOLDER / "armies").glob("*.toml")))
SUFFIXES = (".toml", ".ros", ".rosz", ".json", ".cat", ".catz", ".csv", ".tsv", ".xlsx", ".zip")
LIST_SUFFIXES = (".txt", ".md")
NO_CATALOGUES = "a typed list is read against catalogues, and none is installed"
HOW_TO_INSTALL = "run 'endphase catalogues add', or give one with 'endphase army --catalogue'"
ASK_TO_INSTALL = "ask the club's organiser to install them"
_COMPANIONS = (".gst", ".gstz", ".cat", ".catz", ".xml", ".zip")
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_TOML = re.compile(r"^[ \t]*(?:\[+ *cards?\b|(?:name|faction|card)[ \t]*=)", re.MULTILINE)

# A typed list is read against the catalogues installed in a folder, or against those files.
Catalogues = Path | Sequence[Path]


def bundled(name: str) -> Army:
    from saves.armies.toml import toml_reader

    return fitting.fitted(toml_reader.read(bundled_text(f"armies/{name}.toml"), name))


def bundled_text(file_name: str) -> str:
    return (_BUNDLED_FOLDER / file_name).read_text("utf-8")


def demo_setup(seed: int | None = None) -> Setup:
    first, second = map(bundled, DEMO)
    return Setup((first, second), Settings(dice="program"), seed)


def open_file(path: Path, catalogues: Catalogues | None = None) -> Army | Catalogue:
    try:
        return open_bytes(files.read_file(path), path.stem, path, catalogues)
    except Refused as error:
        raise Refused(printable(f"{path}: {error}")) from None


def title(path: Path) -> str:
    """The name at the top of a TOML army or a catalogue, without reading the rest."""
    with path.open("rb") as file:
        head = file.read(4000).decode(errors="replace")
    found = re.search(r'^name = "(.*)"$|<catalogue[^>]*? name="([^"]*)"', head, re.MULTILINE)
    return clean(found[found.lastindex or 0]) if found else path.name


def typed_text(path: Path) -> str | None:
    """The file's text, if it is a typed list. For any other file `open_file` has the answer."""
    from saves.armies.spreadsheet import sheet
    from saves.armies.typed_list import detection

    try:
        data = files.read_file(path)
        if files.is_zip(data) or len(data) > limits.LARGEST_TEXT:
            return None
        text = _text_of(data)
        if text.strip() and not (_is_tree(text) or _TOML.search(text)):
            _sheet(text, path.stem)
    except sheet.NoHeadings:
        is_named_one = path.suffix.casefold() in LIST_SUFFIXES
        if _may_be_a_list(text, path) and (is_named_one or detection.looks_like_a_list(text)):
            return text
    except Refused:
        pass
    return None


def library(catalogues: Catalogues | None) -> Library:
    from saves.armies.battlescribe import heading
    from saves.armies.typed_list.library import Library, Source

    if isinstance(catalogues, Path):
        found = heading.catalogues_in(catalogues)
        return Library(
            Source(name, path, _open_catalogue, is_installed=True) for name, path in found
        )
    sources = [Source(path.stem, path, _open_catalogue) for path in catalogues or ()]
    for source in sources:
        source.name = source.catalogue.name  # One that was asked for by name must be readable.
    return Library(sources)


def _open_catalogue(path: Path) -> Catalogue:
    found = _open(files.read_file(path), path.stem, path, ())
    if isinstance(found, Army):
        raise Refused("it is an army, not a catalogue")
    return found


def open_bytes(
    data: bytes, name: str, path: Path | None = None, catalogues: Catalogues | None = None
) -> Army | Catalogue:
    """Only with a `path` or `catalogues` is any other file read.

    Those beside the path may be a catalogue's game system, or a template. Given a path alone,
    a typed list is read against this machine's own catalogues.
    """
    with limits.capped():
        found = _open(data, clean(name)[:LONGEST_NAME].strip() or "Army", path, catalogues)
        return finished(found, path.parent if path else None) if isinstance(found, Army) else found


def finished(army: Army, folder: Path | None = None) -> Army:
    """Within the limits, with its plain joins made and its templates fitted."""
    check_size(army.size, len(army.cards))
    limits.check_rule_text(army)
    return fitting.fitted(joining.settled(army), folder)


def _open(
    data: bytes, name: str, path: Path | None, catalogues: Catalogues | None
) -> Army | Catalogue:
    members: dict[str, bytes] = {}
    if files.is_zip(data):
        members = files.unzip(data)
        other_files.refuse_zip(members)
        if "[Content_Types].xml" in members:
            from saves.armies.spreadsheet import workbook

            return workbook.read(data, members, name)
        data = _main_member(members)
    text = _text_of(data)
    if not text or text.isspace():
        raise Refused("the file is empty")
    if _is_tree(text):
        from saves.armies.battlescribe import tree

        root = tree.from_xml(text) if text.lstrip()[0] == "<" else tree.from_json(text)
        return _from_tree(root, name, members, path)
    if len(data) > limits.LARGEST_TEXT:
        raise files.too_large(limits.LARGEST_TEXT)
    if _TOML.search(text):
        from saves.armies.toml import toml_reader

        return toml_reader.read(text, name)
    from saves.armies.spreadsheet import sheet
    from saves.armies.toml import toml_reader

    try:
        return _sheet(text, name)
    except sheet.NoHeadings as refusal:
        if _may_be_a_list(text, path):
            with limits.no_collecting():
                return _from_list(text, name, path, catalogues, refusal)
        if path and path.suffix.casefold() == ".toml":
            return toml_reader.read(text, name)  # Its refusal says better what is wrong.
        raise


def _text_of(data: bytes) -> str:
    other_files.refuse_bytes(data)
    text = files.decode(data)
    other_files.refuse_text(text)
    # A text that is copied from a chat comes between fences. Its lines keep their numbers.
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def _sheet(text: str, name: str) -> Army:
    from saves.armies.spreadsheet import sheet
    from saves.armies.typed_list import tables

    if tables.is_a_list(text):
        raise sheet.no_headings()
    return sheet.read_text(tables.without_rules(text), name)


def _is_tree(text: str) -> bool:
    start = text[:2000].lstrip()
    is_array = re.match(r"\[\s*[\[{\]]*\s*[{\]\[]{2}|\[\s*[{\]](?!\s*\w)", start)
    return start.startswith(("<", "{")) or bool(is_array)


def _may_be_a_list(text: str, path: Path | None) -> bool:
    from saves.armies.typed_list import detection

    is_toml = path and path.suffix.casefold() == ".toml"
    if is_toml and ("=" in text or not detection.looks_like_a_list(text)):
        return False
    return detection.may_be_a_list(text)


def _from_list(
    text: str, name: str, path: Path | None, catalogues: Catalogues | None, otherwise: Refused
) -> Army:
    from saves.armies.typed_list import detection, layout, reading, to_army

    shelf = library(files.catalogue_folder() if catalogues is None and path else catalogues)
    is_a_sheet = path and path.suffix.casefold() in (".csv", ".tsv")
    is_plainly_one = detection.looks_like_a_list(text) and not is_a_sheet
    try:
        found = reading.read(layout.lines_of(text), shelf)
    except Refused as error:
        raise (error if is_plainly_one else Refused(f"{otherwise}; {error}")) from None
    if any(row.cards for row in found.rows):
        return to_army.army_of(found, to_army.name_of(found, name))
    if not shelf.sources:
        advice = HOW_TO_INSTALL if catalogues is None and path else ASK_TO_INSTALL
        why = f"{NO_CATALOGUES}: {advice}"
        raise Refused(why if is_plainly_one else f"{otherwise}; {why}")
    if not is_plainly_one and not any(row.candidates for row in found.rows):
        raise Refused(f"{otherwise}; nor does any line of it name a card")
    raise Refused("; ".join(["no line is plainly a card", *to_army.complaints(found)[:5]]))


def _root_tag(data: bytes) -> str:
    found = re.search(rb"<(?:\w+:)?(\w+)", data[:2000].replace(b"\0", b""))
    return found[1].decode() if found else ""


def _main_member(members: dict[str, bytes]) -> bytes:
    armies = [name for name, data in members.items() if _root_tag(data) in ("roster", "catalogue")]
    armies = armies or [name for name in members if name.casefold().endswith(SUFFIXES)]
    armies = list(members) if len(members) == 1 else armies
    if not armies:
        raise Refused("the zip holds no army file")
    if len(armies) > 1:
        names = either((quoted(Path(name).name) for name in armies[:20]), "and")
        raise Refused(f"the zip holds {names}: unpack it and name one")
    data = members[armies[0]]
    return _only_member(data) if files.is_zip(data) else data


def _only_member(data: bytes) -> bytes:
    return next(iter(files.unzip(data).values()), b"")


def _from_tree(
    root: Node, name: str, members: dict[str, bytes], path: Path | None
) -> Army | Catalogue:
    if root.tag == "roster":
        from saves.armies.battlescribe import roster

        return roster.read(root, name)
    if root.tag == "gameSystem":
        raise Refused("this is a game system, which has no cards: name a catalogue beside it")
    if root.tag != "catalogue":
        raise Refused(f"this XML is a {quoted(root.tag)}, not a roster or a catalogue")
    from saves.armies.battlescribe import tree
    from saves.armies.battlescribe.catalogue import Catalogue
    from saves.armies.battlescribe.selections import check_system

    system_id = root.get("gameSystemId")
    wanted = {system_id, *(link.get("targetId") for link in root.each("catalogueLinks"))}
    found: dict[str, tuple[bytes, Node]] = {}
    for data in _beside(members, path):
        head = re.search(rb"""<[^?!][^>]*?\sid=["']([^"']*)""", data[:4000].replace(b"\0", b""))
        if head and (key := head[1].decode(errors="replace")) in wanted - found.keys():
            found[key] = data, tree.from_xml(files.decode(data))
            if wanted <= found.keys():
                break
    if system_id not in found:
        raise Refused(
            f"its game system (the .gst file with id {quoted(system_id)}) is missing: "
            "put that in the same folder or zip"
        )
    check_system(system_id, found[system_id][1].name)
    return Catalogue(root, dict(found.values()))


def companions(path: Path) -> list[Path]:
    """The files beside a catalogue that it may need, game systems first."""
    try:
        found = [each for each in path.parent.iterdir() if each.suffix.casefold() in _COMPANIONS]
    except OSError:
        return []
    found = [each for each in found if each != path and each.is_file()]
    return sorted(found, key=lambda each: (_COMPANIONS.index(each.suffix.casefold()), each.name))


def _beside(members: dict[str, bytes], path: Path | None) -> Iterator[bytes]:
    sources: list[bytes | Path] = [*members.values(), *(companions(path)[:50] if path else ())]
    for source in sources:
        try:
            data = source if isinstance(source, bytes) else files.read_file(source)
            yield from files.unzip(data).values() if files.is_zip(data) else [data]
        except Refused:
            continue  # It is some other file that happens to lie there.
