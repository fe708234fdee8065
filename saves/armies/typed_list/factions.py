"""Which faction a list is, and whether that is the one that it says."""

from collections.abc import Iterator, Sequence

from core.text import quoted
from saves.armies.typed_list.entries import Entry, Layout
from saves.armies.typed_list.library import Library, Source
from saves.armies.typed_list.matching import candidates, typed_names
from saves.armies.typed_list.names import NEAR

_RIVAL = 0.75
_MOST_OPENED = 6


def likeliest(entries: Sequence[Entry], sources: Sequence[Source]) -> list[Source]:
    """The catalogue that has most of the list's points, and after it any that has as many."""
    if len(sources) > 2:
        promise = {
            source: sum(max(0, source.promise(typed_names(entry)) - 55) for entry in entries)
            for source in sources
        }
        ranked = sorted(sources, key=lambda source: -promise[source])[:_MOST_OPENED]
        # Where the likeliest has every name, only one that promises as much can rival it.
        has_all = all(any(each.is_exact for each in candidates(e, ranked[0])) for e in entries)
        least = promise[ranked[0]] * (1 if has_all else _RIVAL)
        sources = [each for each in ranked if promise[each] >= least]
    totals = dict.fromkeys((source for source in sources if source.opened), 0.0)
    for entry in entries:
        firsts = [found[0] for source in totals if (found := candidates(entry, source))]
        best = max(firsts, key=lambda each: each.score, default=None)
        for each in firsts:
            weight = max(100, best.points if best else 0) * min(entry.shape.count or 1, 3)
            totals[each.source] += weight * max(0, each.score - NEAR + 10)
    most = max(totals.values(), default=0)
    level = [source for source, total in totals.items() if total and total == most]
    return sorted(level, key=lambda source: len(source.catalogue.cards))


def remarks(layout: Layout, library: Library, main: Source) -> Iterator[str]:
    titles = [text for text in layout.about if library.called(text)]
    for text in dict.fromkeys([*layout.factions, *titles]):
        named = library.mentioned_in(text)
        if named is None and text and not layout.is_export:
            yield f"{quoted(text)} is no installed faction or force: it is read as {main.name}"
        elif named and main.mention_in(text) < named.mention_in(text):
            yield f"the list says {quoted(text)}, but its cards are read as {main.name}"
