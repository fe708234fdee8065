"""The catalogues that a list may be read against. Each is parsed only if the list may need it."""

import html
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from rapidfuzz import fuzz, process, utils

from core.errors import Refused
from saves import files
from saves.armies.battlescribe.catalogue import Catalogue, Force
from saves.armies.typed_list.names import Names, name_of

# An opener's refusals name no path, since a club's members may be shown them.
Opener = Callable[[Path], Catalogue]

_NAMED = re.compile(
    r"""<(selectionEntry|entryLink|forceEntry)\s[^>]*?\bname=(?:"([^"]*)|'([^']*))"""
)
_FILLERS = frozenset({"army", "standard", "list", "ally", "allied", "only", "my"})


class Source:
    """One catalogue."""

    def __init__(self, name: str, path: Path, opener: Opener, is_installed: bool = False) -> None:
        self.name = html.unescape(name)
        self.fault = ""
        self._path, self._opener = path, opener
        self._is_installed = is_installed

    @cached_property
    def _skimmed(self) -> tuple[list[str], list[str]]:
        """The names of its entries, cards or not, and of its forces, found without parsing it."""
        try:
            data = files.read_file(self._path)
            # Installing writes UTF-8, and every installed file is skimmed for every list.
            text = data.decode(errors="replace") if self._is_installed else files.decode(data)
            found = set(_NAMED.findall(text))
        except Refused as error:
            self.fault, found = str(error), set()
        entries: list[str] = []
        forces: list[str] = []
        for tag, *quoted in found:
            name = html.unescape("".join(quoted))
            if tag == "forceEntry":
                forces.append(name)
            else:
                ways = (name, name.partition(", ")[0], *name.split(" - "))
                entries += set(map(utils.default_process, ways))
        return entries, forces

    def promise(self, typed: Iterable[str], in_part: bool = False) -> float:
        """Roughly how well, up to 100, any of these fits one of its names, or a part of one."""
        scorer = fuzz.token_set_ratio if in_part else fuzz.ratio
        fits = (
            process.extractOne(utils.default_process(text), self._skimmed[0], scorer=scorer)
            for text in typed
        )
        return max((fit[1] for fit in fits if fit), default=0)

    def has_the_words(self, typed: str) -> bool:
        """Whether one of its names has every one of these words, spelt just so."""
        words = set(utils.default_process(typed).split())
        return any(words.issubset(name.split()) for name in self._skimmed[0])

    @cached_property
    def opened(self) -> Catalogue | None:
        try:
            return self._opener(self._path)
        except Refused as error:
            self.fault = str(error)
            return None

    @property
    def catalogue(self) -> Catalogue:
        if self.opened is None:
            raise Refused(f"the catalogue of {self.name} cannot be read: {self.fault}")
        return self.opened

    @cached_property
    def cards(self) -> Names:
        return Names([name for name, _ in self.opened.cards] if self.opened else [])

    @cached_property
    def titles(self) -> list[str]:
        """What players call it: its name, its file's, and its forces'."""
        whole = [self.name, self._path.stem, *self._skimmed[1]]
        return [part for title in whole for part in re.split(r" / | - ", title)]

    def mention_in(self, text: str) -> int:
        """The length of the longest of its titles that the text has."""
        return max(mention(title, text) for title in self.titles)

    def force_in(self, text: str) -> Force | None:
        """The force that the text mentions."""
        forces = self.catalogue.forces
        sizes = [
            max(mention(part, text) for part in (force.name, force.name.rpartition(" - ")[2]))
            for force in forces
        ]
        # The standard list often has the faction's name, which stands beside a chapter's too.
        if any(sizes[1:]):
            sizes[0] = 0
        return forces[sizes.index(max(sizes))] if any(sizes) else None


def _telling(text: str) -> list[str]:
    return [word for word in name_of(text).words if word not in _FILLERS and not word.isdigit()]


def mention(title: str, text: str) -> int:
    """How many letters long the title is, if the text has it, and otherwise 0."""
    wanted = " ".join(_telling(title))
    return len(wanted) if wanted and f" {wanted} " in f" {' '.join(_telling(text))} " else 0


class Library:
    def __init__(self, sources: Iterable[Source] = ()) -> None:
        self.sources = list(sources)

    def mentioned_in(self, text: str) -> Source | None:
        """The longest title wins, so that 'Dark Eldar' is not 'Eldar'."""
        sizes = [each.mention_in(text) for each in self.sources]
        return self.sources[sizes.index(max(sizes))] if any(sizes) else None

    def called(self, text: str) -> Source | None:
        """The catalogue of which the text is no more than a title."""
        words = _telling(text)
        for source in self.sources if words else ():
            if any(_telling(title) == words for title in source.titles):
                return source
        return None

    def faults(self) -> list[str]:
        broken = (each for each in self.sources if each.fault)
        return [f"the catalogue of {each.name} cannot be read: {each.fault}" for each in broken]
