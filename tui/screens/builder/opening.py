"""The ways into the builder: a catalogue, an unfinished draft, or an army to change."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from core.army.model import Army
from core.errors import Refused
from saves.armies.battlescribe.catalogue import Catalogue
from saves.armies.drafts import force, store
from saves.armies.drafts.draft import reopened
from tui.screens.builder.bench import Bench, Library
from tui.screens.builder.screen import Builder
from tui.screens.venue import Venue

Done = Callable[[Army, str], None]


def build(
    venue: Venue, catalogue: Catalogue, path: Path | None, done: Done, limit: float | None = None
) -> Builder:
    library = Library(venue)
    library.add(catalogue)
    draft = force.begun(catalogue, str(path.resolve()) if path and venue.takes_paths else "")
    if limit:
        draft = replace(draft, base=replace(draft.base, limit=limit))
    bench = Bench(venue, library, draft, store.DraftFile(venue.own_folder()))
    bench.stock = library.of_faction(draft.base.faction)
    return _open(bench, done)


def resume(venue: Venue, path: Path, done: Done) -> Builder:
    file = store.DraftFile(venue.own_folder())
    return _open(Bench(venue, Library(venue), file.read(path), file), done)


def change(venue: Venue, army: Army, path: Path | None, done: Done) -> Builder:
    origin = store.origin_of(path, venue.own_folder(), army.name) if path else None
    draft = replace(reopened(army), origin=origin)
    bench = Bench(venue, Library(venue), draft, store.DraftFile(venue.own_folder()))
    bench.as_saved = draft
    return _open(bench, done)


def _open(bench: Bench, done: Done) -> Builder:
    """Neither a catalogue that cannot be read nor too many drafts keeps a player from an army."""
    trouble = ""
    try:
        if not bench.stock:
            bench.find_catalogue()
    except Refused as refusal:
        trouble = str(refusal)
    try:
        bench.file.check_room()
    except Refused as refusal:
        bench.unkept = str(refusal)
    builder = Builder(bench, done)
    builder.message = trouble
    return builder
