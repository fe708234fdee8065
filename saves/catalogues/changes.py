"""Adding catalogues to a folder, and removing one. Adding never takes a faction away."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from core.army.model import Army
from core.errors import Refused
from core.text import choose, plural, printable, quoted
from saves import files
from saves.armies import load
from saves.armies.battlescribe import heading, tree
from saves.armies.battlescribe.heading import CATALOGUE, SYSTEM, Heading
from saves.armies.battlescribe.selections import check_system
from saves.catalogues import installed, sources
from saves.catalogues.download import Progress, Watcher
from saves.catalogues.sources import Found


@dataclass
class Outcome:
    """Each list but the last holds factions' names."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    same: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    newer: list[str] = field(default_factory=list)  # The source's revisions of these are older.
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        count = len(self.added) + len(self.updated) + len(self.same)
        stay = len(self.kept) + len(self.newer)
        others = f" {plural(stay, 'other stays', 'others stay')}." if stay else ""
        return f"Installed {plural(count, 'catalogue')}.{others}"

    def lines(self) -> Iterator[str]:
        lists = {
            "New": self.added,
            "Replaced": self.updated,
            "Unchanged": self.same,
            "Older in this source, and so not replaced": self.newer,
            "Not in this source, and still installed": self.kept,
        }
        yield from (f"{title}: {', '.join(names)}" for title, names in lists.items() if names)
        if self.newer:
            yield "To go back to the older ones, run 'endphase catalogues add' with --older."
        yield from self.notes


@contextmanager
def _changing(folder: Path) -> Iterator[None]:
    try:
        with installed.locked(folder):
            yield
    except OSError as error:
        raise files.problem(folder, error) from None


def add(
    folder: Path, source: str | None, watch: Watcher, shared: bool = False, older: bool = False
) -> Outcome:
    """With `shared`, other accounts can read the files and not change them, whatever the umask.

    An older revision replaces a newer only with `older`, or if it is one of the folder's copies.
    """
    older = older or _is_a_kept_copy(folder, source)
    found = sources.gather(sources.AUTHORS_ARCHIVE if source is None else source, watch)
    try:
        folder.mkdir(0o755, parents=True, exist_ok=True)
        if shared:
            folder.chmod(0o755)
    except OSError as error:
        raise files.problem(folder, error) from None
    outcome = Outcome()
    with _changing(folder), installed.draft(folder) as draft:
        old = heading.in_folder(folder, ".gst") | heading.in_folder(folder, ".cat")
        placed = _placed(folder, _chosen(found, old, older, outcome), old)
        for path, each in placed.items():
            files.write_new(draft / path.name, each.data)
            if shared:
                (draft / path.name).chmod(0o644)
        _read_all(draft, placed, watch)
        replaced = _compare(placed, old, outcome)
        watch(Progress("Installing", share=1))
        if replaced:
            copies = installed.keep_copies(folder, replaced)
            outcome.notes.append(f"The files that were replaced are kept in {copies}")
        installed.commit(folder)
    return outcome


def _is_a_kept_copy(folder: Path, source: str | None) -> bool:
    path = Path(os.path.realpath(os.path.expanduser(source or "")))
    return bool(source) and path.is_relative_to(folder.resolve() / installed.REPLACED)


def remove(folder: Path, word: str) -> tuple[str, Path]:
    """Gives the faction's whole name, and the folder that keeps a copy."""
    paths = {top.name: path for path, top in heading.in_folder(folder, ".cat").items()}
    if not paths:
        raise Refused("no catalogue is installed")
    name = choose("catalogue", word, paths)
    with _changing(folder):
        copies = installed.keep_copies(folder, [paths[name]])
        paths[name].unlink()
    return name, copies


