"""Whether a list was read as the faction that it says it is."""

from collections.abc import Iterator

from core.text import quoted
from saves.armies.typed_list.entries import Layout
from saves.armies.typed_list.library import Library, Source


def remarks(layout: Layout, library: Library, main: Source) -> Iterator[str]:
    titles = [text for text in layout.about if library.called(text)]
    for text in dict.fromkeys([*layout.factions, *titles]):
        named = library.mentioned_in(text)
        if named is None and text and not layout.is_export:
            yield f"{quoted(text)} is no installed faction or force: it is read as {main.name}"
        elif named and main.mention_in(text) < named.mention_in(text):
            yield f"the list says {quoted(text)}, but its cards are read as {main.name}"