def _chosen(
    found: list[Found], old: dict[Path, Heading], older: bool, outcome: Outcome
) -> list[Found]:
    """The source's catalogues for NetEpic, each once, and the game systems that they will use."""
    tops = [*old.values(), *(each.top for each in found)]
    systems = {top.system: top.name for top in tops if top.kind == SYSTEM}
    newest: dict[tuple[str, str], Found] = {}
    foreign = []
    for each in sorted(found, key=lambda each: -each.top.revision):
        try:
            check_system(each.top.system, systems.get(each.top.system, ""))
        except Refused as refusal:
            if each.top.kind == CATALOGUE:
                foreign.append(f"{quoted(each.file_name)}: {refusal}")
            continue
        if (first := newest.setdefault(each.top.key, each)).data != each.data:
            outcome.notes.append(
                f"{each.top.name} is there twice: took {quoted(first.file_name)} (revision "
                f"{first.top.revision}), not {quoted(each.file_name)} ({each.top.revision})"
            )
    catalogues = [each for each in newest.values() if each.top.kind == CATALOGUE]
    if not catalogues:
        raise Refused(foreign[0])
    outcome.notes += [f"Left out {text}" for text in foreign]
    others = [top for path, top in old.items() if path.suffix == ".cat" and top.key not in newest]
    outcome.kept = sorted(top.name for top in others)
    revisions = {} if older else {top.key: top.revision for top in old.values()}
    stale = [each for each in catalogues if each.top.revision < revisions.get(each.top.key, 0)]
    outcome.newer = sorted(
        f"{each.top.name} (revision {revisions[each.top.key]}, not {each.top.revision})"
        for each in stale
    )
    others += [each.top for each in stale]
    catalogues = [each for each in catalogues if each not in stale]
    chosen = sorted(catalogues, key=lambda each: each.top.key)
    for system, user in {each.top.system: each for each in catalogues}.items():
        if system not in systems:
            raise Refused(
                f"{quoted(user.file_name)} needs its game system, the .gst file that came with it: "
                "put that in the same folder or zip"
            )
        is_needed = any(top.system == system for top in others)
        new = newest.get((SYSTEM, system))
        chosen.append(_system(system, new, old, is_needed, older, outcome))
    return chosen


def _system(
    system: str,
    new: Found | None,
    old: dict[Path, Heading],
    is_needed: bool,
    older: bool,
    outcome: Outcome,
) -> Found:
    """The source's, unless it has none or an older one. Going back must not harm other factions."""
    path = next((path for path, top in old.items() if top.key == (SYSTEM, system)), None)
    if path is None:
        assert new
        return new
    present = Found(path.name, path.read_bytes(), old[path])
    if new is None:
        return present
    if (is_needed or not older) and new.top.revision < present.top.revision:
        outcome.notes.append(
            f"The game system stays at revision {present.top.revision}: "
            f"this source has revision {new.top.revision}"
        )
        return present
    if is_needed and new.data != present.data:
        outcome.notes.append("The other factions now use this source's game system too")
    return new


def _placed(folder: Path, chosen: list[Found], old: dict[Path, Heading]) -> dict[Path, Found]:
    """Each goes over the file that it replaces, or else gets a plain name of its own."""
    places = {top.key: path for path, top in reversed(old.items())}
    # A damaged file has no heading to go by, but still has the name that it was given.
    damaged = {path for path, top in old.items() if not top.kind}
    taken = {path.name.casefold() for path in folder.iterdir() if path not in damaged}
    placed = {}
    for each in chosen:
        stem = " ".join(re.findall(r"[A-Za-z0-9]+", each.top.name))[:60].strip() or each.top.kind
        names = files.numbered(folder, stem, ".gst" if each.top.kind == SYSTEM else ".cat")
        path = places.get(each.top.key) or next(p for p in names if p.name.casefold() not in taken)
        taken.add(path.name.casefold())
        placed[path] = each
    return placed


def _read_all(draft: Path, placed: dict[Path, Found], watch: Watcher) -> None:
    """Reads each catalogue to its last card, as set-up will."""
    catalogues = {path: each for path, each in placed.items() if each.top.kind == CATALOGUE}
    for done, (path, each) in enumerate(catalogues.items()):
        detail = f"{each.top.name} ({done + 1} of {len(catalogues)})"
        watch(Progress("Reading", detail, done / len(catalogues)))
        try:
            opened = load.open_bytes(each.data, each.top.name, draft / path.name)
            army = opened if isinstance(opened, Army) else opened.army()
            if not (army.cards or each.top.is_library):
                raise Refused("it has no cards")
        except Refused as error:
            name = _at_fault(each, placed)
            raise Refused(printable(f"{quoted(name)} cannot be read: {error}")) from None


def _at_fault(catalogue: Found, placed: dict[Path, Found]) -> str:
    """A catalogue is read with its game system, whose fault would pass for its own."""
    for each in placed.values():
        if each.top.key == (SYSTEM, catalogue.top.system):
            try:
                tree.from_xml(each.data.decode(errors="replace"))
            except Refused:
                return each.file_name
    return catalogue.file_name


def _compare(placed: dict[Path, Found], old: dict[Path, Heading], outcome: Outcome) -> list[Path]:
    """Tells what will change, and gives the files that will be written over with other text."""
    replaced = [
        path for path, each in placed.items() if path in old and path.read_bytes() != each.data
    ]
    damaged = {old[path].name for path in replaced if not old[path].kind}
    outcome.kept = [name for name in outcome.kept if name not in damaged]
    for path, each in placed.items():
        if each.top.kind != CATALOGUE:
            continue
        if path in replaced:
            was, now = old[path].revision, each.top.revision
            revisions = f" (revision {was} by {now})" if was != now else ""
            outcome.updated.append(each.top.name + revisions)
        else:
            (outcome.same if path in old else outcome.added).append(each.top.name)
    return replaced
